//! A mistake of logic, found by trying mutants: `<=` for `<`, `j` for `i`, one statement less.

use std::collections::HashSet;

use gabarito_judge::Trial;
use gabarito_message::msg;
use rayon::prelude::*;

use super::mutant_wording::{describe, group};
use crate::code::Code;
use crate::evidence::{Case, Sample};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::mutation::{Genre, Mutant, Prior};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::SmallChange, Code::DecidingCondition, Code::PartialChange],
    stage: Stage::Logic,
    needs: &[Need::SteadyOutput, Need::Profile],
    check: Examine::Run(check),
};

/// With fewer tests than this, the failing one included, a mutant passes them all too easily by chance.
const MIN_TESTS: usize = 4;
/// How many of the mutants that pass the failing input are tried on the others.
const MAX_CANDIDATES: usize = 40;
const MAX_SAID: usize = 2;

/// A mutant that passes the failing input, and how it does on all the tests.
struct Candidate<'a, 'm> {
    mutant: &'m Mutant<'a>,
    passed: usize,
    /// How many that the original passes it fails.
    broken: usize,
}

/// The failing input and the samples.
struct Tests {
    all: usize,
    /// How many the original fails.
    failing: usize,
    /// "Yes" or "no" is easy to hit by chance.
    has_few_answers: bool,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    // An overrun shows where it happens, and its mistake is often in the loop around it.
    if findings.reaches(Proof::Confirmed) && !findings.has(Code::IndexOutside) {
        return;
    }
    let mut candidates = candidates(case);
    if candidates.is_empty() {
        return;
    }
    let tests = Tests::of(case);
    if candidates[0].passed == tests.all {
        candidates.retain(|candidate| candidate.passed == tests.all);
    } else if tests.all < MIN_TESTS {
        candidates.retain(|candidate| candidate.mutant.genre == Genre::Invert);
    }
    let mut lines = HashSet::new();
    let said = candidates.iter().filter_map(|candidate| Some((candidate.mutant, judge(candidate, &tests)?)));
    let on_new_lines = said.filter(|(mutant, _)| lines.insert((&mutant.node.file.name, mutant.node.line())));
    for (mutant, (proof, finding)) in on_new_lines.take(MAX_SAID) {
        findings.add(proof, finding.with("kind", group(&mutant.genre)).at(mutant.node));
    }
}

/// The best first.
fn candidates<'a, 'm>(case: &'m Case<'a>) -> Vec<Candidate<'a, 'm>> {
    let Some((mutants, profile)) = case.mutants().zip(case.profile()) else { return Vec::new() };
    let Trial { input, expected, .. } = &case.trial;
    let mends = |&nth: &usize| mutants.run(nth, input, expected, profile).is_some_and(|run| case.is_mended_by(run));
    let mut mending: Vec<usize> = (0..mutants.all.len()).into_par_iter().filter(mends).collect();
    if mending.is_empty() {
        return Vec::new();
    }
    // Inverting a test is the last to be tried, and the most telling when nothing else is.
    mending.sort_by_key(|&nth| mutants.all[nth].genre != Genre::Invert);
    mending.truncate(MAX_CANDIDATES);
    let samples = case.samples();
    let candidate = |nth: usize| {
        let passes = |Sample { input, expected, rules, profile, .. }: &Sample<'a>| {
            mutants.run(nth, input, expected, profile).is_some_and(|run| case.passes(input, expected, rules, run))
        };
        let failed: Vec<&Sample<'a>> = samples.iter().filter(|sample| !passes(sample)).collect();
        let broken = failed.iter().filter(|sample| sample.passes).count();
        Candidate { mutant: &mutants.all[nth], passed: 1 + samples.len() - failed.len(), broken }
    };
    let mut candidates: Vec<_> = mending.into_par_iter().map(candidate).collect();
    candidates.sort_by_key(|Candidate { mutant, passed, .. }| {
        (std::cmp::Reverse(*passed), mutant.prior, !matches!(mutant.genre, Genre::ReplaceAll(..)))
    });
    candidates
}

impl Tests {
    fn of(case: &Case<'_>) -> Self {
        let samples = case.samples();
        let all_expected = samples.iter().map(|sample| &sample.expected).chain([&case.trial.expected]);
        let answers: HashSet<&[u8]> = all_expected.map(|expected| expected.text().trim_ascii()).collect();
        Self {
            all: 1 + samples.len(),
            failing: 1 + samples.iter().filter(|sample| !sample.passes).count(),
            has_few_answers: answers.len() <= 3,
        }
    }

    /// Whether passing them all shows that the mutant is right. The rarer the mistake, the more failures it must mend.
    fn rule_out_chance(&self, mutant: &Mutant<'_>) -> bool {
        let mends_at_least = |count| self.failing >= count && !self.has_few_answers;
        let is_telling = match (mutant.prior, &mutant.genre) {
            (Prior::Common, _) => true,
            (Prior::Likely, Genre::ReplaceAll(..)) => !self.has_few_answers || self.all >= MIN_TESTS + 3,
            (Prior::Likely, Genre::ReplaceInTests(..)) => self.failing >= 2,
            (Prior::Likely, _) => mends_at_least(3),
            (Prior::Rare | Prior::Remote, _) => mends_at_least(4),
        };
        self.all >= MIN_TESTS && is_telling
    }
}

fn judge(candidate: &Candidate<'_, '_>, all: &Tests) -> Option<(Proof, Finding)> {
    let &Candidate { mutant, passed, broken } = candidate;
    let what = describe(mutant);
    let tests = all.all;
    if passed == tests && all.rule_out_chance(mutant) {
        let message = msg!(locale =>
            "{}, the program passes all {tests} tests tried.",
            "{}, o programa passa em todos os {tests} testes tentados.",
            what.get(locale)
        );
        return Some((Proof::Mended, Finding::note(Code::SmallChange, message)));
    }
    if mutant.genre == Genre::Invert {
        let message = msg!(
            "This condition decides the result: had it come out the other way, the output would be right on this input.",
            "Esta condição decide o resultado: se desse o contrário, a saída estaria certa nesta entrada."
        );
        return Some((Proof::Hint, Finding::note(Code::DecidingCondition, message)));
    }
    let mends_another = passed + all.failing > tests + 1;
    let message = if passed == tests {
        msg!(locale =>
            "{}, the program passes every test tried. With so few that show the fault, that may be chance, but it is worth a look.",
            "{}, o programa passa em todos os testes tentados. Como poucos deles mostram a falha, pode ser acaso, mas vale conferir.",
            what.get(locale)
        )
    } else if broken == 0 && (mutant.prior <= Prior::Likely || mends_another) {
        msg!(locale =>
            "{}, the program passes this input, and {passed} of the {tests} tests tried. That may be chance, but it is worth a look.",
            "{}, o programa passa nesta entrada, e em {passed} dos {tests} testes tentados. Pode ser acaso, mas vale conferir.",
            what.get(locale)
        )
    } else {
        return None;
    };
    Some((Proof::Hint, Finding::note(Code::PartialChange, message)))
}
