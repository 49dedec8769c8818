//! What the overview tells a teacher to go over.

use crate::support::{Desk, needs};

#[test]
fn failures_are_grouped_by_input_and_only_the_teacher_sees_a_hidden_one() {
    needs!("python3");
    let desk = Desk::new();
    for (name, input, answer) in
        [("open1", "3 8\n", "8\n"), ("open2", "\n", "0\n"), ("closed", "1 987654\n", "987654\n")]
    {
        desk.write(&format!("p/{name}.in"), input).write(&format!("p/{name}.out"), answer);
    }
    desk.write(
        "p/gabarito.yaml",
        "marking:\n  groups:\n    - {tests: 'open*', points: 1}\n    - {tests: closed, points: 1, hidden: true}\n",
    );
    desk.write("class/ana.py", "print(input().split()[-1])\n").write("class/bia.py", "print(max(input().split()))\n");
    desk.write("class/caio.py", "print((input().split() or [None])[-1])\n").write("class/davi.py", "print(\n");
    desk.write("class/eva.py", "last = int((input().split() or [0])[-1])\nprint([*range(10)][last])\n");
    desk.run("grade p class --out o").exits(0);
    for name in ["o/feedback/eva.txt", "o/feedback/eva.html", "o/grades.csv"] {
        assert!(!desk.read(name).contains("987654") && !desk.read(name).contains("eva.py:"), "{name}");
    }
    let Some(seen) = desk.browse("o/overview.html") else { return };
    let lessons: Vec<&str> = seen["faults"].as_array().unwrap().iter().map(|lesson| lesson.as_str().unwrap()).collect();
    assert!(lessons[0].starts_with("3 fail test open2, the empty line"), "{lessons:?}");
    assert!(["ana", "bia", "caio"].iter().all(|name| lessons[0].contains(name)));
    assert!(
        ["1 fails the hidden test closed", "987654", "eva.py:2"].iter().all(|words| lessons[1].contains(words)),
        "{lessons:?}"
    );
    assert!(lessons[2].starts_with("1 with: compil") && lessons[2].contains("davi"), "{lessons:?}");
}
