//! Where the time goes, and whether the program is endless or merely slow.

use gabarito_judge::Verdict;
use gabarito_message::{Message, msg};
use gabarito_runner::{Ending, regex};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, FUNCTIONS, LOOPS, Spot, in_code};
use crate::probe::{Role, Settings, Stop, Trace};

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let trace = case.trace.as_ref().filter(|_| case.ended_badly())?;
    let is_limit = !matches!(case.trial.execution.ending, Ending::Signalled(_));
    if trace.stop == Stop::TooDeep && (case.trial.verdict != Verdict::TimeLimit || case.trial.input.len() < 200) {
        let call = busiest_recursion(trace)?;
        return Some(Clue::defect(Weight::Observed, "endless-recursion", Some(call), too_deep(&call.callee())));
    } else if trace.stop != Stop::OutOfSteps || !is_limit {
        return None;
    }
    let (busiest, is_loop) = match (busiest_loop(trace), busiest_recursion(trace)) {
        (Some((spot, turns)), _) if turns >= 100 => (spot, true),
        (other, call) => call.map(|call| (call, false)).or(other.map(|(spot, _)| (spot, true)))?,
    };
    if let Some(names) = is_loop.then(|| unchanged_test(case, trace, busiest)).flatten() {
        let message = msg!(locale => "This loop never ends: nothing that runs in it changes {0}, so its condition stays true.",
            "Este laço nunca termina: nada do que roda nele muda {0}, então a condição continua verdadeira.", names.join(locale.pick(" or ", " nem "))
        );
        return Some(Clue::defect(Weight::Proven, "endless-loop", busiest.condition(), message));
    }
    let what = if is_loop { msg!("this loop", "neste laço") } else { msg!("these calls", "nestas chamadas") };
    if case.trial.verdict == Verdict::TimeLimit && grows(case) {
        let message = msg!(locale =>
            "The time goes into {}. The program does end on smaller inputs, but its work grows with them, and for this one it is too slow.",
            "O tempo é gasto {}. O programa termina com entradas menores, mas o trabalho cresce com elas, e para esta ele é lento demais.",
            what.get(locale)
        );
        return Some(Clue::new(Weight::Observed, "too-slow", Some(busiest), message));
    }
    let message = msg!(locale =>
        "The time goes into {}, still repeating when the program was stopped. Check what should end it.",
        "O tempo é gasto {}, que ainda se repetia quando o programa foi interrompido. Confira a condição de parada.",
        what.get(locale)
    );
    Some(Clue::new(Weight::Observed, "busy-loop", Some(busiest), message))
}

pub(super) fn too_deep(function: &str) -> Message {
    msg!(
        "{} calls itself deeper and deeper, without reaching a case that stops it, until the program runs out of room.",
        "{} chama a si mesma cada vez mais fundo, sem chegar a um caso que a pare, até o programa ficar sem espaço.",
        in_code(function)
    )
}

/// Of the loops that were running late in the run, the one with the most turns each time that it starts.
fn busiest_loop<'a>(trace: &Trace<'a>) -> Option<(Spot<'a>, u64)> {
    let times = |spot: Spot<'a>, role| {
        trace.counts.iter().find(|count| count.spot == spot && count.role == role).map(|count| count.times)
    };
    let turns_each = |spot: Spot<'a>| match times(spot, Role::Turn) {
        Some(turns) => turns / times(spot, Role::Statement).unwrap_or(1).max(1),
        // Python counts a loop's own line once for each turn.
        None => {
            times(spot, Role::Statement).unwrap_or(0)
                / spot
                    .parent()
                    .and_then(|up| up.enclosing(LOOPS))
                    .and_then(|outer| times(outer, Role::Statement))
                    .unwrap_or(1)
                    .max(1)
        }
    };
    let late = trace
        .counts
        .iter()
        .filter(|count| count.latest >= trace.steps / 10 * 9)
        .filter_map(|count| count.spot.enclosing(LOOPS));
    late.map(|spot| (spot, turns_each(spot))).max_by_key(|(_, turns)| *turns)
}

fn busiest_recursion<'a>(trace: &Trace<'a>) -> Option<Spot<'a>> {
    let statements = trace.counts.iter().filter(|count| count.role == Role::Statement && count.times > 1000);
    let calls = statements.flat_map(|count| {
        count
            .spot
            .find(CALLS)
            .into_iter()
            .filter(|call| call.statement() == Some(count.spot))
            .map(|call| (count.times, call))
    });
    let is_recursive =
        |call: &Spot<'a>| call.enclosing(FUNCTIONS).is_some_and(|function| function.function_name() == call.callee());
    calls.filter(|(_, call)| is_recursive(call)).max_by_key(|(times, _)| *times).map(|(_, call)| call)
}

