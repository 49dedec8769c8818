//! Internal to gabarito, with no stable API: source text as a tree, which is asked for a loop or a comparison in the
//! same way in every language. A source with mistakes still gets a tree, with error nodes in it.

mod bindings;
mod branches;
pub mod c;
mod calls;
mod edits;
mod formats;
mod grammar;
mod kind;
mod location;
mod questions;
mod shape;
mod tree;
mod variables;

pub use calls::library_calls;
pub use edits::Edits;
pub use formats::{Conversion, conversions};
pub use grammar::{C, CPP, Family, Grammar, JAVA, JAVASCRIPT, PYTHON, RUST};
pub use kind::{Kind, Pattern};
pub use location::Location;
pub use questions::{in_code, literals, nodes};
pub use shape::Shape;
pub use tree::{Node, SourceFile};
pub use variables::{Variable, Variables};
