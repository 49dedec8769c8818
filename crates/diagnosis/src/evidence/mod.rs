//! What rules look at. Each piece is worked out once, when it is first asked for. Nothing here knows of a rule.

mod case;
mod conduct;
mod history;
mod inputs;
mod mends;
mod mutants;
mod profile;
mod recheck;
mod subject;
mod submission;
mod symptom;

pub(crate) use case::{Case, Sample};
pub(crate) use conduct::{Leaks, Recursion, uses};
pub(crate) use history::History;
pub(crate) use inputs::inputs_to_examine;
pub(crate) use mends::{Exams, Mend, Search};
pub(crate) use profile::{Fill, Profile, Read, Role, Settings, Stop, Value};
pub(crate) use recheck::{Recheck, recheck};
pub(crate) use subject::{Subject, has_raw_memory};
pub(crate) use submission::Submission;
pub(crate) use symptom::{Blame, SYMPTOM_CODES, contrasted, of_layout, symptom};
