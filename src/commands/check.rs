//! `gabarito check`.

use gabarito_judge::{Fault, Origin, Progress, Report, Role, Verdict};
use gabarito_runner::Sources;

use crate::cli::Check;
use crate::exercises::Exercise;
use crate::fatal::{Fatal, Outcome, Result};
use crate::files::{self, Source};
use crate::language::grouped;
use crate::problems;
use crate::progress::ProgressLine;
use crate::report::Worded;
use crate::terminal::{self, shell_word};

pub fn run(arguments: &Check) -> Result<Outcome> {
    let seed = arguments.judging.seed;
    let (report, exercise) = match judge(arguments) {
        Ok(judged) => judged,
        Err(Fatal::Message(reason)) if arguments.json => {
            let reason = anstream::adapter::strip_str(&reason).to_string();
            let result = serde_json::json!({"verdict": Verdict::NotJudged.key(), "failure": null, "notes": [reason], "runs": 0, "seed": seed});
            return finish(&format!("{result}\n"), Verdict::NotJudged);
        }
        Err(fatal) => return Err(fatal),
    };
    let saved = report.failure.as_ref().filter(|failure| failure.origin != Origin::Given).and_then(|failure| {
        let stem = arguments.solution[0].file_stem().map_or("solution".into(), |stem| stem.to_string_lossy());
        match files::save_failure(stem.trim_start_matches('-'), &failure.trial.input) {
            Ok(path) => Some(path),
            Err(Fatal::Message(why)) => {
                terminal::warn(&tr!("the input was not saved: {why}", "a entrada não foi salva: {why}"));
                None
            }
            Err(Fatal::ClosedPipe) => None,
        }
    });
    let worded = Worded { report: &report, exercise };
    if arguments.json {
        let mut result = worded.json(seed);
        result["saved"] = saved.map(|path| path.to_string_lossy().into_owned()).into();
        return finish(&format!("{result}\n"), report.verdict);
    } else if let Some(fault) = &report.fault {
        return Err(crate::messages::faults::fault(fault).into());
    }
    let mut text = worded.tallies() + &worded.text();
    if let Some(path) = &saved {
        let words: Vec<String> =
            [&arguments.target.problem].into_iter().chain(&arguments.solution).map(shell_word).collect();
        let command = format!(
            "gabarito check {}{} --input {}",
            words.join(" "),
            arguments.judging.as_options(),
            shell_word(path)
        );
        text +=
            &tr!("Saved as {}. Rerun: {command}\n", "Salva como {}. Para repetir: {command}\n", terminal::path(path));
    }
    let failing = saved.as_ref().or(arguments.input.as_ref()).filter(|_| report.failure.is_some());
    if let Some((exercise, path)) = exercise.zip(failing) {
        let command = format!("gabarito explain {} {}", exercise.name(), shell_word(path));
        text += &tr!("Step by step: {command}\n", "Passo a passo: {command}\n");
    }
    finish(&text, report.verdict)
}

/// Prints the result. The exit code tells the verdict even if nobody reads it.
fn finish(text: &str, verdict: Verdict) -> Result<Outcome> {
    match terminal::print(text).map_err(Fatal::from) {
        Ok(()) | Err(Fatal::ClosedPipe) => Ok(match verdict {
            Verdict::Accepted => Outcome::Done,
            Verdict::NotJudged => Outcome::NotJudged,
            _ => Outcome::Wrong,
        }),
        Err(fatal) => Err(fatal),
    }
}

fn judge(arguments: &Check) -> Result<(Report, Option<Exercise>)> {
    let opened = problems::open(&arguments.target.problem, &arguments.judging)?;
    let sources = Sources::gather(&arguments.solution).map_err(|error| Fault::Sources(Role::Solution, error))?;
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path)).bytes()).transpose()?;
    let line = ProgressLine::new();
    let progress = |progress| {
        line.show(matches!(progress, Progress::Testing(..)), || match progress {
            Progress::Compiling => tr!("compiling…", "compilando…"),
            Progress::Testing(done, all) => tr!("testing {}/{}", "testando {}/{}", grouped(done), grouped(all)),
            Progress::Shrinking(bytes) => {
                tr!("found a failure; shrinking it: {} bytes", "falha encontrada; reduzindo: {} bytes", grouped(bytes))
            }
        });
    };
    let check = gabarito_judge::Check {
        runner: &opened.runner,
        problem: &opened.package.problem,
        seed: arguments.judging.seed,
        runs: arguments.runs,
        shrink_time: arguments.shrink_time,
        progress: &progress,
    };
    let report = input.map_or_else(|| check.search(&sources), |input| check.one_input(&sources, &input.into()));
    Ok((report, opened.exercise))
}
