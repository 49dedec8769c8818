//! The search for a mend: one mutant, or else two or three, built up from those that do better than the program.

use std::cmp::Reverse;
use std::collections::HashMap;

use gabarito_syntax::Family;

use super::exams::{Exams, Grade};
use crate::evidence::mutants::batch::starts_each_time;
use crate::evidence::subject::Subject;
use crate::mutation::{Genre, Mutant, Prior};

/// How many of the sets that pass one input are tried on the others.
const MAX_CANDIDATES: usize = 80;
/// How many sets are built on, with a second mutant and with a third.
const WIDTHS: [usize; 2] = [3, 1];
const MAX_TWINS: usize = 600;
/// A run costs about as much as this many steps.
const STEPS_PER_RUN: u64 = 2500;

/// Some mutants together, and how they do.
#[derive(Clone)]
pub(crate) struct Mend<'a> {
    /// The first is the one that the others were added to.
    pub mutants: Vec<Mutant<'a>>,
    numbers: Vec<usize>,
    grades: Vec<Grade>,
    /// How many exams with sure answers it passes that the program fails.
    pub mended: usize,
    /// How many it fails that the program passes.
    pub broken: usize,
    /// How many both fail.
    pub left: usize,
    /// On how many guessed inputs it crashes, or differs from the opinions.
    pub doubts: usize,
    /// On how many it agrees with the opinions.
    pub endorsed: usize,
    /// On how many of those the program does not.
    pub won_over: usize,
}

impl Mend<'_> {
    pub fn passes_failing_input(&self) -> bool {
        self.grades[0] == Grade::Passed
    }

    pub fn is_complete(&self) -> bool {
        self.broken + self.left == 0
    }

    /// How many different mistakes it undoes.
    pub fn mistakes(&self) -> usize {
        1 + self.mutants[1..].iter().filter(|mutant| mutant.genre != self.mutants[0].genre).count()
    }

    /// That of its rarest mistake.
    pub fn prior(&self) -> Prior {
        self.mutants.iter().map(|mutant| mutant.prior).max().unwrap_or(Prior::Remote)
    }

    /// The better, the lower.
    fn rank(&self) -> impl Ord + use<> {
        let words_right: usize =
            self.grades.iter().map(|grade| if let Grade::Wrong(words) = grade { *words } else { 0 }).sum();
        let rarity: usize = self.mutants.iter().map(|mutant| mutant.prior as usize + 2).sum();
        let is_whole = matches!(self.mutants[0].genre, Genre::ReplaceAll(..));
        let is_structural = matches!(self.mutants[0].genre, Genre::Reset(..) | Genre::Move(_) | Genre::Add(..));
        (
            self.left + 2 * self.broken,
            Reverse(self.mended),
            self.doubts,
            rarity,
            Reverse(words_right),
            !is_whole,
            is_structural,
        )
    }
}

pub(crate) struct Search<'e, 'c, 'a> {
    exams: &'e Exams<'c, 'a>,
    /// In steps, so that it ends at the same point on any machine.
    budget: u64,
    found: Vec<Mend<'a>>,
}

