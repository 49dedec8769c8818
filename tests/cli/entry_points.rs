//! Which of a folder's files is the program.

use crate::support::{Desk, SUM_C, SUM_PY, needs};

const RUNS_THE_BUILD: &str = "import subprocess\nsubprocess.run(['./soma'], input=b'1 2')\n";
const RUNS_ITS_ARGUMENT: &str = "import os, sys\nos.system(sys.argv[1] + ' < 1.in')\n";
const FEEDS_THE_MODULE: &str = "import io, sys\nsys.stdin = io.StringIO('1 2')\nimport soma\nprint('OK')\n";
const IN_C: &str = "#include <stdlib.h>\nint main(void) { return system(\"./a.out < 1.in\"); }\n";

#[test]
fn a_course_s_test_script_is_not_the_program() {
    needs!("gcc", "python3");
    let desk = Desk::with_sum();
    let folders = [
        [("soma.c", SUM_C), ("testar.py", RUNS_THE_BUILD)],
        [("soma.c", SUM_C), ("roda.py", RUNS_THE_BUILD)],
        [("soma.c", SUM_C), ("testador.c", IN_C)],
        [("soma.py", SUM_PY), ("run_tests.py", RUNS_ITS_ARGUMENT)],
        [("soma.py", SUM_PY), ("corretor.py", FEEDS_THE_MODULE)],
    ];
    for (number, files) in folders.into_iter().enumerate() {
        for (name, source) in files {
            desk.write(&format!("class/student{number}/{name}"), source);
        }
        desk.run(&format!("check sum class/student{number} --runs 0")).exits(0);
    }
    desk.run("grade sum class --out out").exits(0).says("5 Accepted");
}

#[test]
fn a_program_that_resembles_a_test_script_is_still_the_program() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("clears/conta.py", format!("def mostra():\n    {SUM_PY}"));
    desk.write("clears/teste.py", "import os, conta\nos.system('cls')\nconta.mostra()\n");
    desk.write("reads/conta.py", "ZERO = 0\n");
    desk.write("reads/teste.py", format!("import conta, subprocess\nsubprocess.run(['true'])\n{SUM_PY}"));
    for folder in ["clears", "reads"] {
        desk.run(&format!("check sum {folder} --runs 0")).exits(0);
    }
}
