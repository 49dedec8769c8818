//! Taking one item from each queue in turn.

use std::iter::FusedIterator;

/// One turn of a round robin. Queues are numbered from 0 in the order given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This queue gave its first item.
    Take(usize),
    /// This queue was found empty, and gets no more turns.
    Skip(usize),
}

/// Takes one item from each queue in turn, skipping empty queues, until none is left.
///
/// Lazy, and O(items + queues): a queue is not asked again once it has ended.
///
/// ```
/// use gabarito_solve::round_robin::round_robin;
///
/// let merged: String = round_robin(["abc".chars(), "".chars(), "XY".chars()]).collect();
/// assert_eq!(merged, "aXbYc");
/// ```
pub fn round_robin<Q: IntoIterator>(queues: impl IntoIterator<Item = Q>) -> impl FusedIterator<Item = Q::Item> {
    round_robin_observed(queues, |_| {})
}

/// [`round_robin`], reporting each turn to `observe` as the result is consumed.
pub fn round_robin_observed<Q: IntoIterator>(
    queues: impl IntoIterator<Item = Q>,
    observe: impl FnMut(Step),
) -> impl FusedIterator<Item = Q::Item> {
    let queues = queues.into_iter().map(Q::into_iter).enumerate().collect();
    RoundRobin { queues, turn: 0, kept: 0, observe }
}

struct RoundRobin<I, O> {
    queues: Vec<(usize, I)>,
    turn: usize,
    /// The queues that gave an item in this round are packed into `..kept`.
    kept: usize,
    observe: O,
}

impl<I: Iterator, O: FnMut(Step)> Iterator for RoundRobin<I, O> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        loop {
            if self.turn == self.queues.len() {
                self.queues.truncate(self.kept);
                (self.turn, self.kept) = (0, 0);
            }
            let turn = self.turn;
            let (number, queue) = self.queues.get_mut(turn)?;
            self.turn += 1;
            let Some(item) = queue.next() else {
                (self.observe)(Step::Skip(*number));
                continue;
            };
            (self.observe)(Step::Take(*number));
            if self.kept != turn {
                self.queues.swap(self.kept, turn);
            }
            self.kept += 1;
            return Some(item);
        }
    }
}

impl<I: Iterator, O: FnMut(Step)> FusedIterator for RoundRobin<I, O> {}
