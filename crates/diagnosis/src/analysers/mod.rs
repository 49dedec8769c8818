//! One analyser in each file: evidence in, findings out.

pub(crate) mod compile_errors;
pub(crate) mod copied_arguments;
pub(crate) mod crash;
pub(crate) mod exceptions;
pub(crate) mod extra_text;
pub(crate) mod flagged_calls;
pub(crate) mod habits;
pub(crate) mod java_version;
pub(crate) mod judging;
pub(crate) mod labels;
pub(crate) mod missing_return;
pub(crate) mod not_reset;
pub(crate) mod nothing_printed;
pub(crate) mod optimisation;
pub(crate) mod overrun;
pub(crate) mod reading;
pub(crate) mod running_time;
pub(crate) mod sandbox;
pub(crate) mod sanitizers;
pub(crate) mod slips;
pub(crate) mod small_changes;
pub(crate) mod unset;
pub(crate) mod unset_length;
pub(crate) mod varying_output;
pub(crate) mod warnings;
pub(crate) mod wrong_value;
