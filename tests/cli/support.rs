use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const EXERCISES: [&str; 3] = ["aeroporto", "baralho", "camisetas"];

/// Right solutions of [`Desk::with_sum`]'s problem.
pub const SUM_C: &str =
    "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder to run gabarito in.
pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("gabarito test ").tempdir().unwrap())
    }

    /// With the problem `sum`, of adding two numbers, and its solutions `sum.c` and `sum.py`.
    pub fn with_sum() -> Self {
        let desk = Self::new();
        desk.write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n").write("sum.c", SUM_C).write("sum.py", SUM_PY);
        desk
    }

    /// Runs a shell script in which `gabarito` is the binary, with a cache of its own in `cache`.
    pub fn script(&self, shell: &[&str], script: &str) -> Ran {
        let script = format!("gabarito() {{ \"$BINARY\" \"$@\"; }}\n{script}");
        let mut command = self.program(shell[0]);
        command.args(&shell[1..]).args(["-c", &script]).env("BINARY", env!("CARGO_BIN_EXE_gabarito"));
        ran(command.env("GABARITO_LANG", "en").env("XDG_CACHE_HOME", self.path("cache")))
    }

    /// For LaTeX, which fails on a path with a space.
    pub fn without_spaces() -> Self {
        Self(tempfile::Builder::new().prefix("gabarito").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_gabarito"));
        command.args(arguments).env("GABARITO_LANG", "en").env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// Drives a page in Chromium, unless that is missing. It must log nothing and request nothing.
    #[track_caller]
    pub fn browse(&self, page: &str) -> Option<serde_json::Value> {
        self.drive("chromium", "drive.mjs", &[self.path(page).to_str().unwrap()])
    }

    /// Runs a script of `tests/browser` in the same way.
    #[track_caller]
    pub fn drive(&self, browser: &str, script: &str, arguments: &[&str]) -> Option<serde_json::Value> {
        let is_ready = has("node")
            && has(browser)
            && (Path::new(&repository("node_modules")).exists() || skip("run `npm ci` first"));
        let browser = find(browser).filter(|_| is_ready)?;
        let mut node = self.program("node");
        node.arg(repository(&format!("tests/browser/{script}"))).arg(browser).args(arguments);
        let driven = ran(node.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")));
        let seen: serde_json::Value = serde_json::from_str(&driven.exits(0).stdout).unwrap();
        assert_eq!(seen["problems"], serde_json::json!([]));
        Some(seen)
    }

    /// Runs gabarito as on a kernel that has no Landlock.
    pub fn without_landlock(&self, arguments: &[&str]) -> Ran {
        ran(self.program("gcc").args([&repository("tests/cli/without_landlock.c"), "-o", "old-kernel"])).exits(0);
        let usual = self.command(arguments);
        let variables = usual.get_envs().filter_map(|(name, value)| Some((name, value?)));
        ran(self.program(self.path("old-kernel")).arg(usual.get_program()).args(arguments).envs(variables))
    }

    /// Runs gabarito with `--json`, and holds the exit code against any verdict.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        let ran = ran(self.command(arguments).arg("--json"));
        let result: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        ran.exits(match result["verdict"].as_str() {
            None | Some("accepted") => 0,
            Some("not_judged") => 2,
            Some(_) => 1,
        });
        result
    }

    /// Runs gabarito with arguments that hold no spaces.
    pub fn run(&self, line: &str) -> Ran {
        ran(&mut self.command(&line.split_whitespace().collect::<Vec<_>>()))
    }
}

/// The cells of one column of a CSV file, below its heading.
pub fn column(sheet: &str, index: usize) -> Vec<String> {
    csv::Reader::from_reader(sheet.as_bytes()).records().map(|record| record.unwrap()[index].to_owned()).collect()
}

pub fn ran(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Checks that `words` were printed, however the lines were wrapped.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let all = format!("{}\n{}", self.stdout, self.stderr);
        assert!(flat(&all).contains(&flat(words)), "expected {words:?} in:\n{all}");
        self
    }
}

/// Whether an optional tool is installed. Under `CI=true` a missing one fails the test.
pub fn has(tool: &str) -> bool {
    find(tool).is_some() || skip(&format!("{tool} is not installed"))
}

pub fn find(tool: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(tool)).find(|path| path.is_file())
}

/// Says that a test is skipped, and returns false.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    // Straight to standard error, which the test harness does not capture.
    std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {reason}\n").as_bytes()).unwrap();
    false
}

/// Whether the language of this file is installed.
pub fn can_run(source: &str) -> bool {
    let tools = [
        (".c", "gcc"),
        (".cpp", "g++"),
        (".py", "python3"),
        (".java", "javac"),
        (".js", "node"),
        (".cs", "mcs"),
        (".go", "go"),
        (".kt", "kotlinc"),
        (".pas", "fpc"),
    ];
    tools.iter().all(|(ending, tool)| !source.ends_with(ending) || has(tool))
}

/// A solution from `problems/`, such as `baralho/accepted/forward.c`.
pub fn submission(name: &str) -> String {
    fs::read_to_string(repository(&format!("problems/{}", name.replacen('/', "/submissions/", 1)))).unwrap()
}

/// Ends a test early when a tool is missing.
macro_rules! needs {
    ($($tool:literal),+) => {
        if !($($crate::support::has($tool))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
