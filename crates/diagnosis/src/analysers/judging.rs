//! What the judge noticed on its way.

use gabarito_judge::compare::readable;
use gabarito_judge::{Note, Problem, Shrinking};
use gabarito_message::{Localize, Message, escaped, indented, msg, quoted};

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
        Note::PyPy => Finding::note("pypy", msg!(
            "The program is too slow under the usual Python, so it was judged under PyPy, as contest judges do. Make sure that yours has it.",
            "O programa é lento demais no Python comum, então foi julgado no PyPy, como fazem os juízes de competição. Confira se o seu o tem."
        )),
        Note::Layout(trial, _) if trial.adds_final_blank_line() && problem.may_want_final_blank_line() => Finding::note("final-blank-line", msg!(
            "The output ends with a blank line, which a copied example would not show. See whether the statement asks for one after the last case too.",
            "A saída termina com uma linha em branco, que um exemplo copiado não mostraria. Veja se o enunciado pede uma também depois do último caso."
        )),
        Note::Layout(trial, origin) => {
            let fault = of_layout(trial.expected.text(), &trial.execution.stdout, origin).finding;
            let message = msg!(locale => "{} A strict judge calls that a presentation error.", "{} Para um juiz rigoroso, isso é erro de apresentação.", fault.message.get(locale));
            Finding { values: fault.values, ..Finding::note(&fault.code, message) }
        }
        Note::FinalBlankLine => {
            let usual = || msg!("A blank line follows the answer.", "Há uma linha em branco após a resposta.");
            Finding::note("final-blank-line", problem.hints.and_then(|hints| hints.final_blank_line()).unwrap_or_else(usual))
        }
        Note::AssumedEncoding(test) => Finding::note("answer-encoding", msg!(
            "The test {} is not in Unicode, and was read as Windows-1252. If it is in another encoding, name that with --encoding. A judge that compares bytes may refuse the accents.",
            "O teste {} não está em Unicode, e foi lido como Windows-1252. Se está em outra codificação, indique-a com --encoding. Um juiz que compare bytes pode recusar os acentos.",
            escaped(test)
        )).with("test", test),
        Note::VplPrompts => Finding::note("vpl-prompts", msg!(
            "What the program prints to ask for input was left out. VPL drops it too, unless it comes after VPL has typed the last line, so it is safer to remove it.",
            "O que o programa imprime para pedir a entrada foi descartado. O VPL também o descarta, a menos que saia depois de ele digitar a última linha, então é mais seguro tirá-lo."
        )),
        Note::UsesFiles(input, output) => {
            let input = input.as_deref().map_or(msg!("standard input", "a entrada padrão"), |name| Message::new(|_| quoted(name)));
            let output = output.as_deref().map_or(msg!("standard output", "a saída padrão"), |name| Message::new(|_| quoted(name)));
            Finding::note("uses-files", msg!(locale =>
                "In this problem the input is {}, and the output is {}.",
                "Neste problema a entrada é {}, e a saída é {}.",
                input.get(locale), output.get(locale)
            ))
        }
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
            "The reference ran out of time or memory on an input of {} bytes, so from there on only crashes and limits were sought, and no answer was checked.",
            "A referência esgotou o tempo ou a memória em uma entrada de {} bytes, então dali em diante só se procurou por erros de execução e limites, e nenhuma resposta foi conferida.",
            locale.grouped(*bytes)
        )).with("bytes", bytes),
        Note::NothingGenerated(error) => Finding::note("nothing-generated", msg!(locale =>
            "Only the stored tests were run: {}", "Só os testes guardados foram executados: {}", error.localize(locale)
        )),
        Note::Guessed(Some(meaning)) => Finding::note("guessed-format", msg!(locale =>
            "From the tests, the input was taken to be: {}. That is a guess; an input.format file would settle it.",
            "Pelos testes, a entrada foi entendida assim: {}. É um palpite; um arquivo input.format tiraria a dúvida.",
            meaning.get(locale)
        )),
        Note::Guessed(None) => Finding::note("guessed-format", msg!(
            "Inputs were made from input.format, which is a draft. Hold it against the statement, and delete its line `draft`.",
            "As entradas vieram de input.format, que é um rascunho. Confira-o com o enunciado, e apague a linha `draft`."
        )),
        Note::GuessLacksEnd => Finding::note("guess-lacks-end", msg!(
            "The search for new inputs stopped: the guessed ones lack something that ends the examples, perhaps a special last value. Describe the input in an input.format file to go on.",
            "A busca por novas entradas parou: nas que foram adivinhadas falta algo que encerra os exemplos, talvez um último valor especial. Descreva a entrada em um arquivo input.format para continuar."
        )),
        Note::SearchCutShort(time, runs) => Finding::note("search-cut-short", msg!(
            "New inputs took over {} s, so some were left out; the smallest and the largest were tried. To try them all, add --runs {runs}.",
            "As novas entradas levaram mais de {} s, então algumas ficaram de fora; a menor e as maiores foram testadas. Para testar todas, acrescente --runs {runs}.",
            time.as_secs()
        )).with("runs", runs),
        Note::Mutated => Finding::note("guessed-format", msg!(
            "No shape fits the tests, so new inputs are only the tests with some numbers changed. An input.format file would allow more.",
            "Nenhum formato serve para os testes, então as novas entradas são só os testes com alguns números trocados. Um arquivo input.format permitiria mais."
        )),
        Note::Unanswered(is_sanitized) => Finding::note("no-reference", msg!(locale =>
            "With no trusted solution, only {} were sought in new inputs, and not wrong answers. A slow but sure solution is enough to seek those: give it with --against.",
            "Sem uma solução confiável, nas novas entradas só se procurou por {}, e não por respostas erradas. Para procurá-las basta uma solução lenta, mas segura: indique-a com --against.",
            if *is_sanitized { locale.pick("crashes, overruns, overflow and slowness", "erros de execução, acessos fora de vetores, estouros e lentidão") } else { locale.pick("crashes and slowness", "erros de execução e lentidão") }
        )),
        Note::RestsOnFormat => Finding::note("rests-on-format", msg!(
            "This assumes that a judge may send any input that the problem's format allows. If the statement promises more, such as that an answer always exists, check that this input keeps that promise.",
            "Isto supõe que o juiz pode mandar qualquer entrada que o formato do problema permita. Se o enunciado promete mais, como sempre haver resposta, confira se esta entrada cumpre a promessa."
        )),
        Note::Output(output) => Finding::note("no-answer", msg!(
            "No answer to this input is known, so the output was not judged. It is:\n{}",
            "Não se conhece a resposta desta entrada, então a saída não foi julgada. Ela é:\n{}",
            indented(&readable(output), 20)
        )),
        Note::FarValues(trial) => Finding::note("far-values", msg!(
            "With values far beyond the tests', as in {}, the program and the reference differ. See whether the statement allows those.",
            "Com valores muito além dos que há nos testes, como em {}, o programa e a referência divergem. Veja se o enunciado os permite.",
            quoted(readable(&trial.input).trim_end())
        )).with("input", readable(&trial.input)),
        Note::DependsOnOrder(trial) => Finding::note("depends-on-order", msg!(
            "With an example's cases in the opposite order, their answers change. If each case stands alone, something is kept from one to the next.",
            "Com os casos de um exemplo na ordem inversa, as respostas deles mudam. Se cada caso é independente, algo fica de um para o outro."
        )).with("input", readable(&trial.input)),
        Note::DoubtfulFormat(error) => Finding::note("format-contradicts-test", Message::new(|locale| error.localize(locale) + ".")),
    }
}

