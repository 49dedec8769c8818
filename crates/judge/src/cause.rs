//! What the evidence of a failed run shows.

use std::collections::HashMap;
use std::time::Duration;

use gabarito_runner::Ending;

use crate::compare::{self, Likeness, is_space, words};
use crate::{Comparison, Contestant, Trial, Verdict, crash};

/// A fault of whitespace or encoding alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Layout {
    ExtraBlankLine,
    MissingBlankLine,
    TrailingSpace,
    LeadingSpace,
    NoFinalNewline,
    CarriageReturn,
    MissingLineBreak,
    ExtraLineBreak,
    OtherSpacing,
    OtherEncoding,
}

/// What went wrong. Each one is a fact about the run, not a guess about the source. Line numbers
/// are those of the output.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The right words, with a fault of whitespace at this line.
    Layout(Layout, usize),
    /// Nothing was printed.
    NoOutput,
    /// Right but for letter case: the expected word and the printed one.
    LetterCase(String, String),
    /// The right lines, or the right words, in another order.
    WrongOrder {
        /// Whether whole lines were moved.
        of_lines: bool,
        /// The first item that is late.
        expected: String,
        /// What stands in its place.
        actual: String,
    },
    /// The answer is there, after this text.
    TextBefore(String),
    /// The answer is there, and then this text.
    TextAfter(String),
    /// Everything printed is right, but this line or word, and perhaps more, is left out.
    Missing(String),
    /// This line or word is printed more often than it should be.
    Repeated(String),
    /// This line or word is added to a right answer.
    Extra(String),
    /// The expected text, and the start of it that was printed.
    CutOff(String, String),
    /// The right words, joined or split differently: the expected word and the printed one.
    WordBreaks(String, String),
    /// The same number, written another way: the expected word and the printed one.
    NumberFormat(String, String),
    /// A decimal that is off by one in its last place: the expected word and the printed one.
    LastDecimal(String, String),
    /// None of the patterns above: the first difference.
    Differs {
        /// Its line.
        line: usize,
        /// The expected text.
        expected: String,
        /// The printed text.
        actual: String,
    },
    /// The problem's checker refused the output, and said this.
    Checker(String),
    /// A non-zero exit code.
    ExitCode {
        /// The code.
        code: i32,
        /// Whether the output was right nonetheless.
        output_is_right: bool,
        /// Whether the source declares `void main`.
        void_main: bool,
    },
    /// Killed by this signal.
    Signal(i32),
    /// An uncaught exception or panic.
    Exception {
        /// Its class.
        name: String,
        /// Its message.
        message: String,
        /// The user's file and line.
        location: Option<(String, usize)>,
    },
    /// It printed the whole answer, and went on until it was stopped.
    NeverStops,
    /// It was still computing after this long, on an input of this many bytes.
    TooSlow(Duration, usize),
    /// It was idle, and had not ended after this long.
    Idle(Duration),
    /// It needed more than this many bytes of memory.
    Memory(u64),
    /// It printed or wrote more than this many bytes.
    Output(u64),
    /// It had too many processes or threads.
    Tasks,
}

