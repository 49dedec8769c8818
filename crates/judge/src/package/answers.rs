//! Choosing between answer files that disagree.

use gabarito_message::{escaped, msg};

use crate::blob::Blob;
use crate::compare::Match;
use crate::error::JudgeError;
use crate::events::Events;
use crate::problem::Problem;
use crate::test::Test;

/// Gives each test that has rival answers the one that the reference agrees with. With no reference,
/// another test with the same input may decide.
pub fn choose_answers(problem: &mut Problem, events: &Events<'_>) -> Result<(), JudgeError> {
    let mut chosen = Vec::new();
    for (index, test) in problem.tests.iter().enumerate().filter(|(_, test)| !test.rival_answers.is_empty()) {
        let names: Vec<String> = test.rival_answers.iter().map(|(name, _)| name.clone()).collect();
        let Some((name, answer)) = right_answer(problem, test)? else { return Err(JudgeError::RivalAnswers(names)) };
        let others = escaped(&names.into_iter().filter(|other| other != name).collect::<Vec<_>>().join(", "));
        let name = escaped(name);
        events.warn(msg!(
            "{others} was ignored: it differs from {name}, which is the answer that the rest of the problem bears out",
            "{others} foi ignorado: difere de {name}, que é a resposta confirmada pelo resto do problema"
        ))?;
        chosen.push((index, answer.clone()));
    }
    for (index, answer) in chosen {
        (problem.tests[index].answer, problem.tests[index].rival_answers) = (answer, Vec::new());
    }
    Ok(())
}

fn right_answer<'a>(problem: &Problem, test: &'a Test) -> Result<Option<&'a (String, Blob)>, JudgeError> {
    let input = test.input.text()?;
    let is_twin =
        |other: &&Test| other.rival_answers.is_empty() && other.input.text().is_ok_and(|other| other == input);
    let right = match (problem.answer(input.as_bytes()), problem.tests.iter().find(is_twin)) {
        (Ok(output), _) => problem.audit_reference(input.as_bytes()).map(|()| output)?,
        (Err(JudgeError::NoReference), Some(twin)) => twin.answer.text()?.into_bytes(),
        (Err(JudgeError::NoReference), None) => return Ok(None),
        (Err(error), _) => return Err(error),
    };
    for rival in &test.rival_answers {
        let matched =
            problem.rules_of(test).comparison.compare(input.as_bytes(), rival.1.text()?.as_bytes(), &right)?;
        if !matches!(matched, Match::Different(_)) {
            return Ok(Some(rival));
        }
    }
    Ok(None)
}
