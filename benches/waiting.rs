//! How long a student waits for the verdict and for the cause.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Instant, SystemTime};

use crate::measure::{Bench, GABARITO, ROOT, median};

const ROUNDS: usize = 7;
const RANKINGS: [(&str, &str); 5] = [
    ("1\nana 3", "ana 3"),
    ("2\nbia 1\nana 1", "ana 1\nbia 1"),
    ("3\nrui 2\nbia 5\nana 2", "bia 5\nana 2\nrui 2"),
    ("4\nrui 1\nbia 4\neva 4\nana 7", "ana 7\nbia 4\neva 4\nrui 1"),
    ("3\neva 1\nana 2\nrui 3", "rui 3\nana 2\neva 1"),
];

pub fn run(bench: &Bench) {
    of_stl_programs(bench);
    of_long_programs(bench);
}

/// The seconds until the verdict shows, and until the cause has. The source is first made one that was never compiled.
fn wait_for(bench: &Bench, problem: &str, name: &str, source: &str) -> [f64; 2] {
    let comment = if name.ends_with(".py") { "#" } else { "//" };
    bench.write(name, format!("{source}{comment} {:?}\n", SystemTime::now()));
    let mut command = bench.command((&[GABARITO, "check", problem, name, "--lang", "en"], "/dev/null"));
    let start = Instant::now();
    let mut check = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(check.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("✗ Wrong answer")));
    let verdict = start.elapsed().as_secs_f64();
    let rest: String = lines.collect();
    check.wait().unwrap();
    assert!(rest.contains(&format!("{name}:")), "no line is named: {rest}");
    [verdict, start.elapsed().as_secs_f64()]
}

fn of_stl_programs(bench: &Bench) {
    for (number, (input, answer)) in RANKINGS.iter().enumerate() {
        bench.write(&format!("ranking/{number}.in"), format!("{input}\n"));
        bench.write(&format!("ranking/{number}.ans"), format!("{answer}\n"));
    }
    println!("| Program | `g++ -O2` | Verdict | Cause | The first check | The second |\n|---|---|---|---|---|---|");
    for name in ["ranking.cpp", "ranking_map.cpp", "ranking_contest.cpp"] {
        let source = fs::read_to_string(format!("{ROOT}/benches/wrong/{name}")).unwrap();
        let check = || wait_for(bench, "ranking", name, &source);
        let [first, second] = [check(), check()];
        let compile = || bench.seconds(1, [(&["g++", "-O2", name], "/dev/null")])[0];
        let (compiling, checks): (Vec<f64>, Vec<[f64; 2]>) = (0..ROUNDS).map(|_| (compile(), check())).unzip();
        let alone = median(compiling);
        let [verdict, cause] = [0, 1].map(|part| median(checks.iter().map(|check| check[part]).collect()) / alone);
        let both = |[verdict, cause]: [f64; 2]| format!("{:.1}×, {:.1}×", verdict / alone, cause / alone);
        println!("| {name} | {alone:.2} s | {verdict:.2}× | {cause:.2}× | {} | {} |", both(first), both(second));
    }
}

/// A chain of `else if` that squares a number, and is wrong for its last but one.
fn chain(name: &str, branches: usize) -> String {
    let square = |n: usize| if n + 1 == branches { n } else { n * n };
    if name.ends_with(".py") {
        let cases: String = (1..=branches).map(|n| format!("elif n == {n}:\n    print({})\n", square(n))).collect();
        return format!("n = int(input())\nif n == 0:\n    print(0)\n{cases}");
    }
    let cases: String =
        (1..=branches).map(|n| format!("else if (n == {n}) printf(\"%d\\n\", {});\n", square(n))).collect();
    format!("#include <stdio.h>\nint main(void) {{\nint n;\nscanf(\"%d\", &n);\nif (n == 0) puts(\"0\");\n{cases}}}\n")
}

fn of_long_programs(bench: &Bench) {
    println!("\n| A chain of `else if` | 100 branches | 1,000 | Ratio |\n|---|---|---|---|");
    for name in ["chain.c", "chain.py"] {
        let [short, long] = [100, 1000].map(|branches| {
            bench.write("square/1.in", format!("{}\n", branches - 1));
            bench.write("square/1.ans", format!("{}\n", (branches - 1) * (branches - 1)));
            median((0..3).map(|_| wait_for(bench, "square", name, &chain(name, branches))[1]).collect())
        });
        println!("| {name} | {short:.2} s | {long:.2} s | {:.1}× |", long / short);
    }
}
