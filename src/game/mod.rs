//! The referee: whose turn it is, what has been played, and how it ended.

mod actions;
mod data;
mod queries;
mod start;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Board, Cell, Ending, Error, Move, Player, Result, Rules, player};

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
    /// Seats, the next to move first. A move sends the front to the back.
    turn_queue: VecDeque<usize>,
    history: Vec<Cell>,
    ending: Option<Ending>,
}

impl Game {
    /// A game that starts from `board`, which a legal game must be able to reach.
    #[inline]
    pub fn new(board: Board, players: Arc<[Player]>, rules: Rules) -> Result<Self> {
        Self::resume(board, players, rules, None)?.judge_start(false, || Ok(()))
    }

    /// Like `new`, for a position whose `ending` is known, so that the rules are not asked.
    #[inline]
    pub(crate) fn resume(
        board: Board,
        players: Arc<[Player]>,
        rules: Rules,
        ending: Option<Ending>,
    ) -> Result<Self> {
        player::check_line_up(&players)?;
        rules.check_fits(board.size(), players.len())?;
        start::check_piece_counts(&board, &players)?;
        let mut turn_queue: VecDeque<usize> = (0..players.len()).collect();
        turn_queue.rotate_left(board.filled() % players.len());
        Ok(Self {
            // Room for a whole small game, which then never waits for the allocator.
            history: Vec::with_capacity(16),
            board,
            rules,
            players,
            turn_queue,
            ending,
        })
    }

    /// Plays `cell` for the current player.
    #[inline(always)]
    pub fn make_move(&mut self, cell: Cell) -> Result<Status> {
        self.check_playable(cell)?;
        self.rules.check_move(&self.turn(), cell)?;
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
        let piece = *self.turn().piece;
        self.board.place_piece(cell, piece)?;
        self.history.push(cell);
        self.ending = ending;
        if let Some(mover) = self.turn_queue.pop_front() {
            self.turn_queue.push_back(mover);
        }
        Ok(Move { cell, piece })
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
        self.turn_queue.rotate_right(1);
        let piece = *self.turn().piece;
        Ok(Move { cell, piece })
    }

    /// Returns to the starting position.
    pub fn reset(&mut self) {
        while self.undo().is_ok() {}
    }
}
