//! A copy of the solution that records what it does: which line ran, printed or read what.
//!
//! The copy is made by adding calls to the source, so it needs no tool but the language's own. Its
//! runs are counted in steps, not seconds, so they end at the same point on any machine.

pub(super) mod c;
mod c_calls;
mod c_memory;
mod copies;
mod probes;
mod records;
mod settings;
mod sites;

pub(super) use copies::{copy_with_probes, recording_copy};
pub(crate) use records::{Profile, Read, Stop, Value};
pub(crate) use settings::{Fill, Settings};
pub(crate) use sites::{Role, Sites};
