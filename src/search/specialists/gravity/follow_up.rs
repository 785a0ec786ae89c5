//! A defence that needs no search: always answer in the same column.
//!
//! The follower then gets the top cell of each column, and every second one below it. Columns with
//! an odd number of cells left are paired off: a move in one is answered in another. A column ends
//! early at a threat of the follower's, since the game does.

use super::bits::Bits;
use super::frame::Frame;

/// What following gives the player who is not to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follower {
    Holds,
    Wins,
}

/// What it is sure to give, if anything. The follower has no threat that can be played now.
#[inline(always)]
pub fn follow_up<B: Bits, const USUAL: bool>(
    frame: &Frame<B, USUAL>,
    [leader, follower]: [B; 2],
    threats: B,
    has_even_cells_left: bool,
) -> Option<Follower> {
    let (taken, even) = (leader | follower, frame.even_from_top);
    let (mut open, landings) = (frame.all & !taken, frame.landings(taken));
    if threats & even != B::NONE {
        open = open & !frame.above(threats & even);
    }
    let leader_fails = |open: B, replies: B| {
        let (certain, paired) = (leader | open & !replies, landings & replies);
        match paired.count() {
            2 => paired.singles().all(|one| !frame.has_line(certain | one)),
            _ => !frame.has_line(certain | paired),
        }
    };
    if has_even_cells_left {
        let wins = || frame.has_line(follower | open & even & !landings);
        return leader_fails(open, even).then(|| {
            if wins() {
                Follower::Wins
            } else {
                Follower::Holds
            }
        });
    }
    // Ending one column at a threat on the other kind of row makes the number of cells even.
    let mut ends = (threats & open & !even).singles();
    ends.any(|end| leader_fails(open & !frame.above(end), even ^ frame.column_of(end)))
        .then_some(Follower::Wins)
}
