//! From the PROBLEM argument to a problem.

use std::path::Path;

use gabarito_judge::{LayoutPolicy, Problem, Test};

use crate::exercises::Exercise;
use crate::fatal::Result;

pub struct Opened {
    pub problem: Problem,
    pub exercise: Option<Exercise>,
}

pub fn open(typed: &Path) -> Result<Opened> {
    let exercise = Exercise::required(typed)?;
    let example = |number: usize| {
        let file = |ending| Some(exercise.file(&format!("data/sample/{number}.{ending}"))?.as_bytes().to_vec().into());
        Some(Test {
            name: number.to_string(),
            is_example: true,
            input: file("in")?,
            answer: file("ans")?,
            comparison: None,
        })
    };
    let is_exact = exercise == Exercise::Camisetas;
    let layout = if is_exact { LayoutPolicy::Error } else { LayoutPolicy::Note };
    let mut problem = Problem {
        tests: (1..).map_while(example).collect(),
        layout,
        allows_final_blank_line: is_exact,
        ..Problem::default()
    };
    exercise.equip(&mut problem);
    Ok(Opened { problem, exercise: Some(exercise) })
}
