//! Every code of a finding has a fixture in `crates/diagnosis/fixtures`, and an entry in the manual.
//!
//! `GABARITO_UPDATE=1 cargo test --test findings NAME` writes a snapshot anew, and `reference` the manual's pages.

mod fixture;
#[path = "../cli/support.rs"]
#[allow(dead_code, unused_imports, unused_macros, reason = "the tests of the command use the rest")]
mod support;

use std::fs;
use std::path::Path;

use gabarito_engine::{Code, Locale};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

use crate::fixture::{Fixture, Twin};
use crate::support::repository;

fn main() {
    let trial = |name: &str, test: Box<dyn FnOnce() + Send>| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let mut trials = vec![trial("reference", Box::new(reference_is_current))];
    trials.extend(Code::ALL.iter().map(|&code| trial(code.name(), Box::new(move || fixture_holds(code)))));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn reference_is_current() {
    for (locale, page) in [(Locale::En, "docs/finding-codes.md"), (Locale::Pt, "docs/pt/codigos-de-achados.md")] {
        assert_snapshot(Path::new(&repository(page)), &gabarito_diagnosis::reference(locale));
    }
}

fn fixture_holds(code: Code) {
    let fixture = Fixture::of(code);
    if !fixture.can_run() {
        return;
    }
    let finding = |language: &str| {
        let result = fixture.check(Twin::Wrong, language);
        let found = findings(&result).find(|finding| finding["code"] == code.name()).cloned();
        found.unwrap_or_else(|| panic!("the wrong program does not get it: {result}"))
    };
    // Some fixtures mostly wait.
    let (english, portuguese) = std::thread::scope(|scope| {
        let portuguese = scope.spawn(|| finding("pt"));
        (finding("en"), portuguese.join().unwrap())
    });
    assert_snapshot(&fixture.folder.join("said.txt"), &said(&english, &portuguese));

    let result = fixture.check(Twin::Right, "en");
    let objects = |finding: &Value| finding["code"] == code.name() || finding["level"] != "note";
    assert!(result["verdict"] == "accepted" && !findings(&result).any(objects), "the right twin gets: {result}");
}

fn findings(result: &Value) -> impl Iterator<Item = &Value> {
    result["findings"].as_array().into_iter().flatten()
}

/// The level and the line, and then the message in each language.
fn said(english: &Value, portuguese: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let line = english["line"].as_u64().map(|line| format!(", line {line}")).unwrap_or_default();
    format!(
        "{}{line}\nen: {}\npt: {}\n",
        text(&english["level"]),
        text(&english["message"]),
        text(&portuguese["message"])
    )
}

fn assert_snapshot(path: &Path, text: &str) {
    if std::env::var_os("GABARITO_UPDATE").is_some() {
        fs::write(path, text).unwrap();
    }
    let kept = fs::read_to_string(path).unwrap_or_default();
    assert_eq!(text, kept, "{} differs; if that is meant, run again with GABARITO_UPDATE=1", path.display());
}