/// Why a failure is not as small as it could be, and what would help.
pub(crate) fn of_shrinking(shrinking: Shrinking) -> Option<Finding> {
    let message = match shrinking {
        Shrinking::Finished | Shrinking::Skipped | Shrinking::Guessed => return None,
        Shrinking::OutOfTime => msg!(
            "Shrinking ran out of time; this is the best so far. --shrink-time gives it more.",
            "O tempo de redução acabou; esta é a menor entrada até aqui. --shrink-time dá mais tempo."
        ),
        Shrinking::NeedsValidator => msg!(
            "This is the smallest failing test. To shrink it, describe the input in an input.format file, and give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, descreva a entrada em um arquivo input.format e indique uma solução confiável com --against."
        ),
        Shrinking::NeedsReference => msg!(
            "This is the smallest failing test. To shrink it, give a trusted solution with --against; an input.format file makes the result sure.",
            "Este é o menor teste que falha. Para reduzi-lo, indique uma solução confiável com --against; um arquivo input.format torna o resultado garantido."
        ),
        Shrinking::Untrusted => msg!(
            "The test was not shrunk: the problem's reference cannot run here, disagrees with the test, or has a defect.",
            "O teste não foi reduzido: a referência do problema não roda aqui, discorda do teste ou tem um defeito."
        ),
        Shrinking::ValidatorRefuses => msg!(
            "The test was not shrunk: a validator of the problem's cannot run here, or refuses a stored test. `gabarito validate` on this input says which.",
            "O teste não foi reduzido: um validador do problema não roda aqui, ou recusa um teste guardado. `gabarito validate` com esta entrada diz qual."
        ),
    };
    Some(Finding::note("not-smallest", message).with("reason", shrinking))
}
