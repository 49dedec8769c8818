//! A package gets the verdicts that its own judge gives.

use crate::support::{Desk, SUM_C, column, needs};

/// The verdict on a Python program that prints `output`.
fn verdict_on(desk: &Desk, output: &str) -> String {
    desk.write("a.py", format!("print({output:?})\n"));
    desk.json(&["check", "p", "a.py", "--runs", "0"])["verdict"].as_str().unwrap().into()
}

#[test]
fn vpl_compares_as_its_evaluator_does() {
    needs!("python3");
    let cases = [
        ("7", "3+4=7", "accepted"),
        ("7", "Soma: 7", "accepted"),
        ("7", "Soma -> 7", "wrong_answer"),
        ("1.5", "1.50001", "accepted"),
        ("sim", "A resposta: SIM!", "accepted"),
        ("\"sim\"", "Sim", "wrong_answer"),
        ("/n[aã]+o/i", "Não", "accepted"),
        ("/^[[:digit:]]+$/m", "sete", "wrong_answer"),
    ];
    for (answer, output, verdict) in cases {
        let desk = Desk::new();
        desk.write(
            "p/vpl_evaluate.cases",
            format!("Case 1 = um\ninput=3 4\noutput={answer}\nCase 2 = dois\noutput={answer}\n"),
        );
        assert_eq!(verdict_on(&desk, output), verdict, "{output} for {answer}");
    }
}

#[test]
fn vpl_minds_no_exit_code_or_prompt_unless_told_to() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("p/vpl_evaluate.cases", "case=a\ninput=1\n2\noutput=3\n");
    desk.write("code.c", SUM_C.replace("a + b);", "a + b); return 7;")).run("check p code.c").exits(0);
    desk.write("asks.c", SUM_C.replace("scanf", "puts(\"Digite 2 numeros:\"); scanf"));
    desk.run("check p asks.c").exits(0).says("VPL");
    desk.write("p/vpl_evaluate.cases", "Case = a\nInput = 1 2\nOutput = 3\nExpected exit code = -4\n");
    desk.run("check p code.c").exits(1).says("this test wants 4");
}

#[test]
fn vpl_s_reductions_give_the_mark() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("class/ana.c", SUM_C);
    desk.write("p/vpl_evaluate.cases", "case=a\ninput=1 2\noutput=3\ncase=b\ngrade reduction=2\ninput=1 2\noutput=4\n");
    desk.run("grade p class --out out").exits(2).says("max_grade");
    desk.write("p/gabarito.yaml", "marking: {max_grade: 10}\n").run("grade p class --out out").exits(0);
    assert_eq!(column(&desk.read("out/grades.csv"), 2), ["80"]);
}

#[test]
fn boca_s_script_says_what_a_presentation_error_is() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("p/input/1", "1 2\n").write("p/output/1", "Soma 3\n");
    desk.write("p/limits/c", "#!/bin/bash\necho 1\necho 1\necho 512\necho 1024\n");
    desk.write(
        "p/compare/c",
        "#!/bin/bash\ndiff -q \"$1\" \"$2\" && exit 4\ndiff -qi \"$1\" \"$2\" && exit 5\nexit 6\n",
    );
    desk.write("caps.c", SUM_C.replace("%d\\n", "SOMA %d\\n"))
        .run("check p caps.c")
        .exits(1)
        .says("Presentation error");
    desk.write("code.c", SUM_C.replace("%d\\n\", a + b);", "Soma %d\\n\", a + b); return 7;"));
    desk.run("check p code.c --runs 0").exits(0);
}

#[test]
fn the_icpc_s_validator_folds_only_ascii_and_rounds_only_whole_words() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/problem.yaml", "name: x\nvalidator_flags: float_tolerance 1e-2\n");
    desk.write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "NÃO A=1.00 1.00\n");
    assert_eq!(verdict_on(&desk, "nÃo a=1.00 1.004"), "accepted");
    assert_eq!(verdict_on(&desk, "não A=1.00 1.00"), "wrong_answer");
    assert_eq!(verdict_on(&desk, "NÃO A=1.004 1.00"), "wrong_answer");
}

#[test]
fn polygon_s_checker_judges_or_is_named() {
    needs!("g++", "python3");
    let desk = Desk::new();
    desk.write("p/tests/01", "1 2\n").write("p/tests/01.a", "3\n");
    desk.write(
        "p/problem.xml",
        r#"<problem><assets><checker type="testlib"><source path="files/check.cpp"/></checker></assets></problem>"#,
    );
    desk.write(
        "p/files/check.cpp",
        "#include \"testlib.h\"\nint main(int, char **names) { int got = 0; std::ifstream(names[2]) >> got; return got < 3; }\n",
    );
    desk.write("a.py", "print(9)\n").run("check p a.py").exits(2).says("testlib.h");
    desk.write("p/files/testlib.h", "#include <fstream>\n");
    assert_eq!([verdict_on(&desk, "9"), verdict_on(&desk, "1")], ["accepted", "wrong_answer"]);
}

#[test]
fn companion_s_files_stand_for_the_streams() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "main.json",
        r#"{"tests": [{"input": "1 2\n", "output": "3\n"}],
            "input": {"type": "file", "fileName": "sum.in"}, "output": {"type": "file", "fileName": "sum.out"}}"#,
    );
    let program = "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))\n";
    desk.write("main.py", program).run("check main.py").exits(0);
    desk.write("main.py", "print(3)\n").run("check main.py").exits(1).says("sum.out");
}
