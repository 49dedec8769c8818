//! A dialogue with an interactor, or a run on files. The recording copy knows neither, so this is all that is sought:
//! the line of an exception, or a missing flush.

use gabarito_judge::Comparison;
use gabarito_message::{Message, msg};
use gabarito_runner::{Ending, Invocation, Mode};
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};
use crate::rules::wording;

pub static RULE: Rule = Rule {
    codes: &[Code::StoppedHere, Code::MissingFlush],
    stage: Stage::Symptom,
    needs: &[],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if case.subject.check.problem.running.uses_streams() {
        return;
    }
    findings.is_closed = true;
    if let Some(node) = case.trial.exception.as_ref().and_then(|exception| case.subject.innermost(&exception.frames)) {
        findings.add(Proof::Confirmed, Finding::note(Code::StoppedHere, wording::stopped_here()).at(node));
    } else if case.trial.turns.is_some() && case.trial.execution.ending == Ending::WallLimit {
        add_missing_flush(case, findings);
    }
}

fn add_missing_flush(case: &Case<'_>, findings: &mut Findings<'_>) {
    let flush = match case.subject.sources().language.package_code {
        "c" => "fflush(stdout)",
        "cpp" => "cout.flush(), fflush(stdout)",
        "python3" => "print(..., flush=True)",
        _ => return findings.add(Proof::Hint, Finding::note(Code::MissingFlush, both_wait())),
    };
    if turns_when_unbuffered(case) > case.trial.turns {
        let message = msg!(
            "A flush is missing: what the program printed stays in its buffer, so it waits for the answer to a question that the judge never got. Flush after each question ({flush}).",
            "Falta um flush: o que o programa imprimiu fica no buffer, e ele espera a resposta de uma pergunta que o juiz nunca recebeu. Descarregue a saída após cada pergunta ({flush})."
        );
        findings.add(Proof::Confirmed, Finding::defect(Code::MissingFlush, message));
    }
}

fn both_wait() -> Message {
    msg!(
        "The program and the judge were both waiting. That is what a missing flush looks like: flush the output after each question.",
        "O programa e o juiz ficaram os dois esperando. É o que acontece quando falta um flush: descarregue a saída após cada pergunta."
    )
}

fn turns_when_unbuffered(case: &Case<'_>) -> Option<usize> {
    let Comparison::Interactor(tool, arguments) = &case.rules.comparison else { return None };
    let subject = case.subject;
    let copy = match subject.family() {
        Family::C => gabarito_trace::unbuffered(subject.sources(), subject.files, Edits::default()),
        _ => subject.sources().clone(),
    };
    let program = subject.build(copy, Mode::Judge).ok()?;
    let limits = subject.solution.limits(subject.solution.time_limit(), &[]);
    let invocation = Invocation { limits, environment: &[("PYTHONUNBUFFERED", "1")], ..Invocation::default() };
    let test = (case.trial.input.as_slice(), &case.trial.expected);
    subject.solution.converse(&program, test, (tool.as_ref(), arguments), invocation).ok()?.turns
}
