//! The values that a statement says its input has, in their order, each with its bounds.

use std::sync::LazyLock;

use regex::Regex;

use super::chains::{Chain, NAME, Name, Term, chains};
use super::sections::{Sections, sentences};
use super::spelling::{NUMBER, number};
use super::wording::pattern;

/// One end of a range.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct End {
    pub term: Term,
    /// How many strict comparisons lie between the value and the term.
    pub gap: i64,
}

/// A value of the input, or a list of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    /// `None` where the statement speaks in words, as in "up to 100".
    pub name: Option<Name>,
    /// Whether the ends bound a word's length.
    pub is_length: bool,
    pub lows: Vec<End>,
    pub highs: Vec<End>,
    /// Whether it counts something, as in "N lines".
    pub is_count: bool,
    /// 1 for odd, 0 for even.
    pub remainder: Option<i64>,
    /// The keys of the names that it differs from.
    pub differs_from: Vec<String>,
}

impl End {
    fn number(value: f64) -> Self {
        Self { term: Term::Number(value), gap: 0 }
    }
}

/// The first end that is a number, and its gap.
pub(super) fn numeric(ends: &[End]) -> Option<(f64, i64)> {
    ends.iter().find_map(|end| if let Term::Number(value) = end.term { Some((value, end.gap)) } else { None })
}

impl Value {
    fn named(name: Name) -> Self {
        Self { is_length: name.is_length, name: Some(name), ..Self::default() }
    }

    /// `1 ≤ i ≤ N` bounds N too, but less than `3 ≤ N` does. Ends that are names stay in front.
    fn put_tightest_first(&mut self) {
        let key =
            |end: &End, direction: f64| if let Term::Number(value) = end.term { direction * value } else { f64::MIN };
        self.lows.sort_by(|one, other| key(one, -1.0).total_cmp(&key(other, -1.0)));
        self.highs.sort_by(|one, other| key(one, 1.0).total_cmp(&key(other, 1.0)));
    }

    pub fn is_called(&self, key: &str) -> bool {
        self.name.as_ref().is_some_and(|name| name.key() == key)
    }

    pub fn is_indexed(&self) -> bool {
        self.name.as_ref().is_some_and(|name| name.is_indexed)
    }

    pub fn has_bounds(&self) -> bool {
        !self.lows.is_empty() || !self.highs.is_empty()
    }
}

/// The values, and whether a block of the statement lays them out by name.
pub(super) fn read(sections: &Sections) -> (Vec<Value>, bool) {
    let mut bounded = Vec::new();
    chains(&sections.promises()).iter().for_each(|chain| add_chain(chain, &mut bounded));
    // The story compares values for other reasons too, as in "if A < B".
    chains(&sections.story)
        .iter()
        .filter(|chain| chain.steps.len() > 2)
        .for_each(|chain| add_chain(chain, &mut bounded));
    bounded.iter_mut().for_each(Value::put_tightest_first);
    pass_numbers_on(&mut bounded);

    let block = layout_block(&sections.input);
    let mut values = Vec::new();
    for word in block.iter().flatten() {
        mention(Name::read(word), &bounded, &mut values);
    }
    for text in [&sections.input, &sections.constraints] {
        sentences(text)
            .into_iter()
            .for_each(|sentence| read_sentence(sentence, &bounded, &mut values, block.is_empty()));
    }
    if block.is_empty() {
        bounded.iter().filter_map(|value| value.name.clone()).for_each(|name| _ = mention(name, &bounded, &mut values));
    }
    // Those count through a list, and are no part of the input.
    values.retain(|value| {
        !block.is_empty() || !value.name.as_ref().is_some_and(|name| ["i", "j"].contains(&&*name.stem))
    });
    mark_counts(&sections.input, &mut values);
    mark_differences(&sections.promises(), &mut values);
    (values, !block.is_empty())
}

