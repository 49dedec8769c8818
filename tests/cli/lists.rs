//! A weekly list, graded in one run.

use crate::support::{Desk, column, needs, zip};

const DOUBLE: &str = "print(2 * int(input()))\n";
const SQUARE: &str = "print(int(input()) ** 2)\n";

fn with_list() -> Desk {
    let desk = Desk::new();
    desk.write("list/gabarito.yaml", "exercises:\r\n  - dobro\r\n  - quadrado\r\n");
    desk.write("list/dobro/1.in", "3\n").write("list/dobro/1.out", "6\n");
    desk.write("list/quadrado/1.in", "3\n").write("list/quadrado/1.out", "9\n");
    desk
}

#[test]
fn files_are_matched_by_name_or_by_their_tests_and_a_doubt_is_never_a_zero() {
    needs!("python3");
    let desk = with_list();
    desk.write("class/ana/Dobro (1).py", "from util import twice\nprint(twice(int(input())))\n")
        .write("class/ana/util.py", "def twice(n): return 2 * n\n");
    desk.write("class/ana/lista_QUADRADO.py", DOUBLE);
    desk.write("class/bia.zip", zip(&[("ex1.py", DOUBLE.as_bytes()), ("ex2.py", SQUARE.as_bytes())]));
    desk.write("class/caio/dobro/main.py", DOUBLE);
    desk.write("class/davi/dobro.py", DOUBLE).write("class/davi/outro.py", "print(0)\n");
    for _ in 0..2 {
        desk.run("grade list class --out class/o")
            .exits(0)
            .says("ex2.py was taken for quadrado")
            .says("may be one of these: outro.py");
    }
    let sheet = desk.read("class/o/grades.csv");
    assert!(sheet.starts_with("\u{FEFF}student,score,dobro,quadrado,id,notes"));
    assert_eq!([1, 2, 3].map(|index| column(&sheet, index).join(" ")), ["50 100 50 ", "100 100 100 100", "0 100 0 "]);
    let feedback = desk.read("class/o/feedback/caio.txt");
    assert!(feedback.contains("Score: 50. dobro: 100; quadrado: not handed in"), "{feedback}");
    assert!(desk.read("class/o/feedback/ana.html").contains("Wrong answer"));
    if let Some(seen) = desk.browse("class/o/overview.html") {
        assert!(seen["faults"][1].as_str().unwrap().contains("1 fails test 1") && seen["students"][3] == "davi");
    }
    desk.run("check list class/davi/dobro.py").exits(2).says("is a list of exercises");
    desk.write("list/gabarito.yaml", "exercises: [dobro, ../class]\n")
        .run("grade list class --out o")
        .exits(2)
        .says("../class");
}

#[test]
fn the_total_goes_back_into_moodle_s_worksheet() {
    needs!("python3");
    let desk = with_list();
    desk.write("class/Ana Lima_11_assignsubmission_file_dobro.py", DOUBLE);
    desk.write("class/Bia Reis_12_assignsubmission_file_x.py", "print(0)\n");
    let rows = "Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 11,Ana Lima,,10.00,\nParticipant 12,Bia Reis,7.00,10.00,old\n";
    desk.write("sheet.csv", rows).run("grade list class --out o --worksheet sheet.csv").exits(0).says("Upload");
    let sheet = desk.read("o/worksheet.csv");
    assert_eq!(column(&sheet, 2), ["5.00", "7.00"]);
    assert_eq!(column(&sheet, 4), ["By exercise. dobro: 100; quadrado: not handed in", "old"]);
}

#[test]
fn a_misleading_name_or_ending_is_never_a_zero() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("list/gabarito.yaml", "exercises: [ex1, ex2]\n");
    desk.write("list/ex1/1.in", "3\n").write("list/ex1/1.out", "6\n");
    desk.write("list/ex2/1.in", "3\n").write("list/ex2/1.out", "9\n");
    desk.write("class/ana/Atividade2/dobro.py", DOUBLE);
    desk.write("class/bia/ex2.py", DOUBLE);
    desk.write("class/caio/ex2.1.py", DOUBLE).write("class/caio/ex2.2.py", SQUARE);
    desk.write("class/davi/ex1.py", DOUBLE).write("class/davi/ex2.py.txt", SQUARE);
    desk.write("class/eva/ex1.py", DOUBLE).write("class/eva/outro.py.txt", SQUARE);
    desk.write("class/fabio/Atividade2/dobro.py", "print(0)\n");
    desk.write("class/gil/ex1.py", DOUBLE).write("class/gil/leia-me.txt", "Só fiz o primeiro.");
    desk.write("class/hugo/main.py", DOUBLE).write("class/hugo/ex2.py.txt", SQUARE);
    desk.run("grade list class --out o").exits(0).says("ex2.py.txt");
    let sheet = desk.read("o/grades.csv");
    assert_eq!(column(&sheet, 2), ["100", "100", "100", "100", "100", "", "100", "100"], "{sheet}");
    assert_eq!(column(&sheet, 3), ["0", "0", "100", "", "", "", "0", ""], "{sheet}");
}

#[test]
fn a_list_s_kit_is_a_list() {
    needs!("python3");
    let desk = with_list();
    desk.write("a.py", DOUBLE).run("export list --to students --out kit").exits(0);
    desk.run("check kit a.py").exits(2).says("is a list of exercises");
    desk.run("check kit/dobro a.py --runs 0").exits(0);
}
