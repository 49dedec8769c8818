//! The bounds that a statement gives: `1 ≤ N ≤ 10^5`, `2⋅10^5`, "até 1000".

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::wording::{count_of_cases, pattern};

/// One end of a range.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum End {
    Number(f64),
    /// Another value, plus this.
    Name(String, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bound {
    /// In lower case, and without its subscript. Empty where the statement speaks in words.
    pub name: String,
    /// Whether it is written as one of many, as `a_i` is.
    pub is_indexed: bool,
    /// Whether it is a length, as `|s|` is.
    pub is_length: bool,
    pub low: Option<End>,
    pub high: End,
}

#[derive(Default)]
pub(super) struct Stated {
    /// In the order of the text.
    pub bounds: Vec<Bound>,
    /// A name, and the most that its values add up to over all cases.
    pub sum: Option<(String, f64)>,
    /// Whether the input starts with a count of cases that none of the bounds is for.
    pub has_free_count: bool,
}

/// Ways of writing, each made plain, in this order.
static SPELLINGS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let spellings = [
        (r"\\(?:leqslant|leq?)|≤|⩽|<=|&le;", "≤"),
        (r"\\lt", "<"),
        (r"\\(?:cdot|times)|[⋅·×∗]", "*"),
        (r"[−–]", "-"),
        (r"\\[,;! ]|[${}\u{200B}\u{2061}]|\\(?:text|mathit|mathrm|left|right|\(|\))", ""),
        (r"[\u{A0}\u{2009}\u{202F}]", " "),
        (r"(\d) ?[*xX] ?10", "${1}*10"),
        (r"\*\*", "^"),
        (
            r"\b(\d{1,3})[.,]?? ?[.,](000)[.,](000)[.,](000)\b|\b(\d{1,3})[., ](000)[., ](000)\b|\b(\d{1,3})[., ](000)\b",
            "$1$2$3$4$5$6$7$8$9",
        ),
    ];
    spellings.into_iter().map(|(from, to)| (pattern(from), to)).collect()
});

const NUMBER: &str = r"-? ?\d+(?:\.\d+)?(?:\*10\^?\d{1,2}|\^\d{1,2}(?: ?- ?1\b)?|[eE]\d{1,2})?";
const NAME: &str = r"\|?[A-Za-z][A-Za-z0-9_]{0,11}(?:\[\w\])*\|?";

fn plain(statement: &str) -> String {
    let (mut text, mut is_raised) = (String::new(), false);
    for found in statement.chars() {
        let raised = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == found);
        text.extend((raised.is_some() && !is_raised).then_some('^'));
        text.push(raised.map_or(found, |digit| char::from(b'0' + digit as u8)));
        is_raised = raised.is_some();
    }
    SPELLINGS.iter().fold(text, |text, (from, to)| from.replace_all(&text, *to).into_owned())
}

fn number(text: &str) -> Option<f64> {
    let text = text.replace(' ', "");
    if let Some(rest) = text.strip_prefix('-') {
        return number(rest).map(|size| -size);
    } else if let Some(power) = text.strip_suffix("-1") {
        return Some(number(power)? - 1.0);
    } else if let Some((factor, exponent)) = text.split_once("*10") {
        return format!("{factor}e{}", exponent.trim_start_matches('^')).parse().ok();
    } else if let Some((base, exponent)) = text.split_once('^') {
        return Some(base.parse::<f64>().ok()?.powi(exponent.parse().ok()?));
    }
    // A copy from a web page flattens 10^5 to 105, and 2^31 to 231.
    match text.parse::<u32>() {
        Ok(flat @ 103..=109) => Some(10f64.powi(flat as i32 - 100)),
        Ok(flat @ (1012 | 1015 | 1018)) => Some(10f64.powi(flat as i32 - 1000)),
        Ok(flat @ (231 | 232)) => Some(2f64.powi(flat as i32 - 200)),
        _ => text.parse().ok(),
    }
}

fn end(text: &str, nudge: i64) -> Option<End> {
    let name = || {
        let (name, less) = text.split_once('-').map_or((text, 0), |(name, _)| (name, -1));
        Some(End::Name(name.trim().to_lowercase(), less + nudge)).filter(|_| name.starts_with(char::is_alphabetic))
    };
    number(text)
        .map(|value| End::Number(if text.contains('.') && !text.contains('*') { value } else { value + nudge as f64 }))
        .or_else(name)
}

fn of_chain(found: &Captures<'_>) -> Vec<Bound> {
    let is_strict = |sign: &str| i64::from(found.name(sign).is_some_and(|sign| sign.as_str() == "<"));
    let low = found.name("low").and_then(|low| end(low.as_str(), is_strict("above")));
    let names = found["names"]
        .split([',', '≤', '<'])
        .flat_map(|part| part.split(" e "))
        .flat_map(|part| part.split(" and "))
        .map(str::trim);
    let bound = |written: &str| {
        let name = written.trim_matches('|').to_lowercase();
        let stem = name.split(['_', '[']).next()?;
        let stem = if stem.len() == 2 { stem.trim_end_matches(['i', 'j']) } else { stem };
        let (is_indexed, is_length) =
            (stem.len() < name.len() && !name.ends_with(char::is_numeric), written.starts_with('|'));
        Some(Bound {
            name: if is_indexed { stem.into() } else { name.replace('_', "") },
            is_indexed,
            is_length,
            low: low.clone(),
            high: end(&found["high"], -is_strict("below"))?,
        })
    };
    names.filter_map(bound).collect()
}

