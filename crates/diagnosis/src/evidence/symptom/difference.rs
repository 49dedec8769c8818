//! The pattern in the difference between an answer and a wrong output.

use std::collections::HashMap;

use gabarito_judge::compare::{number, readable, words};
use gabarito_judge::{Comparison, Hints, Trial};
use gabarito_message::{Message, msg, quoted};
use gabarito_runner::regex;

use super::blame::{Blame, Symptom, newlines, offset};
use crate::code::Code;
use crate::finding::{Finding, Level};

/// An answer and an output, cut into words and into lines.
struct Texts<'a> {
    input: &'a [u8],
    expected: &'a [u8],
    actual: &'a [u8],
    wanted: Vec<&'a [u8]>,
    printed: Vec<&'a [u8]>,
    /// How many words agree before the first that does not.
    agreed: usize,
    hints: Option<&'a dyn Hints>,
}

pub(super) fn of_difference(trial: &Trial, comparison: &Comparison, hints: Option<&dyn Hints>) -> Symptom {
    Texts::new(&trial.input, trial.expected.text(), &trial.execution.stdout, comparison, hints).symptom()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).collect()
}

fn shown(bytes: &[u8]) -> String {
    quoted(&readable(bytes))
}

/// Two texts, quoted from just before where they differ if their starts would hide it.
pub(crate) fn contrasted(a: &[u8], b: &[u8]) -> [String; 2] {
    let (a, b) = (readable(a), readable(b));
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    [a, b].map(|text| {
        if shared > 36 {
            quoted(&format!("…{}", text.chars().skip(shared - 12).collect::<String>()))
        } else {
            quoted(&text)
        }
    })
}

impl<'a> Texts<'a> {
    fn new(
        input: &'a [u8],
        expected: &'a [u8],
        actual: &'a [u8],
        comparison: &Comparison,
        hints: Option<&'a dyn Hints>,
    ) -> Self {
        let (wanted, printed): (Vec<&[u8]>, Vec<&[u8]>) = (words(expected).collect(), words(actual).collect());
        let agreed = wanted.iter().zip(&printed).take_while(|(a, b)| comparison.same_word(a, b)).count();
        Self { input, expected, actual, wanted, printed, agreed, hints }
    }

    fn symptom(&self) -> Symptom {
        if self.printed.is_empty() {
            let message = match self.actual {
                [] => msg!("The program printed nothing.", "O programa não imprimiu nada."),
                _ => msg!("The program printed nothing but blank space.", "O programa só imprimiu espaço em branco."),
            };
            let finding = Finding::pattern(Code::NoOutput, message);
            return Symptom { finding, blame: Blame::Nothing };
        }
        let (wanted_lines, printed_lines) = (lines(self.expected), lines(self.actual));
        let by_lines = wanted_lines.len() > 1 || printed_lines.len() > 1;
        let listed = || {
            if by_lines {
                self.of_items(&wanted_lines, &printed_lines, true)
            } else {
                self.of_items(&self.wanted, &self.printed, false)
            }
        };
        (self.same_characters())
            .or_else(|| listed().filter(|symptom| symptom.finding.code == Code::RepeatedOutput))
            .or_else(|| self.prompt())
            .or_else(listed)
            .or_else(|| self.signed_zero())
            .or_else(|| self.of_numbers())
            .or_else(|| self.cut_off(&wanted_lines, &printed_lines))
            .unwrap_or_else(|| self.differs())
    }

    /// The first words that differ.
    fn pair(&self) -> Option<(&'a [u8], &'a [u8])> {
        self.wanted.get(self.agreed).copied().zip(self.printed.get(self.agreed).copied())
    }

    /// The first wrong byte of the output, or its last if it ends too early.
    fn first_wrong_byte(&self) -> usize {
        let inside =
            self.pair().map_or(0, |(a, b)| a.iter().zip(b).take_while(|(a, b)| a == b).count().min(b.len() - 1));
        self.printed
            .get(self.agreed)
            .map_or(self.actual.trim_ascii_end().len() - 1, |word| offset(self.actual, word) + inside)
    }

