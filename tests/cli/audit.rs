//! `gabarito audit`.

use crate::support::{Desk, SUM_C, SUM_PY, needs};

#[test]
fn each_fault_of_a_problem_is_named() {
    needs!("gcc", "python3");
    let sound = || {
        let desk = Desk::with_sum();
        desk.write("sum/input.format", "1..100 1..100\n")
            .write("sum/submissions/accepted/a.c", SUM_C)
            .write("sum/submissions/accepted/b.py", SUM_PY);
        desk.write("sum/submissions/wrong_answer/c.py", "print(3)\n");
        desk
    };
    sound().run("audit sum").exits(0).says("3 of 3 submissions").says("2 accepted solutions agree");
    let faults = [
        ("1.in", "1 200\n".to_owned(), "does not fit the format"),
        ("1.ans", "4\n".into(), "gives a wrong answer"),
        (
            "submissions/accepted/a.c",
            SUM_C.replace("printf", "volatile int v[3] = {0}; b += v[a + b] * 0; printf"),
            "outside an array",
        ),
        ("submissions/accepted/b.py", "print(3)\n".into(), "accepted/b.py: gets WA"),
        ("submissions/wrong_answer/c.py", SUM_PY.into(), "passes every test"),
        ("submissions/submissions.yaml", "wrong_answer/{c,d}.py:\n  required: [TLE]\n".into(), "never TLE"),
    ];
    for (file, text, words) in faults {
        sound().write(&format!("sum/{file}"), text).run("audit sum").exits(1).says(words);
    }
}

#[test]
fn grade_warns_and_goes_on_and_finds_what_the_tests_miss() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("sum/2.in", "5 9\n")
        .write("sum/2.ans", "14 \n")
        .write("class/ana.py", "a, b = map(int, input().split())\nprint(a + b if a < b else 0)\n");
    desk.run("grade sum class --out out --against sum.py")
        .exits(0)
        .says("space at the end of a line")
        .says("breaks 1 of the programs")
        .says("a guess");
}
