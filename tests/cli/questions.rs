//! With no answer key: questions, the student's answers, and opinions.

use serde_json::Value;

use crate::support::{Desk, Ran, needs, ran};

const PAGE: &str = "Game\nRead the hours A and B (0 ≤ A, B ≤ 23) at which a game starts and ends. It lasts from 1 to 24 hours. Print how long.\n\n\
                    Sample Input\n16 2\nSample Output\n10\nSample Input\n2 16\nSample Output\n14\n";
const WRONG: &str = "a, b = map(int, input().split())\nif a <= b:\n    print(b - a)\nelse:\n    print(24 - a + b)\n";
const RIGHT: &str = "a, b = map(int, input().split())\nprint((b - a - 1) % 24 + 1)  # secret\n";

fn desk_with(program: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.txt", PAGE).write("a.py", program);
    desk
}

fn typing(desk: &Desk, arguments: &[&str], typed: &str) -> Ran {
    desk.write("typed", typed);
    ran(desk.command(arguments).stdin(std::fs::File::open(desk.path("typed")).unwrap())).exits(0)
}

fn inputs(result: &Value) -> Vec<&str> {
    result["questions"].as_array().unwrap().iter().map(|question| question["input"].as_str().unwrap()).collect()
}

fn is_tie(input: &str) -> bool {
    input.trim().split_once(' ').is_some_and(|(start, end)| start == end)
}

#[test]
fn with_only_examples_there_is_no_tick_but_legal_questions() {
    needs!("python3");
    let desk = desk_with(WRONG);
    let shown = desk.run("check a.py").exits(0).says("✓ examples 2/2").says("… No fault found yet. Are these right?");
    assert!(!shown.stdout.contains("Accepted") && shown.stdout.matches('✓').count() == 1);
    desk.run("check a.py --runs 0").exits(0).says("… No fault found yet: only the examples");
    let result = desk.json(&["check", "a.py"]);
    let asked = inputs(&result);
    assert!(result["verdict"] == "accepted" && asked.len() == 5 && asked.iter().any(|input| is_tie(input)), "{result}");
    assert!(asked.concat().split_whitespace().all(|hour| hour.parse::<u8>().is_ok_and(|hour| hour < 24)));
    desk.write("b.py", RIGHT);
    assert!(inputs(&desk.json(&["check", "a.py", "--against", "b.py"])).is_empty());
}

#[test]
fn a_question_names_the_line_that_no_example_runs() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("a.txt", "Fee\nRead N (1 ≤ N ≤ 9000).\nSample Input\n7\nSample Output\n7\n");
    desk.write("a.c", "#include <stdio.h>\nint main(void) {\nint n;\nscanf(\"%d\", &n);\nif (n == 4321)\nn = 5;\nprintf(\"%d\\n\", n);\n}\n");
    let first = &desk.json(&["check", "a.c"])["questions"][0];
    assert!(first["input"] == "4321\n" && first["output"] == "5\n" && first["line"] == 6, "{first}");
}

#[test]
fn answers_are_kept_as_the_student_s_own_and_no_question_comes_twice() {
    needs!("python3");
    let desk = desk_with(WRONG);
    let before = desk.json(&["check", "a.py"]);
    typing(&desk, &["check", "a.py", "--ask"], "right\nnão sei\n").says("your answers 1/1");
    let after = desk.json(&["check", "a.py"]);
    assert!(inputs(&before)[..2].iter().all(|input| !inputs(&after).contains(input)));
    assert_eq!(desk.read("a.answered-questions/1.ans"), before["questions"][0]["output"]);
    assert!(!desk.path("a.answered-questions/2.ans").exists());

    typing(&desk, &["check", "a.py", "--ask"], "99\n").says("differs from your own answer").says("3.ans");
    let result = desk.json(&["check", "a.py"]);
    assert!(result["verdict"] == "accepted" && result["suspect"]["answer_from"] == "student", "{result}");
    std::fs::remove_file(desk.path("a.answered-questions/3.ans")).unwrap();
    assert!(desk.json(&["check", "a.py"])["suspect"].is_null());
}

