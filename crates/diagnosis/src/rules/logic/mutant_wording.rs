//! What is said of a mutant.

use gabarito_message::{Message, msg, quoted};
use gabarito_syntax::in_code;

use crate::mutation::{Genre, Mutant, Place};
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
        Genre::Negate | Genre::Absolute => "sign".into(),
        Genre::Regroup(_) => "parentheses".into(),
        Genre::Swap(..) | Genre::Reorder(..) => "swapped".into(),
        Genre::Delete => "extra-statement".into(),
        Genre::Reset(..) => "not-reset".into(),
        Genre::AddElse | Genre::AddBranch(..) => "missing-else".into(),
        Genre::Invert => "inverted-test".into(),
        Genre::ExtremeStart(_) => "start-value".into(),
        Genre::Move(_) => "misplaced-statement".into(),
        Genre::Copy(_) | Genre::Add(..) => "missing-statement".into(),
        Genre::Guard(_) => "empty-case".into(),
        Genre::ReturnPrinted => "prints-for-returns".into(),
        Genre::KeepResult(_) | Genre::DropResult => "lost-result".into(),
        Genre::WalkCopy => "changed-while-walked".into(),
        Genre::SeparateRows | Genre::CopyList => "shared-list".into(),
    }
}

/// What the student seems not to know, where the kind of change tells.
pub fn misconception(mutant: &Mutant<'_>, has_run: bool) -> Option<Message> {
    let node = mutant.node;
    Some(match &mutant.genre {
        Genre::RealDivision => wording::integer_division(&node.shown()),
        Genre::Regroup(_) => msg!(
            "The operations here are not done in the order that you meant.",
            "As operações aqui não são feitas na ordem que você queria."
        ),
        Genre::Move(Place::AfterLoop(line)) if node.is_jump() && !has_run => msg!(
            "This `return` is inside the loop of line {line}, so nothing is returned when that loop just ends.",
            "Este `return` está dentro do laço da linha {line}, então nada é retornado quando esse laço simplesmente acaba."
        ),
        Genre::Move(Place::AfterLoop(line)) if node.is_jump() => msg!(
            "This `return` is inside the loop of line {line}, so it ends the function before the loop has seen everything.",
            "Este `return` está dentro do laço da linha {line}, então encerra a função antes de o laço ver tudo."
        ),
        Genre::Move(Place::AfterLoop(line) | Place::BeforeLoop(line)) => msg!(
            "This statement is inside the loop of line {line}, so it runs again at each turn.",
            "Este comando está dentro do laço da linha {line}, então roda de novo a cada volta."
        ),
        Genre::Move(Place::StartOfLoop(line) | Place::EndOfLoop(line)) | Genre::Copy(Place::EndOfLoop(line))
            if node.outer_loop().is_none_or(|looping| looping.line() != *line) =>
        {
            msg!(
                "This statement is outside the loop of line {line}, so it does not run at each turn.",
                "Este comando está fora do laço da linha {line}, então não roda a cada volta."
            )
        }
        Genre::Add(_, Place::EndOfFunction) => msg!(
            "The function can reach its end with no `return`, and then it gives no value.",
            "A função pode chegar ao fim sem `return`, e então não dá nenhum valor."
        ),
        Genre::Add(jump, _) if jump == "break" => msg!(
            "The loop goes on after this, when it has already found what it sought.",
            "O laço continua depois daqui, quando já achou o que procurava."
        ),
        Genre::Add(jump, Place::EndOfIf(_)) if jump.starts_with("return") => msg!(
            "The program goes on after it has printed the answer here.",
            "O programa continua depois de imprimir a resposta aqui."
        ),
        Genre::Copy(Place::AfterLoop(line)) | Genre::Add(_, Place::AfterLoop(line)) => msg!(
            "What is left over when the loop of line {line} ends is never dealt with.",
            "O que sobra quando o laço da linha {line} termina nunca é tratado."
        ),
        Genre::Reset(name, _, line) => msg!(
            "{} keeps its value from one turn of the loop in line {line} to the next.",
            "{} guarda o valor de uma volta do laço da linha {line} para a outra.",
            in_code(name)
        ),
        Genre::AddBranch(_, line) => msg!(
            "The `if` of line {line} has no `else`, so this case prints nothing.",
            "O `if` da linha {line} não tem `else`, então este caso não imprime nada."
        ),
        Genre::AddElse => msg!(
            "This `if` runs even when the one before it was taken.",
            "Este `if` roda mesmo quando o anterior já valeu."
        ),
        Genre::Guard(size) => msg!(
            "The function does not foresee the case in which {} is 0.",
            "A função não prevê o caso em que {} é 0.",
            in_code(size)
        ),
        genre => return about_results_and_lists(genre),
    })
}

