//! Choosing without looking ahead.

use fastrand::Rng;

use crate::{Cell, Error, Game, Result};

/// A legal move, each as likely as the next.
pub fn random_move(game: &Game, rng: &mut Rng) -> Result<Cell> {
    game.check_ongoing()?;
    let (board, size) = (game.board(), game.board().size());
    // The game's last move may be on the board already, with its rule yet to answer.
    if board.is_full() {
        return Err(Error::MoveInProgress);
    }
    // Drawing until a cell is empty takes area / empty tries on average: at most a scan's worth.
    loop {
        let cell = size.cell(rng.u32(..size.area() as u32) as usize);
        if board.get_piece(cell).is_none() {
            return Ok(cell);
        }
    }
}
