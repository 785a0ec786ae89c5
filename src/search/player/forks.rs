//! Two moves ahead, under a plain rule that can only be asked: a move that makes two threats.
//!
//! Asking about every pair of cells would take too long, so it looks for forks beside pieces, whose
//! threats are in line with them.

use crate::search::base::{Deadline, nearby};
use crate::{Board, Cell, Game, Move, Piece, Result};

const MOST_TRIED: usize = 100;
/// How far from a fork its threats may be.
const REACH: usize = 6;

/// The moves to choose among: a fork to make, or those that spoil the other player's. Empty if
/// there is neither.
pub fn choices(game: &Game, deadline: &mut Deadline) -> Result<Vec<Cell>> {
    let near = nearby::near_pieces(game, 1).filter(|&cell| !game.board().is_taken(cell));
    let near: Vec<_> = near.take(MOST_TRIED).collect();
    let (mut board, mut choices) = (game.board().clone(), Vec::new());
    let [own, other] = [0, 1].map(|wait| game.players()[game.current_seat() ^ wait].piece);
    // Running out of time keeps what has been found.
    deadline.share(1.0, |deadline| {
        for &cell in &near {
            let mut spoilers = threats_after(game, &mut board, cell, other, &near, deadline)?;
            if spoilers.len() > 1 {
                spoilers.truncate(if spoilers.len() == 2 { 2 } else { 0 });
                spoilers.insert(0, cell);
                if choices.is_empty() || choices.iter().any(|choice| spoilers.contains(choice)) {
                    spoilers.retain(|spoiler| choices.is_empty() || choices.contains(spoiler));
                    choices = spoilers;
                }
            }
        }
        for &cell in &near {
            if threats_after(game, &mut board, cell, own, &near, deadline)?.len() > 1 {
                choices = vec![cell];
                break;
            }
        }
        Ok(())
    })?;
    Ok(choices)
}

/// The cells in line with `cell` on which `piece` would win, once it is there.
fn threats_after(
    game: &Game,
    board: &mut Board,
    cell: Cell,
    piece: Piece,
    near: &[Cell],
    deadline: &mut Deadline,
) -> Result<Vec<Cell>> {
    let is_in_line = |other: &Cell| {
        let (down, across) = (cell.row.abs_diff(other.row), cell.col.abs_diff(other.col));
        (2..=REACH).contains(&down.max(across)) && (down == across || down.min(across) == 0)
    };
    let beside = nearby::ring(board.size(), cell, 1).filter(|&other| !game.board().is_taken(other));
    let mut threats = Vec::new();
    board.place_piece(cell, piece)?;
    for cell in beside.chain(near.iter().copied().filter(is_in_line)) {
        deadline.check()?;
        board.place_piece(cell, piece)?;
        threats.extend(
            game.rules()
                .strategy
                .check_win(board, Move { cell, piece })?
                .then_some(cell),
        );
        board.remove_piece(cell);
    }
    board.remove_piece(cell);
    Ok(threats)
}
