//! The recording copy of a Java program.

use gabarito_runner::{SourceFile, Sources};

use super::sites::Sites;
use crate::code::{Edits, spots};

pub(crate) fn copy<'a>(sources: &Sources, files: &'a [SourceFile], sites: &mut Sites<'a>) -> Sources {
    let mut edits = Edits::default();
    // A class's own fields may take hold of System.in before its `main` runs.
    for body in spots(files, &["class_body"])
        .into_iter()
        .filter(|body| body.parent().and_then(|class| class.parent()).is_some_and(|up| up.kind() == "program"))
    {
        edits.wrap_inside(body, "static{gabarito.Recorder.start();}", "");
    }
    sites.add_steps(files, "gabarito.Recorder.step", &mut edits);
    let mut copy = edits.applied(sources);
    copy.files.insert("gabarito/Recorder.java".into(), include_str!("Recorder.java").into());
    copy
}
