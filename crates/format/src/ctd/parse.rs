//! Builds the syntax tree, giving names their slots and folding constants.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::budget::Budget;
use super::error::ScriptErrorKind::{Syntax, TooComplex};
use super::error::{Outcome, ScriptError};
use super::lex::{self, Kind, Token};
use super::pattern::Pattern;
use super::tree::Script;
use super::tree::{Action, Command, Connective, Expr, Float, Loop, Notation, Place, Regex, Repeat, Slot, Test};
use super::value::{Numeral, Operator, Value};

const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 64;
const MAX_PATTERNS: usize = 256;
/// For folding constants and compiling patterns.
const PARSE_STEPS: usize = 64_000_000;

const SUMS: &[(&str, Operator)] = &[("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: &[(&str, Operator)] = &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
const POWERS: &[(&str, Operator)] = &[("^", Operator::Power)];
type Relation = fn(Ordering) -> bool;
const RELATIONS: &[(&str, Relation)] = &[
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
];

pub fn script(source: &[u8]) -> Result<Script, ScriptError> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(ScriptError::at(source, 0, TooComplex));
    }
    let tokens = lex::tokens(source)?;
    let mut parser = Parser {
        source,
        tokens: &tokens,
        at: 0,
        depth: 0,
        steps: Budget(PARSE_STEPS),
        slots: HashMap::new(),
        variable_names: Vec::new(),
        pattern_indices: HashMap::new(),
        patterns: Vec::new(),
    };
    let commands = parser.whole().map_err(|kind| ScriptError::at(source, parser.token().span.start, kind))?;
    Ok(Script { source: source.to_vec(), commands, variable_names: parser.variable_names, patterns: parser.patterns })
}

struct Parser<'a> {
    source: &'a [u8],
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    steps: Budget,
    slots: HashMap<&'a [u8], Slot>,
    variable_names: Vec<String>,
    pattern_indices: HashMap<&'a [u8], usize>,
    patterns: Vec<Pattern>,
}

type Rule<P, T> = fn(&mut P) -> Outcome<T>;

