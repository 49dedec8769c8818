//! Compiling in the sandbox, into a cache.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use sha2::{Digest, Sha256};

use crate::protocol::Launch;
use crate::sources::Staged;
use crate::{Ending, Execution, Files, Invocation, LANGUAGES, Language, Limits, Runner, Sources, Toolchain, os};

const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 256 << 20, scales_time: false };
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// Which build of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// As a judge builds it.
    Normal,
    /// With the address and undefined-behaviour sanitizers, where the language has them.
    Sanitized,
}

/// Why there is no program to run.
#[derive(Debug)]
pub enum BuildError {
    /// The sources are at fault; this is what the compiler said.
    Rejected(String),
    /// The language's tool is not installed.
    MissingTool(&'static Language),
    /// The tool fails even on a program that does nothing; this is what it said.
    BrokenTool(&'static Language, String),
    /// The machine is at fault.
    System(io::Error),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

/// A built program.
#[derive(Clone, Debug)]
pub struct Program {
    language: &'static Language,
    toolchain: Option<Toolchain>,
    folder: PathBuf,
    entry: String,
    class: String,
}

impl Program {
    /// Its language.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// The folder of its files, as it appears in stack traces.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn launch(&self, limits: Limits, arguments: &[String]) -> Launch {
        let megabytes = (limits.memory >> 20).max(16);
        let template = self.language.run.replace("{mb}", &megabytes.to_string());
        // The JVM takes no larger stack.
        let mut launch = self.expand(&template.replace("{stack_mb}", &megabytes.min(1024).to_string()), &[]);
        launch.command.extend_from_slice(arguments);
        launch
    }

    fn expand(&self, template: &str, sources: &[String]) -> Launch {
        let tool = self.toolchain.as_ref().map_or(Path::new(""), |toolchain| &toolchain.program);
        let bin = tool.parent().unwrap_or(tool);
        // With `./`, no file's name can be taken for an option.
        let words = template.split_whitespace().flat_map(|word| match word {
            "{sources}" => sources.iter().map(|name| format!("./{name}")).collect(),
            "{entry}" => vec![format!("./{}", self.entry)],
            "{class}" => vec![self.class.clone()],
            "{tool}" => vec![tool.to_string_lossy().into_owned()],
            _ => {
                let word =
                    word.replace("{bin}", &bin.to_string_lossy()).replace("{dir}", &self.folder.to_string_lossy());
                vec![word.replace("{entry}", &self.entry)]
            }
        });
        let mut readable = vec![self.folder.clone()];
        readable.extend(self.toolchain.iter().flat_map(|toolchain| toolchain.readable.clone()));
        let tool_folders = self.toolchain.iter().map(|_| bin.to_owned()).collect();
        Launch { command: words.collect(), readable, tool_folders, build_folder: None }
    }
}

/// What a [`Runner`] remembers between builds.
#[derive(Default)]
pub(crate) struct Builds {
    toolchains: Mutex<HashMap<&'static str, Option<Toolchain>>>,
    cache: OnceLock<PathBuf>,
    /// Stands in for a cache that cannot be written, until the runner is dropped.
    temporary: OnceLock<tempfile::TempDir>,
}

impl Builds {
    fn cache(&self) -> io::Result<&Path> {
        if let Some(cache) = self.cache.get() {
            return Ok(cache);
        }
        let is_writable =
            |folder: &PathBuf| fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok();
        let cache = match cache_folder("builds").filter(is_writable) {
            Some(cache) => cache,
            None => {
                let temporary = tempfile::tempdir()?;
                self.temporary.get_or_init(|| temporary).path().to_owned()
            }
        };
        Ok(self.cache.get_or_init(|| {
            for entry in fs::read_dir(&cache).into_iter().flatten().flatten() {
                let age = entry.metadata().and_then(|build| build.modified()).ok().and_then(|used| used.elapsed().ok());
                if age.is_some_and(|age| age > KEPT_FOR) {
                    fs::remove_dir_all(entry.path()).ok();
                }
            }
            cache
        }))
    }
}

/// A part of gabarito's cache, which the user may delete at any time.
pub fn cache_folder(part: &str) -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("gabarito").join(part))
}

