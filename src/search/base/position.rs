//! All that a general search knows of a game.

use std::hash::Hash;

use fastrand::Rng;

use crate::{Cell, Result};

/// A cell, as its place in [`Position::cells`].
pub type Spot = usize;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner's seat; `None` for a draw.
    pub winner: Option<usize>,
}

/// A game in whatever form is quickest to search.
pub trait Position: Clone + Send + Sync + 'static {
    /// Equal only for positions from which play goes on alike.
    type Key: Copy + Eq + Hash;
    /// A point in the game, to go back to.
    type Moment: Copy;

    /// The cells, by spot.
    fn cells(&self) -> &[Cell];

    /// The moves of an unfinished game, in the order that they are best tried in.
    fn legal_moves(&mut self) -> Result<Vec<Spot>>;

    /// Calls `visit` with each legal move, in any order. Override it only to be quicker.
    fn each_move(&mut self, mut visit: impl FnMut(Spot, Cell)) -> Result<()> {
        for spot in self.legal_moves()? {
            visit(spot, self.cells()[spot]);
        }
        Ok(())
    }

    /// One of the legal moves, each as likely as the next.
    fn random_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>>;

    /// A random move for a game that is to be more like real play, if that costs little.
    #[inline]
    fn sensible_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        self.random_move(rng)
    }

    /// Makes a legal move.
    fn play(&mut self, spot: Spot) -> Result<()>;

    /// Makes a legal move that is known not to end the game. Override it only to be quicker.
    #[inline]
    fn replay(&mut self, spot: Spot) -> Result<()> {
        self.play(spot)
    }

    /// The present, for `undo`.
    fn now(&self) -> Self::Moment;

    /// Takes back the moves made since `moment`.
    fn undo(&mut self, moment: Self::Moment);

    /// The seat to move.
    fn turn(&self) -> usize;

    /// How the game has ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The key of an unfinished game that has 128 cells at most.
    fn key(&mut self) -> Result<Self::Key>;

    /// Whether `other` is known to be this position under these rules.
    fn is_same(&self, _other: &Self) -> bool {
        false
    }

    /// Roughly what a move costs, in the steps of a `Deadline`.
    fn move_cost(&self) -> u64;

    /// Runs `look` with `spot` played, and takes it back even if that fails.
    #[inline]
    fn with_move<T>(&mut self, spot: Spot, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.now();
        let seen = self.play(spot).and_then(|()| look(self));
        self.undo(before);
        seen
    }

    /// Plays the moves that `choose` gives to the end, calling `before_move` with each seat and
    /// spot, and returns the winner. Running out of cells is a draw.
    #[inline]
    fn play_out(
        &mut self,
        mut choose: impl FnMut(&mut Self) -> Result<Option<Spot>>,
        mut before_move: impl FnMut(usize, Spot) -> Result<()>,
    ) -> Result<Option<usize>> {
        while self.outcome().is_none()
            && let Some(spot) = choose(self)?
        {
            before_move(self.turn(), spot)?;
            self.play(spot)?;
        }
        Ok(self.outcome().and_then(|outcome| outcome.winner))
    }
}
