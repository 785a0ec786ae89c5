//! Deciding whether one side wins, without getting lost on the way.
//!
//! A full depth-first search can sink into proving that a poor attack fails, while a good one is
//! waiting. So it takes turns with two searches that cannot sink as deep: one for short wins, and
//! one that tries only the likeliest moves. Little is lost by pausing a search, since the prover
//! remembers the parts that are finished.

use crate::Result;
use crate::search::base::Deadline;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::{Answer, FULL_BREADTH, Horizon, Prover, Question, Role};

/// The full search gets this many steps for each one of the short search's.
const SHORT_RATIO: u64 = 8;
/// And this many for each one of the narrow search's.
const NARROW_RATIO: u64 = 2;

/// Once the full search has had a turn of this many steps, a win that is easy to find is unlikely,
/// and the others get this many times fewer.
const LONG_TURN: u64 = 16_000_000;
const LATER_RATIO: u64 = 4;

/// The three searches for one side's win, and how far they have got.
pub struct WinSearch {
    full: Question,
    /// The length of win that the short search looks for next, in moves a side.
    moves: u8,
    /// The breadth that the narrow search tries next.
    breadth: u8,
}

impl WinSearch {
    /// A search for a win by `attacker`, from the start or after `opening`.
    pub fn new(opening: Option<CellSet>, attacker: Role) -> Self {
        let full = Question {
            opening,
            attacker,
            horizon: Horizon::Unlimited,
            breadth: FULL_BREADTH,
        };
        Self {
            full,
            moves: 1,
            breadth: 1,
        }
    }

    /// The side whose win is sought.
    pub fn attacker(&self) -> Role {
        self.full.attacker
    }

    /// Gives each search a turn, the full one `allowance` steps. `None` means undecided so far.
    pub fn take_turn(
        &mut self,
        prover: &mut dyn Prover,
        deadline: &mut Deadline,
        allowance: u64,
    ) -> Result<Option<Answer>> {
        let full = self.full;
        if !prover.can_get_lost() {
            return prover.prove(full, deadline).map(Some);
        }
        // No win is longer than this, and hardly any needs a search as broad.
        let top = prover.numbering().cells().len().div_ceil(2) as u8;
        // Asks at ever higher levels, until a win is found or the steps run out.
        let mut climb = |level: &mut u8, steps, question: &dyn Fn(u8) -> Question| {
            let found = deadline.within(steps, |deadline| {
                while *level < top {
                    let answer = prover.prove(question(*level), deadline)?;
                    if answer.wins {
                        return Ok(Some(answer));
                    }
                    *level += 1;
                }
                Ok(None)
            });
            found.map(Option::flatten)
        };
        let spare = if allowance > LONG_TURN {
            allowance / LATER_RATIO
        } else {
            allowance
        };
        let short = |moves| Question {
            horizon: Horizon::Within(2 * moves),
            ..full
        };
        if let Some(win) = climb(&mut self.moves, spare / SHORT_RATIO, &short)? {
            return Ok(Some(win));
        }
        let narrow = |breadth| Question { breadth, ..full };
        if let Some(win) = climb(&mut self.breadth, spare / NARROW_RATIO, &narrow)? {
            return Ok(Some(win));
        }
        deadline.within(allowance, |deadline| prover.prove(full, deadline))
    }
}
