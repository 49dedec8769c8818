//! The `marking` part of `gabarito.yaml`.

use gabarito_message::{Message, msg, quoted};
use serde::Deserialize;

use super::contents::name_matcher;
use crate::marking::{Aggregation, Group, Scheme};
use crate::problem::Problem;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Marking {
    max_grade: Option<f64>,
    layout_penalty: f64,
    groups: Vec<GroupSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupSettings {
    name: Option<String>,
    #[serde(default)]
    tests: OneOrMore,
    #[serde(default)]
    generated: bool,
    points: f64,
    #[serde(default)]
    all_or_nothing: bool,
    #[serde(default)]
    hidden: bool,
}

/// A text, or a list of them.
#[derive(Default, Deserialize)]
#[serde(from = "serde_norway::Value")]
pub(super) struct OneOrMore(pub Vec<String>);

impl From<serde_norway::Value> for OneOrMore {
    fn from(value: serde_norway::Value) -> Self {
        Self(value.as_str().map_or_else(|| super::yaml::words(&value), |text| vec![text.to_owned()]))
    }
}

impl Marking {
    /// Whether it says what each test is worth.
    pub fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The error is a key, and what it must be.
    pub fn apply(self, problem: &mut Problem) -> Result<(), (String, Message)> {
        let wrong = |key: &str, wanted| Err((format!("marking: {key}"), wanted));
        if !(0.0..=100.0).contains(&self.layout_penalty) {
            return wrong("layout_penalty", msg!("a percentage, from 0 to 100", "uma porcentagem, de 0 a 100"));
        } else if self.max_grade.is_some_and(|grade| !(0.01..=1e6).contains(&grade)) {
            return wrong("max_grade", msg!("a number above 0", "um número maior que 0"));
        } else if self.groups.iter().any(|group| !(0.0..=1e6).contains(&group.points))
            || !self.groups.is_empty() && self.groups.iter().all(|group| group.points == 0.0)
        {
            return wrong(
                "points",
                msg!("0 or more, and above 0 in some group", "0 ou mais, e maior que 0 em algum grupo"),
            );
        }
        let mut groups = Vec::new();
        for (number, group) in (1..).zip(self.groups) {
            let mut tests = Vec::new();
            for pattern in &group.tests.0 {
                let matches = name_matcher(pattern);
                let own: Vec<_> = problem
                    .tests
                    .iter_mut()
                    .filter(|test| matches.as_ref().is_some_and(|matches| matches(&test.name)))
                    .collect();
                if own.is_empty() {
                    return wrong(
                        "tests",
                        msg!(
                            "a pattern that matches some test, unlike {}",
                            "um padrão que corresponda a algum teste, ao contrário de {}",
                            quoted(pattern)
                        ),
                    );
                }
                for test in own {
                    test.is_hidden |= group.hidden;
                    tests.push(test.name.clone());
                }
            }
            if tests.is_empty() && !group.generated {
                return wrong(
                    "groups",
                    msg!(
                        "a list in which each group has tests, or generated: true",
                        "uma lista em que cada grupo tenha tests, ou generated: true"
                    ),
                );
            }
            let aggregation = if group.all_or_nothing { Aggregation::AllOrNothing } else { Aggregation::Sum };
            let name = group.name.unwrap_or_else(|| number.to_string());
            groups.push(Group {
                name,
                tests,
                has_generated: group.generated,
                aggregation,
                points: Some(group.points),
                is_hidden: group.hidden,
                ..Group::default()
            });
        }
        let own = problem.scheme.take().filter(|scheme| !scheme.lacks_points && groups.is_empty());
        if groups.is_empty() {
            let tests = problem.tests.iter().map(|test| test.name.clone()).collect();
            groups.push(Group {
                name: "*".into(),
                tests,
                has_generated: true,
                points: Some(self.max_grade.unwrap_or(100.0)),
                ..Group::default()
            });
        }
        if self.layout_penalty > 0.0 {
            problem.layout = crate::LayoutPolicy::Error;
        }
        let scheme = own.unwrap_or(Scheme { root: Group { groups, ..Group::default() }, ..Scheme::default() });
        problem.scheme = Some(Scheme { max_grade: self.max_grade, layout_penalty: self.layout_penalty, ..scheme });
        Ok(())
    }
}
