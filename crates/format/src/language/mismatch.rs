//! How an input fails to fit a format.

use gabarito_message::{Locale, Localize, escaped, quoted, tr};

/// Where and why an input does not fit a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub struct Mismatch {
    /// The input's line, from 1.
    pub line: usize,
    /// The line of the format that it breaks.
    pub format_line: usize,
    /// How.
    pub kind: MismatchKind,
}

/// The ways in which an input can break a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MismatchKind {
    /// The format's words for what belongs here, and what was found; `None` at the end of a line.
    Expected(String, Option<String>),
    /// The input ends too early.
    EndOfInput,
    /// The input goes on after the format ends.
    ExtraLines,
    /// The line goes on with this text.
    ExtraText(String),
    /// The line ends with CRLF, or with nothing.
    LineEnd,
    /// This is repeated, and must be distinct.
    Repeated(String),
    /// This is out of order.
    Unsorted(String),
    /// The values of this name add up to too much.
    SumTooLarge(String),
    /// This condition does not hold.
    Unmet(String),
    /// An edge joins a vertex to itself.
    SelfLoop,
    /// The graph is not connected.
    Disconnected,
    /// The graph has a cycle.
    Cycle,
    /// A bound overflows or divides by zero here, or the format is too costly to check.
    Incomputable,
}

impl Localize for Mismatch {
    fn localize(&self, locale: Locale) -> String {
        let cause = match &self.kind {
            MismatchKind::Expected(item, Some(found)) => {
                tr!(locale, "expected `{}`, and found {}", "esperava `{}`, mas há {}", escaped(item), quoted(found))
            }
            MismatchKind::Expected(item, None) => {
                tr!(locale, "the line ends before `{}`", "a linha acaba antes de `{}`", escaped(item))
            }
            MismatchKind::EndOfInput => tr!(locale, "the input ends too early", "a entrada acaba cedo demais"),
            MismatchKind::ExtraLines => tr!(locale, "expected the end of the input", "esperava o fim da entrada"),
            MismatchKind::ExtraText(text) => {
                tr!(locale, "the line goes on with {}", "a linha continua com {}", quoted(text))
            }
            MismatchKind::LineEnd => {
                tr!(locale, "every line must end with LF alone", "toda linha deve terminar só com LF")
            }
            MismatchKind::Repeated(text) => tr!(locale, "{} is repeated", "{} está repetido", quoted(text)),
            MismatchKind::Unsorted(text) => tr!(locale, "{} is out of order", "{} está fora de ordem", quoted(text)),
            MismatchKind::SumTooLarge(name) => {
                tr!(locale, "the sum of {name} is over its bound", "a soma de {name} passa do limite")
            }
            MismatchKind::Unmet(condition) => tr!(locale, "`{}` does not hold", "`{}` não vale", escaped(condition)),
            MismatchKind::SelfLoop => {
                tr!(locale, "an edge joins a vertex to itself", "uma aresta liga um vértice a ele mesmo")
            }
            MismatchKind::Disconnected => tr!(locale, "the graph is not connected", "o grafo não é conexo"),
            MismatchKind::Cycle => tr!(locale, "the graph has a cycle", "o grafo tem um ciclo"),
            MismatchKind::Incomputable => tr!(
                locale,
                "a bound cannot be worked out, or the format is too costly to check",
                "um limite não pôde ser calculado, ou o formato custa demais para conferir"
            ),
        };
        tr!(locale, "{cause} (input.format, line {})", "{cause} (input.format, linha {})", self.format_line)
    }
}
