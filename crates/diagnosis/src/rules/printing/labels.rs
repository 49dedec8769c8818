//! A fixed text that is not the answer's: `"Cicle"` for `"Circle"`, or a full stop left out.

use gabarito_judge::compare::{readable, words};
use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Kind, Node, literals};

use crate::code::Code;
use crate::evidence::Case;
use crate::evidence::contrasted;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::WrongText, Code::MissingText], stage: Stage::Text, needs: &[], check: Examine::Run(check) };

/// How alike a text and a line must be, from 0 to 1, for the one to be meant as the other.
const ALIKE: f64 = 0.55;

/// The first line that differs, as the answer has it and as it was printed.
struct Lines {
    wanted: String,
    printed: String,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(lines) = differing_lines(case) else { return };
    let mut texts = literals(case.subject.files);
    texts.retain(|text| !is_for_reading(*text));
    let mut pieces: Vec<String> = texts.iter().flat_map(|text| pieces_of(*text)).collect();
    pieces.extend(words(&case.trial.input).take(1000).map(|word| readable(word).into_owned()));
    // Text that the program works out, letter by letter, is no label.
    let is_worked_out = !can_spell(&regex!("-?(?:nan|inf)").replace_all(&lines.printed, "0"), &pieces);
    if texts.is_empty() || is_worked_out || can_spell(&lines.wanted, &pieces) {
        return;
    }
    let [answer, printed_shown] = contrasted(lines.wanted.as_bytes(), lines.printed.as_bytes());
    if let Some(node) = misspelt(case, &texts, &lines) {
        let message = if is_in_printer(case, node) {
            msg!(
                "This line prints {printed_shown} where the answer has {answer}, and no text in the program spells that. Every letter and sign counts.",
                "Esta linha imprime {printed_shown} onde a resposta tem {answer}, e esse texto não aparece no programa. Cada letra e cada sinal contam."
            )
        } else {
            msg!(
                "No text in the program spells the answer's {answer}; this one comes nearest. Every letter and sign counts.",
                "O texto {answer}, da resposta, não aparece no programa; este é o mais parecido. Cada letra e cada sinal contam."
            )
        };
        // That a text is like the answer proves nothing, unless it was printed there or the answer in its place passes.
        let is_proven =
            is_in_printer(case, node) || respelt(node, &lines.wanted).is_some_and(|edits| case.passes_with(&edits));
        let finding = Finding::note(Code::WrongText, message).with("expected", lines.wanted).at(node);
        return findings.add(if is_proven { Proof::Confirmed } else { Proof::Hint }, finding);
    }
    // Words that may come from the input are no label either.
    if regex!(r"[^\W\d_]{2}").is_match(&lines.wanted) && !readable(&case.trial.input).contains(char::is_alphabetic) {
        let message = msg!(
            "The answer has {answer}, and no text in the program spells that: this case is missing, or its text is another.",
            "A resposta tem {answer}, e esse texto não aparece no programa: falta tratar este caso, ou o texto dele é outro."
        );
        findings.add(
            Proof::Observed,
            Finding::note(Code::MissingText, message).with("expected", lines.wanted).at(case.printer()),
        );
    }
}

/// A string with the answer's line as its text.
fn respelt<'a>(literal: Node<'a>, line: &str) -> Option<Edits<'a>> {
    let ending = if literal.text().contains("\\n") { "\\n" } else { "" };
    let is_plain = literal.is(Kind::String) && !line.contains(['"', '\\', '%']);
    is_plain.then(|| Edits::replacing(literal, format!("\"{line}{ending}\"")))
}

fn differing_lines(case: &Case<'_>) -> Option<Lines> {
    let trial = &case.trial;
    if case.ended_badly() || trial.exception.is_some() {
        return None;
    }
    let answer = trial.expected.text();
    let (in_answer, _) = trial.first_difference()?;
    let wanted = line_around(answer, in_answer.min(answer.trim_ascii_end().len().checked_sub(1)?))?;
    let printed = match case.blame.byte() {
        Some(byte) => line_around(&trial.execution.stdout, byte)?,
        None => String::new(),
    };
    Some(Lines { wanted, printed })
}

fn is_in_printer<'a>(case: &Case<'a>, node: Node<'a>) -> bool {
    case.printer().is_some_and(|printer| printer.contains(node))
}

