//! Moodle VPL's `vpl_evaluate.cases`, whose outputs are matched as VPL matches them.

use std::sync::Arc;

use gabarito_message::msg;
use gabarito_runner::regex;

use super::contents::Package;
use super::error::PackageError;
use crate::compare::{Checker, Comparison, LayoutPolicy, Match, readable};
use crate::error::JudgeError;
use crate::marking::Score;
use crate::problem::{Rules, Test};

const FILE: &str = "vpl_evaluate.cases";

#[derive(Default)]
struct Case {
    name: String,
    input: String,
    outputs: Vec<String>,
}

pub(super) fn load(package: &mut Package) -> Result<(), PackageError> {
    let Some(text) = package.text(FILE)? else { return Ok(()) };
    if regex!(r"(?im-u)^\s*grade\s*reduction\s*=").is_match(&text) {
        package.warnings.push(msg!(
            "{FILE}: \"grade reduction\" is not read; give the points in gabarito.yaml",
            "{FILE}: \"grade reduction\" não é lido; dê os pontos em gabarito.yaml"
        ));
    }
    for (number, case) in (1..).zip(cases(&text)?) {
        let name = if case.name.is_empty() { number.to_string() } else { case.name };
        let name = if package.problem.tests.iter().any(|test| test.name == name) {
            format!("{name} ({number})")
        } else {
            name
        };
        let wrong = |wanted| {
            PackageError::Value(FILE.into(), format!("output ({})", gabarito_message::clipped(&name, 60)), wanted)
        };
        let outputs: Vec<Output> = case
            .outputs
            .iter()
            .map(|text| Output::read(text))
            .collect::<Option<_>>()
            .ok_or_else(|| wrong(msg!("a regular expression that can be read", "uma expressão regular legível")))?;
        let shown = match outputs.first().ok_or_else(|| wrong(msg!("there", "informado")))? {
            Output::Exact(text, _) => text.clone(),
            _ => case.outputs[0].clone(),
        };
        let rules = Rules {
            comparison: Comparison::Checkers(vec![Arc::new(Outputs(outputs))], Vec::new()),
            ..package.problem.rules.clone()
        };
        package.problem.tests.push(Test {
            rules: Some(rules),
            ..Test::new(name, case.input.into_bytes().into(), shown.into_bytes().into())
        });
    }
    package.problem.layout = LayoutPolicy::Ignore;
    Ok(())
}

fn cases(text: &str) -> Result<Vec<Case>, PackageError> {
    let (mut cases, mut part, mut end_marks) = (Vec::<Case>::new(), String::new(), [String::new(), String::new()]);
    for line in text.lines() {
        let (tag, mut rest) = line
            .split_once('=')
            .map_or((String::new(), line), |(tag, rest)| (tag.replace(char::is_whitespace, "").to_lowercase(), rest));
        let end_mark = ["input", "output"].iter().position(|name| *name == part).map_or("", |at| &end_marks[at]);
        match tag.as_str() {
            _ if !end_mark.is_empty() => rest = line,
            "case" => {
                cases.push(Case { name: rest.trim().into(), ..Case::default() });
                part.clear();
            }
            "input" | "output" | "gradereduction" | "failmessage" => {
                cases.extend(cases.is_empty().then(Case::default));
                cases
                    .last_mut()
                    .into_iter()
                    .filter(|_| tag == "output")
                    .for_each(|case| case.outputs.push(String::new()));
                part = tag;
            }
            "inputend" | "outputend" => {
                end_marks[usize::from(tag == "outputend")] = rest.trim().into();
                part.clear();
            }
            "programtorun" | "programarguments" | "expectedexitcode" | "variation" => {
                return Err(PackageError::Unsupported(tag));
            }
            _ => rest = line,
        }
        let (target, end_mark) = match (cases.last_mut(), part.as_str()) {
            (Some(case), "input") => (&mut case.input, &end_marks[0]),
            (Some(case), "output") => (case.outputs.last_mut().expect("its tag added one"), &end_marks[1]),
            _ => continue,
        };
        match rest.split_once(end_mark.as_str()).filter(|_| !end_mark.is_empty()) {
            Some((last, _)) => {
                *target += last;
                part.clear();
            }
            None => *target += &format!("{rest}\n"),
        }
    }
    Ok(cases)
}

