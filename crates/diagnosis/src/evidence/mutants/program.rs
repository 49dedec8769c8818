//! The program that holds every mutant, and runs as those that it is told. Trying one then costs only a run.

use std::cmp::Reverse;
use std::collections::HashMap;

use gabarito_judge::Trial;
use gabarito_judge::compare::readable;
use gabarito_runner::{Program, Sources};
use gabarito_syntax::{Edits, Family, Node, library_calls};

use super::batch::{depends_on_files, starts_each_time};
use crate::evidence::profile::{Profile, Role, Sites, c};
use crate::evidence::subject::Subject;
use crate::mutation::{self, Constants, Mutant, choices, splices};

/// Of a longer program, those that ran last before the wrong output are changed.
const MAX_STATEMENTS: usize = 150;
/// Those that the compiler refuses are dropped, and it may tell of some only once the others are gone.
const MAX_BUILDS: usize = 4;
/// Python compiles the whole source again for each mutant, at about a megabyte a second.
const MAX_PYTHON_BYTES: usize = 2 << 20;

pub(crate) struct Mutants<'a> {
    pub(crate) program: Program,
    /// By their numbers.
    pub all: Vec<Mutant<'a>>,
    /// Whether each can change the failing run.
    pub(crate) is_reached: Vec<bool>,
}

/// A compiler's time grows with them, and a method of Java has room for 64 KB.
fn max_mutants(subject: &Subject<'_>) -> usize {
    match subject.family() {
        _ if starts_each_time(subject) => 700,
        Family::C if subject.files[0].is_cpp() => 700,
        Family::C | Family::Java => 1400,
        Family::Python => {
            let bytes: usize = subject.files.iter().map(|file| file.text().len()).sum();
            (MAX_PYTHON_BYTES / bytes.max(1)).clamp(30, 2500)
        }
        _ => 2500,
    }
}

impl<'a> Mutants<'a> {
    /// The likeliest for a run that failed, of which `profile` is the record.
    pub fn build(subject: &Subject<'a>, trial: &Trial, profile: &Profile<'a>) -> Option<Self> {
        if subject.family() != Family::C && depends_on_files(subject) {
            return None;
        }
        let latest = latest_steps(profile);
        let step_of = |node: Node<'a>| latest.get(&(node.file.name.as_str(), node.statement().unwrap_or(node).line()));
        let mut statements = subject.files.iter().flat_map(|file| file.root().descendants()).collect::<Vec<_>>();
        statements.retain(|node| node.statement() == Some(*node));
        statements.sort_by_key(|&statement| Reverse(step_of(statement)));
        statements.truncate(MAX_STATEMENTS);
        statements.sort_by_key(|statement| (step_of(*statement).is_none(), statement.start()));
        let (input, answer) = (readable(&trial.input), readable(trial.expected.text()));
        let constants = Constants::of(&subject.check.problem.statement, subject.files, &input, &answer);
        let mut all = mutation::mutants(&statements, &subject.variables, &constants);
        // What is added beside a statement that did not run may run itself, as after a loop that returned.
        let is_reached = |mutant: &Mutant<'a>| mutant.is_reached(|node| step_of(node).is_some());
        all.sort_by_key(|mutant| !is_reached(mutant) && mutant.prior > mutation::Prior::Likely);
        all.truncate(max_mutants(subject));
        let program = built(subject, &mut all)?;
        tracing::debug!(mutants = all.len());
        Some(Self { program, is_reached: all.iter().map(is_reached).collect(), all })
    }
}

/// For each file and line that ran, the last step at which it did.
fn latest_steps<'a>(profile: &Profile<'a>) -> HashMap<(&'a str, usize), u64> {
    let statements = profile.counts.iter().filter(|count| count.role == Role::Statement);
    statements.map(|count| ((count.node.file.name.as_str(), count.node.line()), count.latest)).collect()
}

fn built<'a>(subject: &Subject<'a>, all: &mut Vec<Mutant<'a>>) -> Option<Program> {
    for _ in 0..MAX_BUILDS {
        if all.is_empty() {
            break;
        }
        let copy = copy(subject, all)?;
        let said = match subject.build_unoptimised(copy.clone()) {
            Ok(program) => return Some(program),
            Err(said) => said,
        };
        let refused = choices::refused(&said, &copy);
        if said.contains("code too large") {
            all.truncate(all.len() / 2);
        } else if refused.is_empty() {
            break;
        }
        let mut numbers = 0..;
        all.retain(|_| numbers.next().is_some_and(|number| !refused.contains(&number)));
    }
    None
}

fn copy<'a>(subject: &Subject<'a>, all: &[Mutant<'a>]) -> Option<Sources> {
    let Subject { files, variables, .. } = subject;
    let sources = subject.sources();
    let mut sites = Sites::default();
    let mut edits = Edits::default();
    match subject.family() {
        Family::C => {
            edits = c::counting_steps(files, variables, &mut sites);
            choices::add_choices(all, &mut edits);
            let mut copy = c::with_recorder(sources, files, edits);
            copy.files.insert("gabarito_mutants.c".into(), include_str!("gabarito_mutants.c").into());
            Some(copy)
        }
        Family::Java => {
            sites.add_steps(files, "gabarito.Mutants.step", &mut edits);
            choices::start_java_variables(files, &mut edits);
            choices::add_choices(all, &mut edits);
            let exits = library_calls(files, "System.exit").into_iter().filter_map(|call| call.field("object"));
            exits.for_each(|system| edits.replace(system, "gabarito.Mutants"));
            let mut copy = sources.edited(&edits).started_by("gabarito/Mutants.java", include_str!("Mutants.java"));
            // Joining strings in the usual way costs milliseconds each time that a class is loaded.
            copy.flags.extend(["-Xmaxerrs", "2000", "-XDstringConcat=inline"].map(String::from));
            Some(copy)
        }
        Family::JavaScript => {
            sites.add_steps(files, "gabaritoStep", &mut edits);
            choices::add_choices(all, &mut edits);
            Some(sources.edited(&edits).started_by("gabarito_mutants.cjs", include_str!("gabarito_mutants.cjs")))
        }
        Family::Python => Some(of_python(subject, all)),
        Family::Other => None,
    }
}

/// Python compiles fast enough to make each mutant as it is needed.
fn of_python(subject: &Subject<'_>, all: &[Mutant<'_>]) -> Sources {
    let as_list = |splice: splices::Splice<'_>| {
        serde_json::json!([splice.file.name, splice.bytes.start, splice.bytes.end, splice.text])
    };
    let listed: Vec<Vec<_>> = all.iter().map(|mutant| splices::of(mutant).into_iter().map(as_list).collect()).collect();
    let mut copy = subject.sources().started_by("gabarito_mutants.py", include_str!("gabarito_mutants.py"));
    copy.files.extend(subject.files.iter().map(|file| (file.name.clone(), file.text().into())));
    copy.files.insert("gabarito.mutants".into(), serde_json::json!(listed).to_string().into());
    copy
}
