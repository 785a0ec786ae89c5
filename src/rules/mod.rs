//! What it takes to win: the Strategy pattern.

mod any;
mod line;
mod pattern;

pub use any::AnyWinStrategy;
pub use line::LineWinStrategy;
pub use pattern::PatternWinStrategy;

use std::sync::Arc;

use crate::{Board, Cell, Direction, Move, Result, Size};

/// A rule that says whether a move wins. Only [`check_win`](Self::check_win) is required.
///
/// ```
/// use noughts::{Board, Cell, Move, Result, WinStrategy};
///
/// struct TakeTheCorner;
///
/// impl WinStrategy for TakeTheCorner {
///     fn check_win(&self, _board: &Board, last: Move) -> Result<bool> {
///         Ok(last.cell == Cell::new(0, 0))
///     }
/// }
/// ```
pub trait WinStrategy: Send + Sync {
    /// Whether `last`, which is already on the board, wins. An error takes the move back.
    fn check_win(&self, board: &Board, last: Move) -> Result<bool>;

    /// The cells that make `last` a win, in any order; empty if the rule does not say.
    fn winning_cells(&self, _board: &Board, _last: Move) -> Vec<Cell> {
        Vec::new()
    }

    /// Refuses a board on which the rule makes no sense.
    fn check_fits(&self, _size: Size) -> Result<()> {
        Ok(())
    }

    /// Every way to win on a board that the rule fits. A rule that says gets the fast searches.
    fn shapes(&self, _size: Size) -> Option<Shapes> {
        None
    }
}

/// A rule as data: a player wins by filling any one of these shapes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shapes {
    /// A direction and how many in a row win along it. No direction is listed twice, and every
    /// run fits on the board.
    pub runs: Vec<(Direction, usize)>,
    /// Sets of cells, each sorted, not empty and on the board.
    pub patterns: Arc<[Vec<Cell>]>,
}

impl Shapes {
    /// Whether every win is a run of neighbouring cells.
    pub fn is_runs_only(&self) -> bool {
        self.patterns.is_empty()
    }
}
