//! The first line of a report.

use gabarito_judge::{AnswerSource, Judgement, Note, Origin, Tallies};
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
    /// Nothing broke the program, but hardly any answer was checked.
    Open,
}

impl Tone {
    /// The sign that starts the line.
    pub fn mark(self) -> char {
        match self {
            Self::Good => '✓',
            Self::Bad => '✗',
            Self::Doubt => '?',
            Self::Notice => '!',
            Self::Open => '…',
        }
    }
}

impl Headline {
    pub(crate) fn new(
        outcome: &Outcome,
        suspect: Option<&Suspect>,
        judgement: &Judgement<'_>,
        has_questions: bool,
    ) -> Self {
        let tallies = &judgement.tallies;
        match (outcome, suspect) {
            (Outcome::Accepted, Some(suspect)) => Self {
                tone: Tone::Doubt,
                title: suspicion(suspect, tallies),
                detail: shrinking(&suspect.run, suspect.original_lines, suspect.original_bytes, "reduzida"),
            },
            (Outcome::Accepted, None) if are_few_answers_checked(judgement) => Self {
                tone: Tone::Open,
                title: msg!("No fault found yet", "Nenhum erro encontrado até agora"),
                detail: if has_questions {
                    msg!(". Are these right?", ". Estas saídas estão certas?")
                } else {
                    answers_checked(tallies)
                },
            },
            (Outcome::Accepted, None) => {
                Self { tone: Tone::Good, title: outcome.verdict().to_message(), detail: inputs_tried(tallies.runs) }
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
    if suspect.run.answer_from == Some(AnswerSource::Student) {
        return msg!(locale => "It {} on this input", "O programa {} nesta entrada", fault.get(locale));
    } else if let Some(name) = suspect.origin.test_name() {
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

/// Whether "Accepted" would mislead: nothing but the examples had an answer, or only a few tests and nothing else.
fn are_few_answers_checked(Judgement { tallies, notes, .. }: &Judgement<'_>) -> bool {
    const FEW: usize = 3;
    let Tallies { examples, tests, generated, guessed, .. } = tallies;
    let lacks_reference = notes.iter().any(|note| matches!(note, Note::Unanswered(_) | Note::GuessLacksEnd));
    match (tests.total, generated.total) {
        (0, 0) if guessed.total > 0 => lacks_reference || notes.iter().any(|note| matches!(note, Note::Output(_))),
        (0, 0) => examples.total > 0,
        (_, 0) => lacks_reference && examples.total + tests.total <= FEW,
        _ => false,
    }
}

fn answers_checked(Tallies { examples, tests, .. }: &Tallies) -> Message {
    match (examples.total, tests.total) {
        (0, 0) => msg!(": no answer was checked", ": nenhuma resposta foi conferida"),
        (_, 0) => msg!(": only the examples' answers were checked", ": só as respostas dos exemplos foram conferidas"),
        (examples, tests) => msg!(locale =>
            ": only {} checked",
            ": só {}",
            locale.counted(examples + tests, "answer was|answers were", "resposta foi conferida|respostas foram conferidas")
        ),
    }
}

/// `1` for `example1.in`, which is how a pasted statement's examples are named. Any other name stays.
fn number_of_example(name: &str) -> &str {
    let number = name.strip_prefix("example").and_then(|rest| rest.strip_suffix(".in"));
    number.filter(|number| number.parse::<u32>().is_ok()).unwrap_or(name)
}

fn provenance(failure: &Failure) -> Message {
    let origin = match &failure.origin {
        Origin::Example(name) => msg!("on example {}", "no exemplo {}", escaped(number_of_example(name))),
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
