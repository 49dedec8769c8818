//! Opening a problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gabarito_format::infer::is_shortened;
use gabarito_judge::marking::{Mark, Results};
use gabarito_judge::package::{self, Package, Tool};
use gabarito_judge::tree::Tree;
use gabarito_judge::{
    Blob, Budget, Check, Comparison, Events, JudgeError, Judgement, LayoutPolicy, Role, Sink, Test, Tolerance, Verdict,
    Words,
};
use gabarito_message::{Locale, Message, clipped, escaped, msg, quoted, shown_path};
use gabarito_runner::{Executor, Runner, Sources, regex};
use gabarito_solve::text::Encoding;

use crate::cancel::until_cancelled;
use crate::error::Error;
use crate::exercises::Exercise;
use crate::{answers, opinions, statement};

/// Choices that stand in for a problem's own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Decides the generated inputs.
    pub seed: u64,
    /// CPU time for one input.
    pub time_limit: Option<Duration>,
    /// Peak memory, in bytes.
    pub memory_limit: Option<u64>,
    /// Whether whitespace must match.
    pub compare: Option<Compare>,
    /// How far a number may be from the answer's.
    pub float_tolerance: Option<Tolerance>,
    /// A trusted solution.
    pub against: Option<PathBuf>,
    /// A program that prints inputs.
    pub generator: Option<PathBuf>,
    /// A program that judges outputs, by the ICPC convention.
    pub checker: Option<PathBuf>,
    /// Whether `YES` will do for `yes`.
    pub ignore_case: bool,
    /// Whether the lines of an output may come in any order.
    pub any_order: bool,
    /// Whether what a program prints to ask for input is dropped.
    pub ignore_prompts: bool,
    /// A pattern that the names of the tests to use must match.
    pub tests: Option<String>,
    /// What the tests that are not Unicode are in.
    pub encoding: Option<Encoding>,
}

/// How much of an output must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    /// The whitespace too.
    Exact,
    /// Only the words.
    Tokens,
}

/// An open problem.
pub struct Problem {
    /// Its files, and what the judge makes of them.
    pub package: Package,
    /// The built-in exercise that it is, if it is one.
    pub exercise: Option<Exercise>,
    pub(crate) path: PathBuf,
    /// Where the student's answers to questions are kept.
    pub answers_folder: PathBuf,
    pub(crate) options: Options,
    pub(crate) runner: Arc<Runner>,
}

/// Lists a folder or zip, and warns of what it leaves out.
pub(crate) fn read_tree(path: &Path, events: &Events<'_>) -> Result<Tree, Error> {
    let tree = Tree::open(path).map_err(|error| Message::about(&shown_path(path), &error))?;
    for name in &tree.skipped {
        events.warn(msg!(
            "skipped {}: it points outside {}",
            "{} foi pulado: aponta para fora de {}",
            quoted(name),
            shown_path(path)
        ))?;
    }
    Ok(tree)
}

impl Problem {
    /// Opens a built-in exercise, a folder or a zip, for judging.
    pub fn open(path: &Path, options: Options, sink: &dyn Sink) -> Result<Self, Error> {
        let events = Events::new(sink);
        let problem = Self::load(path, None, options, &events)?;
        let runner = Arc::clone(&problem.runner);
        until_cancelled(&runner, &events, || problem.for_judging(&events))?
    }

    pub(crate) fn for_judging(self, events: &Events<'_>) -> Result<Self, Error> {
        let (path, mut opened) = (&self.path.clone(), self);
        opened.read_answers()?;
        package::choose_answers(&mut opened.package.problem, events)?;
        let problem = &opened.package.problem;
        opened.warn_of_unpaired(events)?;
        if !problem.has_tests() && problem.generator.is_none() && problem.draft.is_none() {
            return Err(msg!(
                "{} has no tests. A test is a pair of files, such as 1.in and 1.out (or .ans, .sol, .res), input1.txt and expected1.txt, or 01 and 01.a. To generate inputs, add an input.format file, or use --generator",
                "{} não tem testes. Um teste é um par de arquivos, como 1.in e 1.out (ou .ans, .sol, .res), entrada1.txt e saida1.txt, ou 01 e 01.a. Para gerar entradas, crie um arquivo input.format ou use --generator",
                shown_path(path)
            ).into());
        }
        Ok(opened)
    }

