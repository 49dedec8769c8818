//! Rewriting a copy of the solution. Nothing here adds or removes a line unless its text does.

use std::cmp::Reverse;
use std::ops::Range;

use gabarito_runner::{SourceFile, Sources};

use super::spot::Spot;

#[derive(Clone)]
struct Edit<'a> {
    file: &'a SourceFile,
    bytes: Range<usize>,
    before: String,
    after: String,
    deletes: bool,
}

/// Changes to a program. They may nest; of two around the same bytes, the earlier is the outer.
#[derive(Clone, Default)]
pub(crate) struct Edits<'a>(Vec<Edit<'a>>);

impl<'a> Edits<'a> {
    pub fn replacing(spot: Spot<'a>, text: impl Into<String>) -> Self {
        let mut edits = Self::default();
        edits.replace(spot, text);
        edits
    }

    pub fn wrapping(spot: Spot<'a>, before: impl Into<String>, after: impl Into<String>) -> Self {
        let mut edits = Self::default();
        edits.wrap(spot, before, after);
        edits
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn wrap(&mut self, spot: Spot<'a>, before: impl Into<String>, after: impl Into<String>) {
        self.wrap_bytes(spot.file, spot.node.byte_range(), before, after);
    }

    pub fn wrap_bytes(
        &mut self,
        file: &'a SourceFile,
        bytes: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        self.0.push(Edit { file, bytes, before: before.into(), after: after.into(), deletes: false });
    }

    /// Adds text just inside the braces of a block.
    pub fn wrap_inside(&mut self, block: Spot<'a>, before: impl Into<String>, after: impl Into<String>) {
        let start = block.node.start_byte() + 1;
        self.wrap_bytes(block.file, start..start.max(block.node.end_byte() - 1), before, after);
    }

    pub fn replace(&mut self, spot: Spot<'a>, text: impl Into<String>) {
        self.0.push(Edit {
            file: spot.file,
            bytes: spot.node.byte_range(),
            before: text.into(),
            after: String::new(),
            deletes: true,
        });
    }

    /// The text of `spot` with the changes, which must all be inside it.
    pub fn applied_to(&self, spot: Spot<'a>) -> String {
        self.rewritten(spot.file, spot.node.byte_range())
    }

    /// A copy of `sources` with the changes.
    pub fn applied(&self, sources: &Sources) -> Sources {
        let (mut sources, mut files) = (sources.clone(), Vec::from_iter(self.0.iter().map(|edit| edit.file)));
        files.sort_by_key(|file| &file.name);
        files.dedup_by_key(|file| &file.name);
        for file in files {
            sources.files.insert(file.name.clone(), self.rewritten(file, 0..file.tree.source().len()).into_bytes());
        }
        sources
    }

    fn rewritten(&self, file: &SourceFile, part: Range<usize>) -> String {
        let mut edits: Vec<&Edit<'_>> = self.0.iter().filter(|edit| std::ptr::eq(edit.file, file)).collect();
        edits.sort_by_key(|edit| (edit.bytes.start, Reverse(edit.bytes.end)));
        let (source, mut text, mut copied) = (file.tree.source(), String::new(), part.start);
        let mut open: Vec<&Edit<'_>> = Vec::new();
        for next in edits.into_iter().map(Some).chain([None]) {
            let start = next.map_or(part.end, |edit| edit.bytes.start);
            while let Some(edit) = open.pop_if(|edit| edit.bytes.end <= start) {
                text.extend([source.get(copied..edit.bytes.end).unwrap_or_default(), &edit.after]);
                copied = copied.max(edit.bytes.end);
            }
            // What lay in a replaced piece is gone with it.
            if start >= copied {
                text.extend([&source[copied..start], next.map_or("", |edit| &edit.before)]);
                copied = next.filter(|edit| edit.deletes).map_or(start, |edit| edit.bytes.end);
                open.extend(next);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use gabarito_runner::Files;

    use super::*;

    #[test]
    fn edits_nest_in_any_order() {
        let files = Sources::new(Files::from([("a.c".into(), "int main(){f(a+b);g();}".into())]), &[]).unwrap().parse();
        let (root, mut edits) = (Spot::root(&files[0]), Edits::default());
        edits.replace(root.find(&["binary_expression"])[0], "0");
        root.find(&["identifier"]).into_iter().skip(1).for_each(|name| edits.wrap(name, "<", ">"));
        root.find(&["expression_statement"]).into_iter().for_each(|statement| edits.wrap(statement, "[", "]"));
        assert_eq!(edits.applied_to(root), "int main(){[<f>(0);][<g>();]}");
    }
}
