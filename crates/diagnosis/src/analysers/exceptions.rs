//! What an uncaught exception means, in a beginner's words.

use gabarito_message::{Message, clipped, msg, quoted};
use gabarito_runner::{Exception, Mode, regex};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{Edits, FUNCTIONS, Spot, in_code, spots};
use crate::finding::{Finding, Place};
use crate::probe::Stop;

pub(crate) fn find(case: &Case<'_>) -> Option<Clue> {
    let Some(exception) = &case.trial.exception else { return hidden(case) };
    let thrown_at = || case.trace.as_ref().filter(|trace| trace.stop == Stop::Crashed)?.last;
    let spot = case.subject.innermost(&exception.frames).or_else(thrown_at);
    let usual = || ("stopped-here", msg!("The program stopped in this line.", "O programa parou nesta linha."));
    // A language with no grammar here has lines, and no statements.
    let place = spot
        .and_then(Spot::place)
        .or_else(|| exception.frames.iter().find_map(|(path, line)| Place::of_line(case.subject.file(path)?, *line)));
    let (code, message) = second_scanner(case, exception)
        .or_else(|| meaning(exception, spot))
        .or_else(|| place.as_ref().map(|_| usual()))?;
    let kind = (code == "stopped-here").then_some(&exception.name);
    Some(Clue { finding: Finding::note(code, message).at(place).with("kind", kind), weight: Weight::Proven })
}

/// What Python's bare `except:` caught, if that is where the output ended.
fn hidden(case: &Case<'_>) -> Option<Clue> {
    let (subject, mut edits) = (case.subject, Edits::default());
    let bare: Vec<Spot<'_>> = spots(subject.files, &["except_clause"])
        .into_iter()
        .filter(|clause| clause.children().len() == 1 && case.ends_early())
        .collect();
    bare.iter()
        .filter_map(|clause| clause.descendants().nth(1))
        .for_each(|keyword| edits.wrap(keyword, "", " EOFError"));
    let (line, program) = (bare.first()?.line(), subject.build(edits.applied(subject.sources()), Mode::Judge).ok()?);
    let execution = subject
        .run(&program, &case.trial.input, &[])
        .filter(|execution| execution.stdout == case.trial.execution.stdout)?;
    let exception = program.exception(&execution.stderr_text())?;
    let spot = subject.innermost(&exception.frames)?;
    let meaning = meaning(&exception, Some(spot)).map_or_else(Message::default, |(_, meaning)| meaning);
    let message = msg!(locale =>
        "This line raises {}, and the bare `except` in line {line} hides it. {}",
        "Esta linha causa um {}, e o `except` sem tipo da linha {line} o esconde. {}",
        clipped(&exception.name, 40), meaning.get(locale)
    );
    Some(Clue::defect(Weight::Proven, "hidden-exception", Some(spot), message))
}

fn second_scanner(case: &Case<'_>, exception: &Exception) -> Option<(&'static str, Message)> {
    let made = spots(case.subject.files, &["object_creation_expression"])
        .into_iter()
        .filter(|made| regex!(r"Scanner\s*\(\s*System.in").is_match(made.text()));
    let times: u64 = made
        .filter_map(|made| {
            Some(case.trace.as_ref()?.count_of(made).map_or(u64::from(made.statement().is_none()), |count| count.times))
        })
        .sum();
    let message = msg!(
        "The program makes more than one Scanner for System.in. The first takes the input ahead of time, and this one finds nothing left: use just one.",
        "O programa cria mais de um Scanner para System.in. O primeiro pega a entrada adiantado, e este não encontra mais nada: use um só."
    );
    (exception.name == "NoSuchElementException" && times > 1).then_some(("second-scanner", message))
}

