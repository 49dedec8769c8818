//! The recording copy of a JavaScript program.

use gabarito_runner::{SourceFile, Sources};

use super::python::started_by;
use super::sites::Sites;
use crate::code::Edits;

pub(crate) fn copy<'a>(sources: &Sources, files: &'a [SourceFile], sites: &mut Sites<'a>) -> Sources {
    let mut edits = Edits::default();
    sites.add_steps(files, "gabaritoStep", &mut edits);
    started_by(&edits.applied(sources), "gabarito_recorder.cjs", include_str!("gabarito_recorder.cjs"))
}
