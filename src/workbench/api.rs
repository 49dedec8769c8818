//! What the page can ask for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gabarito_engine::{Exercise, check_reply, pasted};
use gabarito_message::{Locale, Message, msg, quoted};
use gabarito_runner::is_source_name;
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::{self, Folder};
use super::job::{Job, Task};
use super::memory::{Draft, Memory};
use super::problems::{BRUTE_FORCES, OPINIONS, parsed, said};

/// The most problems that one run takes from Competitive Companion.
const MOST_RECEIVED: usize = 200;
/// Each tab has a check and a trace. Past this many, the oldest is forgotten.
const MAX_JOBS: usize = 24;

type Done<T> = Result<T, Message>;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// What was remembered of the last time.
    Resume,
    /// The folder's contents, the chosen file's text, and how these jobs stand.
    Look {
        problem: Option<String>,
        source: Option<String>,
        #[serde(default)]
        jobs: Vec<u64>,
    },
    Choose {
        problem: String,
        source: String,
    },
    /// `known` is the text of the draft that this tab last knew of. With no `draft`, the text is saved or given up.
    KeepDraft {
        name: String,
        draft: Option<Draft>,
        known: Option<String>,
    },
    /// `shown` is what the page took the file to hold. If it holds something else, only `overwrites` replaces that.
    Save {
        name: String,
        shown: String,
        text: String,
        #[serde(default)]
        overwrites: bool,
    },
    /// Puts a text that the student gave up in the trash.
    KeepVersion {
        name: String,
        text: String,
    },
    /// The file's bytes, in whatever encoding they have.
    AddSource {
        name: String,
        bytes: Vec<u8>,
    },
    Rename {
        old: String,
        new: String,
    },
    /// A file was renamed on the disk.
    Follow {
        old: String,
        new: String,
    },
    Delete {
        names: Vec<String>,
    },
    Restore {
        number: u32,
    },
    Describe {
        problem: String,
    },
    /// `html` is the same as `text`, where the clipboard had that too.
    AddProblem {
        text: String,
        html: Option<String>,
    },
    Preview {
        problem: String,
        format: String,
    },
    AddTest {
        problem: String,
        input: String,
        answer: Option<String>,
    },
    ConfirmExample {
        problem: String,
        test: String,
    },
    RuleOut {
        problem: String,
        doubt: String,
    },
    AddBruteForce {
        problem: String,
        source: String,
    },
    AddOpinion {
        problem: String,
        source: String,
    },
    AddReply {
        problem: String,
        text: String,
    },
    Start {
        problem: String,
        source: String,
        task: Task,
    },
    Recording {
        job: u64,
    },
    Stop {
        job: u64,
    },
}

