//! A function that passes its calls by printing its result. A doctest lets that pass, and a teacher may not.

use gabarito_judge::{Verdict, last_call, returns_a_value};
use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Kind, in_code, nodes};

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::MissingReturn], stage: Stage::Source, needs: &[], check: Examine::Source(check) };

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let problem = submission.check.problem;
    // A trusted solution has settled whether printing will do.
    if !problem.has_calls || submission.verdict() != Verdict::Accepted || problem.check_reference().is_ok() {
        return;
    }
    let tests = problem.visible_tests();
    for function in nodes(submission.files, Kind::Function).into_iter().filter(|function| !returns_a_value(*function)) {
        let Some(print) = function.find(Kind::Call).into_iter().find(|call| call.is_print()) else { continue };
        let start = format!("{}(", function.function_name());
        let is_its_call = |input: String| last_call(&input).is_some_and(|call| call.starts_with(&start));
        let own = tests.iter().filter(|test| test.input.text().is_ok_and(is_its_call));
        let answers: Vec<String> = own.filter_map(|test| test.answer.text().ok()).collect();
        let is_value = |answer: &String| regex!(r"\A(?:-?[\d.]+|True|False|[\[({'].*)\n\z").is_match(answer);
        if answers.is_empty() || !answers.iter().all(is_value) {
            continue;
        }
        let name = in_code(function.function_name());
        let message = msg!(
            "{name} prints its result here, and returns nothing. These tests cannot tell the two apart: does the statement ask you to return it?",
            "{name} imprime o resultado aqui, e não retorna nada. Estes testes não distinguem as duas coisas: o enunciado pede para retorná-lo?"
        );
        findings.remark(Finding::defect(Code::MissingReturn, message).at(print));
    }
}
