//! A fault of text that is not the only one: the numbers are wrong too.

use gabarito_judge::compare::readable;
use gabarito_message::msg;
use gabarito_runner::regex;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::OtherFault],
    stage: Stage::Advice,
    needs: &[Need::Profile, Need::SteadyOutput],
    check: Examine::Run(check),
};

/// More than any rounding to one decimal or more.
const MIN_DIFFERENCE: f64 = 0.11;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let of_text = [Code::WrongText, Code::LetterCase, Code::NumberFormat, Code::Prompt];
    let is_of_text =
        findings.strongest().is_some_and(|first| of_text.contains(&first.code) && first.location.is_some());
    // A checker may take other numbers than the answer's.
    if !is_of_text || case.subject.check.problem.has_own_checker {
        return;
    }
    let own = (case.trial.expected.text(), case.trial.execution.stdout.as_slice());
    let others = case.samples().iter().filter(|sample| !sample.passes);
    let mut runs =
        std::iter::once(own).chain(others.map(|it| (it.expected.text(), it.profile.execution.stdout.as_slice())));
    let Some((wanted, printed)) = runs.find_map(|(answer, output)| first_other_number(answer, output)) else { return };
    let message = msg!(
        "Another fault remains, besides the text: on one test the program prints {printed} where the answer has {wanted}.",
        "Resta outra falha, além do texto: em um teste o programa imprime {printed} onde a resposta tem {wanted}."
    );
    findings.remark(Finding::note(Code::OtherFault, message));
}

/// Only if both have as many numbers, so that they can be paired.
fn first_other_number(answer: &[u8], output: &[u8]) -> Option<(String, String)> {
    let numbers = |text: &[u8]| -> Vec<String> {
        regex!(r"-?\d{1,18}(?:\.\d+)?").find_iter(&readable(text)).map(|found| found.as_str().into()).collect()
    };
    let (wanted, printed) = (numbers(answer), numbers(output));
    let differ = |(a, b): &(String, String)| {
        let is_cut_short = a.contains('.') != b.contains('.');
        let values = a.parse::<f64>().ok().zip(b.parse::<f64>().ok());
        values.is_some_and(|(a, b)| (a - b).abs() > if is_cut_short { 1.0 } else { MIN_DIFFERENCE })
    };
    (wanted.len() == printed.len()).then(|| wanted.into_iter().zip(printed).find(differ))?
}