impl<'a> Parser<'a> {
    fn token(&self) -> &'a Token {
        &self.tokens[self.at]
    }

    fn sees(&self, spelling: &str) -> bool {
        matches!(self.token().kind, Kind::Fixed(found) if found == spelling)
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let found = self.sees(spelling);
        self.at += usize::from(found);
        found
    }

    fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(spelling, _)| self.eat(spelling)).map(|&(_, meaning)| meaning)
    }

    fn expect(&mut self, spelling: &str) -> Outcome<()> {
        if self.eat(spelling) { Ok(()) } else { Err(Syntax) }
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_DEPTH {
            return Err(TooComplex);
        }
        self.depth += 1;
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.expect("(")?;
        let parsed = self.nested(rule)?;
        self.expect(")")?;
        Ok(parsed)
    }

    fn list<T>(&mut self, rule: Rule<Self, T>) -> Outcome<Vec<T>> {
        let mut items = vec![rule(self)?];
        while self.eat(",") {
            items.push(rule(self)?);
        }
        Ok(items)
    }

    fn optional_argument<T>(&mut self, rule: Rule<Self, T>) -> Outcome<Option<T>> {
        if self.eat(",") { rule(self).map(Some) } else { Ok(None) }
    }

    fn followed_by<T>(&mut self, spelling: &str, rule: Rule<Self, T>) -> Outcome<T> {
        let parsed = rule(self)?;
        self.expect(spelling)?;
        Ok(parsed)
    }

    fn whole(&mut self) -> Outcome<Vec<Command>> {
        let mut commands = self.block()?;
        let Token { kind: Kind::End, span } = self.token() else { return Err(Syntax) };
        commands.push(Command { action: Action::End, span: span.clone() });
        Ok(commands)
    }

    fn block(&mut self) -> Outcome<Vec<Command>> {
        let mut commands = Vec::new();
        while !(matches!(self.token().kind, Kind::End) || self.sees("END") || self.sees("ELSE")) {
            let mut command = self.head()?;
            match &mut command.action {
                Action::Loop(repetition) => repetition.body = self.nested(|p| p.followed_by("END", Self::block))?,
                Action::If(_, then, otherwise) => {
                    *then = self.nested(Self::block)?;
                    if self.eat("ELSE") {
                        *otherwise = self.nested(Self::block)?;
                    }
                    self.expect("END")?;
                }
                _ => {}
            }
            commands.push(command);
        }
        Ok(commands)
    }

    /// A command without the block that may follow it.
    fn head(&mut self) -> Outcome<Command> {
        let start = self.token().span.start;
        let bare: &[(&str, Option<u8>)] = &[("SPACE", Some(b' ')), ("NEWLINE", Some(b'\n')), ("EOF", None)];
        let with_arguments: &[(&str, Rule<Self, Action>)] = &[
            ("INT", |p| Ok(Action::Int(p.range()?, p.optional_argument(Self::place)?))),
            ("FLOAT", |p| p.float(false)),
            ("FLOATP", |p| p.float(true)),
            ("STRING", |p| p.expr().map(Action::Text)),
            ("REGEX", |p| Ok(Action::Regex(p.regex()?, p.optional_argument(Self::place)?))),
            ("ASSERT", |p| p.test().map(Action::Assert)),
            ("SET", |p| p.list(|p| Ok((p.followed_by("=", Self::place)?, p.expr()?))).map(Action::Set)),
            ("UNSET", |p| p.list(Self::slot).map(Action::Unset)),
            ("REP", |p| p.repetition(false, |p| p.expr().map(Repeat::Times))),
            ("REPI", |p| p.repetition(true, |p| p.expr().map(Repeat::Times))),
            ("WHILE", |p| p.repetition(false, |p| p.test().map(Repeat::While))),
            ("WHILEI", |p| p.repetition(true, |p| p.test().map(Repeat::While))),
            ("IF", |p| Ok(Action::If(p.test()?, Vec::new(), Vec::new()))),
        ];
        let action = match self.eat_one_of(bare) {
            Some(byte) => byte.map_or(Action::End, Action::Byte),
            None => {
                let rule = self.eat_one_of(with_arguments).ok_or(Syntax)?;
                self.parenthesized(rule)?
            }
        };
        Ok(Command { action, span: start..self.tokens[self.at - 1].span.end })
    }

    fn range(&mut self) -> Outcome<[Expr; 2]> {
        Ok([self.followed_by(",", Self::expr)?, self.expr()?])
    }

    fn float(&mut self, with_decimals: bool) -> Outcome<Action> {
        let range = self.range()?;
        let decimals = if with_decimals { Some(self.optional_argument(Self::range)?.ok_or(Syntax)?) } else { None };
        let target = self.optional_argument(Self::place)?;
        let notation = self.optional_argument(|p| {
            p.eat_one_of(&[("FIXED", Notation::Fixed), ("SCIENTIFIC", Notation::Scientific)]).ok_or(Syntax)
        })?;
        Ok(Action::Float(Box::new(Float { range, decimals, target, notation: notation.unwrap_or(Notation::Any) })))
    }

    fn regex(&mut self) -> Outcome<Regex> {
        let Kind::Text(source) = &self.token().kind else { return self.expr().map(Regex::Computed) };
        let index = *self.pattern_indices.entry(source).or_insert(self.patterns.len());
        if index == MAX_PATTERNS {
            return Err(TooComplex);
        } else if index == self.patterns.len() {
            self.patterns.push(Pattern::compile(source, &mut self.steps)?);
        }
        self.at += 1;
        Ok(Regex::Compiled(index))
    }

    fn repetition(&mut self, counted: bool, rule: Rule<Self, Repeat>) -> Outcome<Action> {
        let counter = if counted { Some(self.followed_by(",", Self::place)?) } else { None };
        let repeat = rule(self)?;
        let separator = self.optional_argument(Self::head)?;
        if let Some(Command { action: Action::Loop(_) | Action::If(..), .. }) = separator {
            return Err(Syntax);
        }
        Ok(Action::Loop(Box::new(Loop { counter, repeat, separator, body: Vec::new() })))
    }

    /// As in the reference grammar, `&&` and `||` have one precedence and group from the left.
    fn test(&mut self) -> Outcome<Test> {
        let first = self.simple_test()?;
        let mut rest = Vec::new();
        while let Some(connective) = self.eat_one_of(&[("&&", Connective::And), ("||", Connective::Or)]) {
            rest.push((connective, self.simple_test()?));
        }
        Ok(if rest.is_empty() { first } else { Test::Chain(Box::new(first), rest) })
    }

    fn simple_test(&mut self) -> Outcome<Test> {
        if self.eat("!") {
            // The reference grammar gives `!` no precedence, so it covers all that follows.
            Ok(Test::Not(Box::new(self.nested(Self::test)?)))
        } else if self.eat("ISEOF") {
            Ok(Test::AtEnd)
        } else if self.eat("MATCH") {
            self.parenthesized(Self::expr).map(Test::NextIsOneOf)
        } else if self.eat("UNIQUE") {
            self.parenthesized(|p| p.list(Self::slot)).map(Test::Unique)
        } else if self.eat("INARRAY") {
            self.parenthesized(|p| Ok(Test::InArray(p.followed_by(",", Self::expr)?, p.place()?.slot)))
        } else if self.sees("(") && self.parentheses_hold_test() {
            self.parenthesized(Self::test)
        } else {
            Ok(Test::Compare(self.expr()?, self.eat_one_of(RELATIONS).ok_or(Syntax)?, self.expr()?))
        }
    }

    fn parentheses_hold_test(&self) -> bool {
        let mut open = 0;
        for token in &self.tokens[self.at..] {
            match token.kind {
                Kind::Fixed("(") => open += 1,
                Kind::Fixed(")") if open == 1 => break,
                Kind::Fixed(")") => open -= 1,
                Kind::Fixed("<" | ">" | "<=" | ">=" | "==" | "!=" | "ISEOF" | "MATCH" | "UNIQUE" | "INARRAY") => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn expr(&mut self) -> Outcome<Expr> {
        self.chain(SUMS, |p| p.chain(PRODUCTS, Self::factor))
    }

    /// As in the reference grammar, `^` groups from the left.
    fn factor(&mut self) -> Outcome<Expr> {
        self.chain(POWERS, Self::atom)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: Rule<Self, Expr>) -> Outcome<Expr> {
        let mut chain = operand(self)?;
        while let Some(operator) = self.eat_one_of(operators) {
            let next = operand(self)?;
            chain = self.extended(chain, operator, next)?;
        }
        Ok(chain)
    }

    fn extended(&mut self, left: Expr, operator: Operator, right: Expr) -> Outcome<Expr> {
        // A constant that fails is left for run time, since its branch may never be taken.
        if let (Expr::Constant(a), Expr::Constant(b)) = (&left, &right)
            && let Ok(value) = a.apply(operator, b, &mut self.steps)
        {
            self.steps.spend(value.heap_bytes())?;
            return Ok(Expr::Constant(value));
        }
        Ok(match left {
            Expr::Chain(first, mut rest) => {
                rest.push((operator, right));
                Expr::Chain(first, rest)
            }
            _ => Expr::Chain(Box::new(left), vec![(operator, right)]),
        })
    }

    fn atom(&mut self) -> Outcome<Expr> {
        let value = match &self.token().kind {
            Kind::Name => return self.place().map(Expr::Variable),
            Kind::Text(bytes) => Value::from_bytes(bytes),
            Kind::Number => self.number()?,
            _ if self.eat("-") => {
                let operand = self.nested(Self::factor)?;
                return self.extended(Expr::Constant(Value::Int(0)), Operator::Subtract, operand);
            }
            _ if self.eat("STRLEN") => return Ok(Expr::Length(Box::new(self.parenthesized(Self::expr)?))),
            _ => return self.parenthesized(Self::expr),
        };
        self.at += 1;
        Ok(Expr::Constant(value))
    }

    fn number(&mut self) -> Outcome<Value> {
        let numeral = Numeral::float(&self.source[self.token().span.clone()], true);
        let is_float = numeral.decimals.is_some() || numeral.exponent.is_some();
        // The specification forbids a leading zero and the reference reads it as octal: refuse rather than guess.
        if !is_float && matches!(numeral.whole, [b'0', _, ..]) {
            return Err(Syntax);
        }
        numeral.value(is_float, &mut self.steps)?.ok_or(TooComplex)
    }

    fn slot(&mut self) -> Outcome<Slot> {
        let Token { kind: Kind::Name, span } = self.token() else { return Err(Syntax) };
        let name = &self.source[span.clone()];
        self.at += 1;
        Ok(*self.slots.entry(name).or_insert_with(|| {
            self.variable_names.push(String::from_utf8_lossy(name).into_owned());
            self.variable_names.len() - 1
        }))
    }

    fn place(&mut self) -> Outcome<Place> {
        let mut place = Place { slot: self.slot()?, indices: Vec::new() };
        if self.eat("[") {
            place.indices = self.nested(|p| p.list(Self::expr))?;
            self.expect("]")?;
        }
        Ok(place)
    }
}
