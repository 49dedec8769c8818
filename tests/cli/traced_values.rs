//! The values that a trace shows, and the lines that it says set them.

use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::Value;

use crate::support::{Desk, needs, ran};

/// What the page of `trace --html` is given.
struct Trace(Value);

/// A value's text, and the line that set it.
type Shown = (String, Option<u64>);

impl Trace {
    fn of(desk: &Desk, name: &str, source: &str) -> Self {
        desk.write(name, source).run(&format!("trace sum {name} --input sum/1.in --html {name}.html")).exits(0);
        let page = desk.read(&format!("{name}.html"));
        let data = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
        Self(serde_json::from_str(data).unwrap())
    }

    fn steps(&self) -> &[Value] {
        self.0["steps"].as_array().unwrap()
    }

    /// `path` is a variable of the function at this depth, and then indexes or fields: `m 1 2`.
    fn shown(&self, step: &Value, depth: usize, path: &str) -> Option<Shown> {
        let mut named = &step["frames"][depth]["variables"];
        let mut value = &Value::Null;
        for part in path.split(' ') {
            let at = named.as_array()?.iter().find(|pair| pair[0] == part)?[1].as_u64()?;
            value = &self.0["values"][at as usize];
            named = &value["items"];
        }
        let line = value["set_at"].as_u64().and_then(|step| self.steps()[step as usize]["line"].as_u64());
        Some((value["text"].as_str()?.to_owned(), line))
    }

    /// In the innermost function, the last time that this line is about to run.
    #[track_caller]
    fn has(&self, line: u64, path: &str, text: &str, set_in: impl Into<Option<u64>>) -> &Self {
        let step = self.steps().iter().rfind(|step| step["line"] == line).unwrap();
        let depth = step["frames"].as_array().unwrap().len() - 1;
        assert_eq!(self.shown(step, depth, path), Some((text.to_owned(), set_in.into())), "{path}");
        self
    }
}

/// The lines before a loop's body, and those after it. `put` sets an element in line 3.
fn frame_of(name: &str) -> (String, &'static str) {
    let c = |header: &str, declarations: &str| {
        format!(
            "#include <{header}>\nvoid put(int *p, int at, int value) {{\np[at] = value;\n}}\nint main(void) {{\n{declarations}\nfor (int i = 0; i < 4; i++) {{\n"
        )
    };
    match name {
        "a.c" => (c("stdlib.h", "int x = 0, a[4] = {0}, m[2][4] = {{0}}, *h = calloc(4, sizeof *h);"), "}\n}\n"),
        "a.cpp" => (
            c("vector", "int x = 0, *h = new int[4](); std::vector<int> a(4); std::vector<std::vector<int>> m(2, a);"),
            "}\n}\n",
        ),
        _ => {
            let start = "\ndef put(p, at, value):\n p[at] = value\n\ndef main():\n x, a, m, h = 0, [0] * 4, [[0] * 4, [0] * 4], dict.fromkeys(range(4), 0)\n for i in range(4):\n";
            (start.to_owned(), "main()\n")
        }
    }
}

/// A program of random assignments, and a copy that prints the line, the place and the value of each.
fn program_and_copy(name: &str, random: &mut ChaCha8Rng) -> [String; 2] {
    let mut below = |bound: u32| random.next_u32() % bound;
    let (start, end) = frame_of(name);
    let (mut program, mut copy) = (start.clone(), start);
    for line in 8..16 {
        let index = format!("(i * {} + {}) % 4", below(3), below(4));
        let operand = ["x", "a[i]", "m[1][i]", "h[3 - i]"][below(4) as usize];
        let value = format!("({operand} * {} + i + {}) % 7", 1 + below(5), below(7));
        let (row, target) = (below(2), below(5));
        let (path, statement, line) = match target {
            0 => ("x".to_owned(), format!("x = {value}"), line),
            1 => ("a".to_owned(), format!("a[{index}] = {value}"), line),
            2 => (format!("m {row}"), format!("m[{row}][{index}] = {value}"), line),
            3 => ("h".to_owned(), format!("h[{index}] = {value}"), line),
            _ => ("h".to_owned(), format!("put(h, {index}, {value})"), 3),
        };
        let print = match name {
            "a.py" => format!("print('{line},{path},%d,%d' % ({index}, {value}))"),
            _ => format!("__builtin_printf(\"{line},{path},%d,%d\\n\", {index}, {value})"),
        };
        program += &format!("  {statement};\n");
        copy += &format!("  {print}; {statement};\n");
    }
    [program + end, copy + end]
}

