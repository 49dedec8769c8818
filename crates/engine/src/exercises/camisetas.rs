//! camisetas's ordinary inputs, edge inputs and rules.

use gabarito_format::Rng;
use gabarito_judge::{Hints, Rejection, Rule};
use gabarito_message::{Message, msg, quoted};
use gabarito_solve::text::Text;
use gabarito_solve::{ReadError, camisetas};

use super::ordinary::{ExerciseRules, Lines, MakeInput, Stage, letters, plain_number};

const KINDS: [&str; 6] = ["branco P", "branco M", "branco G", "vermelho P", "vermelho M", "vermelho G"];
const MOST_SHIRTS: usize = 60;
const LONGEST_NAME: usize = 36;

pub struct Camisetas;

fn is_name(line: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_uppercase())
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    line.len() <= LONGEST_NAME && line.split(' ').all(is_word)
}

/// Whether the order of two names changes when case, or case and spaces, are ignored.
fn is_disputed(a: &str, b: &str) -> bool {
    fn folded(name: &str, skipped: u8) -> impl Iterator<Item = u8> {
        name.bytes().filter(move |&byte| byte != skipped).map(|byte| byte.to_ascii_lowercase())
    }
    [0, b' '].into_iter().any(|skipped| folded(a, skipped).cmp(folded(b, skipped)) != a.cmp(b))
}

fn class(count: usize, longest: usize, rng: &mut Rng) -> String {
    let mut kinds = KINDS;
    rng.shuffle(&mut kinds);
    let (kinds, alphabet) = (&kinds[..rng.pick(&[1, 2, 3, 6, 6, 6])], rng.pick(&[2, 26, 26]));
    let mut shirts: Vec<(&str, String)> = Vec::new();
    while shirts.len() < count {
        let mut name = String::new();
        if !shirts.is_empty() && rng.one_in(3) {
            // An earlier name whole, or its start, or all but its end.
            name = rng.pick(&shirts).1;
            let choices = [name.len(), name.len() - 1, rng.size(1, name.len())];
            name.truncate(rng.pick(&choices));
        }
        let len = if rng.one_in(4) { longest } else { rng.size(1, longest) };
        while name.len() < len || name.ends_with(' ') {
            let letter = letters(1, alphabet, rng);
            if name.is_empty() || name.ends_with(' ') {
                name += &letter.to_uppercase();
            } else {
                name += if name.len() + 1 < len && rng.one_in(6) { " " } else { &letter };
            }
        }
        let kind = rng.pick(kinds);
        if shirts.iter().all(|(other_kind, other)| *other_kind != kind || !is_disputed(&name, other)) {
            shirts.push((kind, name));
        }
    }
    // Sometimes already in order, or in the reverse.
    if rng.one_in(6) {
        shirts.sort_by_key(|(kind, name)| (KINDS.iter().position(|known| known == kind), name.clone()));
        if rng.one_in(2) {
            shirts.reverse();
        }
    }
    shirts.iter().fold(format!("{count}\n"), |class, (kind, name)| class + name + "\n" + kind + "\n")
}

fn white_and_small(names: &[&str]) -> String {
    names.iter().fold(format!("{}\n", names.len()), |input, name| input + name + "\nbranco P\n") + "0\n"
}

impl ExerciseRules for Camisetas {
    fn solve(&self, text: &Text, answer: &mut Vec<u8>) -> Result<(), ReadError> {
        let (input, _) = camisetas::read(text)?;
        camisetas::write(&camisetas::solve(&input, &Default::default()), answer).expect("memory takes any write");
        Ok(())
    }

    fn read_strictly(&self, lines: &mut Lines<'_>) -> Result<(), Rejection> {
        loop {
            let least = usize::from(lines.number() == 0);
            let count = lines.read(
                |line| plain_number(line, least..=MOST_SHIRTS),
                || msg!("N, from {least} to {MOST_SHIRTS}", "N, de {least} a {MOST_SHIRTS}"),
            )?;
            if count == 0 {
                return Ok(());
            }
            let mut shirts: Vec<(&str, &str)> = Vec::new();
            for _ in 0..count {
                let name = lines.read(|line| is_name(line).then_some(line), || msg!(
                    "a name of capitalised words without accents, in up to {LONGEST_NAME} characters (an assumed bound)",
                    "um nome de palavras sem acento e com inicial maiúscula, de até {LONGEST_NAME} caracteres (limite suposto)"
                ))?;
                let line = lines.number();
                let kind = lines.read(
                    |line| KINDS.contains(&line).then_some(line),
                    || msg!("branco or vermelho, then P, M or G", "branco ou vermelho, e P, M ou G"),
                )?;
                if let Some((_, other)) =
                    shirts.iter().find(|(other_kind, other)| *other_kind == kind && is_disputed(name, other))
                {
                    let (name, other) = (quoted(name), quoted(other));
                    return Err(Rejection::Line(
                        line,
                        msg!(
                            "the order of {other} and {name} depends on whether case and spaces count",
                            "a ordem de {other} e {name} depende de maiúsculas e espaços contarem ou não"
                        ),
                    ));
                }
                shirts.push((kind, name));
            }
        }
    }

