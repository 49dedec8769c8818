//! Finding a language's real compiler or interpreter.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::language::Language;
use crate::os;

/// An installed compiler or interpreter.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The real program, not a version manager's shim.
    pub program: PathBuf,
    /// The parts of its installation.
    pub(crate) readable: Vec<PathBuf>,
    /// Variables that tell it where some of those are.
    pub(crate) environment: Vec<(String, String)>,
    /// The folder of the programs that run what it builds.
    pub(crate) runtime: PathBuf,
    /// For a C compiler that has been asked: whether it computes on the x87.
    pub(crate) uses_x87: OnceLock<bool>,
    version_flag: &'static str,
}

impl Toolchain {
    /// The first of the language's tools that works, on the `PATH` or where installers put it. An error holds what one that
    /// does not work said, or nothing if none is there.
    pub(crate) fn find(language: &Language) -> Result<Self, Option<String>> {
        let mut complaint = None;
        let elsewhere = std::env::join_paths(os::usual_tool_folders()).ok().filter(|folders| !folders.is_empty());
        for (folders, tool) in [std::env::var_os("PATH"), elsewhere]
            .iter()
            .flat_map(|folders| language.tools.iter().map(move |tool| (folders, tool)))
        {
            for path in
                which::which_in_global(tool, folders.as_ref()).into_iter().flatten().filter(|path| path.is_absolute())
            {
                // The Store's stub would open a window that offers Python.
                let is_stub = path.parent().is_some_and(|folder| folder.ends_with("WindowsApps"));
                // ccache would need to write to the user's cache.
                if !is_stub && os::plain_path(&path).is_ok_and(|real| !real.ends_with("ccache")) {
                    match Self::resolve(language, tool, path) {
                        Ok(toolchain) => return Ok(toolchain),
                        Err(said) => complaint = complaint.or(said),
                    }
                }
            }
        }
        Err(complaint)
    }

    fn resolve(language: &Language, tool: &str, path: PathBuf) -> Result<Self, Option<String>> {
        let (mut located, mut environment) = (Vec::new(), Vec::new());
        if !language.locate.is_empty() {
            // With no Python installed, python.org's install manager would download one.
            let variables = [("PYTHONUTF8", "1"), ("PYTHON_MANAGER_AUTOMATIC_INSTALL", "false")];
            let output = Command::new(&path).args(language.locate).envs(variables).stdin(Stdio::null()).output();
            let output = output.map_err(|error| Some(error.to_string()))?;
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            if !output.status.success() {
                // 127 is a version manager's shim, with no such version behind it.
                return Err((output.status.code() != Some(127)).then(|| format!("{printed}{}", output.status)));
            }
            for line in printed.lines().filter_map(|line| line.trim_start().strip_prefix(language.locate_prefix)) {
                match line.split_once('=') {
                    _ if Path::new(line).is_absolute() => located.push(PathBuf::from(line)),
                    Some((name, folder)) if Path::new(folder).is_dir() => {
                        environment.push((name.to_owned(), folder.to_owned()))
                    }
                    _ => {}
                }
            }
        }
        let in_installation = |first: &PathBuf| {
            if first.is_dir() {
                first.join("bin").join(tool).with_extension(std::env::consts::EXE_EXTENSION)
            } else {
                first.clone()
            }
        };
        let program = located.iter().map(in_installation).find(|program| program.is_file()).unwrap_or(path);
        let real = os::plain_path(&program).map_err(|error| Some(error.to_string()))?;
        // An old GCC finds its own parts only under a plain name.
        let program = match (program.parent().map(os::plain_path), program.file_name()) {
            (Some(Ok(folder)), Some(name)) if cfg!(windows) => folder.join(name),
            _ => program,
        };
        let prefixes =
            [&program, &real].map(|program| program.ancestors().nth(2).unwrap_or(Path::new("/usr")).to_owned());
        // Only these parts: the prefix of `~/bin/node` is the user's whole home.
        let parts = [
            "lib",
            "lib64",
            "libexec",
            "include",
            "conf",
            "pyvenv.cfg",
            "release",
            "ssl/openssl.cnf",
            "x86_64-conda-linux-gnu",
            "aarch64-conda-linux-gnu",
        ];
        let installations = prefixes.iter().chain(&located).filter(|prefix| prefix.is_dir());
        let mut readable: Vec<PathBuf> = installations
            .flat_map(|prefix| parts.iter().chain(language.installation).map(|part| prefix.join(part)))
            .collect();
        readable.extend([&program, &real].into_iter().filter_map(|program| Some(program.parent()?.to_owned())));
        readable.extend(environment.iter().map(|(_, folder)| PathBuf::from(folder)));
        readable.retain(|path| path.exists());
        readable.sort();
        readable.dedup();
        // conda's launchers find their files by this.
        let conda = prefixes.iter().find(|prefix| prefix.join("conda-meta").is_dir());
        environment.extend(conda.map(|prefix| ("CONDA_PREFIX".to_owned(), prefix.to_string_lossy().into_owned())));
        let mut runtime = program.parent().map(Path::to_owned).unwrap_or_default();
        if let Some(language) = language.runs_on {
            let other = Self::find(language)?;
            readable.extend(other.readable);
            runtime = other.runtime;
            environment
                .extend(runtime.parent().map(|home| ("JAVA_HOME".to_owned(), home.to_string_lossy().into_owned())));
        }
        Ok(Self {
            program,
            readable,
            environment,
            runtime,
            uses_x87: OnceLock::new(),
            version_flag: language.version_flag,
        })
    }

    /// Changes when the tool is upgraded or replaced.
    pub fn identity(&self) -> String {
        let stamp = self.program.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        format!("{:?} {stamp:?}", self.program.canonicalize().ok())
    }

    /// The first line of what it says its version is.
    pub fn version(&self) -> String {
        let output = Command::new(&self.program)
            .arg(self.version_flag)
            .envs(self.environment.clone())
            .stdin(Stdio::null())
            .output();
        let printed = output.map(|output| [output.stdout, output.stderr].concat()).unwrap_or_default();
        String::from_utf8_lossy(&printed).lines().next().unwrap_or_default().to_owned()
    }
}
