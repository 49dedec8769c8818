//! Reading what runtimes and sanitizers print when a program dies.

use std::sync::LazyLock;

use gabarito_runner::{Flavour, Invocation, Limits, Sources, regex};
use regex::Regex;

use crate::Contestant;

/// An uncaught exception or panic.
pub(crate) struct Exception {
    pub name: String,
    pub message: String,
}

pub(crate) fn exception(stderr: &[u8]) -> Option<Exception> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r#"Exception in thread "[^"\n]*" (?:[\w$]+\.)*([\w$]+):? ?(.*)"#,
            r"terminate called after throwing an instance of '([^'\n]+)'(?:\s+what\(\): +(.*))?",
            r"(panic)ked at .*\n(.*)",
            r"(?m)^(?:\w+\.)*(\w*(?:Error|Exception)|StopIteration)(?:: (.*))?$",
        ]
        .map(regex)
    });
    let stderr = String::from_utf8_lossy(stderr);
    let found = FORMS.iter().find_map(|form| form.captures_iter(&stderr).last())?;
    Some(Exception {
        name: found[1].to_owned(),
        message: found.get(2).map_or("", |message| message.as_str()).to_owned(),
    })
}

pub(crate) fn ran_out_of_memory(stderr: &[u8]) -> bool {
    let names = ["OutOfMemoryError", "MemoryError", "std::bad_alloc"];
    let text = String::from_utf8_lossy(stderr);
    text.contains("JavaScript heap out of memory")
        || exception(stderr).is_some_and(|found| names.contains(&found.name.as_str()))
}

/// The innermost line of the user's own files that a stack trace names.
pub(crate) fn location(trace: &str, sources: &Sources) -> Option<(String, usize)> {
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| regex(r#"File "([^"\n]+)", line (\d+)"#));
    static OTHERS: LazyLock<Regex> = LazyLock::new(|| regex(r"([^\n]+?\.\w+):(\d+)"));
    let own = |found: regex::Captures<'_>| {
        let path = &found[1];
        let is_meant = |name: &&String| {
            let file = name.rsplit('/').next().unwrap_or(name);
            path.strip_suffix(file).is_some_and(|before| before.is_empty() || before.ends_with(['/', '(', ' ']))
        };
        // Java is compiled under its class's name, which the user's file may not have.
        let renamed = || {
            Some(&sources.entry).filter(|_| path.ends_with(".java") && !path.contains('/') && sources.files.len() == 1)
        };
        let name = sources.files.keys().find(is_meant).filter(|_| !path.contains("/usr/")).or_else(renamed)?;
        Some((name.clone(), found[2].parse().ok()?))
    };
    PYTHON.captures_iter(trace).filter_map(own).last().or_else(|| OTHERS.captures_iter(trace).find_map(own))
}

/// What a sanitizer found on the failing input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sanitizer {
    /// The sanitizer's own words, such as `stack-buffer-overflow`.
    pub what: String,
    /// The user's file and line.
    pub location: Option<(String, usize)>,
}

impl Contestant<'_> {
    /// Runs a C or C++ solution again under the sanitizers, if they are installed.
    pub(crate) fn sanitize(&self, input: &[u8]) -> Option<Sanitizer> {
        static REPORT: LazyLock<Regex> = LazyLock::new(|| {
            regex(r"(?m)^.*: runtime error: (.*)|ERROR: AddressSanitizer: (attempting [\w-]+|[\w-]+)")
        });
        self.program.language().is_c_family().then_some(())?;
        let program = self.runner.build(&self.sources, Flavour::Sanitized).ok()?;
        let usual = self.problem.limits;
        let limits = Limits { time: usual.time * 3, memory: usual.memory * 2, ..usual };
        let execution = self.runner.run(&program, Invocation { input, limits, ..Invocation::default() }).ok()?;
        let stderr = String::from_utf8_lossy(&execution.stderr);
        let found = REPORT.captures(&stderr)?;
        let what = found.get(1).or(found.get(2))?.as_str().to_owned();
        Some(Sanitizer { what, location: location(&stderr[found.get_match().start()..], &self.sources) })
    }
}
