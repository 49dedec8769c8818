//! Reading a fixture, and checking its programs with the real binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use gabarito_engine::Code;
use serde::Deserialize;
use serde_json::Value;

use crate::support::{Desk, can_run, has, ran, repository};

/// `case.yaml`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// A built-in exercise, or the folder `p`, which holds the tests.
    problem: String,
    /// Inputs and answers, without their last line breaks.
    tests: Vec<(String, String)>,
    files: BTreeMap<String, String>,
    /// Files to save in that encoding.
    windows_1252: BTreeMap<String, String>,
    /// More arguments for `check`.
    options: String,
    /// `null` leaves either to gabarito.
    runs: Option<usize>,
    time_limit: Option<f64>,
    /// Tools besides those of the programs' language.
    needs: Vec<String>,
    system: Option<System>,
    /// For a finding about the problem: what is different for the right twin.
    right: Changes,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            problem: "p".into(),
            tests: Vec::new(),
            files: BTreeMap::new(),
            windows_1252: BTreeMap::new(),
            options: String::new(),
            runs: Some(0),
            time_limit: Some(0.3),
            needs: Vec::new(),
            system: None,
            right: Changes::default(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Changes {
    files: BTreeMap<String, String>,
    options: Option<String>,
}

/// Where a finding shows, if not everywhere.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum System {
    /// `tests/systems.rs` runs these, under Wine.
    Windows,
    #[serde(rename = "java-25")]
    Java25,
    WithoutLandlock,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twin {
    Wrong,
    Right,
}

pub struct Fixture {
    pub folder: PathBuf,
    case: Case,
}

impl Fixture {
    pub fn of(code: Code) -> Self {
        let folder = PathBuf::from(repository("crates/diagnosis/fixtures")).join(code.name());
        let case = fs::read_to_string(folder.join("case.yaml")).expect("every code needs a fixture");
        Self { folder, case: serde_norway::from_str(&case).unwrap() }
    }

    pub fn can_run(&self) -> bool {
        let has_system = match self.case.system {
            Some(System::Windows) => false,
            Some(System::Java25) => newest_java().is_dir() || crate::support::skip("no Java 25: run .ci/install"),
            Some(System::WithoutLandlock) | None => true,
        };
        let has_languages = [Twin::Wrong, Twin::Right].iter().all(|&twin| can_run(&self.program(twin).0));
        has_languages && has_system && self.case.needs.iter().all(|tool| has(tool))
    }

    /// The name to check it under, and its text.
    fn program(&self, twin: Twin) -> (String, Vec<u8>) {
        let stem = if twin == Twin::Wrong { "wrong" } else { "right" };
        let mut paths = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path());
        let path = paths.find(|path| path.file_stem().unwrap() == stem).expect("a fixture has both twins");
        (format!("main.{}", path.extension().unwrap().display()), fs::read(path).unwrap())
    }

    fn desk(&self, twin: Twin) -> Desk {
        let desk = Desk::new();
        for (number, (input, answer)) in (1..).zip(&self.case.tests) {
            desk.write(&format!("p/{number}.in"), format!("{input}\n"));
            desk.write(&format!("p/{number}.ans"), format!("{answer}\n"));
        }
        for (name, text) in &self.case.windows_1252 {
            desk.write(name, encoding_rs::WINDOWS_1252.encode(text).0);
        }
        for (name, text) in &self.case.files {
            desk.write(name, text);
        }
        if twin == Twin::Right {
            for (name, text) in &self.case.right.files {
                desk.write(name, text);
            }
        }
        desk
    }

    fn options(&self, twin: Twin) -> String {
        let mut options = match (twin, &self.case.right.options) {
            (Twin::Right, Some(own)) => own.clone(),
            _ => self.case.options.clone(),
        };
        // A given input stands in for a search.
        if let Some(runs) = self.case.runs
            && !options.contains("--input")
        {
            options += &format!(" --runs {runs}");
        }
        if let Some(seconds) = self.case.time_limit {
            options += &format!(" --time-limit {seconds}");
        }
        options
    }

    /// What `check --json` gives.
    pub fn check(&self, twin: Twin, language: &str) -> Value {
        let desk = self.desk(twin);
        let (name, text) = self.program(twin);
        desk.write(&name, text);
        let line = format!("check {} {name} {} --json --lang {language}", self.case.problem, self.options(twin));
        let arguments: Vec<&str> = line.split_whitespace().collect();
        let result = match (self.case.system, twin) {
            (Some(System::WithoutLandlock), Twin::Wrong) => desk.without_landlock(&arguments),
            (Some(System::Java25), _) => ran(desk.command(&arguments).env("PATH", newest_java())),
            _ => ran(&mut desk.command(&arguments)),
        };
        serde_json::from_str(&result.stdout).unwrap_or_else(|_| panic!("{result:?}"))
    }
}

fn newest_java() -> PathBuf {
    repository("target/ci-conda/bin").into()
}