impl Contestant<'_> {
    pub(crate) fn cause(&self, trial: &Trial, comparison: &Comparison) -> Cause {
        let (execution, limits) = (
            &trial.execution,
            self.program
                .language()
                .allowance(gabarito_runner::Limits { time: self.time_limit(), ..self.problem.limits }),
        );
        let answered = || {
            let mut printed = words(&execution.stdout);
            words(&trial.expected).next().is_some() && words(&trial.expected).all(|word| printed.next() == Some(word))
        };
        let exception = || {
            let found = crash::exception(&execution.stderr)?;
            let location = crash::location(&String::from_utf8_lossy(&execution.stderr), &self.sources);
            Some(Cause::Exception { name: found.name, message: found.message, location })
        };
        match (execution.ending, &trial.likeness) {
            _ if trial.verdict == Verdict::MemoryLimit => Cause::Memory(self.problem.limits.memory),
            (Ending::TimeLimit | Ending::WallLimit | Ending::OutputLimit, _) if answered() => Cause::NeverStops,
            (Ending::TimeLimit, _) => Cause::TooSlow(limits.time, trial.input.len()),
            (Ending::WallLimit, _) => Cause::Idle(limits.wall_time()),
            (Ending::OutputLimit | Ending::MemoryLimit, _) => Cause::Output(limits.output),
            (Ending::TaskLimit, _) => Cause::Tasks,
            (Ending::Signalled(signal), _) => exception().unwrap_or(Cause::Signal(signal)),
            (Ending::Exited(0), Likeness::Different(Some(said))) => Cause::Checker(said.clone()),
            (Ending::Exited(0), Likeness::Different(None)) => {
                of_difference(&trial.expected, &execution.stdout, comparison)
            }
            (Ending::Exited(0), _) => of_layout(&trial.expected, &execution.stdout),
            (Ending::Exited(code), likeness) => exception().unwrap_or_else(|| {
                let declares = |code: String| code.split_whitespace().collect::<String>().contains("voidmain(");
                let void_main =
                    self.program.language().is_c_family() && self.sources.code().any(|(.., code)| declares(code));
                Cause::ExitCode { code, output_is_right: !matches!(likeness, Likeness::Different(_)), void_main }
            }),
        }
    }
}

fn text(bytes: &[u8]) -> String {
    compare::decoded(bytes).into_owned()
}

fn newlines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// The line of `whole` on which its slice `part` starts.
fn line_of(whole: &[u8], part: &[u8]) -> usize {
    1 + newlines(&whole[..part.as_ptr().addr() - whole.as_ptr().addr()])
}

pub(crate) fn of_layout(expected: &[u8], actual: &[u8]) -> Cause {
    let is_utf8 = |word: &[u8]| std::str::from_utf8(word).is_ok();
    if let Some((_, word)) = words(expected).zip(words(actual)).find(|(a, b)| is_utf8(a) != is_utf8(b)) {
        return Cause::Layout(Layout::OtherEncoding, line_of(actual, word));
    }
    let gaps = compare::spacing(expected).zip(compare::spacing(actual)).enumerate();
    let Some((index, (wanted, printed))) = gaps.into_iter().find(|(_, (wanted, printed))| wanted != printed) else {
        return Cause::Layout(Layout::OtherSpacing, 1);
    };
    let (is_first, is_last) = (index == 0, index == words(actual).count());
    let (line, wanted_breaks, breaks) = (line_of(actual, printed), newlines(wanted), newlines(printed));
    let is_blank = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
    let (layout, line) = if printed.contains(&b'\r') && !wanted.contains(&b'\r') {
        (Layout::CarriageReturn, line)
    } else if is_blank(printed.first()) && !is_blank(wanted.first()) && (breaks > 0 || is_last) && !is_first {
        (Layout::TrailingSpace, line)
    } else if breaks == wanted_breaks {
        let is_indented = is_blank(printed.last()) && !is_blank(wanted.last()) && (breaks > 0 || is_first);
        if is_indented { (Layout::LeadingSpace, line + breaks) } else { (Layout::OtherSpacing, line) }
    } else if breaks == 0 && !is_first {
        (if is_last { Layout::NoFinalNewline } else { Layout::MissingLineBreak }, line)
    } else if wanted_breaks == 0 && !is_first {
        (Layout::ExtraLineBreak, line)
    } else if breaks > wanted_breaks {
        (Layout::ExtraBlankLine, line + wanted_breaks)
    } else {
        (Layout::MissingBlankLine, line + breaks)
    };
    Cause::Layout(layout, line)
}

