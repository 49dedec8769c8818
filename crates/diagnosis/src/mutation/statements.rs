//! The mutants that rewrite a statement where it stands.

use gabarito_syntax::{Edits, Family, Kind, Node, Variables};

use super::constants::Constants;
use super::mutant::{Genre, Mutant, Prior, Slot, as_statement, nothing};
use super::mutator::Mutator;

pub(super) fn mutants<'a>(statement: Node<'a>, variables: &Variables<'a>, constants: &Constants) -> Vec<Mutant<'a>> {
    let mut mutants = Vec::new();
    for slot in slots(statement, variables).into_iter().filter(|slot| is_copyable(slot.node())) {
        let mut mutator = Mutator { variables, constants, slot, mutants: &mut mutants };
        for part in mutator.parts() {
            mutate_part(&mut mutator, part);
        }
        mutate_whole(&mut mutator, statement);
    }
    mutants.extend(added_else(statement));
    mutants.extend(missing_branch(statement, constants));
    mutants.extend(other_keyword(statement));
    mutants
}

/// A copy counts no steps, so it must have no statements in it.
fn is_copyable(node: Node<'_>) -> bool {
    node.text().len() < Slot::MAX_BYTES && node.find(&[Kind::Block, Kind::Loop]).is_empty()
}

fn mutate_part<'a>(mutator: &mut Mutator<'a, '_>, part: Node<'a>) {
    match part.kind() {
        Kind::Binary | Kind::Assignment | Kind::Update => mutator.mutate_operation(part),
        Kind::Number => mutator.mutate_number(part),
        Kind::Character | Kind::String => mutator.mutate_text(part),
        Kind::Name => mutator.mutate_variable(part),
        Kind::Call => mutator.mutate_call(part),
        Kind::Index => mutator.mutate_element(part),
        Kind::Member if part.text().ends_with(".length") => mutator.mutate_amount(part),
        _ if part.is(&["true", "false"]) => mutator.mutate_truth(part),
        _ if part.is(&["pattern_list", "expression_list", "tuple"]) => mutator.reorder_arguments(part),
        _ if part.is("not_operator") || part.operator() == "!" => {
            part.children().pop().inspect(|operand| mutator.replace(part, operand.text(), Prior::Likely));
        }
        _ => {}
    }
    mutator.mutate_sequence(part);
}

fn mutate_whole<'a>(mutator: &mut Mutator<'a, '_>, statement: Node<'a>) {
    let node = mutator.slot.node();
    match mutator.slot {
        Slot::Test(_) => {
            mutator.guard_test(node);
            if statement.is(Kind::If) {
                let not = if mutator.family() == Family::Python { "not (" } else { "!(" };
                mutator.add(Genre::Invert, node, Prior::Remote, &Edits::wrapping(node, not, ")"));
            }
        }
        Slot::Value(_) if node.bare().is(Kind::Binary) && mutator.may_be_number(node) => {
            mutator.mutate_sign(node);
        }
        // Java refuses a function that may end with no value.
        Slot::Statements(..) if !node.is(Kind::Return) || node.outer_loop().is_some() => {
            let prints = node.children().into_iter().any(Node::is_print) || node.mentions("cout");
            let prior = if prints { Prior::Common } else { Prior::Rare };
            mutator.add(Genre::Delete, node, prior, &Edits::replacing(node, nothing(node)));
        }
        _ => {}
    }
}

fn slots<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Slot<'a>> {
    match statement.kind() {
        Kind::ExpressionStatement | Kind::Return | Kind::Break | Kind::Continue => {
            let is_inert = statement.text() == ";" || statement.text().starts_with(['"', '\'']);
            if is_inert { Vec::new() } else { vec![Slot::of_statement(statement)] }
        }
        Kind::Declaration => start_values(statement, variables),
        Kind::If | Kind::Loop => {
            let mut slots = Vec::from_iter(statement.condition().filter(|test| is_plain_test(*test)).map(Slot::Test));
            slots.extend(statement.iterated().filter(|_| statement.file.family() != Family::C).map(Slot::Value));
            let clauses =
                ["initializer", "init", "update", "increment"].into_iter().flat_map(|name| statement.fields(name));
            for clause in clauses.filter(|clause| clause.is_named()) {
                if clause.is(Kind::Declaration) {
                    slots.extend(start_values(clause, variables));
                } else if !clause.is_statement() {
                    slots.push(Slot::Clause(clause));
                }
            }
            slots
        }
        _ => Vec::new(),
    }
}

/// Java works out from `while (true)` and from `instanceof` what may follow.
pub(super) fn is_plain_test(test: Node<'_>) -> bool {
    let is_special = test.is("true") || !test.find("instanceof_expression").is_empty();
    test.is_named() && !test.is_statement() && !(test.file.family() == Family::Java && is_special)
}

