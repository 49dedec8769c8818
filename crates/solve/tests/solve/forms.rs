//! Files as people save and type them: one test for each row of the table in docs/exercises.md.

use std::io::{self, Read};

use gabarito_solve::text::{Encoding, MAX_LINE_BYTES, Text};
use gabarito_solve::{ErrorKind, Warning};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::Solved;

type Solver = fn(&[u8]) -> Solved;
const PLANES: Solver = |bytes| crate::aeroporto(bytes, &Default::default());
const CARDS: Solver = |bytes| crate::baralho(bytes, &Default::default());
const SHIRTS: Solver = |bytes| crate::camisetas(bytes, &Default::default());

const CLEAN: [(Solver, &str, &str); 3] = [
    (PLANES, "S\nB2\nN\nB1\nB3\n0\n", "B1 B2 B3\n"),
    (CARDS, "3\nás\no louco\ntrês\n", "o louco\nás\ntrês\n"),
    (SHIRTS, "2\nJoão Sá\nbranco G\nFlávia\nbranco P\n0\n", "branco P Flávia\nbranco G João Sá\n"),
];

/// Checks that each clean file, saved another way, gives the same answer. Returns the warnings.
#[track_caller]
fn saved<B: AsRef<[u8]>>(save: impl Fn(&str) -> B) -> [Vec<Warning>; 3] {
    CLEAN.map(|(solver, input, answer)| {
        let (output, warnings) = solver(save(input).as_ref()).unwrap();
        assert_eq!(output, answer);
        warnings
    })
}

#[track_caller]
fn silently<B: AsRef<[u8]>>(save: impl Fn(&str) -> B) {
    assert_eq!(saved(save).concat(), []);
}

#[track_caller]
fn answer(solver: Solver, input: &str) -> String {
    solver(input.as_bytes()).unwrap().0
}

#[test]
fn line_ends() {
    silently(|text| text.replace('\n', "\r\n"));
    silently(|text| text.replace('\n', "\r"));
    silently(|text| text.trim_end().to_owned());
    silently(|text| format!("{text}\x1A"));
    silently(|text| format!("{}\x1A\r\n", text.trim_end()));
}

