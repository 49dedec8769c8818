//! Output that ends too early: what kept a printing line from running.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Kind, Node, SourceFile, in_code};

use crate::code::Code;
use crate::evidence::{Case, Profile, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::NeverPrints, Code::PrintSkipped, Code::NeverCalled],
    stage: Stage::LastResort,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.profile().filter(|profile| profile.stop == Stop::Ended) else { return };
    if case.trial.exception.is_some() || !case.is_repeated_by_profile() || !case.ends_early() {
        return;
    }
    if case.trial.execution.stdout.is_empty() && !case.subject.files.iter().any(may_print) {
        let body = case.subject.main_function().and_then(Node::body);
        let last = body.and_then(|body| body.children().into_iter().rfind(|part| part.is_statement()));
        let message = msg!(
            "Nothing in the program prints. A judge sees only what is printed, and not what is worked out or returned.",
            "Nada no programa imprime. O juiz só vê o que é impresso, e não o que é calculado ou retornado."
        );
        return findings.add(Proof::Observed, Finding::note(Code::NeverPrints, message).at(last));
    }
    let Some(print) = skipped_print(case, profile) else { return };
    let is_guard = |up: &Node<'a>| up.is(&[Kind::Loop, Kind::If, Kind::Switch]) && profile.ran(*up);
    if let Some(guard) = print.outwards().find(is_guard) {
        // A test such as `while (1)` keeps nothing from running.
        if guard.condition().is_none_or(|test| !test.find(Kind::Name).is_empty()) {
            let message = msg!(
                "Line {}, which prints, never ran: this condition kept it from running.",
                "A linha {}, que imprime, nunca rodou: esta condição a impediu.",
                print.line()
            );
            findings
                .add(Proof::Trail, Finding::note(Code::PrintSkipped, message).at(guard.condition().unwrap_or(guard)));
        }
    } else if let Some(function) =
        print.enclosing(Kind::Function).filter(|function| !was_called(case, profile, *function))
    {
        let message = msg!(
            "{} prints, and was never called.",
            "{} imprime, e nunca foi chamada.",
            in_code(function.function_name())
        );
        findings.add(Proof::Hint, Finding::note(Code::NeverCalled, message).at(function));
    }
}

fn may_print(file: &SourceFile) -> bool {
    let mut names = file.tokens().filter(|token| token.symbol().ends_with("identifier") || token.is("preproc_arg"));
    names.any(|name| regex!(r"(?i)print|^f?put|write|out$|^log$|^exec|^eval$|^system$").is_match(name.text()))
}

/// One that never ran: the first that spells the answer's last word, or else the first of all.
fn skipped_print<'a>(case: &Case<'a>, profile: &Profile<'a>) -> Option<Node<'a>> {
    let prints = |node: Node<'a>| match node.kind() {
        Kind::Call => regex!(r"print|^puts$|^putchar$|\.log$").is_match(&node.callee()),
        _ => node.text().ends_with("cout"),
    };
    let skipped =
        case.subject.find(&[Kind::Call, Kind::Name]).into_iter().filter(|&node| prints(node) && !profile.ran(node));
    let answer = String::from_utf8_lossy(case.trial.expected.text());
    let last_word = answer.split_whitespace().next_back();
    skipped.min_by_key(|print| !last_word.is_some_and(|word| print.text().contains(word)))
}

fn was_called<'a>(case: &Case<'a>, profile: &Profile<'a>, function: Node<'a>) -> bool {
    let own_name = function.function_name();
    let is_use = |name: &Node<'a>| name.text() == own_name && !function.contains(*name) && profile.ran(*name);
    own_name == "main" || case.subject.find(Kind::Name).iter().any(is_use)
}
