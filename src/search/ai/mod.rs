//! The computer player.

mod alpha_beta;
mod forks;
mod hard;
mod mcts;
mod prospects;
mod tactics;

use fastrand::Rng;

use super::{Deadline, gomoku, gravity, nearby};
use crate::{Cell, Error, Game, Result};
use prospects::Prospects;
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

/// What the hard computer has learned, and keeps from one move to the next: 64 MB at most.
pub struct Memory {
    gomoku: gomoku::Memory,
    gravity: gravity::Memory,
    tree: mcts::Memory,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            gomoku: gomoku::Memory::default(),
            gravity: gravity::Memory::within(32 << 20),
            tree: mcts::Memory::default(),
        }
    }
}

/// How long a search goes on.
#[derive(Clone, Copy)]
struct Pace {
    seconds: f64,
    is_repeatable: bool,
}

impl Pace {
    /// The steps for a `share` of the time. They stop a repeatable search before the clock does,
    /// except on a slow or busy machine, and any search that has no time limit.
    fn steps(self, share: f64) -> u64 {
        let margin = if self.is_repeatable || self.seconds > MOST_SECONDS {
            1.0
        } else {
            10.0
        };
        (self.seconds.min(MOST_SECONDS) * share * margin * STEPS_PER_SECOND) as u64
    }
}

/// The share of the time limit spent thinking. The rest is a margin for tidying up.
const THINKING_SHARE: f64 = 0.9;
/// Medium misjudges each cell's worth by up to this fraction.
const MEDIUM_BLUR: f64 = 0.6;
/// What medium may spend where it has no lines to count.
const MEDIUM_STEPS: u64 = 3_000_000;
const MEDIUM_GAMES: u64 = 200;
const STEPS_PER_SECOND: f64 = 7e8;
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
///
/// If it `is_repeatable`, the same `rng` and `memory` give the same move on any idle machine that
/// is fast enough.
pub fn choose_move(
    game: &Game,
    level: Level,
    is_repeatable: bool,
    memory: &mut Memory,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Cell> {
    let any_move = random_move(game, rng)?;
    let seconds = deadline.seconds() * THINKING_SHARE;
    let choice = deadline.share(THINKING_SHARE, |deadline| {
        let Tactics { win, safe, .. } = Tactics::find(game, deadline)?;
        match level {
            _ if win.is_some() => Ok(win),
            Level::Easy => easy_move(game, &safe, rng),
            Level::Medium => medium_move(game, &safe, rng, deadline),
            Level::Hard => {
                let pace = Pace {
                    seconds,
                    is_repeatable,
                };
                hard::best_move(game, &safe, pace, memory, rng, deadline)
            }
        }
    })?;
    match choice.flatten() {
        Some(cell) => Ok(cell),
        None => Ok(nearby::casual_move(game, &[], rng)?.unwrap_or(any_move)),
    }
}

fn easy_move(game: &Game, safe: &[Cell], rng: &mut Rng) -> Result<Option<Cell>> {
    let is_careless = !safe.is_empty() && !rng.bool();
    match if is_careless { &[] } else { safe } {
        [only] => Ok(Some(*only)),
        moves => nearby::casual_move(game, moves, rng),
    }
}

fn medium_move(
    game: &Game,
    safe: &[Cell],
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let counts_lines = game.players().len() == 2 && game.rules().is_plain();
    let shapes = counts_lines.then(|| game.rules().strategy.shapes(game.board().size()));
    if let [only] = safe {
        Ok(Some(*only))
    } else if let Some(shapes) = shapes.flatten() {
        Ok(Prospects::new(game, &shapes, deadline)?.most_promising(MEDIUM_BLUR, rng))
    } else {
        let blank = &mut mcts::Memory::default();
        let search = |deadline: &mut Deadline| {
            mcts::best_move(game, safe, MEDIUM_GAMES, blank, rng, deadline)
        };
        Ok(deadline.within(MEDIUM_STEPS, search)?.flatten())
    }
}
