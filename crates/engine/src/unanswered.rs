//! Checking where there is no answer key: the student's answers, second solutions, and questions.

use std::path::PathBuf;

use gabarito_diagnosis::{Question, constants, missing_guards, questions};
use gabarito_judge::{Check, Judgement, Note, Outcome, Test};
use gabarito_message::{Locale, Message, msg};
use gabarito_runner::Sources;

use crate::error::Error;
use crate::problem::Problem;
use crate::{answers, opinions};

/// With more tests than this, a question is seldom the quickest way to a fault.
const MAX_TESTS: usize = 10;
const MAX_EXAMPLE_BYTES: u64 = 2000;

/// Refuses a chatbot's reply that has no whole program in it.
pub fn check_reply(reply: &str) -> Result<(), Message> {
    opinions::of_reply(&reply.as_bytes().to_vec().into()).map(drop)
}

impl Problem {
    /// Adds second solutions: programs, or chatbots' replies.
    pub fn add_opinions(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        for path in paths {
            self.package.problem.opinions.push(opinions::read(path)?);
        }
        Ok(())
    }

    /// What running its opinions would mean, if it has any and this system lacks part of the sandbox.
    pub fn risk_of_opinions(&self) -> Option<Message> {
        let problem = &self.package.problem;
        if problem.opinions.is_empty() || problem.check_reference().is_ok() {
            return None;
        }
        let missing = missing_guards()?;
        Some(msg!(locale =>
            "{} An opinion is somebody else's program: it could read, change or delete your files.",
            "{} Uma opinião é o programa de outra pessoa: ela poderia ler, alterar ou apagar os seus arquivos.",
            missing.message.get(locale)
        ))
    }

    /// Keeps the student's answer to a question, or that they do not know it. Later checks use it.
    pub fn keep_answer(&mut self, input: &str, answer: Option<&str>) -> Result<(), Error> {
        answers::keep(&self.answers_folder, input, answer)?;
        self.read_answers()
    }

    /// Keeps that the statement does not allow what this doubt, in English, asks about. Such inputs are no longer tried.
    pub fn rule_out(&self, doubt: &str) -> Result<(), Error> {
        answers::rule_out(&self.answers_folder, doubt)
    }

    /// Reads what is in its `answers_folder`.
    pub fn read_answers(&mut self) -> Result<(), Error> {
        self.package.problem.answered = answers::read(&self.answers_folder)?;
        self.package.problem.ruled_out = answers::ruled_out(&self.answers_folder);
        Ok(())
    }

    /// The text with which to ask a chatbot for an opinion.
    pub fn request(&self, locale: Locale) -> Result<String, Error> {
        let problem = &self.package.problem;
        let statement = match crate::statement::file(&self.package, locale).filter(|file| !file.ends_with(".pdf")) {
            Some(file) => crate::statement::text(&self.package, file)?,
            None => return Err(no_statement().into()),
        };
        let is_shown = |test: &&Test| test.is_example && test.input.size().max(test.answer.size()) <= MAX_EXAMPLE_BYTES;
        let texts = |test: &Test| Ok((test.input.text()?, test.answer.text()?));
        let examples =
            problem.visible_tests().into_iter().filter(is_shown).map(texts).collect::<Result<Vec<_>, Error>>()?;
        Ok(opinions::request(&statement, &examples, locale))
    }

    /// Hears the opinions on a solution in which nothing was found, and returns what to ask its author.
    pub(crate) fn inquire<'a>(
        &self,
        check: &Check<'a>,
        sources: &Sources,
        judgement: &mut Judgement<'a>,
        may_run_unguarded: bool,
    ) -> Result<Vec<Question>, Error> {
        let is_guess_wrong =
            judgement.may_have_misread || judgement.notes.iter().any(|note| matches!(note, Note::GuessLacksEnd));
        if !matches!(judgement.outcome, Outcome::Accepted) || judgement.suspect.is_some() || is_guess_wrong {
            return Ok(Vec::new());
        }
        let problem = check.problem;
        if problem.tests.len() > MAX_TESTS && problem.opinions.is_empty() {
            return Ok(Vec::new());
        }
        let Some(candidates) = check.candidates(constants(sources)) else { return Ok(Vec::new()) };
        match self.risk_of_opinions() {
            Some(risk) if !may_run_unguarded => check.events.warn(not_run(&risk))?,
            _ => check.hear_opinions(&candidates, judgement)?,
        }
        if !judgement.disputes.is_empty() {
            // It would say that no wrong answer was sought.
            judgement.notes.retain(|note| !matches!(note, Note::Unanswered(_)));
        }
        Ok(questions(check, sources, judgement, &candidates))
    }
}

fn not_run(risk: &Message) -> Message {
    msg!(locale =>
        "no opinion was run. {} To run them anyway, give `gabarito check` the option --no-sandbox.",
        "nenhuma opinião foi executada. {} Para executá-las mesmo assim, dê a `gabarito check` a opção --no-sandbox.",
        risk.get(locale)
    )
}

fn no_statement() -> Message {
    msg!(
        "the problem has no statement as text to ask about; add one as statement.md",
        "o problema não tem um enunciado em texto sobre o qual perguntar; crie um em statement.md"
    )
}
