//! Lowering numbers, and shortening and simplifying words: equal ones together, then singly.

use std::collections::{BTreeSet, HashMap};

use super::shrinker::{Answer, Shrinker, Timed, halvings};
use super::tokens::{Edit, Span, Tokens, rewrite, runs};

/// Many words at once, which saves a run for each when their values do not matter.
pub(super) fn flatten(shrinker: &mut Shrinker<'_>) -> Timed {
    type Way = fn(&Tokens, &[Span]) -> Vec<Edit>;
    let ways: [Way; 4] = [
        |tokens, spans| {
            spans.iter().filter(|span| is_digits(&tokens.text[(*span).clone()])).map(|span| rewrite(span, 1)).collect()
        },
        |tokens, spans| ranked(tokens, spans, true),
        |tokens, spans| ranked(tokens, spans, false),
        |tokens, spans| {
            spans.iter().filter(|span| is_digits(&tokens.text[(*span).clone()])).map(|span| rewrite(span, 0)).collect()
        },
    ];
    for way in ways {
        // The whole body, then one column, or one line of each pair, at a time.
        for (column, parity) in [(None, None), (None, Some(0)), (None, Some(1))]
            .into_iter()
            .chain((0..4).map(|column| (Some(column), None)))
        {
            let tokens = Tokens::new(&shrinker.best);
            let lines = (1..tokens.line_count()).filter(|line| parity.is_none_or(|parity| line % 2 == parity));
            let words = lines.flat_map(|line| tokens.words_of(line).iter().enumerate());
            let chosen = words.filter(|(index, _)| column.is_none_or(|column| *index == column));
            let spans: Vec<Span> = chosen
                .flat_map(|(_, word)| pieces(&tokens, word))
                .filter(|span| tokens.text[span.clone()] != *b"0")
                .collect();
            if spans.len() > 3 {
                shrinker.propose(tokens.edited(way(&tokens, &spans)))?;
            }
        }
    }
    Ok(())
}

/// The most frequent words, shortest first: the only valid choices, where the choice is small.
pub(super) fn keywords(text: &[u8]) -> Vec<Vec<u8>> {
    let mut counts: HashMap<&[u8], usize> = HashMap::new();
    for word in crate::compare::words(text).filter(|word| word[0].is_ascii_alphabetic()) {
        *counts.entry(word).or_default() += 1;
    }
    let mut words: Vec<(&[u8], usize)> = counts.into_iter().collect();
    words.sort_by_key(|&(word, count)| (std::cmp::Reverse(count), word.len(), word));
    words.truncate(6);
    words.sort_by_key(|&(word, _)| (word.len(), word));
    words.into_iter().map(|(word, _)| word.to_vec()).collect()
}

fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// The runs of digits in a word, or else the word.
fn pieces(tokens: &Tokens, word: &Span) -> Vec<Span> {
    let digits: Vec<Span> = digit_runs(tokens, word).collect();
    if digits.is_empty() { vec![word.clone()] } else { digits }
}

fn digit_runs(tokens: &Tokens, word: &Span) -> impl Iterator<Item = Span> {
    runs(&tokens.text[word.clone()], |byte| byte.is_ascii_digit())
        .map(|run| word.start + run.start..word.start + run.end)
}

/// Replaces numbers by 1, 2, 3, or words by a, b, c, keeping their order and their ties.
pub(super) fn ranked(tokens: &Tokens, spans: &[Span], numbers: bool) -> Vec<Edit> {
    let key = |span: &Span| (if numbers { span.len() } else { 0 }, &tokens.text[span.clone()]);
    let spans: Vec<&Span> = spans.iter().filter(|span| is_digits(key(span).1) == numbers).collect();
    let keys: Vec<_> = spans.iter().map(|span| key(span)).collect::<BTreeSet<_>>().into_iter().collect();
    let letters = keys.len().max(2).saturating_sub(1).ilog(26) + 1;
    let name = |span: &Span| {
        let rank = keys.partition_point(|other| *other < key(span));
        let mut word: Vec<u8> = (0..letters).rev().map(|place| b'a' + (rank / 26usize.pow(place) % 26) as u8).collect();
        if key(span).1[0].is_ascii_uppercase() {
            word[0].make_ascii_uppercase();
        }
        if numbers { rewrite(span, rank + 1) } else { (span.clone(), word) }
    };
    spans.into_iter().map(name).collect()
}

