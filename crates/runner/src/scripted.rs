//! A platform whose programs follow a script, to test limits and serving with no clock and no process.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::execution::{Ending, Limits, ShellLimit};
use crate::platform::{Finished, Platform, Process, Usage};
use crate::protocol::{self, Launch, Report, Request, Response};

/// Echoes its input, shows one usage at each look, and then ends by itself.
#[derive(Clone)]
struct Script {
    looks: Vec<Usage>,
    queued: Duration,
    ending: Ending,
    shell_limits: Vec<ShellLimit>,
}

impl Platform for Script {
    type Process = Self;

    fn spawn(&self, request: &Request, _scratch: &Path, mut stdin: File, mut stdout: File) -> io::Result<Self> {
        if request.launch.command.is_empty() {
            return Err(io::ErrorKind::StorageFull.into());
        }
        io::copy(&mut stdin, &mut stdout).map(|_| self.clone())
    }

    fn shell_limits(&self) -> Vec<ShellLimit> {
        self.shell_limits.clone()
    }
}

impl Process for Script {
    fn wait(&mut self, _timeout: Duration) -> io::Result<bool> {
        Ok(self.looks.is_empty())
    }

    fn usage(&mut self) -> Usage {
        self.looks.remove(0)
    }

    fn time_queued(&self) -> Duration {
        self.queued
    }

    fn finish(self) -> io::Result<Finished> {
        let may_lack_stack = self.ending == SEGFAULT;
        Ok(Finished { ending: self.ending, usage: Usage::default(), stderr: Vec::new(), may_lack_stack })
    }
}

const SEGFAULT: Ending = Ending::Signalled(11);

fn script(looks: &[Usage]) -> Script {
    Script { looks: looks.to_vec(), queued: Duration::ZERO, ending: Ending::Exited(0), shell_limits: Vec::new() }
}

/// A request with one file, `a/b`, which is also collected.
fn request(command: &[&str], input: &[u8]) -> Vec<u8> {
    let launch = Launch { command: command.iter().map(|&word| word.into()).collect(), ..Launch::default() };
    let (limits, files) = (Limits { output: 10, ..Limits::default() }, vec![("a/b".into(), 4)]);
    let mut bytes = Vec::new();
    let request =
        Request { launch, limits, input_len: input.len() as u64, files, collect: Some("a/b".into()), interactor: None };
    protocol::send(&mut bytes, &request).and_then(|()| bytes.write_all(&[input, b"file"].concat())).unwrap();
    bytes
}

fn report(script: &Script, input: &[u8]) -> Report {
    let mut responses = Vec::new();
    crate::serve::serve(script, request(&["run"], input).as_slice(), &mut responses).unwrap();
    protocol::receive::<Response>(&mut responses.as_slice()).unwrap().unwrap().unwrap()
}

#[test]
fn each_limit_ends_a_run_only_once_it_is_passed() {
    let (limits, none) = (Limits::default(), Usage::default());
    let step = Duration::from_millis(1);
    let cases = [
        (Usage { time: limits.time, ..none }, Usage { time: limits.time + step, ..none }, Ending::TimeLimit),
        (Usage { memory: limits.memory, ..none }, Usage { memory: limits.memory + 1, ..none }, Ending::MemoryLimit),
        (Usage { processes: 64, ..none }, Usage { processes: 65, ..none }, Ending::TaskLimit),
        (
            Usage { elapsed: limits.wall_time(), ..none },
            Usage { elapsed: limits.wall_time() + step, ..none },
            Ending::WallLimit,
        ),
    ];
    for (within, past, ending) in cases {
        assert_eq!(report(&script(&[within]), b"").ending, Ending::Exited(0));
        assert_eq!(report(&script(&[within, past]), b"").ending, ending);
    }
    assert_eq!(report(&script(&[]), b"0123456789").ending, Ending::Exited(0));
    assert_eq!(report(&script(&[]), b"0123456789+").ending, Ending::OutputLimit);
}

#[test]
fn waiting_for_a_core_is_not_idling() {
    let late = script(&[Usage { elapsed: Duration::from_secs(9), ..Usage::default() }]);
    assert_eq!(report(&Script { queued: Duration::from_secs(7), ..late.clone() }, b"").ending, Ending::Exited(0));
    assert_eq!(report(&Script { queued: Duration::from_secs(5), ..late }, b"").ending, Ending::WallLimit);
}

#[test]
fn a_shell_limit_is_named_only_where_it_could_be_the_cause() {
    let named = |limit, ending| report(&Script { ending, shell_limits: vec![limit], ..script(&[]) }, b"").shell_limit;
    let small = ShellLimit::Stack(8 << 20);
    assert_eq!(named(small, SEGFAULT), Some(small));
    assert_eq!(named(small, Ending::Exited(1)), None);
    assert_eq!(named(ShellLimit::Stack(1 << 30), SEGFAULT), None);
    assert_eq!(named(ShellLimit::AddressSpace(1 << 30), Ending::Exited(0)), None);
}

#[test]
fn a_request_that_fails_leaves_the_next_one_whole() {
    let (requests, mut responses) = ([request(&[], b"lost"), request(&["run"], b"echo")].concat(), Vec::new());
    crate::serve::serve(&script(&[]), requests.as_slice(), &mut responses).unwrap();
    let mut responses = responses.as_slice();
    let refusal = protocol::receive::<Response>(&mut responses).unwrap().unwrap().unwrap_err();
    assert_eq!(io::Error::from(refusal).kind(), io::ErrorKind::StorageFull);
    assert_eq!(protocol::receive::<Response>(&mut responses).unwrap().unwrap().unwrap().lens, [4, 0, 4]);
    assert_eq!(responses, b"echofile");
}
