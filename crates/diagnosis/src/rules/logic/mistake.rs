//! Saying what the mistake is, with the run's own values: where the run and the mended run first part.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Node};

use super::mutant_wording::misconception;
use crate::evidence::{Case, History, Role, Value};
use crate::mutation::{Genre, Mutant, Place, splices};
use crate::rules::values::{giver, listed, operands, shown, true_or_false, truth, with_operands};

/// One or two sentences on the mistake that `mutant` undoes.
pub fn mistake<'a>(case: &Case<'a>, mutant: &Mutant<'a>) -> Option<Message> {
    let by_values = match mutant.genre {
        Genre::ExtremeStart(_) => case.history().and_then(|history| stuck_start(history, mutant.node)),
        Genre::Move(Place::AfterLoop(_)) if mutant.node.is_jump() => {
            case.history().and_then(|it| early_return(it, mutant.node))
        }
        _ if mutant.genre.rewrites_an_expression() => by_parting(case, mutant),
        _ => None,
    };
    let sentences: Vec<Message> =
        misconception(mutant, case.may_have_run(mutant.node)).into_iter().chain(by_values).collect();
    let joined = |locale| Vec::from_iter(sentences.iter().map(|sentence| sentence.get(locale))).join(" ");
    (!sentences.is_empty()).then(|| Message::new(joined))
}

/// The two runs, and where each has got to when they part.
struct Parting<'h, 'a, 'm> {
    wrong: &'h History<'a>,
    at: usize,
    mended: &'h History<'m>,
    mended_at: usize,
    /// The changed statement.
    statement: Node<'a>,
}

fn by_parting<'a>(case: &Case<'a>, mutant: &Mutant<'a>) -> Option<Message> {
    let subject = case.subject;
    let copy = splices::applied(subject.sources(), std::slice::from_ref(mutant));
    let mut files = copy.parse();
    files.retain(|file| subject.files.iter().any(|own| own.name == file.name));
    let (wrong, mended) = rayon::join(|| case.history(), || History::record(subject, &copy, &files, &case.trial.input));
    let (wrong, mended) = (wrong?, mended?);
    let (at, mended_at) = wrong.parting(&mended);
    let parting = Parting { wrong, at, mended: &mended, mended_at, statement: mutant.node.statement()? };
    let never_changed = || stuck_start(wrong, mutant.node);
    never_changed().or_else(|| parting.in_words()).or_else(|| parting.last_operands())
}

impl<'a> Parting<'_, 'a, '_> {
    fn in_words(&self) -> Option<Message> {
        let line = self.statement.line();
        let is_here = |value: &&Value<'_>| value.node.statement().is_some_and(|statement| statement.line() == line);
        let own = self.wrong.values().get(self.at).filter(is_here);
        let its = self.mended.values().get(self.mended_at).filter(is_here);
        let role = |value: Option<&Value<'_>>| value.map(|value| value.role);
        match (role(own), role(its)) {
            (Some(Role::Test), Some(Role::Test)) => Some(self.of_test(own?)),
            (Some(Role::Item), Some(Role::Item)) => Some(other_item(own?, &shown(own?)?, &shown(its?)?)),
            (Some(Role::Item), _) => Some(item_too_many(own?, &shown(own?)?)),
            (_, Some(Role::Item)) => Some(self.item_too_few(its?, &shown(its?)?)),
            (Some(Role::Write), Some(Role::Write)) if own?.node.text() == its?.node.text() => self.of_write(own?, its?),
            (Some(Role::Return), Some(Role::Return)) => self.of_result(own?, its?),
            _ => None,
        }
    }

    fn of_test(&self, test: &Value<'a>) -> Message {
        let values = with_operands(self.wrong, self.at, test.node);
        match (self.statement.is(Kind::Loop), truth(test)) {
            (true, false) => msg!(locale =>
                "The loop stops too soon{}{}.",
                "O laço para cedo demais{}{}.",
                values.get(locale), self.missed_element().get(locale)
            ),
            (true, true) => msg!(locale =>
                "The loop takes a turn too many{}.",
                "O laço dá uma volta a mais{}.",
                values.get(locale)
            ),
            (false, holds) => msg!(locale =>
                "This condition is {}{}, and it should be {}.",
                "Esta condição é {}{}, e deveria ser {}.",
                true_or_false(holds).get(locale), values.get(locale), true_or_false(!holds).get(locale)
            ),
        }
    }

    fn item_too_few(&self, item: &Value<'_>, value: &str) -> Message {
        msg!(locale =>
            "The loop stops too soon, before {} = {value}{}.",
            "O laço para cedo demais, antes de {} = {value}{}.",
            item.node.shown(), self.missed_element().get(locale)
        )
    }

