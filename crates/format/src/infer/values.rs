//! Writing each field's values as an `input.format` does, and in words.

use std::collections::{BTreeMap, BTreeSet};

use gabarito_message::{Message, clipped, msg};

use super::bounds::{End, Value, numeric};
use super::chains::Term;
use super::column::Numbers;
use super::naming::Naming;
use super::ranges::{self, Range, Stretch};
use super::reading::{Notes, Sighting};
use super::relations as is;
use super::shape::{Count, Field, Part};
use super::stated::Stated;
use super::texts::{self, Lengths, Written};

/// What a draft takes on trust. Where one fails, the next asks for less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boldness {
    Plain,
    Properties,
    Graphs,
    ConnectedGraphs,
}

/// Where a field stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Alone,
    InRepeat,
    List,
}

pub(super) struct Values<'a> {
    pub notes: &'a Notes<'a>,
    pub stated: &'a Stated,
    pub boldness: Boldness,
    naming: Naming<'a>,
    stretch: Option<Stretch>,
    sizes: BTreeSet<Field>,
    /// The greatest value of each size so far.
    largest: BTreeMap<Field, f64>,
    /// Their names in the format.
    pub names: BTreeMap<Field, String>,
    /// The single values that can be named here.
    pub scope: Vec<Field>,
    /// Whether any bound came from the examples alone.
    pub has_guessed_bounds: bool,
    /// The statement's names for the values that were stretched, if any was.
    pub stretched: Option<Vec<String>>,
}

fn with_words((value, meaning): Written, word: &str, words: &Message) -> Written {
    (value + word, Message::new(|locale| [meaning.get(locale), words.get(locale)].concat()))
}

impl<'a> Values<'a> {
    pub fn new(
        parts: &[Part],
        notes: &'a Notes<'a>,
        stated: &'a Stated,
        boldness: Boldness,
        stretch: Option<Stretch>,
    ) -> Self {
        let mut sizes: BTreeSet<Field> = parts.iter().flat_map(Part::counts).flat_map(Count::fields).collect();
        for &field in notes.sightings.keys() {
            let lengths = notes.sightings.keys().filter(|&&size| size < field && is::has_length(notes, field, size));
            sizes.extend(lengths.max());
        }
        Self {
            notes,
            stated,
            boldness,
            naming: Naming::of(parts, notes, stated),
            stretch,
            sizes,
            largest: BTreeMap::new(),
            names: BTreeMap::new(),
            scope: Vec::new(),
            has_guessed_bounds: false,
            stretched: None,
        }
    }

