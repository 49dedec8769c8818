//! `long` has 32 bits on Windows, and 64 on a judge.

use gabarito_message::msg;
use gabarito_runner::languages::{C, CPP};
use gabarito_runner::{Language, SourceFile, Sources, regex};

use crate::code::{Edits, Spot, spots};
use crate::finding::Finding;

/// Marks what was widened, so that the copy gets the note too.
const WIDE: &str = "long/**/long";

fn narrow_types(files: &[SourceFile]) -> Vec<Spot<'_>> {
    let is_narrow = |spot: &Spot<'_>| spot.text().matches("long").count() == 1 && !spot.text().contains("double");
    spots(files, &["sized_type_specifier"]).into_iter().filter(is_narrow).collect()
}

pub(crate) fn find(language: &Language, files: &[SourceFile]) -> Option<Finding> {
    (cfg!(windows) && [&C, &CPP].contains(&language)).then_some(())?;
    let widened = || spots(files, &["sized_type_specifier"]).into_iter().find(|spot| spot.text().contains(WIDE));
    let spot = narrow_types(files).first().copied().or_else(widened)?;
    let message = msg!(
        "`long` has 32 bits on Windows and 64 on a judge. gabarito tried both and kept the better result, so the judge's may differ. `long long` has 64 everywhere.",
        "`long` tem 32 bits no Windows e 64 no juiz. O gabarito tentou os dois e ficou com o melhor resultado, então o do juiz pode ser outro. `long long` tem 64 em todo lugar."
    );
    Some(Finding::note("narrow-long", message).at(spot.place()))
}

/// The program with a judge's `long`, and every line in its place. `None` if it has no use for one.
pub fn with_wide_longs(sources: &Sources) -> Option<Sources> {
    [&C, &CPP].contains(&sources.language).then_some(())?;
    let (files, mut edits) = (sources.parse(), Edits::default());
    narrow_types(&files).into_iter().for_each(|spot| edits.replace(spot, spot.text().replace("long", WIDE)));
    for spot in spots(&files, &["string_literal", "number_literal", "identifier"]) {
        let (pattern, wide) = match spot.kind() {
            "string_literal" => (regex!(r"(%[-+ #0-9.*]*)l([diuxXo])"), "${1}ll$2"),
            "number_literal" => (regex!(r"^(\d+[uU]?|0[xX][0-9a-fA-F]+[uU]?)[lL]([uU]?)$"), "${1}LL$2"),
            _ if spot.text().contains("LONG") => (regex!(r"^(U?)(LONG_M(?:AX|IN))$"), "${1}L$2"),
            _ => (regex!(r"^(?:(ato|strtou?|stou?|__builtin_(?:popcount|clz|ctz))l|l(abs|round))$"), "${1}ll$2"),
        };
        if pattern.is_match(spot.text()) {
            edits.replace(spot, pattern.replace_all(spot.text(), wide));
        }
    }
    (!edits.is_empty()).then(|| edits.applied(sources))
}

#[test]
fn only_what_is_narrow_is_widened() {
    let wide = |text: &str| {
        let sources = Sources::of_file(&C, "a.c", text);
        with_wide_longs(&sources).map(|wide| String::from_utf8(wide.files["a.c"].clone()).unwrap())
    };
    assert_eq!(wide(r#"long long a = 1LL; long double b = 1.0L; char *c = "%lld %lf";"#), None);
    assert_eq!(
        wide(r#"unsigned long int a = labs(1UL) + LONG_MAX + atol("%5ld");"#).unwrap(),
        r#"unsigned long/**/long int a = llabs(1ULL) + LLONG_MAX + atoll("%5lld");"#
    );
}
