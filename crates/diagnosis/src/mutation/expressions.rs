//! The mutants of one expression.

use gabarito_runner::regex;
use gabarito_syntax::c::without_address;
use gabarito_syntax::{Edits, Kind, Node, Variable, Variables};

use super::mutant::Prior::{Common, Likely, Rare, Remote};
use super::mutant::{Genre, Mutant, Prior, Slot};

/// Adds the mutants of one slot.
pub(super) struct Mutator<'a, 'b> {
    pub variables: &'b Variables<'a>,
    pub slot: Slot<'a>,
    pub mutants: &'b mut Vec<Mutant<'a>>,
}

/// What each operator may have been meant as, and how rare that mistake is.
fn other_operators(operator: &str) -> &'static [(&'static str, Prior)] {
    match operator {
        "<" => &[("<=", Common), (">", Likely), (">=", Rare), ("==", Rare), ("!=", Remote)],
        "<=" => &[("<", Common), (">=", Likely), (">", Rare), ("==", Rare)],
        ">" => &[(">=", Common), ("<", Likely), ("<=", Rare), ("==", Rare), ("!=", Remote)],
        ">=" => &[(">", Common), ("<=", Likely), ("<", Rare), ("==", Rare)],
        "==" => &[("!=", Likely), ("<=", Likely), (">=", Likely), ("<", Remote), (">", Remote)],
        "!=" => &[("==", Likely), ("<", Rare), (">", Rare)],
        "&&" => &[("||", Likely)],
        "||" => &[("&&", Likely)],
        "+" => &[("-", Likely), ("*", Rare)],
        "-" => &[("+", Likely)],
        "*" => &[("/", Rare), ("+", Rare)],
        "/" => &[("%", Likely), ("*", Rare)],
        "%" => &[("/", Likely)],
        "=" => &[("+=", Rare)],
        "+=" => &[("=", Rare), ("-=", Rare), ("*=", Rare)],
        "-=" | "*=" => &[("+=", Rare)],
        "++" => &[("--", Likely)],
        "--" => &[("++", Likely)],
        _ => &[],
    }
}

