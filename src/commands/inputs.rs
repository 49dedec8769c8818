//! `gabarito gen` and `gabarito validate`.

use std::io::Write;

use gabarito_format::Slot;
use gabarito_judge::{Fault, Rejection, Role};

use crate::cli::{Gen, Judging, Size, Validate};
use crate::fatal::{Outcome, Result};
use crate::files::Source;
use crate::messages::faults;
use crate::problems;
use crate::terminal::{self, BAD, GOOD};

pub fn generate(arguments: &Gen) -> Result<()> {
    let choices = Judging { generator: arguments.generator.clone(), ..Judging::default() };
    let problem = problems::open(&arguments.target.problem, &choices)?.package.problem;
    let index = match arguments.size {
        Size::Small => 20,
        Size::Medium => 75,
        Size::Max => 99,
    };
    let input = problem.generate(Slot { seed: arguments.seed, index, count: 100 })?;
    if let Some(rejection) = problem.rules.rejection(&input)? {
        return Err(Fault::InvalidInput(Role::Generator, rejection).into());
    }
    Ok(gabarito_runner::unbuffered_stdout().write_all(&input)?)
}

pub fn validate(arguments: &Validate) -> Result<Outcome> {
    let rules = problems::open(&arguments.target.problem, &Judging::default())?.package.problem.rules;
    if rules.validators.is_empty() {
        return Err(tr!(
            "the problem has no validator; add an input.format file",
            "o problema não tem validador; crie um arquivo input.format"
        )
        .into());
    }
    let source = Source::new(arguments.input.file.as_deref());
    let input = source.bytes()?;
    let Some(rejection) = rules.rejection(&input)? else {
        terminal::print(&format!("{GOOD}✓{GOOD:#} {}\n", tr!("{} is valid", "{}: entrada válida", source.name())))?;
        return Ok(Outcome::Done);
    };
    let mut text = format!("{BAD}✗{BAD:#} {}, {}\n", source.name(), faults::rejection(&rejection));
    let number = match &rejection {
        Rejection::Worded(line, _) => Some(*line),
        Rejection::Format(mismatch) => Some(mismatch.line),
        Rejection::Script(_, refusal) => Some(refusal.line),
        Rejection::Program(..) => None,
    };
    let line = number.and_then(|number| input.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?));
    if let Some((number, line)) = number.zip(line.filter(|line| !line.is_empty())) {
        text += &format!("  {number} | {}\n", terminal::clipped(&String::from_utf8_lossy(line), 70));
    }
    terminal::print(&text).ok();
    Ok(Outcome::Wrong)
}
