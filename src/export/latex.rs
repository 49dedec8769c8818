//! A Markdown statement as LaTeX. Users' text stays text: nothing in it becomes a command.

pub fn statement(title: &str, markdown: &str) -> String {
    let plain = title.replace(char::is_control, " ");
    let mut latex = format!("\\problemname{{{}}}\n%% plainproblemname: {plain}\n\n", escaped(title));
    let mut is_code = false;
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
            latex += "\n";
        } else if is_code {
            latex += &format!("\\noindent\\texttt{{{}}}\\par\n", escaped(line).replace(' ', "~"));
        } else if line.starts_with('#') {
            latex += &format!("\\section*{{{}}}\n", inline(line.trim_start_matches(['#', ' '])));
        } else if let Some(item) = line.strip_prefix("- ").or(line.strip_prefix("* ")) {
            latex += &format!("\\par -- {}\n", inline(item));
        } else {
            latex += &format!("{}\n", inline(line));
        }
    }
    latex
}

fn inline(text: &str) -> String {
    let marked = |text: &str, mark: &str, command, inner: fn(&str) -> String, outer: &dyn Fn(&str) -> String| {
        let pieces: Vec<&str> = text.split(mark).collect();
        // A mark with a space inside it, as in `a * b * c`, is arithmetic.
        if pieces.len().is_multiple_of(2) || pieces.iter().skip(1).step_by(2).any(|piece| piece.trim() != *piece) {
            return outer(text);
        }
        pieces
            .iter()
            .enumerate()
            .map(|(nth, piece)| if nth % 2 == 0 { outer(piece) } else { format!("\\{command}{{{}}}", inner(piece)) })
            .collect()
    };
    let emphasised = |text: &str| marked(text, "*", "emph", escaped, &escaped);
    marked(text, "`", "texttt", escaped, &|text| marked(text, "**", "textbf", escaped, &emphasised))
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
