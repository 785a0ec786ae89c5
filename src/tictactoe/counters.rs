//! The O(1) algorithm, and nothing else.

use crate::Cell;

/// One running total per line: +1 for each of player 1's marks, −1 for each of player 2's.
///
/// A line of n cells totals ±n only when one player holds all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counters {
    /// The total of each row.
    pub rows: Vec<i32>,
    /// The total of each column.
    pub cols: Vec<i32>,
    /// The total from top left to bottom right.
    pub diagonal: i32,
    /// The total from top right to bottom left.
    pub anti_diagonal: i32,
}

impl Counters {
    pub(super) fn new(n: usize) -> Self {
        Self {
            rows: vec![0; n],
            cols: vec![0; n],
            diagonal: 0,
            anti_diagonal: 0,
        }
    }

    /// Adds `step`, +1 or −1, to the lines through a cell, and says whether that filled one.
    #[inline]
    pub(super) fn add(&mut self, Cell { row, col }: Cell, step: i32) -> bool {
        let n = self.rows.len();
        self.rows[row] += step;
        self.cols[col] += step;
        if row == col {
            self.diagonal += step;
        }
        if row + col == n - 1 {
            self.anti_diagonal += step;
        }
        let full = step * n as i32;
        self.rows[row] == full
            || self.cols[col] == full
            || self.diagonal == full
            || self.anti_diagonal == full
    }
}
