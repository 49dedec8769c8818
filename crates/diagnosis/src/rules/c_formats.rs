//! Rewriting the formats of `printf` and `scanf`.

use gabarito_syntax::{Conversion, Edits, Node, conversions};

/// Rewrites, in the formats of these calls, each conversion for which `new` has a text.
pub fn rewrite<'a>(calls: &[Node<'a>], edits: &mut Edits<'a>, new: impl Fn(&Conversion<'a>) -> Option<String>) {
    for call in calls {
        let all = conversions(*call);
        let Some(format) = all.first().map(|first| first.format) else { continue };
        let mut text = format.text().to_owned();
        for old in all.iter().rev() {
            if let Some(new) = new(old) {
                text.replace_range(old.bytes.clone(), &new);
            }
        }
        if text != format.text() {
            edits.replace(format, text);
        }
    }
}
