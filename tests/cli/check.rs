//! `check`: right solutions however they are saved, and what a failure looks like.

use crate::support::{Desk, needs, ran, submission};

const FORWARD: &str = "baralho/accepted/forward.c";

/// A short search, for tests that are about something else.
#[track_caller]
fn verdict(desk: &Desk, solution: &[&str]) -> String {
    let result = desk.json(&[&["check", "baralho", "--runs", "6", "--shrink-time", "0"], solution].concat());
    format!(
        "{} {}",
        result["verdict"].as_str().unwrap(),
        result["failure"]["cause"].as_str().map_or(result["notes"].to_string(), String::from)
    )
}

#[track_caller]
fn accepts(desk: &Desk, solution: &[&str]) {
    let verdict = verdict(desk, solution);
    assert!(verdict.starts_with("accepted"), "{solution:?}: {verdict}");
}

fn forward_with(top: &str, first: &str) -> String {
    submission(FORWARD).replace("int main(void) {", &format!("{top}\nint main(void) {{\n{first}"))
}

#[test]
fn a_failure_is_shown_saved_and_can_be_rerun() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("main.c", submission("camisetas/wrong_answer/medium_and_large.c"));
    let shown = desk.run("check camisetas main.c").exits(1).stdout;
    let expected = "
  input          expected       your output
  2              branco M B     branco G A
  B                     ^              ^
  branco M       branco G A     branco M B
  A
  branco G
  0

The right lines in the wrong order: size M comes before G.

main.c:14: ";
    let next_steps = "
Saved as main.fail.in. Rerun: gabarito check camisetas main.c --input main.fail.in
Step by step: gabarito explain camisetas main.fail.in
";
    assert!(shown.contains("✗ Wrong answer on ") && shown.contains(expected), "{shown}");
    assert!(shown.contains(next_steps), "{shown}");
    desk.run("check camisetas main.c --input main.fail.in --lang pt").exits(1).says("o tamanho M vem antes do G");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 2);
    desk.write("notepad.txt", format!("\u{FEFF}{}", desk.read("main.fail.in").trim_end().replace('\n', "\r\n")));
    desk.run("check camisetas main.c --input notepad.txt").exits(1).says("size M comes before G");
    desk.write("edge.txt", "2\nde Sá\nbranco M\nA\nbranco G\n0\n");
    desk.run("check camisetas main.c --input edge.txt").exits(0).says("It fails this input").says("your output");
    desk.run("check main.c camisetas").exits(2).says("the problem comes first");
    desk.run("check main.c").exits(2).says("Usage: gabarito check PROBLEM SOLUTION");

    desk.write("main.c", submission("camisetas/wrong_answer/one_class.c"));
    desk.run("check camisetas main.c").says("Saved as main.fail.in");
    desk.write("main.fail.in", "my own notes");
    desk.run("check camisetas main.c").says("Saved as main.fail.2.in");
    assert_eq!(desk.read("main.fail.in"), "my own notes");
}

#[test]
fn a_seed_repeats_its_search() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("main.c", submission("aeroporto/wrong_answer/id_in_short.c"));
    let search =
        |seed| desk.json(&["check", "aeroporto", "main.c", "--shrink-time", "0", "--seed", seed])["failure"].clone();
    assert_eq!(search("5"), search("5"));
    assert_ne!(search("5"), search("6"));
}

