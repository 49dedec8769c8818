//! Exact decimal numbers, and arithmetic on earlier values.

use std::fmt;

use serde::Serialize;

pub(super) const MOST_PLACES: u32 = 18;
/// Every value stays below this, so that adding or subtracting two cannot overflow.
const LIMIT: u128 = 10u128.pow(37);

/// `units` / 10^`places`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Number {
    pub units: i128,
    pub places: u32,
}

impl Number {
    pub fn whole(units: i128) -> Self {
        Self { units, places: 0 }
    }

    pub fn new(units: i128, places: u32) -> Option<Self> {
        (units.unsigned_abs() < LIMIT && places <= MOST_PLACES).then_some(Self { units, places })
    }

    /// Reads a number written plainly, with exactly `places` decimals.
    pub fn read(text: &str, places: u32) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, decimals) = if places == 0 { (unsigned, "") } else { unsigned.split_once('.')? };
        let digit = |units: i128, byte: u8| units.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into());
        let units = whole.bytes().chain(decimals.bytes()).try_fold(0, digit)?;
        let is_negative = unsigned.len() < text.len();
        let is_plain = (whole == "0" || whole.starts_with(|first| first != '0')) && !(is_negative && units == 0);
        Self::new(if is_negative { -units } else { units }, places)
            .filter(|_| is_plain && decimals.len() == places as usize)
    }

    /// In units of 10^-`places`, rounded down.
    pub fn floor(self, places: u32) -> Option<i128> {
        let units = match places.checked_sub(self.places) {
            Some(more) => self.units.checked_mul(10i128.pow(more))?,
            None => self.units.div_euclid(10i128.pow(self.places - places)),
        };
        Self::new(units, places).map(|number| number.units)
    }

    pub fn ceiling(self, places: u32) -> Option<i128> {
        Self { units: -self.units, ..self }.floor(places).map(|units| -units)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places == 0 {
            return self.units.fmt(f);
        }
        let (scale, size, sign) =
            (10u128.pow(self.places), self.units.unsigned_abs(), if self.units < 0 { "-" } else { "" });
        write!(f, "{sign}{}.{:02$}", size / scale, size % scale, self.places as usize)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) enum Expression {
    Number(Number),
    Variable(usize),
    /// One of `+ - * / % ^`, or `<` and `>` for the lesser and the greater.
    Apply(char, Box<Expression>, Box<Expression>),
}

impl Expression {
    pub fn whole(units: i128) -> Self {
        Self::Number(Number::whole(units))
    }

    pub fn apply(operator: char, left: Self, right: Self) -> Self {
        Self::Apply(operator, Box::new(left), Box::new(right))
    }

    /// `None` on overflow or a division by zero. A quotient is rounded down to a whole number.
    pub fn value(&self, variables: &[Number]) -> Option<Number> {
        let (operator, left, right) = match self {
            Self::Number(number) => return Some(*number),
            Self::Variable(index) => return variables.get(*index).copied(),
            Self::Apply(operator, left, right) => (operator, left.value(variables)?, right.value(variables)?),
        };
        let places = left.places.max(right.places);
        let (a, b) = (left.floor(places)?, right.floor(places)?);
        match operator {
            '+' => Number::new(a + b, places),
            '-' => Number::new(a - b, places),
            '<' => Number::new(a.min(b), places),
            '>' => Number::new(a.max(b), places),
            '*' => Number::new(left.units.checked_mul(right.units)?, left.places + right.places),
            '%' => Number::new(a.checked_rem_euclid(b)?, places),
            '/' => Number::new((a * b.signum()).checked_div_euclid(b.abs())?, 0),
            _ => {
                let exponent = u32::try_from(right.floor(0)?).ok()?;
                Number::new(left.units.checked_pow(exponent)?, left.places.checked_mul(exponent)?)
            }
        }
    }

    pub fn count(&self, variables: &[Number]) -> Option<usize> {
        usize::try_from(self.value(variables)?.floor(0)?).ok()
    }

    /// Calls `visit` on each number and variable in it.
    pub fn leaves(&self, visit: &mut impl FnMut(&Self)) {
        if let Self::Apply(_, left, right) = self {
            left.leaves(visit);
            right.leaves(visit);
        } else {
            visit(self);
        }
    }
}
