//! One analyser in each file: evidence in, findings out.

pub(crate) mod flagged_calls;
pub(crate) mod habits;
pub(crate) mod java_version;
pub(crate) mod judging;
pub(crate) mod sandbox;
