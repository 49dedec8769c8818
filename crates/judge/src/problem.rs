//! What the judge needs to know about a problem.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gabarito_format::{Mismatch, Slot, Unsatisfiable, ctd};
use gabarito_runner::{BuildError, Ending, Execution, Limits, SourceError};

use crate::package::Included;
use crate::{Comparison, LayoutPolicy};

/// A problem. Each optional part makes more of the judge's work possible.
#[derive(Default)]
pub struct Problem {
    /// The limits of a solution, before its language's allowance.
    pub limits: Limits,
    /// Works out a longer time limit, when the one in `limits` is only a lower bound.
    pub calibration: Option<Calibration>,
    /// The rules of any test that has none of its own.
    pub rules: Rules,
    /// Files that go with every solution.
    pub included: Included,
    /// What a difference in whitespace alone comes to.
    pub layout: LayoutPolicy,
    /// A blank line after the whole answer earns a note, and nothing worse.
    pub allows_final_blank_line: bool,
    /// Inputs with known answers, examples first.
    pub tests: Vec<Test>,
    /// Answers new inputs.
    pub reference: Option<Box<dyn Reference>>,
    /// Makes new inputs.
    pub generator: Option<Box<dyn Generator>>,
    /// Inputs that the statement does not settle.
    pub edges: Vec<Edge>,
    /// Functions whose use earns a note. One that starts with `.` is a method.
    pub flagged_calls: Vec<String>,
}

/// What makes an input valid and an output right.
#[derive(Clone, Default)]
pub struct Rules {
    /// How an output is held against the answer.
    pub comparison: Comparison,
    /// An input is one that a judge could send when all of these accept it.
    pub validators: Vec<Arc<dyn Validator>>,
}

impl Rules {
    /// The first validator's objection to `input`, if any has one.
    pub fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, Fault> {
        self.validators.iter().find_map(|validator| validator.rejection(input).transpose()).transpose()
    }
}

/// A time limit that takes long to work out, and is needed only when a solution is slow: for
/// other languages, and for interpreted ones.
pub type Calibration = LazyLock<[Duration; 2], Box<dyn FnOnce() -> [Duration; 2] + Send>>;

/// A stored input and its answer.
#[derive(Clone)]
pub struct Test {
    /// What messages call it.
    pub name: String,
    /// Whether the statement shows it.
    pub is_example: bool,
    /// The input.
    pub input: Blob,
    /// The answer.
    pub answer: Blob,
    /// Its group's own rules.
    pub rules: Option<Rules>,
}

/// A file's bytes, read only when they are needed.
#[derive(Clone, Debug)]
pub enum Blob {
    /// On the disk.
    File(PathBuf),
    /// In memory.
    Bytes(Arc<[u8]>),
}

impl Blob {
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }

    /// The bytes as they are.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Fault> {
        match self {
            Self::File(path) => {
                let read = if self.size() > Self::MAX_BYTES {
                    Err(io::ErrorKind::FileTooLarge.into())
                } else {
                    std::fs::read(path)
                };
                read.map(Cow::Owned).map_err(|error| Fault::Unreadable(path.clone(), error))
            }
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// The bytes without what editors add to text: a byte order mark, UTF-16, and CRLF or CR line ends.
    pub fn text(&self) -> Result<Vec<u8>, Fault> {
        let bytes = self.bytes()?;
        let bytes = match encoding_rs::Encoding::for_bom(&bytes) {
            Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => Cow::Borrowed(&bytes[mark..]),
            Some((encoding, _)) => Cow::Owned(encoding.decode(&bytes).0.into_owned().into_bytes()),
            None => bytes,
        };
        if !bytes.contains(&b'\r') {
            return Ok(bytes.into_owned());
        } else if !bytes.contains(&b'\n') {
            return Ok(bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect());
        }
        Ok((0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| bytes[at]).collect())
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

/// An input whose failure is a note, never a verdict.
pub struct Edge {
    /// What is unusual about it, in words that complete "breaks on".
    pub label: String,
    /// Makes the input.
    pub input: Box<dyn Fn() -> Vec<u8> + Send + Sync>,
}

/// A trusted solution.
pub trait Reference: Sync {
    /// The answer to a valid input.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, Fault>;

    /// What it prints for a stored test, even if failing that very test cost it its trust.
    fn attempt(&self, input: &[u8]) -> Result<Vec<u8>, Fault> {
        self.answer(input)
    }

    /// Makes sure that it can answer at all.
    fn prepare(&self) -> Result<(), Fault> {
        Ok(())
    }
}

/// A test of whether a judge could send an input.
pub trait Validator: Send + Sync {
    /// Why it could not, if it could not.
    fn rejection(&self, input: &[u8]) -> Result<Option<Rejection>, Fault>;
}

/// A source of valid inputs.
pub trait Generator: Sync {
    /// The input of one slot; always the same for the same slot.
    fn generate(&self, slot: Slot) -> Result<Vec<u8>, Fault>;

    /// How many inputs make a fair search, for a program that starts fast or slowly.
    fn usual_runs(&self, is_slow: bool) -> usize;
}

/// Why an input is not valid.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// A validator that the top layer supplied said this, about this line.
    Worded(usize, String),
    /// It does not fit `input.format`.
    Format(Mismatch),
    /// The checktestdata script of this name refuses it.
    Script(String, ctd::Refusal),
    /// The program of this name refuses it, and said this.
    Program(String, String),
}

/// The part that a program plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one being judged.
    Solution,
    /// The trusted solution.
    Reference,
    /// An input validator.
    Validator,
    /// An output validator.
    Checker,
    /// A generator.
    Generator,
}

