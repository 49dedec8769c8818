//! A hidden test reaches no student, by any road.

use crate::support::{Desk, SUM_PY, needs};

/// Every input but one is `0 0`, which is the hidden test.
fn with_hidden_zeros(shown: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/secret.in", "0 0\n").write("p/secret.ans", "0\n").write("p/input.format", "a: 0..1  b: 0..0\n");
    desk.write("p/small.in", "1 0\n").write("p/small.ans", "1\n").write("p/submissions/accepted/sum.py", SUM_PY);
    desk.write(
        "p/gabarito.yaml",
        format!(
            "marking:\n  groups:\n    - {{name: a, tests: small, generated: true, points: 4, hidden: {shown}}}
    - {{name: b, tests: secret, points: 6, hidden: true}}\n"
        ),
    );
    desk
}

#[test]
fn a_generated_test_that_equals_a_hidden_one_is_hidden() {
    needs!("python3");
    let desk = with_hidden_zeros("false");
    desk.write("class/ana.py", "print(1)\n").run("grade p class --out out").exits(0);
    let feedback = desk.read("out/feedback/ana.txt");
    assert!(feedback.contains("fails a hidden one") && !feedback.contains("0 0"), "{feedback}");
}

#[test]
fn an_export_s_sample_is_never_hidden() {
    needs!("python3");
    let desk = with_hidden_zeros("false");
    desk.run("export p --to icpc-legacy --out out").exits(0);
    let samples = desk.path("out/data/sample").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut texts: Vec<String> = samples.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    texts.sort();
    assert_eq!(texts, ["1\n", "1 0\n"]);

    let desk = with_hidden_zeros("true");
    desk.run("export p --to icpc-legacy --out out").exits(0);
    assert!(desk.path("out/data/secret").exists() && !desk.path("out/data/sample").exists());
}
