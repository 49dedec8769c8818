//! Faults in other shapes and languages than each code's own fixture has, and right programs that get no warning.

mod c;
mod languages;
mod logic;
mod proofs;
mod slips;

use serde_json::Value;

use crate::support::{Desk, SUM_C, can_run, needs, ran};

type Tests<'a> = &'a [(&'a str, &'a str)];
/// The first finding's level and code, the problem, and the program. The line at fault ends with `here`.
type Case<'a> = (&'a str, Tests<'a>, &'a str);

const SUM: Tests<'_> = &[("2 3", "5"), ("10 20", "30"), ("7 1", "8"), ("4 4", "8")];
const LIST: Tests<'_> = &[("3\n1 2 4", "7"), ("1\n5", "5"), ("2\n8 9", "17"), ("4\n1 1 2 2", "6")];
const NAME: Tests<'_> = &[("20\nAna Maria", "Ana Maria 20")];
const HALF: Tests<'_> = &[("3 4", "3.5"), ("1 2", "1.5"), ("2 2", "2.0"), ("0 9", "4.5")];
const LARGE: Tests<'_> = &[("100000 100000", "10000000000")];

fn desk(tests: Tests<'_>) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in tests.iter().enumerate() {
        desk.write(&format!("p/{number}.in"), format!("{input}\n"));
        desk.write(&format!("p/{number}.ans"), format!("{answer}\n"));
    }
    desk
}

/// A whole program, if `body` has no `main` of its own.
fn program(name: &str, body: &str) -> String {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>";
    match name.rsplit('.').next().unwrap() {
        "c" if body.contains("main(") => format!("{headers}\n{body}\n"),
        "c" => format!("{headers}\nint main(void) {{\n{body}\n}}\n"),
        "cpp" => format!("#include <iostream>\n#include <vector>\nusing namespace std;\nint main() {{\n{body}\n}}\n"),
        "java" => format!(
            "public class Main {{ public static void main(String[] args) {{
            java.util.Scanner in = new java.util.Scanner(System.in);\n{body}\n}} }}\n"
        ),
        "js" => format!("const text = require('fs').readFileSync(0, 'utf8').trim();\n{body}\n"),
        _ => format!("{body}\n"),
    }
}

#[track_caller]
fn finds(name: &str, cases: &[Case<'_>]) {
    finds_with(name, cases, |_, _| {});
}

#[track_caller]
fn finds_with(name: &str, cases: &[Case<'_>], prepare: impl Fn(&Desk, &mut std::process::Command)) {
    let mut misses = Vec::new();
    for (wanted, tests, body) in cases.iter().filter(|_| can_run(name)) {
        let (desk, source) = (desk(tests), program(name, body));
        let mut command = desk.write(name, &source).command(&["check", "p", name, "--json", "--time-limit", "0.3"]);
        prepare(&desk, &mut command);
        let result: Value = serde_json::from_str(&ran(&mut command).stdout).unwrap();
        let line = source.lines().position(|line| line.ends_with(" here")).map(|index| index + 1);
        let first = &result["findings"][0];
        let found = format!("{} {}", first["level"], first["code"]).replace('"', "");
        if found != *wanted || first["line"] != serde_json::json!(line) {
            misses.push(format!("{wanted}, line {line:?}: {}\n{body}", result["findings"]));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// Checks one program. Its first finding must have this level and code, be on the line that ends with `here`, and say
/// these words. Gives all the findings.
#[track_caller]
fn explains(desk: &Desk, name: &str, body: &str, wanted: &str, words: &str) -> String {
    let source = program(name, body);
    let result = desk.write(name, &source).json(&["check", "p", name, "--runs", "0", "--time-limit", "0.5"]);
    let line = source.lines().position(|line| line.ends_with(" here")).map(|index| index + 1);
    let first = &result["findings"][0];
    let found = format!("{} {}", first["level"], first["code"]).replace('"', "");
    let says_it = first["message"].as_str().is_some_and(|message| message.contains(words));
    assert!(found == wanted && first["line"] == serde_json::json!(line) && says_it, "{}\n{source}", result["findings"]);
    result["findings"].to_string()
}

#[test]
fn a_proper_end_of_input_is_not_blamed() {
    let body = r#"int a, b;
        while (1) {
            scanf("%d %d", &a, &b);
            if (feof(stdin)) break;
            printf("%d\n", a - b); // here
        }"#;
    finds("a.c", &[("cause small-change", SUM, body)]);
}

#[test]
fn right_programs_get_no_warning() {
    needs!("gcc", "g++");
    let bodies = [
        (
            "a.c",
            r#"int v[2], *end = &v[2], s = 0;
            for (int *p = v; p < end; p++) scanf("%d", p), s += *p;
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"int x, s;
            for (int i = 0; i < 2; i++) { scanf("%d", &x); s = i ? s + x : x; }
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"char line[99], *p; long s = 0; gets(line);
            for (p = strtok(line, " "); p; p = strtok(0, " ")) s += atoi(p);
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"#define EACH(i) for (int i = 0; i < 2; i++)
            show(int n) { printf("%d\n", n); }
            int main(void) { int v[2]; EACH(i) scanf("%d", &v[i]); show(v[0] + v[1]); }"#,
        ),
        (
            "a.cpp",
            "int a, b; auto read = [](int &n) { cin >> n; }; read(a); read(b);
            vector<vector<int>> m(2, vector<int>(3)); m[1][2] = a; cout << m[1][2] + b << endl;",
        ),
    ];
    for (name, body) in bodies {
        let result = desk(SUM).write(name, program(name, body)).json(&["check", "p", name]);
        let codes: Vec<_> = result["findings"].as_array().unwrap().iter().map(|finding| &finding["code"]).collect();
        assert_eq!(result["verdict"], "accepted", "{body}");
        assert_eq!(codes, ["no-reference", "guessed-format"], "{body}");
    }
}

#[test]
fn those_who_fail_one_test_are_grouped_by_cause() {
    needs!("gcc");
    let desk = desk(&SUM[..1]);
    let prompting = |words: &str| SUM_C.replace("scanf", &format!("puts(\"{words}\"); scanf"));
    desk.write("class/Ana.c", prompting("Digite:")).write("class/Bia.c", prompting("Valores?"));
    desk.write("class/Caio.c", SUM_C.replace("&a", "a")).write("class/Duda.c", SUM_C.replace("a + b", "77 * a"));
    desk.run("grade p class --out out").exits(0);
    assert!(desk.read("out/feedback/Caio.txt").contains("Caio.c:2: scanf needs the address of `a`"));
    if let Some(seen) = desk.browse("out/overview.html") {
        let [lesson] = &seen["faults"].as_array().unwrap()[..] else { panic!("{seen}") };
        let groups: Vec<&str> = lesson.as_str().unwrap().lines().filter(|line| (1..10).contains(&line.len())).collect();
        assert!(groups.ends_with(&["Ana, Bia", "Caio", "Duda"]), "{groups:?}");
    }
}