#[test]
fn byte_order_marks_and_utf16() {
    silently(|text| format!("\u{FEFF}{text}"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        silently(|text| utf16(&format!("\u{FEFF}{text}")));
        assert!(CARDS(&utf16("1\nrei\n")).is_err());
    }
}

fn windows(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

fn cp850(text: &str) -> Vec<u8> {
    oem_cp::encode_string_checked(text, &oem_cp::code_table::ENCODING_TABLE_CP850).unwrap()
}

#[test]
fn windows_1252_is_assumed_and_cp850_is_chosen() {
    let assumed = Warning::GuessedEncoding(Encoding::Windows1252);
    assert_eq!(saved(windows)[1..].concat(), [assumed.clone(), assumed]);
    for name in "ás três Álvaro José Conceição Ângela Antônio Müller Ícaro 5µs nº".split(' ') {
        assert_eq!(CARDS(&windows(&format!("1\n{name}\n"))).unwrap().0, format!("{name}\n"));
        assert_eq!(Text::decode(cp850(name), Some(Encoding::Cp850)).unwrap().as_str(), name);
    }
}

#[test]
fn a_no_break_space_is_not_taken_for_an_accent() {
    for (typed, clean) in
        [("Ana\u{A0}Maria\nbranco P", "Ana Maria"), ("Ana\nbranco\u{A0}p", "Ana"), ("Ana\nbranco P\u{A0}", "Ana")]
    {
        assert_eq!(SHIRTS(&windows(&format!("1\n{typed}\n0"))).unwrap().0, format!("branco P {clean}\n"));
    }
}

#[test]
fn a_chosen_encoding_replaces_the_guess() {
    assert_eq!(Text::read(&b"Jos\xe9"[..], Some(Encoding::Cp850)).unwrap().as_str(), "JosÚ");
    let error = Text::read(&b"1\nJos\xe9"[..], Some(Encoding::Utf8)).unwrap_err();
    assert_eq!(error.to_string(), "line 2: the line is not valid UTF-8");
}

#[test]
fn decomposed_accents() {
    assert_eq!(answer(CARDS, "3\na\u{301}s\no louco\ntre\u{302}s"), "o louco\na\u{301}s\ntre\u{302}s\n");
    assert_eq!(
        answer(SHIRTS, "2\nA\u{301}gata\nbranco P\nZeca\nbranco P\n0"),
        "branco P Zeca\nbranco P A\u{301}gata\n"
    );
}

#[test]
fn spacing() {
    silently(|text| format!("\n \n{}", text.replace('\n', "\n\n")));
    for space in [" ", "\t", "\u{A0}", "  "] {
        silently(|text| text.replace(' ', space));
        silently(|text| text.replace('\n', &format!("{space}\n{space}")));
    }
}

#[test]
fn keywords_in_another_case() {
    assert_eq!(answer(PLANES, "n\nb12\n0"), "B12\n");
    assert_eq!(answer(SHIRTS, "1\nana\nBRANCO p\n0"), "branco P ana\n");
}

#[test]
fn spelled_directions_shared_lines_and_separators() {
    assert_eq!(answer(PLANES, "Oeste\nB4 B5\nLeste: B3\nSUL\nB2\nnorte B1, B6\n0"), "B1 B2 B3 B4 B6 B5\n");
    assert_eq!(answer(SHIRTS, "2\nA\nbranco;P\nB\nvermelho, G\n0"), "branco P A\nvermelho G B\n");
}

#[test]
fn other_airlines() {
    assert_eq!(answer(PLANES, "N\nA33\nS1\ntam007\nS\nB2\n0"), "A33 B2 S1 TAM007\n");
}

#[test]
fn a_title_and_a_code_fence() {
    let forms =
        [("Entrada:\n", "", 1), ("O exercício 2\n", "", 1), ("```text\n", "```\n", 1), ("Entrada:\n```\n", "```", 2)];
    for (before, after, skipped) in forms {
        for warnings in saved(|text| format!("{before}{text}{after}")) {
            assert_eq!(warnings.len(), skipped);
            assert!(matches!(&warnings[0], Warning::SkippedLine(place) if before.starts_with(&place.text)));
        }
    }
    assert!(matches!(PLANES(b"B1\nN\nB2\n0").unwrap_err().kind(), ErrorKind::PlaneBeforeDirection));
    assert!(matches!(SHIRTS(b"branco P\n1\nA\nbranco P\n0").unwrap_err().kind(), ErrorKind::ExpectedCount));
    assert!(matches!(CARDS(b"One\nTwo\n1\nas").unwrap_err().kind(), ErrorKind::ExpectedCount));
}

#[test]
fn no_final_zero() {
    let [planes, _, shirts] = saved(|text| text.replace("\n0\n", "\n"));
    assert_eq!([planes, shirts], [[Warning::MissingFinalZero], [Warning::MissingFinalZero]]);
}

#[test]
fn text_after_the_final_zero() {
    let [planes, _, shirts] = saved(|text| text.replace("\n0\n", "\n0\nSaída:\nB9\n"));
    for warnings in [planes, shirts] {
        assert!(matches!(&warnings[..], [Warning::IgnoredText(place)] if place.text == "Saída:" && place.line == 7));
    }
}

#[test]
fn sizes_beyond_the_statement() {
    assert_eq!(answer(CARDS, "1\nas"), "as\n");
    assert_eq!(answer(CARDS, &format!("200000\n{}", "rei\n".repeat(200_000))), "rei\n".repeat(200_000));
    assert_eq!(answer(CARDS, &format!("1\n{}", "a".repeat(200_000))).len(), 200_001);
    assert_eq!([answer(PLANES, "N\n0"), answer(PLANES, "0"), answer(SHIRTS, "0")], ["\n", "\n", ""]);
}

#[test]
fn mistakes_name_their_line_and_a_near_match() {
    let mistakes: [(Solver, &str, &str, Option<&str>); _] = [
        (CARDS, "3\nas\ndois\n", "line 1: expected a list of 3, as line 1 says, but it has 2", None),
        (CARDS, "1\r\nas\r\n\r\ndois", "line 4: expected a list of 1, as line 1 says, but it has 2", None),
        (CARDS, "99999999999999\nas", "line 1: expected a list of 99999999999999", None),
        (CARDS, "2 cartas\nas\nrei", "line 1: expected a count", Some("2")),
        (CARDS, "2\ras\r---", "line 3: expected a name, but this has no letters", None),
        (CARDS, "1\na\x1B[2Js", "line 2: the name holds a control character", None),
        (SHIRTS, "2\nA\nbranco P\n0", "line 4: expected a list of 2, as line 1 says, but it has 1", None),
        (SHIRTS, "2\nA\nbranco P\n1\nB\nbranco P\n0", "line 4: expected a list of 2", None),
        (SHIRTS, "1\nA\nbranco P\nB\nbranco P\n0", "line 4: expected a list of 1, as line 1 says, but it has 2", None),
        (SHIRTS, "1\nA\nbarnco P\n0", "line 3: expected a colour", Some("branco")),
        (SHIRTS, "1\nA\nbranco GG\n0", "line 3: expected a size", Some("G")),
        (SHIRTS, "1\nA\nbranco\n0", "line 3: expected a size", None),
        (SHIRTS, "1\nA\n0", "line 2: expected a colour and size", None),
        (SHIRTS, "2\nbranco P\nB\nbranco P\n0", "line 2: expected a name before", None),
        (SHIRTS, "1\n???\nbranco P\n0", "line 2: expected a name, but", None),
        (PLANES, "B1\n0", "line 1: expected a direction (N, S, L or O) before", None),
        (PLANES, "Nrote\nB1\n0", "line 1: expected a direction", Some("Norte")),
        (PLANES, "N\nB 12\n0", "line 2: expected a direction", Some("B12")),
        (PLANES, " \n\n", "the input is empty", None),
        (PLANES, "PK\x03\x04\0\0", "expected text, but this is a binary file", None),
    ];
    for (solver, input, message, suggestion) in mistakes {
        let error = solver(input.as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(message), "{input:?} gave {error}");
        assert_eq!(error.suggestion(), suggestion, "{input:?}");
    }
}

#[test]
fn limits_stop_the_reading() {
    let endless_line = Text::read(b"1\n".chain(io::repeat(b'a')), None).unwrap_err();
    assert_eq!(endless_line.to_string(), "line 2: the line is over the limit of 16 MiB");
    assert!(Text::decode(vec![b'a'; MAX_LINE_BYTES], None).is_ok());
    assert!(matches!(Text::read(io::repeat(b'\n'), None).unwrap_err().kind(), ErrorKind::TooLarge));
}

const PIECES: &[&[u8]] = &[
    b"\n",
    b"\n",
    b"\n",
    b"\r",
    b" ",
    b"0",
    b"1",
    b"2",
    b"N",
    b"B1",
    b"Ana",
    b"branco",
    b"branco P\n",
    b"vermelho G",
    b"```",
    b";",
    b"\x1A",
    b"\xA0",
    b"\xC3\xA1",
    b"\xCC\x81",
    b"\xFF\xFE",
    b"\xEF\xBB\xBF",
    b"\x1B",
    b"1\nA\n",
    b"99999999999999999999",
];

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn no_bytes_break_a_reader(bytes in prop_oneof![
        1 => vec(any::<u8>(), 0..40),
        9 => vec(select(PIECES), 0..24).prop_map(|pieces| pieces.concat()),
    ]) {
        for solver in [PLANES, CARDS, SHIRTS] {
            match solver(&bytes) {
                Ok((output, _)) => prop_assert!(output.is_empty() || output.ends_with('\n')),
                Err(error) => prop_assert!(error.place().is_none_or(|place| place.text.get(place.span.clone()).is_some())),
            }
        }
    }
}
