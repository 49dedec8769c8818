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
        self.wrap_in_list(element);
        // The index for the element, or a copy that was kept of it.
        if self.may_be_number(element) && !self.is_written(element) {
            for name in self.names_at(element).into_iter().filter(|name| self.may_be_number(*name)).collect::<Vec<_>>()
            {
                self.replace(element, name.text(), if name.text() == index.text() { Rare } else { Remote });
            }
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
            let prior = if part.parent().is_some_and(|up| up.is(Kind::Return)) { Rare } else { Remote };
            for name in self.names_at(part) {
                self.replace(part, &format!("[{}]", name.text()), prior);
            }
        }
        // A tuple for a list.
        if part.is("tuple") && part.children().len() < 2 {
            let items = part.children().pop().map_or("", Node::text);
            self.replace(part, &format!("[{items}]"), Likely);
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
            self.wrap_in_list(name);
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

    /// `result += x` for `result += [x]`.
    fn wrap_in_list(&mut self, item: Node<'a>) {
        let is_added = item.parent().is_some_and(|up| ["+=", "+"].contains(&up.operator())) && !item.is_bound();
        if self.family() == Family::Python && is_added {
            self.replace(item, &format!("[{}]", item.text()), Likely);
            self.replace(item, &format!("({},)", item.text()), Likely);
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
