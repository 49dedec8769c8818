//! The recording copy of a Python program: the same files, started by a script that traces them.

use gabarito_runner::{SourceFile, Sources};

use super::sites::Sites;

pub(crate) fn copy<'a>(sources: &Sources, _: &'a [SourceFile], _: &mut Sites<'a>) -> Sources {
    started_by(sources, "gabarito_recorder.py", include_str!("gabarito_recorder.py"))
}

/// The program with a new entry point, which finds the old one's name in a file.
pub(crate) fn started_by(sources: &Sources, name: &str, script: &str) -> Sources {
    let mut copy = Sources { entry: name.into(), ..sources.clone() };
    copy.files.extend([(name.into(), script.into()), ("gabarito.entry".into(), sources.entry.clone().into())]);
    copy
}