#[test]
fn layout_is_a_verdict_or_a_note_and_never_hides_a_wrong_answer() {
    needs!("gcc");
    let (desk, shell) = (Desk::new(), submission("camisetas/accepted/shell.c"));
    desk.write("spaces.c", shell.replace("%s\\n\", shirts", "%s \\n\", shirts"));
    desk.write("both.c", desk.read("spaces.c").replace("name[40]", "name[25]"));
    desk.write("after.c", shell.replace("    return 0;", "    puts(\"\");"));
    desk.write("unended.c", submission("aeroporto/accepted/queues.c").replace("printf(\"\\n\");", ""));
    desk.run("check camisetas spaces.c --runs 9").exits(1).says("Presentation error").says(" A·");
    desk.run("check camisetas spaces.c --runs 9 --compare tokens").exits(0).says("trailing space");
    desk.run("check camisetas both.c").exits(1).says("Wrong answer").says("note: Line 1 has a trailing space");
    desk.run("check camisetas after.c --runs 9")
        .exits(0)
        .says("beecrowd 1258 wants none")
        .says("Breaks on names of 100");
    desk.write("lf.c", submission(FORWARD).replace("\"%100s\"", "\" %100[^\\n]\""))
        .run("check baralho lf.c --runs 4")
        .exits(0)
        .says("Breaks on CRLF line ends");
    desk.run("check aeroporto unended.c --runs 9").exits(0).says("no final newline");
    desk.run("check aeroporto unended.c --runs 9 --compare exact").exits(1).says("(no newline)");
    desk.write("crlf.in", "1\r\nA\r\nbranco P\r\n0\r\n").write("bad.in", "what");
    desk.write("long.in", format!("1\n{}\nbranco P\n0\n", "A".repeat(100)));
    desk.run("check camisetas after.c --input crlf.in").exits(0).says("Accepted: 1 input tried");
    desk.run("check camisetas after.c --input long.in").exits(0).says("not an ordinary input");
    desk.run("check camisetas after.c --input bad.in").exits(2).says("not valid");
}

