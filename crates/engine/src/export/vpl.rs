//! Moodle VPL's `vpl_evaluate.cases`.

use gabarito_judge::package::is_vpl_tag;
use gabarito_judge::{Comparison, Events, LayoutPolicy, LetterCase, Sink, Tolerance, Verdict};
use gabarito_message::{Locale, msg, tr};

use super::suite::{Exported, Suite, most_lenient};
use crate::error::Error;
use crate::problem::Problem;

/// VPL divides its time, which is this by default, among the cases.
const SECONDS: f64 = 240.0;
const MOST_CASES: usize = 40;
/// VPL talks to a program through a terminal, whose lines and buffer hold 4,096 bytes.
const MOST_BYTES: usize = 4000;
/// It types one line every 5 ms, so a right solution would run out of time on a longer input.
const MOST_LINES: usize = 120;

/// The text of `vpl_evaluate.cases`, with its cases named in `locale`.
pub fn vpl_cases(opened: &Problem, locale: Locale, sink: &dyn Sink) -> Result<Exported<String>, Error> {
    let problem = &opened.package.problem;
    let words = match most_lenient(problem)? {
        Comparison::Words(words) if words.tolerance == Tolerance::default() => words,
        // Exact cases would fail right solutions.
        _ => {
            return Err(msg!(
                "VPL cannot express a checker or a tolerance for numbers, which this problem or one of its test groups has",
                "o VPL não expressa um validador de saída nem uma tolerância numérica, e este problema ou um de seus grupos de testes tem um deles"
            )
            .into());
        }
    };
    let case_sensitive = words.case == LetterCase::Sensitive;
    let minds_spaces = problem.layout == LayoutPolicy::Error && !words.any_spacing;
    let suite = Suite::new(opened, &Events::new(sink))?;
    let mut candidates = Vec::new();
    for (index, test) in suite.tests.iter().enumerate() {
        // VPL shows a failed case to the student.
        let texts = Some((test.input.text()?, test.answer.text()?)).filter(|_| !test.is_hidden);
        candidates.extend(
            texts
                .filter(|(input, answer)| [input, answer].iter().all(|text| is_expressible(text)))
                .map(|texts| (index, texts)),
        );
    }
    // Each share must hold the slowest language's allowance, and the typing.
    let room = (SECONDS / (3.0 * problem.time_limit(true).as_secs_f64() + 2.0)) as usize;
    let (chosen, missed) =
        choose(&suite, room.clamp(1, MOST_CASES), &candidates.iter().map(|(index, _)| *index).collect::<Vec<_>>());
    if chosen.is_empty() {
        return Err(msg!(
            "no test is small and plain enough for VPL",
            "nenhum teste é pequeno e simples o bastante para o VPL"
        )
        .into());
    }
    let mut text = String::new();
    for (number, (_, (input, answer))) in (1..).zip(candidates.iter().filter(|(index, _)| chosen.contains(index))) {
        text += &format!(
            "case={}\ninput={}\n",
            tr!(locale, "Test {number}", "Teste {number}"),
            input.strip_suffix('\n').unwrap_or(input)
        );
        if minds_spaces && case_sensitive {
            // Unquoted, VPL would match only the end, and ignore case.
            text += &format!("output=\"{answer}\"\n");
            let may_add_newline = problem.allows_final_blank_line || !answer.ends_with('\n');
            text.extend(may_add_newline.then(|| format!("output=\"{answer}\n\"\n")));
        } else {
            let words: Vec<String> = answer.split_ascii_whitespace().map(posix_literal).collect();
            text += &format!("output=/^\\s*{}\\s*$/{}\n", words.join("\\s+"), if case_sensitive { "" } else { "i" });
        }
    }
    let mut left_out = suite.left_out(&opened.package);
    let (hidden, all) = (suite.tests.iter().filter(|test| test.is_hidden).count(), suite.tests.len());
    left_out.extend((hidden > 0).then(|| {
        msg!(
            "the hidden tests ({hidden}), since VPL shows a failed case to the student",
            "os testes ocultos ({hidden}), pois o VPL mostra ao estudante o caso que falhou"
        )
    }));
    let dropped = all - hidden - chosen.len();
    left_out.extend((dropped > 0).then(|| {
        msg!(
            "{dropped} of the {all} tests, since VPL takes only small ones, and has 4 minutes for them all",
            "{dropped} dos {all} testes, pois o VPL só aceita os pequenos, e tem 4 minutos para todos"
        )
    }));
    left_out.extend((missed > 0).then(|| {
        msg!("tests that reject {missed} of the wrong submissions", "testes que rejeitem {missed} das soluções erradas")
    }));
    left_out.push(msg!(
        "the exit code, and the time and memory limits: set those in the activity",
        "o código de saída e os limites de tempo e memória: defina estes na atividade"
    ));
    left_out.push(msg!(
        "the freedom to print to stderr: in VPL that counts as output, so tell the students",
        "a liberdade de imprimir em stderr: no VPL isso conta como saída, então avise os estudantes"
    ));
    Ok(Exported { content: text, left_out })
}

/// Whether VPL would read the text back as it is: a line such as `Case = 1` starts a new part.
fn is_expressible(text: &str) -> bool {
    let is_typable = !text.contains(|found: char| found.is_control() && !matches!(found, '\n' | '\t'));
    text.len() <= MOST_BYTES && text.lines().count() <= MOST_LINES && is_typable && !text.lines().any(is_vpl_tag)
}

fn posix_literal(word: &str) -> String {
    word.chars().flat_map(|found| r"\.[(){}*+?|^$".contains(found).then_some('\\').into_iter().chain([found])).collect()
}

/// The first test, those that reject the most wrong submissions, then a spread of sizes. Also
/// returns how many wrong submissions pass them all.
fn choose(suite: &Suite, most: usize, candidates: &[usize]) -> (Vec<usize>, usize) {
    let wrong = suite.submissions.iter().filter(|submission| !submission.is_meant_to_pass);
    let rejects = |verdicts: &[Verdict], test: usize| verdicts[test] != Verdict::Accepted;
    let mut passing: Vec<&[Verdict]> = wrong.filter_map(|submission| submission.verdicts.as_deref()).collect();
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < most.min(candidates.len()) {
        let merit = |&&test: &&usize| {
            let distance = chosen.iter().map(|other| test.abs_diff(*other)).min();
            (
                distance.is_none() && test == candidates[0],
                passing.iter().filter(|verdicts| rejects(verdicts, test)).count(),
                distance,
            )
        };
        let Some(&best) = candidates.iter().filter(|test| !chosen.contains(test)).max_by_key(merit) else { break };
        passing.retain(|verdicts| !rejects(verdicts, best));
        chosen.push(best);
    }
    (chosen, passing.len())
}
