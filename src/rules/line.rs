//! k in a row.

use crate::Direction::{self, AntiDiagonal, Column, Diagonal, Row};
use crate::{Board, Cell, Error, Move, Result, Shapes, Size, WinStrategy, limits};

/// Wins with `k` or more in a row, in the chosen directions. No `k` means the board's shorter side.
#[derive(Clone, Copy, Debug)]
pub struct LineWinStrategy {
    directions: &'static [Direction],
    k: Option<usize>,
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

    fn new(directions: &'static [Direction], k: Option<usize>) -> Result<Self> {
        let k = k.map(|k| limits::K.check(k)).transpose()?;
        Ok(Self { directions, k })
    }

    fn k(&self, size: Size) -> usize {
        self.k.unwrap_or(size.rows().min(size.cols()))
    }
}

impl Default for LineWinStrategy {
    /// The standard rule, with the board's shorter side as k.
    fn default() -> Self {
        let (directions, k) = (&Direction::ALL, None);
        Self { directions, k }
    }
}

impl WinStrategy for LineWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        Ok(board.has_run(last.cell, self.directions, self.k(board.size())))
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        (self.directions.iter())
            .filter(|&&direction| board.has_run(last.cell, &[direction], self.k(board.size())))
            .flat_map(|&direction| board.run_through(last.cell, direction))
            .collect()
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        let lengths = self.directions.iter().map(|&d| size.longest_line(d));
        let (k, longest) = (self.k(size), lengths.max().unwrap_or(0));
        if k > longest {
            return Err(Error::Unwinnable(format!(
                "nobody can ever get {k} in a row on a {size} board under this rule: \
                 k can be at most {longest}"
            )));
        }
        Ok(())
    }

    fn shapes(&self, size: Size) -> Option<Shapes> {
        let k = self.k(size);
        let fitting = (self.directions.iter()).filter(|&&d| k <= size.longest_line(d));
        Some(Shapes {
            runs: fitting.map(|&direction| (direction, k)).collect(),
            ..Shapes::default()
        })
    }
}
