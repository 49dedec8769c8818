//! A package in the `legacy` ICPC format, which Kattis's problemtools and DOMjudge read.

use std::path::Path;

use gabarito_judge::package::Package;
use gabarito_judge::{Comparison, Events, JudgeError, LayoutPolicy, LetterCase, Role, Sink, Test, Verdict, Words};
use gabarito_message::{Locale, Message, msg, quoted};
use gabarito_runner::{Files, Sources, digest, is_clutter, regex};

use super::latex;
use super::suite::{Exported, Submission, Suite, most_lenient};
use crate::error::Error;
use crate::problem::Problem;
use crate::statement;

/// The files of a package, with its statement in `locale` if it has that one.
pub fn icpc_legacy(opened: &Problem, locale: Locale, sink: &dyn Sink) -> Result<Exported<Files>, Error> {
    let (package, problem) = (&opened.package, &opened.package.problem);
    let metadata = package.text("problem.yaml")?.unwrap_or_default();
    if package.tree.under("include").next().is_some() || metadata.lines().any(|line| line.starts_with("constants:")) {
        return Err(msg!(
            "a package with constants or included files cannot be exported",
            "um pacote com constantes ou arquivos incluídos não pode ser exportado"
        )
        .into());
    }
    let (events, comparison) = (Events::new(sink), most_lenient(problem)?);
    let mut minds_spaces = problem.layout == LayoutPolicy::Error;
    let mut files = validators(package)?;
    let suite = Suite::new(opened, &events)?;
    let mut left_out = suite.left_out(package);
    let samples = samples(problem, &suite.tests);
    let has_secrets = suite.tests.iter().any(|test| !test.is_example || test.is_hidden);
    let mut seen = std::collections::HashSet::new();
    for (number, test) in (1..).zip(&suite.tests) {
        let (mut input, mut answer) = (test.input.text()?.into_bytes(), test.answer.text()?.into_bytes());
        if is_beyond_default_validator(&comparison, &answer) {
            return Err(Message::about(&quoted(&test.name), &needs_own_validator()).into());
        }
        let lacks_newline = |text: &[u8]| text.last().is_some_and(|&last| last != b'\n');
        // An output passes here with or without that newline, and must there too.
        minds_spaces &= !lacks_newline(&answer);
        for text in [&mut input, &mut answer] {
            text.extend(lacks_newline(text).then_some(b'\n'));
        }
        if let Some(rejection) = problem.rules_of(test).rejection(&input)? {
            return Err(
                Message::about(&quoted(&test.name), &JudgeError::InvalidInput(Role::Solution, rejection)).into()
            );
        } else if !seen.insert(digest([input.as_slice()])) {
            continue;
        }
        let is_secret = !test.is_example || test.is_hidden || !has_secrets;
        let groups = [("sample", samples.contains(&test.name.as_str())), ("secret", is_secret)];
        for (group, _) in groups.into_iter().filter(|(_, belongs)| *belongs) {
            files.extend([
                (format!("data/{group}/{number:03}.in"), input.clone()),
                (format!("data/{group}/{number:03}.ans"), answer.clone()),
            ]);
        }
    }
    add_submissions(&mut files, &suite, opened.options.against.as_deref(), &mut left_out)?;

    let title = opened.title(locale);
    add_statement(&mut files, package, &title, locale)?;
    let (validation, flags) = validation(&comparison, minds_spaces);
    problem.settle_time_limit(&events)?;
    let (memory, output, seconds) =
        (problem.limits.memory >> 20, problem.limits.output >> 20, problem.time_limit(true).as_secs_f64());
    // A JSON string is a YAML string.
    let text = |text: &str| serde_json::Value::from(text).to_string();
    let hash = digest([title.as_bytes(), metadata.as_bytes()]);
    let uuid = [&hash[..8], &hash[8..12], &hash[12..16], &hash[16..20], &hash[20..]].join("-");
    let source = metadata
        .lines()
        .find_map(|line| line.strip_prefix("source: "))
        .map(|source| format!("source: {source}\n"))
        .unwrap_or_default();
    let metadata = format!(
        "name: {}\nuuid: {uuid}\n{source}validation: {validation}\nvalidator_flags: {}\nlimits:\n  memory: {memory}\n  output: {output}\n",
        text(&title),
        text(&flags)
    );
    files.extend([("problem.yaml".into(), metadata.into()), (".timelimit".into(), format!("{seconds}\n").into())]);
    left_out.push(msg!(
        "the time limit, which has no key: it is in .timelimit for DOMjudge, and problemtools works out its own",
        "o limite de tempo, que não tem chave: ele está em .timelimit para o DOMjudge, e o problemtools calcula o seu"
    ));
    if problem.allows_final_blank_line {
        left_out.push(msg!(
            "the tolerance for a blank line after the answer",
            "a tolerância a uma linha em branco após a resposta"
        ));
    }
    if opened.exercise.is_none() && problem.tests.iter().any(|test| test.rules.is_some()) {
        left_out.push(msg!(
            "the settings of single test groups: all get the most lenient",
            "as configurações de cada grupo de testes: todos ficam com a mais tolerante"
        ));
    }
    Ok(Exported { content: files, left_out })
}

