//! Runs a script over an input.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::Range;

use regex_automata::hybrid::dfa::Cache;

use super::budget::Budget;
use super::error::ScriptErrorKind::{self, Arithmetic, UndefinedVariable, WrongType};
use super::error::{Outcome, Refusal, ScriptError, line_and_column};
use super::pattern::Pattern;
use super::store::{self, Key, Variable};
use super::tree::Script;
use super::tree::{Action, Command, Connective, Expr, Float, Loop, Notation, Place, Regex, Repeat, Slot, Test};
use super::value::{Numeral, Value};

const BASE_STEPS: usize = 20_000_000;
const STEPS_PER_BYTE: usize = 10_000;
const MAX_STEPS: usize = 400_000_000;
const BASE_MEMORY: usize = 128 << 20;
const MEMORY_PER_BYTE: usize = 128;
const MAX_MEMORY: usize = 1 << 30;
const MAX_COMPUTED_PATTERNS: usize = 16;

pub fn validate(script: &Script, input: &[u8]) -> Result<Option<Refusal>, ScriptError> {
    let scaled =
        |base: usize, per_byte, most| Budget(base.saturating_add(input.len().saturating_mul(per_byte)).min(most));
    let mut run = Run {
        script,
        rest: input,
        variables: script.variable_names.iter().map(|_| Variable::default()).collect(),
        caches: script.patterns.iter().map(|_| None).collect(),
        computed_patterns: BTreeMap::new(),
        steps: scaled(BASE_STEPS, STEPS_PER_BYTE, MAX_STEPS),
        memory: scaled(BASE_MEMORY, MEMORY_PER_BYTE, MAX_MEMORY),
        span: 0..0,
    };
    if run.block(&script.commands).map_err(|kind| ScriptError::at(&script.source, run.span.start, kind))? {
        return Ok(None);
    }
    let (line, column) = line_and_column(input, input.len() - run.rest.len());
    let (script_line, _) = line_and_column(&script.source, run.span.start);
    let command = if run.span.is_empty() { b"EOF" } else { &script.source[run.span] };
    Ok(Some(Refusal { line, column, command: String::from_utf8_lossy(command).into_owned(), script_line }))
}

/// Commands give whether the input matched, and one that fails consumes nothing.
struct Run<'a> {
    script: &'a Script,
    rest: &'a [u8],
    variables: Vec<Variable>,
    caches: Vec<Option<Cache>>,
    computed_patterns: BTreeMap<Value, (Pattern, Cache)>,
    steps: Budget,
    memory: Budget,
    /// The command being run, which takes the blame for a refusal or a fault.
    span: Range<usize>,
}