    fn stated_value(&self, field: Field) -> Option<&'a Value> {
        self.naming.values.get(&field).copied()
    }

    /// What the statement calls it.
    pub fn stated_name(&self, field: Field) -> Option<&'a str> {
        Some(&self.stated_value(field)?.name.as_ref()?.stem)
    }

    /// Whether the statement bounds one field by the other, which the edges of a random graph would not keep to.
    pub fn are_ordered(&self, low: Field, high: Field) -> bool {
        let (Some(low), Some(high)) = (self.stated_name(low), self.stated_value(high)) else { return false };
        high.lows.iter().any(|end| end.term.name().is_some_and(|name| name.stem == low))
    }

    /// Gives a single value a name in the format, and brings it into scope.
    pub fn declare(&mut self, field: Field) -> String {
        const KEYWORDS: [&str; 14] =
            ["or", "if", "as", "and", "end", "min", "max", "len", "sum", "tree", "from", "else", "graph", "draft"];
        let is_free = |name: &String| {
            let is_plain = name.len() < 6 && name.chars().all(|found| found.is_ascii_alphanumeric());
            is_plain && !KEYWORDS.contains(&name.as_str()) && !self.names.values().any(|known| known == name)
        };
        let usual = if self.sizes.contains(&field) { "nmkqtpr" } else { "abcdefghuvwxyz" }.chars().map(String::from);
        let mut unstated = usual.filter(|name| !self.stated.values.iter().any(|value| value.is_called(name)));
        let own = self.stated_name(field).map(str::to_lowercase).filter(is_free);
        let name = own.or_else(|| unstated.find(is_free)).unwrap_or(format!("x{field}"));
        self.names.insert(field, name.clone());
        self.scope.push(field);
        name
    }

    /// A formula of the format, with the names spelt as the statement spells them.
    pub fn shown(&self, formula: &str) -> String {
        let spelt = |piece: &str| {
            let name = piece.trim_end_matches(|found: char| !found.is_alphanumeric());
            let field = self.names.iter().find(|(_, known)| *known == name).map(|(field, _)| *field);
            let stated = field.and_then(|field| self.stated_name(field)).filter(|own| own.eq_ignore_ascii_case(name));
            format!("{}{}", stated.unwrap_or(name), &piece[name.len()..])
        };
        formula.split_inclusive(|found: char| !found.is_alphanumeric()).map(spelt).collect()
    }

    pub fn count(&self, count: Count) -> String {
        let name = |field| &self.names[&field];
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Plus(field, 0) => name(field).clone(),
            Count::Plus(field, more) => format!("{}{more:+}", name(field)),
            Count::Twice(field) => format!("2*{}", name(field)),
            Count::Power(field) => format!("2^{}", name(field)),
            Count::Product(a, b) => format!("{}*{}", name(a), name(b)),
            Count::Sum(a, b) => format!("{}+{}", name(a), name(b)),
        }
    }

    /// `before` is the value before it on its line.
    pub fn of_field(&mut self, field: Field, place: Place, before: Option<Field>) -> Written {
        let words = Vec::from_iter(self.notes.words(field));
        if let Some(length) = self.length_of(field, &words) {
            let class = texts::alphabet(&words, &self.stated.lists);
            let (shown, count) = (clipped(&class.replace('\\', ""), 30), self.shown(&length));
            let meaning =
                msg!("a word of {count} characters among {shown}", "uma palavra de {count} caracteres entre {shown}");
            return (format!("/[{class}]{{{length}}}/"), meaning);
        }
        let is_open = !self.sizes.contains(&field) && self.stated_value(field).is_none_or(|value| !value.has_bounds());
        let has_all = |numbers: &&Vec<String>| words.iter().all(|word| numbers.iter().any(|number| number == word));
        if is_open
            && self.boldness >= Boldness::Properties
            && let Some(numbers) = self.stated.alternatives.iter().find(has_all)
        {
            return texts::choice(numbers.iter().map(String::as_str));
        }
        let is_text = self.stated_value(field).is_some_and(|value| value.is_length && !value.lows.is_empty());
        match Numbers::of(&words).filter(|_| !is_text) {
            Some(seen) => self.of_numbers(field, seen, place, before),
            None => self.of_words(field, &words, place),
        }
    }

    /// The value at `column` of these lines of a menu.
    pub fn of_column(&mut self, lines: &[&Sighting<'_>], column: usize) -> Written {
        let words = &Vec::from_iter(lines.iter().map(|line| line.words[column]));
        self.has_guessed_bounds = true;
        let Some(seen) = Numbers::of(words) else {
            let lists = &self.stated.lists;
            return texts::as_choice(words, lists).unwrap_or_else(|| texts::word(words, lists, (None, None)));
        };
        let Range { low, high, .. } = Range::near(seen, false);
        let high = self.bound_of_column(lines, column).unwrap_or(high.to_string());
        let low = low.to_string();
        (ranges::written(&low, &high, seen), ranges::meaning(&low, &self.shown(&high), seen))
    }

    /// An earlier value that the statement gives as a bound, and that this column never passes.
    fn bound_of_column(&self, lines: &[&Sighting<'_>], column: usize) -> Option<String> {
        let is_bound = |field: &&Field| {
            let mut highs = self.stated.values.iter().flat_map(|value| &value.highs);
            highs.any(|end| end.term.name().is_some_and(|name| Some(&*name.stem) == self.stated_name(**field)))
        };
        let holds = |field: &&Field| {
            lines.iter().all(|line| line.words[column].parse().is_ok_and(|own| Some(own) <= line.values[**field]))
        };
        self.scope.iter().filter(is_bound).find(holds).map(|field| self.names[field].clone())
    }

    pub fn of_line(&mut self, field: Field) -> Written {
        let lines: Vec<&[&str]> = self.notes.seen(field).iter().map(|line| line.words).collect();
        let (_, most) = self.lengths(field);
        self.has_guessed_bounds |= most.is_none();
        texts::line(&lines, most)
    }

    /// The earlier value that is the length of this word.
    fn length_of(&self, field: Field, words: &[&str]) -> Option<String> {
        let is_word = words.iter().any(|word| word.len() > 3 || word.parse::<u8>().is_err());
        if self.sizes.contains(&field) || !is_word {
            return None;
        }
        if let Some(size) = self.scope.iter().rev().find(|&&size| is::has_length(self.notes, field, size)) {
            return Some(self.names[size].clone());
        }
        let is_twin = |other: &&Field| {
            let is_text = Numbers::of(&Vec::from_iter(self.notes.words(**other))).is_none();
            self.boldness >= Boldness::Properties && is_text && is::has_equal_lengths(self.notes, field, **other)
        };
        self.scope.iter().find(is_twin).map(|other| format!("len({})", self.names[other]))
    }

    fn lengths(&self, field: Field) -> Lengths {
        let Some(value) = self.stated_value(field).filter(|value| value.is_length) else { return (None, None) };
        let end =
            |ends, direction: f64| numeric(ends).map(|(end, gap)| (end + direction * gap as f64).min(1e6) as usize);
        (end(&value.lows, 1.0), end(&value.highs, -1.0))
    }

    fn of_words(&mut self, field: Field, words: &[&str], place: Place) -> Written {
        let (lists, lengths) = (&self.stated.lists, self.lengths(field));
        if lengths.1.is_none() {
            if let Some(numeral) = texts::as_numeral(words) {
                return numeral;
            }
            if let Some(choice) = texts::as_choice(words, lists).filter(|_| texts::as_code(words).is_none()) {
                return choice;
            }
            self.has_guessed_bounds = true;
        }
        let written = texts::as_code(words).unwrap_or_else(|| texts::word(words, lists, lengths));
        let is_distinct = self.stated.says_distinct && place != Place::Alone && self.boldness >= Boldness::Properties;
        if is_distinct { with_words(written, " distinct everywhere", &all_different()) } else { written }
    }

    /// The formula of an end that names an earlier value, if every example keeps to it.
    fn named_end(&self, field: Field, end: &End, direction: i64) -> Option<String> {
        let Term::Linear { factor, name, offset } = &end.term else { return None };
        let is_it = |other: &Field| self.stated_value(*other).is_some_and(|value| value.is_called(&name.key()));
        let other = self.scope.iter().copied().find(is_it)?;
        let offset = offset + direction * end.gap;
        if name.is_length {
            // Whether the examples keep to it shows when the draft is tried.
            let is_word = Numbers::of(&Vec::from_iter(self.notes.words(other))).is_none();
            let length = self.count(Count::Plus(other, offset)).replacen(
                &self.names[&other],
                &format!("len({})", self.names[&other]),
                1,
            );
            return (is_word && *factor == 1 && self.boldness >= Boldness::Properties).then_some(length);
        }
        let holds = |sighting: &Sighting<'_>| {
            let bound =
                sighting.values[other].map(|bound| i128::from(bound) * i128::from(*factor) + i128::from(offset));
            let is_inside = |(value, bound): (i128, i128)| (value - bound) * i128::from(direction) >= 0;
            sighting.words.iter().all(|word| word.parse().ok().zip(bound).is_some_and(is_inside))
        };
        let formula = self.count(Count::Plus(other, offset));
        let formula = if *factor == 1 { formula } else { format!("{factor}*{formula}") };
        self.notes.seen(field).iter().all(holds).then_some(formula)
    }

    fn of_numbers(&mut self, field: Field, seen: Numbers, place: Place, before: Option<Field>) -> Written {
        let (is_size, value) = (self.sizes.contains(&field), self.stated_value(field));
        let is_bold = self.boldness >= Boldness::Properties && !is_size;
        let mut range = Range::near(seen, is_size).stated(value, self.stated.least, seen, is_size);
        let named = |ends: &[End], direction| ends.iter().find_map(|end| self.named_end(field, end, direction));
        let mut named_low = value.and_then(|value| named(&value.lows, 1));
        let mut named_high = value.and_then(|value| named(&value.highs, -1));
        let is_free = named_low.is_none() && named_high.is_none() && !range.is_high_stated;
        self.has_guessed_bounds |= is_free;
        let may_be_position = seen.most > 2.0 && value.is_none_or(|value| !value.has_bounds());
        if is_bold
            && is_free
            && may_be_position
            && let Some((size, first)) = self.size_that_holds(field)
        {
            range.low = first as f64;
            named_high = Some(self.count(Count::Plus(size, first - 1)));
        }
        if let Some(earlier) = before.filter(|&earlier| is_bold && is::is_at_least(self.notes, field, earlier)) {
            named_low.get_or_insert(self.names[&earlier].clone());
        }
        let lists = is::lists(self.notes, field, place == Place::List).filter(|_| is_bold && place != Place::Alone);
        let is_distinct =
            lists.as_ref().is_some_and(|lists| self.makes_distinct(lists, &mut range, named_high.is_some()));
        if !is_size && named_low.is_none() && named_high.is_none() {
            self.apply_stretch(field, &mut range);
        }
        if is_size {
            self.largest.insert(field, range.high);
        }
        let low = match named_low {
            Some(named) if range.is_low_stated && !self.starts_within(&named, range.low) => {
                format!("max({named},{})", range.low)
            }
            Some(named) => named,
            None => range.low.to_string(),
        };
        let high = match named_high {
            Some(named) if value.is_some_and(|value| has_own_limit(value, range.high, &self.stated.values)) => {
                format!("min({named},{})", range.high)
            }
            Some(named) => named,
            None if !range.is_high_stated && low.parse::<f64>().is_err() => format!("max({low},{})", range.high),
            None => range.high.to_string(),
        };
        let mut written =
            (ranges::written(&low, &high, seen), ranges::meaning(&self.shown(&low), &self.shown(&high), seen));
        if is_distinct {
            written = with_words(written, " distinct", &all_different());
        }
        if lists.is_some_and(|lists| is::is_sorted(&lists)) {
            written = with_words(written, " sorted", &msg!(", in order", ", em ordem"));
        }
        written
    }

    /// Whether the value of this name is never below `low`, which then need not be said again.
    fn starts_within(&self, formula: &str, low: f64) -> bool {
        let name = formula.strip_suffix("+1").unwrap_or(formula);
        let value = self.stated.values.iter().find(|value| value.is_called(name));
        value.and_then(|value| numeric(&value.lows)).is_some_and(|(own, _)| own + f64::from(name != formula) >= low)
    }

    fn size_that_holds(&self, field: Field) -> Option<(Field, i64)> {
        let mut sizes = self.scope.iter().copied().filter(|size| self.sizes.contains(size));
        sizes.find_map(|size| Some((size, is::within(self.notes, field, size, false)?)))
    }

    /// Whether the values are taken to be all different. A guess must leave room for as many as the statement allows.
    fn makes_distinct(&self, lists: &[Vec<i64>], range: &mut Range, has_named_high: bool) -> bool {
        let is_stated = self.stated.says_distinct && is::has_no_repeats(lists);
        let is_rising = is::is_sorted(lists) && is::has_no_repeats(lists);
        if !is_stated && !is_rising && !is::is_distinct(lists) {
            return false;
        }
        let needed = self.largest.values().copied().fold(0.0, f64::max);
        if !range.is_high_stated {
            range.high = range.high.max(super::column::round_up(range.low + 2.0 * needed));
        }
        is_stated || has_named_high || range.high - range.low >= needed
    }

    fn apply_stretch(&mut self, field: Field, range: &mut Range) {
        if self.stretch.is_some_and(|stretch| range.stretch(stretch)) {
            let name = self.stated_name(field).map(String::from);
            self.stretched.get_or_insert_default().extend(name);
        }
    }

    /// What the statement requires of a single value, besides its bounds, if every example keeps to it.
    pub fn conditions(&self, field: Field) -> Vec<Written> {
        let Some(value) = self.stated_value(field).filter(|_| self.boldness >= Boldness::Properties) else {
            return Vec::new();
        };
        let always = |holds: &dyn Fn(i64, &Sighting<'_>) -> bool| {
            self.notes.seen(field).iter().all(|sighting| sighting.values[field].is_some_and(|own| holds(own, sighting)))
        };
        let (name, shown) = (&self.names[&field], self.shown(&self.names[&field]));
        let mut conditions = Vec::new();
        if let Some(remainder) = value.remainder.filter(|&remainder| always(&|own, _| own.rem_euclid(2) == remainder)) {
            let meaning = if remainder == 1 {
                msg!("{shown} is odd", "{shown} é ímpar")
            } else {
                msg!("{shown} is even", "{shown} é par")
            };
            conditions.push((format!("{name} % 2 == {remainder}"), meaning));
        }
        for &other in self.scope.iter().filter(|&&other| other < field) {
            let is_named =
                value.differs_from.iter().any(|key| self.stated_value(other).is_some_and(|value| value.is_called(key)));
            if is_named && always(&|own, sighting| sighting.values[other].is_some_and(|other| other != own)) {
                let (other, other_shown) = (&self.names[&other], self.shown(&self.names[&other]));
                let meaning = msg!("{shown} is not {other_shown}", "{shown} é diferente de {other_shown}");
                conditions.push((format!("{name} != {other}"), meaning));
            }
        }
        conditions
    }
}

/// Whether its greatest number is less than that of the value which it names, as in `K ≤ min(N, 50)`.
fn has_own_limit(value: &Value, high: f64, all: &[Value]) -> bool {
    let named = value.highs.iter().filter_map(|end| {
        let Term::Linear { factor, name, offset } = &end.term else { return None };
        let (most, gap) = numeric(&all.iter().find(|other| other.is_called(&name.key()))?.highs)?;
        Some(most * *factor as f64 + (offset - gap - end.gap) as f64)
    });
    numeric(&value.highs).is_some() && named.reduce(f64::min).is_none_or(|named| high < named)
}

fn all_different() -> Message {
    msg!(", all different", ", todos diferentes")
}
