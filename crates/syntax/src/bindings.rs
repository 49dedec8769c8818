//! The variables of Python and JavaScript, which come to be where they are given a value.

use std::collections::HashMap;

use crate::kind::Kind;
use crate::tree::{Node, SourceFile};

/// What has variables of its own, besides the file.
const SCOPES: &[&str] = &[
    "function_definition",
    "lambda",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
];
const PATTERNS: &[&str] = &["pattern_list", "tuple_pattern", "list_pattern", "array_pattern", "list_splat_pattern"];

#[derive(Default)]
pub(crate) struct Bindings<'a> {
    /// The first time that each name is bound, in each scope.
    by_scope: HashMap<Node<'a>, Vec<Node<'a>>>,
    /// Every time that each name appears as a variable.
    pub uses: HashMap<&'a str, Vec<Node<'a>>>,
}

impl<'a> Bindings<'a> {
    pub fn of(files: &'a [SourceFile]) -> Self {
        let mut bindings = Self::default();
        let untyped = files.iter().filter(|file| !file.family().is_typed());
        for name in untyped.flat_map(|file| file.find(Kind::Name)).filter(|name| name.is_variable()) {
            bindings.uses.entry(name.text()).or_default().push(name);
            if name.is_bound() && !bindings.is_of_outer_scope(name) {
                let known = bindings.by_scope.entry(scope_of(name)).or_default();
                if known.iter().all(|other| other.text() != name.text()) {
                    known.push(name);
                }
            }
        }
        bindings
    }

    /// Whether giving it a value changes a variable from outside its function.
    fn is_of_outer_scope(&self, name: Node<'a>) -> bool {
        let scope = scope_of(name);
        let is_declared_outer = |other: &Node<'a>| {
            scope.contains(*other)
                && other.parent().is_some_and(|up| up.is(&["global_statement", "nonlocal_statement"]))
        };
        if name.file.family() == crate::grammar::Family::Python {
            return scope.parent().is_some() && self.uses[name.text()].iter().any(is_declared_outer);
        }
        name.parent().is_some_and(|up| up.is(Kind::Assignment)) && self.origin(name).is_some()
    }

    fn around(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        node.outwards().filter_map(|scope| self.by_scope.get(&scope)).flatten().copied()
    }

    pub fn origin(&self, name: Node<'a>) -> Option<Node<'a>> {
        self.around(name).find(|bound| bound.text() == name.text())
    }

    pub fn visible_at(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let mut seen = std::collections::HashSet::new();
        self.around(node).filter(|name| seen.insert(name.text())).collect()
    }
}

fn scope_of(name: Node<'_>) -> Node<'_> {
    name.enclosing(SCOPES).unwrap_or(name.file.root())
}

impl Node<'_> {
    /// Whether it is a name that stands for a variable, unlike that of a function, a field or a keyword argument.
    pub fn is_variable(self) -> bool {
        let Some(parent) = self.parent().filter(|_| self.is(Kind::Name)) else { return false };
        match self.field_name() {
            Some("function" | "attribute" | "field" | "label") => false,
            Some("name") => parent.is(&["variable_declarator", "default_parameter", "named_expression"]),
            _ => true,
        }
    }

    /// Whether it is given a value here: assigned, declared, taken as a parameter, or set by a loop.
    pub fn is_bound(self) -> bool {
        let whole = self.outwards().find(|node| !node.parent().is_some_and(|up| up.is(PATTERNS))).unwrap_or(self);
        let Some(parent) = whole.parent() else { return false };
        match whole.field_name() {
            Some("left") => parent.is(&[Kind::Assignment, Kind::Loop]) || parent.is("for_in_clause"),
            Some("name" | "declarator" | "parameter") => true,
            _ => {
                let lists = ["parameters", "formal_parameters", "lambda_parameters", "typed_parameter"];
                parent.is(&lists) || parent.is(Kind::Update)
            }
        }
    }
}

#[test]
fn a_name_means_the_variable_of_the_nearest_scope_that_binds_it() {
    let text = "x = 1\ny = 2\ndef f(a):\n    global y\n    x = a\n    y = x\n    return [x + k for k in a]\n";
    let files = [SourceFile::parse("a.py", text.into(), Some(&crate::grammar::PYTHON))];
    let bindings = Bindings::of(&files);
    let lines =
        |name: &str| Vec::from_iter(bindings.uses[name].iter().map(|&used| bindings.origin(used).unwrap().line()));
    assert_eq!(lines("x"), [1, 5, 5, 5]);
    assert_eq!(lines("y"), [2, 2, 2]);
    let visible = bindings.visible_at(bindings.uses["k"][0]);
    assert_eq!(Vec::from_iter(visible.iter().map(|name| name.text())), ["k", "a", "x", "y"]);
}
