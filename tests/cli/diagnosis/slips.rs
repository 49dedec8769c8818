//! Beginners' slips that an experiment bears out.

use super::{HALF, LARGE, SUM, Tests, desk, finds, program};
use crate::support::needs;

const SQUARE: Tests<'_> = &[("3", "9"), ("5", "25")];

#[test]
fn slips_of_formats() {
    let read = "int a, b; scanf(\"%d %d\", &a, &b);\n";
    finds(
        "a.c",
        &[
            (
                "cause text-in-format",
                SUM,
                "int a, b = 0;\nscanf(\"%d,%d\", &a, &b); // here\nprintf(\"%d\\n\", a + b);",
            ),
            (
                "cause text-in-format",
                SQUARE,
                "int a = 0;\nscanf(\"Digite: %d\", &a); // here\nprintf(\"%d\\n\", a * a);",
            ),
            (
                "cause wrong-conversion",
                LARGE,
                &format!("{read}long long c = 1LL * a * b;\nprintf(\"%d\\n\", c); // here"),
            ),
            ("warning wrong-conversion", SUM, &format!("{read}long long c = a + b;\nprintf(\"%d\\n\", c); // here")),
        ],
    );
}

#[test]
fn a_caret_is_no_power_in_any_language() {
    let cause = "cause caret-as-power";
    finds(
        "a.c",
        &[(cause, SQUARE, "int n; scanf(\"%d\", &n);\nint s = 0 + n ^ 2 + 0; // here\nprintf(\"%d\\n\", s);")],
    );
    finds("a.py", &[(cause, SQUARE, "n = int(input())\nprint(n ^ 2)  # here")]);
    finds("a.js", &[(cause, SQUARE, "console.log(String(text ^ 2)); // here")]);
    finds("Main.java", &[(cause, SQUARE, "int n = in.nextInt();\nSystem.out.println(n ^ 2); // here")]);
}

#[test]
fn a_nan_leads_to_the_operation_that_made_it() {
    let read = "double a, b; scanf(\"%lf %lf\", &a, &b);\ndouble half = a / 2;\n";
    let division = format!("{read}double c = half / b; // here\nprintf(\"%.1f\\n\", c);");
    let root = format!(
        "#include <math.h>\nint main(void) {{ {read}double c = sqrt(b - a); // here\nprintf(\"%.1f\\n\", c); }}"
    );
    finds(
        "a.c",
        &[("cause not-a-number", &[("4 0", "7.7")], &division), ("cause not-a-number", &[("4 0", "7.7")], &root)],
    );
}

#[test]
fn a_mistake_in_several_places_or_in_an_order_is_mended_whole() {
    let inside: Tests<'_> = &[("1 5 1", "1"), ("1 5 5", "1"), ("1 5 3", "1"), ("1 5 9", "0"), ("2 2 2", "1")];
    let strict = "int a, b, x, in = 0; scanf(\"%d %d %d\", &a, &b, &x);\nif (x > a) // here\nif (x < b) in = 1;\nprintf(\"%d\\n\", in);";
    let digits: Tests<'_> = &[("1 2 3", "123"), ("4 5 6", "456"), ("9 8 7", "987"), ("3 1 2", "312")];
    let order = "int a, b, c;\nscanf(\"%d %d %d\", &b, &c, &a); // here\nprintf(\"%d\\n\", 100 * a + 10 * b + c);";
    let bound = "int n, s = 0; scanf(\"%d\", &n);\nfor (int i = 0; i < 1; i++) // here\ns += n;\nprintf(\"%d\\n\", s);";
    let mean = "double a, b; scanf(\"%lf %lf\", &a, &b);\nprintf(\"%.1f\\n\", a + b / 2); // here";
    let squares: Tests<'_> = &[("2", "4"), ("3", "9"), ("5", "25"), ("7", "49")];
    finds(
        "a.c",
        &[
            ("cause small-change", inside, strict),
            ("cause small-change", digits, order),
            ("cause small-change", squares, bound),
            ("cause small-change", HALF, mean),
        ],
    );
}

#[test]
fn a_text_that_is_right_elsewhere_or_worked_out_is_not_called_misspelt() {
    needs!("gcc");
    let missing = "int n; scanf(\"%d\", &n);\nputs(\"The number is not positive.\");";
    let rotated = "char s[20]; scanf(\"%s\", s);\nprintf(\"%s\\n\", s);";
    let cases: [(Tests<'_>, _); 3] = [
        (&[("0", "The number is not positive."), ("1", "The number is positive.")], missing),
        (&[("ab", "Check sum is I")], "printf(\"Check sum is %c\\n\", getchar());"),
        (&[("programming", "ngprogrammi")], rotated),
    ];
    for (tests, body) in cases {
        let result = desk(tests).write("a.c", program("a.c", body)).json(&["check", "p", "a.c"]);
        assert!(
            result["verdict"] == "wrong_answer" && !result["findings"].to_string().contains("wrong-text"),
            "{result}"
        );
    }
}

#[test]
fn a_pattern_in_the_output_does_not_hide_the_line() {
    let zero: Tests<'_> = &[("0", "zero"), ("1", "not zero"), ("2", "not zero"), ("-3", "not zero")];
    let digit = "int n; scanf(\"%d\", &n);\nif (n == '0') puts(\"zero\"); // here\nelse puts(\"not zero\");";
    let branch = "int n; scanf(\"%d\", &n);\nif (n * n == 81) // here\nputs(\"zero\");\nelse puts(\"not zero\");";
    finds("a.c", &[("cause small-change", zero, digit), ("note deciding-condition", zero, branch)]);
}
