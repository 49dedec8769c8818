//! Faults that are particular to the other languages.

use super::*;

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
            ("cause never-prints", SUM, "n = input()\nn *= 2"),
            ("cause prompt", SUM, "a, b = map(int, input('Digite: ').split())  # here\nprint(a + b)"),
            ("cause index-outside", SUM, "v = input().split()\nprint(v[2])  # here"),
            ("cause read-failed", SUM, "while True:\n    input()  # here"),
            ("cause endless-loop", &[("2", "2")], "n, i, s = int(input()), 0, 0\nwhile i < n:  # here\n    s ^= i"),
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
            ("cause text-as-number", SUM, "const [a, b] = text.split(' '); // here\nconsole.log(a + b);"),
            ("cause letter-case", &[("1", "Sim")], "let a = 1\nconsole.log('SIM') // here"),
            ("cause endless-loop", &[("1", "2")], "let i = 0, s = 0;\nwhile (i < 5) // here\ns++;"),
        ],
    );
}
