//! The fastest referee, for a few empty cells: whether each set of them wins is worked out once.

use super::referee::Referee;
use crate::search::Budget;
use crate::{Board, Cell, Game, Move, Piece, Result, WinStrategy, limits};

const MOST_CELLS: usize = 10;
const SETS: usize = 1 << MOST_CELLS;

#[derive(Clone)]
pub struct WinTable {
    empty_cells: usize,
    /// By seat, then by the set of empty cells taken, a bit for each.
    wins: Vec<[bool; SETS]>,
    taken: [u16; limits::PLAYERS.max],
}

impl WinTable {
    /// `None` unless few cells are empty, and there are enough `games` to repay the set-up.
    /// The rule must be built in, so that only a player's own pieces decide their win.
    pub fn new(game: &Game, games: u64, budget: &mut Budget) -> Result<Option<Self>> {
        let empty: Vec<_> = game.board().empty_cells().take(MOST_CELLS + 1).collect();
        if empty.len() > MOST_CELLS || games < SETS as u64 {
            return Ok(None);
        }
        let mut board = game.board().clone();
        let mut wins = vec![[false; SETS]; game.players().len()];
        for (player, wins) in game.players().iter().zip(&mut wins) {
            let sets = Sets {
                rule: game.rule(),
                empty: &empty,
                piece: player.piece,
            };
            sets.fill(0, &mut board, wins, budget)?;
        }
        Ok(Some(Self {
            empty_cells: empty.len(),
            wins,
            taken: [0; _],
        }))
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
        budget: &mut Budget,
    ) -> Result<()> {
        budget.tick()?;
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
            self.fill(larger, board, wins, budget)?;
            board.remove_piece(cell);
        }
        Ok(())
    }
}

impl Referee for WinTable {
    type Cell = u16;

    fn empty_cells(&self) -> Vec<u16> {
        (0..self.empty_cells).map(|bit| 1 << bit).collect()
    }

    #[inline]
    fn restart(&mut self) -> Result<()> {
        self.taken = [0; _];
        Ok(())
    }

    #[inline]
    fn wins(&mut self, bit: u16, seat: usize, _: &mut impl FnMut() -> Result<()>) -> Result<bool> {
        self.taken[seat] |= bit;
        Ok(self.wins[seat][usize::from(self.taken[seat])])
    }
}