/// A name for these pieces, which no other list of pieces has.
pub fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hash = pieces
        .into_iter()
        .fold(Sha256::new(), |hash, piece| hash.chain_update(piece.len().to_le_bytes()).chain_update(piece));
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Runner {
    /// The language's compiler or interpreter, if it is installed.
    pub fn toolchain(&self, language: &'static Language) -> Option<Toolchain> {
        let mut known = self.builds.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(language.name).or_insert_with(|| Toolchain::find(language)).clone()
    }

    /// Builds a program, or finds it in the cache. Nothing is written beside the sources.
    pub fn build(&self, sources: &Sources, flavour: Flavour) -> Result<Program, BuildError> {
        let built = self.compile(sources, flavour);
        if matches!(built, Err(BuildError::Rejected(_))) {
            self.check_toolchain(sources.language)?;
        }
        built
    }

    /// Builds and runs a program that does nothing, so that a broken tool is not blamed on a solution.
    pub fn check_toolchain(&self, language: &'static Language) -> Result<(), BuildError> {
        let Some(ending) = language.extensions.first() else { return Ok(()) };
        let entry = format!("Main.{ending}");
        let sources = Sources { language, files: Files::from([(entry.clone(), language.trivial.into())]), entry };
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        let complaint = match self.compile(&sources, Flavour::Normal) {
            Ok(program) => match self.run(&program, Invocation { limits, ..Invocation::default() })? {
                Execution { ending: Ending::Exited(0), ref stdout, .. } if stdout.is_empty() => return Ok(()),
                failed => printed(&failed),
            },
            Err(BuildError::Rejected(complaint)) => complaint,
            Err(other) => return Err(other),
        };
        Err(BuildError::BrokenTool(language, complaint))
    }

    fn compile(&self, sources: &Sources, flavour: Flavour) -> Result<Program, BuildError> {
        let language = sources.language;
        let toolchain = match language.tools {
            // A package's own scripts usually call Python.
            [] if sources.entry == "run" => {
                LANGUAGES.iter().find(|known| known.name == "Python").and_then(|python| self.toolchain(python))
            }
            [] => None,
            _ => Some(self.toolchain(language).ok_or(BuildError::MissingTool(language))?),
        };
        let Staged { files, sources, entry, class } = sources.staged();
        let sanitize = language.sanitize.filter(|_| flavour == Flavour::Sanitized).unwrap_or_default();
        let recipe = format!("{language:?} {sanitize} {entry} {:?}", toolchain.as_ref().map(Toolchain::identity));
        let key = digest(files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]).chain([recipe.as_bytes()]));
        let cache = self.builds.cache()?;
        let program = Program { language, toolchain, folder: cache.join(key), entry, class };
        if let Ok(folder) = fs::File::open(&program.folder) {
            folder.set_modified(SystemTime::now()).ok();
            return Ok(program);
        }

        let staging = tempfile::Builder::new().prefix("unfinished-").tempdir_in(cache)?;
        for (name, bytes) in &files {
            let path = staging.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(staging.path()))?;
            fs::write(&path, bytes)?;
            os::make_executable(&path)?;
        }
        if !language.build.is_empty() {
            let headers = files.keys().filter_map(|name| name.rsplit_once('/')).filter(|_| language.is_c_family());
            let includes: Vec<String> = headers.map(|(folder, _)| format!("-I./{folder}")).collect();
            self.first_dialect_that_builds(language, |dialect| {
                let mut launch =
                    program.expand(&format!("{} {sanitize}", language.build.replace("{dialect}", dialect)), &sources);
                launch.command.extend_from_slice(&includes);
                Launch { build_folder: Some(staging.path().to_owned()), ..launch }
            })?;
        }
        for built in
            fs::read_dir(staging.path())?.flatten().filter(|built| built.file_type().is_ok_and(|kind| kind.is_file()))
        {
            os::make_executable(&built.path())?;
        }
        // Another process may have built the same program meanwhile, which is as good.
        match fs::rename(staging.path(), &program.folder) {
            Err(error) if !program.folder.is_dir() => Err(error.into()),
            _ => Ok(program),
        }
    }

    fn first_dialect_that_builds(
        &self,
        language: &Language,
        launch: impl Fn(&str) -> Launch,
    ) -> Result<(), BuildError> {
        let mut complaints = Vec::new();
        for dialect in language.dialects {
            let execution = self.launch(launch(dialect), COMPILER_LIMITS, Invocation::default())?;
            match execution.ending {
                Ending::Exited(0) => return Ok(()),
                Ending::Exited(_) => complaints.push(printed(&execution)),
                stopped => return Err(io::Error::other(format!("{}: {stopped:?}", launch(dialect).command[0])).into()),
            }
        }
        // The dialect that came closest has only the errors that the student must mend.
        Err(BuildError::Rejected(
            complaints.into_iter().min_by_key(|said| said.matches("error").count()).unwrap_or_default(),
        ))
    }
}

fn printed(execution: &Execution) -> String {
    let stdout = &execution.stdout[..execution.stdout.len().min(1 << 16)];
    let text = String::from_utf8_lossy(&[stdout, &execution.stderr].concat()).into_owned();
    text.lines().map(|line| line.strip_prefix("./").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
