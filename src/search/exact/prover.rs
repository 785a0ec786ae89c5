//! The one question that every exact result is built from: can this side force a win in time?

use super::cell_set::{CellSet, Numbering};
use crate::search::Budget;
use crate::{Error, Result};

/// One of the two players, named from the position where the search starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player whose turn it is.
    Mover,
    /// The other player.
    Opponent,
}

/// How many more moves the attacker may take to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Horizon {
    /// This many at most.
    Within(u8),
    /// Any number.
    Unlimited,
}

impl Horizon {
    /// What is left after the attacker has moved.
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
    pub attacker: Side,
    /// How soon.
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

    /// Answers exactly, or halts.
    fn prove(&mut self, question: Question, meter: &mut Meter) -> Step<Answer>;

    /// Whether the mover is known to have every way of winning that the opponent has.
    fn mover_can_steal(&self) -> bool {
        false
    }

    /// A sensible move for when all are equally good; empty if there is no opinion.
    fn natural_move(&self) -> CellSet {
        CellSet::EMPTY
    }
}

/// Why a search stopped without an answer.
#[derive(Debug)]
pub enum Halt {
    /// It used its allowance of steps, and may be asked again with a larger one.
    Paused,
    /// Time ran out, the caller interrupted, or the rule failed.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of part of a search.
pub type Step<T> = std::result::Result<T, Halt>;

/// Counts a search's steps. Sharing effort by steps, not seconds, makes every run choose alike.
pub struct Meter<'a, 'b> {
    /// The caller's time limit.
    pub budget: &'a mut Budget<'b>,
    steps: u64,
    pause_at: u64,
}

impl<'a, 'b> Meter<'a, 'b> {
    /// A meter that has counted nothing yet.
    pub fn new(budget: &'a mut Budget<'b>) -> Self {
        Self {
            budget,
            steps: 0,
            pause_at: u64::MAX,
        }
    }

    /// The steps so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts a step, and halts if the allowance or the time is used up.
    pub fn step(&mut self) -> Step<()> {
        self.budget.tick()?;
        self.steps += 1;
        if self.steps > self.pause_at {
            return Err(Halt::Paused);
        }
        Ok(())
    }

    /// Runs `search` for at most `steps`; `None` if that was not enough.
    pub fn allow<T>(
        &mut self,
        steps: u64,
        search: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Result<Option<T>> {
        self.pause_at = self.steps.saturating_add(steps);
        match search(self) {
            Ok(found) => Ok(Some(found)),
            Err(Halt::Paused) => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Runs `search` for as many steps as it needs.
    pub fn finish<T>(&mut self, mut search: impl FnMut(&mut Self) -> Step<T>) -> Result<T> {
        loop {
            if let Some(found) = self.allow(u64::MAX, &mut search)? {
                return Ok(found);
            }
        }
    }
}
