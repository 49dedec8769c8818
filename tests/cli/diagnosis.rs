//! Each kind of fault gets its code and its line, and right programs get no warning.

use serde_json::Value;

use crate::support::{Desk, SUM_C, can_run, needs, ran};

type Tests<'a> = &'a [(&'a str, &'a str)];
/// The first finding's level and code, the problem, and the program. The line at fault ends with `here`.
type Case<'a> = (&'a str, Tests<'a>, &'a str);

const SUM: Tests<'_> = &[("2 3", "5"), ("10 20", "30"), ("7 1", "8"), ("4 4", "8")];
const LIST: Tests<'_> = &[("3\n1 2 4", "7"), ("1\n5", "5"), ("2\n8 9", "17"), ("4\n1 1 2 2", "6")];
const NAME: Tests<'_> = &[("20\nAna Maria", "Ana Maria 20")];
const HALF: Tests<'_> = &[("3 4", "3.5"), ("1 2", "1.5"), ("2 2", "2.0"), ("0 9", "4.5")];
const LARGE: Tests<'_> = &[("100000 100000", "10000000000")];

fn desk(tests: Tests<'_>) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in tests.iter().enumerate() {
        desk.write(&format!("p/{number}.in"), format!("{input}\n"));
        desk.write(&format!("p/{number}.ans"), format!("{answer}\n"));
    }
    desk
}

/// A whole program, if `body` has no `main` of its own.
fn program(name: &str, body: &str) -> String {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>";
    match name.rsplit('.').next().unwrap() {
        "c" if body.contains("main(") => format!("{headers}\n{body}\n"),
        "c" => format!("{headers}\nint main(void) {{\n{body}\n}}\n"),
        "cpp" => format!("#include <iostream>\n#include <vector>\nusing namespace std;\nint main() {{\n{body}\n}}\n"),
        "java" => format!(
            "public class Main {{ public static void main(String[] args) {{
            java.util.Scanner in = new java.util.Scanner(System.in);\n{body}\n}} }}\n"
        ),
        "js" => format!("const text = require('fs').readFileSync(0, 'utf8').trim();\n{body}\n"),
        _ => format!("{body}\n"),
    }
}

