//! Mistakes of logic: the search for a mend in each language, and what is said of it.

use super::{LIST, Tests, desk, explains};
use crate::support::{Desk, can_run, needs};

const MENDED: &str = "cause small-change";
const LEAST: Tests<'_> = &[("3\n4 -5 6", "-5"), ("2\n7 3", "3"), ("3\n2 8 9", "2"), ("1\n5", "5")];
/// Where a value is in a list, or -1.
const PLACES: Tests<'_> = &[
    ("find(4, [4, 5])", "0"),
    ("find(5, [4, 5])", "1"),
    ("find(9, [1, 2, 9])", "2"),
    ("find(3, [1])", "-1"),
    ("find(3, [])", "-1"),
];
const EVENS: Tests<'_> = &[
    ("f([1, 3, 2])", "[2]"),
    ("f([2, 4])", "[2, 4]"),
    ("f([5, 7, 9, 8])", "[8]"),
    ("f([6, 1, 1])", "[6]"),
    ("f([1, 1])", "[]"),
];

/// A problem whose tests are Python calls.
fn with_driver(tests: Tests<'_>) -> Desk {
    let desk = desk(tests);
    desk.write("p/driver.py", "import solution\nprint(eval(input(), vars(solution)))\n");
    desk.write("p/gabarito.yaml", "driver: [driver.py]\n");
    desk
}

#[test]
fn a_loop_that_stops_too_soon_is_told_with_the_element_that_it_misses() {
    let programs = [
        (
            "a.c",
            "int n, v[9], s = 0; scanf(\"%d\", &n);\nfor (int i = 0; i < n; i++) scanf(\"%d\", &v[i]);\nfor (int i = 0; i < n - 1; i++) // here\ns += v[i];\nprintf(\"%d\\n\", s);",
        ),
        (
            "a.cpp",
            "int n, s = 0; cin >> n; vector<int> v(n);\nfor (int &x : v) cin >> x;\nfor (int i = 0; i < n - 1; i++) // here\ns += v[i];\ncout << s << endl;",
        ),
        (
            "a.py",
            "n = int(input())\nv = [int(x) for x in input().split()]\ns = 0\nfor i in range(n - 1):  # here\n    s += v[i]\nprint(s)",
        ),
        (
            "a.js",
            "const [n, ...v] = text.split(/\\s+/).map(Number)\nlet s = 0\nfor (let i = 0; i < n - 1; i++) // here\n  s += v[i]\nconsole.log(s)",
        ),
        (
            "a.java",
            "int n = in.nextInt(), s; s = 0; int[] v = new int[n];\nfor (int i = 0; i < n; i++) v[i] = in.nextInt();\nfor (int i = 0; i < n - 1; i++) // here\ns += v[i];\nSystem.out.println(s); System.exit(0);",
        ),
    ];
    for (name, body) in programs.into_iter().filter(|(name, _)| can_run(name)) {
        let all = explains(&desk(LIST), name, body, MENDED, "never gets to that `v[i]`, which is 5");
        assert!(all.contains("The loop stops too soon") && all.contains("passes all 4 tests"), "{all}");
    }
}

#[test]
fn a_start_value_that_nothing_beats_is_the_cause() {
    let programs = [
        (
            "a.c",
            "int n, h, least = 0; // here\nscanf(\"%d\", &n);\nwhile (n--) { scanf(\"%d\", &h);\nif (h < least) least = h; }\nprintf(\"%d\\n\", least);",
        ),
        (
            "a.py",
            "input()\nleast = 0  # here\nfor h in map(int, input().split()):\n    if h < least:\n        least = h\nprint(least)",
        ),
    ];
    for (name, body) in programs.into_iter().filter(|(name, _)| can_run(name)) {
        explains(
            &desk(LEAST),
            name,
            body,
            MENDED,
            "`least` starts at 0, and `h < least` is false every time (for `h` = 5)",
        );
    }
}

#[test]
fn a_function_s_own_slips_are_found_through_a_driver() {
    needs!("python3");
    let walk = "def find(x, v):\n    for i in range(len(v)):\n        if v[i] == x:\n";
    let cases = [
        (PLACES, format!("{walk}            return i\n        else:\n            return -1  # here"), "inside the loop of line 2"),
        (PLACES, format!("{walk}            return i\n    print(-1)  # here"), "prints the result where the function should return it"),
        (EVENS, "def f(v):\n    for x in v:  # here\n        if x % 2:\n            v.remove(x)\n    return v".into(), "changes this list while it goes through it"),
        (EVENS, "def f(v):\n    r = []\n    for x in v:\n        if x % 2 == 0:\n            r = r.append(x)  # here\n    return r".into(), "gives `None`"),
        (EVENS, "def f(v):\n    r = []\n    for x in v:\n        if x % 2 == 0:\n            r + [x]  # here\n    return r".into(), "throws it away"),
    ];
    for (tests, body, words) in cases {
        explains(&with_driver(tests), "a.py", &body, MENDED, words);
    }
    let unfinished = "def find(x, v):\n    return  # here";
    explains(&with_driver(PLACES), "a.py", unfinished, "cause missing-return", "has no value, so `find` gives `None`");
}

