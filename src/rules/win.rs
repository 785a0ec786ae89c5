//! What counts as a line: the Strategy pattern.

use std::any::Any;
use std::sync::Arc;

use super::symmetry::kept_by_shapes;
use crate::{Board, Cell, Lines, Move, Piece, Result, Size, Symmetry};

/// A rule that says whether a move makes a line. Only [`check_win`](Self::check_win) is required.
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
pub trait WinStrategy: Any + Send + Sync {
    /// Whether `last`, which is already on the board, makes a line. An error takes the move back.
    fn check_win(&self, board: &Board, last: Move) -> Result<bool>;

    /// The cells of the lines that `last` makes, in any order; empty if the rule does not say.
    fn winning_cells(&self, _board: &Board, _last: Move) -> Vec<Cell> {
        Vec::new()
    }

    /// Refuses a board on which the rule makes no sense.
    fn check_fits(&self, _size: Size) -> Result<()> {
        Ok(())
    }

    /// Every line there is on a board that the rule fits. Specialist searches work from these.
    fn shapes(&self, _size: Size) -> Option<Shapes> {
        None
    }

    /// The turns and reflections that keep the rule, the identity first. Unless it is overridden,
    /// those of the grid that keep its [`shapes`](Self::shapes).
    fn symmetries(&self, size: Size) -> Vec<Symmetry> {
        kept_by_shapes(self, size, Symmetry::of_grid(size))
    }

    /// Whether the rule is quick and keeps no state, so that any thread may ask it at any time.
    fn is_pure(&self) -> bool {
        false
    }

    /// What a line is, as in "4 in a row".
    fn in_words(&self, _size: Size) -> String {
        "a custom rule".into()
    }

    /// The blocks that people see `board` as, if the rule divides it.
    fn blocks(&self, _board: &Board) -> Option<Blocks> {
        None
    }
}

/// `k` like pieces side by side on one of some lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Where it may lie.
    pub lines: Lines,
    /// How long it is. It fits on the longest of the lines.
    pub k: usize,
    /// Whether a longer run fails to count.
    pub is_exact: bool,
}

/// A win strategy as data: a line is any one of these shapes, filled by one player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shapes {
    /// Runs, none of which makes another needless.
    pub runs: Vec<Run>,
    /// Sets of cells, each sorted, not empty and on the board.
    pub patterns: Arc<[Vec<Cell>]>,
}

impl Shapes {
    /// Whether every line is a run of neighbouring cells.
    pub fn is_runs_only(&self) -> bool {
        self.patterns.is_empty()
    }

    /// The length of the runs, if they are all there is, all as long, and none joins the edges.
    pub fn flat_k(&self) -> Option<usize> {
        let k = self.runs.first()?.k;
        let is_flat = |run: &Run| run.k == k && run.lines.edges == crate::Edges::Apart;
        (self.is_runs_only() && self.runs.iter().all(is_flat)).then_some(k)
    }

    /// Whether a filled shape is a line whatever lies beside it.
    pub fn ignores_neighbours(&self) -> bool {
        self.runs.iter().all(|run| !run.is_exact)
    }
}

/// A board as equal blocks, for those who draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// What one is called, such as "layer".
    pub name: &'static str,
    /// The size of each.
    pub size: Size,
    /// The blocks that have been won, by their row and column among the blocks.
    pub won: Vec<(Cell, Piece)>,
}
