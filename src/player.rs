//! Who takes turns.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::{Error, Piece, Result, limits};

/// A name and a piece. How a player chooses a move is the caller's business.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// What messages call the player.
    pub name: String,
    /// What the player puts on the board.
    pub piece: Piece,
}

impl Player {
    /// `count` players called "Player 1" and so on, with the pieces X, O, *, #, then letters.
    #[inline(always)]
    pub fn defaults(count: usize) -> Result<Arc<[Self]>> {
        // Made once and shared, so that starting a small game allocates next to nothing.
        static LINE_UPS: [OnceLock<Arc<[Player]>>; limits::PLAYERS.max + 1] =
            [const { OnceLock::new() }; _];
        let line_up = LINE_UPS[limits::PLAYERS.check(count)?].get_or_init(|| {
            let player = |(number, piece)| Self {
                name: format!("Player {number}"),
                piece,
            };
            (1..=count).zip(default_pieces()).map(player).collect()
        });
        Ok(Arc::clone(line_up))
    }

    /// Players with these names. One who chose no piece gets the seat's default piece, or else
    /// the first that is free.
    pub fn line_up(entrants: Vec<(String, Option<Piece>)>) -> Result<Arc<[Self]>> {
        limits::PLAYERS.check(entrants.len())?;
        let is_free = |piece: &Piece| entrants.iter().all(|(_, chosen)| *chosen != Some(*piece));
        let pieces: Vec<_> = (entrants.iter().zip(default_pieces()))
            .map(|((_, chosen), default)| chosen.or(Some(default).filter(is_free)))
            .collect();
        let mut spares = default_pieces().filter(|piece| !pieces.contains(&Some(*piece)));
        let player = |((name, _), piece): ((String, _), &Option<Piece>)| Self {
            name,
            piece: (piece.or_else(|| spares.next())).expect("there is a default for every seat"),
        };
        Ok(entrants.into_iter().zip(&pieces).map(player).collect())
    }
}

fn default_pieces() -> impl Iterator<Item = Piece> {
    b"XO*#ABCDEFGHIJKL".iter().copied().map(Piece::ascii)
}

/// Refuses too few players, too many, or two with one piece.
#[inline(always)]
pub(crate) fn check_line_up(players: &[Player]) -> Result<()> {
    limits::PLAYERS.check(players.len())?;
    for (seat, player) in players.iter().enumerate() {
        if let Some(other) = players[..seat].iter().find(|p| p.piece == player.piece) {
            return Err(Error::Invalid(format!(
                "{} and {} both have the piece {}: every player needs a different one",
                other.name, player.name, player.piece
            )));
        }
    }
    Ok(())
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.piece)
    }
}
