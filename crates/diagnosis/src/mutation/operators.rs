//! The mutants of an operation or an assignment.

use gabarito_syntax::{Edits, Family, Kind, Node, Shape};

use super::mutant::Prior::{Common, Likely, Rare, Remote};
use super::mutant::{Genre, Prior, Slot};
use super::mutator::Mutator;

/// What each operator may have been meant as, and how rare that mistake is.
fn other_operators(operator: &str, family: Family) -> &'static [(&'static str, Prior)] {
    match (operator, family) {
        ("<", _) => &[("<=", Common), (">", Likely), (">=", Likely), ("==", Rare), ("!=", Remote)],
        ("<=", _) => &[("<", Common), (">=", Likely), (">", Rare), ("==", Rare)],
        (">", _) => &[(">=", Common), ("<", Likely), ("<=", Likely), ("==", Rare), ("!=", Remote)],
        (">=", _) => &[(">", Common), ("<=", Likely), ("<", Rare), ("==", Rare)],
        ("===", _) => &[("==", Common), ("!==", Likely), ("<=", Likely), (">=", Likely)],
        ("==", _) => &[("!=", Likely), ("<=", Likely), (">=", Likely), ("<", Remote), (">", Remote)],
        ("!==", _) => &[("!=", Common), ("===", Likely)],
        ("!=", _) => &[("==", Likely), ("<", Rare), (">", Rare)],
        ("is", _) => &[("==", Common)],
        ("in", Family::Python) => &[("not in", Likely), ("==", Rare)],
        ("not in", _) => &[("in", Likely)],
        ("&&", _) => &[("||", Likely)],
        ("||", _) => &[("&&", Likely)],
        ("and", _) => &[("or", Likely)],
        ("or", _) => &[("and", Likely)],
        ("+", _) => &[("-", Likely), ("*", Rare)],
        ("-", _) => &[("+", Likely)],
        ("*", Family::Python) => &[("**", Rare), ("/", Rare), ("+", Rare)],
        ("*", _) => &[("/", Rare), ("+", Rare)],
        ("/", Family::Python) => &[("//", Common), ("%", Likely), ("*", Rare)],
        ("/", _) => &[("%", Likely), ("*", Rare)],
        ("//", _) => &[("/", Common), ("%", Likely)],
        ("%", Family::Python) => &[("//", Likely)],
        ("%", _) => &[("/", Likely)],
        ("/=", Family::Python) => &[("//=", Common)],
        ("//=", _) => &[("/=", Common), ("%=", Rare)],
        ("%=", _) => &[("/=", Likely)],
        ("=", _) => &[("+=", Likely), ("*=", Remote)],
        ("+=", _) => &[("=", Rare), ("-=", Rare), ("*=", Rare)],
        ("-=" | "*=", _) => &[("+=", Rare)],
        ("^" | "|", _) => &[("&", Rare)],
        ("&", _) => &[("|", Rare)],
        ("^=" | "|=", _) => &[("&=", Rare)],
        ("++", _) => &[("--", Likely)],
        ("--", _) => &[("++", Likely)],
        _ => &[],
    }
}

fn is_logical(operator: &str) -> bool {
    ["&&", "||", "and", "or"].contains(&operator)
}

