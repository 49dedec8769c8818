//! `grade` loses nothing, invents nobody, and knows its own files.

use std::fs;

use crate::support::{Desk, SUM_PY, needs, repository, zip};

#[test]
fn nothing_is_dropped_or_chosen_in_silence() {
    needs!("python3");
    let desk = Desk::with_sum();
    for number in 0..9 {
        desk.write(&format!("class/Ana/{number}.zip"), zip(&[("notes.txt", b"")]));
    }
    desk.write("class/Ana/z.zip", zip(&[("a.py", SUM_PY.as_bytes())]))
        .run("grade sum class --out out")
        .exits(0)
        .says("1 Accepted");
    let mut twice = zip(&[("Ana.py", SUM_PY.as_bytes()), ("Anb.py", b"print(0)"), ("Bia.py", SUM_PY.as_bytes())]);
    while let Some(at) = twice.windows(6).position(|window| window == b"Anb.py") {
        twice[at + 2] = b'a';
    }
    desk.write("twice.zip", twice)
        .run("grade sum twice.zip --out out")
        .exits(0)
        .says("two different files named \"Ana.py\"");
}

#[test]
fn a_download_s_own_files_are_no_students() {
    needs!("python3");
    let vpl = zip(&[("Report.txt", b"1 submission"), ("Luz Ivo 8 ivo/2026-03-02-09-00-00/a.py", SUM_PY.as_bytes())]);
    Desk::with_sum()
        .write("v.zip", vpl)
        .run("grade sum v.zip --out out")
        .exits(0)
        .says("1 student ")
        .says("Report.txt");
}

#[test]
fn its_own_output_is_known_after_a_move_and_with_no_cache() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("class/Ana.py", SUM_PY);
    let script = "gabarito grade sum class --out out && mv out moved && rm -r cache && echo 'print(0)' >class/Ana.py && gabarito grade sum class --out moved";
    assert_eq!(desk.script(&["bash"], script).exits(0).stderr, "");
    assert!(desk.read("moved/feedback/Ana.txt").contains("Score: 0"));
}

#[test]
fn a_folder_of_the_first_release_is_taken_over_but_for_its_edits() {
    needs!("python3");
    for out in ["en", "pt"] {
        let unpacked = || {
            let (desk, fixture) =
                (Desk::new(), fs::File::open(repository("tests/fixtures/grades-5100163.zip")).unwrap());
            zip::ZipArchive::new(fixture).unwrap().extract(desk.path("")).unwrap();
            desk.write("class/Bia.py", SUM_PY).write("class/Caio.py", SUM_PY).write("class/Ana.py", "print(0)");
            desk
        };
        let desk = unpacked();
        let sheet = format!("{out}/grades.csv");
        desk.write(&sheet, desk.read(&sheet).replace("50", "60")).write(&format!("{out}/earlier/own.txt"), "mine");
        let names = ["grades.csv", "overview.html", "feedback/Ana.txt", "feedback/Bia.txt", "feedback/Caio.txt"];
        let before = names.map(|name| desk.read(&format!("{out}/{name}")));
        let command = format!("grade tests class --out {out}");
        desk.run(&command).exits(0).says("earlier-2");
        assert_eq!(names.map(|name| desk.read(&format!("{out}/earlier-2/{name}"))), before);
        assert_eq!(desk.read(&format!("{out}/earlier/own.txt")), "mine");
        assert!(desk.read(&format!("{out}/feedback/Bia.txt")).contains("Score: 100"));
        assert_eq!(desk.run(&command).exits(0).stderr, "");
    }
}