#[test]
fn an_opinion_gives_a_question_and_a_cause_comes_only_once_it_is_settled() {
    needs!("gcc", "python3");
    let desk = desk_with("");
    let source = "#include <stdio.h>\nint main(void) {\nint a, b;\nscanf(\"%d %d\", &a, &b);\nif (a <= b) printf(\"%d\\n\", b - a);\nelse printf(\"%d\\n\", 24 - a + b);\n}\n";
    desk.write("a.c", source)
        .write("reply.md", format!("Sure!\n\n```python\n{RIGHT}```\n\nRun it with:\n```sh\npython x.py\n```\n"));
    let result = desk.json(&["check", "a.c", "--opinion", "reply.md", "--no-sandbox"]);
    let suspect = &result["suspect"];
    assert!(
        result["verdict"] == "accepted" && suspect["input"] == "0 0\n" && suspect["answer_from"] == "opinion",
        "{result}"
    );
    assert!(
        result["findings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|finding| finding["level"] == "note" && finding["line"].is_null())
    );
    let arguments = ["check", "a.c", "--opinion", "reply.md", "--no-sandbox", "--ask"];
    let settled = typing(&desk, &arguments, "opinion\n").says("Who is right?").says("a.c:5").says("gabarito trace");
    assert!(!settled.stdout.contains("secret") && !result.to_string().contains("secret"));
}

#[test]
fn an_opinion_that_is_shown_wrong_is_left_out() {
    needs!("python3");
    let desk = desk_with(RIGHT);
    desk.write("opinions/tie.py", WRONG)
        .write("opinions/bad.py", "print(10)")
        .write("opinions/broken.py", "secret secret");
    let shown =
        desk.run("check a.py --no-sandbox").exits(0).says("differs from opinions/tie.py").says("it fails example2.in");
    assert!(!shown.stdout.contains("secret"));
    typing(&desk, &["check", "a.py", "--no-sandbox", "--ask"], "right\n");
    let result = desk.json(&["check", "a.py", "--no-sandbox"]);
    assert!(result["suspect"].is_null() && result["notes"].to_string().contains("against your answer"), "{result}");
    desk.write("no.txt", "I cannot.").run("check a.py --opinion no.txt").exits(2).says("no whole program");
}

#[test]
fn an_input_that_most_opinions_crash_on_is_passed_over() {
    needs!("python3");
    let desk = desk_with(RIGHT);
    let crashes = WRONG.replace("if a", "assert a != b\nif a");
    desk.write("opinions/1.py", WRONG).write("opinions/2.py", &crashes).write("opinions/3.py", &crashes);
    let result = desk.json(&["check", "a.py", "--no-sandbox"]);
    assert!(result["suspect"].is_null() && result["notes"].to_string().contains("That is no proof"), "{result}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_sandbox_an_opinion_runs_only_when_allowed() {
    needs!("gcc", "python3");
    let desk = desk_with(WRONG);
    desk.write("b.py", RIGHT);
    let refused = desk.without_landlock(&["check", "a.py", "--opinion", "b.py"]).exits(0).says("no opinion was run");
    assert!(!refused.stdout.contains("differs"));
    desk.without_landlock(&["check", "a.py", "--opinion", "b.py", "--ask"]).exits(0).says("Run the opinions anyway?");
    desk.without_landlock(&["check", "a.py", "--opinion", "b.py", "--no-sandbox"]).exits(0).says("differs from b.py");
}

#[test]
fn a_pair_that_should_agree_comes_first() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.txt", "Tallest\nThe input has several test cases: T, and T lines with A and B (1 ≤ A, B ≤ 9).\nSample Input\n2\n1 2\n5 6\nSample Output\n2\n6\n");
    let first_reasons = |start: &str| {
        desk.write(
            "a.py",
            format!(
                "m = 0\nfor _ in range(int(input())):\n    m = max({start}, *map(int, input().split()))\n    print(m)"
            ),
        );
        desk.json(&["check", "a.py"])["questions"][1]["why"].to_string()
    };
    assert!(first_reasons("m").contains("after another case") && !first_reasons("0").contains("after another case"));
}

#[test]
fn the_request_has_the_statement_and_its_examples() {
    let desk = desk_with(WRONG);
    desk.run("new p --from a.txt").exits(0);
    for problem in ["p", "a.py"] {
        desk.run(&format!("show {problem} --request"))
            .exits(0)
            .says("speed does not matter")
            .says("Print how long")
            .says("16 2");
    }
}

#[test]
fn a_class_that_splits_gives_a_suggestion_and_keeps_its_marks() {
    needs!("python3");
    let desk = desk_with(WRONG);
    desk.run("new p --from a.txt").exits(0);
    desk.write("p/answered-questions/1.in", "5 5\n")
        .write("p/answered-questions/1.ans", "24\n")
        .write("p/opinions/x.py", RIGHT);
    desk.write("class/ana.py", WRONG).write("class/bia.py", WRONG).write("class/caio.py", RIGHT);
    desk.run("grade p class --out out").exits(0).says("3 Accepted").says("the majority may be wrong");
    assert!(is_tie(&desk.read("out/suggested-tests/1.in")) && !desk.path("out/suggested-tests/1.ans").exists());
    assert_eq!([1, 2].map(|side| desk.read(&format!("out/suggested-tests/1.side{side}.txt"))), ["0\n", "24\n"]);
}