    /// Opens a problem only to read its statement, or to validate, generate or answer an input. Its tests may be at fault.
    pub fn browse(path: &Path, options: Options, sink: &dyn Sink) -> Result<Self, Error> {
        let events = Events::new(sink);
        let mut opened = Self::load(path, None, options, &events)?;
        let problem = &mut opened.package.problem;
        if let Some(draft) = problem.draft.take() {
            let own = problem.generator.take();
            problem.adopt(draft);
            problem.generator = own.or(problem.generator.take());
            events.warn(msg!(
                "input.format is a draft: hold it against the statement, and delete its line `draft`",
                "input.format é um rascunho: confira-o com o enunciado, e apague a linha `draft`"
            ))?;
        }
        opened.warn_of_unpaired(&events).map(|()| opened)
    }

    /// `tree` stands in for what is at `path`.
    pub(crate) fn load(path: &Path, tree: Option<Tree>, options: Options, events: &Events<'_>) -> Result<Self, Error> {
        let (exercise, runner) = (Exercise::named(path).filter(|_| tree.is_none()), Arc::new(Runner::default()));
        let mut tree = tree.or_else(|| exercise.map(Exercise::tree)).map_or_else(|| problem_tree(path, events), Ok)?;
        let opinions = opinions::take(&mut tree, events)?;
        tree.remove(answers::FOLDER);
        let executor: Arc<dyn Executor> = runner.clone();
        let mut package = Package::load(tree.in_encoding(options.encoding), executor.clone())
            .map_err(|error| Message::about(&shown_path(path), &error))?;
        options.tests.iter().try_for_each(|pattern| package.keep_tests(pattern))?;
        let statement =
            statement::file(&package, Locale::En).filter(|name| exercise.is_none() && !name.ends_with(".pdf"));
        package.problem.statement = statement.and_then(|name| statement::text(&package, name).ok()).unwrap_or_default();
        let gabarito_judge::Problem { doubtful, statement, .. } = &mut package.problem;
        let is_incomplete = |test: &mut Test| test.input.text().is_ok_and(|input| is_shortened(&input, statement));
        package.warnings.extend(doubtful.extract_if(.., is_incomplete).map(|test| shortened_input(&test.name)));
        let tool = |role, path: &Path| {
            let sources = Sources::gather(&[path.to_owned()]).map_err(|error| JudgeError::Sources(role, error));
            sources.map(|sources| Tool::new(&executor, role, sources))
        };
        let problem = &mut package.problem;
        if problem.is_interactive()
            && (options.against.is_some() || options.generator.is_some() || options.checker.is_some())
        {
            return Err(msg!("an interactive problem is judged by its own interactor, on its stored tests; --against, --generator and --checker do not apply", "um problema interativo é julgado pelo próprio interator, nos testes guardados; --against, --generator e --checker não se aplicam").into());
        }
        options.apply_limits_and_comparison(problem);
        problem.opinions = opinions;
        if let Some(path) = &options.checker {
            problem.use_checker(tool(Role::Checker, path)?.into_checker());
        }
        match exercise {
            Some(exercise) => exercise.equip(problem),
            None => package::trust(problem, package.accepted.clone()),
        }
        if let Some(path) = &options.against {
            let reference = tool(Role::Reference, path)?.into_solution_of(problem);
            package::trust(problem, vec![Arc::new(reference)]);
            problem.edges.clear();
            problem.check_reference()?;
        }
        if let Some(path) = &options.generator {
            problem.generator = Some(Box::new(tool(Role::Generator, path)?));
        }
        Ok(Self { package, exercise, path: path.to_owned(), answers_folder: answers::folder_of(path), options, runner })
    }