/// The variables of a loop's test, if they are plain ones that no statement in the loop touches.
fn unchanged_test<'a>(case: &Case<'a>, trace: &Trace<'a>, looping: Spot<'a>) -> Option<Vec<String>> {
    let test = looping.condition().filter(|test| !test.has_effects())?;
    let mut names: Vec<&str> = test.find(&["identifier"]).into_iter().map(Spot::text).collect();
    names.dedup();
    let is_plain = test.descendants().all(|part| {
        !part.is(&[
            "subscript_expression",
            "subscript",
            "array_access",
            "pointer_expression",
            "field_expression",
            "field_access",
            "attribute",
            "member_expression",
        ]) && part.operator() != ">>"
    });
    let own: Vec<&str> =
        crate::code::spots(case.subject.files, FUNCTIONS).into_iter().map(Spot::function_name).collect();
    let may_change = |part: Spot<'a>| {
        let is_start =
            ["initializer", "init"].iter().any(|name| looping.field(name).is_some_and(|start| start.contains(part)));
        // Any call may change what it is handed, and Python's `for` changes its own variable.
        let changed = match part.kind() {
            _ if part.is(CALLS) && !regex!("print|puts|log").is_match(&part.callee()) => {
                [part.arguments(), vec![part]].concat()
            }
            _ if part.operator() == ">>" || part.is(&["pattern_list", "for_statement", "named_expression"]) => {
                part.children()
            }
            _ => part.target().into_iter().collect(),
        };
        part.is(&["break_statement", "return_statement", "goto_statement", "raise_statement", "throw_statement"])
            || part.kind() == "pointer_expression" && part.operator() == "*"
            || part.is(CALLS) && (own.contains(&part.callee().as_str()) || part.callee().ends_with("exit"))
            || !is_start
                && part != looping
                && changed.into_iter().filter_map(Spot::base_name).any(|name| names.contains(&name.text()))
    };
    let is_stuck = is_plain && !names.is_empty() && trace.ran(looping) && !looping.descendants().any(may_change);
    is_stuck.then(|| names.into_iter().map(in_code).collect())
}

/// Whether the steps that smaller inputs take, carried on to this one's size, are millions.
fn grows(case: &Case<'_>) -> bool {
    let (input, text) = (&case.trial.input, String::from_utf8_lossy(&case.trial.input));
    let largest = regex!(r"\d+")
        .find_iter(&text)
        .filter_map(|number| Some((number.as_str().parse::<u64>().ok()?, number.range())))
        .max_by_key(|(value, _)| *value);
    let by_number = || {
        let (value, bytes) = largest.clone().filter(|_| input.len() < 200)?;
        let steps = |smaller: u64| {
            let input = [&text[..bytes.start], &smaller.to_string(), &text[bytes.end..]].concat();
            let trace =
                case.probe?.run(input.as_bytes(), Settings::default()).filter(|trace| trace.stop == Stop::Ended)?;
            Some((smaller as f64, trace.steps as f64))
        };
        let sizes = [(value / 4).min(100), (value / 2).min(200)];
        let (small, large) = steps(sizes[0]).zip(steps(sizes[1])).or_else(|| steps(8).zip(steps(16)))?;
        Some(foretells_millions(small, large, value as f64))
    };
    let by_length = || {
        let mut ended: Vec<(f64, f64)> = case
            .samples()
            .iter()
            .filter(|sample| sample.passes)
            .map(|sample| (sample.input.len() as f64, sample.trace.steps as f64))
            .collect();
        ended.sort_by(|a, b| a.0.total_cmp(&b.0));
        ended.last().is_some_and(|&(length, _)| input.len() as f64 > (4.0 * length).max(2000.0))
            && ended[ended.len() - 1].1 >= ended[0].1
    };
    by_number() == Some(true) || by_length()
}

/// From the sizes and steps of two runs, by the power that fits them.
fn foretells_millions(small: (f64, f64), large: (f64, f64), size: f64) -> bool {
    let power = (large.1 / small.1).ln() / (large.0 / small.0).ln();
    power > 4.0 || power > 0.3 && large.1 * (size / large.0).powf(power) > 1e6
}
