//! The positions that await their estimates, as arrays with a row for each tree.

use crate::search::base::position::{Position, Spot};
use crate::{Cell, Game, Result};

/// A tree whose leaf is a finished game needs no estimate. Its row keeps the position that it last
/// had, so that every row always has a legal move.
pub struct Leaves {
    pub actions: usize,
    pub observations: Vec<i8>,
    pub masks: Vec<i8>,
    /// Where each legal action is played.
    pub spots: Vec<u32>,
    /// Each root as the player to move sees it, and then as the other does.
    roots: Vec<i8>,
    /// The length of an observation.
    width: usize,
    cols: usize,
    /// How many more the action of a cell is than that of the cell above.
    action_stride: usize,
}

impl Leaves {
    /// Room for `size` games like `game`.
    pub fn new(game: &Game, size: usize) -> Self {
        let (board, actions) = (game.board().size(), game.action_count());
        let width = 2 * board.area();
        Self {
            actions,
            observations: vec![0; size * width],
            masks: vec![0; size * actions],
            spots: vec![0; size * actions],
            roots: Vec::with_capacity(2 * size * width),
            width,
            cols: board.cols(),
            action_stride: if game.drops() { 0 } else { board.cols() },
        }
    }

    pub fn add_root(&mut self, game: &Game) {
        let seen = game.observation(game.current_seat());
        self.roots.extend(&seen);
        let cells = seen.as_chunks().0.iter();
        self.roots
            .extend(cells.flat_map(|&[own, other]| [other, own]));
    }

    #[inline]
    pub fn action_of(&self, cell: Cell) -> usize {
        cell.row * self.action_stride + cell.col
    }

    /// Fills the row of one tree with `position`, which is its root after `moves`.
    #[inline]
    pub fn show(
        &mut self,
        number: usize,
        position: &mut impl Position,
        moves: impl ExactSizeIterator<Item = Spot>,
    ) -> Result<()> {
        let (width, mut plane) = (self.width, moves.len() % 2);
        let observation = &mut self.observations[number * width..][..width];
        observation.copy_from_slice(&self.roots[(2 * number + plane) * width..][..width]);
        for spot in moves {
            let cell = position.cells()[spot];
            observation[2 * (cell.row * self.cols + cell.col) + plane] = 1;
            plane ^= 1;
        }
        let row = number * self.actions;
        self.masks[row..][..self.actions].fill(0);
        position.each_move(|spot, cell| {
            let index = row + self.action_of(cell);
            (self.masks[index], self.spots[index]) = (1, spot as u32);
        })
    }
}