fn about_results_and_lists(genre: &Genre) -> Option<Message> {
    Some(match genre {
        Genre::ReturnPrinted => msg!(
            "This line prints the result where the function should return it, so its caller gets nothing.",
            "Esta linha imprime o resultado onde a função deveria retorná-lo, então quem a chamou não recebe nada."
        ),
        Genre::KeepResult(_) => {
            msg!("This works out a value and throws it away.", "Aqui um valor é calculado e jogado fora.")
        }
        Genre::DropResult => msg!(
            "This method changes the list itself and gives `None`, so the variable ends up as `None`.",
            "Este método altera a própria lista e dá `None`, então a variável fica valendo `None`."
        ),
        Genre::WalkCopy => msg!(
            "The loop changes this list while it goes through it, so it skips or repeats items.",
            "O laço altera esta lista enquanto a percorre, então pula ou repete itens."
        ),
        Genre::SeparateRows => msg!(
            "`*` does not copy a row: all the rows here are one list, so changing one changes them all.",
            "`*` não copia uma linha: todas as linhas aqui são a mesma lista, então mudar uma muda todas."
        ),
        Genre::CopyList => msg!(
            "`=` does not copy a list: both names are the same list, so changing one changes the other.",
            "`=` não copia uma lista: os dois nomes são a mesma lista, então mudar uma muda a outra."
        ),
        _ => return None,
    })
}

fn place(place: Place) -> Message {
    match place {
        Place::BeforeLoop(line) => msg!("before the loop of line {line}", "antes do laço da linha {line}"),
        Place::AfterLoop(line) => msg!("after the loop of line {line}", "depois do laço da linha {line}"),
        Place::StartOfLoop(line) => {
            msg!("at the start of the loop of line {line}", "no começo do laço da linha {line}")
        }
        Place::EndOfLoop(line) => msg!("at the end of the loop of line {line}", "no fim do laço da linha {line}"),
        Place::BeforeIf(line) => msg!("before the `if` of line {line}", "antes do `if` da linha {line}"),
        Place::AfterIf(line) => msg!("after the `if` of line {line}", "depois do `if` da linha {line}"),
        Place::EndOfIf(line) => msg!("at the end of the `if` of line {line}", "no fim do `if` da linha {line}"),
        Place::AfterLine(line) => msg!("after the one in line {line}", "depois do que está na linha {line}"),
        Place::EndOfFunction => msg!("at the end of the function", "no fim da função"),
    }
}

/// The change, as the start of a sentence.
pub fn change(mutant: &Mutant<'_>) -> Message {
    match &mutant.genre {
        Genre::Replace(old, new) => {
            let (old, new) = (in_code(old), in_code(new));
            msg!("With {new} in place of {old}", "Com {new} no lugar de {old}")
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
        Genre::Reorder(moved, past, goes_after) => msg!(locale =>
            "With {} {} {}",
            "Com {} {} {}",
            in_code(moved),
            if *goes_after { locale.pick("after", "depois de") } else { locale.pick("before", "antes de") },
            in_code(past)
        ),
        Genre::ExtremeStart(true) => msg!("If it starts above every value", "Se ela começa acima de qualquer valor"),
        Genre::ExtremeStart(false) => msg!("If it starts below every value", "Se ela começa abaixo de qualquer valor"),
        Genre::RealDivision => msg!("With real division", "Com divisão real"),
        Genre::Negate => msg!("With the opposite sign for this value", "Com o sinal oposto para este valor"),
        Genre::Swap(a, b) => {
            msg!("With {} and {} in each other's place", "Com {} e {} um no lugar do outro", in_code(a), in_code(b))
        }
        Genre::Regroup(part) => msg!("With parentheses around {}", "Com parênteses em volta de {}", in_code(part)),
        Genre::Invert => msg!("With the opposite of this condition", "Com o contrário desta condição"),
        Genre::Delete => msg!("Without this statement", "Sem este comando"),
        Genre::Move(to) => msg!(locale => "With this statement {}", "Com este comando {}", place(*to).get(locale)),
        Genre::Copy(to) => msg!(locale => "If it also runs {}", "Se ele também roda {}", place(*to).get(locale)),
        Genre::Add(text, to) => msg!(locale => "With {} {}", "Com {} {}", in_code(text), place(*to).get(locale)),
        Genre::Reset(_, value, _) => msg!(
            "If each turn starts by setting it to {}",
            "Se cada volta começa dando a ela o valor {}",
            in_code(value)
        ),
        Genre::AddElse => msg!("With an `else` that joins them", "Com um `else` que os ligue"),
        Genre::AddBranch(text, _) => {
            msg!("With an `else` that prints {}", "Com um `else` que imprima {}", quoted(text))
        }
        Genre::Absolute => msg!("With this value made positive", "Com este valor em módulo"),
        Genre::Guard(size) => {
            let test = in_code(&format!("{size} == 0"));
            msg!("With an answer for {test} first", "Com uma resposta para {test} antes de tudo")
        }
        Genre::ReturnPrinted | Genre::KeepResult(None) => msg!("If it is returned", "Se ele é retornado"),
        Genre::KeepResult(Some(name)) => msg!("If it is kept in {}", "Se ele é guardado em {}", in_code(name)),
        Genre::DropResult => msg!("With the call alone", "Só com a chamada"),
        Genre::WalkCopy | Genre::CopyList => msg!("With a copy of the list", "Com uma cópia da lista"),
        Genre::SeparateRows => msg!("With a new list for each row", "Com uma lista nova para cada linha"),
    }
}
