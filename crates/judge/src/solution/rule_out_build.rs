//! Making sure that a compile error is the program's own.

use crate::doubt::Doubt;
use crate::error::JudgeError;
use crate::problem::Problem;
use gabarito_runner::{BuildError, BuildOptions, Ending, Executor, Invocation, Limits, Program, Sources, regex};

/// Makes sure that what the compiler `said` is not about the course's flags, or a file that the course has.
pub(super) fn of_compile_error(
    executor: &dyn Executor,
    problem: &Problem,
    sources: &Sources,
    said: &str,
) -> Result<(), JudgeError> {
    if let Some(said) = flag_fault(executor, sources) {
        return Err(JudgeError::CourseSetup(said));
    }
    match missing_module(problem, said) {
        Some(file) => Err(Doubt::UnsuppliedFile(file.clone()).into()),
        None => Ok(()),
    }
}

/// What goes wrong with a program that does nothing, if the course's flags are enough to make it fail.
pub(super) fn flag_fault(executor: &dyn Executor, sources: &Sources) -> Option<String> {
    if sources.flags.is_empty() {
        return None;
    }
    let flags = sources.flags.clone();
    let program = Program::new(Sources { flags, ..Sources::trivial(sources.language)? }, BuildOptions::default());
    let limits = Limits { time: std::time::Duration::from_secs(10), ..Limits::default() };
    let said = match executor
        .build(&program)
        .and_then(|_| executor.run(&program, Invocation { limits, ..Invocation::default() }))
    {
        Ok(execution) if execution.ending == Ending::Exited(0) && execution.stdout.is_empty() => return None,
        Ok(execution) => execution.stderr_text().into_owned(),
        Err(BuildError::Rejected(said)) => said,
        // The machine's own faults are reported where they stop the solution.
        Err(_) => return None,
    };
    let first_line = said.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    Some(format!("{} ({first_line})", sources.flags.join(" ")))
}

/// The problem's own header or module that a compiler or a runtime `said` it could not find.
pub(super) fn missing_module<'p>(problem: &'p Problem, said: &str) -> Option<&'p String> {
    let not_found = regex!(
        r"(?x) ([\w.-]+):\ No\ such\ file         # GCC
             | ([\w.-]+)'\ file\ not\ found       # clang
             | No\ module\ named\ '(\w+)          # Python
             | symbol:\s+(?:class|variable)\ (\w+) # Java
             | Cannot\ find\ module\ '[./]*([\w.-]+) # Node"
    );
    let names: Vec<&str> = not_found
        .captures_iter(said)
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
        .collect();
    problem.loose_files.iter().find(|path| {
        let file = file_name(path);
        let module = file.rsplit_once('.').filter(|_| gabarito_runner::is_source_name(file)).map(|(stem, _)| stem);
        names.iter().any(|name| name.eq_ignore_ascii_case(file) || Some(*name) == module)
    })
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a text names this data file, or a program's source has the parts from which it would make that name.
pub(super) fn mentions(text: &str, file: &str) -> bool {
    let start = file.split(|found: char| found == '.' || found.is_ascii_digit()).next().unwrap_or_default();
    let ending = file.rfind('.').map_or("", |dot| &file[dot..]);
    let is_quoted = |part: &str| ['"', '\'', '/'].iter().any(|before| text.contains(&format!("{before}{part}")));
    let is_word = text.split(|found: char| found.is_whitespace() || "\"'/".contains(found)).any(|word| word == file);
    is_word || start.len() >= 3 && !ending.is_empty() && is_quoted(start) && text.contains(ending)
}
