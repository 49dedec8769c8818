//! Building and running programs.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::build::{Dialects, Recipe, printed, without_folder};
use crate::cache::{Build, BuildCache, digest};
use crate::error::BuildError;
use crate::execution::Interaction;
use crate::execution::{Ending, Execution, Invocation, Limits, ShellLimit};
use crate::language::{Language, Mode};
use crate::pool::Pool;
use crate::program::{BuildOptions, Program};
use crate::sources::Sources;
use crate::toolchain::Toolchain;
use crate::warm::{self, Rigour};
use crate::{languages, os};

/// Builds and runs programs. Any number of threads may share one.
pub trait Executor: Send + Sync {
    /// Builds a program, and returns the compiler's warnings. Nothing is written beside the sources.
    fn build(&self, program: &Program) -> Result<String, BuildError>;

    /// Runs a program that builds. An error is never the program's fault.
    fn run(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, BuildError>;

    /// Runs a program on many inputs from one start, and returns its runs up to the first that ends in any
    /// other way than these do, or nears a limit. Any input that is left needs an ordinary run.
    fn run_warm(&self, _program: &Program, _inputs: &[&[u8]], _limits: Limits, _rigour: Rigour) -> Vec<Vec<u8>> {
        Vec::new()
    }

    /// Runs a solution and an interactor, in that order, each with the other's output as its input.
    fn interact(&self, _programs: [&Program; 2], _invocations: [Invocation<'_>; 2]) -> Result<Interaction, BuildError> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }

    /// Runs a program that does nothing, so that a broken tool is not blamed on a solution.
    fn check_toolchain(&self, language: &'static Language) -> Result<(), BuildError>;
}

/// How often a build is made again after it vanished.
const MOST_REBUILDS: usize = 4;

type Found = Result<Arc<Toolchain>, Option<String>>;

/// The executor that runs real programs, in the sandbox. It needs [`serve_if_helper`](crate::serve_if_helper).
#[derive(Default)]
pub struct Runner {
    pool: Pool,
    cache: BuildCache,
    toolchains: Mutex<HashMap<&'static str, Found>>,
    /// gabarito's own programs, or `None` for one that does not build here.
    helpers: Mutex<HashMap<String, Arc<OnceLock<Option<Program>>>>>,
}

impl Runner {
    /// Ends every program and compiler that is running now. Those who wait for them get errors.
    pub fn end_programs(&self) {
        self.pool.end_all();
    }

    /// The language's compiler or interpreter.
    pub fn toolchain(&self, language: &'static Language) -> Result<Arc<Toolchain>, BuildError> {
        let mut known = self.toolchains.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.entry(language.name).or_insert_with(|| Toolchain::find(language).map(Arc::new));
        found.clone().map_err(|said| said.map_or(BuildError::MissingTool(language), |said| broken(language, said)))
    }

    fn toolchain_of(&self, program: &Program) -> Result<Option<Arc<Toolchain>>, BuildError> {
        match program.language().tools {
            // Scripts often call Python.
            [] => Ok(program.language().is_interpreted.then(|| self.toolchain(&languages::PYTHON).ok()).flatten()),
            _ => self.toolchain(program.language()).map(Some),
        }
    }

    /// The program's build: the one it had, if that is intact, else the cache's, else a new one.
    fn built(&self, recipe: &Recipe<'_>) -> Result<Arc<Build>, BuildError> {
        let mut known = recipe.program.build.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(build) = known.as_ref().filter(|build| build.is_intact()) {
            return Ok(Arc::clone(build));
        }
        let build = again_if_deleted(|| {
            let folder = self.cache.folder()?.join(recipe.key());
            Build::open(&folder).map_or_else(|| self.compile(recipe, &folder), Ok)
        })?;
        Ok(Arc::clone(known.insert(Arc::new(build))))
    }

    fn compile(&self, recipe: &Recipe<'_>, folder: &Path) -> Result<Build, BuildError> {
        let program = recipe.program;
        let started = Instant::now();
        let built = self.compile_with_headers(recipe, folder).map_or_else(|| self.compile_whole(recipe, folder), Ok);
        let (entry, mode) = (&program.sources().entry, program.options().mode);
        tracing::debug!(entry, ?mode, builds = built.is_ok(), time = ?started.elapsed(), "compiled");
        built.inspect(|build| self.cache.make_room_for(build))
    }

    /// The quick way, with the headers that the program starts with precompiled. It never has the last word on an error.
    fn compile_with_headers(&self, recipe: &Recipe<'_>, folder: &Path) -> Option<Build> {
        let program = recipe.program;
        let headers = program.sources().leading_headers()?;
        // Precompiling costs more than one build saves, so it waits until the same headers come again.
        if !self.cache.was_wanted_earlier(&name_of(&headers, program.options())) {
            return None;
        }
        let option = format!("-include{{dir}}/{}", headers.entry);
        let headers = self.helper(headers, program.options())?;
        recipe.compile(&self.pool, folder, Some((&headers.folder, &option)), Dialects::First).ok()
    }

    fn compile_whole(&self, recipe: &Recipe<'_>, folder: &Path) -> Result<Build, BuildError> {
        let precompiled = recipe.program.sources().precompiled().and_then(|work| {
            Some((self.helper(Sources::of_helper(&work.helper), recipe.program.options())?, work.option))
        });
        let precompiled = precompiled.as_ref().map(|(build, option)| (build.folder.as_path(), *option));
        recipe.compile(&self.pool, folder, precompiled, Dialects::All)
    }

    /// The build of one of gabarito's own programs, if it builds here.
    fn helper(&self, sources: Sources, options: BuildOptions) -> Option<Arc<Build>> {
        let built = |program: &Program| {
            self.built(&Recipe { program, toolchain: self.toolchain_of(program).ok()?.as_deref() }).ok()
        };
        let name = name_of(&sources, options);
        let slot = Arc::clone(self.helpers.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_default());
        let first_build = || Some(Program::new(sources, options)).filter(|program| built(program).is_some());
        built(slot.get_or_init(first_build).as_ref()?)
    }

    /// Compiles a program that does nothing, and never takes it from the cache, which proves nothing about now.
    fn check_compiler(&self, language: &'static Language) -> Result<(), BuildError> {
        let Some(program) = trivial(language) else { return Ok(()) };
        let toolchain = self.toolchain_of(&program)?;
        let recipe = Recipe { program: &program, toolchain: toolchain.as_deref() };
        match again_if_deleted(|| {
            self.compile(&recipe, &tempfile::tempdir_in(self.cache.folder()?)?.path().join("build"))
        }) {
            Err(BuildError::Rejected(said)) => Err(broken(language, said)),
            built => built.map(drop),
        }
    }
}

impl Executor for Runner {
    fn build(&self, program: &Program) -> Result<String, BuildError> {
        let toolchain = self.toolchain_of(program)?;
        let built = self.built(&Recipe { program, toolchain: toolchain.as_deref() });
        if matches!(built, Err(BuildError::Rejected(_))) && program.options().mode == Mode::Judge {
            self.check_compiler(program.language())?;
        }
        built.map(|build| build.warnings.clone())
    }

    fn run(&self, program: &Program, invocation: Invocation<'_>) -> Result<Execution, BuildError> {
        let toolchain = self.toolchain_of(program)?;
        let recipe = Recipe { program, toolchain: toolchain.as_deref() };
        again_if_deleted(|| {
            let build = self.built(&recipe)?;
            let limits = program.language().allowance(invocation.limits);
            let launch = match invocation.is_debugged {
                true => recipe.debug_command(&build, &invocation, &*self.toolchain(&languages::GDB)?),
                false => recipe.run_command(&build, &invocation),
            };
            let execution = self.pool.launch(launch, limits, invocation);
            if !build.is_intact() {
                return Err(io::Error::from(io::ErrorKind::NotFound).into());
            }
            let mut execution = execution?;
            // Stack traces should name the user's files, and not their copies.
            if !execution.stderr.is_empty() {
                execution.stderr = without_folder(&execution.stderr_text(), &build.folder).into();
            }
            Ok(execution)
        })
    }

    fn interact(&self, programs: [&Program; 2], invocations: [Invocation<'_>; 2]) -> Result<Interaction, BuildError> {
        if programs.iter().any(|program| program.staged().has_named_streams) {
            return Err(BuildError::NamedStreamInDialogue);
        }
        let prepare = |side: usize| {
            let (program, toolchain) = (programs[side], self.toolchain_of(programs[side])?);
            let recipe = Recipe { program, toolchain: toolchain.as_deref() };
            let build = self.built(&recipe)?;
            Ok::<_, BuildError>((
                (
                    recipe.run_command(&build, &invocations[side]),
                    program.language().allowance(invocations[side].limits),
                ),
                build,
            ))
        };
        again_if_deleted(|| {
            let ((solution, build), (interactor, other)) = (prepare(0)?, prepare(1)?);
            let interaction = self.pool.converse([solution, interactor], invocations);
            if !build.is_intact() || !other.is_intact() {
                return Err(io::Error::from(io::ErrorKind::NotFound).into());
            }
            let mut interaction = interaction?;
            interaction.solution.stderr = without_folder(&interaction.solution.stderr_text(), &build.folder).into();
            Ok(interaction)
        })
    }

    fn run_warm(&self, program: &Program, inputs: &[&[u8]], limits: Limits, rigour: Rigour) -> Vec<Vec<u8>> {
        let run = || {
            let warm = program.language().warm.filter(|_| {
                cfg!(target_os = "linux") && !inputs.is_empty() && std::env::var_os("GABARITO_COLD").is_none()
            })?;
            let (driver, toolchain) = (
                self.helper(Sources::of_helper(warm.driver), BuildOptions::default())?,
                self.toolchain_of(program).ok()?,
            );
            let recipe = Recipe { program, toolchain: toolchain.as_deref() };
            let (build, allowed) = (self.built(&recipe).ok()?, program.language().allowance(limits));
            let (input, each) = (warm::packed(inputs), warm::settings(allowed));
            let mut environment = vec![("GABARITO_WARM", each.as_str())];
            if rigour == Rigour::Sampled {
                environment.push(("GABARITO_ONCE", "1"));
            }
            let invocation = Invocation { input: &input, limits, environment: &environment, ..Invocation::default() };
            let launch = recipe.warm_command(&build, &invocation, warm, &driver.folder);
            let all =
                Limits { time: allowed.time * 2, output: 64 << 20, memory: allowed.memory + (32 << 20), ..allowed };
            Some(warm::unpacked(&self.pool.launch(launch, all, invocation).ok()?.stdout, limits.output))
        };
        run().unwrap_or_default()
    }

    fn check_toolchain(&self, language: &'static Language) -> Result<(), BuildError> {
        let Some(program) = trivial(language) else { return Ok(()) };
        let limits = Limits { time: Duration::from_secs(10), ..Limits::default() };
        match self.run(&program, Invocation { limits, ..Invocation::default() }) {
            Ok(Execution { ending: Ending::Exited(0), ref stdout, .. }) if stdout.is_empty() => Ok(()),
            Ok(failed) => Err(broken(language, printed(&failed))),
            Err(BuildError::Rejected(said)) => Err(broken(language, said)),
            Err(other) => Err(other),
        }
    }
}

/// Tells one build of gabarito's own programs from another.
fn name_of(sources: &Sources, options: BuildOptions) -> String {
    let settings = format!("{} {} {options:?}", sources.language.name, sources.entry);
    digest(sources.files.values().map(Vec::as_slice).chain([settings.as_bytes()]))
}

fn trivial(language: &'static Language) -> Option<Program> {
    Some(Program::new(Sources::trivial(language)?, BuildOptions::default()))
}

fn broken(language: &'static Language, said: String) -> BuildError {
    let limit = os::shell_limits().into_iter().find(|limit| matches!(limit, ShellLimit::AddressSpace(_)));
    BuildError::BrokenTool(language, said, limit)
}

/// Repeats `work` while it finds that its files were deleted from under it.
fn again_if_deleted<T>(mut work: impl FnMut() -> Result<T, BuildError>) -> Result<T, BuildError> {
    for _ in 0..=MOST_REBUILDS {
        match work() {
            Err(BuildError::System(error)) if error.kind() == io::ErrorKind::NotFound => {}
            done => return done,
        }
    }
    Err(BuildError::CacheDeleted)
}