pub(super) fn simplify(shrinker: &mut Shrinker<'_>) -> Timed {
    let numbers = |tokens: &Tokens| tokens.words.iter().flat_map(|word| digit_runs(tokens, word)).collect();
    let words = |tokens: &Tokens| {
        tokens.words.iter().filter(|word| !is_digits(&tokens.text[(*word).clone()])).cloned().collect()
    };
    let phrases = |tokens: &Tokens| {
        let is_phrase = |&line: &usize| {
            tokens.words_of(line).len() > 1
                && tokens.words_of(line).iter().all(|word| tokens.text[word.start].is_ascii_alphabetic())
        };
        (0..tokens.line_count()).filter(is_phrase).filter_map(|line| tokens.content(line)).collect()
    };
    let kinds: [fn(&Tokens) -> Vec<Span>; 3] = [phrases, numbers, words];
    for together in [true, false] {
        for kind in kinds {
            each_group(shrinker, |tokens| {
                if together {
                    equal_groups(tokens, kind(tokens))
                } else {
                    kind(tokens).into_iter().map(|span| vec![span]).collect()
                }
            })?;
        }
    }
    Ok(())
}

/// What lines start with in common, changed in all of them at once.
pub(super) fn simplify_prefixes(shrinker: &mut Shrinker<'_>) -> Timed {
    each_group(shrinker, |tokens| {
        let mut lines: Vec<Span> = (0..tokens.line_count()).filter_map(|line| tokens.content(line)).collect();
        lines.sort_by_key(|line| &tokens.text[line.clone()]);
        let shared = lines.windows(2).map(|pair| {
            let len =
                pair[0].clone().zip(pair[1].clone()).take_while(|&(a, b)| tokens.text[a] == tokens.text[b]).count();
            &tokens.text[pair[0].start..pair[0].start + len]
        });
        let prefixes: BTreeSet<&[u8]> = shared.filter(|prefix| !prefix.is_empty()).take(16).collect();
        let starting = |prefix: &[u8]| {
            lines
                .iter()
                .filter(|line| tokens.text[(*line).clone()].starts_with(prefix))
                .map(|line| line.start..line.start + prefix.len())
                .collect()
        };
        prefixes.into_iter().map(starting).collect()
    })
}

