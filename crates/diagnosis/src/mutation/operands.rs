//! The mutants of a literal or a variable.

use gabarito_syntax::{Edits, Family, Kind, Node, Shape};

use super::mutant::Genre;
use super::mutant::Prior::{Common, Likely, Rare, Remote};
use super::mutator::Mutator;

/// Above the values of nearly any exercise, and within an `int`.
const HUGE: &str = "2000000000";
const MAX_OTHER_TEXTS: usize = 8;

impl<'a> Mutator<'a, '_> {
    pub fn mutate_number(&mut self, literal: Node<'a>) {
        let is_real = self.variables.shape(literal) == Shape::Real;
        if let Ok(value) = literal.text().parse::<i64>() {
            for other in [value.saturating_add(1), value.saturating_sub(1)] {
                self.replace(literal, &other.to_string(), Likely);
            }
        }
        for other in &self.constants.numbers {
            if is_real || !other.contains('.') {
                self.replace(literal, other, Remote);
            }
        }
        self.mutate_start_value(literal);
        self.replace_with_variables(literal);
    }

    /// A least or a greatest value that starts at a number of its own, and not at one of the data.
    fn mutate_start_value(&mut self, literal: Node<'a>) {
        let value = literal.parent().filter(|up| up.operator() == "-" && !up.is(Kind::Binary)).unwrap_or(literal);
        let Some(name) = started_variable(value).filter(|name| is_best_so_far(*name)) else { return };
        for (start, is_high) in [(HUGE.to_owned(), true), (format!("(-{HUGE})"), false)] {
            self.add(Genre::ExtremeStart(is_high), value, Common, &Edits::replacing(value, start));
        }
        for other in self.names_at(literal).into_iter().filter(|other| other.text() != name.text()) {
            let holds_numbers =
                |other| self.variables.meant_by(other).is_none_or(|it| it.holds_numbers() && it.depth() < 2);
            if self.variables.shape(other) == Shape::Sequence && holds_numbers(other) && self.family() != Family::C {
                self.replace(value, &format!("{}[0]", other.text()), Likely);
            }
        }
    }

    /// A size copied from the statement's example, or a loop that should start or end at a variable.
    fn replace_with_variables(&mut self, literal: Node<'a>) {
        let is_loop_bound = literal.statement().is_some_and(|statement| {
            statement.keyword() == "for" && !statement.field("update").is_some_and(|step| step.contains(literal))
        });
        let is_tiny = ["0", "1", "2"].contains(&literal.text());
        let prior = if is_loop_bound || !is_tiny { Rare } else { Remote };
        let is_returned = literal.parent().is_some_and(|up| up.is(Kind::Return));
        for variable in self.names_at(literal) {
            let name = variable.text();
            if let Some(length) = self.length_of(variable).filter(|_| is_loop_bound || is_returned) {
                self.replace(literal, &length, Rare);
            }
            if !self.may_be_integer(variable) || literal.parent().is_some_and(|up| up.mentions(name)) {
                continue;
            }
            self.replace(literal, name, prior);
            if is_loop_bound {
                self.replace(literal, &format!("{name} + 1"), Rare);
                self.replace(literal, &format!("{name} - 1"), Remote);
            }
        }
    }

    /// A character, or a string.
    pub fn mutate_text(&mut self, literal: Node<'a>) {
        let Some(quote) = literal.text().chars().next().filter(|quote| ['\'', '"'].contains(quote)) else { return };
        let inner = literal.text().trim_matches(quote);
        let quoted = |text: &str| format!("{quote}{text}{quote}");
        let is_character = literal.is(Kind::Character) || !self.family().is_typed() && inner.len() == 1;
        if is_character && inner.parse::<u8>().is_ok() {
            self.replace(literal, inner, Common);
        }
        if is_character {
            self.replace(literal, &quoted(&inner.to_uppercase()).replace("\\N", "\\n").replace("\\T", "\\t"), Likely);
            self.replace(literal, &quoted(&inner.to_lowercase()), Likely);
            for other in
                self.constants.characters.iter().map(String::as_str).chain(["a", "z", "A", "Z", "0", "9", "\\n"])
            {
                self.replace(literal, &quoted(other), Rare);
            }
        } else if is_label(literal) {
            self.replace_label(literal, quote);
        }
        if literal.is(Kind::String)
            && literal.outwards().nth(2).is_some_and(Node::is_print)
            && self.family() == Family::C
        {
            self.mutate_format(literal, inner);
        }
    }

    /// A format that lacks its last sign, or that prints a value too many.
    fn mutate_format(&mut self, literal: Node<'a>, inner: &str) {
        for ending in ["\\n", " ", "."].into_iter().filter(|ending| !inner.ends_with(ending)) {
            self.replace(literal, &format!("\"{inner}{ending}\""), Common);
        }
        let call = literal.outwards().nth(2).filter(|call| call.callee() == "printf");
        if let Some(last) =
            call.and_then(|call| gabarito_syntax::conversions(call).pop()).filter(|it| it.format == literal)
        {
            self.replace(literal, &last.rewritten(""), Rare);
        }
    }

    /// One message printed in place of another.
    fn replace_label(&mut self, literal: Node<'a>, quote: char) {
        let others = literal.file.find(Kind::String).filter(|other| is_label(*other));
        let mut others: Vec<Node<'a>> = others.collect();
        others.sort_by_key(|other| other.line().abs_diff(literal.line()));
        for other in others.into_iter().take(MAX_OTHER_TEXTS) {
            self.replace(literal, other.text(), Rare);
        }
        let ending = if literal.text().ends_with(&format!("\\n{quote}")) { "\\n" } else { "" };
        for line in self.constants.lines.iter().filter(|line| line.contains(char::is_alphabetic)) {
            self.replace(literal, &format!("{quote}{line}{ending}{quote}"), Rare);
        }
    }

    /// `true` or `false`.
    pub fn mutate_truth(&mut self, literal: Node<'a>) {
        let pairs = [["true", "false"], ["false", "true"], ["True", "False"], ["False", "True"]];
        if let Some([_, other]) = pairs.iter().find(|[own, _]| *own == literal.text()) {
            self.replace(literal, other, Likely);
        }
        // A function that says yes with something still left over.
        if literal.parent().is_some_and(|up| up.is(Kind::Return)) {
            for name in self.names_at(literal) {
                let counted = self.may_be_integer(name).then(|| name.text().to_owned()).or(self.length_of(name));
                counted.inspect(|count| self.replace(literal, &format!("{count} == 0"), Remote));
            }
        }
    }

    pub fn mutate_variable(&mut self, name: Node<'a>) {
        let is_declared_here = self.family().is_typed() && self.variables.origin(name) == Some(name);
        if !name.is_variable() || is_declared_here {
            return;
        }
        let is_known = self.variables.origin(name).is_some();
        for other in self.names_at(name) {
            if is_known && self.are_interchangeable(name, other) {
                self.replace(name, other.text(), Rare);
            }
        }
        if is_known && name.field_name().is_none_or(|field| field != "object") {
            self.mutate_amount(name);
        }
    }

    fn are_interchangeable(&self, a: Node<'a>, b: Node<'a>) -> bool {
        if self.family().is_typed() {
            let declared = |name| self.variables.meant_by(name).map(|it| (it.type_name, it.pointers, it.dimensions));
            let is_constant = self.variables.meant_by(b).is_some_and(|it| it.declaration.text().contains("const"));
            let is_known = declared(a).is_some_and(|(type_name, ..)| !["", "auto", "var"].contains(&type_name));
            return is_known && declared(a) == declared(b) && !(is_constant && self.is_written(a));
        }
        let shapes = [a, b].map(|name| self.variables.shape(name));
        shapes[0] == shapes[1] || shapes.contains(&Shape::Unknown) || shapes.iter().all(|shape| shape.is_number())
    }

    /// A number that is one off.
    pub fn mutate_amount(&mut self, amount: Node<'a>) {
        if !self.may_be_integer(amount) || self.is_written(amount) || amount.is_discarded() {
            return;
        }
        let is_loop_bound = amount.statement().is_some_and(|statement| statement.is(Kind::Loop));
        // In a comparison, `<=` for `<` says the same more plainly.
        let is_compared = amount.parent().is_some_and(Node::is_comparison);
        let prior = if is_loop_bound && !is_compared { Likely } else { Rare };
        self.replace(amount, &format!("{} + 1", amount.text()), prior);
        self.replace(amount, &format!("{} - 1", amount.text()), prior);
        if is_loop_bound && is_compared {
            self.replace(amount, &format!("{} - 2", amount.text()), Remote);
        }
    }
}

