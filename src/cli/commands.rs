//! The commands, and the arguments of those that judge nothing.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, ValueHint};

use super::judging::{self, Check, Grade, Judging, Target, Trace};
use super::rules::Rules;

#[derive(Subcommand)]
pub enum Command {
    #[command(about = both!("Print the answer to an input", "Mostra a resposta de uma entrada"))]
    Solve(Solve),
    #[command(about = both!("Judge a solution, and find the smallest input that breaks it", "Julga uma solução e acha a menor entrada que a quebra"))]
    Check(Check),
    #[command(about = both!("Follow your program line by line, on the input that breaks it", "Acompanha o seu programa linha a linha, na entrada que o quebra"))]
    Trace(Trace),
    #[command(about = both!("Check solutions in the browser", "Testa soluções no navegador"))]
    Open(Open),
    #[command(about = both!("Show an exercise's algorithm step by step", "Mostra o algoritmo de um exercício passo a passo"))]
    Explain(Explain),
    #[command(about = both!("Grade a whole class", "Corrige uma turma inteira"))]
    Grade(Grade),
    #[command(about = both!("Check a problem itself, before it is handed out", "Confere o próprio problema, antes de passá-lo à turma"))]
    Audit(Audit),
    #[command(about = both!("Print a valid input", "Gera uma entrada válida"))]
    Gen(Gen),
    #[command(about = both!("Say whether an input is strictly valid", "Diz se uma entrada é estritamente válida"))]
    Validate(Validate),
    #[command(about = both!("Write a problem: from a statement, or a small one to start from", "Cria um problema: a partir de um enunciado, ou um pequeno para começar"))]
    New {
        #[arg(value_name = both!("FOLDER", "PASTA"), help = both!("It must be new or empty", "Deve ser nova ou estar vazia"))]
        folder: PathBuf,
        #[arg(long, value_name = both!("FILE|-", "ARQUIVO|-"), help = both!(
            "Make it from a statement (text, HTML, Markdown or PDF), or from Competitive Companion's JSON",
            "Cria-o a partir de um enunciado (texto, HTML, Markdown ou PDF), ou do JSON do Competitive Companion"
        ))]
        from: Option<PathBuf>,
    },
    #[command(about = both!("Write a problem in another form", "Escreve um problema em outro formato"))]
    Export(Export),
    #[command(about = both!("List the built-in exercises", "Lista os exercícios embutidos"))]
    List,
    #[command(about = both!("Print a problem's statement and examples", "Mostra o enunciado e os exemplos de um problema"))]
    Show {
        #[command(flatten)]
        target: Target,
        #[arg(long, help = both!("Print what to ask a chatbot, to get an opinion", "Mostra o que pedir a um chatbot, para obter uma opinião"))]
        request: bool,
    },
    #[command(about = both!("Report the languages found and what the sandbox enforces", "Informa as linguagens encontradas e o que o isolamento garante"))]
    Doctor,
    #[command(about = both!("Print a shell's completion script", "Mostra o script de autocompletar de um shell"))]
    Completions {
        #[arg(help = "bash, zsh, fish, powershell, elvish")]
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub struct Open {
    #[arg(value_name = both!("FOLDER", "PASTA"), help = both!("Where your problems and programs are (default: here)", "Onde ficam os seus problemas e programas (padrão: aqui)"))]
    pub folder: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = judging::whole::<u16>, help = both!("The port on 127.0.0.1 (default: any free one)", "A porta em 127.0.0.1 (padrão: qualquer uma livre)"))]
    pub port: Option<u16>,
    #[arg(long, help = both!("Only print the address", "Só mostra o endereço"))]
    pub no_browser: bool,
}

#[derive(Args)]
pub struct InputFile {
    #[arg(value_name = both!("FILE", "ARQUIVO"), value_hint = ValueHint::FilePath, help = both!(
        "The input; standard input if left out",
        "A entrada; sem ele, a entrada padrão"
    ))]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub input: InputFile,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Explain {
    #[arg(value_name = both!("EXERCISE", "EXERCÍCIO"), help = both!("aeroporto, baralho or camisetas", "aeroporto, baralho ou camisetas"))]
    pub problem: PathBuf,
    #[command(flatten)]
    pub input: InputFile,
    #[arg(long, value_name = both!("FILE", "ARQUIVO"), help = both!("Write an animated page that works offline", "Escreve uma página animada que funciona sem internet"))]
    pub html: Option<PathBuf>,
    #[arg(long, help = both!("Print the steps and totals as JSON", "Mostra os passos e os totais em JSON"))]
    pub json: bool,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Gen {
    #[command(flatten)]
    pub target: Target,
    #[arg(long, value_name = "N", default_value = "0", value_parser = judging::whole::<u64>, help = both!("Decides the input (default 0)", "Decide a entrada (padrão 0)"))]
    pub seed: u64,
    #[arg(long, value_name = "small|medium|max", default_value = "small", help = both!("How large (default small)", "O tamanho (padrão small)"))]
    pub size: Size,
    #[arg(long, value_name = both!("PROGRAM", "PROGRAMA"), help = judging::GENERATOR_HELP)]
    pub generator: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Size {
    Small,
    Medium,
    Max,
}

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub input: InputFile,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub target: Target,
    #[arg(long, value_name = both!("FORM", "FORMATO"), help = both!(
        "icpc-legacy or boca (a package), vpl (Moodle's test cases), students (a kit with nothing hidden) or rust (a program to study and submit)",
        "icpc-legacy ou boca (um pacote), vpl (casos de teste do Moodle), students (um kit sem nada oculto) ou rust (um programa para estudar e submeter)"
    ))]
    pub to: Form,
    #[arg(long, value_name = both!("PATH", "CAMINHO"), help = both!(
        "Where to write; it must not exist yet",
        "Onde escrever; ainda não pode existir"
    ))]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    IcpcLegacy,
    Vpl,
    Boca,
    Rust,
    Students,
}
