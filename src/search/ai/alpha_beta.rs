//! The hard player where the solver cannot finish: threats first, then a deepening look-ahead.

use fastrand::Rng;

use super::fours::{self, MOST_FOURS};
use super::position::{Spot, WindowPosition};
use crate::search::Deadline;
use crate::{Cell, Result};

const WIN: i32 = 1 << 30;
/// Forced replies cost no depth, so a line needs a limit of its own.
const MOST_PLIES: i32 = 60;
const MOST_DEPTH: u32 = 20;
/// How many moves are tried at the root, and below it.
const ROOT_WIDTH: usize = 14;
const WIDTH: usize = 7;
/// Moves this close in score count as equal, so that games vary.
const NOISE: i32 = 400;

/// A move for side 0, who can neither win nor lose in one.
pub fn best_move(
    mut position: WindowPosition,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let position = &mut position;
    if let Some(Some(four)) = deadline.share(0.6, |e| fours::shortest_win(position, 0, e))? {
        return Ok(Some(position.cells[four]));
    }
    let mut spots = position.candidates(0, usize::MAX);
    deadline.share(0.5, |deadline| {
        keep_defences(position, &mut spots, deadline)
    })?;
    let with_noise = |&spot| (spot, rng.i32(0..NOISE));
    let mut moves: Vec<_> = spots.iter().take(ROOT_WIDTH).map(with_noise).collect();
    if moves.len() > 1 {
        deadline.share(1.0, |deadline| deepen(position, &mut moves, deadline))?;
    }
    Ok(moves.first().map(|&(spot, _)| position.cells[spot]))
}

/// If the opponent threatens to win by fours, as after an open three, keeps only the moves that
/// hold out longest.
fn keep_defences(
    position: &mut WindowPosition,
    spots: &mut Vec<Spot>,
    deadline: &mut Deadline,
) -> Result<()> {
    for most in [1, 2, 4, MOST_FOURS] {
        if !fours::wins_within(position, 1, most, deadline)? {
            continue;
        }
        let mut defences = Vec::new();
        for &spot in spots.iter() {
            let loses =
                |next: &mut WindowPosition| -> Result<bool> {
                    // A four defends only if the threat is gone after the forced reply too.
                    let reply = next.wins(0).next();
                    match reply {
                        Some(reply) => next.with_move(reply, 1, |after| {
                            Ok(after.total[1].wins > 0
                                || fours::wins_within(after, 1, most, deadline)?)
                        }),
                        None => fours::wins_within(next, 1, most, deadline),
                    }
                };
            if !position.with_move(spot, 0, loses)? {
                defences.push(spot);
            }
        }
        if defences.is_empty() {
            break;
        }
        *spots = defences;
    }
    Ok(())
}

/// Searches one ply deeper each round. The best move so far is always first in `moves`.
fn deepen(
    position: &mut WindowPosition,
    moves: &mut [(Spot, i32)],
    deadline: &mut Deadline,
) -> Result<()> {
    for depth in 1..MOST_DEPTH {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let (spot, noise) = moves[index];
            let look =
                |next: &mut WindowPosition| negamax(next, 1, depth, (-WIN, noise - best), deadline);
            let score = noise - position.with_move(spot, 0, look)?;
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
        if best.abs() > WIN / 2 {
            break;
        }
    }
    Ok(())
}

/// The score for the side to move at `ply`, exact only between `alpha` and `beta`.
fn negamax(
    position: &mut WindowPosition,
    ply: i32,
    depth: u32,
    (mut alpha, beta): (i32, i32),
    deadline: &mut Deadline,
) -> Result<i32> {
    deadline.spend(position.cost())?;
    let side = ply as usize % 2;
    // A sooner win outweighs any noise.
    let win_at = |ply| WIN - ply * NOISE;
    if position.total[side].wins > 0 {
        return Ok(win_at(ply));
    }
    let threats: Vec<_> = position.wins(1 - side).take(2).collect();
    let (spots, depth) = match threats.len() {
        2 => return Ok(-win_at(ply + 1)),
        1 if ply < MOST_PLIES => (threats, depth),
        0 if depth > 0 => (position.candidates(side, WIDTH), depth - 1),
        _ if fours::wins_within(position, side, 1, deadline)? => return Ok(win_at(ply + 2)),
        _ => return Ok(estimate(position, side)),
    };
    if spots.is_empty() {
        return Ok(0);
    }
    for spot in spots {
        let look =
            |next: &mut WindowPosition| negamax(next, ply + 1, depth, (-beta, -alpha), deadline);
        alpha = alpha.max(-position.with_move(spot, side, look)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}

/// The side to move gets to use its windows first, so they count for more.
fn estimate(position: &WindowPosition, side: usize) -> i32 {
    let (own, other) = (position.total[side].worth, position.total[1 - side].worth);
    own + own / 4 - other
}
