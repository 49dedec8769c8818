//! What gabarito needs to know about a programming language. Each module of `languages` fills it in.

use std::collections::BTreeMap;
use std::time::Duration;

use gabarito_syntax::{Grammar, SourceFile};

use crate::execution::Limits;

/// The file in which a driver finds where the program itself starts.
pub(crate) const FORMER_ENTRY: &str = "gabarito.entry";

/// The most that one program's files may add up to, in bytes.
pub const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// Files by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Which build of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// As a judge builds it.
    #[default]
    Judge,
    /// Unoptimised and with warnings, where the language has such a build.
    Debug,
    /// As `Debug`, with the address and undefined-behaviour sanitizers.
    Sanitized,
    /// Unoptimised, for a debugger to step through.
    Stepped,
}

/// An uncaught exception or panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// Its class, without the package.
    pub name: String,
    /// Its message.
    pub message: String,
    /// The paths and lines of its stack trace, innermost first.
    pub frames: Vec<(String, usize)>,
    /// What the runtime meant by it.
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Other,
    OutOfMemory,
    /// The sandbox refused the runtime something that judges allow.
    Sandbox,
    /// A library that some judges have is not installed.
    MissingLibrary,
}

impl Exception {
    /// Whether the runtime ran out of memory.
    pub fn is_out_of_memory(&self) -> bool {
        self.meaning == Meaning::OutOfMemory
    }

    /// Whether the sandbox refused the runtime something that judges allow.
    pub fn is_sandbox_refusal(&self) -> bool {
        self.meaning == Meaning::Sandbox
    }

    /// Whether it only lacks a library that some judges have.
    pub fn is_missing_library(&self) -> bool {
        self.meaning == Meaning::MissingLibrary
    }
}

/// How a language's programs say where they start.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    /// By a `main` function; this tells whether a file has one.
    Main(fn(&SourceFile) -> bool),
    /// At the top of the file that no other imports; this tells whether a file does more than define things.
    Script(fn(&SourceFile) -> bool),
}

/// Files under the names and in the encoding that their compiler wants.
#[derive(Debug, Default)]
pub(crate) struct Staged {
    pub files: Files,
    /// Those to name to the compiler.
    pub sources: Vec<String>,
    /// What `{entry}` stands for.
    pub entry: String,
    /// The user's name for each file that was renamed.
    pub renamed: BTreeMap<String, String>,
    /// Added to the build command.
    pub arguments: Vec<String>,
    /// Whether the sources open the files of `named_streams`.
    pub has_named_streams: bool,
}

/// What a compiler's refusal has to do with its not being GCC.
#[derive(Debug, Default)]
pub(crate) struct Refusal {
    /// Flags that take some of its errors away.
    pub flags: Vec<&'static str>,
    /// Whether GCC would report none of its errors.
    pub is_only_clang_s: bool,
}

/// A program of gabarito's own.
pub(crate) struct Helper {
    pub language: &'static Language,
    /// Names and texts. The first is the entry point.
    pub files: &'static [(&'static str, &'static str)],
}

/// Work that a compiler does once for all programs, with none of a course's flags.
pub(crate) struct Precompiled {
    pub helper: Helper,
    /// The compiler's option that uses it. `{dir}` is the folder of the helper's build.
    pub option: &'static str,
}

pub(crate) struct Warm {
    pub driver: &'static Helper,
    /// As a language's `run`. Here and in `environment`, `{driver}` is the folder of the driver's build.
    pub run: &'static str,
    /// Search paths. Each goes before the one that an ordinary run has.
    pub environment: &'static [(&'static str, &'static str)],
}

