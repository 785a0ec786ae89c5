//! Playing one random game after another from the same position.

use fastrand::Rng;

use crate::search::position::Position;
use crate::{Game, Result};

/// A source of random games. A clone carries on just as the original would.
pub trait Playouts: Clone + Send + Sync {
    /// The winner of one more game. One that may be slow calls `check` as it goes.
    fn next(
        &mut self,
        rng: &mut Rng,
        check: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<usize>>;
}

impl<P: Position> Playouts for P {
    #[inline]
    fn next(
        &mut self,
        rng: &mut Rng,
        check: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<usize>> {
        const STEPS_PER_CHECK: u64 = 20_000;
        let (start, cost) = (self.now(), self.move_cost());
        // Short games of slow moves must be checked on too.
        let mut steps = cost.saturating_mul(3);
        let winner = self.play_out(
            |position| position.random_move(rng),
            |_, _| {
                steps += cost;
                if steps < STEPS_PER_CHECK {
                    return Ok(());
                }
                steps = 0;
                check()
            },
        );
        self.undo(start);
        winner
    }
}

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
