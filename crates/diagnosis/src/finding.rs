//! One thing that gabarito has to say about a solution.

use std::ops::Range;

use gabarito_message::{Locale, Localize, Message};
use gabarito_runner::SourceFile;
use gabarito_runner::syntax::{self, Node};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// How much a finding claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It explains the failure that is shown.
    Cause,
    /// A real defect, shown by a run or by the compiler, that may not be this failure's.
    Warning,
    /// Anything else.
    Note,
}

/// A place in the solution's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file, by the name that the user gave it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// That line's text.
    pub text: String,
    /// The bytes of it that are meant.
    pub span: Range<usize>,
}

impl Place {
    /// A whole line.
    pub(crate) fn of_line(file: &SourceFile, line: usize) -> Option<Self> {
        let text = file.tree.source().lines().nth(line.checked_sub(1)?)?.trim_end().to_owned();
        Some(Self { file: file.name.clone(), line, span: text.len() - text.trim_start().len()..text.len(), text })
    }

    /// These bytes of the file, as far as their first line goes.
    pub(crate) fn of_bytes(file: &SourceFile, bytes: Range<usize>) -> Option<Self> {
        let before = file.tree.source().get(..bytes.start)?;
        let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let place = Self::of_line(file, 1 + before.matches('\n').count())?;
        Some(Self { span: column.min(place.text.len())..(column + bytes.len()).min(place.text.len()), ..place })
    }

    /// A node, as far as its first line goes.
    pub(crate) fn of(file: &SourceFile, node: Node<'_>) -> Option<Self> {
        Self::of_bytes(file, node.byte_range()).or_else(|| Self::of_line(file, syntax::line(node)))
    }
}

/// One thing that gabarito has to say about a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What kind of thing it is. Stable, and never translated.
    pub code: String,
    /// How much it claims.
    pub level: Level,
    /// Where in the source, if anywhere.
    pub place: Option<Place>,
    /// The names and numbers that the message is made of. `kind`, if there is one, divides the code further.
    pub values: Map<String, Value>,
    /// One or two sentences, without the place.
    pub message: Message,
}

impl Finding {
    pub(crate) fn new(level: Level, code: &str, message: Message) -> Self {
        Self { code: code.into(), level, place: None, values: Map::new(), message }
    }

    pub(crate) fn cause(code: &str, message: Message) -> Self {
        Self::new(Level::Cause, code, message)
    }

    pub(crate) fn note(code: &str, message: Message) -> Self {
        Self::new(Level::Note, code, message)
    }

    pub(crate) fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.values.insert(name.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// The same for every solution that has the same fault.
    pub fn group(&self) -> String {
        match self.values.get("kind").and_then(Value::as_str) {
            Some(kind) => format!("{}/{kind}", self.code),
            None => self.code.clone(),
        }
    }
}

/// The place, and then the message.
impl Localize for Finding {
    fn localize(&self, locale: Locale) -> String {
        let place = self.place.as_ref().map(|place| locale.place(&place.file, place.line) + ": ");
        place.unwrap_or_default() + self.message.get(locale)
    }
}
