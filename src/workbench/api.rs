//! What the page can ask for.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gabarito_engine::pasted::{self, Pasted};
use gabarito_engine::{Error, Exercise, Options, Problem, statement};
use gabarito_format::{Format, InputId};
use gabarito_judge::package::PackageError;
use gabarito_message::{Locale, Localize, Message, msg};
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::{self, Folder};
use super::job::Job;
use crate::pages;

/// The most problems that one run takes from Competitive Companion.
const MOST_RECEIVED: usize = 200;
const MOST_SHOWN_BYTES: u64 = 4000;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// The folder's contents, the chosen file's text, and how the check stands.
    Look {
        source: Option<String>,
    },
    Describe {
        problem: String,
    },
    AddProblem {
        text: String,
        /// The same as HTML, where the clipboard had that too.
        html: Option<String>,
    },
    Preview {
        problem: String,
        format: String,
    },
    SaveFormat {
        problem: String,
        shown: String,
        text: String,
    },
    AddBruteForce {
        problem: String,
        source: String,
    },
    /// The file's bytes, in whatever encoding they have.
    AddSource {
        name: String,
        bytes: Vec<u8>,
    },
    SaveSource {
        source: String,
        shown: String,
        text: String,
    },
    Check {
        problem: String,
        source: String,
        input: Option<String>,
    },
    Stop,
}

