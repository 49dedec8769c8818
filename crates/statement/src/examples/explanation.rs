//! Where an answer ends, when nothing but a line break parts it from the sentences that explain it.

use std::collections::HashSet;

use gabarito_runner::regex;

/// Words that an output is known to have: those of the inputs and of the answers' first lines, and those that the
/// statement quotes.
pub(super) struct Vocabulary(HashSet<String>);

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|found: char| !found.is_alphabetic()).filter(|word| !word.is_empty())
}

/// How many of its words are those that any sentence has.
fn grammar_words(line: &str) -> usize {
    let common = regex!(
        r"(?i)^(?:the|is|are|of|to|in|and|we|you|can|be|this|that|it|for|there|will|with|if|so|as|by|on|not|no|has|have|should|when|note|answer|o|os|de|do|da|que|em|na|é|são|um|uma|para|com|neste|nesse|exemplo|pois|por|não|há)$"
    );
    words(line).filter(|word| common.is_match(word)).count()
}

/// Whether it reads as a sentence.
pub(super) fn is_prose(line: &str) -> bool {
    let count = words(line).filter(|word| word.chars().count() > 1).count();
    let is_closed = line.trim_end().ends_with(['.', ':', '?']);
    count >= 6 && line.contains(char::is_lowercase) || grammar_words(line) >= 2 && count >= 3 || is_closed && count >= 2
}

fn is_formula(line: &str) -> bool {
    regex!(r"\\\w|[=→≤×^]|\d ?[+*/] ?\d.*\.$|, .*\.$").is_match(line)
}

impl Vocabulary {
    pub fn new<'a>(known_lines: impl Iterator<Item = &'a str>, statement: &'a str) -> Self {
        let quoted = regex!(r#"["“][^"“”\n]{1,80}["”]"#).find_iter(statement).map(|found| found.as_str());
        Self(known_lines.chain(quoted).flat_map(words).map(String::from).collect())
    }

    fn knows(&self, line: &str) -> bool {
        words(line).all(|word| self.0.contains(word))
    }

    /// How many of these lines are the answer, and whether that is in doubt. The first is not blank.
    pub fn answer_length(&self, lines: &[&str]) -> (usize, bool) {
        let Some(first) = lines.first() else { return (0, false) };
        let prints_sentences = first.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() >= 2;
        let mut is_doubtful = false;
        for (at, line) in lines.iter().enumerate().skip(1) {
            let follows_gap = lines[at - 1].trim().is_empty();
            let is_new_formula =
                is_formula(line) && !lines[..at].iter().any(|earlier| is_formula(earlier) || earlier.contains(':'));
            if self.knows(line) && !is_new_formula {
                continue;
            }
            let is_closed_otherwise = line.trim_end().ends_with('.') && !first.trim_end().ends_with(['.', ':']);
            if is_prose(line) && (!prints_sentences || follows_gap || is_closed_otherwise) {
                // A sentence of the statement's own language is no answer, unless the answers are sentences too.
                return (at, is_doubtful || prints_sentences || grammar_words(line) == 0);
            }
            if is_new_formula && !first.contains(char::is_alphabetic) {
                return (at, true);
            }
            let is_of_other_kind = !first.contains(char::is_alphabetic) && !lines[at - 1].contains(char::is_alphabetic);
            is_doubtful |= follows_gap || is_prose(line) || is_new_formula || is_of_other_kind;
        }
        (lines.len(), is_doubtful)
    }
}
