//! Where the time goes, and whether the program is endless or merely slow.

use gabarito_judge::Verdict;
use gabarito_message::{Message, msg};
use gabarito_runner::{Ending, regex};
use gabarito_syntax::in_code;
use gabarito_syntax::{Kind, Node};

use crate::code::Code;
use crate::evidence::{Case, Profile, Role, Settings, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::EndlessRecursion, Code::EndlessLoop, Code::TooSlow, Code::BusyLoop],
    stage: Stage::Ending,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

/// A loop with fewer turns than this each time is less to blame than a recursion.
const MANY_TURNS: u64 = 100;
/// Under this size, it is an input's values that make it hard, and not its length.
const SHORT_INPUT_BYTES: usize = 200;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile().filter(|_| case.ended_badly()) else { return };
    let trial = &case.trial;
    if profile.stop == Stop::TooDeep && (trial.verdict != Verdict::TimeLimit || trial.input.len() < SHORT_INPUT_BYTES) {
        if let Some(call) = busiest_recursion(profile) {
            let message = wording::too_deep(&call.callee());
            findings.add(Proof::Observed, Finding::defect(Code::EndlessRecursion, message).at(call));
        }
        return;
    }
    if profile.stop != Stop::OutOfSteps || matches!(trial.execution.ending, Ending::Signalled(_)) {
        return;
    }
    let Some(busiest) = busiest(profile) else { return };
    if let Some(names) = unchanged_test(case, profile, busiest) {
        let message = msg!(locale =>
            "This loop never ends: nothing that runs in it changes {0}, so its condition stays true.",
            "Este laço nunca termina: nada do que roda nele muda {0}, então a condição continua verdadeira.",
            names.join(locale.pick(" or ", " nem "))
        );
        return findings.add(Proof::Confirmed, Finding::defect(Code::EndlessLoop, message).at(busiest.condition()));
    }
    let what =
        if busiest.is(Kind::Loop) { msg!("this loop", "neste laço") } else { msg!("these calls", "nestas chamadas") };
    let finding = if trial.verdict == Verdict::TimeLimit && (grows_with_value(case) || grows_with_length(case)) {
        Finding::note(Code::TooSlow, too_slow(&what))
    } else {
        Finding::note(Code::BusyLoop, still_repeating(&what))
    };
    findings.add(Proof::Observed, finding.at(busiest));
}

fn too_slow(what: &Message) -> Message {
    msg!(locale =>
        "The time goes into {}. The program does end on smaller inputs, but its work grows with them, and for this one it is too slow.",
        "O tempo é gasto {}. O programa termina com entradas menores, mas o trabalho cresce com elas, e para esta ele é lento demais.",
        what.get(locale)
    )
}

fn still_repeating(what: &Message) -> Message {
    msg!(locale =>
        "The time goes into {}, still repeating when the program was stopped. Check what should end it.",
        "O tempo é gasto {}, que ainda se repetia quando o programa foi interrompido. Confira a condição de parada.",
        what.get(locale)
    )
}

/// A loop, or a recursive call.
fn busiest<'a>(profile: &Profile<'a>) -> Option<Node<'a>> {
    // Only those that were still running late in the run.
    let late = profile.counts.iter().filter(|count| count.latest >= profile.steps / 10 * 9);
    let loops = late.filter_map(|count| count.node.enclosing(Kind::Loop));
    match loops.max_by_key(|&looping| turns_each_time(profile, looping)) {
        Some(looping) if turns_each_time(profile, looping) >= MANY_TURNS => Some(looping),
        looping => busiest_recursion(profile).or(looping),
    }
}

fn turns_each_time<'a>(profile: &Profile<'a>, looping: Node<'a>) -> u64 {
    let reached = |node: Node<'a>| profile.times(node, Role::Statement);
    let (turns, starts) = match profile.times(looping, Role::Turn) {
        Some(turns) => (turns, reached(looping)),
        // Python counts a loop's own line once for each turn.
        None => (reached(looping).unwrap_or(0), looping.outer_loop().and_then(reached)),
    };
    turns / starts.unwrap_or(1).max(1)
}

fn busiest_recursion<'a>(profile: &Profile<'a>) -> Option<Node<'a>> {
    let is_recursive = |call: &Node<'a>| {
        call.is(Kind::Call)
            && call.enclosing(Kind::Function).is_some_and(|function| function.function_name() == call.callee())
    };
    let busy = profile.counts.iter().filter(|count| count.role == Role::Statement && count.times > 1000);
    let calls = busy.filter_map(|count| Some((count.times, count.node.own_parts().into_iter().rfind(is_recursive)?)));
    calls.max_by_key(|(times, _)| *times).map(|(_, call)| call)
}

