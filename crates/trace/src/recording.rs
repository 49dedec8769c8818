//! Running a recorder, and reading what it logged.

use std::time::Duration;

use gabarito_judge::compare::readable;
use gabarito_judge::{
    Comparison, Failure, JudgeError, Role, Solution, Trial, Verdict, Words, keeping_printed, printed_len,
};
use gabarito_message::{Localize, Message, clipped, indented, msg};
use gabarito_runner::{BuildOptions, Ending, Execution, Invocation, Limits, Mode, Program};
use serde::Serialize;

use crate::copies;
use crate::log::{Entry, Frame, Log, Value};

/// The most steps that are kept: those nearest the failure.
const MAX_STEPS: usize = 1000;
/// A run that never ends repeats itself well before that, and gdb takes a second or two for a thousand.
const MAX_ENDLESS_STEPS: usize = 400;

/// A run, line by line.
#[derive(Clone, Debug, Serialize)]
pub struct Recording {
    /// The steps that were kept.
    pub steps: Vec<Step>,
    /// Every different value that the steps have.
    pub values: Vec<Value>,
    /// The index of the step that prints the first wrong character, or that ends the run badly or too early.
    pub first_wrong_step: Option<usize>,
    /// The name and the text of each source file.
    pub files: Vec<(String, String)>,
    /// The input.
    pub input: String,
    /// The answer, or nothing if it is not known.
    pub expected: String,
    /// What the program printed before the first step that was kept.
    pub earlier_output: String,
    /// What happens at the first wrong step.
    pub fault: Option<Message>,
    /// What to bear in mind about this recording.
    pub notes: Vec<Message>,
}

/// One line, about to run.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// Its file.
    pub file: String,
    /// Its number, from 1.
    pub line: usize,
    /// Names and values before it runs. `?` stands for what has no value yet.
    pub variables: Vec<(String, String)>,
    /// The names and values that are new once it has run.
    pub changes: Vec<(String, String)>,
    /// The functions that are running, outermost first. Of a deep stack, only the innermost.
    pub stack: Vec<String>,
    /// The same functions, with their variables.
    pub frames: Vec<Frame>,
    /// How many functions are running.
    pub depth: usize,
    /// How many characters of the input were read before it.
    pub read: usize,
    /// What it prints.
    pub output: String,
    /// Whether steps before it were left out.
    pub follows_gap: bool,
}

/// Records the solution's run on `input`, of which `failure` is the judged run if it failed.
pub fn record(solution: &Solution<'_>, input: &[u8], failure: Option<&Failure>) -> Result<Recording, Message> {
    if solution.problem.is_interactive() {
        return Err(msg!(
            "trace does not follow interactive problems; check shows their dialogue",
            "o trace não acompanha problemas interativos; o check mostra o diálogo deles"
        ));
    }
    if !solution.problem.running.uses_streams() {
        return Err(msg!(
            "trace does not follow problems whose input or output is a file",
            "o trace não acompanha problemas em que a entrada ou a saída é um arquivo"
        ));
    }
    let judged = failure.map(|failure| &failure.trial);
    let wrong_byte = judged
        .filter(|trial| !trial.needs_no_answer() && trial.verdict != Verdict::Accepted)
        .and_then(|trial| Some(trial.first_difference()?.1));
    let is_endless = judged.is_some_and(|trial| trial.needs_no_answer() && trial.verdict != Verdict::RuntimeError);
    // The steps show what is printed, also where only the written files are judged.
    let with_printed = keeping_printed(input);
    let (log, mut execution) = run(solution, with_printed.as_deref().unwrap_or(input), wrong_byte, is_endless)?;
    let stdout = &execution.stdout[..printed_len(&execution.stdout)].to_vec();
    if with_printed.is_some() {
        execution.stdout.drain(..stdout.len());
    }
    let steps = steps(solution, &log, input, stdout);
    let mut notes = Vec::new();
    if log.ending == "stopped" || steps.iter().any(|step| step.follows_gap) {
        notes.push(msg!(locale => "The run is long, so only part of it is kept: at most {} steps, near the failure.", "A execução é longa, então só parte dela foi guardada: no máximo {} passos, perto da falha.", locale.grouped(MAX_STEPS)));
    }
    let prints_otherwise = |trial: &Trial| !trial.needs_no_answer() && !trial.execution.stdout.starts_with(stdout);
    if with_printed.is_none() && judged.is_some_and(prints_otherwise) {
        notes.push(msg!(
            "This run prints something else than the one that was judged. That happens when a program uses memory that has no value, or that is not its own.",
            "Esta execução imprime algo diferente da que foi julgada. Isso acontece quando o programa usa memória sem valor, ou que não é dele."
        ));
    }
    let (first_wrong_step, fault) =
        failure.and_then(|failure| first_wrong(solution, failure, &log, &execution)).unzip();
    let parsed = solution.program.sources().parse();
    let own = parsed.iter().filter(|file| solution.program.sources().is_own(&file.name));
    let files = own.map(|file| (file.name.clone(), file.text().to_owned())).collect();
    let earlier_output = readable(&stdout[..log.steps[0].printed.min(stdout.len())]).into_owned();
    let expected = judged.map(|trial| readable(trial.expected.text()).into_owned()).unwrap_or_default();
    Ok(Recording {
        steps,
        values: log.values,
        first_wrong_step,
        files,
        input: readable(input).into_owned(),
        expected,
        earlier_output,
        fault,
        notes,
    })
}

