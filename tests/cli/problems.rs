//! Problems other than the built-in ones.

use std::io::{Cursor, Write};

use crate::support::{Desk, EXERCISES, needs, ran, repository, zip};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
/// Wrong once a value passes 9.
const CLAMPED: &str = "input()\nprint(sum(min(9, int(x)) for x in input().split()))\n";
const SCRIPT: &str = "INT(1, 100000, n) NEWLINE REP(n, SPACE) INT(0, 1000) END NEWLINE";

fn package(desk: &Desk, metadata: &str) {
    let values: Vec<usize> = (0..20_000).map(|at| if at == 12_345 { 700 } else { at % 9 }).collect();
    let line = values.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    desk.write("p/problem.yaml", metadata).write("p/data/sample/1.in", "2\n1 2\n").write("p/data/sample/1.ans", "3\n");
    desk.write("p/data/secret/g/big.in", format!("20000\n{line}\n"));
    desk.write("p/data/secret/g/big.ans", format!("{}\n", values.iter().sum::<usize>()));
    desk.write("p/submissions/accepted/a.hs", "main = undefined").write("p/submissions/accepted/sum.py", SUM);
    desk.write("sum.py", SUM).write("clamped.py", CLAMPED);
}

#[test]
fn folders_of_tests_pair_up_in_every_usual_layout() {
    needs!("python3");
    let desk = Desk::new();
    let pairs = [
        ("a.in", "a.ans"),
        ("b.in", "b.out"),
        ("c.in", "c.sol"),
        ("input/d", "output/d"),
        ("in1", "out1"),
        ("entrada2.txt", "saida2.txt"),
    ];
    for (input, answer) in pairs {
        desk.write(&format!("my tests/{input}"), "\u{FEFF}2\r\n1 20\r\n")
            .write(&format!("my tests/{answer}"), "\u{FEFF}21\r\n");
    }
    desk.write("my tests/c.out", "stale\n").write("my tests/a.ans", "21");
    desk.write("my tests/lonely.in", "1\n")
        .write("my tests/x.fail.in", "1\n")
        .write("sum.py", SUM)
        .write("clamped.py", CLAMPED);
    desk.write("unended.py", SUM.replace("))))", "))), end='')")).write("near.py", "print(21.004)");
    let check = |words: &[&str]| ran(&mut desk.command(&[&["check", "my tests"], words].concat()));
    assert!(check(&["sum.py"]).exits(0).says("tests 6/6").stderr.ends_with("answer: lonely.in\n"));
    check(&["clamped.py"]).exits(1).says("input.format").says("Rerun: gabarito check 'my tests' clamped.py");
    check(&["clamped.py", "--input", "clamped.fail.in"]).exits(1);
    check(&["unended.py"]).exits(1).says("Presentation error");
    check(&["unended.py", "--compare", "tokens"]).exits(0);
    check(&["near.py", "--float-tolerance", "1e-3"]).exits(0);
    check(&["near.py", "--float-tolerance", "1e-5"]).exits(1);
}

#[test]
fn a_package_s_failing_test_is_shrunk_under_either_kind_of_validator() {
    needs!("python3");
    let program = "import re, sys\nn, a = sys.stdin.read().splitlines()\nassert re.fullmatch(r'\\d+( \\d+)*', a) and int(n) == len(a.split()) >= int(sys.argv[1])\nsys.exit(42)";
    for (name, source, smallest) in [("v.ctd", SCRIPT, "1\n10\n"), ("v/main.py", program, "2\n0 10\n")] {
        let desk = Desk::new();
        package(&desk, "");
        desk.run("check p clamped.py").exits(1).says("made by guessing the format");
        desk.write(&format!("p/input_validators/{name}"), source)
            .write("p/data/testdata.yaml", "input_validator_flags: '2'");
        assert_eq!(desk.json(&["check", "p", "clamped.py", "--shrink-time", "120"])["failure"]["input"], smallest);
        desk.run("validate p clamped.fail.in").exits(0);
        assert_eq!(desk.run("solve p clamped.fail.in").stdout, "10\n");
        desk.write("bad", "3\n1\n").run("validate p bad").exits(1).says(&name[..1]);
        desk.run("solve p bad").exits(2).says("not valid");
    }
}

