//! A board as bits: column by column, each from the bottom up.

use super::bits::Bits;
use crate::{Cell, Game, GravityPlacement, Size};

/// Where the cells and the lines are.
#[derive(Clone, Debug)]
pub struct Frame<B> {
    pub size: Size,
    pub k: u32,
    all: B,
    bottom: B,
    first_column: B,
    /// For each direction, the shift from a cell to the next, and the cells where a line begins.
    directions: [(u32, B); 4],
}

impl<B: Bits> Frame<B> {
    /// `None` unless `game` is one for this specialist, and fits in `B`.
    pub fn new(game: &Game) -> Option<Self> {
        let (rules, size) = (game.rules(), game.board().size());
        let fits = game.players().len() == 2 && size.area() <= B::WIDTH as usize;
        let shapes = (fits && rules.places_by::<GravityPlacement>())
            .then(|| rules.strategy.shapes(size))?
            .filter(|shapes| shapes.ignores_neighbours())?;
        let k = shapes.flat_k()?;
        let set = |holds: &dyn Fn(Cell) -> bool| {
            let cells = size.cells().filter(|&cell| holds(cell));
            cells.fold(B::NONE, |set, cell| set | B::ONE << bit_of(size, cell))
        };
        let mut directions = [(0, B::NONE); 4];
        for (slot, run) in directions.iter_mut().zip(&shapes.runs) {
            let (down, right) = run.lines.direction.delta();
            let shift = right * size.rows() as isize - down;
            let to_other_end = shift.signum() * (k as isize - 1);
            let firsts = set(&|cell| run.lines.step(cell, to_other_end).is_some());
            *slot = (shift.unsigned_abs() as u32, firsts);
        }
        Some(Self {
            size,
            k: k as u32,
            all: set(&|_| true),
            bottom: set(&|cell| cell.row + 1 == size.rows()),
            first_column: set(&|cell| cell.col == 0),
            directions,
        })
    }

    /// The cells, by bit.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = self.size.rows();
        (0..self.size.area()).map(move |bit| Cell::new(rows - 1 - bit % rows, bit / rows))
    }

    /// The cells of one column.
    #[inline]
    pub fn column(&self, col: u32) -> B {
        self.first_column << (col * self.size.rows() as u32)
    }

    /// Where a piece can land.
    #[inline]
    pub fn landings(&self, taken: B) -> B {
        (taken << 1 | self.bottom) & self.all & !taken
    }

    /// Whether `own` holds a whole line.
    #[inline]
    pub fn has_line(&self, own: B) -> bool {
        let (mut runs, mut length) = ([own; 4], 1);
        while length < self.k {
            let more = length.min(self.k - length);
            for (run, (shift, _)) in runs.iter_mut().zip(self.directions) {
                *run = *run & *run >> (more * shift);
            }
            length += more;
        }
        let lines = runs.into_iter().zip(self.directions);
        lines.fold(B::NONE, |all, (run, (_, firsts))| all | run & firsts) != B::NONE
    }
}

fn bit_of(size: Size, cell: Cell) -> u32 {
    (cell.col * size.rows() + size.rows() - 1 - cell.row) as u32
}
