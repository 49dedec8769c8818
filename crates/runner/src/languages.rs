//! The table of languages. A new one is a new entry.

use std::time::Duration;

use crate::Limits;
use crate::syntax::Syntax;

/// How to recognise, build and run programs of one language.
///
/// Commands are split at spaces, and then these words are filled in: `{tool}`, `{bin}` (the tool's
/// folder), `{sources}`, `{entry}` (its file), `{class}`, `{dir}` (the build), `{mb}` and `{stack_mb}` (the
/// memory limit).
#[derive(Debug)]
pub struct Language {
    /// Its usual name.
    pub name: &'static str,
    /// Endings of its source files.
    pub extensions: &'static [&'static str],
    /// Endings of files that sources include.
    pub(crate) headers: &'static [&'static str],
    pub(crate) syntax: Syntax,
    /// Marks an entry point. Without it, that is the file that no other imports.
    pub(crate) main: Option<&'static str>,
    /// Captures the names of the other files that a source uses.
    pub(crate) imports: &'static str,
    /// Compilers or interpreters to look for, best first.
    pub tools: &'static [&'static str],
    /// Arguments that make the tool print its real path, then any other installation it needs. A
    /// version manager's shim would cost every run 100 ms, and could not start in the sandbox.
    pub(crate) locate: &'static [&'static str],
    pub(crate) build: &'static str,
    /// Values of `{dialect}`, tried in turn until one builds.
    pub(crate) dialects: &'static [&'static str],
    /// Added to `build` to find memory errors.
    pub(crate) sanitize: Option<&'static str>,
    pub(crate) run: &'static str,
    /// A program that does nothing. If it fails too, the fault is the machine's.
    pub(crate) trivial: &'static str,
    /// The time limit is multiplied by this.
    pub time_factor: u32,
    /// Added to the time limit for the runtime to start, in milliseconds.
    pub startup_ms: u64,
    /// Added to the memory limit for the runtime itself, in MiB.
    pub runtime_mb: u64,
    /// Whether a run takes so long to start that searches should be shorter.
    pub is_slow: bool,
    /// How to install it on Debian, Ubuntu and WSL.
    pub install: &'static str,
}

impl Language {
    /// The limits that its programs really get.
    pub fn allowance(&self, limits: Limits) -> Limits {
        let time = limits.time * if limits.scales_time { self.time_factor } else { 1 }
            + Duration::from_millis(self.startup_ms);
        Limits { time, memory: limits.memory + (self.runtime_mb << 20), ..limits }
    }

    /// Whether it is C or C++.
    pub fn is_c_family(&self) -> bool {
        self.sanitize.is_some()
    }
}

/// Anything that the kernel runs by itself.
pub(crate) const EXECUTABLE: Language = Language {
    name: "executable",
    extensions: &[],
    headers: &[],
    syntax: Syntax::Hash,
    main: None,
    imports: "",
    tools: &[],
    locate: &[],
    build: "",
    dialects: &[""],
    sanitize: None,
    run: "{dir}/{entry}",
    trivial: "",
    time_factor: 1,
    startup_ms: 0,
    runtime_mb: 0,
    is_slow: false,
    install: "",
};

/// An executable that starts with `#!`. Its interpreter is unknown, so it gets the slowest's allowance.
pub(crate) const SCRIPT: Language =
    Language { name: "script", time_factor: 3, startup_ms: 500, runtime_mb: 64, is_slow: true, ..EXECUTABLE };

/// A folder of an ICPC package with a `run` script, or a `build` script that makes one.
pub(crate) const BUILD_AND_RUN: Language = Language { build: "./build", run: "{dir}/run", ..SCRIPT };

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    headers: &["h"],
    syntax: Syntax::C,
    main: Some(r"\bmain\s*\("),
    imports: r#"#\s*include\s*["<]([^">\n]+)"#,
    tools: &["gcc", "clang", "cc"],
    build: "{tool} -O2 -w -fcommon -I. {dialect} {sources} -o program -lm -pthread",
    // C11 dropped `gets`, GCC 14 refuses much old C, and C23 made `bool` a keyword.
    dialects: &["-std=gnu99", "-std=gnu17", "-std=gnu99 -fpermissive", "-std=gnu2x"],
    sanitize: Some("-O0 -g -fsanitize=address,undefined"),
    run: "{dir}/program",
    trivial: "#include <stdio.h>\nint main(void) { return 0; }",
    install: "sudo apt install gcc",
    ..EXECUTABLE
};

pub(crate) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    imports: r"(?m)^\s*(?:from\s+([\w.]+)\s+)?import\b\s*\(?\s*([\w., *]+)",
    tools: &["python3"],
    locate: &["-c", "import sys; print(sys.executable); print(getattr(sys, 'base_prefix', sys.prefix))"],
    build: "{tool} -m py_compile {entry}",
    run: "{tool} -B {dir}/{entry}",
    trivial: "pass",
    install: "sudo apt install python3",
    ..SCRIPT
};

/// Only by a `#!` line or its own ending: old packages still hold some.
pub(crate) const PYTHON_2: Language = Language {
    name: "Python 2",
    extensions: &["py2"],
    tools: &["python2", "pypy"],
    install: "sudo apt install python2",
    ..PYTHON
};

/// Every language that is known by its files' endings.
pub static LANGUAGES: &[Language] = &[
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        headers: &["h", "hpp", "hh", "hxx", "tpp", "inc"],
        tools: &["g++", "clang++", "c++"],
        // C++14 dropped `gets`, and later standards took names such as `size` and `byte`.
        dialects: &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++11"],
        install: "sudo apt install g++",
        ..C
    },
    PYTHON,
    Language {
        name: "Java",
        extensions: &["java"],
        syntax: Syntax::C,
        main: Some(r"\bvoid\s+main\s*\("),
        imports: r"\b([A-Z]\w*)\b",
        tools: &["javac"],
        locate: &["-J-XshowSettings:properties", "-version"],
        build: "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -nowarn -proc:none -d . {sources}",
        run: "{bin}/java -Xmx{mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp {dir} {class}",
        trivial: "class Main { public static void main(String[] a) {} }",
        time_factor: 2,
        startup_ms: 1000,
        runtime_mb: 256,
        install: "sudo apt install default-jdk",
        ..SCRIPT
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        syntax: Syntax::JavaScript,
        imports: r#"(?:require\s*\(|from|import)\s*["']\./([^"'\n]+)"#,
        tools: &["node", "nodejs"],
        locate: &["-p", "process.execPath"],
        build: "{tool} --check {entry}",
        run: "{tool} --max-old-space-size={mb} --stack-size={stack_mb}000 {dir}/{entry}",
        trivial: "0",
        time_factor: 2,
        runtime_mb: 128,
        install: "sudo apt install nodejs",
        ..SCRIPT
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        syntax: Syntax::Rust,
        main: Some(r"\bfn\s+main\s*\("),
        imports: r"\bmod\s+(\w+)\s*;",
        tools: &["rustc"],
        locate: &["--print", "sysroot"],
        build: "{tool} -O -A warnings --crate-name main --edition {dialect} {entry} -o program",
        dialects: &["2021", "2018", "2024"],
        run: "{dir}/program",
        trivial: "fn main() {}",
        install: "sudo apt install rustc",
        ..EXECUTABLE
    },
    PYTHON_2,
];
