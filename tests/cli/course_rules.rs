//! Rules that cost marks, and only on proof.

use crate::support::{Desk, can_run, column, needs};

/// A problem that asks for 1 + 2 + … + n.
fn with_rules(rules: &str) -> Desk {
    let desk = Desk::new();
    for number in 1..=3 {
        desk.write(&format!("p/{number}.in"), format!("{number}\n"))
            .write(&format!("p/{number}.out"), format!("{}\n", number * (number + 1) / 2));
    }
    desk.write("p/gabarito.yaml", format!("rules: {{{rules}, penalty: 50}}\n"));
    desk
}

/// Grades each as a student of its own, and holds it to its score.
#[track_caller]
fn assert_scores(desk: &Desk, programs: &[(&str, String, &str)]) {
    let programs = Vec::from_iter(programs.iter().filter(|(name, ..)| can_run(name)));
    for (student, (name, source, _)) in ('a'..).zip(&programs) {
        desk.write(&format!("class/{student}/{name}"), source);
    }
    desk.run("grade p class --out o").exits(0);
    let sheet = desk.read("o/grades.csv");
    assert_eq!(column(&sheet, 2), Vec::from_iter(programs.iter().map(|(.., score)| *score)), "{sheet}");
}

fn c(functions: &str, statements: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n{functions}\nint main(void) {{\nint n; scanf(\"%d\", &n);\n{statements}\nprintf(\"%d\\n\", n * (n + 1) / 2);\n}}\n"
    )
}

#[test]
fn what_is_forbidden_costs_once_and_lookalikes_cost_nothing() {
    needs!("python3", "gcc");
    let desk = with_rules("forbid: [sum, .sort, goto, while]");
    let programs = [
        ("a.py", "v = [*range(int(input()) + 1)]\nv.sort()\nprint(sum(v))\n".into(), "50"),
        (
            "a.py",
            "# sum(v)\ndef sum(n): return n * (n + 1) // 2\nwhile_ = 'goto'\nprint(sum(int(input())))\n".into(),
            "100",
        ),
        ("a.py", "def f(sum, n): return sum(n)\nprint(f(lambda n: n * (n + 1) // 2, int(input())))\n".into(), "100"),
        ("a.c", c("", "goto end; end:"), "50"),
        ("a.c", c("", "#if 0\nwhile (1);\n#endif"), "100"),
    ];
    assert_scores(&desk, &programs);
    let feedback = desk.read("o/feedback/a.txt");
    assert!(
        feedback.contains("a.py:3: This uses `sum`") && feedback.contains("less 50% for a broken rule"),
        "{feedback}"
    );
    desk.write("p/gabarito.yaml", "rules: {forbid: [sum]}\n")
        .run("check p class/a/a.py --runs 0")
        .exits(0)
        .says("warning: a.py:3");
    desk.run("export p --to vpl").exits(2).says("rules");
    desk.write("p/gabarito.yaml", "rules: {forbid: [sum], penalty: 25}\nmarking: {max_grade: 10}\n");
    assert_eq!(desk.json(&["check", "p", "class/a/a.py", "--runs", "0"])["mark"]["grade"], 7.5);
}

#[test]
fn recursion_must_be_seen_in_a_run() {
    needs!("python3");
    let java = |body: &str| {
        format!(
            "class A {{ static int f(int n) {{ return {body}; }}\npublic static void main(String[] a) {{ System.out.println(f(new java.util.Scanner(System.in).nextInt())); }} }}"
        )
    };
    let node =
        |body: &str| format!("const f = (n) => {body};\nconsole.log(f(+require('fs').readFileSync(0, 'utf8')));\n");
    let (recursive, direct) = ("n == 0 ? 0 : n + f(n - 1)", "n < 0 ? f(-n) : n * (n + 1) / 2");
    let programs = [
        ("a.py", "f = lambda n: n and g(n)\ndef g(n): return n + f(n - 1)\nprint(f(int(input())))\n".into(), "100"),
        ("a.py", "def f(n):\n    if n < 0: f(n)\n    return sum(range(n + 1))\nprint(f(int(input())))\n".into(), "50"),
        ("a.c", c(&format!("int f(int n) {{ return {recursive}; }}"), "f(n);"), "100"),
        ("a.c", c(&format!("int f(int n) {{ return {direct}; }}"), "f(n); f(n);"), "50"),
        ("a.cpp", c("", "auto f = [](auto self, int k) -> int { return k ? self(self, k - 1) : 0; }; f(f, n);"), "100"),
        ("A.java", java(recursive), "100"),
        ("A.java", java(direct), "50"),
        ("a.js", node(recursive), "100"),
        ("a.js", node(direct), "50"),
    ];
    assert_scores(&with_rules("require: [recursion]"), &programs);
}

#[test]
fn a_leak_names_its_line_and_memory_freed_in_any_way_is_none() {
    needs!("gcc");
    let desk = with_rules("no_leaks: true");
    let programs = [
        (
            "a.c",
            c("", "int *kept = malloc(8), **rows = malloc(8); free(kept);\nrows[0] = calloc(n, 4); free(rows);"),
            "50",
        ),
        (
            "a.c",
            c("void drop(void *p, void (*how)(void *)) { how(p); }", "drop(realloc(malloc(4), 4000), free);"),
            "100",
        ),
        ("a.c", c("int **table;", "table = malloc(8); table[0] = malloc(4);"), "100"),
        ("a.cpp", c("struct S { int x; ~S() {} };", "delete[] new S[n]; delete new S;"), "100"),
        ("a.cpp", c("struct S { int x; ~S() {} };", "S *all = new S[n]; all->x = 1;"), "50"),
        (
            "a.cpp",
            c("#include <memory>\nstd::unique_ptr<int> global(new int);", "std::shared_ptr<int> own(new int);"),
            "100",
        ),
    ];
    assert_scores(&desk, &programs);
    assert!(desk.read("o/feedback/a.txt").contains("a.c:7: Memory that is allocated here is never freed"));
    let said = desk.write("p/gabarito.yaml", "").run("check p class/a/a.c --runs 0").exits(0).stdout;
    assert!(!said.contains("freed") && !said.contains("leak"), "{said}");
}

#[test]
fn a_rule_that_cannot_be_checked_costs_nothing_and_the_teacher_is_told() {
    needs!("go");
    let desk = with_rules("require: [recursion]");
    desk.write(
        "class/ana.go",
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n * (n + 1) / 2) }\n",
    );
    desk.run("grade p class --out o")
        .exits(0)
        .says("`require: recursion` could not be checked, and cost nothing, for: ana");
    assert_eq!(column(&desk.read("o/grades.csv"), 2), ["100"]);
}

