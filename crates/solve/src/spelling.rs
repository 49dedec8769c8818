//! The pile behind a spelling card trick.
//!
//! Each card has a count of *moves*: that many cards go from the top of the pile to the bottom,
//! and then the top card is shown and leaves. [`stack`] finds the pile that shows the cards in a
//! wanted order, and [`deal`] performs the trick.

use std::collections::VecDeque;

/// One change to the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Stacking: the next card, going from the last to the first, is put on top.
    Place,
    /// Stacking: this many cards go from the bottom to the top, one by one.
    Lift(usize),
    /// Dealing: this many cards go from the top to the bottom, one by one.
    Bury(usize),
    /// Dealing: the top card is shown and leaves.
    Show,
}

/// The starting pile, top first, for `(card, moves)` pairs in the order they must be shown.
///
/// The trick is played backwards. A card costs O(min(moves, cards)).
///
/// ```
/// use gabarito_solve::spelling::{deal, stack};
///
/// let pile = stack([("one", 2), ("two", 2), ("three", 4)]);
/// assert_eq!(pile, ["two", "three", "one"]);
/// assert_eq!(deal(pile, [2, 2, 4]), ["one", "two", "three"]);
/// ```
pub fn stack<T>(cards: impl IntoIterator<Item = (T, usize), IntoIter: DoubleEndedIterator>) -> Vec<T> {
    stack_observed(cards, |_| {})
}

/// [`stack`], reporting each change to `observe`.
pub fn stack_observed<T>(
    cards: impl IntoIterator<Item = (T, usize), IntoIter: DoubleEndedIterator>,
    mut observe: impl FnMut(Step),
) -> Vec<T> {
    let cards = cards.into_iter();
    let mut pile = VecDeque::with_capacity(cards.size_hint().0);
    for (card, moves) in cards.rev() {
        pile.push_front(card);
        observe(Step::Place);
        pile.rotate_right(without_full_turns(moves, pile.len()));
        observe(Step::Lift(moves));
    }
    pile.into()
}

/// Performs the trick on `pile` (top first) and returns the cards shown, until the pile or the
/// counts run out. A card costs O(min(moves, cards)).
pub fn deal<T>(pile: impl IntoIterator<Item = T>, moves: impl IntoIterator<Item = usize>) -> Vec<T> {
    deal_observed(pile, moves, |_| {})
}

/// [`deal`], reporting each change to `observe`.
pub fn deal_observed<T>(
    pile: impl IntoIterator<Item = T>,
    moves: impl IntoIterator<Item = usize>,
    mut observe: impl FnMut(Step),
) -> Vec<T> {
    let mut pile: VecDeque<T> = pile.into_iter().collect();
    let mut shown = Vec::with_capacity(pile.len());
    for moves in moves.into_iter().take(pile.len()) {
        pile.rotate_left(without_full_turns(moves, pile.len()));
        observe(Step::Bury(moves));
        shown.extend(pile.pop_front());
        observe(Step::Show);
    }
    shown
}

#[inline]
fn without_full_turns(moves: usize, cards: usize) -> usize {
    if moves < cards { moves } else { moves % cards }
}
