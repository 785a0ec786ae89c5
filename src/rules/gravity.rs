//! Pieces fall, as in Connect Four.

use rustc_hash::FxHashSet;

use crate::{Board, Cell, Error, Piece, PlacementStrategy, Result, Symmetry, Turn};

/// After this many part-built positions, a starting position gets the benefit of the doubt.
const MOST_TRIED: usize = 400_000;

/// Only the lowest empty cell of a column may be played. The bottom is the last row.
#[derive(Clone, Copy, Debug)]
pub struct GravityPlacement;

impl GravityPlacement {
    /// Where a piece dropped into `col` lands.
    #[inline]
    pub fn landing(board: &Board, col: usize) -> Result<Cell> {
        board.size().check(Cell::new(0, col))?;
        let full = || Error::Forbidden(format!("column {col} is full: choose another column"));
        Self::lowest_empty(board, col).ok_or_else(full)
    }

    /// The lowest empty cell of `col`, on a board where no piece floats.
    #[inline]
    pub fn lowest_empty(board: &Board, col: usize) -> Option<Cell> {
        let row = (board.size().rows() - 1).checked_sub(board.filled_in_column(col))?;
        Some(Cell::new(row, col))
    }
}

fn is_supported(board: &Board, Cell { row, col }: Cell) -> bool {
    row + 1 == board.size().rows() || board.is_taken(Cell::new(row + 1, col))
}

impl PlacementStrategy for GravityPlacement {
    fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
        Ok(is_supported(turn.board, cell))
    }

    fn allowed_cells(&self, turn: &Turn) -> Result<Vec<Cell>> {
        let columns = 0..turn.board.size().cols();
        let mut cells: Vec<_> =
            (columns.filter_map(|col| Self::lowest_empty(turn.board, col))).collect();
        cells.sort_unstable();
        Ok(cells)
    }

    fn allows_any(&self, turn: &Turn) -> Result<bool> {
        Ok(!turn.board.is_full())
    }

    fn advice(&self, turn: &Turn, cell: Cell) -> String {
        let landing = Self::lowest_empty(turn.board, cell.col).unwrap_or(cell);
        format!("{}, so play {landing}", self.in_words())
    }

    fn check_start(&self, board: &Board, pieces: &[Piece], last_cell: Option<Cell>) -> Result<()> {
        if board.filled() == 0 {
            return Ok(());
        }
        if let Some((cell, piece)) = board.pieces().find(|&(cell, _)| !is_supported(board, cell)) {
            return Err(Error::unreachable(format!(
                "the {piece} on {cell} is floating, and {}",
                self.in_words()
            )));
        }
        let mut heights: Vec<_> = (0..board.size().cols())
            .map(|col| board.filled_in_column(col))
            .collect();
        if let Some(last) = last_cell {
            if heights[last.col] + last.row != board.size().rows() {
                let late = "a piece was dropped on the line after it had ended the game";
                return Err(Error::unreachable(late.into()));
            }
            heights[last.col] -= 1;
        }
        if can_be_stacked(board, pieces, &heights) == Some(false) {
            return Err(Error::unreachable(format!(
                "turns that began with {} cannot stack the pieces in this order",
                pieces[0]
            )));
        }
        Ok(())
    }

    fn keeps(&self, symmetry: Symmetry) -> bool {
        symmetry.keeps_rows()
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self) -> String {
        "pieces drop to the bottom".into()
    }
}

/// Whether `pieces`, taking turns, can build the columns of `board` up to `heights`; `None` if
/// there are too many orders to try.
fn can_be_stacked(board: &Board, pieces: &[Piece], heights: &[usize]) -> Option<bool> {
    // A part-built position is a number with a digit for the height of each column.
    let (mut columns, mut positions) = (Vec::new(), 1_u128);
    for (col, &height) in heights.iter().enumerate().filter(|&(_, &h)| h > 0) {
        columns.push((col, height, positions));
        positions = positions.checked_mul(height as u128 + 1)?;
    }
    let (mut waiting, mut tried) = (vec![(0, 0)], FxHashSet::default());
    while let Some((built, moves)) = waiting.pop() {
        if built == positions - 1 {
            return Some(true);
        } else if tried.len() > MOST_TRIED {
            return None;
        }
        for &(col, height, digit) in &columns {
            let level = (built / digit % (height as u128 + 1)) as usize;
            let next = || board.get_piece(Cell::new(board.size().rows() - 1 - level, col));
            let is_due = level < height && next() == Some(pieces[moves % pieces.len()]);
            if is_due && tried.insert(built + digit) {
                waiting.push((built + digit, moves + 1));
            }
        }
    }
    Some(false)
}
