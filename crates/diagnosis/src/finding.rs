//! One thing that gabarito has to say about a solution.

use gabarito_message::{Locale, Localize, Message};
use gabarito_syntax::{Location, Node};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::code::Code;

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

/// One thing that gabarito has to say about a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What kind of thing it is.
    pub code: Code,
    /// How much it claims.
    pub level: Level,
    /// Where in the source, if anywhere.
    pub location: Option<Location>,
    /// The names and numbers that the message is made of. `kind`, if there is one, divides the code further.
    pub values: Map<String, Value>,
    /// One or two sentences, without the location.
    pub message: Message,
}

impl Finding {
    /// Something that is worth only a note, unless its proof makes it the cause.
    pub(crate) fn note(code: Code, message: Message) -> Self {
        Self { code, level: Level::Note, location: None, values: Map::new(), message }
    }

    /// Something that is wrong with the program, whatever the cause is.
    pub(crate) fn defect(code: Code, message: Message) -> Self {
        Self { level: Level::Warning, ..Self::note(code, message) }
    }

    /// Something that a run shows from outside, and that explains it unless a rule finds better.
    pub(crate) fn pattern(code: Code, message: Message) -> Self {
        Self { level: Level::Cause, ..Self::note(code, message) }
    }

    pub(crate) fn at<'a>(self, node: impl Into<Option<Node<'a>>>) -> Self {
        self.located(node.into().and_then(Node::location))
    }

    pub(crate) fn located(self, location: Option<Location>) -> Self {
        Self { location, ..self }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.values.insert(name.into(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// The same for every solution that has the same fault.
    pub fn group(&self) -> String {
        match self.values.get("kind").and_then(Value::as_str) {
            Some(kind) => format!("{}/{kind}", self.code.name()),
            None => self.code.name().into(),
        }
    }
}

/// The location, and then the message.
impl Localize for Finding {
    fn localize(&self, locale: Locale) -> String {
        let message = self.message.get(locale);
        match &self.location {
            Some(location) => format!("{}: {message}", gabarito_message::place(&location.file, location.line)),
            None => message.into(),
        }
    }
}
