//! A plain sentence for the first error of a compiler.

use gabarito_message::{Message, msg};
use gabarito_runner::languages::{CPP, CSHARP};
use gabarito_runner::{Language, SourceFile, regex};

use crate::code::{Spot, in_code};
use crate::finding::{Finding, Place};

/// A compiler that is older than a judge's may refuse a right program.
pub(crate) fn old_compiler(language: &Language, output: &str) -> Option<Finding> {
    let lacks_dialect =
        *language == CPP && regex!(r"(?:unrecognized command.line option|invalid value) .*-std=").is_match(output);
    let message = msg!(
        "The compiler here does not know the newest {0}. If your program uses that, a judge with a newer compiler may accept it.",
        "O compilador daqui não conhece o {0} mais novo. Se o seu programa o usa, um juiz com um compilador mais recente pode aceitá-lo.",
        language.name
    );
    (lacks_dialect || *language == CSHARP).then(|| Finding::note("old-compiler", message))
}

pub(crate) fn find(files: &[SourceFile], output: &str) -> Option<Finding> {
    let output = output.replace(['‘', '’'], "'");
    let (place, error) = first_error(files, &output);
    let file = place.as_ref().and_then(|place| files.iter().find(|file| file.name == place.file));
    if let Some(finding) =
        file.and_then(|file| pasted_character(file, place.as_ref()?.line).or_else(|| windows_path(file, error)))
    {
        return Some(finding);
    }
    if error.contains("before numeric constant")
        && place.as_ref().is_some_and(|place| regex!(r"=[^=(]*\b\d+,\d").is_match(&place.text))
    {
        return Some(
            Finding::cause(
                "decimal-comma",
                msg!(
                    "In code, decimals follow a point: 0.15, not 0,15.",
                    "No código, as casas decimais vêm após um ponto: 0.15, e não 0,15."
                ),
            )
            .at(place),
        );
    }
    let (code, message) = meaning(error)?;
    // A compiler misses the semicolon only when it meets what follows.
    let gap = file.filter(|_| code == "missing-semicolon").and_then(|file| {
        let missing = Spot::root(file).descendants().find(|spot| spot.node.is_missing() && spot.kind() == ";")?;
        Place::of_line(file, missing.line()).filter(|gap| place.as_ref().is_some_and(|place| gap.line <= place.line))
    });
    Some(Finding::cause(code, message).at(gap.or(place)))
}

