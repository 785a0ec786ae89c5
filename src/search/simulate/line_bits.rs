//! A fast referee for k in a row: each line of the board is one word, with a bit per cell.

use super::referee::Referee;
use crate::{Cell, Direction, Game, Result, Shapes, Size};

/// A word has 32 bits, so a side has at most 32 cells and a direction at most 63 lines.
const LONGEST_SIDE: usize = 32;
/// Every line of one player: rows, columns, diagonals, then anti-diagonals.
type Lines = [u32; 256];

#[derive(Clone)]
pub struct LineBits {
    start: Vec<Lines>,
    lines: Vec<Lines>,
    empty: Vec<Place>,
    /// How many of a player's lines are in use, and so must be reset.
    used: usize,
    /// All ones for each direction that the rule counts.
    counted: [u32; 4],
    /// `word &= word >> shift` for each of these leaves a bit only where k were in a row.
    shifts: [u32; 5],
}

/// A cell as its four lines, and its bit in them.
#[derive(Clone, Copy)]
pub struct Place {
    lines: [u8; 4],
    row_bit: u32,
    col_bit: u32,
}

impl LineBits {
    /// `None` unless the board is small enough and the rule is one k in some directions.
    pub fn new(game: &Game, shapes: &Shapes) -> Option<Self> {
        let size = game.board().size();
        let &(_, k) = shapes.runs.first()?;
        let is_one_k = shapes.patterns.is_empty() && shapes.runs.iter().all(|run| run.1 == k);
        if !is_one_k || size.rows().max(size.cols()) > LONGEST_SIDE {
            return None;
        }
        let mut start = vec![[0; _]; game.players().len()];
        for (cell, piece) in game.board().pieces() {
            let seat = game.players().iter().position(|p| p.piece == piece)?;
            Place::new(size, cell).mark(&mut start[seat]);
        }
        let mut run = 1;
        Some(Self {
            lines: start.clone(),
            start,
            empty: game
                .board()
                .empty_cells()
                .map(|cell| Place::new(size, cell))
                .collect(),
            used: 3 * (size.rows() + size.cols()),
            counted: Direction::ALL.map(|d| if shapes.runs.contains(&(d, k)) { !0 } else { 0 }),
            shifts: std::array::from_fn(|_| {
                let shift = (k - run).min(run);
                run += shift;
                shift as u32
            }),
        })
    }
}

impl Place {
    fn new(size: Size, Cell { row, col }: Cell) -> Self {
        let block = size.rows() + size.cols();
        let diagonal = row + size.cols() - col;
        let lines = [
            row,
            size.rows() + col,
            block + diagonal,
            2 * block + row + col,
        ];
        Self {
            lines: lines.map(|line| line as u8),
            row_bit: 1 << row,
            col_bit: 1 << col,
        }
    }

    /// Sets the cell's bit in its four lines, and returns them.
    #[inline]
    fn mark(self, lines: &mut Lines) -> [u32; 4] {
        let bits = [self.col_bit, self.row_bit, self.row_bit, self.row_bit];
        std::array::from_fn(|direction| {
            let line = &mut lines[usize::from(self.lines[direction])];
            *line |= bits[direction];
            *line
        })
    }
}

impl Referee for LineBits {
    type Cell = Place;

    fn empty_cells(&self) -> Vec<Place> {
        self.empty.clone()
    }

    #[inline]
    fn restart(&mut self) -> Result<()> {
        for (lines, start) in self.lines.iter_mut().zip(&self.start) {
            lines[..self.used].copy_from_slice(&start[..self.used]);
        }
        Ok(())
    }

    #[inline]
    fn wins(
        &mut self,
        place: Place,
        seat: usize,
        _: &mut impl FnMut() -> Result<()>,
    ) -> Result<bool> {
        let words = place.mark(&mut self.lines[seat]);
        let words = std::array::from_fn(|direction| words[direction] & self.counted[direction]);
        let shorten = |words: [u32; 4], &shift: &u32| words.map(|word| word & (word >> shift));
        // Three shifts settle any k up to 8, and nearly every move under a longer one.
        let (first, rest) = self.shifts.split_at(3);
        let runs = first.iter().fold(words, shorten);
        Ok(runs != [0; 4] && rest.iter().fold(runs, shorten) != [0; 4])
    }
}
