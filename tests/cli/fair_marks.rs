//! A mark depends only on the program, the tests and the limits.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::support::{Desk, SUM_C, SUM_PY, column, needs, ran};

/// Programs that a driver could take for right or for wrong. Each goes astray where `a` is odd.
fn write_telling_class(desk: &Desk) {
    let python = |body: &str| format!("import sys\na, b = map(int, input().split())\nprint(a + b)\n{body}\n");
    let java = |reader: &str, rest: &str| {
        format!(
            "import java.io.*; class A {{ public static void main(String[] s) throws Exception {{
                java.util.Scanner in = new java.util.Scanner({reader});
                int a = in.nextInt(), b = in.nextInt(); System.out.println(a + b); {rest} }} }}"
        )
    };
    let programs = [
        ("a.py", python("class N:\n    def __del__(self): print('bye')\nif a % 2: x = N()")),
        ("b.py", python("def g():\n    try: yield 1\n    finally: print('bye')\nif a % 2: x = g(); next(x)")),
        ("c.py", python("if a % 2: sys.exit(0.0)")),
        ("d.py", python("if a % 2: sys.exit('')")),
        ("e/A.java", java("System.in", "in.close(); if (a % 2 == 1) System.in.read();")),
        ("f/A.java", java("new FileInputStream(FileDescriptor.in)", "int c = new int[1][0].length / (1 - a % 2);")),
        ("g.c", SUM_C.replace("a + b);", "a + b); return a % 2;")),
    ];
    for (name, source) in programs {
        desk.write(&format!("class/{name}"), source);
    }
}

#[test]
fn names_order_and_warmth_change_no_mark() {
    needs!("gcc", "python3", "javac");
    let desk = Desk::new();
    write_telling_class(&desk);
    let mut rng = ChaCha8Rng::seed_from_u64(18);
    // With only even stored tests every program may run warm; with an odd one, none may.
    for (problem, values) in [("even", [2, 40, 600]), ("mixed", [2, 41, 600])] {
        let mut marks = Vec::new();
        for (copy, is_cold) in [false, true].into_iter().enumerate() {
            let folder = format!("{problem}{copy}");
            for a in values {
                let name = format!("{folder}/{}", rng.next_u32());
                desk.write(&format!("{name}.in"), format!("{a} 1\n"))
                    .write(&format!("{name}.ans"), format!("{}\n", a + 1));
            }
            desk.write(&format!("{folder}/input.format"), "1..2000 1..2000\n");
            desk.write(&format!("{folder}/submissions/accepted/sum.c"), SUM_C);
            let out = format!("{folder}-out");
            let mut grade = desk.command(&["grade", &folder, "class", "--runs", "8", "--out", &out]);
            ran(grade.envs(is_cold.then_some(("GABARITO_COLD", "1")))).exits(0);
            marks.push(column(&desk.read(&format!("{out}/grades.csv")), 2));
        }
        assert_eq!(marks[0], marks[1]);
        assert!(marks[0].iter().all(|mark| *mark == marks[0][0] && mark != "100"), "{marks:?}");
    }
}

#[test]
fn every_test_gets_its_whole_limit() {
    needs!("gcc");
    let desk = Desk::new();
    // It spends as many milliseconds as its input says.
    desk.write(
        "class/ana.c",
        "#include <stdio.h>\n#include <time.h>\nint main(void) { long n; scanf(\"%ld\", &n);
            while (clock() < n * (CLOCKS_PER_SEC / 1000)); puts(\"ok\"); }",
    );
    for (problem, slow) in [("first", "a"), ("last", "z")] {
        for (name, time) in (1..=4).map(|number| (format!("{slow}{number}"), 900)).chain([("m".into(), 100)]) {
            desk.write(&format!("{problem}/{name}.in"), format!("{time}\n"))
                .write(&format!("{problem}/{name}.ans"), "ok\n");
        }
        desk.run(&format!("grade {problem} class --time-limit 0.3 --out {problem}-out")).exits(0);
        assert_eq!(column(&desk.read(&format!("{problem}-out/grades.csv")), 2), ["20"]);
    }
}

#[test]
fn what_a_slow_reference_cannot_answer_is_still_run() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/input.format", "a: 1..1000  b: 1..2\n");
    // Memory ends it sooner than time would.
    let greedy = "while (a > 900) memset(malloc(1 << 20), 1, 1 << 20); printf";
    let headers = "#include <stdlib.h>\n#include <string.h>\n#pragma GCC optimize \"O0\"\n";
    desk.write("sum/submissions/accepted/slow.c", format!("{headers}{}", SUM_C.replace("printf", greedy)));
    desk.write("class/crashes.c", SUM_C.replace("a + b);", "a + b); return a > 900;")).write("class/right.c", SUM_C);
    for _ in 0..2 {
        desk.run("grade sum class --out out").exits(0).says("went unchecked");
        let sheet = desk.read("out/grades.csv");
        assert_eq!(column(&sheet, 1), ["runtime_error", "accepted"]);
        assert_eq!(column(&sheet, 2)[1], "100");
    }
}

#[test]
fn a_time_limit_does_not_change_what_is_searched() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits:\n  time_limit: 2\n");
    desk.write("p/data/secret/1.in", "1 2\n").write("p/data/secret/1.ans", "3\n").write("a.py", SUM_PY);
    assert_eq!(desk.json(&["check", "p", "a.py"]), desk.json(&["check", "p", "a.py", "--time-limit", "2"]));
}
