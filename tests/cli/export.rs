use std::fs::{self, File};

use crate::support::{Desk, has, needs, ran, repository};

/// The package passes problemtools, and judges each of its submissions by its tests alone.
fn verify(desk: &Desk, problem: &str) {
    let warnings =
        desk.run(&format!("export {problem} --to icpc-legacy --out package")).exits(0).says(".timelimit").stderr;
    assert!(!warnings.contains("confirm"), "{warnings}");
    for folder in fs::read_dir(desk.path("package/submissions")).unwrap().map(|folder| folder.unwrap().path()) {
        for file in fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()) {
            let result = desk.json(&["check", "package", file.to_str().unwrap(), "--shrink-time", "0"]);
            assert_eq!(result["verdict"] == "accepted", folder.ends_with("accepted"), "{file:?}: {result}");
            assert!(result["verdict"] != "not_judged" && result["verdict"] != "compile_error", "{file:?}: {result}");
        }
    }
    if has("verifyproblem") {
        ran(desk.program("verifyproblem").arg("package")).says(" 0 errors").exits(0);
    }
}

#[test]
fn aeroporto_as_a_package() {
    needs!("gcc", "python3", "node");
    verify(&Desk::without_spaces(), "aeroporto");
}

#[test]
fn baralho_as_a_package() {
    needs!("gcc", "python3", "javac");
    verify(&Desk::without_spaces(), "baralho");
}

#[test]
fn camisetas_as_a_package() {
    needs!("gcc", "g++", "python3");
    verify(&Desk::without_spaces(), "camisetas --lang pt");
}

#[test]
fn a_user_s_problem_as_a_package_and_as_a_zip() {
    needs!("gcc", "python3");
    let desk = Desk::without_spaces();
    desk.run("new mine").exits(0);
    desk.write("mine/statement.md", "# 100% \\input{x}\n\nA_b & `c^d` ≤ $5, #1.\n");
    verify(&desk, "mine");
    desk.run("export mine --to icpc-legacy --out package").exits(2).says("already exists");
    desk.run("export mine --to icpc-legacy --out mine.zip").exits(0);
    desk.run("check mine.zip mine/submissions/wrong_answer/greedy.c --shrink-time 0").exits(1).says("Wrong answer");
}

#[test]
fn the_exported_validator_agrees_with_validate() {
    needs!("python3");
    let gallery = fs::read_to_string(repository("docs/input-format-gallery.md")).unwrap();
    let desk = Desk::without_spaces();
    for source in gallery.split("```format\n").skip(1).map(|block| block.split("```").next().unwrap()) {
        let format = gabarito_format::Format::parse(source).unwrap();
        let literal = serde_json::Value::from(serde_json::to_string(&format).unwrap()).to_string();
        desk.write(
            "v.py",
            fs::read_to_string(repository("crates/engine/src/export/validator.py"))
                .unwrap()
                .replace("\"@FORMAT@\"", &literal),
        );
        let valid =
            String::from_utf8(format.generate(gabarito_format::InputId { seed: 2, index: 30, count: 100 }).unwrap())
                .unwrap();
        let mut lines: Vec<&str> = valid.split_inclusive('\n').collect();
        let last = lines.len() - 1;
        lines[last] = lines[last.saturating_sub(1)];
        for input in [
            valid.clone(),
            lines.concat(),
            valid.replace('2', "1"),
            valid.replacen('1', "3", 2),
            valid.replacen('\n', " \n", 2),
        ] {
            let theirs = ran(desk
                .write("in", &input)
                .program("python3")
                .arg("v.py")
                .stdin(File::open(desk.path("in")).unwrap()));
            assert_eq!(
                theirs.code,
                if format.validate(input.as_bytes()).is_ok() { 42 } else { 43 },
                "{source}{input}{}",
                theirs.stderr
            );
        }
    }
}

#[test]
fn a_statement_keeps_its_emphasis_and_reads_as_text_again() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/input.format", "1..9 1..9");
    desk.write("p/submissions/accepted/sum.py", "print(sum(map(int, input().split())))");
    desk.write("p/statement.md", "# Sum\n\nAdd **two** *small* numbers, 100% sure.\n\n## Input\n\nA line.\n");
    desk.write("p/1.in", "1 2\n").write("p/1.ans", "3\n").run("export p --to icpc-legacy --out sum").exits(0);
    assert!(desk.read("sum/problem_statement/problem.en.tex").contains(r"\textbf{two} \emph{small}"));
    desk.run("show sum").exits(0).says("Sum Add two small numbers, 100% sure. Input A line.");
}

#[test]
fn vpl_cases_are_quoted_few_and_never_mistaken_for_tags() {
    let desk = Desk::without_spaces();
    for number in 0..12 {
        desk.write(&format!("p/{number:02}.in"), "1\n\n2\n")
            .write(&format!("p/{number:02}.ans"), if number == 0 { "x\nCase #1 = 2\n" } else { "a.b\nC\n" });
    }
    desk.write("p/long.in", "1\n".repeat(121)).write("p/long.ans", "long\n");
    let exact = desk.run("export p --to vpl").exits(0).says("2 of the 13 tests").stdout;
    assert!(
        exact.starts_with("case=Test 1\ninput=1\n\n2\noutput=\"a.b\nC\n\"\ncase=Test 2\n")
            && !exact.contains("#1")
            && !exact.contains("long"),
        "{exact}"
    );
    desk.run("export p --to vpl --lang pt").exits(0).says("2 dos 13 testes");
    assert!(desk.run("export p --to vpl --compare tokens").stdout.contains("\noutput=/^\\s*a\\.b\\s+C\\s*$/\n"));
    desk.run("export p --to vpl --float-tolerance 0.1").exits(2).says("cannot express");
}
