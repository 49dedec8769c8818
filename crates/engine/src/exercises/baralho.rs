//! baralho's ordinary inputs, edge inputs and rules.

use std::collections::HashSet;

use gabarito_format::Rng;
use gabarito_judge::{Hints, Rejection, Rule};
use gabarito_message::{Message, msg, quoted};
use gabarito_solve::text::Text;
use gabarito_solve::{ReadError, baralho};

use super::ordinary::{ExerciseRules, Lines, MakeInput, Stage, letters, plain_number};

const MOST_CARDS: usize = 300;
const LONGEST_NAME: usize = 100;

pub struct Baralho;

impl ExerciseRules for Baralho {
    fn solve(&self, text: &Text, answer: &mut Vec<u8>) -> Result<(), ReadError> {
        let (input, _) = baralho::read(text)?;
        baralho::write(&baralho::solve(&input, &Default::default()), answer).expect("memory takes any write");
        Ok(())
    }

    fn read_strictly(&self, lines: &mut Lines<'_>) -> Result<(), Rejection> {
        let count = lines.read(
            |line| plain_number(line, 2..=MOST_CARDS),
            || msg!("N, from 2 to {MOST_CARDS}", "N, de 2 a {MOST_CARDS}"),
        )?;
        let mut seen = HashSet::new();
        for _ in 0..count {
            let name = lines.read(
                |line| {
                    ((1..=LONGEST_NAME).contains(&line.len()) && line.bytes().all(|byte| byte.is_ascii_lowercase()))
                        .then_some(line)
                },
                || {
                    msg!(
                        "a name of 1 to {LONGEST_NAME} letters from a to z",
                        "um nome de 1 a {LONGEST_NAME} letras de a a z"
                    )
                },
            )?;
            if !seen.insert(name) {
                return Err(lines.reject(msg!("{} is repeated", "{} está repetido", quoted(name))));
            }
        }
        Ok(())
    }

    fn generate(&self, stage: Stage, rng: &mut Rng) -> String {
        let count = stage.size(2, MOST_CARDS, rng);
        let longest = rng.pick(&[1, 3, 8, count.min(LONGEST_NAME), 30, LONGEST_NAME]);
        let (shortest, alphabet) = (rng.pick(&[1, 1, 1, longest]), rng.pick(&[2, 26, 26]));
        let (mut input, mut seen) = (format!("{count}\n"), HashSet::new());
        let stem = letters(LONGEST_NAME, alphabet, rng);
        let shares_prefixes = rng.one_in(4);
        while seen.len() < count {
            let len = if rng.one_in(6) { longest } else { rng.size(shortest, longest) };
            let mut name = if shares_prefixes { stem[..len].to_owned() } else { letters(len, alphabet, rng) };
            while seen.contains(&name) {
                if name.len() == LONGEST_NAME {
                    name.truncate(LONGEST_NAME - 3);
                }
                name += &letters(1, 26, rng);
            }
            input += &format!("{name}\n");
            seen.insert(name);
        }
        input
    }

    fn usual_runs(&self) -> usize {
        1000
    }

    fn edges(&self) -> Vec<(Message, MakeInput)> {
        vec![(msg!("repeated names", "nomes repetidos"), || "6\nas\nrei\nas\ndama\nrei\nas\n".into())]
    }
}

impl Hints for Baralho {
    fn broken_rule(&self, input: &str, _expected: &str, _actual: &str) -> Option<Rule> {
        let first = input.lines().nth(1)?;
        let (name, moves) = (quoted(first), first.len() - 1);
        let reason = msg!(
            "the trick fails on this pile. Every letter but the last moves a card to the bottom (spelling {name} moves {moves}), and the last shows the top card",
            "o truque falha com esta pilha. Cada letra, menos a última, leva uma carta ao fundo (soletrar {name} leva {moves}), e a última mostra a do topo"
        );
        Some(Rule { code: "spelling", reason })
    }
}
