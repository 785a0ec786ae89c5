//! Sets of cells as bitmasks, and the numbering that says which cell is which bit.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use rustc_hash::FxHashMap;

use crate::Cell;

/// The most cells that a search can tell apart.
pub const MAX_CELLS: usize = u128::BITS as usize;

/// A set of numbered cells. `a | b` is the union, `a & b` the intersection, `a - b` the difference.
///
/// A move is a set of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// A `u128` is aligned to 16 bytes, which would pad every entry of the table by a third.
#[repr(Rust, packed(8))]
pub struct CellSet(u128);

impl CellSet {
    /// No cells.
    pub const EMPTY: Self = Self(0);
    /// Every cell.
    pub const ALL: Self = Self(u128::MAX);

    /// The set of the one cell with this number.
    pub fn single(number: usize) -> Self {
        Self(1 << number)
    }

    /// How many cells there are.
    pub fn len(self) -> usize {
        // Most sets lie in the low word, and the baseline x86-64 has no instruction to count bits.
        match u64::try_from(self.0) {
            Ok(word) => word.count_ones() as usize,
            Err(_) => self.0.count_ones() as usize,
        }
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether there are two or more; quicker than counting.
    pub fn has_several(self) -> bool {
        !self.rest().is_empty()
    }

    /// Whether the two sets share a cell.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every cell is also in `other`.
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The lowest-numbered cell alone; empty if there is none.
    pub fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// All but the first cell.
    pub fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// One more than the highest number: the length of a list with a place for each cell.
    pub fn span(self) -> usize {
        MAX_CELLS - self.0.leading_zeros() as usize
    }

    /// The cells' numbers, lowest first.
    #[inline]
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        // A word at a time, which is what the processor can do in one instruction.
        let (mut word, mut high, mut base) = (self.0 as u64, (self.0 >> 64) as u64, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                (word, base) = (std::mem::take(&mut high), 64);
            }
            let number = (word != 0).then(|| base + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            number
        })
    }

    /// Each cell as a set of its own.
    pub fn singles(self) -> impl Iterator<Item = Self> {
        self.numbers().map(Self::single)
    }
}

macro_rules! operator {
    ($plain:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $plain for CellSet {
            type Output = Self;
            fn $method(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }
        impl $assign for CellSet {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

/// Collecting sets gives their union.
impl FromIterator<Self> for CellSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

/// The empty cells that matter to a search, each with a number, wherever on the board they are.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    cells: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
}

impl Numbering {
    /// The set of `cells`, numbering any that are new; `None` if the numbers run out.
    pub fn add(&mut self, cells: impl IntoIterator<Item = Cell>) -> Option<CellSet> {
        let add_one = |cell| {
            if !self.numbers.contains_key(&cell) && self.cells.len() < MAX_CELLS {
                self.numbers.insert(cell, self.cells.len());
                self.cells.push(cell);
            }
            self.number(cell).map(CellSet::single)
        };
        cells.into_iter().map(add_one).collect()
    }

    /// The number of `cell`, if it has one.
    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.numbers.get(&cell).copied()
    }

    /// The cells, by number.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The set of all the numbered cells.
    pub fn all(&self) -> CellSet {
        (0..self.cells.len()).map(CellSet::single).collect()
    }
}
