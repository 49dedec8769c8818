//! A run that did not end with exit code 0.

use gabarito_judge::compare::words;
use gabarito_judge::{ExitCode, Match, Solution, Trial, Verdict};
use gabarito_message::{Message, clipped, escaped, msg};
use gabarito_runner::{Ending, Exception, MOST_SCRATCH_BYTES, MOST_SCRATCH_ENTRIES};

use crate::code::Code;
use crate::finding::Finding;

/// A run that ended with another exit code than the one that its test asks for.
pub(super) fn of_required_code(trial: &Trial, rule: ExitCode) -> Option<Finding> {
    let (ExitCode::Required(wanted), Ending::Exited(code)) = (rule, trial.execution.ending) else { return None };
    if trial.verdict != Verdict::RuntimeError || trial.exception.is_some() {
        return None;
    }
    let message = msg!(
        "The exit code is {code}, and this test wants {wanted}.",
        "O código de saída é {code}, e este teste exige {wanted}."
    );
    Some(Finding::pattern(Code::ExitCode, message))
}

pub(super) fn of_ending(solution: &Solution<'_>, trial: &Trial) -> Finding {
    let limits = solution.program.language().allowance(solution.limits(solution.time_limit(), trial.expected.text()));
    let mut printed = words(&trial.execution.stdout);
    let has_answered = trial.turns.is_none()
        && words(trial.expected.text()).next().is_some()
        && words(trial.expected.text()).all(|word| printed.next() == Some(word));
    let (code, message) = match (trial.execution.ending, &trial.exception) {
        _ if trial.verdict == Verdict::MemoryLimit => (
            Code::MemoryLimit,
            msg!(
                "The program needs more than {} MB of memory, stack included.",
                "O programa precisa de mais de {} MB de memória, contando a pilha.",
                solution.limits(solution.time_limit(), &[]).memory >> 20
            ),
        ),
        (Ending::TimeLimit | Ending::WallLimit | Ending::OutputLimit, _) if has_answered => (
            Code::NeverStops,
            msg!("The program prints the answer, but never stops.", "O programa imprime a resposta, mas nunca para."),
        ),
        (Ending::TimeLimit, _) => (
            Code::TimeLimit,
            msg!(locale =>
                "The program was still running after {} of CPU time.", "O programa ainda rodava após {} de CPU.", locale.seconds(limits.time)
            ),
        ),
        (Ending::WallLimit, _) => (
            Code::Idle,
            msg!(locale =>
                "The program was asleep or waiting, and had not ended after {}.", "O programa dormia ou esperava, e não terminou em {}.", locale.seconds(limits.wall_time())
            ),
        ),
        (Ending::OutputLimit | Ending::MemoryLimit, _) => (
            Code::OutputLimit,
            msg!("The program printed more than {} MB.", "O programa imprimiu mais de {} MB.", limits.output >> 20),
        ),
        (Ending::FileLimit, _) => (
            Code::FileLimit,
            msg!(
                "The program filled its folder: it may write {} MB there, in up to {MOST_SCRATCH_ENTRIES} files.",
                "O programa encheu a pasta dele: pode gravar {} MB ali, em até {MOST_SCRATCH_ENTRIES} arquivos.",
                MOST_SCRATCH_BYTES >> 20
            ),
        ),
        (Ending::TaskLimit, _) => (
            Code::TaskLimit,
            msg!("The program started too many processes or threads.", "O programa criou processos ou threads demais."),
        ),
        (_, Some(exception)) => return uncaught(solution, exception),
        (Ending::Signalled(number), None) => return signal(number),
        (Ending::Exited(code), None) if matches!(trial.matched, Match::Different(_) | Match::Unchecked) => (
            Code::ExitCode,
            msg!("The program ended with exit code {code}.", "O programa terminou com o código de saída {code}."),
        ),
        (Ending::Exited(code), None) => (
            Code::ExitCode,
            msg!(
                "The output is right, but the exit code is {code}; a judge wants 0.",
                "A saída está certa, mas o código de saída é {code}; o juiz exige 0."
            ),
        ),
    };
    Finding::pattern(code, message)
}

fn uncaught(solution: &Solution<'_>, exception: &Exception) -> Finding {
    let (name, frame) = (escaped(&exception.name), solution.program.own_frame(&exception.frames));
    let said =
        if exception.message.is_empty() { ".".into() } else { format!(": {}", clipped(&exception.message, 120)) };
    let message = msg!(locale =>
        "The program stopped with {name}{}{said}",
        "O programa parou com {name}{}{said}",
        frame.map(|(file, line)| format!(" {} {}", locale.pick("at", "em"), gabarito_message::place(file, line))).unwrap_or_default()
    );
    Finding::pattern(Code::Exception, message).with("kind", &exception.name).with("said", &exception.message)
}

fn signal(number: i32) -> Finding {
    let name = gabarito_runner::signal_name(number);
    let meaning = match name.as_str() {
        "SIGSEGV" => msg!(
            " (segmentation fault): it used memory that is not its own",
            " (falha de segmentação): usou memória que não é dele"
        ),
        "SIGFPE" => {
            msg!(": an arithmetic error, such as a division by zero", ": um erro aritmético, como uma divisão por zero")
        }
        "SIGABRT" => msg!(
            ": it aborted, as after a failed assertion or damaged memory",
            ": abortou, como após uma asserção falsa ou memória corrompida"
        ),
        "SIGILL" | "SIGTRAP" => msg!(
            ": it reached code that the compiler took to be unreachable",
            ": chegou a um trecho que o compilador julgou inalcançável"
        ),
        _ => Message::default(),
    };
    let message = msg!(locale => "The program was killed by {name}{}.", "O programa foi encerrado por {name}{}.", meaning.get(locale));
    Finding::pattern(Code::Signal, message).with("kind", name)
}
