//! The one place that says what is legal, and what a move leads to.

mod any;
mod cube;
mod gravity;
mod line;
mod pattern;
mod placement;
mod stacking;
mod symmetry;
pub(crate) mod ultimate;
mod win;

pub use any::AnyWinStrategy;
pub use cube::CubeWinStrategy;
pub use gravity::GravityPlacement;
pub use line::LineWinStrategy;
pub use pattern::PatternWinStrategy;
pub use placement::{PlacementStrategy, Start, Turn};
pub use ultimate::{UltimatePlacement, UltimateWinStrategy};
pub use win::{Blocks, Run, Shapes, WinStrategy};

use std::any::Any;
use std::sync::Arc;

use crate::{Board, Cell, Error, Move, Piece, Result, Size, Symmetry};

/// The answers to three questions, any of which goes with any other.
///
/// ```
/// use std::sync::Arc;
/// use noughts::{GravityPlacement, LineWinStrategy, Rules};
///
/// let connect_four = Rules {
///     placement: Some(Arc::new(GravityPlacement)),
///     ..Rules::new(LineWinStrategy::standard(Some(4))?)
/// };
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    /// Where may I move? `None` is any empty cell.
    pub placement: Option<Arc<dyn PlacementStrategy>>,
    /// What is a line?
    pub strategy: Arc<dyn WinStrategy>,
    /// Does a line lose, rather than win?
    pub misere: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The move on this cell made a line.
    Line(Cell),
    /// The player to move has nowhere to go, which is a draw.
    NoMove,
}

impl Rules {
    /// Any empty cell may be played, and a line wins.
    pub fn new(strategy: impl WinStrategy) -> Self {
        Self {
            placement: None,
            strategy: Arc::new(strategy),
            misere: false,
        }
    }

    /// Refuses a board or a number of players for which the rules make no sense.
    #[inline]
    pub fn check_fits(&self, size: Size, players: usize) -> Result<()> {
        if self.misere && players != 2 {
            return Err(Error::Invalid(format!(
                "misère needs 2 players, not {players}: when one loses, the other wins"
            )));
        }
        self.strategy.check_fits(size)
    }

    /// Refuses a move that may not be played.
    #[inline(always)]
    pub fn check_move(&self, turn: &Turn, cell: Cell) -> Result<()> {
        turn.board.check_empty(cell)?;
        match &self.placement {
            Some(placement) if !placement.allows(turn, cell)? => {
                Err(forbid(&**placement, turn, cell))
            }
            _ => Ok(()),
        }
    }

    /// Whether `cell`, which is on the board, may be played.
    #[inline]
    pub fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
        match &self.placement {
            _ if turn.board.is_taken(cell) => Ok(false),
            Some(placement) => placement.allows(turn, cell),
            None => Ok(true),
        }
    }

    /// The cells that may be played, row by row.
    pub fn legal_moves(&self, turn: &Turn) -> Result<Vec<Cell>> {
        match &self.placement {
            Some(placement) => placement.allowed_cells(turn),
            None => Ok(turn.board.empty_cells().collect()),
        }
    }

    /// How `made`, which is on the board, ends the game; `None` if `next_piece` plays on.
    #[inline(always)]
    pub fn judge(&self, board: &Board, made: Move, next_piece: &Piece) -> Result<Option<Ending>> {
        if self.strategy.check_win(board, made)? {
            return Ok(Some(Ending::Line(made.cell)));
        }
        if self.placement.is_none() {
            return Ok(board.is_full().then_some(Ending::NoMove));
        }
        self.stalemate(&Turn {
            board,
            piece: next_piece,
            last_cell: Some(made.cell),
        })
    }

    /// The ending, if `turn` cannot be taken anywhere.
    #[inline(always)]
    pub fn stalemate(&self, turn: &Turn) -> Result<Option<Ending>> {
        let can_move = match &self.placement {
            Some(placement) => placement.allows_any(turn)?,
            None => !turn.board.is_full(),
        };
        Ok((!can_move).then_some(Ending::NoMove))
    }

    /// The seat that wins when `maker` makes a line.
    #[inline]
    pub fn winner(&self, maker: usize) -> usize {
        maker ^ usize::from(self.misere)
    }

    /// Whether every empty cell may be played, and a line wins.
    pub fn is_plain(&self) -> bool {
        // Taken apart, so that a new field does not compile until it has been considered.
        let Self {
            placement,
            strategy: _,
            misere,
        } = self;
        placement.is_none() && !misere
    }

    /// The turns and reflections that keep the rules, the identity first.
    pub fn symmetries(&self, size: Size) -> Vec<Symmetry> {
        let mut all = self.strategy.symmetries(size);
        if let Some(placement) = &self.placement {
            all.retain(|&symmetry| symmetry.is_identity() || placement.keeps(symmetry));
        }
        all
    }

    /// Whether the placement is a `P`.
    #[inline]
    pub fn places_by<P: PlacementStrategy>(&self) -> bool {
        (self.placement.as_deref()).is_some_and(|placement| (placement as &dyn Any).is::<P>())
    }

    /// Whether the win strategy is a `W`.
    pub fn wins_by<W: WinStrategy>(&self) -> bool {
        (&*self.strategy as &dyn Any).is::<W>()
    }

    /// Whether the rules are quick and keep no state, so that any thread may ask them at any time.
    pub fn is_pure(&self) -> bool {
        self.strategy.is_pure() && self.placement.as_ref().is_none_or(|rule| rule.is_pure())
    }

    /// The blocks that people see `board` as, if the rules divide it.
    pub fn blocks(&self, board: &Board) -> Option<Blocks> {
        (self.strategy.blocks(board)).or_else(|| self.placement.as_ref()?.blocks(board))
    }

    /// The rules in a sentence, such as "To win: 4 in a row; pieces drop to the bottom".
    pub fn in_words(&self, size: Size) -> String {
        let aim = if self.misere { "Avoid" } else { "To win" };
        let line = self.strategy.in_words(size);
        match &self.placement {
            Some(placement) => format!("{aim}: {line}; {}", placement.in_words()),
            None => format!("{aim}: {line}"),
        }
    }
}

#[cold]
fn forbid(placement: &dyn PlacementStrategy, turn: &Turn, cell: Cell) -> Error {
    let advice = placement.advice(turn, cell);
    Error::Forbidden(format!("cell {cell} may not be played: {advice}"))
}
