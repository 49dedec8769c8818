//! Reading the cases of the file, which is made of `tag = value`, where some values go on for many lines.

use gabarito_runner::regex;

use crate::package::error::PackageError;

/// VPL has two evaluators, which read almost the same files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// BIOTES, which is the default.
    Classic,
    /// GIOTES, known by the tags that only it has.
    Newer,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Case {
    pub name: String,
    pub input: String,
    /// Any of these will do.
    pub outputs: Vec<String>,
    pub reduction: Option<Reduction>,
    /// Negative if the output must be right too.
    pub exit_code: Option<i32>,
    pub seconds: Option<f64>,
    /// The tag that says to run something else than the program by itself.
    pub unsupported: Option<&'static str>,
    pub arguments: String,
}

/// What a failed case costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reduction {
    Points(f64),
    Percent(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tag {
    Case,
    Input,
    Output,
    InputEnd,
    OutputEnd,
    GradeReduction,
    ExitCode,
    FailMessage,
    Arguments,
    ProgramToRun,
    Variation,
    MultilineEnd,
    TimeLimit,
    /// Any of the newer ones that only change what the report says.
    Wording,
}

impl Tag {
    /// The line's tag and its value. VPL sees only the letters before the first `=`, so `Case 2 =` is `case=`.
    fn of(line: &str) -> Option<(Self, &str)> {
        let (name, value) = line.split_once('=')?;
        let tag = match name.replace(|found: char| !found.is_ascii_alphabetic(), "").to_lowercase().as_str() {
            "case" => Self::Case,
            "input" => Self::Input,
            "output" => Self::Output,
            "inputend" => Self::InputEnd,
            "outputend" => Self::OutputEnd,
            "gradereduction" => Self::GradeReduction,
            "expectedexitcode" => Self::ExitCode,
            "failmessage" => Self::FailMessage,
            "programarguments" => Self::Arguments,
            "programtorun" => Self::ProgramToRun,
            "variation" => Self::Variation,
            "multilineend" => Self::MultilineEnd,
            "timelimit" => Self::TimeLimit,
            "failoutputmessage"
            | "passmessage"
            | "timeoutmessage"
            | "failexitcodemessage"
            | "finalreportmessage"
            | "casetitleformat"
            | "failmark"
            | "passmark"
            | "errormark"
            | "timeoutmark" => Self::Wording,
            _ => return None,
        };
        Some((tag, value))
    }
}

/// Whether VPL takes this line for the start of a new part of its cases.
pub fn is_vpl_tag(line: &str) -> bool {
    Tag::of(line).is_some()
}

fn dialect_of(text: &str) -> Dialect {
    let is_newer = |(tag, value): (Tag, &str)| match tag {
        Tag::MultilineEnd | Tag::TimeLimit | Tag::Wording => true,
        Tag::ExitCode => value.trim().starts_with('-'),
        _ => false,
    };
    if text.lines().filter_map(Tag::of).any(is_newer) { Dialect::Newer } else { Dialect::Classic }
}

pub(super) fn read(text: &str) -> Result<(Vec<Case>, Dialect), PackageError> {
    let dialect = dialect_of(text);
    let mut reader = Reader { lines: text.lines().peekable(), dialect, end_marks: Default::default() };
    let mut cases: Vec<Case> = Vec::new();
    // What comes before the first case is that case to the classic evaluator, and every case's default to the newer.
    let mut before = Case::default();
    while let Some(line) = reader.lines.next() {
        match Tag::of(line) {
            Some((Tag::Case, name)) => {
                let start = if dialect == Dialect::Newer { before.clone() } else { Case::default() };
                cases.push(Case { name: name.trim().into(), ..start });
            }
            Some((tag, value)) => reader.fill(cases.last_mut().unwrap_or(&mut before), tag, value)?,
            None => {}
        }
    }
    let is_a_case = !before.input.is_empty() || !before.outputs.is_empty();
    if is_a_case && (dialect == Dialect::Classic || cases.is_empty()) {
        cases.insert(0, before);
    }
    Ok((cases, dialect))
}

struct Reader<'a> {
    lines: std::iter::Peekable<std::str::Lines<'a>>,
    dialect: Dialect,
    end_marks: EndMarks,
}

/// Texts that end a value, so that it may hold lines which look like tags.
#[derive(Default)]
struct EndMarks {
    input: Option<String>,
    output: Option<String>,
    /// For the next long value only.
    next: Option<String>,
}

