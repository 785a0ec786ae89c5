//! A cube, laid flat.

use super::{Cell, Size};
use crate::{Result, limits};

/// An n×n×n cube on a grid of n rows and n² columns, the layers side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    n: usize,
}

impl Cube {
    /// The cube with this side.
    pub fn new(n: usize) -> Result<Self> {
        let n = limits::CUBE.check(n)?;
        Ok(Self { n })
    }

    /// The side.
    pub const fn n(self) -> usize {
        self.n
    }

    /// The grid that it lies on.
    pub fn size(self) -> Size {
        Size::new(self.n, self.n * self.n).expect("every cube fits a board")
    }

    /// Where this layer, row and column is on the grid.
    pub const fn cell(self, [layer, row, col]: [usize; 3]) -> Cell {
        Cell::new(row, layer * self.n + col)
    }

    /// Every straight line of n cells, once each.
    pub fn lines(self) -> Vec<Vec<Cell>> {
        // Along a line, each coordinate stays at one of n places, rises or falls.
        let (rises, falls, ways) = (self.n, self.n + 1, self.n + 2);
        let place = |way, step| match way {
            _ if way == rises => step,
            _ if way == falls => self.n - 1 - step,
            fixed => fixed,
        };
        (0..ways.pow(3))
            .map(|choice| [choice / ways / ways, choice / ways % ways, choice % ways])
            // The same line walked from its other end begins with a fall.
            .filter(|axes| axes.iter().find(|&&way| way >= rises) == Some(&rises))
            .map(|axes| (0..self.n).map(move |step| self.cell(axes.map(|way| place(way, step)))))
            .map(Iterator::collect)
            .collect()
    }
}
