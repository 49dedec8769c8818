//! What the judge noticed on its way.

use gabarito_judge::Trial;
use gabarito_judge::compare::readable;
use gabarito_judge::{Note, Objection, Problem};
use gabarito_message::indented;
use gabarito_message::{Localize, Message, escaped, msg, quoted};

use crate::code::Code;
use crate::evidence::Submission;
use crate::evidence::of_layout;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[
        Code::FileLeftOut,
        Code::OnlineJudge,
        Code::Pypy,
        Code::FinalBlankLine,
        Code::AnswerEncoding,
        Code::VplPrompts,
        Code::UsesFiles,
        Code::EdgeInput,
        Code::UnusualInput,
        Code::SlowReference,
        Code::NothingGenerated,
        Code::GuessedFormat,
        Code::GuessLacksEnd,
        Code::SearchCutShort,
        Code::NoReference,
        Code::RestsOnFormat,
        Code::NoAnswer,
        Code::FarValues,
        Code::DependsOnOrder,
        Code::OpinionDropped,
        Code::OpinionsAgree,
        Code::FormatContradictsTest,
    ],
    stage: Stage::Source,
    needs: &[],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    for note in &submission.judgement.notes {
        findings.remark(finding_of(note, submission.check.problem));
    }
}

fn finding_of(note: &Note, problem: &Problem) -> Finding {
    let plain = |code| Finding::note(code, words_for(note, problem));
    match note {
        Note::LeftOut(file) => plain(Code::FileLeftOut).with("name", file),
        Note::OnlineJudge(is_defined) => plain(Code::OnlineJudge).with("defined", is_defined),
        Note::PyPy => plain(Code::Pypy),
        Note::FinalBlankLine => plain(Code::FinalBlankLine),
        Note::Layout(trial, _) if may_be_wanted(trial, problem) => plain(Code::FinalBlankLine),
        Note::Layout(trial, origin) => {
            let fault = of_layout(trial.expected.text(), &trial.execution.stdout, origin).finding;
            Finding { values: fault.values, ..plain(fault.code) }
        }
        Note::AssumedEncoding(test) => plain(Code::AnswerEncoding).with("test", test),
        Note::VplPrompts => plain(Code::VplPrompts),
        Note::UsesFiles(..) => plain(Code::UsesFiles),
        Note::Edge(_, verdict) => plain(Code::EdgeInput).with("verdict", verdict),
        Note::GivenInputIsEdge(_, trial) => plain(Code::UnusualInput).with("verdict", trial.verdict),
        Note::SlowReference(bytes) => plain(Code::SlowReference).with("bytes", bytes),
        Note::NothingGenerated(_) => plain(Code::NothingGenerated),
        Note::Guessed(_) | Note::VariedCalls | Note::Mutated => plain(Code::GuessedFormat),
        Note::GuessLacksEnd => plain(Code::GuessLacksEnd),
        Note::SearchCutShort(_, runs) => plain(Code::SearchCutShort).with("runs", runs),
        Note::Unanswered(_) => plain(Code::NoReference),
        Note::RestsOnFormat => plain(Code::RestsOnFormat),
        Note::Output(_) => plain(Code::NoAnswer),
        Note::FarValues(trial) => plain(Code::FarValues).with("input", readable(&trial.input)),
        Note::DependsOnOrder(trial) => plain(Code::DependsOnOrder).with("input", readable(&trial.input)),
        Note::OpinionDropped(name, _) => plain(Code::OpinionDropped).with("name", name),
        Note::OpinionsAgree(_, inputs) => plain(Code::OpinionsAgree).with("inputs", inputs),
        Note::DoubtfulFormat(_) => plain(Code::FormatContradictsTest),
    }
}

/// Whether the fault is a final blank line that the statement may ask for.
fn may_be_wanted(trial: &Trial, problem: &Problem) -> bool {
    trial.adds_final_blank_line() && problem.may_want_final_blank_line()
}

