//! The problem and the solution that `check` and `trace` are given.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use gabarito_engine::{Problem, is_solution};
use gabarito_judge::Blob;
use gabarito_message::{Locale, msg, shown_path, tr};

use crate::cli::{Judging, Subject};
use crate::fatal::Result;
use crate::progress::Progress;
use crate::source::Source;
use crate::{files, terminal};

impl Subject {
    /// With no problem named, the first argument is already part of the solution.
    fn is_beside(&self) -> bool {
        is_solution(&self.problem) && self.solution.iter().all(|path| is_solution(path))
    }

    pub fn solution(&self) -> Vec<PathBuf> {
        self.is_beside().then_some(&self.problem).into_iter().chain(&self.solution).cloned().collect()
    }

    /// With `may_ask`, a user at a terminal may be asked for the statement.
    pub fn open(&self, judging: &Judging, may_ask: bool, locale: Locale) -> Result<Problem> {
        match &self.solution()[..] {
            [first, ..] if self.is_beside() => beside(first, judging, may_ask, locale),
            [] => Err(msg!(
                "missing: <SOLUTION>\nUsage: gabarito check PROBLEM SOLUTION...",
                "falta: <SOLUÇÃO>\nUso: gabarito check PROBLEMA SOLUÇÃO..."
            )
            .into()),
            _ => Ok(Problem::open(&self.problem, judging.options(), &Progress::new(locale))?),
        }
    }
}

/// The problem beside a file. With nothing there, a user at a terminal is asked for the statement.
fn beside(solution: &Path, judging: &Judging, may_ask: bool, locale: Locale) -> Result<Problem> {
    let open = || Problem::beside(solution, judging.options(), &Progress::new(locale));
    let (mut problem, name) = (open()?, shown_path(solution));
    let statement = solution.with_extension("txt");
    if problem.is_none() && std::io::stdin().is_terminal() && may_ask {
        terminal::tell(&tr!(
            locale,
            "Nothing beside {name} says what the problem is. Copy its whole page, examples included.",
            "Nada ao lado de {name} diz qual é o problema. Copie a página inteira dele, com os exemplos."
        ));
        let text = Blob::from(Source::of_statement(None, locale).bytes()?).text()?;
        // Saved even if it cannot be read yet, so that the user can mend it.
        if !text.trim().is_empty() {
            files::write_new(&statement, text.as_bytes())?;
            problem = open()?;
        }
    }
    problem.ok_or_else(|| msg!(
        "nothing beside {name} says what the problem is. Paste its statement, examples included, into {0}, or name the problem.\nUsage: gabarito check PROBLEM SOLUTION...",
        "nada ao lado de {name} diz qual é o problema. Cole o enunciado, com os exemplos, em {0}, ou indique o problema.\nUso: gabarito check PROBLEMA SOLUÇÃO...",
        shown_path(&statement)
    ).into())
}
