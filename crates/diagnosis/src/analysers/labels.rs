//! A fixed text that is not the answer's: `"Cicle"` for `"Circle"`, or a full stop left out.

use gabarito_judge::compare::{readable, words};
use gabarito_message::msg;
use gabarito_runner::regex;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::Spot;
use crate::samples::small_answers;

/// How alike a text and a line must be, from 0 to 1, for the one to be meant as the other.
const ALIKE: f64 = 0.55;

pub(crate) fn find<'a>(case: &Case<'a>) -> Option<Clue> {
    let (trial, printer) = (case.trial, case.printer());
    let (in_answer, _) = trial
        .first_difference()
        .filter(|_| !case.ended_badly() && trial.exception.is_none() && !trial.expected.text().is_empty())?;
    let wanted = line_around(
        trial.expected.text(),
        in_answer.min(trial.expected.text().trim_ascii_end().len().checked_sub(1)?),
    )?;
    let printed = case.blame.byte().map_or(Some(String::new()), |byte| line_around(&trial.execution.stdout, byte))?;
    let literals: Vec<Spot<'a>> = case.subject.literals().filter(|literal| !is_for_reading(*literal)).collect();
    let mut pieces: Vec<String> = literals.iter().flat_map(|literal| pieces_of(*literal)).collect();
    pieces.extend(words(&trial.input).take(1000).map(|word| readable(word).into_owned()));
    // Text that the program works out, letter by letter, is no label.
    if literals.is_empty()
        || can_spell(&wanted, &pieces)
        || !can_spell(&regex!("-?(?:nan|inf)").replace_all(&printed, "0"), &pieces)
    {
        return None;
    }
    let shape = |text: &str| {
        regex!(r"-?\d+(?:\.\d+)?").replace_all(text, "#").split_whitespace().collect::<String>().to_lowercase()
    };
    let is_printer = |literal: Spot<'a>| printer.is_some_and(|printer| printer.contains(literal));
    let likeness = |literal: Spot<'a>| {
        strsim::normalized_levenshtein(&shape(&pieces_of(literal).join("#")), &shape(&wanted))
            + if is_printer(literal) { 0.01 } else { 0.0 }
    };
    // A text that some answer has is no misspelling.
    let answers = small_answers(case);
    let squeezed: String = answers.split_whitespace().collect();
    let is_right = |literal: Spot<'a>| {
        !is_printer(literal)
            && pieces_of(literal).iter().all(|piece| squeezed.contains(&piece.split_whitespace().collect::<String>()))
    };
    let nearest = literals
        .iter()
        .filter(|literal| !is_right(**literal))
        .map(|literal| (likeness(*literal), *literal))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|(likeness, _)| *likeness >= ALIKE);
    let by_line = || {
        printer.filter(|printer| {
            !printer.literals().is_empty() && strsim::normalized_levenshtein(&shape(&printed), &shape(&wanted)) >= ALIKE
        })
    };
    // Where a format's own words are right, what differs is a text that the program worked out.
    let only_passes_on = |spot: &Spot<'a>| matches!(spot.literals()[..], [format] if regex!("%[cs]").is_match(format.text()) && pieces_of(format).iter().all(|piece| wanted.contains(piece.trim())));
    // A line that is right for other inputs is spelt as it should be: what lacks is this input's case.
    let is_another_answer = |spot: &Spot<'a>| is_printer(*spot) && answers.lines().any(|line| line.trim() == printed);
    let [answer, printed_shown] = crate::symptoms::contrasted(wanted.as_bytes(), printed.as_bytes());
    if let Some(spot) = nearest
        .map(|(_, literal)| literal)
        .or_else(by_line)
        .filter(|spot| !only_passes_on(spot) && !is_another_answer(spot))
    {
        let message = if printer.is_some_and(|printer| printer.contains(spot)) {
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
        return Some(Clue::new(Weight::Proven, "wrong-text", Some(spot), message).with("expected", wanted));
    }
    let has_word = |text: &str| regex!(r"[^\W\d_]{2}").is_match(text);
    let message = msg!(
        "The answer has {answer}, and no text in the program spells that: this case is missing, or its text is another.",
        "A resposta tem {answer}, e esse texto não aparece no programa: falta tratar este caso, ou o texto dele é outro."
    );
    let is_label = has_word(&wanted) && !readable(&trial.input).contains(char::is_alphabetic);
    is_label.then(|| Clue::new(Weight::Observed, "missing-text", printer, message).with("expected", wanted))
}

fn line_around(text: &[u8], byte: usize) -> Option<String> {
    let start = text.get(..byte)?.iter().rposition(|&found| found == b'\n').map_or(0, |end| end + 1);
    let line = text[start..].split(|&found| found == b'\n').next()?.trim_ascii();
    (line.len() <= 300).then(|| readable(line).into_owned())
}

fn is_for_reading(literal: Spot<'_>) -> bool {
    literal
        .parent()
        .and_then(Spot::parent)
        .is_some_and(|up| up.is(crate::code::CALLS) && up.callee().ends_with("scanf"))
        || literal.enclosing(&["preproc_include"]).is_some()
}

/// A literal's text, cut at its line breaks and at the places for values.
fn pieces_of(literal: Spot<'_>) -> Vec<String> {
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
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let (line, pieces): (String, Vec<String>) = (squeezed(line), pieces.iter().map(|piece| squeezed(piece)).collect());
    let mut reached = vec![false; line.len() + 1];
    reached[0] = true;
    for (at, _) in line.char_indices() {
        if reached[at] {
            let number = regex!(r"^(?:-?\d|\.\d|[eE][-+]\d)").find(&line[at..]).map(|found| found.len());
            let fitting = pieces.iter().filter(|piece| line[at..].starts_with(piece.as_str())).map(String::len);
            fitting.chain(number).for_each(|length| reached[at + length] = true);
        }
    }
    reached[line.len()]
}
