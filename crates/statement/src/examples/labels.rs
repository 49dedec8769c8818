//! The lines that head examples and their parts.

use gabarito_runner::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// "Examples".
    Section,
    Input,
    Output,
    /// "Input Sample" and "Output Sample", over a table.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub kind: Kind,
    /// Whether it says "example" itself. A bare "Input" also heads the description of the input.
    pub is_of_example: bool,
    pub has_number: bool,
    pub is_in_capitals: bool,
}

impl Label {
    pub fn of(line: &str) -> Option<Self> {
        if line.len() > 80 || line.contains('\n') {
            return None;
        }
        let lowered = line.to_lowercase().replace("copiar", " ").replace("copy", " ");
        let lowered = lowered.replace("入力例", "sample input").replace("出力例", "sample output");
        let is_filler = |word: &&str| {
            [
                "", "de", "da", "do", "para", "a", "o", "e", "for", "the", "of", "and", "standard", "padrão",
                "esperada", "expected",
            ]
            .contains(word)
        };
        let words: Vec<&str> =
            lowered.split(|found: char| !found.is_alphabetic()).filter(|word| !is_filler(word)).collect();
        let count = |pattern: &regex::Regex| words.iter().filter(|word| pattern.is_match(word)).count();
        let examples = count(regex!("^(?:e[x]?[ae]mpl[eo]s?|samples?)$"));
        let inputs = count(regex!("^(?:entradas?|inputs?|insert)$"));
        let outputs = count(regex!("^(?:sa[ií]das?|outputs?|expect)$"));
        let kind = match (inputs, outputs) {
            _ if words.is_empty() || examples + inputs + outputs < words.len() => return None,
            (0, 0) => Kind::Section,
            (_, 0) => Kind::Input,
            (0, _) => Kind::Output,
            // "Output for the Sample Input".
            _ if regex!(r"^\W*(?:output|sa[ií]da) (?:for|para|of|d[aeo])\b").is_match(&lowered) => Kind::Output,
            _ => Kind::Both,
        };
        Some(Self {
            kind,
            is_of_example: examples > 0,
            has_number: line.contains(char::is_numeric),
            is_in_capitals: !line.contains(char::is_lowercase),
        })
    }

    /// Whether they are written alike, as a page's own labels are and its data is not: "ENTRADA 10" under "Entrada".
    pub fn is_styled_as(self, other: Self) -> bool {
        if self.is_of_example || other.is_of_example {
            return self.is_of_example == other.is_of_example;
        }
        self.has_number == other.has_number && self.is_in_capitals == other.is_in_capitals
    }
}

/// Whether a line heads what follows the examples, or explains one.
pub(super) fn ends_example(line: &str) -> bool {
    let written = line.trim().trim_matches(['#', '*', ' ']);
    const HEADING: &str = r"^(?:Notes?|Hints?|Source|Constraints|Restri[cç][oõ]es|Submit|Submeter|References?|Referências|Créditos|Observa[cç][oõ]es|Dicas?):?$";
    const START: &str = r"^(?:Explanation|Explica[cç][aã]o|Observa[cç][aã]o|Added by|Writer:|Source limit|Informações sobre a pontuação|<{4,} FINISH|\[Ver no )";
    regex!(&format!("{HEADING}|{START}")).is_match(written)
}

/// These lines as one text, without the blank ones around them.
pub(super) fn joined<S: AsRef<str>>(lines: &[S]) -> String {
    let text = lines.iter().map(|line| line.as_ref().trim_end()).collect::<Vec<_>>().join("\n");
    let text = text.trim_matches('\n');
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}
