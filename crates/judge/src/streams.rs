//! Giving a program its input, and taking its output, where the problem has them.

use gabarito_runner::{Execution, Invocation};

use crate::error::JudgeError;
use crate::kind::Running;

/// The runner brings back no more of a file than this.
const MAX_OUTPUT_FILE_BYTES: usize = 4 << 20;

/// Calls `run` with the input where the problem puts it. The result has the output as its standard output.
pub(crate) fn run_as(
    running: &Running,
    mut invocation: Invocation<'_>,
    run: impl FnOnce(Invocation<'_>) -> Result<Execution, JudgeError>,
) -> Result<Execution, JudgeError> {
    let Running::Files { input, output } = running else { return run(invocation) };
    let mut files = invocation.files.to_vec();
    if let Some(name) = input {
        files.push((name, std::mem::take(&mut invocation.input)));
    }
    let mut execution = run(Invocation { files: &files, collect: output.as_deref(), ..invocation })?;
    let Some(name) = output else { return Ok(execution) };
    if execution.collected.len() >= MAX_OUTPUT_FILE_BYTES {
        return Err(JudgeError::Doubt(crate::doubt::Doubt::LargeOutputFile(name.clone(), MAX_OUTPUT_FILE_BYTES)));
    }
    execution.stdout = std::mem::take(&mut execution.collected);
    Ok(execution)
}