pub(super) fn read(statement: &str) -> Stated {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            format!(r"(?:(?<low>{NUMBER}) *(?<above>[≤<]) *)?\b(?<names>{NAME}(?:(?: *[,≤<] *| e | and ){NAME})*?) *(?<below>[≤<]) *(?<high>{NUMBER}|[A-Za-z]\b(?: ?- ?1)?)(?<goes_on> *[≤<])?"),
            format!(r"(?:(?:entre|between|from|\bde) ({NUMBER}) (?:e|and|to|a|até) ({NUMBER})|(?:até|no máximo|máximo de|at most|up to|no more than|not? greater than|não maior(?:es)? (?:do )?que) ({NUMBER}))( caracteres| letras| characters| letters)?"),
            format!(r"(?:[Ss]um|[Ss]oma) (?:of|de|dos)(?: the| all| valores| values| of| de)* ([A-Za-z])[A-Za-z]?\b[^.\n]{{0,60}}?({NUMBER})"),
        ]
        .map(|source| pattern(&source))
    });
    let ([chain, in_words, sum], text) = (&*PATTERNS, plain(statement));
    let mut found: Vec<(usize, Bound)> = Vec::new();
    let mut at = 0;
    while let Some(captured) = chain.captures_at(&text, at) {
        let whole = captured.get_match();
        at = whole.end();
        // `1 ≤ k ≤ n ≤ 100` bounds both.
        let rest = captured.name("goes_on").and_then(|_| chain.captures_at(&text, captured.name("high")?.start()));
        let later = rest
            .iter()
            .flat_map(of_chain)
            .map(|bound| Bound { low: captured.name("low").and_then(|low| end(low.as_str(), 0)), ..bound });
        found.extend(later.chain(of_chain(&captured)).map(|bound| (whole.start(), bound)));
    }
    for captured in in_words.captures_iter(&text) {
        let [low, high, most] =
            [1, 2, 3].map(|group| captured.get(group).and_then(|text| number(text.as_str())).map(End::Number));
        let bound =
            |high| Bound { name: String::new(), is_indexed: false, is_length: captured.get(4).is_some(), low, high };
        found.extend(high.or(most).map(|high| (captured.get_match().start(), bound(high))));
    }
    found.sort_by_key(|(at, _)| *at);
    let mut bounds: Vec<Bound> = Vec::new();
    for (_, bound) in found {
        // Formulas are often copied twice.
        if bound.name.is_empty()
            || !bounds.iter().any(|known| (&known.name, known.is_indexed) == (&bound.name, bound.is_indexed))
        {
            bounds.push(bound);
        }
    }
    let has_free_count = count_of_cases(&text).is_some_and(|sentence| {
        let names = |bound: &Bound| {
            sentence.split([' ', ',']).any(|word| word.len() == 1 && word.to_lowercase() == bound.name && word != "a")
        };
        !sentence.contains(char::is_numeric) && !bounds.iter().any(names)
    });
    Stated {
        bounds,
        has_free_count,
        sum: sum.captures(&text).and_then(|found| Some((found[1].to_lowercase(), number(&found[2])?))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_as_statements_write_them() {
        let cases = [
            ("N (1 ≤ N ≤ 10^5)", "n 1 100000"),
            (r"$$$1 \le n \le 2 \cdot 10^{5}$$$", "n 1 200000"),
            ("(1≤n≤2⋅105) and (−109≤ai≤109)", "n 1 200000, a -1000000000 1000000000"),
            ("0 < X, Y < 1.000.000", "x 1 999999, y 1 999999"),
            ("1 ≤ k ≤ n ≤ 10⁶", "n 1 1000000, k 1 n"),
            ("0 <= N <= 1000000.00", "n 0 1000000"),
            ("um inteiro de até 1000", " - 1000"),
            ("between -5 and 5", " -5 5"),
            ("not greater than 232", " - 4294967296"),
        ];
        for (statement, expected) in cases {
            let shown = |end: &End| match end {
                End::Number(number) => number.to_string(),
                End::Name(name, _) => name.clone(),
            };
            let bounds = read(statement).bounds.into_iter().map(|bound| {
                format!("{} {} {}", bound.name, bound.low.as_ref().map_or("-".into(), shown), shown(&bound.high))
            });
            assert_eq!(bounds.collect::<Vec<_>>().join(", "), expected, "{statement}");
        }
        assert_eq!(read("the sum of n over all test cases does not exceed 2⋅105.").sum, Some(("n".into(), 2e5)));
    }
}
