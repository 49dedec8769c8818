//! The first line of a report.

use gabarito_judge::{Judgement, Note, Origin, Tallies};
use gabarito_message::{Localize, Message, escaped, msg};
use serde::{Deserialize, Serialize};

use crate::outcome::{Failure, Outcome, Run};
use crate::suspect::Suspect;

/// The first line of a report: the tone's mark, the title, and the detail.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headline {
    /// What kind of news it is.
    pub tone: Tone,
    /// The part to stress.
    pub title: Message,
    /// The rest of the line, with the space or the punctuation that it starts with.
    pub detail: Message,
}

/// What kind of news a headline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// Nothing broke the program.
    Good,
    /// It fails.
    Bad,
    /// Nothing is proved.
    Doubt,
    /// It fails where a judge would not look.
    Notice,
}

impl Tone {
    /// The sign that starts the line.
    pub fn mark(self) -> char {
        match self {
            Self::Good => '✓',
            Self::Bad => '✗',
            Self::Doubt => '?',
            Self::Notice => '!',
        }
    }
}

impl Headline {
    pub(crate) fn new(outcome: &Outcome, suspect: Option<&Suspect>, judgement: &Judgement<'_>) -> Self {
        let tallies = &judgement.tallies;
        match (outcome, suspect) {
            (Outcome::Accepted, Some(suspect)) => Self {
                tone: Tone::Doubt,
                title: suspicion(suspect, tallies),
                detail: shrinking(&suspect.run, suspect.original_lines, suspect.original_bytes, "reduzida"),
            },
            (Outcome::Accepted, None) => {
                let is_unanswered = judgement.notes.iter().any(|note| matches!(note, Note::Unanswered(_)));
                let title = extent_of_pass(tallies, is_unanswered).unwrap_or_else(|| outcome.verdict().to_message());
                Self { tone: Tone::Good, title, detail: inputs_tried(tallies.runs) }
            }
            _ => Self::of_outcome(outcome),
        }
    }

    /// From the outcome alone.
    pub(crate) fn of_outcome(outcome: &Outcome) -> Self {
        let verdict = outcome.verdict().to_message();
        let plain = |tone, title| Self { tone, title, detail: msg!("", "") };
        match outcome {
            Outcome::Accepted => plain(Tone::Good, verdict),
            Outcome::FailsUnusualInput(_) => plain(Tone::Notice, unusual_input()),
            Outcome::Failed(failure) => Self { tone: Tone::Bad, title: verdict, detail: provenance(failure) },
            Outcome::FailedHidden { .. } | Outcome::DoesNotCompile { .. } => plain(Tone::Bad, verdict),
            Outcome::NotJudged { .. } => plain(Tone::Doubt, verdict),
            Outcome::Cancelled => plain(Tone::Doubt, msg!("Stopped", "Interrompido")),
        }
    }
}

fn unusual_input() -> Message {
    msg!("It fails this input, which is not an ordinary one", "Falha nesta entrada, que não é comum")
}

fn inputs_tried(count: usize) -> Message {
    msg!(locale => ": {}", ": {}", locale.counted(count, "input tried|inputs tried", "entrada testada|entradas testadas"))
}

fn suspicion(suspect: &Suspect, tallies: &Tallies) -> Message {
    let fault = &suspect.fault;
    if let Some(name) = suspect.origin.test_name() {
        return msg!(locale => "It {} on {}", "O programa {} em {}", fault.get(locale), escaped(name));
    } else if suspect.origin == Origin::Given || tallies.examples.total + tallies.tests.total == 0 {
        return msg!(locale => "It {} on this input", "O programa {} nesta entrada", fault.get(locale));
    }
    let passed = match tallies.tests.total {
        0 => msg!("Passes the examples", "Passa nos exemplos"),
        _ => msg!("Passes the tests", "Passa nos testes"),
    };
    msg!(locale => "{}, but {} on this input", "{}, mas {} nesta entrada", passed.get(locale), fault.get(locale))
}

/// What to say in place of "Accepted", if so few answers were checked that it would mislead.
fn extent_of_pass(tallies: &Tallies, is_unanswered: bool) -> Option<Message> {
    let Tallies { examples, tests, generated, guessed, .. } = tallies;
    match (examples.total + tests.total, generated.total) {
        (0, 0) if guessed.total > 0 => Some(msg!(
            "No crash, and no answer was checked",
            "Nenhum erro de execução, e nenhuma resposta foi conferida"
        )),
        (1.., 0) if tests.total == 0 && (is_unanswered || guessed.total == 0) => Some(msg!(
            "Accepted, but only the examples' answers were checked",
            "Aceita, mas só as respostas dos exemplos foram conferidas"
        )),
        (stored @ 1..=3, 0) if is_unanswered => Some(msg!(locale =>
            "Accepted, but only {} checked",
            "Aceita, mas só {}",
            locale.counted(stored, "answer was|answers were", "resposta foi conferida|respostas foram conferidas")
        )),
        _ => None,
    }
}

fn provenance(failure: &Failure) -> Message {
    let origin = match &failure.origin {
        Origin::Example(name) => msg!("on example {}", "no exemplo {}", escaped(name)),
        Origin::Test(name) => msg!("on test {}", "no teste {}", escaped(name)),
        Origin::Generated(number) => msg!("on generated test {number}", "no teste gerado {number}"),
        Origin::Given | Origin::Guessed => msg!("on the given input", "na entrada dada"),
    };
    let shrinking = shrinking(&failure.run, failure.original_lines, failure.original_bytes, "reduzido");
    Message::new(|locale| format!(" {}{}", origin.get(locale), shrinking.get(locale)))
}

/// `participle` is the Portuguese one, which agrees with what was shrunk: a test, or an input.
fn shrinking(run: &Run, lines: usize, bytes: usize, participle: &str) -> Message {
    let lines_now = run.input.split_inclusive('\n').count();
    if lines_now < lines {
        msg!(locale =>
            ", shrunk from {} lines to {}",
            ", {participle} de {} linhas para {}",
            locale.grouped(lines), locale.grouped(lines_now))
    } else if run.input.len() < bytes {
        msg!(locale =>
            ", shrunk from {} bytes to {}",
            ", {participle} de {} bytes para {}",
            locale.grouped(bytes), locale.grouped(run.input.len()))
    } else {
        msg!("", "")
    }
}
