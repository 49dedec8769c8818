//! The mutants of indexes, ranges, slices and lists.

use gabarito_syntax::{Edits, Family, Kind, Node, Shape};

use super::mutant::Prior::{Common, Likely, Rare, Remote};
use super::mutant::{Genre, Slot};
use super::mutator::Mutator;

impl<'a> Mutator<'a, '_> {
    pub fn mutate_element(&mut self, element: Node<'a>) {
        let [whole, index] = element.children()[..] else { return };
        if let [_, first_index] = whole.children()[..]
            && whole.is(Kind::Index)
            && !index.is("subscript_argument_list")
        {
            self.swap(element, first_index, index, Likely);
            self.shift_both(element, [first_index, index]);
        }
        if let [row, column] = element.fields("subscript")[..] {
            self.shift_both(element, [row, column]);
        }
        if index.is("slice") {
            return;
        }
        self.mutate_amount(element);
        // The index for the element.
        if self.may_be_number(element) && !self.is_written(element) && index.is(Kind::Name) {
            self.replace(element, index.text(), Rare);
        }
    }

    /// The cell on the diagonal of a table.
    fn shift_both(&mut self, element: Node<'a>, indexes: [Node<'a>; 2]) {
        if indexes.iter().all(|index| index.is(Kind::Name)) && !self.is_written(element) {
            let mut edits = Edits::default();
            indexes.iter().for_each(|index| edits.wrap(*index, "", " - 1"));
            self.replace(element, &edits.applied_to(element), Remote);
        }
    }

    /// Python's own slips with what a loop goes through, and with lists.
    pub fn mutate_sequence(&mut self, part: Node<'a>) {
        if self.family() != Family::Python {
            return;
        }
        if part.is(Kind::Call) && part.callee() == "range" {
            self.mutate_range(part);
        }
        if let [_, row, column] = part.children()[..]
            && part.is(Kind::Index)
        {
            self.shift_both(part, [row, column]);
        }
        if part.is("list") && part.children().is_empty() {
            self.replace(part, "[[]]", Rare);
            for name in self.names_at(part) {
                self.replace(part, &format!("[{}]", name.text()), Remote);
            }
        }
        if part.is(Kind::Name) && self.variables.origin(part).is_some() && !part.is_bound() && part.is_variable() {
            self.mutate_list_name(part);
        }
        self.separate_rows(part);
    }

    fn mutate_range(&mut self, range: Node<'a>) {
        match range.arguments()[..] {
            [end] => {
                self.replace(range, &format!("range(1, {} + 1)", end.text()), Likely);
                self.replace(range, &format!("range(1, {})", end.text()), Likely);
            }
            [start, end] => {
                self.replace(range, &format!("range({}, {}, -1)", start.text(), end.text()), Likely);
                self.replace(range, &format!("range({} + 1, {} + 1)", start.text(), end.text()), Rare);
            }
            _ => {}
        }
    }

    fn mutate_list_name(&mut self, name: Node<'a>) {
        let Some(parent) = name.parent() else { return };
        let text = name.text();
        if self.variables.shape(name) != Shape::Sequence {
            // `result += x` for `result += [x]`.
            if parent.operator() == "+=" || parent.operator() == "+" {
                self.replace(name, &format!("[{text}]"), Rare);
                self.replace(name, &format!("({text},)"), Rare);
            }
            if !parent.is(Kind::Index) && self.variables.shape(name) == Shape::Unknown {
                self.replace(name, &format!("{text}[0]"), Remote);
                self.replace(name, &format!("{text}[1]"), Remote);
            }
            return;
        }
        let copy = Edits::wrapping(name, "list(", ")");
        if parent.iterated() == Some(name) {
            self.add(Genre::WalkCopy, name, Common, &copy);
        } else if parent.is("assignment") {
            self.add(Genre::CopyList, parent, Common, &copy);
        }
        if parent.is(&[Kind::Loop, Kind::Arguments, Kind::Return]) {
            for slice in ["[1:]", "[:-1]", "[::-1]"] {
                self.replace(name, &format!("{text}{slice}"), Rare);
            }
        }
    }

    /// `[[0] * m] * n`, which is one row `n` times.
    fn separate_rows(&mut self, product: Node<'a>) {
        let [rows, count] = product.children()[..] else { return };
        if let ([row], "*", true) = (&rows.children()[..], product.operator(), rows.is("list"))
            && self.variables.shape(*row) == Shape::Sequence
        {
            let edits = Edits::replacing(product, format!("[{} for _ in range({})]", row.text(), count.text()));
            self.add(Genre::SeparateRows, product, Common, &edits);
        }
    }

    /// A test that should also hold, or not hold, when a list is empty.
    pub fn guard_test(&mut self, test: Node<'a>) {
        if !matches!(self.slot, Slot::Test(_)) {
            return;
        }
        for length in self.names_at(test).into_iter().filter_map(|name| self.length_of(name)).collect::<Vec<_>>() {
            self.replace(test, &self.joined(&format!("{length} == 0"), true, test.text()), Rare);
            self.replace(test, &self.joined(&format!("{length} > 0"), false, &format!("({})", test.text())), Remote);
        }
    }
}
