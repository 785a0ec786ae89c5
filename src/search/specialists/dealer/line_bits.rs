//! A fast detector for k in a row: each line of the board is one word, with a bit per cell.

use super::{Dealer, LineDetector};
use crate::{Cell, Direction, Edges, Game, Lines, Shapes, Size};

/// A word has 32 bits, so a side has at most 32 cells and a direction at most 63 lines.
const LONGEST_SIDE: usize = 32;
/// Every line of one player: rows, columns, diagonals, then anti-diagonals.
type Words = [u32; 256];

#[derive(Clone)]
pub struct LineBits {
    start: Vec<Words>,
    lines: Vec<Words>,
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
    pub fn dealer(game: &Game, shapes: &Shapes) -> Option<Dealer<Self>> {
        let size = game.board().size();
        let k = shapes.flat_k()?;
        if size.rows().max(size.cols()) > LONGEST_SIDE {
            return None;
        }
        let mut start = vec![[0; _]; game.players().len()];
        for (cell, _) in game.board().pieces() {
            Place::new(size, cell).mark(&mut start[game.seat_on(cell)?]);
        }
        let mut run = 1;
        let counts = |way| shapes.runs.iter().any(|run| run.lines.direction == way);
        let detector = Self {
            lines: start.clone(),
            start,
            used: 3 * (size.rows() + size.cols()),
            counted: Direction::ALL.map(|d| if counts(d) { !0 } else { 0 }),
            shifts: std::array::from_fn(|_| {
                let shift = (k - run).min(run);
                run += shift;
                shift as u32
            }),
        };
        let deck = game
            .board()
            .empty_cells()
            .map(|cell| Place::new(size, cell));
        Some(Dealer::new(game, detector, deck.collect()))
    }
}

impl Place {
    fn new(size: Size, cell: Cell) -> Self {
        let block = size.rows() + size.cols();
        let first_words = [0, size.rows(), block, 2 * block];
        let word =
            |way| first_words[way as usize] + Lines::new(size, way, Edges::Apart).number(cell);
        Self {
            lines: Direction::ALL.map(|way| word(way) as u8),
            row_bit: 1 << cell.row,
            col_bit: 1 << cell.col,
        }
    }

    /// Sets the cell's bit in its four lines, and returns them.
    #[inline]
    fn mark(self, lines: &mut Words) -> [u32; 4] {
        let bits = [self.col_bit, self.row_bit, self.row_bit, self.row_bit];
        std::array::from_fn(|direction| {
            let line = &mut lines[usize::from(self.lines[direction])];
            *line |= bits[direction];
            *line
        })
    }
}

impl LineDetector for LineBits {
    type Cell = Place;

    #[inline]
    fn restart(&mut self) {
        for (lines, start) in self.lines.iter_mut().zip(&self.start) {
            lines[..self.used].copy_from_slice(&start[..self.used]);
        }
    }

    #[inline]
    fn makes_line(&mut self, place: Place, seat: usize) -> bool {
        let words = place.mark(&mut self.lines[seat]);
        let words = std::array::from_fn(|direction| words[direction] & self.counted[direction]);
        let shorten = |words: [u32; 4], &shift: &u32| words.map(|word| word & (word >> shift));
        // Three shifts settle any k up to 8, and nearly every move under a longer one.
        let (first, rest) = self.shifts.split_at(3);
        let runs = first.iter().fold(words, shorten);
        runs != [0; 4] && rest.iter().fold(runs, shorten) != [0; 4]
    }
}
