//! A table of examples, as a browser copies it. Cells are parted by tabs, by blank lines or by nothing, and a cell may
//! have blank lines of its own. So each way of cutting it gets a cost, and the cheapest is in doubt if another is near.

use gabarito_format::infer::{Example, misfits, speaks_of_blank_lines};
use gabarito_runner::regex;

use super::credits::{Credits, drop_credits, names_contest};
use super::labels::joined;
use super::likeness::unlikeness;
use super::spaced;
use crate::stated::Sample;

/// A cut that costs at least this much more than the best is no rival.
const CLEAR_MARGIN: u32 = 4;
/// A longer table is not searched line by line.
const MAX_LINES: usize = 80;

type Paragraph<'a> = Vec<&'a str>;

pub(super) fn read(lines: &[&str], statement: &str) -> Vec<Sample> {
    let text = lines.join("\n");
    let mut paragraphs: Vec<Paragraph<'_>> =
        regex!(r"\n(?:[ \t]*\n)+").split(text.trim()).map(|paragraph| paragraph.lines().collect()).collect();
    let has_credits = drop_credits(&mut paragraphs, statement);
    let mut examples = if has_no_input(statement) {
        vec![Sample { input: String::new(), answer: text_of(&paragraphs), is_doubtful: paragraphs.len() > 1 }]
    } else if !text.trim().contains(['\n', '\t']) {
        vec![Sample { input: String::new(), answer: text_of(&paragraphs), is_doubtful: true }]
    } else if paragraphs.iter().flatten().any(|line| line.trim().contains('\t'))
        || text.contains("\t\n") && paragraphs.len() == 1
    {
        by_tabs(&text_of(&paragraphs))
    } else if paragraphs.len() == 1 {
        by_lines(&paragraphs[0], statement).into_iter().collect()
    } else if paragraphs.len() > 2 && paragraphs.iter().all(|lines| lines.len() == 1) {
        spaced::read(&paragraphs.concat(), statement)
    } else {
        by_paragraphs(&paragraphs, statement)
    };
    if let Some(last) = examples.last_mut() {
        let may_end_with_credit =
            last.answer.lines().skip(usize::from(!last.input.is_empty())).last().is_some_and(names_contest);
        last.is_doubtful |= has_credits == Credits::Likely || may_end_with_credit;
    }
    examples
}

fn has_no_input(statement: &str) -> bool {
    regex!(r"(?i)(?:has|have|is|there's) no input|(?:not|n't) (?:have|has) (?:any )?input|\nInput\s+(?:There is not|None)\.|não (?:há|possui|tem|contém|existe) (?:nenhuma )?entrada").is_match(statement)
}

