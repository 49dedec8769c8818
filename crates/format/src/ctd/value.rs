//! Exact numbers and byte strings.

use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

use super::budget::Budget;
use super::error::Outcome;
use super::error::ScriptErrorKind::{Arithmetic, TooComplex, WrongType};

const MAX_BITS: u64 = 1 << 20;
/// Any number with more digits than this is above `2^MAX_BITS`.
const MAX_DIGITS: i64 = 315_653;
/// Digits that always fit an `i64`.
const SMALL_DIGITS: u32 = 18;
/// Steps for the allocations of any operation on big numbers.
const BIG_OVERHEAD: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone)]
pub enum Value {
    Int(i64),
    /// An integer that does not fit `Int`.
    Big(Arc<BigInt>),
    /// A float: its digits and how many of them are decimals, at most `SMALL_DIGITS`.
    Decimal(i64, u32),
    /// Any float. The denominator is positive, and the terms need not be lowest.
    Fraction(Arc<BigRational>),
    Text(Arc<Vec<u8>>),
}

use Value::{Big, Decimal, Fraction, Int, Text};

impl Value {
    pub fn from_bytes(bytes: &[u8]) -> Value {
        Text(Arc::new(bytes.to_vec()))
    }

    fn from_big(number: BigInt) -> Value {
        number.to_i64().map_or_else(|| Big(Arc::new(number)), Int)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Int(_) | Big(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Text(_))
    }

    pub fn text(&self) -> Outcome<&[u8]> {
        if let Text(bytes) = self { Ok(bytes) } else { Err(WrongType) }
    }

    /// An integer that fits 32 unsigned bits.
    pub fn count(&self) -> Outcome<u32> {
        match self {
            Int(number) => u32::try_from(*number).map_err(|_| Arithmetic),
            Big(_) => Err(Arithmetic),
            _ => Err(WrongType),
        }
    }

    fn bits(&self) -> u64 {
        match self {
            Int(_) | Decimal(..) => 64,
            Big(number) => number.bits(),
            Fraction(number) => number.numer().bits().max(number.denom().bits()),
            Text(bytes) => 8 * bytes.len() as u64,
        }
    }

