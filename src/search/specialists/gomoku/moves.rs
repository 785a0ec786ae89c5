//! Which moves are worth a look.

use super::board::{PatternBoard, Point, STEPS, can_share_five};
use super::patterns::{Pattern, Threat, patterns_of};

/// Calls `visit` with each move that may matter: the forced ones, if there are any.
#[inline(always)]
pub fn each_move(board: &PatternBoard, mover: usize, mut visit: impl FnMut(Point)) {
    let waiter = 1 - mover;
    let urgent = [
        (mover, Threat::Five),
        (waiter, Threat::Five),
        (mover, Threat::OpenFour),
    ];
    if let Some((seat, threat)) = urgent
        .into_iter()
        .find(|&(seat, threat)| board.count(seat, threat) > 0)
    {
        return visit(board.find(seat, threat));
    } else if board.count(waiter, Threat::OpenFour) == 0 {
        if board.can_make(0, Threat::Start) || board.can_make(1, Threat::Start) {
            return board.each_point([Some(Threat::Start); 2], visit);
        }
        return board
            .middle()
            .filter(|&point| board.shapes[point] != [0; 2])
            .for_each(visit);
    }
    // An open four is coming. It is spoilt on one of its own lines, or put off by a four.
    let coming = board.find(waiter, Threat::OpenFour);
    let is_four = |point: Point, way: usize| {
        patterns_of(board.shapes[point][waiter])[way] >= Pattern::Four as usize
    };
    board.each_point([Some(Threat::Four); 2], |point| {
        let spoils = |way: usize| {
            point.abs_diff(coming) % STEPS[way] == 0 && is_four(coming, way) && is_four(point, way)
        };
        if board.threat(point, mover) >= Threat::Four
            || can_share_five(point, coming) && (0..4).any(spoils)
        {
            visit(point);
        }
    });
}
