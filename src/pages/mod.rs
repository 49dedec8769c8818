//! Pages that are one file each, and need no network. Users' text reaches them only as JSON data.

use gabarito_engine::{Exercise, Recording};
use gabarito_message::{Locale, tr};
use serde_json::{Map, Value, json};

use crate::explain::{Explanation, MOST_STEPS};

fn page(locale: Locale, title: &str, style: &str, body: &str, data: &Value, scripts: &[&str]) -> String {
    let sources = if data["isServed"] == true { "; connect-src 'self'" } else { "" };
    // Inside a script element, only `<` can end the data early.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:{sources}">
<link rel="icon" href="data:,">
<title>{title} · gabarito</title>
<style>{base}{style}</style>
</head>
<body>
{body}
<script type="application/json" id="data">{data}</script>
<script>"use strict";
{common}{scripts}</script>
</body>
</html>
"#,
        language = locale.code(),
        base = include_str!("base.css"),
        common = include_str!("common.js"),
        scripts = scripts.concat(),
    )
}

/// The player for one exercise's steps.
pub fn explanation(exercise: Exercise, explanation: &dyn Explanation, locale: Locale) -> String {
    let mut data = explanation.json();
    // As rows under one list of keys for each kind, the steps take a third of the space.
    let mut keys = Map::new();
    let mut pack = |run: &mut Value| {
        for step in run["steps"].as_array_mut().into_iter().flatten() {
            if let Value::Object(fields) = step.take() {
                keys.entry(fields["kind"].as_str().unwrap_or_default())
                    .or_insert_with(|| fields.keys().cloned().collect());
                *step = fields.into_iter().map(|(_, value)| value).collect();
            }
        }
    };
    pack(&mut data);
    explanation.add_choices(&mut data);
    data["others"].as_array_mut().into_iter().flatten().for_each(pack);
    data["answer"].take();
    (data["keys"], data["mostSteps"]) = (keys.into(), json!(MOST_STEPS));
    data["trace"] = json!({"en": explanation.text(Locale::En), "pt": explanation.text(Locale::Pt)});
    let scene = match exercise {
        Exercise::Aeroporto => include_str!("aeroporto.js"),
        Exercise::Baralho => include_str!("baralho.js"),
        Exercise::Camisetas => include_str!("camisetas.js"),
    };
    let scripts = [include_str!("player.js"), include_str!("sprites.js"), scene];
    page(locale, exercise.name(), include_str!("player.css"), include_str!("player.html"), &data, &scripts)
}

/// The player for a recorded run of the student's own program.
pub fn trace(recording: &Recording, locale: Locale) -> String {
    let mut data = json!(recording);
    let table = |locale| anstream::adapter::strip_str(&crate::report::desk_check(recording, locale)).to_string();
    data["trace"] = json!({"en": table(Locale::En), "pt": table(Locale::Pt)});
    let style = concat!(include_str!("player.css"), include_str!("values.css"), include_str!("trace.css"));
    page(
        locale,
        "trace",
        style,
        include_str!("player.html"),
        &data,
        &[include_str!("player.js"), include_str!("values.js"), include_str!("steps.js"), include_str!("trace.js")],
    )
}

/// The page of `gabarito open`.
pub fn workbench(folder: &str, locale: Locale) -> String {
    let scripts = [
        include_str!("values.js"),
        include_str!("steps.js"),
        include_str!("workbench/colours.js"),
        include_str!("workbench/editor.js"),
        include_str!("workbench/server.js"),
        include_str!("workbench/drafts.js"),
        include_str!("workbench/result.js"),
        include_str!("workbench/tests.js"),
        include_str!("workbench/problem.js"),
        include_str!("workbench/stepper.js"),
        include_str!("workbench/program.js"),
        include_str!("workbench/main.js"),
    ];
    let style =
        concat!(include_str!("values.css"), include_str!("workbench/page.css"), include_str!("workbench/editor.css"));
    let data = json!({"isServed": true, "folder": folder});
    page(locale, locale.pick("Check", "Testar"), style, include_str!("workbench/page.html"), &data, &scripts)
}

/// One student's feedback, from a title and a body that are HTML already.
pub fn feedback(title: &str, body: &str, locale: Locale) -> String {
    let (language, style) = (locale.code(), concat!(include_str!("base.css"), include_str!("feedback.css")));
    format!(
        r#"<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
{body}</html>
"#
    )
}

/// A class's results.
pub fn overview(data: &Value, locale: Locale) -> String {
    let body = r#"<h1 id="title"></h1><p id="totals"></p><div id="faults"></div><div id="class" class="panel"></div><div id="works"></div>"#;
    page(
        locale,
        &tr!(locale, "Class", "Turma"),
        include_str!("overview.css"),
        body,
        data,
        &[include_str!("overview.js")],
    )
}

/// A class's results on a list of exercises.
pub fn list_overview(data: &Value, locale: Locale) -> String {
    let body = r#"<h1 id="title"></h1><div id="faults"></div><div id="class" class="panel"></div>"#;
    page(locale, &tr!(locale, "Class", "Turma"), include_str!("overview.css"), body, data, &[include_str!("list.js")])
}
