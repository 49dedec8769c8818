//! What goes with every solution: a package's `include` folder, and a course's flags, drivers and files.

use std::collections::BTreeMap;
use std::sync::Arc;

use gabarito_runner::languages::ALL;
use gabarito_runner::{ALIAS_MARK, Files, Language, Sources, is_source_name, regex};

use crate::compare::words;
use crate::setup::Supplies;
use crate::trial_code;

/// The name that a driver gets, before its ending.
pub(crate) const DRIVER: &str = "gabarito_driver";

/// Each part is by the ICPC code of the language that gets it.
#[derive(Clone, Debug, Default)]
pub struct Included {
    /// Also by `default`.
    pub(crate) files: BTreeMap<String, Files>,
    pub(crate) flags: BTreeMap<String, Vec<String>>,
    /// Programs that call the function which students write.
    pub(crate) drivers: BTreeMap<String, Vec<u8>>,
    /// The headers that lie beside the drivers.
    pub(crate) headers: Files,
    pub(crate) supplies: Arc<Supplies>,
}

impl Included {
    fn of(&self, language: &Language) -> Option<&Files> {
        self.files.get(language.package_code).or(self.files.get("default"))
    }

    /// Whether a course changes how solutions are built.
    pub fn has_flags_or_drivers(&self) -> bool {
        !self.flags.is_empty() || !self.drivers.is_empty()
    }

    /// Whether some test has arguments or files of its own.
    pub fn has_setups(&self) -> bool {
        self.supplies.has_setups
    }

    /// Whether some test has files that the program must write.
    pub fn expects_files(&self) -> bool {
        self.supplies.expects_files
    }

    /// Whether any test has more than its standard input and output.
    pub fn has_files_or_arguments(&self) -> bool {
        self.supplies.has_setups || !self.supplies.shared.is_empty()
    }

    /// Whether a program in this language gets nothing but its input.
    pub(crate) fn gives_only_input(&self, language: &Language) -> bool {
        self.files(language).is_empty() && !self.has_files_or_arguments()
    }

    /// A copy without the `main` or the trial code that a driver would clash with, if the program has any.
    pub fn without_trial_code(&self, sources: &Sources) -> Option<Sources> {
        let driver = self.drivers.get(sources.language.package_code)?;
        let mut own = sources.clone();
        drop_copies(&mut own, driver);
        trial_code::set_aside(&own)
    }

    /// As [`added_to`](Self::added_to), for one of the problem's own solutions.
    pub(crate) fn added_to_own(&self, sources: &Sources) -> Sources {
        self.added_to(self.without_trial_code(sources).as_ref().unwrap_or(sources))
    }

    /// The languages that have a driver.
    pub fn driven_languages(&self) -> impl Iterator<Item = &'static Language> {
        self.drivers.keys().filter_map(|code| ALL.iter().copied().find(|language| language.package_code == code))
    }

    /// Whether students write only a function, and nothing would call one in this language.
    pub(crate) fn lacks_driver(&self, language: &Language) -> bool {
        !self.drivers.is_empty() && !self.drivers.contains_key(language.package_code)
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
            // A student who hands in a header may have added to it what the program needs.
            let is_handed_in = |name: &str| sources.files.keys().any(|path| path.rsplit('/').next() == Some(name));
            let given = self.headers.iter().filter(|(name, _)| matches!(code, "c" | "cpp") && !is_handed_in(name));
            whole.files.extend(given.map(|(name, bytes)| (name.clone(), bytes.clone())));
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
    drop_copies(sources, driver);
    let (own, ending) = (&sources.entry, sources.language.extensions[0]);
    // An IDE puts the student's class in a package, and the driver must join it there.
    let package = |bytes: &[u8]| {
        let found = regex!(r"(?m)^[\s\u{FEFF}]*(package\s+[\w.]+\s*;)").captures(&String::from_utf8_lossy(bytes))?[1]
            .to_owned();
        (ending == "java").then_some(found)
    };
    let joined = sources.files.get(own).and_then(|bytes| package(bytes)).filter(|_| package(driver).is_none());
    let alias = match ending {
        "c" | "cpp" => Some(format!("#include \"{own}\"\n")),
        "py" => Some(format!(
            "import importlib.util as u, os, sys\ns = u.spec_from_file_location(__name__, os.path.join(os.path.dirname(__file__), {own:?}))\nsys.modules[__name__] = u.module_from_spec(s)\ns.loader.exec_module(sys.modules[__name__])\n"
        )),
        "js" => Some(format!("module.exports = require({:?});\n", format!("./{own}"))),
        _ => None,
    };
    // C would compile the student's file twice if the driver did not include it. An unused module does no harm.
    let is_wanted =
        !matches!(ending, "c" | "cpp") || regex!(r"include\W+solution\b").is_match(&String::from_utf8_lossy(driver));
    if let Some(alias) = alias.filter(|_| is_wanted) {
        let comment = if ending == "py" { "#" } else { "//" };
        let alias = format!("{comment} {ALIAS_MARK}\n{alias}");
        sources.files.entry(format!("solution.{ending}")).or_insert(alias.into_bytes());
    }
    sources.entry = format!("{DRIVER}.{ending}");
    sources.files.insert(sources.entry.clone(), [joined.unwrap_or_default().as_bytes(), driver].concat());
}

/// Students hand in the driver that they were given, too.
fn drop_copies(sources: &mut Sources, driver: &[u8]) {
    let is_copy = |bytes: &[u8]| words(bytes).eq(words(driver));
    let other = sources.files.iter().find(|(name, bytes)| is_source_name(name) && !is_copy(bytes));
    let Some(other) = other.map(|(name, _)| name.clone()) else { return };
    sources.files.retain(|_, bytes| !is_copy(bytes));
    if !sources.files.contains_key(&sources.entry) {
        sources.entry = other;
    }
}
