//! `gabarito show`.

use gabarito_engine::{Options, Problem, is_solution, statement};
use gabarito_message::{Locale, escaped, tr};
use gabarito_runner::regex;

use crate::cli::Target;
use crate::fatal::Result;
use crate::markdown;
use crate::progress::Progress;
use crate::terminal::{self, BOLD, WIDTH};

pub fn run(target: &Target, locale: Locale) -> Result<()> {
    let opened = Problem::browse(&target.problem, Options::default(), &Progress::new(locale))?;
    let package = &opened.package;
    let mut page = format!("{BOLD}{}{BOLD:#}\n\n", escaped(&opened.title(locale)));
    page += &match statement::file(package, locale) {
        Some(name) if name.ends_with(".pdf") => {
            tr!(locale, "The statement is in {}.\n", "O enunciado está em {}.\n", escaped(name))
        }
        Some(name) if name.ends_with(".tex") => markdown::drawn(&from_latex(&statement::text(package, name)?), WIDTH),
        Some(name) => markdown::drawn(&statement::text(package, name)?, WIDTH),
        None => tr!(
            locale,
            "It has no statement; add one as statement.md.\n",
            "Não há enunciado; crie um em statement.md.\n"
        ),
    };
    let problem = &package.problem;
    let (time, memory) = (locale.seconds(problem.limits.time), problem.limits.memory >> 20);
    let time = if problem.calibration.is_some() {
        tr!(locale, "{time} or more, by the accepted solutions", "{time} ou mais, conforme as soluções aceitas")
    } else {
        time
    };
    page += &format!("\n{BOLD}{}{BOLD:#}\n{time}; {memory} MB\n", tr!(locale, "Limits", "Limites"));
    if let Some(format) = package.text("input.format")? {
        page += &block("input.format", &format);
    }
    for (number, test) in
        (1..).zip(problem.tests.iter().chain(&problem.doubtful).filter(|test| test.is_example && !test.is_hidden))
    {
        page += &block(&tr!(locale, "Example {number}: input", "Exemplo {number}: entrada"), &test.input.text()?);
        page += &block(&tr!(locale, "Example {number}: output", "Exemplo {number}: saída"), &test.answer.text()?);
    }
    Ok(terminal::print(&page)?)
}

/// The problem may also be the one beside a solution.
pub fn request(Target { problem: path }: &Target, locale: Locale) -> Result<()> {
    let progress = Progress::new(locale);
    let beside = if is_solution(path) { Problem::beside(path, Options::default(), &progress)? } else { None };
    let problem = beside.map_or_else(|| Problem::browse(path, Options::default(), &progress), Ok)?;
    let text: String = problem.request(locale)?.lines().map(|line| escaped(&line.replace('\t', " ")) + "\n").collect();
    Ok(terminal::print(&text)?)
}

fn block(heading: &str, text: &str) -> String {
    text.lines().fold(format!("\n{BOLD}{heading}{BOLD:#}\n"), |block, line| block + &escaped(line) + "\n")
}

/// LaTeX's comments, headings, fonts and escapes as Markdown. Formulas stay as they were written.
fn from_latex(source: &str) -> String {
    let rules = [
        (regex!(r"(?m)^\s*(%|\\problemname\b).*\n"), ""),
        (regex!(r"\\(?:sub)*section\*?\{([^{}]*)\}"), "\n## $1\n"),
        (regex!(r"\\(?:emph|textbf|textit|texttt)\{([^{}]*)\}|\\([#$%&_])"), "$1$2"),
        // Markdown would take an indented line for code.
        (regex!(r"(?m)^[ \t]+"), ""),
        (regex!(r"(?m)^\\item\b"), "-"),
        (regex!(r"\\(?:par|noindent)\b ?"), ""),
    ];
    rules.into_iter().fold(source.to_owned(), |text, (pattern, plain)| pattern.replace_all(&text, plain).into_owned())
}