#[test]
fn python_s_division_and_shared_rows_are_named() {
    needs!("python3");
    let halves: Tests<'_> = &[("7", "3"), ("8", "4"), ("3", "1"), ("10", "5")];
    explains(&desk(halves), "a.py", "n = int(input())\nprint(n / 2)  # here", "cause real-division", "`//`");
    let rows: Tests<'_> = &[("2", "1"), ("3", "1"), ("4", "1"), ("1", "1")];
    let shared = "n = int(input())\nt = [[0] * n] * n  # here\nt[0][0] = 1\nprint(sum(map(sum, t)))";
    explains(&desk(rows), "a.py", shared, MENDED, "all the rows here are one list");
}

#[test]
fn a_mutant_that_swallows_every_exception_does_not_end_the_search() {
    needs!("python3");
    let body = "input()\nv = input().split()\ns = 0\ni = 1  # here\nwhile True:\n    try:\n        s += int(v[i])\n        i += 1\n    except:\n        break\nprint(s)";
    explains(&desk(LIST), "a.py", body, MENDED, "`i` becomes 1 here, and it should become 0");
}

#[test]
fn javascript_is_mended_however_it_reads() {
    needs!("node");
    let sum = "let s = 1 // here\nfor (const x of lines[1].split(' ')) s += Number(x)\nconsole.log(s)";
    let programs = [
        (
            "a.js",
            format!(
                "const lines = []\nconst reader = require('readline').createInterface({{input: process.stdin}})\nreader.on('line', line => lines.push(line))\nreader.on('close', () => {{\n{sum}\n}})"
            ),
        ),
        (
            "a.mjs",
            format!(
                "import {{ readFileSync }} from 'fs'\nconst lines = readFileSync('/dev/stdin', 'utf8').split('\\n')\n{sum}"
            ),
        ),
    ];
    for (name, source) in programs {
        let result = desk(LIST).write(name, source).json(&["check", "p", name, "--runs", "0"]);
        assert!(result["findings"][0]["message"].as_str().unwrap().starts_with("`s` becomes 1 here"), "{result}");
    }
}

#[test]
fn java_s_static_fields_start_anew_for_each_mutant() {
    needs!("javac");
    let source = "public class Main {\nstatic java.util.Scanner in = new java.util.Scanner(System.in);\nstatic int s;\n\
        public static void main(String[] a) {\nint n = in.nextInt();\nwhile (n-- > 0)\ns = in.nextInt();\nSystem.out.println(s); } }\n";
    let result = desk(LIST).write("Main.java", source).json(&["check", "p", "Main.java", "--runs", "0"]);
    let first = &result["findings"][0];
    assert!(first["line"] == 7 && first["message"].as_str().unwrap().contains("`+=` in place of `=`"), "{result}");
}

#[test]
fn a_fault_that_remains_is_told_and_the_tests_are_not_said_to_pass() {
    needs!("gcc");
    let doubles: Tests<'_> = &[("1", "2"), ("3", "6"), ("4", "8"), ("21", "42")];
    let debugging = "int k; scanf(\"%d\", &k);\nprintf(\"%d\", k); // here\nprintf(\"%d\", k + k);";
    let all = explains(&desk(doubles), "a.c", debugging, MENDED, "this failure goes away");
    assert!(
        all.contains("a fault of layout remains. The output has no final newline") && !all.contains("passes all"),
        "{all}"
    );

    let labelled: Tests<'_> = &[("3", "Double: 6"), ("4", "Double: 8")];
    let both = "int k; scanf(\"%d\", &k);\nprintf(\"Doble: %d\\n\", k * k); // here";
    let all = explains(&desk(labelled), "a.c", both, "cause wrong-text", "Doble");
    assert!(all.contains("besides the text: on one test the program prints 9 where the answer has 6"), "{all}");
}

#[test]
fn a_change_that_leaves_a_value_unused_is_only_chance() {
    needs!("gcc");
    let heaviest: Tests<'_> = &[("1 5 3", "5"), ("1 2 9", "9"), ("2 4 7", "7"), ("3 6 8", "8")];
    let body =
        "int p, q, r;\nscanf(\"%d %d %d\", &p, &q, &r);\nint top = p;\nif (q > top) top = q;\nprintf(\"%d\\n\", top);";
    let result = desk(heaviest).write("a.c", super::program("a.c", body)).json(&["check", "p", "a.c"]);
    assert!(!result["findings"].to_string().contains("\"cause\""), "{result}");
}

