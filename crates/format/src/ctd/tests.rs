use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::ScriptErrorKind::*;
use super::{Script, ScriptErrorKind};

fn accepts(script: &str, input: &str) -> Result<bool, ScriptErrorKind> {
    let verdict = Script::parse(script.as_bytes()).and_then(|script| script.validate(input.as_bytes()));
    verdict.map(|refusal| refusal.is_none()).map_err(|error| error.kind)
}

#[test]
fn commands_accept_and_refuse() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("# nothing", &[""], &["\n"]),
        ("SPACE NEWLINE EOF", &[" \n"], &[" \r\n", " ", "\t\n"]),
        ("INT(-5, 20)", &["-5", "0", "20"], &["", "-", "-0", "07", "+1", "21", "-6", "1.0"]),
        ("INT(0, 10^20)", &["100000000000000000000"], &["100000000000000000001"]),
        ("FLOAT(-1, 0.3)", &["-0", "0.3", "3E-1", "0e999999999"], &[".1", "0.", "00.1", "1e-01", "1e", "1e999999999"]),
        ("FLOAT(0, 0.3)", &["0.30000000000000000000000"], &["0.30000000000000000000001"]),
        ("FLOAT(0, 99, x, FIXED)", &["7.5"], &["7e0"]),
        ("FLOAT(0, 99, x, SCIENTIFIC)", &["7e+0"], &["7.5"]),
        ("FLOATP(0, 99, 1, 2)", &["7.5", "7.25e1"], &["7", "7.125", "0.5e1", "12.5e0"]),
        (r#"STRING("\101\t\"\q\\")"#, &["A\t\"\\q\\"], &["A"]),
        (r#"REGEX("a|ab", s) ASSERT(STRLEN(s) == 2)"#, &["ab"], &["a", "xab"]),
        (r#"REGEX("[]\d[:upper:]-]+?\..")"#, &["]\\dQ-.\n", ".x"], &["1.x", "dxx"]),
        (r#"SET(p = "x{2,3}") REGEX(p)"#, &["xxx"], &["x", "xxxx"]),
        ("INT(0, 9, n) REP(n, SPACE) NEWLINE END", &["0", "2\n \n"], &["2\n\n", "1\n "]),
        ("REPI(i, 3) INT(i, i) SPACE END INT(i, i)", &["0 1 2 3"], &["0 1 2 2"]),
        ("WHILEI(i, !ISEOF, SPACE) INT(0, 9) END ASSERT(i == 2)", &["4 4"], &["4", "4 4 "]),
        (r#"WHILE(MATCH("ab")) REGEX(".") END"#, &["", "abba"], &["abc"]),
        ("INT(0, 1, b) IF(b == 1) SPACE ELSE NEWLINE END", &["1 ", "0\n"], &["0 "]),
        ("REPI(i, 3, SPACE) FLOAT(0, 9, a[i]) END ASSERT(UNIQUE(a))", &["1 2 3"], &["1 2 1.0"]),
        (
            "REPI(i, 2, SPACE) INT(0, 9, a[i]) SPACE INT(0, 9, b[i]) END ASSERT(UNIQUE(a, b))",
            &["1 2 1 3"],
            &["1 2 1 2"],
        ),
        ("SET(a[0] = 1, b[1] = 1) ASSERT(UNIQUE(a, b))", &[], &[""]),
        ("SET(a[1,2] = 4) ASSERT(INARRAY(4, a)) SET(a[1,2] = 5) INT(0, 9, x) ASSERT(INARRAY(x, a))", &["5"], &["4"]),
        ("SET(a[7] = 7) REPI(i, 9) SET(a[i] = i) END ASSERT(UNIQUE(a))", &[""], &[]),
    ];
    for (script, valid, invalid) in cases {
        for (inputs, expected) in [(valid, true), (invalid, false)] {
            for input in *inputs {
                assert_eq!(accepts(script, input), Ok(expected), "{script} on {input:?}");
            }
        }
    }
}

#[test]
fn expressions_are_exact_and_group_as_in_the_reference() {
    for test in [
        "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 9 - 3 - 2 == 4",
        "-7 / 2 == -3 && -7 % 2 == -1 && 7 / 2.0 == 3.5",
        "-2^2 == -4 && 2^3^2 == 64 && 0.5^2 == 0.25 && 1^(2^40) == 1",
        "0.1 + 0.2 == 0.3 && 1.0 / 3 * 3 == 1 && 1e30 == 10^30",
        "-2^63 / -1 == 9223372036854775807 + 1 && 2^64 > 5 && 5 > -2^64",
        r#""ab" < "b" && "a" != "A" && 1 <= 1 && 1 >= 1"#,
        "!(1 == 1 || 1 == 1 && 1 == 0)",
        "!1 == 0 && 1 == 0",
        "((1) < 2) || missing == 1 / 0",
    ] {
        assert_eq!(accepts(&format!("ASSERT({test})"), ""), Ok(true), "{test}");
    }
}

#[test]
fn faults_of_the_script_are_told_apart() {
    let cases: [(&[&str], _); 6] = [
        (&["INT(1)", "END", "REP(1)", "REP(1) ELSE END", "STRING(\"", "REP(1, IF(ISEOF)) END", "SET(x = 010)"], Syntax),
        (&["INT(0, a)", "SET(a = 1) UNSET(a) INT(0, a)", "ASSERT(UNIQUE(a))"], UndefinedVariable("a".into())),
        (&["INT(0, 1.5)", "STRING(1)", "ASSERT(1 < \"a\")", "SET(x = 1.5 % 2)", "SET(x[0.5] = 1)"], WrongType),
        (&["SET(x = 1 / 0)", "SET(x = 1 / 0.0)", "SET(x = 2^-1)", "REP(-1) END"], Arithmetic),
        (&["REGEX(\"(\")", "REGEX(\"[a\")", "REGEX(\"(?i)a\")", "REGEX(\"[z-a]\")"], BadRegex),
        (
            &[
                "SET(x = 10^(10^10))",
                "SET(x = 1e999999999)",
                "WHILE(ISEOF) END",
                "REPI(i, 10^9) SET(a[i] = 2^99999) END",
            ],
            TooComplex,
        ),
    ];
    for (scripts, kind) in cases {
        for script in scripts {
            assert_eq!(accepts(script, ""), Err(kind.clone()), "{script}");
        }
    }
}

#[test]
fn nesting_is_bounded_and_chains_are_not() {
    for opening in ["(", "-", "!", "a[", "2^-"] {
        assert_eq!(accepts(&format!("ASSERT({}", opening.repeat(9999)), ""), Err(TooComplex), "{opening}");
    }
    assert_eq!(accepts(&"IF(ISEOF)".repeat(9999), ""), Err(TooComplex));
    assert_eq!(accepts(&format!("SET(x = 0) INT(0, x{})", "+x".repeat(30_000)), "0"), Ok(true));
}

#[test]
fn failures_say_where() {
    let script = Script::parse(b"INT(1, 9, n) NEWLINE\nSPACE INT(1, n)\n").unwrap();
    let place = |input: &[u8]| {
        let refusal = script.validate(input).unwrap().unwrap();
        (refusal.line, refusal.column, refusal.command, refusal.script_line)
    };
    assert_eq!(place(b"3\n 4"), (2, 2, "INT(1, n)".into(), 2));
    assert_eq!(place(b"3\n 3x"), (2, 3, "EOF".into(), 2));
    let error = Script::parse(b"SPACE\n INT(1 2)").err().unwrap();
    assert_eq!((error.line, error.column), (2, 8));
}

#[test]
fn scripts_cross_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<Script>();
}

fn soup(words: &'static str, most: usize) -> impl Strategy<Value = String> {
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    prop::collection::vec(word, 0..most).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn token_soup_never_panics(
        script in soup("INT( FLOAT(0,9) REP(2) IF( ISEOF ELSE END SPACE SET( x = 1 , ) ( [ ] \" \\ # ! < &&", 10),
        expr in soup("0 +1 -2.5 *1e30 /0.0 /7 %3 ^2 ^-1 -9223372036854775807 +x *x -( )", 7),
        regex in soup(r"a . * + ? {2} { [ ] ^ - $ | ( ) \\ [:alpha:] \377", 7),
        input in soup("0 1 - . e a 99999999999999999999 \n", 6),
    ) {
        let _ = accepts(&script, &input);
        let _ = accepts(&format!("FLOAT(-1e40, 1e40, x) SET(y = x{expr})"), &input);
        let _ = accepts(&format!("SET(x = 3, y = x{expr})"), &input);
        let _ = accepts(&format!("REGEX(\"{regex}\")"), &input);
    }
}
