//! From files as students save them to one program with one entry point.

mod gather;
mod java;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::languages::{BUILD_AND_RUN, EXECUTABLE, PYTHON, PYTHON_2, SCRIPT};
use crate::{LANGUAGES, Language, regex};

/// The most that one program's files may add up to, in bytes.
pub const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// Files by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Why some files are not one program.
#[derive(Debug)]
pub enum SourceError {
    /// This could not be read.
    Unreadable(PathBuf, std::io::Error),
    /// More than [`MAX_SOURCE_BYTES`], or too many files.
    TooLarge,
    /// None of these files is in a known language.
    NoSource(Vec<String>),
    /// Each of these is a program by itself.
    SeveralEntryPoints(Vec<String>),
}

/// One program's files, ready to build.
#[derive(Clone, Debug)]
pub struct Sources {
    /// Its language.
    pub language: &'static Language,
    /// The file where it starts.
    pub entry: String,
    /// Its files, under the names that the user gave them.
    pub files: Files,
}

/// Whether a path is something that systems, editors and build tools leave behind.
pub fn is_clutter(path: &str) -> bool {
    let folders = ["__MACOSX", "__pycache__", "node_modules", "CMakeFiles", "venv", "Thumbs.db", "desktop.ini"];
    // VS Code's Code Runner saves the selection that it runs.
    let is_scrap = |part: &str| part.starts_with("tempCodeRunnerFile.");
    path.split('/')
        .any(|part| part.starts_with('.') || is_scrap(part) || part.ends_with('~') || folders.contains(&part))
}

/// Whether a file of this name is a source or a header in some known language.
pub fn is_source_name(name: &str) -> bool {
    LANGUAGES.iter().any(|language| has_ending(name, language.extensions) || has_ending(name, language.headers))
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

fn language_of(name: &str, bytes: &[u8]) -> Option<&'static Language> {
    let language = LANGUAGES.iter().find(|language| has_ending(name, language.extensions))?;
    // To a compiler `.C` is C++, but from Windows it is often C in capitals.
    if name.ends_with(".C") && regex(r"#\s*include\s*<(\w+|bits/.*)>").is_match(&text(bytes)) {
        return LANGUAGES.iter().find(|language| language.name == "C++");
    }
    let first_line = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let asks_for_python_2 =
        language.name == PYTHON.name && first_line.starts_with("#!") && first_line.contains("python2");
    Some(if asks_for_python_2 { &PYTHON_2 } else { language })
}

fn text(bytes: &[u8]) -> String {
    let is_utf8 = std::str::from_utf8(bytes).is_ok();
    // `decode` goes by the byte order mark when there is one, and drops it.
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n")
}

/// The path with `.` and `..` worked out, unless it leaves the program's folder.
fn without_dots(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|&part| part != ".") {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}

fn has_main(language: &Language, bytes: &[u8]) -> bool {
    language.main.is_some_and(|main| regex(main).is_match(&language.syntax.blanked(&text(bytes), true)))
}

/// The paths that the file `name` may mean by what it imports.
fn imported_paths(language: &Language, name: &str, bytes: &[u8]) -> Vec<String> {
    let code = language.syntax.blanked(&text(bytes), !language.imports.contains('"'));
    let folder = name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
    let mut paths = Vec::new();
    for import in regex(language.imports).captures_iter(&code) {
        let words = import.iter().skip(1).flatten().flat_map(|words| words.as_str().split(','));
        let mut words: Vec<String> =
            words.filter_map(|word| word.split(" as ").next()).map(|word| word.trim().to_owned()).collect();
        // `from package import module`
        words.extend(words.iter().skip(1).map(|word| format!("{}.{word}", words[0])).collect::<Vec<_>>());
        for word in words {
            let (module, ending) = (word.replace('.', "/"), language.extensions[0]);
            if language.is_c_family() {
                // `<queue>` is not the student's `queue.cpp`.
                let path = word.replace('\\', "/");
                paths.extend([format!("{folder}{path}"), path].iter().filter_map(|path| without_dots(path)));
                continue;
            }
            let forms = [
                format!("{module}.{ending}"),
                format!("{module}/__init__.py"),
                format!("{module}/mod.rs"),
                word.replace('\\', "/"),
            ];
            paths.extend(
                forms.into_iter().flat_map(|form| [format!("{folder}{}", form.trim_start_matches("./")), form]),
            );
        }
    }
    paths.retain(|path| path != name && path.split('/').all(|part| !matches!(part, "" | "." | "..")));
    paths
}

