//! The manual's examples, run as written.

use crate::support::{Desk, needs, repository, submission};

fn block(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().to_owned()
}

/// Runs the page's first console session. `...` stands for lines left out.
fn replay(desk: &Desk, page: &str) {
    let session = block(page, "console");
    let (command, shown) = session.strip_prefix("$ gabarito ").unwrap().split_once('\n').unwrap();
    let printed = desk.run(command).exits(1).stdout;
    assert!(shown.split("...\n").all(|part| printed.contains(part)), "{printed}");
}

#[test]
fn the_readme_s_failed_check() {
    needs!("gcc");
    replay(Desk::new().write("main.c", submission("camisetas/wrong_answer/medium_and_large.c")), "README.md");
}

#[test]
fn from_a_statement_to_a_shrunk_failure() {
    needs!("gcc", "python3");
    let (desk, page) = (Desk::new(), "docs/your-own-problem.md");
    desk.write("gain/input.format", block(page, "text"))
        .write("brute.py", block(page, "python"))
        .write("mine.c", block(page, "c"));
    replay(&desk, page);
}

#[test]
fn a_finding_with_its_line() {
    needs!("gcc");
    let page = "docs/findings.md";
    replay(Desk::new().write("main.c", block(page, "c")).write("tests/1.in", "3\n").write("tests/1.out", "6\n"), page);
}

#[test]
fn the_sample_settings_and_format_load() {
    let desk = Desk::new();
    desk.write("p/gabarito.yaml", block("docs/problems.md", "yaml"))
        .write("p/input.format", block("docs/input-format.md", "text"));
    desk.run("show p").exits(0).says("2 s; 512 MB");
    desk.run("gen p").exits(0);
}
