//! What is wrong with a problem's files, or with an input under them.

use gabarito_format::ctd::{ScriptError, ScriptErrorKind};
use gabarito_format::{Mismatch, MismatchKind, SyntaxErrorKind};
use gabarito_judge::package::PackageError;
use gabarito_judge::tree::{MOST_ENTRIES, TreeError};

use super::{faults, io_error};
use crate::language::grouped;
use crate::terminal::{clipped, escaped, quoted, snippet};

pub fn tree_error(error: &TreeError) -> String {
    match error {
        TreeError::Unreadable(_, error) => io_error(error),
        TreeError::BadZip => {
            tr!("not a folder or a zip, or the zip is corrupt", "não é uma pasta nem um zip, ou o zip está corrompido")
        }
        TreeError::TooManyEntries => {
            tr!("over the limit of {} files", "passa do limite de {} arquivos", grouped(MOST_ENTRIES))
        }
        TreeError::TooLarge(bytes) => {
            tr!("over the limit of {} MiB, unpacked", "passa do limite de {} MiB, descompactado", bytes >> 20)
        }
    }
}

pub fn damaged(name: &str) -> String {
    tr!(
        "{} cannot be read: it is corrupt, locked or has a password",
        "{} não pôde ser lido: está corrompido, bloqueado ou tem senha",
        quoted(name)
    )
}

pub fn error(error: &PackageError) -> String {
    match error {
        PackageError::Fault(fault) => faults::fault(fault),
        PackageError::Yaml(file, said) => format!("{}: {}", escaped(file), clipped(said, 300)),
        PackageError::Setting(file, key) => tr!(
            "{file}: {} is not a setting that can be used",
            "{file}: {} não é uma configuração que se possa usar",
            quoted(key)
        ),
        PackageError::Version(file, version) => {
            tr!(
                "{file}: version {} is not known; a newer gabarito may read it",
                "{file}: a versão {} é desconhecida; um gabarito mais novo talvez a leia",
                quoted(version)
            )
        }
        PackageError::Unsupported(what) => tr!(
            "this package is or uses {}; gabarito judges only pass-fail problems that read standard input once",
            "este pacote é ou usa {}; o gabarito só julga problemas de certo ou errado, que leem a entrada padrão uma vez",
            quoted(what)
        ),
        PackageError::Format(source, error) => {
            let (line, text) = (error.line, source.lines().nth(error.line - 1).unwrap_or_default());
            let column = text.get(..error.offset).map_or(0, |before| before.chars().count()) + 1;
            let (cause, shown) = (syntax(&error.kind), snippet(line, text, error.offset..error.offset));
            tr!(
                "input.format, line {line}, column {column}: {cause}\n{shown}",
                "input.format, linha {line}, coluna {column}: {cause}\n{shown}"
            )
        }
    }
}

