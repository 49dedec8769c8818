//! Numbers as VPL finds and compares them.
//!
//! It takes each whole run of digits, signs, points and `e`s, and keeps the run if a C++ stream reads it to its end. So
//! `3+4` holds no number, `7.` is not the integer 7, and the `-` of `->` is the integer 0.

use gabarito_runner::regex;

use super::cases::Dialect;

/// How far a decimal may be from the answer's, as a share of it.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Integer(i64),
    Decimal(f64),
}

impl Number {
    pub fn read(text: &str) -> Option<Self> {
        if regex!(r"^[-+]?[0-9]*$").is_match(text) {
            let overflow = if text.starts_with('-') { i64::MIN } else { i64::MAX };
            let has_digits = text.len() > 1 || text.starts_with(|first: char| first.is_ascii_digit());
            return Some(Self::Integer(if has_digits { text.parse().unwrap_or(overflow) } else { 0 }));
        }
        let is_read_to_end =
            regex!(r"^(?:[-+]\.|[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]*)?)$").is_match(text);
        // A stream leaves 0 for one that stops halfway, such as `1e`.
        is_read_to_end.then(|| Self::Decimal(text.parse::<f64>().unwrap_or(0.0).clamp(f64::MIN, f64::MAX)))
    }

    /// Whether `printed` will do where this is the answer.
    pub fn accepts(self, printed: Self) -> bool {
        match (self, printed) {
            (Self::Integer(_), _) => self == printed,
            (Self::Decimal(0.0), Self::Integer(printed)) => printed == 0,
            (Self::Decimal(0.0), Self::Decimal(printed)) => printed.abs() < TOLERANCE,
            (Self::Decimal(wanted), Self::Integer(printed)) => ((wanted - printed as f64) / wanted).abs() < TOLERANCE,
            (Self::Decimal(wanted), Self::Decimal(printed)) => ((wanted - printed) / wanted).abs() < TOLERANCE,
        }
    }
}

pub(super) fn numbers(text: &str, dialect: Dialect) -> Vec<Number> {
    let counts = |run: &regex::Match<'_>| {
        // The newer evaluator wants a digit, except at the very end.
        dialect == Dialect::Classic
            || run.end() == text.len()
            || run.as_str().contains(|found: char| found.is_ascii_digit())
    };
    regex!(r"[-+.0-9][-+.0-9eE]*").find_iter(text).filter(counts).filter_map(|run| Number::read(run.as_str())).collect()
}
