//! The lines under a table of examples that credit a contest or a helper.

use gabarito_runner::regex;

/// Whether it has a word that credits mostly have.
pub(super) fn names_contest(line: &str) -> bool {
    regex!(
        r"(?i)\b(?:19|20)\d\d\b|maratona|contest|olimp|olymp|torneio|competi|icpc|thanks|agradec|translat|tradu|adapt|revis|aquecimento|warm.?up|prova\b|seletiva|by [A-Z]"
    ).is_match(line)
}

/// How sure it is that what was taken away was credits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Credits {
    NoneOrSure,
    Likely,
}

/// Takes away the last paragraphs that name a contest or a helper, and are unlike the cells.
pub(super) fn drop_credits(paragraphs: &mut Vec<Vec<&str>>, statement: &str) -> Credits {
    let mut credits = Credits::NoneOrSure;
    while let [cells @ .., last] = &paragraphs[..]
        && !cells.is_empty()
        && last.len() <= 2
    {
        let words: Vec<&str> =
            last[0].split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).collect();
        let is_in_cells = |word: &&str| word.len() > 2 && cells.iter().flatten().any(|line| line.contains(*word));
        let starts_alike = cells.iter().flatten().any(|line| line.split(' ').next() == last[0].split(' ').next());
        if words.len() < 2
            || starts_alike
            || 2 * words.iter().filter(|word| is_in_cells(word)).count() >= words.len()
            || statement.contains(last[0].trim())
        {
            break;
        }
        let has_answer_before = cells.len() > 1 || cells.iter().flatten().any(|line| line.contains('\t'));
        if !has_answer_before {
            break;
        } else if !names_contest(last[0]) {
            if cells.len() % 2 == 1 || words.len() < 3 {
                break;
            }
            credits = Credits::Likely;
        }
        paragraphs.pop();
    }
    credits
}