fn syntax(kind: &SyntaxErrorKind) -> String {
    match kind {
        SyntaxErrorKind::Empty => tr!(
            "it describes no input; start with a line such as `n: 1..100`",
            "não descreve entrada alguma; comece com uma linha como `n: 1..100`"
        ),
        SyntaxErrorKind::NewerVersion => tr!(
            "this version of the format needs a newer gabarito",
            "esta versão do formato exige um gabarito mais novo"
        ),
        SyntaxErrorKind::Expected(symbol) => tr!("expected `{symbol}`", "esperava `{symbol}`"),
        SyntaxErrorKind::ExpectedValue => tr!(
            "expected a range (1..n, with no spaces), a choice (P|M|G), a /pattern/ or a \"text\"",
            "esperava um intervalo (1..n, sem espaços), uma escolha (P|M|G), um /padrão/ ou um \"texto\""
        ),
        SyntaxErrorKind::ExpectedNumber => tr!("expected a number or a name", "esperava um número ou um nome"),
        SyntaxErrorKind::UnknownName(name) => tr!(
            "{} is not the name of a number read before this",
            "{} não é o nome de um número lido antes daqui",
            quoted(name)
        ),
        SyntaxErrorKind::NameTaken(name) => tr!("the name {} is taken", "o nome {} já está em uso", quoted(name)),
        SyntaxErrorKind::Indentation => tr!(
            "indent the lines after a colon, all alike, and no others",
            "a indentação está errada: só as linhas de um bloco são indentadas, e todas por igual"
        ),
        SyntaxErrorKind::NotWhole => tr!(
            "this count has decimals; write a hundred thousand as 100000, not 100.000",
            "esta quantidade tem casas decimais; escreva cem mil como 100000, não 100.000"
        ),
        SyntaxErrorKind::NumberSpelling => tr!(
            "write numbers with a decimal point, and no comma or leading zero; for 00 to 23, use a pattern such as /[01][0-9]|2[0-3]/",
            "escreva números com ponto decimal, sem vírgula nem zero à esquerda; para 00 a 23, use um padrão como /[01][0-9]|2[0-3]/"
        ),
        SyntaxErrorKind::BadPattern => {
            tr!("this is not a valid regular expression", "esta não é uma expressão regular válida")
        }
        SyntaxErrorKind::Misplaced(word) => tr!("{} does not belong here", "{} não cabe aqui", quoted(word)),
        SyntaxErrorKind::TooLarge => tr!("too large, or nested too deeply", "grande demais, ou aninhado demais"),
    }
}

pub fn mismatch(mismatch: &Mismatch) -> String {
    let cause = match &mismatch.kind {
        MismatchKind::Expected(item, Some(found)) => {
            tr!("expected `{}`, and found {}", "esperava `{}`, mas há {}", escaped(item), quoted(found))
        }
        MismatchKind::Expected(item, None) => {
            tr!("the line ends before `{}`", "a linha acaba antes de `{}`", escaped(item))
        }
        MismatchKind::EndOfInput => tr!("the input ends too early", "a entrada acaba cedo demais"),
        MismatchKind::ExtraLines => tr!("expected the end of the input", "esperava o fim da entrada"),
        MismatchKind::ExtraText(text) => tr!("the line goes on with {}", "a linha continua com {}", quoted(text)),
        MismatchKind::LineEnd => tr!("every line must end with LF alone", "toda linha deve terminar só com LF"),
        MismatchKind::Repeated(text) => tr!("{} is repeated", "{} está repetido", quoted(text)),
        MismatchKind::Unsorted(text) => tr!("{} is out of order", "{} está fora de ordem", quoted(text)),
        MismatchKind::SumTooLarge(name) => {
            tr!("the sum of {name} is over its bound", "a soma de {name} passa do limite")
        }
        MismatchKind::SelfLoop => tr!("an edge joins a vertex to itself", "uma aresta liga um vértice a ele mesmo"),
        MismatchKind::Disconnected => tr!("the graph is not connected", "o grafo não é conexo"),
        MismatchKind::Cycle => tr!("the graph has a cycle", "o grafo tem um ciclo"),
        MismatchKind::Incomputable => tr!(
            "a bound cannot be worked out, or the format is too costly to check",
            "um limite não pôde ser calculado, ou o formato custa demais para conferir"
        ),
    };
    tr!("{cause} (input.format, line {})", "{cause} (input.format, linha {})", mismatch.format_line)
}

pub fn script(name: &str, error: &ScriptError) -> String {
    let cause = match &error.kind {
        ScriptErrorKind::Syntax => tr!("syntax error", "erro de sintaxe"),
        ScriptErrorKind::UndefinedVariable(name) => tr!("{} has no value", "{} não tem valor", quoted(name)),
        ScriptErrorKind::WrongType => tr!("a value has the wrong type", "um valor tem o tipo errado"),
        ScriptErrorKind::Arithmetic => tr!("an arithmetic error", "um erro aritmético"),
        ScriptErrorKind::BadRegex => syntax(&SyntaxErrorKind::BadPattern),
        ScriptErrorKind::TooComplex => tr!("too costly to run", "custa demais para executar"),
    };
    tr!("{}, line {}, column {}: {cause}", "{}, linha {}, coluna {}: {cause}", escaped(name), error.line, error.column)
}
