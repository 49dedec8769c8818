//! An input that is a list of cases: cutting one into them, and making one of them.

use super::reading::{Lines, Notes, split};
use super::shape::{Count, Field, Part, Rounds};

/// The shape of an input that is a list of cases.
#[derive(Clone)]
pub struct Cases {
    parts: Vec<Part>,
    repeat: Field,
    rounds: Rounds,
}

impl Cases {
    pub(super) fn of(parts: &[Part]) -> Option<Self> {
        let (repeat, rounds) = match parts {
            [Part::Repeat(field, rounds @ (Rounds::ToEnd | Rounds::Sentinel(_)), _)] => (field, rounds),
            [Part::Line(count, None), Part::Repeat(field, rounds @ Rounds::Counted(Count::Plus(_, 0)), body)]
                if count.len() == 1 && !matches!(body[..], [Part::Menu(_)]) =>
            {
                (field, rounds)
            }
            _ => return None,
        };
        Some(Self { parts: parts.to_vec(), repeat: *repeat, rounds: rounds.clone() })
    }

    /// The text of each case. `None` if the input has another shape.
    pub fn split(&self, input: &str) -> Option<Vec<String>> {
        let lines: [Lines<'_>; 1] = [split(input)];
        let notes = Notes::of(&self.parts, &lines)?;
        let text = |case: &[usize]| lines[0][case[0]..case[1]].iter().map(|words| words.join(" ") + "\n").collect();
        Some(notes.rounds.get(&self.repeat)?.first()?.windows(2).map(text).collect())
    }

    /// The input that has these cases.
    pub fn join(&self, cases: &[&str]) -> String {
        match &self.rounds {
            Rounds::Counted(_) => format!("{}\n{}", cases.len(), cases.concat()),
            Rounds::Sentinel(last) => format!("{}{}\n", cases.concat(), last.join(" ")),
            _ => cases.concat(),
        }
    }
}