pub struct Workbench {
    pub folder: Folder,
    job: Mutex<Option<Arc<Job>>>,
    received: Mutex<Vec<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workbench {
    pub fn new(folder: Folder) -> Self {
        Self { folder, job: Mutex::default(), received: Mutex::default() }
    }

    pub fn act(&self, action: Action, locale: Locale) -> Result<Value, Message> {
        let folder = &self.folder;
        Ok(match action {
            Action::Look { source } => {
                let (problems, sources) = folder.list();
                let text = source.map(|name| folder::read(&folder.source(&name)?)).transpose()?;
                let exercises = Exercise::ALL.map(|exercise| json!([exercise.name(), exercise.summary().get(locale)]));
                let job = lock(&self.job).as_ref().map(|job| job.json(locale));
                json!({"exercises": exercises, "problems": problems, "sources": sources, "text": text, "job": job, "received": lock(&self.received).last()})
            }
            Action::Describe { problem } => self.describe(&problem, locale)?,
            Action::AddProblem { text, html } => {
                let of_html = html.and_then(|html| pasted::read(html.into(), locale).ok());
                let problems = of_html.map_or_else(|| pasted::read(text.into(), locale), Ok)?;
                self.add_problems(&problems, locale)?
            }
            Action::Preview { problem, format } => self.preview(&problem, &format, locale)?,
            Action::SaveFormat { problem, shown, text } => {
                parsed(&text)?;
                folder::replace(&self.inside(&problem, "input.format")?.1, &shown, &text).map(|()| json!({}))?
            }
            Action::AddBruteForce { problem, source } => {
                let (name, _) = self.inside(
                    &problem,
                    &format!("submissions/accepted/{}", source.rsplit('/').next().unwrap_or_default()),
                )?;
                json!({"name": folder.add_file(&name, folder::read(&folder.source(&source)?)?.as_bytes())?})
            }
            Action::AddSource { name, bytes } => {
                json!({"source": folder.source(&name).and_then(|_| folder.add_file(&name, &bytes))?})
            }
            Action::SaveSource { source, shown, text } => {
                folder::replace(&folder.source(&source)?, &shown, &text).map(|()| json!({}))?
            }
            Action::Check { problem, source, input } => {
                let job = Job::start(folder.problem(&problem)?, folder.source(&source)?, input.map(String::into_bytes));
                lock(&self.job).replace(job).inspect(|earlier| earlier.stop());
                json!({})
            }
            Action::Stop => {
                lock(&self.job).as_ref().inspect(|job| job.stop());
                json!({})
            }
        })
    }

    pub fn trace_page(&self, locale: Locale) -> Option<String> {
        let job = lock(&self.job).clone()?;
        Some(pages::trace(job.state().recording.as_ref()?.as_ref().ok()?, locale))
    }

    /// Takes a problem from Competitive Companion.
    pub fn receive(&self, json: &str, locale: Locale) -> Result<(), Message> {
        let mut received = lock(&self.received);
        if !json.trim_start().starts_with('{') || received.len() >= MOST_RECEIVED {
            return Err(msg!(
                "a post was refused: it is not JSON, or {MOST_RECEIVED} problems have come already",
                "um envio foi recusado: não é JSON, ou já chegaram {MOST_RECEIVED} problemas"
            ));
        }
        for problem in pasted::read(json.into(), locale)? {
            received.push(self.folder.add_problem(&problem.folder_name(), &problem.files)?);
        }
        Ok(())
    }

    /// Makes a folder for each. Returns the first one's name, and what was understood of it and what was not.
    fn add_problems(&self, problems: &[Pasted], locale: Locale) -> Result<Value, Message> {
        let add = |problem: &Pasted| self.folder.add_problem(&problem.folder_name(), &problem.files);
        let names = problems.iter().map(add).collect::<Result<Vec<_>, _>>()?;
        let first = &problems[0];
        let mut said = vec![first.count_of_examples()];
        if names.len() > 1 {
            said.insert(
                0,
                msg!(
                    "{} problems were added. This is the first.",
                    "{} problemas foram acrescentados. Este é o primeiro.",
                    names.len()
                ),
            );
        }
        said.extend(first.findings.iter().chain(&first.doubts).cloned());
        let texts =
            |messages: &[Message]| Vec::from_iter(messages.iter().map(|message| message.get(locale).to_owned()));
        Ok(json!({"problem": names[0], "said": texts(&said), "input": texts(&first.input)}))
    }

    /// The name and the path of a file of a problem's own folder.
    fn inside(&self, problem: &str, file: &str) -> Result<(String, std::path::PathBuf), Message> {
        if !problem.ends_with('/') {
            return Err(msg!("a built-in exercise cannot be changed", "um exercício embutido não pode ser alterado"));
        }
        let name = format!("{problem}{file}");
        self.folder.path(&name).map(|path| (name, path))
    }

    fn browse(&self, name: &str) -> Result<Problem, Message> {
        Problem::browse(&self.folder.problem(name)?, Options::default(), &|_| ControlFlow::Continue(())).map_err(
            |error| match error {
                Error::Failed(message) => message,
                Error::Cancelled => Message::default(),
            },
        )
    }

    fn describe(&self, name: &str, locale: Locale) -> Result<Value, Message> {
        let opened = self.browse(name)?;
        let package = &opened.package;
        let file = statement::file(package, locale).filter(|file| !file.ends_with(".pdf"));
        let drawn = file
            .and_then(|file| statement::text(package, file).ok())
            .map(|text| crate::markdown::drawn(&text, usize::MAX));
        let examples = package
            .problem
            .tests
            .iter()
            .chain(&package.problem.doubtful)
            .filter(|test| test.is_example && test.input.size().max(test.answer.size()) <= MOST_SHOWN_BYTES)
            .take(3);
        Ok(json!({
            "title": opened.title(locale),
            "statement": drawn.map(|text| anstream::adapter::strip_str(&text).to_string()),
            "examples": examples.map(|test| [test.input.text().ok(), test.answer.text().ok()]).collect::<Vec<_>>(),
            "format": self.inside(name, "input.format").ok().map(|(_, path)| folder::read(&path)).transpose()?,
            "references": package.tree.under("submissions/accepted").map(|(name, _)| name).collect::<Vec<_>>(),
        }))
    }

    /// Three small inputs of this format, and the first stored test that does not fit it.
    fn preview(&self, problem: &str, text: &str, locale: Locale) -> Result<Value, Message> {
        let (format, mut problem) = (parsed(text)?, self.browse(problem)?.package.problem);
        let sample = |index| {
            let input = format.generate(InputId { seed: 0, index, count: 100 }).map_err(|error| error.to_message())?;
            Ok(String::from_utf8_lossy(&input).chars().take(300).collect::<String>())
        };
        let samples = [12, 22, 32].into_iter().map(sample).collect::<Result<Vec<_>, Message>>()?;
        problem.adopt(format);
        Ok(json!({"samples": samples, "misfit": problem.check_format().err().map(|error| error.localize(locale))}))
    }
}

fn parsed(text: &str) -> Result<Format, Message> {
    Format::parse(text).map_err(|error| PackageError::Format(text.into(), error).to_message())
}
