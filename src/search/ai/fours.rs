//! Winning by continuous fours: every move threatens to win, so every reply is forced.

use rustc_hash::FxHashMap;

use super::position::{Spot, WindowPosition};
use crate::Result;
use crate::search::Deadline;

/// The longest sequence looked for.
pub const MOST_FOURS: usize = 30;
/// Keeps the table of failures to a few tens of megabytes.
const MOST_REMEMBERED: usize = 1 << 19;

/// The first move of `side`'s shortest win by fours. `side` must have no win in one.
pub fn shortest_win(
    position: &mut WindowPosition,
    side: usize,
    deadline: &mut Deadline,
) -> Result<Option<Spot>> {
    for most in 1..=MOST_FOURS {
        let mut search = Search::new(side);
        let first = search.first_four(position, most, deadline)?;
        if first.is_some() || !search.was_cut_short {
            return Ok(first);
        }
    }
    Ok(None)
}

/// Whether `side`, to move and with no win in one, wins with at most `most` fours.
pub fn wins_within(
    position: &mut WindowPosition,
    side: usize,
    most: usize,
    deadline: &mut Deadline,
) -> Result<bool> {
    Ok(Search::new(side)
        .first_four(position, most, deadline)?
        .is_some())
}

struct Search {
    side: usize,
    /// Fours can come in many orders, and lead to the same dead end.
    failed_with: FxHashMap<u64, usize>,
    was_cut_short: bool,
}

impl Search {
    fn new(side: usize) -> Self {
        Self {
            side,
            failed_with: FxHashMap::default(),
            was_cut_short: false,
        }
    }

    fn first_four(
        &mut self,
        position: &mut WindowPosition,
        most: usize,
        deadline: &mut Deadline,
    ) -> Result<Option<Spot>> {
        if most <= self.failed_with.get(&position.hash).copied().unwrap_or(0) {
            return Ok(None);
        }
        let mut fours = position.fours(self.side);
        // A reply may have made a four of its own, which the next move must also block.
        for threat in position.wins(1 - self.side) {
            fours.retain(|&four| four == threat);
        }
        for four in fours {
            deadline.spend(position.cost())?;
            if position.with_move(four, self.side, |next| {
                self.cannot_be_held(next, most, deadline)
            })? {
                return Ok(Some(four));
            }
        }
        if most > 1 && self.failed_with.len() < MOST_REMEMBERED {
            self.failed_with.insert(position.hash, most);
        }
        Ok(None)
    }

    fn cannot_be_held(
        &mut self,
        position: &mut WindowPosition,
        most: usize,
        deadline: &mut Deadline,
    ) -> Result<bool> {
        let (reply, second) = {
            let mut threats = position.wins(self.side);
            (threats.next(), threats.next())
        };
        let (Some(reply), None) = (reply, second) else {
            return Ok(second.is_some());
        };
        if most == 1 {
            self.was_cut_short = true;
            return Ok(false);
        }
        let defender = 1 - self.side;
        let go_on = |next: &mut WindowPosition| self.first_four(next, most - 1, deadline);
        Ok(position.with_move(reply, defender, go_on)?.is_some())
    }
}
