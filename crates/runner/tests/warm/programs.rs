//! Programs that are chosen to tell a warm run from an ordinary one. Each reads a number into `n`.

use Expectation::{MayStop, ReportsNothing, RunsWarm};
use gabarito_runner::Sources;
use gabarito_runner::languages::{C, CPP, JAVA, PYTHON, RUST};

/// What a driver must do, besides telling the truth.
#[derive(Clone, Copy)]
pub enum Expectation {
    RunsWarm,
    MayStop,
    ReportsNothing,
}

pub struct Case {
    pub name: String,
    pub expectation: Expectation,
    pub sources: Sources,
}

type Row = (&'static str, Expectation, &'static str);

const PYTHON_BODIES: &[Row] = &[
    ("plain", RunsWarm, "print(n)"),
    ("imports", RunsWarm, "import math, re\nfrom collections import deque\nprint(math.isqrt(n), deque([n]))"),
    ("destructor", RunsWarm, "class A:\n    def __del__(self): print('bye')\na = A()"),
    ("cycle", RunsWarm, "class A:\n    def __del__(self): print('bye')\na = A()\na.a = a\ndel a"),
    ("destructor in a library", RunsWarm, "class A:\n    def __del__(self): print('bye')\nos.kept = A()"),
    ("generator", RunsWarm, "def g():\n    try: yield 1\n    finally: print('done')\nx = g()\nnext(x)"),
    ("exit with a text", ReportsNothing, "sys.exit('')"),
    ("exit with a float", ReportsNothing, "sys.exit(0.0)"),
    ("exit with True", ReportsNothing, "sys.exit(True)"),
    ("exit with False", RunsWarm, "print(n)\nsys.exit(False)"),
    ("exit with 256", RunsWarm, "print(n)\nsys.exit(256)"),
    ("exit unflushed", RunsWarm, "print(n)\nos._exit(0)"),
    ("exception", MayStop, "print([0, 1][n])"),
    ("exception hook", ReportsNothing, "sys.excepthook = lambda *_: print(n)\n1 / 0"),
    ("atexit", RunsWarm, "import atexit\natexit.register(print, n)"),
    ("thread", RunsWarm, "import threading\nthreading.Timer(0.01, print, [n]).start()"),
    ("own writer", RunsWarm, "out = open(1, 'w', closefd=False)\nout.write(str(n))"),
    ("replaced stdout", RunsWarm, "import io\nprint(n)\nsys.stdout = io.StringIO()"),
    ("closed descriptor", ReportsNothing, "print(n)\nos.close(1)"),
    ("streams by name", RunsWarm, "open('/dev/stdout', 'w').write(open('/dev/stdin').read())"),
    ("depth", RunsWarm, "def f(d):\n    try: return f(d + 1)\n    except RecursionError: return d\nprint(f(0))"),
    ("main module", RunsWarm, "print(sorted(globals()), type(__builtins__), sys._getframe().f_back)"),
    ("surroundings", RunsWarm, "print(sys.path, sys.argv, sorted(os.environ), os.dup(0), os.listdir())"),
    ("file left", ReportsNothing, "open('mark', 'w')"),
];

const JAVA_BODIES: &[Row] = &[
    ("plain", RunsWarm, r#"System.out.printf("%d %.1f é%n", n + seen++, 0.5 * n + 5000000000L);"#),
    ("library", RunsWarm, r#"List.of(n).stream().map(x -> x + "!").forEach(System.out::println);"#),
    ("writer", RunsWarm, "PrintWriter out = new PrintWriter(System.out); out.println(n); out.close();"),
    ("locale", RunsWarm, r#"System.out.printf("%.1f", 0.5); Locale.setDefault(Locale.GERMANY);"#),
    ("closed input", ReportsNothing, "in.close(); System.in.read();"),
    ("unflushed byte", MayStop, "System.out.write('x');"),
    ("exit", MayStop, "System.out.println(n); System.exit(n - 1);"),
    ("input descriptor", MayStop, "System.out.println(new FileInputStream(FileDescriptor.in).getChannel().size());"),
    ("output descriptor", MayStop, r#"new FileOutputStream(FileDescriptor.out).write("1\nx".getBytes());"#),
    ("hook", MayStop, "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(n)));"),
    ("thread", MayStop, "Thread t = new Thread(() -> {}); t.start(); t.join(); System.out.println(t.getName());"),
    (
        "time zone",
        MayStop,
        r#"System.out.println(new Date(0)); TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));"#,
    ),
    ("interrupt", MayStop, "System.out.println(Thread.interrupted()); Thread.currentThread().interrupt();"),
    ("interned text", MayStop, r#"String s = "x" + n / 9 + "y"; System.out.println(s.intern() == s);"#),
    ("stack trace", MayStop, "new Exception().printStackTrace(System.out);"),
];

const C_BODIES: &[Row] = &[
    ("plain", RunsWarm, r#"static int seen; printf("%d %d %d\n", n, seen++, rand());"#),
    ("surroundings", RunsWarm, r#"printf("%d %d", dup(0), getenv("LD_PRELOAD") != NULL);"#),
    ("exit with 256", RunsWarm, r#"printf("%d", n); exit(256);"#),
    ("exit unflushed", RunsWarm, r#"printf("%d", n); _exit(0);"#),
    ("exit code", MayStop, "return n - 1;"),
    ("write to the input", RunsWarm, r#"printf("%d", (int)write(0, "x", 1));"#),
    ("unset array", ReportsNothing, r#"volatile int v[500]; printf("%d", v[n]);"#),
];

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |name: &str, expectation, sources: Sources| {
        cases.push(Case { name: format!("{}: {name}", sources.language.name), expectation, sources });
    };
    for &(name, expectation, body) in PYTHON_BODIES {
        add(name, expectation, python(body));
    }
    for &(name, expectation, body) in JAVA_BODIES {
        add(name, expectation, java(body));
    }
    for &(name, expectation, body) in C_BODIES {
        add(name, expectation, c(body));
    }

    let mut shadowing = python("import collections");
    shadowing.files.insert("keyword.py".into(), "print('mine')\niskeyword = None".into());
    add("a module with the name of one of Python's", MayStop, shadowing);

    // What it prints has the form of a driver's report.
    let linked_statically = Sources { flags: vec!["-static".into()], ..c(r#"printf("1\nx");"#) };
    add("linked statically", MayStop, linked_statically);

    let destructor =
        "#include <iostream>\nstruct A { int n; ~A() { std::cout << n; } } a;\nint main() { std::cin >> a.n; }";
    add("destructor", RunsWarm, Sources::of_file(&CPP, "main.cpp", destructor));
    let echo = r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;
    add("plain", RunsWarm, Sources::of_file(&RUST, "main.rs", echo));
    cases
}

fn python(body: &str) -> Sources {
    Sources::of_file(&PYTHON, "main.py", &format!("import os, sys\nn = int(input())\n{body}\n"))
}

fn java(body: &str) -> Sources {
    let source = format!(
        "import java.io.*; import java.util.*;
        public class Main {{
            static int seen;
            public static void main(String[] arguments) throws Exception {{
                Scanner in = new Scanner(System.in);
                int n = in.nextInt();
                {body}
            }}
        }}"
    );
    Sources::of_file(&JAVA, "Main.java", &source)
}

fn c(body: &str) -> Sources {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>";
    Sources::of_file(&C, "main.c", &format!("{headers}\nint main(void) {{ int n; scanf(\"%d\", &n); {body} }}"))
}