    fn generate(&self, stage: Stage, rng: &mut Rng) -> String {
        let (classes, longest) = match stage {
            Stage::Tiny => (rng.pick(&[1, 1, 2, 3]), rng.pick(&[1, 3, 6, 12])),
            Stage::Sweep(_) => (rng.pick(&[1, 1, 2, 3, 6]), rng.pick(&[4, 20, LONGEST_NAME, LONGEST_NAME])),
            Stage::Largest => (rng.pick(&[2, 12, 30, 100]), LONGEST_NAME),
        };
        let class = |nth: usize| {
            let is_full_size = nth == 0 || matches!(stage, Stage::Tiny) || rng.one_in(2);
            let count = if is_full_size { stage.size(1, MOST_SHIRTS, rng) } else { rng.size(1, MOST_SHIRTS) };
            class(count, longest, rng)
        };
        (0..classes).map(class).collect::<String>() + "0\n"
    }

    fn usual_runs(&self) -> usize {
        1000
    }

    fn edges(&self) -> Vec<(Message, MakeInput)> {
        vec![
            (msg!("names of 100 characters", "nomes de 100 caracteres"), || {
                white_and_small(&[&("Maria ".repeat(16) + "Rosa"), &("Maria ".repeat(16) + "Luna")])
            }),
            (
                msg!(
                    "accents; most judges order names by their bytes",
                    "acentos; a maioria dos juízes ordena os nomes pelos bytes"
                ),
                || white_and_small(&["Álvaro", "Zeca", "José", "Josué"]),
            ),
            (msg!("lower-case particles, such as \"de\"", "partículas minúsculas, como \"de\""), || {
                white_and_small(&["Ana de Souza", "Ana Silva", "Ana Costa"])
            }),
            (msg!("pairs such as \"Ana Maria\" and \"Anabela\"", "pares como \"Ana Maria\" e \"Anabela\""), || {
                white_and_small(&["Anabela", "Ana Maria"])
            }),
        ]
    }
}

impl Hints for Camisetas {
    fn broken_rule(&self, _input: &str, expected: &str, actual: &str) -> Option<Rule> {
        let fields = |line| <[&str; 3]>::try_from(str::splitn(line, 3, ' ').collect::<Vec<_>>()).ok();
        let ([colour, size, name], [other_colour, other_size, other_name]) = fields(expected).zip(fields(actual))?;
        let rank = |colour, size| KINDS.iter().position(|kind| *kind == format!("{colour} {size}"));
        let (code, reason) = if (rank(colour, size), name) > (rank(other_colour, other_size), other_name) {
            (
                "class",
                msg!(
                    "each class has a list of its own, in the order of the input",
                    "cada turma tem sua própria lista, na ordem da entrada"
                ),
            )
        } else if colour != other_colour {
            ("colour", msg!("{colour} comes before {other_colour}", "{colour} vem antes de {other_colour}"))
        } else if size != other_size {
            ("size", msg!("size {size} comes before {other_size}", "o tamanho {size} vem antes do {other_size}"))
        } else {
            let (name, other_name) = (quoted(name), quoted(other_name));
            (
                "name",
                msg!(
                    "with the same colour and size, {name} comes before {other_name}",
                    "com cor e tamanho iguais, {name} vem antes de {other_name}"
                ),
            )
        };
        Some(Rule { code, reason })
    }

    fn final_blank_line(&self) -> Option<Message> {
        Some(msg!(
            "A blank line follows the last class. The statement can be read that way, but beecrowd 1258 wants none.",
            "Há uma linha em branco após a última turma. O enunciado admite essa leitura, mas o beecrowd 1258 não a aceita."
        ))
    }

    fn flagged_call(&self, name: &str) -> Option<Message> {
        Some(msg!(
            "calls the library's {name}; the exercise asks for your own ShellSort.",
            "chama {name}, da biblioteca; o exercício pede um ShellSort seu."
        ))
    }

    fn assumption(&self, input: &str) -> Option<Message> {
        // Up to 18 characters, the statement's own example is the proof.
        let longest = input.lines().map(str::len).max().filter(|&longest| longest > 18)?;
        Some(msg!(
            "This input has a name of {longest} characters. The statement sets no bound; we assume up to {LONGEST_NAME}.",
            "Esta entrada tem um nome de {longest} caracteres. O enunciado não dá limite; supomos até {LONGEST_NAME}."
        ))
    }
}
