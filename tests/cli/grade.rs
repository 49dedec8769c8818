use std::collections::HashMap;

use crate::support::{Desk, needs, submission, zip};

/// Each student's cells.
fn sheet(desk: &Desk, delimiter: u8) -> HashMap<String, Vec<String>> {
    let text = desk.read("out/grades.csv");
    assert!(text.starts_with("\u{FEFF}student"));
    let rows =
        csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| (row[0].to_owned(), row.iter().skip(1).map(String::from).collect())).collect()
}

fn verdicts(desk: &Desk) -> Vec<String> {
    let mut rows: Vec<String> =
        sheet(desk, b',').into_iter().map(|(student, cells)| format!("{student}: {}", cells[0])).collect();
    rows.sort();
    rows
}

#[test]
fn every_student_gets_a_row_feedback_and_a_place_in_the_overview() {
    needs!("gcc", "python3");
    let desk = Desk::new();
    let (right, wrong) =
        (submission("camisetas/accepted/shell.c"), submission("camisetas/wrong_answer/medium_and_large.c"));
    desk.write("class/Álvaro.c", &right).write("class/Bia/main.c", &wrong).write("class/Bia/report.pdf", "%PDF-");
    desk.write("class/<b>Caio.c", wrong.replace("held", "kept")).write("class/=1+1.c", "int main(void) { return x; }");
    desk.write("class/Duda.c", submission("camisetas/wrong_answer/no_blank_line.c"))
        .write("class/Edu.zip", "PK broken");
    desk.write("class/Gil/a.c", &right)
        .write("class/Gil/b.c", &wrong)
        .write("class/.DS_Store", "")
        .write("class/Hugo.c", "int main(void) { for (;;); }");
    std::fs::create_dir(desk.path("class/Fábio")).unwrap();
    let command = "grade camisetas class --out out --runs 8 --time-limit 0.2";
    desk.run(command).exits(0).says("9 students").says("Fábio: no source file");

    let rows = sheet(&desk, b',');
    let expected = [
        ("Álvaro", "accepted", "100"),
        ("'=1+1", "compile_error", "0"),
        ("Duda", "presentation_error", "100"),
        ("Edu", "not_judged", ""),
        ("Fábio", "not_judged", ""),
        ("Gil", "not_judged", ""),
        ("Hugo", "time_limit", "0"),
    ];
    for (student, verdict, score) in expected {
        assert_eq!(rows[student][..2], [verdict, score], "{student}");
    }
    assert!(rows["Bia"][0] == "wrong_answer" && (1.0..99.0).contains(&rows["Bia"][1].parse::<f64>().unwrap()));
    let feedback = desk.read("out/feedback/Bia.txt");
    assert!(
        feedback.contains("size M comes before G") && feedback.ends_with("branco G\n0\n") && !feedback.contains("Caio")
    );
    if let Some(seen) = desk.browse("out/overview.html") {
        let group = seen["faults"][0].as_str().unwrap();
        assert!(group.contains("With != in place of each ==") && group.contains("<b>Caio, Bia"), "{group}");
        assert!(
            seen["sorted"][0] == "Edu"
                && seen["sorted"][8] == "Duda"
                && seen["students"].as_array().unwrap().len() == 9
        );
    }

    desk.write("class/Ivo.c", right + "\n").run(command).exits(0).says("10 students, 6 already graded");
    assert_eq!(sheet(&desk, b',')["Bia"], rows["Bia"]);
    desk.run(&format!("{command} --compare exact --lang pt")).exits(0);
    let strict = sheet(&desk, b';');
    assert!(strict["Duda"][1] != "100" && strict["Bia"][1] == rows["Bia"][1].replace('.', ","));
    desk.write("out/grades.csv", "the teacher's edits").run(command).exits(2).says("already exists");
}

