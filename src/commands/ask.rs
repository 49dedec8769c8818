//! Putting questions on the terminal.

use std::io::stdin;

use gabarito_engine::{Problem, Question};
use gabarito_message::{Locale, Message, shown_path, tr};

use crate::fatal::Result;
use crate::report;
use crate::terminal::{self, filled};

/// What the student says of an output. Only whole words are commands, since "s" or "y" may well be an answer.
#[derive(Debug, PartialEq, Eq)]
enum Reply {
    Right,
    OpinionIsRight,
    DoesNotKnow,
    /// The first line of the right output.
    Answer(String),
}

impl Reply {
    fn read(line: &str) -> Self {
        match line.trim().to_lowercase().replace(['\'', '’'], "").as_str() {
            "right" | "certo" | "certa" => Self::Right,
            "opinion" | "opinião" | "opiniao" => Self::OpinionIsRight,
            "dont know" | "i dont know" | "não sei" | "nao sei" | "?" => Self::DoesNotKnow,
            _ => Self::Answer(format!("{}\n", line.trim_end())),
        }
    }
}

/// `None` at the end of the input.
fn next_line() -> Option<String> {
    stdin().lines().next()?.ok()
}

/// Whether the user says yes to running opinions despite `risk`.
pub fn accepts(risk: &Message, locale: Locale) -> bool {
    let question =
        locale.pick("Run the opinions anyway? Type yes or no.", "Executar as opiniões mesmo assim? Digite sim ou não.");
    terminal::tell(&(filled(risk.get(locale)) + question));
    next_line().is_some_and(|line| ["yes", "y", "sim", "s"].contains(&line.trim().to_lowercase().as_str()))
}

/// Asks until the questions end, or an answer goes against the program. Returns whether any answer was kept.
pub fn ask(problem: &mut Problem, questions: &[Question], locale: Locale) -> Result<bool> {
    let is_tall = |text: &str| text.trim().contains('\n');
    let tests = &problem.package.problem.tests;
    let has_tall_answers = tests.iter().any(|test| test.answer.text().is_ok_and(|answer| is_tall(&answer)));
    let mut has_kept = false;
    for question in questions {
        let takes_lines = has_tall_answers || is_tall(&question.output);
        let table = report::questions(std::slice::from_ref(question), locale);
        terminal::print(&format!("\n{table}\n{}> ", filled(&instructions(question, takes_lines, locale))))?;
        let Some(line) = next_line() else { break };
        if line.trim().is_empty() {
            continue;
        }
        let answer = match (Reply::read(&line), &question.opinion) {
            (Reply::Right, _) => Some(question.output.clone()),
            (Reply::OpinionIsRight, Some(opinion)) => Some(opinion.clone()),
            (Reply::OpinionIsRight, None) => continue,
            (Reply::DoesNotKnow, _) => None,
            (Reply::Answer(first), _) if takes_lines => Some(first + &more_lines()),
            (Reply::Answer(only), _) => Some(only),
        };
        problem.keep_answer(&question.input, answer.as_deref())?;
        has_kept = true;
        if answer.is_some_and(|answer| !answer.split_whitespace().eq(question.output.split_whitespace())) {
            break;
        }
    }
    if has_kept {
        let folder = shown_path(&problem.answers_folder);
        terminal::print(&tr!(
            locale,
            "\nYour answers are kept in {folder}.\n\n",
            "\nAs suas respostas ficam em {folder}.\n\n"
        ))?;
    }
    Ok(has_kept)
}

/// Up to a blank line.
fn more_lines() -> String {
    std::iter::from_fn(next_line).take_while(|line| !line.trim().is_empty()).map(|line| line + "\n").collect()
}

fn instructions(question: &Question, takes_lines: bool, locale: Locale) -> String {
    let opinion = if question.opinion.is_some() {
        locale.pick(", \"opinion\" if that one is right", ", \"opinião\" se ela é que está certa")
    } else {
        ""
    };
    let ending =
        if takes_lines { locale.pick(", ended by an empty line", ", terminada por uma linha vazia") } else { "" };
    tr!(
        locale,
        "Is your output right? Type \"right\"{opinion}, \"don't know\", or the right output{ending}.",
        "A sua saída está certa? Digite \"certo\"{opinion}, \"não sei\", ou a saída certa{ending}."
    )
}
