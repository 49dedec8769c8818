//! Which lines of a wrong program its correction changed.

use gabarito_runner::regex;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The numbers of those lines, from 1. An added line counts as a change of the lines on both its sides.
pub fn changed_lines(wrong: &str, corrected: &str) -> Vec<usize> {
    let (numbers, old): (Vec<usize>, Vec<String>) = code_lines(wrong).into_iter().unzip();
    let new: Vec<String> = code_lines(corrected).into_iter().map(|(_, text)| text).collect();
    let mut changed = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let range = match operation.as_tag_tuple() {
            (DiffTag::Equal, ..) => continue,
            (DiffTag::Insert, at, _) => at.start.saturating_sub(1)..old.len().min(at.start + 1),
            (_, range, _) => range,
        };
        changed.extend(&numbers[range]);
    }
    changed
}

/// Whether the correction is one or two edits, each of a few words and signs.
pub fn is_small(wrong: &str, corrected: &str) -> bool {
    const MAX_EDITS: usize = 2;
    const MAX_TOKENS: usize = 8;
    let tokens = |source: &str| -> Vec<String> {
        let token = regex!(r#""(?:\\.|[^"\\])*"|[\w.]+|[-+*/<>=!&|]+|\S"#);
        code_lines(source).iter().flat_map(|(_, line)| token.find_iter(line)).map(|it| it.as_str().into()).collect()
    };
    let mut edits = capture_diff_slices(Algorithm::Myers, &tokens(wrong), &tokens(corrected));
    edits.retain(|edit| edit.tag() != DiffTag::Equal);
    let is_short = |edit: &similar::DiffOp| edit.old_range().len().max(edit.new_range().len()) <= MAX_TOKENS;
    (1..=MAX_EDITS).contains(&edits.len()) && edits.iter().all(is_short)
}

/// Each line that has code, with its number, and without its comments and the spaces outside its strings.
fn code_lines(source: &str) -> Vec<(usize, String)> {
    let pieces = regex!(r#"(?s)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*.*?\*/|//[^\n]*|# [^\n]*|[ \t\r]+"#);
    let bare = pieces.replace_all(source, |found: &regex::Captures<'_>| {
        let piece = &found[0];
        if piece.starts_with(['"', '\'']) { piece.to_owned() } else { "\n".repeat(piece.matches('\n').count()) }
    });
    (1..).zip(bare.lines().map(String::from)).filter(|(_, text)| !text.is_empty()).collect()
}

#[test]
fn only_code_counts() {
    let wrong = "a = 1; /* one\n two */\nif (a < 2)\n  puts(\"x \");\nend();\n";
    assert_eq!(changed_lines(wrong, "a=1;\n\nif (a<2) // fine\nputs(\"x \");\nend();\n"), [0; 0]);
    assert_eq!(changed_lines(wrong, &wrong.replace("x ", "x")), [4]);
    assert_eq!(changed_lines(wrong, &wrong.replace("if", "a++;\nif")), [1, 3]);
    assert!(is_small(wrong, &wrong.replace('<', "<=").replace("1;", "0;")));
    assert!(!is_small(wrong, &wrong.replace('<', "<=").replace("1;", "0;").replace("end", "stop")));
}
