//! Changes inside one expression.

use super::change::{Change, Host, Kind};
use crate::code::{Edits, Spot, Variables};

pub(super) struct Changer<'a, 'b> {
    pub variables: &'b Variables<'a>,
    pub host: Host<'a>,
    pub changes: &'b mut Vec<Change<'a>>,
}

/// What each operator may have been meant as, and how rare that mistake is.
fn other_operators(operator: &str) -> &'static [(&'static str, u8)] {
    match operator {
        "<" => &[("<=", 0), (">", 1), (">=", 2), ("==", 2), ("!=", 3)],
        "<=" => &[("<", 0), (">=", 1), (">", 2), ("==", 2)],
        ">" => &[(">=", 0), ("<", 1), ("<=", 2), ("==", 2), ("!=", 3)],
        ">=" => &[(">", 0), ("<=", 1), ("<", 2), ("==", 2)],
        "==" => &[("!=", 1), ("<=", 1), (">=", 1), ("<", 3), (">", 3)],
        "!=" => &[("==", 1), ("<", 2), (">", 2)],
        "&&" => &[("||", 1)],
        "||" => &[("&&", 1)],
        "+" => &[("-", 1), ("*", 2)],
        "-" => &[("+", 1)],
        "*" => &[("/", 2), ("+", 2)],
        "/" => &[("%", 1), ("*", 2)],
        "%" => &[("/", 1)],
        "=" => &[("+=", 2)],
        "+=" => &[("=", 2), ("-=", 2), ("*=", 2)],
        "-=" | "*=" => &[("+=", 2)],
        "++" => &[("--", 1)],
        "--" => &[("++", 1)],
        _ => &[],
    }
}