fn run(
    solution: &Solution<'_>,
    input: &[u8],
    wrong_byte: Option<usize>,
    is_endless: bool,
) -> Result<(Log, Execution), Message> {
    let (sources, language) = (solution.program.sources(), solution.program.language());
    let (copy, mode) = match language.package_code {
        "c" | "cpp" => (copies::of_c(sources), Mode::Stepped),
        "python3" => (copies::of_python(sources), Mode::Judge),
        _ => {
            return Err(msg!(
                "trace follows C, C++ and Python programs, and this one is {}",
                "o trace acompanha programas em C, C++ e Python, e este é {}",
                language.name
            ));
        }
    };
    let uses_gdb = mode == Mode::Stepped;
    let program = Program::new(copy, BuildOptions { mode, ..solution.program.options() });
    solution.executor.build(&program).map_err(|error| JudgeError::Build(Role::Solution, error).to_message())?;
    let most = if is_endless { MAX_ENDLESS_STEPS } else { MAX_STEPS };
    let settings = format!("{most} {} {}", wrong_byte.unwrap_or(i32::MAX as usize), u8::from(is_endless));
    let usual = solution.problem.limits;
    // The recorder stops itself long before this.
    let limits =
        Limits { time: Duration::from_secs(60), memory: usual.memory + (512 << 20), scales_time: false, ..usual };
    let invocation = Invocation {
        input,
        limits,
        environment: &[("GABARITO_STEPS", &settings)],
        collect: Some("gabarito.steps"),
        is_debugged: uses_gdb,
        ..Invocation::default()
    };
    let execution = solution.run(&program, invocation).map_err(|error| error.to_message())?;
    match serde_json::from_slice::<Log>(&execution.collected) {
        Ok(log) if !log.steps.is_empty() => Ok((log, execution)),
        _ if uses_gdb => Err(msg!(
            "gdb could not follow the program. It must be a gdb with Python 3, on a system that allows debugging. It said:\n{}",
            "o gdb não conseguiu acompanhar o programa. É preciso um gdb com Python 3, em um sistema que permita depurar. Ele disse:\n{}",
            indented(&execution.stderr_text(), 8)
        )),
        _ => Err(msg!(
            "no line of the program was recorded\n{}",
            "nenhuma linha do programa foi registrada\n{}",
            indented(&execution.stderr_text(), 8)
        )),
    }
}

fn steps(solution: &Solution<'_>, log: &Log, input: &[u8], stdout: &[u8]) -> Vec<Step> {
    // The variables as each running function last had them, outermost first.
    let mut frames: Vec<&Entry> = Vec::new();
    let step = |(index, entry): (usize, _)| {
        let (entry, next): (&Entry, _) = (entry, log.steps.get(index + 1));
        frames.retain(|frame| frame.depth < entry.depth);
        frames.push(entry);
        let before = next.and_then(|next| frames.iter().rfind(|frame| frame.depth <= next.depth)).unwrap_or(&entry);
        let before = log.variables(before);
        let after = next.map_or_else(|| log.texts(&log.last), |next| log.variables(next));
        let end = entry.until.unwrap_or(next.map_or(stdout.len(), |next| next.printed));
        Step {
            file: solution.program.own_file(&entry.file).unwrap_or(&entry.file).to_owned(),
            line: entry.frames.last().map_or(0, |frame| frame.line),
            variables: log.variables(entry),
            changes: after
                .iter()
                .filter(|pair| !before.contains(pair) && !next.is_some_and(|next| next.gap))
                .cloned()
                .collect(),
            stack: entry.frames.iter().map(|frame| frame.name.clone()).collect(),
            frames: entry.frames.clone(),
            depth: entry.depth,
            read: readable(&input[..entry.read.min(input.len())]).chars().count(),
            output: readable(stdout.get(entry.printed..end).unwrap_or_default()).into_owned(),
            follows_gap: entry.gap,
        }
    };
    log.steps.iter().enumerate().map(step).collect()
}

/// By the recorded run's own output, which is what the steps show.
fn first_wrong(
    solution: &Solution<'_>,
    failure: &Failure,
    log: &Log,
    execution: &Execution,
) -> Option<(usize, Message)> {
    let (judged, last) = (&failure.trial, log.steps.len() - 1);
    if log.ending == "crashed" {
        let name = clipped(&log.crash, 120);
        return Some((last, msg!("The program crashes in this line: {name}", "O programa quebra nesta linha: {name}")));
    } else if judged.needs_no_answer() || judged.verdict == Verdict::Accepted {
        return None;
    }
    let ended = Execution { ending: Ending::Exited(0), ..execution.clone() };
    let trial = solution
        .assess(&judged.input, &judged.expected, ended, &failure.rules)
        .ok()
        .filter(|trial| trial.verdict != Verdict::Accepted)?;
    let (_, byte) = trial
        .first_difference()
        .filter(|_| matches!(failure.rules.comparison, Comparison::Words(Words { any_order: false, .. })))?;
    if let Some((name, _)) = gabarito_judge::written_file_at(&execution.stdout, byte) {
        let name = clipped(&name, 80);
        return Some((
            last,
            msg!(
                "The program ends here, and the file {name} is wrong.",
                "O programa termina aqui, e o arquivo {name} está errado."
            ),
        ));
    }
    if byte >= printed_len(&execution.stdout) {
        return (log.ending == "ended").then(|| {
            (
                last,
                msg!(
                    "The program ends here, and the answer goes on.",
                    "O programa termina aqui, e a resposta continua."
                ),
            )
        });
    }
    let step = log.steps.iter().rposition(|entry| entry.printed <= byte)?;
    if log.steps[step].until.is_some_and(|until| until <= byte) {
        let message = msg!(
            "The function returns here, and its result is the first that is wrong.",
            "A função retorna aqui, e o resultado dela é o primeiro errado."
        );
        return Some((step, message));
    }
    Some((step, msg!("This line prints the first wrong character.", "Esta linha imprime o primeiro caractere errado.")))
}
