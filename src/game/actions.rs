//! Moves as numbers: a column under gravity, and otherwise a cell's place, counted row by row.

use std::fmt::Display;

use crate::{Cell, Error, Game, GravityPlacement, Result, Symmetry};

impl Game {
    /// Whether an action is a column.
    #[inline]
    pub fn drops(&self) -> bool {
        self.rules.places_by::<GravityPlacement>()
    }

    /// How many actions there are, legal or not.
    pub fn action_count(&self) -> usize {
        let size = self.board.size();
        if self.drops() {
            size.cols()
        } else {
            size.area()
        }
    }

    /// The action that plays `cell`, which is on the board.
    #[inline]
    pub fn action_of(&self, cell: Cell) -> usize {
        match self.drops() {
            true => cell.col,
            false => self.board.size().index(cell),
        }
    }

    /// The cell that `action` plays. Under gravity that depends on the position.
    #[inline]
    pub fn cell_of(&self, action: usize) -> Result<Cell> {
        if action >= self.action_count() {
            return Err(self.no_such_action(action));
        }
        match self.drops() {
            true => GravityPlacement::landing(&self.board, action),
            false => Ok(self.board.size().cell(action)),
        }
    }

    /// Like `cell_of`, for an action that is about to be played.
    #[inline]
    pub fn target_of(&self, action: usize) -> Result<Cell> {
        self.check_ongoing()?;
        self.cell_of(action)
    }

    /// The actions that can be played, in rising order; none once the game is over.
    pub fn legal_actions(&self) -> Result<Vec<usize>> {
        let mask = self.action_mask()?;
        Ok((0..mask.len())
            .filter(|&action| mask[action] == 1)
            .collect())
    }

    /// For each action, 1 if it can be played, and otherwise 0.
    pub fn action_mask(&self) -> Result<Vec<i8>> {
        match self.ending {
            None => self.placement_mask(),
            Some(_) => Ok(vec![0; self.action_count()]),
        }
    }

    /// The mask as it would be if no line had ended the game.
    pub fn placement_mask(&self) -> Result<Vec<i8>> {
        if self.rules.placement.is_none() || self.drops() {
            // A column is open while its top cell is.
            let cells = self.board.coded(|_| 1).take(self.action_count());
            return Ok(cells.map(|taken| i8::from(taken == 0)).collect());
        }
        let mut mask = vec![0; self.action_count()];
        for cell in self.rules.legal_moves(&self.turn())? {
            mask[self.board.size().index(cell)] = 1;
        }
        Ok(mask)
    }

    /// A symmetry as two lists of places, for cells and for actions. Taking the items of a board
    /// or of a policy from those places gives its image.
    pub fn index_lists(&self, symmetry: Symmetry) -> (Vec<usize>, Vec<usize>) {
        let size = self.board.size();
        let sources = || size.cells().map(|cell| symmetry.apply(cell));
        let actions = sources().take(self.action_count());
        (
            sources().map(|cell| size.index(cell)).collect(),
            actions.map(|cell| self.action_of(cell)).collect(),
        )
    }

    /// The error for an action out of range, which may fit no integer type.
    #[cold]
    pub fn no_such_action(&self, action: impl Display) -> Error {
        let (action, last) = (action.to_string(), self.action_count() - 1);
        Error::NoSuchAction { action, last }
    }
}