    fn about_pair(&self, level: Level, code: Code, blame: fn(usize) -> Blame, message: Message) -> Symptom {
        let [expected, actual] =
            [&self.wanted, &self.printed].map(|words| words.get(self.agreed).map(|word| readable(word)));
        let finding =
            Finding { level, ..Finding::note(code, message) }.with("expected", expected).with("actual", actual);
        Symptom { finding, blame: blame(self.first_wrong_byte()) }
    }

    /// Then the program may have picked the wrong one of them.
    fn are_both_in_input(&self, a: &[u8], b: &[u8]) -> bool {
        [a, b].iter().all(|word| words(self.input).any(|given| given == *word))
    }

    fn same_characters(&self) -> Option<Symptom> {
        let ((a, b), wanted, printed) = (self.pair()?, self.wanted.concat(), self.printed.concat());
        let ([shown_a, shown_b], joined) = (contrasted(a, b), |text: &[u8]| readable(text).replace('\u{A0}', ""));
        let (code, blame, message): (_, fn(usize) -> Blame, _) = if readable(a).contains('\u{A0}')
            && joined(&wanted) == joined(&printed)
        {
            (
                Code::AnswerNoBreakSpace,
                |_| Blame::Nothing,
                msg!(
                    "The answer file has a no-break space where the output has a plain one, in {shown_a}. That comes from copying a PDF or a web page: type that space again in the answer file.",
                    "O arquivo de resposta tem um espaço não separável onde a saída tem um comum, em {shown_a}. Isso vem de copiar um PDF ou uma página: digite de novo esse espaço no arquivo de resposta."
                ),
            )
        } else if wanted == printed && b.len() > a.len() {
            let (before, after) = (shown(a), shown(self.wanted.get(self.agreed + 1)?));
            let message = msg!(
                "Nothing separates {before} from {after}: a space or a line break is missing, so the output has {shown_b}.",
                "Nada separa {before} de {after}: falta um espaço ou uma quebra de linha, e a saída fica {shown_b}."
            );
            (Code::MissingSpace, |byte| Blame::Text(byte.saturating_sub(1)), message)
        } else if wanted == printed {
            (
                Code::ExtraSpace,
                |byte| Blame::Text(byte + 1),
                msg!(
                    "A space or a line break too many splits {shown_a}, after {shown_b}.",
                    "Um espaço ou uma quebra de linha a mais divide {shown_a}, depois de {shown_b}."
                ),
            )
        } else if readable(&wanted).to_lowercase() == readable(&printed).to_lowercase() && !self.are_both_in_input(a, b)
        {
            (
                Code::LetterCase,
                Blame::Text,
                msg!(
                    "Only the letter case differs: expected {shown_a}, not {shown_b}.",
                    "Só maiúsculas e minúsculas diferem: esperava {shown_a}, não {shown_b}."
                ),
            )
        } else {
            return None;
        };
        Some(self.about_pair(Level::Cause, code, blame, message))
    }

    /// Words before the whole answer.
    fn prompt(&self) -> Option<Symptom> {
        let is_prose = |text: &&[u8]| {
            // One word on the answer's own line, such as "not", may be part of another answer.
            (text.iter().any(|byte| b":?\n".contains(byte)) || words(text).count() > 1)
                && text.iter().any(u8::is_ascii_alphabetic)
        };
        let answer = Some(self.expected.trim_ascii()).filter(|answer| !answer.is_empty())?;
        let before = *lines(self.actual.trim_ascii().strip_suffix(answer).filter(is_prose)?).first()?;
        let message = msg!(
            "{} is printed before the answer; a judge takes any prompt as part of the output.",
            "{} é impresso antes da resposta; para o juiz, qualquer mensagem faz parte da saída.",
            shown(before)
        );
        Some(Symptom {
            finding: Finding::pattern(Code::Prompt, message).with("text", readable(before)),
            blame: Blame::Text(offset(self.actual, before)),
        })
    }

