//! How many pieces of each kind stand on each row, column and diagonal.
//!
//! These are the counters of `TicTacToe` made general. One signed counter per line cannot tell
//! three players apart, so each kind of piece has its own.

use smallvec::SmallVec;

use crate::{Cell, Direction, Edges, Lines, Size};

/// Two kinds of piece on a 3×3 board, which fit inline.
const USUAL_SLOTS: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct LineCounts {
    size: Size,
    /// By kind of piece, then line, then direction.
    counts: SmallVec<[[u16; 4]; USUAL_SLOTS]>,
    /// No count has ever been higher.
    highest: u16,
}

impl LineCounts {
    #[inline(always)]
    pub fn new(size: Size) -> Self {
        let counts = SmallVec::from_buf([[0; 4]; USUAL_SLOTS]);
        Self {
            size,
            counts,
            highest: 0,
        }
    }

    /// Makes sure that this many kinds of piece can be counted.
    #[inline(always)]
    pub fn make_room(&mut self, kinds: usize) {
        // Nearly every board will hold two.
        let slots = kinds.max(2) * most_lines(self.size);
        if slots > self.counts.len() {
            self.counts.resize(slots, [0; 4]);
        }
    }

    /// Changes the count of `kind` on the four lines through `cell`.
    #[inline(always)]
    pub fn add(&mut self, kind: usize, cell: Cell, change: i16) {
        let (slots, mut highest) = (self.slots(kind, cell), self.highest);
        let counts = &mut self.counts[..];
        for (direction, slot) in slots.into_iter().enumerate() {
            let count = &mut counts[slot][direction];
            *count = count.wrapping_add_signed(change);
            highest = highest.max(*count);
        }
        self.highest = highest;
    }

    /// The count of `kind` on the four lines through `cell`, by direction.
    #[inline(always)]
    pub fn get(&self, kind: usize, cell: Cell) -> [usize; 4] {
        let (slots, counts) = (self.slots(kind, cell), &self.counts[..]);
        std::array::from_fn(|direction| counts[slots[direction]][direction].into())
    }

    /// False if no line holds `count` pieces of one kind, as is so for most of a small game.
    #[inline(always)]
    pub fn may_reach(&self, count: usize) -> bool {
        usize::from(self.highest) >= count
    }

    #[inline(always)]
    fn slots(&self, kind: usize, cell: Cell) -> [usize; 4] {
        Direction::ALL.map(|direction| {
            kind * most_lines(self.size)
                + Lines::new(self.size, direction, Edges::Apart).number(cell)
        })
    }
}

/// No direction has more lines than this.
fn most_lines(size: Size) -> usize {
    size.rows() + size.cols()
}