    fn warn_of_unpaired(&self, events: &Events<'_>) -> Result<(), Error> {
        self.package.warnings.iter().try_for_each(|warning| events.warn(warning.clone()))?;
        for name in &self.package.strays {
            events.warn(msg!(
                "{} is no program, and was left out",
                "{} não é um programa, e ficou de fora",
                quoted(name)
            ))?;
        }
        let names = clipped(&self.package.unpaired.join(", "), 400);
        if !names.is_empty() {
            events.warn(msg!(
                "left out, for lack of a matching input or answer: {names}",
                "de fora, por falta da entrada ou da resposta correspondente: {names}"
            ))?;
        }
        Ok(())
    }

    /// The package's own name, else its statement's first heading, else its folder's name.
    pub fn title(&self, locale: Locale) -> String {
        let Self { package, path, .. } = self;
        let heading = || {
            Some(package.text(statement::file(package, locale)?).ok()??.lines().next()?.strip_prefix("# ")?.to_owned())
        };
        let folder = || Some(std::path::absolute(path).ok()?.file_stem()?.to_string_lossy().into_owned());
        package.name(locale.code()).or_else(heading).or_else(folder).unwrap_or_default()
    }

    /// The mark of a solution that was graded, if the problem has a way of marking.
    pub(crate) fn mark(&self, judgement: &Judgement<'_>) -> Option<Mark> {
        if judgement.outcome.verdict() == Verdict::NotJudged {
            return None;
        }
        let scheme = self.package.problem.scheme.as_ref()?;
        Some(scheme.mark(&Results { tests: &judgement.results, is_strict: self.is_strict() }))
    }

    /// Whether a fault of whitespace alone costs a test's points.
    pub(crate) fn is_strict(&self) -> bool {
        self.options.compare == Some(Compare::Exact)
    }

    /// An input that the user gave, which is read as the tests are.
    pub(crate) fn given_input(&self, bytes: &[u8]) -> Blob {
        Blob::from(bytes.to_vec()).in_encoding(self.options.encoding)
    }

    /// A check with the usual number of inputs, and no shrinking.
    pub(crate) fn usual_check<'a>(&'a self, events: &'a Events<'a>) -> Check<'a> {
        Check {
            executor: &*self.runner,
            problem: &self.package.problem,
            seed: self.options.seed,
            runs: None,
            shrinking: Budget::NONE,
            is_awaited: false,
            events,
        }
    }
}

fn shortened_input(name: &str) -> Message {
    let stem = escaped(name.trim_end_matches(".in"));
    msg!(
        "an example's input is shortened with \"...\", and was left out. To use it, type it out in full in {stem}.in, with its output in {stem}.ans",
        "a entrada de um exemplo está abreviada com \"...\", e ficou de fora. Para usá-la, digite-a por inteiro em {stem}.in, com a saída em {stem}.ans"
    )
}

