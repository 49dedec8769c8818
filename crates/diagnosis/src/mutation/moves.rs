//! The mutants that run a statement in another place, or in another place too. In Python that is its indentation.

use gabarito_syntax::{Family, Kind, Node, Variables};

use super::mutant::Prior::{Common, Likely, Rare, Remote};
use super::mutant::{Genre, Mutant, Place, Prior, Slot, as_statement, nothing};

const MAX_LEFTOVERS: usize = 8;

/// Where a statement could go.
struct Destination<'a> {
    place: Place,
    slot: Slot<'a>,
    prior: Prior,
}

pub(super) fn mutants<'a>(statement: Node<'a>, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    if !is_movable(statement) {
        return Vec::new();
    }
    let text = unindented(statement);
    let mut mutants = Vec::new();
    // Java refuses a function that may end with no value.
    let must_stay = statement.is_jump() && statement.file.family().is_typed() && statement.outer_loop().is_none();
    if !must_stay {
        for Destination { place, slot, prior } in outwards(statement).into_iter().chain(inwards(statement)) {
            let rewrites = vec![(Slot::of_statement(statement), nothing(statement)), (slot, text.clone())];
            mutants.push(Mutant { genre: Genre::Move(place), node: statement, prior, rewrites });
        }
    }
    // What is read or worked out before a loop, and should be again at the end of each turn.
    let mut loops = statement.later_siblings().take(3).filter(|later| later.is(Kind::Loop));
    if let Some((looping, last)) = loops.next().and_then(|looping| Some((looping, looping.body_statements().pop()?)))
        && statement.is(Kind::ExpressionStatement)
    {
        let prior = if statement.reads_input() { Common } else { Remote };
        mutants.push(Mutant::new(
            Genre::Copy(Place::EndOfLoop(looping.line())),
            statement,
            prior,
            Slot::After(last),
            text.clone(),
        ));
    }
    mutants.extend(last_batch(statement, &text, variables));
    mutants.retain(|mutant| mutant.rewrites.iter().all(|(slot, _)| has_its_variables(statement, *slot, variables)));
    mutants
}

/// What a loop does with each finished batch, such as a word, and nothing does with the last.
fn last_batch<'a>(statement: Node<'a>, text: &str, variables: &Variables<'a>) -> Vec<Mutant<'a>> {
    let looping = statement.outer_loop().filter(|_| !statement.is_jump() && !statement.reads_input());
    let Some(looping) = looping else { return Vec::new() };
    let place = Place::AfterLoop(looping.line());
    let mut mutants = vec![Mutant::new(Genre::Copy(place), statement, Rare, Slot::After(looping), text.into())];
    // What is left over may be in another variable.
    let call = statement.children().pop().filter(|call| call.is(Kind::Call) && statement.file.family() != Family::C);
    if let Some((call, [_])) = call.map(|call| (call, call.arguments())).as_ref().map(|(call, all)| (call, &all[..])) {
        let next = looping.later_siblings().next().unwrap_or(looping);
        for name in variables.names_at(looping).into_iter().take(MAX_LEFTOVERS) {
            let added = format!("{}({})", call.callee(), name.text());
            let text = as_statement(&added, statement);
            mutants.push(Mutant::new(Genre::Add(added, place), next, Rare, Slot::After(looping), text));
        }
    }
    mutants
}

/// Whether each variable that it uses is declared where it goes.
fn has_its_variables<'a>(statement: Node<'a>, slot: Slot<'a>, variables: &Variables<'a>) -> bool {
    let beside = slot.node();
    if !statement.file.family().is_typed() || beside == statement {
        return true;
    }
    let visible = variables.names_at(beside);
    let is_declared = |origin: Node<'a>| {
        let is_declared_by_it =
            matches!(slot, Slot::After(_)) && beside.is(Kind::Declaration) && beside.contains(origin);
        statement.contains(origin) || is_declared_by_it || visible.contains(&origin) && !beside.contains(origin)
    };
    statement.find(Kind::Name).into_iter().filter_map(|name| variables.origin(name)).all(is_declared)
}

