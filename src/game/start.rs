//! Whether a legal game can reach a starting position.

use crate::{Board, Cell, Error, Game, Move, Player, Result};

/// Refuses a board whose pieces cannot have come from the players taking turns.
pub(super) fn check_piece_counts(board: &Board, players: &[Player]) -> Result<()> {
    if board.filled() == 0 {
        return Ok(());
    }
    let mut counts = vec![0; players.len()];
    for (cell, piece) in board.pieces() {
        let owner = players.iter().position(|player| player.piece == piece);
        let stranger = || unreachable(format!("the piece {piece} on {cell} belongs to no player"));
        counts[owner.ok_or_else(stranger)?] += 1;
    }
    let due = |seat| (board.filled() + players.len() - 1 - seat) / players.len();
    if (0..players.len()).all(|seat| counts[seat] == due(seat)) {
        return Ok(());
    }
    let found: Vec<String> = (players.iter().zip(counts))
        .map(|(player, count)| format!("{} has {count}", player.piece))
        .collect();
    Err(unreachable(format!(
        "the numbers of pieces ({}) do not fit turns that began with {}",
        found.join(", "),
        players[0].piece
    )))
}

/// The move that ended the game, if it has been won; an error if no one move can have ended it.
///
/// The rule is asked about each piece as if it had just been played.
pub(super) fn find_winning_move(
    game: &Game,
    is_win: impl Fn(&Board, Move) -> Result<bool>,
) -> Result<Option<Cell>> {
    if game.board.filled() == 0 {
        return Ok(None);
    }
    let mut wins: Vec<Move> = Vec::new();
    for (cell, piece) in game.board.pieces() {
        if is_win(&game.board, Move { cell, piece })? {
            if let Some(other) = wins.first().filter(|win| win.piece != piece) {
                let both = format!(
                    "it has two winners, as the rule gives a win to {} on {} and to {piece} on {cell}",
                    other.piece, other.cell
                );
                return Err(unreachable(both));
            }
            wins.push(Move { cell, piece });
        }
    }
    let Some(winner) = wins.first().map(|win| win.piece) else {
        return Ok(None);
    };
    let last_mover = game.players[game.turn_queue[game.players.len() - 1]].piece;
    if winner != last_mover {
        let late = format!("{last_mover} moved after {winner} had won");
        return Err(unreachable(late));
    }
    let twice = || unreachable(format!("{winner} had already won before the last move"));
    find_keystone(game.board.clone(), &wins, is_win)?
        .map(Some)
        .ok_or_else(twice)
}

/// A cell without which none of `wins` is a win.
fn find_keystone(
    mut board: Board,
    wins: &[Move],
    is_win: impl Fn(&Board, Move) -> Result<bool>,
) -> Result<Option<Cell>> {
    let mut standing = 0;
    'candidates: for candidate in wins {
        board.remove_piece(candidate.cell);
        // The win that outlived the last candidate will most likely outlive this one too.
        for index in (standing..wins.len()).chain(0..standing) {
            if wins[index] != *candidate && is_win(&board, wins[index])? {
                standing = index;
                board.place_piece(candidate.cell, candidate.piece)?;
                continue 'candidates;
            }
        }
        return Ok(Some(candidate.cell));
    }
    Ok(None)
}

fn unreachable(why: String) -> Error {
    Error::Invalid(format!("no legal game reaches this position: {why}"))
}
