//! OBI's tests: a numbered folder for each subtask, which counts only if all its tests pass.

use std::collections::BTreeMap;

use gabarito_runner::regex;

use super::contents::Package;
use crate::error::JudgeError;
use crate::marking::{Aggregation, Group, Scheme};

pub(super) fn load(package: &mut Package) -> Result<(), JudgeError> {
    let mut folders: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for test in &package.problem.tests {
        let folder = regex!(r"(?:^|/)(?:teste?|sub(?:tarefa|task))?_?(\d{1,3})/[^/]+$").captures(&test.name);
        let Some(number) = folder.and_then(|found| found[1].parse().ok()) else { return Ok(()) };
        folders.entry(number).or_default().push(test.name.clone());
    }
    if folders.len() < 2 || folders.values().all(|tests| tests.len() == 1) {
        return Ok(());
    }
    // The tests do not say what each is worth. The statement does: "Subtarefa 2 (30 pontos)".
    let mut points: BTreeMap<usize, f64> = BTreeMap::new();
    for name in package
        .tree
        .files
        .keys()
        .filter(|name| regex!(r"^(?:enunciado|statement|README)\.(?:\w+\.)?(?:md|txt)$").is_match(name))
    {
        let text = package.text(name)?.unwrap_or_default();
        let stated = regex!(r"Subta(?:refa|sk)\s+(\d+)\W+(\d+)\s+po(?:nto|int)").captures_iter(&text);
        points.extend(stated.filter_map(|found| found[1].parse::<usize>().ok().zip(found[2].parse::<f64>().ok())));
        // Older statements list them in order, with no numbers.
        let listed =
            regex!(r"conjunto (?:adicional )?de casos de testes?\s+valendo\s+(\d+)\s+pontos").captures_iter(&text);
        let listed: Vec<f64> = listed.filter_map(|found| found[1].parse().ok()).collect();
        if points.is_empty() && listed.len() == folders.len() && listed.iter().sum::<f64>() == 100.0 {
            points.extend(folders.keys().copied().zip(listed));
        }
    }
    let lacks_points = !points.keys().eq(folders.keys());
    let group = |(number, tests): (usize, _)| Group {
        name: number.to_string(),
        tests,
        aggregation: Aggregation::AllOrNothing,
        points: points.get(&number).copied().filter(|_| !lacks_points),
        ..Group::default()
    };
    let root = Group { groups: folders.into_iter().map(group).collect(), ..Group::default() };
    package.problem.scheme = Some(Scheme { root, lacks_points, ..Scheme::default() });
    Ok(())
}
