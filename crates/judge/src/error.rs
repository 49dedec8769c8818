//! Why something cannot be judged.

use std::io;
use std::path::PathBuf;

use gabarito_format::{Mismatch, Unsatisfiable, ctd};
use gabarito_message::{Locale, Localize, Message, clipped, escaped, indented, shown_path, tr};
use gabarito_runner::languages::Defect;
use gabarito_runner::{BuildError, Ending, Exception, Execution, ShellLimit, SourceError};

use crate::doubt::Doubt;
use crate::verdict::Verdict;

/// Why an input is not valid.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// A built-in exercise says this of this line.
    Line(usize, Message),
    /// It does not fit `input.format`.
    Format(Box<Mismatch>),
    /// The checktestdata script of this name refuses it.
    Script(String, Box<ctd::Refusal>),
    /// The program of this name refuses it, and said this.
    Program(String, String),
}

impl Rejection {
    /// The input's line, if the validator names one.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Line(line, _) => Some(*line),
            Self::Format(mismatch) => Some(mismatch.line),
            Self::Script(_, refusal) => Some(refusal.line),
            Self::Program(..) => None,
        }
    }
}

impl Localize for Rejection {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Line(line, reason) => tr!(locale, "line {line}: {}", "linha {line}: {}", reason.get(locale)),
            Self::Format(mismatch) => {
                tr!(locale, "line {}: {}", "linha {}: {}", mismatch.line, mismatch.localize(locale))
            }
            Self::Script(name, refusal) => tr!(
                locale,
                "line {}, column {}: it fails `{}` ({})",
                "linha {}, coluna {}: não passa em `{}` ({})",
                refusal.line,
                refusal.column,
                clipped(&refusal.command, 60),
                gabarito_message::place(name, refusal.script_line)
            ),
            Self::Program(name, said) => {
                tr!(locale, "refused by {} {}", "recusada por {} {}", escaped(name), clipped(said, 200))
            }
        }
    }
}

/// The part that a program plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one being judged.
    Solution,
    /// The trusted solution.
    Reference,
    /// An input validator.
    Validator,
    /// An output validator.
    Checker,
    /// A generator.
    Generator,
}

impl Localize for Role {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Solution => tr!(locale, "the solution", "a solução"),
            Self::Reference => tr!(locale, "the reference solution", "a solução de referência"),
            Self::Validator => tr!(locale, "the input validator", "o validador de entrada"),
            Self::Checker => tr!(locale, "the output validator", "o validador de saída"),
            Self::Generator => tr!(locale, "the generator", "o gerador"),
        }
    }
}

