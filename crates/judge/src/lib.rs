//! Internal to gabarito, with no stable API: judges solutions, and shrinks and explains their
//! failures. It sees what a [`Problem`] can do, and never which problem it is.

mod cause;
mod check;
mod compare;
mod crash;
mod habits;
pub mod package;
pub mod parallel;
mod problem;
mod shrink;
pub mod tree;
mod trial;

pub use cause::{Cause, Layout};
pub use check::{Check, Failure, Note, Origin, Progress, Report, Shrinking};
pub use compare::{Comparison, LayoutPolicy, Tolerance};
pub use crash::Sanitizer;
pub use habits::{Finding, Habit};
pub use problem::{Blob, Edge, Fault, Generator, Problem, Reference, Rejection, Role, Rules, Test, Validator};
pub use shrink::{Shrunk, shrink};
pub use trial::{Contestant, Trial, Verdict};
