//! The program that holds every mutant, and runs as the one that it is told. Trying one then costs only a run.

use gabarito_judge::Expected;
use gabarito_runner::{Execution, Limits, Program};
use gabarito_syntax::Family;

use super::profile::{Profile, Role, Settings, Sites, Stop, c};
use super::subject::Subject;
use crate::mutation::{self, Mutant};

const MAX_MUTANTS: usize = 600;
/// Over all the mutants, on one input.
const MAX_STEPS: u64 = 150_000_000;

pub(crate) struct Mutants<'a> {
    subject: &'a Subject<'a>,
    program: Program,
    /// By their numbers.
    pub all: Vec<Mutant<'a>>,
}

/// A mutant that takes much longer than the original is taken to be endless.
fn allowed_steps(original: &Profile<'_>) -> u64 {
    if original.stop == Stop::Ended { 20_000 + 10 * original.steps } else { 100_000 }
}

impl<'a> Mutants<'a> {
    /// With the likeliest mutants of what ran in `profile`. `None` if the language has no builder of such a program.
    pub(super) fn build(subject: &'a Subject<'a>, profile: &Profile<'a>) -> Option<Self> {
        if subject.family() != Family::C {
            return None;
        }
        let ran = profile.counts.iter().filter(|count| count.role == Role::Statement).map(|count| count.node);
        let mut all = mutation::mutants(&ran.collect::<Vec<_>>(), &subject.variables);
        all.truncate(MAX_MUTANTS.min((MAX_STEPS / allowed_steps(profile)) as usize));
        let build = |all: &[Mutant<'a>]| {
            let mut edits = c::counting_steps(subject.files, &subject.variables, &mut Sites::default());
            mutation::c::add_choices(all, &mut edits);
            subject.build_unoptimised(c::with_recorder(subject.sources(), subject.files, edits))
        };
        if all.is_empty() {
            return None;
        }
        let program = match build(&all) {
            Ok(program) => program,
            // Those that do not compile are dropped, once.
            Err(said) => {
                let refused = mutation::c::refused(&said);
                if refused.is_empty() {
                    return None;
                }
                let kept = all.into_iter().enumerate().filter(|(number, _)| !refused.contains(number));
                all = kept.map(|(_, mutant)| mutant).collect();
                build(&all).ok()?
            }
        };
        Some(Self { subject, program, all })
    }

    /// Runs the mutant of this number on an input, of which `original` is the unchanged run.
    pub fn run(&self, number: usize, input: &[u8], expected: &Expected, original: &Profile<'a>) -> Option<Execution> {
        let mut environment = Settings { steps: allowed_steps(original), ..Settings::default() }.environment();
        environment.push(("GABARITO_CHANGE", number.to_string()));
        let usual = self.subject.limits();
        let limits = Limits { output: 4096 + 2 * expected.text().len() as u64, time: usual.time / 10, ..usual };
        self.subject.run_within(limits, &self.program, input, &environment)
    }
}