fn text_of(paragraphs: &[Paragraph<'_>]) -> String {
    joined(
        &paragraphs.iter().map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n").lines().collect::<Vec<_>>(),
    )
}

/// A tab ends each input. Between two tabs are an answer and the next input.
fn by_tabs(text: &str) -> Vec<Sample> {
    let pieces: Vec<Vec<&str>> = text.split('\t').map(|piece| piece.trim_matches('\n').lines().collect()).collect();
    let first_input = &pieces[0];
    let mut input: &[&str] = first_input;
    let mut examples = Vec::new();
    let mut is_doubtful = false;
    for (nth, piece) in pieces.iter().enumerate().skip(1) {
        let cost = |cut: &usize| {
            let lacks_gap = piece.contains(&"") && !piece[cut - 1].is_empty();
            let miscounts = first_input.len() > 1
                && piece[*cut..].len().abs_diff(leading_count(&piece[*cut..]))
                    != first_input.len().abs_diff(leading_count(first_input));
            unlikeness(&piece[*cut..], first_input) + 4 * u32::from(lacks_gap) + u32::from(miscounts)
        };
        let cut = if nth + 1 == pieces.len() { None } else { (1..piece.len()).min_by_key(cost) };
        is_doubtful |= cut.is_some_and(|cut| first_input.len() > 1 && !piece[cut - 1].is_empty())
            || cut.is_none() && nth + 1 < pieces.len();
        let (answer, next) = piece.split_at(cut.unwrap_or(piece.len()));
        examples.push(Sample { input: joined(input), answer: joined(answer), is_doubtful: false });
        input = next;
    }
    examples.into_iter().map(|example| Sample { is_doubtful, ..example }).collect()
}

fn leading_count(lines: &[&str]) -> usize {
    lines.first().and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

/// One example with nothing between its cells. The input ends where its shape fits the statement best.
fn by_lines(lines: &[&str], statement: &str) -> Option<Sample> {
    let example = |cut: usize| Example { input: joined(&lines[..cut]), answer: joined(&lines[cut..]) };
    let cuts = 1..lines.len().min(MAX_LINES);
    let misfits = misfits(&Vec::from_iter(cuts.clone().map(|cut| vec![example(cut)])), statement);
    let cost = |cut: &usize| {
        let starts_new_kind = lines[..*cut].iter().all(|line| unlikeness(&[line], &[lines[*cut]]) > 0);
        // A short input is simple for no good reason, so each line that a shape explains counts for it.
        let unexplained = 3 * (lines.len() - cut) as u32;
        misfits[cut - 1].map_or(u32::MAX, |misfit| misfit + unexplained + 8 * u32::from(!starts_new_kind))
    };
    let Example { input, answer } = example(cuts.min_by_key(cost)?);
    Some(Sample { input, answer, is_doubtful: true })
}

/// What a paragraph is.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    MoreInput,
    Answer,
    MoreAnswer,
}

/// The roles of the paragraphs so far.
#[derive(Clone)]
struct Reading {
    roles: Vec<Role>,
    cost: u32,
}

/// What the statement makes likely.
struct Expectation {
    has_gaps_in_input: bool,
    has_gaps_in_answer: bool,
    has_several_cases: bool,
}

impl Expectation {
    fn of(statement: &str) -> Self {
        let output =
            regex!(r"(?m)^\W*(?:Output|Saída)\W*$").find(statement).map_or(statement.len(), |heading| heading.start());
        let input =
            regex!(r"(?m)^\W*(?:Input|Entrada)\W*$").find(&statement[..output]).map_or(0, |heading| heading.start());
        Self {
            has_gaps_in_input: speaks_of_blank_lines(&statement[input..output]),
            has_gaps_in_answer: speaks_of_blank_lines(&statement[output..])
                || speaks_of_blank_lines(&statement[..input]),
            has_several_cases: regex!(r"(?i)casos de teste|test cases|\bEOF\b").is_match(statement),
        }
    }

    fn cost(&self, paragraphs: &[Paragraph<'_>], roles: &[Role], role: Role) -> u32 {
        let own = &paragraphs[roles.len()];
        let like_first =
            |wanted: Role| roles.iter().position(|&role| role == wanted).map(|at| unlikeness(own, &paragraphs[at]));
        match role {
            Role::Input => like_first(Role::Input).unwrap_or(0) + 2 * u32::from(self.has_several_cases),
            Role::Answer => like_first(Role::Answer).map_or(0, |unlikeness| unlikeness / 2),
            Role::MoreInput if self.has_gaps_in_input => 1 + like_first(Role::MoreInput).unwrap_or(0) / 3,
            Role::MoreInput => 9,
            Role::MoreAnswer => like_first(Role::Answer).unwrap_or(0) / 3 + if self.has_gaps_in_answer { 1 } else { 3 },
        }
    }
}

fn by_paragraphs(paragraphs: &[Paragraph<'_>], statement: &str) -> Vec<Sample> {
    /// Enough that the runner-up is among those kept.
    const BEAM: usize = 32;
    let expectation = Expectation::of(statement);
    let paragraphs = &paragraphs[..paragraphs.len().min(2000)];
    let mut readings = vec![Reading { roles: vec![Role::Input], cost: 0 }];
    for at in 1..paragraphs.len() {
        let mut longer = Vec::new();
        for Reading { roles, cost } in &readings {
            let is_in_input = matches!(roles[at - 1], Role::Input | Role::MoreInput);
            let [answer, input] =
                if is_in_input { [Role::Answer, Role::MoreInput] } else { [Role::MoreAnswer, Role::Input] };
            for role in [answer].into_iter().chain((at + 1 < paragraphs.len()).then_some(input)) {
                let cost = cost + expectation.cost(paragraphs, roles, role);
                longer.push(Reading { roles: [roles.as_slice(), &[role]].concat(), cost });
            }
        }
        longer.sort_by_key(|reading| reading.cost);
        longer.truncate(BEAM);
        readings = longer;
    }
    let best = &readings[0];
    let is_regular = best.roles.iter().all(|role| matches!(role, Role::Input | Role::Answer));
    let has_rival = readings.get(1).is_some_and(|other| other.cost < best.cost + CLEAR_MARGIN);
    let is_strained = best.cost as usize > 2 * paragraphs.len();
    let mut inputs = paragraphs.iter().zip(&best.roles).filter(|(_, role)| **role == Role::Input);
    let has_unlike_inputs = paragraphs[0].len() == 1 && inputs.any(|(lines, _)| lines.len() > 1);
    examples_of(
        paragraphs,
        &best.roles,
        has_rival || is_strained || has_unlike_inputs || !is_regular && !expectation.has_gaps_in_answer,
    )
}

fn examples_of(paragraphs: &[Paragraph<'_>], roles: &[Role], is_doubtful: bool) -> Vec<Sample> {
    let starts = (0..roles.len()).filter(|&at| matches!(roles[at], Role::Input | Role::Answer));
    let starts: Vec<usize> = starts.chain([roles.len()]).collect();
    let cells: Vec<String> = starts.windows(2).map(|cell| text_of(&paragraphs[cell[0]..cell[1]])).collect();
    cells.chunks_exact(2).map(|row| Sample { input: row[0].clone(), answer: row[1].clone(), is_doubtful }).collect()
}