    /// The first element that the mended run reads in the turn which the wrong run lacks.
    fn missed_element(&self) -> Message {
        let looping = self.mended.values().get(self.mended_at).and_then(|value| value.node.statement());
        let later = self.mended.values().iter().skip(self.mended_at + 1);
        let mut turn =
            later.take_while(|value| looping.and_then(Node::body).is_some_and(|body| body.contains(value.node)));
        let element = turn.find(|value| value.role == Role::Read && value.node.is(Kind::Index));
        match element.and_then(|element| Some((element.node.shown(), shown(element)?))) {
            Some((element, value)) => msg!(
                ": it never gets to that {element}, which is {value}",
                ": ele nunca chega a esse {element}, que vale {value}"
            ),
            None => Message::default(),
        }
    }

    fn of_write(&self, own: &Value<'a>, its: &Value<'_>) -> Option<Message> {
        let (name, value, right) = (own.node.shown(), shown(own)?, shown(its)?);
        let values = with_operands(self.wrong, self.at, giver(own.node));
        (value != right).then(|| {
            msg!(locale =>
                "{name} becomes {value} here{}, and it should become {right}.",
                "{name} passa a valer {value} aqui{}, e deveria valer {right}.",
                values.get(locale)
            )
        })
    }

    fn of_result(&self, own: &Value<'a>, its: &Value<'_>) -> Option<Message> {
        let (value, right) = (shown(own)?, shown(its)?);
        let is_one_value = own.node.children().pop().is_some_and(|value| value.bare().is(Kind::Name));
        let values = if is_one_value { Message::default() } else { with_operands(self.wrong, self.at, own.node) };
        (value != right).then(|| {
            msg!(locale =>
                "This returns {value}{}, and it should return {right}.",
                "Aqui é retornado {value}{}, e deveria ser {right}.",
                values.get(locale)
            )
        })
    }

    /// What the statement read when it last ran before the runs parted.
    fn last_operands(&self) -> Option<Message> {
        let earlier = &self.wrong.values()[..self.at];
        let last = earlier
            .iter()
            .rposition(|value| value.role == Role::Read && value.node.statement() == Some(self.statement))?;
        let values = operands(self.wrong, last + 1, self.statement)?;
        Some(msg!(locale => "This line runs with {}.", "Esta linha roda com {}.", values.get(locale)))
    }
}

fn other_item(item: &Value<'_>, value: &str, right: &str) -> Message {
    msg!(
        "The loop takes {} = {value} where it should take {right}.",
        "O laço usa {} = {value} onde deveria usar {right}.",
        item.node.shown()
    )
}

fn item_too_many(item: &Value<'_>, value: &str) -> Message {
    msg!(
        "The loop takes a turn too many, with {} = {value}.",
        "O laço dá uma volta a mais, com {} = {value}.",
        item.node.shown()
    )
}

/// A variable that starts at `start`, and that a test keeps from ever being changed.
fn stuck_start<'a>(history: &History<'a>, start: Node<'a>) -> Option<Message> {
    let is_start = |value: &&Value<'a>| value.role == Role::Write && giver(value.node).contains(start);
    let first = history.values().iter().find(is_start).filter(|_| start.find(Kind::Name).is_empty())?;
    let name = first.node.text();
    let is_change =
        |value: &Value<'a>| value.role == Role::Write && value.node.text() == name && value.node != first.node;
    if !history.is_whole() || history.values().iter().any(is_change) {
        return None;
    }
    let changed_under = |test: Node<'a>| {
        test.statement()
            .filter(|it| it.is(Kind::If))?
            .body()?
            .descendants()
            .find(|it| it.target().is_some_and(|to| to.text() == name))
    };
    let guards =
        |value: &&Value<'a>| value.role == Role::Test && value.node.is_comparison() && value.node.mentions(name);
    let (test, change) =
        history.values().iter().filter(guards).find_map(|it| Some((it.node, changed_under(it.node)?)))?;
    let other = test.children().into_iter().map(Node::bare).find(|side| side.text() != name)?;
    let mut seen: Vec<String> = history.values().iter().filter(|value| value.node == other).filter_map(shown).collect();
    seen.dedup();
    seen.truncate(4);
    let values =
        listed(&seen).map(|seen| msg!(locale => " (for {} = {})", " (para {} = {})", other.shown(), seen.get(locale)));
    Some(msg!(locale =>
        "{} starts at {}, and {} is false every time{}, so line {} never changes it.",
        "{} começa em {}, e {} é sempre falsa{}, então a linha {} nunca a muda.",
        first.node.shown(), first.text, test.shown(), values.as_ref().map_or("", |it| it.get(locale)), change.line()
    ))
}

/// The turn at which a `return` cut its loop short.
fn early_return<'a>(history: &History<'a>, jump: Node<'a>) -> Option<Message> {
    let looping = jump.outer_loop()?;
    let end = history.values().iter().position(|value| value.node == jump)?;
    let is_of_heading =
        |value: &&Value<'a>| [Role::Item, Role::Write].contains(&value.role) && value.node.statement() == Some(looping);
    let turn = history.values()[..end].iter().rfind(is_of_heading)?;
    let value = shown(turn)?;
    Some(msg!("Here that happens at {} = {value}.", "Aqui isso acontece com {} = {value}.", turn.node.shown()))
}
