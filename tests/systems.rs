//! The same journey on each kind of system: this one's own, the portable Unix back end, and Windows under Wine.

#[allow(dead_code, unused_imports, unused_macros, reason = "the other suite uses the rest")]
#[path = "cli/support.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::{Desk, EXERCISES, has, ran, repository, skip, submission};

#[derive(Clone, Copy, PartialEq)]
enum System {
    Native,
    Portable,
    Wine,
}

const WINDOWS_BUILD: &str = "target/x86_64-pc-windows-gnu/debug/gabarito.exe";
const HOME: &str = "João/Área de Trabalho";

struct Student {
    desk: Desk,
    system: System,
}

impl Student {
    fn on(system: System) -> Option<Self> {
        let is_built = || [WINDOWS_BUILD, "target/wine"].iter().all(|path| Path::new(&repository(path)).exists());
        let is_ready = match system {
            System::Wine => has("wine") && (is_built() || skip("see \"Other systems\" in docs/architecture.md")),
            _ => cfg!(windows) || has("gcc") && has("g++") && has("python3"),
        };
        let desk = Desk::new();
        desk.write(&format!("{HOME}/sum/1.in"), "1 2\r\n").write(&format!("{HOME}/sum/1.ans"), "3\r\n");
        is_ready.then_some(Self { desk, system })
    }

    fn is_on_windows(&self) -> bool {
        cfg!(windows) || self.system == System::Wine
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.desk.command(arguments);
        if self.system == System::Wine {
            command = self.wine();
            command.arg(repository(WINDOWS_BUILD)).args(arguments);
        } else if self.system == System::Portable {
            command.env("GABARITO_BACKEND", "unix");
        }
        command.current_dir(self.desk.path(HOME));
        command
    }

    fn wine(&self) -> Command {
        let mut command = self.desk.program("wine");
        command.env("WINEPREFIX", repository("target/wine")).current_dir(self.desk.path(HOME));
        command.envs([("WINEDEBUG", "-all"), ("GABARITO_LANG", "en"), ("LC_ALL", "C.UTF-8")]);
        command
    }

    #[track_caller]
    fn check(&self, problem: &str, name: &str, source: &str, verdict: &str) -> Value {
        self.desk.write(&format!("{HOME}/{name}"), source);
        let runs = if problem == "sum" { "0" } else { "12" };
        let ran = ran(&mut self.command(&["check", problem, name, "--json", "--runs", runs, "--shrink-time", "120"]));
        let result: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        assert_eq!(result["verdict"], verdict, "{name}: {result}");
        result
    }
}

#[track_caller]
fn finds(result: &Value, code: &str, line: usize) {
    let is_it = |finding: &Value| finding["code"] == code && finding["line"] == line;
    assert!(result["findings"].as_array().unwrap().iter().any(is_it), "{result}");
}

fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\nint a, b; scanf(\"%d %d\", &a, &b);\n{body}\nreturn 0; }}\n"
    )
}

fn right_solutions_are_accepted(student: &Student) {
    for exercise in EXERCISES {
        let [input, answer] =
            ["in", "ans"].map(|ending| repository(&format!("problems/{exercise}/data/sample/1.{ending}")));
        let solved = ran(&mut student.command(&["solve", exercise, &input])).exits(0);
        assert_eq!(solved.stdout, std::fs::read_to_string(answer).unwrap());
    }
    student.check("aeroporto", "exercício 1.c", &submission("aeroporto/accepted/queues.c"), "accepted");
    student.check("camisetas", "shell.c", &submission("camisetas/accepted/shell.c"), "accepted");
    // Wine has GCC 5, as Dev-C++ does, and this is C++17.
    let modern = if student.system == System::Wine { "not_judged" } else { "accepted" };
    student.check("camisetas", "shell.cpp", &submission("camisetas/accepted/shell.cpp"), modern);
    student.check("baralho", "ação.py", &submission("baralho/accepted/backward.py"), "accepted");
    let deep = "#include <bits/stdc++.h>\nint f(int n) { volatile char pad[100]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 0; }\n\
        int main() { int a, b; std::cin >> a >> b; std::cout << a + b + f(400000) << std::endl; }";
    student.check("sum", "deep.cpp", deep, "accepted");
    ran(&mut student.command(&["doctor"])).exits(0).says("✓ C++").says("✓ Python");
}

