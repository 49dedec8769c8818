//! Tests that are calls of Python functions.

use crate::support::{Desk, column, needs};

const SEARCH: &str = "def search(x, seq):\n    for i in range(len(seq)):\n        if x <= seq[i]:\n            return i\n    return len(seq)\n";
const CALLS: &str = "Where x goes.\r\n\r\n>>> search(42, (-5, 1, 3))\r\n3\r\n>>> search(-7, (1, 5))\r\n0\r\n>>> search(5, (1, 5, 10, 11))\r\n1\r\n";

fn with_calls() -> Desk {
    let desk = Desk::new();
    desk.write("p/search.doctest", CALLS);
    desk
}

#[test]
fn feedback_shows_the_call_and_both_values() {
    needs!("python3");
    let desk = with_calls();
    desk.write("a.py", format!("{SEARCH}print(search(int(input()), []))\n")).run("check p a.py").exits(0).says("3/3");
    desk.run("check p/search.doctest a.py").exits(0);
    desk.write("class/ana.py", SEARCH.replace("<=", "<"))
        .write("class/bia.c", "int main(void) {}")
        .run("grade p class --out o")
        .exits(0);
    assert!(desk.read("o/feedback/ana.txt").contains("`search(5, (1, 5, 10, 11))` gives `2`, and it should give `1`."));
    assert_eq!(column(&desk.read("o/grades.csv"), 2), ["66.6", ""]);
    desk.run("export p --to vpl").exits(2).says("calls");
}

#[test]
fn with_a_reference_calls_are_varied_and_shrunk() {
    needs!("python3");
    let desk = with_calls();
    desk.write("p/submissions/accepted/a.py", SEARCH).write("a.py", SEARCH.replace("return len(seq)", "return i + 1"));
    let checked = desk.json(&["check", "p", "a.py"]);
    assert_eq!([&checked["verdict"], &checked["suspect"]["input"]], ["accepted", ">>> search(0, ())\n"]);
    // It is right only on sorted sequences, which are all that the tests have.
    desk.write("a.py", "def search(x, seq):\n    return sum(item < x for item in seq)\n");
    assert!(desk.json(&["check", "p", "a.py"])["suspect"].is_null());
    desk.run("audit p").exits(0);
}

#[test]
fn printing_for_returning_fails_only_where_that_is_known() {
    needs!("python3");
    let desk = with_calls();
    desk.write("a.py", "def search(x, seq):\n    print(sum(item < x for item in seq))\n");
    desk.run("check p a.py").exits(0).says("does the statement ask you to return it?");
    desk.write("p/submissions/accepted/a.py", SEARCH)
        .run("check p a.py")
        .exits(1)
        .says("a.py:2: This line prints the result where the function should return it");
}

#[test]
fn whatever_doctest_passes_passes() {
    needs!("python3");
    let calls = ">>> import counter\n>>> counter.tick()\n1\n>>> tick()\n2\n>>> box = Box()\n>>> box.put({'b': 2,\n...          'a': 1})\n\
        >>> box.show()\nBox:\n<BLANKLINE>\n{'b': 2, 'a': 1}\n>>> box.take()\n{'b': 2, 'a': 1}\n\
        >>> box.take()\nTraceback (most recent call last):\n  ...\nIndexError: pop from empty list\n>>> Box()  # doctest: +ELLIPSIS\n<...Box object at 0x...>\n";
    let program = "count = 0\ndef tick():\n    global count\n    count += 1\n    return count\nclass Box:\n    def __init__(self): self.items = []\n    \
        def put(self, item): self.items.append(item)\n    def take(self): return self.items.pop()\n    def show(self): print('Box:\\n', *self.items, sep='\\n')\n";
    let desk = Desk::new();
    let session = calls.replace(">>> import counter\n", ">>> import counter\n>>> from counter import *\n");
    desk.write("p/a.doctest", session)
        .write("counter.py", program)
        .script(&["bash"], "PYTHONPATH=. python3 -B -m doctest p/a.doctest")
        .exits(0);
    desk.write("other_name.py", program).run("check p other_name.py").exits(0).says("6/6");
    desk.write("other_name.py", program.replace("+= 1", "= 1"))
        .run("check p other_name.py")
        .exits(1)
        .says("`tick()` gives `1`");
}
