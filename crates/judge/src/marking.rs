//! From each test's result to a mark, by groups of tests.

use serde::{Deserialize, Serialize};

use crate::compare::Score;
use crate::test::Test;
use crate::verdict::Verdict;

/// How the points of a group's parts become its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each name is the usual one")]
pub enum Aggregation {
    #[default]
    Sum,
    Min,
    Max,
    Average,
    AllOrNothing,
    /// The group's own points, less those that each part lost, and never under 0. VPL marks in this way.
    Deduction,
}

/// Tests and other groups that are marked together.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// What results call it.
    pub name: String,
    /// The names of its own tests.
    pub tests: Vec<String>,
    /// Whether the generated tests are its own too.
    pub has_generated: bool,
    /// The groups inside it.
    pub groups: Vec<Group>,
    /// How its parts add up.
    pub aggregation: Aggregation,
    /// The most that it gives, where that is stated. A test's points follow from it, unless they are stated too.
    pub points: Option<f64>,
    /// The points of a test that passes, and of one that fails.
    pub test_points: Option<(f64, f64)>,
    /// Whether the parts after one that fails are left out.
    pub stops_at_failure: bool,
    /// How many of its parts must pass for it to count as passed, if not all.
    pub needs_to_pass: Option<usize>,
    /// It gives nothing unless the tests of these names pass.
    pub requires: Vec<String>,
    /// Whether students may not see its inputs and answers.
    pub is_hidden: bool,
}

/// How a problem is marked.
#[derive(Clone, Debug, Default)]
pub struct Scheme {
    /// All that counts.
    pub root: Group,
    /// The grade of a full mark, if it is not the sum of the points.
    pub max_grade: Option<f64>,
    /// The percentage of the grade that a presentation error costs.
    pub layout_penalty: f64,
    /// Whether the checker may give points.
    pub asks_checker: bool,
    /// Whether the groups are only shown, because nothing says what each is worth.
    pub lacks_points: bool,
}

/// A solution's mark, and how it was reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Each group that has tests.
    pub groups: Vec<GroupMark>,
    /// The points, before any penalty.
    pub points: f64,
    /// The most points there are, if there is a bound.
    pub most_points: Option<f64>,
    /// The percentage that was taken off for layout.
    pub penalty: f64,
    /// The percentage that was taken off for a broken rule.
    #[serde(default)]
    pub rule_penalty: f64,
    /// The grade, rounded down to two decimals.
    pub grade: f64,
    /// The highest grade there is, if there is a bound.
    pub max_grade: Option<f64>,
    /// Whether the problem's rules call it accepted, which some do with only part of the points.
    pub is_accepted: bool,
    /// Whether only the groups' verdicts mean anything.
    pub lacks_points: bool,
}

/// One group's part in a mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupMark {
    /// Its name.
    pub name: String,
    /// The verdict of its first failed test, or else `Accepted`.
    pub verdict: Verdict,
    /// How many of its tests passed.
    pub passed: usize,
    /// How many it has.
    pub tests: usize,
    /// The points that it gave.
    pub points: f64,
    /// The most that it gives, if there is a bound.
    pub most_points: Option<f64>,
    /// How its tests add up.
    pub aggregation: Aggregation,
    /// Whether students may not see its inputs and answers.
    pub is_hidden: bool,
}

/// What came of one test.
#[derive(Clone, Debug, PartialEq)]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// Whether the statement shows the test.
    pub is_example: bool,
    /// Whether the test was generated.
    pub is_generated: bool,
    /// The verdict.
    pub verdict: Verdict,
    /// Whether a presentation error is more than one of whitespace, as BOCA's may be.
    pub has_other_words: bool,
    /// What the checker gave, if it was asked.
    pub score: Option<Score>,
    /// The start of a wrong answer.
    pub printed: String,
}

impl TestResult {
    pub(crate) fn new(name: String, verdict: Verdict) -> Self {
        Self {
            name,
            is_example: false,
            is_generated: false,
            verdict,
            has_other_words: false,
            score: None,
            printed: String::new(),
        }
    }

