//! A textbook ShellSort of each whole class.

use std::cmp::Ordering;

use gabarito_message::{Locale, clipped, tr};
use gabarito_solve::camisetas::{Input, Options, Shirt};
use gabarito_solve::shellsort::{self, Gaps, Step};
use serde_json::{Value, json};

use super::{Explanation, MOST_STEPS, MOST_TEXT_STEPS, first_rows, summary_notice};
use crate::terminal::{filled, padded};

/// Plain insertion sort is quadratic, so it is counted only up to this many pairs of shirts.
const MOST_INSERTION_PAIRS: usize = 25_000_000;

pub struct Sorting<'a> {
    classes: Vec<Vec<Shirt<'a>>>,
    options: Options,
    /// Each gap sequence's cost over all classes, then insertion sort's.
    costs: Vec<(&'static str, Cost)>,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    comparisons: usize,
    moves: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Colour,
    Size,
    Name,
    Tie,
}

/// A step of one class, with the shirts in their order after it.
enum Event<'a> {
    Pass(usize),
    Compare { left: usize, right: usize, key: Key, moved: bool },
    PassDone(usize, Cost),
    Sorted(&'a [usize]),
}

impl<'a> Sorting<'a> {
    pub fn new(input: &Input<'a>, options: &Options) -> Self {
        Self::of_classes(input.classes().map(Iterator::collect).collect(), options)
    }

    fn of_classes(classes: Vec<Vec<Shirt<'a>>>, options: &Options) -> Self {
        let mut sorting = Self { classes, options: options.clone(), costs: Vec::new() };
        let pairs: usize = sorting.classes.iter().map(|class| class.len() * class.len() / 2).sum();
        let sequences = Gaps::ALL
            .iter()
            .map(|&gaps| (gaps.name(), Some(gaps)))
            .chain((pairs <= MOST_INSERTION_PAIRS).then_some(("insertion", None)));
        let ranks: Vec<Vec<usize>> = sorting.classes.iter().map(|class| sorting.ranks(class)).collect();
        for (name, gaps) in sequences {
            let mut cost = Cost::default();
            for mut ranks in ranks.clone() {
                let gaps: Vec<usize> = gaps.into_iter().flat_map(|gaps| gaps.below(ranks.len())).collect();
                shellsort::sort_by_observed(&mut ranks, gaps, usize::cmp, |step| cost.count(step));
            }
            sorting.costs.push((name, cost));
        }
        sorting
    }

    fn compare(&self, a: &Shirt<'_>, b: &Shirt<'_>) -> (Ordering, Key) {
        match (a.colour.cmp(&b.colour), a.size.cmp(&b.size)) {
            (Ordering::Equal, Ordering::Equal) if a.name == b.name => (Ordering::Equal, Key::Tie),
            (Ordering::Equal, Ordering::Equal) => (self.options.names.compare(a.name, b.name), Key::Name),
            (Ordering::Equal, order) => (order, Key::Size),
            (order, _) => (order, Key::Colour),
        }
    }