/// Something that keeps a solution from being judged, and is not its fault.
#[derive(Debug)]
pub enum Fault {
    /// Programs cannot be started.
    System(io::Error),
    /// A file cannot be read.
    Unreadable(PathBuf, io::Error),
    /// Some files are not one program.
    Sources(Role, SourceError),
    /// A program cannot be built.
    Build(Role, BuildError),
    /// A program of the problem's ended badly.
    Program {
        /// Its part.
        role: Role,
        /// Its name.
        name: String,
        /// Its run.
        execution: Box<Execution>,
        /// What it was given.
        input: Vec<u8>,
    },
    /// An input that should be valid is not.
    InvalidInput(Role, Rejection),
    /// The problem has no tests, and no way to make any.
    NothingToRun,
    /// An answer is needed, and the problem has no reference.
    NoReference,
    /// The reference of this name fails the stored test of this name.
    WrongReference(String, String),
    /// The reference fails the stored test of this name just as the solution does.
    DisputedTest(String),
    /// The checktestdata script of this name is at fault.
    Script(String, ctd::ScriptError),
    /// `input.format` describes no input.
    Unsatisfiable(Unsatisfiable),
}

impl Fault {
    /// Whether this is only a reference, such as a brute force, meeting an input too large for it.
    pub fn is_slow_reference(&self) -> bool {
        matches!(self, Self::Program { role: Role::Reference, execution, .. }
            if matches!(execution.ending, Ending::TimeLimit | Ending::WallLimit | Ending::MemoryLimit))
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

impl Problem {
    /// The examples, then the other stored tests from small to large.
    pub fn tests_in_order(&self) -> Vec<&Test> {
        let mut tests: Vec<&Test> = self.tests.iter().collect();
        tests.sort_by_cached_key(|test| (!test.is_example).then(|| test.input.size()));
        tests
    }

    /// The rules that `test` is judged by.
    pub fn rules_of<'a>(&'a self, test: &'a Test) -> &'a Rules {
        test.rules.as_ref().unwrap_or(&self.rules)
    }

    /// The final time limit, however long it takes to work out.
    pub fn settled_time_limit(&self, is_interpreted: bool) -> Duration {
        self.calibration.as_ref().map_or(self.limits.time, |times| times[usize::from(is_interpreted)])
    }

    /// Changes the comparison of every test.
    pub fn change_comparison(&mut self, change: impl Fn(&Comparison) -> Comparison) {
        for rules in self.tests.iter_mut().filter_map(|test| test.rules.as_mut()).chain([&mut self.rules]) {
            rules.comparison = change(&rules.comparison);
        }
    }

    /// Makes sure that there is a reference, and that it works.
    pub fn check_reference(&self) -> Result<(), Fault> {
        self.reference.as_ref().ok_or(Fault::NoReference)?.prepare()
    }

    /// The generator's input for `slot`.
    pub fn generate(&self, slot: Slot) -> Result<Vec<u8>, Fault> {
        self.generator.as_ref().ok_or(Fault::NothingToRun)?.generate(slot)
    }

    /// The reference's answer to `input`.
    pub fn answer(&self, input: &[u8]) -> Result<Vec<u8>, Fault> {
        self.reference.as_ref().ok_or(Fault::NoReference)?.answer(input)
    }
}
