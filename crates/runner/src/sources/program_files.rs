//! One program's files.

use gabarito_syntax::{Edits, SourceFile};

use super::entry;
use super::paths::imported_paths;
use crate::cache::digest;
use crate::error::SourceError;
use crate::language::{Entry, FORMER_ENTRY, Files, Helper, Language, MAX_SOURCE_BYTES, Precompiled, Staged};
use crate::languages::{BUILD_AND_RUN, EXECUTABLE, SCRIPT};
use crate::regex;

/// How this system's executables start.
const MAGIC: &[u8] = if cfg!(windows) {
    b"MZ"
} else if cfg!(target_os = "macos") {
    b"\xCF\xFA\xED\xFE"
} else {
    b"\x7FELF"
};

/// One program's files, ready to build.
#[derive(Clone, Debug)]
pub struct Sources {
    /// Its language.
    pub language: &'static Language,
    /// The file where it starts.
    pub entry: String,
    /// Its files, under the names that the user gave them.
    pub files: Files,
    /// What a course adds to the compiler's command.
    pub flags: Vec<String>,
}

impl Sources {
    /// A program of one file.
    pub fn of_file(language: &'static Language, name: &str, text: &str) -> Self {
        Self { language, entry: name.into(), files: Files::from([(name.into(), text.into())]), flags: Vec::new() }
    }

    pub(crate) fn of_helper(helper: &Helper) -> Self {
        let files = helper.files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Self { language: helper.language, entry: helper.files[0].0.into(), files, flags: Vec::new() }
    }

