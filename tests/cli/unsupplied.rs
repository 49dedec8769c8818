//! A program is not blamed for what the problem has and gabarito does not give it.

use crate::support::{Desk, SUM_C, needs};

#[test]
fn a_missing_file_or_header_is_not_judged() {
    needs!("gcc", "python3");
    let cases = [
        ("table.csv", "a.py", "print(open('table.csv').read())".to_owned()),
        ("list.h", "a.c", format!("#include \"list.h\"\n{SUM_C}")),
    ];
    for (file, name, source) in cases {
        let desk = Desk::with_sum();
        desk.write(name, source).run(&format!("check sum {name}")).exits(1);
        desk.write(&format!("sum/{file}"), "3").run(&format!("check sum {name}")).exits(2).says(file);
    }
}

#[test]
fn a_failure_that_the_course_s_flag_causes_is_not_judged() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/gabarito.yaml", "compiler_flags: {c: -lnot_installed}\n");
    desk.run("check sum sum.c").exits(2).says("not_installed");
    desk.write("sum/gabarito.yaml", "compiler_flags: {c: -fsanitize=leak}\n");
    assert_ne!(desk.run("check sum sum.c --runs 0").code, 1);
}

#[test]
fn a_driver_may_import_the_solution_in_any_way() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("sum/gabarito.yaml", "driver: [driver.py]\n");
    desk.write("sum/driver.py", "import sys, solution\nprint(solution.add(*map(int, sys.stdin.read().split())))\n");
    desk.write("main.py", "def add(a, b):\n    return a + b\n").run("check sum main.py --runs 0").exits(0);
}
