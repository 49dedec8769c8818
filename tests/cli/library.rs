//! `examples/check.rs`, which uses the library alone.

use std::path::Path;

use crate::support::{Desk, needs, ran, repository, skip};

#[test]
fn the_example_prints_findings_in_both_languages_and_cancels_a_check() {
    needs!("gcc");
    let example = Path::new(env!("CARGO_BIN_EXE_gabarito")).with_file_name("examples").join("check");
    if !example.exists() && !skip("the example is built only by a whole `cargo test`") {
        return;
    }
    let solution = repository("problems/camisetas/submissions/wrong_answer/medium_and_large.c");
    let printed = ran(Desk::new()
        .program(example)
        .args(["camisetas", &solution])
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")));
    printed
        .exits(0)
        .says("wrong-order")
        .says("size M comes before G")
        .says("vem antes do G")
        .says("second check: Cancelled");
}
