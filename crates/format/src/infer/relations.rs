//! Properties that all the examples share. Each is kept only if chance is an unlikely reason for it.

use std::collections::{BTreeMap, BTreeSet};

use super::column::round_up;
use super::reading::{Notes, Sighting};
use super::shape::Field;

const UNLIKELY: f64 = 0.05;

fn integers(sighting: &Sighting<'_>) -> Option<Vec<i64>> {
    sighting.words.iter().map(|word| word.parse().ok()).collect()
}

/// A field's lists; or, for a single value in a repeat, its values in each run of that repeat.
pub(super) fn lists(notes: &Notes<'_>, field: Field, is_list: bool) -> Option<Vec<Vec<i64>>> {
    let mut lists: BTreeMap<usize, Vec<i64>> = BTreeMap::new();
    for (nth, sighting) in notes.seen(field).iter().enumerate() {
        lists.entry(if is_list { nth } else { sighting.group }).or_default().extend(integers(sighting)?);
    }
    Some(lists.into_values().collect())
}

pub(super) fn is_sorted(lists: &[Vec<i64>]) -> bool {
    let chance = |list: &Vec<i64>| {
        (1..=list.iter().collect::<BTreeSet<_>>().len().min(20)).map(|count| 1.0 / count as f64).product::<f64>()
    };
    // Whoever writes one example by hand often counts upwards.
    let needed = if lists.len() == 1 { UNLIKELY / 100.0 } else { UNLIKELY / 5.0 };
    lists.iter().all(|list| list.is_sorted()) && lists.iter().map(chance).product::<f64>() < needed
}

pub(super) fn is_distinct(lists: &[Vec<i64>]) -> bool {
    let chance = |list: &Vec<i64>| {
        let span = list
            .iter()
            .max()
            .zip(list.iter().min())
            .map_or(1.0, |(most, least)| most.abs_diff(*least) as f64 + 1.0)
            .max(10.0);
        (0..list.len()).map(|taken| 1.0 - taken as f64 / span).product::<f64>()
    };
    has_no_repeats(lists) && lists.iter().map(chance).product::<f64>() < UNLIKELY
}

pub(super) fn has_no_repeats(lists: &[Vec<i64>]) -> bool {
    lists.iter().all(|list| list.iter().collect::<BTreeSet<_>>().len() == list.len())
}

/// The lowest value, 0 or 1, if all of `field` lies among the first `size` values from there.
pub(super) fn within(notes: &Notes<'_>, field: Field, size: Field, is_endpoint: bool) -> Option<i64> {
    let mut pairs = Vec::new();
    for sighting in notes.seen(field) {
        let size = (*sighting.values.get(size)?)?;
        pairs.extend(integers(sighting)?.into_iter().map(|value| (value, size)));
    }
    let first = i64::from(pairs.iter().all(|(value, _)| *value > 0));
    let range = round_up(2.0 * pairs.iter().map(|(value, _)| *value).max()? as f64);
    let chance: f64 = pairs.iter().map(|(_, size)| (*size as f64 / range).min(1.0)).product();
    (pairs.iter().all(|(value, size)| *value >= first && value - first < *size)
        && chance < if is_endpoint { 0.5 } else { UNLIKELY })
    .then_some(first)
}

/// Whether `later` is never less than `earlier`, of the same line.
pub(super) fn is_at_least(notes: &Notes<'_>, later: Field, earlier: Field) -> bool {
    let order = |sighting: &Sighting<'_>| Some(sighting.values[later]?.cmp(&sighting.values[earlier]?));
    let orders: Option<Vec<_>> = notes.seen(later).iter().map(order).collect();
    orders.is_some_and(|orders| {
        orders.iter().all(|order| order.is_ge()) && orders.iter().filter(|order| order.is_gt()).count() >= 5
    })
}

/// Whether every word of `field` is as long as `size` says.
pub(super) fn has_length(notes: &Notes<'_>, field: Field, size: Field) -> bool {
    let fits = |sighting: &Sighting<'_>| {
        sighting.words.iter().all(|word| sighting.values.get(size) == Some(&Some(word.chars().count() as i64)))
    };
    notes.seen(field).iter().all(fits) && notes.words(field).any(|word| word.len() > 1)
}

/// Whether the words of two fields are equally long, and not always by the same length.
pub(super) fn has_equal_lengths(notes: &Notes<'_>, field: Field, other: Field) -> bool {
    let lengths = |field| notes.words(field).map(str::len).collect::<Vec<_>>();
    lengths(field) == lengths(other) && lengths(field).iter().collect::<BTreeSet<_>>().len() >= 3
}
