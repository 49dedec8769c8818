//! Why something could not be judged.

use gabarito_judge::{Fault, Rejection, Role, Verdict};
use gabarito_runner::{BuildError, Ending, LANGUAGES, MAX_SOURCE_BYTES, SourceError};

use super::{causes, io_error, packages};
use crate::terminal::{self, clipped, escaped, excerpt};

pub fn role(role: Role) -> String {
    match role {
        Role::Solution => tr!("the solution", "a solução"),
        Role::Reference => tr!("the reference solution", "a solução de referência"),
        Role::Validator => tr!("the input validator", "o validador de entrada"),
        Role::Checker => tr!("the output validator", "o validador de saída"),
        Role::Generator => tr!("the generator", "o gerador"),
    }
}

pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::System(error) if error.kind() == std::io::ErrorKind::Unsupported => {
            tr!(
                "running solutions needs Linux; on Windows, use WSL",
                "executar soluções exige Linux; no Windows, use o WSL"
            )
        }
        Fault::System(error) => {
            tr!("a program could not be run: {}", "não foi possível executar um programa: {}", io_error(error))
        }
        Fault::Unreadable(path, error) => format!("{}: {}", terminal::path(path), io_error(error)),
        Fault::Sources(Role::Solution, error) => sources(error),
        Fault::Sources(whose, error) => format!("{}: {}", role(*whose), sources(error)),
        Fault::Build(whose, error) => build(*whose, error),
        Fault::Program { role: whose, name, execution, input } => {
            let ending = match execution.ending {
                Ending::Exited(code) => tr!("exit code {code}", "código de saída {code}"),
                Ending::Signalled(signal) => gabarito_runner::signal_name(signal),
                Ending::TimeLimit | Ending::WallLimit => causes::verdict(Verdict::TimeLimit).to_lowercase(),
                Ending::MemoryLimit => causes::verdict(Verdict::MemoryLimit).to_lowercase(),
                Ending::OutputLimit => causes::verdict(Verdict::OutputLimit).to_lowercase(),
                Ending::TaskLimit => tr!("too many processes", "processos demais"),
            };
            let mut message = match whose {
                Role::Solution => tr!(
                    "{} needs a program that is missing, or that the sandbox hides ({ending}); give its source instead",
                    "{} precisa de um programa que falta ou que o isolamento esconde ({ending}); passe o código-fonte",
                    escaped(name)
                ),
                _ => tr!("{} itself, {}, failed: {ending}", "falhou {}, {}: {ending}", role(*whose), escaped(name)),
            };
            for (heading, bytes) in [
                (tr!("It said:", "A mensagem foi:"), &execution.stderr),
                (tr!("The input was:", "A entrada era:"), input),
            ] {
                if !bytes.is_empty() {
                    message += &format!("\n{heading}\n{}", excerpt(&String::from_utf8_lossy(bytes), 10));
                }
            }
            message
        }
        Fault::InvalidInput(Role::Generator, why) => {
            tr!("the generator made an invalid input: {}", "o gerador fez uma entrada inválida: {}", rejection(why))
        }
        Fault::InvalidInput(_, why) => tr!("the input is not valid: {}", "a entrada não é válida: {}", rejection(why)),
        Fault::WrongReference(name, test) => tr!(
            "the reference solution itself, {}, gives a wrong answer on the test {}",
            "a própria solução de referência, {}, erra o teste {}",
            escaped(name),
            escaped(test)
        ),
        Fault::DisputedTest(test) => tr!(
            "the reference solution fails the test {} in the same way as this one, so the test may be what is wrong",
            "a solução de referência erra o teste {} do mesmo jeito que esta, então o erro pode estar no teste",
            escaped(test)
        ),
        Fault::Script(name, error) => packages::script(name, error),
        Fault::Unsatisfiable(error) => tr!(
            "input.format, line {}: no input that fits was found; look for an empty range, too few distinct values, or sizes past a million",
            "input.format, linha {}: nenhuma entrada que sirva foi achada; procure um intervalo vazio, poucos valores distintos ou tamanhos acima de um milhão",
            error.format_line
        ),
        Fault::NothingToRun => tr!(
            "the problem has no way to make inputs; add an input.format file, or use --generator",
            "o problema não tem como gerar entradas; crie um arquivo input.format ou use --generator"
        ),
        Fault::NoReference => tr!(
            "the problem has no trusted solution that runs here; name one with --against, or put one in submissions/accepted",
            "o problema não tem uma solução confiável que rode aqui; indique uma com --against ou ponha uma em submissions/accepted"
        ),
    }
}

