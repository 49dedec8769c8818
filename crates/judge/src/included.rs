//! What goes with every solution: a package's `include` folder, a course's compiler flags, and its drivers.

use std::collections::BTreeMap;

use gabarito_runner::{Files, Language, Sources, regex};

/// Each part is by the ICPC code of the language that gets it.
#[derive(Clone, Debug, Default)]
pub struct Included {
    /// Also by `default`.
    pub(crate) files: BTreeMap<String, Files>,
    pub(crate) flags: BTreeMap<String, Vec<String>>,
    /// Programs that call the function which students write.
    pub(crate) drivers: BTreeMap<String, Vec<u8>>,
}

impl Included {
    fn of(&self, language: &Language) -> Option<&Files> {
        self.files.get(language.package_code).or(self.files.get("default"))
    }

    /// Whether a course changes how solutions are built.
    pub fn has_flags_or_drivers(&self) -> bool {
        !self.flags.is_empty() || !self.drivers.is_empty()
    }

    /// The program with its included files, one of which may be its real entry point.
    pub(crate) fn added_to(&self, sources: &Sources) -> Sources {
        let (mut whole, code) = (sources.clone(), sources.language.package_code);
        if let Some(included) = self.of(sources.language) {
            whole.files.extend(included.clone());
            whole = Sources::of_package(whole.files.clone())
                .ok()
                .filter(|whole| whole.language == sources.language)
                .unwrap_or(whole);
        }
        if let Some(driver) = self.drivers.get(code) {
            add_driver(&mut whole, driver);
        }
        Sources { flags: self.flags.get(code).cloned().unwrap_or_default(), ..whole }
    }

    /// The files that a solution finds in its working folder.
    pub(crate) fn files(&self, language: &Language) -> Vec<(&str, &[u8])> {
        self.of(language).into_iter().flatten().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect()
    }
}

/// A driver knows the student's file as `solution`, whatever its name is.
fn add_driver(sources: &mut Sources, driver: &[u8]) {
    let (own, ending) = (&sources.entry, sources.language.extensions[0]);
    let alias = match ending {
        "c" | "cpp" => Some(format!("#include \"{own}\"\n")),
        "py" => Some(format!(
            "import importlib.util as u, os, sys\ns = u.spec_from_file_location(__name__, os.path.join(os.path.dirname(__file__), {own:?}))\nsys.modules[__name__] = u.module_from_spec(s)\ns.loader.exec_module(sys.modules[__name__])\n"
        )),
        "js" => Some(format!("module.exports = require({:?});\n", format!("./{own}"))),
        _ => None,
    };
    if let Some(alias) = alias
        .filter(|_| regex!(r"(?:include|import|from|require)\W+solution\b").is_match(&String::from_utf8_lossy(driver)))
    {
        sources.files.entry(format!("solution.{ending}")).or_insert(alias.into_bytes());
    }
    sources.entry = format!("gabarito_driver.{ending}");
    sources.files.insert(sources.entry.clone(), driver.to_vec());
}
