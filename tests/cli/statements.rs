//! From a pasted statement, or from what lies beside a solution.

use crate::support::{Desk, SUM_C, SUM_PY, needs, ran};

/// A statement as each judge's page copies, and a line that its draft must have.
const PAGES: [(&str, &str); 5] = [
    (
        "beecrowd | 9999\nSoma\nTimelimit: 2\nEntrada\nUm inteiro N (1 ≤ N ≤ 1000) e N valores.\n\nSaída\nA soma.\n\n\
         Exemplo de Entrada\tExemplo de Saída\n3\n1 2 4\n\n7\n\n2\n5 6\n\n11\n",
        "n: 1..1000",
    ),
    (
        "A. Sum\ntime limit per test2 seconds\nmemory limit per test256 megabytes\ninputstandard input\n\
         outputstandard output\nInput\nAn integer n (1≤n≤2⋅105), then the values (0≤ai≤109).\nOutput\nThe sum.\n\
         Examples\nInputCopy\n3\n1 2 4\nOutputCopy\n7\nInputCopy\n2\n5 6\nOutputCopy\n11\nNote\nAdd them.\n",
        "[n] 0..1000000000",
    ),
    (
        "SOMA - Soma\nEntrada\nN, de até 50, e N valores.\nExemplo\nEntrada:\n3\n1 2 4\n\nSaída:\n7\n\
         Entrada:\n2\n5 6\nSaída:\n11\nAdded by:\tnobody\nTime limit:\t2s\n",
        "..50",
    ),
    (
        "Soma\nTempo limite: 2 s\nRestrições\n• 1 ≤ N ≤ 10^5\n• −100 ≤ Xi ≤ 100\nExemplo de entrada 1\n3\n1 2 4\n\
         Exemplo de saída 1\n7\n\nNeste exemplo os três valores são somados um a um.\n\
         Exemplo de entrada 2\n2\n5 6\nExemplo de saída 2\n11\n",
        "[n] -100..100",
    ),
    (
        r#"{"name": "Sum", "timeLimit": 2000, "memoryLimit": 256, "tests":
            [{"input": "3\n1 2 4\n", "output": "7\n"}, {"input": "2\n5 6\n", "output": "11\n"}]}"#,
        "[n] 1..6",
    ),
];

#[test]
fn a_page_gives_its_examples_its_limit_and_a_draft() {
    for (page, line) in PAGES {
        let desk = Desk::new();
        desk.write("page.txt", page.replace('\n', "\r\n")).run("new p --from page.txt").exits(0).says("2 examples");
        let texts = ["1.in", "1.ans", "2.in", "2.ans"].map(|name| desk.read(&format!("p/example{name}")));
        assert_eq!(texts, ["3\n1 2 4\n", "7\n", "2\n5 6\n", "11\n"], "{page}");
        assert!(desk.read("p/gabarito.yaml").contains("time_limit: 2\n"), "{page}");
        assert!(desk.read("p/input.format").contains(line), "{}", desk.read("p/input.format"));
        desk.run("gen p").exits(0).says("is a draft");
        desk.run("validate p p/example1.in").exits(0).says("is a draft");
    }
}

#[test]
fn what_cannot_be_read_is_said_and_nothing_is_written() {
    let desk = Desk::new();
    let pages = [
        ("Soma\nSome dois números.\n", "no example was found"),
        ("%PDF-1.4\nnothing more", "this PDF cannot be read"),
        (r#"{"interactive": true, "tests": []}"#, "interactive"),
        ("{ oops", "not Competitive Companion's JSON"),
    ];
    for (page, words) in pages {
        desk.write("page.txt", page).run("new p --from page.txt").exits(2).says(words);
        assert!(!desk.path("p").exists());
    }
}

const CRASHES: &str = "n = int(input())\nv = input().split()\nprint(sum(map(int, v)) + 0 * int(v[1]))\n";

#[test]
fn a_draft_gives_a_suspect_until_its_mark_is_gone() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("page.txt", PAGES[0].0).write("a.py", CRASHES).run("new p --from page.txt").exits(0);
    let result = desk.json(&["check", "p", "a.py"]);
    assert!(result["verdict"] == "accepted" && result["failure"].is_null(), "{result}");
    assert_eq!((&result["suspect"]["input"], &result["suspect"]["expected"]), (&"1\n1\n".into(), &"".into()));
    let shown = desk.run("check p a.py").exits(0).says("? Passes the examples, but crashes").says("a.py:3");
    assert!(!shown.stdout.contains("Accepted"));
    desk.write("class/a.py", CRASHES).run("grade p class --out out").exits(0).says("1 Accepted");

    desk.write("p/input.format", desk.read("p/input.format").split_once('\n').unwrap().1);
    desk.run("check p a.py").exits(1).says("Runtime error").says("If the statement promises more");
    desk.run("check p a.py --input a.fail.in").exits(1);
    desk.write("three.txt", "3\n2 2 2\n").run("check p a.py --input three.txt").exits(0).says("not judged. It is: 6");
}

