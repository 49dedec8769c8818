//! Pascal.

use gabarito_syntax::SourceFile;

use crate::language::{Entry, Exception, Language, Meaning, Mode, by_system};
use crate::regex;

/// Pascal, through Free Pascal.
pub static PASCAL: Language = Language {
    name: "Pascal",
    package_code: "pascal",
    extensions: &["pas", "pp", "lpr"],
    entry: Entry::Main(|parsed| !regex!(r"(?im-u)^\s*unit\s+\w+\s*;").is_match(parsed.text())),
    imports,
    imports_ignore_case: true,
    tools: &["fpc"],
    version_flag: "-iV",
    install: by_system("sudo apt install fp-compiler", "freepascal.org", "brew install fpc"),
    build: "{tool} -l- -v0 -ve -gl -Sg {flags} {dialect} ./{entry} -o.program{exe}",
    dialects: &["-Mfpc", "-Mobjfpc", "-Mdelphi"],
    modes: &[(Mode::Judge, "-O1")],
    run: "{dir}/.program{exe}",
    trivial: "begin end.",
    exception,
    ..Language::PLAIN
};

fn imports(parsed: &SourceFile) -> Vec<String> {
    let lists = regex!(r"(?i-u)\buses\s+([\w\s,]+);").captures_iter(parsed.text());
    lists.flat_map(|list| list[1].split(',').map(|unit| format!("{}.pas", unit.trim())).collect::<Vec<_>>()).collect()
}

fn exception(stderr: &str) -> Option<Exception> {
    let found =
        regex!(r"(?m)^Runtime error (\d+) at|^An unhandled exception occurred.*\n(\w+): (.*)").captures(stderr)?;
    let (name, message) = match found.get(1).map(|number| number.as_str()) {
        None => (found[2].to_owned(), &found[3]),
        Some(number) => {
            let known = [
                ("106", "Invalid input"),
                ("200", "Division by zero"),
                ("201", "Range check error"),
                ("202", "Stack overflow"),
                ("203", "Out of memory"),
                ("207", "Invalid floating point operation"),
                ("208", "Division by zero"),
                ("215", "Arithmetic overflow"),
                ("216", "Access violation"),
            ];
            (
                format!("runtime error {number}"),
                known.into_iter().find(|(known, _)| *known == number).map_or("", |(_, text)| text),
            )
        }
    };
    let places = regex!(r"(?m)line (\d+) of (.+)$").captures_iter(stderr);
    let frames = places.filter_map(|place| Some((place[2].to_owned(), place[1].parse().ok()?))).collect();
    let meaning = if message == "Out of memory" { Meaning::OutOfMemory } else { Meaning::Other };
    Some(Exception { name, message: message.to_owned(), frames, meaning })
}