    /// Numbers that order as the shirts do, and are much quicker to compare.
    fn ranks(&self, class: &[Shirt<'_>]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..class.len()).collect();
        shellsort::sort_by(&mut order, Gaps::Ciura.below(class.len()), |&a, &b| self.compare(&class[a], &class[b]).0);
        let mut ranks = vec![0; class.len()];
        for pair in order.windows(2) {
            ranks[pair[1]] = ranks[pair[0]] + usize::from(class[pair[0]] != class[pair[1]]);
        }
        ranks
    }

    fn chosen(&self) -> Cost {
        self.costs.iter().find(|(name, _)| *name == self.options.gaps.name()).map(|(_, cost)| *cost).unwrap_or_default()
    }

    /// Sorts one class, telling `listen` each event and the order of the shirts before it.
    fn replay(&self, class: &[Shirt<'_>], mut listen: impl FnMut(Event<'_>, &[usize])) {
        let mut sorted: Vec<usize> = (0..class.len()).collect();
        let (mut order, mut pass) = (sorted.clone(), None::<(usize, Cost)>);
        let compare = |&a: &usize, &b: &usize| self.compare(&class[a], &class[b]).0;
        shellsort::sort_by_observed(&mut sorted, self.options.gaps.below(class.len()), compare, |step| match step {
            Step::Pass(gap) => {
                if let Some((gap, cost)) = pass.replace((gap, Cost::default())) {
                    listen(Event::PassDone(gap, cost), &order);
                }
                listen(Event::Pass(gap), &order);
            }
            Step::Compare { left, right, moved } => {
                listen(
                    Event::Compare {
                        left,
                        right,
                        key: self.compare(&class[order[left]], &class[order[right]]).1,
                        moved,
                    },
                    &order,
                );
                pass.iter_mut().for_each(|(_, cost)| cost.count(step));
                if moved {
                    order.swap(left, right);
                }
            }
        });
        if let Some((gap, cost)) = pass {
            listen(Event::PassDone(gap, cost), &order);
        }
        listen(Event::Sorted(&sorted), &order);
    }
}

impl Cost {
    fn count(&mut self, step: Step) {
        if let Step::Compare { moved, .. } = step {
            self.comparisons += 1;
            self.moves += usize::from(moved);
        }
    }
}

impl Explanation for Sorting<'_> {
    fn add_choices(&self, page: &mut Value) {
        /// Past this many comparisons, a page has the steps of only one gap sequence.
        const MOST_FOR_CHOICE: usize = 10_000;
        let run = |&gaps: &Gaps| {
            let mut options = self.options.clone();
            options.gaps = gaps;
            json!({"gaps": gaps.name(), "steps": Self { classes: self.classes.clone(), options, costs: self.costs.clone() }.json()["steps"].take()})
        };
        page["others"] = Gaps::ALL
            .iter()
            .filter(|&&gaps| gaps != self.options.gaps && self.chosen().comparisons <= MOST_FOR_CHOICE)
            .map(run)
            .collect();
        let costs = |class: &Vec<Shirt<'_>>| {
            Sorting::of_classes(vec![class.clone()], &self.options)
                .costs
                .iter()
                .map(|(name, cost)| json!([name, cost.comparisons, cost.moves]))
                .collect::<Value>()
        };
        page["costs"] = self.classes.iter().map(costs).collect();
    }

    fn json(&self) -> Value {
        let total = self.chosen();
        let summarised = total.comparisons > MOST_STEPS;
        let (mut steps, mut answer) = (Vec::new(), Vec::new());
        for (index, class) in self.classes.iter().enumerate() {
            steps.push(json!({"kind": "class", "class": index}));
            self.replay(class, |event, order| match event {
                Event::Pass(gap) if !summarised => steps.push(json!({"kind": "gap", "gap": gap})),
                Event::Compare { left, right, key, moved } if !summarised => {
                    let key = ["colour", "size", "name", "tie"][key as usize];
                    steps.push(json!({"kind": "compare", "left": left, "right": right, "key": key, "moved": moved}));
                }
                Event::PassDone(gap, cost) if summarised => {
                    steps.push(json!({"kind": "pass", "gap": gap, "comparisons": cost.comparisons, "moves": cost.moves, "order": order}));
                }
                Event::Sorted(sorted) => {
                    steps.push(json!({"kind": "sorted", "class": index}));
                    answer.push(sorted.iter().map(|&shirt| class[shirt].to_string()).collect::<Vec<_>>());
                }
                _ => {}
            });
        }
        let shirt = |shirt: &Shirt<'_>| json!({"name": shirt.name, "colour": shirt.colour.to_string(), "size": shirt.size.to_string()});
        let classes: Vec<Vec<Value>> = self.classes.iter().map(|class| class.iter().map(shirt).collect()).collect();
        let costs: Vec<Value> = self
            .costs
            .iter()
            .map(|(name, cost)| json!({"gaps": name, "comparisons": cost.comparisons, "moves": cost.moves}))
            .collect();
        json!({
            "classes": classes, "gaps": self.options.gaps.name(), "summarised": summarised, "steps": steps, "answer": answer,
            "comparisons": total.comparisons, "moves": total.moves, "sequences": costs,
        })
    }

    fn text(&self, locale: Locale) -> String {
        let summarised = self.chosen().comparisons > MOST_TEXT_STEPS;
        let mut text = filled(&tr!(
            locale,
            "ShellSort with --gaps {}. Each row compares two shirts one gap apart, and ends with the running counts of comparisons and moves.\n",
            "ShellSort com --gaps {}. Cada linha compara duas camisetas a um salto de distância e termina com o total de comparações e de trocas.\n",
            self.options.gaps.name()
        ));
        if summarised {
            text += &summary_notice(locale, &tr!(locale, "pass", "passada"));
        }
        let (mut rows, mut running) = (Vec::new(), Cost::default());
        for (number, class) in (1..).zip(&self.classes) {
            rows.push(tr!(locale, "\nClass {number} ({}):", "\nTurma {number} ({}):", class.len()));
            let shirt = |at: usize, order: &[usize]| {
                format!("{at:>2} {}", padded(&clipped(&class[order[at]].to_string(), 22), 22))
            };
            self.replay(class, |event, order| match event {
                Event::Pass(gap) if !summarised => rows.push(tr!(locale, " gap {gap}", " salto {gap}")),
                Event::Compare { left, right, key, moved } if !summarised => {
                    running.count(Step::Compare { left, right, moved });
                    let sign = if moved {
                        '>'
                    } else if key == Key::Tie {
                        '='
                    } else {
                        '<'
                    };
                    let key = [
                        tr!(locale, "colour", "cor"),
                        tr!(locale, "size", "tamanho"),
                        tr!(locale, "name", "nome"),
                        tr!(locale, "tie", "empate"),
                    ][key as usize]
                        .clone();
                    let action = if moved { tr!(locale, "swap", "troca") } else { tr!(locale, "stay", "fica") };
                    rows.push(format!(
                        " {} {sign} {} {key:7} {action:5} {:>4} {:>4}",
                        shirt(left, order),
                        shirt(right, order),
                        running.comparisons,
                        running.moves
                    ));
                }
                Event::PassDone(gap, Cost { comparisons, moves }) if summarised => {
                    rows.push(tr!(
                        locale,
                        " gap {gap}: {comparisons} comparisons, {moves} moves",
                        " salto {gap}: {comparisons} comparações, {moves} trocas"
                    ));
                }
                Event::Sorted(sorted) if !summarised => {
                    rows.push(tr!(locale, " in order", " em ordem"));
                    rows.extend(sorted.iter().map(|&shirt| format!("    {}", clipped(&class[shirt].to_string(), 76))));
                }
                _ => {}
            });
        }
        let count = rows.len();
        text += &if summarised { first_rows(locale, rows.into_iter(), count) } else { rows.join("\n") + "\n" };
        text += &format!(
            "\n  {:14}{:>14}{:>14}\n",
            tr!(locale, "gaps", "saltos"),
            tr!(locale, "comparisons", "comparações"),
            tr!(locale, "moves", "trocas")
        );
        for (name, cost) in &self.costs {
            let mark = if *name == self.options.gaps.name() { '*' } else { ' ' };
            let name =
                if *name == "insertion" { tr!(locale, "insertion sort", "inserção") } else { (*name).to_owned() };
            text += &format!(
                "{mark} {name:14}{:>14}{:>14}\n",
                locale.grouped(cost.comparisons),
                locale.grouped(cost.moves)
            );
        }
        text
    }
}
