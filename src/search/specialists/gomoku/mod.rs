//! The hard computer's specialist for five in a row, exact or not, on sides of up to 22.
//!
//! It only chooses moves, and proves nothing: its search leaves out whatever looks poor.

mod board;
mod findings;
mod moves;
mod patterns;
mod search;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod weights;

use fastrand::Rng;

use crate::search::base::{Deadline, Restrictions};
use crate::{Cell, Game, Result};
pub use board::LONGEST_SIDE;
use board::PatternBoard;
pub use findings::Findings;
use search::Search;

/// The best move found by the deadline.
pub fn best_move(
    game: &Game,
    is_exact: bool,
    restrictions: &Restrictions,
    findings: &mut Findings,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let mut board = PatternBoard::new(
        game.board().size(),
        &restrictions.closed,
        is_exact,
        weights::tuned(),
    );
    for (cell, _) in game.board().pieces() {
        board.put(board::point(cell), game.seat_on(cell).unwrap_or(0));
    }
    let mut search = Search::new(board, findings, rng.u64(..));
    let barred = game
        .board()
        .empty_cells()
        .filter(|&cell| !restrictions.allow(cell));
    search.barred = barred.map(board::point).collect();
    let best = search.deepen(game.current_seat(), deadline)?;
    Ok(best.map(|(point, _)| board::cell(point)))
}
