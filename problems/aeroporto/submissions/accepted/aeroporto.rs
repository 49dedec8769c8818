// en: aeroporto: four queues of planes take turns to land.
// pt: aeroporto: quatro filas de aviões se revezam para pousar.

use std::collections::VecDeque;
use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;

    // en: The queues are kept in turn order: N, S, L, O.
    // pt: As filas ficam na ordem dos turnos: N, S, L, O.
    let mut queues = vec![VecDeque::new(); 4];
    let mut current = 0;
    for word in input.split_whitespace() {
        match word {
            "N" => current = 0,
            "S" => current = 1,
            "L" => current = 2,
            "O" => current = 3,
            "0" => break,
            plane => queues[current].push_back(plane),
        }
    }

    // en: Each round lands the first plane of every queue that has one.
    // pt: Em cada rodada pousa o primeiro avião de cada fila que tiver algum.
    let mut landed = Vec::new();
    while queues.iter().any(|queue| !queue.is_empty()) {
        for queue in &mut queues {
            if let Some(plane) = queue.pop_front() {
                landed.push(plane);
            }
        }
    }
    println!("{}", landed.join(" "));
    Ok(())
}
