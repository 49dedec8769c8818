//! Tests that are not Unicode.

use crate::support::{Desk, needs};

fn with_answer(answer: &[u8], printed: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/1.in", "1\n").write("p/1.out", answer).write("a.py", format!("print('{printed}')\n"));
    desk
}

#[test]
fn windows_1252_is_read_as_it_is() {
    needs!("python3");
    with_answer(b"5 \xB5s\n", "5 µs").run("check p a.py --runs 0").exits(0);
    with_answer(b"Total:\xA0cinco\n", "Total: cinco").run("check p a.py").exits(1).says("no-break space");
}

#[test]
fn accents_in_doubt_are_not_judged_until_the_encoding_is_named() {
    needs!("python3");
    let desk = with_answer(b"n\xC6o\n", "não");
    desk.run("check p a.py").exits(2).says("--encoding cp850");
    desk.run("check p a.py --runs 0 --encoding cp850").exits(0);
    desk.run("check p a.py --encoding windows-1252").exits(1);
    desk.write("b.py", "print('sim')\n").run("check p b.py").exits(1);
    desk.write("class/ana.py", desk.read("a.py"))
        .run("grade p class --out out --encoding cp850")
        .exits(0)
        .says("1 Accepted");
}

#[test]
fn utf_16_without_its_mark_needs_its_name() {
    needs!("python3");
    let desk = with_answer(b"o\0k\0\n\0", "ok");
    desk.run("check p a.py").exits(2).says("--encoding");
    desk.run("check p a.py --runs 0 --encoding utf-16le").exits(0);
}
