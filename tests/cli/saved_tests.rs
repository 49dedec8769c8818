//! Tests as courses keep them, and problems that are themselves at fault.

use crate::support::{Desk, SUM_C, needs};

#[test]
fn more_names_that_make_a_pair() {
    needs!("gcc");
    for (input, answer) in [("a.in", "a.res"), ("input1", "expected1"), ("in.1.txt", "out.1.txt"), ("01", "01.a")] {
        let desk = Desk::with_sum();
        desk.write(&format!("p/{input}"), "2 2\n")
            .write(&format!("p/{answer}"), "4\n")
            .run("check p sum.c")
            .exits(0)
            .says("tests 1/1");
    }
    Desk::with_sum().write("p/notes.txt", "").run("check p sum.c").exits(2).says("has no tests").says("1.in and 1.out");
}

#[test]
fn every_form_that_solve_reads() {
    needs!("gcc");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form<'_>; 4] = [
        &|line| utf16(&format!("\u{FEFF}{line}\r\n")),
        &|line| format!("\u{FEFF}{line}\n").into(),
        &|line| format!("{line}\r").into(),
        &|line| format!("{line}\r\n\x1A").into(),
    ];
    for form in forms {
        Desk::with_sum()
            .write("sum/1.in", form("10 20"))
            .write("sum/1.ans", form("30"))
            .run("check sum sum.c")
            .exits(0);
    }
}

#[test]
fn of_two_answer_files_the_reference_decides() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("p/1.in", "1 2\n")
        .write("p/1.res", "3\n")
        .write("p/1.out", "2\n")
        .write("wrong.c", SUM_C.replace('+', "*"));
    desk.run("check p sum.c").exits(2).says("1.res").says("1.out");
    desk.run("check p sum.c --against sum.c").exits(0);
    desk.run("check p wrong.c --against sum.c").exits(1);
}

#[test]
fn an_answer_file_s_stray_whitespace_is_named() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/1.ans", "3 \n")
        .run("check sum sum.c")
        .exits(1)
        .says("The answer file of 1.in has a space")
        .says("--compare tokens");
}

#[test]
fn a_format_that_rejects_a_test_accuses_nobody() {
    needs!("gcc", "python3");
    let desk = Desk::with_sum();
    desk.write("sum/input.format", "a: 1..5\nb: 1..5\n")
        .run("check sum sum.py --against sum.c")
        .exits(2)
        .says("contradicts the test 1.in");
    desk.write("sum/input.format", "a: 1..5  b: 1..5\n")
        .write("sum/1.in", "1 2")
        .write("small.c", SUM_C.replace("a + b", "a > 3 ? 0 : a + b"));
    desk.run("check sum small.c --against sum.c").exits(1).says("on generated test");
}

#[test]
fn a_reference_that_overruns_an_array_accuses_nobody() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/input.format", "a: 1..5  b: 1..5\n");
    desk.write(
        "ref.c",
        format!("int v[8] = {{0, 1, 2, 3}}, w[8];\n{}", SUM_C.replace("a + b", "a + b < 8 ? a + b : v[a + b]")),
    );
    desk.run("check sum sum.c --against ref.c").exits(2).says("ref.c:3");
}

#[test]
fn a_mistaken_setting_is_named() {
    let desk = Desk::with_sum();
    desk.write("sum/gabarito.yaml", "time_limit: 0\n").run("show sum").exits(2).says("time_limit").says("seconds");
    desk.write("sum/gabarito.yaml", "time_limit:2\n").run("show sum").exits(2).says("space");
}

#[test]
fn a_zip_s_unknown_compression_is_named() {
    let mut zip = crate::support::zip(&[("1.in", b"1 2\n"), ("1.ans", b"3\n")]);
    for (signature, method) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let at = zip.windows(4).position(|window| window == signature).unwrap();
        // bzip2.
        zip[at + method] = 12;
    }
    Desk::new().write("p.zip", zip).run("show p.zip").exits(2).says("compress");
}