fn is_movable(statement: Node<'_>) -> bool {
    let is_whole = statement.is(&[Kind::ExpressionStatement, Kind::Return, Kind::Break])
        || statement.is(Kind::If) && statement.chain_start() == statement;
    // Only Python counts the steps of a copy.
    let has_loop = statement.file.family() != Family::Python && !statement.find(Kind::Loop).is_empty();
    // A `break` outside every loop does not compile.
    let has_inner_jump = statement.find(&[Kind::Break, Kind::Continue]).iter().any(|jump| *jump != statement);
    is_whole && !has_loop && !has_inner_jump && statement.text().len() < Slot::MAX_BYTES && statement.text() != ";"
}

/// Its text as it would be at the start of a line.
fn unindented(statement: Node<'_>) -> String {
    statement.text().replace(&format!("\n{}", statement.indentation().unwrap_or_default()), "\n")
}

/// Out of the loop or the `if` that it is in.
fn outwards(statement: Node<'_>) -> Vec<Destination<'_>> {
    let Some(controller) = statement.controller().map(Node::chain_start) else { return Vec::new() };
    let line = controller.line();
    let is_last =
        statement.later_siblings().next().is_none() || statement.parent().is_some_and(|up| !up.is(Kind::Block));
    let after_prior = if is_last { Likely } else { Rare };
    let mut all = Vec::new();
    let mut add = |place, slot, prior| all.push(Destination { place, slot, prior });
    if controller.is(Kind::If) {
        if !statement.is_jump() {
            add(Place::AfterIf(line), Slot::After(controller), after_prior.max(Rare));
            add(Place::BeforeIf(line), Slot::Before(controller), Remote);
        }
        let is_in_else = controller.chain().1.is_some_and(|last| last.contains(statement));
        // An answer given at the first turn, where only the whole loop can tell.
        if let Some(looping) = controller.controller().filter(|up| up.is(Kind::Loop) && !statement.is(Kind::Break)) {
            add(
                Place::AfterLoop(looping.line()),
                Slot::After(looping),
                if statement.is_jump() && is_in_else { Common } else { Rare },
            );
        }
    } else if !statement.is(Kind::Break) {
        add(Place::AfterLoop(line), Slot::After(controller), if statement.is_jump() { Common } else { after_prior });
        add(Place::BeforeLoop(line), Slot::Before(controller), Likely);
        if let Some(last) = controller.body_statements().pop().filter(|_| !is_last) {
            add(Place::EndOfLoop(line), Slot::After(last), Rare);
        }
    }
    all
}

/// Into a loop or an `if` beside it, or past the next statement.
fn inwards(statement: Node<'_>) -> Vec<Destination<'_>> {
    let Some(block) = statement.parent().filter(|up| up.is(Kind::Block)) else { return Vec::new() };
    let previous = block.children().into_iter().take_while(|sibling| *sibling != statement).last();
    let mut all = Vec::new();
    let mut add = |place, slot, prior| all.push(Destination { place, slot, prior });
    if let Some((previous, last)) = previous.and_then(|previous| Some((previous, previous.body_statements().pop()?))) {
        match previous.kind() {
            Kind::Loop if !statement.is_jump() => add(Place::EndOfLoop(previous.line()), Slot::After(last), Likely),
            Kind::If => {
                add(Place::EndOfIf(previous.line()), Slot::After(last), if statement.is_jump() { Likely } else { Rare })
            }
            _ => {}
        }
    }
    let Some(next) = statement.later_siblings().next().filter(|_| !statement.is_jump()) else { return all };
    add(Place::AfterLine(next.line()), Slot::After(next), Rare);
    if let Some(&first) = next.body_statements().first().filter(|_| next.is(Kind::Loop)) {
        add(Place::StartOfLoop(next.line()), Slot::Before(first), Likely);
    }
    all
}
