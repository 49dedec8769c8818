//! `check` and `grade`, against the shell loops that they replace.

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Instant, SystemTime};

use gabarito_engine::{CheckOptions, Event, Exercise, Options, Problem};

use crate::measure::{Bench, GABARITO, Job, ROOT};

const NOTHING: &str = "/dev/null";

fn submission(path: &str) -> String {
    format!("{ROOT}/problems/{}", path.replacen('/', "/submissions/", 1))
}

fn result(bench: &Bench, job: Job<'_>) -> serde_json::Value {
    serde_json::from_slice(&bench.output(job)).unwrap()
}

pub fn check(bench: &Bench) {
    println!("| Solution | Verdict | Inputs | Time, already compiled |\n|---|---|---|---|");
    let wrong = [
        "aeroporto/wrong_answer/short_id.c",
        "camisetas/wrong_answer/name_buffer_25.c",
        "camisetas/wrong_answer/string_into_char.c",
    ];
    let right = [
        "aeroporto/accepted/queues.c",
        "baralho/accepted/forward.c",
        "camisetas/accepted/shell.c",
        "baralho/accepted/backward.py",
        "baralho/accepted/Backward.java",
    ];
    let mut rate = 0.0;
    for path in wrong.into_iter().chain(right) {
        let job: Job<'_> =
            (&[GABARITO, "check", path.split('/').next().unwrap(), &submission(path), "--json"], NOTHING);
        let (result, [seconds]) = (result(bench, job), bench.seconds(3, [job]));
        println!("| {path} | {} | {} | {seconds:.2} s |", result["verdict"].as_str().unwrap(), result["runs"]);
        rate = if path.ends_with("forward.c") { result["runs"].as_f64().unwrap() / seconds } else { rate };
    }
    bench.compile("generator");
    bench.compile("baralho");
    bench.output((&["gcc", "-O2", "-w", "-o", "solution", &submission("baralho/accepted/forward.c")], NOTHING));
    let script = "for i in $(seq 300); do ./generator $i >in; ./baralho <in >ans; ./solution <in >out; cmp out ans || exit; done; echo done";
    let job: Job<'_> = (&["bash", "-c", script], NOTHING);
    assert_eq!(bench.output(job), b"done\n");
    let loop_rate = 300.0 / bench.seconds(3, [job])[0];
    println!(
        "\nInputs a second on forward.c: gabarito {rate:.0}, shell loop {loop_rate:.0} ({:.1}×).",
        rate / loop_rate
    );
}

/// A failed check of a file that was never compiled. Diagnosis is the time from its event to the end.
pub fn diagnosis(bench: &Bench) {
    println!("| Solution | First finding | Whole check | Of which diagnosis |\n|---|---|---|---|");
    for exercise in Exercise::ALL.map(Exercise::name) {
        let folders = fs::read_dir(format!("{ROOT}/problems/{exercise}/submissions"))
            .unwrap()
            .map(|folder| folder.unwrap().path());
        let files =
            folders.filter(|folder| !folder.ends_with("accepted")).flat_map(|folder| fs::read_dir(folder).unwrap());
        let mut paths: Vec<_> =
            files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "c").collect();
        paths.sort();
        for path in paths {
            bench.write("new.c", format!("{}// {:?}\n", fs::read_to_string(&path).unwrap(), SystemTime::now()));
            let (start, diagnosing) = (Instant::now(), OnceLock::new());
            let sink = |event| {
                if event == Event::Diagnosing {
                    diagnosing.get_or_init(Instant::now);
                }
                ControlFlow::Continue(())
            };
            let problem = Problem::open(exercise.as_ref(), Options::default(), &sink).unwrap();
            let report = problem.check(&[bench.path("new.c")], &CheckOptions::default(), &sink);
            let [whole, part] = [&start, diagnosing.get().unwrap()].map(|since| since.elapsed().as_secs_f64());
            println!(
                "| {exercise}/{} | {} | {whole:.2} s | {part:.2} s |",
                path.file_name().unwrap().display(),
                report.findings[0].code.name()
            );
        }
    }
}

/// A search with a reference, against a bare `sh` loop that runs just the two programs, on an input that is made.
pub fn search(bench: &Bench) {
    const RUNS: usize = 3000;
    let c = "#include <stdio.h>\nint main(void) { int n, x, s = 0; scanf(\"%d\", &n); while (n-- && scanf(\"%d\", &x)) s += x; printf(\"%d\\n\", s); }\n";
    bench.write("p/input.format", "n: 1..100\n[n] 1..1000\n");
    bench.write("a.c", c);
    bench.write("a.py", "input()\nprint(sum(map(int, input().split())))\n");
    bench.output((&["gcc", "-O2", "-w", "-o", "a", "a.c"], NOTHING));
    bench.write("in", bench.output((&[GABARITO, "gen", "p", "--size", "medium"], NOTHING)));
    // The interpreter itself, and not a version manager's slow shim.
    let python =
        String::from_utf8(bench.output((&["python3", "-c", "import sys; print(sys.executable)"], NOTHING))).unwrap();
    println!("| Solution and reference | Shell loop, inputs a second | gabarito | Speed-up |\n|---|---|---|---|");
    for (file, command, rounds) in [("a.c", "./a".to_owned(), 1000), ("a.py", format!("{} a.py", python.trim()), 50)] {
        let script = format!("for i in $(seq {rounds}); do {command} <in >/dev/null; {command} <in >/dev/null; done");
        let ours: Job<'_> =
            (&[GABARITO, "check", "p", file, "--against", file, "--runs", &RUNS.to_string(), "--json"], NOTHING);
        assert_eq!(result(bench, ours)["runs"], RUNS);
        let [theirs, ours] = bench.seconds(3, [(&["sh", "-c", &script], NOTHING), ours]);
        let (theirs, ours) = (f64::from(rounds) / theirs, RUNS as f64 / ours);
        println!("| {file} | {theirs:.0} | {ours:.0} | {:.1}× |", ours / theirs);
    }

    let peak =
        |runs| bench.peak_megabytes((&[GABARITO, "check", "p", "a.c", "--against", "a.c", "--runs", runs], NOTHING));
    println!("\nPeak memory: {:.0} MB for 3,000 runs, {:.0} MB for 30,000.", peak("3000"), peak("30000"));
}

