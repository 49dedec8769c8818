//! The limits and the tolerance that a statement gives.

use gabarito_runner::regex;

/// A point or a comma before just three digits parts thousands, where the unit is so small that a fraction of it is absurd.
fn amount(written: &str, is_small_unit: bool) -> Option<f64> {
    let has_thousands = is_small_unit && regex!(r"^\d{1,3}(?:[., ]\d{3})+$").is_match(written);
    if has_thousands { written.replace(['.', ',', ' '], "") } else { written.replace(',', ".") }.parse().ok()
}

pub(crate) fn seconds(text: &str) -> Option<f64> {
    let found = regex!(
        r"(?i)(?:time ?limit(?: per test)?|limite de tempo|tempo limite|tempo máximo de execução)[^\d\n]{0,12}\s*(\d+(?:[.,]\d+| \d{3})*) ?(ms|mil|min)?"
    )
    .captures(text)?;
    match found.get(2).map(|unit| unit.as_str().to_lowercase()).as_deref() {
        Some("min") => Some(amount(&found[1], false)? * 60.0),
        Some(_) => Some(amount(&found[1], true)? / 1000.0),
        None => amount(&found[1], false),
    }
}

pub(crate) fn megabytes(text: &str) -> Option<f64> {
    let found =
        regex!(r"(?i)(?:memory ?limit(?: per test)?|limite de mem[oó]ria)[^\d\n]{0,12}\s*(\d+(?:[.,]\d+)*) ?([kmg])")
            .captures(text)?;
    match found[2].to_lowercase().as_str() {
        "k" => Some(amount(&found[1], true)? / 1024.0),
        "g" => Some(amount(&found[1], false)? * 1024.0),
        _ => amount(&found[1], true),
    }
}

/// As `gabarito.yaml` writes it.
pub(crate) fn tolerance(text: &str) -> Option<String> {
    let text = text.replace(['⁻', '−', '–'], "-");
    const SUBJECT: &str = r"(?i)(?:(?:absolute|relative) (?:or \w+ )?(?:error|difference)|\berror (?:of|is|less|greater|not|must|should)|erro (?:absoluto|relativo|máximo|de até)|tolerância)";
    const AMOUNT: &str = r"(?:10\s?\^?[{(\s]*-|1(?:\.0)?e-)0*(\d{1,2})|10-([¹²³⁴⁵⁶⁷⁸⁹])|\b0[.,](0*[1-9])\b";
    let found = regex!(&format!(r"{SUBJECT}[^.]{{0,120}}?(?:{AMOUNT})")).captures(&text)?;
    if let Some(decimals) = found.get(3) {
        return Some(format!("0.{}", decimals.as_str()));
    }
    let raised =
        |digit: regex::Match<'_>| Some("¹²³⁴⁵⁶⁷⁸⁹".chars().position(|known| digit.as_str().starts_with(known))? + 1);
    let exponent = found.get(1).and_then(|digits| digits.as_str().parse().ok()).or_else(|| raised(found.get(2)?))?;
    (exponent > 0).then(|| format!("1e-{exponent}"))
}

#[test]
fn limits_as_statements_write_them() {
    let times = [
        ("Tempo limite: 1.000 ms", 1.0),
        ("Time limit: 1 minute", 60.0),
        ("Timelimit: 0,5", 0.5),
        ("time limit 1.500s", 1.5),
    ];
    for (text, expected) in times {
        assert_eq!(seconds(text), Some(expected), "{text}");
    }
    assert_eq!(megabytes("Memory limit: 65,536 KB"), Some(64.0));
    for bound in ["1e-06", "10^-6", "10^{−6}", "10⁻⁶", "10 \n−6\n", "0.000001"] {
        let read = tolerance(&format!("with an absolute error of at most {bound}."));
        assert_eq!(read.and_then(|read| read.parse().ok()), Some(1e-6), "{bound}");
    }
}
