//! Each mark reaches its owner's row of Moodle's worksheet, and no other.

use crate::support::{Desk, SUM_PY, column, needs};

#[test]
fn each_member_gets_the_group_s_mark() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("class/Grupo A_11_assignsubmission_file/a.py", SUM_PY);
    desk.write("class/Grupo B_70_assignsubmission_file/a.py", "print(0)\n");
    let rows =
        [(10, "A"), (11, "B"), (12, "A"), (13, "C")].map(|(id, group)| format!("Participante{id},Grupo {group},,10\n"));
    desk.write("sheet.csv", format!("Identificador,Grupo,Nota,Nota máxima\n{}", rows.concat()));
    desk.run("grade sum class --out out --worksheet sheet.csv").exits(0).says("no page for: Grupo A");
    assert_eq!(column(&desk.read("out/worksheet.csv"), 2), ["10.00", "0.00", "10.00", ""]);
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(zip.file_names()), ["Grupo B_70_assignsubmission_file_feedback.html"]);
}

#[test]
fn a_stranger_s_row_and_a_teacher_s_comment_stay() {
    needs!("python3");
    let desk = Desk::with_sum();
    for (folder, source) in [("Ana_1", "print(str(-2 - 1))"), ("Bia Reis_2", SUM_PY), ("Caio_3", SUM_PY)] {
        desk.write(&format!("class/{folder}_assignsubmission_file/a.py"), source);
    }
    desk.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum grade,Feedback comments
Participant 1,Ana,,10,\nParticipant 2,Eva Reis,,10,\nParticipant 3,Caio,,10,See me.\n",
    );
    desk.run("grade sum class --out out --worksheet sheet.csv").exits(0).says("another name at the number of: Bia");
    let sheet = desk.read("out/worksheet.csv");
    assert_eq!(column(&sheet, 2), ["0.00", "", "10.00"]);
    let comments = column(&sheet, 4);
    assert!(comments[0].contains("&quot;-3&quot;") && comments[1..] == ["", "See me."], "{comments:?}");

    // What was for Moodle must not outlive the marks in it.
    desk.run("grade sum class --out out").exits(0);
    assert!(desk.path("out/worksheet.csv").exists());
    desk.write("class/Ana_1_assignsubmission_file/a.py", SUM_PY)
        .run("grade sum class --out out")
        .exits(0)
        .says("moved");
    assert!(!desk.path("out/worksheet.csv").exists() && desk.read("out/earlier/worksheet.csv") == sheet);
}
