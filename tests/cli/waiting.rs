//! What shortens the wait changes no result. The times themselves are in the benchmark.

use crate::support::{Desk, SUM_C, needs};

#[test]
fn the_verdict_and_the_input_come_before_any_copy_is_built() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("a.c", SUM_C.replace("a + b", "a * b"));
    let printed = desk.script(&["bash"], "GABARITO_LOG=debug gabarito check sum a.c 2>&1").exits(1).stdout;
    let places = ["✗ Wrong answer", "your output", "mode=Debug", "a.c:2: "].map(|text| printed.find(text).expect(text));
    assert!(places.is_sorted(), "{printed}");
}

#[test]
fn headers_that_come_again_are_precompiled_and_excuse_no_missing_one() {
    needs!("g++");
    let desk = Desk::with_sum();
    let check = |statement: &str| {
        let source = format!("#include <iostream>\nint main() {{ int a, b; std::cin >> a >> b; {statement} }}\n");
        desk.write("a.cpp", source).script(&["bash"], "GABARITO_LOG=debug gabarito check sum a.cpp --runs 0")
    };
    assert!(!check("std::cout << a + b << '\\n';").exits(0).stderr.contains("gabarito_headers"));
    check("std::cout << b + a << '\\n';").exits(0).says("gabarito_headers.h\" mode=Judge builds=true");
    check("std::cout << a - b << '\\n';").exits(1).says("Wrong answer").says("a.cpp:2: With `+` in place of `-`");
    let refused = check("std::map<int, int> sums;").exits(1).says("Compil").says("map");
    assert!(!refused.stdout.contains("gabarito_headers"), "{refused:?}");
}

#[test]
fn far_values_end_where_the_reference_slows_down() {
    needs!("gcc");
    let desk = Desk::with_sum();
    desk.write("a.c", SUM_C.replace("a + b", "(a + b) % 100000"));
    let has_note =
        || desk.json(&["check", "sum", "a.c", "--against", "ref.c"])["findings"].to_string().contains("far-values");
    desk.write("ref.c", SUM_C);
    assert!(has_note());
    // A far value may not fit in an `int`, and come out negative.
    let slow = SUM_C.replace("printf", "while ((unsigned)(a | b) > 9999 && clock() < CLOCKS_PER_SEC / 2) {} printf");
    desk.write("ref.c", format!("#include <time.h>\n{slow}"));
    assert!(!has_note());
}
