//! Finding a language's real compiler or interpreter.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Language;

/// An installed compiler or interpreter.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The real program, not a version manager's shim.
    pub program: PathBuf,
    /// The parts of its installation.
    pub(crate) readable: Vec<PathBuf>,
}

impl Toolchain {
    pub(crate) fn find(language: &Language) -> Option<Self> {
        let folders: Vec<PathBuf> =
            std::env::split_paths(&std::env::var_os("PATH")?).filter(|folder| folder.is_absolute()).collect();
        let mut candidates =
            language.tools.iter().flat_map(|tool| folders.iter().map(move |folder| (*tool, folder.join(tool))));
        candidates.find_map(|(tool, path)| Self::resolve(language, tool, path))
    }

    fn resolve(language: &Language, tool: &str, path: PathBuf) -> Option<Self> {
        // ccache would need to write to the user's cache.
        path.canonicalize().ok().filter(|real| real.is_file() && !real.ends_with("ccache"))?;
        let mut located = Vec::new();
        if !language.locate.is_empty() {
            let output = Command::new(&path).args(language.locate).stdin(Stdio::null()).output().ok()?;
            output.status.success().then_some(())?;
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            let paths = printed.lines().map(|line| line.trim_start().trim_start_matches("java.home = "));
            let mut paths: Vec<PathBuf> =
                paths.map(PathBuf::from).filter(|path| path.is_absolute() && path.exists()).collect();
            // Java lists other folders too; an installation has the tool in its `bin`.
            paths.retain(|path| path.is_file() || path.join("bin").is_dir());
            located = paths;
        }
        let in_installation =
            |first: &PathBuf| if first.is_dir() { first.join("bin").join(tool) } else { first.clone() };
        let program = located.iter().map(in_installation).find(|program| program.is_file()).unwrap_or(path);
        let real = program.canonicalize().ok()?;
        let prefixes =
            [&program, &real].map(|program| program.ancestors().nth(2).unwrap_or(Path::new("/usr")).to_owned());
        // Only these parts: the prefix of `~/bin/node` is the user's whole home.
        let parts = ["lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "release", "x86_64-conda-linux-gnu"];
        let installations = prefixes.iter().chain(&located).filter(|prefix| prefix.is_dir());
        let mut readable: Vec<PathBuf> = installations.flat_map(|prefix| parts.map(|part| prefix.join(part))).collect();
        readable.extend([&program, &real].into_iter().filter_map(|program| Some(program.parent()?.to_owned())));
        readable.retain(|path| path.exists());
        readable.sort();
        readable.dedup();
        Some(Self { program, readable })
    }

    /// Changes when the tool is upgraded or replaced.
    pub fn identity(&self) -> String {
        let stamp = self.program.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        format!("{:?} {stamp:?}", self.program.canonicalize().ok())
    }

    /// The first line of what it says its version is.
    pub fn version(&self) -> String {
        let output = Command::new(&self.program).arg("--version").stdin(Stdio::null()).output();
        let printed = output.map(|output| [output.stdout, output.stderr].concat()).unwrap_or_default();
        String::from_utf8_lossy(&printed).lines().next().unwrap_or_default().to_owned()
    }
}
