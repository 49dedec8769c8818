//! Running the analysers, cheapest and surest first.

use gabarito_judge::{
    AnswerSource, Check, Comparison, Event, ExitCode, Expected, Failure, Judgement, Outcome, Rules, Suspect, Verdict,
};
use gabarito_runner::{Ending, Sources};

use crate::analysers::*;
use crate::case::Case;
use crate::clue::{Clue, Weight, choose};
use crate::finding::{Finding, Level};
use crate::probe::Probe;
use crate::samples::{is_another_answer, may_generate};
use crate::subject::Subject;
use crate::symptoms::{Blame, Symptom, symptom};

/// All that there is to say about a judgement.
#[derive(Debug, Default)]
pub struct Diagnosis {
    /// Most telling first.
    pub findings: Vec<Finding>,
    /// For a failure, the index of the finding that says what the run shows from outside.
    pub symptom: usize,
    /// What the suspect's run shows from outside.
    pub suspect_symptom: Option<Finding>,
}

/// Explains a judgement of `sources`. `given` is the input, if only one was tried.
pub fn diagnose(check: &Check<'_>, sources: &Sources, judgement: &Judgement<'_>, given: Option<&[u8]>) -> Diagnosis {
    let mut files = sources.parse();
    files.retain(|file| {
        judgement.solution.as_ref().is_none_or(|solution| solution.program.sources().files.contains_key(&file.name))
    });
    let subject = judgement.solution.as_ref().map(|solution| Subject::new(check, solution, &files));
    let mut habits = habits::find(sources.language, &files);
    let usual_rules = &check.problem.rules;
    let rules = judgement.solution.as_ref().map_or(usual_rules, |solution| solution.own_rules(usual_rules));
    if rules.exit_code == ExitCode::Ignored {
        habits.retain(|habit| habit.code != "void-main");
    }
    let suspect = judgement.suspect.as_ref().zip(subject.as_ref());
    let mut suspect_symptom =
        suspect.filter(|(suspect, _)| suspect.defect.is_none()).map(|(Suspect { failure, .. }, subject)| {
            symptom(subject.solution, &failure.trial, &failure.rules, &failure.origin).finding
        });
    let (mut findings, symptom) = match (&judgement.outcome, &subject) {
        _ if check.events.send(Event::Diagnosing).is_err() => return Diagnosis::default(),
        (Outcome::Failed(failure), Some(subject)) => of_failure(subject, failure, &mut habits),
        (Outcome::Accepted, Some(subject)) => match &judgement.suspect {
            Some(Suspect { failure, defect: None }) => {
                let (mut findings, index) = of_failure(subject, failure, &mut habits);
                suspect_symptom = Some(findings.remove(index));
                (findings, 0)
            }
            Some(Suspect { failure, .. }) => choose(of_runs(subject, [failure.trial.input.clone()]), None),
            None => choose(of_pass(subject, given), None),
        },
        (Outcome::DoesNotCompile(output), _) => {
            let habit = habits::take_cause_of_refusal(&mut habits, output);
            let cause = habit.or_else(|| compile_errors::find(&files, output));
            (cause.into_iter().chain(compile_errors::old_compiler(sources.language, output)).collect(), 0)
        }
        _ => (Vec::new(), 0),
    };
    if let Outcome::Failed(failure) = &judgement.outcome {
        options::name_in(&mut findings, symptom, check, failure);
        findings.extend(judging::of_shrinking(failure.shrinking));
    }
    findings.extend(habits);
    findings.extend(narrow_long::find(sources.language, &files));
    findings.extend(java_version::find(sources.language, &files));
    findings.extend(flagged_calls::find(check.problem, &files));
    findings.extend(judgement.notes.iter().map(|note| judging::of_note(note, check.problem)));
    findings.extend(sandbox::missing_guards());
    Diagnosis { findings, symptom, suspect_symptom }
}

