//! The shrinker on inputs of many shapes, from several seeds, down to each one's known minimum.

use std::cell::RefCell;

use gabarito_format::{Format, InputId};
use gabarito_judge::shrink;

fn numbers(input: &str, skipped_lines: usize) -> Vec<i64> {
    input.lines().skip(skipped_lines).flat_map(str::split_whitespace).filter_map(|word| word.parse().ok()).collect()
}

#[track_caller]
fn shrinks_to(format: &str, fails: fn(&str) -> bool, smallest: &str) {
    let format = Format::parse(format).unwrap();
    let fails = |input: &[u8]| fails(std::str::from_utf8(input).unwrap());
    let inputs = (0..200).map(|seed| format.generate(InputId { seed, index: 99, count: 100 }).unwrap());
    let failing: Vec<Vec<u8>> = inputs.filter(|input| fails(input)).take(4).collect();
    assert_eq!(failing.len(), 4);
    for input in failing {
        let only_valid = |input: &[u8]| {
            assert_eq!(format.validate(input), Ok(()));
            fails(input)
        };
        let shrunk = shrink(&input, &[], || false, |input| format.validate(input).is_ok(), only_valid);
        assert!(shrunk.is_finished);
        assert_eq!(String::from_utf8_lossy(&shrunk.input), smallest);
    }
}

#[test]
fn lists_and_bounds_on_their_length() {
    shrinks_to("n: 1..5000\n[n] 0..1e9", |input| numbers(input, 1).iter().any(|&value| value > 776), "1\n777\n");
    shrinks_to("n: 1..500  k: 1..n\n[n] 1..99\n[n] 1..99", |input| numbers(input, 0)[0] > 1, "2 1\n1 1\n1 1\n");
    shrinks_to("n: 1..200\n[n] permutation", |input| !numbers(input, 1).is_sorted(), "2\n2 1\n");
}

#[test]
fn equal_values_are_lowered_together() {
    let has_tie = |input: &str| numbers(input, 1).windows(2).any(|pair| pair[0] == pair[1] && pair[0] > 4);
    shrinks_to("n: 2..300\n[n] 1..1e6", has_tie, "2\n5 5\n");
}

#[test]
fn test_cases_of_uneven_size() {
    let has_large = |input: &str| numbers(input, 1).iter().any(|&value| value >= 1000);
    shrinks_to("t: 1..40\nrepeat t:\n  n: 1..30\n  [n] 1..1001", has_large, "1\n1\n1000\n");
    shrinks_to("t: 1..40\nrepeat t:\n  n: 1..30\n  repeat n: 1..9 1..1001", has_large, "1\n1\n1 1000\n");
}

#[test]
fn grids_and_matrices() {
    shrinks_to("r: 1..30  c: 1..30\nrepeat r: /[.x]{c}/", |input| input.contains("xx"), "1 2\nxx\n");
    shrinks_to("n: 1..30\n[n][n] 0..9", |input| numbers(input, 1).contains(&9), "1\n9\n");
}

#[test]
fn trees_and_graphs() {
    shrinks_to("n: 2..40\ntree n: 1..100", |input| numbers(input, 1).chunks(3).any(|edge| edge[2] > 50), "2\n1 2 51\n");
    shrinks_to(
        "n: 2..40  m: 1..n-1\ngraph n m: 1..100",
        |input| numbers(input, 1).chunks(3).any(|edge| edge[2] > 50),
        "2 1\n1 2 51\n",
    );
}

#[test]
fn one_count_for_several_blocks_of_lines() {
    shrinks_to("n: 1..300\nrepeat n: /[a-z]/\nrepeat n: 1..99", |input| numbers(input, 1).contains(&99), "1\na\n99\n");
    shrinks_to("n: 1..30\n[n][n] 0..1\n[n][n] 0..9", |input| numbers(input, 1).contains(&9), "1\n0\n9\n");
    shrinks_to(
        "n: 2..40  m: 1..n-1\ngraph n m\ngraph n m: 1..100",
        |input| numbers(input, 1).iter().any(|&value| value > 50),
        "2 1\n1 2\n1 2 51\n",
    );
}

#[test]
fn stopped_midway_it_keeps_the_last_input_that_failed() {
    let input: String = (100..400).map(|number| format!("{number}\n")).collect();
    let failed = RefCell::new(Vec::new());
    let fails = |text: &[u8]| {
        let has_it = text.windows(3).any(|digits| digits == b"250");
        failed.borrow_mut().extend(has_it.then(|| text.to_vec()));
        has_it
    };
    let shrunk = shrink(input.as_bytes(), &[], || failed.borrow().len() == 2, |_| true, fails);
    assert!(!shrunk.is_finished);
    assert_eq!(shrunk.input, failed.borrow()[1]);
    assert!((10..input.len() / 2).contains(&shrunk.input.len()), "{}", shrunk.input.len());
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_shrinks_to_something_that_still_fails(input in "([0-3 \n\n.aBé-]|99999999999999999999999999999999999999){0,24}", modulus in 2..6usize) {
        let fails = |text: &[u8]| text.len() % modulus == input.len() % modulus;
        let is_valid = |text: &[u8]| text.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 3 > 0;
        let shrunk = shrink(input.as_bytes(), &[], || false, is_valid, fails);
        proptest::prop_assert!(fails(&shrunk.input) && (is_valid(&shrunk.input) || shrunk.input == input.as_bytes()));
    }
}

#[test]
fn what_can_only_change_together() {
    let smallest = |input: &str, fails: fn(&str) -> bool| {
        let shrunk =
            shrink(input.as_bytes(), &[], || false, |_| true, |input| fails(std::str::from_utf8(input).unwrap()));
        String::from_utf8(shrunk.input).unwrap()
    };
    let ties_above_one = |input: &str| matches!(numbers(input, 0)[..], [a, b, c] if a.min(b).min(c) > 0 && a.max(c) == a.min(b).min(c) + 1 && a + b + c == 3 * a.max(c) - 1);
    assert_eq!(smallest("429660 429659 429660\n", ties_above_one).trim_end(), "1 2 2");
    let is_doubled = |input: &str| {
        input.trim().split_at_checked(input.trim().len() / 2).is_some_and(|(a, b)| a == b && a.contains('g'))
    };
    assert_eq!(smallest("orangeorange", is_doubled), "gg");
}
