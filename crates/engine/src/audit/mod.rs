//! Checking a problem itself.

mod marking;

use std::time::Duration;

use gabarito_judge::{
    Budget, Check, Events, JudgeError, LayoutPolicy, Match, Outcome, Role, Sink, Suite, Test, Verdict, tidied,
};
use gabarito_message::{Locale, Localize, Message, clipped, indented, msg};
use gabarito_runner::Sources;
use serde::Serialize;

use crate::error::Error;
use crate::problem::Problem;
use crate::submissions::{Shipped, shipped};

/// How many generated inputs each accepted solution is tried on.
const RUNS: usize = 100;

/// What was asked of a problem, and what came of it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Audit {
    /// In the order of the questions.
    pub remarks: Vec<Remark>,
}

/// One answer of an audit.
#[derive(Clone, Debug, Serialize)]
pub enum Remark {
    /// This is as it should be.
    Sound(Message),
    /// This could not be checked, or is worth a look.
    Doubt(Message),
    /// The problem is at fault.
    Fault(Message),
}

impl Remark {
    /// Names the generated inputs that the reference could not answer, if there are any.
    pub(crate) fn unchecked_answers(suite: &Suite) -> Option<Message> {
        let names: Vec<String> = suite.unanswered.iter().map(|input| input.name()).collect();
        if names.is_empty() {
            return None;
        }
        Some(msg!(
            "The reference ran out of time or memory on {0}, so the answers to those went unchecked: a crash or a limit on one fails a test, and a clean end counts for nothing. A faster reference would check them too.",
            "A referência esgotou o tempo ou a memória em {0}, então as respostas desses não foram conferidas: um erro de execução ou um limite em um deles reprova um teste, e um fim normal não conta. Uma referência mais rápida os conferiria também.",
            names.join(", ")
        ))
    }

    pub(crate) fn no_validator() -> Message {
        msg!(
            "With no input.format or validator, the inputs were not checked.",
            "Sem input.format nem validador, as entradas não foram conferidas."
        )
    }
}

impl Audit {
    /// Whether the problem itself is at fault.
    pub fn has_fault(&self) -> bool {
        self.remarks.iter().any(|remark| matches!(remark, Remark::Fault(_)))
    }
}

fn listed(names: &[&str]) -> String {
    clipped(&names.join(", "), 160)
}

impl Problem {
    /// Checks the tests, the reference and every submission that the problem ships.
    pub fn audit(&self, sink: &dyn Sink) -> Result<Audit, Error> {
        let events = Events::new(sink);
        let mut remarks = self.audit_tests()?;
        remarks.extend(self.audit_submissions(&self.usual_check(&events))?);
        if events.is_cancelled() { Err(Error::Cancelled) } else { Ok(Audit { remarks }) }
    }

    /// The quick part: the stored tests, and the reference on them.
    pub(crate) fn audit_tests(&self) -> Result<Vec<Remark>, Error> {
        let (problem, mut remarks) = (&self.package.problem, Vec::new());
        remarks.extend(self.audit_inputs()?);
        let mut untidy = Vec::new();
        for test in problem.tests.iter().filter(|_| !problem.is_interactive()) {
            let answer = test.answer.text()?;
            if answer.lines().any(|line| line.ends_with([' ', '\t']))
                || answer.ends_with("\n\n")
                || answer.contains('\u{A0}')
            {
                untidy.push(test.name.as_str());
            }
        }
        remarks.push(match untidy[..] {
            [] => Remark::Sound(msg!("No answer has stray whitespace.", "Nenhuma resposta tem espaços sobrando.")),
            _ => Remark::Doubt(msg!("The answers of these tests have a space at the end of a line, a blank last line or a no-break space, which nobody sees: {}.", "As respostas destes testes têm espaço no fim de uma linha, uma última linha em branco ou um espaço não separável, que ninguém vê: {}.", listed(&untidy))),
        });
        remarks.extend(self.audit_marking().into_iter().map(Remark::Doubt));
        if !problem.is_interactive() {
            remarks.push(self.audit_answers()?);
        }
        Ok(remarks)
    }

