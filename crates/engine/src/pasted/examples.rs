//! The examples of a pasted statement. One that is cut wrongly would fail a right solution, so in doubt there is none.

use gabarito_format::infer::{Example, speaks_of_blank_lines};
use gabarito_message::{Message, msg};
use gabarito_runner::regex;

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    /// "Examples".
    Section,
    /// "Input", which before the examples heads a description. Whether it says "example" itself.
    Input(bool),
    Output,
    /// "Input Sample" and "Output Sample", over a table.
    Both,
    End,
}

fn word_count(line: &str) -> usize {
    line.split_whitespace().filter(|word| word.trim_end_matches(['.', ',']).chars().all(char::is_alphabetic)).count()
}

fn is_prose(line: &str) -> bool {
    word_count(line) >= 6
}

/// `next` is the next line that is not blank.
fn heading(line: &str, next: &str) -> Option<Heading> {
    let written = line.trim().trim_matches(['#', '*', ':', ' ']);
    let line = written.to_lowercase();
    // Outputs often speak of notes too: marks, and money.
    if regex!(r"^(?:notes?|notas?)\b").is_match(&line) {
        let is_alone = ["Nota", "Notas"].contains(&written) && word_count(next) >= 4;
        return (["Note", "Notes"].contains(&written) || is_alone || is_prose(written)).then_some(Heading::End);
    }
    let line = line.trim_end_matches("copy").trim_end_matches("copiar").trim_end_matches([':', ' ']);
    if regex!(r"^(?:explanation|explica[cç][aã]o|observa[cç][aã]o|added by|restri[cç][oõ]es|constraints|submit|submeter|hint|source limit)\b").is_match(line) {
        return Some(Heading::End);
    }
    let words: Vec<&str> = line
        .split(|found: char| !found.is_alphabetic())
        .filter(|word| !["", "de", "da", "do", "for", "the", "standard"].contains(word))
        .collect();
    let count = |pattern: &regex::Regex| words.iter().filter(|word| pattern.is_match(word)).count();
    let [samples, inputs, outputs] = [
        regex!("^(?:exemplos?|examples?|samples?)$"),
        regex!("^(?:entradas?|input)$"),
        regex!("^(?:sa[ií]das?|output)$"),
    ]
    .map(count);
    match (inputs, outputs) {
        _ if words.is_empty() || samples + inputs + outputs < words.len() => None,
        (0, 0) => Some(Heading::Section),
        (_, 0) => Some(Heading::Input(samples > 0)),
        (0, _) => Some(Heading::Output),
        _ => Some(Heading::Both),
    }
}

fn joined(lines: &[&str]) -> String {
    let text = lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n");
    format!("{}\n", text.trim_matches('\n'))
}

