//! Competitive Companion's JSON, which CPH also keeps.

use gabarito_message::{Message, escaped, msg};
use serde::Deserialize;

use crate::stated::{Sample, Stated};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    #[serde(default)]
    name: String,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
}

/// Where the input or the output is. Only one of the type `file` has a name.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

pub(crate) fn read(json: &str) -> Result<Stated, Message> {
    let task: Task = serde_json::from_str(json).map_err(|error| {
        msg!(
            "this is not Competitive Companion's JSON: {}",
            "isto não é o JSON do Competitive Companion: {}",
            escaped(&error.to_string())
        )
    })?;
    // CPH keeps a test whose answer has not been typed yet.
    let answered = task.tests.into_iter().filter(|test| !test.output.trim().is_empty());
    Ok(Stated {
        title: task.name,
        is_interactive: task.interactive,
        input_file: task.input.file_name,
        output_file: task.output.file_name,
        seconds: task.time_limit.map(|milliseconds| milliseconds / 1000.0),
        megabytes: task.memory_limit,
        examples: answered.map(|test| Sample { input: test.input, answer: test.output, is_doubtful: false }).collect(),
        ..Stated::default()
    })
}