    pub(crate) fn of(test: &Test, verdict: Verdict) -> Self {
        Self { is_example: test.is_example, is_generated: test.is_generated, ..Self::new(test.name.clone(), verdict) }
    }

    /// Whether it earns the test's points. `is_strict` says that a fault of whitespace alone does not.
    pub fn passes(&self, is_strict: bool) -> bool {
        match self.verdict {
            Verdict::Accepted => true,
            Verdict::PresentationError => !is_strict && !self.has_other_words,
            _ => false,
        }
    }
}

/// The runs that are marked.
pub struct Results<'a> {
    /// What came of each test.
    pub tests: &'a [TestResult],
    /// Whether a presentation error fails its test.
    pub is_strict: bool,
}

impl Results<'_> {
    fn verdict(&self, index: usize) -> Verdict {
        self.tests[index].verdict
    }

    fn passes(&self, index: usize) -> bool {
        self.tests[index].passes(self.is_strict)
    }
}

/// What a test or a group comes to.
struct Part<'a> {
    name: &'a str,
    has_passed: bool,
    points: f64,
    most: Option<f64>,
}

impl Group {
    /// Whether the test is one of its own.
    fn has(&self, test: &TestResult) -> bool {
        if test.is_generated { self.has_generated } else { self.tests.contains(&test.name) }
    }