impl<'a> Mutator<'a, '_> {
    pub fn mutate_operation(&mut self, operation: Node<'a>) {
        self.replace_operator(operation);
        self.regroup(operation);
        let sign = operation.sign().map_or("", Node::text);
        let [left, right] = operation.children()[..] else { return };
        let is_arithmetic = self.is_arithmetic(operation);
        match sign {
            "/" if is_arithmetic => self.mutate_division(operation),
            "=" if is_arithmetic => self.mutate_assignment(operation, left, right),
            _ => {}
        }
        let is_joining = sign == "+" && self.family() != Family::C && !self.variables.shape(operation).is_number();
        if is_arithmetic && ["-", "/", "//", "%"].contains(&sign) || is_joining {
            self.swap(operation, left, right, Likely);
        }
        if is_logical(sign) || operation.is(Kind::Binary) && (is_arithmetic || is_joining) && !operation.is_comparison()
        {
            // `n - 1` for `n`, or a test with a part too many.
            for (kept, dropped) in [(left, right), (right, left)] {
                let is_small_part = is_logical(sign) || ["+", "-"].contains(&sign);
                let prior = if is_small_part { Rare } else { Remote };
                self.replace(operation, kept.text(), if dropped.text() == "1" { Common } else { prior });
            }
        }
        if let Some(equals) = operation.sign().filter(|_| sign == "=" && matches!(self.slot, Slot::Test(_))) {
            self.replace(equals, "==", Common);
        }
        // A recursion whose base case is too narrow.
        if sign == "==" && right.text() == "0" && is_arithmetic {
            self.replace(operation, &format!("{} <= 1", left.text()), Likely);
        }
        // `x == 1 or 2`.
        if is_logical(sign) && left.is_comparison() && right.is(&[Kind::Number, Kind::String, Kind::Character]) {
            let compared = left.children().first().map_or("", |side| side.text());
            self.replace(right, &format!("{compared} {} {}", left.operator(), right.text()), Common);
        }
    }

    fn is_arithmetic(&self, operation: Node<'a>) -> bool {
        operation.children().into_iter().all(|side| self.may_be_number(side))
    }

    fn replace_operator(&mut self, operation: Node<'a>) {
        let Some(sign) = operation.sign() else { return };
        let is_arithmetic = self.is_arithmetic(operation);
        let mut alike: Vec<Node<'a>> = self.parts().into_iter().filter_map(Node::sign).collect();
        alike.retain(|other| other.text() == sign.text());
        let works_on_anything = |operator: &str| is_logical(operator) || ["==", "!="].contains(&operator);
        for &(other, prior) in other_operators(sign.text(), self.family()) {
            let compiles = match other {
                _ if !self.family().is_typed() => true,
                "%" | "&" | "|" | "&=" => operation.children().into_iter().all(|side| self.may_be_integer(side)),
                _ => is_arithmetic || works_on_anything(sign.text()) && works_on_anything(other),
            };
            // Adding to a variable's first value passes only by the chance of what it held.
            let is_first_value = sign.text() == "=" && (operation.outer_loop().is_none() || self.is_clause());
            if !compiles || is_first_value {
                continue;
            }
            // A range of characters includes its ends, as in `c <= 'Z'`.
            let leaves_end_out =
                ["<", ">"].contains(&other) && operation.children().iter().any(|side| side.is(Kind::Character));
            // A loop whose test is turned around mostly just never runs.
            let is_of_loop =
                matches!(self.slot, Slot::Test(test) if test.statement().is_some_and(|it| it.is(Kind::Loop)));
            let stops_loop = is_of_loop && operation.is_comparison() && prior == Likely;
            self.replace(sign, other, if leaves_end_out || stops_loop { prior.max(Rare) } else { prior });
            if prior <= Likely && alike.len() > 1 && alike[0] == sign && !other.starts_with(['+', '-', '%']) {
                let mut edits = Edits::default();
                alike.iter().for_each(|same| edits.replace(*same, other));
                self.add(Genre::ReplaceAll(sign.text().into(), other.into()), self.slot.node(), prior, &edits);
            }
        }
    }

    fn is_clause(&self) -> bool {
        matches!(self.slot, Slot::Clause(_))
    }

    /// `a + b / 2` for `(a + b) / 2`, `b / 2 * a` for `b / (2 * a)`, and `a || b && c` for `(a || b) && c`.
    fn regroup(&mut self, operation: Node<'a>) {
        let [left, right] = operation.children()[..] else { return };
        let binds_tighter = |side: Node<'a>| match operation.operator() {
            "+" | "-" => ["*", "/", "//", "%"].contains(&side.operator()) && self.is_arithmetic(operation),
            "||" | "or" => ["&&", "and"].contains(&side.operator()),
            "*" => side == left && side.operator() == "/" && self.is_arithmetic(operation),
            _ => false,
        };
        let with_right = right.field("left").filter(|_| binds_tighter(right)).map(|last| (left, last));
        let with_left = left.field("right").filter(|_| binds_tighter(left)).map(|first| (first, right));
        for (first, last) in with_right.into_iter().chain(with_left) {
            let bytes = first.start()..last.end();
            let mut edits = Edits::default();
            edits.wrap_bytes(operation.file, bytes.clone(), "(", ")");
            self.add(Genre::Regroup(operation.file.text()[bytes].into()), operation, Likely, &edits);
        }
    }

    fn mutate_division(&mut self, division: Node<'a>) {
        let text = self.slot.node().text();
        let needs_integer = self.is_within(division, Kind::Index) || text.contains('%') && !text.contains("printf");
        if self.family() == Family::JavaScript {
            self.replace(division, &format!("Math.floor({})", division.text()), Common);
        } else if self.family().is_typed() && self.variables.shape(division) == Shape::Integer && !needs_integer {
            self.add(Genre::RealDivision, division, Common, &Edits::wrapping(division, "(1.0*", ")"));
        }
    }

    /// A value that should have the other sign, or none.
    pub fn mutate_sign(&mut self, value: Node<'a>) {
        self.add(Genre::Negate, value, Likely, &Edits::wrapping(value, "-(", ")"));
        let absolute = match self.family() {
            _ if value.has_effects() => return,
            Family::Python => format!("abs({})", value.text()),
            // This needs no header, and keeps the type.
            _ => format!("(({0})<0?-({0}):({0}))", value.text()),
        };
        self.add(Genre::Absolute, value, Likely, &Edits::replacing(value, absolute));
    }

    fn mutate_assignment(&mut self, assignment: Node<'a>, target: Node<'a>, value: Node<'a>) {
        if !assignment.is_discarded() || target.has_effects() {
            return;
        }
        if value.bare().is(Kind::Binary) {
            self.mutate_sign(value);
        }
        // The best so far is forgotten, or a running total is never cut off.
        if assignment.outer_loop().is_some() && self.family() != Family::C && !value.reads_input() {
            let library = if self.family() == Family::Python { "" } else { "Math." };
            for (function, other) in [("max", target.text()), ("min", target.text()), ("max", "0")] {
                self.replace(value, &format!("{library}{function}({other}, {})", value.text()), Rare);
            }
        }
    }
}
