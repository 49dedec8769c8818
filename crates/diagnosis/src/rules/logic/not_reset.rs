//! A case that passes alone and fails after another: something is kept from one to the next.

use gabarito_judge::compare::words;
use gabarito_judge::{AnswerSource, Expected, Verdict};
use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family, Kind, Node, Variable, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::NotReset, Code::FirstCaseOnly],
    stage: Stage::Logic,
    needs: &[Need::SteadyOutput, Need::Unsettled],
    check: Examine::Run(check),
};

const MAX_LINES: usize = 24;
/// Each costs a build.
const MAX_TRIES: usize = 4;

/// Setting a variable up again at each turn of a loop.
struct Reset<'a> {
    name: Node<'a>,
    looping: Node<'a>,
    edits: Edits<'a>,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if case.trial.verdict != Verdict::WrongAnswer || !passes_case_by_case(case) {
        return;
    }
    match resets(case).into_iter().take(MAX_TRIES).find(|reset| case.passes_with(&reset.edits)) {
        Some(Reset { name, looping, .. }) => {
            let message = msg!(
                "{} keeps its value from one case to the next. Each case passes alone, and they pass together once it is reset at each turn of the loop in line {}.",
                "{} guarda o valor de um caso para o outro. Cada caso passa sozinho, e juntos eles passam se ela é reiniciada a cada volta do laço da linha {}.",
                in_code(name.text()),
                looping.line()
            );
            findings.add(Proof::Confirmed, Finding::defect(Code::NotReset, message).with("name", name.text()).at(name));
        }
        None if case.ends_early() && leaves_input_unread(case) => {
            let message = msg!(
                "The program stops after the first case, and never reads the next. The input has several cases: repeat until it ends.",
                "O programa para depois do primeiro caso, e nunca lê o seguinte. A entrada tem vários casos: repita até ela acabar."
            );
            let first_read = case.profile().and_then(|profile| profile.reads.first()).map(|read| read.node);
            findings.add(Proof::Confirmed, Finding::note(Code::FirstCaseOnly, message).at(first_read));
        }
        None => {
            let message = msg!(
                "Each case of this input passes alone, and they fail together. Something is kept from one case to the next: what is not reset?",
                "Cada caso desta entrada passa sozinho, e juntos eles falham. Algo fica de um caso para o outro: o que não é reiniciado?"
            );
            findings.add(Proof::Observed, Finding::note(Code::NotReset, message));
        }
    }
}

/// More than a closing line.
fn leaves_input_unread(case: &Case<'_>) -> bool {
    let rest = case.profile().and_then(|profile| case.trial.input.get(profile.consumed?..));
    rest.is_some_and(|rest| words(rest).count() > 1)
}

/// An input's cases, and what is around them.
struct Frame<'t> {
    /// How many cases the first line says that there are, if it does.
    count: Option<usize>,
    cases: &'t [&'t str],
    /// The line that ends them, if one does.
    end: &'t str,
}

impl Frame<'_> {
    /// An input with these lines, which are this many cases.
    fn around(&self, count: usize, lines: &[&str]) -> String {
        let head = if self.count.is_some() { format!("{count}\n") } else { String::new() };
        head + &lines.concat() + self.end
    }
}

fn passes_case_by_case(case: &Case<'_>) -> bool {
    let text = String::from_utf8_lossy(&case.trial.input);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    if !(2..=MAX_LINES).contains(&lines.len()) || case.subject.check.problem.rules.validators.is_empty() {
        return false;
    }
    let last = lines.len() - 1;
    let mut frames = vec![
        Frame { count: None, cases: &lines, end: "" },
        Frame { count: None, cases: &lines[..last], end: lines[last] },
    ];
    if let Ok(count @ 2..) = lines[0].trim().parse() {
        frames.push(Frame { count: Some(count), cases: &lines[1..], end: "" });
    }
    frames.iter().any(|frame| (1..frame.cases.len()).any(|cut| passes_when_cut(case, frame, cut) == Some(true)))
}

