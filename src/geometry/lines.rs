//! The straight lines of a grid, with or without joined edges.

use super::{Cell, Size};

/// One of the four ways in which a straight line can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Down and to the right.
    Diagonal,
    /// Down and to the left.
    AntiDiagonal,
}

impl Direction {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    /// How one step changes the row and the column.
    pub const fn delta(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Diagonal => (1, 1),
            Self::AntiDiagonal => (1, -1),
        }
    }
}

/// What happens to a line at the edge of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edges {
    /// It ends.
    #[default]
    Apart,
    /// It comes back in on the opposite side, so every line is a ring.
    Joined,
}

/// All the lines of a grid that run one way.
///
/// ```
/// use noughts::{Cell, Direction, Edges, Lines, Size};
///
/// let rows = Lines::new(Size::new(3, 3)?, Direction::Row, Edges::Joined);
/// assert_eq!(rows.step(Cell::new(1, 2), 1), Some(Cell::new(1, 0)));
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    size: Size,
    /// The way that they run.
    pub direction: Direction,
    /// Whether they go round the edges.
    pub edges: Edges,
}

impl Lines {
    /// The lines of a grid of `size`.
    pub const fn new(size: Size, direction: Direction, edges: Edges) -> Self {
        Self {
            size,
            direction,
            edges,
        }
    }

    /// The number of different cells on the longest of them.
    #[inline]
    pub fn longest(self) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        match (self.direction, self.edges) {
            (Direction::Row, _) => cols,
            (Direction::Column, _) => rows,
            (_, Edges::Apart) => rows.min(cols),
            (_, Edges::Joined) => rows * cols / greatest_common_divisor(rows, cols),
        }
    }

    /// The cell `steps` further along its line, or back if negative; `None` past an end.
    #[inline]
    pub fn step(self, cell: Cell, steps: isize) -> Option<Cell> {
        let (down, right) = self.direction.delta();
        let along = |at: usize, by: isize, side: usize| match self.edges {
            Edges::Apart => at.checked_add_signed(by).filter(|&to| to < side),
            Edges::Joined => Some((at as isize + by).rem_euclid(side as isize) as usize),
        };
        Some(Cell::new(
            along(cell.row, down * steps, self.size.rows())?,
            along(cell.col, right * steps, self.size.cols())?,
        ))
    }

    /// The cells from `first` on, forwards if `sign` is 1 and back if it is −1. A ring has no end.
    #[inline]
    pub fn walk(self, first: Cell, sign: isize) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(first), move |&cell| self.step(cell, sign))
    }

    /// Each line, as a stretch of cells in which each of its windows of `k` appears once. A ring
    /// overlaps itself for that.
    pub fn stretches(self, k: usize) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let (ring, size) = (self.longest(), self.size);
        let length = if k < ring { ring + k - 1 } else { ring };
        let top = (0..size.cols()).map(|col| Cell::new(0, col));
        let side = match self.direction {
            Direction::AntiDiagonal => size.cols() - 1,
            _ => 0,
        };
        let border = top.chain((1..size.rows()).map(move |row| Cell::new(row, side)));
        let is_first = move |&cell: &Cell| match (self.edges, self.direction) {
            (Edges::Apart, _) => self.step(cell, -1).is_none(),
            (Edges::Joined, Direction::Row) => cell.col == 0,
            (Edges::Joined, _) => cell.row == 0 && cell.col < size.area() / ring,
        };
        (border.filter(is_first)).map(move |first| self.walk(first, 1).take(length))
    }

    /// The first cell of each window of `k` neighbouring cells that holds `cell`.
    pub fn windows_through(self, cell: Cell, k: usize) -> impl Iterator<Item = Cell> {
        // A ring of k cells is one window, wherever it is taken to begin.
        let is_ring = self.edges == Edges::Joined && k == self.longest();
        let least = is_ring.then(|| self.walk(cell, 1).take(k).min()).flatten();
        let fits = move |&first: &Cell| {
            self.step(first, k as isize - 1).is_some() && least.is_none_or(|least| least == first)
        };
        self.walk(cell, -1).take(k).filter(fits)
    }

    /// The number of the line through `cell`, which is below rows + columns. Edges must be apart.
    #[inline]
    pub const fn number(self, Cell { row, col }: Cell) -> usize {
        match self.direction {
            Direction::Row => row,
            Direction::Column => col,
            Direction::Diagonal => row + self.size.cols() - col,
            Direction::AntiDiagonal => row + col,
        }
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    match b {
        0 => a,
        _ => greatest_common_divisor(b, a % b),
    }
}
