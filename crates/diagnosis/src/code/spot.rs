//! A node together with its file.

use gabarito_message::clipped;
use gabarito_runner::SourceFile;
use gabarito_runner::syntax::{self, Node};

use super::calls::{self, CALLS};
use crate::finding::Place;

/// What the grammars call a loop.
pub(crate) const LOOPS: &[&str] = &[
    "for_statement",
    "while_statement",
    "do_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "for_in_statement",
];
/// What they call a function.
pub(crate) const FUNCTIONS: &[&str] = &["function_definition", "method_declaration", "function_declaration"];

/// A piece of the solution's source.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub file: &'a SourceFile,
    pub node: Node<'a>,
    /// Only the line is known, and it has other statements too.
    is_whole_line: bool,
}

impl PartialEq for Spot<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

/// The pieces of these kinds, in the order of the text.
pub(crate) fn spots<'a>(files: &'a [SourceFile], kinds: &[&str]) -> Vec<Spot<'a>> {
    files.iter().flat_map(|file| Spot::root(file).find(kinds)).collect()
}

/// Code, for use inside a sentence.
pub(crate) fn in_code(text: &str) -> String {
    format!("`{}`", clipped(&text.split_whitespace().collect::<Vec<_>>().join(" "), 40))
}

impl<'a> Spot<'a> {
    pub fn new(file: &'a SourceFile, node: Node<'a>) -> Self {
        Self { file, node, is_whole_line: false }
    }

    pub fn root(file: &'a SourceFile) -> Self {
        Self::new(file, file.tree.root())
    }

    /// The innermost piece at this line and byte of it, both from 1.
    pub fn at_column(file: &'a SourceFile, line: usize, column: usize) -> Option<Self> {
        let before: usize = file.tree.source().split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let byte = before + column.checked_sub(1)?;
        Some(Self::new(file, file.tree.root().descendant_for_byte_range(byte, byte + 1)?))
            .filter(|spot| spot.line() == line)
    }

    /// The first statement that starts on this line, or else the innermost one that spans it.
    pub fn at_line(file: &'a SourceFile, line: usize) -> Option<Self> {
        let spans = |spot: &Self| (spot.line()..=spot.node.end_position().row + 1).contains(&line);
        let statements: Vec<Self> =
            Self::root(file).descendants().filter(|spot| spot.is_statement() && spans(spot)).collect();
        let mut starting = statements.iter().filter(|spot| spot.line() == line);
        let spot = *starting.next().or(statements.last())?;
        Some(Self { is_whole_line: starting.next().is_some(), ..spot })
    }

    fn with(self, node: Node<'a>) -> Self {
        Self::new(self.file, node)
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn text(self) -> &'a str {
        self.file.tree.text(self.node)
    }

    /// Its text, for use inside a sentence.
    pub fn shown(self) -> String {
        in_code(self.text())
    }

    pub fn line(self) -> usize {
        syntax::line(self.node)
    }

    pub fn place(self) -> Option<Place> {
        if self.is_whole_line { Place::of_line(self.file, self.line()) } else { Place::of(self.file, self.node) }
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.node.child_by_field_name(name).map(|node| self.with(node))
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        self.node.children_by_field_name(name, &mut self.node.walk()).map(|node| self.with(node)).collect()
    }

    /// The text of a named part, or nothing.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    pub fn operator(self) -> &'a str {
        self.field_text("operator")
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent().map(|node| self.with(node))
    }

    pub fn children(self) -> Vec<Self> {
        syntax::children(self.node).into_iter().map(|node| self.with(node)).collect()
    }

    /// Itself and all that is inside it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        syntax::descendants(self.node).map(move |node| self.with(node))
    }

    pub fn find(self, kinds: &[&str]) -> Vec<Self> {
        self.descendants().filter(|spot| spot.is(kinds)).collect()
    }

    /// Itself and what is around it, innermost first.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |spot| spot.parent())
    }

    pub fn enclosing(self, kinds: &[&str]) -> Option<Self> {
        self.outwards().find(|spot| spot.is(kinds))
    }

    pub fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.file, other.file)
            && self.node.start_byte() <= other.node.start_byte()
            && other.node.end_byte() <= self.node.end_byte()
    }

    /// Whether it is a statement that does something itself, unlike a block or a label.
    pub fn is_statement(self) -> bool {
        let is_passive = self.is(&[
            "compound_statement",
            "case_statement",
            "labeled_statement",
            "init_statement",
            "export_statement",
        ]);
        let is_declaration =
            self.is(&["declaration", "local_variable_declaration", "lexical_declaration", "variable_declaration"]);
        self.node.is_named() && !is_passive && (self.kind().ends_with("_statement") || self.is(LOOPS) || is_declaration)
    }

    /// The statement that it is part of. A loop's own declaration is part of the loop.
    pub fn statement(self) -> Option<Self> {
        let is_loop_start = |spot: Self| spot.parent().is_some_and(|up| up.is(LOOPS) && up.field("body") != Some(spot));
        self.outwards().find(|spot| spot.is_statement() && !is_loop_start(*spot))
    }

    /// Without the parentheses around it.
    pub fn bare(self) -> Self {
        match self.children().last() {
            Some(inner) if self.is(&["parenthesized_expression", "condition_clause"]) => inner.bare(),
            _ => self,
        }
    }

    /// The test of an `if` or a loop.
    pub fn condition(self) -> Option<Self> {
        self.field("condition").map(Self::bare)
    }

    /// Whether it is an expression whose value nothing uses.
    pub fn is_discarded(self) -> bool {
        self.parent().is_some_and(|up| up.kind() == "expression_statement")
    }

    /// Whether evaluating it twice could do harm.
    pub fn has_effects(self) -> bool {
        let is_pure =
            |call: Self| ["strlen", "abs"].contains(&call.callee().as_str()) || call.callee().ends_with(".size");
        self.descendants()
            .any(|part| part.is(&["assignment_expression", "update_expression"]) || part.is(CALLS) && !is_pure(part))
    }

    pub fn callee(self) -> String {
        calls::callee(&self.file.tree, self.node)
    }

    pub fn arguments(self) -> Vec<Self> {
        calls::arguments(self.node).into_iter().map(|node| self.with(node)).collect()
    }

    /// The name of the function that it defines.
    pub fn function_name(self) -> &'a str {
        let innermost = std::iter::successors(Some(self), |spot| spot.field("declarator")).last();
        self.field("name").or(innermost).map_or("", Self::text)
    }

    /// What it gives a value to, if it is an assignment, an increment or a decrement.
    pub fn target(self) -> Option<Self> {
        match self.kind() {
            "update_expression" => self.children().first().copied(),
            "assignment_expression" | "augmented_assignment_expression" | "assignment" | "augmented_assignment" => {
                self.field("left")
            }
            _ => None,
        }
    }

    /// The variable that it is, or that it is an element or a field of.
    pub fn base_name(self) -> Option<Self> {
        std::iter::successors(Some(self), |spot| spot.children().first().copied())
            .find(|spot| spot.kind() == "identifier")
    }

    /// Whether this name appears in it.
    pub fn mentions(self, name: &str) -> bool {
        self.descendants().any(|part| part.kind() == "identifier" && part.text() == name)
    }

    /// The string and character literals in it.
    pub fn literals(self) -> Vec<Self> {
        self.find(&["string_literal", "string", "template_string", "char_literal", "character_literal"])
            .into_iter()
            .filter(|literal| literal.node.is_named())
            .collect()
    }
}
