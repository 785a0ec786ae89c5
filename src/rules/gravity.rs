//! Pieces fall, as in Connect Four.

use super::stacking::can_be_stacked;
use crate::{Board, Cell, Error, PlacementStrategy, Result, Start, Symmetry, Turn};

/// Version 0.1 could accept an impossible order of pieces if there were more ways than this to
/// part-build the columns, so saved games may hold one.
const MOST_WAYS_IN_A_SAVED_START: usize = 400_000;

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

    fn check_start(&self, start: &Start) -> Result<()> {
        let board = start.board;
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
        if let Some(last) = start.last_cell {
            if heights[last.col] + last.row != board.size().rows() {
                let late = "a piece was dropped on the line after it had ended the game";
                return Err(Error::unreachable(late.into()));
            }
            heights[last.col] -= 1;
        }
        check_order(start, &heights)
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

/// Refuses columns that the players, taking turns, are not known to be able to build to `heights`.
fn check_order(start: &Start, heights: &[usize]) -> Result<()> {
    let ways = (heights.iter()).fold(1_usize, |ways, height| ways.saturating_mul(height + 1));
    if start.is_saved && ways > MOST_WAYS_IN_A_SAVED_START {
        return Ok(());
    }
    let owner = |cell| {
        let piece = start.board.get_piece(cell)?;
        start.pieces.iter().position(|&each| each == piece)
    };
    let column = |(col, &height): (usize, &usize)| {
        let rows = (0..start.board.size().rows()).rev().take(height);
        rows.filter_map(|row| owner(Cell::new(row, col))).collect()
    };
    let built = heights
        .iter()
        .enumerate()
        .filter(|&(_, &height)| height > 0);
    let columns: Vec<_> = built.map(column).collect();
    match can_be_stacked(&columns, start.pieces.len()) {
        Some(true) => Ok(()),
        Some(false) => Err(Error::unreachable(format!(
            "turns that began with {} cannot stack the pieces in this order",
            start.pieces[0]
        ))),
        None => Err(Error::Invalid(
            "no legal game is known to reach this position: a search found no order of turns \
             that stacks the pieces so. If you know the moves, play them on an empty board"
                .into(),
        )),
    }
}
