//! Trying slips out.

use gabarito_message::Message;
use rayon::prelude::*;

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{Edits, Spot};

/// Each costs a build.
const MOST_TRIES: usize = 6;

pub(crate) struct Slip<'a> {
    pub code: &'static str,
    pub spot: Spot<'a>,
    pub message: Message,
    /// What undoes it.
    pub edits: Edits<'a>,
}

/// Where results vary by themselves, a copy must pass this many times.
const RUNS_AGAINST_CHANCE: usize = 20;

pub(crate) fn find(case: &Case<'_>, varies: bool) -> Option<Clue> {
    let runs = if varies { RUNS_AGAINST_CHANCE } else { 1 };
    let mut slips = (case.subject.support?.slips)(case);
    slips.retain(|slip| !slip.edits.is_empty() && (slip.spot.statement().is_none() || case.may_have_run(slip.spot)));
    slips.truncate(MOST_TRIES);
    let slip = slips.into_par_iter().find_first(|slip| (0..runs).all(|_| case.passes_with(&slip.edits)))?;
    Some(Clue::defect(Weight::Proven, slip.code, Some(slip.spot), slip.message))
}
