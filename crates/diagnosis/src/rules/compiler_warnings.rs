//! Reading the warnings of GCC and clang.

use gabarito_runner::regex;
use gabarito_syntax::{Edits, Node};
use regex::Regex;

use crate::evidence::Case;
use crate::findings::Proof;

/// Later ones mostly repeat the first.
const MAX_OF_A_KIND: usize = 8;

pub struct Warning<'a> {
    pub node: Node<'a>,
    /// With straight quotes.
    pub text: String,
}

/// Those that match `pattern`, which sees a warning's text and then its flag, as in `[-Wformat=]`.
pub fn matching<'a>(case: &Case<'a>, pattern: &Regex) -> Vec<Warning<'a>> {
    let all = regex!(r"(?m)^(.+?):(\d+):(\d+): warning: (.* \[-W[\w-]+=?\])$").captures_iter(case.warnings());
    let read = |found: regex::Captures<'_>| {
        let text = Some(found[4].replace(['‘', '’'], "'")).filter(|text| pattern.is_match(text))?;
        let node = case.subject.file(&found[1])?.at_column(found[2].parse().ok()?, found[3].parse().ok()?)?;
        Some(Warning { node, text })
    };
    all.filter_map(read).take(MAX_OF_A_KIND).collect()
}

/// The proof of a defect at `node`, which these edits undo.
pub fn proof_by_fix<'a>(case: &Case<'a>, node: Node<'a>, edits: &Edits<'a>) -> Proof {
    let has_run = case.may_have_run(node.parent().unwrap_or(node));
    if case.has_failed() && has_run && case.passes_with(edits) { Proof::Confirmed } else { Proof::Unrelated }
}
