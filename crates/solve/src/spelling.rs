//! The pile behind a spelling card trick.
//!
//! Each card has a count of *moves*: that many cards go from the top of the pile to the bottom,
//! and then the top card is shown and leaves. [`stack`] finds the pile that shows the cards in a
//! wanted order, and [`deal`] performs the trick.

use std::collections::VecDeque;

use crate::pile::{Pile, Ring};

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
    observe: impl FnMut(Step),
) -> Vec<T> {
    let cards = cards.into_iter();
    stack_on(VecDeque::with_capacity(cards.size_hint().0), cards, observe).into()
}

/// [`stack`] for cards that can be copied, which is faster.
pub(crate) fn stack_copies<T: Copy + Default>(
    cards: impl DoubleEndedIterator<Item = (T, usize)> + ExactSizeIterator,
) -> Ring<T> {
    stack_on(Ring::with_capacity(cards.len()), cards, |_| {})
}

#[inline]
fn stack_on<T, P: Pile<T>>(
    mut pile: P,
    cards: impl DoubleEndedIterator<Item = (T, usize)>,
    mut observe: impl FnMut(Step),
) -> P {
    for ((card, moves), height) in cards.rev().zip(1..) {
        pile.place(card);
        observe(Step::Place);
        pile.lift(without_full_turns(moves, height));
        observe(Step::Lift(moves));
    }
    pile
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
