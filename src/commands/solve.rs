//! `gabarito solve`.

use std::io::Write;

use gabarito_engine::{Exercise, Options, Problem};
use gabarito_judge::{Blob, JudgeError, Role};
use gabarito_message::{Locale, quoted, tr};
use gabarito_solve::camisetas::Names;
use gabarito_solve::{aeroporto, baralho, camisetas};

use crate::cli::Solve;
use crate::fatal::Result;
use crate::progress::Progress;
use crate::source::Source;
use crate::terminal;

pub fn run(arguments: &Solve, locale: Locale) -> Result<()> {
    let exercise = Exercise::named(&arguments.target.problem);
    let rules = &arguments.rules;
    rules.check_for(exercise)?;
    let source = Source::new(arguments.input.file.as_deref(), locale);
    let Some(exercise) = exercise else { return by_reference(arguments, source, locale) };
    let text = source.text(rules.encoding)?;
    let stdout = gabarito_runner::unbuffered_stdout();
    match exercise {
        Exercise::Aeroporto => {
            let input = source.accept(aeroporto::read(&text))?;
            aeroporto::write(&aeroporto::solve(&input, &rules.aeroporto()), stdout)?;
        }
        Exercise::Baralho => {
            let input = source.accept(baralho::read(&text))?;
            baralho::write(&baralho::solve(&input, &rules.baralho()), stdout)?;
        }
        Exercise::Camisetas => {
            let (input, options) = (source.accept(camisetas::read(&text))?, rules.camisetas());
            let answer = camisetas::solve(&input, &options);
            camisetas::write(&answer, stdout)?;
            if options.names == Names::Bytes
                && let Some((first, second)) = answer.unalphabetical_pair()
            {
                let (first, second) = (quoted(first), quoted(second));
                terminal::warn(
                    locale,
                    &tr!(
                        locale,
                        "{first} comes before {second}, as judges order them; for dictionary order add --names alphabetical",
                        "{first} vem antes de {second}, como nos juízes; para a ordem de dicionário use --names alphabetical"
                    ),
                );
            }
        }
    }
    Ok(())
}

/// Any other problem is answered by its reference, which is trusted on valid inputs only.
fn by_reference(arguments: &Solve, source: Source<'_>, locale: Locale) -> Result<()> {
    let problem =
        Problem::browse(&arguments.target.problem, Options::default(), &Progress::new(locale))?.package.problem;
    problem.check_reference()?;
    let mut input = Blob::from(source.bytes()?).text()?.into_bytes();
    if input.last().is_some_and(|&last| last != b'\n') {
        input.push(b'\n');
    }
    if problem.rules.rejection(&input)?.is_some() {
        // Perhaps only its encoding or spacing is off.
        let text = gabarito_solve::text::Text::decode(input, arguments.rules.encoding)
            .map_err(|error| source.refuse(&error))?;
        input = text
            .as_str()
            .split(['\r', '\n'])
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect::<String>()
            .into();
        if let Some(rejection) = problem.rules.rejection(&input)? {
            return Err(JudgeError::InvalidInput(Role::Solution, rejection).into());
        }
    }
    Ok(gabarito_runner::unbuffered_stdout().write_all(&problem.answer(&input)?)?)
}
