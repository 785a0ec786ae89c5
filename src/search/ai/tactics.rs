//! One move ahead, under any rule: a win to take, or the next player's win to stop.

use super::nearby;
use crate::search::Budget;
use crate::{Cell, Game, Move, Result, Shapes};

#[derive(Default)]
pub struct Urgent {
    pub win: Option<Cell>,
    pub block: Option<Cell>,
}

/// What can be found in the time; the cells round the latest moves are tried first.
pub fn find(game: &Game, shapes: Option<&Shapes>, budget: &mut Budget) -> Result<Urgent> {
    // A run is always completed next to a piece. Other rules may be won anywhere.
    let is_runs_only = shapes.is_some_and(Shapes::is_runs_only);
    let cells: Box<dyn Iterator<Item = Cell>> = match is_runs_only {
        true => Box::new(nearby::near_pieces(game, 1)),
        false => Box::new(nearby::near_pieces_first(game, 1)),
    };
    // Built-in rules are quick enough that an ordinary board is searched whatever the clock says.
    let verdicts_per_tick = if shapes.is_some() { 1024 } else { 1 };
    let mut verdicts = 0;
    let (seat, players) = (game.current_seat(), game.players());
    let mut board = game.board().clone();
    let mut would_win = |cell, seat: usize, budget: &mut Budget| {
        verdicts += 1;
        if verdicts % verdicts_per_tick == 0 {
            budget.tick()?;
        }
        let piece = players[seat % players.len()].piece;
        board.place_piece(cell, piece)?;
        let verdict = game.rule().check_win(&board, Move { cell, piece });
        board.remove_piece(cell);
        verdict
    };
    let mut urgent = Urgent::default();
    budget.attempt(1.0, |budget| {
        for (cell, seen) in cells.zip(1..) {
            if game.board().get_piece(cell).is_some() {
                // A crowded board has long stretches with nothing to ask the rule.
                if seen % 1024 == 0 {
                    budget.tick()?;
                }
            } else if would_win(cell, seat, budget)? {
                urgent.win = Some(cell);
                break;
            } else if urgent.block.is_none() && would_win(cell, seat + 1, budget)? {
                urgent.block = Some(cell);
            }
        }
        Ok(())
    })?;
    Ok(urgent)
}
