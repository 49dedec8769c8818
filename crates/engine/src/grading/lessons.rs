//! What to teach next: a class's failures, by the smallest failing input that students share, and then by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gabarito_judge::{Suite, Test, Verdict};
use gabarito_message::{Localize, Message, clipped, msg, quoted};
use serde::Serialize;

use super::grade::{FailedTest, Grade};

/// Of an input or an answer, this many characters are kept.
const MAX_SHOWN: usize = 600;

/// Students who have the same thing to learn.
#[derive(Clone, Debug, Serialize)]
pub struct Lesson {
    /// What they share, in a sentence that starts with how many they are.
    pub title: Message,
    /// The input and the answer of the test that they fail, if they share one.
    pub test: Option<[String; 2]>,
    /// Their indexes in the class, by cause. The commonest is first, and those with none found are last.
    pub causes: Vec<Vec<usize>>,
}

/// How many students fail one test.
#[derive(Clone, Debug, Serialize)]
pub struct TestFailures {
    /// The test's name.
    pub name: String,
    /// The start of its input.
    pub input: String,
    /// Whether students may not see it.
    pub is_hidden: bool,
    /// How many fail it.
    pub count: usize,
}

/// What puts a student in a group.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    /// By the size of its input, and its index.
    Test(u64, usize),
    /// With no test to show.
    Verdict(Verdict),
    Rule(String),
}

pub(super) fn of(grades: &[Grade], suite: &Suite) -> (Vec<Lesson>, Vec<TestFailures>) {
    let ran = |grade: &&Grade| grade.tests.is_some() && grade.report.verdict() != Verdict::CompileError;
    let counts: Vec<usize> = suite
        .tests
        .iter()
        .map(|test| grades.iter().filter(ran).filter(|grade| failure(grade, test).is_some()).count())
        .collect();
    let mut groups: BTreeMap<Topic, Vec<usize>> = BTreeMap::new();
    for (student, grade) in grades.iter().enumerate().filter(|(_, grade)| grade.tests.is_some()) {
        let failed = (0..counts.len()).filter(|&index| ran(&grade) && failure(grade, &suite.tests[index]).is_some());
        // A wrong answer matters more than a stray space on a smaller test.
        let is_only_layout =
            |index: usize| failure(grade, &suite.tests[index]).is_some_and(|own| !own.verdict.is_worse_than_layout());
        let smallest =
            failed.min_by_key(|&index| (is_only_layout(index), counts[index] < 2, suite.tests[index].input.size()));
        let topic = match (smallest, grade.report.verdict()) {
            (_, Verdict::Accepted) => None,
            (Some(index), _) => Some(Topic::Test(suite.tests[index].input.size(), index)),
            (None, verdict) => Some(Topic::Verdict(verdict)),
        };
        let rules = grade
            .report
            .broken_rules()
            .filter_map(|finding| Some(Topic::Rule(finding.values.get("kind")?.as_str()?.into())));
        for topic in topic.into_iter().chain(rules) {
            groups.entry(topic).or_default().push(student);
        }
    }
    let mut lessons: Vec<Lesson> =
        groups.iter().map(|(topic, students)| lesson(topic, students, grades, suite)).collect();
    // Of two that as many students need, the one with fewer causes is the easier to teach.
    lessons.sort_by_key(|lesson| (Reverse(lesson.causes.concat().len()), lesson.causes.len()));
    let counted = |(test, &count): (&Test, &usize)| {
        (count > 0).then(|| TestFailures {
            name: test.name.clone(),
            input: clipped(&start_of(&test.input), 60),
            is_hidden: test.is_hidden,
            count,
        })
    };
    let mut failures: Vec<TestFailures> = suite.tests.iter().zip(&counts).filter_map(counted).collect();
    failures.sort_by_key(|test| Reverse(test.count));
    (lessons, failures)
}

fn failure<'a>(grade: &'a Grade, test: &Test) -> Option<&'a FailedTest> {
    grade.failed.iter().find(|failed| failed.name == test.name)
}

fn start_of(file: &gabarito_judge::Blob) -> String {
    let text = file.text().unwrap_or_default();
    let start: String = text.chars().take(MAX_SHOWN).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

fn lesson(topic: &Topic, students: &[usize], grades: &[Grade], suite: &Suite) -> Lesson {
    let count = students.len();
    match topic {
        Topic::Test(_, index) => {
            let test = &suite.tests[*index];
            let printed =
                students.iter().filter_map(|&student| Some(failure(&grades[student], test)?.printed.as_str()));
            let title = of_test(test, count, commonest(printed));
            Lesson { title, test: Some([&test.input, &test.answer].map(start_of)), causes: by_cause(students, grades) }
        }
        Topic::Verdict(verdict) => {
            let title = msg!(locale => "{count} with: {}", "{count} com: {}", verdict.localize(locale).to_lowercase());
            Lesson { title, test: None, causes: by_cause(students, grades) }
        }
        Topic::Rule(rule) => {
            let title = msg!(locale => "{} the rule `{rule}`", "{} a regra `{rule}`", locale.counted(count, "breaks|break", "quebra|quebram"));
            Lesson { title, test: None, causes: vec![students.to_vec()] }
        }
    }
}

/// The wrong answer that most give, and how many do, if several do.
fn commonest<'a>(answers: impl Iterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    answers.filter(|answer| !answer.is_empty()).for_each(|answer| *counts.entry(answer).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).filter(|(_, count)| *count > 1)
}

fn of_test(test: &Test, count: usize, shared_answer: Option<(&str, usize)>) -> Message {
    let [input, answer] = [&test.input, &test.answer].map(start_of);
    let name = clipped(test.name.trim_end_matches(".in"), 60);
    let what = match input.trim() {
        "" if input.is_empty() => msg!(", the empty input", ", a entrada vazia"),
        "" => msg!(", the empty line", ", a linha vazia"),
        line if line.len() <= 50 && !line.contains('\n') => {
            msg!(", {}", ", {}", quoted(line.trim_start_matches(">>> ")))
        }
        _ => Message::default(),
    };
    // The starts of two long outputs often look the same.
    let is_brief = |text: &str| text.len() <= 40 && !text.contains('\n');
    let shared_answer = shared_answer.filter(|(printed, _)| is_brief(printed) && is_brief(answer.trim()));
    let shared = shared_answer.map(|(printed, count)| {
        let [printed, answer] = [printed, answer.trim()].map(quoted);
        msg!(": {count} print {printed} for {answer}", ": {count} imprimem {printed} em vez de {answer}")
    });
    Message::new(|locale| {
        let fail = locale.counted(count, "fails|fail", "falha|falham");
        let test = if test.is_hidden {
            locale.pick("the hidden test", "no teste oculto")
        } else {
            locale.pick("test", "no teste")
        };
        format!("{fail} {test} {name}{}{}", what.get(locale), shared.as_ref().map_or("", |shared| shared.get(locale)))
    })
}

fn by_cause(students: &[usize], grades: &[Grade]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<Option<String>, Vec<usize>> = BTreeMap::new();
    for &student in students {
        groups.entry(grades[student].whole_report().best_lead().map(|cause| cause.group())).or_default().push(student);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(cause, students)| (cause.is_none(), Reverse(students.len())));
    groups.into_iter().map(|(_, students)| students).collect()
}
