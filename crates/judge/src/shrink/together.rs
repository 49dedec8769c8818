//! Changes to several places at once, for inputs on which each change alone passes or is invalid.

use super::shrinker::{Shrinker, Timed, halvings};
use super::tokens::{Span, Tokens, deletion, rewrite};
use super::words::ranked;

/// Replaces the numbers of a line, or of it and all later ones, by 1, 2, 3, keeping their order and their ties.
pub(super) fn rank_numbers(shrinker: &mut Shrinker<'_>) -> Timed {
    let tokens = Tokens::new(&shrinker.best);
    for line in 0..tokens.line_count().min(4) {
        for end in [tokens.line_count(), line + 1] {
            let spans: Vec<Span> = (line..end).flat_map(|line| tokens.words_of(line)).cloned().collect();
            if shrinker.takes(tokens.edited(ranked(&tokens, &spans, true)))? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Cuts a word into two to four equal parts, and deletes or lowers the same places in each.
pub(super) fn shorten_equal_parts(shrinker: &mut Shrinker<'_>) -> Timed {
    let tokens = Tokens::new(&shrinker.best);
    for word in tokens.words.iter().take(8).filter(|word| tokens.text[word.start].is_ascii_alphabetic()) {
        for parts in (2..=4).filter(|parts| word.len() % parts == 0 && word.len() > *parts) {
            let length = word.len() / parts;
            for (size, start) in halvings(length)
                .flat_map(|size| (0..=length - size).step_by(size).take(8).map(move |start| (size, start)))
            {
                let cuts =
                    (0..parts).map(|part| word.start + part * length + start).map(|from| deletion(from..from + size));
                if shrinker.takes(tokens.edited(cuts))? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Keeps only two records of a counted list, which may be far apart, for a fault that takes just two to show.
pub(super) fn keep_two_records(shrinker: &mut Shrinker<'_>) -> Timed {
    let tokens = Tokens::new(&shrinker.best);
    let Some((word, count @ 3..=8)) = tokens.words.first().and_then(|word| Some((word, tokens.count(word)?))) else {
        return Ok(());
    };
    for height in (1..=3).filter(|height| count * height < tokens.line_count()) {
        let record = |nth: usize| tokens.lines(1 + nth * height..1 + (nth + 1) * height);
        // In either order: without the others, the two may need to trade places to fail.
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let kept = [&tokens.text[record(a)], &tokens.text[record(b)]].concat();
            if shrinker.takes(tokens.edited([rewrite(word, 2), (record(0).start..record(count - 1).end, kept)]))? {
                return Ok(());
            }
        }
    }
    Ok(())
}
