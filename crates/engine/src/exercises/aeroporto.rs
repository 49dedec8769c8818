//! aeroporto's ordinary inputs, edge inputs and rules.

use std::collections::HashSet;

use gabarito_format::Rng;
use gabarito_judge::{Hints, Rejection, Rule};
use gabarito_message::{Message, msg};
use gabarito_solve::text::Text;
use gabarito_solve::{ReadError, aeroporto};

use super::ordinary::{ExerciseRules, Lines, MakeInput, Stage, plain_number};

const DIRECTIONS: [&str; 4] = ["N", "S", "L", "O"];
const MOST_PLANES: usize = 1000;
const HIGHEST_ID: usize = 1_000_000;

pub struct Aeroporto;

fn id(line: &str) -> Option<usize> {
    plain_number(line.strip_prefix('B')?, 1..=HIGHEST_ID)
}

impl ExerciseRules for Aeroporto {
    fn solve(&self, text: &Text, answer: &mut Vec<u8>) -> Result<(), ReadError> {
        let (input, _) = aeroporto::read(text)?;
        aeroporto::write(&aeroporto::solve(&input, &Default::default()), answer).expect("memory takes any write");
        Ok(())
    }

    fn read_strictly(&self, lines: &mut Lines<'_>) -> Result<(), Rejection> {
        let plane = || {
            msg!(
                "a plane from B1 to B{HIGHEST_ID} (an assumed bound)",
                "um avião de B1 a B{HIGHEST_ID} (limite suposto)"
            )
        };
        lines.read(|line| DIRECTIONS.contains(&line).then_some(()), || msg!("N, S, L or O", "N, S, L ou O"))?;
        let mut seen = HashSet::from([lines.read(id, plane)?]);
        loop {
            let any = |line| (line == "0" || DIRECTIONS.contains(&line) || id(line).is_some()).then_some(line);
            let next = match lines
                .read(any, || msg!(locale => "N, S, L, O, 0 or {}", "N, S, L, O, 0 ou {}", plane().get(locale)))?
            {
                "0" => return Ok(()),
                line => id(line).map_or_else(|| lines.read(id, plane), Ok)?,
            };
            if !seen.insert(next) {
                return Err(lines.reject(msg!("B{next} is repeated", "B{next} está repetido")));
            } else if seen.len() > MOST_PLANES {
                return Err(lines.reject(msg!(
                    "more than {MOST_PLANES} planes (an assumed bound)",
                    "mais de {MOST_PLANES} aviões (limite suposto)"
                )));
            }
        }
    }

    fn generate(&self, stage: Stage, rng: &mut Rng) -> String {
        let count = stage.size(1, MOST_PLANES, rng);
        let highest = rng.pick(&[count, 2 * count + 9, 20 * count, HIGHEST_ID]);
        let (mut ids, mut seen) = (Vec::new(), HashSet::new());
        while ids.len() < count {
            let id = if rng.one_in(8) { rng.pick(&[1, highest, highest.div_ceil(10)]) } else { rng.size(1, highest) };
            ids.extend(seen.insert(id).then_some(id));
        }
        let mut directions = DIRECTIONS;
        rng.shuffle(&mut directions);
        let kinds = rng.pick(&[1, 2, 3, 4, 4, 4]);
        let (usual_run, in_turn) = (rng.pick(&[1, 2, 5, count.div_ceil(kinds), count]), rng.one_in(2));
        let (mut input, mut runs) = (String::new(), 0);
        for (index, id) in ids.into_iter().enumerate() {
            if index == 0 || if in_turn { index % usual_run == 0 } else { rng.one_in(usual_run) } {
                input += directions[if in_turn { runs % kinds } else { rng.index(kinds) }];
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

    fn edges(&self) -> Vec<(Message, MakeInput)> {
        let crowd = || {
            let queue = |(nth, direction): (usize, &str)| {
                (1..=36_000).fold(format!("{direction}\n"), |queue, id| queue + &format!("B{}\n", nth * 36_000 + id))
            };
            DIRECTIONS.into_iter().enumerate().map(queue).collect::<String>() + "0\n"
        };
        vec![
            (msg!("144,000 planes", "144.000 aviões"), crowd),
            (msg!("ids up to a billion", "números de avião até um bilhão"), || {
                "S\nB1000000000\nB999999999\nN\nB123456789\n0\n".into()
            }),
            (msg!("a direction followed by no plane", "uma direção sem nenhum avião depois"), || {
                "N\nS\nB1\nB2\nL\nO\nB3\nN\n0\n".into()
            }),
            (msg!("an input with no planes", "uma entrada sem aviões"), || "N\n0\n".into()),
            (msg!("repeated ids", "números de avião repetidos"), || "N\nB1\nB1\nB2\nS\nB1\nB2\n0\n".into()),
            (msg!("ids with leading zeros, such as B007", "números com zeros à esquerda, como B007"), || {
                "N\nB007\nB7\nS\nB010\n0\n".into()
            }),
        ]
    }
}

impl Hints for Aeroporto {
    fn broken_rule(&self, input: &str, expected: &str, actual: &str) -> Option<Rule> {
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
        let (code, reason) = if first == second {
            (
                "queue-order",
                msg!(
                    "{expected} joined the queue {first} before {actual}",
                    "{expected} entrou na fila {first} antes de {actual}"
                ),
            )
        } else if first_place == second_place {
            (
                "turn-order",
                msg!(
                    "in each round {first} has its turn before {second}",
                    "em cada rodada a vez de {first} vem antes da de {second}"
                ),
            )
        } else {
            (
                "turns",
                msg!(
                    "the queues take turns, so {first} lands {expected} before {second} lands another plane",
                    "as filas se revezam, então {first} pousa {expected} antes de {second} pousar outro avião"
                ),
            )
        };
        Some(Rule { code, reason })
    }

    fn assumption(&self, input: &str) -> Option<Message> {
        // Up to these sizes, the statement's own examples are the proof.
        let ids: Vec<usize> = input.lines().filter_map(id).collect();
        if ids.len() > 13 {
            return Some(
                msg!(locale => "The statement does not bound the planes; we assume up to {}.", "O enunciado não limita os aviões; supomos até {}.", locale.grouped(MOST_PLANES)
                ),
            );
        }

        ids.iter().any(|&id| id > 357).then(|| {
            msg!(locale => "The statement does not bound the ids; we assume up to {}.", "O enunciado não limita os números; supomos até {}.", locale.grouped(HIGHEST_ID)
            )
        })
    }
}