/// The names of the tests that everyone may read: the examples, or else the first test that is not hidden.
fn samples<'a>(problem: &gabarito_judge::Problem, tests: &'a [Test]) -> Vec<&'a str> {
    let is_shown = |test: &&Test| {
        !test.is_hidden && test.input.text().is_ok_and(|input| !problem.hidden_inputs().contains(input.as_bytes()))
    };
    let examples: Vec<&Test> = tests.iter().filter(|test| test.is_example && !test.is_hidden).collect();
    let samples = if examples.is_empty() { tests.iter().find(is_shown).into_iter().collect() } else { examples };
    samples.iter().map(|test| test.name.as_str()).collect()
}

/// Whether `comparison` lets something pass for this answer that the format's own validator would refuse.
fn is_beyond_default_validator(comparison: &Comparison, answer: &[u8]) -> bool {
    let Comparison::Words(Words { case, tolerance, .. }) = comparison else { return false };
    let answer = String::from_utf8_lossy(answer);
    let is_accented = |letter: char| !letter.is_ascii() && letter.is_alphabetic();
    let holds_number = |word: &str| regex!(r"\d\.\d").is_match(word) && word.parse::<f64>().is_err();
    *case == LetterCase::Ignored && answer.contains(is_accented)
        || tolerance.inside_words && answer.split_whitespace().any(holds_number)
}

fn needs_own_validator() -> Message {
    msg!(
        "the ICPC's validator ignores case only from A to Z, and takes a tolerance only on a number that stands alone, so it would fail right solutions on this answer",
        "o validador do ICPC só ignora a caixa de A a Z, e só aplica a tolerância a um número isolado, então reprovaria soluções certas nesta resposta"
    )
}

fn copy(files: &mut Files, package: &Package, from: &str, to: &str) -> Result<(), Error> {
    for (path, blob) in package.tree.under(from).filter(|(path, _)| !is_clutter(path)) {
        files.insert(format!("{to}/{path}"), blob.bytes()?.into_owned());
    }
    Ok(())
}

fn validators(package: &Package) -> Result<Files, Error> {
    let mut files = Files::new();
    for folder in ["input_validators", "input_format_validators"] {
        copy(&mut files, package, folder, "input_validators")?;
    }
    if let Some(format) = &package.problem.format {
        // JSON inside a JSON string, which Python reads as its own.
        let literal =
            serde_json::Value::from(serde_json::to_string(format).expect("a format is plain data")).to_string();
        files.insert(
            "input_validators/input_format.py".into(),
            include_str!("validator.py").replace("\"@FORMAT@\"", &literal).into(),
        );
    }
    if files.is_empty() {
        return Err(msg!(
            "an ICPC package needs a validator; add an input.format file",
            "um pacote ICPC precisa de um validador; crie um arquivo input.format"
        )
        .into());
    }
    if matches!(package.problem.rules.comparison, Comparison::Checkers(..)) {
        copy(&mut files, package, "output_validators", "output_validators")?;
        copy(&mut files, package, "output_validator", "output_validators/validator")?;
    }
    Ok(files)
}

