//! Calls that the problem asks students not to make, such as a library's sort.

use gabarito_judge::Problem;
use gabarito_message::{escaped, msg};
use gabarito_runner::SourceFile;

use crate::code::library_calls;
use crate::finding::{Finding, Place};

pub(crate) fn find(problem: &Problem, files: &[SourceFile]) -> Vec<Finding> {
    let first_call = |name: &String| {
        let &(file, call) = library_calls(files, name).first()?;
        let usual = || {
            msg!(
                "calls {}, which this problem asks you not to use.",
                "chama {}, que este problema pede para não usar.",
                escaped(name)
            )
        };
        let message = problem.hints.and_then(|hints| hints.flagged_call(name)).unwrap_or_else(usual);
        Some(Finding::note("flagged-call", message).with("name", name).at(Place::of(file, call)))
    };
    problem.flagged_calls.iter().filter_map(first_call).collect()
}