fn problem_tree(path: &Path, events: &Events<'_>) -> Result<Tree, Error> {
    let shown = shown_path(path);
    if path.is_file() && gabarito_runner::is_source_name(&path.to_string_lossy()) {
        return Err(msg!(
            "{shown} is a source file; the problem comes first, as in: gabarito check camisetas main.c",
            "{shown} é um código-fonte; o problema vem primeiro, como em: gabarito check camisetas main.c"
        )
        .into());
    } else if !path.exists() {
        return Err(msg!(locale =>
            "{shown} is neither a folder, a zip, nor a built-in exercise (aeroporto, baralho, camisetas){}",
            "{shown} não é uma pasta, um zip nem um exercício embutido (aeroporto, baralho, camisetas){}",
            Exercise::suggestion(path, locale)
        )
        .into());
    }
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let is_vpl = file.to_lowercase().ends_with(".cases");
    let holds_all_tests = is_vpl || file.ends_with(".doctest") || ["tests.toml", "tst.json"].contains(&&*file);
    let mut tree = if path.is_file() && holds_all_tests {
        let name = if is_vpl { "vpl_evaluate.cases" } else { &file };
        Tree { files: [(name.into(), Blob::file(path))].into(), ..Tree::default() }
    } else {
        read_tree(path, events)?
    };
    for name in package::CLASSROOM_FILES {
        // A link could lead out of the problem.
        let is_inside = path
            .join(name)
            .canonicalize()
            .ok()
            .zip(path.canonicalize().ok())
            .is_some_and(|(file, root)| file.starts_with(root));
        tree.files.extend(is_inside.then(|| (name.into(), Blob::file(path.join(name)))));
    }
    if let Some(list) = crate::list::List::at(path)? {
        let first = shown_path(&path.join(&list.exercises[0]));
        return Err(msg!(
            "{shown} is a list of exercises; name one of them, such as {first}",
            "{shown} é uma lista de exercícios; indique um deles, como {first}"
        )
        .into());
    }
    warn_of_unread_settings(path, &tree, events)?;
    if let Some((name, damage)) = tree.damaged.first_key_value() {
        return Err(Message::about(&shown, &damage.of(name)).into());
    } else if tree.files.contains_key("input.format.txt") && !tree.files.contains_key("input.format") {
        return Err(msg!(
            "{shown}: rename input.format.txt to input.format",
            "{shown}: renomeie input.format.txt para input.format"
        )
        .into());
    }
    Ok(tree)
}

/// Settings that are passed over may be what hides a test.
fn warn_of_unread_settings(path: &Path, tree: &Tree, events: &Events<'_>) -> Result<(), Error> {
    const NAME: &str = "gabarito.yaml";
    if tree.files.keys().any(|name| name.rsplit('/').next() == Some(NAME)) {
        return Ok(());
    }
    if let Some(name) = tree.files.keys().find(|name| regex!(r"(?i)^gabarito\.ya?ml(?:\.txt)?$").is_match(name)) {
        events.warn(msg!("{name} is not read: rename it to {NAME}", "{name} não é lido: renomeie-o para {NAME}"))?;
    } else if let Some(above) = path.parent().map(|above| above.join(NAME)).filter(|above| above.is_file())
        && !matches!(crate::list::List::at(above.parent().unwrap_or(path)), Ok(Some(_)))
    {
        events.warn(msg!(
            "{} is not read; to use it, give the folder that holds it as the problem",
            "{} não é lido; para usá-lo, indique como problema a pasta em que ele está",
            shown_path(&above)
        ))?;
    }
    Ok(())
}

impl Options {
    fn apply_limits_and_comparison(&self, problem: &mut gabarito_judge::Problem) {
        if let Some(time) = self.time_limit {
            problem.set_time_limit(time);
        }
        for limits in problem.language_limits.values_mut().chain([&mut problem.limits]) {
            limits.memory = self.memory_limit.unwrap_or(limits.memory);
        }
        if let Some(compare) = self.compare {
            problem.change_comparison(|comparison| match *comparison {
                Comparison::Words(Words { tolerance, any_order, of_calls, .. }) => {
                    Comparison::Words(Words { tolerance, any_order, of_calls, ..Words::default() })
                }
                _ => Comparison::default(),
            });
            problem.layout = if compare == Compare::Exact { LayoutPolicy::Error } else { LayoutPolicy::Note };
            problem.allows_final_blank_line &= compare != Compare::Exact;
        }
        problem.change_comparison(|comparison| comparison.relaxed(self.ignore_case, self.any_order));
        problem.ignores_prompts |= self.ignore_prompts;
        if let Some(tolerance) = self.float_tolerance {
            problem.change_comparison(|comparison| comparison.with_tolerance(tolerance));
        }
    }
}
