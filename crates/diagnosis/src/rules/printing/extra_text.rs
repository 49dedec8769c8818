//! A line whose output is no part of the answer: a prompt, or a print left from debugging.

use std::collections::HashSet;

use gabarito_judge::Origin;
use gabarito_judge::compare::readable;
use gabarito_message::{msg, quoted};
use gabarito_runner::Execution;
use gabarito_syntax::Node;

use crate::code::Code;
use crate::evidence::symptom;
use crate::evidence::{Case, Profile};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::ExtraPrint, Code::Prompt],
    stage: Stage::Text,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

const MAX_PRINTS: usize = 2000;
/// Each costs a comparison of the whole output.
const MAX_LEFT_OUT: usize = 20;

/// A statement that printed, and the first text that it did.
struct Printer<'a> {
    node: Node<'a>,
    text: String,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(profile) = case.faithful_profile() else { return };
    if !case.is_repeated_by_profile() || profile.prints.len() >= MAX_PRINTS {
        return;
    }
    let printers = printers(profile);
    let answers = case.small_answers().to_lowercase();
    let prompts: Vec<&Printer<'a>> = printers.iter().filter(|printer| is_prompt(profile, printer, &answers)).collect();
    if !prompts.is_empty() && prompts.len() < printers.len() {
        return add_prompt(case, profile, &prompts, findings);
    }
    let is_extra = |printer: &&Printer<'a>| printers.len() > 1 && case.is_mended_by(without(profile, &[printer]));
    if let Some(Printer { node, text }) = printers.iter().take(MAX_LEFT_OUT).find(is_extra) {
        let message = msg!(
            "Without what this line prints ({}), the output would be right. It should not print, at least on this input.",
            "Sem o que esta linha imprime ({}), a saída estaria certa. Ela não deveria imprimir, ao menos nesta entrada.",
            quoted(text)
        );
        findings.add(Proof::Observed, Finding::note(Code::ExtraPrint, message).at(*node));
    }
}

fn add_prompt<'a>(case: &Case<'a>, profile: &Profile<'a>, prompts: &[&Printer<'a>], findings: &mut Findings<'a>) {
    let Printer { node, text } = prompts[0];
    let message = msg!(
        "This line prints {}, which is not part of the answer. A judge takes any prompt as part of the output.",
        "Esta linha imprime {}, que não faz parte da resposta. Para o juiz, qualquer mensagem faz parte da saída.",
        quoted(text)
    );
    findings.add(Proof::Confirmed, Finding::note(Code::Prompt, message).with("text", text).at(*node));
    // If the rest of the output is wrong too, that says more than how the whole differs.
    let solution = case.subject.solution;
    let rest = solution.assess(&case.trial.input, &case.trial.expected, without(profile, prompts), &case.rules);
    if let Some(rest) = rest.ok().filter(|rest| rest.verdict.is_worse_than_layout()) {
        let found = symptom(solution, &rest, &case.rules, &Origin::Given).finding;
        let message = msg!(locale =>
            "Leaving that text aside: {}",
            "Tirando esse texto: {}",
            found.message.get(locale)
        );
        findings.set_symptom(Finding { message, ..found });
    }
}

fn printers<'a>(profile: &Profile<'a>) -> Vec<Printer<'a>> {
    let mut seen = HashSet::new();
    let mut printers = Vec::new();
    for (node, bytes) in &profile.prints {
        let text = readable(profile.execution.stdout[bytes.clone()].trim_ascii());
        if !text.is_empty() && seen.insert(*node) {
            printers.push(Printer { node: *node, text: text.into_owned() });
        }
    }
    printers
}

/// The run, as it would be had these printed nothing.
fn without<'a>(profile: &Profile<'a>, silenced: &[&Printer<'a>]) -> Execution {
    let mut execution = profile.execution.clone();
    for (node, bytes) in profile.prints.iter().rev() {
        if silenced.iter().any(|printer| printer.node == *node) {
            let length = execution.stdout.len();
            execution.stdout.drain(bytes.start.min(length)..bytes.end.min(length));
        }
    }
    execution
}

/// Fixed words that no answer has, and that ask for something or come before a read.
fn is_prompt<'a>(profile: &Profile<'a>, Printer { node, text }: &Printer<'a>, answers: &str) -> bool {
    let is_gap = |found: char| !found.is_alphabetic();
    let own_words: Vec<String> = text.split(is_gap).filter(|word| word.len() > 2).map(str::to_lowercase).collect();
    let spelt = node.literals().into_iter().map(Node::text).collect::<String>().to_lowercase();
    let Some(first) = own_words.first() else { return false };
    if !own_words.iter().all(|word| spelt.contains(word)) {
        return false;
    }
    let follows_closely = |read: Node<'a>| read.start() > node.start() && read.line() <= node.line() + 2;
    let precedes_read = profile.reads.iter().any(|read| read.node == *node || follows_closely(read.node));
    let opens_with_question =
        text.ends_with([':', '?']) && profile.prints[0].0 == *node && !answers.contains([':', '?']);
    let is_in_answers =
        || answers.split(is_gap).take(5000).any(|other| strsim::osa_distance(first, other) <= first.len() / 4);
    (precedes_read || opens_with_question) && !is_in_answers()
}
