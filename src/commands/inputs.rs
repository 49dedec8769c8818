//! `gabarito gen` and `gabarito validate`.

use std::io::Write;

use gabarito_engine::{Options, Problem};
use gabarito_format::InputId;
use gabarito_judge::{JudgeError, Role};
use gabarito_message::{Locale, Localize, clipped, msg, tr};

use crate::cli::{Gen, Size, Validate};
use crate::fatal::{Exit, Result};
use crate::progress::Progress;
use crate::source::Source;
use crate::terminal::{self, BAD, GOOD};

pub fn generate(arguments: &Gen, locale: Locale) -> Result<()> {
    let options = Options { generator: arguments.generator.clone(), ..Options::default() };
    let problem = Problem::browse(&arguments.target.problem, options, &Progress::new(locale))?.package.problem;
    let index = match arguments.size {
        Size::Small => 20,
        Size::Medium => 75,
        Size::Max => 99,
    };
    let input = problem.generate(InputId { seed: arguments.seed, index, count: 100 })?;
    if let Some(rejection) = problem.rules.rejection(&input)? {
        return Err(JudgeError::InvalidInput(Role::Generator, rejection).into());
    }
    Ok(gabarito_runner::unbuffered_stdout().write_all(&input)?)
}

pub fn validate(arguments: &Validate, locale: Locale) -> Result<Exit> {
    let rules =
        Problem::browse(&arguments.target.problem, Options::default(), &Progress::new(locale))?.package.problem.rules;
    if rules.validators.is_empty() {
        return Err(msg!(
            "the problem has no validator; add an input.format file",
            "o problema não tem validador; crie um arquivo input.format"
        )
        .into());
    }
    let source = Source::new(arguments.input.file.as_deref(), locale);
    let input = source.bytes()?;
    let Some(rejection) = rules.rejection(&input)? else {
        terminal::print(&format!(
            "{GOOD}✓{GOOD:#} {}\n",
            tr!(locale, "{} is valid", "{}: entrada válida", source.name())
        ))?;
        return Ok(Exit::Done);
    };
    let mut text = format!("{BAD}✗{BAD:#} {}, {}\n", source.name(), rejection.localize(locale));
    let number = rejection.line();
    let line = number.and_then(|number| input.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?));
    if let Some((number, line)) = number.zip(line.filter(|line| !line.is_empty())) {
        text += &format!("  {number} | {}\n", clipped(&String::from_utf8_lossy(line), 70));
    }
    terminal::print(&text).ok();
    Ok(Exit::Wrong)
}
