//! Notes: things worth knowing that change no verdict.

use gabarito_judge::{Finding, Habit, Note, Shrinking};
use gabarito_runner::Guard;

use super::{causes, faults};
use crate::exercises::Exercise;
use crate::language::grouped;
use crate::terminal::escaped;

pub fn note(note: &Note, exercise: Option<Exercise>) -> String {
    match note {
        Note::Habit(finding) => habit(finding, exercise),
        Note::LeftOut(file) => tr!(
            "{} does not compile. The program does not need it, so it was left out.",
            "{} não compila. O programa não precisa dele, então ficou de fora.",
            escaped(file)
        ),
        Note::Layout(cause) => {
            tr!(
                "{} A strict judge calls that a presentation error.",
                "{} Para um juiz rigoroso, isso é erro de apresentação.",
                causes::cause(cause, None)
            )
        }
        Note::FinalBlankLine if exercise == Some(Exercise::Camisetas) => tr!(
            "A blank line follows the last class. The statement can be read that way, but beecrowd 1258 wants none.",
            "Há uma linha em branco após a última turma. O enunciado admite essa leitura, mas o beecrowd 1258 não a aceita."
        ),
        Note::FinalBlankLine => tr!("A blank line follows the answer.", "Há uma linha em branco após a resposta."),
        Note::Edge(label, verdict) => tr!(
            "Breaks on {label} ({}). The statement does not settle this.",
            "Falha com {label} ({}). O enunciado não trata desse caso.",
            causes::verdict(*verdict).to_lowercase()
        ),
        Note::GivenInputIsEdge(rejection, trial) => tr!(
            "This is not an ordinary input ({}), so its result decides nothing: {}.",
            "Esta não é uma entrada comum ({}), então o resultado não decide nada: {}.",
            faults::rejection(rejection),
            causes::verdict(trial.verdict).to_lowercase()
        ),
        Note::SlowReference(bytes) => tr!(
            "The reference ran out of time or memory on an input of {} bytes, so the search ended there. Larger inputs were not checked.",
            "A referência esgotou o tempo ou a memória em uma entrada de {} bytes, e a busca parou ali. Entradas maiores não foram conferidas.",
            grouped(*bytes)
        ),
        Note::NothingGenerated(fault) => tr!(
            "Only the stored tests were run: {}",
            "Só os testes guardados foram executados: {}",
            faults::fault(fault)
        ),
        Note::MissingGuards(guards) => missing_guards(guards),
    }
}

pub fn missing_guards(guards: &[Guard]) -> String {
    let list = guards.iter().map(|&missing| guard(missing)).collect::<Vec<_>>().join("; ");
    tr!(
        "This system's sandbox cannot stop a program from: {list}.",
        "O isolamento deste sistema não impede um programa de: {list}."
    )
}

pub fn guard(guard: Guard) -> String {
    match guard {
        Guard::Files => tr!("reading or changing your files", "ler ou alterar seus arquivos"),
        Guard::Network => tr!("using the network", "usar a rede"),
        Guard::Signals => tr!("signalling other processes", "enviar sinais a outros processos"),
        Guard::Processes => tr!("hiding processes from the limits", "esconder processos dos limites"),
    }
}

fn habit(finding: &Finding, exercise: Option<Exercise>) -> String {
    let said = match &finding.habit {
        Habit::WindowsHeader(name) | Habit::WindowsFunction(name) => {
            tr!(
                "{name} exists only on Windows, and judges run Linux.",
                "{name} só existe no Windows, e os juízes usam Linux."
            )
        }
        Habit::WindowsCommand(name) => {
            tr!(
                "system(\"{name}\") is a Windows habit; remove it before you submit.",
                "system(\"{name}\") é um hábito do Windows; tire-o antes de submeter."
            )
        }
        Habit::VoidMain => tr!(
            "`void main` leaves the exit code to chance, and a judge wants 0.",
            "`void main` deixa o código de saída ao acaso, e o juiz exige 0."
        ),
        Habit::CppInC => tr!(
            "this header is C++, but the file is named as C; end its name with .cpp.",
            "este cabeçalho é de C++, mas o arquivo tem nome de C; termine o nome com .cpp."
        ),
        Habit::FlushesStdin => tr!(
            "fflush(stdin) is a Windows habit; on Linux it does not discard the rest of the line.",
            "fflush(stdin) é um hábito do Windows; no Linux ele não descarta o resto da linha."
        ),
        Habit::FlaggedCall(name) if exercise == Some(Exercise::Camisetas) => {
            tr!(
                "calls the library's {name}; the exercise asks for your own ShellSort.",
                "chama {name}, da biblioteca; o exercício pede um ShellSort seu."
            )
        }
        Habit::FlaggedCall(name) => tr!(
            "calls {}, which this problem asks you not to use.",
            "chama {}, que este problema pede para não usar.",
            escaped(name)
        ),
    };
    format!("{}: {said}", causes::place(&finding.file, finding.line))
}

/// Why a failure is not as small as it could be, and what would help.
pub fn shrinking(shrinking: Shrinking) -> Option<String> {
    Some(match shrinking {
        Shrinking::Finished | Shrinking::Skipped => return None,
        Shrinking::OutOfTime => tr!(
            "Shrinking ran out of time; this is the best so far. --shrink-time gives it more.",
            "O tempo de redução acabou; esta é a menor entrada até aqui. --shrink-time dá mais tempo."
        ),
        Shrinking::NeedsValidator => tr!(
            "This is the smallest failing test. To shrink it, describe the input in an input.format file, and give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, descreva a entrada em um arquivo input.format e indique uma solução confiável com --against."
        ),
        Shrinking::NeedsReference => tr!(
            "This is the smallest failing test. To shrink it, give a trusted solution with --against.",
            "Este é o menor teste que falha. Para reduzi-lo, indique uma solução confiável com --against."
        ),
        Shrinking::Untrusted => tr!(
            "The test was not shrunk: the problem's validator or reference cannot run here, or disagrees with the test.",
            "O teste não foi reduzido: o validador ou a referência do problema não roda aqui ou discorda do teste."
        ),
    })
}