/// Its place, and its text.
fn first_error<'a>(files: &[SourceFile], output: &'a str) -> (Option<Place>, &'a str) {
    let place = |path: &str, line: &str| {
        // A Java file is compiled under its class's name.
        let file = files
            .iter()
            .find(|file| path.ends_with(&file.name))
            .or(files.first().filter(|_| files.len() == 1 && path.ends_with(".java")))?;
        Place::of_line(file, line.parse().ok()?)
    };
    if let Some(found) =
        regex!(r"(?m)^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*(?:\n.*\n.*\n\s+symbol:.*)?)").captures(output)
    {
        return (place(&found[1], &found[2]), found.get(3).map_or("", |text| text.as_str()));
    }
    // C# and Pascal, then Go.
    let other =
        regex!(r"(?m)^(.+?)\((\d+)(?:,\d+)?\):? (?:error|Error|Fatal)\b.*|^(.+\.go):(\d+):\d+: .*").captures(output);
    if let Some(parts) = other.map(|found| found.iter().flatten().map(|part| part.as_str()).collect::<Vec<_>>()) {
        return (place(parts[1], parts[2]), parts[0]);
    }
    let script = regex!(r#"(?m)File "(.+?)", line (\d+)|^(.+?):(\d+)$|\((.+?), line (\d+)\)"#).captures(output);
    let parts: Vec<&str> =
        script.iter().flat_map(|found| found.iter().skip(1).flatten().map(|part| part.as_str())).collect();
    let text = regex!(
        r"\w*Error: .*|undefined reference.*|multiple definition.*|`main` function not found|main is undeclared"
    )
    .find(output)
    .map_or("", |found| found.as_str());
    (parts.first().zip(parts.get(1)).and_then(|(path, line)| place(path, line)), text)
}

fn pasted_character(file: &SourceFile, line: usize) -> Option<Finding> {
    let place = Place::of_line(file, line)?;
    let is_in_code = |at: usize| {
        Spot::at_column(file, line, at + 1).is_none_or(|spot| {
            !spot.outwards().any(|up| up.kind().contains("comment") || up.kind().starts_with("string"))
        })
    };
    let (at, found) = place
        .text
        .char_indices()
        .find(|&(at, found)| "\u{A0}\u{200B}\u{202F}“”‘’–—−".contains(found) && is_in_code(at))?;
    let (code, message) = match found {
        '“' | '”' | '‘' | '’' => (
            "curly-quotes",
            msg!(
                "This line has curly quotes, usually from a PDF or a word processor. Type them again as straight ones.",
                "Esta linha tem aspas curvas, que costumam vir de um PDF ou do Word. Digite-as de novo, retas."
            ),
        ),
        '–' | '—' | '−' => (
            "long-dash",
            msg!(
                "This line has a long dash in place of a minus sign, usually from a PDF or a word processor. Type it again.",
                "Esta linha tem um travessão no lugar do sinal de menos, o que costuma vir de um PDF ou do Word. Digite-o de novo."
            ),
        ),
        _ => (
            "no-break-space",
            msg!(
                "This line has no-break spaces, usually from a PDF or a web page. They look like spaces, and are not: delete them and type spaces.",
                "Esta linha tem espaços não separáveis, que costumam vir de um PDF ou de uma página. Parecem espaços, mas não são: apague-os e digite espaços."
            ),
        ),
    };
    Some(Finding::cause(code, message).at(Some(Place { span: at..at + found.len_utf8(), ..place })))
}

fn windows_path(file: &SourceFile, error: &str) -> Option<Finding> {
    let is_about_escapes =
        regex!("unicodeescape|escape (?:character|sequence)|unicode escape|universal character").is_match(error);
    let path = regex!(r#"\b[A-Za-z]:\\[^\\\s"'][^\s"']*"#).find(file.tree.source()).filter(|_| is_about_escapes)?;
    let message = msg!(
        "The backslashes of this Windows path are read as escapes, such as \\U and \\n. Delete the path, or write it with / instead.",
        "As barras invertidas deste caminho do Windows são lidas como escapes, como \\U e \\n. Apague o caminho, ou escreva-o com /."
    );
    Some(Finding::cause("windows-path", message).at(Place::of_bytes(file, path.range())))
}

fn meaning(error: &str) -> Option<(&'static str, Message)> {
    let is = |pattern: &regex::Regex| pattern.is_match(error);
    let named = |pattern: &regex::Regex| {
        pattern.captures(error)?.iter().skip(1).flatten().next().map(|name| in_code(name.as_str()))
    };
    Some(if is(regex!("undefined reference to `(?:main|WinMain)|`main` function not found|main is undeclared")) {
        (
            "no-main",
            msg!(
                "The program has no `main` function. Check its spelling. If the exercise asks only for a function, the problem needs a driver.",
                "O programa não tem a função `main`. Confira a grafia. Se o exercício pede só uma função, o problema precisa de um driver."
            ),
        )
    } else if is(regex!("multiple definition of `main|redefinition of '(?:int )?main")) {
        (
            "second-main",
            msg!(
                "The program has a second `main`. If the exercise asks only for a function, remove yours.",
                "O programa tem um segundo `main`. Se o exercício pede só uma função, tire o seu."
            ),
        )
    } else if let Some(name) = named(regex!(
        r"'(\w+)' (?:undeclared|was not declared)|undeclared identifier '(\w+)'|symbol: +\w+ (\w+)|undefined reference to `(\w+)|unknown type name '(\w+)'|undefined: (\w+)|The name .(\w+). does not exist|nresolved reference:? '?(\w+)|Identifier not found .(\w+)"
    )) {
        (
            "unknown-name",
            msg!(
                "{name} is not known here. Check its spelling and capitals, and that it is declared, or its header or import is there.",
                "{name} não é conhecido aqui. Confira a grafia e as maiúsculas, e se ele foi declarado ou se falta um include ou import."
            ),
        )
    } else if is(regex!("expected (?:',' or )?';'|.?;.? expected")) {
        (
            "missing-semicolon",
            msg!(
                "A `;` is missing at the end of a statement, here or just before.",
                "Falta um `;` no fim de um comando, aqui ou logo antes."
            ),
        )
    } else if is(regex!("at end of input|reached end of file|expected '\\}'|Unexpected end of input")) {
        (
            "missing-brace",
            msg!(
                "The file ends with a `{{` still open: a `}}` is missing somewhere above.",
                "O arquivo termina com um `{{` ainda aberto: falta um `}}` em algum ponto acima."
            ),
        )
    } else if is(regex!(r"expected '\)'|'\)' (?:or ',' )?expected|was never closed|missing \) after")) {
        (
            "missing-parenthesis",
            msg!(
                "A parenthesis or a bracket is opened and not closed.",
                "Um parêntese ou colchete é aberto e não é fechado."
            ),
        )
    } else if is(regex!("missing terminating|unclosed string|unterminated string|EOL while scanning")) {
        (
            "missing-quote",
            msg!("A text's quotes are opened and not closed.", "As aspas de um texto são abertas e não são fechadas."),
        )
    } else if is(regex!("'else' without")) {
        (
            "else-without-if",
            msg!(
                "This `else` has no `if`. Look for a `;` right after the `if (...)`, or for several statements without braces.",
                "Este `else` não tem `if`. Procure um `;` logo após o `if (...)`, ou vários comandos sem chaves."
            ),
        )
    } else if is(regex!("lvalue required as left operand|not assignable|Maybe you meant '=='|Invalid left-hand side")) {
        (
            "assignment-in-condition",
            msg!(
                "Only a variable can stand before `=`. To compare, write `==`.",
                "Só uma variável pode vir antes de `=`. Para comparar, escreva `==`."
            ),
        )
    } else if is(regex!(
        "redeclaration of|redefinition of|conflicting (?:types|declaration)|already (?:defined|been declared)"
    )) {
        (
            "declared-twice",
            msg!(
                "This name was already declared, or was used before this declaration.",
                "Este nome já foi declarado, ou foi usado antes desta declaração."
            ),
        )
    } else if let Some(name) = named(regex!(r"^(\S+): No such file|'(\S+)' file not found")) {
        (
            "missing-header",
            msg!("There is no header {name}. Check its spelling.", "Não existe o cabeçalho {name}. Confira a grafia."),
        )
    } else if is(regex!(r"invalid operands .*(?:%.*(?:float|double)|(?:float|double).*%)")) {
        (
            "remainder-of-reals",
            msg!(
                "`%` works only on integers. For float and double there is fmod.",
                "`%` só funciona com inteiros. Para float e double existe fmod."
            ),
        )
    } else if is(regex!("might not have been initialized")) {
        (
            super::unset::CODE,
            msg!(
                "This variable is read before it is sure to have a value.",
                "Esta variável é lida antes de ter, com certeza, um valor."
            ),
        )
    } else if is(regex!("^(?:IndentationError|TabError)")) {
        (
            "indentation",
            msg!(
                "The indentation of this line does not fit its block. Lines of one block start with the same spaces, with no tabs among them.",
                "A indentação desta linha não combina com o bloco. As linhas de um bloco começam com os mesmos espaços, sem misturar tabulações."
            ),
        )
    } else if is(regex!("expected ':'")) {
        ("missing-colon", msg!("A `:` is missing at the end of this line.", "Falta um `:` no fim desta linha."))
    } else if is(regex!("Missing parentheses in call to 'print'")) {
        (
            "python-2",
            msg!(
                "This is Python 2. In Python 3, print needs parentheses.",
                "Isto é Python 2. No Python 3, print precisa de parênteses."
            ),
        )
    } else {
        return None;
    })
}
