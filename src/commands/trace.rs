//! `gabarito trace`.

use gabarito_engine::{Recording, Step};
use gabarito_message::{Locale, shown_path, tr};
use serde_json::{Map, Value, json};

use crate::cli::Trace;
use crate::fatal::Result;
use crate::progress::Progress;
use crate::source::Source;
use crate::{files, pages, report, terminal};

pub fn run(arguments: &Trace, locale: Locale) -> Result<()> {
    let problem = arguments.subject.open(&arguments.judging, !arguments.json, locale)?;
    let input = arguments.input.as_deref().map(|path| Source::new(Some(path), locale).bytes()).transpose()?;
    let recording = problem.trace(&arguments.subject.solution(), input.as_deref(), &Progress::new(locale))?;
    if let Some(path) = &arguments.html {
        files::write_own(path, pages::trace(&recording, locale).as_bytes())?;
        terminal::tell(&tr!(
            locale,
            "Wrote {}; open it in a browser.",
            "{} foi escrito; abra-o em um navegador.",
            shown_path(path)
        ));
    }
    if arguments.json {
        terminal::print(&format!("{}\n", json(&recording, locale)))?;
    } else if arguments.html.is_none() {
        terminal::print(&report::desk_check(&recording, locale))?;
    }
    Ok(())
}

fn json(recording: &Recording, locale: Locale) -> Value {
    let step = |step: &Step| {
        let variables: Map<String, Value> = step
            .variables
            .iter()
            .map(|(name, value)| (name.clone(), json!(if value == "?" { "unset" } else { value })))
            .collect();
        json!({"file": step.file, "line": step.line, "variables": variables, "output": step.output, "stack": step.stack, "read": step.read, "follows_gap": step.follows_gap})
    };
    json!({
        "steps": recording.steps.iter().map(step).collect::<Vec<_>>(),
        "first_wrong_step": recording.first_wrong_step,
        "input": recording.input,
        "expected": recording.expected,
        "earlier_output": recording.earlier_output,
        "notes": recording.notes.iter().map(|note| note.get(locale)).collect::<Vec<_>>(),
    })
}
