//! Pairs of inputs whose outputs should agree, whatever the right answer is. One that does not is only a question, since
//! the relation itself is a guess.

use gabarito_runner::regex;

use super::candidates::{Candidate, Candidates};
use crate::compare::words;
use crate::solution::Solution;

const MAX_PAIRS: usize = 24;
/// Order matters to the problem itself, unless at least this many pairs in ten agree.
const MIN_AGREEING_TENTHS: usize = 6;

/// Why two outputs should agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The first input has one case, and the second has that case after another.
    CaseAfterAnother,
    /// The second has the first's list in the opposite order.
    ListReversed,
}

/// Two inputs, each with its output.
pub struct BrokenRelation {
    /// What they should keep.
    pub relation: Relation,
    /// The two runs.
    pub runs: [(Vec<u8>, Vec<u8>); 2],
}

impl Relation {
    fn holds(self, first: &[u8], second: &[u8]) -> bool {
        let unnumbered = |output: &[u8]| {
            let text = String::from_utf8_lossy(output);
            let text = regex!(r"(?i)\b(cas[eo]|teste?|inst\w+|cen[aá]rio|scenario)\W*\d+").replace_all(&text, "$1");
            Vec::from_iter(text.split_whitespace().map(String::from))
        };
        match self {
            Self::CaseAfterAnother => unnumbered(second).ends_with(&unnumbered(first)),
            Self::ListReversed => words(first).eq(words(second)),
        }
    }
}

impl Candidates<'_> {
    /// The smallest pair, made from these, that breaks a relation which the problem seems to have.
    pub fn broken_relation(&self, solution: &Solution<'_>, tiny: &[Candidate]) -> Option<BrokenRelation> {
        let sure = tiny.iter().filter(|candidate| candidate.doubt.is_none());
        let inputs: Vec<&str> = sure.filter_map(|candidate| std::str::from_utf8(&candidate.input).ok()).collect();
        let speaks_of_order = regex!(
            r"(?i)\bord[ei]|sequ[eê]n|consecut|posi[çt]i?[ãoõ]|adjac|vizinh|[ií]nd[ie][cx]|subarr|left|esquerda"
        );
        let (relation, pairs) = match self.cases() {
            Some(_) => (Relation::CaseAfterAnother, self.cases_alone_and_after(&inputs)),
            None if speaks_of_order.is_match(&solution.problem.statement) => return None,
            None => (
                Relation::ListReversed,
                inputs.iter().filter_map(|input| Some([(*input).to_owned(), with_list_reversed(input)?])).collect(),
            ),
        };
        let admitted =
            |[one, other]: [String; 2]| Some([self.admitted(one.as_bytes())?, self.admitted(other.as_bytes())?]);
        let mut pairs: Vec<[Candidate; 2]> = pairs.into_iter().filter_map(admitted).take(MAX_PAIRS).collect();
        pairs.sort_by_key(|[_, longer]| longer.input.len());
        let outputs = Self::outputs(solution, pairs.as_flattened());
        let is_broken =
            |pair: &[Option<Vec<u8>>]| matches!(pair, [Some(first), Some(second)] if !relation.holds(first, second));
        let broken: Vec<&[Candidate; 2]> = pairs
            .iter()
            .zip(outputs.chunks(2))
            .filter(|(_, outputs)| is_broken(outputs))
            .map(|(pair, _)| pair)
            .collect();
        if relation == Relation::ListReversed && 10 * (pairs.len() - broken.len()) < MIN_AGREEING_TENTHS * pairs.len() {
            return None;
        }
        let run = |candidate: &Candidate| Some((candidate.input.clone(), solution.output(&candidate.input).ok()?));
        let [first, second] = broken.first()?;
        let runs = [run(first)?, run(second)?];
        (!relation.holds(&runs[0].1, &runs[1].1)).then_some(BrokenRelation { relation, runs })
    }

    fn cases_alone_and_after(&self, inputs: &[&str]) -> Vec<[String; 2]> {
        let Some(shape) = self.cases() else { return Vec::new() };
        let cases: Vec<String> = inputs.iter().filter_map(|input| shape.split(input)?.pop()).collect();
        cases.array_windows().map(|[earlier, own]| [shape.join(&[own]), shape.join(&[earlier, own])]).collect()
    }
}

/// For an input that is a count and that many values, on one line or on a line each.
fn with_list_reversed(input: &str) -> Option<String> {
    let (heading, rest) = input.split_once('\n')?;
    let mut values: Vec<&str> = rest.split_whitespace().collect();
    let is_counted = heading.split_whitespace().any(|word| word.parse() == Ok(values.len()));
    let joint = match rest.lines().count() {
        1 => " ",
        lines if lines == values.len() => "\n",
        _ => return None,
    };
    values.reverse();
    let reversed = format!("{heading}\n{}\n", values.join(joint));
    (is_counted && reversed.trim_end() != input.trim_end()).then_some(reversed)
}
