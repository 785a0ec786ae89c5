//! The one question that every exact result is built from: can this side force a win in time?

use super::Deadline;
use super::cell_set::{CellSet, Numbering};
use crate::{Cell, Game, Result};

/// The result of perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The winner's seat; `None` for a draw.
    pub winner: Option<usize>,
    /// A move that keeps that result. It need not be the quickest win.
    pub best_move: Cell,
}

/// One of the two players, named from the position where the search starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The player whose turn it is.
    Mover,
    /// The other player.
    Opponent,
}

/// How many more moves a win may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Horizon {
    /// This many at most.
    Within(u8),
    /// Any number.
    Unlimited,
}

impl Horizon {
    /// What is left after one of them.
    pub fn after_move(self) -> Self {
        match self {
            Self::Within(moves) => Self::Within(moves.saturating_sub(1)),
            Self::Unlimited => Self::Unlimited,
        }
    }
}

/// Can `attacker` force a win within `horizon`? The other side is content with a draw.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// A move that the mover makes first, which the horizon does not count. The empty set stands
    /// for any cell without a number, which is of no use to either side.
    pub opening: Option<CellSet>,
    /// The side that tries to win.
    pub attacker: Role,
    /// How soon, counting the moves of both sides.
    pub horizon: Horizon,
    /// How many of its likeliest moves the attacker must try at each turn. Below [`FULL_BREADTH`],
    /// a win is still a win, but a failure proves nothing.
    pub breadth: u8,
}

/// The breadth of a search that leaves no move out.
pub const FULL_BREADTH: u8 = u8::MAX;

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// Whether the attacker can force a win.
    pub wins: bool,
    /// If the side to move gets its way, a move that does it; empty if any move does.
    pub key_move: CellSet,
}

/// A search that answers questions about one position, and remembers what it has found.
pub trait Prover {
    /// The cells that can matter.
    fn numbering(&self) -> &Numbering;

    /// Answers exactly. One that runs out of steps may be asked again with more.
    fn prove(&mut self, question: Question, deadline: &mut Deadline) -> Result<Answer>;

    /// Whether the full search may sink into a poor attack, and so should take turns with others.
    fn can_get_lost(&self) -> bool {
        true
    }

    /// Whether the mover is known to have every way of winning that the opponent has.
    fn mover_can_steal(&self) -> bool {
        false
    }

    /// A sensible move for when all are equally good; empty if there is no opinion.
    fn natural_move(&self) -> CellSet {
        CellSet::EMPTY
    }
}

/// Makes a prover for each unfinished game under one set of rules. They all share one table.
pub type Provers = Box<dyn Fn(&Game) -> Result<Box<dyn Prover>> + Sync>;
