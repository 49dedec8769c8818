//! Reading the examples of pages of every kind, and what comes of those that stay in doubt.

use crate::support::{Desk, SUM_PY, needs};

const EXAMPLES: [&str; 4] = ["3\n1 2 4\n", "7\n", "2\n5 6\n", "11\n"];

fn examples(desk: &Desk, problem: &str) -> [String; 4] {
    ["1.in", "1.ans", "2.in", "2.ans"].map(|name| desk.read(&format!("{problem}/example{name}")))
}

#[test]
fn markup_and_labels_give_certain_examples() {
    let pages = [
        "<!DOCTYPE html><h1>Soma</h1><script>alert(1)</script><h2>Entrada</h2><p>N (1 &le; N &le; 10<sup>5</sup>).</p>\
         <table><tr><td>Exemplo de Entrada</td><td>Exemplo de Saída</td></tr><tr><td><p>3<br>1 2 4</p></td><td>7</td></tr>\
         <tr><td><p>2</p><p>5 6</p></td><td>11</td></tr></table><p>Maratona de 2020</p>",
        "<h3>Entrada</h3><p>N (1 ≤ N ≤ 10<sup>5</sup>).</p><h3>Exemplos</h3>\
         <table><tr><td><b>Entrada</b><pre>3\n1 2 4</pre></td><td><b>Saída</b><pre>7</pre></td></tr></table>\
         <table><tr><td><b>Entrada</b><pre>2\n5 6</pre></td><td><b>Saída</b><pre>11</pre></td></tr></table>",
        "# Soma\n\n## Entrada\n\n$N$ ($1 \\le N \\le 10^5$).\n\n| Entrada | Saída |\n|---|---|\n| 3<br>1 2 4 | 7 |\n| 2<br>5 6 | 11 |\n",
        "# Sum\n\n## Input\n\nN (1 ≤ N ≤ 10⁵).\n\n## Sample Input 1\n```\n3\n1 2 4\n```\n## Sample Output 1\n```\n7\n```\nAdd all.\n\n\
         ## Sample Input 2\n```\n2\n5 6\n```\n## Sample Output 2\n```\n11\n```\n",
        "Sum\nInput\nN (1 ≤ N ≤ 105).\nSample Input 1\n3\n1 2 4\nSample Output 1\n7\nThe sum of the three values is 7.\n\n\
         Sample Input 2\n2\n5 6\nSample Output 2\n11\n",
        "Soma\nEntrada\nN (1 ≤ N ≤ 105).\nExemplo de Entrada\tExemplo de Saída\n3\n1 2 4\n\n7\n\n2\n5 6\n\n11\n\nMaratona de Programação 2020\n",
    ];
    for page in pages {
        let desk = Desk::new();
        desk.write("page", page)
            .run("new p --from page")
            .exits(0)
            .says("- 2 examples.")
            .says("N, an integer from 1 to 100000");
        assert_eq!(examples(&desk, "p"), EXAMPLES, "{page}");
        assert!(!desk.read("p/statement.md").contains("alert"));
    }
}

/// A PDF of one page, with each text at its place.
fn pdf(texts: &[(u32, u32, &str)]) -> String {
    let stream: String = texts.iter().map(|(x, y, text)| format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n")).collect();
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        "<</Type/Pages/Kids[3 0 R]/Count 1>>".into(),
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>".into(),
        format!("<</Length {}>>stream\n{stream}\nendstream", stream.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".into(),
    ];
    let mut file = "%PDF-1.4\n".to_owned();
    let mut index = "xref\n0 6\n0000000000 65535 f \n".to_owned();
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{index}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF", file.len())
}

#[test]
fn a_pdf_is_read_cell_by_cell_and_one_with_no_text_is_refused() {
    let desk = Desk::new();
    let heading = [(50, 700, "Sum"), (50, 660, "Sample Input"), (300, 660, "Sample Output")];
    let rows =
        [(50, 646, "3"), (50, 634, "1 2 4"), (300, 646, "7"), (50, 620, "2"), (50, 608, "5 6"), (300, 620, "11")];
    desk.write("page.pdf", pdf(&[&heading[..], &rows].concat()))
        .run("new p --from page.pdf")
        .exits(0)
        .says("2 in doubt");
    assert_eq!(examples(&desk, "p"), EXAMPLES);
    desk.write("scan.pdf", pdf(&[])).run("new q --from scan.pdf").exits(2).says("has no text");
}

#[test]
fn a_page_past_a_limit_is_refused() {
    let desk = Desk::new();
    desk.write("long.txt", "word\n".repeat(1 << 20)).run("new p --from long.txt").exits(2).says("up to 4 MiB");
    desk.write("deep.html", "<div>".repeat(50_000) + "</div>").run("new p --from deep.html").exits(2).says("tags");
}

#[test]
fn a_list_becomes_a_folder_of_problems() {
    let desk = Desk::new();
    let list = "Problema A: Soma\nExemplo de entrada\n1 2\nExemplo de saída\n3\n\nProblema B: Dobro\nExemplo de entrada\n4\nExemplo de saída\n8\n";
    desk.write("a.txt", list).run("new list --from a.txt").exits(0).says("has 2 problems");
    assert_eq!(
        ["a-soma", "b-dobro"].map(|name| desk.read(&format!("list/problema-{name}/example1.ans"))),
        ["3\n", "8\n"]
    );
    desk.write("a.py", SUM_PY).run("check a.py").exits(2).says("Which is yours?").says("Problema B: Dobro");
}

#[test]
fn a_doubtful_example_gives_a_suspect_and_no_mark() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "1 2\n").write("p/1.ans", "3\n").write("p/2.in", "2 2\n").write("p/2.ans", "4\nThanks\n");
    desk.write("class/a.py", SUM_PY).run("check p class/a.py").exits(1);
    desk.write("p/gabarito.yaml", "doubtful: [2.in]\n");
    desk.run("check p class/a.py").exits(0).says("? It prints something else on 2.in").says("output in 2.ans");
    desk.run("check p class/a.py --input p/2.in").exits(0).says("read wrongly");
    desk.run("grade p class --out out").exits(0).says("1 Accepted");
}

