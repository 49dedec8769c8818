//! `gabarito audit`.

use gabarito_engine::{Problem, Remark};
use gabarito_message::Locale;

use crate::cli::Audit;
use crate::fatal::{Exit, Result};
use crate::progress::Progress;
use crate::terminal::{self, BAD, GOOD, NOTICE};

pub fn run(arguments: &Audit, locale: Locale) -> Result<Exit> {
    let progress = Progress::new(locale);
    let audit = Problem::open(&arguments.target.problem, arguments.judging.options(), &progress)?.audit(&progress)?;
    drop(progress);
    let line = |remark: &Remark| {
        let (style, mark, message) = match remark {
            Remark::Sound(message) => (GOOD, '✓', message),
            Remark::Doubt(message) => (NOTICE, '?', message),
            Remark::Fault(message) => (BAD, '✗', message),
        };
        terminal::filled(&format!("{style}{mark}{style:#} {}", message.get(locale)))
    };
    // The exit code tells the result even if nobody reads it.
    terminal::print(&audit.remarks.iter().map(line).collect::<String>()).ok();
    Ok(if audit.has_fault() { Exit::Wrong } else { Exit::Done })
}
