//! A plain sentence for the first error of a compiler.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Location, in_code};

use crate::code::Code;
use crate::evidence::Submission;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};
use crate::rules::meanings::{self, Meaning};

pub static RULE: Rule = Rule { codes: &CODES, stage: Stage::Compiling, needs: &[], check: Examine::Source(check) };
const CODES: [Code; MEANINGS.len()] = meanings::codes(MEANINGS, Code::NoMain);

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Some(error) = submission.compile_error() else { return };
    let Some(finding) = meanings::look_up(MEANINGS, &error.text, None) else { return };
    let mut location = error.location;
    // A compiler misses the semicolon only when it meets what follows.
    if let (Code::MissingSemicolon, Some(file), Some(met)) = (finding.code, error.file, &location)
        && let Some(gap) = file.find(";").find(|semicolon| semicolon.is_missing())
        && gap.line() <= met.line
    {
        location = Location::of_line(file, gap.line());
    }
    findings.add(Proof::Confirmed, finding.located(location));
}

const MEANINGS: &[Meaning] = &[
    Meaning {
        code: Code::NoMain,
        pattern: || regex!(r"undefined reference to `(?:main|WinMain)|`main` function not found|main is undeclared"),
        message: |_| {
            msg!(
                "The program has no `main` function. Check its spelling. If the exercise asks only for a function, the problem needs a driver.",
                "O programa não tem a função `main`. Confira a grafia. Se o exercício pede só uma função, o problema precisa de um driver."
            )
        },
    },
    Meaning {
        code: Code::SecondMain,
        pattern: || regex!(r"multiple definition of `main|redefinition of '(?:int )?main"),
        message: |_| {
            msg!(
                "The program has a second `main`. If the exercise asks only for a function, remove yours.",
                "O programa tem um segundo `main`. Se o exercício pede só uma função, tire o seu."
            )
        },
    },
    Meaning {
        code: Code::UnknownName,
        pattern: || {
            regex!(
                r"'(\w+)' (?:undeclared|was not declared)|undeclared identifier '(\w+)'|symbol: +\w+ (\w+)|undefined reference to `(\w+)|unknown type name '(\w+)'|undefined: (\w+)|The name .(\w+). does not exist|nresolved reference:? '?(\w+)|Identifier not found .(\w+)"
            )
        },
        message: |found| {
            let name = in_code(found.part(0));
            msg!(
                "{name} is not known here. Check its spelling and capitals, and that it is declared, or its header or import is there.",
                "{name} não é conhecido aqui. Confira a grafia e as maiúsculas, e se ele foi declarado ou se falta um include ou import."
            )
        },
    },
    Meaning {
        code: Code::MissingSemicolon,
        pattern: || regex!(r"expected (?:',' or )?';'|.?;.? expected"),
        message: |_| {
            msg!(
                "A `;` is missing at the end of a statement, here or just before.",
                "Falta um `;` no fim de um comando, aqui ou logo antes."
            )
        },
    },
    Meaning {
        code: Code::MissingBrace,
        pattern: || regex!(r"at end of input|reached end of file|expected '\}'|Unexpected end of input"),
        message: |_| {
            msg!(
                "The file ends with a `{{` still open: a `}}` is missing somewhere above.",
                "O arquivo termina com um `{{` ainda aberto: falta um `}}` em algum ponto acima."
            )
        },
    },
    Meaning {
        code: Code::MissingParenthesis,
        pattern: || regex!(r"expected '\)'|'\)' (?:or ',' )?expected|was never closed|missing \) after"),
        message: |_| {
            msg!(
                "A parenthesis or a bracket is opened and not closed.",
                "Um parêntese ou colchete é aberto e não é fechado."
            )
        },
    },
    Meaning {
        code: Code::MissingQuote,
        pattern: || regex!(r"missing terminating|unclosed string|unterminated string|EOL while scanning"),
        message: |_| {
            msg!("A text's quotes are opened and not closed.", "As aspas de um texto são abertas e não são fechadas.")
        },
    },
    Meaning {
        code: Code::ElseWithoutIf,
        pattern: || regex!(r"'else' without"),
        message: |_| {
            msg!(
                "This `else` has no `if`. Look for a `;` right after the `if (...)`, or for several statements without braces.",
                "Este `else` não tem `if`. Procure um `;` logo após o `if (...)`, ou vários comandos sem chaves."
            )
        },
    },
    Meaning {
        code: Code::AssignmentInCondition,
        pattern: || {
            regex!(r"lvalue required as left operand|not assignable|Maybe you meant '=='|Invalid left-hand side")
        },
        message: |_| {
            msg!(
                "Only a variable can stand before `=`. To compare, write `==`.",
                "Só uma variável pode vir antes de `=`. Para comparar, escreva `==`."
            )
        },
    },
    Meaning {
        code: Code::DeclaredTwice,
        pattern: || {
            regex!(
                r"redeclaration of|redefinition of|conflicting (?:types|declaration)|already (?:defined|been declared)"
            )
        },
        message: |_| {
            msg!(
                "This name was already declared, or was used before this declaration.",
                "Este nome já foi declarado, ou foi usado antes desta declaração."
            )
        },
    },
    Meaning {
        code: Code::MissingHeader,
        pattern: || regex!(r"^(\S+): No such file|'(\S+)' file not found"),
        message: |found| {
            let name = in_code(found.part(0));
            msg!("There is no header {name}. Check its spelling.", "Não existe o cabeçalho {name}. Confira a grafia.")
        },
    },
    Meaning {
        code: Code::RemainderOfReals,
        pattern: || regex!(r"invalid operands .*(?:%.*(?:float|double)|(?:float|double).*%)"),
        message: |_| {
            msg!(
                "`%` works only on integers. For float and double there is fmod.",
                "`%` só funciona com inteiros. Para float e double existe fmod."
            )
        },
    },
    Meaning {
        code: Code::UnsetVariable,
        pattern: || regex!(r"might not have been initialized"),
        message: |_| {
            msg!(
                "This variable is read before it is sure to have a value.",
                "Esta variável é lida antes de ter, com certeza, um valor."
            )
        },
    },
    Meaning {
        code: Code::Indentation,
        pattern: || regex!(r"^(?:IndentationError|TabError)"),
        message: |_| {
            msg!(
                "The indentation of this line does not fit its block. Lines of one block start with the same spaces, with no tabs among them.",
                "A indentação desta linha não combina com o bloco. As linhas de um bloco começam com os mesmos espaços, sem misturar tabulações."
            )
        },
    },
    Meaning {
        code: Code::MissingColon,
        pattern: || regex!(r"expected ':'"),
        message: |_| msg!("A `:` is missing at the end of this line.", "Falta um `:` no fim desta linha."),
    },
    Meaning {
        code: Code::Python2,
        pattern: || regex!(r"Missing parentheses in call to 'print'"),
        message: |_| {
            msg!(
                "This is Python 2. In Python 3, print needs parentheses.",
                "Isto é Python 2. No Python 3, print precisa de parênteses."
            )
        },
    },
];