    fn words(&self) -> usize {
        self.bits().div_ceil(64) as usize
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Int(_) | Decimal(..) => 0,
            Big(_) | Text(_) => 64 + 8 * self.words(),
            Fraction(_) => 128 + 16 * self.words(),
        }
    }

    /// This value's share of the steps that a comparison takes.
    #[inline]
    pub fn comparison_cost(&self) -> usize {
        match self {
            Int(_) | Decimal(..) => 0,
            Text(bytes) => bytes.len() / 128,
            Big(_) => 2 + self.words() / 4,
            Fraction(_) => BIG_OVERHEAD + product_cost(self.words()),
        }
    }

    fn small(&self) -> Option<(i128, u32)> {
        match *self {
            Int(number) => Some((number.into(), 0)),
            Decimal(digits, scale) => Some((digits.into(), scale)),
            _ => None,
        }
    }

    /// Numerator and denominator. Callers have already turned text away.
    fn terms(&self) -> (BigInt, BigInt) {
        match self {
            Int(number) => ((*number).into(), 1.into()),
            Big(number) => ((**number).clone(), 1.into()),
            Decimal(digits, scale) => ((*digits).into(), 10_i64.pow(*scale).into()),
            Fraction(number) => (number.numer().clone(), number.denom().clone()),
            Text(_) => (0.into(), 1.into()),
        }
    }

    #[inline]
    pub fn compare(&self, other: &Value, steps: &mut Budget) -> Outcome<Ordering> {
        if let (Int(a), Int(b)) = (self, other) {
            return Ok(a.cmp(b));
        }
        if self.is_text() != other.is_text() {
            return Err(WrongType);
        }
        steps.spend(self.comparison_cost() + other.comparison_cost())?;
        Ok(self.cmp(other))
    }

    #[inline]
    pub fn apply(&self, operator: Operator, other: &Value, steps: &mut Budget) -> Outcome<Value> {
        if let (&Int(a), &Int(b)) = (self, other) {
            let result = match operator {
                Operator::Add => a.checked_add(b),
                Operator::Subtract => a.checked_sub(b),
                Operator::Multiply => a.checked_mul(b),
                Operator::Divide => a.checked_div(b),
                Operator::Remainder => a.checked_rem(b),
                Operator::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            };
            if let Some(result) = result {
                return Ok(Int(result));
            }
        }
        match self.apply_to_decimals(operator, other) {
            Some(result) => Ok(result),
            None => self.apply_to_big(operator, other, steps)?.bounded(),
        }
    }

    fn apply_to_decimals(&self, operator: Operator, other: &Value) -> Option<Value> {
        let (a, b) = (self.small()?, other.small()?);
        let (left, right, scale) = aligned(a, b);
        let (digits, scale) = match operator {
            _ if self.is_integer() && other.is_integer() => return None,
            Operator::Add => (left + right, scale),
            Operator::Subtract => (left - right, scale),
            Operator::Multiply => (a.0 * b.0, a.1 + b.1),
            _ => return None,
        };
        (scale <= SMALL_DIGITS).then_some(Decimal(digits.try_into().ok()?, scale))
    }

    fn apply_to_big(&self, operator: Operator, other: &Value, steps: &mut Budget) -> Outcome<Value> {
        if self.is_text() || other.is_text() {
            return Err(WrongType);
        }
        let integers = self.is_integer() && other.is_integer();
        let words = self.words() + other.words();
        steps.spend(BIG_OVERHEAD + words)?;
        let ((a, a_below), (b, b_below)) = (self.terms(), other.terms());
        let (above, below) = match operator {
            Operator::Power => return self.power(other, steps),
            Operator::Remainder if !integers => return Err(WrongType),
            Operator::Divide | Operator::Remainder if b.is_zero() => return Err(Arithmetic),
            Operator::Add if integers => return Ok(Value::from_big(a + b)),
            Operator::Subtract if integers => return Ok(Value::from_big(a - b)),
            _ if integers => {
                steps.spend(self.words() * other.words() / 8)?;
                return Ok(Value::from_big(match operator {
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    _ => a % b,
                }));
            }
            Operator::Add => (a * &b_below + b * &a_below, a_below * b_below),
            Operator::Subtract => (a * &b_below - b * &a_below, a_below * b_below),
            Operator::Multiply => (a * b, a_below * b_below),
            Operator::Divide | Operator::Remainder => (a * b_below, a_below * b),
        };
        // Reducing to lowest terms makes a pass over the words for each bit.
        steps.spend(words.saturating_mul(64 + 4 * words))?;
        Ok(Fraction(Arc::new(BigRational::new(above, below))))
    }

    fn power(&self, exponent: &Value, steps: &mut Budget) -> Outcome<Value> {
        if !exponent.is_integer() {
            return Err(WrongType);
        }
        let exponent = exponent.terms().0.to_u64().ok_or(Arithmetic)?;
        let (above, below) = self.terms();
        let least_bits = (above.bits().max(below.bits()) - 1).saturating_mul(exponent);
        if least_bits > MAX_BITS {
            return Err(TooComplex);
        }
        steps.spend(product_cost(least_bits as usize / 32) + 4 * exponent.max(1).ilog2() as usize)?;
        let above = Pow::pow(above, exponent);
        if self.is_integer() {
            return Ok(Value::from_big(above));
        }
        Ok(Fraction(Arc::new(BigRational::new_raw(above, Pow::pow(below, exponent)))))
    }

    fn bounded(self) -> Outcome<Value> {
        if self.bits() > MAX_BITS { Err(TooComplex) } else { Ok(self) }
    }
}

fn product_cost(words: usize) -> usize {
    words + words * words / 32
}

fn aligned((a, a_scale): (i128, u32), (b, b_scale): (i128, u32)) -> (i128, i128, u32) {
    let scale = a_scale.max(b_scale);
    (a * i128::from(10_i64.pow(scale - a_scale)), b * i128::from(10_i64.pow(scale - b_scale)), scale)
}

