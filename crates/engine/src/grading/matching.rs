//! Which of a student's files are the work for which exercise of a list.

use gabarito_message::{Message, clipped, msg};
use gabarito_runner::{Files, Sources, is_source_name, regex};

use super::roster::Student;
use super::{names, submission};

/// With more programs that no name tells of, none is tried.
const MAX_UNNAMED: usize = 20;

/// What one student handed in.
pub(super) struct Work {
    pub name: String,
    pub id: String,
    /// For each exercise, its program or why it cannot be judged. `None` if nothing was found for it.
    pub programs: Vec<Option<Result<Sources, Message>>>,
    /// The programs that may be for an exercise that has none.
    pub candidates: Vec<Candidate>,
    /// What the teacher should know of how the files were matched.
    pub notes: Vec<Message>,
}

pub(super) struct Candidate {
    pub path: String,
    pub sources: Option<Sources>,
    /// The exercise that its name gave it to. A name can mislead: `Atividade2` may be the whole list.
    pub named_for: Option<usize>,
    /// The exercises whose first tests it passes.
    pub passes: Vec<usize>,
}

impl Candidate {
    fn new(path: &str, sources: Option<Sources>, named_for: Option<usize>) -> Self {
        Self { path: path.into(), sources, named_for, passes: Vec::new() }
    }
}

impl Work {
    /// Matches by name.
    pub fn of(student: &Student, exercises: &[String]) -> Self {
        let mut work = Self {
            name: student.name.clone(),
            id: student.id.clone(),
            programs: vec![None; exercises.len()],
            candidates: Vec::new(),
            notes: Vec::new(),
        };
        let files = match submission::files(student) {
            Ok(files) if files.keys().any(|path| is_source_name(path)) => files,
            files => {
                work.programs.fill(Some(files.and_then(submission::program)));
                return work;
            }
        };
        let shared = names::telling_nothing(files.keys(), exercises).len();
        let owner = |path: &str| names::exercise_of(&path[shared..], exercises);
        let (sources, others) = files.into_iter().partition(|(path, _)| is_source_name(path));
        work.add_sources(sources, owner);
        work.add_others(others, owner);
        work
    }

    fn add_sources(&mut self, mut files: Files, owner: impl Fn(&str) -> Option<usize>) {
        let mut loose: Files = files.extract_if(.., |path, _| owner(path).is_none()).collect();
        let mut used: Vec<String> = Vec::new();
        for index in 0..self.programs.len() {
            let own: Files = files.extract_if(.., |path, _| owner(path) == Some(index)).collect();
            let Some(first) = own.keys().next() else { continue };
            let whole = with_helpers(own.clone(), &loose);
            let program = submission::program(whole.clone());
            // `ex2.1.py` and `ex2.2.py` are two programs, and so the name is not that of the exercise.
            if program.is_err() && own.len() > 1 {
                loose.extend(own);
                continue;
            }
            used.extend(whole.into_keys());
            self.candidates.push(Candidate::new(first, program.clone().ok(), Some(index)));
            self.programs[index] = Some(program);
        }
        if self.programs.iter().all(Option::is_some) {
            self.candidates.clear();
        }
        let alone = |path: &String| with_helpers([(path.clone(), loose[path].clone())].into(), &loose);
        let is_helper = |path: &String| {
            used.contains(path)
                || loose
                    .keys()
                    .any(|other| other != path && alone(other).contains_key(path) && !alone(path).contains_key(other))
        };
        let may_try = loose.len() <= MAX_UNNAMED;
        for path in loose.keys().filter(|path| !may_try || !is_helper(path)) {
            let sources = may_try.then(|| submission::program(alone(path)).ok()).flatten();
            self.candidates.push(Candidate::new(path, sources, None));
        }
    }

