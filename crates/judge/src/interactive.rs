//! A solution's run with an interactor.

use std::time::Duration;

use gabarito_runner::{Dialogue, Ending, Execution, Interaction, Invocation, Limits, Program};

use crate::compare::{Interactor, Match};
use crate::error::{JudgeError, Role};
use crate::expected::Expected;
use crate::package::checkers::{FEEDBACK, ruling};
use crate::package::{TOOL_LIMITS, Tool};
use crate::rules::Rules;
use crate::solution::Solution;
use crate::trial::Trial;
use crate::verdict::Verdict;

impl Interactor for Tool {
    fn name(&self) -> &str {
        &self.name
    }

    fn interact(
        &self,
        extra: &[String],
        [input, answer]: [&[u8]; 2],
        program: &Program,
        solution: Invocation<'_>,
    ) -> Result<Interaction, JudgeError> {
        let (own, given) = (self.program()?, [("input", input), ("answer", answer), ("feedback/", &[])]);
        let arguments: Vec<String> =
            given.iter().map(|(name, _)| (*name).to_owned()).chain(extra.iter().cloned()).collect();
        // Longer than the solution can keep it waiting.
        let limits = Limits {
            time: Duration::from_secs(5) + 2 * program.language().allowance(solution.limits).time,
            ..TOOL_LIMITS
        };
        let files = self.working_files(own, &given);
        let interactor = Invocation {
            arguments: &arguments,
            files: &files,
            collect: Some(FEEDBACK),
            limits,
            ..Invocation::default()
        };
        self.executor
            .interact([program, own], [solution, interactor])
            .map_err(|error| JudgeError::Build(Role::Solution, error))
    }
}

impl Solution<'_> {
    /// Runs this solution's program, or a variant of it, with the interactor. The trial's output is their dialogue.
    pub fn converse(
        &self,
        program: &Program,
        (input, expected): (&[u8], &Expected),
        (interactor, arguments): (&dyn Interactor, &[String]),
        invocation: Invocation<'_>,
    ) -> Result<Trial, JudgeError> {
        let files = self.problem.included.files(program.language());
        let Interaction { solution, interactor: ruled, dialogue } = interactor.interact(
            arguments,
            [input, expected.text()],
            program,
            Invocation { files: &files, ..invocation },
        )?;
        let has_ruled = matches!(ruled.ending, Ending::Exited(42 | 43));
        // One that cannot stand a solution's sudden end is not at fault either.
        if !has_ruled && (dialogue.interactor_ended_first || solution.ending == Ending::Exited(0)) {
            return Err(JudgeError::Program {
                role: Role::Checker,
                name: interactor.name().to_owned(),
                execution: Box::new(ruled),
                input: input.into(),
            });
        }
        let (matched, score) = ruling(&ruled);
        // Once the interactor has refused, whatever the solution does next follows from that.
        let ending =
            if dialogue.interactor_ended_first && matched != Match::Same { Ending::Exited(0) } else { solution.ending };
        let trial = self.assess(input, &Expected::Unknown, Execution { ending, ..solution }, &Rules::default())?;
        let verdict = if trial.verdict == Verdict::Accepted && matched != Match::Same {
            Verdict::WrongAnswer
        } else {
            trial.verdict
        };
        let execution = Execution { stdout: transcript(&dialogue), ..trial.execution };
        let matched = if ending == Ending::Exited(0) { matched } else { Match::Different(None) };
        Ok(Trial {
            verdict,
            matched,
            score,
            execution,
            expected: expected.clone(),
            turns: Some(dialogue.count),
            ..trial
        })
    }
}

/// In the notation of the ICPC format: `<` before what the solution reads, and `>` before what it prints.
fn transcript(dialogue: &Dialogue) -> Vec<u8> {
    let mut text = if dialogue.count > dialogue.turns.len() { "…\n".into() } else { String::new() };
    for (is_solution, said) in &dialogue.turns {
        text.extend(
            String::from_utf8_lossy(said)
                .lines()
                .map(|line| format!("{} {line}\n", if *is_solution { '>' } else { '<' })),
        );
    }
    text.into_bytes()
}
