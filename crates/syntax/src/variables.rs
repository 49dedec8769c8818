//! The variables of a program. In C, C++ and Java they are declared, and a name can be followed to its declaration.

use std::collections::HashMap;

use crate::bindings::Bindings;
use crate::grammar::Family;
use crate::kind::Kind;
use crate::questions::nodes;
use crate::tree::{Node, SourceFile};

const PARAMETERS: &[&str] = &["parameter_declaration", "formal_parameter"];

/// A declared variable.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    /// Its name, in the declaration.
    pub name: Node<'a>,
    /// The declaration, which may be of others too.
    pub declaration: Node<'a>,
    /// As written, without the stars and brackets; nothing where the declarator is too odd to read.
    pub type_name: &'a str,
    /// How many stars it has.
    pub pointers: usize,
    /// How many pairs of brackets.
    pub dimensions: usize,
    /// What it starts with.
    pub value: Option<Node<'a>>,
    scope: Node<'a>,
}

impl<'a> Variable<'a> {
    /// Reads a declarator from the outside in, as far as its name.
    fn read(declaration: Node<'a>, declarator: Node<'a>) -> Option<Self> {
        let mut variable = Self {
            name: declarator,
            declaration,
            type_name: declaration.field_text("type"),
            pointers: 0,
            dimensions: 0,
            value: None,
            scope: scope_of(declaration)?,
        };
        while !variable.name.is(&["identifier", "field_identifier"]) {
            let part = variable.name;
            let is_template = variable.type_name.contains('<');
            variable.value = variable.value.or(part.field("value"));
            match part.symbol() {
                "pointer_declarator" => variable.pointers += 1,
                "array_declarator" => variable.dimensions += 1,
                "variable_declarator" => variable.dimensions += part.field_text("dimensions").matches('[').count(),
                "init_declarator" => {}
                // `vector<int> v(n)` reads as a function.
                "function_declarator" if is_template && declaration.enclosing(Kind::Function).is_some() => {
                    variable.value = part.field("parameters");
                }
                "reference_declarator" if is_template => {}
                "function_declarator" if part.field("declarator")?.is(Kind::Name) => return None,
                _ => variable.type_name = "",
            }
            variable.name = part.field("declarator").or(part.field("name")).or(part.children().first().copied())?;
        }
        Some(variable)
    }

    /// Whether a function gets it from its caller.
    pub fn is_parameter(&self) -> bool {
        self.declaration.is(PARAMETERS) || self.scope.is(Kind::Function)
    }

    /// Whether it is part of a struct or a class.
    pub fn is_field(&self) -> bool {
        self.declaration.is("field_declaration")
    }

    /// Whether it is made anew, on the stack, each time that its declaration runs.
    pub fn is_automatic(&self) -> bool {
        let is_qualified =
            self.declaration.children().iter().any(|part| part.is(&["storage_class_specifier", "type_qualifier"]));
        let is_local = self.declaration.enclosing(Kind::Function).is_some();
        is_local && !is_qualified && !self.is_parameter() && !self.is_field()
    }

    /// Whether it is an integer, or an array of them or a pointer to one.
    pub fn holds_integers(&self) -> bool {
        let is_integral = |word: &str| {
            let is_sized = word.trim_start_matches('u').starts_with("int") && word.ends_with("_t");
            is_sized || ["unsigned", "signed", "long", "short", "int", "char", "size_t"].contains(&word)
        };
        !self.type_name.is_empty() && self.type_name.split_whitespace().all(is_integral)
    }

    /// The same, of any number.
    pub fn holds_numbers(&self) -> bool {
        self.holds_integers() || ["float", "double", "long double", "bool"].contains(&self.type_name)
    }

    /// Whether it is one number.
    pub fn is_number(&self) -> bool {
        self.holds_numbers() && self.depth() == 0
    }

    /// How many indexes it takes to reach one value.
    pub fn depth(&self) -> usize {
        self.pointers + self.dimensions
    }

    fn is_visible_at(&self, node: Node<'a>) -> bool {
        self.scope.contains(node) && (self.is_field() || self.name.start() <= node.start())
    }
}

fn scope_of(declaration: Node<'_>) -> Option<Node<'_>> {
    if declaration.is(Kind::Loop) {
        return Some(declaration);
    }
    let mut around = declaration.outwards().skip(1);
    if declaration.is(PARAMETERS) {
        // A prototype's parameters reach no further than it does.
        let others = ["declaration", "field_declaration", "lambda_expression", "constructor_declaration"];
        return around.find(|up| up.is(Kind::Function) || up.is(&others));
    }
    around.find(|up| !up.symbol().starts_with("preproc") && !up.is(&["case_statement", "labeled_statement"]))
}

/// A program's variables.
pub struct Variables<'a> {
    all: Vec<Variable<'a>>,
    /// Places in `all`, by scope and name.
    declared: HashMap<(Node<'a>, &'a str), Vec<usize>>,
    /// The same, by name alone.
    by_name: HashMap<&'a str, Vec<usize>>,
    /// Those of Python and JavaScript.
    pub(crate) bindings: Bindings<'a>,
    /// The type that each function of the program's own returns.
    pub(crate) results: HashMap<&'a str, &'a str>,
}