/// How to recognise, build and run programs of one language.
///
/// Commands are split at spaces, after these words are filled in: `{flags}` (the mode's), `{dialect}`,
/// `{judge}` (the `online_judge` flag, or nothing), `{arithmetic}` (what a C compiler needs to round as a
/// judge's does), `{mb}` and `{stack_mb}` (the memory limit). Then
/// come `{tool}`, `{bin}` (the runtime's folder), `{exe}` (`.exe` on Windows), `{sources}`, `{entry}` and `{dir}` (the build's folder).
pub struct Language {
    /// Its usual name.
    pub name: &'static str,
    /// Its folder under an ICPC package's `include`.
    pub package_code: &'static str,
    /// Endings of its source files.
    pub extensions: &'static [&'static str],
    /// Endings of other files that belong to its programs.
    pub(crate) companions: &'static [&'static str],
    /// Whether it takes a file whose ending alone would mean another language.
    pub(crate) claims: fn(name: &str, bytes: &[u8]) -> bool,
    /// The language that an old package's program may really be in.
    pub(crate) older: Option<&'static Language>,

    pub(crate) grammar: Option<&'static Grammar>,
    pub(crate) entry: Entry,
    /// The paths, from the file's own folder or the program's, that its imports may mean.
    pub(crate) imports: fn(&SourceFile) -> Vec<String>,
    /// The names of files that this one makes needless, by declaring what they would.
    pub(crate) provides: fn(&SourceFile) -> Vec<String>,
    /// Whether students' own systems find an import whatever its letter case.
    pub(crate) imports_ignore_case: bool,
    /// Words that only a unit test has among its imports.
    pub(crate) test_frameworks: &'static [&'static str],
    /// Prepares the files, given the entry point and the paths that the sources import.
    pub(crate) stage: fn(&Language, &Files, entry: &str, imported: &[String]) -> Staged,

    /// Compilers or interpreters to look for, best first.
    pub tools: &'static [&'static str],
    /// Arguments that make the tool print its real path, then any other installation it needs, or a
    /// variable to set, as `NAME=PATH`. A version manager's shim would cost every run 100 ms, and
    /// could not start in the sandbox.
    pub(crate) locate: &'static [&'static str],
    /// What the tool prints before such a path.
    pub(crate) locate_prefix: &'static str,
    /// Other parts of its installation that the tool reads.
    pub(crate) installation: &'static [&'static str],
    /// The language whose tool brings the runtime, if this one's does not.
    pub(crate) runs_on: Option<&'static Language>,
    pub(crate) version_flag: &'static str,
    /// How to get it on this system.
    pub install: &'static str,

    pub(crate) build: &'static str,
    /// Values of `{dialect}`, tried in turn until one builds.
    pub(crate) dialects: &'static [&'static str],
    /// Reads what the compiler said, under a course's flags, for errors that a judge's compiler would not report.
    pub(crate) read_refusal: fn(said: &str, course_flags: &[String]) -> Refusal,
    /// The value of `{flags}` in each mode that the language has.
    pub(crate) modes: &'static [(Mode, &'static str)],
    /// How judges tell a program that it runs on one.
    pub(crate) online_judge: Option<&'static str>,
    pub(crate) run: &'static str,
    /// How to run many inputs from one start.
    pub(crate) warm: Option<&'static Warm>,
    /// Something built once that these sources are compiled with.
    pub(crate) precompiled: fn(&Files, entry: &str) -> Option<&'static Precompiled>,
    /// The library's headers that these sources start with, as a text, and the language that precompiles it.
    pub(crate) leading_headers: fn(&Files, entry: &str) -> Option<(&'static Language, String)>,
    pub(crate) environment: &'static [(&'static str, &'static str)],
    /// A program that does nothing. If it fails too, the fault is the machine's.
    pub(crate) trivial: &'static str,
    /// Reads what the runtime prints when a program dies.
    pub exception: fn(stderr: &str) -> Option<Exception>,

    /// The time limit is multiplied by this.
    pub time_factor: u32,
    /// Added to the time limit for the runtime to start, in milliseconds.
    pub startup_ms: u64,
    /// Added to the memory limit for the runtime itself, in MiB.
    pub runtime_mb: u64,
    /// Whether a run takes so long to start that searches should be shorter.
    pub starts_slowly: bool,
    /// Whether it runs with no compiler to machine code, not even at run time.
    pub is_interpreted: bool,
}

