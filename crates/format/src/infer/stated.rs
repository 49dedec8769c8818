//! All that a statement says of its input.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::bounds::{self, Value};
use super::sections::{Sections, sentences};
use super::spelling::{NUMBER, number, plain};
use super::wording::pattern;

/// A real statement is a few kilobytes. Past this come a page's menus and comments.
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Stated {
    /// In the order of the input.
    pub values: Vec<Value>,
    /// Whether `values` come from a block that lays out the whole input.
    pub has_layout: bool,
    /// A name, and the most that its values add up to over all cases.
    pub sum: Option<(String, f64)>,
    /// The least value, if the statement calls the values positive, or not negative.
    pub least: Option<f64>,
    pub says_distinct: bool,
    /// Whether it counts something as "N-1 integers" does.
    pub counts_one_less: bool,
    pub says_end_of_file: bool,
    pub says_several_cases: bool,
    pub says_several_lines: bool,
    /// Words that it lists together, as in "P, M or G".
    pub lists: Vec<Vec<String>>,
    /// The same for numbers, as in "0 or 1".
    pub alternatives: Vec<Vec<String>>,
    pub says_acyclic: bool,
    /// The numbers by which it counts things, as in "ten values".
    pub numbers: BTreeSet<usize>,
    /// Its sentences that speak of stopping.
    endings: Vec<String>,
}

macro_rules! says {
    ($text:expr, $source:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| pattern($source));
        PATTERN.is_match($text)
    }};
}

impl Stated {
    pub fn read(statement: &str) -> Self {
        if statement.is_empty() {
            return Self::default();
        }
        let text = plain(&statement[..statement.floor_char_boundary(MAX_BYTES)]);
        let sections = Sections::of(&text);
        let promises = sections.promises();
        let all = format!("{}\n{promises}", sections.story);
        let (values, has_layout) = bounds::read(&sections);
        let speaks_of_stopping = |sentence: &&str| {
            says!(
                sentence,
                r"(?i)termin|encerr|\bpar(?:e|ar)\b|até que|\bf(?:im|inal)|últim|\bstop|until|\bend|\blast\b|finish"
            )
        };
        Self {
            values,
            has_layout,
            sum: sum(&promises),
            least: least(&promises),
            says_distinct: says!(
                &promises,
                r"(?i)distin[ct]|different\b|diferentes|(?:não|sem|nenhum)[^.\n]{0,25}repe|are unique|permuta|_i *≠ *\w_j"
            ),
            counts_one_less: says!(&promises, r"\b[A-Za-z] ?- ?1 +\p{L}{4}|_[A-Za-z]-1"),
            says_end_of_file: says!(&promises, r"(?i)\bEOF\b|f(?:im|inal) d[eo] arquivo|end[- ]of[- ](?:the )?file"),
            says_several_cases: says!(
                &promises,
                r"(?i)(?:vários|diversos|múltiplos) (?:casos|conjuntos)|(?:several|many|multiple) (?:test|data ?sets|cases)|casos de teste|test cases"
            ),
            says_several_lines: says!(
                &promises,
                r"(?i)segunda linha|second line|(?:duas|três|quatro) linhas|(?:two|three|four) lines"
            ),
            lists: lists(&all),
            alternatives: alternatives(&promises),
            says_acyclic: says!(&promises, r"(?i)ac[iíy]cli|\bDAG\b|\b(?:not?|não|sem)\b[^.\n]{0,30}c[iy]cl"),
            numbers: counting_numbers(&all),
            endings: sentences(&all).into_iter().filter(speaks_of_stopping).map(String::from).collect(),
        }
    }

    /// Forgets the names that are really words of the input, as in "a line with N, S, L or O".
    pub fn knowing_words(mut self, is_of_input: impl Fn(&str) -> bool) -> Self {
        let is_word = |value: &Value| value.name.as_ref().is_some_and(|name| is_of_input(&name.stem));
        let is_listed = |value: &Value| self.lists.iter().flatten().any(|item| value.is_called(&item.to_lowercase()));
        self.values.retain(|value| self.has_layout || value.has_bounds() || !is_word(value) || !is_listed(value));
        self
    }

