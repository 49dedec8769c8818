//! Small edits that turn an input into one at which programs often go wrong. The caller keeps those that are valid.

use gabarito_format::Rng;

type Lines = Vec<Vec<String>>;

/// `text` after one or two edits. `constants` are numbers and characters that are worth trying, and trying beside.
pub(super) fn varied(text: &str, constants: &[String], rng: &mut Rng) -> String {
    let words = |line: &str| line.split_whitespace().map(String::from).collect();
    let mut lines: Lines = text.lines().map(words).filter(|words: &Vec<String>| !words.is_empty()).collect();
    let places: Vec<(usize, usize)> =
        (0..lines.len()).flat_map(|line| (0..lines[line].len()).map(move |word| (line, word))).collect();
    if places.is_empty() {
        return text.into();
    }
    for _ in 0..rng.size(1, 2) {
        let (line, word) = rng.pick(&places);
        let (other_line, other_word) = rng.pick(&places);
        let own = lines[line][word].clone();
        match rng.index(8) {
            0 => lines[line].reverse(),
            1 => lines[line].fill(own),
            2 | 3 => lines[line][word] = lines[other_line][other_word].clone(),
            4 => lines[line][word] = number_like(&own, rng.pick(&[0.0, 1.0, -1.0])).unwrap_or(own),
            5 => lines[line][word] = own.parse().ok().and_then(|value: f64| number_like(&own, -value)).unwrap_or(own),
            _ => lines[line][word] = near_constant(&own, constants, rng).unwrap_or(own),
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// `value` with as many decimals as the number `model` has.
fn number_like(model: &str, value: f64) -> Option<String> {
    model.parse::<f64>().ok()?;
    let places = model.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // Adding zero turns a negative zero into a plain one.
    Some(format!("{:.places$}", value + 0.0))
}

/// The word with a constant in its place, or in the place of one of its characters.
fn near_constant(word: &str, constants: &[String], rng: &mut Rng) -> Option<String> {
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let alike: Vec<&String> = constants.iter().filter(|constant| is_number(constant) == is_number(word)).collect();
    let constant = alike.get(rng.index(alike.len()))?;
    let step = rng.pick(&[0, 0, 1, -1]);
    if let Ok(value) = constant.parse::<f64>() {
        return number_like(word, value + f64::from(step));
    }
    let mut characters: Vec<char> = word.chars().collect();
    let at = rng.index(characters.len());
    characters[at] = char::from_u32(u32::from(constant.chars().next()?).checked_add_signed(step)?)?;
    Some(characters.into_iter().collect())
}
