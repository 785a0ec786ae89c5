//! The interview problem: n×n, two players, and a move in O(1).

mod counters;
mod played;

pub use counters::Counters;
use played::Played;

use crate::{Cell, Error, Result, limits};

/// Player 1 or player 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// Counts +1.
    One = 1,
    /// Counts −1.
    Two = 2,
}

impl Side {
    /// The player called `number`.
    #[inline]
    pub fn new(number: usize) -> Result<Self> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(Error::NoSuchPlayer(number.to_string())),
        }
    }

    fn step(self) -> i32 {
        match self {
            Self::One => 1,
            Self::Two => -1,
        }
    }
}

/// A move that was made, kept small because a game may hold millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    row: u32,
    col: u32,
    /// Who made it.
    pub side: Side,
}

impl Mark {
    /// Where it was made.
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

/// [`Counters`] with the checks that keep them honest. Either player may move at any time.
///
/// ```
/// use noughts::{Cell, Side, TicTacToe};
///
/// let mut toe = TicTacToe::new(2)?;
/// assert_eq!(toe.make_move(Cell::new(0, 1), Side::Two)?, None);
/// assert_eq!(toe.make_move(Cell::new(1, 0), Side::Two)?, Some(Side::Two));
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TicTacToe {
    counters: Counters,
    played: Played,
    history: Vec<Mark>,
    winner: Option<Side>,
}

impl TicTacToe {
    /// An empty n×n game, with n within [`limits::N`].
    pub fn new(n: usize) -> Result<Self> {
        let n = limits::N.check(n)?;
        Ok(Self {
            counters: Counters::new(n),
            played: Played::new(n),
            history: Vec::new(),
            winner: None,
        })
    }

    /// Marks `cell` for `side`, and returns `side` if that filled a row, column or diagonal.
    #[inline(always)]
    pub fn make_move(&mut self, cell: Cell, side: Side) -> Result<Option<Side>> {
        let is_on_board = cell.row < self.n() && cell.col < self.n();
        if !is_on_board || self.winner.is_some() || !self.played.insert(cell) {
            return Err(self.refusal(cell));
        }
        let (row, col) = (cell.row as u32, cell.col as u32);
        self.history.push(Mark { row, col, side });
        if self.counters.add(cell, side.step()) {
            self.winner = Some(side);
        }
        Ok(self.winner)
    }

    /// Takes back every move after the first `moves`.
    pub fn rewind(&mut self, moves: usize) {
        for mark in self.history.drain(moves.min(self.history.len())..) {
            self.counters.add(mark.cell(), -mark.side.step());
            self.played.remove(mark.cell());
            self.winner = None;
        }
    }

    /// The length of a side.
    pub fn n(&self) -> usize {
        self.counters.rows.len()
    }

    /// Who has won.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// The running totals.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }

    /// The moves made, in order.
    pub fn history(&self) -> &[Mark] {
        &self.history
    }

    #[cold]
    fn refusal(&self, cell: Cell) -> Error {
        let (n, moves) = (self.n(), self.history.len());
        if cell.row >= n || cell.col >= n {
            cell.off_board(n, n)
        } else if let Some(side) = self.winner {
            Error::GameOver(format!("player {} won on move {moves}", side as u8))
        } else if n.checked_mul(n) == Some(moves) {
            Error::GameOver(format!("it ended in a draw on move {moves}"))
        } else {
            cell.occupied()
        }
    }
}

impl PartialEq for TicTacToe {
    /// Games are equal when the same cells hold the same marks, in whatever order they were made.
    fn eq(&self, other: &Self) -> bool {
        let position = |game: &Self| {
            let mut marks = game.history.clone();
            marks.sort_unstable();
            marks
        };
        self.counters == other.counters && position(self) == position(other)
    }
}
