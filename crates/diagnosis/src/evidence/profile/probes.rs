//! Making a copy record its values: each test, each assignment, each result, and what they were made of.

use gabarito_syntax::c::is_evaluated;
use gabarito_syntax::{Edits, Family, Kind, Node, SourceFile, Variables};

use super::c_memory::reading_of;
use super::sites::{Role, Sites};

struct Probes<'a, 'b> {
    family: Family,
    variables: &'b Variables<'a>,
    sites: &'b mut Sites<'a>,
    edits: &'b mut Edits<'a>,
}

pub(super) fn add<'a>(
    files: &'a [SourceFile],
    variables: &Variables<'a>,
    sites: &mut Sites<'a>,
    edits: &mut Edits<'a>,
) {
    for file in files {
        let mut probes = Probes { family: file.family(), variables, sites, edits };
        // From the outside in, as edits nest.
        for node in file.root().descendants().filter(|node| node.is_named() && may_be_probed(*node)) {
            probes.add_to(node);
        }
    }
}

fn may_be_probed(node: Node<'_>) -> bool {
    let Some(statement) = node.statement() else { return false };
    // A constant must stay one, and a pattern is no value.
    let is_constant = statement.is(Kind::Declaration) && ["const", "final"].contains(&statement.keyword());
    let not_values = ["switch_label", "case_pattern", "delete_statement", "global_statement", "nonlocal_statement"];
    let mut around = node.outwards().take_while(|up| statement.contains(*up));
    if around.any(|up| up.is(&not_values)) || statement.symbol().contains("import") {
        return false;
    }
    match node.file.family() {
        Family::C => !is_constant && is_evaluated(node),
        Family::Java => !is_constant && node.is_rewritable(),
        _ => node.is_rewritable(),
    }
}