impl Sources {
    /// Finds the one program among `files`. Of several entry points, one named in `preferred` wins.
    pub fn new(mut files: Files, preferred: &[&str]) -> Result<Self, SourceError> {
        if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MAX_SOURCE_BYTES {
            return Err(SourceError::TooLarge);
        }
        let sources: Vec<(&String, &'static Language)> =
            files.iter().filter_map(|(name, bytes)| Some((name, language_of(name, bytes)?))).collect();
        let imported: Vec<String> =
            sources.iter().flat_map(|(name, language)| imported_paths(language, name, &files[*name])).collect();
        let is_entry = |(name, language): &&(&String, &Language)| match language.main {
            Some(_) => has_main(language, &files[*name]),
            None if preferred.contains(&name.as_str()) => true,
            None => !imported.contains(name) && !name.ends_with("__init__.py") && !files[*name].trim_ascii().is_empty(),
        };
        let mut entries: Vec<_> = sources.iter().filter(is_entry).collect();
        // A script of definitions alone does nothing by itself.
        let acts = |(name, language): &&(&String, &Language)| {
            let definition = regex(r"^(\s|@|(async |export )?(def|class|function|import|from)\b)");
            let is_action = |line: &str| line.contains(['(', ':']) && !definition.is_match(line);
            language.main.is_some() || language.syntax.blanked(&text(&files[*name]), true).lines().any(is_action)
        };
        if entries.len() > 1 && entries.iter().any(acts) {
            entries.retain(acts);
        }
        if entries.iter().any(|(name, _)| preferred.contains(&name.as_str())) {
            entries.retain(|(name, _)| preferred.contains(&name.as_str()));
        }
        let (entry, language) = match entries[..] {
            [&(entry, language)] => (entry.clone(), language),
            // With no `main` anywhere, the compiler says so best.
            [] => match sources.iter().find(acts).or(sources.first()) {
                Some(&(entry, language)) => (entry.clone(), language),
                None => return Self::executable(files),
            },
            _ => {
                return Err(SourceError::SeveralEntryPoints(entries.iter().map(|(name, _)| (*name).clone()).collect()));
            }
        };
        let belongs = |name: &String| {
            let is_own = has_ending(name, language.extensions) || has_ending(name, language.headers);
            *name == entry || is_own || imported.contains(name) || language.is_c_family() && name.ends_with(".c")
        };
        files.retain(|name, _| belongs(name));
        Ok(Self { language, entry, files })
    }

    /// A program of an ICPC package: as [`new`](Self::new), unless it has scripts of its own.
    pub fn of_package(files: Files) -> Result<Self, SourceError> {
        let language = match (files.contains_key("build"), files.contains_key("run")) {
            (true, _) => &BUILD_AND_RUN,
            (false, true) => &SCRIPT,
            (false, false) => return Self::new(files, &["__main__.py", "main.py", "Main.java", "main.js", "main.rs"]),
        };
        Ok(Self { language, entry: "run".into(), files })
    }

    fn executable(files: Files) -> Result<Self, SourceError> {
        let language = match files.first_key_value() {
            Some((_, bytes)) if files.len() == 1 && bytes.starts_with(b"\x7FELF") => &EXECUTABLE,
            Some((_, bytes)) if files.len() == 1 && bytes.starts_with(b"#!") => &SCRIPT,
            _ => return Err(SourceError::NoSource(files.into_keys().collect())),
        };
        Ok(Self { language, entry: files.keys().next().cloned().unwrap_or_default(), files })
    }

    /// A name for exactly these files.
    pub fn digest(&self) -> String {
        crate::digest(self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
    }

    /// The file of the compiler's first error, unless that is the entry point. Only for compiled
    /// languages, where building without it shows whether it is needed.
    pub fn culprit(&self, complaint: &str) -> Option<String> {
        self.language.main?;
        let error = regex(r"(?m)^(.+?):\d+(?::\d+)?: (?:fatal )?error").captures(complaint)?;
        let file_name = |path: &str| path.rsplit('/').next().map(String::from);
        let mut namesakes = self.files.keys().filter(|name| file_name(name) == file_name(&error[1]));
        namesakes.rfind(|name| **name != self.entry).cloned()
    }

    /// The same files as Python 2, if they are Python.
    pub fn as_python_2(&self) -> Option<Self> {
        (self.language.name == PYTHON.name).then(|| Self { language: &PYTHON_2, ..self.clone() })
    }

    /// Each source file's name, its text, and that text with comments and strings blanked out.
    pub fn code(&self) -> impl Iterator<Item = (&str, String, String)> {
        self.files.iter().filter(|(name, _)| is_source_name(name)).map(|(name, bytes)| {
            let text = text(bytes);
            let code = self.language.syntax.blanked(&text, true);
            (name.as_str(), text, code)
        })
    }

    /// The files as the compiler should get them.
    pub(crate) fn staged(&self) -> Staged {
        let language = self.language;
        let mut staged = Staged { entry: self.entry.clone(), ..Staged::default() };
        let included: Vec<String> = match language.is_c_family() {
            true => self.files.iter().flat_map(|(name, bytes)| imported_paths(language, name, bytes)).collect(),
            false => Vec::new(),
        };
        for (name, bytes) in &self.files {
            let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
            let declares_coding = || regex(r"\A(?:[^\n]*\n)?#[^\n]*coding[:=]").is_match(&text(bytes));
            // C takes bytes as they are, and its `'ç'` is one byte only in the student's encoding.
            let keeps_bytes = !is_marked && (language.is_c_family() || declares_coding());
            let is_text = is_source_name(name) || bytes.starts_with(b"#!") && !bytes.contains(&0);
            let bytes = if is_text && !keeps_bytes { text(bytes).into_bytes() } else { bytes.clone() };
            let mut name = name.clone();
            if language.name == "Java" {
                name = java::stage(&name, &text(&bytes), name == self.entry, &mut staged.class);
            } else if name.ends_with(".C") {
                name.replace_range(name.len() - 1.., "c");
            }
            if (has_ending(&name, language.extensions) || name.ends_with(".c")) && !included.contains(&name) {
                staged.sources.push(name.clone());
            }
            staged.files.insert(name, bytes);
        }
        // Windows finds `fila.h` for `#include "Fila.h"`.
        for spelling in included.into_iter().filter(|spelling| !self.files.contains_key(spelling)) {
            if let Some((name, _)) = self.files.iter().find(|(name, _)| name.eq_ignore_ascii_case(&spelling)) {
                staged.sources.retain(|source| source != name);
                staged.files.insert(spelling, staged.files.get(name).cloned().unwrap_or_default());
            }
        }
        if language.name == "JavaScript" {
            let is_module = self.code().any(|(.., code)| {
                regex(r"(?m)^\s*(import(\s+\w|\s*[{*]|\s{3,};?\s*$)|export\s+[\w{])").is_match(&code)
            });
            let kind = if is_module { "module" } else { "commonjs" };
            staged.files.insert("package.json".into(), format!(r#"{{"type": "{kind}"}}"#).into());
        }
        staged
    }
}

/// Files in UTF-8, under the names that their compiler wants.
#[derive(Default)]
pub(crate) struct Staged {
    pub files: Files,
    /// Those to name to the compiler.
    pub sources: Vec<String>,
    pub entry: String,
    /// Java's main class.
    pub class: String,
}
