//! Comparing as the problem means.

use crate::support::{Desk, SUM_C, can_run, needs};

#[test]
fn each_option_is_named_and_then_accepts_as_a_flag_and_as_a_setting() {
    needs!("python3");
    let cases = [
        ("NÃO\n", "print('Não')", "--ignore-case", "ignore_case: true"),
        ("a b\nc\n", "print('c\\na b')", "--any-order", "any_order: true"),
        ("x: 16.03, y\n", "print('x: 16.04, y')", "--float-tolerance 1e-2", "float_tolerance: 1e-2"),
        ("3\n", "input('Digite: '); print(3)", "--ignore-prompts", "ignore_prompts: true"),
    ];
    for (answer, source, flag, setting) in cases {
        let desk = Desk::with_sum();
        desk.write("sum/1.ans", answer).write("a.py", format!("import sys; sys.stdin.read(1)\n{source}"));
        desk.run("check sum a.py").exits(1).says(&format!("use {flag}"));
        desk.run(&format!("check sum a.py {flag}")).exits(0);
        desk.write("sum/gabarito.yaml", setting).run("check sum a.py").exits(0);
        desk.write("a.py", "print('b a\\nc')").run("check sum a.py").exits(1);
    }
}

#[test]
fn only_prompts_are_ignored() {
    let desk = Desk::with_sum();
    let java = r#"class A { public static void main(String[] s) {
        System.out.println("Informe dois valores"); int a = new java.util.Scanner(System.in).nextInt();
        System.out.println(a + 2); } }"#;
    let cpp = "#include <iostream>\nint main() { int a, b; std::cout << \"a, b? \"; std::cin >> a >> b; std::cout << a + b << '\\n'; }";
    let cases = [
        ("a.c", SUM_C.replace("scanf", "printf(\"Digite a e b: \"); fflush(stdout); scanf"), 0),
        ("b.c", SUM_C.replace("printf", "printf(\"Soma: \"); printf"), 1),
        ("c.c", SUM_C.replace("scanf", "puts(\"0\"); scanf"), 1),
        ("a.cpp", cpp.into(), 0),
        ("A.java", java.into(), 0),
    ];
    for (name, source, code) in cases.into_iter().filter(|(name, ..)| can_run(name)) {
        desk.write(name, source).run(&format!("check sum {name} --ignore-prompts --runs 0")).exits(code);
    }
}

#[test]
fn a_checker_decides_and_is_not_exported_as_an_exact_answer() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "5\n")
        .write("p/1.ans", "1 4\n")
        .write("p/checker.py", crate::manual::block("docs/problems.md", "python"));
    desk.write("a.py", "print(2, 3)").write("b.py", "print(2, 2)").run("check p a.py --checker p/checker.py").exits(0);
    desk.write("p/gabarito.yaml", "checker: checker.py").run("check p b.py").exits(1).says("add up to 4");
    desk.run("export p --to icpc-legacy --out out").exits(2).says("checker");
}

#[test]
fn tests_can_be_chosen() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/g/bad.in", "1 1\n").write("sum/g/bad.ans", "9\n").run("check sum sum.c --tests 1*").exits(0);
    desk.run("check sum sum.c --tests g/*").exits(1);
    desk.run("check sum sum.c --tests none").exits(2).says("no test matches");
}

#[test]
fn grade_names_an_option_to_the_teacher_and_not_to_the_student() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("class/ana.py", "input('Digite: '); print(3)");
    desk.run("grade sum class --out marks")
        .exits(0)
        .says("For 1 student, the failure shown is of a kind that --ignore-prompts");
    let feedback = desk.read("marks/feedback/ana.txt");
    assert!(feedback.contains("Digite") && !feedback.contains("--ignore-prompts"), "{feedback}");
}