#[test]
fn c_as_students_save_it() {
    needs!("gcc", "g++");
    let desk = Desk::new();
    let old = forward_with("#include <math.h>", "char line[9]; // ação\n").replace(
        "scanf(\"%d\", &count);",
        "gets(line); sscanf(line, \"%d\", &count); count = round(cbrt(pow(count, 3)));",
    );
    desk.write("my work/-bom (1).c", format!("\u{FEFF}{}", old.replace('\n', "\r\n")));
    desk.write("ansi.C", old.chars().map(|found| found as u8).collect::<Vec<u8>>());
    desk.write("wide.cpp", format!("\u{FEFF}{old}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    for name in ["my work/-bom (1).c", "ansi.C", "wide.cpp"] {
        accepts(&desk, &[name]);
    }
}

#[test]
fn heavy_but_right_c_is_accepted() {
    needs!("gcc");
    let desk = Desk::new();
    let threads = "#include <pthread.h>\nvoid *idle(void *nothing) { return nothing; }";
    let cases = [
        ("", "for (int i = 0; i < 3000; i++) fprintf(stderr, \"%4000d\\n\", i);"),
        ("", "volatile char big[20 << 20]; for (int i = 0; i < sizeof big; i += 512) big[i] = 1;"),
        ("int deep(int n) { volatile char pad[99] = {1}; return n ? deep(n - 1) + pad[0] : 0; }", "deep(500000);"),
        (threads, "pthread_t t[40]; for (int i = 0; i < 40; i++) if (pthread_create(t + i, 0, idle, 0)) return 1;"),
        ("#include <stdlib.h>", "char *volatile reserved = malloc(1u << 30); reserved[0] = 1;"),
    ];
    for (top, first) in cases {
        accepts(desk.write("main.c", forward_with(top, first)), &["main.c"]);
    }
}

#[test]
fn programs_in_several_files_are_one_program() {
    needs!("gcc", "python3", "node");
    let desk = Desk::new();
    desk.write("c/main.c", "#include \"fila.h\"\nint main(void) { return play(); }")
        .write("c/fila.h", "int play(void);");
    desk.write("c/fila.c", submission(FORWARD).replace("main", "play"));
    desk.write("py/main.py", "import fila\n").write("py/fila.py", submission("baralho/accepted/backward.py"));
    desk.write("rs/main.rs", "mod fila;\nfn main() { fila::play().unwrap() }");
    desk.write("rs/fila.rs", submission("baralho/accepted/baralho.rs").replace("fn main", "pub fn play"));
    for solution in [&["c"][..], &["c/main.c"], &["c/fila.c", "c/main.c"], &["py"], &["py/main.py"], &["rs/main.rs"]] {
        accepts(&desk, solution);
    }
    desk.write("js/main.js", "import './fila.js';").write(
        "js/fila.js",
        submission("aeroporto/accepted/queues.js").replace("require(\"fs\")", "fs") + "import fs from 'fs';",
    );
    desk.run("check aeroporto js/main.js --runs 2").exits(0);
    let in_c = submission(FORWARD).replace("main", "play");
    desk.write("star/main.py", "from fila import *");
    desk.write("star/fila.py", submission("baralho/accepted/backward.py") + "def unused():\n    import main\n");
    desk.write("cpp/src/main.cpp", "#include <queue>\n#include \"../inc/Queue.h\"\nint main() { return play(); }");
    desk.write("cpp/inc/queue.h", "int play();")
        .write("cpp/inc/queue.cpp", &in_c)
        .write("CAPS.C", format!("#include <iostream>\n{}", submission(FORWARD)));
    for solution in ["star/main.py", "cpp", "cpp/src/main.cpp", "CAPS.C"] {
        accepts(&desk, &[solution]);
    }
    desk.write("plain.js", format!("importe = 1;\n{}", submission("aeroporto/accepted/queues.js")))
        .run("check aeroporto plain.js --runs 1")
        .exits(0);
    desk.write("c/other.c", submission(FORWARD));
    accepts(&desk, &["c/main.c"]);
    desk.run("check baralho c").exits(2).says("several entry points, each a program by itself: main.c, other.c");
}

#[test]
fn a_file_that_does_not_compile_is_left_out_only_if_it_is_not_needed() {
    needs!("gcc", "javac");
    let desk = Desk::new();
    desk.write("c/main.c", submission("baralho/accepted/forward.c")).write("c/scrap.c", "printf(\"%d\", n);");
    desk.run("check baralho c --runs 1").exits(0).says("scrap.c does not compile");
    desk.write("c/main.c", "int f(void);\nint main(void) { return f(); }")
        .write("c/scrap.c", "int f(void) { return n; }");
    desk.run("check baralho c --runs 1").exits(1).says("scrap.c:1");
    desk.write("j/src/Backward.java", submission("baralho/accepted/Backward.java"));
    desk.write("j/test/BackwardTest.java", "import org.junit.Test;\npublic class BackwardTest {}");
    desk.run("check baralho j --runs 1").exits(0).says("BackwardTest.java does not compile");
    desk.write("cpp.c", "#include <iostream>\nint main() {}").run("check baralho cpp.c").exits(1).says("with .cpp");
}

#[test]
fn accents_in_another_encoding_are_a_matter_of_presentation() {
    needs!("gcc");
    let desk = Desk::new();
    let printing = |word: &[u8]| [b"#include <stdio.h>\nint main(void) { puts(\"", word, b"\"); }"].concat();
    desk.write("old.c", printing(b"\xEDmpar")).write("new.c", printing("ímpar".as_bytes()));
    desk.write("other.c", printing(b"\xE9mpar")).write("p/1.in", "1\n").write("p/1.ans", "ímpar\n");
    desk.run("check p old.c").exits(1).says("Presentation error").says("another encoding");
    desk.run("check p old.c --compare tokens").exits(0).says("another encoding");
    desk.run("check p other.c").exits(1).says("has \"émpar\" where");
    desk.write("p/1.ans", b"\xEDmpar\n").run("check p new.c --compare tokens").exits(0).says("another encoding");
}

#[test]
fn java_under_any_name() {
    needs!("javac");
    let (desk, source) = (Desk::new(), submission("baralho/accepted/Backward.java"));
    desk.write("1258 (1).java", format!("\u{FEFF}// class Fake {{\n{}", source.replace("Backward", "Main")));
    let packaged = format!("package br.edu;\n// ação\n{source} class Card {{}}");
    desk.write("packaged.java", packaged.chars().map(|found| found as u8).collect::<Vec<u8>>());
    desk.write("two/Start.java", "class Start { public static void main(String[] a) { Backward.play(a); } }");
    desk.write(
        "two/Backward.java",
        source.replace("public static void main", "public static void main(String[] a) {} static void play"),
    );
    for name in ["1258 (1).java", "packaged.java", "two/Start.java"] {
        accepts(&desk, &[name]);
    }
}

#[test]
fn executables_and_scripts_run_as_they_are() {
    needs!("gcc");
    let desk = Desk::new();
    ran(desk.write("main.c", submission(FORWARD)).program("gcc").args(["main.c", "-o", "built"])).exits(0);
    accepts(&desk, &["built"]);
    desk.write("reverse", "#!/bin/sh\ntail -n +2 | tac\n").write("absent", "#!/bin/sh\nno-such-interpreter\n");
    assert!(verdict(&desk, &["reverse"]).starts_with("wrong_answer"));
    assert!(verdict(&desk, &["absent"]).starts_with("not_judged"));
}

#[test]
fn windows_habits_and_compile_errors_are_named() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("conio.c", format!("#include <conio.h>\n{}", submission(FORWARD)));
    desk.write("pause.c", forward_with("#include <stdlib.h>\n// getch();", "fflush(stdin); system(\"pause\");"));
    desk.run("check baralho conio.c")
        .exits(1)
        .says("Compile error")
        .says("conio.c:1:")
        .says("conio.h exists only on Windows");
    let noted = desk
        .run("check baralho pause.c --runs 3")
        .exits(0)
        .says("system(\"pause\") is a Windows habit")
        .says("fflush(stdin)");
    assert!(!noted.stdout.contains("getch"));
}