fn words_for(note: &Note, problem: &Problem) -> Message {
    match note {
        Note::LeftOut(file) => msg!(
            "{} does not compile. The program does not need it, so it was left out.",
            "{} não compila. O programa não precisa dele, então ficou de fora.",
            escaped(file)
        ),
        Note::OnlineJudge(true) => msg!(
            "The program passed with ONLINE_JUDGE defined. Some judges do not define it; make sure that yours does.",
            "O programa passou com ONLINE_JUDGE definido. Alguns juízes não o definem; confira se o seu define."
        ),
        Note::OnlineJudge(false) => msg!(
            "The program passes only with ONLINE_JUDGE undefined. Some judges define it; make sure that yours does not.",
            "O programa só passa com ONLINE_JUDGE indefinido. Alguns juízes o definem; confira se o seu não define."
        ),
        Note::PyPy => msg!(
            "The program is too slow under the usual Python, so it was judged under PyPy, as contest judges do. Make sure that yours has it.",
            "O programa é lento demais no Python comum, então foi julgado no PyPy, como fazem os juízes de competição. Confira se o seu o tem."
        ),
        Note::Layout(trial, _) if may_be_wanted(trial, problem) => msg!(
            "The output ends with a blank line, which a copied example would not show. See whether the statement asks for one after the last case too.",
            "A saída termina com uma linha em branco, que um exemplo copiado não mostraria. Veja se o enunciado pede uma também depois do último caso."
        ),
        Note::Layout(trial, origin) => {
            let fault = of_layout(trial.expected.text(), &trial.execution.stdout, origin).finding;
            msg!(locale =>
                "{} A strict judge calls that a presentation error.",
                "{} Para um juiz rigoroso, isso é erro de apresentação.",
                fault.message.get(locale)
            )
        }
        Note::FinalBlankLine => {
            let usual = || msg!("A blank line follows the answer.", "Há uma linha em branco após a resposta.");
            problem.hints.and_then(|hints| hints.final_blank_line()).unwrap_or_else(usual)
        }
        Note::AssumedEncoding(test) => msg!(
            "The test {} is not in Unicode, and was read as Windows-1252. If it is in another encoding, name that with --encoding. A judge that compares bytes may refuse the accents.",
            "O teste {} não está em Unicode, e foi lido como Windows-1252. Se está em outra codificação, indique-a com --encoding. Um juiz que compare bytes pode recusar os acentos.",
            escaped(test)
        ),
        Note::VplPrompts => msg!(
            "What the program prints to ask for input was left out. VPL drops it too, unless it comes after VPL has typed the last line, so it is safer to remove it.",
            "O que o programa imprime para pedir a entrada foi descartado. O VPL também o descarta, a menos que saia depois de ele digitar a última linha, então é mais seguro tirá-lo."
        ),
        Note::UsesFiles(input, output) => {
            let named = |name: &String| Message::new(|_| quoted(name));
            let input = input.as_ref().map_or(msg!("standard input", "a entrada padrão"), named);
            let output = output.as_ref().map_or(msg!("standard output", "a saída padrão"), named);
            msg!(locale =>
                "In this problem the input is {}, and the output is {}.",
                "Neste problema a entrada é {}, e a saída é {}.",
                input.get(locale), output.get(locale)
            )
        }
        Note::Edge(label, verdict) => msg!(locale =>
            "Breaks on {} ({}). The statement does not settle this.",
            "Falha com {} ({}). O enunciado não trata desse caso.",
            label.get(locale), verdict.localize(locale).to_lowercase()
        ),
        Note::GivenInputIsEdge(rejection, trial) => msg!(locale =>
            "This is not an ordinary input ({}), so its result decides nothing: {}.",
            "Esta não é uma entrada comum ({}), então o resultado não decide nada: {}.",
            rejection.localize(locale), trial.verdict.localize(locale).to_lowercase()
        ),
        Note::SlowReference(bytes) => msg!(locale =>
            "The reference ran out of time or memory on an input of {} bytes, so from there on only crashes and limits were sought, and no answer was checked.",
            "A referência esgotou o tempo ou a memória em uma entrada de {} bytes, então dali em diante só se procurou por erros de execução e limites, e nenhuma resposta foi conferida.",
            locale.grouped(*bytes)
        ),
        Note::NothingGenerated(error) => msg!(locale =>
            "Only the stored tests were run: {}",
            "Só os testes guardados foram executados: {}",
            error.localize(locale)
        ),
        Note::Guessed(Some(meaning)) => msg!(locale =>
            "From the tests, the input was taken to be: {}. That is a guess; an input.format file would settle it.",
            "Pelos testes, a entrada foi entendida assim: {}. É um palpite; um arquivo input.format tiraria a dúvida.",
            meaning.get(locale)
        ),
        Note::Guessed(None) => msg!(
            "Inputs were made from input.format, which is a draft. Hold it against the statement, and delete its line `draft`.",
            "As entradas vieram de input.format, que é um rascunho. Confira-o com o enunciado, e apague a linha `draft`."
        ),
        Note::GuessLacksEnd => msg!(
            "The search for new inputs stopped: the guessed ones lack something that ends the examples, perhaps a special last value. Describe the input in an input.format file to go on.",
            "A busca por novas entradas parou: nas que foram adivinhadas falta algo que encerra os exemplos, talvez um último valor especial. Descreva a entrada em um arquivo input.format para continuar."
        ),
        Note::SearchCutShort(time, runs) => msg!(
            "New inputs took over {} s, so some were left out; the smallest and the largest were tried. To try them all, add --runs {runs}.",
            "As novas entradas levaram mais de {} s, então algumas ficaram de fora; a menor e as maiores foram testadas. Para testar todas, acrescente --runs {runs}.",
            time.as_secs()
        ),
        Note::VariedCalls => msg!(
            "New calls were made with arguments like those of the tests. That is a guess: see whether the statement allows them.",
            "Novas chamadas foram feitas com argumentos parecidos com os dos testes. É um palpite: veja se o enunciado os permite."
        ),
        Note::Mutated => msg!(
            "No shape fits the tests, so new inputs are only the tests with some numbers changed. An input.format file would allow more.",
            "Nenhum formato serve para os testes, então as novas entradas são só os testes com alguns números trocados. Um arquivo input.format permitiria mais."
        ),
        Note::Unanswered(is_sanitized) => msg!(locale =>
            "With no trusted solution, only {} were sought in new inputs, and not wrong answers. To seek those, give any other solution with --opinion, or one that you trust with --against.",
            "Sem uma solução confiável, nas novas entradas só se procurou por {}, e não por respostas erradas. Para procurá-las, indique qualquer outra solução com --opinion, ou uma em que você confia com --against.",
            if *is_sanitized { locale.pick("crashes, overruns, overflow and slowness", "erros de execução, acessos fora de vetores, estouros e lentidão") } else { locale.pick("crashes and slowness", "erros de execução e lentidão") }
        ),
        Note::RestsOnFormat => msg!(
            "This assumes that a judge may send any input that the problem's format allows. If the statement promises more, such as that an answer always exists, check that this input keeps that promise.",
            "Isto supõe que o juiz pode mandar qualquer entrada que o formato do problema permita. Se o enunciado promete mais, como sempre haver resposta, confira se esta entrada cumpre a promessa."
        ),
        Note::Output(output) => msg!(
            "No answer to this input is known, so the output was not judged. It is:\n{}",
            "Não se conhece a resposta desta entrada, então a saída não foi julgada. Ela é:\n{}",
            indented(&readable(output), 20)
        ),
        Note::FarValues(trial) => msg!(
            "With values far beyond the tests', as in {}, the program and the reference differ. See whether the statement allows those.",
            "Com valores muito além dos que há nos testes, como em {}, o programa e a referência divergem. Veja se o enunciado os permite.",
            quoted(readable(&trial.input).trim_end())
        ),
        Note::DependsOnOrder(_) => msg!(
            "With an example's cases in the opposite order, their answers change. If each case stands alone, something is kept from one to the next.",
            "Com os casos de um exemplo na ordem inversa, as respostas deles mudam. Se cada caso é independente, algo fica de um para o outro."
        ),
        Note::OpinionDropped(name, objection) => msg!(locale =>
            "The opinion {} was left out: {}.",
            "A opinião {} ficou de fora: {}.",
            escaped(name), words_for_objection(objection).get(locale)
        ),
        Note::OpinionsAgree(count, _) => msg!(locale =>
            "{} as your program does on the small inputs tried. That is no proof: two programs can share a mistake.",
            "{} o mesmo que o seu programa nas entradas pequenas testadas. Isso não é prova: dois programas podem ter o mesmo erro.",
            locale.counted(*count, "opinion answers|opinions answer", "opinião responde|opiniões respondem")
        ),
        Note::DoubtfulFormat(error) => Message::new(|locale| error.localize(locale) + "."),
    }
}

fn words_for_objection(objection: &Objection) -> Message {
    match objection {
        Objection::DoesNotBuild => msg!("it does not compile here", "ela não compila aqui"),
        Objection::FailsTest(test) => msg!("it fails {}", "ela erra {}", escaped(test)),
        Objection::Refuted(file) => {
            msg!("it goes against your answer in {}", "ela contraria a sua resposta em {}", escaped(file))
        }
    }
}
