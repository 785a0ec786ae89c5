//! The referee: whose turn it is, what has been played, and how it ended.

mod actions;
mod data;
mod queries;
mod start;
mod turn_queue;

use std::sync::Arc;

use crate::{Board, Cell, Ending, Error, Move, Player, Result, Rules, player};
use turn_queue::TurnQueue;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is a move to make.
    Ongoing,
    /// The last move made a line.
    Won,
    /// There is no line, and no move to make.
    Draw,
}

/// A game on any board, for any players, under any rules.
///
/// A player's *seat* is their place in [`players`](Self::players).
#[derive(Clone)]
pub struct Game {
    board: Board,
    rules: Rules,
    players: Arc<[Player]>,
    turn_queue: TurnQueue,
    history: Vec<Cell>,
    ending: Option<Ending>,
}

impl Game {
    /// A game that starts from `board`, which a legal game must be able to reach.
    #[inline]
    pub fn new(board: Board, players: Arc<[Player]>, rules: Rules) -> Result<Self> {
        let mut game = Self::resume(board, players, rules, None)?;
        game.judge_start(false, || Ok(()))?;
        Ok(game)
    }

    /// Like `new`, for a position whose `ending` is known, so that the rules are not asked.
    #[inline(always)]
    pub(crate) fn resume(
        board: Board,
        players: Arc<[Player]>,
        rules: Rules,
        ending: Option<Ending>,
    ) -> Result<Self> {
        player::check_line_up(&players)?;
        rules.check_fits(board.size(), players.len())?;
        start::check_piece_counts(&board, &players)?;
        Ok(Self {
            // Room for a whole small game, which then never waits for the allocator.
            history: Vec::with_capacity(board.unfilled().min(64)),
            turn_queue: TurnQueue::after(board.filled(), players.len()),
            board,
            rules,
            players,
            ending,
        })
    }

    /// Plays `cell` for the current player.
    #[inline(always)]
    pub fn make_move(&mut self, cell: Cell) -> Result<Status> {
        self.check_playable(cell)?;
        // Without a placement only a taken cell is illegal, and the board refuses that itself.
        if self.rules.placement.is_some() {
            self.rules.check_move(&self.turn(), cell)?;
        }
        let made = self.record(cell, None)?;
        match self.rules.judge(&self.board, made, self.turn().piece) {
            Ok(ending) => self.ending = ending,
            Err(error) => return self.undo().and(Err(error)),
        }
        Ok(self.status())
    }

    /// Like `make_move`, for a move whose `ending` is known, so that the rules are not asked.
    #[inline(always)]
    pub(crate) fn record(&mut self, cell: Cell, ending: Option<Ending>) -> Result<Move> {
        let piece = &self.players[self.current_seat()].piece;
        self.board.place(cell, piece)?;
        self.history.push(cell);
        self.ending = ending;
        self.turn_queue.send_front_to_back();
        Ok(Move {
            cell,
            piece: *piece,
        })
    }

    /// The same unfinished game under other rules, which are not asked.
    pub(crate) fn under(&self, rules: Rules) -> Self {
        Self {
            rules,
            ..self.clone()
        }
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result<Move> {
        let cell = self.history.pop().ok_or(Error::NothingToUndo)?;
        self.board.remove_piece(cell);
        self.ending = None;
        self.turn_queue.bring_back_to_front();
        let piece = *self.turn().piece;
        Ok(Move { cell, piece })
    }

    /// Returns to the starting position.
    pub fn reset(&mut self) {
        while self.undo().is_ok() {}
    }
}
