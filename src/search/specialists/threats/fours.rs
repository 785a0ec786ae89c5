//! Winning by continuous fours: every move threatens to win, so every reply is forced.

use smallvec::SmallVec;

use super::windows::{Spot, Windows};
use crate::Result;
use crate::search::base::Deadline;

/// The longest sequence looked for.
pub const MOST_FOURS: u8 = 30;
const FEWEST_FAILURES: usize = 1 << 8;
/// 8 MB.
const MOST_FAILURES: usize = 1 << 20;

/// A winner's moves, the last one first. The win that ends them is left out.
pub type Sequence = SmallVec<[Spot; 16]>;

/// The search, and the dead ends that it has met.
pub struct Fours {
    /// A position's hash, with the most fours tried in its low byte. Confusing two only hides a win.
    failures: Vec<u64>,
    stored: usize,
    cost: u64,
    was_cut_short: bool,
}

impl Fours {
    pub fn new(windows: &Windows) -> Self {
        Self {
            failures: vec![0; FEWEST_FAILURES],
            stored: 0,
            cost: 2 * windows.move_cost(),
            was_cut_short: false,
        }
    }

    /// The first move of `side`'s shortest win by fours. `side` must have no win in one.
    pub fn shortest(
        &mut self,
        windows: &mut Windows,
        side: usize,
        deadline: &mut Deadline,
    ) -> Result<Option<Spot>> {
        for most in 1..=MOST_FOURS {
            self.was_cut_short = false;
            let found = self.find(windows, side, most, deadline)?;
            if found.is_some() || !self.was_cut_short {
                return Ok(found.and_then(|sequence| sequence.last().copied()));
            }
        }
        Ok(None)
    }

    /// A win with at most `most` fours for `side`, who is to move.
    pub fn find(
        &mut self,
        windows: &mut Windows,
        side: usize,
        most: u8,
        deadline: &mut Deadline,
    ) -> Result<Option<Sequence>> {
        if windows.wins(side).0.is_some() {
            return Ok(Some(Sequence::new()));
        } else if self.stored > self.failures.len() && self.failures.len() < MOST_FAILURES {
            self.failures = vec![0; 4 * self.failures.len()];
        }
        let mut sequence = Sequence::new();
        let wins = self.search(windows, side, most, &mut sequence, deadline)?;
        Ok(wins.then_some(sequence))
    }

    fn search(
        &mut self,
        windows: &mut Windows,
        side: usize,
        most: u8,
        sequence: &mut Sequence,
        deadline: &mut Deadline,
    ) -> Result<bool> {
        // A reply may have made a four of its own, which the next move must also block.
        let (block, None) = windows.wins(1 - side) else {
            return Ok(false);
        };
        let mut fours = SmallVec::<[Spot; 32]>::new();
        let mut fork = None;
        for spot in windows
            .pairs(side)
            .flatten()
            .filter(|&spot| block.is_none_or(|block| block == spot))
        {
            match fours.iter().position(|&known| known == spot) {
                Some(place) => fork = Some(place),
                None => fours.push(spot),
            }
        }
        if fours.is_empty() {
            return Ok(false);
        }
        let check = (windows.hash ^ (side as u64).wrapping_neg()) & !0xff;
        let slot = (check >> 8) as usize & (self.failures.len() - 1);
        let tried = (self.failures[slot] & !0xff == check).then_some(self.failures[slot] as u8);
        if tried >= Some(most) {
            self.was_cut_short |= tried != Some(u8::MAX);
            return Ok(false);
        }
        fours.swap(0, fork.unwrap_or(0));
        let was_cut_short = std::mem::take(&mut self.was_cut_short);
        for four in fours {
            deadline.spend(self.cost)?;
            let wins = windows.with_move(four, side, |windows| match windows.wins(side) {
                (_, Some(_)) => Ok(true),
                (Some(reply), _) if most > 1 && windows.is_covered[reply] => {
                    windows.with_move(reply, 1 - side, |next| {
                        self.search(next, side, most - 1, sequence, deadline)
                    })
                }
                (reply, _) => {
                    self.was_cut_short |= reply.is_some() && most == 1;
                    Ok(false)
                }
            });
            if wins? {
                sequence.push(four);
                return Ok(true);
            }
        }
        self.failures[slot] = check | u64::from(if self.was_cut_short { most } else { u8::MAX });
        self.was_cut_short |= was_cut_short;
        self.stored += 1;
        Ok(false)
    }
}

/// The *zone* of a win by fours for `side`, who is to move: it stands if the other side first takes
/// any one spot outside it. `None` if `sequence` is no win here. Some spots may be listed twice.
pub fn zone(windows: &mut Windows, side: usize, sequence: &[Spot]) -> Option<Vec<Spot>> {
    if let (Some(win), _) = windows.wins(side) {
        return Some(vec![win]);
    }
    let (&four, later) = sequence
        .split_last()
        .filter(|(four, _)| !windows.is_taken[**four])?;
    if !matches!(windows.wins(1 - side), (block, None) if block.is_none_or(|block| block == four)) {
        return None;
    }
    let mut zone = windows.with_move(four, side, |windows| match windows.wins(side) {
        (Some(one), Some(other)) => Some(vec![one, other]),
        (Some(reply), _) if windows.is_covered[reply] => {
            let mut zone = windows.with_move(reply, 1 - side, |next| zone(next, side, later))?;
            zone.push(reply);
            Some(zone)
        }
        _ => None,
    })?;
    // One more piece in any of these would be a four that this move leaves open.
    zone.extend(
        windows
            .pairs(1 - side)
            .filter(|pair| !pair.contains(&four))
            .flatten(),
    );
    zone.push(four);
    Some(zone)
}
