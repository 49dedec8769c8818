//! Deleting and reordering lines and words, with no idea of their structure.

use super::shrinker::{Answer, Shrinker, Timed, halvings};
use super::tokens::{Tokens, deletion, rewrite};

/// Passes that try every pair of things wait until the text has at most this many lines.
const FEW_LINES: usize = 48;

/// Blocks of lines that no count announces.
pub(super) fn delete_lines(shrinker: &mut Shrinker<'_>) -> Timed {
    let mut tokens = Tokens::new(&shrinker.best);
    let mut sizes: Vec<usize> = halvings(tokens.line_count()).chain([4, 3, 2]).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    for size in sizes {
        let (mut end, mut invalid_in_a_row) = (tokens.line_count(), 0);
        // Where lines are counted, nothing here is valid, and a few tries show it.
        while end >= size && invalid_in_a_row < 12 {
            let answer = shrinker.propose(tokens.edited([deletion(tokens.lines(end - size..end))]))?;
            invalid_in_a_row = if answer == Answer::Invalid { invalid_in_a_row + 1 } else { 0 };
            if answer == Answer::Fails {
                tokens = Tokens::new(&shrinker.best);
            }
            // After an invalid cut, the next one may line up with the records.
            end -= if answer == Answer::Fails || answer == Answer::Passes && tokens.line_count() > FEW_LINES {
                size
            } else {
                1
            };
        }
    }
    Ok(())
}

/// Blocks of words that no count announces.
pub(super) fn delete_words(shrinker: &mut Shrinker<'_>) -> Timed {
    let mut tokens = Tokens::new(&shrinker.best);
    let mut invalid_in_a_row = 0;
    for line in 0..tokens.line_count() {
        for size in halvings(tokens.words_of(line).len()) {
            let mut end = tokens.words_of(line).len();
            while end >= size && tokens.words_of(line).len() > size && invalid_in_a_row < FEW_LINES {
                let answer =
                    shrinker.propose(tokens.edited([deletion(Tokens::cut(tokens.words_of(line), end - size..end))]))?;
                invalid_in_a_row = if answer == Answer::Invalid { invalid_in_a_row + 1 } else { 0 };
                if answer == Answer::Fails {
                    tokens = Tokens::new(&shrinker.best);
                }
                end -= size;
            }
        }
    }
    Ok(())
}

/// Any block of lines, alone or with one of the nearest numbers above it, or the first, lowered by one.
/// This finds the records of uneven size that no guess at the structure did.
pub(super) fn delete_with_any_count(shrinker: &mut Shrinker<'_>) -> Timed {
    let tokens = Tokens::new(&shrinker.best);
    let lines = tokens.line_count();
    let width = |line: usize| tokens.words_of(line).len();
    // In a long text, only from one line that looks like the second to another.
    let bounds: Vec<usize> = (0..=lines)
        .filter(|&line| lines <= FEW_LINES || line == lines || width(line) == width(1))
        .take(FEW_LINES + 1)
        .collect();
    for (nth, &start) in bounds.iter().enumerate() {
        let above = tokens.words.iter().take_while(|word| word.end <= tokens.lines(0..start).end);
        let counts: Vec<_> = above.filter_map(|word| Some((word, tokens.count(word)?.checked_sub(1)?))).collect();
        let near = counts.iter().enumerate().filter(|(index, _)| *index < 2 || index + 2 >= counts.len());
        let lowerings: Vec<_> = near.map(|(_, (word, lowered))| Some(rewrite(word, lowered))).chain([None]).collect();
        for &end in bounds[nth + 1..].iter().rev() {
            for lowering in &lowerings {
                if shrinker
                    .takes(tokens.edited([deletion(tokens.lines(start..end))].into_iter().chain(lowering.clone())))?
                {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Swaps lines, and neighbouring words, into order. That can free what was stuck.
pub(super) fn reorder(shrinker: &mut Shrinker<'_>) -> Timed {
    let mut tokens = Tokens::new(&shrinker.best);
    if tokens.words.len() > 2 * FEW_LINES {
        return Ok(());
    }
    let line_pairs = |distance| (distance..tokens.line_count()).map(move |second| (true, second - distance, second));
    let pairs: Vec<_> = line_pairs(1)
        .chain(line_pairs(2))
        .chain((1..tokens.words.len()).map(|second| (false, second - 1, second)))
        .collect();
    for (of_lines, first, second) in pairs {
        let span = |index: usize| if of_lines { tokens.content(index) } else { tokens.words.get(index).cloned() };
        let Some((a, b)) = span(first).zip(span(second)) else { continue };
        if shrinker
            .takes(tokens.edited([(a.clone(), tokens.text[b.clone()].to_vec()), (b, tokens.text[a].to_vec())]))?
        {
            tokens = Tokens::new(&shrinker.best);
        }
    }
    Ok(())
}