/// Two numbers or words changed together, for when each holds the other up.
pub(super) fn lower_pairs(shrinker: &mut Shrinker<'_>) -> Timed {
    let tokens = Tokens::new(&shrinker.best);
    let spans: Vec<Span> = tokens.words.iter().flat_map(|word| pieces(&tokens, word)).collect();
    for (nth, a) in spans.iter().enumerate().take(if spans.len() <= 16 { spans.len() } else { 0 }) {
        for b in &spans[nth + 1..] {
            let changes: Vec<[Edit; 2]> = match tokens.integer(a).zip(tokens.integer(b)) {
                Some((x, y)) => {
                    let least = x.min(y);
                    let pairs = [
                        (x - least, y - least),
                        (x - least + 1, y - least + 1),
                        (x / 2, y / 2),
                        (x - least / 2, y - least / 2),
                        (x - 1, y - 1),
                        (x - 1, y.saturating_add(1)),
                    ];
                    pairs
                        .into_iter()
                        .filter(|&(x, y)| x >= 0 && y >= 0)
                        .map(|(x, y)| [rewrite(a, x), rewrite(b, y)])
                        .collect()
                }
                None => {
                    let letter =
                        |span: &Span, nth: u8| (span.clone(), vec![first_letter_like(tokens.text[span.start]) + nth]);
                    let shorter = |span: &Span| (span.end - 1..span.end, Vec::new());
                    let mut changes =
                        vec![[letter(a, 0), letter(b, 1)], [letter(a, 1), letter(b, 0)], [shorter(a), shorter(b)]];
                    for (word, other) in [(a, b), (b, a)] {
                        let keywords = shrinker.keywords.iter().filter(|keyword| keyword.len() < word.len());
                        changes.extend(keywords.map(|keyword| [(word.clone(), keyword.clone()), letter(other, 1)]));
                    }
                    changes
                }
            };
            for edits in changes {
                if shrinker.takes(tokens.edited(edits))? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

fn equal_groups(tokens: &Tokens, spans: Vec<Span>) -> Vec<Vec<Span>> {
    let mut groups: HashMap<&[u8], Vec<Span>> = HashMap::new();
    for span in spans {
        groups.entry(&tokens.text[span.clone()]).or_default().push(span);
    }
    let mut groups: Vec<Vec<Span>> = groups.into_values().filter(|group| group.len() > 1).collect();
    groups.sort_by_key(|group| group[0].start);
    groups
}

fn each_group(shrinker: &mut Shrinker<'_>, groups_of: impl Fn(&Tokens) -> Vec<Vec<Span>>) -> Timed {
    let mut tokens = Tokens::new(&shrinker.best);
    let mut groups = groups_of(&tokens);
    let mut index = 0;
    while let Some(spans) = groups.get(index) {
        let mut group =
            Group { shrinker: &mut *shrinker, tokens: &tokens, spans, value: tokens.text[spans[0].clone()].to_vec() };
        if is_digits(&group.value) {
            group.lower()?
        } else {
            group.simplify()?
        }
        if shrinker.best != tokens.text {
            tokens = Tokens::new(&shrinker.best);
            groups = groups_of(&tokens);
        }
        index += 1;
    }
    Ok(())
}

fn first_letter_like(byte: u8) -> u8 {
    match byte {
        b'A'..=b'Z' => b'A',
        b'0'..=b'9' => b'0',
        _ => b'a',
    }
}

/// Places that hold the same text, and change together.
struct Group<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    tokens: &'a Tokens,
    spans: &'a [Span],
    value: Vec<u8>,
}

impl Group<'_, '_> {
    fn set(&mut self, value: Vec<u8>) -> Timed<Answer> {
        if (value.len(), &value) >= (self.value.len(), &self.value) {
            return Ok(Answer::Invalid);
        }
        let answer =
            self.shrinker.propose(self.tokens.edited(self.spans.iter().map(|span| (span.clone(), value.clone()))))?;
        if answer == Answer::Fails {
            self.value = value;
        }
        Ok(answer)
    }

    fn takes(&mut self, value: impl Into<Vec<u8>>) -> Timed<bool> {
        Ok(self.set(value.into())? == Answer::Fails)
    }

    fn lower(&mut self) -> Timed {
        let Some(mut high) = std::str::from_utf8(&self.value).ok().and_then(|digits| digits.parse::<u128>().ok())
        else {
            return self.simplify();
        };
        let used: BTreeSet<i128> = self
            .tokens
            .words
            .iter()
            .take(256)
            .flat_map(|word| digit_runs(self.tokens, word))
            .filter_map(|run| self.tokens.integer(&run))
            .collect();
        let unused = (1..).find(|value| !used.contains(value)).unwrap_or(0).unsigned_abs();
        let powers = (1..self.value.len().min(38) as u32).map(|exponent| 10u128.pow(exponent));
        // The values between the last one that passed and the first that failed are still open.
        let mut low = 0;
        for guess in [0, 1, 2, 3, unused].into_iter().chain(powers.step_by(1 + self.value.len() / 12)) {
            if guess < high && self.takes(guess.to_string())? {
                high = guess;
            } else if guess < high {
                low = low.max(guess + 1);
            }
        }
        // If neither of the nearest values fails, this one is very likely the least that does.
        let nearest =
            [1, 2, 10].into_iter().filter_map(|step| high.checked_sub(step)).chain([high / 2, high - high / 8]);
        let mut may_go_lower = false;
        for guess in nearest.collect::<Vec<_>>() {
            if !may_go_lower && guess >= low && self.takes(guess.to_string())? {
                (high, may_go_lower) = (guess, true);
            }
        }
        while may_go_lower && low < high {
            let middle = low + (high - low) / 2;
            if self.takes(middle.to_string())? { high = middle } else { low = middle + 1 }
        }
        Ok(())
    }

    fn simplify(&mut self) -> Timed {
        let first = first_letter_like(self.value[0]);
        let is_word = self.value[0].is_ascii_alphabetic();
        let plain = |len: usize| (0..len).map(|at| if at == 0 { first } else { b'a' }).collect::<Vec<u8>>();
        let seen: BTreeSet<(usize, &[u8])> =
            self.tokens.words.iter().take(256).map(|word| (word.len(), &self.tokens.text[word.clone()])).collect();
        if is_word {
            let unused = (first..first + 26).find(|letter| !seen.contains(&(1, &[*letter][..])));
            for letter in [first, first + 1].into_iter().chain(unused) {
                self.takes([letter])?;
            }
            self.takes(plain(self.value.len()))?;
            // A keyword can only become another keyword.
            for keyword in self.shrinker.keywords.clone() {
                if keyword[0].is_ascii_uppercase() == (first == b'A') {
                    self.takes(keyword)?;
                }
            }
        }
        let mut invalid_in_a_row = 0;
        for size in halvings(self.value.len()) {
            let mut end = self.value.len();
            while end >= size && self.value.len() > size && invalid_in_a_row < 8 {
                let answer = self.set([&self.value[..end - size], &self.value[end..]].concat())?;
                invalid_in_a_row = if answer == Answer::Invalid { invalid_in_a_row + 1 } else { 0 };
                end -= size;
            }
        }
        let mut invalid_in_a_row = 0;
        for at in 0..self.value.len() {
            let byte = self.value[at];
            let least = first_letter_like(byte);
            // Besides the first letters, the word's own: in a grid they are the only valid ones.
            let own = self.value.iter().copied().filter(|other| !other.is_ascii_whitespace()).min();
            let letters =
                (least..least + if self.value.len() <= 2 { 26 } else { 2 }).filter(|_| byte.is_ascii_alphanumeric());
            for lower in letters.chain(own).filter(|&lower| lower < byte) {
                let answer = self.set([&self.value[..at], &[lower], &self.value[at + 1..]].concat())?;
                invalid_in_a_row = if answer == Answer::Invalid { invalid_in_a_row + 1 } else { 0 };
                if answer == Answer::Fails || invalid_in_a_row > 26 {
                    break;
                }
            }
            if invalid_in_a_row > 4 {
                break;
            }
        }
        Ok(())
    }
}
