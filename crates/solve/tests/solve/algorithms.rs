use gabarito_solve::round_robin::round_robin;
use gabarito_solve::shellsort::{self, Gaps, Step};
use gabarito_solve::spelling;
use proptest::collection::vec;
use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The textbook's ShellSort on the first field. Returns the steps that it took.
fn textbook(items: &mut [(u8, usize)], gaps: &[usize]) -> Vec<Step> {
    let mut steps = Vec::new();
    for &gap in gaps {
        steps.push(Step::Pass(gap));
        for next in gap..items.len() {
            let (held, mut at) = (items[next], next);
            while at >= gap {
                let moved = items[at - gap].0 > held.0;
                steps.push(Step::Compare { left: at - gap, right: at, moved });
                if !moved {
                    break;
                }
                items[at] = items[at - gap];
                at -= gap;
            }
            items[at] = held;
        }
    }
    steps
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn round_robin_reads_the_queues_column_by_column(queues in vec(vec(any::<u8>(), 0..6), 0..9)) {
        let columns: Vec<&u8> = (0..6).flat_map(|row| queues.iter().filter_map(move |queue| queue.get(row))).collect();
        prop_assert_eq!(round_robin(&queues).collect::<Vec<_>>(), columns);
    }

    #[test]
    fn dealing_a_stack_shows_the_cards_in_order(moves in vec(0..40usize, 0..30)) {
        let stacked = spelling::stack(moves.iter().copied().enumerate());
        let mut pile = stacked.clone();
        for (card, &count) in moves.iter().enumerate() {
            for _ in 0..count {
                let top = pile.remove(0);
                pile.push(top);
            }
            prop_assert_eq!(pile.remove(0), card);
        }
        prop_assert!(spelling::deal(stacked, moves.clone()).into_iter().eq(0..moves.len()));
    }

    #[test]
    fn shellsort_does_just_what_the_textbook_does(keys in vec(0..50u8, 0..400), sequence in 0..Gaps::ALL.len()) {
        let items: Vec<(u8, usize)> = keys.into_iter().zip(0..).collect();
        let gaps: Vec<usize> = Gaps::ALL[sequence].below(items.len()).collect();
        let (mut expected, mut sorted, mut steps) = (items.clone(), items, Vec::new());
        let expected_steps = textbook(&mut expected, &gaps);
        shellsort::sort_by_observed(&mut sorted, gaps, |a, b| a.0.cmp(&b.0), |step| steps.push(step));
        prop_assert!(expected.is_sorted_by_key(|item| item.0));
        prop_assert_eq!((sorted, steps), (expected, expected_steps));
    }

    #[test]
    fn any_gap_sequence_sorts(mut items in vec(any::<u8>(), 0..200), gaps in vec(0..250usize, 0..5)) {
        let mut expected = items.clone();
        expected.sort();
        shellsort::sort_by(&mut items, gaps, u8::cmp);
        prop_assert_eq!(items, expected);
    }
}

#[test]
fn huge_counts_are_not_played_one_by_one() {
    let pile = spelling::stack([('a', usize::MAX), ('b', usize::MAX)]);
    assert_eq!(pile, ['b', 'a']);
}

#[test]
fn gap_sequences_are_the_published_ones() {
    let below = |gaps: Gaps, len| gaps.below(len).collect::<Vec<_>>();
    assert_eq!(below(Gaps::Ciura, 4000), [3548, 1577, 701, 301, 132, 57, 23, 10, 4, 1]);
    assert_eq!(below(Gaps::Tokuda, 1200), [1182, 525, 233, 103, 46, 20, 9, 4, 1]);
    assert_eq!(below(Gaps::Sedgewick, 1000), [929, 505, 209, 109, 41, 19, 5, 1]);
    assert_eq!(below(Gaps::Knuth, 121), [40, 13, 4, 1]);
    assert_eq!(below(Gaps::Shell, 9), [4, 2, 1]);
    assert!(Gaps::ALL.iter().all(|&gaps| below(gaps, 1).is_empty() && below(gaps, 2) == [1]));
}

/// The figures are those of Skean, Ehrenborg and Jaromczyk, arXiv 2301.00316.
#[test]
fn mean_comparisons_are_within_one_percent_of_the_published() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let published = [
        (Gaps::Ciura, 1_000, 13_035),
        (Gaps::Tokuda, 1_000, 13_116),
        (Gaps::Ciura, 10_000, 191_435),
        (Gaps::Tokuda, 10_000, 192_574),
    ];
    for (gaps, len, figure) in published {
        let (trials, mut comparisons) = (300_000 / len, 0u32);
        for _ in 0..trials {
            let mut items: Vec<u64> = (0..len).map(|_| random.next_u64()).collect();
            shellsort::sort_by(&mut items, gaps.below(len), |a, b| {
                comparisons += 1;
                a.cmp(b)
            });
        }
        let mean = f64::from(comparisons) / trials as f64;
        println!("{gaps:?}, N = {len}: {mean:.0} comparisons, published {figure}");
        assert!((mean / f64::from(figure) - 1.0).abs() < 0.01);
    }
}
