//! Choosing the file where a program starts.

use gabarito_syntax::SourceFile;

use super::paths::{imported_paths, is_source_name};
use super::test_script::is_test_script;
use crate::language::{Entry, Files, Language};
use crate::{languages, regex};

/// A source file, and what it says about its place in the program.
pub(super) struct Candidate<'a> {
    pub name: &'a str,
    pub language: &'static Language,
    pub imports: Vec<String>,
    pub is_unit_test: bool,
    /// It only runs the program on a course's tests.
    pub is_test_script: bool,
    /// It has a `main`, or as a script it does more than define things.
    pub starts: bool,
    is_blank: bool,
}

pub(super) fn candidates(files: &Files) -> Vec<Candidate<'_>> {
    let sources: Vec<&str> = files.keys().map(String::as_str).filter(|name| is_source_name(name)).collect();
    let mut candidates = Vec::new();
    for (name, bytes) in files {
        let Some(language) = languages::of_file(name, bytes) else { continue };
        let parsed = language.parse(bytes);
        let others: Vec<&str> = sources.iter().copied().filter(|other| other != name).collect();
        let (Entry::Main(starts) | Entry::Script(starts)) = language.entry;
        candidates.push(Candidate {
            name,
            language,
            imports: parsed.iter().flat_map(|parsed| imported_paths(language, name, parsed)).collect(),
            is_unit_test: parsed.as_ref().is_some_and(|parsed| is_unit_test(language, name, parsed)),
            is_test_script: parsed.as_ref().is_some_and(|parsed| is_test_script(name, parsed.text(), &others)),
            starts: parsed.as_ref().is_some_and(starts),
            is_blank: bytes.trim_ascii().is_empty(),
        });
    }
    candidates
}

/// By its framework, or by its name and assertions together: students call their programs `teste.c` too.
fn is_unit_test(language: &Language, name: &str, parsed: &SourceFile) -> bool {
    let is_framework = |path: &String| {
        let is_named =
            |rest: &str, framework: &str| framework.ends_with('/') || rest.is_empty() || rest.starts_with(['.', '/']);
        language
            .test_frameworks
            .iter()
            .any(|framework| path.strip_prefix(framework).is_some_and(|rest| is_named(rest, framework)))
    };
    let is_named = regex!(r"(?:^|[/_.-])(?:[Tt]este?s?|spec)(?:[/_.-]|[A-Z])|[a-z]Teste?s?\.").is_match(name);
    let asserts = || parsed.tokens().any(|token| token.text().starts_with("assert") || token.text() == "expect");
    (language.imports)(parsed).iter().any(is_framework) || is_named && asserts()
}

/// Takes out a course's test scripts, and returns their names. One stays if it was asked for, or has nothing to test.
pub(super) fn take_test_scripts(candidates: &mut Vec<Candidate<'_>>, preferred: &[&str]) -> Vec<String> {
    if candidates.iter().all(|file| file.is_test_script) {
        return Vec::new();
    }
    let is_taken = |file: &mut Candidate<'_>| file.is_test_script && file.starts && !preferred.contains(&file.name);
    candidates.extract_if(.., is_taken).map(|file| file.name.to_owned()).collect()
}

/// The files that could each be where the program starts. Of several, one named in `preferred` wins.
pub(super) fn entries<'a>(candidates: &'a [Candidate<'a>], preferred: &[&str]) -> Vec<&'a Candidate<'a>> {
    let among = |files: Vec<&'a Candidate<'a>>| {
        let is_imported = |name: &str| files.iter().any(|other| other.imports.iter().any(|path| path == name));
        let is_entry = |file: &&Candidate<'_>| match file.language.entry {
            Entry::Main(_) => file.starts,
            Entry::Script(_) if preferred.contains(&file.name) => true,
            Entry::Script(_) => !is_imported(file.name) && !file.name.ends_with("__init__.py") && !file.is_blank,
        };
        files.iter().copied().filter(is_entry).collect::<Vec<_>>()
    };
    let mut entries =
        among(candidates.iter().filter(|file| !file.is_unit_test || preferred.contains(&file.name)).collect());
    if !entries.iter().any(|file| file.starts) {
        entries = among(candidates.iter().collect());
    }
    if entries.iter().any(|file| file.starts) {
        entries.retain(|file| file.starts);
    }
    if entries.iter().any(|file| preferred.contains(&file.name)) {
        entries.retain(|file| preferred.contains(&file.name));
    }
    entries
}
