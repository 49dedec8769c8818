//! Giving a program its input, and taking its output, where the problem has them.

use std::borrow::Cow;

use gabarito_runner::{Execution, Invocation};

use crate::doubt::Doubt;
use crate::error::JudgeError;
use crate::kind::Running;
use crate::setup::{DataFile, Setup, Supplies, add_file, split_input};

/// The runner brings back no more of a file than this.
const MAX_OUTPUT_FILE_BYTES: usize = 4 << 20;

/// Calls `run` with the input where the problem puts it. The result has the output as its standard output.
pub(crate) fn run_as(
    running: &Running,
    supplies: &Supplies,
    invocation: Invocation<'_>,
    run: impl FnOnce(Invocation<'_>) -> Result<Execution, JudgeError>,
) -> Result<Execution, JudgeError> {
    let (input, lines) = if supplies.has_setups { split_input(invocation.input) } else { (invocation.input, &[][..]) };
    let setup = Setup::of(lines);
    let own = setup.files.as_ref().and_then(|names| supplies.of_tests.get(names));
    let mut data = Vec::new();
    for file in supplies.shared.iter().chain(own.into_iter().flatten()) {
        data.push((file.name.as_str(), file.content(setup.is_as_saved)?));
    }
    let mut files = invocation.files.to_vec();
    files.extend(data.iter().map(|(name, bytes)| (*name, bytes.as_ref())));
    let collect = Vec::from_iter(setup.writes.iter().map(String::as_str).chain(invocation.collect)).join(" ");
    let whole = Invocation {
        input,
        arguments: &setup.arguments,
        files: &files,
        collect: Some(collect.as_str()).filter(|names| !names.is_empty()),
        ..invocation
    };
    let mut execution = with_named_streams(running, whole, run)?;
    if setup.ignores_printed {
        execution.stdout.clear();
    }
    let collected = std::mem::take(&mut execution.collected);
    // The last part is the caller's own file, or else the last that the test names.
    let mut parts = collected.splitn(setup.writes.len() + usize::from(invocation.collect.is_some()), |&byte| byte == 0);
    for name in &setup.writes {
        let content = within_limit(name, parts.next().unwrap_or_default())?;
        // On Windows, a file that is opened as text gets that system's line ends.
        let content = Vec::from_iter(content.iter().copied().filter(|&byte| !cfg!(windows) || byte != b'\r'));
        add_file(&mut execution.stdout, name, &content);
    }
    execution.collected = parts.next().unwrap_or_default().to_vec();
    Ok(execution)
}

fn with_named_streams(
    running: &Running,
    mut invocation: Invocation<'_>,
    run: impl FnOnce(Invocation<'_>) -> Result<Execution, JudgeError>,
) -> Result<Execution, JudgeError> {
    let Running::Files { input, output } = running else { return run(invocation) };
    let mut files = invocation.files.to_vec();
    if let Some(name) = input {
        files.push((name, std::mem::take(&mut invocation.input)));
    }
    let Some(name) = output else { return run(Invocation { files: &files, ..invocation }) };
    let collect = Vec::from_iter([name.as_str()].into_iter().chain(invocation.collect)).join(" ");
    let mut execution = run(Invocation { files: &files, collect: Some(&collect), ..invocation })?;
    let collected = std::mem::take(&mut execution.collected);
    let mut parts = collected.splitn(1 + usize::from(invocation.collect.is_some()), |&byte| byte == 0);
    execution.stdout = within_limit(name, parts.next().unwrap_or_default())?.to_vec();
    execution.collected = parts.next().unwrap_or_default().to_vec();
    Ok(execution)
}

fn within_limit<'a>(name: &str, content: &'a [u8]) -> Result<&'a [u8], JudgeError> {
    if content.len() >= MAX_OUTPUT_FILE_BYTES {
        return Err(Doubt::LargeOutputFile(name.into(), MAX_OUTPUT_FILE_BYTES).into());
    }
    Ok(content)
}

impl DataFile {
    /// Unicode text is given as a test's input is, in UTF-8 with LF line ends. Anything else keeps its bytes.
    pub(crate) fn content(&self, is_as_saved: bool) -> Result<Cow<'_, [u8]>, JudgeError> {
        if is_as_saved || !matches!(self.blob.legacy(), Ok(None)) {
            return self.blob.bytes();
        }
        Ok(self.blob.text()?.into_bytes().into())
    }
}
