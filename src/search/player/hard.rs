//! The hard player: perfect if it can be, and otherwise the best search that the rules allow.

use fastrand::Rng;

use super::view::View;
use super::{Memory, Pace, forks, tree_move};
use crate::search::base::{Deadline, nearby};
use crate::search::classify::Class;
use crate::search::general::mcts::LastTree;
use crate::search::solve::{best_moves_with, solve_with};
use crate::search::specialists::threats::{Prospects, alpha_beta};
use crate::search::specialists::ultimate::SmallBoards;
use crate::search::specialists::{gomoku, gravity};
use crate::{Cell, Game, Result};

/// The share of the thinking in which the solver may finish, and its share where it is only likely
/// to if there is a quick win.
const SOLVER_SHARE: f64 = 0.75;
const SOLVER_GLIMPSE: f64 = 0.15;
/// With more empty cells than this the general solver will not finish; a specialist may, up to the
/// second number; and beyond the third, even looking for threats would take too long.
const FEW_CELLS: usize = 40;
const SOME_CELLS: usize = 128;
const VAST: usize = 10_000;
/// On a board for five in a row, the solver is left out until this few cells are empty.
const GOMOKU_ENDING: usize = 64;
const GAMES_AMONG_DRAWS: u64 = 5_000;

/// A move for a player with no win at once. If `safe` has any moves, the others lose at once.
pub fn best_move(
    game: &Game,
    class: &Class,
    safe: &[Cell],
    pace: Pace,
    memory: &mut Memory,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let (is_duel, shapes) = (class.is_duel(), class.threats());
    let (seconds, mut share_left) = (deadline.seconds_left(), 1.0);
    // A rule that hides its shapes may offer something better than a block.
    let is_forced = safe.len() == 1 && shapes.is_some();
    if is_duel
        && !is_forced
        && let Some(share) = solver_share(game, class, pace.seconds)
    {
        if let Some(cell) = perfect_move(game, class, share, &mut memory.gravity, rng, deadline)? {
            return Ok(Some(cell));
        } else if deadline.seconds_left() < seconds * (1.0 - share / 2.0) {
            // The solver ran long. A fixed share, unlike the time left, is the same on every run.
            share_left -= share;
        }
    }
    if let [only] = safe {
        return Ok(Some(*only));
    }
    let search = |deadline: &mut Deadline| {
        let (mut view, mut moves) = (View::of(game, class, safe, deadline)?, safe.to_vec());
        if view.is_rough {
            if moves.is_empty() {
                moves = nearby::legal_moves_nearest_first(game)?;
                moves.truncate(nearby::MOST_CELLS);
            }
            let sound = deadline.share(0.5, |deadline| {
                forks::sound_moves(game, moves.clone(), deadline)
            })?;
            moves = sound.unwrap_or(moves);
            view.restrictions.choices = moves.iter().copied().collect();
        }
        let is_plain = view.class.is_duel() && view.class.is_plain();
        if is_plain && let Some(cell) = plain_move(&view, memory, rng, deadline)? {
            return Ok(Some(cell));
        }
        // A specialist finds no move if the placement refuses all that it thinks worth a look.
        let view = &View::true_to(game, class);
        tree_move(view, &moves, u64::MAX, &mut memory.tree, rng, deadline)
    };
    Ok(deadline.within(pace.steps(share_left), search)?.flatten())
}

/// A move in a game for two that is seen as plain.
fn plain_move(
    view: &View,
    memory: &mut Memory,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let (game, class, restrictions) = (&*view.game, &*view.class, &view.restrictions);
    if let Some(shapes) = class.threats()
        && let Some(Some(four)) = deadline.share(0.4, |deadline| {
            alpha_beta::win_by_fours(game, shapes, restrictions, deadline)
        })?
    {
        Ok(Some(four))
    } else if let Some(is_exact) = class.gomoku() {
        gomoku::best_move(
            game,
            is_exact,
            restrictions,
            &mut memory.gomoku,
            rng,
            deadline,
        )
    } else if let Some(goals) = class.goals() {
        let prospects = Prospects::new(game, goals, restrictions, deadline)?;
        alpha_beta::best_move(prospects, restrictions, rng, deadline)
    } else {
        let choices =
            deadline.share(0.8, |deadline| forks::choices(game, restrictions, deadline))?;
        let choices = choices.unwrap_or_default();
        tree_move(view, &choices, u64::MAX, &mut memory.tree, rng, deadline)
    }
}

fn solver_share(game: &Game, class: &Class, seconds: f64) -> Option<f64> {
    let empty = game.board().unfilled();
    if class.is_ultimate() {
        // Twice the time reaches a cell further. Until then the tree search finds the quick wins.
        let within_reach = 25.0 + seconds.log2();
        return (f64::from(SmallBoards::new(game).open_cells()) <= within_reach)
            .then_some(SOLVER_SHARE);
    }
    let has_goals = class.goals().is_some();
    match empty {
        _ if class.gomoku().is_some() && empty > GOMOKU_ENDING => None,
        _ if class.gravity().is_some() => {
            // Measured on Connect Four: twice the time reaches about a ply and a half further back.
            let within_reach = 38.0 + 1.5 * seconds.log2();
            Some(if empty as f64 <= within_reach {
                SOLVER_SHARE
            } else {
                SOLVER_GLIMPSE
            })
        }
        _ if class.threats().is_some_and(|shapes| !shapes.is_runs_only()) => Some(SOLVER_SHARE),
        _ if empty <= if has_goals { SOME_CELLS } else { FEW_CELLS } => Some(SOLVER_SHARE),
        _ => (empty <= VAST).then_some(SOLVER_GLIMPSE),
    }
}

/// A move that keeps the best result, if the solver finds one in its `share` of the time.
fn perfect_move(
    game: &Game,
    class: &Class,
    share: f64,
    table: &mut gravity::Table,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let Some(solution) =
        deadline.share(share, |deadline| solve_with(game, class, table, deadline))?
    else {
        return Ok(None);
    };
    let is_lost = solution
        .winner
        .is_some_and(|seat| seat != game.current_seat());
    // Ranking the moves by speed costs more than solving, so it may not finish. A lost game
    // then needs time left over to look for a stubborn move.
    let share = if is_lost { 0.5 } else { 1.0 };
    let best = deadline.share(share, |deadline| {
        best_moves_with(game, class, table, deadline)
    })?;
    let has_quick_games = game.rules().placement.is_some() && game.rules().is_pure();
    if let Some(draws) = best
        .as_ref()
        .filter(|_| solution.winner.is_none() && has_quick_games)
    {
        // Some draws give the other player far more ways to go wrong.
        return tree_move(
            &View::true_to(game, class),
            draws,
            GAMES_AMONG_DRAWS,
            &mut LastTree::default(),
            rng,
            deadline,
        );
    }
    let good_enough = (!is_lost).then_some(solution.best_move);
    Ok(best.and_then(|best| rng.choice(best)).or(good_enough))
}
