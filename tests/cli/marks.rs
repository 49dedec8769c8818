//! Marking policies, subtasks, and what goes back to Moodle.

use crate::support::{Desk, SUM_C, SUM_PY, column, needs};

const POLICY: &str = "marking:
  max_grade: 10
  layout_penalty: 50
  groups:
    - {name: small, tests: 's*', points: 30}
    - {name: large, tests: [l1, l2], points: 70, all_or_nothing: true, hidden: true}
";

fn class() -> Desk {
    let desk = Desk::new();
    for (name, a) in [("s1", 1), ("s2", 2), ("s3", 3), ("l1", 777_001), ("l2", 888_002)] {
        desk.write(&format!("p/{name}.in"), format!("{a} 1\n")).write(&format!("p/{name}.ans"), format!("{}\n", a + 1));
    }
    let read = "a, b = map(int, input().split())\n";
    let programs = [
        ("Ana_Lia", SUM_PY.to_owned()),
        ("Bia", format!("{read}print(a + b if a != 888000 + 2 else a)\n")),
        ("Caio", format!("{read}print(a + b, '')\n")),
        ("Davi", format!("{read}print('<b>' if a == 2 else a + b)\n")),
        ("Eva", String::new()),
    ];
    for (id, (name, source)) in (11..).zip(programs) {
        desk.write(&format!("class/{name}_{id}_assignsubmission_file_/a.py"), source);
    }
    desk.write("p/gabarito.yaml", POLICY);
    desk
}

#[test]
fn a_policy_gives_the_grade_and_hides_what_it_should() {
    needs!("python3");
    let desk = class();
    desk.run("grade p class --out out").exits(0);
    let sheet = desk.read("out/grades.csv");
    assert_eq!([column(&sheet, 2), column(&sheet, 9)], [["100", "30", "50", "90", ""], ["10", "3", "5", "9", ""]]);
    for ending in ["txt", "html"] {
        let feedback = desk.read(&format!("out/feedback/Bia.{ending}"));
        assert!(
            feedback.contains("large: 0 of 70 (1/2 tests, wrong answer, all or nothing, hidden)")
                && feedback.contains("Grade: 3 of 10"),
            "{feedback}"
        );
        assert!(!feedback.contains("888002") && !feedback.contains("888003"));
    }
    let page = desk.read("out/feedback/Davi.html");
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && page.contains("class=\"marked\""));
    assert_eq!(desk.read("out/sources/Ana_Lia/a.py"), SUM_PY);
    desk.browse("out/overview.html");
    desk.write("p/gabarito.yaml", POLICY.replace("l2", "l3"))
        .run("grade p class --out out")
        .exits(2)
        .says("unlike \"l3\"");
}

#[test]
fn the_generated_tests_weigh_only_what_their_group_does() {
    needs!("python3");
    let desk = Desk::with_sum();
    desk.write("sum/input.format", "1..1000 2..1000\n")
        .write("sum/submissions/accepted/a.py", SUM_PY)
        .write("class/ana.py", "print(3 if input() == '1 2' else 0)\n");
    desk.write("sum/gabarito.yaml", "marking:\n  groups:\n    - {tests: '*', points: 9}\n    - {generated: true, points: 1, all_or_nothing: true}\n");
    desk.run("grade sum class --out out")
        .exits(0)
        .says("This input breaks 1 of the programs that pass your tests: ana");
    assert_eq!(column(&desk.read("out/grades.csv"), 2), ["90"]);
    desk.run("check sum class/ana.py --input out/suggested-tests/1.in").exits(1);
}

