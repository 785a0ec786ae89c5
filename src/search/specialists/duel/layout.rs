//! From a board and rules that have goals to each player's goals.

use super::goals::Goals;
use crate::search::base::Deadline;
use crate::search::base::cell_set::Numbering;
use crate::{Cell, Game, Result, Run, Shapes};

/// More goals than lines can give on the cells that a search can hold. A rule with still more
/// patterns is left to minimax, which keeps the time and verdicts of one step small.
const MAX_GOALS: usize = 2_048;

/// A position without its board. A full 1000×1000 board with ten gaps is as small as a 3×3 one.
pub struct Layout {
    /// The empty cells that are on someone's open line or pattern.
    pub numbering: Numbering,
    /// Each seat's goals.
    pub goals: Vec<Goals>,
}

impl Layout {
    /// `None` if too many cells or goals are left.
    pub fn read(game: &Game, shapes: &Shapes, deadline: &mut Deadline) -> Result<Option<Self>> {
        let mut layout = Self {
            numbering: Numbering::default(),
            goals: vec![Goals::default(); game.players().len()],
        };
        for &Run { lines, k, .. } in &shapes.runs {
            for line in lines.stretches(k) {
                deadline.check()?;
                if layout.add_runs(game, line, k).is_none() {
                    return Ok(None);
                }
            }
        }
        for pattern in shapes.patterns.iter() {
            deadline.check()?;
            // A pattern is a line that only a run of its whole length wins.
            let line = pattern.iter().copied();
            if layout.add_runs(game, line, pattern.len()).is_none() {
                return Ok(None);
            }
        }
        Ok(Some(layout))
    }

    /// Adds every `k` consecutive cells of `line` that hold the pieces of one player at most.
    /// The window slides, so a long `k` costs no more than a short one. `None` means no room.
    fn add_runs(&mut self, game: &Game, line: impl Iterator<Item = Cell>, k: usize) -> Option<()> {
        let mut gaps: Vec<(usize, Cell)> = Vec::new();
        let mut gaps_passed = 0;
        // The place and seat of the latest piece, and the first place after any rival's piece.
        let mut latest: Option<(usize, usize)> = None;
        let mut unmixed_from = 0;
        for (place, cell) in line.enumerate() {
            if let Some(seat) = game.seat_on(cell) {
                if let Some((rival_place, _)) = latest.filter(|&(_, other)| other != seat) {
                    unmixed_from = rival_place + 1;
                }
                latest = Some((place, seat));
            } else {
                gaps.push((place, cell));
            }
            let Some(start) = (place + 1).checked_sub(k).filter(|&s| s >= unmixed_from) else {
                continue;
            };
            gaps_passed += gaps[gaps_passed..].partition_point(|&(gap, _)| gap < start);
            let window = gaps[gaps_passed..].iter().map(|&(_, cell)| cell);
            let owner = latest.filter(|&(place, _)| place >= start);
            self.add_goal(window, owner.map(|(_, seat)| seat))?;
        }
        Some(())
    }

    /// Adds a goal for its `owner`, or for everyone if nobody has started on it.
    fn add_goal(&mut self, gaps: impl Iterator<Item = Cell>, owner: Option<usize>) -> Option<()> {
        let missing = self.numbering.add(gaps)?;
        for (seat, goals) in self.goals.iter_mut().enumerate() {
            if owner.is_none_or(|owner| owner == seat) {
                goals.add(missing);
            }
            if goals.len() > MAX_GOALS {
                return None;
            }
        }
        Some(())
    }
}
