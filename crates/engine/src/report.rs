//! The result of a check, as plain data.

use gabarito_diagnosis::{Code, Diagnosis, Finding, Level, Question};
use gabarito_judge::marking::Mark;
use gabarito_judge::{JudgeError, Judgement, Note, Problem, Tallies, Verdict};
use gabarito_message::{Locale, Localize, clipped};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::headline::Headline;
use crate::outcome::{Failure, Outcome, Run};
use crate::suspect::Suspect;

/// The result of a check.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    /// Its first line.
    pub headline: Headline,
    /// How it ended.
    pub outcome: Outcome,
    /// What there is to say about the solution, most telling first.
    pub findings: Vec<Finding>,
    /// An input that shows a fault, and proves none.
    #[serde(default)]
    pub suspect: Option<Suspect>,
    /// Where no answer is known, tiny inputs for the student to work out by hand.
    #[serde(default)]
    pub questions: Vec<Question>,
    /// What became of each opinion that was heard, by its name.
    #[serde(default)]
    pub opinions: Vec<(String, Stance)>,
    /// How many inputs were tried.
    pub tallies: Tallies,
    /// The result of each group of tests, if the problem has groups.
    #[serde(default)]
    pub mark: Option<Mark>,
}

/// How an opinion stands to the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// No input that is shown has it against the solution.
    Agrees,
    /// On some input it prints something else.
    Differs,
    /// It does not build, or it fails an example or one of the student's answers.
    Dropped,
}

fn stances(problem: &Problem, Judgement { notes, disputes, .. }: &Judgement<'_>) -> Vec<(String, Stance)> {
    let were_heard = !disputes.is_empty() || notes.iter().any(|note| matches!(note, Note::OpinionsAgree(..)));
    let stance = |name: &String| {
        if notes.iter().any(|note| matches!(note, Note::OpinionDropped(dropped, _) if dropped == name)) {
            return Some(Stance::Dropped);
        }
        let differs = disputes.iter().any(|dispute| dispute.against.contains(name));
        were_heard.then_some(if differs { Stance::Differs } else { Stance::Agrees })
    };
    problem.opinions.iter().filter_map(|opinion| Some((opinion.name.clone(), stance(&opinion.name)?))).collect()
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        let outcome = match error {
            Error::Cancelled => Outcome::Cancelled,
            Error::Failed(reason) => Outcome::NotJudged { reason },
        };
        let headline = Headline::of_outcome(&outcome);
        Self {
            headline,
            outcome,
            suspect: None,
            questions: Vec::new(),
            opinions: Vec::new(),
            findings: Vec::new(),
            tallies: Tallies::default(),
            mark: None,
        }
    }
}

impl Report {
    pub(crate) fn new(
        problem: &Problem,
        judgement: &Judgement<'_>,
        diagnosis: Diagnosis,
        questions: Vec<Question>,
    ) -> Self {
        let unusual = |note: &Note| match note {
            Note::GivenInputIsEdge(_, trial) if trial.verdict != Verdict::Accepted => {
                Some(Outcome::FailsUnusualInput(trial.as_ref().into()))
            }
            _ => None,
        };
        let outcome = match &judgement.outcome {
            gabarito_judge::Outcome::Accepted => judgement.notes.iter().find_map(unusual).unwrap_or(Outcome::Accepted),
            gabarito_judge::Outcome::Failed(failure) => {
                let (run, (original_lines, original_bytes)) = (Run::from(&failure.trial), failure.original_size);
                let assumption = problem.hints.and_then(|hints| hints.assumption(&run.input));
                let (origin, symptom) = (failure.origin.clone(), diagnosis.symptom);
                Outcome::Failed(Box::new(Failure { run, origin, original_lines, original_bytes, symptom, assumption }))
            }
            &gabarito_judge::Outcome::FailedHidden(verdict) => Outcome::FailedHidden { verdict },
            gabarito_judge::Outcome::DoesNotCompile(output) => Outcome::DoesNotCompile { output: output.clone() },
            gabarito_judge::Outcome::NotJudged(JudgeError::Cancelled) => Outcome::Cancelled,
            gabarito_judge::Outcome::NotJudged(error) => Outcome::NotJudged { reason: error.to_message() },
        };
        let is_alone = matches!(outcome, Outcome::Accepted);
        let suspect = judgement
            .suspect
            .as_ref()
            .map(|found| Suspect::new(found, judgement.disputes.first(), is_alone, diagnosis.suspect_symptom));
        let headline = Headline::new(&outcome, suspect.as_ref(), judgement, !questions.is_empty());
        Self {
            headline,
            outcome,
            suspect,
            questions,
            opinions: stances(problem, judgement),
            findings: diagnosis.findings,
            tallies: judgement.tallies,
            mark: None,
        }
    }