#[test]
fn what_a_driver_never_runs_breaks_no_rule() {
    needs!("python3", "gcc");
    let desk = with_rules("forbid: [loop]");
    let settings = desk.read("p/gabarito.yaml");
    desk.write("p/gabarito.yaml", format!("{settings}driver: [driver.py, driver.c]\n"));
    desk.write("p/driver.py", "from solution import total\nprint(total(int(input())))\n");
    desk.write("p/driver.c", c("int total(int n);", "return printf(\"%d\\n\", total(n)) < 0;"));
    let direct = "def total(n): return n * (n + 1) // 2\n";
    let looping = "def add(n):\n    s = 0\n    for i in range(n + 1): s += i\n    return s\n";
    let guard = "if __name__ == '__main__':\n    for n in (1, 2): print(total(n) == add(n))\n";
    let in_c =
        "int add(int n);\nint add(int n) { int s = 0; while (n) s += n--; return s; }\nint total(int n) { return";
    let programs = [
        ("a.py", format!("{direct}{looping}{guard}"), "100"),
        ("a.py", format!("{direct}{looping}print(add(3))\n"), "100"),
        ("a.py", format!("{looping}def step(n): return add(n)\ndef total(n): return step(n)\n{guard}"), "50"),
        ("a.py", format!("{looping}total = add\n"), "50"),
        ("a.c", format!("{in_c} n * (n + 1) / 2; }}\nint main(void) {{ return add(1); }}\n"), "100"),
        ("a.c", format!("{in_c} add(n); }}\n"), "50"),
    ];
    assert_scores(&desk, &programs);
}

#[test]
fn one_decorator_on_two_functions_is_no_recursion() {
    needs!("python3");
    let program = |body: &str| {
        format!(
            "def log(f):\n    return lambda n: f(n)\n@log\ndef half(n): return n // 2\n@log\ndef total(n): return {body}\nprint(total(int(input())))\n"
        )
    };
    let programs = [("a.py", program("half(n * (n + 1))"), "100"), ("a.py", program("n and n + total(n - 1)"), "50")];
    assert_scores(&with_rules("forbid: [recursion]"), &programs);
}
