//! Slips in single reads of C and C++, in the order in which the run met them.

use std::collections::HashSet;

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Conversion, Edits, Family, Kind, Node, conversions, in_code};

use crate::code::Code;
use crate::evidence::{Case, Read};
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::TextInFormat, Code::LeftoverNewline, Code::StopsAtSpace],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C]), Need::Profile],
    check: Examine::Run(check),
};

/// A slip shows the first time that its read runs.
const MAX_READS: usize = 200;

struct Slip<'a> {
    node: Node<'a>,
    message: Message,
    edits: Edits<'a>,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let input = case.stdin();
    let mut proposed = HashSet::new();
    for read in case.profile().iter().flat_map(|profile| &profile.reads).take(MAX_READS) {
        let slips = [
            (Code::TextInFormat, signs_in_format(read)),
            (Code::LeftoverNewline, leftover_newline(read, input)),
            (Code::StopsAtSpace, stops_at_space(read, input)),
        ];
        for (code, slip) in slips {
            if let Some(slip) = slip.filter(|slip| proposed.insert((code, slip.node))) {
                findings.propose(code, slip.node, slip.message, slip.edits);
            }
        }
    }
}

/// `scanf("%d,%d")` for numbers that only spaces separate, or a prompt inside scanf's format.
fn signs_in_format<'a>(read: &Read<'a>) -> Option<Slip<'a>> {
    if !read.node.is(Kind::Call) || read.node.callee() != "scanf" || !read.is_short() {
        return None;
    }
    let all = conversions(read.node);
    let stopped_at = read.values?;
    let format = all.first()?.format;
    // The text starts after its opening quote.
    let start = stopped_at.checked_sub(1).map_or(1, |last| all[last].bytes.end);
    let between = format.text().get(start..all.get(stopped_at)?.bytes.start)?.replace("\\n", " ");
    let signs = between.trim();
    if signs.is_empty() || signs.contains(['%', '\\']) {
        return None;
    }
    let message = msg!(
        "The format has {}, so scanf waits for just that in the input, does not find it, and stops reading.",
        "O formato tem {}, então o scanf espera exatamente isso na entrada, não o encontra, e para de ler.",
        in_code(signs)
    );
    let bare: String = all.iter().map(|conversion| format!(" {}", conversion.text())).collect();
    Some(Slip { node: format, message, edits: Edits::replacing(format, format!("\"{bare}\"")) })
}

/// Whether the read started at the end of a line that was partly read, with more input to come.
fn starts_at_line_end(read: &Read<'_>, input: &[u8]) -> bool {
    let rest = input.get(read.bytes.start..).unwrap_or_default();
    let after_spaces = rest.iter().take(4).find(|&&byte| byte != b' ');
    read.bytes.start > 0 && after_spaces == Some(&b'\n') && !rest.trim_ascii_start().is_empty()
}

/// `%c`, `getchar`, `gets` or `getline` right after a read of a number or a word.
fn leftover_newline<'a>(read: &Read<'a>, input: &[u8]) -> Option<Slip<'a>> {
    let node = Some(read.node).filter(|node| node.is(Kind::Call))?;
    let callee = node.callee();
    let name = callee.trim_start_matches("std::");
    let edits = match name {
        "scanf" => return character_after_value(node, starts_at_line_end(read, input)),
        "getline" => Edits::wrapping(*node.arguments().first()?, "", ">>std::ws"),
        "getchar" if node.is_discarded() => return None,
        "gets" | "fgets" | "getchar" => Edits::wrapping(node, "(scanf(\" \"),", ")"),
        _ => return None,
    };
    starts_at_line_end(read, input).then(|| Slip { node, message: takes_line_break(name), edits })
}

fn takes_line_break(read: &str) -> Message {
    msg!(
        "{read} takes the line break that the read before it left behind, and not what comes next in the input.",
        "{read} pega a quebra de linha que a leitura anterior deixou, e não o que vem a seguir na entrada."
    )
}

fn character_after_value(scanf: Node<'_>, starts_at_line_end: bool) -> Option<Slip<'_>> {
    let skips_nothing = |conversion: &Conversion<'_>| {
        let before = &conversion.format.text()[..conversion.bytes.start];
        matches!(conversion.letter, 'c' | '[') && !before.ends_with([' ', 'n'])
    };
    let conversion = conversions(scanf).into_iter().find(skips_nothing)?;
    let is_first = conversion.bytes.start == 1;
    if is_first && !starts_at_line_end {
        return None;
    }
    let message = msg!(
        "{} does not skip spaces or line breaks, so it takes the one that the read before it left behind. A space before the `%` skips them.",
        "{} não pula espaços nem quebras de linha, então pega o que a leitura anterior deixou. Um espaço antes do `%` os pula.",
        in_code(conversion.text())
    );
    let edits = Edits::replacing(conversion.format, conversion.rewritten(&format!(" {}", conversion.text())));
    Some(Slip { node: scanf, message, edits })
}

/// `%s` or `cin >>` for a text that has spaces in it.
fn stops_at_space<'a>(read: &Read<'a>, input: &[u8]) -> Option<Slip<'a>> {
    let node = read.node;
    let around = String::from_utf8_lossy(input.get(read.bytes.start..input.len().min(read.bytes.end + 4))?);
    if !regex!(r"[^\d\s] [^\d\s]").is_match(&around) {
        return None;
    }
    if node.operator() == ">>" {
        let whole_line = format!("std::getline({}>>std::ws,{})", node.field_text("left"), node.field_text("right"));
        return Some(Slip {
            node,
            message: wording::stops_at_space("`cin >>`"),
            edits: Edits::replacing(node, whole_line),
        });
    }
    let conversion = conversions(node).into_iter().find(|conversion| conversion.letter == 's')?;
    let whole_line = format!(" {}", conversion.text().replace('s', "[^\\n]"));
    let edits = Edits::replacing(conversion.format, conversion.rewritten(&whole_line));
    Some(Slip { node, message: wording::stops_at_space("`%s`"), edits })
}