    /// The same report with this mark, less what a broken rule costs.
    pub(crate) fn marked(self, mark: Option<Mark>) -> Self {
        Self { mark: mark.map(|mark| mark.less(self.rule_penalty())), ..self }
    }

    /// The findings of the course's rules that the solution breaks.
    pub fn broken_rules(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.code == Code::BrokenRule)
    }

    /// The percentage of the grade that they cost.
    pub fn rule_penalty(&self) -> f64 {
        self.broken_rules().filter_map(|finding| finding.values.get("penalty")?.as_f64()).fold(0.0, f64::max)
    }

    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    /// The failure, if an input broke the solution.
    pub fn failure(&self) -> Option<&Failure> {
        if let Outcome::Failed(failure) = &self.outcome { Some(failure) } else { None }
    }

    /// The finding that explains the verdict best, if any does.
    pub fn cause(&self) -> Option<&Finding> {
        self.findings.first().filter(|finding| finding.level == Level::Cause)
    }

    /// The cause, or else the likeliest place to look.
    pub fn best_lead(&self) -> Option<&Finding> {
        let is_hint = |finding: &&Finding| finding.location.is_some() && finding.code != Code::BrokenRule;
        self.cause().or_else(|| self.findings.iter().find(is_hint).filter(|_| self.failure().is_some()))
    }

    /// The finding that says what the failed run shows from outside. It may be the cause too.
    pub fn symptom(&self) -> Option<&Finding> {
        self.findings.get(self.failure()?.symptom)
    }

    /// Whether it does not compile only for lack of a `main`, of which a linker's own words say nothing more.
    pub fn lacks_main(&self) -> bool {
        self.cause().is_some_and(|cause| cause.code == Code::NoMain)
    }

    /// The finding to say first: the cause, or the defect that a suspect shows.
    pub fn lead(&self) -> Option<&Finding> {
        let is_suspected =
            self.suspect.as_ref().is_some_and(|suspect| !suspect.is_of_opinion()) && self.failure().is_none();
        self.cause().or_else(|| {
            self.findings
                .first()
                .filter(|first| is_suspected && first.level == Level::Warning && first.code != Code::BrokenRule)
        })
    }

    /// The sentences that say what is wrong on the suspect.
    pub fn suspicion(&self, locale: Locale) -> Option<String> {
        let suspect = self.suspect.as_ref()?;
        let findings = self.lead().filter(|_| self.failure().is_none()).into_iter().chain(&suspect.symptom);
        let sentences: Vec<String> = findings.map(|finding| finding.localize(locale)).collect();
        Some(if sentences.is_empty() { suspect.fault.localize(locale) } else { sentences.join(" ") })
    }

    /// The findings besides the lead and the symptom.
    pub fn other_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|&finding| ![self.lead(), self.symptom()].contains(&Some(finding)))
    }

    /// The sentences that say why the verdict is not "accepted".
    pub fn explanation(&self, locale: Locale) -> Option<String> {
        let cause = self.cause().filter(|&cause| Some(cause) != self.symptom()).map(|cause| cause.localize(locale));
        let rest = match &self.outcome {
            Outcome::Accepted | Outcome::FailsUnusualInput(_) => return None,
            Outcome::Failed(failure) => {
                let assumption = failure.assumption.as_ref().map(|assumption| assumption.localize(locale));
                self.symptom().map(|symptom| symptom.localize(locale)).into_iter().chain(assumption).collect()
            }
            Outcome::FailedHidden { verdict: Verdict::PresentationError } => vec![
                locale
                    .pick(
                        "Every answer is right, but on a hidden test the spaces or line breaks differ.",
                        "Todas as respostas estão certas, mas em um teste oculto os espaços ou as quebras de linha diferem.",
                    )
                    .into(),
            ],
            Outcome::FailedHidden { .. } => vec![
                locale
                    .pick(
                        "It passes every test that is shown, and fails a hidden one.",
                        "Passa em todos os testes visíveis, e falha em um oculto.",
                    )
                    .into(),
            ],
            Outcome::DoesNotCompile { .. } if self.lacks_main() => Vec::new(),
            Outcome::DoesNotCompile { output } => {
                let first_error =
                    output.lines().find(|line| ["error", "Error", "undefined"].iter().any(|word| line.contains(word)));
                vec![clipped(first_error.or(output.lines().next()).unwrap_or_default().trim(), 200)]
            }
            Outcome::NotJudged { reason } => vec![reason.localize(locale)],
            Outcome::Cancelled => vec![JudgeError::Cancelled.localize(locale)],
        };
        Some(cause.into_iter().chain(rest).collect::<Vec<_>>().join(" "))
    }
}
