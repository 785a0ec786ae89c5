//! The hard player for any lines or patterns, where the solver cannot finish: a look-ahead that
//! deepens, among the moves that do not lose to fours.

use fastrand::Rng;

use super::fours::{Fours, MOST_FOURS};
use super::prospects::{MOST_CELLS, Prospects};
use super::windows::{Spot, Windows};
use crate::search::base::{Deadline, Restrictions};
use crate::{Cell, Game, Result, Shapes};

const WIN: i32 = 1 << 30;
/// Forced replies cost no depth, so a line needs a limit of its own.
const MOST_PLIES: i32 = 60;
const MOST_DEPTH: u32 = 20;
/// How many moves are tried at the root, and below it.
const ROOT_WIDTH: usize = 14;
const WIDTH: usize = 7;
/// Moves this close in score count as equal, so that games vary.
const NOISE: i32 = 400;

/// The first move of a win by fours for the player to move, who has no win in one.
pub fn win_by_fours(
    game: &Game,
    shapes: &Shapes,
    restrictions: &Restrictions,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let windows = &mut Windows::new(game, shapes, MOST_CELLS, deadline)?;
    windows.close(&restrictions.closed);
    let four = Fours::new(windows).shortest(windows, 0, deadline)?;
    Ok((four.map(|spot| windows.cells[spot])).filter(|&cell| restrictions.allow(cell)))
}

/// A move for side 0, who can neither win nor lose in one.
pub fn best_move(
    mut position: Prospects,
    restrictions: &Restrictions,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let (fours, mut spots) = (
        &mut Fours::new(&position.windows),
        position.candidates(0, usize::MAX),
    );
    spots.retain(|&spot| restrictions.allow(position.windows.cells[spot]));
    deadline.share(0.5, |deadline| {
        keep_defences(&mut position.windows, fours, &mut spots, deadline)
    })?;
    let with_noise = |&spot| (spot, rng.i32(0..NOISE));
    let mut moves: Vec<_> = spots.iter().take(ROOT_WIDTH).map(with_noise).collect();
    if moves.len() > 1 {
        deadline.share(1.0, |deadline| {
            deepen(&mut position, fours, &mut moves, deadline)
        })?;
    }
    Ok(moves.first().map(|&(spot, _)| position.windows.cells[spot]))
}

/// If the opponent threatens to win by fours, as after an open three, keeps only the moves that
/// hold out longest.
fn keep_defences(
    windows: &mut Windows,
    fours: &mut Fours,
    spots: &mut Vec<Spot>,
    deadline: &mut Deadline,
) -> Result<()> {
    for most in [1, 2, 4, MOST_FOURS] {
        let mut is_lost = |windows: &mut Windows| -> Result<bool> {
            Ok(fours.find(windows, 1, most, deadline)?.is_some())
        };
        if !is_lost(windows)? {
            continue;
        }
        let mut defences = Vec::new();
        for &spot in spots.iter() {
            // A four defends only if the threat is gone after the forced reply too.
            let loses = windows.with_move(spot, 0, |next| match next.wins(0) {
                (Some(reply), _) => next.with_move(reply, 1, &mut is_lost),
                (None, _) => is_lost(next),
            });
            if !loses? {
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
    position: &mut Prospects,
    fours: &mut Fours,
    moves: &mut [(Spot, i32)],
    deadline: &mut Deadline,
) -> Result<()> {
    for depth in 1..MOST_DEPTH {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let (spot, noise) = moves[index];
            let look = |next: &mut Prospects| {
                negamax(next, fours, 1, depth, (-WIN, noise - best), deadline)
            };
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
    position: &mut Prospects,
    fours: &mut Fours,
    ply: i32,
    depth: u32,
    (mut alpha, beta): (i32, i32),
    deadline: &mut Deadline,
) -> Result<i32> {
    deadline.spend(position.cost())?;
    let side = ply as usize % 2;
    // A sooner win outweighs any noise.
    let win_at = |ply| WIN - ply * NOISE;
    if position.windows.wins(side).0.is_some() {
        return Ok(win_at(ply));
    }
    let (spots, depth) = match position.windows.wins(1 - side) {
        (_, Some(_)) => return Ok(-win_at(ply + 1)),
        (Some(block), _) if ply < MOST_PLIES => (vec![block], depth),
        (None, _) if depth > 0 => (position.candidates(side, WIDTH), depth - 1),
        _ if fours
            .find(&mut position.windows, side, 2, deadline)?
            .is_some() =>
        {
            return Ok(win_at(ply + 4));
        }
        // The side to move gets to use its windows first, so they count for more.
        _ => return Ok(position.total[side] + position.total[side] / 4 - position.total[1 - side]),
    };
    if spots.is_empty() {
        return Ok(0);
    }
    for spot in spots {
        let look =
            |next: &mut Prospects| negamax(next, fours, ply + 1, depth, (-beta, -alpha), deadline);
        alpha = alpha.max(-position.with_move(spot, side, look)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}
