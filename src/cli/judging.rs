//! The arguments of the commands that run solutions.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use gabarito_engine::{Options, Tolerance};
use gabarito_message::{Message, msg};
use gabarito_solve::text::Encoding;

use super::rules::{ENCODINGS, choice};
use crate::terminal::shell_word;

#[derive(Args)]
pub struct Target {
    #[arg(value_name = both!("PROBLEM", "PROBLEMA"), help = both!("aeroporto, baralho, camisetas, or a folder or zip", "aeroporto, baralho, camisetas, ou uma pasta ou zip"))]
    pub problem: PathBuf,
}

#[derive(Args)]
pub struct Subject {
    #[arg(value_name = both!("PROBLEM", "PROBLEMA"), help = both!(
        "aeroporto, baralho, camisetas, or a folder or zip; leave it out to use what lies beside the solution",
        "aeroporto, baralho, camisetas, ou uma pasta ou zip; sem ele, vale o que estiver ao lado da solução"
    ))]
    pub problem: PathBuf,
    #[arg(value_name = both!("SOLUTION", "SOLUÇÃO"), help = both!(
        "One program: a source file, several, a folder or an executable",
        "Um programa: um arquivo-fonte, vários, uma pasta ou um executável"
    ))]
    pub solution: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    pub subject: Subject,
    #[arg(long, value_name = both!("FILE", "ARQUIVO"), help = both!("Follow it on this input", "Acompanha-o nesta entrada"))]
    pub input: Option<PathBuf>,
    #[arg(long, value_name = both!("FILE", "ARQUIVO"), help = both!("Write a page that works offline", "Escreve uma página que funciona sem internet"))]
    pub html: Option<PathBuf>,
    #[arg(long, help = both!("Print the steps as JSON", "Mostra os passos em JSON"))]
    pub json: bool,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub subject: Subject,
    #[arg(long, value_name = both!("FILE", "ARQUIVO"), conflicts_with = "runs", help = both!("Run this one input", "Executa só esta entrada"))]
    pub input: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = whole::<usize>, help = both!("How many inputs to generate", "Quantas entradas gerar"))]
    pub runs: Option<usize>,
    #[arg(long, value_name = both!("SECONDS", "SEGUNDOS"), default_value = "10", value_parser = seconds::<0>, help = both!(
        "The most time to spend shrinking (default 10)",
        "O tempo máximo para reduzir a entrada (padrão 10)"
    ))]
    pub shrink_time: Duration,
    #[arg(long, value_name = both!("PROGRAM", "PROGRAMA"), conflicts_with_all = ["input", "against"], help = both!(
        "A second solution that may be wrong, or a chatbot's reply; repeatable",
        "Uma segunda solução que pode estar errada, ou a resposta de um chatbot; pode repetir"
    ))]
    pub opinion: Vec<PathBuf>,
    #[arg(long, conflicts_with_all = ["input", "json"], help = both!(
        "Answer the questions, and keep the answers as tests",
        "Responde às perguntas, e guarda as respostas como testes"
    ))]
    pub ask: bool,
    #[arg(long, help = both!("Run opinions even if this system lacks part of the sandbox", "Executa as opiniões mesmo que falte parte do isolamento neste sistema"))]
    pub no_sandbox: bool,
    #[arg(long, help = both!("Print the result as JSON", "Mostra o resultado em JSON"))]
    pub json: bool,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Grade {
    #[command(flatten)]
    pub target: Target,
    #[arg(value_name = both!("FOLDER|ZIP", "PASTA|ZIP"), help = both!(
        "The submissions: a file or folder for each student, or a Moodle download",
        "As entregas: um arquivo ou pasta por estudante, ou um download do Moodle"
    ))]
    pub class: PathBuf,
    #[arg(long, value_name = both!("FOLDER", "PASTA"), help = both!("Where to write the results", "Onde escrever os resultados"))]
    pub out: PathBuf,
    #[arg(long, value_name = "N", value_parser = whole::<usize>, help = both!("How many tests to generate (default 40)", "Quantos testes gerar (padrão 40)"))]
    pub runs: Option<usize>,
    #[arg(long, help = both!("Go on even if this system lacks part of the sandbox", "Continua mesmo que falte parte do isolamento neste sistema"))]
    pub no_sandbox: bool,
    #[arg(long, value_name = both!("FILE", "ARQUIVO"), help = both!("Moodle's grading worksheet: also writes worksheet.csv and feedback.zip", "A planilha de notas do Moodle: também escreve worksheet.csv e feedback.zip"))]
    pub worksheet: Option<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Judging {
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole::<u64>, help = both!(
        "Decides the generated inputs (default 0)",
        "Decide as entradas geradas (padrão 0)"
    ))]
    pub seed: u64,
    #[arg(long, value_name = both!("SECONDS", "SEGUNDOS"), value_parser = seconds::<1>, help = both!(
        "CPU time for one input; slow runtimes get more",
        "Tempo de CPU por entrada; linguagens lentas ganham mais"
    ))]
    pub time_limit: Option<Duration>,
    #[arg(long, value_name = "MB", value_parser = megabytes, help = both!("Peak memory", "Pico de memória"))]
    pub memory_limit: Option<u64>,
    #[arg(long, value_name = "exact|tokens", help = both!(
        "Whether whitespace must match too, or only the words",
        "Se os espaços também devem bater (exact) ou só as palavras (tokens)"
    ))]
    pub compare: Option<Compare>,
    #[arg(long, value_name = "E", value_parser = tolerance, help = both!(
        "Accept numbers within this absolute or relative error",
        "Aceita números com até este erro, absoluto ou relativo"
    ))]
    pub float_tolerance: Option<Tolerance>,
    #[arg(long, value_name = both!("PROGRAM", "PROGRAMA"), help = both!("A trusted solution to give the answers", "Uma solução confiável para dar as respostas"))]
    pub against: Option<PathBuf>,
    #[arg(long, value_name = both!("PROGRAM", "PROGRAMA"), help = GENERATOR_HELP)]
    pub generator: Option<PathBuf>,
    #[arg(long, value_name = both!("PROGRAM", "PROGRAMA"), help = both!("Judges outputs where several are right", "Julga as saídas quando várias estão certas"))]
    pub checker: Option<PathBuf>,
    #[arg(long, help = both!("Take capital and small letters alike", "Não distingue maiúsculas de minúsculas"))]
    pub ignore_case: bool,
    #[arg(long, help = both!("Take the output's lines in any order", "Aceita as linhas da saída em qualquer ordem"))]
    pub any_order: bool,
    #[arg(long, help = both!("Drop what a program prints to ask for input", "Descarta o que o programa imprime para pedir a entrada"))]
    pub ignore_prompts: bool,
    #[arg(long, value_name = both!("GLOB", "PADRÃO"), help = both!("Use only the tests with such names, as in 'secret/1*'", "Usa só os testes com nomes assim, como 'secret/1*'"))]
    pub tests: Option<String>,
    #[arg(long, value_name = both!("NAME", "NOME"), ignore_case = true, value_parser = choice(ENCODINGS), help = both!(
        "What the tests that are not UTF-8 are in, such as windows-1252 or cp850",
        "A codificação dos testes que não estão em UTF-8, como windows-1252 ou cp850"
    ))]
    pub encoding: Option<Encoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Compare {
    Exact,
    Tokens,
}

