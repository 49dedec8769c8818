//! The recording copy of a program, in each language that has a recorder.

use gabarito_runner::Sources;
use gabarito_syntax::{Edits, Family, SourceFile, Variables};

use super::c;
use super::sites::{MAX_SITES, Sites};

/// The copy, and the places at which it reports.
pub(crate) fn recording_copy<'a>(
    sources: &Sources,
    files: &'a [SourceFile],
    variables: &Variables<'a>,
) -> Option<(Sources, Sites<'a>)> {
    let mut sites = Sites::default();
    let copy = match files.first()?.family() {
        Family::C => c::copy(sources, files, variables, &mut sites),
        Family::Java => of_java(sources, files, &mut sites),
        Family::JavaScript => of_javascript(sources, files, &mut sites),
        // Python traces itself, so its files stay as they are.
        Family::Python if sources.language.package_code == "python3" => {
            sources.started_by("gabarito_recorder.py", include_str!("gabarito_recorder.py"))
        }
        Family::Python | Family::Other => return None,
    };
    (sites.0.len() <= MAX_SITES).then_some((copy, sites))
}

fn of_java<'a>(sources: &Sources, files: &'a [SourceFile], sites: &mut Sites<'a>) -> Sources {
    let mut edits = Edits::default();
    // A class's own fields may take hold of System.in before its `main` runs.
    for class in files.iter().flat_map(|file| file.root().children()) {
        if let Some(body) = class.field("body").filter(|body| body.is("class_body")) {
            edits.wrap_inside(body, "static{gabarito.Recorder.start();}", "");
        }
    }
    sites.add_steps(files, "gabarito.Recorder.step", &mut edits);
    let mut copy = sources.edited(&edits);
    copy.files.insert("gabarito/Recorder.java".into(), include_str!("Recorder.java").into());
    copy
}

fn of_javascript<'a>(sources: &Sources, files: &'a [SourceFile], sites: &mut Sites<'a>) -> Sources {
    let mut edits = Edits::default();
    sites.add_steps(files, "gabaritoStep", &mut edits);
    sources.edited(&edits).started_by("gabarito_recorder.cjs", include_str!("gabarito_recorder.cjs"))
}
