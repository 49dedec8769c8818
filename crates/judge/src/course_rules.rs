//! What a course asks of a program besides its output.

use serde::Deserialize;

/// The `rules` of `gabarito.yaml`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CourseRules {
    /// Functions and constructs that may not be used. One that starts with `.` is a method.
    pub forbid: Vec<String>,
    /// Those that must be.
    pub require: Vec<String>,
    /// Whether all that is allocated must be freed.
    pub no_leaks: bool,
    /// The percentage of the grade that is lost, once, if any rule is broken.
    pub penalty: f64,
}

impl CourseRules {
    /// Whether there is any rule.
    pub fn exist(&self) -> bool {
        !self.forbid.is_empty() || !self.require.is_empty() || self.no_leaks
    }
}