impl<'a> Mutator<'a, '_> {
    pub fn add(&mut self, genre: Genre, node: Node<'a>, prior: Prior, edits: &Edits<'a>) {
        let rewrites = vec![(self.slot, edits.applied_to(self.slot.node()))];
        self.mutants.push(Mutant { genre, node, prior, rewrites });
    }

    fn replace(&mut self, old: Node<'a>, new: &str, prior: Prior) {
        let written = if new.contains(['+', '-']) && old.is_named() { format!("({new})") } else { format!(" {new} ") };
        self.add(Genre::Replace(old.text().into(), new.into()), old, prior, &Edits::replacing(old, written));
    }

    fn swap(&mut self, whole: Node<'a>, a: Node<'a>, b: Node<'a>) {
        let mut edits = Edits::replacing(a, format!("({})", b.text()));
        edits.replace(b, format!("({})", a.text()));
        self.add(Genre::Swap(a.text().into(), b.text().into()), whole, Likely, &edits);
    }

    /// Whether it is surely a number, so that any arithmetic on it compiles.
    fn is_number(&self, node: Node<'a>) -> bool {
        let node = node.bare();
        match node.kind() {
            Kind::Number | Kind::Character => true,
            Kind::Call => regex!(r"^(?:strlen|f?abs|sqrt|pow|.*\.size|.*\.length)$").is_match(&node.callee()),
            _ if node.is(Kind::Binary) || node.is("unary_expression") => {
                let is_stream = ["<<", ">>"].contains(&node.operator());
                !is_stream && node.children().into_iter().all(|part| self.is_number(part))
            }
            _ if node.is("cast_expression") => !node.field_text("type").contains('*'),
            _ => {
                let whole = self.variables.indexed_by(node);
                whole.is_some_and(|(variable, depth)| variable.holds_numbers() && depth == variable.depth())
            }
        }
    }

    /// Whether `node` is in something of the slot's that fits `pattern`.
    fn is_within(&self, node: Node<'a>, pattern: impl gabarito_syntax::Pattern) -> bool {
        node.outwards().take_while(|up| self.slot.node().contains(*up)).any(|up| up.is(pattern))
    }

    pub fn mutate_parts(&mut self) {
        let is_mutable = |part: &Node<'a>| !self.is_within(*part, &["sizeof_expression", "lambda_expression"]);
        let parts: Vec<Node<'a>> = self.slot.node().descendants().filter(is_mutable).collect();
        for &part in &parts {
            match part.kind() {
                Kind::Binary | Kind::Assignment | Kind::Update => {
                    self.replace_operator(part, &parts);
                    self.regroup(part);
                    self.mutate_operation(part);
                }
                Kind::Number => self.mutate_number(part),
                // The digit's character for the number.
                Kind::Character if part.text().trim_matches('\'').parse::<u8>().is_ok() => {
                    self.replace(part, part.text().trim_matches('\''), Common);
                }
                Kind::Name => self.mutate_variable(part),
                Kind::Arguments => self.reorder_arguments(part),
                _ => {}
            }
        }
    }

    /// Whether two arguments can stand in each other's place.
    fn are_alike(&self, a: Node<'a>, b: Node<'a>) -> bool {
        let shape = |argument: Node<'a>| {
            let (variable, depth) = self.variables.indexed_by(without_address(argument))?;
            Some((variable.type_name, variable.depth().checked_sub(depth), argument.operator()))
        };
        self.is_number(a) && self.is_number(b) || shape(a).is_some() && shape(a) == shape(b)
    }

    /// Values that are read or passed in another order than they come in.
    fn reorder_arguments(&mut self, list: Node<'a>) {
        let arguments = list.children();
        for (nth, &a) in arguments.iter().enumerate() {
            for &b in arguments[nth + 1..].iter().take(3) {
                if self.are_alike(a, b) {
                    self.swap(list, a, b);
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
                self.add(
                    Genre::Move(run[moved].text().into(), run[past].text().into(), moved < past),
                    list,
                    Likely,
                    &edits,
                );
            }
        }
    }

    fn is_arithmetic(&self, operation: Node<'a>) -> bool {
        operation.children().into_iter().all(|side| self.is_number(side))
    }

    fn replace_operator(&mut self, operation: Node<'a>, parts: &[Node<'a>]) {
        let Some(operator) = operation.field("operator") else { return };
        let is_logical = |operator: &str| ["&&", "||", "==", "!="].contains(&operator);
        let is_arithmetic = self.is_arithmetic(operation);
        let mut alike: Vec<Node<'a>> = parts.iter().filter_map(|part| part.field("operator")).collect();
        alike.retain(|other| other.text() == operator.text());
        for &(other, prior) in other_operators(operator.text()) {
            let compiles = match other {
                "%" => is_arithmetic && self.variables.is_integer(operation),
                _ => is_arithmetic || is_logical(operator.text()) && is_logical(other),
            };
            // `for (i += 1; …)` passes only by the chance of what `i` held.
            if !compiles || other == "+=" && operation.field_name() == Some("initializer") {
                continue;
            }
            self.replace(operator, other, prior);
            if prior <= Likely && alike.len() > 1 && alike[0] == operator && !other.starts_with(['+', '-', '%', '/']) {
                let mut edits = Edits::default();
                alike.iter().for_each(|same| edits.replace(*same, other));
                self.add(Genre::ReplaceAll(operator.text().into(), other.into()), self.slot.node(), prior, &edits);
            }
        }
    }

    /// `a + b / 2` for `(a + b) / 2`, and `b / 2 * a` for `b / (2 * a)`.
    fn regroup(&mut self, operation: Node<'a>) {
        let group = match (operation.operator(), &operation.children()[..]) {
            ("+" | "-", &[left, right]) if ["*", "/"].contains(&right.operator()) => {
                Some(left).zip(right.field("left"))
            }
            ("*", &[left, right]) if left.operator() == "/" => left.field("right").zip(Some(right)),
            _ => None,
        };
        if let Some((first, last)) = group
            && self.is_arithmetic(operation)
        {
            let bytes = first.start()..last.end();
            let mut edits = Edits::default();
            edits.wrap_bytes(operation.file, bytes.clone(), "(", ")");
            self.add(Genre::Regroup(operation.file.text()[bytes].into()), operation, Likely, &edits);
        }
    }

    /// Whether a real number can stand in place of this division of integers.
    fn may_be_real(&self, division: Node<'a>) -> bool {
        let text = self.slot.node().text();
        let needs_integer = self.is_within(division, Kind::Index) || text.contains('%');
        self.variables.is_integer(division) && (!needs_integer || text.starts_with("printf"))
    }

    fn mutate_operation(&mut self, operation: Node<'a>) {
        let Some(operator) = operation.field("operator") else { return };
        let is_arithmetic = self.is_arithmetic(operation);
        match (operator.text(), &operation.children()[..]) {
            ("/", _) if self.may_be_real(operation) => {
                self.add(Genre::RealDivision, operation, Common, &Edits::wrapping(operation, "(1.0*", ")"));
            }
            ("-" | "/", &[a, b]) if is_arithmetic => self.swap(operation, a, b),
            ("=", &[_, value]) if is_arithmetic && operation.is_discarded() && value.bare().is(Kind::Binary) => {
                self.add(Genre::Negate, value, Likely, &Edits::wrapping(value, "-(", ")"));
            }
            ("=", _) if matches!(self.slot, Slot::Test(_)) => self.replace(operator, "==", Common),
            _ => {}
        }
    }

    fn mutate_number(&mut self, literal: Node<'a>) {
        let Ok(value) = literal.text().parse::<i64>() else { return };
        for other in [value.saturating_add(1), value.saturating_sub(1)] {
            self.replace(literal, &other.to_string(), Likely);
        }
        // A size copied from the statement's example, or a loop that should start or end at a variable.
        let is_loop_bound = literal.statement().is_some_and(|statement| {
            statement.keyword() == "for" && !statement.field("update").is_some_and(|step| step.contains(literal))
        });
        if value <= 2 && !is_loop_bound {
            return;
        }
        for variable in self.variables.visible_at(literal) {
            let name = variable.name.text();
            if !variable.is_number()
                || !variable.holds_integers()
                || literal.parent().is_some_and(|up| up.mentions(name))
            {
                continue;
            }
            self.replace(literal, name, Rare);
            self.replace(literal, &format!("{name} + 1"), Remote);
            if is_loop_bound {
                self.replace(literal, &format!("{name} - 1"), Remote);
            }
        }
    }

    fn mutate_variable(&mut self, name: Node<'a>) {
        let Some(variable) = self.variables.meant_by(name).filter(|variable| variable.holds_numbers()) else { return };
        let shape = |variable: &Variable<'a>| (variable.type_name, variable.pointers, variable.dimensions);
        for other in self.variables.visible_at(name) {
            if shape(other) == shape(variable) && other.name != variable.name {
                self.replace(name, other.name.text(), Rare);
            }
        }
        let is_changed =
            name.parent().is_some_and(|up| up.target() == Some(name) || ["&", ">>"].contains(&up.operator()));
        if variable.is_number() && variable.holds_integers() && !is_changed {
            self.replace(name, &format!("{} + 1", name.text()), Rare);
            self.replace(name, &format!("{} - 1", name.text()), Rare);
        }
    }
}
