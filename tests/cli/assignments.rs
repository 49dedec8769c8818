//! Tests with arguments, files and headers, and the formats that keep all tests in one file.

use crate::support::{Desk, SUM_PY, can_run, needs};

const DOUBLE_C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\nprintf(\"%d\\n\", 2 * atoi(argv[argc - 1]));\n}\n";
const DOUBLE_PY: &str = "import sys\nprint(2 * int(sys.argv[-1]))\n";

#[test]
fn arguments_reach_the_program_its_copies_and_its_trace() {
    needs!("gcc", "gdb", "python3");
    let desk = Desk::new();
    for number in 1..=4 {
        desk.write(&format!("p/{number}.args"), format!("'a b' {}\r\n", number + 2))
            .write(&format!("p/{number}.out"), format!("{}\n", 2 * number + 4));
    }
    for (name, source) in [("a.c", DOUBLE_C), ("a.py", DOUBLE_PY)] {
        desk.write(name, source).run(&format!("check p {name}")).exits(0).says("4/4");
        let checked = desk.write(name, source.replace("2 *", "3 *")).json(&["check", "p", name]);
        assert_eq!(checked["failure"]["input"], "» args: 'a b' 3\n");
        assert_eq!([&checked["findings"][0]["code"], &checked["findings"][0]["level"]], ["small-change", "cause"]);
        desk.run(&format!("trace p {name} --input a.fail.in")).exits(0).says("prints 9↵");
    }
    desk.write("p/submissions/accepted/a.py", DOUBLE_PY).run("audit p").exits(0);
    desk.run("export p --to boca --out b.zip").exits(2).says("arguments or files");
    desk.write("p/1.args", "'open").run("check p a.py").exits(2).says("1.args");
}

#[test]
fn packages_give_arguments_and_files_too() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.py", "import sys\nprint(open(sys.argv[1]).read().strip())\n").write("b.py", DOUBLE_PY);
    desk.write("icpc/problem.yaml", "problem_format_version: 2025-09\nname: A\nlimits: {time_limit: 2}\n");
    desk.write("icpc/data/secret/1.in", "\n").write("icpc/data/secret/1.ans", "seven\n");
    desk.write("icpc/data/secret/1.yaml", "args: [word.in]\n").write("icpc/data/secret/1.files/word.in", "seven\n");
    desk.run("check icpc a.py").exits(0).says("1/1");
    desk.write("vpl_evaluate.cases", "case = one\nprogram arguments = \"x y\" 7\noutput = 14\n");
    desk.run("check vpl_evaluate.cases b.py").exits(0);
}

#[test]
fn a_program_sees_its_own_test_s_files_and_no_other() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "a.py",
        "import os\nprint(*sorted(os.path.join(at, name)[2:] for at, _, names in os.walk('.') for name in names))\n",
    );
    desk.write("p/1.in", "data/one.csv 1.out answer.txt ref.py\n").write("p/1.out", "data/one.csv own.txt table.txt\n");
    desk.write("p/2.in", "two.csv\n").write("p/2.out", "table.txt two.csv\n");
    for name in [
        "one.csv",
        "two.csv",
        "unnamed.csv",
        "answer.txt",
        "ref.py",
        "1.files/own.txt",
        "files/table.txt",
        "files/check.cpp",
    ] {
        desk.write(&format!("p/{name}"), "1\n");
    }
    desk.run("check p a.py").exits(0).says("2/2");
}

#[test]
fn a_data_file_saved_on_windows_is_read_either_way() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "a.txt\n").write("p/a.txt", "\u{FEFF}1\r\n2\r\n");
    desk.write("size.py", "print(len(open(input(), 'rb').read()))\n");
    for (size, code) in [(4, 0), (9, 0), (6, 1)] {
        desk.write("p/1.out", format!("{size}\n")).run("check p size.py").exits(code);
    }
}

#[test]
fn a_written_file_is_shown_beside_the_expected_one() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "copy.txt\n").write("p/1.expected/copy.txt", "hello\r\nyou\r\n");
    let check = |program: &str| desk.write("a.py", format!("name = input()\n{program}\n")).run("check p a.py");
    check("open(name, 'w').write('hello\\nyou\\n')").exits(0);
    check("open(name, 'w').write('hello\\nme\\n')")
        .exits(1)
        .says(r#"Line 2 of the file copy.txt has "me", and it should have "you""#);
    desk.run("trace p a.py").exits(0).says("the file copy.txt is wrong");
    check("").exits(1).says("does not write copy.txt");
    check("open(name, 'w').write('hello\\nyou\\n'); print('Saved!')").exits(0);
    desk.run("trace p a.py").exits(0).says("prints Saved!");
    // With an answer, what is printed counts too.
    desk.write("p/1.out", "").run("check p a.py").exits(1);
    check("print('hello\\nyou')").exits(1).says("does not write copy.txt");
    desk.run("check p a.py --any-order").exits(1);
    check("print('» file: copy.txt\\nhello\\nyou')").exits(1);
    desk.write("p/1.expected/copy.txt", b"\0\x01binary");
    check("").exits(2).says("1.expected/copy.txt");
}