pub fn tests(bench: &Bench) {
    for number in 0..400 {
        bench.write(&format!("tests/{number}.in"), format!("{number} 1\n"));
        bench.write(&format!("tests/{number}.ans"), format!("{}\n", number + 1));
    }
    bench.write(
        "sum.c",
        "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }",
    );
    bench.output((&["gcc", "-O2", "-w", "-o", "sum", "sum.c"], NOTHING));
    let ours: Job<'_> = (&[GABARITO, "check", "tests", "sum.c", "--runs", "0", "--json"], NOTHING);
    let theirs: Job<'_> = (
        &["bash", "-c", "for t in tests/*.in; do ./sum <$t >out; cmp out ${t%in}ans || exit; done; echo done"],
        NOTHING,
    );
    assert!(result(bench, ours)["runs"] == 400 && bench.output(theirs) == b"done\n");
    let [ours, theirs] = bench.seconds(5, [ours, theirs]).map(|seconds| seconds * 1e3 / 400.0);
    println!("400 tiny tests: gabarito {ours:.2} ms a test, shell loop {theirs:.2} ms.");
}

/// `GABARITO_BASELINE` may name an earlier release's binary, to run beside this one.
pub fn grade(bench: &Bench) {
    let expected = write_class(bench, "class", 1);
    let (first, peak) = grade_class(bench, GABARITO, "class", &expected);
    let [again] = bench.seconds(3, [(&[GABARITO, "grade", "baralho", "class", "--out", "out"], NOTHING)]);
    println!("A class of 60, all rows right: {first:.1} s with compiling, in {peak} MB, and {again:.2} s again.");
    if let Ok(baseline) = std::env::var("GABARITO_BASELINE") {
        let (theirs, _) = grade_class(bench, &baseline, "class", &expected);
        println!("The baseline: {theirs:.1} s, of which that is {:.0}%.", 100.0 * first / theirs);
    }
    let (large, peak) = grade_class(bench, GABARITO, "large", &write_class(bench, "large", 10));
    println!("A class of 600: {large:.1} s, which is {:.1} times as long, in {peak} MB.", large / first);
}

/// The seconds and the peak megabytes of grading from an empty cache.
fn grade_class(bench: &Bench, program: &str, class: &str, expected: &HashMap<String, &str>) -> (f64, u64) {
    for folder in ["out", "empty-cache"] {
        fs::remove_dir_all(bench.path(folder)).ok();
    }
    let cache = format!("XDG_CACHE_HOME={}", bench.path("empty-cache").display());
    let measured =
        bench.seconds_and_own_peak((&["env", &cache, program, "grade", "baralho", class, "--out", "out"], NOTHING));
    let rows = csv::Reader::from_path(bench.path("out/grades.csv")).unwrap().into_records().map(Result::unwrap);
    assert_eq!(rows.filter(|row| expected[&row[0]] == &row[1]).count(), expected.len());
    measured
}

/// Writes sixty students so many times, and returns the verdict of each.
fn write_class(bench: &Bench, class: &str, times: usize) -> HashMap<String, &'static str> {
    let usual = [
        ("accepted/forward.c", "accepted", 16),
        ("accepted/backward.py", "accepted", 10),
        ("accepted/Backward.java", "accepted", 8),
        ("accepted/baralho.rs", "accepted", 4),
        ("wrong_answer/every_letter_moves.c", "wrong_answer", 8),
        ("wrong_answer/rotates_backwards.py", "wrong_answer", 4),
        ("wrong_answer/BottomFirst.java", "wrong_answer", 3),
        ("run_time_error/pops_too_far.py", "runtime_error", 3),
        ("run_time_error/leaks_memory.c", "memory_limit", 1),
    ];
    let mut expected: HashMap<String, &str> = HashMap::new();
    let mut hand_in = |file: &str, source: &str, verdict| {
        let student = format!("student {:02}", expected.len());
        // A comment of their own, so that no two share a build.
        bench.write(
            &format!("{class}/{student}/{file}"),
            format!("{source}\n{} {student}\n", if file.ends_with(".py") { "#" } else { "//" }),
        );
        expected.insert(student, verdict);
    };
    for (path, verdict, count) in usual {
        let source = fs::read_to_string(submission(&format!("baralho/{path}"))).unwrap();
        (0..count * times).for_each(|_| hand_in(path.split_once('/').unwrap().1, &source, verdict));
    }
    for _ in 0..times {
        hand_in(
            "main.cpp",
            "#include <iostream>\nint main() { for (volatile int spin = 0;;) spin = 1; }",
            "time_limit",
        );
        hand_in("work.zip", "not a zip", "not_judged");
        hand_in("notes.txt", "", "not_judged");
    }
    expected
}
