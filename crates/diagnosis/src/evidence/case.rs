//! One run of the solution, and what can be learnt of it.

use std::sync::OnceLock;
use std::time::Duration;

use gabarito_judge::compare::{readable, words};
use gabarito_judge::{AnswerSource, Comparison, Expected, Failure, Rules, Test, Trial, Verdict};
use gabarito_runner::languages::SanitizerReport;
use gabarito_runner::{Ending, Execution, Mode};
use gabarito_syntax::{Edits, Node, literals};

use super::history::History;
use super::inputs::{MAX_SAMPLE_BYTES, sample_tests};
use super::mutants::Mutants;
use super::profile::{Profile, Settings, Stop};
use super::subject::Subject;
use super::symptom::{Blame, symptom};
use crate::code::Code;
use crate::finding::Finding;

/// A sample is small, so a run that needs more than this is as good as endless.
const SAMPLE_STEPS: u64 = 300_000;

/// A run that failed, or that passed and may hide a defect.
pub(crate) struct Case<'a> {
    pub subject: &'a Subject<'a>,
    pub trial: Trial,
    pub rules: Rules,
    /// What a failed run shows from outside.
    pub symptom: Option<Finding>,
    pub blame: Blame,
    profile: OnceLock<Option<Profile<'a>>>,
    sanitizer_reports: OnceLock<Vec<SanitizerReport>>,
    samples: OnceLock<Vec<Sample<'a>>>,
    mutants: OnceLock<Option<Mutants<'a>>>,
    history: OnceLock<Option<History<'a>>>,
    small_answers: OnceLock<String>,
}

/// Another small test, with the recording copy's run on it.
pub(crate) struct Sample<'a> {
    pub input: Vec<u8>,
    pub expected: Expected,
    pub profile: Profile<'a>,
    pub passes: bool,
}

impl<'a> Case<'a> {
    fn new(subject: &'a Subject<'a>, trial: Trial, rules: Rules) -> Self {
        Self {
            subject,
            trial,
            rules,
            symptom: None,
            blame: Blame::Nothing,
            profile: OnceLock::new(),
            sanitizer_reports: OnceLock::new(),
            samples: OnceLock::new(),
            mutants: OnceLock::new(),
            history: OnceLock::new(),
            small_answers: OnceLock::new(),
        }
    }

    /// The input, without the lines that name its arguments and its files.
    pub fn stdin(&self) -> &[u8] {
        gabarito_judge::split_input(&self.trial.input).0
    }

    pub fn of_failure(subject: &'a Subject<'a>, failure: &Failure) -> Self {
        let symptom = symptom(subject.solution, &failure.trial, &failure.rules, &failure.origin);
        let case = Self::new(subject, failure.trial.clone(), failure.rules.clone());
        let blame = match symptom.blame {
            Blame::Text(byte) if case.is_worked_out(&symptom.finding) => Blame::Value(byte),
            blame => blame,
        };
        Self { symptom: Some(symptom.finding), blame, ..case }
    }

    /// Whether the wrong letters are in no text of the source, so that the line which printed them did not choose them.
    fn is_worked_out(&self, symptom: &Finding) -> bool {
        let printed = symptom.values.get("actual").and_then(|word| word.as_str()).unwrap_or_default();
        let mut runs = printed.split(|found: char| !found.is_alphabetic());
        let is_spelt = |letters: &str| literals(self.subject.files).iter().any(|text| text.text().contains(letters));
        symptom.code == Code::LetterCase && !runs.all(is_spelt)
    }

    /// The run on an input, if it ends well. Its own output stands for the answer.
    pub fn of_pass(subject: &'a Subject<'a>, input: &[u8]) -> Option<Self> {
        let execution = subject.run(&subject.solution.program, input)?;
        let rules = Rules { comparison: Comparison::default(), ..subject.check.problem.rules.clone() };
        let mut trial = subject.solution.assess(input, &Expected::Unknown, execution, &rules).ok()?;
        trial.expected = Expected::Known(trial.execution.stdout.clone(), AnswerSource::Reference);
        (trial.verdict == Verdict::Accepted).then(|| Self::new(subject, trial, rules))
    }

