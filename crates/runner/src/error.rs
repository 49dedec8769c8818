//! Why there is no program to run.

use std::io;
use std::path::PathBuf;

use gabarito_message::{Locale, Localize, clipped, escaped, indented, shown_path, tr};

use crate::execution::ShellLimit;
use crate::language::{Language, MAX_SOURCE_BYTES};
use crate::languages;

/// Why some files are not one program.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub enum SourceError {
    /// This could not be read.
    Unreadable(PathBuf, #[source] io::Error),
    /// More than [`MAX_SOURCE_BYTES`], or too many files.
    TooLarge,
    /// None of these files is in a known language.
    NoSource(Vec<String>),
    /// Each of these is a program by itself.
    SeveralEntryPoints(Vec<String>),
}

impl Localize for SourceError {
    fn localize(&self, locale: Locale) -> String {
        let list = |names: &[String]| clipped(&names.join(", "), 120);
        match self {
            Self::Unreadable(path, error) => format!("{}: {}", shown_path(path), error.localize(locale)),
            Self::TooLarge => tr!(
                locale,
                "too many files, or more than {} MB of them",
                "arquivos demais, ou mais de {} MB deles",
                MAX_SOURCE_BYTES >> 20
            ),
            Self::NoSource(names) if names.is_empty() => {
                tr!(locale, "no source file: the folder is empty", "nenhum código-fonte: a pasta está vazia")
            }
            Self::NoSource(names)
                if let Some((name, language)) =
                    names.iter().find_map(|name| Some((name, languages::not_run(name)?))) =>
            {
                tr!(
                    locale,
                    "{} is {language}, which gabarito does not run. Give it an executable instead: the program once compiled, or on Linux and macOS a script that starts with a #! line. It must read standard input and write standard output",
                    "{} é {language}, que o gabarito não executa. Passe um executável no lugar: o programa já compilado ou, no Linux e no macOS, um script que comece com uma linha #!. Ele deve ler a entrada padrão e escrever na saída padrão",
                    escaped(name)
                )
            }
            Self::NoSource(names) => {
                let endings = languages::ALL
                    .iter()
                    .map(|language| format!(".{}", language.extensions[0]))
                    .collect::<Vec<_>>()
                    .join(" ");
                let has = |endings: &[&str]| {
                    names.iter().any(|name| endings.iter().any(|ending| name.to_lowercase().ends_with(ending)))
                };
                let advice = if has(&[".rar", ".7z", ".tar", ".gz", ".tgz", ".zip"]) {
                    tr!(locale, "; unpack the archive first", "; extraia antes o arquivo compactado")
                } else if has(&[".txt", ".html", ".doc", ".docx", ".odt"]) {
                    tr!(
                        locale,
                        "; if the code is in there, save it with its ending",
                        "; se o código estiver aí, salve-o com a extensão certa"
                    )
                } else {
                    String::new()
                };
                tr!(
                    locale,
                    "no source file ({endings}) in: {}{advice}",
                    "nenhum código-fonte ({endings}) em: {}{advice}",
                    list(names)
                )
            }
            Self::SeveralEntryPoints(names) => {
                tr!(
                    locale,
                    "several entry points, each a program by itself: {}",
                    "há mais de um programa aqui, e só se julga um por vez: {}",
                    list(names)
                )
            }
        }
    }
}

