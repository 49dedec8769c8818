//! The recording copy of a program, in each language that has a recorder.

use gabarito_runner::Sources;
use gabarito_syntax::{Edits, Family, SourceFile, Variables};

use super::sites::{MAX_SITES, Sites};
use super::{c, probes};

/// The copy, and the places at which it reports.
pub(crate) fn recording_copy<'a>(
    sources: &Sources,
    files: &'a [SourceFile],
    variables: &Variables<'a>,
) -> Option<(Sources, Sites<'a>)> {
    copy(sources, files, variables, false)
}

/// The same, of a copy that records its values too.
pub(crate) fn copy_with_probes<'a>(
    sources: &Sources,
    files: &'a [SourceFile],
    variables: &Variables<'a>,
) -> Option<(Sources, Sites<'a>)> {
    copy(sources, files, variables, true)
}

fn copy<'a>(
    sources: &Sources,
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    has_probes: bool,
) -> Option<(Sources, Sites<'a>)> {
    let family = files.first()?.family();
    let mut sites = Sites::default();
    let mut edits = match family {
        Family::C if has_probes => c::counting_steps(files, variables, &mut sites),
        Family::C => c::watching(files, variables, &mut sites),
        Family::Java => of_java(files, &mut sites),
        Family::JavaScript => of_javascript(files, &mut sites),
        // Python traces itself.
        Family::Python if sources.language.package_code == "python3" => Edits::default(),
        Family::Python | Family::Other => return None,
    };
    if has_probes {
        probes::add(files, variables, &mut sites, &mut edits);
    }
    let copy = match family {
        Family::C => c::with_recorder(sources, files, edits),
        Family::Python => {
            sources.edited(&edits).started_by("gabarito_recorder.py", include_str!("gabarito_recorder.py"))
        }
        Family::JavaScript => {
            sources.edited(&edits).started_by("gabarito_recorder.cjs", include_str!("gabarito_recorder.cjs"))
        }
        Family::Java | Family::Other => {
            let mut copy = sources.edited(&edits);
            copy.files.insert("gabarito/Recorder.java".into(), include_str!("Recorder.java").into());
            copy
        }
    };
    (sites.0.len() <= MAX_SITES).then_some((copy, sites))
}

fn of_java<'a>(files: &'a [SourceFile], sites: &mut Sites<'a>) -> Edits<'a> {
    let mut edits = Edits::default();
    // A class's own fields may take hold of System.in before its `main` runs.
    for class in files.iter().flat_map(|file| file.root().children()) {
        if let Some(body) = class.field("body").filter(|body| body.is("class_body")) {
            edits.wrap_inside(body, "static{gabarito.Recorder.start();}", "");
        }
    }
    sites.add_steps(files, "gabarito.Recorder.step", &mut edits);
    edits
}

fn of_javascript<'a>(files: &'a [SourceFile], sites: &mut Sites<'a>) -> Edits<'a> {
    let mut edits = Edits::default();
    sites.add_steps(files, "gabaritoStep", &mut edits);
    edits
}