    fn audit_inputs(&self) -> Result<Vec<Remark>, Error> {
        let (problem, mut faults, mut untidy) = (&self.package.problem, Vec::new(), Vec::new());
        if problem.rules.validators.is_empty() {
            return Ok(vec![Remark::Doubt(Remark::no_validator())]);
        }
        for test in &problem.tests {
            let (input, rules) = (test.input.text()?.into_bytes(), problem.rules_of(test));
            match rules.rejection(&input) {
                Err(error) => return Ok(vec![Remark::Doubt(error.to_message())]),
                Ok(Some(_)) if rules.rejection(&tidied(&input))?.is_none() => untidy.push(test.name.as_str()),
                Ok(rejection) => faults.extend(rejection.map(|why| Remark::Fault(msg!(locale => "The test {} does not fit the format: {}", "O teste {} não segue o formato: {}", listed(&[&test.name]), why.localize(locale))))),
            }
        }
        // An old validator often dies of this machine's newer language, which looks like a refusal.
        if faults.len() == problem.tests.len()
            && problem.format.is_none()
            && let Some(Remark::Fault(first)) = faults.first()
        {
            return Ok(vec![Remark::Doubt(
                msg!(locale => "The validator refuses every test, so it may not work on this machine. {}", "O validador recusa todos os testes, então talvez não funcione nesta máquina. {}", first.get(locale)),
            )]);
        }
        faults.truncate(10);
        faults.extend((!untidy.is_empty()).then(|| {
            Remark::Doubt(msg!(
                "These inputs have stray whitespace, or lack the final newline: {}.",
                "Estas entradas têm espaços sobrando, ou não têm a quebra de linha final: {}.",
                listed(&untidy)
            ))
        }));
        Ok(if faults.is_empty() {
            vec![Remark::Sound(msg!(
                "Every test fits the format ({}).",
                "Todos os testes seguem o formato ({}).",
                problem.tests.len()
            ))]
        } else {
            faults
        })
    }

    fn audit_answers(&self) -> Result<Remark, Error> {
        let problem = &self.package.problem;
        let judge = |test: &Test| {
            let (input, name) = (test.input.text()?.into_bytes(), listed(&[&test.name]));
            let matched = problem.rules_of(test).comparison.compare(
                &input,
                test.answer.text()?.as_bytes(),
                &problem.answer(&input)?,
            )?;
            problem.audit_reference(&input)?;
            Ok(match matched {
                Match::Different(_) => Some(msg!(
                    "The reference disagrees with the answer of the test {name}.",
                    "A referência discorda da resposta do teste {name}."
                )),
                Match::OtherLayout if problem.layout == LayoutPolicy::Error => Some(msg!(
                    "The reference's whitespace differs from the answer of the test {name}.",
                    "Os espaços da referência diferem dos da resposta do teste {name}."
                )),
                _ => None,
            })
        };
        Ok(
            match problem.check_reference().and_then(|()| {
                problem.tests_in_order().into_iter().find_map(|test| judge(test).transpose()).transpose()
            }) {
                Ok(None) => Remark::Sound(msg!(
                    "The reference passes every test, and no sanitizer objects.",
                    "A referência passa em todos os testes, e nenhum sanitizer reclama."
                )),
                Ok(Some(fault)) => Remark::Fault(fault),
                Err(error) if is_problem_s_fault(&error) && !error.is_slow_reference() => {
                    Remark::Fault(error.to_message())
                }
                Err(error) => Remark::Doubt(error.to_message()),
            },
        )
    }