    /// Whether one list of lines or words is the other one reordered, shortened or lengthened.
    fn of_items(&self, wanted: &[&[u8]], printed: &[&[u8]], are_lines: bool) -> Option<Symptom> {
        let at = wanted.iter().zip(printed).take_while(|(a, b)| a == b).count();
        let mut surplus: HashMap<&[u8], isize> = HashMap::new();
        for (items, change) in [(printed, 1), (wanted, -1)] {
            items.iter().for_each(|item| *surplus.entry(item).or_default() += change);
        }
        let holds_in_order = |long: &[&[u8]], short: &[&[u8]]| {
            let mut long = long.iter();
            short.iter().all(|item| long.any(|other| other == item))
        };
        let (code, item, message) = if surplus.values().all(|&count| count == 0) {
            return self.wrong_order(wanted.get(at)?, printed.get(at)?, are_lines);
        } else if holds_in_order(wanted, printed) {
            let item = wanted.get(at)?;
            (
                Code::MissingOutput,
                item,
                msg!(
                    "Part of the answer is missing, starting with {}.",
                    "Falta parte da resposta, a começar por {}.",
                    shown(item)
                ),
            )
        } else {
            let item = printed.get(at).filter(|_| holds_in_order(printed, wanted))?;
            if wanted.contains(item) {
                (
                    Code::RepeatedOutput,
                    item,
                    msg!(
                        "{} is repeated: it is printed too many times.",
                        "{} está repetido: é impresso vezes demais.",
                        shown(item)
                    ),
                )
            } else if at == wanted.len() {
                (
                    Code::ExtraOutput,
                    item,
                    msg!("Extra text follows the answer: {}.", "Há texto a mais depois da resposta: {}.", shown(item)),
                )
            } else {
                (
                    Code::ExtraOutput,
                    item,
                    msg!(
                        "{} is printed, and is not part of the answer.",
                        "{} é impresso e não faz parte da resposta.",
                        shown(item)
                    ),
                )
            }
        };
        let byte = printed.get(at).map_or(self.first_wrong_byte(), |item| offset(self.actual, item));
        Some(Symptom {
            finding: Finding::pattern(code, message).with("text", readable(item)),
            blame: Blame::Value(byte),
        })
    }

    fn wrong_order(&self, expected: &[u8], actual: &[u8], are_lines: bool) -> Option<Symptom> {
        // Where the answer is a permutation, any attempt has the right items.
        let mut numbers: Vec<usize> = self.wanted.iter().filter_map(|word| readable(word).parse().ok()).collect();
        numbers.sort_unstable();
        if numbers.len() == self.wanted.len()
            && numbers.first()? <= &1
            && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
        {
            return None;
        }
        let rule = self
            .hints
            .and_then(|hints| hints.broken_rule(&readable(self.input), &readable(expected), &readable(actual)));
        let [first, second] = contrasted(expected, actual);
        let reason = rule.as_ref().map_or_else(
            || msg!("{first} comes before {second}", "{first} vem antes de {second}"),
            |rule| rule.reason.clone(),
        );
        let message = match are_lines {
            true => {
                msg!(locale => "The right lines in the wrong order: {}.", "As linhas estão certas, mas na ordem errada: {}.", reason.get(locale))
            }
            false => {
                msg!(locale => "The right items in the wrong order: {}.", "Os itens estão certos, mas na ordem errada: {}.", reason.get(locale))
            }
        };
        let mut symptom = self.about_pair(Level::Cause, Code::WrongOrder, Blame::Value, message);
        symptom.finding = symptom.finding.with("kind", rule.map(|rule| rule.code));
        Some(symptom)
    }

