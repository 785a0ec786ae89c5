//! The computer player.

mod alpha_beta;
mod effort;
mod fours;
mod mcts;
mod nearby;
mod position;
mod tactics;
mod windows;

use fastrand::Rng;

use super::{Budget, best_moves, random_move, solve};
use crate::{Cell, Game, Result, Shapes};
use effort::Effort;
use position::Position;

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
/// What medium may spend where it has no lines to count, as seconds of hard's search.
const MEDIUM_SECONDS: f64 = 0.005;

/// A move for the current player. Running out of time is no error: the best so far is played.
pub fn choose_move(game: &Game, level: Level, rng: &mut Rng, budget: &mut Budget) -> Result<Cell> {
    let any_move = random_move(game, rng)?;
    let seconds = budget.seconds() * THINKING_SHARE;
    let choice = budget.attempt(THINKING_SHARE, |budget| {
        think(game, level, seconds, rng, budget)
    })?;
    Ok(choice
        .flatten()
        .or_else(|| nearby::casual_move(game, rng))
        .unwrap_or(any_move))
}

fn think(
    game: &Game,
    level: Level,
    mut seconds: f64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Cell>> {
    let shapes = game.rule().shapes(game.board().size());
    let urgent = tactics::find(game, shapes.as_ref(), budget)?;
    if urgent.win.is_some() {
        return Ok(urgent.win);
    }
    let is_duel = game.players().len() == 2;
    // Under a built-in rule a block is forced. A user's rule may offer something better.
    let is_forced = urgent.block.is_some() && shapes.is_some();
    let empty_cells = game.board().size().area() - game.board().filled();
    let is_vast = empty_cells > VAST && shapes.as_ref().is_none_or(Shapes::is_runs_only);
    if level == Level::Hard
        && is_duel
        && !is_forced
        && !is_vast
        && let Some(cell) = perfect_move(game, rng, budget)?
    {
        return Ok(Some(cell));
    }
    if urgent.block.is_some() && (level != Level::Easy || rng.bool()) {
        return Ok(urgent.block);
    }
    if level == Level::Medium {
        seconds = MEDIUM_SECONDS;
    } else if budget.seconds_left() < seconds / 2.0 {
        // The solver ran long. A fixed share, unlike the time left, is the same on every run.
        seconds *= 1.0 - SOLVER_SHARE;
    }
    match (level, shapes) {
        (Level::Easy, _) => Ok(nearby::casual_move(game, rng)),
        (Level::Medium, Some(shapes)) if is_duel => {
            Ok(Position::new(game, &shapes, budget)?.most_promising(MEDIUM_BLUR, rng))
        }
        (Level::Hard, Some(shapes)) if is_duel => {
            let position = Position::new(game, &shapes, budget)?;
            alpha_beta::best_move(position, rng, &mut Effort::new(seconds, budget))
        }
        (_, shapes) => mcts::best_move(
            game,
            shapes.as_ref(),
            rng,
            &mut Effort::new(seconds, budget),
        ),
    }
}

/// A move that keeps the best result, if the solver finds one in time.
fn perfect_move(game: &Game, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Cell>> {
    let Some(solution) = budget.attempt(SOLVER_SHARE, |budget| solve(game, budget))? else {
        return Ok(None);
    };
    let is_lost = solution
        .winner
        .is_some_and(|seat| seat != game.current_seat());
    // Ranking the moves by speed costs more than solving, so it may not finish. A lost game
    // then needs time left over to look for a stubborn move.
    let share = if is_lost { 0.5 } else { 1.0 };
    let best = budget.attempt(share, |budget| best_moves(game, budget))?;
    let good_enough = (!is_lost).then_some(solution.best_move);
    Ok(best.and_then(|best| rng.choice(best)).or(good_enough))
}
