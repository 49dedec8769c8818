//! Tying the fields of a shape to the values that the statement names.
//!
//! Both come in the order of the input, but either may lack some of the other's. So they are aligned as two texts are
//! in a diff, and a pair is allowed only if every example keeps to the value's bounds.

use std::collections::{BTreeMap, BTreeSet};

use super::bounds::{Value, numeric};
use super::reading::Notes;
use super::shape::{Count, Field, Part};
use super::stated::Stated;

/// More of either than this is no input that a statement names.
const MAX_ALIGNED: usize = 40;

/// What the examples show of a field.
struct Seen {
    field: Field,
    is_size: bool,
    /// Whether it is a list, or is in a repeat.
    is_many: bool,
    /// The least and the greatest, if all are numbers.
    numbers: Option<(f64, f64)>,
    lengths: (f64, f64),
}

pub(super) struct Naming<'a> {
    pub values: BTreeMap<Field, &'a Value>,
    /// How much of the statement the shape leaves unexplained, in the search's units.
    pub misfit: u32,
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

fn add_fields(parts: &[Part], is_repeated: bool, fields: &mut Vec<(Field, bool)>) {
    for part in parts {
        match part {
            Part::Line(singles, list) => {
                fields.extend(singles.iter().map(|&field| (field, is_repeated)));
                fields.extend(list.map(|(field, _)| (field, true)));
            }
            Part::Text(field) => fields.push((*field, is_repeated)),
            Part::Menu(_) => {}
            Part::Repeat(_, _, body) => add_fields(body, true, fields),
        }
    }
}

fn seen(parts: &[Part], notes: &Notes<'_>) -> Vec<Seen> {
    let sizes: BTreeSet<Field> = parts.iter().flat_map(Part::counts).flat_map(Count::fields).collect();
    let mut fields = Vec::new();
    add_fields(parts, false, &mut fields);
    let of_field = |(field, is_many)| {
        let numbers: Option<Vec<f64>> = notes.words(field).map(super::column::as_number).collect();
        let lengths = extremes(notes.words(field).map(|word| word.chars().count() as f64));
        Seen {
            field,
            is_size: sizes.contains(&field),
            is_many,
            numbers: numbers.map(|all| extremes(all.into_iter())),
            lengths,
        }
    };
    fields.into_iter().take(MAX_ALIGNED).map(of_field).collect()
}

/// What a perfect pair with this value is worth.
fn worth(value: &Value) -> i32 {
    let own = match (&value.name, value.has_bounds()) {
        // A phrase, as in `1 ≤ each value ≤ 9`, is taken for two names.
        (Some(name), _) if !name.is_symbol() && name.stem.len() > 3 => 4,
        (Some(_), true) => 16,
        (Some(_), false) => 10,
        (None, _) => 8,
    };
    own + 12 * i32::from(value.is_count)
}

/// `None` if the examples rule the pair out.
fn score(seen: &Seen, value: &Value, has_layout: bool) -> Option<i32> {
    let (low, high) = (numeric(&value.lows), numeric(&value.highs));
    let holds = |(least, most): (f64, f64)| {
        low.is_none_or(|(low, _)| least >= low) && high.is_none_or(|(high, _)| most <= high)
    };
    let fits = match seen.numbers {
        _ if value.is_length => !seen.is_size && (holds(seen.lengths) || seen.numbers.is_some() && low.is_none()),
        Some(numbers) => holds(numbers),
        None => !value.has_bounds() && !value.is_count,
    };
    let doubts = [
        (value.is_count && !seen.is_size, 14),
        (seen.is_size && !value.is_count, if has_layout { 8 } else { 0 }),
        (value.is_indexed() && !seen.is_many, 8),
        (value.is_indexed() && seen.is_size, 4),
        (has_layout && !value.is_indexed() && seen.is_many, 6),
        (value.is_length && seen.numbers.is_some(), 4),
    ];
    let doubt: i32 = doubts.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum();
    fits.then(|| (worth(value) - doubt).max(1))
}

/// The pairs, in order on both sides, whose scores add up to the most. Of equals, the earliest.
fn aligned(scores: &[Vec<Option<i32>>], values: usize) -> Vec<(usize, usize)> {
    let fields = scores.len();
    let mut best = vec![vec![0; values + 1]; fields + 1];
    let paired =
        |best: &[Vec<i32>], field: usize, value: usize| Some(scores[field][value]? + best[field + 1][value + 1]);
    for field in (0..fields).rev() {
        for value in (0..values).rev() {
            let skipping = best[field + 1][value].max(best[field][value + 1]);
            best[field][value] = skipping.max(paired(&best, field, value).unwrap_or(0));
        }
    }
    let mut pairs = Vec::new();
    let (mut field, mut value) = (0, 0);
    while field < fields && value < values {
        if paired(&best, field, value) == Some(best[field][value]) {
            pairs.push((field, value));
            (field, value) = (field + 1, value + 1);
        } else if best[field][value + 1] == best[field][value] {
            value += 1;
        } else {
            field += 1;
        }
    }
    pairs
}

impl<'a> Naming<'a> {
    pub fn of(parts: &[Part], notes: &Notes<'_>, stated: &'a Stated) -> Self {
        let fields = seen(parts, notes);
        let values = &stated.values[..stated.values.len().min(MAX_ALIGNED)];
        let scores_of = |seen| values.iter().map(|value| score(seen, value, stated.has_layout)).collect();
        let scores: Vec<Vec<Option<i32>>> = fields.iter().map(scores_of).collect();
        let mut pairs: BTreeMap<usize, usize> = aligned(&scores, values.len()).into_iter().collect();
        let earned: i32 = pairs.iter().filter_map(|(&field, &value)| scores[field][value]).sum();
        let unnamed = if stated.has_layout { 6 * (fields.len() - pairs.len()) as i32 } else { 0 };
        let misfit = values.iter().map(worth).sum::<i32>() - earned + unnamed;

        for field in 0..fields.len() {
            let fits = |value: &usize| scores[field][*value].is_some() && values[*value].has_bounds();
            // A sentence may name its values out of order.
            let unused = (0..values.len()).filter(fits).find(|value| !pairs.values().any(|used| used == value));
            // "Two integers from 1 to 9" bounds both, and so does `x_i`.
            let is_plural = |value: &usize| {
                values[*value].name.is_none() && !values[*value].is_length || values[*value].is_indexed()
            };
            let before = field.checked_sub(1).filter(|&before| !fields[before].is_size && !fields[field].is_size);
            let shared = before.and_then(|before| pairs.get(&before).copied()).filter(fits).filter(is_plural);
            if let Some(value) = shared.or(unused.filter(|_| !stated.has_layout)) {
                pairs.entry(field).or_insert(value);
            }
        }
        let values = pairs.into_iter().map(|(field, value)| (fields[field].field, &values[value])).collect();
        Self { values, misfit: misfit.unsigned_abs() }
    }
}
