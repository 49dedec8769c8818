//! The solutions under `problems/*/submissions`. A wrong one declares, in its first comments, its
//! verdict, the size of the smallest input that breaks it, and words that its cause must have.

use std::fs;

use crate::support::{Desk, can_run, ran, repository};

fn check_all(exercise: &str) {
    let (desk, mut mismatches, mut wrong) = (Desk::new(), Vec::new(), 0);
    let folders = fs::read_dir(repository(&format!("problems/{exercise}/submissions"))).unwrap();
    for path in
        folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap()).map(|file| file.unwrap().path())
    {
        let (source, path) = (fs::read_to_string(&path).unwrap(), path.to_str().unwrap());
        let declared = |key| source.lines().take(6).find_map(|line| Some(line.split_once(key)?.1));
        let verdict = declared(" verdict: ").unwrap_or("accepted");
        assert_eq!(verdict == "accepted", path.contains("/accepted/"), "{path}");
        wrong += usize::from(verdict != "accepted");
        let seeds: &[&str] = match verdict {
            _ if !can_run(path) => &[],
            // These take seconds, and the examples already break the slow ones.
            "accepted" | "time_limit" | "memory_limit" => &["0"],
            _ => &["0", "1", "2"],
        };
        for seed in seeds {
            let result = desk.json(&["check", exercise, path, "--seed", seed, "--shrink-time", "120"]);
            let failure = &result["failure"];
            let size = failure["input"].as_str().map(|input| format!("{} bytes", input.len()));
            let names_cause = declared(" cause: ")
                .is_none_or(|words| failure["cause"].as_str().is_some_and(|cause| cause.contains(words)));
            let is_warned = verdict == "accepted"
                && result["findings"].as_array().unwrap().iter().any(|finding| finding["level"] != "note");
            let mut cold = desk.command(&["check", exercise, path, "--seed", seed, "--shrink-time", "0", "--json"]);
            let is_same_cold = *seed != "0"
                || ran(cold.env("GABARITO_COLD", "1")).stdout.contains(&format!(r#""verdict":"{verdict}""#));
            if !is_same_cold
                || result["verdict"] != verdict
                || is_warned
                || size.as_deref() != declared(" smallest: ")
                || !names_cause
            {
                mismatches.push(format!("{path}, seed {seed}: {:.600}", result.to_string()));
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(wrong >= 10);
}

#[test]
fn aeroporto() {
    check_all("aeroporto");
}

#[test]
fn baralho() {
    check_all("baralho");
}

#[test]
fn camisetas() {
    check_all("camisetas");
}
