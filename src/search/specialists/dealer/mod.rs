//! The specialist for random games under rules that have goals: the cells are dealt like cards.

mod line_bits;
mod win_table;

use fastrand::Rng;

use crate::search::general::playouts::Playouts;
use crate::{Game, Result};
pub use line_bits::LineBits;
pub use win_table::WinTable;

/// All that a random game needs when any empty cell may be played: whether a move makes a line.
pub trait LineDetector: Clone + Send + Sync {
    /// A cell, in whatever form is quickest.
    type Cell: Copy + Send + Sync;

    /// Goes back to the position.
    fn restart(&mut self);

    /// Plays `cell` for `seat`.
    fn makes_line(&mut self, cell: Self::Cell, seat: usize) -> bool;
}

/// Deals out the empty cells with a Fisher-Yates shuffle that stops at the first line.
#[derive(Clone)]
pub struct Dealer<D: LineDetector> {
    detector: D,
    deck: Vec<D::Cell>,
    first_seat: usize,
    players: usize,
}

impl<D: LineDetector> Dealer<D> {
    /// `deck` is the empty cells of `game`, row by row. Its rules must be plain.
    pub fn new(game: &Game, detector: D, deck: Vec<D::Cell>) -> Self {
        Self {
            detector,
            deck,
            first_seat: game.current_seat(),
            players: game.players().len(),
        }
    }
}

impl<D: LineDetector> Playouts for Dealer<D> {
    #[inline]
    fn next(&mut self, rng: &mut Rng, _: &mut impl FnMut() -> Result<()>) -> Result<Option<usize>> {
        let (deck, mut seat, players) = (&mut self.deck[..], self.first_seat, self.players);
        self.detector.restart();
        for left in (1..=deck.len()).rev() {
            deck.swap(rng.u32(..left as u32) as usize, left - 1);
            if self.detector.makes_line(deck[left - 1], seat) {
                return Ok(Some(seat));
            }
            seat = if seat + 1 == players { 0 } else { seat + 1 };
        }
        Ok(None)
    }
}
