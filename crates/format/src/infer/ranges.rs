//! The numbers that a field may hold: what the statement says, and where it is silent, what the examples suggest.

use gabarito_message::{Message, msg};

use super::bounds::{Value, numeric};
use super::chains::Name;
use super::column::{Numbers, round_up};
use super::spelling::nudged;

/// A count of more than this is taken for a misreading.
const MAX_SIZE: f64 = 1e6;
/// As large as a statement's values mostly get, and two of them still add up within an `int`.
const LARGE: f64 = 1e9;
const FAR: f64 = 3e9;
/// A format's numbers stay below 10^37, decimals included.
const MAX_VALUE: f64 = 1e24;

/// A way of going past the examples, where the statement is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    Zero,
    Negative,
    Larger,
    /// Past what 32 bits hold.
    Far,
}

impl Stretch {
    /// Those that a judge may well try.
    pub const LIKELY: [Self; 3] = [Self::Zero, Self::Negative, Self::Larger];

    /// What the student must find out of the values with these names.
    pub fn question(self, names: &[String]) -> Message {
        let subject = match names {
            [] => msg!("a value", "um valor"),
            _ => Message::new(|locale| names.join(locale.pick(" or ", " ou "))),
        };
        match self {
            Self::Zero => msg!(locale => "Can {} be zero?", "Será que {} pode ser zero?", subject.get(locale)),
            Self::Negative => {
                msg!(locale => "Can {} be negative?", "Será que {} pode ser negativo?", subject.get(locale))
            }
            Self::Larger | Self::Far => {
                msg!(locale => "Can {} be this large?", "Será que {} pode ser tão grande?", subject.get(locale))
            }
        }
    }
}

pub(super) struct Range {
    pub low: f64,
    pub high: f64,
    pub is_low_stated: bool,
    pub is_high_stated: bool,
}

impl Range {
    /// Near what was seen. The more was seen, the nearer.
    pub fn near(Numbers { least, most, count, .. }: Numbers, is_size: bool) -> Self {
        let top = if count >= 4 || count == 3 && !is_size {
            most.max(-least).ceil().max(1.0)
        } else {
            round_up(most.max(-least))
        };
        let (low, high) = if is_size {
            (least.min(if least <= 3.0 { 1.0 } else { 2.0 }), top)
        } else if least >= 0.0 && most <= 1.0 && count >= 8 {
            (0.0, 1.0)
        } else {
            (if least < 0.0 { -top } else { least.min(1.0).floor() }, top)
        };
        Self { low, high, is_low_stated: false, is_high_stated: false }
    }

    /// With the value's own ends. `usual_least` is what the statement says of all its values.
    pub fn stated(mut self, value: Option<&Value>, usual_least: Option<f64>, seen: Numbers, is_size: bool) -> Self {
        let step = 10f64.powi(-(seen.places as i32));
        let rounded = |end: f64| format!("{:.*}", seen.places, end.clamp(-MAX_VALUE, MAX_VALUE)).parse().unwrap_or(end);
        let end =
            |ends, direction: f64| numeric(ends).map(|(end, gap)| rounded(nudged(end, direction * step * gap as f64)));
        let high = value.and_then(|value| end(&value.highs, -1.0));
        let (low, high) = match value {
            // On a number, `|x|` is its absolute value.
            Some(Value { name: Some(Name { is_length: true, .. }), .. }) => (high.map(|high| -high), high),
            // It has up to that many digits.
            Some(value) if value.is_length => (None, high.map(|digits| 10f64.powf(digits.min(15.0)) - 1.0)),
            Some(value) => (end(&value.lows, 1.0), high),
            None => (None, None),
        };
        if let Some(low) = low.or(usual_least.filter(|&least| least <= seen.least && !is_size)) {
            self.low = low.min(seen.least);
            self.is_low_stated = true;
        }
        if let Some(high) = high {
            self.high = if is_size { high.min(MAX_SIZE) } else { high }.max(seen.most);
            self.is_high_stated = true;
        }
        self
    }

    /// Whether it changed.
    pub fn stretch(&mut self, stretch: Stretch) -> bool {
        match stretch {
            Stretch::Zero if !self.is_low_stated && self.low > 0.0 => self.low = 0.0,
            Stretch::Negative if !self.is_low_stated && self.low >= 0.0 => self.low = -self.high.min(100.0),
            Stretch::Larger if !self.is_high_stated && (2.0..LARGE).contains(&self.high) => self.high = LARGE,
            Stretch::Far if !self.is_high_stated && (2.0..FAR).contains(&self.high) => self.high = FAR,
            _ => return false,
        }
        true
    }
}

/// Between two ends, as a format writes it.
pub(super) fn written(low: &str, high: &str, Numbers { places, has_fewer, .. }: Numbers) -> String {
    match (places, has_fewer) {
        (0, _) => format!("{low}..{high}"),
        (_, false) => format!("{low}..{high} decimals {places}"),
        _ => format!("{low}..{high} decimals <= {places}"),
    }
}

/// The same in words.
pub(super) fn meaning(low: &str, high: &str, Numbers { places, has_fewer, .. }: Numbers) -> Message {
    match (places, has_fewer) {
        (0, _) => msg!("an integer from {low} to {high}", "um inteiro de {low} a {high}"),
        _ => msg!(locale =>
            "a number from {low} to {high} with {}{}",
            "um número de {low} a {high} com {}{}",
            if has_fewer { locale.pick("up to ", "até ") } else { "" },
            locale.counted(places, "decimal|decimals", "casa|casas")
        ),
    }
}
