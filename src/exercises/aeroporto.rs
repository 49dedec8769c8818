//! aeroporto's ordinary inputs, edge inputs and rules.

use std::collections::HashSet;

use gabarito_format::Dice;
use gabarito_judge::Rejection;
use gabarito_solve::text::Text;
use gabarito_solve::{ReadError, aeroporto};

use super::ordinary::{Knowledge, Lines, MakeInput, Stage, plain_number};
use crate::language::grouped;

const DIRECTIONS: [&str; 4] = ["N", "S", "L", "O"];
const MOST_PLANES: usize = 1000;
const HIGHEST_ID: usize = 1_000_000;

pub struct Aeroporto;

fn id(line: &str) -> Option<usize> {
    plain_number(line.strip_prefix('B')?, 1..=HIGHEST_ID)
}

impl Knowledge for Aeroporto {
    fn solve(&self, text: &Text, answer: &mut Vec<u8>) -> Result<(), ReadError> {
        let (input, _) = aeroporto::read(text)?;
        aeroporto::write(&aeroporto::solve(&input, &Default::default()), answer).expect("memory takes any write");
        Ok(())
    }

    fn read_strictly(&self, lines: &mut Lines<'_>) -> Result<(), Rejection> {
        let plane = || {
            tr!(
                "a plane from B1 to B{HIGHEST_ID} (an assumed bound)",
                "um avião de B1 a B{HIGHEST_ID} (limite suposto)"
            )
        };
        lines.read(|line| DIRECTIONS.contains(&line).then_some(()), || tr!("N, S, L or O", "N, S, L ou O"))?;
        let mut seen = HashSet::from([lines.read(id, plane)?]);
        loop {
            let any = |line| (line == "0" || DIRECTIONS.contains(&line) || id(line).is_some()).then_some(line);
            let next = match lines.read(any, || tr!("N, S, L, O, 0 or {}", "N, S, L, O, 0 ou {}", plane()))? {
                "0" => return Ok(()),
                line => id(line).map_or_else(|| lines.read(id, plane), Ok)?,
            };
            if !seen.insert(next) {
                return Err(lines.reject(tr!("B{next} is repeated", "B{next} está repetido")));
            } else if seen.len() > MOST_PLANES {
                return Err(lines.reject(tr!(
                    "more than {MOST_PLANES} planes (an assumed bound)",
                    "mais de {MOST_PLANES} aviões (limite suposto)"
                )));
            }
        }
    }

    fn generate(&self, stage: Stage, dice: &mut Dice) -> String {
        let count = stage.size(1, MOST_PLANES, dice);
        let highest = dice.pick(&[count, 2 * count + 9, 20 * count, HIGHEST_ID]);
        let (mut ids, mut seen) = (Vec::new(), HashSet::new());
        while ids.len() < count {
            let id =
                if dice.one_in(8) { dice.pick(&[1, highest, highest.div_ceil(10)]) } else { dice.size(1, highest) };
            ids.extend(seen.insert(id).then_some(id));
        }
        let mut directions = DIRECTIONS;
        dice.shuffle(&mut directions);
        let kinds = dice.pick(&[1, 2, 3, 4, 4, 4]);
        let (usual_run, in_turn) = (dice.pick(&[1, 2, 5, count.div_ceil(kinds), count]), dice.one_in(2));
        let (mut input, mut runs) = (String::new(), 0);
        for (index, id) in ids.into_iter().enumerate() {
            if index == 0 || if in_turn { index % usual_run == 0 } else { dice.one_in(usual_run) } {
                input += directions[if in_turn { runs % kinds } else { dice.index(kinds) }];
                input += "\n";
                runs += 1;
            }
            input += &format!("B{id}\n");
        }
        input + "0\n"
    }

    fn usual_runs(&self) -> usize {
        1450
    }

    fn edges(&self) -> Vec<(String, MakeInput)> {
        let crowd = || {
            let queue = |(nth, direction): (usize, &str)| {
                (1..=36_000).fold(format!("{direction}\n"), |queue, id| queue + &format!("B{}\n", nth * 36_000 + id))
            };
            DIRECTIONS.into_iter().enumerate().map(queue).collect::<String>() + "0\n"
        };
        vec![
            (tr!("144,000 planes", "144.000 aviões"), crowd),
            (tr!("ids up to a billion", "números de avião até um bilhão"), || {
                "S\nB1000000000\nB999999999\nN\nB123456789\n0\n".into()
            }),
            (tr!("a direction followed by no plane", "uma direção sem nenhum avião depois"), || {
                "N\nS\nB1\nB2\nL\nO\nB3\nN\n0\n".into()
            }),
            (tr!("an input with no planes", "uma entrada sem aviões"), || "N\n0\n".into()),
            (tr!("repeated ids", "números de avião repetidos"), || "N\nB1\nB1\nB2\nS\nB1\nB2\n0\n".into()),
            (tr!("ids with leading zeros, such as B007", "números com zeros à esquerda, como B007"), || {
                "N\nB007\nB7\nS\nB010\n0\n".into()
            }),
        ]
    }

    fn broken_rule(&self, input: &str, expected: &str, actual: &str) -> Option<String> {
        // A plane's direction, and its place in that queue.
        let find = |plane: &str| {
            let (mut current, mut waiting) = (0, [0; 4]);
            input.lines().find_map(|line| {
                match DIRECTIONS.iter().position(|direction| *direction == line) {
                    Some(direction) => current = direction,
                    None => waiting[current] += 1,
                }
                (line == plane).then_some((DIRECTIONS[current], waiting[current]))
            })
        };
        let ((first, first_place), (second, second_place)) = find(expected).zip(find(actual))?;
        Some(if first == second {
            tr!(
                "{expected} joined the queue {first} before {actual}",
                "{expected} entrou na fila {first} antes de {actual}"
            )
        } else if first_place == second_place {
            tr!(
                "in each round {first} has its turn before {second}",
                "em cada rodada a vez de {first} vem antes da de {second}"
            )
        } else {
            tr!(
                "the queues take turns, so {first} lands {expected} before {second} lands another plane",
                "as filas se revezam, então {first} pousa {expected} antes de {second} pousar outro avião"
            )
        })
    }

    fn assumption(&self, input: &str) -> Option<String> {
        // Up to these sizes, the statement's own examples are the proof.
        let ids: Vec<usize> = input.lines().filter_map(id).collect();
        if ids.len() > 13 {
            let most = grouped(MOST_PLANES);
            return Some(tr!(
                "The statement does not bound the planes; we assume up to {most}.",
                "O enunciado não limita os aviões; supomos até {most}."
            ));
        }
        let most = grouped(HIGHEST_ID);
        ids.iter().any(|&id| id > 357).then(|| {
            tr!(
                "The statement does not bound the ids; we assume up to {most}.",
                "O enunciado não limita os números; supomos até {most}."
            )
        })
    }
}
