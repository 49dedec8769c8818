//! Inferring a format from inputs that a known one made, and the parts of the language that depend on earlier values.

use gabarito_format::infer::{Example, infer};
use gabarito_format::{Format, InputId, Trend};
use gabarito_message::Locale;

fn generated(format: &Format, seed: u64, index: usize) -> String {
    String::from_utf8(format.generate(InputId { seed, index, count: 100 }).unwrap()).unwrap()
}

#[test]
fn what_is_inferred_from_a_format_s_inputs_makes_inputs_of_that_format() {
    // Each with a looser one, since a guess at bounds need not be exact.
    let formats = [
        ("n: 5..9\n[n] -50..50", "n: 1..99\n[n] -1e9..1e9"),
        ("t: 2..4\nrepeat t:\n n: 3..8\n [n] 10..99", "t: 1..99\nrepeat t:\n n: 1..99\n [n] 0..1e9"),
        ("r: 3..6  c: 4..9\nrepeat r: /[.#]{c}/", "r: 1..99  c: 1..99\nrepeat r: /[.#]{c}/"),
        ("n: 5..9\ntree n", "n: 1..99\ntree n"),
        ("n: 6..9\n[n] permutation", "n: 1..99\n[n] permutation"),
        ("n: 6..9\n[n] 20..900 sorted distinct", "n: 1..99\n[n] 0..1e9 sorted"),
        ("repeat 3..6 until \"0 0\": 11..99  11..99", "repeat 0..99 until \"0 0\": 1..1e9  1..1e9"),
        (
            "n: 5..9\nrepeat n:\n either: \"push\" 10..99\n or: \"pop\"",
            "n: 1..99\nrepeat n:\n either: \"push\" 1..1e9\n or: \"pop\"",
        ),
        ("1..99 decimals <= 2", "0..1e9 decimals <= 2"),
    ];
    for (source, looser) in formats {
        let [format, looser] = [source, looser].map(|source| Format::parse(source).unwrap());
        for seed in 0..5 {
            let examples: Vec<Example> = (0..8)
                .map(|nth| generated(&format, seed, 20 + 9 * nth))
                .map(|input| Example { answer: input.clone(), input })
                .collect();
            let draft = infer(&examples, "").unwrap_or_else(|| panic!("{source}"));
            let written = Format::parse(&draft.source(Locale::Pt)).unwrap();
            assert!(examples.iter().all(|example| written.validate(example.input.as_bytes()).is_ok()));
            for input in (0..100).step_by(7).map(|index| generated(&written, 1, index)) {
                assert!(looser.validate(input.as_bytes()).is_ok(), "{source}\n{}\n{input}", draft.source(Locale::En));
            }
        }
    }
}

#[test]
fn lines_may_depend_on_earlier_values() {
    let cases = [
        ("op: 1..3\nif op == 1: 0..9\nelse if op == 2: A|B\nelse: \"x\"", "2\nB\n", "1\nB\n"),
        ("op: push|pop\nif op == \"push\": 0..9", "push\n4\n", "pop\n4\n"),
        ("n: 1..9\nrepeat n as i: [i] 0..i", "2\n1\n2 0\n", "2\n2\n2 0\n"),
        ("a: 1..99  b: 1..99\nrequire a < b and b % 2 == 0 or a == 7", "3 4\n", "3 5\n"),
        ("a: /[a-z]+/\n/[a-z]{len(a)}/", "ab\ncd\n", "ab\nc\n"),
        ("[3] 0..9 decimals <= 2 sorted", "1 1.5 2.25\n", "1 2 3.125\n"),
    ];
    for (source, valid, invalid) in cases {
        let format = Format::parse(source).unwrap();
        assert!(format.validate(valid.as_bytes()).is_ok() && format.validate(invalid.as_bytes()).is_err(), "{source}");
        let inputs: std::collections::BTreeSet<String> = (0..100).map(|index| generated(&format, 0, index)).collect();
        assert!(inputs.len() > 5, "{source}");
    }
}

#[test]
fn the_largest_inputs_rise_fall_and_stay() {
    let orderly = |source: &str| {
        Trend::ALL
            .map(|trend| String::from_utf8(Format::parse(source).unwrap().generate_orderly(0, trend).unwrap()).unwrap())
    };
    let lists = [
        "1 2 3",
        "3000000000 2999999999 2999999998",
        "3000000000 3000000000 3000000000",
        "0 0 0",
        "2147483648 2147483649 2147483647",
    ];
    assert_eq!(orderly("t: 1..9\nrepeat t:\n n: 1..3\n [n] 0..3e9"), lists.map(|list| format!("1\n3\n{list}\n")));
    let [path, _, star, ..] = orderly("n: 1..4\ntree n");
    assert_eq!([path, star], ["4\n1 2\n2 3\n3 4\n", "4\n1 2\n1 3\n1 4\n"]);
}
