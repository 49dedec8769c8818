//! C and C++ get a judge's verdict from compilers unlike a judge's. A script stands in for each.

use serde_json::Value;

use crate::support::{Desk, SUM_C, needs};

const AS_ON_MACOS: &str = "exec clang++-16 -stdlib=libc++ \"$@\"";

/// Checks `source` on the problem `sum`, with this shell script as `tool`.
fn check_with(desk: &Desk, (tool, script): (&str, &str), name: &str, source: &str) -> Value {
    desk.write(&format!("bin/{tool}"), format!("#!/bin/sh\n{script}\n")).write(name, source);
    let line = format!("chmod +x bin/*; PATH=$PWD/bin:$PATH gabarito check sum {name} --runs 0 --json");
    let ran = desk.script(&["bash"], &line);
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// A right solution, with more at the top of the file and in `main`.
fn cpp(top: &str, body: &str) -> String {
    format!(
        "#include <algorithm>\n#include <cstdio>\n{top}\nint main() {{\nlong long a, b; scanf(\"%lld %lld\", &a, &b);\n{body}\nprintf(\"%lld\\n\", a + b); }}\n"
    )
}

#[test]
fn what_only_clang_refuses_is_no_compile_error() {
    needs!("g++", "clang++-16");
    let item = "struct Item { int x; bool operator<(const Item &other) { return x < other.x; } };";
    let cases = [
        (cpp(item, "Item item = {a};"), "accepted"),
        (cpp("", "int v[] = {1e9}; char c{300};"), "accepted"),
        (cpp("", "register int i = 0; std::random_shuffle(&a, &a + 1); a = std::clamp(a, a, a);"), "accepted"),
        (cpp("", "int v[a] = {0};"), "not_judged"),
        (cpp(item, "Item item = {a};\nint v[a][b]{};"), "not_judged"),
        (cpp("", "").replace("int main", "main"), "not_judged"),
        (cpp("#include <cmath>\nconstexpr double PI = acos(-1);", ""), "not_judged"),
        (cpp("#include <ext/pb_ds/assoc_container.hpp>", ""), "not_judged"),
        (cpp("", "a *= std::__gcd(a, b);"), "not_judged"),
        (cpp(item, "Item v[2] = {}; std::sort(v, v + 2);"), "not_judged"),
    ];
    let desk = Desk::with_sum();
    for (source, verdict) in cases {
        desk.write("a.cpp", &source).script(&["bash"], "g++ -w -fsyntax-only a.cpp").exits(0);
        let result = check_with(&desk, ("g++", AS_ON_MACOS), "a.cpp", &source);
        assert_eq!(result["verdict"], verdict, "{source}\n{result}");
        assert_eq!(result.to_string().contains("a judge's GCC accepts"), verdict == "not_judged", "{result}");
    }
    let nested = SUM_C.replace("int a, b;", "int a, b; int zero(void) { return 0; } zero();");
    let result = check_with(&desk, ("gcc", "exec clang-16 \"$@\""), "a.c", &nested);
    assert_eq!(result["verdict"], "not_judged", "{result}");
}

#[test]
fn what_gcc_refuses_too_is_a_compile_error_under_clang() {
    needs!("clang++-16");
    let desk = Desk::with_sum();
    let is_refused = |source: &str| {
        let result = check_with(&desk, ("g++", AS_ON_MACOS), "a.cpp", source);
        assert_eq!(result["verdict"], "compile_error", "{source}\n{result}");
    };
    is_refused(&cpp("", "int v[a] = 0;"));
    is_refused(&cpp("", "int v[a] = {0};\nundeclared++;"));
    is_refused(&cpp("", "int narrow{a};\nundeclared++;"));
    is_refused(&cpp("twice(int n) { return 2 * n; }", ""));
    desk.write("sum/gabarito.yaml", "compiler_flags:\n  cpp: -Werror\n");
    is_refused(&cpp("", "int narrow{a};"));
}

#[test]
fn gcc_15_s_assertions_hide_no_overrun() {
    needs!("/usr/bin/g++");
    // Its library turns them on when the build is not optimised, unless that macro is defined.
    let gcc_15 = r#"case "$*" in *-D_GLIBCXX_NO_ASSERTIONS*) ;; *-O0*) set -- "$@" -D_GLIBCXX_ASSERTIONS ;; esac
        exec /usr/bin/g++ "$@""#;
    let source = cpp("#include <vector>", "std::vector<int> v(2);\nv[2] = 0;");
    let desk = Desk::with_sum();
    let found = |script| check_with(&desk, ("g++", script), "a.cpp", &source)["findings"].clone();
    let usual = found("exec /usr/bin/g++ \"$@\"");
    assert_eq!(usual[0]["code"], "index-outside", "{usual}");
    assert_eq!(found(gcc_15), usual);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_compiler_for_the_x87_rounds_as_a_judge_s_does() {
    needs!("/usr/bin/gcc");
    let desk = Desk::new();
    desk.write("sum/1.in", "0.03\n").write("sum/1.ans", "3\n");
    let source =
        "#include <stdio.h>\nint main(void) { double x; scanf(\"%lf\", &x); printf(\"%d\\n\", (int)(x * 100)); }";
    let result = check_with(&desk, ("gcc", "exec /usr/bin/gcc -mfpmath=387 -mno-sse2 \"$@\""), "a.c", source);
    assert_eq!(result["verdict"], "accepted", "{result}");
}
