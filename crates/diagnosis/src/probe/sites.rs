//! The numbered places at which the copy reports.

use gabarito_runner::SourceFile;

use crate::code::{Edits, FUNCTIONS, LOOPS, Spot};

/// As many as the recorders have room for.
pub(super) const MOST_SITES: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A statement is about to run.
    Statement,
    /// A loop starts another turn.
    Turn,
    /// A function reaches its closing brace.
    End,
    /// A call, an index or a variable is watched.
    Watched,
}

#[derive(Clone, Default)]
pub(crate) struct Sites<'a>(pub Vec<(Spot<'a>, Role)>);

const BLOCKS: &[&str] = &[
    "compound_statement",
    "case_statement",
    "block",
    "constructor_body",
    "switch_block_statement_group",
    "statement_block",
    "switch_case",
    "switch_default",
    "program",
];

/// Whether calls can be added here. Macros confuse the tree, and C++ may run a function while compiling.
pub(crate) fn is_rewritable(spot: Spot<'_>) -> bool {
    let functions: Vec<Spot<'_>> = spot.outwards().filter(|up| up.is(FUNCTIONS)).collect();
    let is_constant =
        |function: &Spot<'_>| function.children().iter().any(|part| ["constexpr", "consteval"].contains(&part.text()));
    let is_macro_loop = functions.len() > 1 && functions[0].kind() == "function_definition";
    !is_macro_loop
        && !functions.iter().any(is_constant)
        && !spot.enclosing(BLOCKS).is_none_or(|block| block.node.has_error())
}

impl<'a> Sites<'a> {
    pub fn add(&mut self, spot: Spot<'a>, role: Role) -> usize {
        self.0.push((spot, role));
        self.0.len() - 1
    }

    /// Makes each statement and each turn of a loop call `step`, in a language with braces.
    pub fn add_steps(&mut self, files: &'a [SourceFile], step: &str, edits: &mut Edits<'a>) {
        for spot in files.iter().flat_map(|file| Spot::root(file).descendants()) {
            let Some(parent) = spot.node.is_named().then(|| spot.parent()).flatten() else { continue };
            let is_part = |name| parent.field(name) == Some(spot);
            if parent.is(LOOPS) && is_part("body") && is_rewritable(parent) {
                edits.wrap(spot, format!("{{{step}({});", self.add(parent, Role::Turn)), "}");
            }
            // JavaScript's "use strict" counts only if it comes first.
            if !spot.is_statement() || spot.text().starts_with(['"', '\'']) || !is_rewritable(spot) {
                continue;
            } else if parent.is(BLOCKS) {
                edits.wrap(spot, format!("{step}({});", self.add(spot, Role::Statement)), "");
            } else if parent.is(&["else_clause", "labeled_statement"]) && !spot.is(LOOPS)
                || parent.kind() == "else_clause"
                || ["body", "consequence", "alternative"].into_iter().any(is_part)
            {
                edits.wrap(spot, format!("{{{step}({});", self.add(spot, Role::Statement)), "}");
            }
        }
    }
}
