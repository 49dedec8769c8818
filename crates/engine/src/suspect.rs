//! An input that shows a fault, and proves none.

use gabarito_diagnosis::Finding;
use gabarito_judge::{AnswerSource, Dispute, Origin, Verdict};
use gabarito_message::{Message, escaped, msg};
use gabarito_runner::languages::Defect;
use serde::{Deserialize, Serialize};

use crate::outcome::Run;

/// An input that shows a fault, and proves none: it was guessed, or so was the limit, or an ordinary run survives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suspect {
    /// The run. Its verdict is `Accepted` if only the sanitizers see the fault.
    pub run: Run,
    /// Where the input that it was shrunk from came from.
    pub origin: Origin,
    /// That input's lines.
    pub original_lines: usize,
    /// That input's bytes.
    pub original_bytes: usize,
    /// What the program does on it, in words that complete "but".
    pub fault: Message,
    /// Why it is no verdict, and what would settle that.
    #[serde(default)]
    pub doubt: Option<Message>,
    /// Whether the statement allows a kind of value that this input has, and no example does.
    #[serde(default)]
    pub question: Option<Message>,
    /// What the run shows from outside.
    pub symptom: Option<Finding>,
}

impl Suspect {
    /// Unless it `is_alone`, it is only a smaller input beside a test that fails.
    pub(crate) fn new(
        found: &gabarito_judge::Suspect,
        dispute: Option<&Dispute>,
        is_alone: bool,
        symptom: Option<Finding>,
    ) -> Self {
        let failure = &found.failure;
        let (original_lines, original_bytes) = failure.original_size;
        Self {
            run: Run::from(&failure.trial),
            origin: failure.origin.clone(),
            original_lines,
            original_bytes,
            fault: dispute.map_or_else(|| fault(found), difference),
            doubt: if is_alone { doubt(found) } else { Some(guessed_input()) },
            question: found.question.clone(),
            symptom,
        }
    }

    /// Whether the answer is only another program's.
    pub fn is_of_opinion(&self) -> bool {
        self.run.answer_from == Some(AnswerSource::Opinion)
    }
}

fn fault(gabarito_judge::Suspect { failure, defect, .. }: &gabarito_judge::Suspect) -> Message {
    match (defect, failure.trial.verdict) {
        (Some(Defect::Overflow { .. }), _) => msg!("overflows an integer", "estoura um inteiro"),
        (Some(Defect::Index { .. } | Defect::Overrun { .. }), _) => {
            msg!("goes outside an array", "sai dos limites de um vetor")
        }
        (Some(_), _) => msg!("does something that the language forbids", "faz algo que a linguagem proíbe"),
        (None, Verdict::RuntimeError) => msg!("crashes", "quebra"),
        (None, Verdict::TimeLimit) => msg!("runs out of time", "estoura o tempo"),
        (None, Verdict::MemoryLimit) => msg!("runs out of memory", "estoura a memória"),
        (None, Verdict::OutputLimit) => msg!("prints without end", "imprime sem parar"),
        (None, _) if failure.trial.expected.source() == Some(AnswerSource::Student) => {
            msg!("differs from your own answer", "diverge da sua própria resposta")
        }
        (None, _) if failure.origin.test_name().is_some() => msg!("prints something else", "imprime outra coisa"),
        (None, _) => msg!("differs from the reference", "diverge da referência"),
    }
}

fn doubt(gabarito_judge::Suspect { failure, question, .. }: &gabarito_judge::Suspect) -> Option<Message> {
    let source = failure.trial.expected.source();
    if source == Some(AnswerSource::Opinion) {
        return Some(who_is_right(question.as_ref()));
    } else if let Some(question) = question {
        return Some(unsettled(question));
    }
    match &failure.origin {
        Origin::Test(file) if source == Some(AnswerSource::Student) => Some(own_answer(file)),
        Origin::Example(name) | Origin::Test(name) => Some(doubtful_example(name)),
        Origin::Guessed => Some(guessed_input()),
        _ if matches!(failure.trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) => Some(unstated_limit()),
        _ => None,
    }
}

fn difference(dispute: &Dispute) -> Message {
    let others = match &dispute.against[..] {
        [only] => msg!("{}", "{}", escaped(only)),
        several => msg!("{} opinions", "{} opiniões", several.len()),
    };
    msg!(locale => "differs from {}", "diverge de {}", others.get(locale))
}

fn who_is_right(question: Option<&Message>) -> Message {
    let question =
        Message::new(|locale| question.map(|question| format!(" {}", question.get(locale))).unwrap_or_default());
    msg!(locale =>
        "Who is right? Either may be wrong, or the statement may not allow this input.{} Work it out by hand.",
        "Quem está certo? Qualquer um pode estar errado, ou o enunciado pode não permitir esta entrada.{} Resolva-a à mão.",
        question.get(locale)
    )
}

fn own_answer(file: &str) -> Message {
    msg!(
        "This answer is yours, and not the judge's. If it is wrong, edit or delete {}.",
        "Esta resposta é sua, e não do juiz. Se estiver errada, edite ou apague {}.",
        escaped(file)
    )
}

fn unsettled(question: &Message) -> Message {
    msg!(locale =>
        "{} The examples do not show that, and no bound was found in the statement.",
        "{} Os exemplos não mostram isso, e nenhum limite foi achado no enunciado.",
        question.get(locale)
    )
}

fn doubtful_example(name: &str) -> Message {
    let stem = escaped(name.trim_end_matches(".in"));
    msg!(
        "Is this the example as the page shows it? It may have been read wrongly. If it was, write the right input in {stem}.in, and the right output in {stem}.ans.",
        "O exemplo está assim na página? Ele pode ter sido mal lido. Se foi, escreva a entrada certa em {stem}.in, e a saída certa em {stem}.ans."
    )
}

fn guessed_input() -> Message {
    msg!(
        "This input is a guess: see whether the statement allows it.",
        "Esta entrada é um palpite: veja se o enunciado a permite."
    )
}

fn unstated_limit() -> Message {
    msg!(
        "The problem states no limit, so the judge's may be higher.",
        "O problema não dá um limite, então o do juiz pode ser maior."
    )
}