/// Every term on a name's left bounds it from below, and every one on its right from above.
fn add_chain(chain: &Chain, bounded: &mut Vec<Value>) {
    let ends = |own: usize, others: &mut dyn Iterator<Item = usize>| -> Vec<End> {
        let of_step = |other: usize| {
            let gap = chain.is_strict[own.min(other)..own.max(other)].iter().filter(|&&is_strict| is_strict).count();
            chain.steps[other].iter().map(move |term| End { term: term.clone(), gap: gap as i64 })
        };
        others.flat_map(of_step).filter(|end| end.term != Term::Other).collect()
    };
    for (own, step) in chain.steps.iter().enumerate() {
        for name in step.iter().filter_map(Term::name) {
            let lows = ends(own, &mut (0..own).rev());
            let highs = ends(own, &mut (own + 1..chain.steps.len()));
            let index = bounded.iter().position(|value| value.is_called(&name.key())).unwrap_or_else(|| {
                bounded.push(Value::named(name.clone()));
                bounded.len() - 1
            });
            bounded[index].lows.extend(lows);
            bounded[index].highs.extend(highs);
        }
    }
}

/// From `K ≤ N` and `N ≤ 50`, K is at most 50 even before N is known.
fn pass_numbers_on(bounded: &mut [Value]) {
    let known = bounded.to_vec();
    for value in bounded.iter_mut().filter(|value| numeric(&value.highs).is_none()) {
        let through_name = |end: &End| {
            let Term::Linear { factor, name, offset } = &end.term else { return None };
            let (most, gap) = numeric(&known.iter().find(|other| other.is_called(&name.key()))?.highs)?;
            Some(End { term: Term::Number(most * *factor as f64 + *offset as f64), gap: gap + end.gap })
        };
        value.highs.extend(value.highs.iter().find_map(through_name));
    }
}

/// The names on the lines that have nothing else, as in AtCoder's `N K` and `A_1 A_2 ... A_N`.
fn layout_block(input: &str) -> Vec<Vec<&str>> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[A-Za-z]+\d?(?:_\(?[\dA-Za-z](?:[,+-]? ?\d|,[A-Za-z]|[A-Z]\b)*\)?)?"));
    let is_name = |word: &&str| word.contains('_') || word.trim_end_matches(char::is_numeric).len() <= 2;
    let names = |line| WORD.find_iter(line).map(|word| word.as_str()).collect::<Vec<_>>();
    let is_formula = |line: &&str| line.contains(['≤', '<', '=', '≥', '>']) || !line.is_ascii();
    let lines = input.lines().filter(|line| !is_formula(line)).map(names);
    lines.filter(|words| !words.is_empty() && words.iter().all(is_name)).collect()
}

/// Adds a value of this name, unless there is one. Returns its place.
fn mention(name: Name, bounded: &[Value], values: &mut Vec<Value>) -> usize {
    let find = |among: &[Value], key: &str| among.iter().position(|value| value.is_called(key));
    // `A_1` is one of the `A_i`, unless it has bounds of its own.
    let list = name.stem.trim_end_matches(char::is_numeric);
    let is_of_list = list != name.stem && find(bounded, &name.key()).is_none();
    let name = if is_of_list { Name { stem: list.into(), is_indexed: true, ..name } } else { name };
    find(values, &name.key()).unwrap_or_else(|| {
        let mut value = find(bounded, &name.key()).map_or_else(|| Value::named(name.clone()), |at| bounded[at].clone());
        value.name.iter_mut().for_each(|own| own.is_indexed |= name.is_indexed);
        values.push(value);
        values.len() - 1
    })
}

