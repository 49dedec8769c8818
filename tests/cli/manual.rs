//! The manual's examples, run as written.

use crate::support::{Desk, SUM_PY, needs, ran, repository, submission, zip};

pub fn block(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().to_owned()
}

/// Runs the page's console session of this number. `...` stands for what is left out.
#[track_caller]
fn replay(desk: &Desk, page: &str, number: usize, exit_code: i32) {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let session = text.split("```console\n$ gabarito ").nth(number).unwrap().split("```").next().unwrap();
    let (command, shown) = session.split_once('\n').unwrap();
    let printed = desk.run(command).exits(exit_code).stdout;
    assert!(shown.split("...\n").all(|part| printed.contains(part)), "{printed}");
}

#[test]
fn the_readme_s_journey() {
    needs!("gcc");
    for page in ["README.md", "README.pt.md"] {
        let desk = Desk::new();
        replay(desk.write("main.txt", block(page, "text")).write("main.c", block(page, "c")), page, 1, 0);
        let typed = std::fs::File::open(desk.write("typed", "right\n24\n").path("typed")).unwrap();
        ran(desk.command(&["check", "main.c", "--ask"]).stdin(typed)).exits(0);
        replay(&desk, page, 2, 0);
    }
}

#[test]
fn the_readme_s_failed_check() {
    needs!("gcc");
    replay(Desk::new().write("main.c", submission("camisetas/wrong_answer/medium_and_large.c")), "README.md", 3, 1);
}

#[test]
fn a_problem_from_a_statement() {
    for page in ["docs/statement.md", "docs/pt/enunciado.md"] {
        replay(Desk::new().write("page.txt", block(page, "text")), page, 1, 0);
    }
}

#[test]
fn from_a_statement_to_a_shrunk_failure() {
    needs!("gcc", "python3");
    for page in ["docs/your-own-problem.md", "docs/pt/seu-problema.md"] {
        let desk = Desk::new();
        desk.write("gain/input.format", block(page, "text")).write("brute.py", block(page, "python"));
        replay(desk.write("mine.c", block(page, "c")), page, 1, 1);
    }
}

#[test]
fn a_finding_with_its_line() {
    needs!("gcc");
    for page in ["docs/findings.md", "docs/pt/achados.md"] {
        replay(
            Desk::new().write("main.c", block(page, "c")).write("tests/1.in", "3\n").write("tests/1.out", "6\n"),
            page,
            1,
            1,
        );
    }
}

#[test]
fn the_sample_settings_and_format_load() {
    let desk = Desk::new();
    desk.write("p/gabarito.yaml", block("docs/problems.md", "yaml"))
        .write("p/input.format", block("docs/input-format.md", "text"));
    desk.run("show p").exits(0).says("2 s; 512 MB");
    desk.run("gen p").exits(0);
}

#[test]
fn an_assignment_of_calls() {
    needs!("python3");
    let page = "docs/assignments.md";
    replay(
        Desk::new().write("search/calls.doctest", block(page, "text")).write("main.py", block(page, "python")),
        page,
        1,
        1,
    );
}

#[test]
fn a_desk_check() {
    needs!("python3");
    for page in ["docs/trace.md", "docs/pt/passo-a-passo.md"] {
        replay(
            Desk::new().write("main.py", block(page, "python")).write("tests/1.in", "3\n").write("tests/1.out", "6\n"),
            page,
            1,
            0,
        );
    }
}

#[test]
fn from_a_folder_of_tests_to_marks_in_moodle() {
    needs!("python3");
    for page in ["docs/teachers.md", "docs/pt/professores.md"] {
        let desk = Desk::new();
        desk.write("soma/small1.in", "1 2\n")
            .write("soma/small1.out", "3\n")
            .write("soma/large1.in", "50 50\n")
            .write("soma/large1.out", "100\n");
        desk.write("soma/submissions/accepted/a.py", SUM_PY).write("soma/gabarito.yaml", block(page, "yaml"));
        desk.write("moodle.zip", zip(&[("Ana_7_assignsubmission_file/a.py", b"print(3)")]))
            .write("sheet.csv", "Identifier,Grade,Maximum grade\nParticipant 7,,100.00\n");
        (1..=2).for_each(|number| replay(&desk, page, number, 0));
        assert!(desk.read("grades/worksheet.csv").contains("Participant 7,40.00,"));
    }
}
