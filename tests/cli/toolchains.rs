//! Programs that judges accept.

use crate::support::{Desk, SUM_C, SUM_PY, can_run, find, needs, ran, repository};

#[test]
fn online_judge_may_be_defined_or_not() {
    let desk = Desk::with_sum();
    let guarded = |test: &str| {
        SUM_C.replace(
            "int a, b;",
            &format!("\n#{test} ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nint a = 0, b = 0;"),
        )
    };
    let java = r#"public class A { public static void main(String[] s) { System.out.println(System.getProperty("ONLINE_JUDGE") != null ? 3 : 0); } }"#;
    let cases = [
        ("a.c", guarded("ifndef"), "defined"),
        ("a.cpp", guarded("ifndef"), "defined"),
        ("b.c", guarded("ifdef"), "undefined"),
        ("A.java", java.into(), "defined"),
    ];
    for (name, source, how) in cases.into_iter().filter(|(name, ..)| can_run(name)) {
        desk.write(name, source).run(&format!("check sum {name}")).exits(0).says(&format!("with ONLINE_JUDGE {how}"));
    }
}

#[test]
fn each_language_as_judges_run_it() {
    let desk = Desk::with_sum();
    let cases = [
        ("long.py", "print(len(str(10 ** 5000)) - 4998)"),
        ("await.js", "const { stdout } = await import('node:process');\nstdout.write('3\\n');"),
        ("char.c", "#include <stdio.h>\nint main(void) { char c = 255; printf(\"%d\\n\", c + 4); }"),
    ];
    for (name, source) in cases.into_iter().filter(|(name, _)| can_run(name)) {
        desk.write(name, source).run(&format!("check sum {name}")).exits(0);
    }
}

#[test]
fn a_lock_between_processes_is_no_runtime_error() {
    needs!("python3");
    let result = Desk::with_sum()
        .write("a.py", format!("import multiprocessing\nmultiprocessing.Lock()\n{SUM_PY}"))
        .run("check sum a.py");
    assert!(result.code == 0 || result.code == 2 && result.stderr.contains("sandbox"), "{result:?}");
}

#[test]
fn a_package_that_the_user_installed_is_found() {
    needs!("/usr/bin/python3");
    let desk = Desk::with_sum();
    desk.write("a.py", "from own_package import three\nprint(three)\n");
    let script = r#"export PATH=/usr/bin:/bin PYTHONUSERBASE=$PWD/user; site=$(python3 -m site --user-site)
        mkdir -p "$site" && echo three = 3 >"$site/own_package.py" && gabarito check sum a.py"#;
    desk.script(&["bash"], script).exits(0);
}

#[test]
fn old_c_builds_under_new_clang() {
    needs!("clang-16");
    let desk = Desk::with_sum();
    desk.write("old.c", "#include <stdlib.h>\nint by(int *a, int *b) { return *a - *b; }\nmain() { int v[] = {4, 3}; qsort(v, 2, 4, by); printf(\"%d\\n\", *v); }");
    desk.write("bin/keep", "");
    std::os::unix::fs::symlink(find("clang-16").unwrap(), desk.path("bin/clang")).unwrap();
    ran(desk.command(&["check", "sum", "old.c"]).env("PATH", desk.path("bin"))).exits(0);
}

#[test]
fn conda_s_node_and_java_s_compact_files() {
    // .ci/run installs them here.
    let bin = repository("target/ci-conda/bin");
    if !crate::support::has(&format!("{bin}/node")) {
        return;
    }
    let desk = Desk::with_sum();
    desk.write("a.js", "console.log(3)").write("soma final.java", "void main() { IO.println(3); }");
    for name in ["a.js", "soma final.java"] {
        ran(desk.command(&["check", "sum", name]).env("PATH", &bin)).exits(0);
    }
}

#[test]
fn a_project_s_other_files_and_folders_do_no_harm() {
    needs!("gcc", "python3");
    let desk = Desk::with_sum();
    desk.write("a/program/main.c", SUM_C).write("a/program/h.h", "").write("a/other.h", "").run("check sum a").exits(0);
    desk.write("b/soma.py", format!("def soma(a, b): return a + b\nif __name__ == '__main__':\n    {SUM_PY}"));
    desk.write("b/test_soma.py", "import unittest\nfrom soma import soma\nunittest.main()\n")
        .run("check sum b")
        .exits(0);
}

#[test]
fn a_library_without_the_header_of_everything_is_given_one() {
    needs!("clang++-16");
    let desk = Desk::with_sum();
    desk.write("bin/g++", "#!/bin/sh\nexec clang++-16 -stdlib=libc++ \"$@\"\n");
    desk.write("a.cpp", "#include <bits/stdc++.h>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b + _LIBCPP_VERSION * 0 << '\\n'; }");
    desk.script(&["bash"], "chmod +x bin/g++; PATH=$PWD/bin:$PATH gabarito check sum a.cpp --runs 0").exits(0);
}

#[test]
fn pypy_runs_when_asked_or_when_a_package_s_limit_needs_it() {
    needs!("python3", "pypy3");
    let desk = Desk::with_sum();
    let source = "import sys\nwhile sys.implementation.name != 'pypy': pass\nprint(3)\n";
    desk.write("asks.py", format!("#!/usr/bin/env pypy3\n{source}")).write("slow.py", source);
    desk.run("check sum asks.py --runs 0").exits(0);
    desk.run("check sum slow.py --time-limit 0.1").exits(1);
    desk.write("p/problem.yaml", "limits:\n  time_limit: 0.5\n")
        .write("p/data/sample/1.in", "1 2\n")
        .write("p/data/sample/1.ans", "3\n");
    desk.run("check p slow.py").exits(0).says("judged under PyPy");
    desk.write("p/problem.yaml", "name: p\n").write("p/submissions/accepted/a.py", "print(3)\n");
    desk.run("check p slow.py").exits(1).says("Time limit");
}

#[test]
fn a_language_that_is_not_run_says_what_to_give() {
    Desk::with_sum()
        .write("soma.por", "programa { }")
        .run("check sum soma.por")
        .exits(2)
        .says("is Portugol")
        .says("an executable instead");
}

#[test]
fn a_rename_that_an_antivirus_delays_is_waited_for() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("class/ana.c", SUM_C);
    ran(desk.program("gcc").args(["-shared", "-fPIC", &repository("tests/cli/antivirus.c"), "-o", "held.so"])).exits(0);
    desk.script(&["bash"], "LD_PRELOAD=./held.so gabarito grade sum class --out out").exits(0).says("1 Accepted");
    assert!(desk.read("out/grades.csv").contains("ana,accepted"));
}

#[test]
fn a_strict_course_does_not_refuse_the_code_that_gabarito_adds() {
    let desk = Desk::with_sum();
    desk.write("sum/gabarito.yaml", "compiler_flags:\n  java: -Xlint:all -Werror\n  cs: -warn:4 -warnaserror\n");
    desk.write("compact.java", "void main() { IO.println(3); }");
    desk.write("two/Main.java", "class Main { void main() { IO.print(1 + 2); Line.end(); } }");
    desk.write("two/Line.java", "class Line { static void end() { IO.println(); } }");
    desk.write("a.cs", "class A { static void Main() { System.Console.WriteLine(3); } }");
    for name in ["compact.java", "two/Main.java", "a.cs"].into_iter().filter(|name| can_run(name)) {
        desk.run(&format!("check sum {name} --runs 0")).exits(0);
    }
}