/// Whether the input splits there into two whose answers, in either order, only follow each other, and which both pass.
fn passes_when_cut(case: &Case<'_>, frame: &Frame<'_>, cut: usize) -> Option<bool> {
    let subject = case.subject;
    let problem = subject.check.problem;
    let answer = |input: &str| match problem.rules.rejection(input.as_bytes()) {
        Ok(None) => problem.answer(input.as_bytes()).ok(),
        _ => None,
    };
    let follow = |whole: &[u8], a: &[u8], b: &[u8]| words(whole).eq(words(a).chain(words(b)));
    let passes = |input: &str, answer: &[u8]| {
        let expected = Expected::Known(answer.into(), AnswerSource::Reference);
        let execution = subject.run(&subject.solution.program, input.as_bytes());
        execution.is_some_and(|execution| case.passes(input.as_bytes(), &expected, &case.rules, execution))
    };
    let (early, late) = frame.cases.split_at(cut);
    let count = frame.count.unwrap_or(2);
    let first = frame.around(count - 1, early);
    let second = frame.around(1, late);
    let of_first = answer(&first)?;
    let of_second = answer(&second)?;
    let are_independent = follow(case.trial.expected.text(), &of_first, &of_second)
        && follow(&answer(&frame.around(count, &[late, early].concat()))?, &of_second, &of_first);
    Some(are_independent && passes(&first, &of_first) && passes(&second, &of_second))
}

/// For each variable that is set up before an outermost loop and used in it.
fn resets<'a>(case: &Case<'a>) -> Vec<Reset<'a>> {
    let mut outermost = case.subject.find(Kind::Loop);
    outermost.retain(|looping| looping.outer_loop().is_none() && case.may_have_run(*looping));
    let reset = |(name, mut code): (Node<'a>, String)| {
        let looping =
            *outermost.iter().find(|looping| name.end() < looping.start() && looping.mentions(name.text()))?;
        if name.enclosing(Kind::Loop).is_some() || looping.condition().is_some_and(|test| test.mentions(name.text())) {
            return None;
        }
        let first = *looping.body()?.children().first()?;
        if case.subject.family() == Family::Python {
            code += &format!("\n{}", " ".repeat(first.column()));
        }
        Some(Reset { name, looping, edits: Edits::wrapping(first, code, "") })
    };
    given_values(case).into_iter().chain(left_empty(case)).filter_map(reset).collect()
}

/// Each variable that is given a value which is not read from the input, and the statement that gives it again.
fn given_values<'a>(case: &Case<'a>) -> Vec<(Node<'a>, String)> {
    let again = |start: Node<'a>| {
        let name = ["left", "name", "declarator"].into_iter().find_map(|field| start.field(field))?;
        let value = start.field("right").or(start.field("value"))?;
        let is_read = regex!("input|read|next|Scanner|require").is_match(value.text());
        (name.is(Kind::Name) && !is_read).then(|| (name, format!("{}={};", name.text(), value.text())))
    };
    let starts = case.subject.find(&["assignment", "assignment_expression", "variable_declarator", "init_declarator"]);
    starts.into_iter().filter_map(again).collect()
}

/// The same for what starts empty or as zeros, in C and C++.
fn left_empty<'a>(case: &Case<'a>) -> Vec<(Node<'a>, String)> {
    if case.subject.family() != Family::C {
        return Vec::new();
    }
    let emptied = |variable: &Variable<'a>| {
        let name = variable.name.text();
        if variable.type_name.contains('<') || variable.type_name.ends_with("string") {
            return Some((variable.name, format!("{name}={{}};")));
        }
        (!variable.is_automatic()).then(|| (variable.name, format!("__builtin_memset(&{name},0,sizeof {name});")))
    };
    let variables = case.subject.variables.iter();
    variables
        .filter(|variable| variable.value.is_none() && !variable.is_field() && !variable.is_parameter())
        .filter_map(emptied)
        .collect()
}
