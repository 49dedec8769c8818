//! What the operators on expressions share.

use gabarito_syntax::{Edits, Family, Kind, Node, Pattern, Shape, Variables};

use super::constants::Constants;
use super::mutant::{Genre, Mutant, Prior, Slot};

/// How many variables are tried in another value's place.
const MAX_NAMES: usize = 14;

/// Adds the mutants of one slot.
pub(super) struct Mutator<'a, 'b> {
    pub variables: &'b Variables<'a>,
    pub constants: &'b Constants,
    pub slot: Slot<'a>,
    pub mutants: &'b mut Vec<Mutant<'a>>,
}

impl<'a> Mutator<'a, '_> {
    pub fn family(&self) -> Family {
        self.slot.node().file.family()
    }

    pub fn add(&mut self, genre: Genre, node: Node<'a>, prior: Prior, edits: &Edits<'a>) {
        self.mutants.push(Mutant::new(genre, node, prior, self.slot, edits.applied_to(self.slot.node())));
    }

    pub fn replace(&mut self, old: Node<'a>, new: &str, prior: Prior) {
        if new == old.text() {
            return;
        }
        let is_whole_statement = old.is_discarded() || old.is_statement();
        let needs_parentheses = old.is_named() && !is_whole_statement && new.contains([' ', '-']);
        let written = match (needs_parentheses, old.is_named()) {
            (true, _) => format!("({new})"),
            (false, true) => new.to_owned(),
            (false, false) => format!(" {new} "),
        };
        self.add(Genre::Replace(old.text().into(), new.into()), old, prior, &Edits::replacing(old, written));
    }

    pub fn swap(&mut self, whole: Node<'a>, a: Node<'a>, b: Node<'a>, prior: Prior) {
        if a.text() != b.text() {
            let mut edits = Edits::replacing(a, format!("({})", b.text()));
            edits.replace(b, format!("({})", a.text()));
            self.add(Genre::Swap(a.text().into(), b.text().into()), whole, prior, &edits);
        }
    }

    /// Whether arithmetic on it is worth trying. In C it must be sure to compile, since a refusal is slow there.
    pub fn may_be_number(&self, node: Node<'a>) -> bool {
        let shape = self.variables.shape(node);
        // A field may be declared in a header that the teacher gives.
        let is_field = node.bare().is("field_expression") && !node.file.is_cpp();
        shape.is_number() || shape == Shape::Unknown && (self.family() != Family::C || is_field)
    }

    /// The same, for what only whole numbers can do.
    pub fn may_be_integer(&self, node: Node<'a>) -> bool {
        self.may_be_number(node) && self.variables.shape(node) != Shape::Real
    }

    /// The variables that can be used at `node`.
    pub fn names_at(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let is_being_declared = |name: &Node<'a>| name.parent().is_some_and(|declarator| declarator.contains(node));
        let is_usable = |name: &Node<'a>| {
            !self.family().is_typed() || !is_being_declared(name) || name.parent().is_some_and(|up| up.is_statement())
        };
        self.variables.names_at(node).into_iter().filter(is_usable).take(MAX_NAMES).collect()
    }

    /// The code for the length of a sequence, where the language has any.
    pub fn length_of(&self, sequence: Node<'a>) -> Option<String> {
        length_of(sequence, self.variables)
    }

    /// Whether `node` is in something of the slot's that fits `pattern`.
    pub fn is_within(&self, node: Node<'a>, pattern: impl Pattern) -> bool {
        node.outwards().take_while(|up| self.slot.node().contains(*up)).any(|up| up.is(pattern))
    }

    /// Whether this place is given a value, so that only another place can stand there.
    pub fn is_written(&self, node: Node<'a>) -> bool {
        let is_read_into = |up: Node<'a>| up.is("pointer_expression") || up.operator() == ">>" && up.mentions("cin");
        node.is_bound() || node.outwards().skip(1).find(|up| !up.is(Kind::Parentheses)).is_some_and(is_read_into)
    }

    /// `a or b`, or else `a and b`.
    pub fn joined(&self, a: &str, is_or: bool, b: &str) -> String {
        let words = if self.family() == Family::Python { ["and", "or"] } else { ["&&", "||"] };
        format!("{a} {} {b}", words[usize::from(is_or)])
    }

    /// The parts of the slot that can be changed.
    pub fn parts(&self) -> Vec<Node<'a>> {
        let is_mutable = |part: &Node<'a>| {
            let is_in_text = part.parent().is_some_and(|up| self.is_within(up, Kind::String))
                && !self.is_within(*part, &["interpolation", "template_substitution"]);
            part.is_named() && !is_in_text && !self.is_within(*part, &["sizeof_expression", "lambda_expression"])
        };
        self.slot.node().descendants().filter(is_mutable).collect()
    }
}

pub(super) fn length_of<'a>(sequence: Node<'a>, variables: &Variables<'a>) -> Option<String> {
    let name = sequence.text();
    let type_name = variables.meant_by(sequence).map_or("", |variable| variable.type_name);
    let is_sequence = variables.shape(sequence) == Shape::Sequence;
    match sequence.file.family() {
        Family::Python if is_sequence => Some(format!("len({name})")),
        Family::Java | Family::JavaScript if is_sequence => Some(format!("{name}.length")),
        Family::Java if type_name == "String" => Some(format!("{name}.length()")),
        Family::Java if type_name.contains("List") => Some(format!("{name}.size()")),
        _ => None,
    }
}
