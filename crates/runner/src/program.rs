//! A program: sources, and the way to build them.

use std::sync::{Arc, Mutex, OnceLock};

use crate::cache::Build;
use crate::language::{Exception, Language, Mode, Staged};
use crate::sources::Sources;

/// How to build a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    /// Which build.
    pub mode: Mode,
    /// Whether to define `ONLINE_JUDGE`, as some judges do.
    pub online_judge: bool,
}

/// Something to build and run. It keeps its sources, so that a build that vanishes can be made again.
#[derive(Debug)]
pub struct Program {
    sources: Sources,
    options: BuildOptions,
    staged: OnceLock<Staged>,
    pub(crate) build: Mutex<Option<Arc<Build>>>,
}

impl Program {
    /// A program that is not built yet.
    pub fn new(sources: Sources, options: BuildOptions) -> Self {
        Self { sources, options, staged: OnceLock::new(), build: Mutex::default() }
    }

    /// Its sources.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// How it is built.
    pub fn options(&self) -> BuildOptions {
        self.options
    }

    /// Its language.
    pub fn language(&self) -> &'static Language {
        self.sources.language
    }

    /// The same sources in another kind of build, if the language has it.
    pub fn in_mode(&self, mode: Mode) -> Option<Self> {
        self.language().has_mode(mode).then(|| Self::new(self.sources.clone(), BuildOptions { mode, ..self.options }))
    }

    /// The uncaught exception that a run's standard error tells of.
    pub fn exception(&self, stderr: &str) -> Option<Exception> {
        (self.language().exception)(stderr)
    }

    /// The user's name for a path that a compiler or a stack trace gives, if it is one of the user's files.
    pub fn own_file(&self, path: &str) -> Option<&str> {
        let (staged, path) = (self.staged(), path.replace('\\', "/"));
        let path = path.trim_start_matches("./");
        // Java's stack traces leave the folders out.
        let mut names = staged.files.keys().chain(staged.renamed.values());
        let name = names.find(|name| *name == path || name.rsplit('/').next() == Some(path))?;
        let name = staged.renamed.get(name).unwrap_or(name);
        self.sources.is_own(name).then_some(name)
    }

    /// The innermost of these frames that is in the user's own files.
    pub fn own_frame(&self, frames: &[(String, usize)]) -> Option<(&str, usize)> {
        frames.iter().find_map(|(path, line)| Some((self.own_file(path)?, *line)))
    }

    pub(crate) fn staged(&self) -> &Staged {
        self.staged.get_or_init(|| {
            let mut staged = self.sources.staged();
            // The other builds hold gabarito's own code, which a strict course would refuse.
            let applies =
                |flag: &&String| self.options.mode == Mode::Judge || flag.starts_with("-D") || flag.starts_with("-l");
            staged.arguments.extend(self.sources.flags.iter().filter(applies).cloned());
            staged
        })
    }
}

/// A comment of these words starts a file that only gives the student's file another name.
pub const ALIAS_MARK: &str = "gabarito's alias";

impl Sources {
    /// Whether it has this file, and not as a driver or another addition of gabarito's.
    pub fn is_own(&self, name: &str) -> bool {
        let is_alias = |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(24)]).contains(ALIAS_MARK);
        !name.starts_with("gabarito_") && self.files.get(name).is_some_and(|bytes| !is_alias(bytes))
    }

    /// A program that does nothing. If it fails, the fault is the machine's or the course's.
    pub fn trivial(language: &'static Language) -> Option<Self> {
        let entry = format!("Main.{}", language.extensions.first()?);
        Some(Self::of_file(language, &entry, &format!("{}\n", language.trivial)))
    }
}
