//! The referee: whose turn it is, what has been played, and how it ended.

mod queries;
mod start;

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Board, Cell, Error, Move, Player, Result, WinStrategy, player};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is a move to make.
    Ongoing,
    /// The last move won.
    Won,
    /// The board is full and nobody has won.
    Draw,
}

/// A game on any board, for any players, under any rule.
///
/// A player's *seat* is their place in [`players`](Self::players).
#[derive(Clone)]
pub struct Game {
    board: Board,
    rule: Arc<dyn WinStrategy>,
    players: Arc<[Player]>,
    /// Seats, the next to move first. A move sends the front to the back.
    turn_queue: VecDeque<usize>,
    history: Vec<Cell>,
    winning_move: Option<Cell>,
    /// The last move is on the board, but the rule has not answered yet.
    awaiting_verdict: bool,
}

impl Game {
    /// A game that starts from `board`, which a legal game must be able to reach.
    #[inline]
    pub fn new(board: Board, players: Arc<[Player]>, rule: Arc<dyn WinStrategy>) -> Result<Self> {
        Self::new_interruptible(board, players, rule, || Ok(()))
    }

    /// Like `new`. Checking a huge position can take seconds, so an error from `poll` ends it.
    #[inline]
    pub fn new_interruptible(
        board: Board,
        players: Arc<[Player]>,
        rule: Arc<dyn WinStrategy>,
        poll: impl Fn() -> Result<()>,
    ) -> Result<Self> {
        let mut game = Self::resume(board, players, rule, None)?;
        let is_win = |board: &Board, last| poll().and_then(|()| game.rule.check_win(board, last));
        game.winning_move = start::find_winning_move(&game, is_win)?;
        Ok(game)
    }

    /// Like `new`, for a position that `rule` has judged before and need not be asked about again.
    #[inline]
    pub(crate) fn resume(
        board: Board,
        players: Arc<[Player]>,
        rule: Arc<dyn WinStrategy>,
        winning_move: Option<Cell>,
    ) -> Result<Self> {
        player::check_line_up(&players)?;
        rule.check_fits(board.size())?;
        start::check_piece_counts(&board, &players)?;
        let mut turn_queue: VecDeque<usize> = (0..players.len()).collect();
        turn_queue.rotate_left(board.filled() % players.len());
        Ok(Self {
            // Room for a whole small game, which then never waits for the allocator.
            history: Vec::with_capacity(16),
            board,
            rule,
            players,
            turn_queue,
            winning_move,
            awaiting_verdict: false,
        })
    }

    /// Plays `cell` for the current player.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) -> Result<Status> {
        let last = self.place(cell)?;
        let verdict = self.rule.check_win(&self.board, last);
        self.conclude(verdict)
    }

    /// The first half of `play`, for a caller who must let go of the game while the rule runs.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: Cell) -> Result<Move> {
        self.check_settled()?;
        self.board.size().check(cell)?;
        self.check_ongoing()?;
        let piece = self.players[self.current_seat()].piece;
        self.board.place_piece(cell, piece)?;
        self.history.push(cell);
        self.awaiting_verdict = true;
        Ok(Move { cell, piece })
    }

    /// The second half of `play`: keeps the placed move, or takes it back if the rule failed.
    #[inline(always)]
    pub(crate) fn conclude(&mut self, verdict: Result<bool>) -> Result<Status> {
        self.awaiting_verdict = false;
        if verdict.is_err() {
            self.take_back();
        }
        if verdict? {
            self.winning_move = self.history.last().copied();
        }
        if let Some(mover) = self.turn_queue.pop_front() {
            self.turn_queue.push_back(mover);
        }
        Ok(self.status())
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result<Move> {
        self.check_settled()?;
        let last = self.take_back().ok_or(Error::NothingToUndo)?;
        self.winning_move = None;
        self.turn_queue.rotate_right(1);
        Ok(last)
    }

    /// Returns to the starting position.
    pub fn reset(&mut self) -> Result<()> {
        self.check_settled()?;
        while self.undo().is_ok() {}
        Ok(())
    }

    /// A copy without any move that is still being judged.
    pub fn settled(&self) -> Self {
        let mut copy = self.clone();
        if std::mem::take(&mut copy.awaiting_verdict) {
            copy.take_back();
        }
        copy
    }

    fn take_back(&mut self) -> Option<Move> {
        let cell = self.history.pop()?;
        let piece = self.board.remove_piece(cell)?;
        Some(Move { cell, piece })
    }

    fn check_settled(&self) -> Result<()> {
        if self.awaiting_verdict {
            return Err(Error::MoveInProgress);
        }
        Ok(())
    }
}