#[track_caller]
fn finds(name: &str, cases: &[Case<'_>]) {
    finds_with(name, cases, |_, _| {});
}

#[track_caller]
fn finds_with(name: &str, cases: &[Case<'_>], prepare: impl Fn(&Desk, &mut std::process::Command)) {
    let mut misses = Vec::new();
    for (wanted, tests, body) in cases.iter().filter(|_| can_run(name)) {
        let (desk, source) = (desk(tests), program(name, body));
        let mut command = desk.write(name, &source).command(&["check", "p", name, "--json", "--time-limit", "0.3"]);
        prepare(&desk, &mut command);
        let result: Value = serde_json::from_str(&ran(&mut command).stdout).unwrap();
        let line = source.lines().position(|line| line.ends_with(" here")).map(|index| index + 1);
        let first = &result["findings"][0];
        let found = format!("{} {}", first["level"], first["code"]).replace('"', "");
        if found != *wanted || first["line"] != serde_json::json!(line) {
            misses.push(format!("{wanted}, line {line:?}: {}\n{body}", result["findings"]));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn what_c_prints() {
    finds(
        "a.c",
        &[
            (
                "cause prompt",
                SUM,
                r#"int a, b;
            printf("Digite: "); // here
            scanf("%d %d", &a, &b); printf("%d\n", a * b);"#,
            ),
            (
                "cause trailing-space",
                SUM,
                r#"int a, b; scanf("%d %d", &a, &b);
            printf("%d ", a + b); // here
            puts("");"#,
            ),
            (
                "cause wrong-text",
                &[("1", "Total geral: 1.")],
                r#"int a; scanf("%d", &a);
            printf("Total geral: %d\n", a); // here"#,
            ),
            (
                "cause missing-text",
                &[("0", "Impossivel")],
                r#"int a; scanf("%d", &a);
            printf("%d\n", a); // here"#,
            ),
            (
                "cause extra-print",
                &SUM[..1],
                r#"int a, b; scanf("%d %d", &a, &b);
            printf("%d\n", b); // here
            printf("%d\n", a + b);"#,
            ),
            (
                "note computed-by",
                &[("2 3", "77")],
                r#"int a, b; scanf("%d %d", &a, &b);
            int c = a * b; // here
            printf("%d\n", c);"#,
            ),
        ],
    );
}

#[test]
fn what_c_reads() {
    finds(
        "a.c",
        &[
            ("cause missing-ampersand", SUM, "int a = 0, b;\n\t\tscanf(\"%d %d\", a, &b); // here"),
            (
                "cause wrong-conversion",
                HALF,
                r#"double a, b;
            scanf("%f %f", &a, &b); // here
            printf("%.1f\n", (a + b) / 2);"#,
            ),
            (
                "cause leftover-newline",
                NAME,
                r#"int n; char s[50]; scanf("%d", &n);
            gets(s); // here
            printf("%s %d\n", s, n);"#,
            ),
            (
                "cause leftover-newline",
                &[("1\nx", "x")],
                r#"int n; char c; scanf("%d", &n);
            scanf("%c", &c); // here
            printf("%c\n", c);"#,
            ),
            (
                "cause stops-at-space",
                NAME,
                r#"int n; char s[50]; scanf("%d", &n);
            scanf("%s", s); // here
            printf("%s %d\n", s, n);"#,
            ),
            (
                "cause read-failed",
                &[("2,3", "5")],
                r#"int a, b = 0;
            scanf("%d %d", &a, &b); // here
            printf("%d\n", a + b);"#,
            ),
            (
                "cause input-unread",
                &[("2 30", "32")],
                r#"int a;
            scanf("%d", &a); // here
            printf("%d\n", a);"#,
            ),
            (
                "cause reads-past-end",
                &SUM[..1],
                r#"int x; unsigned s = 0;
            while (scanf("%d", &x)) // here
                s += x;
            printf("%u\n", s);"#,
            ),
            (
                "cause redirects-to-file",
                SUM,
                r#"freopen("in.txt", "r", stdin); // here
            int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#,
            ),
            (
                "cause discards-input",
                SUM,
                r#"int a, b = 0; scanf("%d", &a);
            rewind(stdin); // here
            scanf("%d", &b); printf("%d\n", a + b);"#,
            ),
            (
                "cause windows-format",
                SUM,
                r#"long long a, b;
            scanf("%I64d %I64d", &a, &b); // here
            printf("%I64d\n", a + b);"#,
            ),
        ],
    );
}

/// These need no sanitizer.
const MEMORY: &[Case<'_>] = &[
    (
        "cause unset-variable",
        &[("3 5", "15")],
        r#"int x;
        int product; // here
        while (scanf("%d", &x) == 1) product *= x;
        printf("%d\n", product);"#,
    ),
    (
        "cause index-outside",
        &[("900000", "1")],
        r#"int n; static int v[100]; scanf("%d", &n);
        v[n * 100] = 1; // here
        printf("%d\n", v[n]);"#,
    ),
    (
        "cause text-too-long",
        &[("abcde x", "abcde")],
        r#"static struct { char name[5], rest[9]; } s;
        scanf("%s %s", s.name, s.rest); // here
        puts(s.name);"#,
    ),
    (
        "cause division-by-zero",
        &[("0", "0")],
        r#"int n; scanf("%d", &n);
        printf("%d\n", 7 / n); // here"#,
    ),
    (
        "cause overflow",
        LARGE,
        r#"int a, b; scanf("%d %d", &a, &b);
        int c = a * b; // here
        printf("%d\n", c);"#,
    ),
    (
        "cause endless-recursion",
        &[("3", "77")],
        r#"int f(int n) { volatile char pad[900] = {1};
            return f(n + 1) / 3 + pad[0]; // here
        }
        int main(void) { int n; scanf("%d", &n); printf("%d\n", f(n)); }"#,
    ),
    (
        "warning index-outside",
        &[("4", "1")],
        r#"int n; static int v[2][4]; scanf("%d", &n);
        v[0][n] = 1; // here
        puts("1");"#,
    ),
];

#[test]
fn c_s_memory_and_arithmetic() {
    finds("a.c", MEMORY);
    finds(
        "a.c",
        &[
            ("cause null-pointer", SUM, "int *volatile p = NULL;\n*(volatile int *)p = 1; // here"),
            (
                "warning text-too-long",
                &[("abc", "abc")],
                r#"char *s = malloc(3);
            scanf("%s", s); // here
            puts(s);"#,
            ),
            (
                "warning unset-length",
                &[("1", "1")],
                r#"int n;
            char v[(n & 1) + 1]; // here
            scanf("%d", &n); printf("%d\n", n);"#,
            ),
            (
                "warning changes-only-copies",
                SUM,
                r#"void swap(int a, int b) { int t = a; a = b; b = t; } // here
            int main(void) { int a, b; scanf("%d %d", &a, &b); swap(a, b); printf("%d\n", a + b); }"#,
            ),
            (
                "cause missing-return",
                &[("3", "7")],
                r#"int f(int n) { if (!n) return 7;
                f(n - 1); // here
            }
            int main(void) { int n; scanf("%d", &n); printf("%d\n", f(n) + 1000); }"#,
            ),
            (
                "cause float-precision",
                &[("123456789", "123456789.0")],
                r#"float x; // here
            scanf("%f", &x); printf("%.1f\n", x);"#,
            ),
        ],
    );
}

#[test]
fn memory_with_a_compiler_that_has_no_sanitizers() {
    finds_with("a.c", MEMORY, |desk, command| {
        let real = crate::support::find("gcc").unwrap();
        let script =
            format!("#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec '{}' \"$@\"\n", real.display());
        ran(desk.write("tools/bin/gcc", script).program("chmod").args(["+x", "tools/bin/gcc"])).exits(0);
        command.env("PATH", desk.path("tools/bin"));
    });
}

#[test]
fn c_s_logic() {
    let list = |head: &str| {
        format!(
            r#"int n, x, s = 0; scanf("%d", &n);
            {head} // here
            {{ scanf("%d", &x); s += x; }}
            printf("%d\n", s);"#
        )
    };
    finds(
        "a.c",
        &[
            ("cause small-change", LIST, &list("for (int i = 1; i < n; i++)")),
            ("cause stray-semicolon", LIST, &list("for (int i = 0; i < n; i++);")),
            (
                "cause small-change",
                HALF,
                r#"int a, b; scanf("%d %d", &a, &b);
            double m = (a + b) / 2; // here
            printf("%.1f\n", m);"#,
            ),
            (
                "cause assignment-in-condition",
                &[("2", "2")],
                r#"int a; scanf("%d", &a);
            if (a = 1) // here
                a += 5;
            printf("%d\n", a);"#,
            ),
            (
                "cause chained-comparison",
                &[("20", "0")],
                r#"int a; scanf("%d", &a);
            printf("%d\n", 1 < a < 10); // here"#,
            ),
            (
                "cause endless-loop",
                &[("5", "77")],
                r#"int n; volatile int i = 0, s = 0; scanf("%d", &n);
            while (i < n) // here
                s ^= i;"#,
            ),
            (
                "cause too-slow",
                &[("90", "2880067194370816120")],
                r#"long long f(int n) {
                return n < 2 ? n : f(n - 1) + f(n - 2); // here
            }
            int main(void) { int n; scanf("%d", &n); printf("%lld\n", f(n)); }"#,
            ),
            ("cause output-varies", SUM, r#"int spare[9]; printf("%d\n", 100 + getpid() % 3); // here"#),
            (
                "cause depends-on-optimisation",
                &[("1", "0")],
                r#"int n; scanf("%d", &n);
            #ifdef __OPTIMIZE__
            n += 8;
            #endif
            printf("%d\n", n - 1);"#,
            ),
        ],
    );
}

#[test]
fn cpp() {
    finds(
        "a.cpp",
        &[
            (
                "cause leftover-newline",
                NAME,
                "int n; string s; cin >> n;
            getline(cin, s); // here
            cout << s << ' ' << n << endl;",
            ),
            (
                "cause index-outside",
                &[("3", "7")],
                "int n; cin >> n; vector<int> v;
            v[n] = 7; // here
            cout << v[n] << endl;",
            ),
            (
                "cause missing-space",
                &[("1 2", "1 2")],
                "ios::sync_with_stdio(false); int a, b; cin >> a >> b;
            cout << a << b << endl; // here",
            ),
            (
                "cause small-change",
                LIST,
                "int n, s = 0; cin >> n; vector<int> v(n); for (auto &x : v) cin >> x;
            for (int i = 1; i < n; i++) // here
                s += v[i];
            cout << s << endl;",
            ),
        ],
    );
}

#[test]
fn python() {
    finds(
        "a.py",
        &[
            ("cause prompt", SUM, "a, b = map(int, input('Digite: ').split())  # here\nprint(a + b)"),
            ("cause line-as-one-number", SUM, "a = int(input())  # here\nprint(a)"),
            ("cause text-as-number", SUM, "a, b = input().split()  # here\nprint(a + b)"),
            ("cause real-division", &[("6", "3")], "n = int(input())\nm = n / 2  # here\nprint(m)"),
            ("cause index-outside", SUM, "v = input().split()\nprint(v[2])  # here"),
            ("cause read-failed", SUM, "while True:\n    input()  # here"),
            ("cause input-unread", &[("2\n30", "32")], "a = int(input())  # here\nprint(a)"),
            ("cause endless-loop", &[("2", "2")], "n, i, s = int(input()), 0, 0\nwhile i < n:  # here\n    s ^= i"),
            ("cause too-slow", &[("1000000000", "1")], "s = 0\nfor i in range(int(input())):  # here\n    s += i"),
            ("cause windows-path", SUM, "'''\nC:\\Users\\ana\\a.py here\n'''"),
            ("cause indentation", SUM, "if 1:\nprint(1)  # here"),
        ],
    );
}

#[test]
fn java() {
    finds(
        "Aluno.java",
        &[
            (
                "cause leftover-newline",
                NAME,
                r#"int n = in.nextInt();
            String s = in.nextLine(); // here
            System.out.println(s + " " + n);"#,
            ),
            (
                "cause text-compared-by-address",
                &[("sim", "1")],
                r#"String s = in.next();
            System.out.println(s == "sim" ? 1 : 0); // here"#,
            ),
            (
                "cause overflow",
                LARGE,
                "int a = in.nextInt(), b = in.nextInt();
            int c = a * b; // here
            System.out.println(c);",
            ),
            (
                "cause trailing-space",
                &SUM[..1],
                r#"int a = in.nextInt() + in.nextInt();
            System.out.print(a + " "); // here
            System.out.println();"#,
            ),
            ("cause index-outside", SUM, "int[] v = new int[2];\nv[in.nextInt()] = 1; // here"),
            ("cause missing-semicolon", SUM, "int a = 1 // here\nint b = 2;"),
        ],
    );
}

#[test]
fn javascript() {
    finds(
        "a.js",
        &[
            (
                "cause default-sort",
                &[("10 9", "9 10")],
                "const v = text.split(' ').map(Number);
            v.sort(); // here
            console.log(v.join(' '));",
            ),
            ("cause text-as-number", SUM, "const [a, b] = text.split(' '); // here\nconsole.log(a + b);"),
            ("cause letter-case", &[("1", "Sim")], "let a = 1\nconsole.log('SIM') // here"),
            ("cause endless-loop", &[("1", "2")], "let i = 0, s = 0;\nwhile (i < 5) // here\ns++;"),
        ],
    );
}

#[test]
fn a_proper_end_of_input_is_not_blamed() {
    let body = r#"int a, b;
        while (1) {
            scanf("%d %d", &a, &b);
            if (feof(stdin)) break;
            printf("%d\n", a - b); // here
        }"#;
    finds("a.c", &[("note partial-change", SUM, body)]);
}

#[test]
fn more_slips() {
    let braces = "int a, s = 0; scanf(\"%*d\");\nwhile (scanf(\"%d\", &a) == 1)\n  a *= 1;\n  s += a; // here\nprintf(\"%d\\n\", s);";
    let line = "char s[9];\nfgets(s, 9, stdin); // here\nprintf(\"%zu\\n\", strlen(s));";
    let mean = "double a, b; scanf(\"%lf %lf\", &a, &b);\nprintf(\"%.1f\\n\", a + b / 2); // here";
    finds(
        "a.c",
        &[
            ("cause missing-braces", LIST, braces),
            ("cause variable-in-quotes", &[("4", "4")], "int n; scanf(\"%d\", &n);\nprintf(\"n\\n\"); // here"),
            ("cause kept-newline", &[("abc", "3")], line),
            ("cause small-change", HALF, mean),
        ],
    );
    finds(
        "a.cpp",
        &[(
            "cause vector-not-empty",
            &[("1 7", "7")],
            "int n, x; cin >> n >> x;\nvector<int> v(n); // here\nv.push_back(x); cout << v[0] << endl;",
        )],
    );
    finds("a.py", &[("cause hidden-exception", SUM, "try:\n    print(int(input()))  # here\nexcept:\n    pass")]);
    finds(
        "a.js",
        &[(
            "cause empty-last-line",
            &[("1", "1")],
            "const lines = (text + '\\n').split('\\n'); // here\nconsole.log(lines.length);",
        )],
    );
    finds(
        "A.java",
        &[("cause second-scanner", SUM, "in.nextInt();\nnew java.util.Scanner(System.in).nextInt(); // here")],
    );
}

#[test]
fn compile_errors() {
    finds(
        "a.c",
        &[
            ("cause no-break-space", SUM, "\u{A0}\u{A0}int a; // here"),
            ("cause curly-quotes", SUM, "puts(“a”); // here"),
            ("cause missing-semicolon", SUM, "puts(\"a\") // here\n\nputs(\"b\");"),
            ("cause unknown-name", SUM, "int soma;\nSoma = 1; // here"),
            ("cause windows-only", SUM, "getch(); // here"),
        ],
    );
}

#[test]
fn what_is_kept_from_one_case_to_the_next() {
    needs!("gcc", "python3");
    let desk = desk(&[("1\n2 3", "5")]);
    let right = r#"int a, b; scanf("%*d"); while (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);"#;
    desk.write("p/input.format", "t: 1..5\nrepeat t:\n  a: 1..9  b: 1..9\n");
    desk.write("p/submissions/accepted/a.c", program("a.c", right));
    desk.write(
        "a.py",
        "t = int(input())\ns = 0\nfor _ in range(t):\n  s += sum(map(int, input().split()))\n  print(s)",
    );
    desk.run("check p a.py").exits(1).says("a.py, line 2: `s` keeps its value from one case to the next");
    desk.run("check p a.py --lang pt").exits(1).says("a.py, linha 2: `s` guarda o valor");
}

#[test]
fn right_programs_get_no_warning() {
    needs!("gcc", "g++");
    let bodies = [
        (
            "a.c",
            r#"int v[2], *end = &v[2], s = 0;
            for (int *p = v; p < end; p++) scanf("%d", p), s += *p;
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"int x, s;
            for (int i = 0; i < 2; i++) { scanf("%d", &x); s = i ? s + x : x; }
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"char line[99], *p; long s = 0; gets(line);
            for (p = strtok(line, " "); p; p = strtok(0, " ")) s += atoi(p);
            printf("%d\n", s);"#,
        ),
        (
            "a.c",
            r#"#define EACH(i) for (int i = 0; i < 2; i++)
            show(int n) { printf("%d\n", n); }
            int main(void) { int v[2]; EACH(i) scanf("%d", &v[i]); show(v[0] + v[1]); }"#,
        ),
        (
            "a.cpp",
            "int a, b; auto read = [](int &n) { cin >> n; }; read(a); read(b);
            vector<vector<int>> m(2, vector<int>(3)); m[1][2] = a; cout << m[1][2] + b << endl;",
        ),
    ];
    for (name, body) in bodies {
        let result = desk(SUM).write(name, program(name, body)).json(&["check", "p", name]);
        assert_eq!((&result["verdict"], &result["findings"]), (&"accepted".into(), &serde_json::json!([])), "{body}");
    }
}

#[test]
fn a_class_is_grouped_by_cause_and_a_bare_difference_is_no_group() {
    needs!("gcc");
    let desk = desk(&SUM[..1]);
    let prompting = |words: &str| SUM_C.replace("scanf", &format!("puts(\"{words}\"); scanf"));
    desk.write("class/Ana.c", prompting("Digite:")).write("class/Bia.c", prompting("Valores?"));
    desk.write("class/Caio.c", SUM_C.replace("&a", "a")).write("class/Duda.c", SUM_C.replace("a + b", "77 * a"));
    desk.run("grade p class --out out").exits(0);
    assert!(desk.read("out/feedback/Caio.txt").contains("Caio.c, line 2: scanf needs the address of `a`"));
    if let Some(seen) = desk.browse("out/overview.html") {
        let groups: Vec<&str> = seen["faults"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        assert!(groups.len() == 2 && groups[0].ends_with("Ana, Bia") && groups[1].ends_with("Caio"), "{groups:?}");
    }
}