#[test]
fn the_opinions_choose_between_changes_that_the_examples_do_not() {
    needs!("python3");
    if gabarito_diagnosis::missing_guards().is_some() {
        crate::support::skip("opinions run unasked only in a whole sandbox");
        return;
    }
    let desk = desk(&[("2 2", "4"), ("3 5", "8")]);
    desk.write("a.py", "a, b = map(int, input().split())\nprint(a * b)\n");
    let first_level = || desk.json(&["check", "p", "a.py"])["findings"][0]["level"].clone();
    assert_eq!(first_level(), "note");
    desk.write("p/opinions/other.py", "print(sum(map(int, input().split())))\n");
    assert_eq!(first_level(), "cause");
}

#[test]
fn a_case_that_falls_to_a_break_is_put_there() {
    needs!("python3");
    let distances: Tests<'_> = &[("2 7\n0 0", "5"), ("8 3\n0 0", "5"), ("1 1\n0 0", "0"), ("4 4\n9 1\n0 0", "0\n8")];
    let body = "while True:\n    a, b = map(int, input().split())\n    if a == 0:\n        break\n    elif a > b:\n        print(a - b)\n    \
        elif b > a:\n        print(b - a)\n    else:\n        break  # here";
    explains(&desk(distances), "a.py", body, MENDED, "comes to this `else`");
}

#[test]
fn feedback_draws_nothing_from_a_hidden_test() {
    needs!("python3");
    let desk = Desk::new();
    // The price changes past 7531, which only the hidden tests show.
    let tests = [
        ("s1", 1, 2),
        ("s2", 2, 4),
        ("s3", 6000, 12000),
        ("s4", 9, 18),
        ("s5", 7000, 14000),
        ("h1", 7531, 15062),
        ("h2", 7532, 7532),
    ];
    for (name, input, answer) in tests {
        desk.write(&format!("p/{name}.in"), format!("{input}\n"))
            .write(&format!("p/{name}.ans"), format!("{answer}\n"));
    }
    let groups = "    - {name: a, tests: 's*', points: 5}\n    - {name: b, tests: 'h*', points: 5, hidden: true}\n";
    desk.write("p/gabarito.yaml", format!("marking:\n  groups:\n{groups}"));
    desk.write("class/ana.py", "n = int(input())\nprint(2 * n if n <= 5000 else n)\n");
    desk.write("class/bia.py", "n = int(input())\nprint(3 * n)\n");
    desk.run("grade p class --out out").exits(0);
    let feedback = ["ana", "bia"].map(|name| desk.read(&format!("out/feedback/{name}.txt")).replace('\n', " "));
    // The change fails a hidden test, and not even that is told.
    assert!(feedback[1].contains("`2` in place of `3`, the program passes the tests that you can see"), "{feedback:?}");
    assert!(feedback.iter().all(|text| !text.contains("753") && !text.contains("15062")), "{feedback:?}");
}

const SORTED_PAIRS: Tests<'_> = &[("1 2", "1 2"), ("5 3", "3 5"), ("4 9", "4 9"), ("8 2", "2 8"), ("6 7", "6 7")];

#[test]
fn a_swap_with_no_braces_is_found_however_it_is_indented() {
    needs!("gcc");
    let body = "int a, b, t = 0; scanf(\"%d %d\", &a, &b);\nif (a > b)\nt = a;\na = b; // here\nb = t;\nprintf(\"%d %d\\n\", a, b);";
    explains(&desk(SORTED_PAIRS), "a.c", body, "cause missing-braces", "first step of this swap");
}

#[test]
fn an_index_outside_its_array_is_no_mend() {
    needs!("gcc");
    // What lies past the array is 0, so `v[i + n]` would turn the stray addition off.
    let body = "int n, k = 0, s = 0; scanf(\"%d\", &n);\nint *v = calloc(n, sizeof(int));\nfor (int i = 0; i < n; i++) scanf(\"%d\", v + i);\nfor (int i = 0; i < n; i++) s += v[i];\nprintf(\"%d\\n\", s + v[k] * v[k]);";
    let result = desk(LIST).write("a.c", super::program("a.c", body)).json(&["check", "p", "a.c", "--runs", "0"]);
    assert_eq!(result["verdict"], "wrong_answer");
    assert!(!result["findings"].to_string().contains("in place of `k`"), "{result}");
}
