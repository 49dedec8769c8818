//! Python.

use gabarito_syntax::SourceFile;

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::language::{Helper, Warm};
use crate::regex;

/// Python 3.
pub static PYTHON: Language = Language { older: Some(&PYTHON_2), warm: Some(&WARM), ..BASE };

static WARM: Warm = Warm {
    driver: &Helper { language: &PYTHON, files: &[("sitecustomize.py", include_str!("drivers/warm.py"))] },
    run: "{tool} -B {dir}/{entry}",
    environment: &[("PYTHONPATH", "{driver}")],
};

/// Only by a `#!` line or its own ending: old packages still hold some.
pub static PYTHON_2: Language = Language {
    name: "Python 2",
    package_code: "python2",
    extensions: &["py2"],
    companions: &["py"],
    claims: |name, bytes| asks_for("python2", name, bytes),
    tools: &["python2", "pypy"],
    install: by_system("sudo apt install python2", "pypy.org", "brew install pypy"),
    run: "{tool} -B {dir}/{entry}",
    ..BASE
};

/// Python 3 with a compiler at run time, as many judges have it. A `#!` line asks for it.
pub static PYPY: Language = Language {
    name: "PyPy",
    claims: |name, bytes| asks_for("pypy3", name, bytes),
    tools: &["pypy3"],
    install: by_system("sudo apt install pypy3", "pypy.org", "brew install pypy3"),
    runtime_mb: 128,
    is_interpreted: false,
    ..BASE
};

fn asks_for(interpreter: &str, name: &str, bytes: &[u8]) -> bool {
    let first_line = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').next().unwrap_or_default());
    BASE.is_source(name) && first_line.starts_with("#!") && first_line.contains(interpreter)
}

pub(super) const BASE: Language = Language {
    name: "Python",
    package_code: "python3",
    extensions: &["py", "py3"],
    grammar: Some(&gabarito_syntax::PYTHON),
    entry: Entry::Script(acts),
    imports,
    test_frameworks: &["unittest", "pytest"],
    stage,
    tools: if cfg!(windows) { &["py", "python3", "python"] } else { &["python3"] },
    locate: &["-c", LOCATE],
    install: by_system("sudo apt install python3", "python.org", "brew install python"),
    build: "{tool} -m py_compile ./{entry}",
    run: if cfg!(windows) { "{tool} -B {dir}/gabarito_stack.py {dir}/{entry}" } else { "{tool} -B {dir}/{entry}" },
    // Judges lift the limit of 4,300 digits, or run a Python too old to have it.
    environment: &[("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("PYTHONINTMAXSTRDIGITS", "0")],
    trivial: "pass",
    exception,
    time_factor: 3,
    startup_ms: 500,
    runtime_mb: 64,
    starts_slowly: true,
    is_interpreted: true,
    ..Language::PLAIN
};

/// The last line finds what `pip install --user` installed.
const LOCATE: &str = "import site, sys
print(sys.executable)
print(getattr(sys, 'base_prefix', sys.prefix))
if getattr(site, 'ENABLE_USER_SITE', None): print('PYTHONPATH=' + site.getusersitepackages())";

/// Libraries that are not Python's own, and that some judges have.
const JUDGES_LIBRARIES: [&str; 7] = ["numpy", "scipy", "sympy", "networkx", "sortedcontainers", "pandas", "numba"];

fn acts(parsed: &SourceFile) -> bool {
    let is_definition = |kind: &str| kind.ends_with("_definition") || kind.contains("import");
    let statements = parsed.root().children().into_iter().filter(|statement| !is_definition(statement.symbol()));
    statements
        .flat_map(|statement| statement.descendants())
        .any(|node| matches!(node.symbol(), "call" | "block" | "print_statement" | "ERROR"))
}

fn imports(parsed: &SourceFile) -> Vec<String> {
    let mut modules = Vec::new();
    for import in parsed.find(&["import_statement", "import_from_statement"]) {
        let package = import.field_text("module_name");
        modules.push(package.to_owned());
        for name in import.fields("name") {
            modules.push(format!("{package}.{}", name.field("name").unwrap_or(name).text()));
        }
    }
    let paths = modules.iter().map(|module| module.trim_start_matches('.').replace('.', "/"));
    paths
        .filter(|path| !path.is_empty())
        .flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")])
        .collect()
}

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = stage_as_text(language, files, entry, imported);
    for (name, bytes) in files {
        // Python decodes such a file itself. A byte order mark or UTF-16 would hide the line.
        if regex!(r"\A(?:[^\n\u{FEFF}]*\n)?#[^\n]*coding[:=]").is_match(&String::from_utf8_lossy(bytes)) {
            staged.files.insert(name.clone(), bytes.clone());
        }
    }
    staged.files.extend(cfg!(windows).then(|| ("gabarito_stack.py".into(), include_str!("drivers/stack.py").into())));
    staged
}

fn exception(stderr: &str) -> Option<Exception> {
    let form = regex!(r"(?m)^(?:\w+\.)*(\w*(?:Error|Exception)|StopIteration)(?:: (.*))?$");
    let found = form.captures_iter(stderr).last()?;
    let (name, message) = (found[1].to_owned(), found.get(2).map_or("", |message| message.as_str()).to_owned());
    let mut frames = frames(regex!(r#"File "([^"\n]+)", line (\d+)"#), &stderr[..found.get_match().start()]);
    frames.reverse();
    // Paths in the program's own folder are relative.
    let is_in_library = frames.first().is_some_and(|(path, _)| path.starts_with('/') && !path.contains("/pathlib"));
    let meaning = match name.as_str() {
        "MemoryError" => Meaning::OutOfMemory,
        "PermissionError" if is_in_library => Meaning::Sandbox,
        "ModuleNotFoundError" if JUDGES_LIBRARIES.iter().any(|library| message.ends_with(&format!("'{library}'"))) => {
            Meaning::MissingLibrary
        }
        _ => Meaning::Other,
    };
    Some(Exception { name, message, frames, meaning })
}
