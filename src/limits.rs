//! The stated limits. Each is checked before any memory is taken.

use std::fmt::Display;

use crate::{Error, Result};

/// The allowed range of one number.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// What the number is called in error messages.
    pub name: &'static str,
    /// The least value allowed.
    pub min: usize,
    /// The greatest value allowed.
    pub max: usize,
}

/// The side of a [`TicTacToe`](crate::TicTacToe).
pub const N: Limit = Limit::new("n", 1, 1_000_000);
/// The height or width of a [`Board`](crate::Board).
pub const SIDE: Limit = Limit::new("a board's side", 1, 1_000);
/// The length of a winning run.
pub const K: Limit = Limit::new("k", 1, SIDE.max);
/// The side of a [`Cube`](crate::Cube), whose layers must fit side by side on a board.
pub const CUBE: Limit = Limit::new("a cube's side", 1, SIDE.max.isqrt());
/// The players in a [`Game`](crate::Game).
pub const PLAYERS: Limit = Limit::new("the number of players", 2, 16);
/// The different pieces on one board, which stores a byte per cell.
pub const PIECE_KINDS: Limit = Limit::new("the number of different pieces on a board", 0, 255);
/// The cells in one winning pattern: enough for the border of the largest board.
pub const PATTERN: Limit = Limit::new("the number of cells in a pattern", 1, 4_000);
/// The cells in all of a rule's patterns: enough for every 2×2 square of the largest board.
pub const ALL_PATTERNS: Limit = Limit::new("the number of cells in all patterns", 0, 4_000_000);
/// The rules joined into one.
pub const JOINED_RULES: Limit = Limit::new("the number of rules joined with |", 1, 1_000);
/// The games in a [`Batch`](crate::Batch).
pub const BATCH: Limit = Limit::new("a batch's size", 1, 1_000_000);
/// The cells of all those games.
pub const BATCH_CELLS: Limit = Limit::new("the number of cells in a batch", 1, 64_000_000);
/// The simulations of a guided search, in each game.
pub const SIMULATIONS: Limit = Limit::new("simulations", 1, 1_000_000);
/// The moves that the trees of a guided search may come to hold, at 24 bytes each.
pub const TREE_MOVES: Limit = Limit::new(
    "the size of the trees, games × (simulations + 1) × actions,",
    1,
    100_000_000,
);
/// The bytes in a board's text or a saved game.
pub const TEXT_BYTES: usize = 64_000_000;

impl Limit {
    /// The range from `min` to `max`, both allowed.
    pub const fn new(name: &'static str, min: usize, max: usize) -> Self {
        Self { name, min, max }
    }

    /// Gives `value` back if it is in range.
    #[inline(always)]
    pub fn check(self, value: usize) -> Result<usize> {
        if (self.min..=self.max).contains(&value) {
            Ok(value)
        } else {
            Err(self.refuse(value))
        }
    }

    /// The error for a value out of range.
    #[cold]
    pub fn refuse(self, value: impl Display) -> Error {
        let Self { name, min, max } = self;
        Error::Invalid(format!("{name} must be from {min} to {max}, not {value}"))
    }
}
