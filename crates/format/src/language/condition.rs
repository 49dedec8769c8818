//! Conditions between values, such as `a < b and op == "push"`.

use serde::Serialize;

use super::number::{Expression, Number};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Condition {
    /// It holds when all the comparisons of any one list do.
    pub alternatives: Vec<Vec<(Expression, &'static str, Expression)>>,
    /// As it is written, for messages.
    pub source: String,
}

impl Condition {
    /// `None` if a side cannot be worked out.
    pub fn holds(&self, values: &[Number]) -> Option<bool> {
        let compare = |(left, sign, right): &(Expression, &str, Expression)| {
            let (left, right) = (left.value(values)?, right.value(values)?);
            let places = left.places.max(right.places);
            let order = left.floor(places)?.cmp(&right.floor(places)?);
            Some(match *sign {
                "==" => order.is_eq(),
                "!=" => order.is_ne(),
                "<=" => order.is_le(),
                ">=" => order.is_ge(),
                "<" => order.is_lt(),
                _ => order.is_gt(),
            })
        };
        let all = |list: &Vec<_>| list.iter().try_fold(true, |holds, comparison| Some(holds && compare(comparison)?));
        self.alternatives.iter().try_fold(false, |holds, list| Some(holds || all(list)?))
    }
}
