//! GitHub Classroom's tests of input and output.

use std::time::Duration;

use gabarito_runner::regex;
use serde::Deserialize;
use serde_json::Value;

use super::shared::{match_by, new_test, parsed_json, text_of};
use crate::marking::{Group, Scheme};
use crate::package::contents::Package;
use crate::package::error::PackageError;
use crate::package::supplies::Arguments;

/// Where GitHub Classroom keeps its tests, in its older form and in its newer. Other hidden folders are never read.
pub const CLASSROOM_FILES: [&str; 2] = [".github/classroom/autograding.json", ".github/workflows/classroom.yml"];
/// Classroom's own limits are minutes, and include the set-up.
const USUAL_TIME: Duration = Duration::from_secs(5);

/// The aliases are the newer form's names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    #[serde(alias = "test-name")]
    name: Value,
    #[serde(alias = "command")]
    run: String,
    input: Value,
    #[serde(alias = "expected-output")]
    output: Value,
    #[serde(alias = "comparison-method")]
    comparison: String,
    #[serde(alias = "max-score")]
    points: Value,
}

#[derive(Deserialize)]
struct File {
    tests: Vec<Case>,
}

pub(super) fn load(package: &mut Package, arguments: &mut Arguments) -> Result<(), PackageError> {
    let [older, newer] = CLASSROOM_FILES;
    let (file, cases) = match (package.text(older)?, package.text(newer)?) {
        (Some(text), _) => (older, parsed_json::<File>(older, &text)?.tests),
        (None, Some(text)) => {
            (newer, of_workflow(&text).map_err(|error| PackageError::Malformed(newer.into(), error))?)
        }
        (None, None) => return Ok(()),
    };
    // Beside tests in files, these are usually just the command that runs those.
    if !package.problem.tests.is_empty() || cases.is_empty() {
        return Ok(());
    }
    let mut groups = Vec::new();
    for (number, case) in (1..).zip(&cases) {
        let name = format!("{} ({number})", text_of(&case.name));
        let answer = text_of(&case.output);
        let escaped = regex::escape(answer.trim());
        let mut test = new_test(package, file, name.clone(), text_of(&case.input), answer.clone())?;
        match case.comparison.as_str() {
            "exact" => match_by(package, &mut test, &format!(r"\A{escaped}\z")),
            "regex" => match_by(package, &mut test, answer.trim()),
            _ => match_by(package, &mut test, &escaped),
        }
        // With no output, what counts is the command's own result, as that of a unit test.
        match arguments_of(&case.run).filter(|_| !answer.trim().is_empty()) {
            Some(own) => drop(arguments.insert(name.clone(), own)),
            None => test.unsupported = Some(gabarito_message::clipped(&case.run, 60)),
        }
        package.problem.tests.push(test);
        let points = text_of(&case.points).parse().ok().filter(|points| (0.0..=1e6).contains(points));
        groups.push(Group { name: name.clone(), tests: vec![name], points: points.or(Some(0.0)), ..Group::default() });
    }
    if groups.iter().any(|group| group.points > Some(0.0)) {
        package.problem.scheme = Some(Scheme { root: Group { groups, ..Group::default() }, ..Scheme::default() });
    }
    package.problem.limits.time = USUAL_TIME;
    Ok(())
}

fn of_workflow(text: &str) -> Result<Vec<Case>, String> {
    let workflow: Value = serde_norway::from_str(text).map_err(|error| error.to_string())?;
    let jobs = workflow["jobs"].as_object().into_iter().flat_map(|jobs| jobs.values());
    let steps = jobs.flat_map(|job| job["steps"].as_array().into_iter().flatten());
    let graders = steps.filter(|step| regex!(r"autograding-\w+-grader").is_match(&text_of(&step["uses"])));
    graders.map(|step| Case::deserialize(&step["with"]).map_err(|error| error.to_string())).collect()
}

/// What follows the program in the last command of a line. `None` if a shell has more to do there.
fn arguments_of(line: &str) -> Option<Vec<String>> {
    let command = line.rsplit("&&").next().filter(|command| !command.contains(['|', '<', '>', ';', '$']))?;
    let words = shlex::split(command)?;
    let (first, rest) = words.split_first()?;
    if first.contains('/') {
        return Some(rest.to_vec());
    }
    if !regex!(r"^(?:python[\d.]*|py|node|java)$").is_match(first) {
        return regex!(r"^\s*(?:make|gradle|dotnet|cargo|go)(?: -\S+)* run\s*$").is_match(command).then(Vec::new);
    }
    let is_option =
        |at: usize| rest[at].starts_with('-') || at > 0 && ["-cp", "-classpath"].contains(&rest[at - 1].as_str());
    let program = (0..rest.len()).find(|&at| !is_option(at))?;
    (!rest[..program].iter().any(|option| option == "-m" || option == "-c")).then(|| rest[program + 1..].to_vec())
}

#[test]
fn arguments_are_what_follows_the_program() {
    let read = |line: &str| arguments_of(line).map(|words| words.join("|"));
    assert_eq!(read("gcc a.c && ./a.out 3 'b c'").unwrap(), "3|b c");
    assert_eq!(read("java -cp bin Main x").unwrap(), "x");
    assert_eq!(read("python3 main.py").unwrap(), "");
    assert_eq!([read("pytest"), read("./a | sort"), read("python -m unittest")], [None, None, None]);
}