    /// A file that is no source, such as `ex3.py.txt`, still shows that something was handed in.
    fn add_others(&mut self, files: Files, owner: impl Fn(&str) -> Option<usize>) {
        for (path, content) in files {
            let is_packed = regex!(r"(?i)\.(?:rar|7z|tar|gz|tgz|ipynb)$").is_match(&path);
            let is_misnamed = path.rsplit_once('.').is_some_and(|(inner, _)| is_source_name(inner));
            match owner(&path) {
                Some(index) if self.programs[index].is_none() && self.is_all_named() => {
                    self.programs[index] = Some(submission::program([(path, content)].into()));
                }
                Some(index) if self.programs[index].is_none() => {
                    self.candidates.push(Candidate::new(&path, None, None));
                }
                None if is_packed || is_misnamed => self.candidates.push(Candidate::new(&path, None, None)),
                _ => {}
            }
        }
    }

    /// Otherwise an exercise that has nothing may yet get a program, so its place is kept open.
    fn is_all_named(&self) -> bool {
        self.candidates.iter().all(|candidate| candidate.named_for.is_some())
    }

    /// Gives each exercise that has nothing the one program that passes its first tests and no other's. If any program
    /// is then left over, it may be a wrong answer to any of the rest.
    pub fn settle(&mut self, exercises: &[String]) {
        for (index, exercise) in exercises.iter().enumerate() {
            let claims: Vec<usize> =
                (0..self.candidates.len()).filter(|&at| self.candidates[at].passes.contains(&index)).collect();
            if let [at] = claims[..]
                && self.programs[index].is_none()
                && self.candidates[at].passes.len() == 1
            {
                let Candidate { path, sources, named_for, .. } = self.candidates.remove(at);
                self.notes.push(taken_for(&path, exercise));
                self.programs[index] = sources.map(Ok);
                if let Some(other) = named_for {
                    self.programs[other] = None;
                }
            }
        }
        let left_over = self.candidates.iter().filter(|candidate| candidate.named_for.is_none());
        let paths: Vec<&str> = left_over.map(|candidate| candidate.path.as_str()).collect();
        if paths.is_empty() {
            return;
        }
        let paths = clipped(&paths.join(", "), 200);
        if self.programs.iter().all(Option::is_some) {
            self.notes.push(not_graded(&paths));
        }
        for program in self.programs.iter_mut().filter(|program| program.is_none()) {
            *program = Some(Err(may_be_among(&paths)));
        }
    }
}

fn taken_for(path: &str, exercise: &str) -> Message {
    let (path, exercise) = (clipped(path, 80), clipped(exercise, 80));
    msg!(
        "{path} was taken for {exercise}, whose first tests it passes.",
        "{path} foi considerado {exercise}, pois passa nos primeiros testes dele."
    )
}

fn not_graded(paths: &str) -> Message {
    msg!(
        "Not graded, as every exercise has its program: {paths}.",
        "Não corrigido, pois cada exercício já tem o seu programa: {paths}."
    )
}

fn may_be_among(paths: &str) -> Message {
    msg!(
        "no one file is named after this exercise, and it may be one of these: {paths}. Rename it, and grade again",
        "não há um único arquivo com o nome deste exercício, e ele pode ser um destes: {paths}. Renomeie-o e corrija de novo"
    )
}

/// These files, with those of `others` that they import or include, and with what goes with a header.
fn with_helpers(mut own: Files, others: &Files) -> Files {
    let is_wanted = |own: &Files, path: &str| {
        let file = path.rsplit('/').next().unwrap_or(path);
        let stem = regex::escape(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let mention = match file.ends_with(".java") && stem != "Main" {
            true => format!(r"\b{stem}\b"),
            false => format!(
                r#"(?m)^\s*(?:from|import) (?:[\w., ]*[ .])?{stem}\b|(?:include\s*|require\(|from )["'][\w./]*\b{stem}(?:\.\w+)?["']"#
            ),
        };
        regex::bytes::Regex::new(&mention).is_ok_and(|mention| own.values().any(|text| mention.is_match(text)))
    };
    while let Some((path, bytes)) = others.iter().find(|(path, _)| !own.contains_key(*path) && is_wanted(&own, path)) {
        own.insert(path.clone(), bytes.clone());
    }
    own
}