/// The variable of which this is the whole value.
fn started_variable(value: Node<'_>) -> Option<Node<'_>> {
    let giver =
        value.parent().filter(|up| ["", "="].contains(&up.operator()) && up.children().last() == Some(&value))?;
    ["left", "name", "declarator"].into_iter().find_map(|field| giver.field(field)).filter(|name| name.is(Kind::Name))
}

/// Whether it is compared with something and then changed, or given a least or greatest value.
fn is_best_so_far(name: Node<'_>) -> bool {
    let function = name.enclosing(Kind::Function).unwrap_or(name.file.root());
    let mut assignments =
        function.descendants().filter(|part| part.target().is_some_and(|it| it.text() == name.text()));
    assignments.any(|assignment| {
        let is_guarded =
            assignment.enclosing(Kind::If).and_then(Node::condition).is_some_and(|test| test.mentions(name.text()));
        let is_plain = assignment.sign().is_some_and(|sign| sign.text() == "=");
        is_plain && (is_guarded || ["max(", "min("].iter().any(|call| assignment.text().contains(call)))
    })
}

/// A fixed text with words in it, which is printed or returned whole.
fn is_label(literal: Node<'_>) -> bool {
    let is_shown = literal.parent().is_some_and(|up| {
        up.is(Kind::Return)
            || up.operator() == "<<"
            || up.children().len() == 1 && up.parent().is_some_and(Node::is_print)
    });
    is_shown && literal.text().replace("\\n", "").contains(char::is_alphabetic) && !literal.text().contains(['%', '{'])
}
