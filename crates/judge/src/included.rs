//! A package's `include` folder: files that go with every solution.

use std::collections::BTreeMap;

use gabarito_runner::{Files, Language, Sources};

/// Files by the ICPC code of the language that gets them, or by `default`.
#[derive(Clone, Debug, Default)]
pub struct Included(pub(crate) BTreeMap<String, Files>);

impl Included {
    fn of(&self, language: &Language) -> Option<&Files> {
        self.0.get(language.package_code).or(self.0.get("default"))
    }

    /// The program with its included files, one of which may be its real entry point.
    pub(crate) fn added_to(&self, sources: &Sources) -> Sources {
        let Some(included) = self.of(sources.language) else { return sources.clone() };
        let mut files = sources.files.clone();
        files.extend(included.clone());
        let whole = Sources::of_package(files.clone()).ok().filter(|whole| whole.language == sources.language);
        whole.unwrap_or(Sources { files, ..sources.clone() })
    }

    /// The files that a solution finds in its working folder.
    pub(crate) fn files(&self, language: &Language) -> Vec<(&str, &[u8])> {
        self.of(language).into_iter().flatten().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
    }
}