    fn audit_submissions(&self, check: &Check<'_>) -> Result<Vec<Remark>, Error> {
        let (problem, mut remarks, mut programs) = (check.problem, Vec::new(), shipped(&self.package));
        if let Some(path) = &self.options.against {
            let sources = Sources::gather(std::slice::from_ref(path))
                .map_err(|error| JudgeError::Sources(Role::Reference, error))?;
            programs.push(Shipped {
                folder: "accepted".into(),
                name: sources.entry.clone(),
                files: Default::default(),
                sources: Some(sources),
            });
        }
        let suite = match check.suite() {
            Ok(suite) => suite,
            Err(error) => {
                return Ok(vec![if is_problem_s_fault(&error) {
                    Remark::Fault(error.to_message())
                } else {
                    Remark::Doubt(error.to_message())
                }]);
            }
        };
        remarks.extend(Remark::unchecked_answers(&suite).map(Remark::Doubt));
        let answered = Suite::of(suite.tests.clone());
        let searches = problem.generator.is_some() && problem.check_reference().is_ok();
        let (mut confirmed, mut agreeing) = (0, 0);
        for Shipped { folder, name, sources, .. } in &programs {
            let path = format!("{folder}/{name}");
            let about = |said: &Message| Message::about(&listed(&[&path]), said);
            let Some(sources) = sources else {
                remarks.push(Remark::Doubt(about(&msg!(
                    "not in a language that gabarito runs",
                    "não está em uma linguagem que o gabarito execute"
                ))));
                continue;
            };
            // These may be as slow as the reference is.
            let suite = if ["accepted", "wrong_answer"].contains(&folder.as_str()) { &answered } else { &suite };
            let (judged, judgement) = self.judge_fairly(sources, |sources| check.grade(sources, suite));
            let mark = self.mark(&judgement);
            let expectations = self.package.expectations(&path).map_err(|error| error.to_message())?;
            let breach =
                expectations.iter().find_map(|expectation| expectation.breach(&judgement.results, mark.as_ref()));
            let search = || {
                Check { runs: Some(RUNS), shrinking: Budget::Clock(Duration::from_secs(3)), ..*check }
                    .search(&judged)
                    .outcome
            };
            match (&judgement.outcome, breach) {
                (Outcome::NotJudged(error), _) => remarks.push(Remark::Doubt(about(&error.to_message()))),
                (Outcome::DoesNotCompile(_), _) => {
                    remarks.push(Remark::Doubt(about(&msg!("does not compile here", "não compila aqui"))))
                }
                (Outcome::Accepted, Some(breach)) if let Some(Outcome::Failed(failure)) = searches.then(search) => {
                    remarks.push(Remark::Fault(with_input(
                        &about(&breach),
                        msg!("This input would catch it:", "Esta entrada a pegaria:"),
                        &failure.trial.input,
                    )));
                }
                (_, Some(breach)) => remarks.push(Remark::Fault(about(&breach))),
                (_, None) => confirmed += 1,
            }
            let Some(solution) = judgement
                .solution
                .as_ref()
                .filter(|_| folder == "accepted" && judgement.outcome.verdict() == Verdict::Accepted)
            else {
                continue;
            };
            let limit = solution.program.language().allowance(solution.limits(solution.time_limit(), &[])).time;
            if judgement.slowest > limit / 2 && problem.calibration.is_none() {
                remarks.push(Remark::Doubt(about(&msg!(locale => "takes {} of the {} allowed, which leaves little to spare", "leva {} dos {} permitidos, o que deixa pouca folga", locale.seconds(judgement.slowest), locale.seconds(limit)))));
            }
            match searches.then(search) {
                Some(Outcome::Failed(failure))
                    if failure.trial.verdict.is_limit() && failure.trial.expected.known().is_none() =>
                {
                    remarks.push(Remark::Doubt(about(&msg!(
                        "does not finish the largest inputs within the limits",
                        "não termina as maiores entradas dentro dos limites"
                    ))));
                }
                Some(Outcome::Failed(failure)) => remarks.push(Remark::Fault(with_input(
                    &about(&failure.trial.verdict.to_message()),
                    msg!(
                        "It is held against the reference on this input:",
                        "Ela foi comparada com a referência nesta entrada:"
                    ),
                    &failure.trial.input,
                ))),
                Some(Outcome::NotJudged(error)) => remarks.push(Remark::Doubt(about(&error.to_message()))),
                searched => agreeing += usize::from(searched.is_some()),
            }
        }
        let all = programs.len();
        remarks.extend((confirmed > 0).then(|| {
            Remark::Sound(msg!(
                "{confirmed} of {all} submissions get what their folder declares.",
                "{confirmed} de {all} soluções recebem o que a pasta delas declara."
            ))
        }));
        remarks.extend((agreeing > 1).then(|| {
            Remark::Sound(msg!(
                "{agreeing} accepted solutions agree on {RUNS} generated inputs.",
                "{agreeing} soluções aceitas concordam em {RUNS} entradas geradas."
            ))
        }));
        if programs.iter().all(|program| program.folder == "accepted") {
            remarks.push(Remark::Doubt(msg!(
                "There is no wrong submission to try the tests on; put some in submissions/wrong_answer.",
                "Não há solução errada para pôr os testes à prova; coloque algumas em submissions/wrong_answer."
            )));
        }
        Ok(remarks)
    }
}

fn with_input(what: &Message, lead: Message, input: &[u8]) -> Message {
    Message::new(|locale: Locale| {
        format!("{}. {}\n{}", what.get(locale), lead.get(locale), indented(&String::from_utf8_lossy(input), 10))
    })
}

/// Unlike what this machine lacks.
fn is_problem_s_fault(error: &JudgeError) -> bool {
    use JudgeError::*;
    matches!(
        error,
        Program { .. }
            | InvalidInput(..)
            | WrongReference(..)
            | DefectiveReference(..)
            | FormatContradictsTest(..)
            | Unsatisfiable(_)
            | Script(..)
            | Build(_, gabarito_runner::BuildError::Rejected(_))
    )
}