#[test]
fn a_missing_or_broken_compiler_is_not_the_solution_s_fault() {
    let desk = Desk::new();
    desk.write("main.c", submission(FORWARD)).write("tools/bin/gcc", "#!/bin/sh\necho damaged >&2; exit 1\n");
    let check = |path| {
        ran(desk.command(&["check", "baralho", "main.c", "--json"]).env("PATH", desk.path(path)))
            .exits(2)
            .says("not_judged")
    };
    check("none").says("sudo apt install gcc");
    ran(desk.program("chmod").args(["+x", "tools/bin/gcc"])).exits(0);
    check("tools/bin").says("damaged");
}

#[test]
fn an_interpreter_s_shim_is_resolved_once() {
    needs!("python3");
    let desk = Desk::new();
    let path = std::env::var("PATH").unwrap();
    desk.write(
        "shims/python3",
        format!("#!/bin/sh\necho call >> '{}'\nPATH='{path}' exec python3 \"$@\"\n", desk.path("calls").display()),
    );
    ran(desk.program("chmod").args(["+x", "shims/python3"])).exits(0);
    desk.write("main.py", submission("baralho/accepted/backward.py"));
    ran(desk.command(&["check", "baralho", "main.py", "--runs", "5"]).env("PATH", desk.path("shims"))).exits(0);
    assert_eq!(desk.read("calls"), "call\n");
}

#[test]
fn each_limit_has_its_verdict() {
    needs!("gcc");
    let desk = Desk::new();
    let judged = |first: &str, options: &[&str]| {
        verdict(
            desk.write("main.c", forward_with("#include <unistd.h>\n#include <time.h>", first)),
            &[&["main.c"], options].concat(),
        )
    };
    assert!(judged("sleep(20);", &["--time-limit", "0.1"]).starts_with("time_limit The program was asleep"));
    assert!(judged("while (clock() < CLOCKS_PER_SEC / 4);", &["--time-limit", "0.1"]).starts_with("time_limit"));
    assert!(judged("for (int i = 0; i < 20000; i++) printf(\"%999d\", i);", &[]).starts_with("output_limit"));
    let touch = "static volatile char big[40 << 20]; for (int i = 0; i < sizeof big; i += 512) big[i] = 1;";
    assert!(judged(touch, &["--memory-limit", "32"]).starts_with("memory_limit"));
    assert!(judged(touch, &["--memory-limit", "48"]).starts_with("accepted"));
}

#[test]
fn large_inputs_and_outputs_pass_whole_and_cost_the_solution_no_memory() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("main.c", submission("aeroporto/accepted/queues.c"));
    // gabarito holds 30 MB while the solution, which reads 1 MB of it, has a limit of 16.
    desk.write("big.in", format!("N\n{}0\n{}", "B123456\n".repeat(140_000), "ignored\n".repeat(4_000_000)));
    desk.run("check aeroporto main.c --input big.in --memory-limit 16").exits(0).says("decides nothing: accepted");
}

#[test]
fn a_solution_s_control_characters_are_shown_escaped() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("main.c", "#include <stdio.h>\nint main(void) { puts(\"\\x1b[2J\\xff\\a\"); }");
    assert!(!desk.run("check baralho main.c").exits(1).says("\\x1b[2J").stdout.contains(['\x1B', '\x07']));
}

#[test]
fn doctor_lists_languages_and_guards() {
    Desk::new().run("doctor").exits(0).says("✓ Rust").says("using the network");
}