    /// `-0.00` for `0.00`, or the reverse.
    fn signed_zero(&self) -> Option<Symptom> {
        let (a, b) = self.pair()?;
        let [bare_a, bare_b] =
            [a, b].map(|word| regex!(r"-(0(?:\.0+)?)($|[^\d.])").replace_all(&readable(word), "$1$2").into_owned());
        let [a, b] = contrasted(a, b);
        let message = msg!(
            "Only the sign of a zero differs: expected {a}, not {b}. A real number that is negative and rounds to zero prints its minus sign, and so does 0 divided by a negative number.",
            "Só o sinal de um zero difere: esperava {a}, não {b}. Um número real negativo que arredonda para zero sai com o sinal de menos, assim como 0 dividido por um número negativo."
        );
        (bare_a == bare_b).then(|| self.about_pair(Level::Cause, Code::SignedZero, Blame::Value, message))
    }

    fn of_numbers(&self) -> Option<Symptom> {
        let (a, b) = self.pair()?;
        let [text_a, text_b] =
            [a, b].map(|word| readable(word).trim_end_matches([',', ';', '.', ')']).trim_start_matches('(').to_owned());
        let (wanted, printed) =
            number(text_a.as_bytes()).zip(number(text_b.replace(',', ".").as_bytes())).filter(|_| text_a != text_b)?;
        let (a, b, decimals) =
            (quoted(&text_a), quoted(&text_b), text_a.split_once('.').map(|(_, decimals)| decimals.len() as i32));
        let (code, blame, message): (_, fn(usize) -> Blame, _) = if wanted == printed
            && text_a.len().max(text_b.len()) < 16
        {
            (
                Code::NumberFormat,
                Blame::Text,
                msg!(
                    "The right number, written another way: expected {a}, not {b}.",
                    "O número certo, escrito de outro jeito: esperava {a}, não {b}."
                ),
            )
        } else if decimals.is_some() && ((wanted - printed) / wanted).abs() < 2e-7 {
            (
                Code::FloatPrecision,
                Blame::Value,
                msg!(
                    "{a} and {b} agree to 7 digits, which is all that a float keeps: one of the two may come from float, and the other from double.",
                    "{a} e {b} coincidem em 7 algarismos, que é tudo o que um float guarda: um deles pode vir de float, e o outro de double."
                ),
            )
        } else if ((wanted - printed).abs() * 10f64.powi(decimals?)).round() == 1.0 {
            (
                Code::LastDecimal,
                Blame::Value,
                msg!(
                    "Only the last decimal differs: expected {a}, not {b}. That may be rounding, which differs between languages and between float and double.",
                    "Só a última casa decimal difere: esperava {a}, não {b}. Pode ser arredondamento, que varia entre linguagens e entre float e double."
                ),
            )
        } else {
            return None;
        };
        Some(self.about_pair(Level::Cause, code, blame, message))
    }

    fn cut_off(&self, wanted_lines: &[&[u8]], printed_lines: &[&[u8]]) -> Option<Symptom> {
        let (a, b) = self.pair().filter(|(a, _)| number(a).is_none())?;
        let word = Some((a, b)).filter(|_| a.starts_with(b) && !self.printed.contains(&a) && !self.wanted.contains(&b));
        // By lines too, since after a lost word the first different one is already on the next line.
        let line = wanted_lines.iter().copied().zip(printed_lines.iter().copied()).find(|(a, b)| a != b);
        let (whole, start) =
            word.or(line.filter(|(whole, start)| whole.starts_with(start) && !wanted_lines.contains(start)))?;
        let [all, kept] = [whole, start].map(|text| readable(text).chars().count());
        let message = msg!(
            "{} is cut off after {kept} of its {all} characters.",
            "{} sai cortado, com {kept} de seus {all} caracteres.",
            shown(whole)
        );
        Some(Symptom {
            blame: Blame::Value(offset(self.actual, start) + start.len() - 1),
            ..self.about_pair(Level::Cause, Code::CutOff, Blame::Value, message)
        })
    }

