//! Where a move may go: the Strategy pattern again.

use std::any::Any;

use crate::{Blocks, Board, Cell, Move, Piece, Result, Symmetry};

/// What a placement is asked about: a board, and the turn to be taken on it.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    /// The position before the move.
    pub board: &'a Board,
    /// The piece to be placed.
    pub piece: &'a Piece,
    /// Where the move before it went; `None` at the starting position.
    pub last_cell: Option<Cell>,
}

impl Turn<'_> {
    /// The move before this one.
    pub fn last(&self) -> Option<Move> {
        self.board.move_at(self.last_cell?)
    }
}

/// A starting position, as a placement is asked about it.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The position.
    pub board: &'a Board,
    /// The players' pieces, in the order of their turns.
    pub pieces: &'a [Piece],
    /// Where the latest move went, if that is known.
    pub last_cell: Option<Cell>,
    /// Whether a game has started from it before. If any release accepted it, it must pass.
    pub is_saved: bool,
}

/// A rule that says which empty cells may be played. Only [`allows`](Self::allows) is required.
///
/// ```
/// use noughts::{Cell, PlacementStrategy, Result, Turn};
///
/// struct BesideTheLastMove;
///
/// impl PlacementStrategy for BesideTheLastMove {
///     fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
///         Ok(turn.last_cell.is_none_or(|last| last.distance(cell) == 1))
///     }
/// }
/// ```
pub trait PlacementStrategy: Any + Send + Sync {
    /// Whether this turn may be taken on `cell`, which is empty.
    fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool>;

    /// The cells that it allows, row by row. Override it only to be quicker.
    fn allowed_cells(&self, turn: &Turn) -> Result<Vec<Cell>> {
        let allowed = |cell| (self.allows(turn, cell)).map(|yes| yes.then_some(cell));
        (turn.board.empty_cells().map(allowed))
            .filter_map(Result::transpose)
            .collect()
    }

    /// Whether it allows any cell. Override it only to be quicker.
    fn allows_any(&self, turn: &Turn) -> Result<bool> {
        for cell in turn.board.empty_cells() {
            if self.allows(turn, cell)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Why `cell` is refused, and where to play instead.
    fn advice(&self, _turn: &Turn, _cell: Cell) -> String {
        format!("{}, and legal_moves() lists them", self.in_words())
    }

    /// Refuses a starting position that the placement cannot lead to.
    fn check_start(&self, _start: &Start) -> Result<()> {
        Ok(())
    }

    /// Whether it allows in the image of any position the images of what it allows in that one.
    fn keeps(&self, _symmetry: Symmetry) -> bool {
        false
    }

    /// Whether the rule is quick and keeps no state, so that any thread may ask it at any time.
    fn is_pure(&self) -> bool {
        false
    }

    /// The rule as a clause, such as "pieces drop to the bottom".
    fn in_words(&self) -> String {
        "only some cells may be played".into()
    }

    /// The blocks that people see `board` as, if the rule divides it.
    fn blocks(&self, _board: &Board) -> Option<Blocks> {
        None
    }
}
