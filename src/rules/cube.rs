//! Lines in three dimensions, as in Qubic.

use crate::{Blocks, Board, Cell, Cube, Error, Move, PatternWinStrategy, Result, Shapes, Size};
use crate::{Symmetry, WinStrategy};

/// A whole line through a [`Cube`], in any direction.
#[derive(Clone, Debug)]
pub struct CubeWinStrategy {
    cube: Cube,
    lines: PatternWinStrategy,
}

impl CubeWinStrategy {
    /// The rule for the cube of side `n`.
    pub fn new(n: usize) -> Result<Self> {
        let cube = Cube::new(n)?;
        let lines = PatternWinStrategy::new(cube.lines())?;
        Ok(Self { cube, lines })
    }
}

impl WinStrategy for CubeWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        self.lines.check_win(board, last)
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        self.lines.winning_cells(board, last)
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        let (n, needed) = (self.cube.n(), self.cube.size());
        if size != needed {
            return Err(Error::Invalid(format!(
                "a cube of side {n} needs a {needed} board, its layers side by side, not {size}"
            )));
        }
        Ok(())
    }

    fn shapes(&self, size: Size) -> Option<Shapes> {
        self.lines.shapes(size)
    }

    fn symmetries(&self, _size: Size) -> Vec<Symmetry> {
        Symmetry::of_cube(self.cube)
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self, _size: Size) -> String {
        format!("{} in a row, in a layer or through them all", self.cube.n())
    }

    fn blocks(&self, _board: &Board) -> Option<Blocks> {
        Some(Blocks {
            name: "layer",
            size: Size::new(self.cube.n(), self.cube.n()).ok()?,
            won: Vec::new(),
        })
    }
}
