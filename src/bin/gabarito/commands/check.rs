//! `gabarito check`.

use std::path::{Path, PathBuf};

use gabarito::{CheckOptions, Error, Exercise, Origin, Outcome, Problem, Report, Verdict};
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
        let next_steps =
            if report.failure().is_some() { next_steps(arguments, saved.as_deref(), locale) } else { String::new() };
        report::tallies(&report, locale)
            + &report::verdict(&report, locale)
            + &next_steps
            + &report::other_findings(&report, locale)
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

fn judge(arguments: &Check, locale: Locale) -> Result<Report> {
    let progress = Progress::new(locale);
    let problem = Problem::open(&arguments.target.problem, arguments.judging.options(), &progress)?;
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path), locale).bytes()).transpose()?;
    let options = CheckOptions { input, runs: arguments.runs, shrink_time: arguments.shrink_time };
    Ok(problem.check(&arguments.solution, &options, &progress))
}

fn save_input(arguments: &Check, report: &Report, locale: Locale) -> Option<PathBuf> {
    let failure = report.failure().filter(|failure| failure.origin != Origin::Given)?;
    let stem = arguments.solution[0].file_stem().map_or("solution".into(), |stem| stem.to_string_lossy());
    let saved = files::save_failure(stem.trim_start_matches('-'), failure.run.input.as_bytes());
    if let Err(Fatal::Message(why)) = &saved {
        terminal::warn(
            locale,
            &tr!(locale, "the input was not saved: {}", "a entrada não foi salva: {}", why.get(locale)),
        );
    }
    saved.ok()
}

/// The commands that repeat and explain a failure.
fn next_steps(arguments: &Check, saved: Option<&Path>, locale: Locale) -> String {
    let mut text = String::new();
    if let Some(path) = saved {
        let words: Vec<String> =
            [&arguments.target.problem].into_iter().chain(&arguments.solution).map(shell_word).collect();
        let command =
            format!("gabarito check {}{} --input {}", words.join(" "), arguments.judging.as_flags(), shell_word(path));
        text += &tr!(
            locale,
            "Saved as {}. Rerun: {command}\n",
            "Salva como {}. Para repetir: {command}\n",
            shown_path(path)
        );
    }
    if let Some((exercise, path)) = Exercise::named(&arguments.target.problem).zip(saved.or(arguments.input.as_deref()))
    {
        let command = format!("gabarito explain {} {}", exercise.name(), shell_word(path));
        text += &tr!(locale, "Step by step: {command}\n", "Passo a passo: {command}\n");
    }
    text
}
