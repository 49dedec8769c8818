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

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let mut slips = (case.subject.support?.slips)(case);
    slips.retain(|slip| !slip.edits.is_empty() && (slip.spot.statement().is_none() || case.may_have_run(slip.spot)));
    slips.truncate(MOST_TRIES);
    let slip = slips.into_par_iter().find_first(|slip| case.passes_with(&slip.edits))?;
    Some(Clue::defect(Weight::Proven, slip.code, Some(slip.spot), slip.message))
}
