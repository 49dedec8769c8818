//! Patterns for words and lines that are no numbers. What they make must look like what the examples have.

use std::collections::BTreeSet;

use gabarito_message::{Message, clipped, msg};

use super::column::{as_number, class_of, escaped};

/// A value as a format writes it, and in words.
pub(super) type Written = (String, Message);

/// The fewest and the most characters, where the statement says.
pub(super) type Lengths = (Option<usize>, Option<usize>);

/// Each run of digits becomes one `#`.
pub(super) fn skeleton(word: &str) -> String {
    let mut skeleton = String::new();
    for found in word.chars().map(|found| if found.is_ascii_digit() { '#' } else { found }) {
        if found != '#' || !skeleton.ends_with('#') {
            skeleton.push(found);
        }
    }
    skeleton
}

pub(super) fn choice<'a>(words: impl IntoIterator<Item = &'a str>) -> Written {
    let words: Vec<&str> = words.into_iter().collect::<BTreeSet<_>>().into_iter().collect();
    let shown = clipped(&words.join(", "), 60);
    let quoted: Vec<String> = words.iter().map(|word| format!("\"{}\"", word.replace('"', "\\\""))).collect();
    let meaning = if words.len() == 1 {
        msg!("always {shown}", "sempre {shown}")
    } else {
        msg!("one of {shown}", "um entre {shown}")
    };
    (quoted.join("|"), meaning)
}

/// The shortest of the statement's lists that has all of these, without what is unlike them.
fn listed<'a>(lists: &'a [Vec<String>], seen: &BTreeSet<String>) -> Option<Vec<&'a str>> {
    let look =
        |word: &str| (word.chars().count() == 1, word.chars().count() > 1 && word.starts_with(char::is_lowercase));
    let list = lists.iter().filter(|list| seen.iter().all(|word| list.contains(word))).min_by_key(|list| list.len())?;
    let alike: Vec<&str> =
        list.iter().map(String::as_str).filter(|item| seen.iter().any(|word| look(word) == look(item))).collect();
    (alike.len() > 1).then_some(alike)
}

/// The characters that these words may have, as in a regular expression.
pub(super) fn alphabet(words: &[&str], lists: &[Vec<String>]) -> String {
    let letters = words.iter().flat_map(|word| word.chars()).map(String::from).collect();
    match listed(lists, &letters) {
        Some(letters) => letters.concat().chars().map(escaped).collect(),
        None => class_of(words),
    }
}

/// The words themselves, if they are few or the statement lists them. A date or a formula is safest as it is, too.
pub(super) fn as_choice(words: &[&str], lists: &[Vec<String>]) -> Option<Written> {
    let distinct: BTreeSet<String> = words.iter().map(|word| (*word).to_owned()).collect();
    if distinct.iter().any(|word| word.contains('\\')) {
        return None;
    }
    // A word that never changes is part of the layout, as the stroke of a fraction is.
    let is_constant = distinct.len() == 1 && words.len() >= 3;
    if !is_constant && let Some(listed) = listed(lists, &distinct) {
        return Some(choice(listed));
    }
    let are_few = distinct.len() <= 6 && 3 * distinct.len() <= words.len() + 2 && words.len() >= 3;
    let is_sign = |word: &&str| word.len() == 1 && !word.contains(char::is_alphanumeric);
    let has_structure =
        |word: &&str| word.contains(char::is_numeric) && word.contains(|found: char| found.is_ascii_punctuation());
    (are_few || words.iter().all(is_sign) || words.iter().all(has_structure)).then(|| choice(words.iter().copied()))
}

/// A word such as `B12`, where all have the same letters and then a number.
pub(super) fn as_code(words: &[&str]) -> Option<Written> {
    let letters = words.first()?.trim_end_matches(|found: char| found.is_ascii_digit());
    let is_code = |word: &&str| {
        word.strip_prefix(letters).is_some_and(|digits| digits.parse::<u32>().is_ok() && !digits.starts_with('0'))
    };
    if words.len() < 2
        || letters.is_empty()
        || !letters.chars().all(|found| found.is_ascii_alphabetic())
        || !words.iter().all(is_code)
    {
        return None;
    }
    let digits = words.iter().map(|word| word.len() - letters.len()).max()?.max(4);
    Some((
        format!("/{letters}[1-9][0-9]{{0,{}}}/", digits - 1),
        msg!("{letters} and a number", "{letters} e um número"),
    ))
}

/// Numbers that are too long, or too oddly written, for a range.
pub(super) fn as_numeral(words: &[&str]) -> Option<Written> {
    let is_padded = |word: &&str| word.len() > 1 && word.starts_with('0') && !word.starts_with("0.");
    if words.iter().any(|word| as_number(word).is_none()) || words.iter().any(is_padded) {
        return None;
    }
    let digits = words.iter().map(|word| word.len()).max()?;
    let sign = if words.iter().any(|word| word.starts_with('-')) { "-?" } else { "" };
    let places = words.iter().filter_map(|word| Some(word.split_once('.')?.1.len())).max();
    let fraction = places.map(|places| format!(r"(\.[0-9]{{1,{places}}})?")).unwrap_or_default();
    let pattern = format!("/(0|{sign}[1-9][0-9]{{0,{}}}){fraction}/", digits - 1);
    Some((pattern, msg!("a number of up to {digits} digits", "um número de até {digits} dígitos")))
}

