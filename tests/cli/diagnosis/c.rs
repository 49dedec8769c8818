//! Faults in C programs.

use super::*;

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
                "cause input-unread",
                &[("2 30", "32")],
                r#"int a;
            scanf("%d", &a); // here
            printf("%d\n", a);"#,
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
                "cause missing-return",
                &[("3", "7")],
                r#"int f(int n) { if (!n) return 7;
                f(n - 1); // here
            }
            int main(void) { int n; scanf("%d", &n); printf("%d\n", f(n) + 1000); }"#,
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
            (
                "cause small-change",
                HALF,
                r#"int a, b; scanf("%d %d", &a, &b);
            double m = (a + b) / 2; // here
            printf("%.1f\n", m);"#,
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
        ],
    );
}