fn of_difference(expected: &[u8], actual: &[u8], comparison: &Comparison) -> Cause {
    let (wanted, printed): (Vec<&[u8]>, Vec<&[u8]>) = (words(expected).collect(), words(actual).collect());
    if printed.is_empty() {
        return Cause::NoOutput;
    }
    let same = |(a, b): &(&&[u8], &&[u8])| comparison.same_word(a, b);
    let at = wanted.iter().zip(&printed).take_while(same).count();
    let pair = wanted.get(at).zip(printed.get(at)).map(|(a, b)| (text(a), text(b)));
    let (wanted_letters, printed_letters) = (wanted.concat(), printed.concat());
    if let Some((a, b)) = pair.clone() {
        if wanted_letters == printed_letters {
            return Cause::WordBreaks(a, b);
        } else if text(&wanted_letters).to_lowercase() == text(&printed_letters).to_lowercase() {
            return Cause::LetterCase(a, b);
        }
    }
    let lines = |text| {
        <[u8]>::split(text, |&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
    };
    let (wanted_lines, printed_lines) = (lines(expected), lines(actual));
    let of_lines = wanted_lines.len() > 1 || printed_lines.len() > 1;
    let listed =
        if of_lines { of_items(&wanted_lines, &printed_lines, true) } else { of_items(&wanted, &printed, false) };
    let (expected_text, actual_text) = (expected.trim_ascii(), actual.trim_ascii());
    let is_prose = |extra: &[u8]| {
        extra.iter().any(|&byte| byte == b':' || is_space(byte)) && extra.iter().any(u8::is_ascii_alphabetic)
    };
    match (
        listed,
        actual_text.strip_suffix(expected_text).filter(|before| !expected_text.is_empty() && is_prose(before)),
    ) {
        (Some(repeated @ Cause::Repeated(_)), _) => return repeated,
        (_, Some(before)) => return Cause::TextBefore(text(lines(before).first().unwrap_or(&before))),
        (Some(cause), None) => return cause,
        (None, None) => {}
    }
    let Some((a, b)) = pair else {
        return match printed.get(at) {
            Some(extra) => Cause::TextAfter(text(extra)),
            None => Cause::Missing(wanted.get(at).map(|word| text(word)).unwrap_or_default()),
        };
    };
    let line_around = |whole: &[u8], word: &[u8]| {
        text(whole.split(|&byte| byte == b'\n').nth(line_of(whole, word) - 1).unwrap_or(word).trim_ascii())
    };
    let (wanted_line, printed_line) = (line_around(expected, wanted[at]), line_around(actual, printed[at]));
    let (wanted_number, printed_number) =
        (compare::number(a.as_bytes()), compare::number(b.replace(',', ".").as_bytes()));
    if wanted_number.is_some() && wanted_number == printed_number && a.len().max(b.len()) < 16 {
        Cause::NumberFormat(a, b)
    } else if let Some(((wanted, printed), (_, decimals))) = wanted_number.zip(printed_number).zip(a.split_once('.'))
        && ((wanted - printed).abs() * 10f64.powi(decimals.len() as i32)).round() == 1.0
    {
        Cause::LastDecimal(a, b)
    } else if wanted_number.is_none()
        && a.starts_with(&b)
        && !printed.contains(&a.as_bytes())
        && !wanted.contains(&b.as_bytes())
    {
        Cause::CutOff(a, b)
    } else if let Some((whole, start)) = wanted_lines.iter().zip(&printed_lines).find(|(a, b)| a != b)
        && wanted_number.is_none()
        && whole.starts_with(start)
        && !wanted_lines.contains(start)
    {
        // By lines, since after a lost word the first different one is already on the next line.
        Cause::CutOff(text(whole), text(start))
    } else if wanted_line.len().max(printed_line.len()) <= 40 && wanted_line != printed_line {
        Cause::Differs { line: line_of(actual, printed[at]), expected: wanted_line, actual: printed_line }
    } else {
        Cause::Differs { line: line_of(actual, printed[at]), expected: a, actual: b }
    }
}

/// Whether one list of lines or words is the other one reordered, shortened or lengthened.
fn of_items(wanted: &[&[u8]], printed: &[&[u8]], of_lines: bool) -> Option<Cause> {
    let at = wanted.iter().zip(printed).take_while(|(a, b)| a == b).count();
    let mut surplus: HashMap<&[u8], isize> = HashMap::new();
    for (items, change) in [(printed, 1), (wanted, -1)] {
        items.iter().for_each(|item| *surplus.entry(item).or_default() += change);
    }
    let holds_in_order = |long: &[&[u8]], short: &[&[u8]]| {
        let mut long = long.iter();
        short.iter().all(|item| long.any(|other| other == item))
    };
    if surplus.values().all(|&count| count == 0) {
        Some(Cause::WrongOrder { of_lines, expected: text(wanted.get(at)?), actual: text(printed.get(at)?) })
    } else if holds_in_order(wanted, printed) {
        Some(Cause::Missing(text(wanted.get(at)?)))
    } else if holds_in_order(printed, wanted) {
        let extra = printed.get(at)?;
        let kind = if wanted.contains(extra) {
            Cause::Repeated
        } else if at == wanted.len() {
            Cause::TextAfter
        } else {
            Cause::Extra
        };
        Some(kind(text(extra)))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_faults_are_named_with_their_line() {
        let cases = [
            ("a\nb\n", "a\n\nb\n", Layout::ExtraBlankLine, 2),
            ("a\n", "\na\n", Layout::ExtraBlankLine, 1),
            ("a\n\nb\n", "a\nb\n", Layout::MissingBlankLine, 2),
            ("a\nb\n", "a\nb \n", Layout::TrailingSpace, 2),
            ("a\nb\n", "a\n b\n", Layout::LeadingSpace, 2),
            ("a\n", "a", Layout::NoFinalNewline, 1),
            ("a\n", "a\r\n", Layout::CarriageReturn, 1),
            ("a\nb\n", "a b\n", Layout::MissingLineBreak, 1),
            ("a b\n", "a\nb\n", Layout::ExtraLineBreak, 1),
            ("a b\n", "a  b\n", Layout::OtherSpacing, 1),
        ];
        for (expected, actual, layout, line) in cases {
            assert_eq!(of_layout(expected.as_bytes(), actual.as_bytes()), Cause::Layout(layout, line), "{actual:?}");
        }
    }

    #[test]
    fn differences_are_named_by_their_pattern() {
        let cases = [
            ("a\n", " \n", "NoOutput"),
            ("Sim\n", "SIM\n", r#"LetterCase("Sim", "SIM")"#),
            ("a b\nc\n", "c\na b\n", r#"WrongOrder { of_lines: true, expected: "a b", actual: "c" }"#),
            ("a b\n", "b a\n", r#"WrongOrder { of_lines: false, expected: "a", actual: "b" }"#),
            ("7\n", "Digite n: 7\n", r#"TextBefore("Digite n:")"#),
            ("7\n", "17\n", r#"Differs { line: 1, expected: "7", actual: "17" }"#),
            ("12\n", "1\n", r#"Differs { line: 1, expected: "12", actual: "1" }"#),
            ("a\n", "a\nfim\n", r#"TextAfter("fim")"#),
            ("a\nb\nc\n", "a\nc\n", r#"Missing("b")"#),
            ("a\nb\n", "a\na\nb\n", r#"Repeated("a")"#),
            ("B1000 B2\n", "B100 B2\n", r#"CutOff("B1000", "B100")"#),
            ("x Ana Maria\nz\n", "x Ana\nz\n", r#"CutOff("x Ana Maria", "x Ana")"#),
            ("1 2\n", "12\n", r#"WordBreaks("1", "12")"#),
            ("0.01\n", "0.02\n", r#"LastDecimal("0.01", "0.02")"#),
            ("2.50\n", "2,5\n", r#"NumberFormat("2.50", "2,5")"#),
        ];
        for (expected, actual, cause) in cases {
            assert_eq!(
                format!("{:?}", of_difference(expected.as_bytes(), actual.as_bytes(), &Comparison::default())),
                cause
            );
        }
    }
}
