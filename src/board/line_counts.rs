//! How many pieces of each kind stand on each row, column and diagonal.
//!
//! These are the counters of `TicTacToe` made general. One signed counter per line cannot tell
//! three players apart, so each kind of piece has its own.

use crate::{Cell, Direction, Edges, Lines, Size};

#[derive(Clone, Debug)]
pub(super) struct LineCounts {
    size: Size,
    /// By kind of piece, then direction, then line.
    counts: Vec<u16>,
}

impl LineCounts {
    pub fn new(size: Size) -> Self {
        // Room for the two kinds that nearly every board will hold.
        let counts = Vec::with_capacity(2 * slots_per_kind(size));
        Self { size, counts }
    }

    pub fn add_kind(&mut self) {
        let len = self.counts.len() + slots_per_kind(self.size);
        self.counts.resize(len, 0);
    }

    /// Changes the count of `kind` on the four lines through `cell`.
    #[inline(always)]
    pub fn add(&mut self, kind: usize, cell: Cell, change: i16) {
        for slot in self.slots(kind, cell) {
            self.counts[slot] = self.counts[slot].wrapping_add_signed(change);
        }
    }

    /// The count of `kind` on the four lines through `cell`, by direction.
    #[inline(always)]
    pub fn get(&self, kind: usize, cell: Cell) -> [usize; 4] {
        self.slots(kind, cell).map(|slot| self.counts[slot].into())
    }

    #[inline(always)]
    fn slots(&self, kind: usize, cell: Cell) -> [usize; 4] {
        Direction::ALL.map(|direction| {
            let line = Lines::new(self.size, direction, Edges::Apart).number(cell);
            kind * slots_per_kind(self.size) + direction as usize * most_lines(self.size) + line
        })
    }
}

/// No direction has more lines than this.
fn most_lines(size: Size) -> usize {
    size.rows() + size.cols()
}

fn slots_per_kind(size: Size) -> usize {
    Direction::ALL.len() * most_lines(size)
}
