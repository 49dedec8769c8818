//! A weekly list in one run, beside its exercises graded apart.

use crate::measure::{Bench, GABARITO};

const EXERCISES: usize = 8;
const STUDENTS: usize = 60;
const TESTS: usize = 5;

pub fn run(bench: &Bench) {
    write(bench);
    // Each way has its own empty cache.
    let grade = |cache: &str, problem: &str, class: &str, out: &str| {
        let cache = format!("XDG_CACHE_HOME={}", bench.path(cache).display());
        bench.seconds_and_own_peak((&["env", &cache, GABARITO, "grade", problem, class, "--out", out], "/dev/null"))
    };
    let of_one =
        |number| grade("apart-cache", &format!("list/ex{number}"), &format!("apart/{number}"), &format!("out{number}"));
    let apart: Vec<(f64, u64)> = (1..=EXERCISES).map(of_one).collect();
    let (seconds, peak) = grade("list-cache", "list", "class", "out");
    let rows = csv::Reader::from_path(bench.path("out/grades.csv")).unwrap().into_records();
    assert_eq!(
        rows.filter(|row| row.as_ref().unwrap()[1].parse::<f64>().is_ok_and(|score| score > 50.0)).count(),
        STUDENTS
    );
    let total: f64 = apart.iter().map(|(seconds, _)| seconds).sum();
    let most = apart.iter().map(|(_, peak)| peak).max().unwrap();
    println!(
        "{EXERCISES} exercises for {STUDENTS} students: {seconds:.1} s in {peak} MB as a list, and {total:.1} s in {most} MB apart."
    );
}

/// Each exercise asks for the sum of some numbers, times its own number. One program in ten leaves out the first.
fn write(bench: &Bench) {
    let names = Vec::from_iter((1..=EXERCISES).map(|number| format!("ex{number}")));
    bench.write("list/gabarito.yaml", format!("exercises: [{}]\n", names.join(", ")));
    for number in 1..=EXERCISES {
        for size in 1..=TESTS {
            let values = Vec::from_iter((1..=size).map(|value| value.to_string())).join(" ");
            bench.write(&format!("list/ex{number}/{size}.in"), format!("{size}\n{values}\n"));
            bench.write(&format!("list/ex{number}/{size}.out"), format!("{}\n", number * size * (size + 1) / 2));
        }
        for student in 0..STUDENTS {
            let first = usize::from((student + number) % 10 == 0);
            let (ending, source) = program(student, number, first);
            bench.write(&format!("class/{student}/Exercicio 0{number}.{ending}"), &source);
            bench.write(&format!("apart/{number}/{student}/Exercicio 0{number}.{ending}"), &source);
        }
    }
}

/// Its ending and its text, with a comment of its own, so that no two share a build.
fn program(student: usize, factor: usize, first: usize) -> (&'static str, String) {
    if student.is_multiple_of(3) {
        let text = format!(
            "# {student}\nn = int(input())\nv = [*map(int, input().split())]\ns = 0\nfor i in range({first}, n):\n    s += v[i]\nprint({factor} * s)\n"
        );
        return ("py", text);
    }
    let reading = "#include <stdio.h>\nint main(void) {\nint n, v[9], s = 0;\nscanf(\"%d\", &n);\nfor (int i = 0; i < n; i++) scanf(\"%d\", &v[i]);";
    (
        "c",
        format!(
            "// {student}\n{reading}\nfor (int i = {first}; i < n; i++) s += v[i];\nprintf(\"%d\\n\", {factor} * s);\n}}\n"
        ),
    )
}