#[test]
fn a_time_limit_that_nobody_stated_gives_only_a_suspect() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("sum/input.format", "a: 1..9  b: 1..9\n");
    desk.write("a.c", SUM_C.replace("printf", "for (volatile int i = 0; a == 1 && b == 1;) i++; printf"));
    desk.run("check sum a.c --shrink-time 0").exits(0).says("runs out of time").says("states no limit");
    desk.run("check sum a.c --shrink-time 0 --time-limit 0.1").exits(1).says("Time limit exceeded");
}

#[test]
fn the_problem_may_lie_beside_the_solution() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.py", SUM_PY).run("check a.py").exits(2).says("into a.txt");
    desk.write("a.txt", "Example\nInput\n1 2\nOutput\n3\n").run("check a.py").exits(0).says("No fault found yet");
    desk.write("b.py", "").write("b.in", "1\n").write("b.out", "9\n").run("check a.py").exits(0);
    desk.write("tests/1.in", "2 2\n")
        .write("tests/1.out", "5\n")
        .run("check a.py")
        .exits(1)
        .says("Rerun: gabarito check a.py");
    let record = r#"{"name": "a", "tests": [{"id": 1, "input": "4 4", "output": "8"}]}"#;
    desk.write(".cph/.a.py_0123.prob", record).run("check a.py").exits(0).says(".a.py_0123.prob");
}

#[test]
fn with_no_validator_the_test_keeps_the_verdict_and_a_smaller_input_is_the_suspect() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "5\n30 80 20 70 10").write("p/1.out", "80\n");
    desk.write("a.py", "input()\nprint(input().split()[0])")
        .write("right.py", "input()\nprint(max(map(int, input().split())))");
    let result = desk.json(&["check", "p", "a.py", "--against", "right.py"]);
    assert_eq!(result["failure"]["input"], "5\n30 80 20 70 10");
    assert_eq!((&result["verdict"], &result["suspect"]["input"]), (&"wrong_answer".into(), &"2\n1 2".into()));
}

#[test]
fn a_difference_only_far_beyond_the_tests_is_a_note() {
    needs!("gcc", "python3");
    let result = Desk::with_sum().json(&["check", "sum", "sum.c", "--against", "sum.py"]);
    assert!(result["suspect"].is_null() && result["findings"][0]["code"] == "far-values", "{result}");
}

#[test]
fn a_case_that_depends_on_the_one_before_is_a_note() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("p/1.in", "2\n1 2\n5 6\n").write("p/1.out", "2\n6\n");
    desk.write(
        "a.py",
        "m = 0\nfor _ in range(int(input())):\n    m = max(m, *map(int, input().split()))\n    print(m)",
    );
    desk.run("check p a.py").exits(0).says("something is kept from one to the next");
}

#[test]
fn outputs_are_not_cut_at_a_word_or_a_blank_line_of_their_own() {
    let table = |output: &str, cells: &str| {
        format!("Troco\nEntrada\nValores.\nSaída\n{output}\nExemplo de Entrada\tExemplo de Saída\n{cells}")
    };
    let pages = [
        (
            table("As notas.", "7\n\nNOTAS:\n1 nota(s) de R$ 5\n\n2\n\nNOTAS:\n0 nota(s) de R$ 5\n"),
            "7",
            "NOTAS:\n1 nota(s) de R$ 5",
        ),
        (table("A média.", "-3\n9\n\nnota invalida\nNota: 9\n"), "-3\n9", "nota invalida\nNota: 9"),
        (table("Deixe uma linha em branco.", "2\n3\n1\n0\n\n1 2\n\n1 2 3\n\n1\n"), "2\n3\n1\n0", "1 2\n\n1 2 3\n\n1"),
        ("Entrada\nUm valor.\nSaída\nO dobro.\nEntrada\n2\nSaída\n4\nNota\nBasta somar o valor.\n".into(), "2", "4"),
    ];
    for (page, input, answer) in pages {
        let desk = Desk::new();
        desk.write("page.txt", &page).run("new p --from page.txt").exits(0);
        assert_eq!(
            [desk.read("p/example1.in"), desk.read("p/example1.ans")],
            [input, answer].map(|text| format!("{text}\n"))
        );
    }
    let unclear = table("Deixe uma linha em branco.", "2\n\n1\n\n2\n\n3\n");
    Desk::new().write("page.txt", unclear).run("new p --from page.txt").exits(0).says("(in doubt)");
}

