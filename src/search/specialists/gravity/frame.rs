//! A board as bits: column by column, each from the bottom up.

use std::sync::Arc;

use super::bits::Bits;
use crate::{Cell, Game, Run, Size};

/// Where the cells and the lines are. With `USUAL` the board has six rows and k is 4, and knowing
/// that lets the compiler unroll every loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame<B, const USUAL: bool = false> {
    pub size: Size,
    /// By bit.
    pub cells: Arc<[Cell]>,
    k: u32,
    pub all: B,
    bottom: B,
    first_column: B,
    /// The top cell of each column, and every second one below it.
    pub even_from_top: B,
    /// By direction, the cells where a line begins.
    firsts: [B; 4],
}

impl<B: Bits, const USUAL: bool> Frame<B, USUAL> {
    /// The frame of a board that fits in `B`, for `runs` that are all as long.
    pub fn new(size: Size, runs: &[Run]) -> Self {
        let k = runs[0].k;
        let mut firsts = [B::NONE; 4];
        for run in runs {
            let (down, right) = run.lines.direction.delta();
            let to_other_end = (k as isize - 1) * if right == 0 { -down } else { right };
            let is_first = |cell| run.lines.step(cell, to_other_end).is_some();
            firsts[run.lines.direction as usize] = cells_where(size, is_first);
        }
        Self {
            size,
            cells: (0..size.area()).map(|bit| cell_of(size, bit)).collect(),
            k: k as u32,
            all: cells_where(size, |_| true),
            bottom: cells_where(size, |cell| cell.row + 1 == size.rows()),
            first_column: cells_where(size, |cell| cell.col == 0),
            even_from_top: cells_where(size, |cell| cell.row % 2 == 0),
            firsts,
        }
    }

    /// The pieces of the player to move, and those of the other.
    pub fn pieces(&self, game: &Game) -> [B; 2] {
        let (mut by_number, mut numbers) = ([B::NONE; 3], game.seat_numbers());
        for height in (0..self.rows()).rev() {
            for (col, number) in (0..self.size.cols() as u32).zip(&mut numbers) {
                let held = &mut by_number[usize::from(number)];
                *held = *held | B::ONE << (col * self.rows() + height);
            }
        }
        [0, 1].map(|wait| by_number[1 + (game.current_seat() ^ wait)])
    }

    #[inline(always)]
    fn rows(&self) -> u32 {
        if USUAL { 6 } else { self.size.rows() as u32 }
    }

    #[inline(always)]
    fn k(&self) -> u32 {
        if USUAL { 4 } else { self.k }
    }

    /// For each direction, the shift from a cell to the next, and the cells where a line begins.
    #[inline(always)]
    fn directions(&self) -> impl Iterator<Item = (u32, B)> {
        let shifts = [self.rows(), 1, self.rows() - 1, self.rows() + 1];
        // A direction without lines could shift by more than a word.
        (shifts.into_iter().zip(self.firsts)).filter(|&(_, firsts)| USUAL || firsts != B::NONE)
    }

    /// The cells of one column.
    #[inline(always)]
    pub fn column(&self, col: u32) -> B {
        self.first_column << (col * self.rows())
    }

    /// The cells of the column that holds `cell`.
    #[inline(always)]
    pub fn column_of(&self, cell: B) -> B {
        self.column(cell.first() / self.rows())
    }

    /// Where a piece can land.
    #[inline(always)]
    pub fn landings(&self, taken: B) -> B {
        (taken << 1 | self.bottom) & self.all & !taken
    }

    /// The cells right under `cells`.
    #[inline(always)]
    pub fn under(&self, cells: B) -> B {
        (cells & !self.bottom) >> 1
    }

    /// The cells anywhere above one of `cells`.
    #[inline(always)]
    pub fn above(&self, cells: B) -> B {
        let raise = |cells: B| cells << 1 & self.all & !self.bottom;
        (1..self.rows()).fold(B::NONE, |above, _| raise(above | cells))
    }

    /// `cells` with left and right swapped.
    pub fn mirror(&self, cells: B) -> B {
        let last = self.size.cols() as u32 - 1;
        (0..=last).fold(B::NONE, |image, col| {
            image
                | (cells >> (col * self.rows()) & self.first_column) << ((last - col) * self.rows())
        })
    }

    /// Combines each cell with the k − 1 that follow it, by doubling.
    #[inline(always)]
    fn stretch(&self, mut cells: B, shift: u32, combine: impl Fn(B, u32) -> B) -> B {
        let mut length = 1;
        while length < self.k() {
            let more = length.min(self.k() - length);
            (cells, length) = (combine(cells, more * shift), length + more);
        }
        cells
    }

    #[inline(always)]
    fn begun_within(&self, cells: B, (shift, firsts): (u32, B)) -> B {
        self.stretch(cells, shift, |run, by| run & run >> by) & firsts
    }

    #[inline(always)]
    fn whole_lines(&self, firsts: B, shift: u32) -> B {
        self.stretch(firsts, shift, |line, by| line | line << by)
    }

    /// Whether a whole line lies within `cells`.
    #[inline(always)]
    pub fn has_line(&self, cells: B) -> bool {
        let begun = self.directions().map(|way| self.begun_within(cells, way));
        begun.fold(B::NONE, B::bitor) != B::NONE
    }

    /// The cells of all the lines that lie within `cells`.
    #[inline(always)]
    pub fn lines_within(&self, cells: B) -> B {
        let lines = |way: (u32, B)| self.whole_lines(self.begun_within(cells, way), way.0);
        self.directions().map(lines).fold(B::NONE, B::bitor)
    }

    /// The cells, empty or not, that would give `own` a line.
    #[inline(always)]
    pub fn threats(&self, own: B) -> B {
        let one_short = |(shift, firsts): (u32, B)| {
            let (mut whole, mut one_short) = (firsts, firsts);
            for step in 0..self.k() {
                let held = own >> (step * shift);
                (one_short, whole) = (one_short & held | whole, whole & held);
            }
            self.whole_lines(one_short, shift)
        };
        self.directions().map(one_short).fold(B::NONE, B::bitor) & !own
    }
}

fn cell_of(size: Size, bit: usize) -> Cell {
    Cell::new(size.rows() - 1 - bit % size.rows(), bit / size.rows())
}

fn cells_where<B: Bits>(size: Size, holds: impl Fn(Cell) -> bool) -> B {
    let bits = (0..size.area()).filter(|&bit| holds(cell_of(size, bit)));
    bits.fold(B::NONE, |set, bit| set | B::ONE << bit as u32)
}