#[test]
fn moodle_s_worksheet_is_filled_in_either_language() {
    needs!("python3");
    let desk = class();
    const NAMES: [(u32, &str); 5] = [(12, "Bia"), (14, "Davi"), (15, "Eva"), (111, "Ivo"), (11, "Ana Lia")];
    let sheets = [
        (
            "\u{FEFF}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"\n",
            "Participant",
            "20.00",
            ["6.00", "18.00", "", "", "20.00"],
        ),
        (
            "Identificador,\"Nome completo\",Nota,\"Nota máxima\",\"Última modificação (nota)\",\"Comentários de feedback\"\r\n",
            "Participante",
            "2,50",
            ["0,75", "2,25", "", "", "2,50"],
        ),
    ];
    for (headings, word, maximum, grades) in sheets {
        let rows: String =
            NAMES.map(|(id, name)| format!("\"{word} {id}\",\"Souza, {name}\",,\"{maximum}\",-,\n")).concat();
        desk.write("sheet.csv", format!("{headings}{rows}"))
            .run("grade p class --out out --worksheet sheet.csv")
            .exits(0)
            .says("no row for: Caio");
        let (before, after) = (desk.read("sheet.csv"), desk.read("out/worksheet.csv"));
        assert_eq!(column(&after, 2), grades);
        assert!([0, 1, 3, 4].iter().all(|&index| column(&after, index) == column(&before, index)));
        assert!(column(&after, 5)[1].contains("&lt;b&gt;") && column(&after, 5)[2].is_empty());
    }
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    assert_eq!((zip.len(), zip.file_names().next()), (3, Some("Ana Lia_11_assignsubmission_file_feedback.html")));
    desk.write("sheet.csv", "Identifier,Grade,Maximum grade\nParticipant 99,,10\n");
    assert!(!desk.run("grade p class --out out --worksheet sheet.csv").exits(0).stdout.contains("Upload"));
    desk.write("sheet.csv", "sep=;\r\nIdentifier;Grade;Maximum grade\r\nParticipant 11;;10\r\n")
        .run("grade p class --out out --worksheet sheet.csv")
        .exits(0);
    assert_eq!(desk.read("out/worksheet.csv"), "\u{FEFF}Identifier;Grade;Maximum grade\nParticipant 11;10,00;10\n");
    desk.write("sheet.csv", "Identifier,Grade,Scale\n")
        .run("grade p class --out new --worksheet sheet.csv")
        .exits(2)
        .says("Maximum grade");
}

#[test]
fn a_course_s_flags_and_drivers_apply() {
    needs!("gcc", "python3");
    let desk = Desk::with_sum();
    desk.write("main.c", "int add(int a, int b) { return a + b; }\n")
        .write("my add.py", "def add(a, b):\n    return a + b\n");
    let bare = desk.run("check sum main.c").exits(1).says("no `main`");
    assert!(!bare.stdout.contains("undefined reference"));
    desk.write("sum/driver.py", "from solution import add\nprint(add(*map(int, input().split())))\n")
        .write("sum/gabarito.yaml", "driver: [driver.c, driver.py]\n");
    for lead in ["int add(int, int);\n", "#include \"solution.c\"\n"] {
        desk.write("sum/driver.c", lead.to_owned() + &SUM_C.replace("a + b", "add(a, b)"))
            .run("check sum main.c --runs 0")
            .exits(0);
    }
    assert_eq!(desk.json(&["check", "sum", "my add.py", "--runs", "0"])["verdict"], "accepted");
    desk.run("check sum sum.c").exits(1).says("`add` is not known");
    desk.write("sum/gabarito.yaml", "compiler_flags:\n  c: -Wall -Werror -Wno-unused-result\n")
        .run("check sum sum.c --runs 0")
        .exits(0);
    desk.write("idle.c", SUM_C.replace("int a", "int idle, a"))
        .run("check sum idle.c")
        .exits(1)
        .says("unused variable");
}

