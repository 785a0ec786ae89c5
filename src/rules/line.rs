//! k in a row.

use crate::Direction::{self, AntiDiagonal, Column, Diagonal, Row};
use crate::{Board, Cell, Edges, Error, Lines, Move, Result, Run, Shapes, Size};
use crate::{WinStrategy, limits};

/// `k` or more in a row, in the chosen directions. No `k` means the board's shorter side.
#[derive(Clone, Copy, Debug)]
pub struct LineWinStrategy {
    directions: &'static [Direction],
    k: Option<usize>,
    is_exact: bool,
    edges: Edges,
}

impl LineWinStrategy {
    /// Rows, columns and diagonals.
    pub fn standard(k: Option<usize>) -> Result<Self> {
        Self::new(&Direction::ALL, k)
    }

    /// Rows only.
    pub fn rows(k: Option<usize>) -> Result<Self> {
        Self::new(&[Row], k)
    }

    /// Columns only.
    pub fn columns(k: Option<usize>) -> Result<Self> {
        Self::new(&[Column], k)
    }

    /// Rows and columns.
    pub fn rows_and_columns(k: Option<usize>) -> Result<Self> {
        Self::new(&[Row, Column], k)
    }

    /// Diagonals, either way.
    pub fn diagonals(k: Option<usize>) -> Result<Self> {
        Self::new(&[Diagonal, AntiDiagonal], k)
    }

    /// The same rule, under which a run of more than k does not count if `is_exact`.
    pub fn exact(self, is_exact: bool) -> Self {
        Self { is_exact, ..self }
    }

    /// The same rule, with the board's opposite edges joined if `wraps`.
    pub fn wrapping(self, wraps: bool) -> Self {
        let edges = if wraps { Edges::Joined } else { Edges::Apart };
        Self { edges, ..self }
    }

    fn new(directions: &'static [Direction], k: Option<usize>) -> Result<Self> {
        let k = k.map(|k| limits::K.check(k)).transpose()?;
        Ok(Self {
            directions,
            k,
            ..Self::default()
        })
    }

    fn k(&self, size: Size) -> usize {
        self.k.unwrap_or(size.rows().min(size.cols()))
    }

    fn lines(&self, size: Size) -> impl Iterator<Item = Lines> {
        (self.directions.iter()).map(move |&direction| Lines::new(size, direction, self.edges))
    }

    /// Kept out of line, so that a move that cannot have won pays nothing for it.
    #[inline(never)]
    fn is_won_through(&self, board: &Board, cell: Cell) -> bool {
        let has_run = || board.has_run(cell, self.directions, self.k(board.size()));
        match self.edges {
            Edges::Apart if !has_run() => false,
            Edges::Apart if !self.is_exact => true,
            _ => self.won_through(board, cell).next().is_some(),
        }
    }

    /// The lines on which the run through `cell` counts.
    fn won_through(&self, board: &Board, cell: Cell) -> impl Iterator<Item = Lines> {
        let k = self.k(board.size());
        let enough_to_tell = k + usize::from(self.is_exact);
        (self.lines(board.size()))
            .filter(move |&lines| board.run_through(cell, lines).take(enough_to_tell).count() == k)
    }
}

impl Default for LineWinStrategy {
    /// The standard rule, with the board's shorter side as k.
    fn default() -> Self {
        Self {
            directions: &Direction::ALL,
            k: None,
            is_exact: false,
            edges: Edges::Apart,
        }
    }
}

impl WinStrategy for LineWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        // The board's counters know nothing of joined edges, but rule out most other moves.
        let may_win = self.edges == Edges::Joined || board.may_have_run(self.k(board.size()));
        Ok(may_win && self.is_won_through(board, last.cell))
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        (self.won_through(board, last.cell))
            .flat_map(|lines| board.run_through(last.cell, lines))
            .collect()
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        let k = self.k(size);
        if self.lines(size).any(|lines| k <= lines.longest()) {
            return Ok(());
        }
        Err(Error::Unwinnable(format!(
            "nobody can ever get {k} in a row on a {size} board under this rule: \
             k can be at most {}",
            self.lines(size).map(Lines::longest).max().unwrap_or(0)
        )))
    }

    fn shapes(&self, size: Size) -> Option<Shapes> {
        let k = self.k(size);
        let run = |lines: Lines| Run {
            lines,
            k,
            is_exact: self.is_exact && k < lines.longest(),
        };
        let fitting = self.lines(size).filter(|lines| k <= lines.longest());
        Some(Shapes {
            runs: fitting.map(run).collect(),
            ..Shapes::default()
        })
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self, size: Size) -> String {
        let exactly = if self.is_exact { "exactly " } else { "" };
        let ways = match self.directions {
            [Row] => "across",
            [Column] => "down",
            [Row, Column] => "across or down",
            [Diagonal, AntiDiagonal] => "on a diagonal",
            _ => "in a row",
        };
        let edges = match self.edges {
            Edges::Apart => "",
            Edges::Joined => " with opposite edges joined",
        };
        format!("{exactly}{} {ways}{edges}", self.k(size))
    }
}