/// The variables of a loop's test, if they are plain ones that no statement in the loop touches.
fn unchanged_test<'a>(case: &Case<'a>, profile: &Profile<'a>, looping: Node<'a>) -> Option<Vec<String>> {
    let test = looping.condition().filter(|test| !test.has_effects())?;
    let mut names: Vec<&str> = test.find(Kind::Name).into_iter().map(Node::text).collect();
    names.dedup();
    let reaches_further = |part: Node<'a>| {
        part.is(&[Kind::Index, Kind::Member]) || part.is("pointer_expression") || part.operator() == ">>"
    };
    if names.is_empty() || test.descendants().any(reaches_further) || !profile.ran(looping) {
        return None;
    }
    let own_functions: Vec<&str> = case.subject.find(Kind::Function).into_iter().map(Node::function_name).collect();
    let may_end_loop = |part: Node<'a>| {
        part.is(&[Kind::Break, Kind::Return, Kind::Jump])
            || part.is("pointer_expression") && part.operator() == "*"
            || part.is(Kind::Call)
                && (own_functions.contains(&part.callee().as_str()) || part.callee().ends_with("exit"))
    };
    let start = looping.field("initializer").or(looping.field("init"));
    let changes_test = |part: Node<'a>| {
        let is_repeated = part != looping && !start.is_some_and(|start| start.contains(part));
        is_repeated && touched_by(part).into_iter().filter_map(Node::base_name).any(|name| names.contains(&name.text()))
    };
    if looping.descendants().any(|part| may_end_loop(part) || changes_test(part)) {
        return None;
    }
    Some(names.into_iter().map(in_code).collect())
}

/// What a node may change. Any call may change what it is handed, and Python's `for` changes its own variable.
fn touched_by(node: Node<'_>) -> Vec<Node<'_>> {
    if node.is(Kind::Call) && !regex!("print|puts|log").is_match(&node.callee()) {
        return [node.arguments(), vec![node]].concat();
    }
    if node.operator() == ">>" || node.is(&["pattern_list", "for_statement", "named_expression"]) {
        return node.children();
    }
    node.target().into_iter().collect()
}

/// Whether the steps that it takes with the input's largest number made smaller, carried on to the real one, are millions.
fn grows_with_value(case: &Case<'_>) -> bool {
    if case.trial.input.len() >= SHORT_INPUT_BYTES {
        return false;
    }
    let text = String::from_utf8_lossy(&case.trial.input);
    let numbers =
        regex!(r"\d+").find_iter(&text).filter_map(|found| Some((found.as_str().parse::<u64>().ok()?, found.range())));
    let Some((value, bytes)) = numbers.max_by_key(|(value, _)| *value) else { return false };
    let measure = |smaller: u64| {
        let input = [&text[..bytes.start], &smaller.to_string(), &text[bytes.end..]].concat();
        let profile = case.subject.profile(input.as_bytes(), Settings::default())?;
        (profile.stop == Stop::Ended).then_some((smaller as f64, profile.steps as f64))
    };
    let measured = measure((value / 4).min(100)).zip(measure((value / 2).min(200)));
    let measured = measured.or_else(|| measure(8).zip(measure(16)));
    measured.is_some_and(|(small, large)| foretells_millions(small, large, value as f64))
}

/// Whether it passes much shorter inputs, and takes no fewer steps on the longest of those than on the shortest.
fn grows_with_length(case: &Case<'_>) -> bool {
    let mut passed: Vec<_> = case.samples().iter().filter(|sample| sample.passes).collect();
    passed.sort_by_key(|sample| sample.input.len());
    let Some((shortest, longest)) = passed.first().zip(passed.last()) else { return false };
    case.trial.input.len() > (4 * longest.input.len()).max(2000) && longest.profile.steps >= shortest.profile.steps
}

/// From the sizes and steps of two runs, by the power that fits them.
fn foretells_millions(small: (f64, f64), large: (f64, f64), size: f64) -> bool {
    let power = (large.1 / small.1).ln() / (large.0 / small.0).ln();
    power > 4.0 || power > 0.3 && large.1 * (size / large.0).powf(power) > 1e6
}
