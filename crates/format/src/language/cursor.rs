//! Reading one line of a format: symbols, words and arithmetic.

use super::error::{SyntaxError, SyntaxErrorKind as Kind};
use super::number::{Expression, Number};
use super::tree::Variable;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

/// The variables so far, and which of them can be named here.
#[derive(Default)]
pub(super) struct Names {
    pub variables: Vec<Variable>,
    pub in_scope: Vec<usize>,
}

impl Names {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.in_scope.iter().copied().find(|&index| self.variables[index].name == name)
    }

    /// Marks what `expression` uses as deciding a size, which only whole numbers can.
    pub fn mark_sizes(&mut self, expression: &Expression) -> Result<(), Kind> {
        expression.leaves(&mut |leaf| {
            if let Expression::Variable(index) = leaf {
                self.variables[*index].is_size = true;
            }
        });
        if self.places(expression) == 0 { Ok(()) } else { Err(Kind::NotWhole) }
    }

    /// The most decimals of any number in `expression`.
    pub fn places(&self, expression: &Expression) -> u32 {
        let mut places = 0;
        expression.leaves(&mut |leaf| match leaf {
            Expression::Number(number) => places = places.max(number.places),
            Expression::Variable(index) => places = places.max(self.variables[*index].places.unwrap_or(0)),
            Expression::Apply(..) => {}
        });
        places
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub line: usize,
    pub text: &'a str,
    pub at: usize,
    /// Operators and brackets read in this line, which bounds every recursion over it.
    operators: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: usize, text: &'a str) -> Self {
        Self { line, text, at: 0, operators: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn error(&self, kind: Kind) -> SyntaxError {
        SyntaxError { line: self.line, offset: self.at, kind }
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|found| !test(found)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub fn spaces(&mut self) -> &mut Self {
        self.take_while(char::is_whitespace);
        self
    }

    /// Whether only spaces and a comment are left.
    pub fn is_done(&mut self) -> bool {
        self.spaces().rest().is_empty() || self.rest().starts_with('#')
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let is_there = self.rest().starts_with(symbol);
        self.at += if is_there { symbol.len() } else { 0 };
        is_there
    }

    pub fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.spaces().eat(symbol) { Ok(()) } else { Err(self.error(Kind::Expected(symbol))) }
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(|found| found.is_alphanumeric() || found == '_')
    }

    /// Takes `keyword` if it is the next word, and not the start of a choice.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.spaces().word() == keyword && !ahead.rest().starts_with('|');
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Text up to `closing`, which a backslash escapes. Other escapes are left as they are.
    pub fn delimited(&mut self, closing: &'static str) -> Parsed<String> {
        let mut text = String::new();
        while !self.eat(closing) {
            let is_escape = self.eat("\\");
            let next = self.rest().chars().next().ok_or(self.error(Kind::Expected(closing)))?;
            self.at += next.len_utf8();
            text.extend((is_escape && !closing.starts_with(next)).then_some('\\'));
            text.push(next);
        }
        Ok(text)
    }

    /// Spaces part items, so arithmetic has none outside brackets.
    pub fn expression(&mut self, names: &Names, in_brackets: bool) -> Parsed<Expression> {
        self.chain(&["+-", "*/%"], names, in_brackets)
    }

    fn operator(&mut self, among: &str, in_brackets: bool) -> Parsed<Option<char>> {
        if in_brackets {
            self.spaces();
        }
        let operator = self.rest().chars().next().filter(|&next| among.contains(next));
        if operator.is_some() {
            self.at += 1;
            self.operators += 1;
        }
        if self.operators > 100 { Err(self.error(Kind::TooLarge)) } else { Ok(operator) }
    }

    fn chain(&mut self, levels: &[&str], names: &Names, in_brackets: bool) -> Parsed<Expression> {
        let Some((operators, tighter)) = levels.split_first() else { return self.power(names, in_brackets) };
        let mut left = self.chain(tighter, names, in_brackets)?;
        while let Some(operator) = self.operator(operators, in_brackets)? {
            left = Expression::apply(operator, left, self.chain(tighter, names, in_brackets)?);
        }
        Ok(left)
    }

    fn power(&mut self, names: &Names, in_brackets: bool) -> Parsed<Expression> {
        if self.operator("-", in_brackets)?.is_some() {
            return Ok(Expression::apply('-', Expression::whole(0), self.power(names, in_brackets)?));
        }
        let base = self.atom(names)?;
        Ok(match self.operator("^", in_brackets)? {
            Some(operator) => Expression::apply(operator, base, self.power(names, in_brackets)?),
            None => base,
        })
    }

    fn atom(&mut self, names: &Names) -> Parsed<Expression> {
        let start = *self;
        if self.rest().starts_with(|first: char| first.is_ascii_digit()) {
            if self.rest().strip_prefix('0').is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit())) {
                return Err(start.error(Kind::NumberSpelling));
            }
            return self.number().map(Expression::Number).ok_or(start.error(Kind::TooLarge));
        }
        let word = self.word();
        if matches!(word, "" | "min" | "max") && self.operator("(", false)?.is_some() {
            let mut inner = self.expression(names, true)?;
            if !word.is_empty() {
                self.expect(",")?;
                inner = Expression::apply(if word == "min" { '<' } else { '>' }, inner, self.expression(names, true)?);
            }
            return self.expect(")").map(|()| inner);
        }
        if word == "len" && self.eat("(") {
            let name = self.word();
            let text = names
                .find(name)
                .filter(|&index| names.variables[index].is_text)
                .ok_or(start.error(Kind::UnknownName(name.into())))?;
            return self.expect(")").map(|()| Expression::Variable(text));
        }
        let found = names.find(word).filter(|&index| names.variables[index].places.is_some());
        found.map(Expression::Variable).ok_or_else(|| {
            start.error(if word.is_empty() { Kind::ExpectedNumber } else { Kind::UnknownName(word.into()) })
        })
    }

    /// Digits, perhaps with `_`, decimals and a power of ten: `1_000`, `0.50`, `2.5e5`.
    fn number(&mut self) -> Option<Number> {
        let digits =
            |cursor: &mut Self| cursor.take_while(|found| found.is_ascii_digit() || found == '_').replace('_', "");
        let digits_after = |cursor: &mut Self, mark: &str| {
            let is_there = cursor
                .rest()
                .strip_prefix(mark)
                .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
            if is_there && cursor.eat(mark) { digits(cursor) } else { String::new() }
        };
        let (whole, decimals) = (digits(self), digits_after(self, "."));
        let exponent: u32 = format!("0{}", digits_after(self, "e")).parse().ok()?;
        let (units, places): (i128, u32) = ((whole + &decimals).parse().ok()?, decimals.len().try_into().ok()?);
        Number::new(
            units.checked_mul(10i128.checked_pow(exponent.saturating_sub(places))?)?,
            places.saturating_sub(exponent),
        )
    }
}
