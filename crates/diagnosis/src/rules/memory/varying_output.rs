//! The same input gives different results from one run to the next.

use gabarito_message::{Message, msg};
use gabarito_syntax::Node;

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::OutputVaries], stage: Stage::Variation, needs: &[], check: Examine::Run(check) };

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    if case.ended_badly() || findings.blames_garbage() {
        return;
    }
    let chance = case.subject.source_of_chance();
    let runs = match (case.subject.sources().language.starts_slowly, chance) {
        (true, None) => 0,
        (true, Some(_)) | (false, None) => 3,
        (false, Some(_)) => 20,
    };
    let first = &case.trial.execution;
    let mut again = (0..runs).filter_map(|_| case.subject.run(&case.subject.solution.program, &case.trial.input));
    findings.output_varies = again.any(|again| again.ending == first.ending && again.stdout != first.stdout);
    if !findings.output_varies {
        return;
    }
    // With no call to chance, what varies is the memory that a defect reads, and that has its own proof.
    if chance.is_some() || !findings.proven.iter().any(|proven| proven.reads_garbage()) {
        findings.add(Proof::Observed, Finding::defect(Code::OutputVaries, describe(chance)).at(chance));
    }
}

fn describe(chance: Option<Node<'_>>) -> Message {
    match chance {
        Some(call) => msg!(
            "The output changes from run to run on the same input, and {} gives another value each time.",
            "A saída muda de uma execução para outra com a mesma entrada, e {} dá outro valor a cada vez.",
            call.shown()
        ),
        None => msg!(
            "The output changes from run to run on the same input. That mostly comes from printing an address, or memory that was never given a value.",
            "A saída muda de uma execução para outra com a mesma entrada. Isso costuma vir de imprimir um endereço, ou memória que nunca recebeu valor."
        ),
    }
}
