//! The problem that lies beside a solution.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gabarito_judge::package::Package;
use gabarito_judge::tree::Tree;
use gabarito_judge::{Blob, Events, Sink};
use gabarito_message::{Locale, Message, escaped, msg, shown_path};
use gabarito_runner::{is_source_name, regex};

use crate::error::Error;
use crate::pasted::{self, Pasted};
use crate::problem::{Options, Problem, read_tree};
use crate::{answers, opinions};

const STATEMENT_ENDINGS: [&str; 6] = ["txt", "md", "json", "html", "htm", "pdf"];

/// Whether this is a source file, which is never a problem.
pub fn is_solution(path: &Path) -> bool {
    !path.is_dir() && is_source_name(&path.to_string_lossy())
}

impl Problem {
    /// Opens what lies beside a source file: CPH's record of it, tests, or a statement. `None` if nothing does.
    pub fn beside(solution: &Path, options: Options, sink: &dyn Sink) -> Result<Option<Self>, Error> {
        let (events, folder) = (
            Events::new(sink),
            solution.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
        );
        solution.metadata().map_err(|error| Error::at(solution, &error))?;
        let [name, stem] = [solution.file_name(), solution.file_stem()]
            .map(|part| part.unwrap_or_default().to_string_lossy().into_owned());
        let from_text = |path: &Path| stated_problem(path, &events);
        let load = |tree, options| {
            let problem = Self::load(folder, Some(tree), options, &events)?;
            Ok::<_, Error>(Self { answers_folder: answers::folder_of(solution), ..problem })
        };
        let records = folder.join(".cph").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_own_record = |path: &std::path::PathBuf| {
            path.file_name().is_some_and(|file| file.to_string_lossy().starts_with(&format!(".{name}_")))
        };
        if let Some(record) =
            records.filter(is_own_record).max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
        {
            return load(from_text(&record)?, options)?.for_judging(&events).map(Some);
        }
        let mut tree = nearby(folder, &stem, &events)?;
        let mut without_opinions = tree.clone();
        without_opinions.remove(opinions::FOLDER);
        let own = load(without_opinions, Options::default())?;
        let problem = &own.package.problem;
        if !problem.has_tests() {
            let names = [stem.as_str(), "enunciado", "statement", "problema", "problem"]
                .map(|stem| STATEMENT_ENDINGS.map(|ending| folder.join(format!("{stem}.{ending}"))));
            match names.iter().flatten().find(|path| path.is_file()) {
                Some(path) => {
                    // The user's own format and settings outrank what the statement suggests.
                    let stated = from_text(path)?;
                    tree.files = stated.files.into_iter().chain(tree.files).collect();
                }
                None if problem.generator.is_none() && problem.draft.is_none() => return Ok(None),
                None => {}
            }
        } else {
            let tests = Vec::from_iter(problem.tests.iter().chain(&problem.doubtful));
            let (count, first) = (tests.len(), escaped(&tests[0].name));
            events.warn(msg!(locale => "using {} beside it, from {first} on", "usando {} ao lado dele, a partir de {first}", locale.counted(count, "test|tests", "teste|testes")))?;
        }
        let mut opened = load(tree, options)?;
        // What a student keeps to try the program on, such as `input.txt`, is no file of the problem's.
        let Package { problem, unpaired, .. } = &mut opened.package;
        problem.loose_files.retain(|file| !unpaired.contains(file));
        opened.for_judging(&events).map(Some)
    }
}

/// The files of the one problem that a statement's file has.
fn stated_problem(path: &Path, events: &Events<'_>) -> Result<Tree, Error> {
    let shown = shown_path(path);
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(pasted::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Error::at(path, &error))?;
    let problems = pasted::read(bytes, Locale::En).map_err(|error| Message::about(&shown, &error))?;
    let [mut problem] = problems.try_into().map_err(|several: Vec<Pasted>| which_problem(&shown, &several))?;
    events.warn(msg!("the problem was taken from {shown}", "o problema foi tirado de {shown}"))?;
    problem.doubts.into_iter().try_for_each(|doubt| events.warn(doubt))?;
    problem.files.remove("input.format");
    let files = problem.files.into_iter().map(|(name, bytes)| (name, bytes.into()));
    Ok(Tree { files: files.collect(), ..Tree::default() })
}

fn which_problem(file: &str, problems: &[Pasted]) -> Message {
    let titles: String = problems.iter().map(|problem| format!("  {}\n", escaped(&problem.title))).collect();
    msg!(
        "{file} has several problems. Which is yours?\n{titles}To make a folder for each, run: gabarito new list --from {file}",
        "{file} tem vários problemas. Qual é o seu?\n{titles}Para criar uma pasta para cada um, rode: gabarito new lista --from {file}"
    )
}

/// The folder's own files and its folders of tests, without what is named after another program.
fn nearby(folder: &Path, stem: &str, events: &Events<'_>) -> Result<Tree, Error> {
    const MOST_BYTES: u64 = 64 << 20;
    let mut tree = Tree::default();
    for entry in folder.read_dir().map_err(|error| Error::at(folder, &error))?.flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_of_tests = regex!(r"(?i)^(?:teste?s?|casos|data|samples?|examples?|exemplos?|in(?:put)?s?|out(?:put)?s?|entradas?|sa[ií]das?|submissions|opinions)$").is_match(&name);
        let is_text = regex!(r"(?i)^[^.]+$|\.(?:in|out|ans|sol|res|a|txt|md|json|format|yaml|cases|\d+)$")
            .is_match(&name)
            || is_source_name(&name);
        if path.is_dir() && is_of_tests {
            tree.files.extend(
                read_tree(&path, events)?.files.into_iter().map(|(inner, blob)| (format!("{name}/{inner}"), blob)),
            );
        } else if is_text && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES) {
            tree.files.insert(name, Blob::file(path));
        }
    }
    let others: Vec<String> = tree
        .files
        .keys()
        .filter(|name| is_source_name(name) && !name.contains('/'))
        .filter_map(|name| Some(name.rsplit_once('.')?.0.to_owned()))
        .filter(|other| other != stem)
        .collect();
    let is_named_after = |path: &str, program: &str| {
        path.split('/').any(|part| {
            part.strip_prefix(program).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '_', '-']))
        })
    };
    tree.files.retain(|path, _| {
        is_source_name(path) || is_named_after(path, stem) || !others.iter().any(|other| is_named_after(path, other))
    });
    // What a program once printed into `output.txt` is no answer.
    for scrap in ["output.txt", "out.txt", "saida.txt"] {
        tree.files.remove(scrap);
    }
    Ok(tree)
}
