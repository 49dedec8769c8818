//! `gabarito check`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gabarito_engine::{CheckOptions, Error, Exercise, Origin, Outcome, Problem, Report, Tone, Verdict};
use gabarito_message::{Locale, shown_path, tr};

use super::ask;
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
            if report.failure().is_some() || report.suspect.as_ref().is_some_and(|suspect| !suspect.is_of_opinion()) {
                next_steps(
                    arguments,
                    saved.as_deref(),
                    report.failure().is_some_and(|failure| failure.run.is_dialogue),
                    locale,
                )
            } else {
                String::new()
            };
        report::reasons(&report, locale)
            + &questions(arguments, &report, locale)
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

/// The last report, after the student's answers if they were asked for.
fn judge(arguments: &Check, locale: Locale) -> Result<Report> {
    let mut problem = arguments.subject.open(&arguments.judging, !arguments.json, locale)?;
    problem.add_opinions(&arguments.opinion)?;
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path), locale).bytes()).transpose()?;
    let may_ask = input.is_none() && !arguments.json && (arguments.ask || std::io::stdin().is_terminal());
    let no_sandbox =
        arguments.no_sandbox || may_ask && problem.risk_of_opinions().is_some_and(|risk| ask::accepts(&risk, locale));
    let options = CheckOptions { input, runs: arguments.runs, shrink_time: arguments.shrink_time, no_sandbox };
    let report = judge_once(&problem, arguments, &options, locale)?;
    if arguments.ask && ask::ask(&mut problem, &report.questions, locale)? {
        return judge_once(&problem, arguments, &options, locale);
    }
    Ok(report)
}

/// Prints the verdict as soon as it is known, and returns the whole report.
fn judge_once(problem: &Problem, arguments: &Check, options: &CheckOptions, locale: Locale) -> Result<Report> {
    let progress = Progress::new(locale);
    let mut printed = Ok(());
    let print_verdict = |report: &Report| {
        if !arguments.json && report.verdict() != Verdict::NotJudged {
            let text = report::tallies(report, locale) + &report::verdict(report, locale);
            printed = progress.suspend(|| terminal::print(&text));
        }
    };
    let report = problem.check_in_steps(&arguments.subject.solution(), options, &progress, print_verdict);
    match printed.map_err(Fatal::from) {
        Ok(()) | Err(Fatal::ClosedPipe) => Ok(report),
        Err(fatal) => Err(fatal),
    }
}

/// The questions that the verdict has not shown, and how to answer them.
fn questions(arguments: &Check, report: &Report, locale: Locale) -> String {
    if report.questions.is_empty() {
        return String::new();
    }
    let opinions: String = arguments.opinion.iter().map(|path| format!(" --opinion {}", shell_word(path))).collect();
    let command = format!("gabarito check {}{opinions} --ask", subject_and_flags(arguments));
    if report.suspect.is_some() {
        return tr!(locale, "Say who is right with: {command}\n", "Diga quem está certo com: {command}\n");
    }
    let lead = if report.headline.tone == Tone::Good {
        locale.pick("Are these right too?\n", "Estas saídas também estão certas?\n")
    } else {
        ""
    };
    let advice = tr!(
        locale,
        "Answer with: {command}\nOr compare with another solution, even a chatbot's: --opinion FILE\n",
        "Responda com: {command}\nOu compare com outra solução, mesmo a de um chatbot: --opinion ARQUIVO\n"
    );
    format!("{lead}\n{}\n{advice}", report::questions(&report.questions, locale))
}

/// The part of the command line that repeats this check.
fn subject_and_flags(Check { subject, judging, .. }: &Check) -> String {
    let words: Vec<String> = [&subject.problem].into_iter().chain(&subject.solution).map(shell_word).collect();
    words.join(" ") + &judging.as_flags()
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
    let command = |name: &str, input: &Path| {
        format!("gabarito {name} {} --input {}", subject_and_flags(arguments), shell_word(input))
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