#[test]
fn subtasks_get_their_points_in_each_layout() {
    needs!("python3");
    let desk = Desk::new();
    for (problem, folder, answer) in
        [("obi", "", "sol"), ("old", "data/secret/", "ans"), ("new", "data/secret/", "ans")]
    {
        for (name, a) in [("1/1", 1), ("1/2", 2), ("2/1", 3), ("2/2", 4), ("3/1", 1)] {
            desk.write(&format!("{problem}/{folder}{name}.in"), format!("{a}\n"))
                .write(&format!("{problem}/{folder}{name}.{answer}"), format!("{a}\n"));
        }
    }
    desk.write("a.py", "print(min(3, int(input())))\n")
        .run("check obi a.py")
        .exits(1)
        .says("✓ subtask 1: 2/2 tests ✗ subtask 2: 1/2 tests");
    desk.write("obi/enunciado.txt", "Subtarefa 1 (20 pontos)\nSubtarefa 2 (50 pontos)\nSubtarefa 3 (30 pontos)\n");
    desk.write("old/problem.yaml", "type: scoring\n")
        .write("old/data/testdata.yaml", "on_reject: continue\n")
        .write("new/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
    for (group, points) in [(1, 20), (2, 50), (3, 30)] {
        desk.write(
            &format!("old/data/secret/{group}/testdata.yaml"),
            format!("accept_score: {points}\ngrader_flags: min\n"),
        );
        desk.write(&format!("new/data/secret/{group}/test_group.yaml"), format!("max_score: {points}\n"));
    }
    let points = |problem| desk.json(&["check", problem, "a.py"])["mark"]["points"].as_f64().unwrap();
    assert_eq!(["obi", "old", "new"].map(points), [50.0; 3]);
    desk.write(
        "obi/enunciado.txt",
        [10, 70, 20].map(|points| format!("Para um conjunto de casos de testes valendo {points} pontos\n")).concat(),
    );
    assert_eq!(points("obi"), 30.0);
    desk.write("old/submissions/accepted/a.py", "print(input())\n")
        .write("old/submissions/accepted/b.py", desk.read("a.py"))
        .run("audit old")
        .exits(1)
        .says("b.py: gets WA");
    desk.write("old/data/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept\n")
        .run("audit old")
        .exits(0);
    desk.write("new/data/secret/3/test_group.yaml", "max_score: 30\nrequire_pass: secret/2\n");
    assert_eq!(points("new"), 20.0);
    desk.write("new/data/secret/2/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n");
    desk.write("new/output_validator/v.py", "import sys\nif input() != open(sys.argv[2]).read().strip(): sys.exit(43)\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\nsys.exit(42)\n");
    assert_eq!(points("new"), 32.5);
}

#[test]
fn a_fault_in_the_course_s_setup_gives_nobody_a_zero() {
    needs!("gcc", "python3", "javac");
    let desk = Desk::with_sum();
    let driver = "int add(int, int);\n".to_owned() + &SUM_C.replace("a + b", "add(a, b)");
    desk.write("sum/driver.c", &driver).write("sum/driver.py", "from solucao import add\n").write(
        "sum/Driver.java",
        "public class Driver { public static void main(String[] s) { java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(Sum.add(in.nextInt(), in.nextInt())); } }",
    );
    let function = "int add(int a, int b) { return a + b; }\n";
    desk.write("class/ana/add.c", function).write("class/ana/driver.c", driver.replace('\n', "\r\n"));
    desk.write("class/bia/Sum.java", format!("package list;\npublic class Sum {{ static {function} }}"));
    desk.write("class/caio.py", "def add(a, b):\n    return a + b\n").write("class/davi.cpp", function);
    desk.write("sum/gabarito.yaml", "driver: [driver.c, driver.py, Driver.java]\n");
    desk.run("grade sum class --out out").exits(0).says("tries the one for").says("'solucao'").says("one in C++");
    assert_eq!(column(&desk.read("out/grades.csv"), 2), ["100", "100", "", ""]);

    desk.write("sum/gabarito.yaml", "compiler_flags: {c: -std=c98}\n");
    desk.run("check sum sum.c").exits(2).says("compiler_flags");
    desk.write("sum/gabarito.yaml", "driver: driver.c\n")
        .write("sum/driver.c", driver.replace("return", "retrun") + "}");
    desk.write("sum/submissions/accepted/a.c", function)
        .run("grade sum class --out new")
        .exits(2)
        .says("nobody was graded");
}

#[test]
fn slips_that_would_change_marks_or_show_hidden_tests_are_named() {
    needs!("python3");
    let desk = class();
    let audit = |policy: String| desk.write("p/gabarito.yaml", policy).run("audit p");
    audit(POLICY.replace("'s*'", "'*1'")).says("more than one group, and count in each: l1").says("may show them: s2");
    audit(POLICY.replace("points: 30", "points: 2,5")).exits(2).says("such as 10 or 2.5");
    audit(POLICY.replace(": 50", ": 50%")).exits(2).says("layout_penalty").says("a plain number");
    desk.write("p/gabarito.yaml", POLICY).run("export p --to vpl --out a.cases").says("the hidden tests (2)");
    desk.write("p/a.cases", desk.read("a.cases")).run("audit p/a.cases").says("gabarito.yaml is not read");

    let sheet = "Identifier;Full name;Grade;Maximum grade\nParticipant 11;Lia, Ána;8;10\nParticipant 12;Zeca;;5\n";
    let graded = desk.write("sheet.csv", sheet).run("grade p class --out out --worksheet sheet.csv");
    graded.exits(0).says("at the number of: Bia,").says("that Moodle has for: Ana");
    assert!(desk.read("out/worksheet.csv").ends_with("Zeca;;5\n"));
    std::fs::rename(desk.path("p/gabarito.yaml"), desk.path("p/gabarito.yaml.txt")).unwrap();
    desk.run("grade p class --out out").says("rename it to gabarito.yaml").says("moved to");
}

#[test]
fn shrinking_never_ends_at_a_hidden_test() {
    needs!("python3");
    let desk = class();
    desk.write("p/input.format", "0..1e6 0..9\n").write("p/submissions/accepted/a.py", SUM_PY);
    desk.write("one/ana.py", "print(-1)\n");
    let shows_zeros = || {
        desk.run("grade p one --out out").exits(0);
        desk.read("out/feedback/ana.txt").contains("\n  0 0 ")
    };
    assert!(shows_zeros());
    desk.write("p/l1.in", "0 0\n").write("p/l1.ans", "0\n");
    assert!(!shows_zeros());
}
