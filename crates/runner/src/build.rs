//! Turning a language's command templates into builds and runs.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::busy::retry_while_busy;
use crate::cache::{Build, digest};
use crate::error::BuildError;
use crate::execution::{Ending, Execution, Invocation, Limits};
use crate::language::Warm;
use crate::platform::SYSTEM_PROGRAMS;
use crate::pool::Pool;
use crate::program::Program;
use crate::protocol::Launch;
use crate::regex;
use crate::scratch::make_executable;
use crate::toolchain::Toolchain;

const COMPILER_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 256 << 20, scales_time: false };

/// Which of a language's dialects to try.
#[derive(Clone, Copy)]
pub(crate) enum Dialects {
    First,
    All,
}

/// A program, and the tool that builds or runs it.
pub(crate) struct Recipe<'a> {
    pub program: &'a Program,
    pub toolchain: Option<&'a Toolchain>,
}

impl Recipe<'_> {
    /// A name for everything that the build depends on.
    pub fn key(&self) -> String {
        let (language, staged) = (self.program.language(), self.program.staged());
        let tool = self.toolchain.map(Toolchain::identity);
        let precompiled = self.program.sources().precompiled().map(|work| work.helper.files);
        let recipe = format!(
            "{} {:?} {} {:?} {tool:?} {precompiled:?}",
            self.filled(language.build),
            language.dialects,
            staged.entry,
            staged.arguments
        );
        digest(staged.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]).chain([recipe.as_bytes()]))
    }

    fn filled(&self, template: &str) -> String {
        let (language, options) = (self.program.language(), self.program.options());
        let flags = language.modes.iter().find(|(mode, _)| *mode == options.mode).map_or("", |(_, flags)| flags);
        // A course that asks for warnings must get them.
        let flags = if self.program.sources().flags.is_empty() { flags } else { flags.trim_end_matches(" -w") };
        let judge = language.online_judge.filter(|_| options.online_judge).unwrap_or_default();
        template.replace("{flags}", flags).replace("{judge}", judge).replace("{exe}", std::env::consts::EXE_SUFFIX)
    }

    fn launch(&self, template: &str, folder: &Path) -> Launch {
        let (language, staged) = (self.program.language(), self.program.staged());
        let tool = self.toolchain.map_or(Path::new(""), |toolchain| &toolchain.program);
        let bin = self.toolchain.map_or(tool, |toolchain| &toolchain.runtime);
        let template = self.filled(template);
        let words = template.split_whitespace().flat_map(|word| match word {
            // With `./`, no file's name can be taken for an option.
            "{sources}" => staged.sources.iter().map(|name| format!("./{name}")).collect(),
            // To the C# compiler of Windows, any slash starts an option.
            "{windows_sources}" => {
                staged.sources.iter().map(|name| format!(".\\{}", name.replace('/', "\\"))).collect()
            }
            "{tool}" => vec![tool.to_string_lossy().into_owned()],
            _ => {
                let word = word.replace("{bin}", &bin.to_string_lossy()).replace("{dir}", &folder.to_string_lossy());
                vec![word.replace("{entry}", &staged.entry)]
            }
        });
        let own = language.environment.iter().map(|&(name, value)| (name.to_owned(), value.to_owned()));
        Launch {
            command: words.collect(),
            environment: own.chain(self.toolchain.iter().flat_map(|tool| tool.environment.clone())).collect(),
            readable: self.toolchain.iter().flat_map(|tool| tool.readable.clone()).chain([folder.to_owned()]).collect(),
            tool_folders: self
                .toolchain
                .iter()
                .flat_map(|_| [bin, tool.parent().unwrap_or(bin)])
                .map(Path::to_owned)
                .collect(),
            build_folder: None,
            is_debugger: false,
            has_named_streams: false,
        }
    }

    /// The command that runs a finished build.
    pub fn run_command(&self, build: &Build, invocation: &Invocation<'_>) -> Launch {
        self.command(self.program.language().run, build, invocation)
    }

    /// The command that runs it under `debugger`.
    pub fn debug_command(&self, build: &Build, invocation: &Invocation<'_>, debugger: &Toolchain) -> Launch {
        let mut launch = self.command(crate::languages::GDB.run, build, invocation);
        launch.command[0] = debugger.program.to_string_lossy().into_owned();
        launch.readable.extend_from_slice(&debugger.readable);
        Launch { is_debugger: true, ..launch }
    }

    /// The command that runs it on many inputs, through the driver built in `driver`.
    pub fn warm_command(&self, build: &Build, invocation: &Invocation<'_>, warm: &Warm, driver: &Path) -> Launch {
        let mut launch = self.command(warm.run, build, invocation);
        let filled = |text: &str| text.replace("{driver}", &driver.to_string_lossy());
        launch.command.iter_mut().for_each(|word| *word = filled(word));
        for &(name, path) in warm.environment {
            match launch.environment.iter_mut().find(|(usual, _)| usual == name) {
                Some((_, paths)) => *paths = format!("{}:{paths}", filled(path)),
                None => launch.environment.push((name.to_owned(), filled(path))),
            }
        }
        launch.readable.push(driver.to_owned());
        launch
    }

    fn command(&self, template: &str, build: &Build, invocation: &Invocation<'_>) -> Launch {
        let megabytes = (invocation.limits.memory >> 20).max(16);
        let template = template.replace("{mb}", &megabytes.to_string());
        // The JVM takes no larger stack.
        let mut launch = self.launch(&template.replace("{stack_mb}", &megabytes.min(1024).to_string()), &build.folder);
        launch.command.extend_from_slice(invocation.arguments);
        launch.has_named_streams = self.program.staged().has_named_streams;
        launch.environment.extend(invocation.environment.iter().map(|&(name, value)| (name.into(), value.into())));
        launch
    }

    /// Builds the program into `folder`, whatever is there already. `precompiled` is a folder of such work, and the option that uses it.
    pub fn compile(
        &self,
        pool: &Pool,
        folder: &Path,
        precompiled: Option<(&Path, &str)>,
        dialects: Dialects,
    ) -> Result<Build, BuildError> {
        self.find_interpreter()?;
        let (language, staged) = (self.program.language(), self.program.staged());
        let staging = tempfile::Builder::new().prefix("unfinished-").tempdir_in(folder.parent().unwrap_or(folder))?;
        for (name, bytes) in &staged.files {
            let path = staging.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(staging.path()))?;
            fs::write(&path, bytes)?;
            make_executable(&path)?;
        }
        let built = if language.build.is_empty() {
            Ok(String::new())
        } else {
            self.first_dialect_that_builds(pool, staging.path(), precompiled, dialects)
        };
        // The cache may have been emptied meanwhile. Only a package's own build script deletes sources.
        if !language.tools.is_empty() && !staged.files.keys().all(|name| staging.path().join(name).exists()) {
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        }
        let warnings = built?;
        retry_while_busy(|| crate::os::finish_build(staging.path()))?;
        Ok(Build::store(staging.path(), folder, warnings)?)
    }

    /// What the compiler said on the way.
    fn first_dialect_that_builds(
        &self,
        pool: &Pool,
        folder: &Path,
        precompiled: Option<(&Path, &str)>,
        dialects: Dialects,
    ) -> Result<String, BuildError> {
        let language = self.program.language();
        let template = self.with_arithmetic(pool, language.build, folder)?;
        let read = |said: &str| (language.read_refusal)(said, &self.program.sources().flags);
        let mut refusals = Vec::new();
        let dialects = match dialects {
            Dialects::First => &language.dialects[..1],
            Dialects::All => language.dialects,
        };
        for dialect in dialects {
            let mut launch = self.launch(&template.replace("{dialect}", dialect), folder);
            launch.command.extend_from_slice(&self.program.staged().arguments);
            if let Some((folder, option)) = precompiled {
                launch.command.push(option.replace("{dir}", &folder.to_string_lossy()));
                launch.readable.push(folder.to_owned());
            }
            let mut built = self.run_compiler(pool, launch.clone(), folder);
            if let Err(BuildError::Rejected(said)) = &built
                && let flags @ [_, ..] = read(said).flags.as_slice()
            {
                launch.command.extend(flags.iter().map(|&flag| flag.to_owned()));
                built = self.run_compiler(pool, launch, folder);
            }
            match built {
                Err(BuildError::Rejected(said)) => refusals.push(said),
                done => return done,
            }
        }
        if let Some(said) = refusals.iter().find(|said| read(said).is_only_clang_s) {
            return Err(BuildError::NeedsGcc(said.clone()));
        }
        // The dialect that came closest has only the errors that the student must mend.
        let is_unknown =
            |said: &String| regex!(r"(?:unrecognized command.line option|invalid value) .*-std=").is_match(said);
        let (unknown, known): (Vec<String>, Vec<String>) = refusals.into_iter().partition(is_unknown);
        let closest = known.into_iter().min_by_key(|said| said.matches("error").count());
        // That the compiler is too old for a dialect may be why the others failed.
        let too_old = unknown.first().and_then(|said| said.lines().next()).map(String::from);
        if let Some(said) =
            closest.as_ref().filter(|said| too_old.is_some() && crate::languages::is_about_newer_cpp(said))
        {
            return Err(BuildError::OldCompiler(said.clone()));
        }
        Err(BuildError::Rejected(closest.into_iter().chain(too_old).collect::<Vec<_>>().join("\n")))
    }

    /// Runs one command of the compiler's, and returns its warnings.
    fn run_compiler(&self, pool: &Pool, launch: Launch, folder: &Path) -> Result<String, BuildError> {
        let launch = Launch { build_folder: Some(folder.to_owned()), ..launch };
        let execution = pool.launch(launch, COMPILER_LIMITS, Invocation::default())?;
        let said = self.with_own_names(without_folder(&printed(&execution), folder));
        // Lines with a bar in them quote the source.
        let says = |pattern: &regex::Regex| said.lines().any(|line| !line.contains('|') && pattern.is_match(line));
        let is_disk_full = says(regex!("No space left on device|Disk quota exceeded"));
        let was_stopped = says(regex!(
            "memory exhausted|out of memory|Cannot allocate memory|signal terminated program|File too large"
        ));
        match execution.ending {
            Ending::Exited(0) => Ok(said),
            _ if is_disk_full => Err(io::Error::from(io::ErrorKind::StorageFull).into()),
            Ending::Exited(_) if !was_stopped => Err(BuildError::Rejected(said)),
            _ => Err(BuildError::CompilerStopped(said, execution.shell_limit)),
        }
    }

    /// Fills in `{arithmetic}`. A 32-bit compiler computes on the x87, with more digits than a judge's `double` has,
    /// so that `(int)(0.03 * 100)` is 2. It is asked first, since a compiler for ARM would refuse the flags.
    fn with_arithmetic(&self, pool: &Pool, template: &str, folder: &Path) -> Result<String, BuildError> {
        let Some(toolchain) = self.toolchain else { return Ok(template.to_owned()) };
        if !template.contains("{arithmetic}") {
            return Ok(template.to_owned());
        }
        let uses_x87 = match toolchain.uses_x87.get() {
            Some(&known) => known,
            None => {
                let macros = self.run_compiler(pool, self.launch("{tool} -dM -E -x c -", folder), folder)?;
                *toolchain
                    .uses_x87
                    .get_or_init(|| regex!(r"#define (?:__i386__ 1|__FLT_EVAL_METHOD__ 2)").is_match(&macros))
            }
        };
        Ok(template.replace("{arithmetic}", if uses_x87 { "-msse2 -mfpmath=sse" } else { "" }))
    }

    /// Puts back the names that lost their accents for the compiler's sake.
    fn with_own_names(&self, said: String) -> String {
        let renamed = self
            .program
            .staged()
            .renamed
            .iter()
            .filter(|(plain, own)| plain.is_ascii() && !own.is_ascii() && cfg!(windows));
        renamed.fold(said, |said, (plain, own)| said.replace(plain, own))
    }

    /// For a script, makes sure that the program on its `#!` line is there: the kernel's error would name the script.
    fn find_interpreter(&self) -> Result<(), BuildError> {
        let staged = self.program.staged();
        let script = staged.files.get(&staged.entry).filter(|_| self.program.language().tools.is_empty());
        let Some(line) = script.and_then(|bytes| bytes.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()) else {
            return Ok(());
        };
        let line = String::from_utf8_lossy(line);
        let mut words = line
            .split_whitespace()
            .filter(|word| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('='));
        let Some(name) = words.next() else { return Ok(()) };
        let own = self.toolchain.and_then(|tool| tool.program.parent());
        let mut folders = SYSTEM_PROGRAMS.iter().map(Path::new).chain(own);
        if folders.any(|folder| folder.join(name).is_file()) {
            Ok(())
        } else {
            Err(BuildError::MissingInterpreter(name.into()))
        }
    }
}

/// The text with its paths inside `folder` made relative.
pub(crate) fn without_folder(text: &str, folder: &Path) -> String {
    ['/', '\\'].iter().fold(text.to_owned(), |text, slash| text.replace(&format!("{}{slash}", folder.display()), ""))
}

/// Both of a tool's outputs.
pub(crate) fn printed(execution: &Execution) -> String {
    let stdout = &execution.stdout[..execution.stdout.len().min(1 << 16)];
    let text = String::from_utf8_lossy(&[stdout, &execution.stderr].concat()).into_owned();
    text.lines().map(|line| line.strip_prefix("./").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