impl<'a> Variables<'a> {
    /// Finds those of these files.
    pub fn of(files: &'a [SourceFile]) -> Self {
        let symbols = [
            "declaration",
            "parameter_declaration",
            "field_declaration",
            "for_range_loop",
            "local_variable_declaration",
            "formal_parameter",
            "enhanced_for_statement",
        ];
        // A pointer's star is part of the declarator, and not of the type.
        let mut functions = nodes(files, Kind::Function);
        functions.retain(|function| !function.field_text("declarator").starts_with(['*', '&']));
        let mut variables = Self {
            all: Vec::new(),
            declared: HashMap::new(),
            by_name: HashMap::new(),
            bindings: Bindings::of(files),
            results: functions.iter().map(|function| (function.function_name(), function.field_text("type"))).collect(),
        };
        for declaration in nodes(files, &symbols) {
            let declarators = declaration.fields("declarator").into_iter().chain(declaration.field("name"));
            for variable in declarators.filter_map(|declarator| Variable::read(declaration, declarator)) {
                let name = variable.name.text();
                variables.declared.entry((variable.scope, name)).or_default().push(variables.all.len());
                variables.by_name.entry(name).or_default().push(variables.all.len());
                variables.all.push(variable);
            }
        }
        variables
    }

    /// All of them, in the order of the text.
    pub fn iter(&self) -> impl Iterator<Item = &Variable<'a>> {
        self.all.iter()
    }

    /// The variable that a name or a field access means. A field is known only if no other has its name.
    pub fn meant_by(&self, node: Node<'a>) -> Option<&Variable<'a>> {
        if node.is(Kind::Name) {
            return self.named(node.text(), node);
        }
        if !node.is("field_expression") {
            return None;
        }
        let namesakes = self.by_name.get(node.field_text("field"))?.iter().map(|&index| &self.all[index]);
        let mut fields = namesakes.filter(|variable| variable.is_field());
        let first = fields.next();
        if fields.next().is_some() { None } else { first }
    }

    fn named(&self, name: &'a str, at: Node<'a>) -> Option<&Variable<'a>> {
        /// With more namesakes than this, such as an `i` for each loop, walking outwards is quicker than asking each.
        const FEW: usize = 16;
        let visible = |index: &usize| Some(&self.all[*index]).filter(|variable| variable.is_visible_at(at));
        let namesakes = self.by_name.get(name)?;
        if namesakes.len() <= FEW {
            return namesakes.iter().filter_map(visible).min_by_key(|variable| variable.scope.bytes().len());
        }
        at.outwards().find_map(|scope| self.declared.get(&(scope, name))?.iter().find_map(visible))
    }

    /// Those whose names mean them at `node`.
    pub fn visible_at(&self, node: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        let is_meant = move |variable: &Variable<'a>| {
            self.named(variable.name.text(), node).is_some_and(|meant| meant.name == variable.name)
        };
        self.iter().filter(move |variable| variable.is_visible_at(node) && is_meant(variable))
    }

    /// The names of the variables that can be used at `node`, in any language, the nearest first.
    pub fn names_at(&self, node: Node<'a>) -> Vec<Node<'a>> {
        if !node.file.family().is_typed() {
            return self.bindings.visible_at(node);
        }
        let is_usable = |variable: &&Variable<'a>| !variable.is_field() || node.file.family() == Family::Java;
        let mut names: Vec<Node<'a>> = self.visible_at(node).filter(is_usable).map(|variable| variable.name).collect();
        names.reverse();
        names
    }

    /// Where the variable that a name means is declared, or else first given a value.
    pub fn origin(&self, name: Node<'a>) -> Option<Node<'a>> {
        if name.file.family().is_typed() { Some(self.meant_by(name)?.name) } else { self.bindings.origin(name) }
    }

    /// The variable that `node` is or is an element of, and how many indexes deep.
    pub fn indexed_by(&self, mut node: Node<'a>) -> Option<(&Variable<'a>, usize)> {
        let mut depth = 0;
        while node.is(Kind::Index) {
            node = *node.children().first()?;
            depth += 1;
        }
        Some((self.meant_by(node)?, depth))
    }

    /// Whether `node` is a whole array, whose size `sizeof` gives.
    pub fn is_array(&self, node: Node<'a>) -> bool {
        let Some((variable, depth)) = self.indexed_by(node) else { return false };
        let size = variable.name.parent().map_or("", |declarator| declarator.field_text("size"));
        // A struct may end with `char text[1]`, and be allocated with room for more.
        let is_unsized = variable.value.is_none() && (matches!(size, "" | "0") || variable.is_field() && size == "1");
        let has_size = depth > 0 || !variable.is_parameter() && !is_unsized;
        has_size && !variable.type_name.is_empty() && depth < variable.dimensions
    }

    /// Whether an expression is surely made of integers alone.
    pub fn is_integer(&self, node: Node<'a>) -> bool {
        let mut pending = vec![node];
        while let Some(part) = pending.pop().map(Node::bare) {
            let is_integer = match part.kind() {
                Kind::Number => part.text().bytes().all(|byte| byte.is_ascii_digit()),
                Kind::Binary => {
                    pending.extend(part.children());
                    true
                }
                _ => {
                    self.indexed_by(part).is_some_and(|(whole, depth)| whole.holds_integers() && depth == whole.depth())
                }
            };
            if !is_integer {
                return false;
            }
        }
        true
    }
}