impl Reader<'_> {
    fn fill(&mut self, case: &mut Case, tag: Tag, value: &str) -> Result<(), PackageError> {
        let word = Some(value.trim().to_owned()).filter(|word| !word.is_empty());
        match tag {
            Tag::Input if self.dialect == Dialect::Newer => case.input = self.long_value(tag, value),
            Tag::Input => case.input += &self.long_value(tag, value),
            Tag::Output => case.outputs.push(self.long_value(tag, value)),
            Tag::FailMessage | Tag::Wording if self.end_marks.next.is_some() => drop(self.long_value(tag, value)),
            Tag::InputEnd => self.end_marks.input = word,
            Tag::OutputEnd => self.end_marks.output = word,
            Tag::MultilineEnd => self.end_marks.next = word,
            Tag::GradeReduction if value.trim().ends_with('%') => {
                case.reduction = Some(Reduction::Percent(leading_number(value)));
            }
            Tag::GradeReduction => case.reduction = Some(Reduction::Points(leading_number(value))),
            Tag::ExitCode => case.exit_code = Some(leading_number(value) as i32),
            Tag::TimeLimit => case.seconds = Some(leading_number(value)),
            Tag::Arguments => case.arguments = value.into(),
            Tag::ProgramToRun if word.is_some() => case.unsupported = Some("program to run"),
            // Which cases a student gets is drawn by Moodle.
            Tag::Variation if word.is_some() => return Err(PackageError::Unsupported("variation".into())),
            _ => {}
        }
        Ok(())
    }

    /// A value that starts with `first`, and goes on to its end mark or to the next tag.
    fn long_value(&mut self, tag: Tag, first: &str) -> String {
        let first = if self.dialect == Dialect::Newer { first.strip_prefix(' ').unwrap_or(first) } else { first };
        let own_mark = if tag == Tag::Input { &self.end_marks.input } else { &self.end_marks.output };
        let mark = self.end_marks.next.take().or(own_mark.clone());
        let mut value = String::new();
        let mut line = Some(first);
        while let Some(text) = line {
            if let Some(last) = mark.as_deref().and_then(|mark| self.before_mark(text, mark)) {
                value += last;
                // The terminal holds back a last line that has no end.
                if tag == Tag::Input && self.dialect == Dialect::Newer {
                    value.push('\n');
                }
                break;
            }
            value += text;
            value.push('\n');
            let dialect = self.dialect;
            line = self.lines.next_if(|line| mark.is_some() || !ends_value(tag, line, dialect));
        }
        value
    }

    fn before_mark<'t>(&self, line: &'t str, mark: &str) -> Option<&'t str> {
        match self.dialect {
            Dialect::Classic => line.split_once(mark).map(|(before, _)| before),
            Dialect::Newer => line.trim_end().strip_suffix(mark),
        }
    }
}

fn ends_value(open: Tag, line: &str, dialect: Dialect) -> bool {
    match Tag::of(line) {
        Some((Tag::Input, _)) => open != Tag::Input || dialect == Dialect::Newer,
        tag => tag.is_some(),
    }
}

/// As C's `atof` reads it, so that `1,5` is 1.
fn leading_number(value: &str) -> f64 {
    let number = regex!(r"^[-+]?[0-9]*\.?[0-9]*").find(value.trim());
    number.and_then(|number| number.as_str().parse().ok()).filter(|number: &f64| number.is_finite()).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(file: &str) -> Vec<(String, String, Vec<String>)> {
        read(file).unwrap().0.into_iter().map(|case| (case.name, case.input, case.outputs)).collect()
    }

    fn case(name: &str, input: &str, outputs: &[&str]) -> (String, String, Vec<String>) {
        (name.into(), input.into(), outputs.iter().map(|&output| output.into()).collect())
    }

    #[test]
    fn only_the_letters_of_a_tag_count() {
        assert_eq!(
            texts("Case 1 = um\nInput 1 = 2\n3\nOutput_1=5\nCASE #2=dois\ninput=x = 1\noutput=a\noutput=b"),
            [case("um", " 2\n3\n", &["5\n"]), case("dois", "x = 1\n", &["a\n", "b\n"])]
        );
    }

    #[test]
    fn an_end_mark_lets_a_value_hold_tags() {
        assert_eq!(texts("inputend=FIM\ncase=a\ninput=1\ncase=2\nFIM\noutput=3"), [case("a", "1\ncase=2\n", &["3\n"])]);
        assert_eq!(
            texts("Case = a\nMultiline end = FIM\nOutput = 1\nInput = 2 FIM\nInput = 3\nPass message = ok\nmuito bem"),
            [case("a", "3\n", &["1\nInput = 2 "])]
        );
    }

    #[test]
    fn the_newer_evaluator_takes_defaults_from_before_the_first_case() {
        let (cases, _) =
            read("Time limit = 2.5\nGrade reduction = 30%\nCase = a\nOutput = 1\nCase = b\nGrade reduction = 1,5")
                .unwrap();
        let settings: Vec<_> = cases.iter().map(|case| (case.seconds, case.reduction)).collect();
        assert_eq!(settings, [(Some(2.5), Some(Reduction::Percent(30.0))), (Some(2.5), Some(Reduction::Points(1.0)))]);
    }
}