#[test]
fn a_driver_brings_its_header_and_sets_trial_code_aside() {
    let desk = Desk::with_sum();
    desk.write("sum/gabarito.yaml", "driver: [driver.c, driver.py, driver.js]\ncompiler_flags: {c: -Wall -Werror}\n");
    desk.write("sum/add.h", "int add(int a, int b);\n");
    desk.write("sum/driver.c", "#include <stdio.h>\n#include \"add.h\"\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", add(a, b)); }\n");
    desk.write("sum/driver.py", "from solution import add\nprint(add(*map(int, input().split())))\n");
    desk.write("sum/driver.js", "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(require('./solution').add(+a, +b));\n");
    let programs = [
        (
            "a.c",
            "#include \"add.h\"\nint add(int a, int b) {\nreturn a + b;\n}\nstatic void try(void) { add(1, 1); }\nint main(void) { try(); }\n",
        ),
        ("a.py", "x = int(input())\ndef add(a, b):\n    return a + b\nprint(add(x, 5))\n"),
        ("a.js", "\nfunction add(a, b) {\nreturn a + b;\n}\nconsole.log(add(2, 5));\nmodule.exports = { add };\n"),
        ("b.js", "\nconst add = (a, b) => {\nreturn a + b;\n}\nconsole.log(add(2, 5));\n"),
    ];
    for (name, source) in programs.into_iter().filter(|(name, _)| can_run(name)) {
        desk.write(name, source).run(&format!("check sum {name} --runs 0")).exits(0);
        let said = desk
            .write(name, source.replace("a + b", "a - b"))
            .run(&format!("check sum {name} --runs 0"))
            .exits(1)
            .says(&format!("{name}:3"));
        assert!(!said.stdout.contains("driver"), "{said:?}");
        if !name.ends_with(".js") && crate::support::has("gdb") {
            let trace = desk.json(&["trace", "sum", name]);
            assert!(
                trace["steps"].as_array().unwrap().iter().all(|step| step["file"] == name && step["output"] == ""),
                "{trace}"
            );
            desk.run(&format!("trace sum {name}")).says("The function returns here");
        }
    }
}

#[test]
fn one_file_formats_judge_as_their_own_tools_do() {
    needs!("python3");
    let workflow = "jobs:\n  run:\n    steps:\n    - uses: classroom-resources/autograding-io-grader@v1\n      with: {test-name: a, command: python a.py, input: 1 2, expected-output: 3, comparison-method: exact, max-score: 5}\n";
    // With whether a program that adds a label passes.
    let formats = [
        ("tests.toml", "[[tests]]\nlabel = 'a'\ninput = '''\r\n1 2\r\n'''\noutput = 3\n", 1),
        ("tst.json", r#"{"tests": [{"input": "1 2\n", "output": "3\n"}]}"#, 1),
        ("tst.json", r#"{"tests": [{"input": "1 2", "tokens": "3"}]}"#, 0),
        (
            ".github/classroom/autograding.json",
            r#"{"tests": [{"name": "a", "run": "python a.py", "input": "1 2", "output": "3", "comparison": "included", "points": null}]}"#,
            0,
        ),
        (".github/workflows/classroom.yml", workflow, 1),
        (
            ".github/classroom/autograding.json",
            r#"{"tests": [{"name": "a", "run": "python a.py", "input": "1 2", "output": "^[23]$\n", "comparison": "regex"}]}"#,
            1,
        ),
    ];
    for (file, text, with_label) in formats {
        let desk = Desk::new();
        desk.write(&format!("p/{file}"), text).write("a.py", SUM_PY).run("check p a.py --runs 0").exits(0).says("1/1");
        desk.write("a.py", "print('sum', 3)").run("check p a.py --runs 0").exits(with_label);
        desk.write("a.py", "print(4)").run("check p a.py --runs 0").exits(1);
        desk.write(&format!("p/{file}"), &text[..text.len() - 3]).run("check p a.py").exits(2).says(file);
    }
    let desk = Desk::with_sum();
    desk.write("p/tst.json", r#"{"tests": [{"script": "pytest"}]}"#).run("check p sum.py").exits(2).says("script");
}

#[test]
fn dodona_s_blocks_are_tests() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("p/config.json", "{}").write("p/evaluation/0.in", "1 2\n3 4\n");
    desk.write("p/evaluation/0.out", "3\n7\n--------------------\nblock count: multi\ninput block size: 1\n");
    desk.run("check p sum.py --runs 0").exits(0).says("2/2");
}
