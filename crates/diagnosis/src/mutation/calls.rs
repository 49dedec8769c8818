//! The mutants of a call.

use gabarito_syntax::c::without_address;
use gabarito_syntax::{Edits, Family, Kind, Node};

use super::mutant::Genre;
use super::mutant::Prior::{Likely, Rare};
use super::mutator::Mutator;

/// Functions and methods that are taken for each other.
const RIVALS: &[&[&str]] = &[
    &["min", "max"],
    &["fmin", "fmax"],
    &["any", "all"],
    &["some", "every"],
    &["floor", "ceil", "round"],
    &["upper", "lower"],
    &["toupper", "tolower"],
    &["isupper", "islower"],
    &["toUpperCase", "toLowerCase"],
    &["append", "extend"],
    &["shift", "pop"],
    &["sin", "cos"],
];
const MAX_OWN_RIVALS: usize = 4;

/// What a function gives and takes. Where there are no types, that is only how many parameters it has.
fn signature(function: Node<'_>) -> Vec<(&str, usize)> {
    let heading = function.field("declarator").unwrap_or(function);
    let parameters = heading.field("parameters").map(Node::children).unwrap_or_default();
    let typed = parameters.into_iter().map(|it| (it.field_text("type"), it.text().matches(['*', '[', '&']).count()));
    typed.chain([(function.field_text("type"), 0)]).collect()
}

impl<'a> Mutator<'a, '_> {
    pub fn mutate_call(&mut self, call: Node<'a>) {
        if let Some(list) = call.field("arguments") {
            if list.is(Kind::Arguments) {
                self.reorder_arguments(list);
            }
            self.replace_function(call, list);
        }
        if !call.reads_input() && !call.is_print() {
            self.mutate_amount(call);
        }
        let arguments = call.arguments();
        if call.enclosing(Kind::Function).is_some_and(|function| function.function_name() == call.callee()) {
            arguments.iter().filter(|argument| argument.is(Kind::Name)).for_each(|name| self.shrink_argument(*name));
        }
        match (self.family(), call.callee().as_str(), &arguments[..]) {
            (Family::Python, "int", [only]) => self.replace(call, &format!("float({})", only.text()), Likely),
            (Family::Python, "float", [only]) => self.replace(call, &format!("int({})", only.text()), Likely),
            (Family::Python, callee, []) if callee.ends_with(".pop") => {
                self.replace(call, &format!("{callee}(0)"), Likely)
            }
            (Family::Python, callee, [only]) if callee.ends_with(".pop") => {
                self.replace(call, &format!("{}remove({})", callee.trim_end_matches("pop"), only.text()), Rare);
            }
            _ => {}
        }
        // A call too many around a value, such as `sorted` or `abs`.
        if let [only] = arguments[..]
            && !call.is_discarded()
            && (self.family() != Family::C || self.may_be_number(call) && self.may_be_number(only))
        {
            self.replace(call, only.text(), Rare);
        }
    }

    /// A recursion that passes on the whole of something, where it should pass what is left.
    fn shrink_argument(&mut self, name: Node<'a>) {
        let text = name.text();
        if self.variables.meant_by(name).is_some_and(|variable| variable.type_name == "String") {
            self.replace(name, &format!("{text}.substring(1)"), Rare);
        }
        let amounts =
            self.names_at(name).into_iter().filter(|other| self.may_be_integer(name) && self.may_be_integer(*other));
        for other in amounts.filter(|other| other.text() != text).collect::<Vec<_>>() {
            self.replace(name, &format!("{text} - {}", other.text()), Rare);
        }
    }

    fn replace_function(&mut self, call: Node<'a>, arguments: Node<'a>) {
        let before_arguments = call.descendants().take_while(|part| *part != arguments);
        let Some(name) = before_arguments.filter(|part| part.is_token()).last() else { return };
        let own: Vec<Node<'a>> = name.file.find(Kind::Function).collect();
        if let Some(&called) = own.iter().find(|function| function.function_name() == name.text()) {
            // C knows a function only below its declaration.
            let is_known = |other: &&Node<'a>| self.family() != Family::C || other.start() < call.start();
            let alike = own.iter().filter(is_known).filter(|other| signature(**other) == signature(called));
            for other in alike.take(MAX_OWN_RIVALS).collect::<Vec<_>>() {
                self.replace(name, other.function_name(), Rare);
            }
            return;
        }
        for rivals in RIVALS.iter().filter(|rivals| rivals.contains(&name.text())) {
            let exist = |other: &&&str| !self.family().is_typed() || !["extend", "shift", "any", "all"].contains(other);
            for other in rivals.iter().filter(exist).collect::<Vec<_>>() {
                self.replace(name, other, Likely);
            }
        }
    }

    /// Whether two arguments can stand in each other's place.
    fn are_alike(&self, a: Node<'a>, b: Node<'a>) -> bool {
        if !self.family().is_typed() {
            return !a.is("keyword_argument") && !b.is("keyword_argument");
        }
        let declared = |argument: Node<'a>| {
            let (variable, depth) = self.variables.indexed_by(without_address(argument))?;
            Some((variable.type_name, variable.depth().checked_sub(depth), argument.operator()))
        };
        self.may_be_number(a) && self.may_be_number(b) || declared(a).is_some() && declared(a) == declared(b)
    }

    /// Values that are read, passed or unpacked in another order than they come in.
    pub fn reorder_arguments(&mut self, list: Node<'a>) {
        let arguments = list.children();
        for (nth, &a) in arguments.iter().enumerate() {
            for &b in arguments[nth + 1..].iter().take(3) {
                if self.are_alike(a, b) {
                    self.swap(list, a, b, Likely);
                }
            }
        }
        for run in (3..=4).flat_map(|length| arguments.windows(length)) {
            if !run.iter().all(|other| self.are_alike(run[0], *other)) {
                continue;
            }
            let last = run.len() - 1;
            for (moved, past, shift) in [(0, last, 1), (last, 0, last)] {
                let mut edits = Edits::default();
                for (nth, old) in run.iter().enumerate() {
                    edits.replace(*old, run[(nth + shift) % run.len()].text());
                }
                let genre = Genre::Reorder(run[moved].text().into(), run[past].text().into(), moved < past);
                self.add(genre, list, Likely, &edits);
            }
        }
    }
}