impl<'a> Probes<'a, '_> {
    fn add_to(&mut self, node: Node<'a>) {
        match node.kind() {
            Kind::If | Kind::Loop => self.add_to_heading(node),
            Kind::Return => self.add_to_result(node),
            Kind::ExpressionStatement if self.family == Family::Python => self.add_after(node),
            Kind::Assignment | Kind::Update if self.family != Family::Python => self.add_to_assignment(node),
            Kind::Name | Kind::Index | Kind::Call | Kind::Member if self.is_read(node) => {
                self.wrap(node, node, Role::Read)
            }
            _ if node.is("pointer_expression") && self.is_read(node) => self.wrap(node, node, Role::Read),
            _ if node.is(&["init_declarator", "variable_declarator"]) => self.add_to_declarator(node),
            _ => {}
        }
    }

    /// Records the value of `expression` as that of `subject`.
    fn wrap(&mut self, expression: Node<'a>, subject: Node<'a>, role: Role) {
        let site = self.sites.add(subject, role);
        let is_test = role == Role::Test;
        let (before, after) = match self.family {
            Family::C if is_test => (format!("gabarito_truth({site},!!("), "))".into()),
            Family::C => (
                format!("({{GABARITO_AUTO gabarito_{site}=("),
                format!(");gabarito_value({site},gabarito_{site},gabarito_{site});gabarito_{site};}})"),
            ),
            Family::Java => (format!("gabarito.Recorder.value({site},"), ")".into()),
            Family::JavaScript => (format!("gabaritoValue({site},{}(", if is_test { "!!" } else { "" }), "))".into()),
            Family::Python if role == Role::Item => (format!("gabarito_items({site},("), "))".into()),
            _ => (format!("gabarito_value({site},{}(", if is_test { "not not " } else { "" }), "))".into()),
        };
        // `return(x)` has no space of its own.
        let follows_word = expression.file.text()[..expression.start()].ends_with(char::is_alphanumeric);
        self.edits.wrap(expression, if follows_word { format!(" {before}") } else { before }, after);
    }

    fn add_to_heading(&mut self, statement: Node<'a>) {
        let is_special = |test: Node<'a>| test.is("true") || !test.find("instanceof_expression").is_empty();
        if let Some(test) =
            statement.condition().filter(|test| test.is_named() && !test.is_statement() && !is_special(*test))
        {
            self.wrap(test, test, Role::Test);
        }
        let Some((items, body)) = statement.iterated().zip(statement.body()) else { return };
        let Some(item) = statement.field("left").or(statement.field("name")) else { return };
        let function = match self.family {
            Family::Python => return self.wrap(items, item, Role::Item),
            Family::Java => "gabarito.Recorder.value",
            _ => "gabaritoValue",
        };
        if item.is(Kind::Name) {
            self.edits.wrap(body, format!("{{{function}({},{});", self.sites.add(item, Role::Item), item.text()), "}");
        }
    }

    /// Whether its value can be passed through a probe and keep its type.
    fn keeps_type(&self, node: Node<'a>) -> bool {
        match self.family {
            Family::C => self.variables.shape(node).is_number(),
            // What Java makes of these depends on where they stand.
            Family::Java => {
                let is_generic =
                    node.is(Kind::Call) && !self.variables.shape(node).is_number() && node.callee().contains('.');
                let type_name = self.variables.indexed_by(node).map_or("", |(variable, _)| variable.type_name);
                let untyped = ["null_literal", "lambda_expression", "method_reference", "array_initializer"];
                let is_inferred =
                    node.text().contains("<>") || is_generic && !node.parent().is_some_and(Node::is_comparison);
                !is_inferred && !node.is(&untyped) && !type_name.starts_with("short") && !type_name.starts_with("byte")
            }
            _ => !node.is(&["arrow_function", "function_expression"]),
        }
    }

    fn add_to_result(&mut self, statement: Node<'a>) {
        if let Some(value) = statement.children().pop().filter(|value| self.keeps_type(*value)) {
            self.wrap(value, statement, Role::Return);
        }
    }

    fn add_to_declarator(&mut self, declarator: Node<'a>) {
        let name = declarator.field("name").or(declarator.field("declarator")).filter(|name| name.is(Kind::Name));
        let Some((name, value)) = name.zip(declarator.field("value")) else { return };
        let is_list = value.is(&["initializer_list", "argument_list"]);
        // A value of another type than the variable's is not what the variable gets.
        let is_converted = self.family == Family::C && self.variables.shape(value) > self.variables.shape(name);
        if self.keeps_type(name) && self.keeps_type(value) && !is_list && !is_converted {
            self.wrap(value, name, Role::Write);
        }
    }

    fn add_to_assignment(&mut self, assignment: Node<'a>) {
        let Some(target) = assignment.target().filter(|target| self.keeps_type(*target)) else { return };
        let is_clause = assignment.parent().is_some_and(|up| up.is(Kind::Loop) || up.is("comma_expression"));
        let is_postfix = assignment.is(Kind::Update) && target.start() == assignment.start();
        if is_postfix && !assignment.is_discarded() && !is_clause {
            return;
        }
        self.wrap(assignment, target, Role::Write);
        // `i++` gives the old value, and `++i` the new.
        if is_postfix {
            self.edits.replace(assignment, format!("{}{}", assignment.operator(), target.text()));
        }
    }

    /// In Python an assignment is no value, so what it set is recorded after it. So is a list that a method changed.
    fn add_after(&mut self, statement: Node<'a>) {
        let Some(expression) = statement.children().pop() else { return };
        let receiver = expression.field("function").and_then(|function| function.field("object"));
        let receiver = receiver.filter(|list| list.is(Kind::Name) && self.variables.origin(*list).is_some());
        let target = expression.target().filter(|_| expression.field("right").is_some());
        let Some(changed) = target.or(receiver) else { return };
        let targets = if changed.is(&["pattern_list", "tuple_pattern"]) { changed.children() } else { vec![changed] };
        let mut after = String::new();
        for target in
            targets.into_iter().filter(|it| it.is(&[Kind::Name, Kind::Index]) && it.find(Kind::Call).is_empty())
        {
            after += &format!(
                ";gabarito_value({},{})",
                self.sites.add(target, Role::Write),
                target.text().replace('\n', " ")
            );
        }
        self.edits.wrap(statement, "", after);
    }

    /// Whether its value is taken, and nothing else is done to it.
    fn is_read(&self, node: Node<'a>) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_variable = node.is_variable() && self.variables.origin(node).is_some_and(|origin| origin != node);
        let is_field = node.is(Kind::Member) && !node.text().ends_with(".length");
        if node.is(Kind::Name) && !is_variable || is_field || node.is_bound() || node.is_discarded() {
            return false;
        }
        let users =
            [Kind::Binary, Kind::Parentheses, Kind::Return, Kind::If, Kind::Assignment, Kind::Index, Kind::Arguments];
        let other_users =
            ["init_declarator", "variable_declarator", "not_operator", "unary_expression", "interpolation"];
        let is_used = parent.is(&users) || parent.is(&other_users) || parent.iterated() == Some(node);
        // A row is part of a place that may be given a value.
        let is_row = parent.is(Kind::Index) && node.is(Kind::Index) && parent.start() == node.start();
        let is_c_value = self.family != Family::C || reading_of(node) == Some(node);
        is_used && !is_row && is_c_value && self.keeps_type(node)
    }
}