#[test]
fn a_draft_follows_the_statement_s_words() {
    let cases = [
        ("A entrada termina quando um valor negativo for lido.", "34\n56\n44\n23\n-2", "until \"-2\""),
        ("Leia senhas até que ela seja 2002.", "2200\n1020\n2002", "until \"2002\""),
        ("Um inteiro N, e depois N-1 inteiros.", "5\n1 1 2 4", "[n-1]"),
        ("Leia T, o número de casos. Cada um tem N (0 ≤ N ≤ 60).", "3\n0\n4\n2", "  n: 0..60"),
        ("Vários casos, até EOF. Cada um tem um inteiro ímpar L (7 ≤ L ≤ 99).", "7\n13", "require l % 2 == 1"),
        ("Cada linha tem POE, TIRA ou TROCA e Q (0 ≤ Q ≤ 20). Termina com FECHA.", "POE 5\nTIRA 2\nFECHA", "\"TROCA\""),
        ("K e S (2 ≦ K ≦ 25, 0 ≤ S ≤ 3K).", "2 2", "s: 0..3*k"),
        ("Constraints\n1 ≤ M ≤ N ≤ 50\nInput\nN M", "9 4", "n: 1..50  m: 1..n"),
        ("Constraints\n1 \\leq |S| \\leq 300\n0 \\leq K \\leq |S|\nInput\nS\nK", "abcde\n1", "k: 0..len(s)"),
        ("Dois números P (0 ou 1) e R (0 ou 1).", "1 0", "r: \"0\"|\"1\""),
        ("Leia seis valores.", "7\n-5\n6\n3\n4\n12", "repeat 6:"),
        ("N (1 ≤ N ≤ 900) e N inteiros distintos.", "4\n-3 8 0 5", "[n] -8..2000 distinct"),
        ("N (1 ≤ N ≤ 9), e depois 2^N inteiros.", "3\n5 1 2 4 9 9 7 3", "[2^n]"),
        ("N e Q, e Q linhas com X (1 ≤ X ≤ N).", "5 4\n1 2 9\n2 4\n1 3 7\n2 1", "\"2\" 1..n"),
        ("A line of up to 500 characters.", "hello big world", "length 1..500"),
        ("Two unsigned integers of up to 4 digits.", "123 45", "1..9999"),
        ("N words, of from 1 to 100 characters.", "2\nword\nlonger", "{1,100}"),
    ];
    for (words, input, line) in cases {
        let desk = Desk::new();
        desk.write("page.txt", format!("Title\n{words}\nSample Input\n{input}\nSample Output\n1\n"));
        desk.run("new p --from page.txt").exits(0);
        assert!(desk.read("p/input.format").contains(line), "{}", desk.read("p/input.format"));
    }
}

#[test]
fn a_guess_that_lacks_the_end_of_the_input_accuses_nobody() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "a.txt",
        "Echo\nSample Input\n1\n2\n88\n42\n99\nSample Output\n1\n2\n88\n\nPrint a blank line at the end of it all.\n",
    );
    let result =
        desk.write("a.py", "while (n := int(input())) != 42:\n    print(n)\nprint()\n").json(&["check", "a.py"]);
    let codes: Vec<_> = result["findings"].as_array().unwrap().iter().map(|finding| &finding["code"]).collect();
    assert!(result["suspect"].is_null(), "{result}");
    assert_eq!(codes, ["final-blank-line", "guess-lacks-end", "guessed-format"]);
}

#[test]
fn a_small_change_is_tried_on_guessed_inputs_too() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("a.c", SUM_C.replace("a + b", "a * b + 1"));
    desk.write("right.c", SUM_C.replace("a + b", "a * b - 1")).write("p/1.in", "3 4\n").write("p/1.ans", "11\n");
    assert_eq!(desk.json(&["check", "p", "a.c", "--against", "right.c"])["findings"][0]["code"], "small-change");
}

#[test]
fn a_slow_program_is_spared_most_new_inputs_but_not_the_largest() {
    needs!("python3");
    let check = |last_line: &str| {
        let desk = Desk::new();
        let source = format!("import time\nn = int(input())\nv = input().split()\ntime.sleep(0.6)\n{last_line}\n");
        desk.write("a.txt", PAGES[0].0).write("a.py", source);
        // On two cores, all the inputs would take twice the time that there is.
        let mut command = desk.command(&["check", "a.py", "--shrink-time", "0", "--json"]);
        serde_json::from_str::<serde_json::Value>(&ran(command.env("RAYON_NUM_THREADS", "2")).exits(0).stdout).unwrap()
    };
    let (right, wrong) = std::thread::scope(|scope| {
        let wrong = scope.spawn(|| check("print(sum(map(int, v)) // (n < 1000))"));
        (check("print(sum(map(int, v)))"), wrong.join().unwrap())
    });
    assert!(right["suspect"].is_null() && right["runs"].as_u64().unwrap() < 100, "{right}");
    assert!(right["notes"].to_string().contains("add --runs 100"), "{right}");
    assert!(wrong["suspect"]["input"].as_str().unwrap().starts_with("1000\n"), "{wrong}");
}
