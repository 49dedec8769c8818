//! Things in a source that are worth a note.

use gabarito_runner::{Sources, regex};

/// Something that a source does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Includes a header that only Windows has.
    WindowsHeader(String),
    /// Calls a function that only Windows has.
    WindowsFunction(String),
    /// Runs a Windows command through `system`.
    WindowsCommand(String),
    /// Calls `fflush(stdin)`.
    FlushesStdin,
    /// Declares `void main`, whose exit code is left to chance.
    VoidMain,
    /// Includes a C++ header in a file that is named as C.
    CppInC,
    /// Calls a function that the problem flags.
    FlaggedCall(String),
}

/// A habit, and where it first shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The habit.
    pub habit: Habit,
    /// The file.
    pub file: String,
    /// The line.
    pub line: usize,
}

const WINDOWS_FUNCTIONS: [&str; 9] =
    ["getch", "getche", "clrscr", "scanf_s", "gets_s", "strlwr", "strupr", "stricmp", "strcmpi"];

/// Looks outside comments and strings.
pub(crate) fn find(sources: &Sources, flagged_calls: &[String]) -> Vec<Finding> {
    let files: Vec<(&str, String, String)> = sources.code().collect();
    let all_code: String = files.iter().map(|(.., code)| code.as_str()).collect();
    let mut findings: Vec<Finding> = Vec::new();
    for (file, text, code) in &files {
        let mut found = |at: usize, habit: Habit| {
            if findings.iter().all(|earlier| earlier.habit != habit) {
                findings.push(Finding { habit, file: (*file).to_owned(), line: 1 + code[..at].matches('\n').count() });
            }
        };
        if sources.language.is_c_family() {
            let habits = r#"#\s*include\s*[<"]((?i-u:conio|windows|dos))\.h|system\s*\(\s*"((?i-u:pause|cls|color))|fflush\s*\(\s*stdin"#;
            for habit in regex(habits).captures_iter(text) {
                let at = habit.get_match().start();
                if code.as_bytes()[at] != b' ' {
                    let header = habit.get(1).map(|name| Habit::WindowsHeader(format!("{}.h", name.as_str())));
                    let command = habit.get(2).map(|name| Habit::WindowsCommand(name.as_str().to_owned()));
                    found(at, header.or(command).unwrap_or(Habit::FlushesStdin));
                }
            }
            if let Some(main) = regex(r"\bvoid\s+main\s*\(").find(code) {
                found(main.start(), Habit::VoidMain);
            }
            if sources.language.name == "C"
                && let Some(header) = regex(r"#\s*include\s*<(\w+|bits/stdc\+\+\.h)>").find(code)
            {
                found(header.start(), Habit::CppInC);
            }
            for name in WINDOWS_FUNCTIONS {
                if let Some(at) = library_call(name, code, &all_code) {
                    found(at, Habit::WindowsFunction(name.into()));
                }
            }
        }
        for name in flagged_calls {
            if let Some(at) = library_call(name, code, &all_code) {
                found(at, Habit::FlaggedCall(name.clone()));
            }
        }
    }
    findings
}

/// Where `code` first calls `name`, unless that is a function of the program's own.
///
/// `.name` is a method of any object. `a::name` and `A.name` are always the library's.
fn library_call(name: &str, code: &str, all_code: &str) -> Option<usize> {
    let bare = regex::escape(name.rsplit(['.', ':']).next()?);
    if !code.contains(name) {
        return None;
    }
    let is_qualified = name.trim_start_matches('.').contains(['.', ':']);
    let definition = format!(
        r"\b(?:def|fn|function|define)\s+{bare}\b|\b(?:const|let|var|auto)\s+{bare}\s*=|\b{bare}\s*\((?:[^();]|\([^();]*\))*\)\s*(?:const\s*|throws[\w\s,.]+)?\{{"
    );
    let is_defined = |found: regex::Match<'_>| !all_code[..found.start()].trim_end().ends_with('.');
    if !is_qualified && regex(&definition).find_iter(all_code).any(is_defined) {
        return None;
    }
    let before = if name.starts_with('.') {
        ""
    } else if is_qualified {
        r"\b"
    } else {
        r"(?:^|[^\w.:>])"
    };
    let call = regex(&format!(r"{before}({})\s*\(", regex::escape(name)));
    Some(call.captures(code)?.get(1)?.start())
}