    /// No pattern: only the first difference, which explains nothing.
    fn differs(&self) -> Symptom {
        let message = match (self.pair(), self.printed.get(self.agreed)) {
            (Some((a, b)), _) => {
                let number = |whole: &[u8], word| newlines(&whole[..offset(whole, word)]);
                let around = |whole: &'a [u8], word| {
                    whole.split(|&byte| byte == b'\n').nth(number(whole, word)).unwrap_or(word).trim_ascii()
                };
                let (line, wanted, printed) =
                    (1 + number(self.actual, b), around(self.expected, a), around(self.actual, b));
                let [a, b] = if wanted.len().max(printed.len()) <= 40 && wanted != printed {
                    contrasted(wanted, printed)
                } else {
                    contrasted(a, b)
                };
                msg!(
                    "Line {line} of the output has {b} where the answer has {a}.",
                    "A linha {line} da saída tem {b} onde a resposta tem {a}."
                )
            }
            (None, Some(extra)) => {
                msg!("Extra text follows the answer: {}.", "Há texto a mais depois da resposta: {}.", shown(extra))
            }
            (None, None) => {
                let next = shown(self.wanted.get(self.agreed).copied().unwrap_or_default());
                msg!(
                    "Part of the answer is missing, starting with {next}.",
                    "Falta parte da resposta, a começar por {next}."
                )
            }
        };
        self.about_pair(Level::Note, Code::OutputDiffers, Blame::Value, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_are_named_by_their_pattern() {
        let long = |last| format!("{}{last}", "0".repeat(70));
        let cases = [
            ("a\n", " \n", Code::NoOutput, "nothing"),
            ("Sim\n", "SIM\n", Code::LetterCase, r#"expected "Sim", not "SIM""#),
            ("a b\nc\n", "c\na b\n", Code::WrongOrder, r#"lines in the wrong order: "a b" comes before "c""#),
            ("a b\n", "b a\n", Code::WrongOrder, r#"items in the wrong order: "a" comes before "b""#),
            ("2 3 1\n", "3 1 2\n", Code::OutputDiffers, r#"has "3 1 2" where"#),
            ("7\n", "Digite n: 7\n", Code::Prompt, r#""Digite n:""#),
            ("7\n", "17\n", Code::OutputDiffers, r#"has "17" where the answer has "7""#),
            ("12\n", "1\n", Code::OutputDiffers, r#"has "1" where the answer has "12""#),
            (&long(1), &long(2), Code::OutputDiffers, r#"has "…0000000000002" where"#),
            ("a\n", "a\nfim\n", Code::ExtraOutput, r#"follows the answer: "fim""#),
            ("a\nb\nc\n", "a\nc\n", Code::MissingOutput, r#""b""#),
            ("a\nb\n", "a\na\nb\n", Code::RepeatedOutput, r#""a""#),
            ("B1000 B2\n", "B100 B2\n", Code::CutOff, "after 4 of its 5"),
            ("x Ana Maria\nz\n", "x Ana\nz\n", Code::CutOff, r#""x Ana Maria" is cut off after 5"#),
            ("1 2\n", "12\n", Code::MissingSpace, r#""1" from "2""#),
            ("12\n", "1 2\n", Code::ExtraSpace, r#"splits "12""#),
            ("X\u{A0}= 1\n", "X = 1\n", Code::AnswerNoBreakSpace, "no-break space"),
            ("0.01\n", "0.02\n", Code::LastDecimal, r#"expected "0.01", not "0.02""#),
            ("x: 123456.789062, y\n", "x: 123456.789000, y\n", Code::FloatPrecision, "agree to 7 digits"),
            ("(0.00,1.50)\n", "(-0.00,1.50)\n", Code::SignedZero, "sign of a zero"),
            ("0.05\n", "-0.05\n", Code::OutputDiffers, r#"has "-0.05" where"#),
            ("2.50\n", "2,5\n", Code::NumberFormat, r#"expected "2.50", not "2,5""#),
        ];
        for (expected, actual, code, words) in cases {
            let finding =
                Texts::new(b"", expected.as_bytes(), actual.as_bytes(), &Comparison::default(), None).symptom().finding;
            assert!(finding.code == code && finding.message.to_string().contains(words), "{finding:?}");
        }
        let of_two_names = Texts::new(b"A a\n", b"A\n", b"a\n", &Comparison::default(), None).symptom();
        assert_eq!(of_two_names.finding.code, Code::OutputDiffers);
    }
}