/// The values of `validation` and `validator_flags`.
fn validation(comparison: &Comparison, minds_spaces: bool) -> (&'static str, String) {
    match comparison {
        Comparison::Checkers(_, arguments) | Comparison::Interactor(_, arguments) => ("custom", arguments.join(" ")),
        Comparison::Words(Words { case, tolerance, any_spacing, .. }) => {
            let flags = [
                (*case == LetterCase::Sensitive).then(|| "case_sensitive".into()),
                (minds_spaces && !any_spacing).then(|| "space_change_sensitive".into()),
                tolerance.absolute.map(|bound| format!("float_absolute_tolerance {bound:e}")),
                tolerance.relative.map(|bound| format!("float_relative_tolerance {bound:e}")),
            ];
            ("default", flags.into_iter().flatten().collect::<Vec<String>>().join(" "))
        }
    }
}

/// Each one goes in the folder of the verdict that these tests really give it.
fn add_submissions(
    files: &mut Files,
    suite: &Suite,
    reference: Option<&Path>,
    left_out: &mut Vec<Message>,
) -> Result<(), Error> {
    let portable =
        |path: &str| path.replace(|found: char| !found.is_ascii_alphanumeric() && !"._-/".contains(found), "_");
    // problemtools wants the newest javac, and its address-space limit kills Node under 1 GB.
    let is_fragile = |submission: &&Submission| {
        submission
            .files
            .keys()
            .any(|path| [".java", "js", ".kt", ".cs", ".go", ".pas"].iter().any(|ending| path.ends_with(ending)))
    };
    let can_do_without = reference.is_some()
        || suite.submissions.iter().any(|submission| submission.is_meant_to_pass && !is_fragile(&submission));
    let (fragile, shipped): (Vec<_>, Vec<_>) =
        suite.submissions.iter().partition(|submission| can_do_without && is_fragile(submission));
    if !fragile.is_empty() {
        left_out.push(msg!(
            "the submissions in Java, JavaScript, Kotlin, C#, Go and Pascal, which problemtools runs only on some machines",
            "as soluções em Java, JavaScript, Kotlin, C#, Go e Pascal, que o problemtools só executa em algumas máquinas"
        ));
    }
    for submission in shipped {
        let first_failure =
            submission.verdicts.as_ref().map(|verdicts| verdicts.iter().find(|&&verdict| verdict != Verdict::Accepted));
        let folder = match (first_failure, submission.is_meant_to_pass) {
            (None | Some(None), true) => "accepted",
            (Some(Some(Verdict::WrongAnswer | Verdict::PresentationError)), false) => "wrong_answer",
            (Some(Some(Verdict::TimeLimit)), false) => "time_limit_exceeded",
            (Some(Some(Verdict::RuntimeError | Verdict::MemoryLimit)), false) => "run_time_error",
            _ => {
                let name = quoted(&submission.name);
                left_out.push(msg!(
                    "the submission {name}, whose verdict could not be confirmed here",
                    "a solução {name}, cujo veredito não se confirmou aqui"
                ));
                continue;
            }
        };
        files.extend(
            submission
                .files
                .iter()
                .map(|(path, bytes)| (format!("submissions/{folder}/{}", portable(path)), bytes.clone())),
        );
    }
    if let Some(path) = reference {
        let sources =
            Sources::gather(&[path.to_owned()]).map_err(|error| JudgeError::Sources(Role::Reference, error))?;
        files.extend(
            sources
                .files
                .into_iter()
                .map(|(path, bytes)| (format!("submissions/accepted/reference/{}", portable(&path)), bytes)),
        );
    }
    if files.keys().any(|path| path.starts_with("submissions/accepted/")) {
        Ok(())
    } else {
        Err(JudgeError::NoReference.into())
    }
}

fn add_statement(files: &mut Files, package: &Package, title: &str, locale: Locale) -> Result<(), Error> {
    if statement::file(package, locale).is_some_and(|name| name.ends_with(".tex") && name.contains('/')) {
        return ["statement", "problem_statement"]
            .iter()
            .try_for_each(|folder| copy(files, package, folder, "problem_statement"));
    }
    let text = match statement::file(package, locale).filter(|name| !name.ends_with(".pdf")) {
        Some(name) => statement::text(package, name)?,
        None => String::new(),
    };
    files.insert(format!("problem_statement/problem.{}.tex", locale.code()), latex::statement(title, &text).into());
    Ok(())
}
