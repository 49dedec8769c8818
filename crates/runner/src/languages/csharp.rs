//! C#.

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::regex;

/// C#, through Mono, or the compiler that comes with Windows.
pub static CSHARP: Language = Language {
    name: "C#",
    package_code: "csharp",
    extensions: &["cs"],
    entry: Entry::Main(|parsed| regex!(r"\bMain\s*\(").is_match(parsed.text())),
    stage,
    tools: if cfg!(windows) { &["mcs", "csc"] } else { &["mcs"] },
    installation: &["etc/mono"],
    version_flag: if cfg!(windows) { "-help" } else { "--version" },
    install: by_system("sudo apt install mono-mcs", "mono-project.com", "brew install mono"),
    build: if cfg!(windows) {
        "{tool} -nologo -optimize+ -debug -warn:0 -codepage:65001 -r:System.Numerics.dll -main:GabaritoStart -out:.program.exe {windows_sources}"
    } else {
        "{tool} -optimize+ -debug -warn:0 -codepage:utf8 -r:System.Numerics.dll -main:GabaritoStart -out:.program.exe {sources}"
    },
    // With methods inlined, a stack trace would name the caller's line.
    run: if cfg!(windows) { "{dir}/.program.exe" } else { "{bin}/mono --debug -O=-inline {dir}/.program.exe" },
    environment: &[("MONO_DISABLE_SHARED_AREA", "1")],
    trivial: "class Program { static void Main() {} }",
    exception,
    time_factor: 2,
    startup_ms: 500,
    runtime_mb: 64,
    starts_slowly: true,
    ..Language::PLAIN
};

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = stage_as_text(language, files, entry, imported);
    staged.files.insert("GabaritoStart.cs".into(), include_str!("drivers/GabaritoStart.cs").into());
    staged.sources.push("GabaritoStart.cs".into());
    staged
}

fn exception(stderr: &str) -> Option<Exception> {
    let found = regex!(r"(?i)Unhandled Exception[:.]\s+(?:\w+\.)*(\w+):? ?(.*)").captures(stderr)?;
    let meaning = if &found[1] == "OutOfMemoryException" { Meaning::OutOfMemory } else { Meaning::Other };
    // Windows translates the words around the file's name.
    let frames = frames(regex!(r"([^\s/\\]+\.cs):(?:\w+ )?(\d+)"), &stderr[found.get_match().end()..]);
    Some(Exception { name: found[1].to_owned(), message: found[2].to_owned(), frames, meaning })
}
