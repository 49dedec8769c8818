//! The judge's decisions, with a scripted executor in place of real programs.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gabarito_runner::languages::C;
use gabarito_runner::{BuildError, Ending, Execution, Executor, Invocation, Language, Program, ShellLimit, Sources};

use crate::{Budget, Check, Event, Events, JudgeError, Outcome, Problem, Test, Verdict};

/// Answers each run with what the script makes of it.
struct Scripted<F>(F);

impl<F: Fn(&Program, Invocation<'_>) -> Result<Execution, BuildError> + Send + Sync> Executor for Scripted<F> {
    fn build(&self, _: &Program) -> Result<String, BuildError> {
        Ok(String::new())
    }

    fn run(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, BuildError> {
        self.0(program, invocation)
    }

    fn check_toolchain(&self, _: &'static Language) -> Result<(), BuildError> {
        Ok(())
    }
}

fn ended(ending: Ending, stdout: &[u8]) -> Execution {
    let (stderr, collected) = (Vec::new(), Vec::new());
    Execution { ending, stdout: stdout.into(), stderr, collected, time: Duration::ZERO, memory: 0, shell_limit: None }
}

/// Searches a problem whose 100 tests each want their input back.
fn search(
    source: &str,
    sink: impl Fn(Event) -> ControlFlow<()> + Sync,
    script: impl Fn(&Program, Invocation<'_>) -> Result<Execution, BuildError> + Send + Sync,
) -> Outcome {
    let text = |number: usize| format!("{number}\n").into_bytes().into();
    let tests = (0..100).map(|number| Test::new(number.to_string(), text(number), text(number))).collect();
    let (problem, events) = (Problem { tests, ..Problem::default() }, Events::new(&sink));
    let check = Check {
        executor: &Scripted(script),
        problem: &problem,
        seed: 0,
        runs: None,
        shrinking: Budget::NONE,
        is_awaited: false,
        events: &events,
    };
    check.search(&Sources::of_file(&C, "a.c", source)).outcome
}

fn go_on(_: Event) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

#[test]
fn a_time_limit_stands_only_if_it_happens_again_alone() {
    for (is_slow_alone, verdict) in [(false, Verdict::Accepted), (true, Verdict::TimeLimit)] {
        let outcome = search("", go_on, |_, run| {
            let is_slow = run.input == b"7\n" && (is_slow_alone || !run.alone);
            Ok(ended(if is_slow { Ending::TimeLimit } else { Ending::Exited(0) }, run.input))
        });
        assert_eq!(outcome.verdict(), verdict);
    }
}

#[test]
fn the_first_failure_in_order_is_reported() {
    let outcome = search("", go_on, |_, run| {
        Ok(ended(Ending::Exited(0), if run.input.contains(&b'8') { b"" } else { run.input }))
    });
    assert!(matches!(outcome, Outcome::Failed(failure) if failure.trial.input == b"8\n"));
}

#[test]
fn the_machine_s_faults_accuse_nobody() {
    let full = search("", go_on, |_, _| Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into()));
    assert!(matches!(full, Outcome::NotJudged(error) if error.to_string().contains("disk is full")));
    let limit = Some(ShellLimit::Stack(8 << 20));
    let cramped = search("", go_on, |_, _| Ok(Execution { shell_limit: limit, ..ended(Ending::Signalled(11), b"") }));
    assert!(matches!(cramped, Outcome::NotJudged(error) if error.to_string().contains("ulimit -s")));
}

#[test]
fn passing_with_online_judge_either_way_is_enough() {
    for (passes_when, verdict) in
        [(Some(true), Verdict::Accepted), (Some(false), Verdict::Accepted), (None, Verdict::WrongAnswer)]
    {
        let outcome = search("#ifdef ONLINE_JUDGE", go_on, |program, run| {
            Ok(ended(
                Ending::Exited(0),
                if passes_when == Some(program.options().online_judge) { run.input } else { b"" },
            ))
        });
        assert_eq!(outcome.verdict(), verdict);
    }
}

#[test]
fn a_sink_cancels_a_search_midway() {
    let runs = AtomicUsize::new(0);
    let sink = |event| {
        if matches!(event, Event::Testing { number: 10.., .. }) { ControlFlow::Break(()) } else { go_on(event) }
    };
    let outcome = search("", sink, |_, run| {
        runs.fetch_add(1, Relaxed);
        Ok(ended(Ending::Exited(0), run.input))
    });
    assert!(matches!(outcome, Outcome::NotJudged(JudgeError::Cancelled)));
    assert!(runs.into_inner() < 10);
}
