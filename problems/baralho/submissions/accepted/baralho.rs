// en: baralho: the pile for the spelling trick.
// pt: baralho: a pilha do truque de soletrar.

use std::collections::VecDeque;
use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let names: Vec<&str> = input.split_whitespace().skip(1).collect();

    // en: Play the trick backwards, from the last card to the first: put the card
    // en: back on top, then undo one move for each of its letters but the last.
    // pt: Faça o truque ao contrário, da última carta à primeira: devolva a carta
    // pt: ao topo e desfaça um movimento para cada letra, menos a última.
    let mut pile = VecDeque::new();
    for name in names.into_iter().rev() {
        pile.push_front(name);
        for _ in 1..name.chars().count() {
            if let Some(bottom) = pile.pop_back() {
                pile.push_front(bottom);
            }
        }
    }
    println!("{}", Vec::from(pile).join("\n"));
    Ok(())
}
