//! Wins that need no full search. Unlike `threats`, this may miss some, and so is far quicker.

use super::{Node, PLY, Search};
use crate::Result;
use crate::search::base::Deadline;
use crate::search::specialists::gomoku::board::{Point, can_share_five};
use crate::search::specialists::gomoku::findings::NO_MOVE;
use crate::search::specialists::gomoku::patterns::Threat;

/// The longest run of fours tried at the end of a line.
const MOST_FOURS: i32 = 12;

impl Search<'_> {
    /// A win that the patterns alone show, for a mover who faces no four.
    #[inline(always)]
    pub(super) fn plain_win(&self, node: Node) -> Option<i32> {
        let (board, mover) = (&self.board, node.mover);
        if board.count(mover, Threat::OpenFour) > 0 {
            return Some(node.win_in(3));
        }
        let has_fork =
            board.count(mover, Threat::FourThree) + board.count(mover, Threat::DoubleThree) > 0;
        (has_fork && !board.can_make(1 - mover, Threat::Four)).then(|| node.win_in(5))
    }

    /// The score of a win by fours for a mover who faces none. After the first, each four must have
    /// to do with the one before.
    pub(super) fn win_by_fours(
        &mut self,
        node: Node,
        last: Option<Point>,
        deadline: &mut Deadline,
    ) -> Result<Option<i32>> {
        let (mover, waiter) = (node.mover, 1 - node.mover);
        let (mut fours, mut count) = ([NO_MOVE; 16], 0);
        match self.board.count(waiter, Threat::Five) {
            0 if self.plain_win(node).is_some() => return Ok(self.plain_win(node)),
            0 if self.board.can_make(mover, Threat::FourAndStart)
                && node.depth > -MOST_FOURS * PLY =>
            {
                self.board.each_of(mover, Threat::FourAndStart, |point| {
                    let is_strong = self.board.threat(point, mover) >= Threat::FourThree;
                    if count < fours.len()
                        && (is_strong || last.is_none_or(|last| can_share_five(last, point)))
                    {
                        (fours[count], count) = (point, count + 1);
                    }
                });
            }
            1 => {
                fours[0] = self.board.find(waiter, Threat::Five);
                count = usize::from(self.board.threat(fours[0], mover) >= Threat::Four);
            }
            _ => {}
        }
        let next = Node {
            ply: node.ply + 2,
            depth: node.depth.min(0) - PLY,
            ..node
        };
        for &four in &fours[..count] {
            let win = self.after(four, mover, deadline, |search, deadline| {
                match search.board.count(mover, Threat::Five) {
                    0 => Ok(None),
                    1 => {
                        let block = search.board.find(mover, Threat::Five);
                        search.after(block, waiter, deadline, |s, d| {
                            s.win_by_fours(next, Some(four), d)
                        })
                    }
                    _ => Ok(Some(node.win_in(3))),
                }
            })?;
            if win.is_some() {
                return Ok(win);
            }
        }
        Ok(None)
    }
}
