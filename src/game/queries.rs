//! What can be asked of a game without changing it.

use crate::{Board, Cell, Error, Game, Move, Player, Result, Status, WinStrategy};

impl Game {
    /// The position as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What it takes to win.
    pub fn rule(&self) -> &dyn WinStrategy {
        &*self.rule
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The seat of the player whose turn it is.
    pub fn current_seat(&self) -> usize {
        self.turn_queue[0]
    }

    /// The seats as the queue stands, the next to move first.
    pub fn turn_order(&self) -> impl Iterator<Item = usize> {
        self.turn_queue.iter().copied()
    }

    /// The moves made since the starting position.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.history.iter().filter_map(|&cell| self.move_at(cell))
    }

    /// The length of the history.
    pub fn moves_made(&self) -> usize {
        self.history.len()
    }

    /// Whether the game is ongoing, won or drawn.
    pub fn status(&self) -> Status {
        if self.winning_move.is_some() {
            Status::Won
        } else if self.board.is_full() && !self.awaiting_verdict {
            Status::Draw
        } else {
            Status::Ongoing
        }
    }

    /// The winner's seat.
    pub fn winner(&self) -> Option<usize> {
        self.winning_move.and(self.turn_queue.back().copied())
    }

    /// The move that won.
    pub fn winning_move(&self) -> Option<Move> {
        self.move_at(self.winning_move?)
    }

    /// The cells that make up the win, sorted; empty if there is none or the rule does not say.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let explain = |last| self.rule.winning_cells(&self.board, last);
        let mut cells = self.winning_move().map(explain).unwrap_or_default();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells that can be played, row by row; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        match self.status() {
            Status::Ongoing => self.board.empty_cells().collect(),
            Status::Won | Status::Draw => Vec::new(),
        }
    }

    /// Refuses a finished game, saying how it ended.
    #[inline]
    pub fn check_ongoing(&self) -> Result<()> {
        match self.status() {
            Status::Ongoing => Ok(()),
            Status::Won | Status::Draw => Err(self.game_over()),
        }
    }

    #[cold]
    fn game_over(&self) -> Error {
        let moves = self.board.filled();
        Error::GameOver(match self.winner() {
            Some(seat) => format!("{} won on move {moves}", self.players[seat]),
            None => format!("it ended in a draw on move {moves}"),
        })
    }

    fn move_at(&self, cell: Cell) -> Option<Move> {
        let piece = self.board.get_piece(cell)?;
        Some(Move { cell, piece })
    }
}
