//! The helper processes that start programs on gabarito's behalf.
//!
//! A child's peak memory includes its parent's, so programs are started by small helpers and not
//! by gabarito. A helper also outlives a killed gabarito just long enough to clean up.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, ExitCode, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, Weak};

use crate::execution::{Dialogue, Interaction};
use crate::execution::{Execution, Invocation, Limits};
use crate::os;
use crate::protocol::{self, Launch, Report, Request, Response};

const HELPER_FLAG: &str = "--internal-helper";
/// With this variable set, gabarito stands in for a shell that knows no command.
pub(crate) const NO_SHELL: &str = "GABARITO_NO_SHELL";

/// If this process was started as a helper, does that job. Call it first in `main`.
pub fn serve_if_helper() -> Option<ExitCode> {
    if cfg!(windows) && std::env::var_os(NO_SHELL).is_some() {
        return Some(ExitCode::from(127));
    }
    let is_helper = std::env::args_os().nth(1).is_some_and(|flag| flag == HELPER_FLAG);
    is_helper.then(|| os::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// Helpers that wait for work. Any number of threads may share it.
#[derive(Default)]
pub(crate) struct Pool {
    idle: Mutex<Vec<Helper>>,
    /// Of every helper, idle or busy.
    pipes: Mutex<Vec<Weak<RequestPipe>>>,
    /// Shared by every run, and held whole by one that must be alone.
    machine: RwLock<()>,
}

impl Pool {
    pub fn launch(&self, launch: Launch, limits: Limits, invocation: Invocation<'_>) -> io::Result<Execution> {
        self.with_helper(invocation.alone, |helper| {
            helper.ask(&request(launch, limits, &invocation), &[invocation])?;
            Ok(helper.hear()?.0)
        })
    }

    /// Runs a solution and its interactor.
    pub fn converse(
        &self,
        launches: [(Launch, Limits); 2],
        invocations: [Invocation<'_>; 2],
    ) -> io::Result<Interaction> {
        let [(own, own_limits), (other, other_limits)] = launches;
        let interactor = Some(Box::new(request(other, other_limits, &invocations[1])));
        self.with_helper(invocations[0].alone, |helper| {
            helper.ask(&Request { interactor, ..request(own, own_limits, &invocations[0]) }, &invocations)?;
            let (solution, dialogue) = helper.hear()?;
            Ok(Interaction { solution, interactor: helper.hear()?.0, dialogue: dialogue.unwrap_or_default() })
        })
    }

    fn with_helper<T>(&self, is_alone: bool, work: impl FnOnce(&mut Helper) -> io::Result<T>) -> io::Result<T> {
        let _alone = is_alone.then(|| self.machine.write());
        let _shared = (!is_alone).then(|| self.machine.read());
        let waiting = locked(&self.idle).pop().filter(|helper| locked(&helper.requests).is_some());
        let mut helper = waiting.map_or_else(|| self.new_helper(), Ok)?;
        let done = work(&mut helper)?;
        locked(&self.idle).push(helper);
        Ok(done)
    }

    fn new_helper(&self) -> io::Result<Helper> {
        let helper = Helper::start()?;
        locked(&self.pipes).push(Arc::downgrade(&helper.requests));
        Ok(helper)
    }

    /// Ends every helper, and with it the program that it runs.
    pub fn end_all(&self) {
        let pipes = std::mem::take(&mut *locked(&self.pipes));
        for pipe in pipes.iter().filter_map(Weak::upgrade) {
            locked(&pipe).take();
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn request(launch: Launch, limits: Limits, invocation: &Invocation<'_>) -> Request {
    Request {
        launch,
        limits,
        input_len: invocation.input.len() as u64,
        files: invocation.files.iter().map(|(name, bytes)| ((*name).to_owned(), bytes.len() as u64)).collect(),
        collect: invocation.collect.map(String::from),
        interactor: None,
    }
}

/// `None` once it is closed.
type RequestPipe = Mutex<Option<BufWriter<ChildStdin>>>;

struct Helper {
    // Dropped in this order: closing the pipes is what tells the process to end.
    requests: Arc<RequestPipe>,
    responses: BufReader<ChildStdout>,
    _process: Reaped,
}

struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

impl Helper {
    fn start() -> io::Result<Self> {
        let mut process =
            os::helper_command()?.arg(HELPER_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, responses) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let requests = Arc::new(Mutex::new(Some(BufWriter::new(requests))));
        Ok(Self { requests, responses: BufReader::new(responses), _process: Reaped(process) })
    }

    fn ask(&mut self, request: &Request, invocations: &[Invocation<'_>]) -> io::Result<()> {
        let mut pipe = locked(&self.requests);
        let requests = pipe.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        protocol::send(requests, request)?;
        for invocation in invocations {
            requests.write_all(invocation.input)?;
            invocation.files.iter().try_for_each(|(_, bytes)| requests.write_all(bytes))?;
        }
        requests.flush()
    }

    fn hear(&mut self) -> io::Result<(Execution, Option<Dialogue>)> {
        let response: Response = protocol::receive(&mut self.responses)?.ok_or(io::ErrorKind::UnexpectedEof)?;
        let report = response?;
        let [stdout, stderr, collected] = report.lens.map(|len| {
            let mut bytes = vec![0; len as usize];
            self.responses.read_exact(&mut bytes).map(|()| bytes)
        });
        let Report { ending, time, memory, shell_limit, dialogue, .. } = report;
        Ok((
            Execution {
                ending,
                stdout: as_on_judge(stdout?),
                stderr: as_on_judge(stderr?),
                collected: collected?,
                time,
                memory,
                shell_limit,
            },
            dialogue,
        ))
    }
}

/// What ends a line with CRLF on Windows ends it with LF on a judge.
fn as_on_judge(mut text: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) {
        text = (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n")).map(|at| text[at]).collect();
    }
    text
}