/// What the variables of a declaration start with.
fn start_values<'a>(declaration: Node<'a>, variables: &Variables<'a>) -> Vec<Slot<'a>> {
    let values: Vec<Node<'a>> = if declaration.file.family() == Family::C {
        let names = declaration.fields("declarator").into_iter().filter_map(Node::base_name);
        let declared = names.filter_map(|name| variables.meant_by(name));
        let numbers = declared.filter(|variable| variables.shape(variable.name).is_number() && variable.is_automatic());
        numbers.filter_map(|variable| variable.value).collect()
    } else if declaration.keyword() == "final" || declaration.field_text("type") == "var" {
        Vec::new()
    } else {
        declaration.children().into_iter().filter_map(|declarator| declarator.field("value")).collect()
    };
    let lists = ["initializer_list", "argument_list", "array_initializer"];
    values.into_iter().filter(|value| !value.is(&lists)).map(Slot::Value).collect()
}

/// For an `if` that has no last `else`, and other `if`s right after it.
fn added_else(first: Node<'_>) -> Vec<Mutant<'_>> {
    let is_in_block = first.parent().is_some_and(|up| up.is(Kind::Block));
    if !first.is(Kind::If) || !is_in_block {
        return Vec::new();
    }
    /// All are copied into each version.
    const MAX_IN_A_ROW: usize = 12;
    let is_open = |link: &Node<'_>| link.chain().1.is_none();
    let later = first.later_siblings().take_while(|next| next.is(Kind::If)).take(MAX_IN_A_ROW + 1);
    let row: Vec<Node<'_>> = std::iter::once(first).chain(later).collect();
    let is_copyable = |node: &Node<'_>| node.text().len() < 2000 && node.find(Kind::Loop).is_empty();
    if row.len() < 2 || row.len() > MAX_IN_A_ROW || !is_open(&first) || !row.iter().all(is_copyable) {
        return Vec::new();
    }
    // Each version reaches to the end of the row, so that those of the later `if`s lie inside it.
    let slot = Slot::Statements(first, row[row.len() - 1]);
    let joining = |count: usize| {
        let mut edits = Edits::default();
        for pair in row.windows(2).take(count).take_while(|pair| is_open(&pair[0])) {
            if first.file.family() == Family::Python {
                edits.wrap(pair[1], "el", "");
                continue;
            }
            // Without braces, the `else` could go to an `if` inside.
            pair[0].chain().0.pop().and_then(Node::body).inspect(|body| edits.wrap(*body, "{", "}"));
            edits.wrap(pair[1], "else ", "");
        }
        Mutant::new(Genre::AddElse, row[1], Prior::Common, slot, edits.applied_within(first.file, slot.bytes()))
    };
    vec![joining(1), joining(row.len())]
}

/// An `if` that prints, and no `else` to print the other answer.
fn missing_branch<'a>(first: Node<'a>, constants: &Constants) -> Option<Mutant<'a>> {
    let prints = first.descendants().any(|part| part.is_print() || part.text() == "cout");
    let is_open = first.is(Kind::If) && first.chain_start() == first && first.chain().1.is_none();
    if !is_open || !prints || first.text().len() > 2000 || !first.find(Kind::Loop).is_empty() {
        return None;
    }
    let line = constants.lines.last().filter(|line| line.contains(char::is_alphabetic))?;
    let last = first.chain().0.pop()?.body()?;
    let braced = || Edits::wrapping(last, "{", "}").applied_to(first);
    let text = match first.file.family() {
        Family::Python => format!("{}\n{}else: print(\"{line}\")", first.text(), first.indentation()?),
        Family::C => format!("{} else __builtin_puts(\"{line}\");", braced()),
        Family::Java => format!("{} else System.out.println(\"{line}\");", braced()),
        _ => format!("{} else console.log(\"{line}\");", braced()),
    };
    let end = last.statements().pop()?;
    // Where some line prints that already, it is more likely that a test keeps it from running.
    let is_printed_elsewhere =
        first.file.find(Kind::String).any(|text| text.text().get(1..).is_some_and(|it| it.starts_with(line.as_str())));
    let prior = if is_printed_elsewhere { Prior::Rare } else { Prior::Common };
    Some(Mutant::new(Genre::AddBranch(line.clone(), first.line()), end, prior, Slot::of_statement(first), text))
}

/// `break` for `continue`, and in Python `if` for `elif` or `while`, and the reverse.
fn other_keyword(statement: Node<'_>) -> Option<Mutant<'_>> {
    let is_python = statement.file.family() == Family::Python;
    let is_alone = statement.field("alternative").is_none();
    let other = match statement.keyword() {
        "break" if statement.enclosing(&[Kind::Loop, Kind::Switch])?.is(Kind::Loop) => "continue",
        "continue" if !super::additions::must_not_end(statement.outer_loop()?) => "break",
        "elif" => "if",
        "if" if is_python && is_alone => "while",
        "while" if is_python && is_alone => "if",
        _ => return None,
    };
    let genre = Genre::Replace(statement.keyword().into(), other.into());
    if statement.is_jump() {
        return Some(Mutant::new(
            genre,
            statement,
            Prior::Likely,
            Slot::of_statement(statement),
            as_statement(other, statement),
        ));
    }
    let keyword = statement.descendants().find(|part| part.is_token())?;
    Some(Mutant::new(genre, keyword, Prior::Rare, Slot::Value(keyword), other.into()))
}