pub fn whole<T: std::str::FromStr>(typed: &str) -> Result<T, Message> {
    typed.parse().map_err(|_| msg!("a whole number, 0 or more", "um número inteiro, 0 ou mais"))
}

fn seconds<const LEAST_MILLIS: u32>(typed: &str) -> Result<Duration, Message> {
    let allowed = f64::from(LEAST_MILLIS) / 1000.0..=3600.0;
    let seconds =
        typed.trim_end_matches('s').replace(',', ".").parse().ok().filter(|seconds| allowed.contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| msg!("seconds, such as 1.5, up to 3600", "segundos, como 1,5, até 3600"))
}

pub const GENERATOR_HELP: &str = both!(
    "Prints an input, given a seed and a size from 0 to 100",
    "Imprime uma entrada, dados uma semente e um tamanho de 0 a 100"
);

fn tolerance(typed: &str) -> Result<Tolerance, Message> {
    typed
        .replace(',', ".")
        .parse()
        .ok()
        .and_then(Tolerance::either_way)
        .ok_or_else(|| msg!("a number such as 1e-6", "um número como 1e-6"))
}

fn megabytes(typed: &str) -> Result<u64, Message> {
    let megabytes =
        typed.trim_end_matches(['M', 'm', 'B', 'b']).parse().ok().filter(|megabytes| (8..=65_536).contains(megabytes));
    megabytes
        .map(|megabytes: u64| megabytes << 20)
        .ok_or_else(|| msg!("megabytes, from 8 to 65536", "megabytes, de 8 a 65536"))
}

fn encoding_name(encoding: Encoding) -> &'static str {
    let names = ENCODINGS.iter().find(|(_, named)| *named == encoding).map_or("", |(names, _)| names);
    names.split(' ').next().unwrap_or_default()
}

impl Judging {
    pub fn options(&self) -> Options {
        Options {
            seed: self.seed,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            compare: self.compare.map(|compare| match compare {
                Compare::Exact => gabarito_engine::Compare::Exact,
                Compare::Tokens => gabarito_engine::Compare::Tokens,
            }),
            float_tolerance: self.float_tolerance,
            against: self.against.clone(),
            generator: self.generator.clone(),
            checker: self.checker.clone(),
            ignore_case: self.ignore_case,
            any_order: self.any_order,
            ignore_prompts: self.ignore_prompts,
            tests: self.tests.clone(),
            encoding: self.encoding,
        }
    }

    /// The flags that repeat these choices, each after a space.
    pub fn as_flags(&self) -> String {
        let options = [
            self.time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64())),
            self.memory_limit.map(|bytes| format!(" --memory-limit {}", bytes >> 20)),
            self.compare.map(|compare| format!(" --compare {compare:?}").to_lowercase()),
            self.float_tolerance
                .and_then(|tolerance| tolerance.absolute)
                .map(|bound| format!(" --float-tolerance {bound}")),
            self.against.as_ref().map(|path| format!(" --against {}", shell_word(path))),
            self.checker.as_ref().map(|path| format!(" --checker {}", shell_word(path))),
            self.ignore_case.then(|| " --ignore-case".into()),
            self.any_order.then(|| " --any-order".into()),
            self.ignore_prompts.then(|| " --ignore-prompts".into()),
            self.encoding.map(|encoding| format!(" --encoding {}", encoding_name(encoding))),
        ];
        options.into_iter().flatten().collect()
    }
}
