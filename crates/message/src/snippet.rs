//! A line of a user's file, with part of it marked.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::escape::escaped;

/// A numbered line with carets under the bytes of `span`, cut to fit 80 columns.
pub fn snippet(number: usize, line: &str, span: Range<usize>) -> String {
    // More than any terminal shows, so that a huge line costs nothing.
    const NEARBY: usize = 400;
    let start = line.floor_char_boundary(span.start);
    let end = line.floor_char_boundary(span.end.min(start + NEARBY)).max(start);
    let (from, to) = (line.floor_char_boundary(start.saturating_sub(NEARBY)), line.floor_char_boundary(end + NEARBY));
    let [before, marked, after] =
        [from..start, start..end, end..to].map(|part| escaped(&line[part].replace('\t', " ")));
    let source = format!("{before}{marked}{after}");
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let group = Group::with_level(Level::ERROR).element(Snippet::source(&source).line_start(number).annotation(mark));
    let drawn = Renderer::plain().term_width(76).render(&[group]);
    drawn.lines().filter(|row| row.trim() != "|").map(|row| format!("  {row}")).collect::<Vec<_>>().join("\n")
}
