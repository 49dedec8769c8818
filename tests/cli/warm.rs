//! A warm run carries nothing over, and passes nothing that a cold one would fail.

use crate::support::{Desk, SUM_C, SUM_PY, can_run, ran};

fn many_tests() -> Desk {
    let desk = Desk::new();
    for number in 10..60 {
        desk.write(&format!("p/{number}.in"), format!("{number} 1\n"));
        desk.write(&format!("p/{number}.ans"), format!("{}\n", number + 1));
    }
    desk
}

/// Each is wrong on the test 50, unless something of an earlier run is left.
#[test]
fn nothing_is_carried_from_one_run_to_the_next() {
    let c = |state: &str, mark: &str| {
        let body = SUM_C.replace("printf", &format!("if (a == 50 && !({state})) b++; {mark}; printf"));
        format!("int seen;\n{body}")
    };
    let python = |state: &str, mark: &str| {
        format!("import os, math\na, b = map(int, input().split())\nprint(a + b + (a == 50 and not {state}))\n{mark}")
    };
    let java = |state: &str, mark: &str| {
        format!(
            "class A {{ static boolean seen; public static void main(String[] s) {{
                int a = new java.util.Scanner(System.in).nextInt();
                System.out.println(a == 50 && !({state}) ? 0 : a + 1); {mark}; }} }}"
        )
    };
    let programs = [
        ("a.c", c("seen", "seen = 1")),
        ("b.c", c("fopen(\"mark\", \"r\")", "fopen(\"mark\", \"w\")")),
        ("a.py", python("hasattr(math, 'seen')", "math.seen = 1")),
        ("b.py", python("os.path.exists('mark')", "open('mark', 'w')")),
        ("a/A.java", java("seen", "seen = true")),
        ("b/A.java", java("Boolean.getBoolean(\"seen\")", "System.setProperty(\"seen\", \"true\")")),
    ];
    let desk = many_tests();
    for (name, source) in programs.into_iter().filter(|(name, _)| can_run(name)) {
        desk.write(name, source).run(&format!("check p {name}")).exits(1).says("on test 50.in");
    }
}

#[test]
fn each_limit_and_exit_code_holds_late_in_a_search() {
    let cases = [
        ("return 3;", "Runtime error"),
        ("for (volatile int i = 0; i < 2000000000; i++);", "Time limit"),
        ("static volatile char big[40 << 20]; for (int i = 0; i < sizeof big; i += 512) big[i] = 1;", "Memory limit"),
    ];
    let desk = many_tests();
    for (fault, verdict) in cases.into_iter().filter(|_| can_run("a.c")) {
        desk.write("a.c", SUM_C.replace("a + b);", &format!("a + b); if (a == 50) {{ {fault} }}")));
        desk.run("check p a.c --time-limit 0.1 --memory-limit 32 --shrink-time 0")
            .exits(1)
            .says(verdict)
            .says("on test 50.in");
    }
}

/// The last one is right on all but the stored test, and only a warm run gets it wrong.
#[test]
fn a_class_gets_the_same_marks_warm_as_cold() {
    let python = |body: &str| format!("import sys\na, b = map(int, input().split())\n{body}\n");
    let java = |value: &str| {
        format!(
            "class A {{ public static void main(String[] s) {{ java.util.Scanner in = new java.util.Scanner(System.in);
                int a = in.nextInt(), b = in.nextInt(); System.out.println({value}); }} }}"
        )
    };
    let programs = [
        ("wrong.py", python("print(a + b + a % 2)")),
        ("raises.py", python("print([a + b][a % 2])")),
        ("both.py", python("print([a + b, 0][a % 3])")),
        ("Wrong.java", java("a + b + a % 2")),
        ("Raises.java", java("new int[] {a + b}[a % 2]")),
        ("unlike.py", python("print(a + b + (a == 1001 or sys._getframe().f_back is not None))")),
    ];
    let desk = Desk::new();
    desk.write("p/input.format", "1..2000 1..2000\n").write("p/1.in", "1001 1\n").write("p/1.ans", "1002\n");
    desk.write("right.py", SUM_PY);
    if !programs.iter().all(|(name, _)| can_run(name)) {
        return;
    }
    for (index, (name, source)) in programs.iter().enumerate() {
        desk.write(&format!("class/student{index}/{name}"), source);
    }
    let grade = |out| desk.command(&["grade", "p", "class", "--against", "right.py", "--out", out]);
    ran(&mut grade("warm")).exits(0);
    ran(grade("cold").env("GABARITO_COLD", "1")).exits(0);
    let marks = desk.read("warm/grades.csv");
    assert_eq!(marks, desk.read("cold/grades.csv"));
    assert!(marks.contains("student5,wrong_answer,97.5,") && marks.contains("student4,runtime_error,"), "{marks}");
}
