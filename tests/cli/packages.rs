//! ICPC packages, against the format's specification.

use crate::support::{Desk, SUM_C, needs};

fn package() -> Desk {
    let desk = Desk::with_sum();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Sum\n")
        .write("p/submissions/accepted/sum.c", SUM_C);
    desk.write("p/data/secret/1.in", "1 2\n").write("p/data/secret/1.ans", "3\n");
    desk
}

/// The right program, after using this much CPU time.
fn busy(seconds: f64) -> String {
    format!(
        "#include <time.h>\n{}",
        SUM_C.replace("int a,", &format!("while (clock() < {seconds} * CLOCKS_PER_SEC); int a,"))
    )
}

#[test]
fn an_answer_file_may_be_in_the_checker_s_own_format() {
    needs!("gcc", "python3");
    let desk = package();
    desk.write("p/data/secret/1.ans", "sum=3\n").write("gen.py", "print(4, 5)");
    desk.write(
        "p/output_validator/v.py",
        "import sys\nsys.exit(42 if open(sys.argv[2]).read() == 'sum=' + sys.stdin.read() else 43)\n",
    );
    desk.run("check p sum.c --generator gen.py").exits(0).says("Only the stored tests");
}

#[test]
fn included_files_and_validators_data_are_kept() {
    needs!("gcc", "python3");
    let desk = package();
    desk.write("p/include/c/lib.h", "#include \"zero.def\"")
        .write("p/include/c/zero.def", "enum { ZERO };")
        .write("p/include/default/d/n.txt", "3");
    desk.write("p/input_validators/v/v.py", "import sys\nopen('words.txt')\nsys.exit(42)\n")
        .write("p/input_validators/v/words.txt", "");
    desk.write("a.c", format!("#include \"lib.h\"\n{SUM_C}")).run("check p a.c").exits(0);
    desk.write("a.py", "print(open('d/n.txt').read())").run("check p a.py").exits(0);
    desk.run("validate p sum/1.in").exits(0);
}

#[test]
fn no_checker_runs_after_a_crash() {
    needs!("gcc", "python3");
    let desk = package();
    desk.write("p/output_validator/v.py", "import sys\nsys.exit(42 if int(input()) == 3 else 43)\n");
    desk.write("a.c", "int main(void) { return 1; }").run("check p a.c").exits(1).says("Runtime error");
}

#[test]
fn wrong_submissions_bound_the_time_limit_too() {
    needs!("gcc");
    let desk = package();
    desk.write("slow.c", busy(1.3)).run("check p slow.c").exits(1).says("Time limit");
    desk.write("p/submissions/wrong_answer/w.c", busy(0.9).replace('+', "*")).run("check p slow.c").exits(0);
}

#[test]
fn domjudge_s_file_alone_makes_a_package() {
    let desk = package();
    std::fs::remove_file(desk.path("p/problem.yaml")).unwrap();
    desk.write("p/domjudge-problem.ini", "timelimit = '7'\n").run("show p").exits(0).says("7 s");
}

#[test]
fn show_fills_in_constants() {
    let desk = package();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nconstants:\n  most: 99\n");
    desk.write("p/statement/problem.en.md", "Up to {{most}}.\n").run("show p").exits(0).says("Up to 99.");
}

#[test]
fn an_export_fails_no_right_solution() {
    needs!("gcc");
    let desk = package();
    desk.write("sum/1.ans", "3")
        .write("sum/input.format", "a: 1..9  b: 1..9\n")
        .write("sum/submissions/accepted/sum.c", SUM_C);
    desk.run("export sum --to icpc-legacy --out out").exits(0);
    desk.run("check out sum.c").exits(0);
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '1e-4']\n");
    desk.run("export p --to vpl").exits(2).says("tolerance");
}
