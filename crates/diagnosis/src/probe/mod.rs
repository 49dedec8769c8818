//! A copy of the solution that records what it does: which line ran, printed or read what.
//!
//! The copy is made by adding calls to the source, so it needs no tool but the language's own. Its
//! runs are counted in steps, not seconds, so they end at the same point on any machine.

pub(crate) mod c;
mod c_calls;
pub(crate) mod c_memory;
pub(crate) mod java;
pub(crate) mod javascript;
pub(crate) mod python;
mod run;
mod sites;
mod trace;

pub(crate) use run::{Fill, Probe, Settings};
pub(crate) use sites::{Role, Sites};
pub(crate) use trace::{Read, Stop, Trace};
