//! A Markdown statement as LaTeX. Users' text stays text: only maths of known commands is passed on.

use gabarito_runner::regex;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown;

const MATHS_COMMANDS: &str = "le leq ge geq ne neq times cdot cdots ldots dots div pm frac sqrt sum prod log min max gcd \
    bmod pmod lfloor rfloor lceil rceil left right in to infty approx equiv oplus mid text mathrm mathbf binom \
    alpha beta gamma delta epsilon varepsilon lambda mu pi sigma theta";

pub(super) fn statement(title: &str, source: &str) -> String {
    let plain = title.replace(char::is_control, " ");
    let mut latex = format!("\\problemname{{{}}}\n%% plainproblemname: {plain}\n\n", escaped(title));
    let (mut is_code, mut is_first_cell, mut addresses) = (false, true, Vec::new());
    for event in markdown::events(source) {
        latex += &match event {
            Event::Text(code) if is_code => code
                .lines()
                .map(|line| format!("\\noindent\\texttt{{{}}}\\par\n", escaped(line).replace(' ', "~")))
                .collect(),
            Event::Text(text) => escaped(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escaped(&code)),
            Event::InlineMath(formula) => maths(&formula, "$"),
            Event::DisplayMath(formula) => maths(&formula, "$$"),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_code = !is_code;
                "\n".into()
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                addresses.push(dest_url);
                String::new()
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                format!(" (\\texttt{{{}}})", escaped(addresses.pop().as_deref().unwrap_or_default()))
            }
            Event::Start(Tag::Table(columns)) => format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
            Event::Start(Tag::TableCell) => if std::mem::take(&mut is_first_cell) { "{}" } else { " & " }.into(),
            Event::End(row @ (TagEnd::TableHead | TagEnd::TableRow)) => {
                is_first_cell = true;
                if row == TagEnd::TableHead { " \\\\ \\hline\n" } else { " \\\\\n" }.into()
            }
            other => markup(&other).into(),
        };
    }
    latex
}

fn markup(event: &Event<'_>) -> &'static str {
    match event {
        Event::Start(Tag::Heading { .. }) => "\\section*{",
        Event::Start(Tag::Emphasis) => "\\emph{",
        Event::Start(Tag::Strong) => "\\textbf{",
        Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
        Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
        Event::Start(Tag::Item) => "\\item{} ",
        Event::End(TagEnd::Heading(_)) => "}\n",
        Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
        Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
        Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
        Event::End(TagEnd::Table) => "\\end{tabular}\n\n",
        Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) | Event::HardBreak | Event::Rule => "\n\n",
        Event::End(TagEnd::Item) | Event::SoftBreak => "\n",
        _ => "",
    }
}

fn maths(formula: &str, mark: &str) -> String {
    let is_known =
        |command: regex::Match<'_>| MATHS_COMMANDS.split_whitespace().any(|known| known == &command.as_str()[1..]);
    let knows_all = regex!(r"\\[A-Za-z]+").find_iter(formula).all(is_known);
    // `^^5c` is a backslash to TeX.
    let is_plain = formula.is_ascii() && !formula.contains("^^") && !formula.contains(['%', '#', '&', '$']);
    let written = format!("{mark}{formula}{mark}");
    if knows_all && is_plain { written } else { escaped(&written) }
}

fn escaped(text: &str) -> String {
    let escape = |found: char| match found {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{found}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${found}$"),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '≠' => "$\\ne$".into(),
        _ if found.is_control() => " ".into(),
        _ => found.into(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maths_tables_and_links_survive_and_commands_do_not() {
        let cases = [
            ("$1 \\le N_i \\le 10^5$", "$1 \\le N_i \\le 10^5$"),
            ("$\\input{x}$", "\\$\\textbackslash{}input\\{x\\}\\$"),
            ("2*3*4", "2*3*4"),
            ("[OBI](http://a/b_c)", "OBI (\\texttt{http://a/b\\_c})"),
            ("| a | b |\n|---|---|\n| 1 | 2 |", "{ll}\n{}a & b \\\\ \\hline\n{}1 & 2 \\\\\n\\end{tabular}"),
        ];
        for (markdown, latex) in cases {
            assert!(statement("", markdown).contains(latex), "{}", statement("", markdown));
        }
    }
}
