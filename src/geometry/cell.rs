//! Cells, and the sizes of grids.

use std::fmt;

use crate::{Error, Result, limits};

/// A zero-based place on a board. Cells sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// How many king's moves it is to `other`.
    pub fn distance(self, other: Self) -> usize {
        (self.row.abs_diff(other.row)).max(self.col.abs_diff(other.col))
    }

    #[cold]
    pub(crate) fn off_board(self, rows: usize, cols: usize) -> Error {
        let cell = self.to_string();
        Error::OutOfBounds { cell, rows, cols }
    }

    pub(crate) fn occupied(self) -> Error {
        let Self { row, col } = self;
        Error::CellOccupied { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// The height and width of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    // Narrow, so that a board and a game are quicker to move.
    rows: u32,
    cols: u32,
}

impl Size {
    /// A size within [`limits::SIDE`].
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Ok(Self {
            rows: limits::SIDE.check(rows)? as u32,
            cols: limits::SIDE.check(cols)? as u32,
        })
    }

    pub(crate) const fn square(side: usize) -> Self {
        let (rows, cols) = (side as u32, side as u32);
        Self { rows, cols }
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The width.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether `cell` is on the grid.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.col < self.cols()
    }

    /// The place of `cell` when cells are counted row by row.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols() + cell.col
    }

    /// The inverse of [`index`](Self::index).
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols(), index % self.cols())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// Refuses a cell that is off the grid.
    #[inline]
    pub fn check(self, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            return Ok(());
        }
        Err(cell.off_board(self.rows(), self.cols()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.cols())
    }
}