/// Each with whether only the end of the output must match.
enum Output {
    Exact(String, bool),
    Numbers(Vec<String>, bool),
    Words(Vec<String>),
    Pattern(regex::bytes::Regex),
}

fn numbers(text: &str) -> Vec<String> {
    regex!(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
        .find_iter(text)
        .map(|number| number.as_str().into())
        .collect()
}

fn letters_and_digits(text: &str) -> Vec<String> {
    text.split(|found: char| found.is_ascii() && !found.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

impl Output {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let (rest, is_end) = text.strip_prefix('*').map_or((text, false), |rest| (rest, true));
        Some(if let Some(exact) = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Self::Exact(exact.into(), is_end)
        } else if let Some((pattern, flags)) = text.strip_prefix('/').and_then(|rest| rest.rsplit_once('/')) {
            let mut builder = regex::bytes::RegexBuilder::new(pattern);
            Self::Pattern(
                builder
                    .unicode(false)
                    .case_insensitive(flags.contains('i'))
                    .multi_line(flags.contains('m'))
                    .dot_matches_new_line(!flags.contains('m'))
                    .build()
                    .ok()?,
            )
        } else if rest.split_whitespace().eq(numbers(rest)) {
            Self::Numbers(numbers(rest), is_end)
        } else {
            Self::Words(letters_and_digits(text))
        })
    }

    fn matches(&self, output: &str) -> bool {
        match self {
            Self::Exact(text, is_end) => {
                [output, output.strip_suffix('\n').filter(|_| !text.ends_with('\n')).unwrap_or(output)]
                    .iter()
                    .any(|output| output == text || *is_end && output.ends_with(text))
            }
            Self::Words(words) => letters_and_digits(output).ends_with(words),
            Self::Pattern(pattern) => pattern.is_match(output.as_bytes()),
            Self::Numbers(wanted, is_end) => {
                let is_near = |(wanted, printed): (&String, &String)| match (
                    wanted.parse::<i128>(),
                    wanted.parse::<f64>(),
                    printed.parse::<f64>(),
                ) {
                    (Ok(whole), ..) => printed.parse() == Ok(whole),
                    (_, Ok(wanted), Ok(printed)) => {
                        (wanted - printed).abs() < 1e-4 * if wanted == 0.0 { 1.0 } else { wanted.abs() }
                    }
                    _ => false,
                };
                let printed = numbers(output);
                (printed.len() == wanted.len() || *is_end && printed.len() > wanted.len())
                    && wanted.iter().rev().zip(printed.iter().rev()).all(is_near)
            }
        }
    }
}

/// The outputs of one case, any of which will do.
struct Outputs(Vec<Output>);

impl Checker for Outputs {
    fn judge(
        &self,
        _: &[String],
        _: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<(Match, Option<Score>), JudgeError> {
        let has_other_words = !crate::compare::words(answer).eq(crate::compare::words(output))
            && !matches!(self.0[0], Output::Pattern(_));
        Ok(match self.0.iter().any(|wanted| wanted.matches(&readable(output))) {
            true => (Match::Same, None),
            false => (Match::Different((!has_other_words).then(String::new)), None),
        })
    }
}

#[test]
fn each_kind_of_output_is_matched_in_its_own_way() {
    let cases = [
        ("5 2.5", "soma = 5, 2.50001", "5.0 2.5"),
        ("* 5", "1 2 5", "5 1"),
        ("Ana, sim", "nome: ANA sim!", "sim ana"),
        ("\"a b\"", "a b\n", "a  b"),
        ("*\"b\"", "ab\n", "ba"),
        ("/^a.*z$/i", "A\nZ", "az!"),
    ];
    for (text, right, wrong) in cases {
        let output = Output::read(text).unwrap();
        assert!(output.matches(right) && !output.matches(wrong), "{text}");
    }
}
