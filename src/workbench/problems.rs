//! A problem as the page shows and changes it.

use std::ops::ControlFlow;

use gabarito_engine::pasted::Pasted;
use gabarito_engine::{Error, ListedTest, Options, Problem, Sink, statement};
use gabarito_format::{Format, InputId};
use gabarito_judge::package::PackageError;
use gabarito_message::{Locale, Localize, Message, msg};
use gabarito_runner::regex;
use serde_json::{Value, json};

use super::folder::{self, Folder};

type Done<T> = Result<T, Message>;

pub const BRUTE_FORCES: &str = "submissions/accepted";
pub const OPINIONS: &str = "opinions";

pub fn said(error: Error) -> Message {
    match error {
        Error::Failed(message) => message,
        Error::Cancelled => Message::default(),
    }
}

pub fn parsed(text: &str) -> Done<Format> {
    Format::parse(text).map_err(|error| PackageError::Format(text.into(), error).to_message())
}

impl Folder {
    /// Opens a problem for judging.
    pub fn open_problem(&self, name: &str, sink: &dyn Sink) -> Result<Problem, Error> {
        self.with_own_tests(name, Problem::open(&self.problem(name)?, Options::default(), sink)?)
    }

    pub fn browse(&self, name: &str) -> Done<Problem> {
        let opened = Problem::browse(&self.problem(name)?, Options::default(), &|_| ControlFlow::Continue(()));
        opened.and_then(|problem| self.with_own_tests(name, problem)).map_err(said)
    }

    /// A built-in exercise has no folder, so the student's tests for it are kept in this one.
    fn with_own_tests(&self, name: &str, mut problem: Problem) -> Result<Problem, Error> {
        if problem.exercise.is_some() {
            problem.answers_folder = self.own_folder(name)?;
        }
        problem.read_answers().map(|()| problem)
    }

    /// All that the student can change of a problem.
    pub fn own_folder(&self, problem: &str) -> Done<std::path::PathBuf> {
        if problem.ends_with('/') { self.problem(problem) } else { self.path(&format!("{problem}.answered-questions")) }
    }

    /// The name of a file of a problem's own folder.
    pub fn inside(&self, problem: &str, file: &str) -> Done<String> {
        if !problem.ends_with('/') {
            return Err(msg!("a built-in exercise cannot be changed", "um exercício embutido não pode ser alterado"));
        }
        let name = format!("{problem}{file}");
        self.path(&name).map(|_| name)
    }

    /// The names of what is in one of a problem's folders.
    pub fn entries(&self, problem: &str, folder: &str) -> Vec<String> {
        let Ok(path) = self.inside(problem, folder).and_then(|name| self.path(&name)) else { return Vec::new() };
        let mut names: Vec<String> =
            path.read_dir().into_iter().flatten().flatten().filter_map(|it| self.name_of(&it.path())).collect();
        names.retain(|name| !gabarito_runner::is_clutter(name));
        names.sort();
        names
    }

    /// Makes a folder for each. Returns the first one's name, and what was understood of it and what was not.
    pub fn add_problems(&self, problems: &[Pasted], locale: Locale) -> Done<Value> {
        let add = |problem: &Pasted| self.add_problem(&problem.folder_name(), &problem.files);
        let names = problems.iter().map(add).collect::<Result<Vec<_>, _>>()?;
        let (first, count) = (&problems[0], names.len());
        let several = msg!(
            "{count} problems were added. This is the first.",
            "{count} problemas foram acrescentados. Este é o primeiro."
        );
        let mut said = Vec::from_iter((count > 1).then_some(several));
        said.push(first.count_of_examples());
        said.extend(first.findings.iter().chain(&first.doubts).cloned());
        let texts = |messages: &[Message]| {
            Vec::from_iter(messages.iter().map(|it| super::advice::for_page(it.get(locale), locale)))
        };
        Ok(json!({"problem": names[0], "said": texts(&said), "input": texts(&first.input)}))
    }

    pub fn describe(&self, name: &str, locale: Locale) -> Done<Value> {
        let format = self.inside(name, "input.format").ok().map(|name| folder::read(&self.path(&name)?)).transpose()?;
        let opened = match self.browse(name) {
            Ok(opened) => opened,
            // The fault may be in the format, which the page must then show.
            Err(reason) => return Ok(json!({"broken": reason.get(locale), "format": format})),
        };
        let package = &opened.package;
        let file = statement::file(package, locale).filter(|file| !file.ends_with(".pdf"));
        let text = file.and_then(|file| statement::text(package, file).ok());
        let drawn =
            text.map(|text| anstream::adapter::strip_str(&crate::markdown::drawn(&text, usize::MAX)).to_string());
        Ok(json!({
            "title": opened.title(locale),
            "statement": drawn,
            "tests": Vec::from_iter(opened.listed_tests().iter().map(|test| self.test_json(test))),
            "format": format,
            "bruteForces": self.entries(name, BRUTE_FORCES),
            "opinions": self.entries(name, OPINIONS),
            "request": opened.request(locale).ok(),
            "risk": opened.risk_of_opinions().map(|risk| risk.localize(locale)),
        }))
    }

    fn test_json(&self, test: &ListedTest) -> Value {
        let files = test.files.as_ref().and_then(|[input, answer]| Some([self.name_of(input)?, self.name_of(answer)?]));
        json!({"name": test.name, "kind": test.kind, "input": test.input, "answer": test.answer, "files": files})
    }

    /// Three small inputs of this format, and the first stored test that does not fit it.
    pub fn preview(&self, problem: &str, text: &str, locale: Locale) -> Done<Value> {
        let (format, mut problem) = (parsed(text)?, self.browse(problem)?.package.problem);
        let sample = |index| {
            let input = format.generate(InputId { seed: 0, index, count: 100 }).map_err(|error| error.to_message())?;
            Ok(String::from_utf8_lossy(&input).chars().take(300).collect::<String>())
        };
        let samples = [12, 22, 32].into_iter().map(sample).collect::<Result<Vec<_>, Message>>()?;
        problem.adopt(format);
        Ok(json!({"samples": samples, "misfit": problem.check_format().err().map(|error| error.localize(locale))}))
    }

    /// Takes an example off the list of doubtful ones, as `new` writes that.
    pub fn confirm_example(&self, problem: &str, test: &str) -> Done<()> {
        let path = self.path(&self.inside(problem, "gabarito.yaml")?)?;
        let settings = folder::read(&path)?;
        let without = regex!(r"(?m)^doubtful: \[(.*)\]$").replace(&settings, |found: &regex::Captures<'_>| {
            let others = found[1].split(", ").filter(|name| *name != test.trim_end_matches(".in"));
            format!("doubtful: [{}]", Vec::from_iter(others).join(", "))
        });
        if without == settings {
            let file = format!("{problem}gabarito.yaml");
            return Err(msg!("take it out of `doubtful` in {file}", "tire-o de `doubtful` em {file}"));
        }
        folder::write(&path, &without)
    }
}