impl<'e, 'c, 'a> Search<'e, 'c, 'a> {
    /// The sets that pass the failing input, the best first.
    pub fn run(subject: &Subject<'a>, exams: &'e Exams<'c, 'a>) -> Vec<Mend<'a>> {
        let runs = match subject.family() {
            _ if starts_each_time(subject) => 1500,
            Family::C => 9000,
            _ => 7000,
        };
        let mut search = Self { exams, budget: runs * STEPS_PER_RUN, found: Vec::new() };
        let mut latest = search.extend(&[], 0, exams.all[0].original);
        if !search.found.iter().any(Mend::is_complete) {
            search.try_sets(twins(&exams.mutants.all), 0, exams.all[0].original);
        }
        for width in WIDTHS {
            if search.found.iter().any(Mend::is_complete) {
                break;
            }
            latest.retain(|mend| mend.broken == 0 && mend.mutants[0].genre != Genre::Invert);
            latest = diverse(latest, width).iter().flat_map(|seed| search.build_on(seed)).collect();
            latest.sort_by_key(Mend::rank);
        }
        tracing::debug!(found = search.found.len(), runs_left = search.budget / STEPS_PER_RUN);
        search.found.retain(Mend::passes_failing_input);
        search.found.sort_by_key(Mend::rank);
        search.found
    }

    /// Adds a mutant for the first exam that `seed` still fails.
    fn build_on(&mut self, seed: &Mend<'a>) -> Vec<Mend<'a>> {
        let fails = |&exam: &usize| self.exams.all[exam].is_sure() && seed.grades[exam] != Grade::Passed;
        let Some(exam) = (0..seed.grades.len()).find(fails) else { return Vec::new() };
        if self.found.iter().any(Mend::is_complete) {
            return Vec::new();
        }
        self.extend(&seed.numbers, exam, seed.grades[exam])
    }

    /// The sets of `base` and one more mutant that do better on an exam than `base` does, the best first.
    fn extend(&mut self, base: &[usize], exam: usize, grade_of_base: Grade) -> Vec<Mend<'a>> {
        let mutants = self.exams.mutants;
        let is_worth_trying = |&number: &usize| {
            let mutant = &mutants.all[number];
            if base.is_empty() {
                return mutants.is_reached[number];
            }
            let is_plausible = mutant.prior < Prior::Remote || mutant.genre == mutants.all[base[0]].genre;
            is_plausible && base.iter().all(|&other| mutants.all[other].goes_with(mutant))
        };
        let sets = (0..mutants.all.len()).filter(is_worth_trying).map(|number| [base, &[number]].concat());
        self.try_sets(sets.collect(), exam, grade_of_base)
    }

    /// Those that get a better grade than this on an exam, the best first.
    fn try_sets(&mut self, mut sets: Vec<Vec<usize>>, exam: usize, grade_of_base: Grade) -> Vec<Mend<'a>> {
        let mutants = self.exams.mutants;
        // About one in five is endless. Some of the budget is kept for the other exams.
        let cost = STEPS_PER_RUN + self.exams.all[exam].max_steps / 4;
        sets.truncate((self.budget / 3 * 2 / cost) as usize);
        let grades = self.take(&Vec::from_iter(sets.iter().map(|set| (set.as_slice(), exam))));
        let mut better: Vec<(Grade, Vec<usize>)> = grades.into_iter().zip(sets).collect();
        better.retain(|(grade, _)| *grade > grade_of_base.max(Grade::Unfinished));
        better.sort_by_key(|(grade, set)| (Reverse(*grade), mutants.all[set[0]].genre != Genre::Invert));
        let passing = better.iter().filter(|(grade, _)| *grade == Grade::Passed).count();
        let cost_of_all: u64 = self.exams.all.iter().map(|exam| STEPS_PER_RUN + exam.max_steps / 5).sum();
        let affordable = (self.budget / cost_of_all) as usize;
        better.truncate((passing + MAX_CANDIDATES / 8).min(MAX_CANDIDATES).min(affordable.max(5)));
        let mut mends = self.on_all_exams(better.into_iter().map(|(_, set)| set).collect());
        mends.sort_by_key(Mend::rank);
        self.found.extend(mends.clone());
        mends
    }

    fn take(&mut self, sittings: &[(&[usize], usize)]) -> Vec<Grade> {
        let results = self.exams.take(sittings);
        self.budget = self.budget.saturating_sub(results.iter().map(|(_, steps)| STEPS_PER_RUN + steps).sum());
        results.into_iter().map(|(grade, _)| grade).collect()
    }

    fn on_all_exams(&mut self, sets: Vec<Vec<usize>>) -> Vec<Mend<'a>> {
        let count = self.exams.all.len();
        let sittings: Vec<_> = sets.iter().flat_map(|set| (0..count).map(move |exam| (set.as_slice(), exam))).collect();
        let grades = self.take(&sittings);
        sets.iter().zip(grades.chunks(count)).map(|(set, grades)| self.mend(set, grades)).collect()
    }

    fn mend(&self, numbers: &[usize], grades: &[Grade]) -> Mend<'a> {
        let mut mend = Mend {
            mutants: numbers.iter().map(|&number| self.exams.mutants.all[number].clone()).collect(),
            numbers: numbers.to_vec(),
            grades: grades.to_vec(),
            mended: 0,
            broken: 0,
            left: 0,
            doubts: 0,
            endorsed: 0,
            won_over: 0,
        };
        for (exam, &grade) in self.exams.all.iter().zip(grades) {
            match (exam.is_sure(), exam.original, grade) {
                (false, _, Grade::Passed) if exam.expected.known().is_none() => {}
                (false, original, Grade::Passed) => {
                    mend.endorsed += 1;
                    mend.won_over += usize::from(original != Grade::Passed);
                }
                (false, ..) => mend.doubts += 1,
                // A right program may need more steps there too.
                (_, Grade::Passed, Grade::Passed) | (_, Grade::Unfinished, Grade::Unfinished) => {}
                (_, _, Grade::Passed) => mend.mended += 1,
                (_, Grade::Passed, _) => mend.broken += 1,
                _ => mend.left += 1,
            }
        }
        mend.left += usize::from(grades[0] == Grade::Unfinished);
        mend
    }
}

/// The same replacement in two places, as where a line was copied. Neither alone may do any good.
fn twins(mutants: &[Mutant<'_>]) -> Vec<Vec<usize>> {
    let mut alike: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (number, mutant) in mutants.iter().enumerate().filter(|(_, mutant)| mutant.prior < Prior::Remote) {
        let Genre::Replace(old, new) = &mutant.genre else { continue };
        let earlier = alike.entry((old, new)).or_default();
        // Only those that play the same part, such as two bounds of loops.
        let part = |mutant: &Mutant<'_>| mutant.node.parent().map(|up| (up.kind(), up.operator().to_owned()));
        let matching =
            earlier.iter().filter(|&&other| part(&mutants[other]) == part(mutant) && mutants[other].goes_with(mutant));
        pairs.extend(matching.map(|&other| vec![other, number]));
        earlier.push(number);
    }
    pairs.truncate(MAX_TWINS);
    pairs
}

/// The first few that do not behave alike.
fn diverse(mut mends: Vec<Mend<'_>>, count: usize) -> Vec<Mend<'_>> {
    let mut seen = Vec::new();
    mends.retain(|mend| {
        let is_new = !seen.contains(&mend.grades);
        seen.push(mend.grades.clone());
        is_new
    });
    mends.truncate(count);
    mends
}
