//! Questions for a student who has no answer key: a few tiny inputs, each beside what the program prints.

mod choice;
mod question;
mod traits;

use gabarito_judge::{BrokenRelation, Candidates, Check, Dispute, Judgement, Relation};
use gabarito_message::{clipped, escaped, msg};
use gabarito_runner::Sources;
use gabarito_syntax::{Kind, nodes};

pub use self::question::Question;
use crate::evidence::Subject;

const MAX_QUESTIONS: usize = 5;
/// How many inputs they are chosen from.
const CANDIDATES: usize = 120;

/// The numbers and characters that a program compares its values with.
pub fn constants(sources: &Sources) -> Vec<String> {
    let files = sources.parse();
    let numbers = nodes(&files, Kind::Number).into_iter().map(|node| node.text().to_owned());
    let numbers = numbers.filter(|text| text.parse::<f64>().is_ok_and(|value| value.abs() < 1e7));
    let texts = nodes(&files, Kind::Character).into_iter().chain(nodes(&files, Kind::String));
    let characters = texts.map(|node| node.text().trim_matches(['\'', '"']).to_owned());
    numbers.chain(characters.filter(|text| text.len() == 1 && text != " ")).collect()
}

/// The questions for a solution that passed: where opinions differ, then a pair that should agree and does not, and
/// then the inputs that are least like the examples.
pub fn questions(
    check: &Check<'_>,
    sources: &Sources,
    judgement: &Judgement<'_>,
    candidates: &Candidates<'_>,
) -> Vec<Question> {
    let Some(solution) = &judgement.solution else { return Vec::new() };
    let mut questions: Vec<Question> = judgement.disputes.iter().map(of_dispute).collect();
    let tiny = candidates.tiny(CANDIDATES);
    questions.extend(candidates.broken_relation(solution, &tiny).into_iter().flat_map(of_relation));
    let mut files = sources.parse();
    files.retain(|file| solution.program.sources().files.contains_key(&file.name));
    let subject = Subject::new(check, solution, sources, &files);
    questions.extend(choice::least_like_examples(&subject, candidates, &tiny, MAX_QUESTIONS));
    let mut asked = std::collections::HashSet::new();
    questions.retain(|question| asked.insert(question.input.clone()));
    questions.truncate(MAX_QUESTIONS);
    questions
}

fn of_dispute(dispute: &Dispute) -> Question {
    let answer = String::from_utf8_lossy(&dispute.answer).into_owned();
    let shown = escaped(&clipped(&Vec::from_iter(answer.split_whitespace()).join(" "), 40));
    let why = match &dispute.against[..] {
        [only] => msg!("{} prints {shown}", "{} imprime {shown}", escaped(only)),
        several => msg!("{} opinions print {shown}", "{} opiniões imprimem {shown}", several.len()),
    };
    Question { opinion: Some(answer), ..Question::new(&dispute.input, &dispute.output, why) }
}

fn of_relation(BrokenRelation { relation, runs: [first, second] }: BrokenRelation) -> [Question; 2] {
    let (first_why, second_why) = match relation {
        Relation::CaseAfterAnother => (
            msg!("one case alone; compare with the next", "um caso sozinho; compare com a próxima"),
            msg!("after another case, its output changes", "depois de outro caso, a saída dele muda"),
        ),
        Relation::ListReversed => (
            msg!("a list; compare with the next", "uma lista; compare com a próxima"),
            msg!("in the opposite order, the output changes", "na ordem inversa, a saída muda"),
        ),
    };
    [Question::new(&first.0, &first.1, first_why), Question::new(&second.0, &second.1, second_why)]
}
