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
