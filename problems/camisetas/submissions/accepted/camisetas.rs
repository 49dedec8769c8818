// en: camisetas: each class ordered by colour, size and name, with ShellSort.
// pt: camisetas: cada turma ordenada por cor, tamanho e nome, com ShellSort.

use std::io::{self, Read};

const SIZES: [&str; 3] = ["P", "M", "G"];

// en: A sort by insertion among items one gap apart, for ever smaller gaps (Ciura's).
// pt: Uma ordenação por inserção entre itens a um salto de distância, com saltos cada vez menores (os de Ciura).
fn shell_sort<T: Ord>(items: &mut [T]) {
    for &gap in &[701, 301, 132, 57, 23, 10, 4, 1] {
        for next in gap..items.len() {
            let mut at = next;
            while at >= gap && items[at - gap] > items[at] {
                items.swap(at - gap, at);
                at -= gap;
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut lines = input.lines().map(str::trim).filter(|line| !line.is_empty());

    let mut lists = Vec::new();
    loop {
        let count: usize = lines.next().unwrap_or("0").parse()?;
        if count == 0 {
            break;
        }
        // en: Tuples compare field by field, and "branco" comes before "vermelho".
        // pt: Tuplas são comparadas campo a campo, e "branco" vem antes de "vermelho".
        let mut shirts = Vec::new();
        for _ in 0..count {
            let name = lines.next().ok_or("name?")?;
            let mut words = lines.next().unwrap_or("").split_whitespace();
            let colour = words.next().ok_or("colour?")?;
            let size = words.next().and_then(|word| SIZES.iter().position(|&size| size == word));
            shirts.push((colour, size.ok_or("size?")?, name));
        }
        shell_sort(&mut shirts);

        let mut list = String::new();
        for (colour, size, name) in shirts {
            list += &format!("{} {} {}\n", colour, SIZES[size], name);
        }
        lists.push(list);
    }
    print!("{}", lists.join("\n"));
    Ok(())
}