/// The text that was meant as the answer's line, or else the statement that printed something like it.
fn misspelt<'a>(case: &Case<'a>, texts: &[Node<'a>], lines: &Lines) -> Option<Node<'a>> {
    let answers = case.small_answers();
    let squeezed_answers = squeezed(answers);
    let printer = case.printer();
    let is_printed = |text: Node<'a>| printer.is_some_and(|printer| printer.contains(text));
    // A text that some answer has is no misspelling.
    let is_right = |text: Node<'a>| {
        !is_printed(text) && pieces_of(text).iter().all(|piece| squeezed_answers.contains(&squeezed(piece)))
    };
    // Of two that are equally near, the one that was printed wins.
    let nearness = |text: Node<'a>| {
        likeness(&pieces_of(text).join("#"), &lines.wanted) + if is_printed(text) { 0.01 } else { 0.0 }
    };
    let candidates = texts.iter().filter(|text| !is_right(**text)).map(|text| (nearness(*text), *text));
    let node = match candidates.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((nearness, text)) if nearness >= ALIKE => text,
        _ => printer
            .filter(|printer| !printer.literals().is_empty() && likeness(&lines.printed, &lines.wanted) >= ALIKE)?,
    };
    // Where a format's own words are right, what differs is a text that the program worked out.
    let only_passes_on = match node.literals()[..] {
        [format] => {
            regex!("%[cs]").is_match(format.text())
                && pieces_of(format).iter().all(|piece| lines.wanted.contains(piece.trim()))
        }
        _ => false,
    };
    // A line that is right for other inputs is spelt as it should be: what lacks is this input's case.
    let is_another_answer = is_printed(node) && answers.lines().any(|line| line.trim() == lines.printed);
    if only_passes_on || is_another_answer { None } else { Some(node) }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// From 0 to 1, whatever their numbers, spaces and capitals are.
fn likeness(a: &str, b: &str) -> f64 {
    let shape = |text: &str| squeezed(&regex!(r"-?\d+(?:\.\d+)?").replace_all(text, "#")).to_lowercase();
    strsim::normalized_levenshtein(&shape(a), &shape(b))
}

fn line_around(text: &[u8], byte: usize) -> Option<String> {
    let start = text.get(..byte)?.iter().rposition(|&found| found == b'\n').map_or(0, |end| end + 1);
    let line = text[start..].split(|&found| found == b'\n').next()?.trim_ascii();
    (line.len() <= 300).then(|| readable(line).into_owned())
}

fn is_for_reading(literal: Node<'_>) -> bool {
    let Some(parent) = literal.parent() else { return false };
    parent.is("preproc_include")
        || parent.parent().is_some_and(|call| call.is(Kind::Call) && call.callee().ends_with("scanf"))
}

/// A literal's text, cut at its line breaks and at the places for values.
fn pieces_of(literal: Node<'_>) -> Vec<String> {
    let text = literal.text().trim_start_matches(char::is_alphabetic);
    let inner = text
        .get(1..text.len().saturating_sub(1))
        .unwrap_or_default()
        .replace("%%", "\0")
        .replace("\\t", " ")
        .replace("\\n", "\n");
    let cut = regex!(r"%[-+#0]*\d*(?:\.\d*)?[hlL]*[a-zA-Z]|\$?\{[^{}]*\}").replace_all(inner.trim(), "\n");
    cut.split('\n').map(|piece| piece.replace('\\', "").replace('\0', "%")).collect()
}

/// Whether the line can be put together from these pieces and from numbers, spaces aside.
fn can_spell(line: &str, pieces: &[String]) -> bool {
    let line = squeezed(line);
    let pieces: Vec<String> = pieces.iter().map(|piece| squeezed(piece)).collect();
    let mut reached = vec![false; line.len() + 1];
    reached[0] = true;
    for (at, _) in line.char_indices() {
        if reached[at] {
            let digit = regex!(r"^(?:-?\d|\.\d|[eE][-+]\d)").find(&line[at..]).map(|found| found.len());
            let fitting = pieces.iter().filter(|piece| line[at..].starts_with(piece.as_str())).map(String::len);
            fitting.chain(digit).for_each(|length| reached[at + length] = true);
        }
    }
    reached[line.len()]
}
