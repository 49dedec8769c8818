//! The four kinds of expected output, each matched in its own way.

use gabarito_runner::regex;

use super::cases::Dialect;
use super::numbers::{Number, numbers};
use super::posix;
use crate::compare::Score;
use crate::compare::{Checker, Match, is_space, readable, words};
use crate::error::JudgeError;

pub(super) enum Output {
    /// In quotes. After a star, only the end of the output must match.
    Exact { text: String, is_end: bool },
    /// Between slashes.
    Pattern(regex::bytes::Regex),
    /// Nothing but numbers, with a star in the same sense.
    Numbers { wanted: Vec<Number>, is_end: bool, dialect: Dialect },
    /// Anything else, which the output's last words must match.
    Words(Vec<String>),
}

fn is_ascii_space(found: char) -> bool {
    u8::try_from(found).is_ok_and(is_space)
}

fn letters_and_digits(text: &str) -> Vec<String> {
    text.split(|found: char| found.is_ascii() && !found.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

impl Output {
    /// `None` for a regular expression that cannot be followed.
    pub fn read(text: &str, dialect: Dialect) -> Option<Self> {
        let trimmed = text.trim_matches(is_ascii_space);
        if let Some(quoted) = regex!(r#"(?s)^(?:"(.*)"|\*"(.+)")$"#).captures(trimmed) {
            let text = quoted.get(1).or(quoted.get(2))?.as_str().into();
            return Some(Self::Exact { text, is_end: trimmed.starts_with('*') });
        }
        if let Some((pattern, flags)) = trimmed.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'))
            && trimmed.len() > 2
        {
            let pattern = if dialect == Dialect::Newer { unescaped(pattern) } else { pattern.into() };
            return posix::compile(&pattern, flags).map(Self::Pattern);
        }
        let mut tokens = text.split(|found| found == '*' || is_ascii_space(found)).filter(|token| !token.is_empty());
        if tokens.all(|token| Number::read(token).is_some()) {
            return Some(Self::Numbers { wanted: numbers(text, dialect), is_end: trimmed.starts_with('*'), dialect });
        }
        Some(Self::Words(letters_and_digits(text)))
    }

    fn matches(&self, output: &str) -> bool {
        match self {
            Self::Exact { text, is_end } => {
                let may_drop_newline = !text.is_empty() && !text.ends_with('\n');
                let shorter = if may_drop_newline { output.strip_suffix('\n').unwrap_or(output) } else { output };
                shorter == text || *is_end && shorter.ends_with(text)
            }
            Self::Pattern(pattern) => pattern.is_match(output.as_bytes()),
            Self::Numbers { wanted, is_end, dialect } => {
                let printed = numbers(output, *dialect);
                let has_enough = printed.len() == wanted.len() || *is_end && printed.len() > wanted.len();
                let mut pairs = wanted.iter().rev().zip(printed.iter().rev());
                has_enough && pairs.all(|(wanted, printed)| wanted.accepts(*printed))
            }
            Self::Words(words) => letters_and_digits(output).ends_with(words),
        }
    }
}

/// The newer evaluator reads these four escapes itself, before the regular expression does.
fn unescaped(pattern: &str) -> String {
    let plain = |escape: &regex::Captures<'_>| match &escape[0] {
        r"\n" => "\n",
        r"\t" => "\t",
        r"\r" => "\r",
        _ => r"\",
    };
    regex!(r"\\[ntr\\]").replace_all(pattern, plain).into_owned()
}

/// The outputs of one case, any of which will do.
pub(super) struct Outputs(pub Vec<Output>);

impl Checker for Outputs {
    fn judge(
        &self,
        _: &[String],
        _: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Match, Option<Score>), JudgeError> {
        let text = readable(output);
        let text = text.replace('\r', if text.contains('\n') { "" } else { "\n" });
        if self.0.iter().any(|wanted| wanted.matches(&text)) {
            return Ok((Match::Same, None));
        }
        // A difference in the words says more than a refusal does, where the answer is made of words.
        let is_literal = !matches!(self.0.first(), None | Some(Output::Pattern(_)));
        let shows_difference = is_literal && !words(answer).eq(words(output));
        Ok((Match::Different(if shows_difference { None } else { Some(String::new()) }), None))
    }
}

#[test]
fn each_kind_of_output_is_matched_in_its_own_way() {
    let cases = [
        ("5 2.5", "soma = 5, 2.50001", "5.0 2.5"),
        ("7", "3+4=7\n", "Soma -> 7\n"),
        ("7", "vale 7!", "vale 7."),
        ("0.0", "0", "1"),
        ("* 5", "1 2 5", "5 1"),
        ("Ana, sim", "nome: ANA sim!", "sim ana"),
        ("não", "Não", "NÃO"),
        ("\"a b\"", "a b\r\n", "a  b"),
        ("\"\"", "", "\n"),
        ("*\"b\"", "ab\n", "ba"),
        ("/^a.*z$/i", "A\nZ", "az!"),
    ];
    for (text, right, wrong) in cases {
        let outputs = Outputs(vec![Output::read(text, Dialect::Classic).unwrap()]);
        let passes = |output: &str| outputs.judge(&[], b"", b"", output.as_bytes()).unwrap().0 == Match::Same;
        assert!(passes(right) && !passes(wrong), "{text}");
    }
    assert!(Output::read("7", Dialect::Newer).unwrap().matches("Soma -> 7\n"));
    assert!(Output::read(r"/a\nb/", Dialect::Newer).unwrap().matches("a\nb"));
}
