//! `export --to students`.

use crate::support::{Desk, SUM_PY, needs, submission};

/// Exports `p`, and makes sure that no name or text in the kit has the word.
#[track_caller]
fn export_without_secret(desk: &Desk) {
    desk.run("export p --to students --out kit").exits(0);
    let found = desk.script(&["bash"], "find kit -iname '*secret*'; grep -ril secret kit").stdout;
    assert_eq!(found, "");
}

#[test]
fn a_kit_judges_as_the_problem_does_and_holds_nothing_hidden() {
    needs!("python3");
    let desk = Desk::new();
    let settings = "# secret\ndriver: driver.py\nrules: {forbid: [sum]}\nmarking:\n  groups:\n    - {tests: 'open*', points: 1}\n    - {tests: 'secret*', points: 1, hidden: true}\n";
    desk.write("p/gabarito.yaml", settings).write("p/statement.md", "# Add\n").write("p/files/ten.txt", "10\n");
    desk.write(
        "p/driver.py",
        "import sys, solution\nprint(solution.add(int(open(input()).read()), int(sys.argv[1])))\n",
    );
    desk.write("p/open1.in", "ten.txt\n").write("p/open1.args", "2").write("p/open1.out", "12\n");
    desk.write("p/secret1.in", "other.txt\n").write("p/secret1.out", "1\n");
    for name in [
        "other.txt",
        "secret1.args",
        "secret1.files/a",
        "secret1.expected/b",
        "submissions/accepted/a.py",
        "opinions/a.py",
        "notes.txt",
        "draft.py",
    ] {
        desk.write(&format!("p/{name}"), "secret = 1\n");
    }
    export_without_secret(&desk);
    desk.write("a.py", "def add(a, b):\n    return sum([a, b])\n")
        .run("check kit a.py")
        .exits(0)
        .says("1/1")
        .says("uses `sum`");
    desk.run("show kit").exits(0).says("Add");
    desk.run("export p --to students --out kit").exits(2).says("exists");
}

#[test]
fn hidden_calls_and_hidden_tests_of_one_file_stay_out() {
    needs!("python3");
    let calls = Desk::new();
    calls.write("p/open.doctest", ">>> f('a')\n1\n").write("p/closed.doctest", ">>> f('secret')\n6\n");
    calls.write("p/gabarito.yaml", "marking: {groups: [{tests: 'closed*', points: 1, hidden: true}]}\n");
    export_without_secret(&calls);
    calls.write("a.py", "def f(text): return 1\n").run("check kit a.py").exits(0).says("1/1");
    let tst = Desk::new();
    tst.write(
        "p/tst.json",
        r#"{"tests": [{"input": "secret", "output": "0", "category": "secret"}, {"input": "1 2", "output": "3"}]}"#,
    );
    export_without_secret(&tst);
    tst.write("a.py", SUM_PY).run("check kit a.py --runs 0").exits(0).says("1/1");
}

#[test]
fn of_a_package_only_the_samples_go_in() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/problem.yaml", "name: Sum\n").write("p/submissions/accepted/secret.py", SUM_PY);
    desk.write("p/data/sample/1.in", "1 2\n").write("p/data/sample/1.ans", "3\n");
    desk.write("p/data/secret/1.in", "5 5\n").write("p/data/secret/1.ans", "10\n");
    export_without_secret(&desk);
    desk.write("a.py", "print(3)\n").run("check kit a.py").exits(0).says("examples 1/1");
    desk.run("export baralho --to students --out cards").exits(0);
    desk.write("a.py", submission("baralho/accepted/backward.py")).run("check cards a.py --runs 0").exits(0);
}
