//! Other judges' files: BOCA, VPL and testlib.

use crate::support::{Desk, SUM_C, needs, ran};

#[test]
fn boca_s_limits_and_compare_scripts_count() {
    needs!("gcc", "python3");
    let desk = Desk::new();
    desk.write("p/input/A_1", "1 2\n")
        .write("p/output/A_1", "3.0\n")
        .write("p/limits/c", "#!/bin/bash\necho 1\necho 1\necho 512\necho 1024\nexit 0\n");
    desk.write("p/limits/py3", "#!/bin/bash\nfor n in 1 100 256 1024; do echo $n; done\n");
    desk.write("p/compare/c", "#!/bin/bash\nawk 'NR==FNR{a=$1;next}{exit a==$1?4:6}' \"$1\" \"$2\"\n");
    desk.write(
        "a.c",
        SUM_C.replace(
            "printf",
            "static volatile char v[300 << 20]; for (int i = 0; i < 300 << 20; i += 4096) v[i] = 1; printf",
        ),
    );
    desk.run("check p a.c --runs 0").exits(0);
    desk.write("b.c", SUM_C.replace("a + b", "a")).run("check p b.c").exits(1).says("Wrong answer");
    desk.write("a.py", "import time\nwhile time.process_time() < 0.9: pass\nprint(3)\n")
        .run("check p a.py")
        .exits(1)
        .says("Time limit");
    desk.write("p/limits/c", "#!/bin/bash\necho 1\n").run("check p a.c").exits(2).says("limits/c");
}

#[test]
fn an_exported_boca_package_judges_as_its_problem_does() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("p/1.in", "1\n")
        .write("p/1.ans", "Sim 0.50,\n7\n")
        .write("p/gabarito.yaml", "time_limit: 1.5\nfloat_tolerance: 0.01\nignore_case: true\n");
    desk.run("export p --to boca --out boca").exits(0);
    assert_eq!(ran(desk.program("bash").arg("boca/limits/py3")).stdout, "5\n1\n320\n8192\n");
    for (output, code) in [
        ("Sim 0.50,\n7\n", 4),
        ("SIM 0.505,\n7\n", 4),
        ("Sim  0.50,\n7\n", 5),
        ("Sim 0.50,\n7", 5),
        ("Sim 0.52,\n7\n", 6),
        ("Sim 0.50,\n", 6),
        ("Sim 0.50,\n7\n0\n", 6),
    ] {
        ran(desk.write("team", output).program("bash").args(["boca/compare/c", "team", "boca/output/001"])).exits(code);
        desk.write("a.c", format!("#include <stdio.h>\nint main(void) {{ fputs({output:?}, stdout); }}"));
        let [own, exported] =
            ["p", "boca"].map(|problem| desk.json(&["check", problem, "a.c", "--runs", "0"])["verdict"] == "accepted");
        assert_eq!([own, exported], [code == 4; 2], "{output:?}");
    }
}

#[test]
fn vpl_s_cases_are_a_problem() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write(
        "p/vpl_evaluate.cases",
        "Case = um\r\nInput = 2\r\n3\r\nOutput = cinco\r\nOutput = 5\r\n\r\ncase=dois\r\ninput=1 1\r\noutput=\"2\"\r\n",
    );
    desk.run("check p sum.c --runs 0").exits(0).says("tests 2/2");
    desk.write("a.c", SUM_C.replace("%d\\n", "soma: %d\\n"))
        .run("check p/vpl_evaluate.cases a.c")
        .exits(1)
        .says("on test dois");
    desk.run("export sum --to vpl --out sum.cases").exits(0).says("stderr");
    desk.run("check sum.cases sum.c --runs 0").exits(0);
    desk.write("p/vpl_evaluate.cases", "case=a\nprogram to run=other\n")
        .run("check p sum.c")
        .exits(2)
        .says("program to run");
}

#[test]
fn a_checker_that_includes_testlib_gets_its_convention() {
    needs!("g++");
    let desk = Desk::with_sum();
    desk.write("sum/testlib.h", "#include <fstream>\n#include <iostream>\n")
        .write("sum/gabarito.yaml", "checker: check.cpp\n");
    desk.write("sum/check.cpp", "#include \"testlib.h\"\nint main(int, char **names) { int got, want; std::ifstream(names[2]) >> got; std::ifstream(names[3]) >> want;\nif (got < want) std::cerr << \"too small\"; return got < want; }\n");
    desk.write("more.c", SUM_C.replace("a + b", "9")).run("check sum more.c --runs 0").exits(0);
    desk.write("less.c", SUM_C.replace("a + b", "0"))
        .run("check sum less.c --checker sum/check.cpp")
        .exits(1)
        .says("too small");
}
