//! Two moves ahead, under rules that can only be asked: a move that makes two threats.
//!
//! Asking about every pair of cells would take too long, so it looks for forks beside pieces, whose
//! threats are in line with them.

use crate::search::base::{Deadline, Restrictions, nearby};
use crate::{Board, Cell, Game, Move, Piece, Result, Turn};

const MOST_TRIED: usize = 100;
/// How far from a fork its threats may be.
const REACH: usize = 6;

/// Besides blocks, this many answers to a fork are tried, in case one steers the attacker away.
const MOST_ANSWERS: usize = 24;

/// Under a plain rule, the moves to choose among: a fork to make, or those that spoil the other player's. Empty if
/// there is neither.
pub fn choices(
    game: &Game,
    restrictions: &Restrictions,
    deadline: &mut Deadline,
) -> Result<Vec<Cell>> {
    let mut near = beside_pieces(game);
    near.retain(|cell| !restrictions.closed.contains(cell));
    let (mut board, mut choices) = (game.board().clone(), Vec::new());
    let [own, other] = [0, 1].map(|wait| game.players()[game.current_seat() ^ wait].piece);
    // Running out of time keeps what has been found.
    deadline.share(1.0, |deadline| {
        for &cell in &near {
            let mut spoilers = threats_after(game, &mut board, cell, other, &near, deadline)?;
            spoilers.retain(|cell| !restrictions.closed.contains(cell));
            if spoilers.len() > 1 {
                spoilers.truncate(if spoilers.len() == 2 { 2 } else { 0 });
                spoilers.insert(0, cell);
                if choices.is_empty() || choices.iter().any(|choice| spoilers.contains(choice)) {
                    spoilers.retain(|spoiler| choices.is_empty() || choices.contains(spoiler));
                    choices = spoilers;
                }
            }
        }
        for &cell in near.iter().filter(|&&cell| restrictions.allow(cell)) {
            let mut threats = threats_after(game, &mut board, cell, own, &near, deadline)?;
            threats.retain(|cell| !restrictions.closed.contains(cell));
            if threats.len() > 1 {
                choices = vec![cell];
                break;
            }
        }
        Ok(())
    })?;
    choices.retain(|&cell| restrictions.allow(cell));
    Ok(choices)
}

/// Under a placement, those of the legal `moves` that do not lose to a fork; all of them if all do.
pub fn sound_moves(game: &Game, moves: Vec<Cell>, deadline: &mut Deadline) -> Result<Vec<Cell>> {
    let (near, mut board, mut losing) = (beside_pieces(game), game.board().clone(), Vec::new());
    let [own, other] = [0, 1].map(|wait| game.players()[game.current_seat() ^ wait].piece);
    // Running out of time keeps what has been found.
    deadline.share(1.0, |deadline| {
        let mut forks = Vec::new();
        for &cell in &near {
            let threats = threats_after(game, &mut board, cell, other, &near, deadline)?;
            forks.extend((threats.len() > 1).then_some((cell, threats)));
        }
        for &cell in moves.iter().take_while(|_| !forks.is_empty()) {
            // A threat of one's own puts the fork off.
            let counters = threats_after(game, &mut board, cell, own, &near, deadline)?;
            let mut next = game.clone();
            next.record(cell, None)?;
            for (fork, threats) in &forks {
                if fork_wins(&next, *fork, threats, &counters, deadline)? {
                    losing.push(cell);
                    break;
                }
            }
        }
        Ok(())
    })?;
    let is_sound = |cell: &Cell| losing.len() == moves.len() || !losing.contains(cell);
    Ok(moves.iter().copied().filter(is_sound).collect())
}

/// Whether the player to move may play `fork`, and then one of its `threats` whatever the answer.
/// The other player would win on any of `counters`.
fn fork_wins(
    game: &Game,
    fork: Cell,
    threats: &[Cell],
    counters: &[Cell],
    deadline: &mut Deadline,
) -> Result<bool> {
    let allows_any = |turn: &Turn, cells: &[Cell]| {
        let mut answers = cells.iter().map(|&cell| game.rules().allows(turn, cell));
        answers
            .find(|answer| !matches!(answer, Ok(false)))
            .unwrap_or(Ok(false))
    };
    if !allows_any(&game.turn(), &[fork])? {
        return Ok(false);
    }
    let mut next = game.clone();
    next.record(fork, None)?;
    if allows_any(&next.turn(), counters)? {
        return Ok(false);
    }
    let others: Vec<_> = beside_pieces(&next)
        .into_iter()
        .take(MOST_ANSWERS)
        .collect();
    for &answer in threats.iter().chain(&others) {
        deadline.check()?;
        if allows_any(&next.turn(), &[answer])? {
            next.record(answer, None)?;
            if !allows_any(&next.turn(), threats)? {
                return Ok(false);
            }
            next.undo()?;
        }
    }
    Ok(true)
}

fn beside_pieces(game: &Game) -> Vec<Cell> {
    let near = nearby::near_pieces(game, 1).filter(|&cell| !game.board().is_taken(cell));
    near.take(MOST_TRIED).collect()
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
