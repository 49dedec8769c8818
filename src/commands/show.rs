//! `gabarito show`.

use crate::cli::Target;
use crate::exercises::Exercise;
use crate::fatal::Result;
use crate::language;
use crate::terminal::{self, BOLD, WIDTH};

pub fn run(target: &Target) -> Result<()> {
    let exercise = Exercise::required(&target.problem)?;
    let statement = exercise.file(&format!("statement/problem.{}.md", language::current().code()));
    let mut page = markdown(statement.unwrap_or_default());
    for number in 1.. {
        let sample = |ending| exercise.file(&format!("data/sample/{number}.{ending}"));
        let Some((input, answer)) = sample("in").zip(sample("ans")) else { break };
        page += &block(&tr!("Example {number}: input", "Exemplo {number}: entrada"), input);
        page += &block(&tr!("Example {number}: output", "Exemplo {number}: saída"), answer);
    }
    Ok(terminal::print(&page)?)
}

fn block(heading: &str, text: &str) -> String {
    text.lines().fold(format!("\n{BOLD}{heading}{BOLD:#}\n"), |block, line| block + &terminal::escaped(line) + "\n")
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
