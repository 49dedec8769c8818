//! The values that a wrong literal may have been meant as.

use gabarito_runner::regex;
use gabarito_syntax::{Kind, SourceFile, nodes};

/// Each costs a mutant for every literal.
const MAX_OF_A_KIND: usize = 10;

/// As they are written in code, texts and characters without their quotes.
#[derive(Default)]
pub(crate) struct Constants {
    pub numbers: Vec<String>,
    pub characters: Vec<String>,
    /// Short lines of the answer.
    pub lines: Vec<String>,
}

impl Constants {
    /// From the statement, the program, and a test that the student may see.
    pub fn of(statement: &str, files: &[SourceFile], input: &str, answer: &str) -> Self {
        let own_numbers = nodes(files, Kind::Number).into_iter().take(200).map(|number| number.text());
        let stated = [statement, answer].map(|text| regex!(r"-?\b\d{1,9}(?:\.\d+)?\b").find_iter(text).take(200));
        let [in_statement, in_answer] = stated.map(|numbers| numbers.map(|number| number.as_str()));
        let numbers = [distinct(own_numbers), distinct(in_statement), distinct(in_answer)].concat();
        let is_plain = |found: &char| (found.is_ascii_graphic() || *found == ' ') && !"\\'\"".contains(*found);
        let shown: Vec<String> =
            answer.chars().chain(input.chars()).take(200).filter(is_plain).map(String::from).collect();
        let is_label = |line: &&str| line.len() <= 60 && line.chars().all(|found| is_plain(&found) && found != '%');
        Self {
            numbers,
            characters: distinct(shown.iter().map(String::as_str)),
            lines: distinct(answer.lines().take(50).filter(is_label)),
        }
    }
}

fn distinct<'t>(texts: impl Iterator<Item = &'t str>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts.filter(|text| seen.insert(*text)).take(MAX_OF_A_KIND).map(String::from).collect()
}
