//! The fastest detector, for a few empty cells: whether each set of them wins is worked out once.

use super::{Dealer, LineDetector};
use crate::search::base::Deadline;
use crate::{Board, Cell, Game, Move, Piece, Result, WinStrategy, limits};

const MOST_CELLS: usize = 10;
const SETS: usize = 1 << MOST_CELLS;

#[derive(Clone)]
pub struct WinTable {
    /// By seat, then by the set of empty cells taken, a bit for each.
    wins: Vec<[bool; SETS]>,
    taken: [u16; limits::PLAYERS.max],
}

impl WinTable {
    /// `None` unless few cells are empty, and there are enough `games` to repay the set-up.
    /// The rules must have goals, so that only a player's own pieces decide their win.
    pub fn dealer(
        game: &Game,
        games: u64,
        deadline: &mut Deadline,
    ) -> Result<Option<Dealer<Self>>> {
        let empty: Vec<_> = game.board().empty_cells().take(MOST_CELLS + 1).collect();
        if empty.len() > MOST_CELLS || games < SETS as u64 {
            return Ok(None);
        }
        let mut board = game.board().clone();
        let mut wins = vec![[false; SETS]; game.players().len()];
        for (player, wins) in game.players().iter().zip(&mut wins) {
            let sets = Sets {
                rule: &*game.rules().strategy,
                empty: &empty,
                piece: player.piece,
            };
            sets.fill(0, &mut board, wins, deadline)?;
        }
        let deck = (0..empty.len()).map(|bit| 1 << bit).collect();
        let taken = [0; _];
        Ok(Some(Dealer::new(game, Self { wins, taken }, deck)))
    }
}

struct Sets<'a> {
    rule: &'a dyn WinStrategy,
    empty: &'a [Cell],
    piece: Piece,
}

impl Sets<'_> {
    /// Judges every set that is `set`, which is on the board, plus some later cells.
    fn fill(
        &self,
        set: usize,
        board: &mut Board,
        wins: &mut [bool; SETS],
        deadline: &mut Deadline,
    ) -> Result<()> {
        deadline.check()?;
        let piece = self.piece;
        for (bit, &cell) in self
            .empty
            .iter()
            .enumerate()
            .filter(|(bit, _)| 1 << bit > set)
        {
            let larger = set | 1 << bit;
            board.place_piece(cell, piece)?;
            wins[larger] = wins[set] || self.rule.check_win(board, Move { cell, piece })?;
            self.fill(larger, board, wins, deadline)?;
            board.remove_piece(cell);
        }
        Ok(())
    }
}

impl LineDetector for WinTable {
    type Cell = u16;

    #[inline]
    fn restart(&mut self) {
        self.taken = [0; _];
    }

    #[inline]
    fn makes_line(&mut self, bit: u16, seat: usize) -> bool {
        self.taken[seat] |= bit;
        self.wins[seat][usize::from(self.taken[seat])]
    }
}