pub struct Workbench {
    pub folder: Arc<Folder>,
    /// Its lock also keeps two changes to the folder apart.
    memory: Mutex<Memory>,
    jobs: Mutex<BTreeMap<u64, Arc<Job>>>,
    received: Mutex<Vec<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workbench {
    pub fn new(folder: Folder, memory: Memory) -> Self {
        Self {
            folder: Arc::new(folder),
            memory: Mutex::new(memory),
            jobs: Mutex::default(),
            received: Mutex::default(),
        }
    }

    pub fn act(&self, action: Action, locale: Locale) -> Done<Value> {
        let folder = &self.folder;
        match action {
            Action::Resume => Ok(json!(*lock(&self.memory))),
            Action::Look { problem, source, jobs } => self.look(problem.as_deref(), source.as_deref(), &jobs, locale),
            Action::Describe { problem } => folder.describe(&problem, locale),
            Action::Preview { problem, format } => folder.preview(&problem, &format, locale),
            Action::Start { problem, source, task } => self.start(problem, &source, task),
            Action::Recording { job } => Ok(json!({"recording": self.job(job).and_then(|job| job.recording())})),
            Action::Stop { job } => {
                self.job(job).inspect(|job| job.stop());
                Ok(json!({}))
            }
            change => {
                let mut memory = lock(&self.memory);
                let answer = self.change(change, &mut memory, locale)?;
                memory.write(&folder.root).map(|()| answer.unwrap_or(json!({})))
            }
        }
    }

    /// The actions that write. Some have an answer.
    fn change(&self, action: Action, memory: &mut Memory, locale: Locale) -> Done<Option<Value>> {
        let folder = &self.folder;
        match action {
            Action::Choose { problem, source } => {
                memory.programs.insert(problem.clone(), source);
                memory.problem = problem;
            }
            Action::KeepDraft { name, draft, known } => self.keep_draft(memory, name, draft, known.as_deref())?,
            Action::Save { name, shown, text, overwrites } => {
                return self.save(&name, &shown, text, overwrites).map(Some);
            }
            Action::KeepVersion { name, text } => folder.keep_version(&name, &text)?,
            Action::AddSource { name, bytes } => {
                folder.source(&name)?;
                return Ok(Some(json!({"source": folder.add_file(&name, &bytes)?})));
            }
            Action::Rename { old, new } => {
                check_new_name(&old, &new)?;
                folder.rename(&old, &new)?;
                memory.rename(&old, &new);
            }
            Action::Follow { old, new } => memory.rename(&old, &new),
            Action::Delete { names } => folder.discard(&names)?,
            Action::Restore { number } => folder.restore(number)?,
            Action::AddProblem { text, html } => {
                let of_html = html.and_then(|html| pasted::read(html.into(), locale).ok());
                let problems = of_html.map_or_else(|| pasted::read(text.into(), locale), Ok)?;
                return folder.add_problems(&problems, locale).map(Some);
            }
            Action::AddTest { problem, input, answer } => self.add_test(&problem, &input, answer)?,
            Action::ConfirmExample { problem, test } => folder.confirm_example(&problem, &test)?,
            Action::RuleOut { problem, doubt } => folder.browse(&problem)?.rule_out(&doubt).map_err(said)?,
            Action::AddBruteForce { problem, source } => {
                // A package's own solutions are its author's, and stay.
                if !folder.path(&folder.inside(&problem, "problem.yaml")?)?.exists() {
                    folder.discard(&folder.entries(&problem, BRUTE_FORCES))?;
                }
                self.add_copy(memory, &problem, BRUTE_FORCES, source)?;
            }
            Action::AddOpinion { problem, source } => self.add_copy(memory, &problem, OPINIONS, source)?,
            Action::AddReply { problem, text } => {
                check_reply(&text)?;
                folder.add_file(&folder.inside(&problem, &format!("{OPINIONS}/chatbot.md"))?, text.as_bytes())?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn look(&self, problem: Option<&str>, source: Option<&str>, jobs: &[u64], locale: Locale) -> Done<Value> {
        let folder = &self.folder;
        let (problems, sources) = folder.list();
        let path = source.map(|name| folder.source(name)).transpose()?;
        let text = path.filter(|path| path.exists()).map(|path| folder::read(&path)).transpose()?;
        let originals = self.update_copies();
        let received = lock(&self.received);
        Ok(json!({
            "exercises": Exercise::ALL.map(|exercise| json!([exercise.name(), exercise.summary().get(locale)])),
            "problems": problems,
            "sources": sources,
            "text": text,
            "stamp": problem.and_then(|name| folder.own_folder(name).ok()).map(|path| folder.stamp(&path)),
            "originals": originals,
            "trash": folder.deletions(),
            "jobs": Vec::from_iter(jobs.iter().map(|&number| self.job(number).map(|job| job.json(locale)))),
            "received": [json!(received.len()), json!(received.last())],
        }))
    }

    fn job(&self, number: u64) -> Option<Arc<Job>> {
        lock(&self.jobs).get(&number).cloned()
    }

    fn start(&self, problem: String, source: &str, task: Task) -> Done<Value> {
        self.folder.problem(&problem)?;
        self.update_copies();
        let job = Job::start(Arc::clone(&self.folder), problem, self.folder.source(source)?, task);
        let mut jobs = lock(&self.jobs);
        let number = jobs.last_key_value().map_or(1, |(last, _)| last + 1);
        jobs.insert(number, job);
        if jobs.len() > MAX_JOBS {
            jobs.pop_first().inspect(|(_, oldest)| oldest.stop());
        }
        Ok(json!({"job": number}))
    }

    fn keep_draft(&self, memory: &mut Memory, name: String, draft: Option<Draft>, known: Option<&str>) -> Done<()> {
        let is_other_tab_s =
            |kept: &&Draft| Some(kept.text.as_str()) != known && Some(&kept.text) != draft.as_ref().map(|it| &it.text);
        if let Some(kept) = memory.drafts.get(&name).filter(is_other_tab_s) {
            self.folder.keep_version(&name, &kept.text)?;
        }
        match draft {
            Some(draft) => memory.drafts.insert(name, draft),
            None => memory.drafts.remove(&name),
        };
        Ok(())
    }

    /// Answers with what the file now holds, or with what someone else put in it.
    fn save(&self, name: &str, shown: &str, mut text: String, overwrites: bool) -> Done<Value> {
        let path = self.folder.path(name)?;
        if name.ends_with("/input.format") {
            parsed(&text)?;
        } else if !is_source_name(name) && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let on_disk = folder::read(&path)?;
        if path.exists() && on_disk != shown && on_disk != text {
            if !overwrites {
                return Ok(json!({"conflict": on_disk}));
            }
            self.folder.keep_version(name, &on_disk)?;
        }
        // An answer that is left blank is one that the student does not know.
        if text.is_empty() && name.contains("answered-questions/") && name.ends_with(".ans") {
            self.folder.discard(&[name.into()])?;
        } else {
            folder::write(&path, &text)?;
        }
        Ok(json!({"text": text}))
    }

    /// A second click adds nothing.
    fn add_test(&self, problem: &str, input: &str, answer: Option<String>) -> Done<()> {
        let mut problem = self.folder.browse(problem)?;
        let answer = answer.map(|answer| format!("{}\n", answer.trim_end_matches('\n')));
        let own = &problem.package.problem.answered;
        if own.iter().any(|test| {
            test.input == input.as_bytes() && test.answer.as_deref() == answer.as_ref().map(String::as_bytes)
        }) {
            return Ok(());
        }
        problem.keep_answer(input, answer.as_deref()).map_err(said)
    }

    /// A problem's folder holds all that it needs, so it gets a copy of the program, which then follows it.
    fn add_copy(&self, memory: &mut Memory, problem: &str, place: &str, source: String) -> Done<()> {
        let name =
            self.folder.inside(problem, &format!("{place}/{}", source.rsplit('/').next().unwrap_or_default()))?;
        let text = folder::read(&self.folder.source(&source)?)?;
        memory.originals.insert(self.folder.add_file(&name, text.as_bytes())?, source);
        Ok(())
    }

    /// Brings each copy that is still there up to date with its program, if that is still there too.
    fn update_copies(&self) -> BTreeMap<String, String> {
        let memory = lock(&self.memory);
        let text_of = |name: &str| {
            let path = self.folder.path(name).ok().filter(|path| path.is_file())?;
            Some((folder::read(&path).ok()?, path.metadata().ok()?.modified().ok()?, path))
        };
        for (copy, original) in &memory.originals {
            // A copy that was itself edited later stays as it is.
            if let Some(((old, copied_at, path), (new, changed_at, _))) = text_of(copy).zip(text_of(original))
                && old != new
                && changed_at >= copied_at
            {
                folder::write(&path, &new).ok();
            }
        }
        memory.originals.clone()
    }

    /// Takes a problem from Competitive Companion.
    pub fn receive(&self, json: &str, locale: Locale) -> Done<()> {
        let _one_change_at_a_time = lock(&self.memory);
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
}

/// A problem must stay a folder at the top, and a program must keep an ending that tells its language.
fn check_new_name(old: &str, new: &str) -> Done<()> {
    let fits = match old.ends_with('/') {
        true => new.strip_suffix('/').is_some_and(|name| !name.contains('/')),
        false => is_source_name(new),
    };
    if fits {
        return Ok(());
    }
    Err(msg!(
        "{} will not do: a problem's name has no /, and a program's ends in .c, .py or the like",
        "{} não serve: o nome de um problema não tem /, e o de um programa termina em .c, .py ou parecido",
        quoted(new)
    ))
}
