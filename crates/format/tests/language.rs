//! `input.format`, on the examples of its own manual.

use gabarito_format::{Format, InputId, MismatchKind, SyntaxErrorKind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each `format` block of the gallery, with the example input that follows it.
fn gallery() -> Vec<(&'static str, &'static str)> {
    let blocks = |fence| {
        include_str!("../../../docs/input-format-gallery.md")
            .split(fence)
            .skip(1)
            .map(|block| block.split("```").next().unwrap())
    };
    blocks("```format\n").zip(blocks("```text\n")).collect()
}

#[test]
fn twenty_judge_inputs_fit_in_eight_lines_and_accept_their_examples() {
    assert!(gallery().len() >= 20);
    for (source, example) in gallery() {
        assert!(source.lines().count() <= 8, "{source}");
        let format = Format::parse(source).unwrap_or_else(|error| panic!("{source}{error:?}"));
        assert_eq!(format.validate(example.as_bytes()), Ok(()), "{source}");
    }
}

#[test]
fn generated_inputs_are_valid_start_small_and_vary() {
    for (source, _) in gallery() {
        let format = Format::parse(source).unwrap();
        let slots = (0..30).chain([50, 70, 99]).map(|index| InputId { seed: 3, index, count: 100 });
        let inputs: Vec<Vec<u8>> =
            slots.map(|id| format.generate(id).unwrap_or_else(|error| panic!("{source}{id:?} {error:?}"))).collect();
        assert!(inputs.iter().all(|input| format.validate(input).is_ok()), "{source}");
        assert!(inputs[0].len() < 400, "{source}");
        assert!(inputs.iter().collect::<std::collections::HashSet<_>>().len() > 10, "{source}");
    }
}

#[test]
fn a_seed_gives_the_same_input_in_every_version_and_the_last_slot_is_the_largest() {
    let format = Format::parse("n: 1..50000\n[n] -1e9..1e9").unwrap();
    let text = |index| String::from_utf8(format.generate(InputId { seed: 1, index, count: 100 }).unwrap()).unwrap();
    assert_eq!(text(30), "6\n-4 3 -4 -1 4 -1\n");
    assert!(text(99).starts_with("50000\n"));
}

#[test]
fn each_rule_refuses_what_breaks_it() {
    let cases = [
        ("n: 1..9", "10\n", 1, "Expected"),
        ("n: 0..9", "01\n", 1, "Expected"),
        ("n: -1..9", "-0\n", 1, "Expected"),
        ("n: 1..9", "1", 1, "LineEnd"),
        ("n: 1..9", "1\r\n", 1, "LineEnd"),
        ("n: 1..9", "1 \n", 1, "ExtraText"),
        ("n: 1..9", "1\n\n", 2, "ExtraLines"),
        ("n: 1..9  k: 1..n-1", "3 3\n", 1, "Expected"),
        ("x: 0.00..1.00", "0.5\n", 1, "Expected"),
        ("n: 1..9\n[n] 1..9", "2\n1\n", 2, "Expected"),
        ("n: 1..9\nrepeat n: 1..9", "2\n1\n", 3, "EndOfInput"),
        ("n: 1..9\n/[ab]{n}/", "2\naba\n", 2, "Expected"),
        ("/a+/ length 1..2", "aaa\n", 1, "Expected"),
        ("[3] permutation", "1 3 3\n", 1, "Repeated"),
        ("[2] 1..20 sorted", "10 9\n", 1, "Unsorted"),
        ("repeat 2: 1..20 sorted", "10\n9\n", 2, "Unsorted"),
        ("repeat 2 distinct: 1..2 1..2", "1 2\n1 2\n", 2, "Repeated"),
        ("repeat 2: [1] 1..2 distinct everywhere", "1\n1\n", 2, "Repeated"),
        ("repeat 2: n: 1..9\nsum n <= 10", "9\n2\n", 2, "SumTooLarge"),
        ("repeat until 0: 1..9", "1\n2\n", 3, "EndOfInput"),
        ("repeat 1..2 until end: 1..9", "1\n2\n3\n", 3, "ExtraLines"),
        ("either: \"a\"\nor:\n  \"b\"\n  1..9", "b\n0\n", 2, "Expected"),
        ("tree 4", "1 2\n2 3\n3 1\n", 3, "Disconnected"),
        ("graph 3 2", "1 2\n2 1\n", 2, "Repeated"),
        ("graph 3 1", "2 2\n", 1, "SelfLoop"),
        ("graph 3 1 from 0", "1 3\n", 1, "Expected"),
        ("graph 3 2 directed acyclic", "1 2\n2 1\n", 2, "Cycle"),
    ];
    for (source, input, line, kind) in cases {
        let mismatch = Format::parse(source).unwrap().validate(input.as_bytes()).unwrap_err();
        assert!(mismatch.line == line && format!("{:?}", mismatch.kind).starts_with(kind), "{source}: {mismatch:?}");
    }
}

#[test]
fn mistakes_are_placed() {
    let cases = [
        ("n: 1..m", 1, 6, SyntaxErrorKind::UnknownName("m".into())),
        ("n: 1..9\nrepeat n\n  1..2", 2, 8, SyntaxErrorKind::Expected(":")),
        ("n: 1..9\n  1..2", 2, 2, SyntaxErrorKind::Indentation),
        ("n: int", 1, 3, SyntaxErrorKind::ExpectedValue),
        ("n: 1..9 n: 1..9", 1, 8, SyntaxErrorKind::NameTaken("n".into())),
        ("/[a-/", 1, 0, SyntaxErrorKind::BadPattern),
        ("1..1e99", 1, 3, SyntaxErrorKind::TooLarge),
        ("format 2\n1..9", 1, 7, SyntaxErrorKind::NewerVersion),
        ("n: 1..100.000\n[n] 1..9", 2, 2, SyntaxErrorKind::NotWhole),
        ("00..23", 1, 0, SyntaxErrorKind::NumberSpelling),
        ("# nothing", 1, 0, SyntaxErrorKind::Empty),
    ];
    for (source, line, offset, kind) in cases {
        let error = Format::parse(source).unwrap_err();
        assert_eq!((error.line, error.offset, error.kind), (line, offset, kind), "{source}");
    }
}

#[test]
fn what_cannot_be_satisfied_says_so() {
    for source in [
        "1\n9..1",
        "1\n[5] 1..4 distinct",
        "1\ngraph 3 4",
        "1\nrepeat 1e18: 1..2",
        "1\n/a{1e15}/",
        "1\nrepeat 1e9: repeat 0: 1",
    ] {
        assert_eq!(
            Format::parse(source).unwrap().generate(InputId { seed: 0, index: 0, count: 9 }).unwrap_err().format_line,
            2,
            "{source}"
        );
    }
    let spins = Format::parse("repeat 1e18: repeat 0: 1").unwrap();
    assert_eq!(spins.validate(b"").unwrap_err().kind, MismatchKind::Incomputable);
}

const PIECES: &[&str] = &[
    "n: 0..4",
    "m: n..9",
    "[n] ",
    "[2]",
    "-3..3",
    "0.5..n",
    "1..n*m",
    "1..9/n",
    "a|b",
    "/[ab]{n}c*/",
    "\"\"",
    " distinct",
    " sorted",
    " ",
    " ",
    "\n",
    "\n",
    "\n  ",
    "repeat n: ",
    "repeat 0..2: ",
    "repeat until 0: ",
    "repeat until end: ",
    "either: ",
    "\nor: ",
    "tree n",
    "graph n m",
    " directed",
    " acyclic",
    "sum n <= 5",
    "(",
    "é",
    "^",
    "/",
    "\\",
    "9e36..9e36",
];

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_breaks_the_parser_and_whatever_is_generated_is_valid(
        pieces in proptest::collection::vec(proptest::sample::select(PIECES), 1..9),
        index in 0..10usize,
    ) {
        let source = pieces.concat();
        match Format::parse(&source) {
            Ok(format) => if let Ok(input) = format.generate(InputId { seed: 0, index, count: 10 }) {
                prop_assert_eq!(format.validate(&input), Ok(()));
            },
            Err(error) => prop_assert!(source.lines().nth(error.line - 1).unwrap_or_default().is_char_boundary(error.offset)),
        }
    }
}