/// Adds the names that a sentence brings in, and what it says in words of each.
fn read_sentence(sentence: &str, bounded: &[Value], values: &mut Vec<Value>, may_add: bool) {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
        let range = format!(
            r"\b(?:entre|between|from|of|has|de|com|tem|intervalo) \[?(?<low>{NUMBER})(?: (?:e|and|to|a|até|through) |, ?)(?<high>{NUMBER})"
        );
        let most = r"até|no máximo|máximo de|at most|up to|not? (?:more|greater|longer) than|not exceed(?:ing)?|não maior(?:es)? (?:do )?que|(?:menor(?:es)? ou igua(?:l|is) a|less than or equal to)";
        let below = r"menor(?:es)? (?:do )?que|less than";
        let unit =
            r"(?<unit>(?: \(inclusive\))? (?:[\w-]+ ){0,2}(?:caracteres|letras|characters|letters|digits|dígitos))?";
        let parity = r"\b(?<odd>[ií]mpar|odd)\b|\b(?<even>(?:inteiro|número|é) par|is even|even (?:integer|number))\b";
        let cases = r"(?<cases>(?:número|quantidade|number)(?: [A-Za-z])? (?:de|of) (?:casos|test\w*|data ?sets))";
        pattern(&format!(
            r"(?:{range}|\b(?:{most}) (?<most>{NUMBER})|\b(?:{below}) (?<below>{NUMBER})){unit}|{parity}|{cases}|(?<name>{NAME})"
        ))
    });
    let mut subjects: Vec<usize> = Vec::new();
    let mut is_described = false;
    for found in PHRASE.captures_iter(sentence) {
        let value_of = |group: &str| number(found.name(group)?.as_str());
        if let Some(word) = found.name("name") {
            let name = Name::read(word.as_str());
            let is_known = values.iter().any(|value| value.is_called(&name.key()));
            if is_name_here(&name, sentence, word.range(), bounded) && (may_add || is_known) {
                // Only "A and B are between 1 and 9" speaks of several at once.
                let is_listed = [", ", " e ", " and "].iter().any(|joint| sentence[..word.start()].ends_with(joint));
                if is_described || !is_listed {
                    subjects.clear();
                }
                is_described = false;
                subjects.push(mention(name, bounded, values));
            }
        } else if found.name("cases").is_some() {
            let has_name =
                sentence.split([' ', ',', '(']).skip(1).any(|word| is_capital(word.trim_end_matches(['.', '\n'])));
            if may_add && !has_name && !sentence.contains(['≤', '<']) && values.is_empty() {
                values.push(Value { is_count: true, ..Value::default() });
                subjects = vec![0];
            }
        } else if found.name("odd").or(found.name("even")).is_some() {
            let later = sentence[found.get_match().end()..].split_whitespace().take(2).map(str::to_lowercase);
            let next = later.filter_map(|word| values.iter().position(|value| value.is_called(&word))).next();
            let remainder = i64::from(found.name("odd").is_some());
            if let Some(index) = next.or(subjects.last().copied()) {
                values[index].remainder = Some(remainder);
            } else {
                values.push(Value { remainder: Some(remainder), ..Value::default() });
            }
        } else {
            let below = value_of("below").map(|value| End { term: Term::Number(value), gap: 1 });
            let stated = Value {
                is_length: found.name("unit").is_some()
                    || ["length of", "of length"].iter().any(|words| sentence.contains(words)),
                lows: value_of("low").map(End::number).into_iter().collect(),
                highs: value_of("high").or(value_of("most")).map(End::number).or(below).into_iter().collect(),
                ..Value::default()
            };
            describe(stated, &subjects, values);
            is_described = true;
        }
    }
    join_parity(values);
}

fn is_capital(word: &str) -> bool {
    word.len() == 1 && word.starts_with(|letter: char| letter.is_ascii_uppercase())
}

/// "A", "a", "e" and "o" are words too.
fn is_name_here(name: &Name, sentence: &str, bytes: std::ops::Range<usize>, bounded: &[Value]) -> bool {
    let (before, after) = (sentence[..bytes.start].trim_start_matches([' ', '*', '-', '•']), &sentence[bytes.end..]);
    let is_bounded = bounded.iter().any(|value| value.name.as_ref().is_some_and(|own| own.stem == name.stem));
    if before.ends_with(['\'', '"', '“', '‘']) {
        return false;
    }
    let precedes_word = after.starts_with(' ') && !after.starts_with(" e ") && !after.starts_with(" and ");
    let precedes_word = precedes_word && after[1..].starts_with(char::is_alphanumeric) && !name.is_indexed;
    let is_article = match name.stem.as_str() {
        "A" | "O" | "E" => before.is_empty() && precedes_word && !after.starts_with(" is "),
        "a" | "e" | "o" => precedes_word,
        _ => false,
    };
    !is_article && (is_bounded || is_capital(name.stem.trim_end_matches(char::is_numeric)))
}

/// Gives bounds in words to the values that a sentence has just named, or else makes them a value with no name.
fn describe(stated: Value, subjects: &[usize], values: &mut Vec<Value>) {
    let is_open = |value: &Value| numeric(&value.highs).is_none() && !(value.is_count && stated.is_length);
    let open: Vec<usize> = subjects.iter().copied().filter(|&index| is_open(&values[index])).collect();
    if open.is_empty() {
        return values.push(stated);
    }
    for index in open {
        values[index].is_length = stated.is_length;
        values[index].lows.extend(stated.lows.clone());
        values[index].highs.extend(stated.highs.clone());
    }
}

