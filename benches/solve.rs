//! `solve` against plain C++ and against `sort`.

use crate::inputs::{self, Names};
use crate::measure::{Bench, GABARITO, Job, ROOT};

pub fn run(bench: &Bench) {
    let exercises = ["aeroporto", "baralho", "camisetas"];
    for exercise in exercises {
        bench.compile(exercise);
    }
    println!("| Input | Size | Baseline | gabarito | Speed-up | Peak memory (allowed) | Time for 10× the input |");
    println!("|---|---|---|---|---|---|---|");
    against_cpp(bench, "5 million planes", "aeroporto", |share| inputs::planes(5_000_000 / share));
    against_cpp(bench, "2 million cards", "baralho", |share| inputs::cards(2_000_000 / share));
    for (kind, names) in [("random", Names::Random), ("common", Names::Common)] {
        let label = format!("20,000 classes of 50, {kind} names");
        against_cpp(bench, &label, "camisetas", |share| inputs::shirts(20_000 / share, 50, names));
        against_sort(bench, &format!("1 class of a million, {kind} names"), names);
    }

    println!("\n| Example | Baseline | gabarito |\n|---|---|---|");
    for exercise in exercises {
        let example = format!("{ROOT}/problems/{exercise}/data/sample/1.in");
        let jobs: [Job<'_>; 2] = [(&[&format!("./{exercise}")], &example), (&[GABARITO, "solve", exercise], &example)];
        let [baseline, ours] = bench.seconds(501, jobs).map(|seconds| seconds * 1e3);
        println!("| {exercise} | {baseline:.2} ms | {ours:.2} ms |");
    }
}

fn against_cpp(bench: &Bench, label: &str, exercise: &str, input: impl Fn(usize) -> String) {
    bench.write("full", input(1));
    bench.write("tenth", input(10));
    let baseline: Job<'_> = (&[&format!("./{exercise}")], "full");
    assert!(
        bench.output(baseline) == bench.output((&[GABARITO, "solve", exercise], "full")),
        "{label}: outputs differ"
    );
    row(bench, label, exercise, baseline);
}

/// `sort` gets the answer's rows, shuffled, with digits for sizes so that its order is the same.
fn against_sort(bench: &Bench, label: &str, names: Names) {
    let for_sort = |rows: &str| rows.replace("o P ", "o 1 ").replace("o M ", "o 2 ").replace("o G ", "o 3 ");
    let input = inputs::shirts(1, 1_000_000, names);
    let lines: Vec<&str> = input.lines().skip(1).collect();
    let rows: String = lines.chunks_exact(2).map(|shirt| format!("{} {}\n", shirt[1], shirt[0])).collect();
    bench.write("rows", for_sort(&rows));
    bench.write("full", &input);
    bench.write("tenth", inputs::shirts(1, 100_000, names));
    let baseline: Job<'_> = (&["sort", "rows"], "/dev/null");
    let answer = String::from_utf8(bench.output((&[GABARITO, "solve", "camisetas"], "full"))).unwrap();
    assert!(for_sort(&answer).as_bytes() == bench.output(baseline), "{label}: outputs differ");
    row(bench, label, "camisetas", baseline);
}

fn row(bench: &Bench, label: &str, exercise: &str, baseline: Job<'_>) {
    let solve = &[GABARITO, "solve", exercise];
    let [theirs, ours, tenth] =
        bench.seconds(11, [baseline, (solve, "full"), (solve, "tenth")]).map(|seconds| seconds * 1e3);
    let size = bench.path("full").metadata().unwrap().len() as f64 / 1e6;
    let (peak, allowed) = (bench.peak_megabytes((solve, "full")), 4.0 * size + 16.0);
    let (speed_up, growth) = (theirs / ours, ours / tenth);
    println!(
        "| {label} | {size:.0} MB | {theirs:.0} ms | {ours:.0} ms | {speed_up:.1}× | {peak:.0} MB ({allowed:.0}) | {growth:.1}× |"
    );
}