#[test]
fn the_default_comparison_follows_its_flags() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/data/secret/1.in", "\n").write("p/data/secret/1.ans", "Yes 100\n");
    let cases = [
        ("", " yES\\n100", "accepted"),
        ("", "Yes 100.0", "wrong_answer"),
        ("case_sensitive", "yes 100", "wrong_answer"),
        ("space_change_sensitive", "Yes  100", "presentation_error"),
        ("float_absolute_tolerance 0.01", "Yes 100.5", "wrong_answer"),
        ("float_relative_tolerance 0.01", "Yes 100.5", "accepted"),
        ("float_tolerance 0.01", "Yes nan", "wrong_answer"),
        ("no_such_flag", "Yes 100", "not_judged"),
    ];
    for (flags, output, verdict) in cases {
        desk.write("a.py", format!("print('{output}')"));
        desk.write("p/problem.yaml", format!("validator_flags: '{flags}'")).write("p/data/secret/test_group.yaml", "");
        assert_eq!(desk.json(&["check", "p", "a.py"])["verdict"], verdict, "legacy {flags}");
        desk.write("p/problem.yaml", "problem_format_version: 2025-09");
        desk.write("p/data/secret/test_group.yaml", format!("output_validator_args: [{}]", flags.replace(' ', ", ")));
        assert_eq!(desk.json(&["check", "p", "a.py"])["verdict"], verdict, "2025-09 {flags}");
    }
}

#[test]
fn an_output_validator_decides_and_its_own_failure_blames_nobody() {
    needs!("python3");
    let desk = Desk::new();
    package(&desk, "problem_format_version: 2025-09\nconstants: {slack: 1000}");
    let checker = "import sys\nok = abs(int(input()) - int(open(sys.argv[2]).read())) < {{slack}}\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('far off')\nsys.exit(42 if ok else 43)";
    desk.write("p/output_validator/check.py", checker).write("zero.py", "print(0)");
    desk.run("check p clamped.py").exits(0);
    desk.run("check p zero.py").exits(1).says("checker says: far off");
    desk.write("p/output_validator/check.py", "pass")
        .run("check p sum.py")
        .exits(2)
        .says("the output validator itself");
}

#[test]
fn a_package_s_time_limit_comes_from_its_accepted_solutions() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}");
    desk.write("p/data/secret/1.in", "\n").write("p/data/secret/1.ans", "");
    let spin = |millis| {
        format!("#include <time.h>\nint main(void) {{ while (clock() < {millis} * (CLOCKS_PER_SEC / 1000)); }}")
    };
    desk.write("p/submissions/accepted/a.c", spin(200)).write("like.c", spin(250)).write("slow.c", spin(3000));
    desk.run("check p like.c").exits(0);
    desk.run("check p slow.c").exits(1).says("Time limit");
}

#[test]
fn an_accepted_python_solution_counts_even_if_it_takes_over_a_minute() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09");
    desk.write("p/data/secret/1.in", "\n").write("p/data/secret/1.ans", "");
    let spin = |seconds| format!("import time\nwhile time.process_time() < {seconds}: pass");
    desk.write("p/submissions/accepted/fast.py", spin(0)).write("p/submissions/accepted/slow.py", spin(62));
    desk.write("between.py", spin(3)).run("check p between.py").exits(0);
}

#[test]
fn what_cannot_be_judged_is_said() {
    let desk = Desk::new();
    for (metadata, said) in [
        ("type: submit-answer", "\"submit-answer\""),
        ("problem_format_version: 2025-09\ntype: [multi-pass]", "\"multi-pass\""),
        ("problem_format_version: 2031-01", "not known"),
        ("limits: [", "problem.yaml: did not find"),
        ("limits: {memory: -1}", "limits.memory"),
    ] {
        package(&desk, metadata);
        desk.run("check p sum.py").exits(2).says(said);
    }
    package(&desk, "");
    desk.write("p/input_validators/v.ctd", "INT(1,").run("validate p sum.py").exits(2).says("v.ctd, line 1");
    desk.write("p/gabarito.yaml", "version: 2\nnew_key: 1").run("show p").exits(2).says("newer gabarito");
    desk.write("p/gabarito.yaml", "time_limt: 1").run("show p").exits(2).says("time_limt");
}

#[test]
fn zips_are_read_within_limits() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("sum.py", SUM)
        .write("p.zip", zip(&[("p/1.in", b"1\n5\n"), ("p/1.ans", b"5\n"), ("../escape.in", b"x"), ("/root.in", b"x")]));
    desk.run("check p.zip sum.py").exits(0).says("skipped \"../escape.in\"").says("skipped \"/root.in\"");
    desk.write("bad.zip", "PK").run("show bad.zip").exits(2).says("corrupt");

    let mut crowded = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for entry in 0..=gabarito_judge::tree::MOST_ENTRIES {
        crowded.start_file(entry.to_string(), stored).unwrap();
        crowded.write_all(b"x").unwrap();
    }
    desk.write("crowded.zip", crowded.finish().unwrap().into_inner())
        .run("show crowded.zip")
        .exits(2)
        .says("limit of 50,000 files");
    let large = gabarito_judge::tree::Tree::unzip(Cursor::new(zip(&[("a", &[0; 2000])])), 1000);
    assert!(matches!(large, Err(gabarito_judge::tree::TreeError::TooLarge(1000))));
}

