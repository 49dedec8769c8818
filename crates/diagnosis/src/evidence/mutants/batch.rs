//! Running many mutants from one start of a program.
//!
//! A driver reads jobs from its standard input. Each is a line, `INPUT_BYTES MAX_STEPS MAX_OUTPUT_BYTES MUTANT...`, and
//! then the input. For each it writes a line, `EXIT_CODE STEPS OUTPUT_BYTES`, and then the output. The code is 98 for a
//! crash or too much output, and 99 for too many steps.
//!
//! One run may leave something behind for the next, so a result here only nominates a mutant. What is claimed of it is
//! tried on a real copy.

use std::collections::BTreeMap;
use std::time::Duration;

use gabarito_judge::split_input;
use gabarito_runner::{Ending, Execution, Limits, Program, regex};
use gabarito_syntax::Family;
use rayon::prelude::*;

use crate::evidence::profile::Settings;
use crate::evidence::subject::Subject;

const CRASHED: i32 = 98;
const OUT_OF_STEPS: i32 = 99;
/// A mutant may take its driver down with it. After so many have, the jobs that are left count as crashes.
const MAX_STARTS: usize = 4;
/// Fewer jobs are not worth a second start.
const MIN_JOBS: usize = 150;
/// The CPU time of one start, before the language's allowance.
const TIME: Duration = Duration::from_secs(4);

/// One run of some mutants together.
#[derive(Clone, Copy)]
pub(crate) struct Job<'j> {
    pub mutants: &'j [usize],
    pub input: &'j [u8],
    pub max_steps: u64,
    pub max_bytes: usize,
}

/// What came of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Run {
    Exited { code: i32, output: Vec<u8> },
    Crashed,
    OutOfSteps,
}

/// Whether each run takes a start of its own: Windows cannot fork, and a driver cannot tell which run wrote a file.
pub(crate) fn starts_each_time(subject: &Subject<'_>) -> bool {
    subject.family() == Family::C && (cfg!(windows) || depends_on_files(subject))
}

/// Whether a file takes the place of a stream, or is part of the answer.
pub(crate) fn depends_on_files(subject: &Subject<'_>) -> bool {
    let problem = subject.check.problem;
    !problem.running.uses_streams() || problem.included.expects_files()
}

/// Each job's result, and the steps that it took.
pub(crate) fn run(subject: &Subject<'_>, program: &Program, jobs: &[Job<'_>]) -> Vec<(Run, u64)> {
    if starts_each_time(subject) {
        return jobs.par_iter().map(|job| run_alone(subject, program, job).unwrap_or((Run::Crashed, 0))).collect();
    }
    // One start has one set of arguments and files.
    let mut by_setup: BTreeMap<&[u8], Vec<usize>> = BTreeMap::new();
    for (index, job) in jobs.iter().enumerate() {
        by_setup.entry(split_input(job.input).1).or_default().push(index);
    }
    // A fixed size, so that the results do not depend on the number of cores.
    let size = jobs.len().div_ceil(2).clamp(MIN_JOBS, 8 * MIN_JOBS);
    let shares: Vec<&[usize]> = by_setup.values().flat_map(|indexes| indexes.chunks(size)).collect();
    let run_share = |share: &[usize]| {
        let own = Vec::from_iter(share.iter().map(|&index| jobs[index]));
        Vec::from_iter(share.iter().copied().zip(run_together(subject, program, &own)))
    };
    let mut results: Vec<_> = shares.into_par_iter().flat_map_iter(run_share).collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn run_together(subject: &Subject<'_>, program: &Program, jobs: &[Job<'_>]) -> Vec<(Run, u64)> {
    let usual = subject.limits();
    let output = jobs.iter().map(|job| job.max_bytes as u64 + 64).sum();
    let limits = Limits { time: TIME, output: usual.output.max(output), ..usual };
    let mut results = Vec::new();
    for _ in 0..MAX_STARTS {
        let Some(left) = jobs.get(results.len()..).filter(|left| !left.is_empty()) else { break };
        let environment = [("GABARITO_MUTANTS", "batch".to_owned())];
        let Some(execution) = subject.run_within(limits, program, &packed(left), &environment) else { break };
        results.extend(unpacked(&execution.stdout).into_iter().take(left.len()));
        if results.len() < jobs.len() {
            tracing::debug!(job = results.len(), ?execution.ending, said = %execution.stderr_text(), "a driver stopped");
            results.push((Run::Crashed, 0));
        }
    }
    results.resize(jobs.len(), (Run::Crashed, 0));
    results
}

fn run_alone(subject: &Subject<'_>, program: &Program, job: &Job<'_>) -> Option<(Run, u64)> {
    let mut environment = Settings { steps: job.max_steps, ..Settings::default() }.environment();
    // An empty variable is no variable on Windows.
    environment.push(("GABARITO_MUTANTS", format!("{} end", numbers(job))));
    let usual = subject.limits();
    let limits = Limits { output: job.max_bytes as u64, time: usual.time / 10, ..usual };
    let execution = subject.run_within(limits, program, job.input, &environment)?;
    let Ending::Exited(code) = execution.ending else { return None };
    let steps =
        regex!(r"gabarito steps (\d+)").captures(&execution.stderr_text()).and_then(|found| found[1].parse().ok());
    Some((Run::of(code, execution.stdout), steps.unwrap_or_default()))
}

fn numbers(job: &Job<'_>) -> String {
    job.mutants.iter().map(|number| format!(" {number}")).collect()
}

fn packed(jobs: &[Job<'_>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for job in jobs {
        let input = split_input(job.input).0;
        bytes.extend(format!("{} {} {}{}\n", input.len(), job.max_steps, job.max_bytes, numbers(job)).bytes());
        bytes.extend(input);
    }
    bytes.extend(jobs.first().map(|job| split_input(job.input).1).unwrap_or_default());
    bytes
}

/// The whole results that the text starts with.
fn unpacked(mut text: &[u8]) -> Vec<(Run, u64)> {
    let next = || {
        let (line, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n')?);
        let mut numbers = std::str::from_utf8(line).ok()?.split(' ');
        let code = numbers.next()?.parse().ok()?;
        let steps = numbers.next()?.parse().ok()?;
        let (output, rest) = rest[1..].split_at_checked(numbers.next()?.parse().ok()?)?;
        text = rest;
        Some((Run::of(code, output.to_vec()), steps))
    };
    std::iter::from_fn(next).collect()
}

impl Run {
    fn of(code: i32, mut output: Vec<u8>) -> Self {
        // Java ends its lines as its system does.
        if cfg!(windows) {
            output.retain(|&byte| byte != b'\r');
        }
        match code {
            CRASHED => Self::Crashed,
            OUT_OF_STEPS => Self::OutOfSteps,
            _ => Self::Exited { code, output },
        }
    }

    /// As the judge takes it, if it ended by itself.
    pub fn execution(&self) -> Option<Execution> {
        let Self::Exited { code, output } = self else { return None };
        Some(Execution {
            ending: Ending::Exited(*code),
            stdout: output.clone(),
            stderr: Vec::new(),
            collected: Vec::new(),
            time: Duration::ZERO,
            memory: 0,
            shell_limit: None,
        })
    }
}
