//! What looks like a cause and is not, and the trail of a wrong value where nothing mends the program.

use super::{Tests, desk, explains};
use crate::support::needs;

#[test]
fn a_defect_is_only_a_warning_when_the_failure_stays_without_it() {
    needs!("gcc");
    let halvings = "int n, rest; unsigned step = 1, turns = 0; scanf(\"%d\", &n);\nwhile (rest >= 0) { step *= 2;\n\
        rest = n / step; // here\nturns++; }\nprintf(\"%u\\n\", turns);";
    let all = explains(&desk(&[("5", "3")]), "a.c", halvings, "cause division-by-zero", "was true all 32 times");
    assert!(all.contains("unset-variable"), "{all}");

    let squares = "int n, count = 0; scanf(\"%d\", &n);\nfor (int a = 0; a <= n; a++)\nfor (int b = a; b <= n; b++) // here\n\
        if (b * b - a * a == 2) count++;\nprintf(\"%d\\n\", count);";
    let all = explains(&desk(&[("200000", "0")]), "a.c", squares, "cause too-slow", "too slow");
    assert!(all.contains("\"overflow\""), "{all}");

    let harmless = "int v[2] = {0}, n; scanf(\"%d\", &n);\nvolatile int unused = v[n]; // here\nputs(\"7 7\");";
    explains(&desk(&[("2", "1 9")]), "a.c", harmless, "warning index-outside", "`v[2]` does not exist");
}

#[test]
fn an_unset_element_is_put_where_it_is_read() {
    needs!("gcc");
    let body = "int n, v[50]; scanf(\"%d %d\", &n, &v[0]);\nprintf(\"%d\\n\", v[n]); // here";
    let result =
        desk(&[("1 7", "8 8")]).write("a.c", super::program("a.c", body)).json(&["check", "p", "a.c", "--runs", "0"]);
    let findings = result["findings"].as_array().unwrap();
    let unset = findings.iter().find(|finding| finding["code"] == "unset-variable").unwrap();
    assert!(unset["level"] == "warning" && unset["line"] == 6, "{result}");
}

#[test]
fn text_that_was_worked_out_is_not_the_printing_line_s_fault() {
    needs!("gcc");
    let words: Tests<'_> = &[("SUN", "sun"), ("Moon", "moon"), ("stAR", "star"), ("SKy", "sky")];
    let body = "char w[40]; scanf(\"%39s\", w);\nfor (char *p = w; *p; p++)\nif (*p > 'Z') *p |= 32; // here\nprintf(\"%s\\n\", w);";
    let all = explains(&desk(words), "a.c", body, "cause small-change", "`<=` in place of `>`");
    assert!(!all.contains("--ignore-case"), "{all}");

    let joined = "int n; scanf(\"%d\", &n);\nfor (int k = 0; k <= n; k++)\nprintf(\"%d\", k); // here";
    explains(&desk(&[("1", "1")]), "a.c", joined, "cause missing-space", "\"01\" is not one number");
    explains(&desk(&[("", "1")]), "a.c", "printf(\"1\\t\\n\"); // here", "cause trailing-space", "ends with a tab");
}

#[test]
fn the_trail_follows_the_value_that_is_wrong() {
    needs!("gcc", "python3");
    let two = "int a, b; scanf(\"%d %d\", &a, &b);\nint product = 0; // here\nint sum = a + b;\nprintf(\"%d %d\\n\", sum, product);";
    explains(&desk(&[("2 5", "7 10")]), "a.c", two, "note computed-by", "made `product` 0");

    let counted = "char w[99]; int length; scanf(\"%98s%n\", w, &length);\nprintf(\"%d\\n\", length * 7 + 30); // here";
    explains(&desk(&[("sun", "3")]), "a.c", counted, "note printed-by", "with `length` = 3");

    // The other function has an `x` of its own, which it sets later.
    let scoped = "def f(n):\n    x = n * n + 40  # here\n    g()\n    return x\ndef g():\n    x = 49\ny = f(int(input()))\nprint(y)";
    let way = "line 2 made `x` 49, with `n` = 3; line 4 returned 49; line 7 made `y` 49";
    explains(&desk(&[("3", "1234")]), "a.py", scoped, "note computed-by", way);

    let empty = "r = []\nfor x in input().split():\n    if len(x) > 40:  # here\n        r.append(x)\nprint(r)";
    explains(&desk(&[("a b", "['c']")]), "a.py", empty, "note computed-by", "never let line 4 change it");
}

#[test]
fn whole_rows_are_missed_by_the_loop_that_makes_rows() {
    needs!("gcc");
    let body = "int n; scanf(\"%d\", &n);\nfor (int y = n; y <= n; y++) {\nfor (int x = 0; x < n; x++) putchar(x < y ? '#' : '.');\nputs(\"\"); }";
    let result = desk(&[("2", "##\n#.")]).write("a.c", super::program("a.c", body)).json(&["check", "p", "a.c"]);
    let ended = result["findings"].as_array().unwrap().iter().find(|finding| finding["code"] == "loop-ended").unwrap();
    assert_eq!(ended["line"], 6);
}

#[test]
fn python_s_exceptions_are_put_on_their_own_lines_with_their_reasons() {
    needs!("python3");
    let chain = "v = [int(w) for w in input().split()]\nif v == []:\n    print('none')\nelif v[1] > 5:  # here\n    print('large')";
    explains(&desk(&[("3", "small")]), "a.py", chain, "cause index-outside", "`v[1]` does not exist, with `v` = [3]");
    let first = "v = input().split()[1:]\nprint(v[0])  # here";
    explains(&desk(&[("0", "none")]), "a.py", first, "cause index-outside", "`v` is empty here");
    let never =
        "def last(n):\n    for step in range(n):\n        pass\n    return step  # here\nprint(last(int(input())))";
    let all = explains(&desk(&[("0", "0")]), "a.py", never, "cause unset-variable", "that loop never ran a turn");
    assert!(!all.contains("global"), "{all}");
    let outer = "total = 0\ndef add():\n    total += 1  # here\nadd()";
    explains(&desk(&[("", "1")]), "a.py", outer, "cause unset-variable", "declare it `global`");
}