pub(super) fn read(text: &str) -> (Vec<Example>, Vec<Message>) {
    let mut parts: Vec<(Heading, Vec<&str>)> = Vec::new();
    let lines: Vec<&str> =
        text.lines().filter(|line| !["Copy", "Copiar", "```", "```text"].contains(&line.trim())).collect();
    for (at, &line) in lines.iter().enumerate() {
        let next = lines[at + 1..].iter().take(4).find(|next| !next.trim().is_empty());
        match (heading(line, next.unwrap_or(&"")), parts.last_mut()) {
            (Some(Heading::Output), Some((kind @ Heading::Input(true), lines)))
                if lines.iter().all(|line| line.trim().is_empty()) =>
            {
                *kind = Heading::Both
            }
            (Some(kind), _) => parts.push((kind, Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) => {}
        }
    }
    let mut inputs = (0..parts.len()).filter(|&nth| parts[nth].0 == Heading::Input(false));
    let first = parts
        .iter()
        .position(|(kind, _)| matches!(kind, Heading::Section | Heading::Input(true) | Heading::Both))
        // With no word for them, the examples start where "Input" comes again.
        .or_else(|| inputs.nth(1))
        .unwrap_or(parts.len());
    let spaces_output =
        parts[..first].iter().any(|(kind, lines)| *kind == Heading::Output && speaks_of_blank_lines(&lines.join(" ")));
    let spaces_input =
        parts[..first].iter().any(|(kind, lines)| *kind != Heading::Output && speaks_of_blank_lines(&lines.join(" ")));
    let blank_lines = match (spaces_input, spaces_output) {
        (false, false) => BlankLines::BetweenCells,
        (false, true) => BlankLines::InOutput,
        (true, _) => BlankLines::Anywhere,
    };
    let (mut examples, mut doubts) = (Vec::new(), Vec::new());
    for (nth, (kind, lines)) in parts.iter().enumerate().skip(first) {
        match (kind, parts.get(nth + 1)) {
            (Heading::Input(_), Some((Heading::Output, output))) => examples.push(Example { input: joined(lines), answer: joined(without_prose(output)) }),
            (Heading::Both, _) => match table(without_prose(lines), blank_lines) {
                Some(rows) => examples.extend(rows),
                None => doubts.push(msg!(
                    "In the table of examples, nothing tells where an input ends and its output starts. Write \"Input\" and \"Output\" on lines of their own above each, in place of the table's headings.",
                    "Na tabela de exemplos, nada indica onde acaba uma entrada e começa a saída. Escreva \"Entrada\" e \"Saída\" em linhas próprias acima de cada uma, no lugar do cabeçalho da tabela."
                )),
            },
            _ => {}
        }
    }
    examples.retain(|example| !example.answer.trim().is_empty());
    (examples, doubts)
}

/// Without the explanation that may follow an output, after a blank line.
fn without_prose<'a, 'b>(lines: &'a [&'b str]) -> &'a [&'b str] {
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    let end = (start + 1..lines.len()).find(|&at| lines[at - 1].trim().is_empty() && is_prose(lines[at]));
    &lines[..end.filter(|_| !is_prose(lines[start])).unwrap_or(lines.len())]
}

/// Where a table's blank lines may be, by what the statement says.
#[derive(Clone, Copy, PartialEq)]
enum BlankLines {
    BetweenCells,
    InOutput,
    Anywhere,
}

/// A copied table has a tab or a blank line between its cells.
fn table(lines: &[&str], blank_lines: BlankLines) -> Option<Vec<Example>> {
    let text = lines.join("\n");
    let cells: Vec<String> =
        regex!(r"\s*\t\s*|\n(?: *\n)+").split(text.trim()).map(|cell| joined(&Vec::from_iter(cell.lines()))).collect();
    // Blank lines inside a cell would put unlike texts in one column.
    let look = |cell: &String| cell.split_whitespace().next().is_some_and(|word| word.parse::<f64>().is_ok());
    let start = |cell: &String| cell.split_whitespace().next().map(|word| word.replace(char::is_numeric, ""));
    let (inputs, answers): (Vec<&String>, Vec<&String>) =
        (cells.iter().step_by(2).collect(), cells.iter().skip(1).step_by(2).collect());
    let is_regular = inputs.len() == answers.len() && inputs.iter().all(|input| look(input) == look(inputs[0]));
    let has_spaced_cases = cells.len() > 2
        && cells[1..].iter().all(|cell| !look(cell) && start(cell) == start(&cells[1]))
        && start(&cells[0]) != start(&cells[1]);
    let may_be_split = cells.len() > 2 && blank_lines != BlankLines::BetweenCells;
    // An input of several cases has a line for each of its output's blocks, and one that counts or ends them.
    let has_blocks = may_be_split && blank_lines == BlankLines::InOutput && cells[0].lines().count() > cells.len() - 1;
    if has_spaced_cases || has_blocks {
        return Some(vec![Example { input: cells[0].clone(), answer: cells[1..].join("\n") }]);
    } else if may_be_split {
        return None;
    }
    is_regular.then(|| {
        inputs
            .into_iter()
            .zip(answers)
            .map(|(input, answer)| Example { input: input.clone(), answer: answer.clone() })
            .collect()
    })
}
