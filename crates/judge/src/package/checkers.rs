//! Programs that judge outputs, by the conventions of the ICPC format, of testlib and of BOCA.

use std::sync::Arc;

use gabarito_runner::{Ending, Execution, Invocation, regex};

use super::tools::{LIMITS, Tool};
use crate::compare::Score;
use crate::compare::{Checker, Match, words};
use crate::error::JudgeError;

type Ruling = Result<(Match, Option<Score>), JudgeError>;

/// What an ICPC validator may write.
pub(crate) const FEEDBACK: &str = "feedback/score.txt feedback/score_multiplier.txt feedback/judgemessage.txt";

fn one_line(said: &[u8]) -> String {
    String::from_utf8_lossy(said).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The ruling of an ICPC validator that ended with 42 or 43.
pub(crate) fn ruling(execution: &Execution) -> (Match, Option<Score>) {
    let mut files = execution.collected.splitn(3, |&byte| byte == 0);
    let [points, share, message] = [(); 3].map(|()| one_line(files.next().unwrap_or_default()));
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    match execution.ending {
        Ending::Exited(42) => (Match::Same, number(&points).map(Score::Points).or(number(&share).map(Score::Share))),
        _ => (Match::Different(Some(if message.is_empty() { one_line(&execution.stderr) } else { message })), None),
    }
}

impl Checker for Tool {
    fn judge(&self, extra: &[String], input: &[u8], answer: &[u8], output: &[u8]) -> Ruling {
        let files = [("input", input), ("answer", answer), ("feedback/", &[])];
        let arguments: Vec<String> =
            files.iter().map(|(name, _)| (*name).to_owned()).chain(extra.iter().cloned()).collect();
        let invocation = Invocation {
            input: output,
            arguments: &arguments,
            files: &files,
            collect: Some(FEEDBACK),
            limits: LIMITS,
            ..Invocation::default()
        };
        Ok(ruling(&self.run(invocation, |ending| matches!(ending, Ending::Exited(42 | 43)))?))
    }
}

impl Tool {
    /// A checker that the user named: testlib's kind if it includes that library, unless that was adapted to the ICPC's.
    pub fn into_checker(self) -> Arc<dyn Checker> {
        let mentions =
            |pattern: &regex::Regex| self.files.values().any(|bytes| pattern.is_match(&String::from_utf8_lossy(bytes)));
        let is_testlib = mentions(regex!(r#"include\s*["<]testlib\.h"#)) && !mentions(regex!(r"OK_EXIT_CODE\s+42"));
        if is_testlib { Arc::new(Testlib(self)) } else { Arc::new(self) }
    }

    /// A checker that follows testlib's convention, in whatever language.
    pub(super) fn into_testlib_checker(self) -> Arc<dyn Checker> {
        Arc::new(Testlib(self))
    }

    /// Runs it with these files' names as its arguments.
    fn run_on(&self, files: [(&str, &[u8]); 3], exit_codes: &[i32]) -> Result<Execution, JudgeError> {
        let arguments = files.map(|(name, _)| name.to_owned());
        let invocation = Invocation { arguments: &arguments, files: &files, limits: LIMITS, ..Invocation::default() };
        self.run(invocation, |ending| exit_codes.iter().any(|&code| ending == Ending::Exited(code)))
    }
}

struct Testlib(Tool);

impl Checker for Testlib {
    fn judge(&self, _: &[String], input: &[u8], answer: &[u8], output: &[u8]) -> Ruling {
        // 3 is the checker's own failure, and 7 a partial score, whose scale nothing gives.
        let execution = self.0.run_on([("input", input), ("output", output), ("answer", answer)], &[0, 1, 2, 4, 8])?;
        Ok((
            if execution.ending == Ending::Exited(0) {
                Match::Same
            } else {
                Match::Different(Some(one_line(&execution.stderr)))
            },
            None,
        ))
    }
}

/// A script of a BOCA package's `compare` folder.
pub(super) struct BocaCompare(pub Tool);

impl Checker for BocaCompare {
    fn judge(&self, _: &[String], input: &[u8], answer: &[u8], output: &[u8]) -> Ruling {
        let execution = self.0.run_on([("team", output), ("answer", answer), ("input", input)], &[4, 5, 6])?;
        let matched = match execution.ending {
            Ending::Exited(4) => Match::Same,
            Ending::Exited(5) if words(output).eq(words(answer)) => Match::OtherLayout,
            Ending::Exited(5) => Match::OtherForm,
            // The difference itself says more than a script's last line does.
            _ if output != answer && !words(output).eq(words(answer)) => Match::Different(None),
            _ => Match::Different(Some(String::new())),
        };
        Ok((matched, None))
    }
}