impl Language {
    /// What a language has unless it says otherwise.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        package_code: "",
        extensions: &[],
        companions: &[],
        claims: |_, _| false,
        older: None,
        grammar: None,
        entry: Entry::Script(|_| true),
        imports: |_| Vec::new(),
        provides: |_| Vec::new(),
        imports_ignore_case: false,
        test_frameworks: &[],
        stage: stage_as_text,
        tools: &[],
        locate: &[],
        locate_prefix: "",
        installation: &[],
        runs_on: None,
        version_flag: "--version",
        install: "",
        build: "",
        dialects: &[""],
        read_refusal: |_, _| Refusal::default(),
        modes: &[(Mode::Judge, "")],
        online_judge: None,
        run: "",
        warm: None,
        precompiled: |_, _| None,
        leading_headers: |_, _| None,
        environment: &[],
        trivial: "",
        exception: |_| None,
        time_factor: 1,
        startup_ms: 0,
        runtime_mb: 0,
        starts_slowly: false,
        is_interpreted: false,
    };

    /// The limits that its programs really get.
    pub fn allowance(&self, limits: Limits) -> Limits {
        let time = limits.time * if limits.scales_time { self.time_factor } else { 1 }
            + Duration::from_millis(self.startup_ms);
        Limits { time, memory: limits.memory + (self.runtime_mb << 20), ..limits }
    }

    /// Whether it has this kind of build.
    pub fn has_mode(&self, mode: Mode) -> bool {
        self.modes.iter().any(|(own, _)| *own == mode)
    }

    /// Whether a file of this name is one of its sources.
    pub(crate) fn is_source(&self, name: &str) -> bool {
        has_ending(name, self.extensions)
    }

    /// Whether a file of this name belongs to its programs.
    pub(crate) fn owns(&self, name: &str) -> bool {
        self.is_source(name) || has_ending(name, self.companions)
    }

    pub(crate) fn parse(&self, bytes: &[u8]) -> Option<SourceFile> {
        self.parse_as("", bytes)
    }

    pub(crate) fn parse_as(&self, name: &str, bytes: &[u8]) -> Option<SourceFile> {
        let source = source_text(bytes).filter(|_| !self.extensions.is_empty())?;
        Some(SourceFile::parse(name, source, self.grammar))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// One of three things, for Debian and its kin, for Windows, or for macOS.
pub(crate) const fn by_system(debian: &'static str, windows: &'static str, macos: &'static str) -> &'static str {
    if cfg!(windows) {
        windows
    } else if cfg!(target_os = "macos") {
        macos
    } else {
        debian
    }
}

pub(crate) fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

/// A source as text with LF line ends, unless it is damaged, which its compiler will then say.
pub(crate) fn source_text(bytes: &[u8]) -> Option<String> {
    let (text, _) = gabarito_solve::text::decode(bytes.to_vec(), None).ok()?;
    Some(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Sources and `#!` scripts in UTF-8, and any other file as it is.
pub(crate) fn stage_as_text(language: &Language, files: &Files, entry: &str, _imported: &[String]) -> Staged {
    let converted = files.iter().map(|(name, bytes)| {
        let is_text = language.owns(name) || bytes.starts_with(b"#!") && !bytes.contains(&0);
        let text = is_text.then(|| source_text(bytes)).flatten();
        (name.clone(), text.map_or_else(|| bytes.clone(), String::into_bytes))
    });
    let sources = files.keys().filter(|name| language.is_source(name)).cloned().collect();
    Staged { files: converted.collect(), sources, entry: entry.to_owned(), ..Staged::default() }
}

/// The paths and lines that `pattern` captures in a stack trace.
pub(crate) fn frames(pattern: &regex::Regex, trace: &str) -> Vec<(String, usize)> {
    pattern.captures_iter(trace).filter_map(|found| Some((found[1].to_owned(), found[2].parse().ok()?))).collect()
}
