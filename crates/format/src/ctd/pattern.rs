//! POSIX extended regular expressions over bytes, matched from the start and as far as possible.

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::budget::Budget;
use super::error::Outcome;
use super::error::ScriptErrorKind::{BadRegex, TooComplex};

const MAX_SOURCE_BYTES: usize = 1 << 16;
const MAX_AUTOMATON_BYTES: usize = 16 << 20;
const MAX_NESTING: u32 = 64;
const CACHE_BYTES: usize = 1 << 20;
const COMPILE_OVERHEAD: usize = 4000;
const CLASS_NAMES: [&str; 12] =
    ["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];

pub struct Pattern(DFA);

impl Pattern {
    pub fn compile(source: &[u8], steps: &mut Budget) -> Outcome<Pattern> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(TooComplex);
        }
        let automaton = thompson::Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
        let nfa = thompson::Compiler::new()
            .syntax(syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true).nest_limit(MAX_NESTING))
            .configure(automaton)
            .build(&translate(source).ok_or(BadRegex)?)
            .map_err(|error| if error.size_limit().is_some() { TooComplex } else { BadRegex })?;
        steps.spend(COMPILE_OVERHEAD + 32 * source.len() + nfa.memory_usage())?;
        let lazy = DFA::config().match_kind(MatchKind::All).cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true);
        DFA::builder().configure(lazy).build_from_nfa(nfa).map(Pattern).map_err(|_| TooComplex)
    }

    pub fn new_cache(&self) -> Cache {
        self.0.create_cache()
    }

    pub fn longest_match(&self, cache: &mut Cache, text: &[u8], steps: &mut Budget) -> Outcome<Option<usize>> {
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let mut clears = cache.clear_count();
        let mut state = self.0.start_state(cache, &anchored).map_err(|_| TooComplex)?;
        let mut longest = None;
        for (at, &byte) in text.iter().enumerate() {
            steps.spend(1)?;
            state = self.0.next_state(cache, state, byte).map_err(|_| TooComplex)?;
            // Building states is the costly part, and a full cache measures it.
            if cache.clear_count() != clears {
                clears = cache.clear_count();
                steps.spend(CACHE_BYTES)?;
            }
            // The automaton reports a match one byte late.
            if state.is_match() {
                longest = Some(at);
            } else if state.is_dead() {
                return Ok(longest);
            }
        }
        let state = self.0.next_eoi_state(cache, state).map_err(|_| TooComplex)?;
        Ok(if state.is_match() { Some(text.len()) } else { longest })
    }
}

fn literal(byte: u8) -> String {
    format!("\\x{byte:02x}")
}

/// Rewrites POSIX syntax as that of `regex-automata`.
fn translate(mut source: &[u8]) -> Option<String> {
    let mut out = String::new();
    while let Some(&byte) = source.split_off_first() {
        match byte {
            b'\\' => out += &literal(*source.split_off_first()?),
            b'[' => out += &bracket(&mut source)?,
            b'(' => out += "(?:",
            // A bare `?` after another repetition would make that one lazy.
            b'?' => out += "{0,1}",
            b'{' => {
                let length = source.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b','))?;
                out.push('{');
                out += str::from_utf8(source.split_off(..=length)?).ok().filter(|bounds| bounds.ends_with('}'))?;
            }
            b')' | b'|' | b'*' | b'+' | b'.' | b'^' | b'$' => out.push(char::from(byte)),
            _ => out += &literal(byte),
        }
    }
    Some(out)
}

/// Inside brackets a backslash is an ordinary byte, and so is a leading `]`.
fn bracket(source: &mut &[u8]) -> Option<String> {
    let mut out = String::from("[");
    if let [b'^', rest @ ..] = *source {
        out.push('^');
        *source = rest;
    }
    let opening = out.len();
    loop {
        let length = match **source {
            [] => return None,
            [b']', ..] if out.len() > opening => {
                *source = &source[1..];
                return Some(out + "]");
            }
            [b'[', b':', ..] => {
                let mut classes = CLASS_NAMES.iter().map(|name| format!("[:{name}:]"));
                let class = classes.find(|class| source.starts_with(class.as_bytes()))?;
                out += &class;
                class.len()
            }
            [b'[', open @ (b'.' | b'='), byte, close, b']', ..] if open == close => {
                out += &literal(byte);
                5
            }
            [low, b'-', high, ..] if high != b']' => {
                out += &format!("{}-{}", literal(low), literal(high));
                3
            }
            [byte, ..] => {
                out += &literal(byte);
                1
            }
        };
        *source = &source[length..];
    }
}