fn meaning(exception: &Exception, spot: Option<Spot<'_>>) -> Option<(&'static str, Message)> {
    let text = format!("{}: {}", exception.name, exception.message);
    let is = |pattern: &regex::Regex| pattern.is_match(&text);
    let number = regex!(
        r#"^(?:ValueError: (?:invalid literal for int|could not convert).*?: '(.*)'|NumberFormatException: For input string: "(.*)")"#
    );
    let index = regex!(
        r"(?:Index|index) (-?\d+),? (?:out of bounds for )?length (\d+)|__n \(which is (\d+)\) >= .*\(which is (\d+)\)|index out of range \[(-?\d+)\] with length (\d+)"
    );
    let unknown = regex!(r"^(?:NameError: name '(.+?)' is not defined|ReferenceError: (\S+) is not defined)");
    let parts = |pattern: &regex::Regex| {
        Some(pattern.captures(&text)?.iter().skip(1).flatten().map(|part| part.as_str().to_owned()).collect::<Vec<_>>())
    };
    Some(if let Some([given]) = parts(number).as_deref() {
        let (count, shown) = (given.split_whitespace().count(), quoted(given));
        match count {
            0 => (
                "empty-line-as-number",
                msg!("This reads an empty text as a number.", "Aqui um texto vazio é lido como número."),
            ),
            1 => (
                "not-a-number",
                msg!(
                    "This reads {shown} as a kind of number that it is not.",
                    "Aqui {shown} é lido como um tipo de número que ele não é."
                ),
            ),
            _ => (
                "line-as-one-number",
                msg!(
                    "The input's line {shown} holds {count} values, and this reads the whole line as one number. Split it at the spaces first.",
                    "A linha {shown} da entrada tem {count} valores, e aqui a linha inteira é lida como um só número. Separe-a nos espaços antes, com split."
                ),
            ),
        }
    } else if let Some([index, length]) = parts(index).as_deref() {
        (
            "index-outside",
            msg!(
                "The index {index} does not exist here: there are {length} places, counted from 0.",
                "O índice {index} não existe aqui: há {length} posições, contadas a partir de 0."
            ),
        )
    } else if is(regex!("^IndexError: pop from|^EmptyStackException")) {
        (
            "empty-collection",
            msg!("This takes an item from a collection that is empty.", "Aqui um item é tirado de uma coleção vazia."),
        )
    } else if is(regex!(
        "^IndexError|IndexOutOf(?:Bounds|Range)|ArgumentOutOfRange|^panic: (?:index|slice bounds) out of range|Range check error|^panic: index out of bounds|^std::out_of_range: (?:vector|basic_string)"
    )) {
        (
            "index-outside",
            msg!(
                "This uses an index that does not exist. Places are counted from 0, so the last is the length minus 1.",
                "Aqui é usado um índice que não existe. As posições começam em 0, então a última é o tamanho menos 1."
            ),
        )
    } else if is(regex!("^EOFError|^NoSuchElementException: No line"))
        || exception.name == "NoSuchElementException" && spot?.text().contains(".next")
    {
        (
            "read-failed",
            msg!(
                "The input has already ended when this read runs. The program asks for more than the input has.",
                "A entrada já acabou quando esta leitura acontece. O programa pede mais do que a entrada tem."
            ),
        )
    } else if is(regex!("^InputMismatchException|^FormatException|: Invalid input$")) {
        (
            "read-failed",
            msg!(
                "The next word of the input is not the kind of value that this read asks for, or is too large for it.",
                "A próxima palavra da entrada não é do tipo que esta leitura pede, ou é grande demais para ele."
            ),
        )
    } else if is(regex!("^ValueError: (?:not enough|too many) values to unpack")) {
        (
            "wrong-number-of-values",
            msg!(
                "There are not as many values as there are variables before the `=`. Check how many each line of the input has.",
                "O número de valores não é o de variáveis antes do `=`. Confira quantos há em cada linha da entrada."
            ),
        )
    } else if is(regex!("^ZeroDivisionError|/ by zero|divide by zero|divisor of zero|Division by zero")) {
        ("division-by-zero", msg!("This divides by zero.", "Aqui há uma divisão por zero."))
    } else if is(regex!("^RecursionError|^StackOverflowError|Maximum call stack")) {
        ("endless-recursion", super::running_time::too_deep(spot?.enclosing(FUNCTIONS)?.function_name()))
    } else if is(regex!(
        "^Null(?:Pointer|Reference)Exception|nil pointer dereference|'NoneType' object|properties of (?:undefined|null)"
    )) {
        (
            "null-pointer",
            msg!(
                "This uses a value that is not there (null, None or undefined).",
                "Aqui é usado um valor que não existe (null, None ou undefined)."
            ),
        )
    } else if is(regex!(
        r#"^TypeError: (?:can only concatenate str|can't multiply sequence|not all arguments converted|'str' object cannot be interpreted|(?:unsupported operand|.* not supported between).*'str')"#
    )) {
        (
            "text-as-number",
            msg!(
                "This mixes a text with a number. What input() gives is text until int() or float() converts it.",
                "Aqui um texto é misturado com um número. O que input() devolve é texto até que int() ou float() o converta."
            ),
        )
    } else if let Some([name]) = parts(unknown).as_deref() {
        (
            "unknown-name",
            msg!(
                "{} has no value here. Check its spelling, and that it is given one before this line.",
                "{} não tem valor aqui. Confira a grafia, e se ele recebe um valor antes desta linha.",
                in_code(name)
            ),
        )
    } else if is(regex!("^UnboundLocalError")) {
        (
            super::unset::CODE,
            msg!(
                "This reads a variable of the function before it is given a value. To change one from outside the function, declare it `global`.",
                "Aqui uma variável da função é lida antes de receber valor. Para alterar uma de fora da função, declare-a `global`."
            ),
        )
    } else if exception.name == "KeyError" {
        (
            "missing-key",
            msg!("The dictionary has no key {}.", "O dicionário não tem a chave {}.", clipped(&exception.message, 40)),
        )
    } else if is(regex!("^FileNotFound|ENOENT")) {
        (
            "reads-a-file",
            msg!(
                "This opens a file, and a judge has none: the input comes on standard input, as if typed.",
                "Aqui é aberto um arquivo, e no juiz não há nenhum: a entrada vem pela entrada padrão, como se fosse digitada."
            ),
        )
    } else {
        return None;
    })
}
