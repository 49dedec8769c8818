//! An interpreter of checktestdata (`.ctd`) input validators.
//!
//! Arithmetic is exact. Nesting, number sizes, stored values and steps are all bounded, so every script ends.

mod budget;
mod error;
mod lex;
mod parse;
mod pattern;
mod run;
mod store;
#[cfg(test)]
mod tests;
mod tree;
mod value;

pub use error::{Refusal, ScriptError, ScriptErrorKind};
pub use tree::Script;

impl Script {
    /// Parses a script and compiles the regular expressions written in it.
    pub fn parse(source: &[u8]) -> Result<Script, ScriptError> {
        parse::script(source)
    }

    /// Gives `None` for a valid input, a refusal for an invalid one, and an error when the script is at fault.
    pub fn validate(&self, input: &[u8]) -> Result<Option<Refusal>, ScriptError> {
        run::validate(self, input)
    }
}
