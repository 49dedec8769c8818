//! Which of a student's files are the work for which exercise of a list.

use gabarito_message::{Message, clipped, msg};
use gabarito_runner::{Files, Sources, is_source_name};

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
    /// Programs that are named after no exercise.
    pub unnamed: Vec<Unnamed>,
    /// What the teacher should know of how the files were matched.
    pub notes: Vec<Message>,
}

pub(super) struct Unnamed {
    pub path: String,
    pub sources: Option<Sources>,
    /// The exercises whose first tests it passes.
    pub passes: Vec<usize>,
}

impl Work {
    /// Matches by name.
    pub fn of(student: &Student, exercises: &[String]) -> Self {
        let mut work = Self {
            name: student.name.clone(),
            id: student.id.clone(),
            programs: vec![None; exercises.len()],
            unnamed: Vec::new(),
            notes: Vec::new(),
        };
        let mut files = match submission::files(student) {
            Ok(files) if files.keys().any(|path| is_source_name(path)) => files,
            files => {
                work.programs.fill(Some(files.and_then(submission::program)));
                return work;
            }
        };
        files.retain(|path, _| is_source_name(path));
        let owner = |path: &str| names::exercise_of(path, exercises);
        let loose: Files = files
            .iter()
            .filter(|(path, _)| owner(path).is_none())
            .map(|(path, bytes)| (path.clone(), bytes.clone()))
            .collect();
        let mut used: Vec<String> = Vec::new();
        for (index, program) in work.programs.iter_mut().enumerate() {
            let own: Files = files.extract_if(.., |path, _| owner(path) == Some(index)).collect();
            if !own.is_empty() {
                let whole = with_helpers(own, &loose);
                used.extend(whole.keys().cloned());
                *program = Some(submission::program(whole));
            }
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
            work.unnamed.push(Unnamed { path: path.clone(), sources, passes: Vec::new() });
        }
        work
    }

    /// Gives each exercise that has nothing the one program that passes its first tests and no other's. If any program
    /// is then left over, it may be a wrong answer to any of the rest.
    pub fn settle(&mut self, exercises: &[String]) {
        for (index, exercise) in exercises.iter().enumerate() {
            let claims: Vec<usize> =
                (0..self.unnamed.len()).filter(|&at| self.unnamed[at].passes.contains(&index)).collect();
            if let [at] = claims[..]
                && self.unnamed[at].passes.len() == 1
            {
                let Unnamed { path, sources, .. } = self.unnamed.remove(at);
                let (path, exercise) = (clipped(&path, 80), clipped(exercise, 80));
                self.notes.push(msg!(
                    "{path} was taken for {exercise}, whose first tests it passes.",
                    "{path} foi considerado {exercise}, pois passa nos primeiros testes dele."
                ));
                self.programs[index] = sources.map(Ok);
            }
        }
        if self.unnamed.is_empty() {
            return;
        }
        let paths = clipped(&Vec::from_iter(self.unnamed.iter().map(|program| program.path.as_str())).join(", "), 200);
        if self.programs.iter().all(Option::is_some) {
            self.notes.push(msg!(
                "Not graded, as it is named after no exercise: {paths}.",
                "Não corrigido, por não ter o nome de um exercício: {paths}."
            ));
        }
        for program in self.programs.iter_mut().filter(|program| program.is_none()) {
            *program = Some(Err(msg!(
                "no file is named after this exercise, and it may be one of these: {paths}. Rename it, and grade again",
                "nenhum arquivo tem o nome deste exercício, e ele pode ser um destes: {paths}. Renomeie-o e corrija de novo"
            )));
        }
    }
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
