//! Slips in how a problem is marked, which change grades without a sign.

use gabarito_message::{Message, msg};

use super::listed;
use crate::problem::Problem;
use crate::submissions::shipped;

impl Problem {
    /// What is worth a look in the groups and the drivers.
    pub(super) fn audit_marking(&self) -> Vec<Message> {
        let (problem, mut doubts) = (&self.package.problem, Vec::new());
        if let Some(scheme) = problem.scheme.as_ref().filter(|scheme| {
            scheme.root.tests.is_empty() && scheme.root.groups.iter().all(|group| group.groups.is_empty())
        }) {
            let (mut idle, mut shared) = (Vec::new(), Vec::new());
            for test in &problem.tests {
                match scheme.root.groups.iter().filter(|group| group.tests.contains(&test.name)).count() {
                    0 if !test.is_example => idle.push(test.name.as_str()),
                    2.. => shared.push(test.name.as_str()),
                    _ => {}
                }
            }
            doubts.extend((!idle.is_empty()).then(|| {
                msg!(
                    "These tests are in no group, so they give no points, and feedback may show them: {}.",
                    "Estes testes não estão em nenhum grupo, então não valem pontos, e o retorno pode mostrá-los: {}.",
                    listed(&idle)
                )
            }));
            doubts.extend((!shared.is_empty()).then(|| {
                msg!(
                    "These tests are in more than one group, and count in each: {}.",
                    "Estes testes estão em mais de um grupo, e contam em cada um: {}.",
                    listed(&shared)
                )
            }));
            doubts.extend(scheme.lacks_points.then(|| msg!(
                "Nothing says what each subtask is worth, so the score is the share of tests passed. Give the points in gabarito.yaml.",
                "Nada diz quanto vale cada subtarefa, então a nota é a fração de testes certos. Dê os pontos em gabarito.yaml."
            )));
        }
        let is_tried = |code: &str| {
            let accepted = shipped(&self.package).into_iter().filter(|program| program.folder == "accepted");
            accepted.filter_map(|program| program.sources).any(|sources| sources.language.package_code == code)
        };
        let untried = problem
            .included
            .driven_languages()
            .filter(|language| !problem.has_calls && !is_tried(language.package_code));
        let untried: Vec<&str> = untried.map(|language| language.name).collect();
        doubts.extend((!untried.is_empty()).then(|| msg!(
            "A mistake in a driver would fail right solutions, and nothing in submissions/accepted tries the one for: {}.",
            "Um erro no driver reprovaria soluções certas, e nada em submissions/accepted testa o de: {}.",
            listed(&untried)
        )));
        doubts
    }
}
