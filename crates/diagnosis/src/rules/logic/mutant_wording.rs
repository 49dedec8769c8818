//! What is said of a mutant.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, in_code};

use crate::mutation::{Genre, Mutant};
use crate::rules::wording;

/// The same for students who made the same kind of mistake.
pub fn group(genre: &Genre) -> String {
    match genre {
        Genre::ReplaceInTests(old, new, _) if !old.concat().contains(char::is_alphanumeric) => {
            format!("{} to {}", old.join(" "), new.join(" "))
        }
        Genre::Replace(old, new) | Genre::ReplaceAll(old, new) if !old.contains(char::is_alphanumeric) => {
            format!("{old} to {new}")
        }
        Genre::Replace(old, new) if new.ends_with(" 1") || old.parse::<i64>().is_ok() && new.parse::<i64>().is_ok() => {
            "off-by-one".into()
        }
        Genre::Replace(..) | Genre::ReplaceAll(..) | Genre::ReplaceInTests(..) => "other-variable".into(),
        Genre::RealDivision => "integer-division".into(),
        Genre::Negate => "sign".into(),
        Genre::Regroup(_) => "parentheses".into(),
        Genre::Swap(..) | Genre::Move(..) => "swapped".into(),
        Genre::Delete => "extra-statement".into(),
        Genre::Reset(..) => "not-reset".into(),
        Genre::AddElse => "missing-else".into(),
        Genre::Invert => "inverted-test".into(),
    }
}

/// The start of a sentence.
pub fn describe(mutant: &Mutant<'_>) -> Message {
    let node = mutant.node;
    match &mutant.genre {
        Genre::Replace(old, new) => {
            let (old, new, around) = (
                in_code(old),
                in_code(new),
                node.outwards().skip(1).find(|up| !up.is(Kind::Arguments)).unwrap_or(node).shown(),
            );
            msg!("Look at {around}: with {new} in place of {old}", "Veja {around}: com {new} no lugar de {old}")
        }
        Genre::ReplaceAll(old, new) => {
            msg!("With `{new}` in place of each `{old}` here", "Com `{new}` no lugar de cada `{old}` aqui")
        }
        Genre::ReplaceInTests(old, new, lines) => {
            let listed =
                |texts: &[String], and: &str| texts.iter().map(|text| in_code(text)).collect::<Vec<_>>().join(and);
            let numbers = lines.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let place = match lines.len() {
                1 => msg!("here", "aqui"),
                _ => msg!("in the conditions of lines {numbers}", "nas condições das linhas {numbers}"),
            };
            msg!(locale =>
                "With {} in place of each {} {}",
                "Com {} no lugar de cada {} {}",
                listed(new, locale.pick(" and ", " e ")),
                listed(old, locale.pick(" and ", " e ")),
                place.get(locale)
            )
        }
        Genre::Move(moved, past, goes_after) => msg!(locale =>
            "Look at the order of these arguments: with {} {} {}",
            "Veja a ordem destes argumentos: com {} {} {}",
            in_code(moved),
            if *goes_after { locale.pick("after", "depois de") } else { locale.pick("before", "antes de") },
            in_code(past)
        ),
        Genre::RealDivision => {
            msg!(locale => "{} With real division", "{} Com divisão real", wording::integer_division(&node.shown()).get(locale))
        }
        Genre::Negate => msg!(
            "Look at the sign of this value: with the opposite one",
            "Veja o sinal deste valor: com o sinal oposto"
        ),
        Genre::Swap(a, b) => {
            msg!("With {} and {} in each other's place", "Com {} e {} um no lugar do outro", in_code(a), in_code(b))
        }
        Genre::Regroup(part) => msg!(
            "`*` and `/` go before `+` and `-`, and from left to right. With parentheses around {}",
            "`*` e `/` vêm antes de `+` e `-`, e da esquerda para a direita. Com parênteses em volta de {}",
            in_code(part)
        ),
        Genre::Delete => msg!("Without this statement", "Sem este comando"),
        Genre::Reset(name, value) => msg!(
            "{} keeps its value from one turn of this loop to the next. If each turn starts by setting it to {value}",
            "{} guarda o valor de uma volta deste laço para a outra. Se cada volta começa dando a ela o valor {value}",
            in_code(name)
        ),
        Genre::AddElse => msg!(
            "This `if` runs even when the one before it was taken. With `else` before it",
            "Este `if` roda mesmo quando o anterior já valeu. Com `else` antes dele"
        ),
        Genre::Invert => msg!("With the opposite of this condition", "Com o contrário desta condição"),
    }
}
