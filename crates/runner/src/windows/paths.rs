//! Where students' compilers are, and paths that those can open.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

/// Patterns for what editors and installers put under any of the usual roots.
const INSTALLED: &[&str] = &[
    "msys64/ucrt64/bin",
    "msys64/mingw64/bin",
    "msys64/clang64/bin",
    "msys64/mingw32/bin",
    "CodeBlocks*/MinGW/bin",
    "Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    "Dev-Cpp*/*GCC*/bin",
    "Dev-Cpp*/MinGW*/bin",
    "MinGW*/bin",
    "TDM-GCC*/bin",
    "w64devkit/bin",
    "Python/Launcher",
    "Python/pythoncore-3*",
    "Python/Python3*",
    "Python3*",
    "Microsoft/WindowsApps/PythonSoftwareFoundation.Python.3*",
    "Thonny*",
    "anaconda3",
    "miniconda3",
    "miniforge3",
    "Java/jdk*/bin",
    "Eclipse Adoptium/jdk*/bin",
    "Microsoft/jdk*/bin",
    ".jdks/*/bin",
    "nodejs",
    "Go/bin",
    "FPC/*/bin/*-win*",
    "lazarus/fpc/*/bin/*-win*",
    "Mono/bin",
    "Windows/Microsoft.NET/Framework64/v4*",
    "kotlinc/bin",
    ".cargo/bin",
];

/// Where installers put compilers without adding them to the `PATH`. A lab's students often unpack one on the desktop.
pub(crate) fn usual_tool_folders() -> Vec<PathBuf> {
    let roots = [
        ("SystemDrive", ""),
        ("ProgramFiles", ""),
        ("ProgramFiles(x86)", ""),
        ("ProgramData", ""),
        ("LOCALAPPDATA", "Programs"),
        ("LOCALAPPDATA", ""),
        ("USERPROFILE", ""),
        ("USERPROFILE", "Desktop"),
        ("USERPROFILE", "Downloads"),
    ];
    let roots: Vec<PathBuf> = roots
        .into_iter()
        .filter_map(|(variable, inside)| Some(format!("{}\\{inside}", std::env::var(variable).ok()?).into()))
        .collect();
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let found = |pattern: &str, root: &Path| {
        let pattern = Path::new(&glob::Pattern::escape(&root.to_string_lossy())).join(pattern);
        let mut folders: Vec<PathBuf> =
            glob::glob_with(&pattern.to_string_lossy(), options).into_iter().flatten().flatten().collect();
        folders.sort_by_cached_key(|folder| Reverse(version(folder)));
        folders
    };
    INSTALLED.iter().flat_map(|pattern| roots.iter().flat_map(move |root| found(pattern, root))).collect()
}

/// The numbers in a path, by which 3.14 comes after 3.9.
fn version(folder: &Path) -> Vec<u32> {
    folder
        .to_string_lossy()
        .split(|found: char| !found.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// The whole path, in a form that any compiler opens: with its short names if it has accents or spaces, as in `JOO~1`.
pub(crate) fn plain_path(path: &Path) -> io::Result<PathBuf> {
    // The Store's programs, and some drives, have no real path to give.
    let path = dunce::canonicalize(path)
        .or_else(|error| path.symlink_metadata().map_err(|_| error).and_then(|_| std::path::absolute(path)))?;
    if path.to_str().is_some_and(|text| text.is_ascii() && !text.contains(' ')) {
        return Ok(path);
    }
    let (long, mut short): (Vec<u16>, _) = (path.as_os_str().encode_wide().chain([0]).collect(), [0; 1024]);
    // SAFETY: the name ends with a zero, and the buffer has the length given.
    let len = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) } as usize;
    Ok(short.get(..len).filter(|_| len > 0).map_or(path, |short| OsString::from_wide(short).into()))
}