/// Why a program cannot be built.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub enum BuildError {
    /// The sources are at fault; this is what the compiler said.
    Rejected(String),
    /// The language's tool is not installed.
    MissingTool(&'static Language),
    /// The tool fails even on a program that does nothing; this is what it said, and a limit that may be why.
    BrokenTool(&'static Language, String, Option<ShellLimit>),
    /// The program that a script's `#!` line names is not there.
    MissingInterpreter(String),
    /// The compiler ran out of time, memory or the like; this is what it said, and a limit that may be why.
    CompilerStopped(String, Option<ShellLimit>),
    /// The compiler is too old for the C++ that the program uses; this is what it said.
    OldCompiler(String),
    /// The compiler is clang, and refuses only what GCC accepts; this is what it said.
    NeedsGcc(String),
    /// The program of an interactive problem opens `/dev/stdin` or its kin, on a system that lacks them.
    NamedStreamInDialogue,
    /// The build was deleted each time that it was made.
    CacheDeleted,
    /// The machine is at fault.
    System(#[from] io::Error),
}

impl Localize for BuildError {
    fn localize(&self, locale: Locale) -> String {
        let hint =
            |limit: &Option<ShellLimit>| limit.map(|limit| format!("; {}", limit.localize(locale))).unwrap_or_default();
        match self {
            Self::Rejected(said) => tr!(locale, "it does not compile:\n{}", "não compila:\n{}", indented(said, 12)),
            Self::MissingTool(language) => tr!(
                locale,
                "{} needs {}, which is not installed. To get it: {}",
                "{} precisa de {}, que não está instalado. Para obtê-lo: {}",
                language.name,
                language.tools[0],
                language.install
            ),
            Self::BrokenTool(language, said, limit) => tr!(
                locale,
                "{} fails here even on a program that does nothing{}:\n{}",
                "{} falha aqui até com um programa que não faz nada{}:\n{}",
                language.name,
                hint(limit),
                indented(said.trim(), 12)
            ),
            Self::MissingInterpreter(name) => tr!(
                locale,
                "its #! line asks for {}, which is not among this system's programs",
                "a linha #! pede {}, que não está entre os programas deste sistema",
                escaped(name)
            ),
            Self::CompilerStopped(said, limit) => tr!(
                locale,
                "the compiler ran out of time or memory{}\n{}",
                "o compilador esgotou o tempo ou a memória{}\n{}",
                hint(limit),
                indented(said.trim(), 12)
            ),
            Self::OldCompiler(said) => tr!(
                locale,
                "the program uses C++17 or later, and this compiler is too old for that. A judge may accept it; to check it here, get a newer one ({}). It said:\n{}",
                "o programa usa C++17 ou mais novo, e este compilador é antigo demais para isso. Um juiz pode aceitá-lo; para testá-lo aqui, obtenha um mais novo ({}). A mensagem foi:\n{}",
                languages::CPP.install,
                indented(said, 4)
            ),
            Self::NeedsGcc(said) => needs_gcc(locale, said),
            Self::NamedStreamInDialogue => named_stream_in_dialogue(locale),
            Self::CacheDeleted => tr!(
                locale,
                "something keeps deleting gabarito's cache while it is in use",
                "algo apaga o cache do gabarito repetidamente, enquanto ele está em uso"
            ),

            Self::System(error) => tr!(
                locale,
                "a program could not be built or run: {}",
                "não foi possível compilar ou executar um programa: {}",
                error.localize(locale)
            ),
        }
    }
}

fn needs_gcc(locale: Locale, said: &str) -> String {
    tr!(
        locale,
        "the program uses something that a judge's GCC accepts, and the compiler here is clang, which does not. To check it here, rewrite that part, or use GCC. clang said:\n{}",
        "o programa usa algo que o GCC de um juiz aceita, e o compilador daqui é o clang, que não aceita. Para testá-lo aqui, reescreva esse trecho, ou use o GCC. A mensagem do clang foi:\n{}",
        indented(said, 4)
    )
}

fn named_stream_in_dialogue(locale: Locale) -> String {
    tr!(
        locale,
        "on Windows, an interactive program cannot open /dev/stdin or /dev/stdout. A judge may accept it; to check it here, use standard input and output directly",
        "no Windows, um programa interativo não pode abrir /dev/stdin nem /dev/stdout. Um juiz pode aceitá-lo; para testá-lo aqui, use diretamente a entrada e a saída padrão"
    )
}
