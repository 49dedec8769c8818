//! What an uncaught exception means, in a beginner's words.

use gabarito_message::{clipped, msg, quoted};
use gabarito_runner::{Exception, regex};
use gabarito_syntax::{Kind, Node, in_code};

use crate::code::Code;
use crate::finding::Finding;
use crate::rules::meanings::{self, Meaning};
use crate::rules::wording;

pub fn explain(exception: &Exception, node: Option<Node<'_>>) -> Option<Finding> {
    // Java's `Scanner` says nothing more when `next` finds the end.
    if exception.name == "NoSuchElementException" && node.is_some_and(|node| node.text().contains(".next")) {
        return Some(Finding::note(Code::ReadFailed, wording::input_has_ended()));
    }
    meanings::look_up(MEANINGS, &format!("{}: {}", exception.name, exception.message), node)
}

pub const MEANINGS: &[Meaning] = &[
    Meaning {
        code: Code::ReadFailed,
        pattern: || regex!("^EOFError|^NoSuchElementException: No line"),
        message: |_| wording::input_has_ended(),
    },
    Meaning {
        code: Code::DivisionByZero,
        pattern: || regex!("^ZeroDivisionError|/ by zero|divide by zero|divisor of zero|Division by zero"),
        message: |_| wording::division_by_zero(),
    },
    Meaning {
        code: Code::EndlessRecursion,
        pattern: || regex!("^RecursionError|^StackOverflowError|Maximum call stack"),
        message: |found| match found.node.and_then(|node| node.enclosing(Kind::Function)) {
            Some(function) => wording::too_deep(function.function_name()),
            None => msg!(
                "Calls go deeper and deeper, without reaching a case that stops them, until the program runs out of room.",
                "As chamadas vão cada vez mais fundo, sem chegar a um caso que as pare, até o programa ficar sem espaço."
            ),
        },
    },
    Meaning {
        code: Code::EmptyLineAsNumber,
        pattern: || {
            regex!(
                r#"^(?:ValueError: (?:invalid literal for int|could not convert).*?: '|NumberFormatException: For input string: ")(?:\s|\\n)*['"]"#
            )
        },
        message: |_| msg!("This reads an empty text as a number.", "Aqui um texto vazio é lido como número."),
    },
    Meaning {
        code: Code::LineAsOneNumber,
        pattern: || {
            regex!(
                r#"^(?:ValueError: (?:invalid literal for int|could not convert).*?: '|NumberFormatException: For input string: ")(\s*\S+\s+\S.*)['"]"#
            )
        },
        message: |found| {
            let shown = quoted(found.part(0));
            let count = found.part(0).split_whitespace().count();
            msg!(
                "The input's line {shown} holds {count} values, and this reads the whole line as one number. Split it at the spaces first.",
                "A linha {shown} da entrada tem {count} valores, e aqui a linha inteira é lida como um só número. Separe-a nos espaços antes, com split."
            )
        },
    },
    Meaning {
        code: Code::UnreadableNumber,
        pattern: || {
            regex!(
                r#"^(?:ValueError: (?:invalid literal for int|could not convert).*?: '|NumberFormatException: For input string: ")(.*)['"]"#
            )
        },
        message: |found| {
            let shown = quoted(found.part(0));
            msg!(
                "This reads {shown} as a kind of number that it is not.",
                "Aqui {shown} é lido como um tipo de número que ele não é."
            )
        },
    },
    Meaning {
        code: Code::IndexOutside,
        pattern: || {
            regex!(
                r"(?:Index|index) (-?\d+),? (?:out of bounds for )?length (\d+)|__n \(which is (\d+)\) >= .*\(which is (\d+)\)|index out of range \[(-?\d+)\] with length (\d+)"
            )
        },
        message: |found| {
            let index = found.part(0);
            let length = found.part(1);
            msg!(locale =>
                "The index {index} does not exist here: {}.",
                "O índice {index} não existe aqui: {}.",
                wording::places(length.parse().unwrap_or_default()).get(locale)
            )
        },
    },
    Meaning {
        code: Code::EmptyCollection,
        pattern: || regex!(r"^IndexError: pop from|^EmptyStackException"),
        message: |_| {
            msg!("This takes an item from a collection that is empty.", "Aqui um item é tirado de uma coleção vazia.")
        },
    },
    Meaning {
        code: Code::IndexOutside,
        pattern: || {
            regex!(
                r"^IndexError|IndexOutOf(?:Bounds|Range)|ArgumentOutOfRange|^panic: (?:index|slice bounds) out of range|Range check error|^panic: index out of bounds|^std::out_of_range: (?:vector|basic_string)"
            )
        },
        message: |_| {
            msg!(
                "This uses an index that does not exist. Places are counted from 0, so the last is the length minus 1.",
                "Aqui é usado um índice que não existe. As posições começam em 0, então a última é o tamanho menos 1."
            )
        },
    },
    Meaning {
        code: Code::ReadFailed,
        pattern: || regex!(r"^InputMismatchException|^FormatException|: Invalid input$"),
        message: |_| {
            msg!(
                "The next word of the input is not the kind of value that this read asks for, or is too large for it.",
                "A próxima palavra da entrada não é do tipo que esta leitura pede, ou é grande demais para ele."
            )
        },
    },
    Meaning {
        code: Code::WrongNumberOfValues,
        pattern: || regex!(r"^ValueError: (?:not enough|too many) values to unpack"),
        message: |found| match found.node.is_some_and(|node| node.reads_input() || node.text().contains("split")) {
            true => msg!(
                "There are not as many values as there are variables before the `=`. Check how many each line of the input has.",
                "O número de valores não é o de variáveis antes do `=`. Confira quantos há em cada linha da entrada."
            ),
            false => msg!(
                "There are not as many values here as there are variables to take them.",
                "O número de valores aqui não é o de variáveis que os recebem."
            ),
        },
    },
    Meaning {
        code: Code::NullPointer,
        pattern: || {
            regex!(
                r"^Null(?:Pointer|Reference)Exception|nil pointer dereference|'NoneType' object|properties of (?:undefined|null)"
            )
        },
        message: |_| {
            msg!(
                "This uses a value that is not there (null, None or undefined).",
                "Aqui é usado um valor que não existe (null, None ou undefined)."
            )
        },
    },
    Meaning {
        code: Code::TextAsNumber,
        pattern: || {
            regex!(
                r"^TypeError: (?:can only concatenate str|can't multiply sequence|not all arguments converted|'str' object cannot be interpreted|(?:unsupported operand|.* not supported between).*'str')"
            )
        },
        message: |_| {
            msg!(
                "This mixes a text with a number. What input() gives is text until int() or float() converts it.",
                "Aqui um texto é misturado com um número. O que input() devolve é texto até que int() ou float() o converta."
            )
        },
    },
    Meaning {
        code: Code::NullPointer,
        pattern: || regex!(r"^TypeError: .*'NoneType'"),
        message: |_| {
            msg!(
                "This uses `None` as if it were a value. A function with no `return` gives `None`, and so do `append`, `remove` and `sort`.",
                "Aqui `None` é usado como se fosse um valor. Uma função sem `return` dá `None`, assim como `append`, `remove` e `sort`."
            )
        },
    },
    Meaning {
        code: Code::WrongType,
        pattern: || regex!(r"^(?:TypeError|AttributeError): .*'(?:builtin_function_or_method|function|method)'"),
        message: |_| {
            msg!(
                "This uses a function itself, and not its result. A call needs its parentheses, as in `items.sort()`.",
                "Aqui é usada a própria função, e não o resultado dela. Uma chamada precisa dos parênteses, como em `itens.sort()`."
            )
        },
    },
    Meaning {
        code: Code::WrongType,
        pattern: || {
            regex!(
                r"^TypeError: (?:'(int|float|bool)' object is not (?:iterable|subscriptable)|object of type '(\w+)' has no len)"
            )
        },
        message: |found| {
            msg!(
                "This needs a list or a text, and gets a single {}.",
                "Aqui é preciso uma lista ou um texto, e chega um único {}.",
                in_code(found.part(0))
            )
        },
    },
    Meaning {
        code: Code::WrongType,
        pattern: || regex!(r"^AttributeError: '(\w+)' object has no attribute '(\w+)'"),
        message: |found| {
            let (type_name, name) = (in_code(found.part(0)), in_code(found.part(1)));
            msg!(
                "This value is a {type_name}, and that has no {name}. Check its type, and the spelling.",
                "Este valor é do tipo {type_name}, que não tem {name}. Confira o tipo dele, e a grafia."
            )
        },
    },
    Meaning {
        code: Code::WrongType,
        pattern: || {
            regex!(
                r#"^TypeError: (?:can only concatenate (\w+) \(not "(\w+)"|unsupported operand.*: '(\w+)' and '(\w+)')"#
            )
        },
        message: |found| {
            let (first, second) = (in_code(found.part(0)), in_code(found.part(1)));
            msg!(
                "This operation cannot join the types {first} and {second}.",
                "Esta operação não pode juntar os tipos {first} e {second}."
            )
        },
    },
    Meaning {
        code: Code::ReadsAFile,
        pattern: || regex!(r"^FileNotFound|ENOENT"),
        message: |_| {
            msg!(
                "This opens a file, and a judge has none: the input comes on standard input, as if typed.",
                "Aqui é aberto um arquivo, e no juiz não há nenhum: a entrada vem pela entrada padrão, como se fosse digitada."
            )
        },
    },
    Meaning {
        code: Code::UnknownName,
        pattern: || regex!(r"^(?:NameError: name '(.+?)' is not defined|ReferenceError: (\S+) is not defined)"),
        message: |found| {
            let name = found.part(0);
            msg!(
                "{} has no value here. Check its spelling, and that it is given one before this line.",
                "{} não tem valor aqui. Confira a grafia, e se ele recebe um valor antes desta linha.",
                in_code(name)
            )
        },
    },
    Meaning {
        code: Code::MissingKey,
        pattern: || regex!(r"^KeyError: (.*)"),
        message: |found| {
            msg!("The dictionary has no key {}.", "O dicionário não tem a chave {}.", clipped(found.part(0), 40))
        },
    },
];
