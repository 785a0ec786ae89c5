//! Which move to try first.

use super::{Node, Search};
use crate::search::specialists::gomoku::board::{POINTS, Point};
use crate::search::specialists::gomoku::moves::each_move;

impl Search<'_> {
    /// Notes that the move at `index` was good enough, and that those before it were not.
    pub(super) fn credit(&mut self, node: Node, first: usize, index: usize) {
        const MOST: i32 = 1_024;
        let bonus = (8 + node.depth.max(0) * 2).min(MOST / 4);
        for (place, &ranked) in self.moves[first..=first + index].iter().enumerate() {
            let point = ranked as Point % POINTS;
            let (history, change) = (
                &mut self.history[node.mover][point],
                if place == index { bonus } else { -bonus },
            );
            *history += (change - i32::from(*history) * bonus / MOST) as i16;
            self.killers[node.ply] = point;
        }
    }

    /// Pushes the moves that may matter, and returns how many there are.
    #[inline]
    pub(super) fn push_moves(&mut self, mover: usize, first_choice: Point, ply: usize) -> usize {
        let (board, moves) = (&self.board, &mut self.moves);
        let (killer, first, history) = (self.killers[ply], moves.len(), &self.history[mover]);
        let push = |point: Point| {
            let rank = board.appeal(point, mover)
                + i32::from(history[point % POINTS]) / 4
                + 150 * i32::from(point == killer)
                + (1 << 17) * i32::from(point == first_choice);
            moves.push(rank * POINTS as i32 + point as i32);
        };
        each_move(board, mover, push);
        if ply == 0 {
            moves.retain(|&ranked| !self.barred.contains(&(ranked as Point % POINTS)));
        }
        moves.len() - first
    }

    /// Brings the best of the moves from `index` on to that place.
    #[inline(always)]
    pub(super) fn pick(&mut self, index: usize) -> Point {
        let rest = &mut self.moves[index..];
        let top = rest.iter().fold(i32::MIN, |top, &ranked| top.max(ranked));
        let place = rest.iter().position(|&ranked| ranked == top).unwrap_or(0);
        rest.swap(0, place);
        top as Point % POINTS
    }
}