#[test]
fn a_doubtful_cut_is_settled_by_what_the_program_reads() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/gabarito.yaml", "doubtful: [a]\n").write("p/a.in", "3\n").write("p/a.ans", "5\n8\n1\n1\n2\n");
    let suspect = |source: &str| desk.write("a.py", source).json(&["check", "p", "a.py"])["suspect"].clone();
    assert!(suspect("print(int(input()) + int(input()))").is_null());
    assert_eq!(suspect("print(int(input()) * int(input()))")["expected"], "5\n8\n1\n1\n2\n");
    assert!(!suspect("print(2)").is_null());
}

#[test]
fn dots_in_an_example_stand_for_what_is_left_out() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.txt", "Pares\nEntrada\nNão há entrada.\nExemplo de Entrada\tExemplo de Saída\n2\n4\n...\n10\n");
    let suspect = |last: u32| {
        desk.write("a.py", format!("print(*range(2, {last}, 2), sep='\\n')")).json(&["check", "a.py"])["suspect"]
            .clone()
    };
    assert!(suspect(11).is_null() && !suspect(10).is_null());
    desk.write("a.txt", "Soma\nExemplo de Entrada\n1\n2\n...\nExemplo de Saída\n5050\n");
    desk.run("check a.py").exits(2).says("type it out in full");
}

#[test]
fn values_of_which_the_statement_is_silent_give_a_question() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("right.py", "print(abs(int(input())))").write("a.py", "print(int(input()))");
    let suspect = |bounds: &str| {
        desk.write(
            "a.txt",
            format!("Módulo\nEntrada\nUm inteiro X{bounds}.\nExemplo de Entrada\n7\nExemplo de Saída\n7\n"),
        );
        desk.json(&["check", "a.py", "--against", "right.py"])["suspect"].clone()
    };
    let open = suspect("");
    assert!(open["input"] == "-1\n" && open["doubt"].as_str().unwrap().starts_with("Can X be negative?"), "{open}");
    assert!(suspect(" positivo").is_null() && suspect(" (0 ≤ X ≤ 9)").is_null());
}

#[test]
fn a_guess_that_is_laid_out_unlike_the_tests_accuses_nobody() {
    needs!("python3");
    let optional = Desk::new();
    optional.write("p/1.in", "9 8\n2\n").write("p/1.ans", "19\n").write("p/2.in", "1 2\n").write("p/2.ans", "3\n");
    optional.write("a.py", "t = sum(map(int, input().split()))\nprint(t + int(input()) if t > 12 else t)");
    let unended = Desk::new();
    unended.write("p/1.in", "abc").write("p/1.ans", "3\n").write("p/2.in", "hello").write("p/2.ans", "5\n");
    unended.write("p/submissions/accepted/b.py", "print(len(open(0).read()))").write("a.py", "print(len(input()))");
    for desk in [optional, unended] {
        let result = desk.json(&["check", "p", "a.py"]);
        assert!(result["suspect"].is_null() && result["runs"].as_u64().unwrap() > 10, "{result}");
    }
}

#[test]
fn the_exercises_own_statements_give_inputs_that_they_accept() {
    for exercise in ["aeroporto", "baralho", "camisetas"] {
        for language in ["en", "pt"] {
            let desk = Desk::new();
            let page = desk.run(&format!("show {exercise} --lang {language}")).exits(0).stdout;
            desk.write("page.txt", page).run("new p --from page.txt").exits(0);
            let is_valid = |seed: &usize| {
                let input =
                    desk.run(&format!("gen p --seed {seed} --size {}", ["small", "medium"][seed % 2])).exits(0).stdout;
                desk.write("input", input).command(&["validate", exercise, "input"]).output().unwrap().status.success()
            };
            assert!((0..10).filter(is_valid).count() >= 9, "{}", desk.read("p/input.format"));
        }
    }
}

#[test]
fn what_the_program_reads_is_evidence_for_the_shape() {
    needs!("python3");
    let closed = Desk::new();
    closed.write("p/1.in", "8\n3\n5\n9\n12\n6\n77\n").write("p/1.ans", "8\n3\n5\n9\n12\n6\n");
    closed.write("a.py", "while (n := int(input())) != 77:\n    print(n + 0 // (n - 11))\n");
    assert_eq!(closed.json(&["check", "p", "a.py"])["suspect"]["input"], "11\n77\n");

    let mixed = Desk::new();
    mixed.write("p/1.in", "2.5\n1\n3.5\n4\n1.5\n2\n").write("p/1.ans", "2.5\n1\n3.5\n4\n1.5\n2\n");
    mixed.write(
        "a.py",
        "for nth, line in enumerate(open(0)):\n    print(int(line.strip()) if nth % 2 else float(line))\n",
    );
    let result = mixed.json(&["check", "p", "a.py"]);
    assert!(result["suspect"].is_null(), "{result}");
}