fn faults_get_their_verdicts_inputs_and_lines(student: &Student) {
    let wrong =
        student.check("camisetas", "lição.c", &submission("camisetas/wrong_answer/medium_and_large.c"), "wrong_answer");
    assert_eq!(wrong["failure"]["input"].as_str().unwrap().lines().count(), 6);
    let placed = wrong["findings"].as_array().unwrap().iter().find(|finding| finding["file"] == "lição.c").unwrap();
    assert!(placed["line"] == 13 || placed["line"] == 14, "{wrong}");

    let raised = student.check("baralho", "pops.py", "input()\nprint([].pop())\n", "runtime_error");
    assert_eq!(raised["failure"]["input"], "2\na\nb\n");
    finds(&raised, "empty-collection", 2);
    let crash = student.check("sum", "null.c", &c("volatile int *volatile p = 0; *p = a;"), "runtime_error");
    assert!(
        crash["failure"]["cause"].as_str().unwrap().contains("SIGSEGV") && crash["findings"][0]["line"] == 5,
        "{crash}"
    );
    finds(
        &student.check(
            "sum",
            "endless.c",
            &c("while (a < b) { putchar(0 * a); fflush(stdout); rewind(stdout); }"),
            "time_limit",
        ),
        "endless-loop",
        5,
    );
    finds(&student.check("sum", "média.c", &c("printf(\"%d\\n\", sum);"), "compile_error"), "unknown-name", 5);
    finds(
        &student.check("sum", "wraps.c", &c("printf(\"%d\\n\", (a + b) * 2000000000 / 2000000001);"), "wrong_answer"),
        "overflow",
        5,
    );
    let vector = "#include <vector>\n#include <iostream>\nint main() {\nstd::vector<int> v(2); std::cin >> v[0] >> v[1];\nv[2] = 0;\nstd::cout << v[0] + v[1] << '\\n'; }";
    finds(&student.check("sum", "past.cpp", vector, "accepted"), "index-outside", 5);
}

/// The one fixture that needs Windows.
fn narrow_long_matches_its_fixture(student: &Student) {
    let file = |name: &str| {
        std::fs::read_to_string(repository(&format!("crates/diagnosis/fixtures/narrow-long/{name}"))).unwrap()
    };
    let said = |twin: &str, language: &str| {
        student.desk.write(&format!("{HOME}/{twin}"), file(twin));
        let ran = ran(&mut student.command(&["check", "sum", twin, "--json", "--runs", "0", "--lang", language]));
        let result: Value = serde_json::from_str(&ran.exits(0).stdout).unwrap();
        let found = result["findings"].as_array().unwrap().iter().find(|finding| finding["code"] == "narrow-long");
        found.map(|finding| format!("{language}: {}\n", finding["message"].as_str().unwrap()))
    };
    let both = said("wrong.c", "en").unwrap() + &said("wrong.c", "pt").unwrap();
    assert_eq!(file("said.txt").split_once('\n').unwrap().1, both);
    assert_eq!(said("right.c", "en"), None);
}

fn the_judge_s_ways_decide(student: &Student) {
    let habits = c("fflush(stdin); if (getchar() == EOF) a = 0;\nprintf(\"%d\\n\", a + b); system(\"pause\");");
    finds(&student.check("sum", "habits.c", &habits, "accepted"), "windows-command", 6);
    let wide =
        student.check("sum", "wide.c", &c("long x = a + b; x <<= 40;\nprintf(\"%ld\\n\", x >> 40);"), "accepted");
    let keys = format!("#include <conio.h>\n{}", c("printf(\"%d\\n\", a + b); getch();"));
    finds(
        &student.check("sum", "keys.c", &keys, if student.is_on_windows() { "accepted" } else { "compile_error" }),
        "windows-only",
        1,
    );
    if student.is_on_windows() {
        finds(&wide, "narrow-long", 5);
        narrow_long_matches_its_fixture(student);
    }
    if student.system != System::Native || !cfg!(target_os = "linux") {
        assert_eq!(wide["notes"].to_string().matches("no sandbox").count(), 1);
        student.desk.write(&format!("{HOME}/class/ana.c"), c("printf(\"%d\\n\", a + b);"));
        ran(&mut student.command(&["grade", "sum", "class", "--out", "out"])).exits(2).says("WSL");
        ran(&mut student.command(&["grade", "sum", "class", "--out", "out", "--no-sandbox"]))
            .exits(0)
            .says("1 Accepted");
    }
}