#[test]
fn moodle_downloads_are_read_as_they_come() {
    needs!("gcc");
    let desk = Desk::new();
    let (right, wrong) =
        (submission("baralho/accepted/forward.c"), submission("baralho/wrong_answer/every_letter_moves.c"));
    let (right, wrong) = (right.as_bytes(), wrong.as_bytes());
    let nested = zip(&[("trabalho/main.c", right), ("__MACOSX/trabalho/._main.c", b"\0\x05")]);
    let mut assignment = zip(&[
        ("Ana Lima_11_assignsubmission_file_/t.zip", &nested),
        ("Ana Lima_11_assignsubmission_file_/main.c", right),
        ("Ana Lima_11_assignsubmission_file_/tempCodeRunnerFile.c", wrong),
        ("Zé_15_assignsubmission_file/main.c~", right),
        ("Ana Lima_12_assignsubmission_file/main.c", wrong),
        ("Jo#o_13_assignsubmission_file_main.c", right),
        ("Jo#o_13_assignsubmission_file_notes.pdf", b"%PDF-"),
        ("Rui_14_assignsubmission_onlinetext_/onlinetext.html", b"<p>"),
    ]);
    // The byte that Windows writes for "ã".
    while let Some(at) = assignment.windows(4).position(|window| window == b"Jo#o") {
        assignment[at + 2] = 0xC6;
    }
    desk.write("a.zip", assignment).run("grade baralho a.zip --out out --runs 3").exits(0);
    assert_eq!(
        verdicts(&desk),
        [
            "Ana Lima (11): accepted",
            "Ana Lima (12): wrong_answer",
            "João: accepted",
            "Rui: not_judged",
            "Zé: not_judged"
        ]
    );

    let vpl = zip(&[
        ("turma/Sá Rita 7 rsa/2026-03-01-10-00-00/main.c", wrong),
        ("turma/Sá Rita 7 rsa/2026-03-02-09-00-00/main.c", right),
        ("turma/Sá Rita 7 rsa/2026-03-02-09-00-00.ceg/other.c", wrong),
        ("turma/Luz Ivo 8 2026001/2026-03-02-09-00-00/main.c", b"\r\n"),
        ("turma/Paz Eva 9 2026002/2026-03-02-09-00-00/main.c", right),
        ("turma/Paz Eva 9 2026002/2026-03-02-09-00-00/main (1).c", right),
    ]);
    desk.write("v.zip", &vpl)
        .run("grade baralho v.zip --out out --runs 3")
        .exits(0)
        .says("earlier run")
        .says("João.txt");
    assert_eq!(verdicts(&desk), ["Luz Ivo: not_judged", "Paz Eva: accepted", "Sá Rita: accepted"]);
    desk.write("downloads/v.zip", vpl).run("grade baralho downloads --out out --runs 3").says("several students' work");
}

#[test]
fn a_reference_that_fails_a_stored_test_stops_the_grading() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/input.format", "n: 1..9").write("p/submissions/accepted/a.py", "print(input())");
    desk.write("p/1.in", "4\n").write("p/1.ans", "5\n").write("class/Ana.py", "print(1)");
    desk.run("grade p class --out out").exits(2).says("wrong answer on the test 1.in");
    assert!(!desk.path("out/grades.csv").exists());
}

#[test]
fn without_a_sandbox_it_refuses_unless_told() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("class/a.c", submission("baralho/accepted/forward.c"));
    let command = ["grade", "baralho", "class", "--out", "out", "--runs", "2", "--no-sandbox"];
    desk.without_landlock(&command[..7]).exits(2).says("--no-sandbox");
    desk.without_landlock(&command).exits(0).says("1 Accepted");
}

#[test]
fn a_library_sort_is_a_note_and_the_student_s_own_is_not() {
    needs!("gcc", "python3");
    let (desk, shell) = (Desk::new(), submission("camisetas/accepted/shell.c"));
    let note = |name: &str, source: String| {
        let result = desk.write(name, source).json(&["check", "camisetas", name, "--runs", "1"]);
        assert_eq!(result["verdict"], "accepted");
        result["notes"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|note| note.as_str())
            .find(|note| note.contains("ShellSort"))
            .map(String::from)
    };
    let calling = |top: &str, call: &str| format!("{top}\nvoid unused(void) {{ {call}; }}\n{shell}");
    assert!(
        note("a.c", calling("#include <stdlib.h>", "qsort(0, 0, 0, 0)"))
            .unwrap()
            .starts_with("a.c:2: calls the library's qsort")
    );
    assert_eq!(
        note("b.c", calling("void sort(int *v, int (*f)(int)) {} // qsort(v)", "sort(0, 0); char *s = \"qsort(\"")),
        None
    );
    let python = submission("camisetas/accepted/dictionary.py");
    assert!(note("c.py", format!("[].sort()\n{python}")).unwrap().starts_with("c.py:1: "));
    assert_eq!(note("d.py", format!("def sorted(v): pass\nsorted([])  # .sort()\n{python}")), None);
}