    /// `None` if none of its tests was run.
    fn mark(&self, results: &Results<'_>, asks_checker: bool, marks: &mut Vec<GroupMark>) -> Option<Part<'_>> {
        let own: Vec<usize> = (0..results.tests.len()).filter(|&index| self.has(&results.tests[index])).collect();
        let share = self
            .points
            .map(|points| if self.aggregation == Aggregation::Sum { points / own.len() as f64 } else { points });
        let (full, failed) = self.test_points.map_or((share, 0.0), |(passed, failed)| (Some(passed), failed));
        let of_test = |&index: &usize| {
            let points = match results.tests[index].score {
                _ if !results.passes(index) => failed,
                Some(Score::Points(points)) => points,
                Some(Score::Share(share)) => share * full.unwrap_or(0.0),
                None => full.unwrap_or(0.0),
            };
            let name = self.tests.iter().find(|name| **name == results.tests[index].name).map_or("", String::as_str);
            Part {
                name,
                has_passed: results.passes(index),
                points,
                most: full.filter(|_| !asks_checker || self.test_points.is_none()),
            }
        };
        let mut parts: Vec<Part<'_>> = own.iter().map(of_test).collect();
        parts.extend(self.groups.iter().filter_map(|group| group.mark(results, asks_checker, marks)));
        parts.sort_by_key(|part| part.name);
        let most = self.points.or_else(|| self.total(parts.iter().map(|part| part.most).collect::<Option<_>>()?));
        let has_all = parts.iter().all(|part| part.has_passed);
        if let Some(failure) = parts.iter().position(|part| !part.has_passed).filter(|_| self.stops_at_failure) {
            parts.truncate(failure + 1);
        }
        let is_allowed = (0..results.tests.len())
            .all(|index| results.passes(index) || !self.requires.contains(&results.tests[index].name));
        let points = match self.total(parts.iter().map(|part| part.points).collect())? {
            _ if !is_allowed => 0.0,
            _ if self.aggregation == Aggregation::AllOrNothing => most.filter(|_| has_all).unwrap_or(0.0),
            total if self.aggregation == Aggregation::Deduction => {
                let at_stake: f64 = parts.iter().filter_map(|part| part.most).sum();
                (most.unwrap_or(at_stake) - (at_stake - total)).max(0.0)
            }
            total => total,
        };
        if !own.is_empty() {
            let verdict = own
                .iter()
                .find(|&&index| !results.passes(index))
                .map_or(Verdict::Accepted, |&index| results.verdict(index));
            let (name, passed) = (self.name.clone(), own.iter().filter(|&&index| results.passes(index)).count());
            marks.push(GroupMark {
                name,
                verdict,
                passed,
                tests: own.len(),
                points: tidy(points),
                most_points: most.map(tidy),
                aggregation: self.aggregation,
                is_hidden: self.is_hidden,
            });
        }
        let has_passed = is_allowed
            && (has_all
                || self
                    .needs_to_pass
                    .is_some_and(|count| parts.iter().filter(|part| part.has_passed).count() >= count));
        Some(Part { name: &self.name, has_passed, points, most })
    }

    fn total(&self, points: Vec<f64>) -> Option<f64> {
        let (count, points) = (points.len() as f64, points.into_iter());
        match self.aggregation {
            Aggregation::Min => points.reduce(f64::min),
            Aggregation::Max => points.reduce(f64::max),
            Aggregation::Average => points.reduce(|a, b| a + b).map(|sum| sum / count),
            Aggregation::Sum | Aggregation::AllOrNothing | Aggregation::Deduction => points.reduce(|a, b| a + b),
        }
    }
}

/// Without the noise of binary fractions, so that three thirds are one.
fn tidy(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

impl Scheme {
    /// Marks these runs.
    pub fn mark(&self, results: &Results<'_>) -> Mark {
        let mut groups = Vec::new();
        let (points, most_points, is_accepted) = self
            .root
            .mark(results, self.asks_checker, &mut groups)
            .map_or((0.0, None, false), |all| (tidy(all.points), all.most.map(tidy), all.has_passed));
        let is_let_pass =
            |test: &TestResult| test.verdict == Verdict::PresentationError && test.passes(results.is_strict);
        let has_layout_fault = results.tests.iter().any(is_let_pass);
        let (penalty, max_grade) =
            (if has_layout_fault { self.layout_penalty } else { 0.0 }, self.max_grade.or(most_points));
        let scale =
            max_grade.zip(most_points).filter(|(_, most)| *most > 0.0).map_or(1.0, |(grade, most)| grade / most);
        let grade = tidy(points * scale * (100.0 - penalty)).floor() / 100.0;
        Mark {
            groups,
            points,
            most_points,
            penalty,
            rule_penalty: 0.0,
            grade,
            max_grade,
            is_accepted,
            lacks_points: self.lacks_points,
        }
    }
}

impl Mark {
    /// The same mark, less this percentage for a broken rule.
    pub fn less(self, percentage: f64) -> Self {
        let whole = self.share().zip(self.max_grade).map_or(self.grade, |(share, most)| share * most);
        let grade = if percentage > 0.0 { tidy(whole * (100.0 - percentage)).floor() / 100.0 } else { self.grade };
        Self { rule_penalty: percentage, grade, ..self }
    }

    /// The part of a full mark that the tests give, from 0 to 1, if points are known and bounded.
    pub fn share(&self) -> Option<f64> {
        let most = self.most_points.filter(|most| *most > 0.0 && !self.lacks_points)?;
        Some((self.points / most * (1.0 - self.penalty / 100.0)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn groups_add_up_as_a_teacher_would_by_hand(groups in proptest::collection::vec((0..50u8, proptest::bool::ANY, proptest::collection::vec(proptest::bool::ANY, 1..8)), 1..5)) {
        let (mut root, mut tests, mut by_hand) = (Group::default(), Vec::new(), 0.0);
        for (points, is_whole, passes) in groups {
            let names: Vec<String> = (0..passes.len()).map(|nth| (tests.len() + nth).to_string()).collect();
            let verdicts = passes.iter().map(|&passes| if passes { Verdict::Accepted } else { Verdict::WrongAnswer });
            tests.extend(names.iter().zip(verdicts).map(|(name, verdict)| TestResult::new(name.clone(), verdict)));
            let share = passes.iter().filter(|&&passes| passes).count() as f64 / passes.len() as f64;
            by_hand += f64::from(points) * if is_whole { share.floor() } else { share };
            let aggregation = if is_whole { Aggregation::AllOrNothing } else { Aggregation::Sum };
            root.groups.push(Group { tests: names, points: Some(points.into()), aggregation, ..Group::default() });
        }
        let mark = Scheme { root, ..Scheme::default() }.mark(&Results { tests: &tests, is_strict: false });
        proptest::prop_assert!((mark.points - by_hand).abs() < 1e-5 && mark.grade <= by_hand + 1e-5 && by_hand - mark.grade < 0.0101);
    }
}
