//! `gabarito show`.

use gabarito_runner::regex;

use crate::cli::{Judging, Target};
use crate::fatal::Result;
use crate::terminal::{self, BOLD, WIDTH};
use crate::{problems, statement};

pub fn run(target: &Target) -> Result<()> {
    let package = problems::open(&target.problem, &Judging::default())?.package;
    let mut page = format!("{BOLD}{}{BOLD:#}\n\n", terminal::escaped(&statement::title(&package, &target.problem)));
    page += &match statement::file(&package) {
        Some(name) if name.ends_with(".pdf") => {
            tr!("The statement is in {}.\n", "O enunciado está em {}.\n", terminal::escaped(name))
        }
        Some(name) if name.ends_with(".tex") => markdown(&from_latex(&package.text(name)?.unwrap_or_default())),
        Some(name) => markdown(&statement::without_title(&package.text(name)?.unwrap_or_default())),
        None => tr!("It has no statement; add one as statement.md.\n", "Não há enunciado; crie um em statement.md.\n"),
    };
    let problem = &package.problem;
    let (time, memory) = (crate::messages::causes::seconds(problem.limits.time), problem.limits.memory >> 20);
    let time = if problem.calibration.is_some() {
        tr!("{time} or more, by the accepted solutions", "{time} ou mais, conforme as soluções aceitas")
    } else {
        time
    };
    page += &format!("\n{BOLD}{}{BOLD:#}\n{time}; {memory} MB\n", tr!("Limits", "Limites"));
    if let Some(format) = package.text("input.format")? {
        page += &block("input.format", &format);
    }
    for (number, test) in (1..).zip(problem.tests.iter().filter(|test| test.is_example)) {
        page += &block(
            &tr!("Example {number}: input", "Exemplo {number}: entrada"),
            &String::from_utf8_lossy(&test.input.text()?),
        );
        page += &block(
            &tr!("Example {number}: output", "Exemplo {number}: saída"),
            &String::from_utf8_lossy(&test.answer.text()?),
        );
    }
    Ok(terminal::print(&page)?)
}

fn block(heading: &str, text: &str) -> String {
    text.lines().fold(format!("\n{BOLD}{heading}{BOLD:#}\n"), |block, line| block + &terminal::escaped(line) + "\n")
}

/// LaTeX's comments, headings, fonts and escapes as Markdown. Formulas stay as they were written.
fn from_latex(source: &str) -> String {
    let rules = [
        (r"(?m)^\s*(%|\\problemname\b).*\n", ""),
        (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n## $1\n"),
        (r"\\(?:emph|textbf|textit|texttt)\{([^{}]*)\}|\\([#$%&_])", "$1$2"),
        (r"\\(?:par|noindent)\b ?", ""),
    ];
    rules
        .into_iter()
        .fold(source.to_owned(), |text, (pattern, plain)| regex(pattern).replace_all(&text, plain).into_owned())
}

/// Headings in bold and paragraphs refilled; anything else as it was written.
fn markdown(source: &str) -> String {
    let source: Vec<String> = source.lines().map(|line| terminal::escaped(&line.replace('\t', "    "))).collect();
    let paragraphs = source.split(String::is_empty).filter(|lines| !lines.is_empty()).map(|lines| {
        let is_prose =
            lines.iter().all(|line| !line.starts_with(['#', '-', '*', '|', ' ', '\\']) && !line.starts_with("```"));
        if is_prose {
            return textwrap::fill(&lines.join(" "), WIDTH);
        }
        let lines = lines.iter().map(|line| match line.trim_start_matches('#').strip_prefix(' ') {
            Some(heading) if line.starts_with('#') => format!("{BOLD}{heading}{BOLD:#}"),
            _ => line.clone(),
        });
        lines.collect::<Vec<_>>().join("\n")
    });
    paragraphs.collect::<Vec<_>>().join("\n\n") + "\n"
}
