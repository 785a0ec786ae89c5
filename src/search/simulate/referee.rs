//! What a random game needs from the rules: whether a move wins.

use crate::{Cell, Game, Result, Status};

/// Judges one game after another from the same position.
pub trait Referee: Clone + Send {
    /// A cell, in whatever form this referee finds quickest.
    type Cell: Copy;

    /// The cells that are empty in the position, row by row.
    fn empty_cells(&self) -> Vec<Self::Cell>;

    /// Goes back to the position.
    fn restart(&mut self) -> Result<()>;

    /// Plays `cell` for `seat`, whose turn it is. A referee that may be slow calls `tick`.
    fn wins(
        &mut self,
        cell: Self::Cell,
        seat: usize,
        tick: &mut impl FnMut() -> Result<()>,
    ) -> Result<bool>;
}

/// Asks the game itself, so it works under any rule.
#[derive(Clone)]
pub struct ByTheRule {
    game: Game,
    moves: usize,
}

impl ByTheRule {
    pub fn new(game: &Game) -> Self {
        let game = game.clone();
        Self { game, moves: 0 }
    }
}

impl Referee for ByTheRule {
    type Cell = Cell;

    fn empty_cells(&self) -> Vec<Cell> {
        self.game.legal_moves()
    }

    fn restart(&mut self) -> Result<()> {
        (0..std::mem::take(&mut self.moves)).try_for_each(|_| self.game.undo().map(drop))
    }

    fn wins(
        &mut self,
        cell: Cell,
        _seat: usize,
        tick: &mut impl FnMut() -> Result<()>,
    ) -> Result<bool> {
        if self.moves.is_multiple_of(32) {
            tick()?;
        }
        self.moves += 1;
        Ok(self.game.play(cell)? == Status::Won)
    }
}