pub fn rejection(rejection: &Rejection) -> String {
    match rejection {
        Rejection::Worded(line, reason) => tr!("line {line}: {reason}", "linha {line}: {reason}"),
        Rejection::Format(mismatch) => tr!("line {}: {}", "linha {}: {}", mismatch.line, packages::mismatch(mismatch)),
        Rejection::Script(name, refusal) => tr!(
            "line {}, column {}: it fails `{}` ({})",
            "linha {}, coluna {}: não passa em `{}` ({})",
            refusal.line,
            refusal.column,
            clipped(&refusal.command, 60),
            causes::place(name, refusal.script_line)
        ),
        Rejection::Program(name, said) => {
            tr!("refused by {} {}", "recusada por {} {}", escaped(name), clipped(said, 200))
        }
    }
}

fn sources(error: &SourceError) -> String {
    let list = |names: &[String]| clipped(&names.join(", "), 120);
    match error {
        SourceError::Unreadable(path, error) => format!("{}: {}", terminal::path(path), io_error(error)),
        SourceError::TooLarge => tr!(
            "too many files, or more than {} MB of them",
            "arquivos demais, ou mais de {} MB deles",
            MAX_SOURCE_BYTES >> 20
        ),
        SourceError::NoSource(names) if names.is_empty() => {
            tr!("no source file: the folder is empty", "nenhum código-fonte: a pasta está vazia")
        }
        SourceError::NoSource(names) => {
            let endings =
                LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect::<Vec<_>>().join(" ");
            let has = |endings: &[&str]| {
                names.iter().any(|name| endings.iter().any(|ending| name.to_lowercase().ends_with(ending)))
            };
            let advice = if has(&[".rar", ".7z", ".tar", ".gz", ".tgz", ".zip"]) {
                tr!("; unpack the archive first", "; extraia antes o arquivo compactado")
            } else if has(&[".txt", ".html", ".doc", ".docx", ".odt"]) {
                tr!(
                    "; if the code is in there, save it with its ending",
                    "; se o código estiver aí, salve-o com a extensão certa"
                )
            } else {
                String::new()
            };
            tr!(
                "no source file ({endings}) in: {}{advice}",
                "nenhum código-fonte ({endings}) em: {}{advice}",
                list(names)
            )
        }
        SourceError::SeveralEntryPoints(names) => {
            tr!(
                "several entry points, each a program by itself: {}",
                "há mais de um programa aqui, e só se julga um por vez: {}",
                list(names)
            )
        }
    }
}

pub fn build(whose: Role, error: &BuildError) -> String {
    match error {
        BuildError::Rejected(said) => {
            tr!("{} does not compile:\n{}", "{} não compila:\n{}", role(whose), excerpt(said, 12))
        }
        BuildError::MissingTool(language) => tr!(
            "{} is in {}, and {} is not installed. On Debian, Ubuntu or WSL: {}",
            "{} está em {}, e {} não está instalado. No Debian, Ubuntu ou WSL: {}",
            role(whose),
            language.name,
            language.tools[0],
            language.install
        ),
        BuildError::BrokenTool(language, said) => tr!(
            "{} fails here even on a program that does nothing:\n{}",
            "{} falha aqui até com um programa que não faz nada:\n{}",
            language.name,
            excerpt(said, 12)
        ),
        BuildError::System(error) => fault(&Fault::System(std::io::Error::new(error.kind(), error.to_string()))),
    }
}
