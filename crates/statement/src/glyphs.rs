//! From where a PDF draws each letter to lines of text.
//!
//! Letters come in the order in which they were written, so a table comes cell by cell. A jump up, or far to a side,
//! starts a new cell, and becomes a blank line, as it does when a browser copies a table. Distances are in ems.

use gabarito_runner::regex;
use icu_normalizer::ComposingNormalizer;
use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};

const LINE_STEP: f64 = 0.7;
const PARAGRAPH_STEP: f64 = 1.9;
const CELL_GAP: f64 = 4.0;
const WORD_GAP: f64 = 0.15;
/// Where spaces are drawn too, a gap that is no wider than this is only a letter's width, misread.
const WORD_GAP_AMONG_SPACES: f64 = 0.9;

struct Glyph {
    text: String,
    left: f64,
    right: f64,
    /// From the foot of the page.
    baseline: f64,
    size: f64,
}

#[derive(Default)]
pub(crate) struct Typist {
    pub pages: Vec<String>,
    glyphs: Vec<Glyph>,
}

type Done = Result<(), OutputError>;

impl OutputDev for Typist {
    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Done {
        Ok(())
    }

    fn output_character(&mut self, at: &Transform, width: f64, _: f64, font_size: f64, text: &str) -> Done {
        let size = font_size * (at.m11 * at.m22 - at.m12 * at.m21).abs().sqrt();
        self.glyphs.push(Glyph {
            text: text.into(),
            left: at.m31,
            right: at.m31 + width * size,
            baseline: at.m32,
            size,
        });
        Ok(())
    }

    fn end_page(&mut self) -> Done {
        self.pages.push(with_whole_letters(&typed(&self.glyphs)));
        self.glyphs.clear();
        Ok(())
    }

    fn begin_word(&mut self) -> Done {
        Ok(())
    }

    fn end_word(&mut self) -> Done {
        Ok(())
    }

    fn end_line(&mut self) -> Done {
        Ok(())
    }
}

fn typed(glyphs: &[Glyph]) -> String {
    let Some(mut on_line) = glyphs.first() else { return String::new() };
    let word_gap = if glyphs.iter().any(|glyph| glyph.text == " ") { WORD_GAP_AMONG_SPACES } else { WORD_GAP };
    let mut text = on_line.text.clone();
    let mut was_script = false;
    let mut line_start = on_line.left;
    for [before, glyph] in glyphs.array_windows() {
        let fall = (on_line.baseline - glyph.baseline) / on_line.size;
        let gap = (glyph.left - before.right) / on_line.size;
        let is_script = glyph.size < 0.9 * on_line.size && (0.08..LINE_STEP).contains(&fall.abs());
        let is_in_earlier_column = (line_start - glyph.left) / on_line.size > CELL_GAP;
        text += if !(-LINE_STEP..PARAGRAPH_STEP).contains(&fall) || gap > CELL_GAP || is_in_earlier_column {
            line_start = glyph.left;
            "\n\n"
        } else if fall > LINE_STEP {
            line_start = glyph.left;
            "\n"
        } else if is_script && !was_script {
            if fall < 0.0 { "^" } else { "_" }
        } else if gap > word_gap && before.text != " " && glyph.text != " " {
            " "
        } else {
            ""
        };
        text += &glyph.text;
        was_script = is_script;
        if !is_script {
            on_line = glyph;
        }
    }
    text
}

/// TeX may draw an accent as a letter of its own, and two letters as one.
fn with_whole_letters(text: &str) -> String {
    let combined = regex!(r"([´ˆ˜]) ?([aeıouAEIOU])|(`)([aA])|(¸) ?([cC])|([cC])(¸)").replace_all(
        text,
        |found: &regex::Captures<'_>| {
            let letter = found[0].chars().find(|found| found.is_ascii_alphabetic()).unwrap_or('i');
            let accents = [('´', '\u{301}'), ('ˆ', '\u{302}'), ('˜', '\u{303}'), ('`', '\u{300}'), ('¸', '\u{327}')];
            let accent =
                accents.into_iter().filter(|(alone, _)| found[0].contains(*alone)).map(|(_, combining)| combining);
            String::from_iter([letter].into_iter().chain(accent))
        },
    );
    let ligatures = [("ﬁ", "fi"), ("ﬂ", "fl"), ("ﬀ", "ff"), ("ﬃ", "ffi"), ("−", "-")];
    let text = ComposingNormalizer::new_nfc().normalize(&combined).into_owned();
    ligatures.into_iter().fold(text, |text, (one, letters)| text.replace(one, letters))
}

#[test]
fn cells_lines_and_exponents_come_from_places() {
    let glyph = |(text, left, baseline, size): (&str, f64, f64, f64)| Glyph {
        text: text.into(),
        left,
        right: left + 5.0,
        baseline,
        size,
    };
    let drawn = [
        ("2", 0.0, 100.0, 10.0),
        ("5", 5.0, 104.0, 7.0),
        ("x", 14.0, 100.0, 10.0),
        ("1", 0.0, 88.0, 10.0),
        ("7", 200.0, 100.0, 10.0),
    ];
    assert_eq!(typed(&drawn.map(glyph)), "2^5 x\n1\n\n7");
    assert_eq!(with_whole_letters("Sa´ıda, restri¸c˜oes, ﬁm"), "Saída, restrições, fim");
}
