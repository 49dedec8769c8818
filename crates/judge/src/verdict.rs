//! Verdicts.

use gabarito_message::{Locale, Localize, tr};
use serde::{Deserialize, Serialize};

/// What a judge says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each name is the usual one")]
pub enum Verdict {
    Accepted,
    PresentationError,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    NotJudged,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::PresentationError,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::NotJudged,
    ];

    /// The word for it in JSON and CSV.
    pub fn key(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PresentationError => "presentation_error",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
            Self::NotJudged => "not_judged",
        }
    }

    /// Whether it is worse than a fault of layout.
    pub fn is_worse_than_layout(self) -> bool {
        self > Self::PresentationError
    }

    /// Whether the run was stopped at a limit of time, memory or output.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

impl Localize for Verdict {
    fn localize(&self, locale: Locale) -> String {
        match self {
            Self::Accepted => tr!(locale, "Accepted", "Aceito"),
            Self::PresentationError => tr!(locale, "Presentation error", "Erro de apresentação"),
            Self::WrongAnswer => tr!(locale, "Wrong answer", "Resposta errada"),
            Self::TimeLimit => tr!(locale, "Time limit exceeded", "Tempo limite excedido"),
            Self::MemoryLimit => tr!(locale, "Memory limit exceeded", "Limite de memória excedido"),
            Self::OutputLimit => tr!(locale, "Output limit exceeded", "Limite de saída excedido"),
            Self::RuntimeError => tr!(locale, "Runtime error", "Erro de execução"),
            Self::CompileError => tr!(locale, "Compile error", "Erro de compilação"),
            Self::NotJudged => tr!(locale, "Not judged", "Não julgada"),
        }
    }
}
