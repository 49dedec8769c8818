//! A character that came from a PDF or a word processor, on the line that the compiler refused.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Location, Node};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::CurlyQuotes, Code::LongDash, Code::NoBreakSpace],
    stage: Stage::Compiling,
    needs: &[],
    check: Examine::Source(check),
};

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let Some(error) = submission.compile_error() else { return };
    let Some((file, line)) = error.file.zip(error.location) else { return };
    let is_in_code = |at: usize| {
        let mut around = file.at_column(line.line, at + 1).into_iter().flat_map(Node::outwards);
        !around.any(|up| up.is(&[Kind::Comment, Kind::String]))
    };
    let pasted = |(at, character): (usize, char)| {
        Some((at..at + character.len_utf8(), describe(character).filter(|_| is_in_code(at))?))
    };
    if let Some((span, finding)) = line.text.char_indices().find_map(pasted) {
        findings.add(Proof::Confirmed, finding.located(Some(Location { span, ..line })));
    }
}

fn describe(character: char) -> Option<Finding> {
    match character {
        '“' | '”' | '‘' | '’' => Some(Finding::note(Code::CurlyQuotes, curly_quotes())),
        '–' | '—' | '−' => Some(Finding::note(Code::LongDash, long_dash())),
        '\u{A0}' | '\u{200B}' | '\u{202F}' => Some(Finding::note(Code::NoBreakSpace, no_break_space())),
        _ => None,
    }
}

fn curly_quotes() -> Message {
    msg!(
        "This line has curly quotes, usually from a PDF or a word processor. Type them again as straight ones.",
        "Esta linha tem aspas curvas, que costumam vir de um PDF ou do Word. Digite-as de novo, retas."
    )
}

fn long_dash() -> Message {
    msg!(
        "This line has a long dash in place of a minus sign, usually from a PDF or a word processor. Type it again.",
        "Esta linha tem um travessão no lugar do sinal de menos, o que costuma vir de um PDF ou do Word. Digite-o de novo."
    )
}

fn no_break_space() -> Message {
    msg!(
        "This line has no-break spaces, usually from a PDF or a web page. They look like spaces, and are not: delete them and type spaces.",
        "Esta linha tem espaços não separáveis, que costumam vir de um PDF ou de uma página. Parecem espaços, mas não são: apague-os e digite espaços."
    )
}