#[test]
fn a_new_problem_works_at_once() {
    needs!("python3", "gcc");
    let desk = Desk::new();
    desk.run("new soma --lang pt").exits(0).says("gabarito check soma soma/submissions/wrong_answer/greedy.c");
    assert!(desk.read("soma/input.format").starts_with("# A entrada"));
    assert_eq!(
        desk.json(&["check", "soma", "soma/submissions/wrong_answer/greedy.c", "--shrink-time", "120"])["failure"]["input"],
        "1\n-1\n"
    );
    desk.run("show soma").exits(0).says("Melhor trecho").says("n: 1..1000").says("2 -5 3 -1 4");
    desk.run("new soma").exits(2).says("already exists");
    desk.write("soma/input.format", "n: 1..9\na: [m] 1..9")
        .run("gen soma")
        .exits(2)
        .says("line 2, column 5: \"m\" is not")
        .says("^");
    desk.write("soma/input.format", "n: 9..1").run("gen soma").exits(2).says("line 1: no input that fits");
}

#[test]
fn a_trusted_solution_and_a_generator_stand_in_for_tests() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/input.format", "n: 1..50\n[n] 0..99").write("sum.py", SUM).write("clamped.py", CLAMPED);
    desk.run("check p sum.py").exits(0).says("No fault found yet").says("--against");
    assert_eq!(
        desk.json(&["check", "p", "clamped.py", "--against", "sum.py", "--shrink-time", "120"])["failure"]["input"],
        "1\n10\n"
    );
    desk.write("broken.py", "1 / 0")
        .run("check p sum.py --against broken.py")
        .exits(2)
        .says("reference solution itself")
        .says("ZeroDivisionError");
    desk.write("gen.py", "import sys\nprint(1)\nprint(int(sys.argv[1]) % 50 + 10)");
    desk.run("check p clamped.py --against sum.py --generator gen.py").exits(1).says("generated test 1");
    desk.write("gen.py", "print(1)\nprint(100)")
        .run("check p clamped.py --against sum.py --generator gen.py")
        .exits(2)
        .says("generator made an invalid input");
    desk.write("p/1.in", "1\n50\n")
        .write("p/1.ans", "50\n")
        .run("check p sum.py --against clamped.py")
        .exits(2)
        .says("wrong answer on the test 1.in");
}

#[test]
fn a_stored_test_that_the_reference_fails_alike_accuses_nobody() {
    needs!("python3");
    let (desk, right) = (Desk::new(), "print(int(input()) * 2)");
    desk.write("p/input.format", "# one number\rn: 1..9\r").write("p/submissions/accepted/a.py", right);
    desk.write("right.py", right)
        .write("wrong.py", "print(int(input()) * 3)")
        .write("spaced.py", "print('', int(input()) * 2)");
    let check = |input: &str, answer: &str, solution: &str| {
        desk.write("p/1.in", input).write("p/1.ans", answer).run(&format!("check p {solution} --runs 2"))
    };
    check("4\r", "8\r", "right.py").exits(0);
    check("4\n", "9\n", "right.py").exits(2).says("the test may be what is wrong");
    check("4\n", "9\n", "wrong.py").exits(1).says("Wrong answer");
    check("", "8\n", "right.py").exits(2).says("the test may be what is wrong");
    check("4\n", "8\n\n", "right.py").exits(0).says("blank line");
    check("4\n", "8\n\n", "spaced.py").exits(1).says("Presentation error");
}

#[test]
fn whatever_gen_prints_validate_accepts_and_so_does_the_package_s_own_validator() {
    needs!("python3");
    let desk = Desk::new();
    for exercise in EXERCISES {
        let folder = repository(&format!("problems/{exercise}"));
        for size in ["small", "medium", "max"] {
            let input = desk.run(&format!("gen {exercise} --size {size} --seed 4")).exits(0).stdout;
            for (input, code) in [(input.replacen('\n', " \n", 2), 1), (input.clone() + "\n", 1), (input, 0)] {
                desk.write("in", input).run(&format!("validate {exercise} in")).exits(code);
                ran(&mut desk.command(&["validate", &folder, "in"])).exits(code);
            }
        }
    }
    desk.write("in", "2\nAnabela\nbranco P\nAna Maria\nbranco P\n0\n")
        .run("validate camisetas in")
        .exits(1)
        .says("line 4: the order of");
    ran(&mut desk.command(&["validate", &repository("problems/camisetas"), "in"])).exits(1);
}