pub(super) fn word(words: &[&str], lists: &[Vec<String>], (least, most): Lengths) -> Written {
    let lengths: BTreeSet<usize> = words.iter().map(|word| word.chars().count()).collect();
    let longest = lengths.last().copied().unwrap_or(1);
    // Words that are never short may all be of a kind that the statement describes.
    let usual_least = if most.is_none() && words.len() >= 3 { lengths.first().copied().unwrap_or(1) } else { 1 };
    let is_fixed = most.is_none() && lengths.len() == 1 && (words.len() >= 2 || longest == 1);
    let (least, most) = if is_fixed {
        (longest, longest)
    } else {
        (least.unwrap_or(usual_least).max(1), most.unwrap_or(longest.max(5)))
    };
    if is_fixed && let Some(written) = by_position(words) {
        return written;
    }
    let class = alphabet(words, lists);
    let shown = clipped(&class.replace('\\', ""), 30);
    let meaning = msg!(
        "a word of {least} to {most} characters among {shown}",
        "uma palavra de {least} a {most} caracteres entre {shown}"
    );
    (format!("/[{class}]{{{least},{most}}}/"), meaning)
}

/// For words of one length that all have their digits in the same places, as `4A5` and `3f3` do.
fn by_position(words: &[&str]) -> Option<Written> {
    let places = |word: &str| Vec::from_iter(word.chars().map(|found| found.is_ascii_digit()));
    let first = places(words.first()?);
    if !first.contains(&true) || !first.contains(&false) || words.iter().any(|word| places(word) != first) {
        return None;
    }
    let others: String = words.concat().replace(|found: char| found.is_ascii_digit(), "");
    let letter = format!("[{}]", class_of(&[&others]));
    let pattern: String = first.iter().map(|&is_digit| if is_digit { "[0-9]" } else { &letter }).collect();
    let shown = clipped(words[0], 30);
    Some((format!("/{pattern}/"), msg!("a word like {shown}", "uma palavra como {shown}")))
}

/// A whole line of several words.
pub(super) fn line(lines: &[&[&str]], most: Option<usize>) -> Written {
    let texts: Vec<String> = lines.iter().map(|words| words.join(" ")).collect();
    let longest = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
    let most = most.filter(|&most| most >= longest).unwrap_or(longest.max(5));
    let meaning = msg!("a line of up to {most} characters", "uma linha de até {most} caracteres");
    let words: Vec<&str> = lines.concat();
    if let Some(name) = name_pattern(&words) {
        return (format!("/{name}( {name})*/ length 1..{most}"), meaning);
    }
    if let Some(pattern) = cycle(lines) {
        return (pattern, meaning);
    }
    // Numbers and signs have an order among them that is not known.
    let is_prose =
        words.iter().all(|word| word.contains(char::is_alphabetic) || as_number(word).is_none() && word.len() == 1);
    if !is_prose && !texts.iter().any(|text| text.contains('\\')) {
        return choice(texts.iter().map(String::as_str));
    }
    let class = class_of(&words);
    (format!("/[{class}]( ?[{class}]){{0,{}}}/ length 1..{most}", (2 * most / 3).max(longest)), meaning)
}

/// For words that start with a capital. The few that have another inside stay as they are.
fn name_pattern(words: &[&str]) -> Option<String> {
    let is_name = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_uppercase())
            && word.chars().all(|found| found.is_ascii_alphabetic())
    };
    let unusual: BTreeSet<&str> =
        words.iter().copied().filter(|word| word.chars().skip(1).any(char::is_uppercase)).collect();
    if !words.iter().all(is_name) || 5 * unusual.len() > words.len() {
        return None;
    }
    let shortest = words.iter().map(|word| word.len()).min()?;
    let others: String = unusual.iter().map(|word| format!("|{word}")).collect();
    Some(format!("([A-Z][a-z]{{{},}}{others})", shortest - 1))
}

/// A number, and then any count of words, or of a sign and a number, as in `4 + 15 + 2`.
fn cycle(lines: &[&[&str]]) -> Option<String> {
    let numbers = |words: &[&str]| {
        let digits =
            words.iter().map(|word| word.parse::<u64>().ok().map(|_| word.len())).collect::<Option<Vec<_>>>()?;
        let zero = if words.contains(&"0") { "0|" } else { "" };
        Some(format!("({zero}[1-9][0-9]{{0,{}}})", digits.into_iter().max()? - 1))
    };
    let every = |first: usize, step: usize| {
        Vec::from_iter(lines.iter().flat_map(|line| line.iter().skip(first).step_by(step).copied()))
    };
    let fewest = lines.iter().map(|line| line.len()).min()?;
    let most = lines.iter().map(|line| line.len()).max()?;
    let signs = every(1, 2);
    if let Some(number) = numbers(&every(0, 2))
        && signs.iter().all(|sign| sign.len() == 1 && !sign.contains(char::is_alphanumeric))
        && lines.iter().all(|line| line.len() % 2 == 1)
    {
        let signs: String = signs.concat().chars().collect::<BTreeSet<_>>().into_iter().map(escaped).collect();
        return Some(format!("/{number}( [{signs}] {number}){{{},{}}}/", fewest / 2, most / 2));
    }
    let number = numbers(&every(0, usize::MAX))?;
    // They may be names out of a table, so they stay as they are.
    let phrases: BTreeSet<String> = lines.iter().map(|line| line[1..].join(" ")).collect();
    let are_words = fewest > 1 && every(1, 1).iter().all(|word| word.chars().all(char::is_alphabetic));
    are_words.then(|| format!("/{number} ({})/", Vec::from_iter(phrases).join("|")))
}