    /// Whether a sentence speaks of stopping, and names this value other than as a bound.
    pub fn may_stop_at(&self, value: &str) -> bool {
        self.endings.iter().any(|sentence| {
            let mut words =
                sentence.split_whitespace().map(|word| word.trim_matches(['.', ',', '(', ')', '"', '“', '”', '\'']));
            words.any(|word| word == value) && !sentence.contains(['≤', '<'])
                || value.starts_with('-') && sentence.contains("negativ")
                || value == "0" && sentence.contains("zero")
        })
    }
}

fn sum(text: &str) -> Option<(String, f64)> {
    static SUM: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"(?:[Ss]um|[Ss]oma) (?:of|de|dos)(?: the| all| valores| values| of| de)* ([A-Za-z])(?:_?[a-z])?\b";
        pattern(&format!(r"{name}[^.\n]{{0,60}}?({NUMBER})"))
    });
    let found = SUM.captures(text)?;
    Some((found[1].to_lowercase(), number(&found[2])?))
}

fn alternatives(text: &str) -> Vec<Vec<String>> {
    static EITHER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-?\b\d+(?:, -?\d+)*,? (?:ou|or) -?\d+\b"));
    let numbers =
        |list: &str| list.split([' ', ',']).filter(|word| word.parse::<i64>().is_ok()).map(String::from).collect();
    EITHER.find_iter(text).map(|list| numbers(list.as_str())).collect()
}

fn counting_numbers(text: &str) -> BTreeSet<usize> {
    const IN_WORDS: [&str; 8] =
        ["three três", "four quatro", "five cinco", "six seis", "seven sete", "eight oito", "nine nove", "ten dez"];
    static COUNTING: LazyLock<Regex> = LazyLock::new(|| {
        let things =
            "linhas|lines|inteiros|integers?|números|numbers|valores|values|notas|elementos|elements|posições|rows";
        pattern(&format!(
            r"(?i)\b(\w+) (?:(?:floating.point|positive|real|space.separated|more|\(\w+\)) )?(?:{things})\b"
        ))
    });
    let value = |word: &str| {
        let nth = IN_WORDS.iter().position(|words| words.split(' ').any(|known| known == word.to_lowercase()));
        word.parse().ok().or(nth.map(|nth| nth + 3))
    };
    COUNTING.captures_iter(text).filter_map(|found| value(&found[1])).collect()
}

fn least(text: &str) -> Option<f64> {
    if says!(text, r"(?i)(?:não|non)[- ]?negativ|natura(?:l|is)\b") {
        return Some(0.0);
    }
    (says!(text, "(?i)positiv") && !says!(text, "(?i)negativ")).then_some(1.0)
}

fn lists(text: &str) -> Vec<Vec<String>> {
    const ITEM: &str = r#"["'“‘]([^\s"'”’]+)["'”’]|([\w#.+*/-]*[\w#+*/-]|\.)"#;
    const JOINT: &str = r",? (?:ou|or|e|and) |, ?";
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        let next = format!(", ?(?:{ITEM})");
        let last = format!("(?:(?:,? (?:ou|or) (?:{ITEM}))+|,? (?:e|and) (?:{ITEM}))");
        // In "a colour, white or red", the colour is no item.
        let noun = r"(?:\b(?i:uma?|an?|o|the|sua|seu|its) \p{Ll}{3,}, )?";
        pattern(&format!("{noun}(?<list>(?:{ITEM})(?:(?:{next})*{last}|(?:{next})+))"))
    });
    static ITEMS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?:{ITEM})(?:{JOINT})?")));
    let item = |found: regex::Captures<'_>| Some(found.get(1).or(found.get(2))?.as_str().to_owned());
    LIST.captures_iter(text).map(|found| ITEMS.captures_iter(&found["list"]).filter_map(item).collect()).collect()
}

#[test]
fn what_is_said_in_words() {
    let stated = Stated::read("Each is 'P', 'M' or 'G', and positive. The sum of n over all cases is at most 2⋅105.");
    assert_eq!(stated.lists[0][..3], ["P", "M", "G"]);
    assert_eq!(lists("Uma cor, branco ou azul, nos tamanhos usuais."), [["branco", "azul"]]);
    assert_eq!((stated.least, stated.sum), (Some(1.0), Some(("n".into(), 2e5))));
}
