//! Roughly what kind of value an expression has: by its declarations where there are any, and else by how it is used.

use crate::grammar::Family;
use crate::kind::Kind;
use crate::tree::Node;
use crate::variables::Variables;

/// Roughly what kind of value an expression has. Of the numbers, the narrower comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A whole number, or a character of C or Java.
    Integer,
    /// A number that may have a fraction.
    Real,
    /// An array, a list or a text.
    Sequence,
    /// Something else, such as a truth value or a stream.
    Other,
    /// It cannot be told.
    Unknown,
}

const GIVE_INTEGERS: &str = "strlen strcmp size length len int ord count index indexOf getchar toupper tolower nextInt \
    nextLong parseInt atoi atol atoll stoi";
const GIVE_REALS: &str = "fabs sqrt pow float nextDouble parseDouble parseFloat Number atof stod";
const GIVE_SEQUENCES: &str = "sorted list tuple set dict str input split strip range join";
const SEQUENCES: &[&str] = &["list", "tuple", "set", "dictionary", "list_comprehension", "array", "expression_list"];

impl Shape {
    /// Whether it is surely a number.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Real)
    }

    /// Of a value of this type, behind this many more brackets or stars, once it has this many indexes.
    fn of_type(name: &str, brackets: usize, indexes: usize) -> Self {
        let name = name.replace("std::", "");
        let is_text = name.trim_end_matches([' ', '>']).ends_with("string");
        let layers = brackets + name.matches("vector<").count() + name.matches("[]").count() + usize::from(is_text);
        let innermost = name.trim_start_matches("vector<").trim_end_matches(['>', ' ', '[', ']']);
        let is_made_of = |words: &str| !innermost.is_empty() && innermost.split(' ').all(|word| is_among(word, words));
        if indexes < layers {
            Self::Sequence
        } else if indexes > layers {
            Self::Unknown
        } else if is_made_of("unsigned signed long short int char string size_t int64_t ll Integer Long") {
            Self::Integer
        } else if is_made_of("long float double Double") {
            Self::Real
        } else {
            Self::Other
        }
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

impl<'a> Variables<'a> {
    /// What kind of value `node` has.
    pub fn shape(&self, node: Node<'a>) -> Shape {
        let node = node.bare();
        let family = node.file.family();
        match node.kind() {
            Kind::Name if !family.is_typed() => self.shape_by_use(node),
            Kind::Binary => self.shape_of_operation(node),
            Kind::Member if node.text().ends_with(".length") => Shape::Integer,
            Kind::Name | Kind::Index | Kind::Member if family.is_typed() => self.declared_shape(node),
            _ if node.is("pointer_expression") && node.operator() == "*" => self.declared_shape(node),
            _ if node.is(&["unary_expression", "unary_operator"]) && node.operator() == "-" => {
                node.children().pop().map_or(Shape::Unknown, |operand| self.shape(operand))
            }
            _ => self.evident_shape(node),
        }
    }

    /// What a literal, a cast or a call shows by itself.
    fn evident_shape(&self, node: Node<'a>) -> Shape {
        match node.kind() {
            Kind::Number if node.text().contains(['.', 'e']) => Shape::Real,
            Kind::Number | Kind::Character => Shape::Integer,
            Kind::String => Shape::Sequence,
            Kind::Call => self.shape_of_call(node),
            _ if node.is("cast_expression") => Shape::of_type(node.field_text("type"), 0, 0),
            _ if node.is(SEQUENCES) => Shape::Sequence,
            _ if node.is(&["true", "false", "not_operator", "none", "null", "null_literal"]) => Shape::Other,
            _ => Shape::Unknown,
        }
    }

    fn shape_of_call(&self, call: Node<'a>) -> Shape {
        let callee = call.callee();
        let name = callee.rsplit(['.', ':']).next().unwrap_or_default();
        match self.results.get(callee.as_str()) {
            Some(&"") => Shape::Unknown,
            Some(type_name) => Shape::of_type(type_name, 0, 0),
            None if is_among(name, GIVE_INTEGERS) => Shape::Integer,
            None if is_among(name, GIVE_REALS) || name == "abs" => Shape::Real,
            None if is_among(name, GIVE_SEQUENCES) && !call.file.family().is_typed() => Shape::Sequence,
            None => Shape::Unknown,
        }
    }

    fn declared_shape(&self, node: Node<'a>) -> Shape {
        let pointee = node.field("argument").filter(|_| node.is("pointer_expression"));
        let Some((variable, indexes)) = self.indexed_by(pointee.unwrap_or(node)) else { return Shape::Unknown };
        Shape::of_type(variable.type_name, variable.depth(), indexes + usize::from(pointee.is_some()))
    }

    fn shape_of_operation(&self, operation: Node<'a>) -> Shape {
        let family = operation.file.family();
        let is_test = operation.is_comparison() || ["&&", "||", "and", "or", "in"].contains(&operation.operator());
        if is_test || operation.is("comparison_operator") {
            return if family == Family::C { Shape::Integer } else { Shape::Other };
        }
        let sides: Vec<Shape> = operation.children().into_iter().map(|side| self.shape(side)).collect();
        let by_strength = [Shape::Other, Shape::Sequence, Shape::Unknown, Shape::Real, Shape::Integer];
        by_strength.into_iter().find(|shape| sides.contains(shape)).unwrap_or(Shape::Unknown)
    }

    /// What the first telling use of a name shows.
    fn shape_by_use(&self, name: Node<'a>) -> Shape {
        /// A name that none of so many uses tells of stays unknown.
        const MAX_USES: usize = 30;
        let uses = self.bindings.uses.get(name.text()).into_iter().flatten().take(MAX_USES);
        let shown = uses.filter_map(|&used| self.shape_shown_by(used));
        shown.into_iter().find(|shape| *shape != Shape::Unknown).unwrap_or(Shape::Unknown)
    }

    fn shape_shown_by(&self, used: Node<'a>) -> Option<Shape> {
        let parent = used.parent()?;
        let is_first = parent.children().first() == Some(&used);
        let callee = |node: Node<'a>| if node.is(Kind::Call) { node.callee() } else { String::new() };
        match parent.kind() {
            Kind::Index | Kind::Member if is_first => Some(Shape::Sequence),
            Kind::Loop if parent.iterated() == Some(used) => Some(Shape::Sequence),
            Kind::Loop => (callee(parent.iterated()?) == "range").then_some(Shape::Integer),
            Kind::Arguments if callee(parent.parent()?) == "len" => Some(Shape::Sequence),
            Kind::Arguments if callee(parent.parent()?) == "range" => Some(Shape::Integer),
            Kind::Assignment if !is_first && parent.field("left")?.is("pattern_list") => Some(Shape::Sequence),
            _ if used.is_bound() => Some(self.evident_shape(parent.field("right").or(parent.field("value"))?)),
            _ => None,
        }
    }
}

#[test]
fn shapes_come_from_declarations_or_from_use() {
    use crate::grammar::{CPP, JAVA, PYTHON};
    use Shape::{Integer, Other, Real, Sequence, Unknown};
    let sources = [
        (&CPP, "void f(vector<int> v, char *p, double x, Q q) { g(v, v[0], *p, x + 1, q, h()); }"),
        (&JAVA, "class A { void f(int[] v, char c, double x, Q q) { g(v, v[0], c, x + 1, q, h()); } }"),
        (&PYTHON, "def f(v, q):\n  x = 0.5\n  for i in range(len(v)): g(v, i, 2, x + 1, i < 2, q)\n"),
    ];
    for (grammar, text) in sources {
        let files = [crate::tree::SourceFile::parse("a", text.into(), Some(grammar))];
        let call = files[0].find(Kind::Call).find(|call| call.callee() == "g").unwrap();
        let variables = Variables::of(&files);
        let shapes: Vec<Shape> = call.arguments().into_iter().map(|argument| variables.shape(argument)).collect();
        assert_eq!(shapes, [Sequence, Integer, Integer, Real, Other, Unknown], "{text}");
    }
}
