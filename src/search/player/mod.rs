//! The computer player.

mod forks;
mod hard;
mod tactics;
pub(super) mod view;

use fastrand::Rng;

use super::base::{Deadline, nearby};
use super::classify::{Class, with_position};
use super::general::mcts::{self, LastTree};
use super::specialists::threats::Prospects;
use super::specialists::{gomoku, gravity};
use crate::{Cell, Error, Game, Result};
use tactics::Tactics;
use view::View;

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
    gomoku: gomoku::Findings,
    gravity: gravity::Table,
    tree: LastTree,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            gomoku: gomoku::Findings::default(),
            gravity: gravity::Table::within(32 << 20),
            tree: LastTree::default(),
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
/// How far from a piece a move is worth a place in a tree.
const REACH: usize = 2;
/// Of the moves that a placement allows, a tree has those nearest the action.
const MOST_RESTRICTED_MOVES: usize = 100;
const STEPS_PER_SECOND: f64 = 7e8;
/// Without a time limit, a search still has to end.
const MOST_SECONDS: f64 = 600.0;

/// A legal move, each as likely as the next.
pub fn random_move(game: &Game, rng: &mut Rng) -> Result<Cell> {
    game.check_ongoing()?;
    let (board, size) = (game.board(), game.board().size());
    if game.rules().placement.is_some() || board.is_full() {
        return rng
            .choice(game.legal_moves()?)
            .ok_or_else(Error::no_move_left);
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
    let class = &Class::of(game);
    let choice = deadline.share(THINKING_SHARE, |deadline| {
        let Tactics { win, safe, .. } = Tactics::find(game, class, deadline)?;
        match level {
            _ if win.is_some() => Ok(win),
            Level::Easy => easy_move(game, &safe, rng),
            Level::Medium => medium_move(game, class, &safe, rng, deadline),
            Level::Hard => {
                let pace = Pace {
                    seconds,
                    is_repeatable,
                };
                hard::best_move(game, class, &safe, pace, memory, rng, deadline)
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
    class: &Class,
    safe: &[Cell],
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    if let [only] = safe {
        return Ok(Some(*only));
    }
    let view = &View::of(game, class, safe, deadline)?;
    if let Some(shapes) = view.class.threats() {
        let prospects = Prospects::new(&view.game, shapes, &view.restrictions, deadline)?;
        return Ok(prospects.most_promising(MEDIUM_BLUR, &view.restrictions, rng));
    }
    let blank = &mut LastTree::default();
    let search =
        |deadline: &mut Deadline| tree_move(view, safe, MEDIUM_GAMES, blank, rng, deadline);
    Ok(deadline.within(MEDIUM_STEPS, search)?.flatten())
}

/// The best of `moves`, or of any if there are none, by a tree search of at most this many `games`.
pub(super) fn tree_move(
    view: &View,
    moves: &[Cell],
    games: u64,
    last: &mut LastTree,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let (game, class, restrictions) = (&*view.game, &*view.class, &view.restrictions);
    let near = || -> Vec<_> {
        let empty = nearby::near_pieces(game, REACH).filter(|&cell| !game.board().is_taken(cell));
        empty.take(nearby::MOST_CELLS).collect()
    };
    let worthwhile = (class.is_plain() && class.lines_grow_from_pieces()).then(near);
    let mut moves = moves.to_vec();
    if moves.is_empty() && !restrictions.choices.is_empty() {
        let cells = nearby::near_pieces_first(game, REACH).filter(|&cell| restrictions.allow(cell));
        moves.extend(cells.take(restrictions.choices.len().min(MOST_RESTRICTED_MOVES)));
    }
    let mut cells = nearby::field_of_play(game, &moves)?;
    cells.retain(|cell| !restrictions.closed.contains(cell));
    let task = &mcts::Task {
        moves: &moves,
        worthwhile,
        is_plain: class.is_plain(),
        games,
    };
    with_position!(class, |position_of| {
        mcts::best_move(game, position_of(game, cells), task, last, rng, deadline)
    })
}
