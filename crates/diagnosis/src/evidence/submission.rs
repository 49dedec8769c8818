//! The source and its judgement: all that is known without running anything more.

use gabarito_judge::{AnswerSource, Check, Failure, Judgement, Outcome, Suspect, Verdict};
use gabarito_runner::{Sources, regex};
use gabarito_syntax::{Family, Location, SourceFile};
use regex::Regex;

pub(crate) struct Submission<'a> {
    pub check: &'a Check<'a>,
    pub sources: &'a Sources,
    /// The student's own files.
    pub files: &'a [SourceFile],
    pub judgement: &'a Judgement<'a>,
}

/// The first thing that a compiler refused.
pub(crate) struct CompileError<'a> {
    pub file: Option<&'a SourceFile>,
    pub location: Option<Location>,
    /// What it said, with straight quotes.
    pub text: String,
}

impl<'a> Submission<'a> {
    pub fn family(&self) -> Family {
        self.files.first().map_or(Family::Other, SourceFile::family)
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.outcome.verdict()
    }

    /// The failed run to explain: the verdict's, or else the suspect's.
    pub fn failure(&self) -> Option<&'a Failure> {
        match (&self.judgement.outcome, &self.judgement.suspect) {
            (Outcome::Failed(failure), _) => Some(failure),
            (Outcome::Accepted, Some(Suspect { failure, defect: None, .. })) => {
                // Until the student settles a difference from an opinion, there is nothing to explain.
                (failure.trial.expected.source() != Some(AnswerSource::Opinion)).then_some(failure)
            }
            _ => None,
        }
    }

    /// What the compiler said, if it refused the program.
    pub fn refusal(&self) -> Option<&'a str> {
        match &self.judgement.outcome {
            Outcome::DoesNotCompile(output) => Some(output),
            _ => None,
        }
    }

    pub fn compile_error(&self) -> Option<CompileError<'a>> {
        let output = self.refusal()?.replace(['‘', '’'], "'");
        let (place, text) = first_error(&output);
        let file = place.and_then(|(path, _)| self.file(path));
        let location = file.zip(place).and_then(|(file, (_, line))| Location::of_line(file, line.parse().ok()?));
        Some(CompileError { file, location, text: text.into() })
    }

    /// Whether the first error has any of these words, in lower case.
    pub fn first_error_says(&self, words: &[&str]) -> bool {
        let mut lines = self.refusal().unwrap_or_default().lines();
        let first = lines.find(|line| line.contains("error") || line.contains("undefined reference"));
        first.is_some_and(|line| words.iter().any(|word| line.to_lowercase().contains(word)))
    }

    fn file(&self, path: &str) -> Option<&'a SourceFile> {
        match self.files {
            // A Java file is compiled under its class's name.
            [only] if path.ends_with(".java") => Some(only),
            files => files.iter().find(|file| path.ends_with(&file.name)),
        }
    }
}

/// The path and the line of the first error, and its text.
fn first_error(output: &str) -> (Option<(&str, &str)>, &str) {
    // GCC, clang and javac, which names an unknown symbol three lines on.
    let usual = regex!(r"(?m)^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*(?:\n.*\n.*\n\s+symbol:.*)?)");
    if let [_, path, line, text] = groups(usual, output)[..] {
        return (Some((path, line)), text);
    }
    // C# and Pascal, then Go.
    let other = regex!(r"(?m)^(.+?)\((\d+)(?:,\d+)?\):? (?:error|Error|Fatal)\b.*|^(.+\.go):(\d+):\d+: .*");
    if let [text, path, line] = groups(other, output)[..] {
        return (Some((path, line)), text);
    }
    // Python, Node and linkers say where and what apart.
    let place = match groups(regex!(r#"(?m)File "(.+?)", line (\d+)|^(.+?):(\d+)$|\((.+?), line (\d+)\)"#), output)[..]
    {
        [_, path, line] => Some((path, line)),
        _ => None,
    };
    let what = regex!(
        r"\w*Error: .*|undefined reference.*|multiple definition.*|`main` function not found|main is undeclared"
    );
    (place, what.find(output).map_or("", |found| found.as_str()))
}

/// The whole match, and then the groups that took part in it.
fn groups<'t>(pattern: &Regex, text: &'t str) -> Vec<&'t str> {
    let Some(found) = pattern.captures(text) else { return Vec::new() };
    found.iter().flatten().map(|group| group.as_str()).collect()
}