fn of_failure(subject: &Subject<'_>, failure: &Failure, habits: &mut Vec<Finding>) -> (Vec<Finding>, usize) {
    let Failure { trial, rules, origin, .. } = failure;
    let Symptom { finding, blame } = symptom(subject.solution, trial, rules, origin);
    let mut symptom = as_clue(finding);
    // "Leap Year" for "Not Leap Year" is the other answer, and not this one with a word lost.
    if matches!(blame, Blame::Value(_)) && is_another_answer(subject.check, &trial.execution.stdout) {
        symptom.weight = Weight::Difference;
    }
    // The recording copy knows only standard input and standard output.
    if !subject.check.problem.running.uses_streams() {
        return choose(interaction::find(subject, failure).into_iter().collect(), Some(symptom));
    }
    // A program that sleeps would sleep through every experiment.
    if trial.execution.ending == Ending::WallLimit || symptom.finding.code.starts_with("answer-") {
        return choose(Vec::new(), Some(symptom));
    }
    let (probe, warnings) = rayon::join(|| Probe::build(subject), || subject.warnings());
    let case = Case::record(subject, probe.as_ref(), trial, rules, blame);
    let mut clues = defects(&case, &warnings);
    clues.extend(habits::take_cause_of_exit_code(habits, &symptom.finding));
    let is_proven = |clues: &[Clue]| clues.iter().any(|clue| clue.weight == Weight::Proven);
    // Where results vary by themselves, a copy that passes once proves nothing.
    let is_garbage = |clue: &Clue| [unset::CODE, overrun::CODE].contains(&clue.finding.code.as_str());
    let has_garbage = clues.iter().any(|clue| clue.weight > Weight::Defect && is_garbage(clue));
    let varying = (!has_garbage).then(|| varying_output::find(&case)).flatten();
    let varies = varying.is_some();
    match (varying, clues.iter_mut().find(|clue| is_garbage(clue))) {
        // With no call to chance, what varies is the memory that this defect reads.
        (Some(varying), Some(garbage)) if varying.finding.place.is_none() => garbage.weight = varying.weight,
        (varying, _) => clues.extend(varying),
    }
    if !is_proven(&clues)
        && (!has_garbage || case.trace.as_ref().is_some_and(|trace| trace.looks_like(&trial.execution)))
    {
        let build_ahead = || (!varies).then(|| small_changes::build_ahead(&case));
        clues.extend(rayon::join(|| slips::find(&case, varies), build_ahead).0);
    }
    if let Some((clue, rest)) = extra_text::find(&case) {
        clues.push(clue);
        symptom = rest.map_or(symptom, as_clue);
    } else if let (Blame::Text(_), Some(printer), false) = (blame, case.printer(), is_proven(&clues)) {
        symptom = Clue { finding: symptom.finding.at(printer.place()), weight: Weight::Proven };
        return choose(clues, Some(symptom));
    }
    clues.extend(labels::find(&case));
    if !varies && !is_proven(&clues) {
        clues.extend(not_reset::find(&case));
    }
    // An overrun shows where it happens, and its mistake is often in the loop around it.
    if !varies && (!is_proven(&clues) || clues.iter().any(|clue| clue.finding.code == overrun::CODE)) {
        clues.extend(small_changes::find(&case));
    }
    clues.extend(exceptions::find(&case));
    clues.extend(running_time::find(&case));
    clues.extend(reading::find(&case));
    clues.extend(crash::find(&case));
    if clues.iter().all(|clue| clue.weight < Weight::Observed) {
        clues.extend(not_a_number::find(&case));
    }
    if clues.iter().all(|clue| clue.weight < Weight::Observed) {
        clues.extend(optimisation::find(&case));
        clues.extend(wrong_value::find(&case));
        clues.extend(nothing_printed::find(&case));
    }
    choose(clues, Some(symptom))
}

fn as_clue(symptom: Finding) -> Clue {
    let weight = if symptom.level == Level::Cause { Weight::Pattern } else { Weight::Difference };
    Clue { finding: Finding { level: Level::Note, ..symptom }, weight }
}

/// What is wrong with a run whether or not it failed.
fn defects(case: &Case<'_>, warnings: &str) -> Vec<Clue> {
    let mut clues = warnings::find(case, warnings);
    match unset_length::find(case) {
        // All that follows depends on the length that the array happened to get.
        Some(clue) => clues.push(clue),
        None => clues.extend(
            [overrun::find, missing_return::find, unset::find, sanitizers::find, copied_arguments::find]
                .iter()
                .filter_map(|find| find(case)),
        ),
    }
    clues
}

/// The defects that show on a few inputs, the largest among them.
fn of_pass(subject: &Subject<'_>, given: Option<&[u8]>) -> Vec<Clue> {
    let (check, problem) = (subject.check, subject.check.problem);
    if !subject.is_native() || !problem.running.uses_streams() {
        return Vec::new();
    }
    let mut tests: Vec<_> = problem.tests.iter().filter(|test| given.is_none() && !test.is_hidden).cloned().collect();
    tests.sort_by_cached_key(|test| test.input.size());
    tests.drain(tests.len().min(4)..tests.len().saturating_sub(2).max(tests.len().min(4)));
    if given.is_none() && may_generate(check) {
        let generated = [20, 75, 99].into_iter().filter_map(|index| check.generated_test(index, 100).ok());
        tests.extend(generated.filter(|test| !test.is_hidden));
    }
    let given = given.filter(|input| matches!(problem.rules.rejection(input), Ok(None)));
    let inputs = tests.iter().filter_map(|test| Some(test.input.text().ok()?.into_bytes())).chain(given.map(Vec::from));
    of_runs(subject, inputs)
}

fn of_runs(subject: &Subject<'_>, inputs: impl IntoIterator<Item = Vec<u8>>) -> Vec<Clue> {
    let (probe, warnings) = rayon::join(|| Probe::build(subject), || subject.warnings());
    let of_input = |input: Vec<u8>| {
        let execution = subject.run(&subject.solution.program, &input, &[])?;
        let rules = &subject.check.problem.rules;
        let mut trial = subject.solution.assess(&input, &Expected::Unknown, execution, rules).ok()?;
        if trial.verdict != Verdict::Accepted {
            return None;
        }
        // With no answer, an experiment is held against what the program itself printed.
        trial.expected = Expected::Known(trial.execution.stdout.clone(), AnswerSource::Reference);
        let rules = Rules { comparison: Comparison::default(), ..rules.clone() };
        let case = Case::record(subject, probe.as_ref(), &trial, &rules, Blame::Nothing);
        Some(defects(&case, &warnings))
    };
    inputs.into_iter().filter_map(of_input).flatten().map(|clue| Clue { weight: Weight::Defect, ..clue }).collect()
}