    /// What the program is compiled with, that is built once for all programs.
    pub(crate) fn precompiled(&self) -> Option<&'static Precompiled> {
        (self.language.precompiled)(&self.files, &self.entry)
    }

    /// The library's headers that it starts with, as a program to precompile.
    pub(crate) fn leading_headers(&self) -> Option<Self> {
        // A course's flags may change what a header means.
        if !self.flags.is_empty() {
            return None;
        }
        let (language, text) = (self.language.leading_headers)(&self.files, &self.entry)?;
        Some(Self::of_file(language, "gabarito_headers.h", &text))
    }

    /// Finds the one program among `files`. Of several entry points, one named in `preferred` wins.
    pub fn new(mut files: Files, preferred: &[&str]) -> Result<Self, SourceError> {
        if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MAX_SOURCE_BYTES {
            return Err(SourceError::TooLarge);
        }
        let mut candidates = entry::candidates(&files);
        let test_scripts = entry::take_test_scripts(&mut candidates, preferred);
        let start = match entry::entries(&candidates, preferred)[..] {
            [only] => only,
            // With no `main` anywhere, the compiler says so best.
            [] => match candidates.iter().find(|file| file.starts).or(candidates.first()) {
                Some(first) => first,
                None => return Self::executable(files),
            },
            ref several => {
                return Err(SourceError::SeveralEntryPoints(several.iter().map(|file| file.name.into()).collect()));
            }
        };
        let (entry, language) = (start.name.to_owned(), start.language);
        let imported: Vec<String> = candidates.iter().flat_map(|file| file.imports.clone()).collect();
        let tests = candidates.iter().filter(|file| file.is_unit_test && file.starts);
        let other_programs: Vec<String> = tests.map(|file| file.name.to_owned()).chain(test_scripts).collect();
        files.retain(|name, _| {
            *name == entry || imported.contains(name) || language.owns(name) && !other_programs.contains(name)
        });
        Ok(Self { language, entry, files, flags: Vec::new() })
    }

    /// A program of an ICPC package: as [`new`](Self::new), unless it has scripts of its own. It keeps its data files.
    pub fn of_package(files: Files) -> Result<Self, SourceError> {
        let language = match (files.contains_key("build"), files.contains_key("run")) {
            (true, _) => &BUILD_AND_RUN,
            (false, true) => &SCRIPT,
            (false, false) => {
                let mut sources =
                    Self::new(files.clone(), &["__main__.py", "main.py", "Main.java", "main.js", "main.rs"])?;
                sources.files.extend(files.into_iter().filter(|(name, _)| !super::paths::is_source_name(name)));
                return Ok(sources);
            }
        };
        Ok(Self { language, entry: "run".into(), files, flags: Vec::new() })
    }

    fn executable(files: Files) -> Result<Self, SourceError> {
        let language = match files.first_key_value() {
            Some((_, bytes)) if files.len() == 1 && bytes.starts_with(MAGIC) => &EXECUTABLE,
            Some((_, bytes)) if files.len() == 1 && bytes.starts_with(b"#!") => &SCRIPT,
            _ => return Err(SourceError::NoSource(files.into_keys().collect())),
        };
        Ok(Self { language, entry: files.keys().next().cloned().unwrap_or_default(), files, flags: Vec::new() })
    }

    /// A name for exactly these files.
    pub fn digest(&self) -> String {
        digest(self.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
    }

    /// Files to try building without, after the compiler said `output`: the unit tests, else the
    /// file of the first error. Only where linking shows whether a file is needed.
    pub fn dispensable(&self, output: &str) -> Vec<String> {
        if matches!(self.language.entry, Entry::Script(_)) {
            return Vec::new();
        }
        let candidates = entry::candidates(&self.files);
        let others = || candidates.iter().filter(|file| file.name != self.entry);
        let tests: Vec<String> = others().filter(|file| file.is_unit_test).map(|file| file.name.into()).collect();
        let error = regex!(r"(?m)^(.+?):\d+(?::\d+)?: (?:fatal )?error").captures(output).filter(|_| tests.is_empty());
        let Some(error) = error else { return tests };
        let file_name = |path: &str| path.rsplit('/').next().map(String::from);
        let namesake = self.files.keys().rfind(|name| file_name(name) == file_name(&error[1]) && **name != self.entry);
        namesake.cloned().into_iter().collect()
    }

    /// The same files in the language's older version, if it has one.
    pub fn in_older_language(&self) -> Option<Self> {
        Some(Self { language: self.language.older?, ..self.clone() })
    }

    /// Whether the program may behave differently where `ONLINE_JUDGE` is defined.
    pub fn tests_online_judge(&self) -> bool {
        let mentions =
            |bytes: &Vec<u8>| crate::language::source_text(bytes).is_some_and(|text| text.contains("ONLINE_JUDGE"));
        self.language.online_judge.is_some() && self.files.values().any(mentions)
    }

    /// The sources and headers, parsed.
    pub fn parse(&self) -> Vec<SourceFile> {
        let own = self.files.iter().filter(|(name, _)| self.language.owns(name));
        own.filter_map(|(name, bytes)| self.language.parse_as(name, bytes)).collect()
    }

    /// A copy with these changes, which are to the files that [`parse`](Self::parse) gave.
    pub fn edited(&self, edits: &Edits<'_>) -> Self {
        let mut copy = self.clone();
        copy.files.extend(edits.changed_files().into_iter().map(|(name, text)| (name.into(), text.into())));
        copy
    }

    /// A copy with a new entry point, which finds the old one's name in the file `gabarito.entry`.
    pub fn started_by(&self, name: &str, script: &str) -> Self {
        let mut copy = Self { entry: name.into(), ..self.clone() };
        copy.files.insert(name.into(), script.into());
        copy.files.insert(FORMER_ENTRY.into(), self.entry.clone().into());
        copy
    }

    pub(crate) fn staged(&self) -> Staged {
        let language = self.language;
        let imported: Vec<String> =
            self.parse().iter().flat_map(|file| imported_paths(language, &file.name, file)).collect();
        let mut staged = (language.stage)(language, &self.files, &self.entry, &imported);
        if cfg!(windows) {
            crate::named_streams::redirect(language, &mut staged);
        }
        staged
    }
}
