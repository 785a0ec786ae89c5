//! Everything that can be refused, and why.

/// The result of anything in this crate that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cell is off the board.
    #[error(
        "cell {cell} is off the {rows}x{cols} board: rows go from 0 to {} and columns from 0 to {}",
        rows - 1,
        cols - 1
    )]
    OutOfBounds {
        /// The cell as text, since a caller's numbers may fit no integer type.
        cell: String,
        /// The board's height.
        rows: usize,
        /// The board's width.
        cols: usize,
    },
    /// The cell is taken.
    #[error("cell ({row}, {col}) is already taken: choose an empty cell")]
    CellOccupied {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        col: usize,
    },
    /// The cell is empty, but the placement refuses it; the text says why.
    #[error("{0}")]
    Forbidden(String),
    /// A piece was dropped into a column of a game that has no gravity.
    #[error("only a game with GravityPlacement() drops its pieces: play with move(row, col)")]
    NoGravity,
    /// The action is out of range.
    #[error("there is no action {action}: actions go from 0 to {last}")]
    NoSuchAction {
        /// The action as text, since a caller's number may fit no integer type.
        action: String,
        /// The highest action.
        last: usize,
    },
    /// A move was made for a player who is not to move; the text says who is.
    #[error("{0}")]
    OutOfTurn(String),
    /// The action at this index refused a whole batch's step.
    #[error("the action at index {0} is illegal, so no game has moved: {1}")]
    InBatch(usize, Box<Error>),
    /// The game has ended; the text says how.
    #[error("the game is over: {0}")]
    GameOver(String),
    /// A `TicTacToe` player other than 1 or 2.
    #[error("player must be 1 or 2, not {0}")]
    NoSuchPlayer(String),
    /// `undo` at the starting position.
    #[error("there is no move to undo: the game is at its starting position")]
    NothingToUndo,
    /// A rule that no arrangement of pieces on this board can meet.
    #[error("{0}")]
    Unwinnable(String),
    /// A size, piece, player list or position that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// An exact search that ran out of time, or a board too large for one.
    #[error("{0}")]
    SearchLimit(String),
    /// The caller's own error, from a rule or an interrupt check, passed through unchanged.
    #[error(transparent)]
    External(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// For a user's placement that has changed its answers.
    pub(crate) fn no_move_left() -> Self {
        Self::Invalid("the rules leave no move, yet the game is not over".into())
    }

    pub(crate) fn unreachable(why: String) -> Self {
        Self::Invalid(format!("no legal game reaches this position: {why}"))
    }
}