    /// Builds, on two cores, the copies that a failure of this kind is likely to need.
    pub fn gather_side_by_side(&self) {
        let profile_then_mutants = || {
            let needs_mutants = self.profile().is_some_and(|profile| profile.stop != Stop::Crashed)
                && self.trial.verdict.is_worse_than_layout()
                && !matches!(self.blame, Blame::Text(_))
                && self.subject.family().is_typed();
            // When a class is graded, no core is idle.
            if needs_mutants && !self.subject.check.is_for_class() {
                self.mutants();
            }
        };
        rayon::join(profile_then_mutants, || self.sanitizer_reports());
    }

    /// The recording copy's run on the same input, with zeros in unset memory.
    pub fn profile(&self) -> Option<&Profile<'a>> {
        let usual = Settings::default();
        let settings = Settings { watched_byte: self.blame.byte().unwrap_or(usual.watched_byte), ..usual };
        self.profile.get_or_init(|| self.subject.profile(&self.trial.input, settings)).as_ref()
    }

    /// With every word right, the line that printed is all that is sought, and the slowest build is spared.
    fn is_about_layout(&self) -> bool {
        self.trial.verdict == Verdict::PresentationError
    }

    /// What the compiler says with its warnings turned on.
    pub fn warnings(&self) -> &str {
        if self.is_about_layout() { "" } else { self.subject.warnings() }
    }

    /// What the sanitizers find on the same input.
    pub fn sanitizer_reports(&self) -> &[SanitizerReport] {
        if self.is_about_layout() {
            return &[];
        }
        // What makes a program run on and on mostly happens early.
        let time = Duration::from_millis(if self.trial.verdict.is_limit() { 300 } else { 2000 });
        self.sanitizer_reports.get_or_init(|| self.subject.sanitize(&self.trial.input, time))
    }

    /// The mutants of what ran. `None` if they could show nothing, as when the recording copy itself passes.
    pub fn mutants(&self) -> Option<&Mutants<'a>> {
        let profile = self.profile()?;
        let build = || {
            self.trial.expected.known()?;
            if profile.stop == Stop::Unknown || self.is_mended_by(profile.execution.clone()) {
                return None;
            }
            Mutants::build(self.subject, &self.trial, profile)
        };
        self.mutants.get_or_init(build).as_ref()
    }

    /// The values of the run, if a copy that records them behaves as the recording copy does.
    pub fn history(&self) -> Option<&History<'a>> {
        let record = || {
            let profile = self.profile()?;
            let history = History::record(self.subject, self.subject.sources(), self.subject.files, &self.trial.input)?;
            history.follows(profile).then_some(history)
        };
        self.history.get_or_init(record).as_ref()
    }

    /// Other small tests.
    pub fn samples(&self) -> &[Sample<'a>] {
        self.samples.get_or_init(|| {
            let tests = sample_tests(self.subject.check, self.subject.sources().language.starts_slowly);
            tests.iter().filter_map(|test| self.sample(test)).collect()
        })
    }

    fn sample(&self, test: &Test) -> Option<Sample<'a>> {
        let input = test.input.text().ok()?.into_bytes();
        if input == self.trial.input {
            return None;
        }
        let profile = self.subject.profile(&input, Settings { steps: SAMPLE_STEPS, ..Settings::default() })?;
        // Too few steps to finish is no failure, unless time is what the solution lacks.
        if profile.stop == Stop::OutOfSteps && !self.ended_badly() {
            return None;
        }
        let expected = test.expected().ok()?;
        let rules = self.subject.check.problem.rules_of(test);
        let passes = self.passes(&input, &expected, rules, profile.execution.clone());
        Some(Sample { input, expected, profile, passes })
    }

    /// This input's answer and some stored ones, as one text.
    pub fn small_answers(&self) -> &str {
        self.small_answers.get_or_init(|| {
            let tests = self.subject.check.problem.visible_tests();
            let small = tests.iter().take(50).filter(|test| test.answer.size() <= MAX_SAMPLE_BYTES);
            let own = readable(self.trial.expected.text()).into_owned();
            small.filter_map(|test| test.answer.text().ok()).chain([own]).map(|answer| answer + "\n").collect()
        })
    }

    pub fn has_failed(&self) -> bool {
        self.trial.verdict != Verdict::Accepted
    }

    /// Whether the run crashed or met a limit, unlike one that ended and printed something wrong.
    pub fn ended_badly(&self) -> bool {
        !matches!(self.trial.execution.ending, Ending::Exited(_))
    }

    /// Whether the recording copy's run looks the same from outside as the real one.
    pub fn is_repeated_by_profile(&self) -> bool {
        self.profile().is_some_and(|profile| profile.looks_like(&self.trial.execution))
    }

    /// The profile, if its output is the real run's as far as the first wrong byte.
    pub fn faithful_profile(&self) -> Option<&Profile<'a>> {
        let end = self.blame.byte()? + 1;
        let profile = self.profile()?;
        self.trial.execution.stdout.starts_with(profile.execution.stdout.get(..end)?).then_some(profile)
    }

    /// Whether all the words printed are right, and more should follow.
    pub fn ends_early(&self) -> bool {
        let output = &self.trial.execution.stdout;
        let Some((_, wrong_byte)) = self.trial.first_difference() else { return false };
        let printed = output.trim_ascii_end().len();
        let lacks_words = || words(output).count() < words(self.trial.expected.text()).count();
        self.trial.verdict.is_worse_than_layout() && (wrong_byte > printed || wrong_byte == printed && lacks_words())
    }

    /// What printed the first wrong byte, if one was printed.
    pub fn printer(&self) -> Option<Node<'a>> {
        if self.ends_early() && !matches!(self.blame, Blame::Text(_)) {
            return None;
        }
        self.last_printer()
    }

    /// The same, or where the output ends early, what printed its end.
    pub fn last_printer(&self) -> Option<Node<'a>> {
        self.faithful_profile()?.printer_of(self.blame.byte()?)
    }

    /// Whether `node` ran, or may have.
    pub fn may_have_run(&self, node: Node<'a>) -> bool {
        self.profile().is_none_or(|profile| profile.counts.is_empty() || profile.ran(node))
    }

    /// Whether this other run on the same input is rid of the fault. A lesser fault of layout may remain.
    pub fn is_mended_by(&self, execution: Execution) -> bool {
        let Trial { input, expected, .. } = &self.trial;
        // A copy that merely stops crashing may print anything.
        expected.known().is_some() && self.passes(input, expected, &self.rules, execution)
    }

    /// The same, on any input.
    pub fn passes(&self, input: &[u8], expected: &Expected, rules: &Rules, execution: Execution) -> bool {
        let allowed =
            if self.trial.verdict.is_worse_than_layout() { Verdict::PresentationError } else { Verdict::Accepted };
        self.subject.solution.assess(input, expected, execution, rules).is_ok_and(|trial| trial.verdict <= allowed)
    }

    /// Whether this other run on the same input is rid of this failure, though it may meet a later one: it ends where
    /// this one did not, or it gets the first wrong word right.
    pub fn is_eased_by(&self, execution: &Execution) -> bool {
        if self.ended_badly() {
            return execution.ending == Ending::Exited(0);
        }
        let right_words = |output: &[u8]| {
            let pairs = words(self.trial.expected.text()).zip(words(output));
            pairs.take_while(|(wanted, printed)| self.rules.comparison.same_word(wanted, printed)).count()
        };
        right_words(&execution.stdout) > right_words(&self.trial.execution.stdout)
            || self.is_mended_by(execution.clone())
    }

    /// Whether the solution passes this input once it has these edits.
    pub fn passes_with(&self, edits: &Edits<'a>) -> bool {
        self.trial.expected.known().is_some() && self.run_with(edits).is_some_and(|run| self.is_mended_by(run))
    }

    /// Its run on this input once it has these edits.
    pub fn run_with(&self, edits: &Edits<'a>) -> Option<Execution> {
        let subject = self.subject;
        let copy = subject.sources().edited(edits);
        // A quick build will do only if the program fails in the same way without optimisation.
        let built = if self.is_repeated_by_profile() && !self.ended_badly() {
            subject.build_unoptimised(copy)
        } else {
            subject.build(copy, Mode::Judge)
        };
        let mut limits = subject.limits();
        // On a tiny input, a copy that is not done at once never will be.
        if self.trial.input.len() < 1000 {
            limits.time /= 8;
        }
        subject.run_within(limits, &built.ok()?, &self.trial.input, &[])
    }
}