/// Numbers by value whatever their form, then text.
impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Big(a), Int(_)) => (**a).cmp(&BigInt::ZERO),
            (Int(_), Big(b)) => BigInt::ZERO.cmp(b),
            (Text(a), Text(b)) => a.cmp(b),
            (Text(_), _) => Ordering::Greater,
            (_, Text(_)) => Ordering::Less,
            _ => {
                if let (Some(a), Some(b)) = (self.small(), other.small()) {
                    let (a, b, _) = aligned(a, b);
                    return a.cmp(&b);
                }
                // `BigRational::cmp` recurses once for each term of a continued fraction.
                let ((a, a_below), (b, b_below)) = (self.terms(), other.terms());
                (a * b_below).cmp(&(b * a_below))
            }
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

pub fn leading_digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}

/// A number as written. Its parts may have no digits; the reader decides what it allows.
pub struct Numeral<'a> {
    pub negative: bool,
    pub whole: &'a [u8],
    pub decimals: Option<&'a [u8]>,
    /// Whether it is negative, and its digits.
    pub exponent: Option<(bool, &'a [u8])>,
    pub length: usize,
}

impl<'a> Numeral<'a> {
    pub fn integer(text: &'a [u8]) -> Numeral<'a> {
        let negative = text.first() == Some(&b'-');
        let whole = leading_digits(&text[usize::from(negative)..]);
        Numeral { negative, whole, decimals: None, exponent: None, length: usize::from(negative) + whole.len() }
    }

    pub fn float(text: &'a [u8], with_exponent: bool) -> Numeral<'a> {
        let mut numeral = Numeral::integer(text);
        if let [b'.', rest @ ..] = &text[numeral.length..] {
            let digits = leading_digits(rest);
            numeral.decimals = Some(digits);
            numeral.length += 1 + digits.len();
        }
        if with_exponent && let [b'e' | b'E', rest @ ..] = &text[numeral.length..] {
            let sign = usize::from(matches!(rest, [b'+' | b'-', ..]));
            let digits = leading_digits(&rest[sign..]);
            numeral.exponent = Some((rest.starts_with(b"-"), digits));
            numeral.length += 1 + sign + digits.len();
        }
        numeral
    }

    /// `None` when the number is larger in magnitude than any value, and so outside every range.
    pub fn value(&self, as_float: bool, steps: &mut Budget) -> Outcome<Option<Value>> {
        let decimals = self.decimals.unwrap_or_default();
        let digits = self.whole.iter().chain(decimals).map(|digit| digit - b'0');
        let exponent = self.exponent.map_or(0, |(negative, digits)| {
            let size = digits.iter().fold(0_i64, |size, digit| (size * 10 + i64::from(digit - b'0')).min(1 << 48));
            if negative { -size } else { size }
        });
        let scale = decimals.len() as i64 - exponent;
        let sign = if self.negative { -1 } else { 1 };
        let zeros = (-scale).max(0);
        let small = i64::from(SMALL_DIGITS);
        if (self.whole.len() + decimals.len()) as i64 + zeros <= small && scale <= small {
            let number = sign * digits.fold(0, |sum, digit| sum * 10 + i64::from(digit)) * 10_i64.pow(zeros as u32);
            return Ok(Some(if as_float { Decimal(number, scale.max(0) as u32) } else { Int(number) }));
        }
        let digits: Vec<u8> = digits.skip_while(|&digit| digit == 0).collect();
        let length = digits.len() as i64;
        if digits.is_empty() {
            return Ok(Some(if as_float { Decimal(0, 0) } else { Int(0) }));
        } else if length - scale > MAX_DIGITS {
            return Ok(None);
        } else if length.max(scale) > MAX_DIGITS {
            return Err(TooComplex);
        }
        steps.spend(BIG_OVERHEAD + product_cost((length + scale.abs()) as usize / 16))?;
        let ten_to = |exponent: i64| Pow::pow(BigInt::from(10), exponent.max(0) as u64);
        let above =
            BigInt::from_radix_be(num_bigint::Sign::Plus, &digits, 10).unwrap_or_default() * ten_to(zeros) * sign;
        let value = match as_float {
            true => Fraction(Arc::new(BigRational::new_raw(above, ten_to(scale)))),
            false => Value::from_big(above),
        };
        value.bounded().map(Some)
    }
}
