//! `gabarito trace`.

use serde_json::Value;

use crate::support::{Desk, EXERCISES, needs, repository};

fn steps(trace: &Value) -> &[Value] {
    trace["steps"].as_array().unwrap()
}

fn printed(steps: &[Value]) -> String {
    steps.iter().map(|step| step["output"].as_str().unwrap()).collect()
}

#[test]
fn the_values_are_those_that_the_program_prints() {
    needs!("gcc", "g++", "gdb", "python3");
    let c = "#include <stdio.h>\nint twice(int x) { return 2 * x; }\nint main(void) {\nint a, b, s;\nscanf(\"%d %d\", &a, &b);\n\
        for (int i = 0; i < 3; i++) {\ns = a * i + b;\nprintf(\"%d %d %d\\n\", i, s, twice(s));\n}\n}\n";
    let python = "def twice(x):\n    return 2 * x\n\n\na, b = map(int, input().split())\nfor i in range(3):\n    s = a * i + b\n    print(i, s, twice(s))\n";
    let desk = Desk::with_sum();
    for (name, source) in [("a.c", c), ("a.cpp", c), ("a.py", python)] {
        let trace = desk.write(name, source).json(&["trace", "sum", name]);
        assert_eq!(printed(steps(&trace)), "0 2 4\n1 3 6\n2 4 8\n");
        for step in steps(&trace).iter().filter(|step| step["output"] != "") {
            let [i, s] = ["i", "s"].map(|name| step["variables"][name].as_str().unwrap());
            assert!(
                step["line"] == 8
                    && step["read"].as_u64() >= Some(3)
                    && step["output"].as_str().unwrap().starts_with(&format!("{i} {s} ")),
                "{step}"
            );
        }
        assert!(steps(&trace).iter().any(|step| step["stack"][1] == "twice" && step["variables"]["x"] == "4"));
        assert_eq!(steps(&trace)[trace["first_wrong_step"].as_u64().unwrap() as usize]["output"], "0 2 4\n");
        assert!(
            name == "a.py" || steps(&trace).iter().any(|step| step["line"] == 7 && step["variables"]["s"] == "unset")
        );
        desk.run(&format!("trace sum {name} --lang pt"))
            .exits(0)
            .says("imprime 1 3 6↵")
            .says("primeiro caractere errado");
        desk.run(&format!("check sum {name}")).exits(1).says(&format!("gabarito trace sum {name} --input a.fail.in"));
    }
}

#[test]
fn structs_and_containers_are_legible() {
    needs!("g++", "gdb");
    let source = "#include <map>\n#include <string>\n#include <vector>\nstruct Node { int value; Node *next; };\nint main() {\n\
        std::vector<std::string> v{\"a\", \"\"};\nstd::map<int, double> m{{1, 0.5}};\nNode last{2, 0}, first{1, &last};\nint part[3]; char word[9] = \"oi\";\npart[0] = 7;\nreturn 0;\n}\n";
    let trace = Desk::with_sum().write("a.cpp", source).json(&["trace", "sum", "a.cpp"]);
    let seen = &steps(&trace).iter().find(|step| step["line"] == 11).unwrap()["variables"];
    let shown = ["v", "m", "first", "part", "word"].map(|name| seen[name].as_str().unwrap());
    assert_eq!(
        shown,
        [r#"["a", ""]"#, "{1: 0.5}", "{value: 1, next: → {value: 2, next: NULL}}", "[7, ?, ?]", "\"oi\""]
    );
}

#[test]
fn of_a_long_run_the_steps_at_the_failure_are_kept() {
    needs!("gcc", "gdb", "python3");
    let desk = Desk::with_sum();
    desk.write("a.c", "#include <stdio.h>\nint main(void) {\nint s = 0;\nfor (int i = 0; i < 200000; i++)\ns++;\nprintf(\"%d\\n\", s);\n}\n");
    desk.write("a.py", "s = 0\nfor i in range(3000):\n    s += 1\n\n\nprint(s // 0)\n");
    for (name, total) in [("a.c", "200000"), ("a.py", "3000")] {
        let trace = desk.json(&["trace", "sum", name]);
        let wrong = &steps(&trace)[trace["first_wrong_step"].as_u64().unwrap() as usize];
        assert!(steps(&trace).len() <= 1000 && wrong["line"] == 6 && wrong["variables"]["s"] == total, "{wrong}");
        assert!(trace["notes"][0].as_str().unwrap().contains("at most 1,000 steps"));
    }
}

#[test]
fn the_shipped_wrong_solutions_print_in_a_trace_what_they_print_when_judged() {
    needs!("gcc", "g++", "gdb", "python3");
    let (desk, mut count) = (Desk::new(), 0);
    for exercise in EXERCISES {
        for path in std::fs::read_dir(repository(&format!("problems/{exercise}/submissions/wrong_answer"))).unwrap() {
            let path = path.unwrap().path().to_str().unwrap().to_owned();
            if ![".c", ".cpp", ".py"].iter().any(|ending| path.ends_with(ending)) {
                continue;
            }
            let trace = desk.json(&["trace", exercise, &path]);
            let judged =
                desk.write("in", trace["input"].as_str().unwrap()).json(&["check", exercise, &path, "--input", "in"]);
            // What an overrun prints depends on how the program was compiled, and the trace says so.
            let is_same = judged["failure"]["actual"]
                == trace["earlier_output"].as_str().unwrap().to_owned() + &printed(steps(&trace));
            assert!(
                is_same && trace["first_wrong_step"].is_u64()
                    || judged.to_string().contains("text-too-long")
                    || judged.to_string().contains("index-outside"),
                "{path}"
            );
            count += usize::from(is_same);
        }
    }
    assert!(count >= 20);
}

#[test]
fn what_cannot_be_traced_says_why() {
    needs!("node", "gcc");
    let desk = Desk::with_sum();
    desk.write("a.js", "console.log(4)").run("trace sum a.js").exits(2).says("C, C++ and Python");
    desk.write("bad.c", "int main( {").run("trace sum bad.c").exits(2).says("does not compile");
    desk.script(&["bash"], "mkdir bin; ln -s $(command -v gcc) bin; PATH=$PWD/bin gabarito trace sum sum.c")
        .exits(2)
        .says("needs gdb");
}

#[test]
fn an_overrun_that_changes_nothing_is_named() {
    needs!("gcc", "gdb");
    let source = "#include <stdio.h>\nint v[2][2];\nint main(void) {\nint a, b; scanf(\"%d %d\", &a, &b);\nv[0][b] = a;\nprintf(\"%d\\n\", a + b);\n}\n";
    Desk::with_sum()
        .write("a.c", source)
        .run("trace sum a.c --input sum/1.in")
        .exits(0)
        .says("a.c:5: `v[0][2]` does not exist");
}
