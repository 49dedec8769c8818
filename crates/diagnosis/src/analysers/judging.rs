//! What the judge noticed on its way.

use gabarito_judge::{Note, Problem, Shrinking};
use gabarito_message::{Localize, Message, escaped, msg};

use crate::finding::Finding;
use crate::symptoms::of_layout;

pub(crate) fn of_note(note: &Note, problem: &Problem) -> Finding {
    match note {
        Note::LeftOut(file) => Finding::note("file-left-out", msg!(
            "{} does not compile. The program does not need it, so it was left out.",
            "{} não compila. O programa não precisa dele, então ficou de fora.",
            escaped(file)
        )).with("name", file),
        Note::OnlineJudge(is_defined) => Finding::note("online-judge", match is_defined {
            true => msg!(
                "The program passed with ONLINE_JUDGE defined. Some judges do not define it; make sure that yours does.",
                "O programa passou com ONLINE_JUDGE definido. Alguns juízes não o definem; confira se o seu define."
            ),
            false => msg!(
                "The program passes only with ONLINE_JUDGE undefined. Some judges define it; make sure that yours does not.",
                "O programa só passa com ONLINE_JUDGE indefinido. Alguns juízes o definem; confira se o seu não define."
            ),
        }).with("defined", is_defined),
        Note::Layout(trial, origin) => {
            let fault = of_layout(&trial.expected, &trial.execution.stdout, origin).finding;
            let message = msg!(locale => "{} A strict judge calls that a presentation error.", "{} Para um juiz rigoroso, isso é erro de apresentação.", fault.message.get(locale));
            Finding { values: fault.values, ..Finding::note(&fault.code, message) }
        }
        Note::FinalBlankLine => {
            let usual = || msg!("A blank line follows the answer.", "Há uma linha em branco após a resposta.");
            Finding::note("final-blank-line", problem.hints.and_then(|hints| hints.final_blank_line()).unwrap_or_else(usual))
        }
        Note::LegacyAnswer(test) => Finding::note("answer-encoding", msg!(
            "The answer file of {} is in another encoding than UTF-8. A judge that compares bytes may refuse the accents.",
            "O arquivo de resposta de {} está em outra codificação que não UTF-8. Um juiz que compare bytes pode recusar os acentos.",
            escaped(test)
        )).with("test", test),
        Note::Edge(label, verdict) => Finding::note("edge-input", msg!(locale =>
            "Breaks on {} ({}). The statement does not settle this.",
            "Falha com {} ({}). O enunciado não trata desse caso.",
            label.get(locale), verdict.localize(locale).to_lowercase()
        )).with("verdict", verdict),
        Note::GivenInputIsEdge(rejection, trial) => Finding::note("unusual-input", msg!(locale =>
            "This is not an ordinary input ({}), so its result decides nothing: {}.",
            "Esta não é uma entrada comum ({}), então o resultado não decide nada: {}.",
            rejection.localize(locale), trial.verdict.localize(locale).to_lowercase()
        )).with("verdict", trial.verdict),
        Note::SlowReference(bytes) => Finding::note("slow-reference", msg!(locale =>
            "The reference ran out of time or memory on an input of {} bytes, so the search ended there. Larger inputs were not checked.",
            "A referência esgotou o tempo ou a memória em uma entrada de {} bytes, e a busca parou ali. Entradas maiores não foram conferidas.",
            locale.grouped(*bytes)
        )).with("bytes", bytes),
        Note::NothingGenerated(error) => Finding::note("nothing-generated", msg!(locale =>
            "Only the stored tests were run: {}", "Só os testes guardados foram executados: {}", error.localize(locale)
        )),
        Note::DoubtfulFormat(error) => Finding::note("format-contradicts-test", Message::new(|locale| error.localize(locale) + ".")),
    }
}

/// Why a failure is not as small as it could be, and what would help.
pub(crate) fn of_shrinking(shrinking: Shrinking) -> Option<Finding> {
    let message = match shrinking {
        Shrinking::Finished | Shrinking::Skipped => return None,
        Shrinking::OutOfTime => msg!(
            "Shrinking ran out of time; this is the best so far. --shrink-time gives it more.",
            "O tempo de redução acabou; esta é a menor entrada até aqui. --shrink-time dá mais tempo."
        ),
        Shrinking::NeedsValidator => msg!(
            "This is the smallest failing test. To shrink it, describe the input in an input.format file, and give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, descreva a entrada em um arquivo input.format e indique uma solução confiável com --against."
        ),
        Shrinking::NeedsReference => msg!(
            "This is the smallest failing test. To shrink it, give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, indique uma solução confiável com --against."
        ),
        Shrinking::Untrusted => msg!(
            "The test was not shrunk: the problem's validator or reference cannot run here, or disagrees with the test.",
            "O teste não foi reduzido: o validador ou a referência do problema não roda aqui ou discorda do teste."
        ),
    };
    Some(Finding::note("not-smallest", message).with("reason", shrinking))
}
