//! The hard computer's specialist for five in a row, exact or not, on sides of up to 22.
//!
//! It only chooses moves, and proves nothing: its search leaves out whatever looks poor.

mod board;
mod memory;
mod moves;
mod patterns;
mod search;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod weights;

use fastrand::Rng;

use super::Deadline;
use crate::{Cell, Direction, Game, Result};
use board::{LONGEST_SIDE, PatternBoard};
pub use memory::Memory;
use search::Search;

/// Whether `game` is one for this specialist.
pub fn suits(game: &Game) -> bool {
    is_exact(game).is_some()
}

fn is_exact(game: &Game) -> Option<bool> {
    let (rules, size) = (game.rules(), game.board().size());
    let fits = game.players().len() == 2 && size.rows().max(size.cols()) <= LONGEST_SIDE;
    let shapes = (fits && rules.is_plain()).then(|| rules.strategy.shapes(size))??;
    let is_exact = shapes.runs.first()?.is_exact;
    let ways = shapes.runs.iter().filter(|run| run.is_exact == is_exact);
    let has_every_way = ways.map(|run| run.lines.direction).eq(Direction::ALL);
    (has_every_way && shapes.runs.len() == 4 && shapes.flat_k() == Some(5)).then_some(is_exact)
}

/// The best move found by the deadline, for a game that it `suits`.
pub fn best_move(
    game: &Game,
    memory: &mut Memory,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let is_exact = is_exact(game) == Some(true);
    let mut board = PatternBoard::new(game.board().size(), is_exact, weights::tuned());
    for (cell, _) in game.board().pieces() {
        board.put(board::point(cell), game.seat_on(cell).unwrap_or(0));
    }
    let best = Search::new(board, memory, rng.u64(..)).deepen(game.current_seat(), deadline)?;
    Ok(best.map(|(point, _)| board::cell(point)))
}