impl<'a> Changer<'a, '_> {
    pub fn add(&mut self, kind: Kind, spot: Spot<'a>, rarity: u8, edits: &Edits<'a>) {
        self.changes.push(Change {
            kind,
            spot,
            rarity,
            rewrites: vec![(self.host, edits.applied_to(self.host.spot()))],
        });
    }

    fn replace(&mut self, old: Spot<'a>, new: &str, rarity: u8) {
        let written =
            if new.contains(['+', '-']) && old.node.is_named() { format!("({new})") } else { format!(" {new} ") };
        self.add(Kind::Replace(old.text().into(), new.into()), old, rarity, &Edits::replacing(old, written));
    }

    fn swap(&mut self, whole: Spot<'a>, a: Spot<'a>, b: Spot<'a>, rarity: u8) {
        let mut edits = Edits::replacing(a, format!("({})", b.text()));
        edits.replace(b, format!("({})", a.text()));
        self.add(Kind::Swap(a.text().into(), b.text().into()), whole, rarity, &edits);
    }

    /// Whether it is surely a number, so that any arithmetic on it compiles.
    fn is_number(&self, spot: Spot<'a>) -> bool {
        match spot.bare().kind() {
            "number_literal" | "char_literal" => true,
            "binary_expression" | "unary_expression" => {
                !["<<", ">>"].contains(&spot.bare().operator())
                    && spot.bare().children().into_iter().all(|part| self.is_number(part))
            }
            "call_expression" => gabarito_runner::regex!(r"^(?:strlen|f?abs|sqrt|pow|.*\.size|.*\.length)$")
                .is_match(&spot.bare().callee()),
            "cast_expression" => !spot.bare().field_text("type").contains('*'),
            _ => self.variables.indexed_by(spot.bare()).is_some_and(|(variable, depth)| {
                variable.holds_numbers() && depth == variable.dimensions + variable.pointers
            }),
        }
    }

    pub fn change_all(&mut self) {
        let parts: Vec<Spot<'a>> = self
            .host
            .spot()
            .descendants()
            .filter(|part| part.enclosing(&["sizeof_expression", "lambda_expression"]).is_none())
            .collect();
        for &part in &parts {
            match part.kind() {
                "binary_expression" | "assignment_expression" | "update_expression" => {
                    self.change_operation(part, &parts)
                }
                "number_literal" => self.change_number(part),
                // The digit's character for the number.
                "char_literal" if part.text().trim_matches('\'').parse::<u8>().is_ok() => {
                    self.replace(part, part.text().trim_matches('\''), 0)
                }
                "identifier" => self.change_variable(part),
                "argument_list" => self.swap_arguments(part),
                _ => {}
            }
        }
    }

    fn swap_arguments(&mut self, list: Spot<'a>) {
        let arguments = list.children();
        let shape = |argument: Spot<'a>| {
            self.variables
                .indexed_by(argument.field("argument").filter(|_| argument.operator() == "&").unwrap_or(argument))
                .map(|(variable, depth)| {
                    (variable.type_name, (variable.pointers + variable.dimensions).checked_sub(depth))
                })
        };
        let are_alike = |a, b| {
            self.is_number(a) && self.is_number(b)
                || shape(a).is_some() && (shape(a), a.operator()) == (shape(b), b.operator())
        };
        let runs = (3..=4).flat_map(|length| arguments.windows(length));
        let runs: Vec<&[Spot<'a>]> = runs.filter(|run| run.iter().all(|other| are_alike(run[0], *other))).collect();
        let pairs = arguments
            .iter()
            .enumerate()
            .flat_map(|(nth, &a)| arguments[nth + 1..].iter().take(3).map(move |&b| (a, b)));
        for (a, b) in pairs.filter(|&(a, b)| are_alike(a, b)).collect::<Vec<_>>() {
            self.swap(list, a, b, 1);
        }
        // Values read or passed in another order than they come in.
        for run in runs {
            let (first, last) = (run[0], run[run.len() - 1]);
            for (moved, past, goes_after) in [(first, last, true), (last, first, false)] {
                let (mut edits, shift) = (Edits::default(), if goes_after { 1 } else { run.len() - 1 });
                run.iter()
                    .enumerate()
                    .for_each(|(nth, old)| edits.replace(*old, run[(nth + shift) % run.len()].text()));
                self.add(Kind::Move(moved.text().into(), past.text().into(), goes_after), list, 1, &edits);
            }
        }
    }

    fn change_operation(&mut self, operation: Spot<'a>, parts: &[Spot<'a>]) {
        let (Some(operator), sides) = (operation.field("operator"), operation.children()) else { return };
        let is_arithmetic = sides.iter().all(|side| self.is_number(*side));
        let is_logical = ["&&", "||", "==", "!="].contains(&operator.text());
        // `for (i += 1; …)` passes only by the chance of what `i` held.
        let starts_loop = operation.parent().is_some_and(|up| up.field("initializer") == Some(operation));
        for &(other, rarity) in other_operators(operator.text()) {
            if starts_loop && other == "+="
                || !(is_arithmetic || is_logical && ["&&", "||", "==", "!="].contains(&other))
                || other == "%" && !self.variables.is_integer(operation)
            {
                continue;
            }
            self.replace(operator, other, rarity);
            let alike: Vec<Spot<'a>> = parts
                .iter()
                .filter_map(|part| part.field("operator"))
                .filter(|same| same.text() == operator.text())
                .collect();
            if rarity <= 1 && alike.len() > 1 && alike[0] == operator && !other.starts_with(['+', '-', '%', '/']) {
                let mut edits = Edits::default();
                alike.iter().for_each(|same| edits.replace(*same, other));
                self.add(Kind::ReplaceAll(operator.text().into(), other.into()), self.host.spot(), rarity, &edits);
            }
        }
        // `a + b / 2` for `(a + b) / 2`, and `b / 2 * a` for `b / (2 * a)`.
        let group = match (operator.text(), &sides[..]) {
            ("+" | "-", &[left, right]) if ["*", "/"].contains(&right.operator()) => {
                right.field("left").map(|last| (left, last))
            }
            ("*", &[left, right]) if left.operator() == "/" => left.field("right").map(|first| (first, right)),
            _ => None,
        };
        if let Some((first, last)) = group.filter(|_| is_arithmetic) {
            let (bytes, mut edits) = (first.node.start_byte()..last.node.end_byte(), Edits::default());
            edits.wrap_bytes(operation.file, bytes.clone(), "(", ")");
            self.add(Kind::Regroup(operation.file.tree.source()[bytes].into()), operation, 1, &edits);
        }
        match (operator.text(), &sides[..]) {
            ("/", _)
                if self.variables.is_integer(operation)
                    && operation.enclosing(&["subscript_expression"]).is_none()
                    && !self.host.spot().text().contains('%')
                    || operator.text() == "/"
                        && self.variables.is_integer(operation)
                        && self.host.spot().text().starts_with("printf") =>
            {
                self.add(Kind::RealDivision, operation, 0, &Edits::wrapping(operation, "(1.0*", ")"));
            }
            ("-" | "/", &[a, b]) if is_arithmetic => self.swap(operation, a, b, 1),
            ("=", &[_, value])
                if is_arithmetic && operation.is_discarded() && value.bare().kind() == "binary_expression" =>
            {
                self.add(Kind::Negate, value, 1, &Edits::wrapping(value, "-(", ")"));
            }
            ("=", _) if matches!(self.host, Host::Test(_)) => self.replace(operator, "==", 0),
            _ => {}
        }
    }

    fn change_number(&mut self, number: Spot<'a>) {
        let Ok(value) = number.text().parse::<i64>() else { return };
        for other in [value.saturating_add(1), value.saturating_sub(1)] {
            self.replace(number, &other.to_string(), 1);
        }
        // A size copied from the statement's example, or a loop that should start or end at a variable.
        let is_loop_bound = number.statement().is_some_and(|statement| {
            statement.kind() == "for_statement" && !statement.field("update").is_some_and(|step| step.contains(number))
        });
        let names: Vec<&str> = self
            .variables
            .visible_at(number)
            .filter(|variable| variable.is_number() && variable.holds_integers() && (value > 2 || is_loop_bound))
            .filter(|variable| !number.parent().is_some_and(|up| up.mentions(variable.name.text())))
            .map(|variable| variable.name.text())
            .collect();
        for name in names {
            self.replace(number, name, 2);
            self.replace(number, &format!("{name} + 1"), 3);
            if is_loop_bound {
                self.replace(number, &format!("{name} - 1"), 3);
            }
        }
    }

    fn change_variable(&mut self, name: Spot<'a>) {
        let Some(variable) = self.variables.meant_by(name).filter(|variable| variable.holds_numbers()).copied() else {
            return;
        };
        let shape = |variable: &crate::code::Variable<'a>| (variable.type_name, variable.pointers, variable.dimensions);
        let others: Vec<&str> = self
            .variables
            .visible_at(name)
            .filter(|other| shape(other) == shape(&variable) && other.name != variable.name)
            .map(|other| other.name.text())
            .collect();
        others.into_iter().for_each(|other| self.replace(name, other, 2));
        let is_changed =
            name.parent().is_some_and(|up| up.target() == Some(name) || ["&", ">>"].contains(&up.operator()));
        if variable.is_number() && variable.holds_integers() && !is_changed {
            for sign in ['+', '-'] {
                self.replace(name, &format!("{} {sign} 1", name.text()), 2);
            }
        }
    }
}