fn streams_have_their_linux_names(student: &Student) {
    let reopens = c("printf(\"%d\\n\", a + b);")
        .replace("int a, b;", r#"freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout); int a, b;"#);
    student.check("sum", "reopens.c", &reopens, "accepted");
    student.check("sum", "opens.py", "print(sum(map(int, open('/dev/fd/0').read().split())))", "accepted");
    if student.system == System::Wine || cfg!(windows) || has("node") {
        let beecrowd =
            "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\nconsole.log(+a + +b);";
        student.check("sum", "beecrowd.js", beecrowd, "accepted");
    }
}

fn a_language_s_locale_changes_nothing(student: &Student) {
    student.desk.write(&format!("{HOME}/double/1.in"), "2.5\n").write(&format!("{HOME}/double/1.ans"), "5.00\n");
    for (file, locale) in [("named.c", "Portuguese"), ("named.cpp", "Portuguese_Brazil.1252"), ("own.c", "")] {
        let source = format!(
            "#include <locale.h>\n#include <stdio.h>\nint main(void) {{ double x; setlocale(LC_ALL, \"{locale}\");\n\
            scanf(\"%lf\", &x); printf(\"%.2f\\n\", 2 * x); return 0; }}"
        );
        student.check("double", file, &source, "accepted");
    }
    let python = "import locale\nlocale.setlocale(locale.LC_ALL, '')\n\
        try: locale.setlocale(locale.LC_ALL, 'Portuguese')\nexcept locale.Error: pass\n\
        print(locale.format_string('%.2f', 2 * float(input())))";
    student.check("double", "named.py", python, "accepted");
}

fn a_course_s_flags_apply_to_the_student_s_code_alone(student: &Student) {
    let flags = "-ansi -pedantic -Wall -Wmissing-declarations -Werror";
    student
        .desk
        .write(&format!("{HOME}/sum/gabarito.yaml"), format!("compiler_flags:\n  c: {flags}\n  cpp: {flags}\n"));
    let strict = "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); return 0; }\n";
    student.check("sum", "strict.c", strict, "accepted");
    student.check("sum", "strict.cpp", strict, "accepted");
    student.check("sum", "loose.c", &format!("// C99\n{strict}"), "compile_error");
}

/// Each folder in turn holds the only Python.
#[cfg(target_os = "linux")]
#[test]
fn python_is_found_where_its_installers_put_it() {
    let python = repository("target/wine/drive_c/Python3");
    let folders = ["Python/pythoncore-3.14-64", "Programs/Thonny", "anaconda3", "miniconda3"];
    for folder in folders {
        let Some(student) = Student::on(System::Wine) else { return };
        let installed = student.desk.path(&format!("local/{folder}"));
        std::fs::create_dir_all(installed.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(&python, installed).unwrap();
        student.desk.write(&format!("{HOME}/sum.py"), support::SUM_PY);
        // Wine sets these variables itself as it starts, so they are changed inside it.
        let script = format!(
            "@echo off\r\nset SystemDrive=Y:\r\nset LOCALAPPDATA=%~dp0local\r\n\"Z:{}\" check sum sum.py --runs 0 --json\r\n",
            repository(WINDOWS_BUILD).replace('/', "\\")
        );
        student.desk.write("check.bat", script);
        ran(student.wine().args(["cmd", "/c", r"..\..\check.bat"])).says(r#""verdict":"accepted""#);
    }
}

/// A child of the solution sleeps for a bounded time, under a name that `ps` shows.
#[cfg(target_os = "linux")]
fn nothing_is_left_running(student: &Student) {
    let mark = format!("left-{}-{}", std::process::id(), student.system as u8);
    let source = format!(
        "import subprocess, sys, time\nsubprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', '{mark}'])\ntime.sleep(60)\n"
    );
    let is_running = || ran(Command::new("ps").args(["-A", "-ww", "-o", "args="])).stdout.contains(&mark);
    let becomes = |wanted: bool| {
        let start = std::time::Instant::now();
        while is_running() != wanted {
            assert!(start.elapsed() < std::time::Duration::from_secs(30), "running: {}", !wanted);
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    };
    student.check("sum", "sleeps.py", &source, "time_limit");
    becomes(false);
    let mut command = student.command(&["check", "sum", "sleeps.py", "--time-limit", "50"]);
    let mut interrupted = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    becomes(true);
    interrupted.kill().and_then(|()| interrupted.wait()).unwrap();
    becomes(false);
}

macro_rules! on {
    ($module:ident, $system:expr, $($test:ident),+) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::Student::on($system).inspect(super::$test);
            })+
        }
    };
}

on!(
    native,
    crate::System::Native,
    right_solutions_are_accepted,
    faults_get_their_verdicts_inputs_and_lines,
    the_judge_s_ways_decide,
    streams_have_their_linux_names,
    a_language_s_locale_changes_nothing,
    a_course_s_flags_apply_to_the_student_s_code_alone
);
#[cfg(target_os = "linux")]
on!(
    portable,
    crate::System::Portable,
    right_solutions_are_accepted,
    faults_get_their_verdicts_inputs_and_lines,
    the_judge_s_ways_decide,
    nothing_is_left_running
);
#[cfg(target_os = "linux")]
on!(
    wine,
    crate::System::Wine,
    right_solutions_are_accepted,
    faults_get_their_verdicts_inputs_and_lines,
    the_judge_s_ways_decide,
    nothing_is_left_running,
    streams_have_their_linux_names,
    a_language_s_locale_changes_nothing,
    a_course_s_flags_apply_to_the_student_s_code_alone
);

#[cfg(target_os = "linux")]
#[test]
fn the_portable_back_end_holds_programs_to_their_limits() {
    let Some(student) = Student::on(System::Portable) else { return };
    student.check("sum", "hog.c", &c("for (int i = 0; i < 600; i++) { volatile char *p = malloc(1 << 20); for (int j = 0; j < 1 << 20; j += 4096) p[j] = 1; }"), "memory_limit");
    student.check("sum", "loud.c", &c("for (int i = 0; i < 3000000; i++) puts(\"0123456789\");"), "output_limit");
}