impl Run<'_> {
    fn block(&mut self, commands: &[Command]) -> Outcome<bool> {
        for command in commands {
            if !self.command(command)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn command(&mut self, command: &Command) -> Outcome<bool> {
        self.span = command.span.clone();
        self.steps.spend(1)?;
        match &command.action {
            Action::Byte(byte) => Ok(self.rest.first() == Some(byte) && self.advance(1)),
            Action::End => Ok(self.rest.is_empty()),
            Action::Int(range, target) => self.int(range, target),
            Action::Float(float) => self.float(float),
            Action::Text(text) => {
                let text = self.eval(text)?;
                let text = text.text()?;
                Ok(self.rest.starts_with(text) && self.advance(text.len()))
            }
            Action::Regex(regex, target) => self.regex(regex, target),
            Action::Assert(test) => self.test(test),
            Action::Set(assignments) => {
                for (place, value) in assignments {
                    let value = self.eval(value)?;
                    self.assign(place, value)?;
                }
                Ok(true)
            }
            Action::Unset(slots) => {
                self.steps.spend(2 * slots.len())?;
                slots.iter().for_each(|&slot| self.variables[slot].clear(&mut self.memory));
                Ok(true)
            }
            Action::Loop(repetition) => self.repeat(repetition, &command.span),
            Action::If(test, then, otherwise) => {
                let branch = if self.test(test)? { then } else { otherwise };
                self.block(branch)
            }
        }
    }

    /// Always true, to end a chain of conditions.
    fn advance(&mut self, length: usize) -> bool {
        self.rest = &self.rest[length..];
        true
    }

    fn repeat(&mut self, repetition: &Loop, span: &Range<usize>) -> Outcome<bool> {
        let mut times = None;
        let mut done = 0;
        loop {
            self.span = span.clone();
            self.steps.spend(1)?;
            if let Some(counter) = &repetition.counter {
                self.assign(counter, Value::Int(done))?;
            }
            let again = match (&repetition.repeat, times) {
                (Repeat::While(test), _) => self.test(test)?,
                (Repeat::Times(_), Some(times)) => done < times,
                (Repeat::Times(count), None) => done < *times.insert(i64::from(self.eval(count)?.count()?)),
            };
            if !again {
                return Ok(true);
            }
            let separator = if done > 0 { repetition.separator.as_slice() } else { &[] };
            if !self.block(separator)? || !self.block(&repetition.body)? {
                return Ok(false);
            }
            done += 1;
        }
    }

    fn int(&mut self, [low, high]: &[Expr; 2], target: &Option<Place>) -> Outcome<bool> {
        let range = [self.integer(low)?, self.integer(high)?];
        let numeral = Numeral::integer(self.rest);
        if !is_canonical(numeral.whole) || (numeral.negative && numeral.whole == b"0") {
            return Ok(false);
        }
        self.take_number(&numeral, false, range, target)
    }

    fn float(&mut self, float: &Float) -> Outcome<bool> {
        let range = [self.eval(&float.range[0])?, self.eval(&float.range[1])?];
        let numeral = Numeral::float(self.rest, float.notation != Notation::Fixed);
        let mut well_formed = is_canonical(numeral.whole)
            && numeral.decimals.is_none_or(|digits| !digits.is_empty())
            && numeral.exponent.map_or(float.notation != Notation::Scientific, |(_, digits)| is_canonical(digits));
        if let Some([fewest, most]) = &float.decimals {
            let allowed = self.eval(fewest)?.count()? as usize..=self.eval(most)?.count()? as usize;
            if allowed.is_empty() {
                return Err(Arithmetic);
            }
            let normalized = matches!(numeral.whole, [b'1'..=b'9']) && numeral.decimals.is_some();
            well_formed &= allowed.contains(&numeral.decimals.map_or(0, <[u8]>::len));
            well_formed &= numeral.exponent.is_none() || normalized;
        }
        Ok(well_formed && self.take_number(&numeral, true, range, &float.target)?)
    }

    fn take_number(
        &mut self,
        numeral: &Numeral,
        as_float: bool,
        range: [Value; 2],
        to: &Option<Place>,
    ) -> Outcome<bool> {
        let Some(value) = numeral.value(as_float, &mut self.steps)? else { return Ok(false) };
        if value.compare(&range[0], &mut self.steps)?.is_lt() || value.compare(&range[1], &mut self.steps)?.is_gt() {
            return Ok(false);
        }
        if let Some(place) = to {
            self.assign(place, value)?;
        }
        Ok(self.advance(numeral.length))
    }

    fn regex(&mut self, regex: &Regex, target: &Option<Place>) -> Outcome<bool> {
        let (pattern, cache) = match regex {
            Regex::Compiled(index) => {
                let pattern = &self.script.patterns[*index];
                (pattern, self.caches[*index].get_or_insert_with(|| pattern.new_cache()))
            }
            Regex::Computed(source) => {
                let source = self.eval(source)?;
                self.steps.spend(4 * source.comparison_cost())?;
                if self.computed_patterns.len() > MAX_COMPUTED_PATTERNS {
                    self.computed_patterns.clear();
                }
                let (pattern, cache) = match self.computed_patterns.entry(source) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let pattern = Pattern::compile(new.key().text()?, &mut self.steps)?;
                        let cache = pattern.new_cache();
                        new.insert((pattern, cache))
                    }
                };
                (&*pattern, cache)
            }
        };
        let Some(length) = pattern.longest_match(cache, self.rest, &mut self.steps)? else { return Ok(false) };
        if let Some(place) = target {
            self.assign(place, Value::from_bytes(&self.rest[..length]))?;
        }
        Ok(self.advance(length))
    }

    fn test(&mut self, test: &Test) -> Outcome<bool> {
        self.steps.spend(1)?;
        match test {
            Test::Not(test) => Ok(!self.test(test)?),
            Test::Chain(first, rest) => {
                self.steps.spend(rest.len() / 4)?;
                rest.iter().try_fold(self.test(first)?, |so_far, (connective, next)| match connective {
                    Connective::And => Ok(so_far && self.test(next)?),
                    Connective::Or => Ok(so_far || self.test(next)?),
                })
            }
            Test::Compare(left, holds, right) => {
                self.eval(left)?.compare(&self.eval(right)?, &mut self.steps).map(holds)
            }
            Test::AtEnd => Ok(self.rest.is_empty()),
            Test::NextIsOneOf(bytes) => {
                let bytes = self.eval(bytes)?;
                self.steps.spend(bytes.comparison_cost())?;
                let bytes = bytes.text()?;
                Ok(self.rest.first().is_some_and(|next| bytes.contains(next)))
            }
            Test::Unique(slots) => {
                self.steps.spend(slots.len())?;
                slots.iter().try_for_each(|&slot| self.require_defined(slot))?;
                if let [slot] = slots[..] {
                    return self.variables[slot].is_unique(&mut self.steps);
                }
                let columns: Vec<_> = slots.iter().map(|&slot| &self.variables[slot]).collect();
                store::tuples_are_unique(&columns, &mut self.steps, &self.memory)
            }
            Test::InArray(value, slot) => {
                let value = self.eval(value)?;
                self.require_defined(*slot)?;
                self.variables[*slot].contains(&value, &mut self.steps)
            }
        }
    }

    fn eval(&mut self, expr: &Expr) -> Outcome<Value> {
        self.steps.spend(1)?;
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Variable(place) => {
                let key = self.key(place)?;
                self.variables[place.slot]
                    .get(&key, &mut self.steps)?
                    .cloned()
                    .ok_or_else(|| self.undefined(place.slot))
            }
            Expr::Length(text) => Ok(Value::Int(self.eval(text)?.text()?.len() as i64)),
            Expr::Chain(first, rest) => rest.iter().try_fold(self.eval(first)?, |so_far, (operator, next)| {
                so_far.apply(*operator, &self.eval(next)?, &mut self.steps)
            }),
        }
    }

    fn integer(&mut self, expr: &Expr) -> Outcome<Value> {
        let value = self.eval(expr)?;
        if value.is_integer() { Ok(value) } else { Err(WrongType) }
    }

    #[inline]
    fn key(&mut self, place: &Place) -> Outcome<Key> {
        Ok(match &place.indices[..] {
            [] => Key::Scalar,
            [index] => match self.integer(index)? {
                Value::Int(index) => Key::One(index),
                big => Key::Other(vec![big]),
            },
            [row, column] => match (self.integer(row)?, self.integer(column)?) {
                (Value::Int(row), Value::Int(column)) => Key::Two(row, column),
                (row, column) => Key::Other(vec![row, column]),
            },
            indices => {
                // The indices are all alive at once, before the store has counted them.
                let mut room = Budget(self.memory.0);
                let values = indices.iter().map(|index| {
                    let value = self.integer(index)?;
                    room.spend(value.heap_bytes()).map(|()| value)
                });
                Key::Other(values.collect::<Outcome<_>>()?)
            }
        })
    }

    fn assign(&mut self, place: &Place, value: Value) -> Outcome<()> {
        let key = self.key(place)?;
        self.variables[place.slot].set(key, value, &mut self.steps, &mut self.memory)
    }

    fn require_defined(&self, slot: Slot) -> Outcome<()> {
        if self.variables[slot].is_empty() { Err(self.undefined(slot)) } else { Ok(()) }
    }

    fn undefined(&self, slot: Slot) -> ScriptErrorKind {
        UndefinedVariable(self.script.variable_names[slot].clone())
    }
}

fn is_canonical(digits: &[u8]) -> bool {
    matches!(digits, [_] | [b'1'..=b'9', ..])
}