#[test]
fn values_and_their_lines_are_those_that_an_instrumented_copy_prints() {
    needs!("gcc", "g++", "gdb", "python3");
    let desk = Desk::with_sum();
    let builds =
        [("a.c", "gcc copy/a.c && ./a.out"), ("a.cpp", "g++ copy/a.cpp && ./a.out"), ("a.py", "python3 copy/a.py")];
    for (seed, (name, run_copy)) in builds.into_iter().cycle().take(9).enumerate() {
        let [program, copy] = program_and_copy(name, &mut ChaCha8Rng::seed_from_u64(seed as u64));
        let log = ran(desk.write(&format!("copy/{name}"), copy).program("sh").args(["-c", run_copy])).exits(0).stdout;
        let trace = Trace::of(&desk, name, &program);
        let mut steps = trace.steps().iter();
        let mut memory: BTreeMap<String, Shown> = BTreeMap::new();
        for write in log.lines() {
            let [line, place, index, value] = write.split(',').collect::<Vec<_>>()[..] else { panic!("{write}") };
            let line: u64 = line.parse().unwrap();
            let step = steps.find(|step| step["line"] == line).unwrap();
            let main = usize::from(name == "a.py");
            for (path, expected) in &memory {
                assert_eq!(
                    trace.shown(step, main, path).as_ref(),
                    Some(expected),
                    "{path} before {write} in\n{program}"
                );
            }
            let path = if place == "x" { place.to_owned() } else { format!("{place} {index}") };
            if memory.get(&path).map_or("0", |(text, _)| text) != value {
                memory.insert(path, (value.to_owned(), Some(line)));
            }
        }
        assert!(log.lines().count() == 32 && memory.len() >= 4);
    }
}

#[test]
fn c_values_are_followed_behind_pointers_and_in_large_arrays() {
    needs!("gcc", "gdb");
    let source = r#"#include <stdlib.h>
#include <string.h>
int pick(int n) {
    if (n < 2) return 1;
    int later = n;
    return later;
}
void fill(int rows[][900], int *flat) {
    rows[800][2] = 5;
    flat[1] = 6;
}
int main(void) {
    int big[900][900], few[3];
    char *names[1] = {calloc(8, 1)};
    int **grid = malloc(2 * sizeof *grid);
    grid[1] = malloc(2 * sizeof **grid);
    grid[1][1] = pick(3) + pick(1);
    strcpy(names[0], "new");
    fill(big, few);
    return 0;
}
"#;
    let trace = Trace::of(&Desk::with_sum(), "a.c", source);
    trace.has(20, "big 800 2", "5", 9).has(20, "few", "[?, 6, ?]", 10).has(11, "flat", "[?, 6, ?]", 10);
    trace.has(20, "names 0", "\"new\"", 18).has(20, "grid 1", "[?, 4]", 17);
    let after_early_return = trace.steps().iter().rfind(|step| step["line"] == 7).unwrap();
    assert!(trace.shown(after_early_return, 1, "later").is_none_or(|(text, _)| text == "?"));
}

#[test]
fn python_values_are_cut_around_their_change_and_followed_through_calls() {
    needs!("python3");
    let source = "def add(table):\n    total = 5\n    table['x'] = 1\n    return total\n\
        total = 5\nscores, seen, one = {}, set(), (1,)\nlong = [[0] * 500]\nlong[0][321] = 9\nadd(scores)\nscores['y']\n";
    let desk = Desk::with_sum();
    let trace = Trace::of(&desk, "a.py", source);
    trace.has(10, "scores", "{'x': 1}", 3).has(10, "total", "5", 5).has(10, "long 0 321", "9", 8);
    trace.has(10, "seen", "set()", 6).has(10, "one", "(1,)", 6);
    desk.run("trace sum a.py").exits(0).says("long[0][321] = 9").says("crashes in this line: KeyError: 'y'");
}

#[test]
fn a_comprehension_is_one_step_in_a_newer_python_too() {
    needs!("python3.13");
    let desk = Desk::with_sum();
    desk.write("a.py", "v = [int(x) for x in input().split()]\nprint(v[0])\n");
    let script =
        "mkdir bin; ln -s $(command -v python3.13) bin/python3; PATH=$PWD/bin:$PATH gabarito trace sum a.py --json";
    let trace: Value = serde_json::from_str(&desk.script(&["bash"], script).exits(0).stdout).unwrap();
    let steps = trace["steps"].as_array().unwrap();
    assert!(steps.len() == 2 && steps[1]["variables"] == serde_json::json!({"v": "[1, 2]"}), "{trace}");
}
