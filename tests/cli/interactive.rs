//! Interactive problems.

use crate::support::{Desk, needs};

const INTERACTOR: &str = "import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    word = sys.stdin.readline().strip()
    if not word.isdigit():
        break
    print('=' if int(word) == secret else '+' if int(word) < secret else '-', flush=True)
    if int(word) == secret:
        sys.exit(42)
print('not found', file=sys.stderr)
sys.exit(43)
";
const SEARCH: &str = "#include <stdio.h>
int main(void) {
    for (int low = 1, high = 100;;) {
        int guess = (low + high) / 2; char said;
        printf(\"%d\\n\", guess); fflush(stdout);
        if (scanf(\" %c\", &said) != 1) return 1;
        if (said == '=') return 0;
        if (said == '+') low = guess + 1; else high = guess - 1;
    }
}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: interactive\nlimits:\n  time_limit: 0.3\n");
    desk.write("p/output_validator/v.py", INTERACTOR)
        .write("p/data/secret/1.in", "37\n")
        .write("p/data/secret/2.in", "100\n");
    desk
}

#[test]
fn the_dialogue_is_shown_up_to_the_fault() {
    needs!("gcc", "python3");
    let desk = desk();
    desk.write("a.c", SEARCH).run("check p a.c").exits(0);
    // It ends badly once the interactor has left, which is not its fault.
    desk.write("a.c", SEARCH.replace("guess + 1", "guess"))
        .run("check p a.c")
        .exits(1)
        .says("Wrong answer on test secret/2")
        .says("> 50 < + > 75")
        .says("not found");
    desk.write("a.c", SEARCH.replace("return 0", "return 3")).run("check p a.c").exits(1).says("Runtime error");
    desk.write("a.c", SEARCH.replace("fflush(stdout);", ""))
        .run("check p a.c")
        .exits(1)
        .says("Time limit")
        .says("A flush is missing");
    let silent = desk.write("a.c", SEARCH.replace("printf", "if (0) printf")).run("check p a.c").exits(1);
    assert!(!silent.stdout.contains("flush"));
}

#[test]
fn neither_side_hangs_the_tool() {
    needs!("gcc", "python3");
    let desk = desk();
    desk.write("flood.py", "for _ in range(10**7): print(1)\n").run("check p flood.py").exits(1).says("Wrong answer");
    desk.write("peek.py", "import glob\nprint(open(glob.glob('../*/input')[0]).read(), flush=True)\ninput()\n")
        .run("check p peek.py")
        .exits(1);
    desk.write("a.c", SEARCH)
        .write("p/output_validator/v.py", "raise ValueError\n")
        .run("check p a.c")
        .exits(2)
        .says("output validator");
    desk.write("p/output_validator/v.py", "import time\ntime.sleep(90)\n")
        .write("a.c", "int main(void) {}")
        .run("check p a.c")
        .exits(2)
        .says("output validator");
}
