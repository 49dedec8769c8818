//! `gabarito check`.

use std::path::{Path, PathBuf};

use gabarito_engine::{CheckOptions, Error, Exercise, Origin, Outcome, Report, Verdict};
use gabarito_message::{Locale, shown_path, tr};

use crate::cli::Check;
use crate::fatal::{Exit, Fatal, Result};
use crate::progress::Progress;
use crate::source::Source;
use crate::terminal::{self, shell_word};
use crate::{files, report};

pub fn run(arguments: &Check, locale: Locale) -> Result<Exit> {
    let report = match judge(arguments, locale) {
        Err(Fatal::Message(reason)) => Error::Failed(reason).into(),
        judged => judged?,
    };
    let saved = save_input(arguments, &report, locale);
    let text = if arguments.json {
        let mut result = report::json(&report, arguments.judging.seed, locale);
        result["saved"] = saved.map(|path| path.to_string_lossy().into_owned()).into();
        format!("{result}\n")
    } else if let Outcome::NotJudged { reason } = report.outcome {
        return Err(reason.into());
    } else {
        let next_steps = if report.failure().is_some() || report.suspect.is_some() {
            next_steps(
                arguments,
                saved.as_deref(),
                report.failure().is_some_and(|failure| failure.run.is_dialogue),
                locale,
            )
        } else {
            String::new()
        };
        report::reasons(&report, locale) + &next_steps + &report::other_findings(&report, locale)
    };
    // The exit code tells the verdict even if nobody reads it.
    match terminal::print(&text).map_err(Fatal::from) {
        Ok(()) | Err(Fatal::ClosedPipe) => Ok(match report.verdict() {
            Verdict::Accepted => Exit::Done,
            Verdict::NotJudged => Exit::NotJudged,
            _ => Exit::Wrong,
        }),
        Err(fatal) => Err(fatal),
    }
}

/// Prints the verdict as soon as it is known, and returns the whole report.
fn judge(arguments: &Check, locale: Locale) -> Result<Report> {
    let problem = arguments.subject.open(&arguments.judging, !arguments.json, locale)?;
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path), locale).bytes()).transpose()?;
    let options = CheckOptions { input, runs: arguments.runs, shrink_time: arguments.shrink_time };
    let progress = Progress::new(locale);
    let mut printed = Ok(());
    let print_verdict = |report: &Report| {
        if !arguments.json && report.verdict() != Verdict::NotJudged {
            let text = report::tallies(report, locale) + &report::verdict(report, locale);
            printed = progress.suspend(|| terminal::print(&text));
        }
    };
    let report = problem.check_in_steps(&arguments.subject.solution(), &options, &progress, print_verdict);
    match printed.map_err(Fatal::from) {
        Ok(()) | Err(Fatal::ClosedPipe) => Ok(report),
        Err(fatal) => Err(fatal),
    }
}

fn save_input(arguments: &Check, report: &Report, locale: Locale) -> Option<PathBuf> {
    let suspect = report.suspect.as_ref().map(|suspect| (&suspect.run, &suspect.origin));
    let (run, _) = report
        .failure()
        .map(|failure| (&failure.run, &failure.origin))
        .or(suspect)
        .filter(|(_, origin)| **origin != Origin::Given)?;
    let solution = arguments.subject.solution();
    let stem = solution[0].file_stem().map_or("solution".into(), |stem| stem.to_string_lossy());
    let saved = files::save_failure(stem.trim_start_matches('-'), run.input.as_bytes());
    if let Err(Fatal::Message(why)) = &saved {
        terminal::warn(
            locale,
            &tr!(locale, "the input was not saved: {}", "a entrada não foi salva: {}", why.get(locale)),
        );
    }
    saved.ok()
}

/// The commands that repeat and explain a failure.
fn next_steps(arguments: &Check, saved: Option<&Path>, is_interactive: bool, locale: Locale) -> String {
    let mut text = String::new();
    let words: Vec<String> =
        [&arguments.subject.problem].into_iter().chain(&arguments.subject.solution).map(shell_word).collect();
    let command = |name: &str, input: &Path| {
        format!("gabarito {name} {}{} --input {}", words.join(" "), arguments.judging.as_flags(), shell_word(input))
    };
    if let Some(path) = saved {
        let command = command("check", path);
        text += &tr!(
            locale,
            "Saved as {}. Rerun: {command}\n",
            "Salva como {}. Para repetir: {command}\n",
            shown_path(path)
        );
    }
    if let Some((exercise, path)) =
        Exercise::named(&arguments.subject.problem).zip(saved.or(arguments.input.as_deref()))
    {
        let command = format!("gabarito explain {} {}", exercise.name(), shell_word(path));
        text += &tr!(locale, "Step by step: {command}\n", "Passo a passo: {command}\n");
    }
    let is_traceable = arguments
        .subject
        .solution()
        .iter()
        .filter_map(|path| path.extension())
        .any(|ending| ["c", "cpp", "cc", "cxx", "py"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
    if let Some(path) = saved.or(arguments.input.as_deref()).filter(|_| is_traceable && !is_interactive) {
        text += &tr!(
            locale,
            "Your program, line by line: {}\n",
            "Seu programa, linha a linha: {}\n",
            command("trace", path)
        );
    }
    text
}
