//! A program without what it prints to ask for input.

use gabarito_judge::Problem;
use gabarito_runner::{Sources, regex};
use gabarito_syntax::{Edits, Kind, Node, nodes};

/// The sources with their prompts left out and every line in its place, or `None` if they have none.
///
/// A prompt is a text that reads as a request, comes just before a read, and is in none of the stored answers.
pub fn without_prompts(sources: &Sources, problem: &Problem) -> Option<Sources> {
    let small = problem.tests.iter().filter(|test| test.answer.size() < 1 << 20);
    let answers: String = small.filter_map(|test| test.answer.text().ok()).collect();
    let files = sources.parse();
    let line_breaks = |node: Node<'_>| "\n".repeat(node.text().matches('\n').count());
    let mut edits = Edits::default();
    for node in nodes(&files, &[Kind::Call, Kind::ExpressionStatement]) {
        if let Some(arguments) = prompt_of_read(node, &answers) {
            edits.replace(arguments, format!("({})", line_breaks(node)));
        } else if is_print(node) && is_request(node, &answers) && precedes_read(node) {
            let breaks = line_breaks(node);
            edits.replace(node, if node.text().ends_with(';') { format!(";{breaks}") } else { format!("({breaks}0)") });
        }
    }
    (!edits.is_empty()).then(|| sources.edited(&edits))
}

/// The arguments of Python's `input`, which are a prompt by definition, unless an answer has them too.
fn prompt_of_read<'a>(call: Node<'a>, answers: &str) -> Option<Node<'a>> {
    if !call.is(Kind::Call) || !["input", "IO.readln"].contains(&call.callee().as_str()) || call.arguments().is_empty()
    {
        return None;
    }
    let arguments = call.field("arguments")?;
    let is_answer = |text: &Node<'a>| text.text().len() > 4 && answers.contains(text.text().trim_matches(['"', '\'']));
    if arguments.literals().iter().any(is_answer) { None } else { Some(arguments) }
}

fn is_request(print: Node<'_>, answers: &str) -> bool {
    let texts: Vec<&str> = print.literals().into_iter().map(Node::text).collect();
    let pieces = texts.iter().flat_map(|text| regex!(r#"\\.|%\w+|\{.*?\}|["'`]"#).split(text));
    let longest = pieces.map(str::trim).max_by_key(|piece| piece.len());
    let asks = regex!(
        r#"(?i)[:?=>]\s*(?:\\n)?\s*["'`]$|\b(?:digite|informe|insira|entre|escreva|forne[cç]a|enter|input|type|please|give)\b"#
    );
    longest.is_some_and(|text| text.contains(char::is_alphabetic) && !answers.contains(text))
        && texts.iter().any(|text| asks.is_match(text))
}

fn is_print(node: Node<'_>) -> bool {
    node.is(Kind::ExpressionStatement)
        && regex!(r"^(?:printf|puts|print|(?:std::)?cout|System\.out\.print\w*|console\.log|process\.stdout\.write)\b")
            .is_match(node.text())
}

fn precedes_read(print: Node<'_>) -> bool {
    let reads = |node: Node<'_>| {
        regex!(r"\b(?:scanf|f?gets|getchar|getline|input|readLine|readline|readln)\s*\(|\bcin\s*>>|\.next\w*\(")
            .is_match(node.text())
    };
    let is_idle = |node: &Node<'_>| node.is(Kind::Declaration) || node.text().contains("flush") || is_print(*node);
    match print.later_siblings().find(|next| reads(*next) || !is_idle(next)) {
        Some(next) => reads(next),
        // The read may be the loop's own test.
        None => print.enclosing(Kind::Loop).and_then(Node::condition).is_some_and(reads),
    }
}
