//! `gabarito check`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gabarito::{CheckOptions, Error, Exercise, Origin, Outcome, Problem, Report, Verdict, is_solution, pasted};
use gabarito_judge::Blob;
use gabarito_message::{Locale, msg, shown_path, tr};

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
            next_steps(arguments, saved.as_deref(), locale)
        } else {
            String::new()
        };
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

impl Check {
    /// With no problem named, the first argument is already part of the solution.
    fn is_beside(&self) -> bool {
        is_solution(&self.problem) && self.solution.iter().all(|path| is_solution(path))
    }

    fn solution(&self) -> Vec<PathBuf> {
        self.is_beside().then_some(&self.problem).into_iter().chain(&self.solution).cloned().collect()
    }
}

fn judge(arguments: &Check, locale: Locale) -> Result<Report> {
    let (progress, solution) = (Progress::new(locale), arguments.solution());
    let problem = match &solution[..] {
        [first, ..] if arguments.is_beside() => beside(first, arguments, locale)?,
        [] => {
            return Err(msg!(
                "missing: <SOLUTION>\nUsage: gabarito check PROBLEM SOLUTION...",
                "falta: <SOLUÇÃO>\nUso: gabarito check PROBLEMA SOLUÇÃO..."
            )
            .into());
        }
        _ => Problem::open(&arguments.problem, arguments.judging.options(), &progress)?,
    };
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path), locale).bytes()).transpose()?;
    let options = CheckOptions { input, runs: arguments.runs, shrink_time: arguments.shrink_time };
    Ok(problem.check(&solution, &options, &progress))
}

/// The problem beside a file. With nothing there, a user at a terminal is asked for the statement.
fn beside(solution: &Path, arguments: &Check, locale: Locale) -> Result<Problem> {
    let open = || Problem::beside(solution, arguments.judging.options(), &Progress::new(locale));
    let (mut problem, name) = (open()?, shown_path(solution));
    let statement = solution.with_extension("txt");
    if problem.is_none() && std::io::stdin().is_terminal() && !arguments.json {
        terminal::tell(&tr!(
            locale,
            "Nothing beside {name} says what the problem is. Copy its whole page, examples included.",
            "Nada ao lado de {name} diz qual é o problema. Copie a página inteira dele, com os exemplos."
        ));
        let text = Blob::from(Source::new(None, locale).bytes()?).text()?;
        pasted::read(&text, locale)?;
        files::write_new(&statement, text.as_bytes())?;
        problem = open()?;
    }
    problem.ok_or_else(|| msg!(
        "nothing beside {name} says what the problem is. Paste its statement, examples included, into {0}, or name the problem.\nUsage: gabarito check PROBLEM SOLUTION...",
        "nada ao lado de {name} diz qual é o problema. Cole o enunciado, com os exemplos, em {0}, ou indique o problema.\nUso: gabarito check PROBLEMA SOLUÇÃO...",
        shown_path(&statement)
    ).into())
}

fn save_input(arguments: &Check, report: &Report, locale: Locale) -> Option<PathBuf> {
    let suspect = report.suspect.as_ref().map(|suspect| (&suspect.run, &suspect.origin));
    let (run, _) = report
        .failure()
        .map(|failure| (&failure.run, &failure.origin))
        .or(suspect)
        .filter(|(_, origin)| **origin != Origin::Given)?;
    let solution = arguments.solution();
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
fn next_steps(arguments: &Check, saved: Option<&Path>, locale: Locale) -> String {
    let mut text = String::new();
    if let Some(path) = saved {
        let words: Vec<String> = [&arguments.problem].into_iter().chain(&arguments.solution).map(shell_word).collect();
        let command =
            format!("gabarito check {}{} --input {}", words.join(" "), arguments.judging.as_flags(), shell_word(path));
        text += &tr!(
            locale,
            "Saved as {}. Rerun: {command}\n",
            "Salva como {}. Para repetir: {command}\n",
            shown_path(path)
        );
    }
    if let Some((exercise, path)) = Exercise::named(&arguments.problem).zip(saved.or(arguments.input.as_deref())) {
        let command = format!("gabarito explain {} {}", exercise.name(), shell_word(path));
        text += &tr!(locale, "Step by step: {command}\n", "Passo a passo: {command}\n");
    }
    text
}
