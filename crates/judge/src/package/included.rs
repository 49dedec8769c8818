//! A package's `include` folder: files that go with every solution.

use std::collections::BTreeMap;

use gabarito_runner::{Files, Sources, is_source_name};

/// Files by the ICPC code of the language that gets them, or by `default`.
#[derive(Clone, Debug, Default)]
pub struct Included(pub(super) BTreeMap<String, Files>);

impl Included {
    /// The program with its included sources, one of which may be its real entry point.
    pub(crate) fn added_to(&self, sources: &Sources) -> Sources {
        let code = match sources.language.name {
            "C++" => "cpp".into(),
            "Python" => "python3".into(),
            name => name.to_lowercase().replace(' ', ""),
        };
        let Some(included) = self.0.get(&code).or(self.0.get("default")) else { return sources.clone() };
        let mut files = sources.files.clone();
        files.extend(
            included.iter().filter(|(name, _)| is_source_name(name)).map(|(name, bytes)| (name.clone(), bytes.clone())),
        );
        Sources::of_package(files.clone()).unwrap_or(Sources { files, ..sources.clone() })
    }

    /// The files that a solution finds in its working folder.
    pub(crate) fn data(&self) -> Vec<(&str, &[u8])> {
        let all = self.0.values().flatten().filter(|(name, _)| !is_source_name(name) && !name.contains('/'));
        all.map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
    }
}
