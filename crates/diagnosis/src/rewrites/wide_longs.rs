//! `long` has 32 bits on Windows, and 64 on a judge.

use gabarito_runner::{Sources, regex};
use gabarito_syntax::{Edits, Family, Kind, Node, SourceFile, nodes};

/// Marks what was widened, so that it is found in the copy too.
const WIDE: &str = "long/**/long";

fn is_narrow(type_name: Node<'_>) -> bool {
    type_name.text().matches("long").count() == 1 && !type_name.text().contains("double")
}

/// The first `long` of a program, or of its widened copy.
pub(crate) fn first_long(files: &[SourceFile]) -> Option<Node<'_>> {
    nodes(files, "sized_type_specifier").into_iter().find(|name| is_narrow(*name) || name.text().contains(WIDE))
}

/// The program with a judge's `long`, and every line in its place. `None` if it has no use for one.
pub fn with_wide_longs(sources: &Sources) -> Option<Sources> {
    let files = sources.parse();
    if files.first()?.family() != Family::C {
        return None;
    }
    let mut edits = Edits::default();
    for name in nodes(&files, "sized_type_specifier").into_iter().filter(|name| is_narrow(*name)) {
        edits.replace(name, name.text().replace("long", WIDE));
    }
    for node in nodes(&files, &[Kind::String, Kind::Number, Kind::Name]) {
        let (pattern, wide) = match node.kind() {
            Kind::String => (regex!(r"(%[-+ #0-9.*]*)l([diuxXo])"), "${1}ll$2"),
            Kind::Number => (regex!(r"^(\d+[uU]?|0[xX][0-9a-fA-F]+[uU]?)[lL]([uU]?)$"), "${1}LL$2"),
            _ if node.text().contains("LONG") => (regex!(r"^(U?)(LONG_M(?:AX|IN))$"), "${1}L$2"),
            _ => (regex!(r"^(?:(ato|strtou?|stou?|__builtin_(?:popcount|clz|ctz))l|l(abs|round))$"), "${1}ll$2"),
        };
        if pattern.is_match(node.text()) {
            edits.replace(node, pattern.replace_all(node.text(), wide));
        }
    }
    (!edits.is_empty()).then(|| sources.edited(&edits))
}

#[test]
fn only_what_is_narrow_is_widened() {
    let wide = |text: &str| {
        let sources = Sources::of_file(&gabarito_runner::languages::C, "a.c", text);
        with_wide_longs(&sources).map(|wide| String::from_utf8(wide.files["a.c"].clone()).unwrap())
    };
    assert_eq!(wide(r#"long long a = 1LL; long double b = 1.0L; char *c = "%lld %lf";"#), None);
    assert_eq!(
        wide(r#"unsigned long int a = labs(1UL) + LONG_MAX + atol("%5ld");"#).unwrap(),
        r#"unsigned long/**/long int a = llabs(1ULL) + LLONG_MAX + atoll("%5lld");"#
    );
}
