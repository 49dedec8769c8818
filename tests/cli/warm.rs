//! A warm run carries nothing over, and passes nothing that a cold one would fail.

use crate::support::{Desk, SUM_C, can_run};

/// Its stored tests are more than run before any runs warm, and in each `a` is 49. In a generated one it may be 50.
fn many_tests() -> Desk {
    let desk = Desk::new();
    for number in 0..10 {
        desk.write(&format!("p/{number}.in"), "49 1\n").write(&format!("p/{number}.ans"), "50\n");
    }
    desk.write("p/input.format", "a: 49..50  b: 1..1\n");
    desk.write("p/submissions/accepted/sum.c", SUM_C);
    desk
}

/// Each is wrong where `a` is 50, unless something of an earlier run is left.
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
    for (name, source) in programs.into_iter().filter(|(name, _)| can_run(name) && can_run("sum.c")) {
        desk.write(name, source).run(&format!("check p {name}")).exits(1).says("50 1");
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
        desk.run("check p a.c --time-limit 0.1 --memory-limit 32 --shrink-time 0").exits(1).says(verdict).says("50 1");
    }
}