/// Something that keeps a solution from being judged, and is not its fault.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Locale::En))]
pub enum JudgeError {
    /// The sink asked to stop.
    Cancelled,
    /// A file cannot be read.
    Unreadable(PathBuf, #[source] io::Error),
    /// This file, if it has a name, is not text from this line on.
    Undecodable(Option<PathBuf>, usize),
    /// The problem asks for something that gabarito cannot follow.
    Doubt(Doubt),
    /// Some files are not one program.
    Sources(Role, #[source] SourceError),
    /// A program cannot be built or started.
    Build(Role, #[source] BuildError),
    /// A program of the problem's ended badly.
    Program {
        /// Its part.
        role: Role,
        /// Its name.
        name: String,
        /// Its run.
        execution: Box<Execution>,
        /// What it was given.
        input: Vec<u8>,
    },
    /// The solution failed under a limit that the problem does not set.
    ShellLimit(ShellLimit),
    /// The solution stopped at something that the sandbox refuses or this machine lacks, and judges allow.
    Environment(Box<Exception>),
    /// The problem's drivers are all for other languages than this.
    NoDriver(&'static str),
    /// The compiler or the runtime said this of the course's flags or driver.
    CourseSetup(String),
    /// An input that should be valid is not.
    InvalidInput(Role, Rejection),
    /// The problem has no tests, and no way to make any.
    NothingToRun,
    /// An answer is needed, and the problem has no reference.
    NoReference,
    /// The reference of this name fails the stored test of this name.
    WrongReference(String, String),
    /// The reference has this defect, at this file and line, on this input.
    DefectiveReference(Box<Defect>, String, Option<usize>, Vec<u8>),
    /// The checker wants something else in an answer file than what the reference prints.
    UnusableAnswer,
    /// The reference fails the stored test of this name just as the solution does.
    DisputedTest(String),
    /// These files are answers to the same input, they differ, and nothing tells which is right.
    RivalAnswers(Vec<String>),
    /// The stored test of this name does not fit `input.format`.
    FormatContradictsTest(String, Mismatch),
    /// The checktestdata script of this name is at fault.
    Script(String, #[source] ctd::ScriptError),
    /// `input.format` describes no input.
    Unsatisfiable(Unsatisfiable),
}

impl From<Doubt> for JudgeError {
    fn from(doubt: Doubt) -> Self {
        Self::Doubt(doubt)
    }
}

impl JudgeError {
    /// Whether this is only a reference, such as a brute force, meeting an input too large for it.
    pub fn is_slow_reference(&self) -> bool {
        matches!(self, Self::Program { role: Role::Reference, execution, .. }
            if matches!(execution.ending, Ending::TimeLimit | Ending::WallLimit | Ending::MemoryLimit))
    }
}

impl Localize for JudgeError {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Cancelled => tr!(locale, "cancelled", "cancelado"),
            Self::Unreadable(path, error) => format!("{}: {}", shown_path(path), error.localize(locale)),
            Self::Undecodable(path, line) => tr!(
                locale,
                "{} cannot be read as text, at line {line}; save it as UTF-8, or name its encoding with --encoding",
                "{} não pôde ser lido como texto, na linha {line}; salve-o em UTF-8, ou indique a codificação com --encoding",
                path.as_deref().map_or(locale.pick("a file", "um arquivo").into(), shown_path)
            ),
            Self::Doubt(doubt) => doubt.localize(locale),
            Self::Sources(Role::Solution, error) => error.localize(locale),
            Self::Sources(role, error) => format!("{}: {}", role.localize(locale), error.localize(locale)),
            Self::Build(Role::Solution, error) => error.localize(locale),
            Self::Build(role, error) => format!("{}: {}", role.localize(locale), error.localize(locale)),
            Self::Program { role, name, execution, input } => {
                failed_program(locale, *role, name, execution) + &input_shown(locale, input)
            }
            Self::ShellLimit(limit) => tr!(
                locale,
                "the program failed, perhaps only because {}",
                "o programa falhou, talvez só porque {}",
                limit.localize(locale)
            ),
            Self::Environment(exception) if exception.is_missing_library() => tr!(
                locale,
                "the program needs a library that some judges have, and that is not installed here: {}",
                "o programa precisa de uma biblioteca que alguns juízes têm e que não está instalada aqui: {}",
                clipped(&exception.message, 120)
            ),
            Self::Environment(exception) => tr!(
                locale,
                "gabarito's sandbox refused the program something that a judge may allow, such as a lock between processes: {}",
                "o isolamento (sandbox) do gabarito negou ao programa algo que um juiz pode permitir, como uma trava entre processos: {}",
                clipped(&exception.message, 120)
            ),
            Self::InvalidInput(Role::Generator, why) => {
                tr!(
                    locale,
                    "the generator made an invalid input: {}",
                    "o gerador fez uma entrada inválida: {}",
                    why.localize(locale)
                )
            }
            Self::InvalidInput(_, why) => {
                tr!(locale, "the input is not valid: {}", "a entrada não é válida: {}", why.localize(locale))
            }
            Self::NothingToRun => tr!(
                locale,
                "the problem has no way to make inputs; add an input.format file, or use --generator",
                "o problema não tem como gerar entradas; crie um arquivo input.format ou use --generator"
            ),
            Self::NoDriver(language) => tr!(
                locale,
                "the problem asks for a function, and has no driver that would call one in {language}",
                "o problema pede uma função, e não tem um driver que a chame em {language}"
            ),
            Self::CourseSetup(said) => tr!(
                locale,
                "the compiler_flags or the driver in gabarito.yaml may be at fault: {}",
                "o erro pode estar em compiler_flags ou no driver de gabarito.yaml: {}",
                gabarito_message::clipped(said, 200)
            ),
            Self::NoReference => tr!(
                locale,
                "the problem has no trusted solution that runs here; name one with --against, or put one in submissions/accepted",
                "o problema não tem uma solução confiável que rode aqui; indique uma com --against ou ponha uma em submissions/accepted"
            ),
            Self::WrongReference(name, test) => tr!(
                locale,
                "the reference solution itself, {}, gives a wrong answer on the test {}",
                "a própria solução de referência, {}, erra o teste {}",
                escaped(name),
                escaped(test)
            ),
            Self::DefectiveReference(defect, file, line, input) => {
                let does = match **defect {
                    Defect::Overflow { .. } => locale.pick("overflows an integer", "estoura um inteiro"),
                    Defect::UseAfterFree => {
                        locale.pick("uses memory that is no longer its own", "usa memória que já não é sua")
                    }
                    _ => locale.pick("goes outside an array", "sai dos limites de um vetor"),
                };
                tr!(
                    locale,
                    "the reference solution itself {does} ({}), so its answer cannot be trusted",
                    "a própria solução de referência {does} ({}), então a resposta dela não é confiável",
                    line.map_or_else(|| escaped(file), |line| gabarito_message::place(file, line))
                ) + &input_shown(locale, input)
            }
            Self::UnusableAnswer => tr!(
                locale,
                "the output validator wants something else in an answer file than what the reference prints, so new inputs cannot be judged",
                "o validador de saída espera no arquivo de resposta algo diferente do que a referência imprime, então não há como julgar entradas novas"
            ),
            Self::DisputedTest(test) => tr!(
                locale,
                "the reference solution fails the test {} in the same way as this one, so the test may be what is wrong",
                "a solução de referência erra o teste {} do mesmo jeito que esta, então o erro pode estar no teste",
                escaped(test)
            ),
            Self::RivalAnswers(names) => tr!(
                locale,
                "{} are different answers to the same input; delete the wrong one, or give a trusted solution that agrees with one of them (--against)",
                "{} são respostas diferentes para a mesma entrada; apague a errada ou indique uma solução confiável que concorde com uma delas (--against)",
                escaped(&names.join(locale.pick(" and ", " e ")))
            ),
            Self::FormatContradictsTest(test, mismatch) => tr!(
                locale,
                "input.format contradicts the test {}, so inputs made from it prove nothing. In that test, line {}: {}",
                "input.format contradiz o teste {}, então as entradas geradas a partir dele não provam nada. Nesse teste, linha {}: {}",
                escaped(test),
                mismatch.line,
                mismatch.localize(locale)
            ),
            Self::Script(name, error) => format!("{}, {}", escaped(name), error.localize(locale)),
            Self::Unsatisfiable(error) => error.localize(locale),
        }
    }
}

fn failed_program(locale: Locale, role: Role, name: &str, execution: &Execution) -> String {
    let verdict = |verdict: Verdict| verdict.localize(locale).to_lowercase();
    let ending = match execution.ending {
        Ending::Exited(code) => tr!(locale, "exit code {code}", "código de saída {code}"),
        Ending::Signalled(signal) => gabarito_runner::signal_name(signal),
        Ending::TimeLimit | Ending::WallLimit => verdict(Verdict::TimeLimit),
        Ending::MemoryLimit => verdict(Verdict::MemoryLimit),
        Ending::OutputLimit | Ending::FileLimit => verdict(Verdict::OutputLimit),
        Ending::TaskLimit => tr!(locale, "too many processes", "processos demais"),
    };
    let mut message = match role {
        Role::Solution => tr!(
            locale,
            "{} needs a program that is missing, or that the sandbox hides ({ending}); give its source instead",
            "{} precisa de um programa que falta ou que o isolamento esconde ({ending}); passe o código-fonte",
            escaped(name)
        ),
        _ => tr!(
            locale,
            "{} itself, {}, failed: {ending}",
            "falhou {}, {}: {ending}",
            role.localize(locale),
            escaped(name)
        ),
    };
    message.extend(execution.shell_limit.map(|limit| format!("; {}", limit.localize(locale))));
    message + &section(locale.pick("It said:", "A mensagem foi:"), &execution.stderr)
}

fn input_shown(locale: Locale, input: &[u8]) -> String {
    section(locale.pick("The input was:", "A entrada era:"), input)
}

fn section(heading: &str, bytes: &[u8]) -> String {
    if bytes.is_empty() {
        String::new()
    } else {
        format!("\n{heading}\n{}", indented(&String::from_utf8_lossy(bytes), 10))
    }
}
