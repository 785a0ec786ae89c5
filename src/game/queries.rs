//! What can be asked of a game without changing it.

use crate::{Board, Cell, Ending, Error, Game, GravityPlacement, Move, Piece, Player, Result};
use crate::{Rules, Status, Turn};

impl Game {
    /// The position as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What is legal, and what it takes to win.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The seat of the player whose turn it is.
    pub fn current_seat(&self) -> usize {
        self.turn_queue.front()
    }

    /// The seats as the queue stands, the next to move first.
    pub fn turn_order(&self) -> impl Iterator<Item = usize> {
        self.turn_queue.iter()
    }

    /// The seat whose piece is on `cell`.
    pub fn seat_on(&self, cell: Cell) -> Option<usize> {
        let piece = self.board.get_piece(cell)?;
        self.players.iter().position(|player| player.piece == piece)
    }

    /// The turn to be taken, as the rules are asked about it.
    #[inline(always)]
    pub fn turn(&self) -> Turn<'_> {
        Turn {
            board: &self.board,
            piece: &self.players[self.current_seat()].piece,
            last_cell: self.history.last().copied(),
        }
    }

    /// The moves made since the starting position.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> {
        (self.history.iter()).filter_map(|&cell| self.board.move_at(cell))
    }

    /// The length of the history.
    pub fn moves_made(&self) -> usize {
        self.history.len()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether the game is ongoing, won or drawn.
    pub fn status(&self) -> Status {
        match self.ending {
            None => Status::Ongoing,
            Some(Ending::Line(_)) => Status::Won,
            Some(Ending::NoMove) => Status::Draw,
        }
    }

    /// The winner's seat.
    pub fn winner(&self) -> Option<usize> {
        let last_mover = self.turn_queue.back();
        (self.status() == Status::Won).then(|| self.rules.winner(last_mover))
    }

    /// The cells of the line that ended the game, sorted; empty if the rule does not say.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let Some(Ending::Line(cell)) = self.ending else {
            return Vec::new();
        };
        let explain = |last| self.rules.strategy.winning_cells(&self.board, last);
        let mut cells = self.board.move_at(cell).map(explain).unwrap_or_default();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cells that can be played, row by row; none once the game is over.
    pub fn legal_moves(&self) -> Result<Vec<Cell>> {
        match self.ending {
            None => self.rules.legal_moves(&self.turn()),
            Some(_) => Ok(Vec::new()),
        }
    }

    /// Under gravity, where a piece dropped into `col` would land.
    #[inline]
    pub fn landing(&self, col: usize) -> Result<Cell> {
        if !self.drops() {
            return Err(Error::NoGravity);
        }
        self.check_playable(Cell::new(0, col))?;
        GravityPlacement::landing(&self.board, col)
    }

    /// Refuses a cell that is off the board, and any cell of a finished game.
    #[inline(always)]
    pub fn check_playable(&self, cell: Cell) -> Result<()> {
        self.board.size().check(cell)?;
        self.check_ongoing()
    }

    /// Refuses anybody but the player to move, who has this name and, if it is given, this piece.
    pub fn check_turn(&self, name: &str, piece: Option<Piece>) -> Result<()> {
        self.check_ongoing()?;
        let fits =
            |player: &&Player| player.name == name && piece.is_none_or(|p| p == player.piece);
        let due = &self.players[self.current_seat()];
        let mut fitting = self.players.iter().filter(fits);
        let (meant, namesake) = (fitting.next(), fitting.next());
        if namesake.is_some() {
            return Err(Error::OutOfTurn(format!(
                "the name {name:?} is not enough, as more than one player has it: \
                 pass one of game.players instead"
            )));
        }
        if fits(&due) {
            return Ok(());
        }
        Err(Error::OutOfTurn(match (meant, piece) {
            (Some(early), _) => format!("it is the turn of {due}, not of {early}"),
            (None, Some(piece)) => {
                format!("{name:?} ({piece}) is not in this game: it is the turn of {due}")
            }
            (None, None) => {
                format!("nobody in this game is called {name:?}: it is the turn of {due}")
            }
        }))
    }

    /// Refuses a finished game, saying how it ended.
    #[inline]
    pub fn check_ongoing(&self) -> Result<()> {
        match self.ending {
            None => Ok(()),
            Some(_) => Err(self.game_over()),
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
}
