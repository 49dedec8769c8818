use std::fs::{self, File};
use std::io::Read;
use std::process::Stdio;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::support::{Desk, EXERCISES, ran, repository};

#[test]
fn the_five_examples_match_from_a_file_and_from_standard_input() {
    let desk = Desk::new();
    for (exercise, number) in [("aeroporto", 1), ("aeroporto", 2), ("baralho", 1), ("baralho", 2), ("camisetas", 1)] {
        let [input, answer] =
            ["in", "ans"].map(|ending| repository(&format!("problems/{exercise}/data/sample/{number}.{ending}")));
        let from_file = ran(&mut desk.command(&["solve", exercise, &input]));
        let from_stdin = ran(desk.command(&["solve", exercise]).stdin(File::open(input).unwrap()));
        for solved in [from_file.exits(0), from_stdin.exits(0)] {
            assert_eq!((solved.stdout, solved.stderr), (fs::read_to_string(&answer).unwrap(), String::new()));
        }
    }
}

#[test]
fn every_option_reaches_its_exercise() {
    let desk = Desk::new();
    desk.write("a", "N\nB1\nO\nB2\n0\n")
        .write("b", "2\nas\nrei\n")
        .write("c", "2\nZeca\nbranco P\nÁlvaro\nbranco P\n0\n");
    desk.write("d", b"1\nJos\xe9\n");
    assert_eq!(desk.run("solve aeroporto a --priority olsn").stdout, "B2 B1\n");
    assert_eq!(desk.run("solve baralho b --reveal after").stdout, "as\nrei\n");
    assert_eq!(desk.run("solve baralho d --encoding CP850").stdout, "JosÚ\n");
    let sorted = desk.run("solve camisetas c --gaps knuth --names alphabetical --blank-line after");
    assert_eq!((sorted.stdout.as_str(), sorted.stderr.as_str()), ("branco P Álvaro\nbranco P Zeca\n\n", ""));
    assert_eq!(desk.run("solve camisetas c").exits(0).says("--names alphabetical").stderr.lines().count(), 1);
    desk.run("solve baralho d").exits(0).says("read as Windows-1252");
    desk.run("solve baralho b --gaps knuth").exits(2).says("--gaps is an option of camisetas only");
    desk.run("solve aeroporto a --priority NNLO").exits(2).says("once each");
}

#[test]
fn a_mistake_is_shown_in_place_and_nothing_is_answered() {
    let desk = Desk::new();
    desk.write("c", "1\nAna\nbranco P\n1\nBia\nvermleho M\n0\n").write("e", "N\nB1\x1B[2J\n0\n");
    let failed = desk.run("solve camisetas c").exits(2);
    assert_eq!(failed.stdout, "");
    assert_eq!(
        failed.stderr,
        "error: c, line 6: expected a colour: branco or vermelho\n  6 | vermleho M\n    | ^^^^^^^^\nDid you mean \"vermelho\"?\n"
    );
    desk.run("solve camisetas c --lang pt").exits(2).says("erro: c, linha 6: esperava uma cor");
    desk.run("solve aeroporto e").exits(2).says("B1\\x1b[2J");
    desk.run("solve aeroporto missing").exits(2).says("missing: no such file");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let desk = Desk::new();
    File::create(desk.path("sparse")).unwrap().set_len((1 << 30) + 1).unwrap();
    desk.run("solve baralho sparse").exits(2).says("over the limit of 1 GiB");
}

#[test]
fn a_large_file_is_read_whole_and_standard_input_from_where_it_stands() {
    let desk = Desk::new();
    let ids: Vec<String> = (0..700_001).map(|id| format!("B{id}")).collect();
    desk.write("many", format!("S\nB1\nN\n{}\n0\n", ids.join("\n")));
    let mut rest = File::open(desk.path("many")).unwrap();
    rest.read_exact(&mut [0; 5]).unwrap();
    assert!(ran(desk.command(&["solve", "aeroporto"]).stdin(rest)).exits(0).stdout == ids.join(" ") + "\n");
    assert!(desk.run("solve aeroporto many").exits(0).stdout == format!("B0 B1 {}\n", ids[1..].join(" ")));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.write("many", format!("N\n{}0\n", "B123456\n".repeat(100_000)));
    let mut child =
        desk.command(&["solve", "aeroporto", "many"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn exported_programs_compile_as_edition_2018_and_agree_with_solve() {
    let patterns = [
        "([NSLO]\n(B[0-9]{1,4}\n){0,5}){1,9}0\n",
        "9\n([a-z]{1,20}\n){9}",
        "(12\n([AB][ab]{0,2}( [AB])?\n(branco|vermelho) [PMG]\n){12}){1,3}0\n",
    ];
    let (desk, mut random) = (Desk::new(), TestRunner::deterministic());
    for ((exercise, pattern), language) in EXERCISES.into_iter().zip(patterns).zip(["pt", "en", "pt"]) {
        desk.run(&format!("export {exercise} --to rust --out {exercise}.rs --lang {language}")).exits(0);
        assert!(!desk.read(&format!("{exercise}.rs")).contains("// en:"));
        ran(desk.program("rustc").args(["--edition", "2018", "-D", "warnings", &format!("{exercise}.rs")])).exits(0);
        for _ in 0..25 {
            desk.write("in", pattern.new_tree(&mut random).unwrap().current());
            let theirs = ran(desk.program(desk.path(exercise)).stdin(File::open(desk.path("in")).unwrap()));
            assert_eq!(theirs.exits(0).stdout, desk.run(&format!("solve {exercise} in")).stdout);
        }
    }
    desk.run("export baralho --to rust --out aeroporto.rs").exits(2).says("already exists");
    assert!(desk.read("aeroporto.rs").starts_with("// aeroporto"));
}
