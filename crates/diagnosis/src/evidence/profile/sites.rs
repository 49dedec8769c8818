//! The numbered places at which the copy reports.

use gabarito_syntax::{Edits, Kind, Node, SourceFile};

/// As many as the recorders have room for.
pub(super) const MAX_SITES: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A statement is about to run.
    Statement,
    /// A loop starts another turn.
    Turn,
    /// A function reaches its closing brace.
    End,
    /// A call, an index or a variable is watched.
    Watched,
    /// The test of an `if` or a loop comes out true or false.
    Test,
    /// A variable, an element or a call gives its value.
    Read,
    /// A variable or an element gets a value.
    Write,
    /// A loop takes its next item.
    Item,
    /// A function gives its result.
    Return,
}

#[derive(Clone, Default)]
pub(crate) struct Sites<'a>(pub Vec<(Node<'a>, Role)>);

impl<'a> Sites<'a> {
    pub fn add(&mut self, node: Node<'a>, role: Role) -> usize {
        self.0.push((node, role));
        self.0.len() - 1
    }

    /// Makes each statement and each turn of a loop call `step`, in a language with braces.
    pub fn add_steps(&mut self, files: &'a [SourceFile], step: &str, edits: &mut Edits<'a>) {
        for node in files.iter().flat_map(|file| file.root().descendants()).filter(|node| node.is_named()) {
            let Some(parent) = node.parent() else { continue };
            if parent.is(Kind::Loop) && node.field_name() == Some("body") && parent.is_rewritable() {
                edits.wrap(node, format!("{{{step}({});", self.add(parent, Role::Turn)), "}");
            }
            // JavaScript's "use strict" counts only if it comes first.
            if !node.is_statement() || node.text().starts_with(['"', '\'']) || !node.is_rewritable() {
                continue;
            }
            // Braces around a labelled loop would part it from its label.
            let stands_alone = parent.is("else_clause")
                || parent.is("labeled_statement") && !node.is(Kind::Loop)
                || matches!(node.field_name(), Some("body" | "consequence" | "alternative"));
            if parent.is(Kind::Block) {
                edits.wrap(node, format!("{step}({});", self.add(node, Role::Statement)), "");
            } else if stands_alone {
                edits.wrap(node, format!("{{{step}({});", self.add(node, Role::Statement)), "}");
            }
        }
    }
}
