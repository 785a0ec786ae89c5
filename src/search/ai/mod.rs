//! The computer player.

mod alpha_beta;
mod fours;
mod mcts;
mod nearby;
mod position;
mod tactics;
mod windows;

use fastrand::Rng;

use super::{Deadline, best_moves, solve};
use crate::{Cell, Error, Game, Result};
use position::WindowPosition;
use tactics::Tactics;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Takes a win, notices only half of the threats, and otherwise plays near the action.
    Easy,
    /// Takes a win, blocks a loss and builds lines, but does not look ahead.
    Medium,
    /// Perfect if the solver finishes in time, and searches as deep as it can if not.
    Hard,
}

/// The share of the time limit spent thinking. The rest is a margin for tidying up.
const THINKING_SHARE: f64 = 0.85;
/// The share of the thinking in which the solver may finish.
const SOLVER_SHARE: f64 = 0.75;
/// With more empty cells than this, the solver would spend long only to find the board too large.
const VAST: usize = 10_000;
/// Medium misjudges each cell's worth by up to this fraction.
const MEDIUM_BLUR: f64 = 0.6;
/// What medium may spend where it has no lines to count: seconds of hard's search, and games.
const MEDIUM_SECONDS: f64 = 0.005;
const MEDIUM_GAMES: u64 = 200;
/// A search stops when its steps run out, so that a seeded game repeats. They last about half the
/// time allowed: the clock matters only on a slow or busy machine.
const STEPS_PER_SECOND: f64 = 6e8;
/// Without a time limit, a search still has to end.
const MOST_SECONDS: f64 = 600.0;

/// A legal move, each as likely as the next.
pub fn random_move(game: &Game, rng: &mut Rng) -> Result<Cell> {
    game.check_ongoing()?;
    let (board, size) = (game.board(), game.board().size());
    if game.rules().placement.is_some() || board.is_full() {
        let none = || Error::Invalid("the rules leave no move, yet the game is not over".into());
        return rng.choice(game.legal_moves()?).ok_or_else(none);
    }
    // Drawing until a cell is empty takes area / empty tries on average: at most a scan's worth.
    loop {
        let cell = size.cell(rng.u32(..size.area() as u32) as usize);
        if !board.is_taken(cell) {
            return Ok(cell);
        }
    }
}

/// A move for the current player. Running out of time is no error: the best so far is played.
pub fn choose_move(
    game: &Game,
    level: Level,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Cell> {
    let any_move = random_move(game, rng)?;
    let seconds = deadline.seconds() * THINKING_SHARE;
    let choice = deadline.share(THINKING_SHARE, |deadline| {
        think(game, level, seconds, rng, deadline)
    })?;
    match choice.flatten() {
        Some(cell) => Ok(cell),
        None => Ok(nearby::casual_move(game, &[], rng)?.unwrap_or(any_move)),
    }
}

fn think(
    game: &Game,
    level: Level,
    mut seconds: f64,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let Tactics { win, safe, .. } = Tactics::find(game, deadline)?;
    if win.is_some() {
        return Ok(win);
    }
    let goals = game.rules().goals(game.board().size());
    let is_duel = game.players().len() == 2;
    // A rule that hides its shapes may offer something better than a block.
    let is_forced = safe.len() == 1 && goals.is_some();
    let is_vast = game.board().unfilled() > VAST && goals.as_ref().is_none_or(|g| g.is_runs_only());
    if level == Level::Hard
        && is_duel
        && !is_forced
        && !is_vast
        && let Some(cell) = perfect_move(game, rng, deadline)?
    {
        return Ok(Some(cell));
    }
    let is_careless = level == Level::Easy && !safe.is_empty() && !rng.bool();
    let safe = if is_careless { &[][..] } else { &safe };
    if let [only] = safe {
        return Ok(Some(*only));
    }
    if level == Level::Medium {
        seconds = MEDIUM_SECONDS;
    } else if deadline.seconds_left() < seconds / 2.0 {
        // The solver ran long. A fixed share, unlike the time left, is the same on every run.
        seconds *= 1.0 - SOLVER_SHARE;
    }
    let steps = (seconds.min(MOST_SECONDS) * STEPS_PER_SECOND) as u64;
    let search = |deadline: &mut Deadline| match (level, goals) {
        (Level::Easy, _) => nearby::casual_move(game, safe, rng),
        (Level::Medium, Some(goals)) if is_duel => {
            Ok(WindowPosition::new(game, &goals, deadline)?.most_promising(MEDIUM_BLUR, rng))
        }
        (Level::Hard, Some(goals)) if is_duel => {
            alpha_beta::best_move(WindowPosition::new(game, &goals, deadline)?, rng, deadline)
        }
        (Level::Medium, _) => mcts::best_move(game, safe, MEDIUM_GAMES, rng, deadline),
        (Level::Hard, _) => mcts::best_move(game, safe, u64::MAX, rng, deadline),
    };
    Ok(deadline.within(steps, search)?.flatten())
}

/// A move that keeps the best result, if the solver finds one in time.
fn perfect_move(game: &Game, rng: &mut Rng, deadline: &mut Deadline) -> Result<Option<Cell>> {
    let Some(solution) = deadline.share(SOLVER_SHARE, |deadline| solve(game, deadline))? else {
        return Ok(None);
    };
    let is_lost = solution
        .winner
        .is_some_and(|seat| seat != game.current_seat());
    // Ranking the moves by speed costs more than solving, so it may not finish. A lost game
    // then needs time left over to look for a stubborn move.
    let share = if is_lost { 0.5 } else { 1.0 };
    let best = deadline.share(share, |deadline| best_moves(game, deadline))?;
    let good_enough = (!is_lost).then_some(solution.best_move);
    Ok(best.and_then(|best| rng.choice(best)).or(good_enough))
}
