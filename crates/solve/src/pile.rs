//! Piles of cards that grow at the top.

use std::collections::VecDeque;

pub(crate) trait Pile<T> {
    /// Puts a card on top.
    fn place(&mut self, card: T);
    /// Moves `count` cards, fewer than there are, from the bottom to the top.
    fn lift(&mut self, count: usize);
}

impl<T> Pile<T> for VecDeque<T> {
    fn place(&mut self, card: T) {
        self.push_front(card);
    }

    fn lift(&mut self, count: usize) {
        self.rotate_right(count);
    }
}

/// Lifting up to this many cards copies exactly this many, the surplus into free cells: a copy of
/// fixed size is much the cheaper.
const BLOCK: usize = 24;

/// A pile in a circle of cells, from `top` up to `bottom`.
#[derive(Clone, Debug)]
pub(crate) struct Ring<T> {
    cells: Vec<T>,
    top: usize,
    bottom: usize,
}

impl<T: Copy + Default> Ring<T> {
    pub fn with_capacity(cards: usize) -> Self {
        Self { cells: vec![T::default(); cards + BLOCK + 1], top: 0, bottom: 0 }
    }

    /// The cards, top first, in one piece and then the other.
    pub fn pieces(&self) -> [&[T]; 2] {
        if self.bottom < self.top {
            [&self.cells[self.top..], &self.cells[..self.bottom]]
        } else {
            [&self.cells[self.top..self.bottom], &[]]
        }
    }

    #[inline]
    fn before(&self, cell: usize) -> usize {
        cell.checked_sub(1).unwrap_or(self.cells.len() - 1)
    }
}

impl<T: Copy + Default> Pile<T> for Ring<T> {
    #[inline]
    fn place(&mut self, card: T) {
        self.top = self.before(self.top);
        self.cells[self.top] = card;
    }

    #[inline]
    fn lift(&mut self, mut count: usize) {
        while count > 0 {
            if self.top.min(self.bottom) >= BLOCK {
                let block: [T; BLOCK] = *self.cells[..self.bottom].last_chunk().expect("it is that far in");
                self.cells[self.top - BLOCK..self.top].copy_from_slice(&block);
                let lifted = count.min(BLOCK);
                (self.top, self.bottom, count) = (self.top - lifted, self.bottom - lifted, count - lifted);
            } else {
                self.bottom = self.before(self.bottom);
                self.place(self.cells[self.bottom]);
                count -= 1;
            }
        }
    }
}
