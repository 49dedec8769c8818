//! Whether a call's result is the one that its test has, though written otherwise.

use super::literal::Literal;

/// Two ways to work out one float may differ by this share of it.
const ROUNDING: f64 = 1e-9;

pub(crate) fn is_same_result(input: &[u8], expected: &[u8], actual: &[u8]) -> bool {
    let [call, wanted, given] = [input, expected, actual].map(String::from_utf8_lossy);
    if call.contains("+NORMALIZE_WHITESPACE") && wanted.split_whitespace().eq(given.split_whitespace()) {
        return true;
    }
    if call.contains("+ELLIPSIS") && wanted.contains("...") {
        let parts: Vec<String> = wanted.trim_end().split("...").map(regex::escape).collect();
        return regex::Regex::new(&format!(r"(?s)\A{}\s*\z", parts.join(".*")))
            .is_ok_and(|pattern| pattern.is_match(&given));
    }
    Literal::parse(&wanted).zip(Literal::parse(&given)).is_some_and(|(wanted, given)| is_same(&wanted, &given))
}

fn is_same(wanted: &Literal, given: &Literal) -> bool {
    let are_same = |a: &[Literal], b: &[Literal]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b));
    match (wanted, given) {
        (Literal::Items('{', a), Literal::Items('{', b)) => are_same(&sorted(a), &sorted(b)),
        (Literal::Items(one, a), Literal::Items(other, b)) => one == other && are_same(a, b),
        (Literal::Pair(a), Literal::Pair(b)) => are_same(&a[..], &b[..]),
        (Literal::Other(a), Literal::Other(b)) if a.contains('.') && b.contains('.') => {
            a.parse::<f64>().ok().zip(b.parse::<f64>().ok()).is_some_and(|(a, b)| (a - b).abs() <= ROUNDING * a.abs())
        }
        // A doctest takes these, and not the reverse.
        (Literal::Integer(number), Literal::Other(truth)) => [(0, "False"), (1, "True")].contains(&(*number, truth)),
        _ => wanted == given,
    }
}

fn sorted(items: &[Literal]) -> Vec<Literal> {
    let mut items = items.to_vec();
    items.sort();
    items
}

#[test]
fn equal_values_pass_and_others_do_not() {
    let passes =
        |call: &str, wanted: &str, given: &str| is_same_result(call.as_bytes(), wanted.as_bytes(), given.as_bytes());
    assert!(passes("", "{'a': 1, \"b\": {2, 3}}", "{'b': {3, 2}, 'a': 1}") && passes("", "0.3", "0.30000000000000004"));
    assert!(passes("# doctest: +ELLIPSIS", "[1, ..., 9]\n", "[1, 2, 9]\n") && !passes("", "[1, ..., 9]", "[1, 2, 9]"));
    for (wanted, given) in [("[1, 2]", "[2, 1]"), ("(1,)", "[1]"), ("6", "6.0"), ("'6'", "6"), ("0.3", "0.31")] {
        assert!(!passes("", wanted, given), "{given}");
    }
}