/// In "an odd integer L", the word comes before the name.
fn join_parity(values: &mut Vec<Value>) {
    let is_bare = |value: &Value| value.name.is_none() && !value.has_bounds() && value.remainder.is_some();
    if let Some(at) = values.iter().position(is_bare).filter(|at| at + 1 < values.len()) {
        values[at].remainder = values.remove(at).remainder;
    }
}

fn mark_counts(input: &str, values: &mut [Value]) {
    static COUNTING: LazyLock<Regex> = LazyLock::new(|| {
        let things = r"linhas|lines|inteiros|integers|números|numbers|valores|values|casos|test cases|palavras|words|caracteres|characters";
        pattern(&format!(
            r"\b([A-Za-z])(?: ?[-+] ?1)? (?:\w+[- ]separated |following |subsequent |próximas )?(?:{things})\b|_\(?(?:\w,)?([A-Z]|[nmkq])"
        ))
    });
    for found in COUNTING.captures_iter(input) {
        let key = found.iter().skip(1).flatten().next().map(|name| name.as_str()).unwrap_or_default();
        let counting = values.iter_mut().filter(|value| value.name.as_ref().is_some_and(|name| name.stem == key));
        counting.for_each(|value| value.is_count = true);
    }
}

fn mark_differences(text: &str, values: &mut [Value]) {
    static DIFFERENCE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("({NAME}) *≠ *({NAME})")));
    for found in DIFFERENCE.captures_iter(text) {
        let [one, other] = [&found[1], &found[2]].map(|written| Name::read(written).key());
        for (own, other) in [(&one, &other), (&other, &one)] {
            values
                .iter_mut()
                .filter(|value| value.is_called(own))
                .for_each(|value| value.differs_from.push(other.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::infer::spelling::plain;

    #[test]
    fn bounds_as_statements_write_them() {
        let cases = [
            ("N (1 ≤ N ≤ 10^5)", "N 1 100000"),
            (r"$$$1 \le n \le 2 \cdot 10^{5}$$$", "n 1 200000"),
            ("(1≤n≤2⋅105) and (−109≤ai≤109)", "n 1 200000, a -1000000000 1000000000"),
            ("0 < X, Y < 1.000.000", "X 0+1 1000000+1, Y 0+1 1000000+1"),
            ("1 ≤ k ≤ n ≤ 10⁶", "k 1 n 1000000, n k 1 1000000"),
            ("2 ≦ K ≦ 25, 0 ≤ S ≤ 3K", "K 2 25, S 0 3K 75"),
            ("an integer 𝑞\n (1≤𝑞≤104\n).", "q 1 10000"),
            ("1≤∣S∣≤10 \n5\n \n", "|S| 1 100000"),
            ("N ≤ 10^3 and A ≤ 105", "N 1000, A 105"),
            ("50 ≥ N > 0", "N 0+1 50"),
            ("um inteiro de até 1000", " 1000"),
            ("N, o número de cartas, de 2 a 300.", "N 2 300"),
            ("Input\nK N\nA_1 ... A_N\nConstraints\n1 ≤ N ≤ 9\nK is between -5 and 5.", "K -5 5, N 1 9, A"),
        ];
        let end = |end: &End| {
            let gap = if end.gap > 0 { format!("+{}", end.gap) } else { String::new() };
            match &end.term {
                Term::Linear { factor: 1, name, .. } => format!(" {}{gap}", name.stem),
                Term::Linear { factor, name, .. } => format!(" {factor}{}{gap}", name.stem),
                Term::Number(number) => format!(" {number}{gap}"),
                Term::Other => unreachable!(),
            }
        };
        let shown = |value: &Value| {
            let name = value.name.as_ref().map_or("", |name| &name.stem);
            let name = if value.is_length { format!("|{name}|") } else { name.into() };
            name + &value.lows.iter().chain(&value.highs).map(end).collect::<String>()
        };
        for (statement, expected) in cases {
            let (values, _) = read(&Sections::of(&plain(statement)));
            assert_eq!(values.iter().map(shown).collect::<Vec<_>>().join(", "), expected, "{statement}");
        }
    }
}
