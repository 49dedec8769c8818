//! Checking a changed copy of the solution as the solution itself was checked.

use std::ops::ControlFlow;

use gabarito_judge::{Budget, Check, Event, Events, Failure, Outcome, Sink, Solution, Suite, Tallies, Test, Verdict};
use gabarito_runner::Invocation;
use gabarito_syntax::Kind;

use super::case::Case;
use super::subject::Subject;
use super::symptom::symptom;
use crate::finding::Finding;
use crate::mutation::{Mutant, splices};

/// What came of it.
pub(crate) enum Recheck {
    /// It passed this many tests, which are all that were tried.
    Accepted(usize),
    /// The failure is gone, and a run has this verdict and shows this.
    OtherFault(Verdict, Finding),
    /// The failure is still there, or the copy could not be judged.
    Unproven,
}

/// Hears nothing, and ends the check when experiments must end.
struct Silence<'s, 'a>(&'s Subject<'a>);

impl Sink for Silence<'_, '_> {
    fn event(&self, _: Event) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_cancelled(&self) -> bool {
        self.0.check.events.is_cancelled()
    }
}

/// Checks the solution with these mutants written into it.
pub(crate) fn recheck<'a>(case: &Case<'a>, mutants: &[Mutant<'a>]) -> Recheck {
    let subject = case.subject;
    let copy = splices::applied(subject.sources(), mutants);
    let mut own = subject.own_sources.clone();
    own.files
        .extend(subject.files.iter().filter_map(|file| Some((file.name.clone(), copy.files.get(&file.name)?.clone()))));
    let silence = Silence(subject);
    let events = Events::new(&silence);
    let shrinking =
        if subject.check.is_for_class() { Budget::Estimated(std::time::Duration::ZERO) } else { Budget::NONE };
    let check = Check { shrinking, events: &events, ..*subject.check };
    let judgement = if check.is_for_class() {
        // What a student is told may not depend on a hidden test.
        let visible: Vec<Test> = check.problem.visible_tests().into_iter().cloned().collect();
        check.grade(&own, &Suite::of(visible))
    } else {
        check.search(&own)
    };
    let Some(solution) = &judgement.solution else { return Recheck::Unproven };
    // The check may have used up the time for experiments, and this last run is what makes it worth anything.
    let invocation = Invocation { input: &case.trial.input, limits: subject.limits(), ..Invocation::default() };
    let mends = solution.run(&solution.program, invocation).is_ok_and(|run| case.is_mended_by(run));
    let other_fault = |failure: &Failure| {
        let shown = symptom(solution, &failure.trial, &failure.rules, &failure.origin).finding;
        Recheck::OtherFault(failure.trial.verdict, shown)
    };
    match (&judgement.outcome, &judgement.suspect) {
        _ if !mends || reads_outside(case, solution, mutants) => Recheck::Unproven,
        (Outcome::Failed(failure), _) => other_fault(failure),
        (Outcome::Accepted, Some(suspect)) if suspect.failure.trial.expected.known().is_some() => {
            other_fault(&suspect.failure)
        }
        (Outcome::Accepted, _) => {
            let Tallies { examples, tests, generated, guessed, answered, .. } = judgement.tallies;
            let sure: usize = [examples, tests, generated, answered].iter().map(|tally| tally.passed).sum();
            // An input with no known answer is no test.
            let has_answers = check.problem.check_reference().is_ok();
            Recheck::Accepted(sure + if has_answers { guessed.passed } else { 0 })
        }
        _ => Recheck::Unproven,
    }
}

/// Whether a changed index is outside its array. Such a copy passes only by what happens to lie there.
fn reads_outside(case: &Case<'_>, copy: &Solution<'_>, mutants: &[Mutant<'_>]) -> bool {
    let in_indexes = mutants.iter().filter(|mutant| mutant.node.enclosing(Kind::Index).is_some());
    let lines: Vec<usize> = in_indexes.map(|mutant| mutant.node.line()).collect();
    if lines.is_empty() {
        return false;
    }
    let reports = copy.sanitize(&case.trial.input);
    reports.iter().filter_map(|report| report.frames.first()).any(|(_, line)| lines.contains(line))
}
