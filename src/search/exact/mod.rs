//! Exact search: the result of perfect play, and the number of possible games.
//!
//! `layout` reduces a position to each player's `goals`, and `duel` searches those. A rule that
//! does not give its shapes is searched by `plain` instead. Both answer the yes-or-no question of
//! `prover`, from which `inquiry` gets results and distances. `docs/solver.md` has the reasoning.

mod cell_set;
mod count;
mod duel;
mod goals;
mod hunt;
mod inquiry;
mod layout;
mod plain;
mod prover;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::{Budget, Tally};
use crate::{Cell, Error, Game, Result, limits};
use cell_set::{CellSet, MAX_CELLS, Numbering};
use count::Counter;
use duel::DuelProver;
use inquiry::Inquiry;
use layout::Layout;
use plain::{PlainProver, wins_at_once};
use prover::{Meter, Prover, Side};

/// The result of perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The winner's seat; `None` for a draw.
    pub winner: Option<usize>,
    /// A move that keeps that result. It need not be the quickest win.
    pub best_move: Cell,
}

/// Where one move leads under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// The winner's seat; `None` for a draw.
    pub winner: Option<usize>,
    /// The moves until that win, this one included, the winner hurrying and the loser delaying.
    pub plies: Option<usize>,
}

/// Who wins a two-player game under perfect play, and a move that keeps that result.
///
/// ```
/// use std::sync::Arc;
/// use noughts::search::{Budget, solve};
/// use noughts::{Board, Game, LineWinStrategy, Player, Size};
///
/// let rule = Arc::new(LineWinStrategy::standard(Some(3))?);
/// let game = Game::new(Board::new(Size::new(3, 4)?), Player::defaults(2)?, rule)?;
/// assert_eq!(solve(&game, &mut Budget::unlimited())?.winner, Some(0));
/// # Ok::<(), noughts::Error>(())
/// ```
pub fn solve(game: &Game, budget: &mut Budget) -> Result<Solution> {
    let Some(mut inquiry) = inquire(game, budget)? else {
        let winner = Some(game.current_seat());
        let best_move = immediate_wins(game, budget)
            .next()
            .ok_or_else(|| too_large(game))??;
        return Ok(Solution { winner, best_move });
    };
    let outcome = inquiry.outcome(None)?;
    let mut chosen = (outcome.key_move.numbers()).chain(inquiry.prover.natural_move().numbers());
    let chosen = chosen
        .next()
        .map(|number| inquiry.prover.numbering().cells()[number]);
    let any_move = || game.board().empty_cells().next();
    Ok(Solution {
        winner: outcome.winner.map(|side| seat_of(game, side)),
        best_move: chosen
            .or_else(any_move)
            .expect("an ongoing game has a move"),
    })
}

/// Where each legal move of a two-player game leads, row by row.
pub fn analyze(game: &Game, budget: &mut Budget) -> Result<Vec<(Cell, Evaluation)>> {
    let mut inquiry = inquire(game, budget)?.ok_or_else(|| too_large(game))?;
    let numbering = inquiry.prover.numbering().clone();
    let mut evaluations = FxHashMap::default();
    for opening in openings(game, &numbering) {
        let winner = inquiry.outcome(Some(opening))?.winner;
        let evaluation = Evaluation {
            winner: winner.map(|side| seat_of(game, side)),
            plies: winner
                .map(|side| inquiry.plies(opening, side))
                .transpose()?,
        };
        evaluations.insert(opening, evaluation);
    }
    let evaluate = |cell, opening| Some((cell, evaluations[&opening]));
    map_moves(game, &numbering, budget, evaluate)
}

/// The moves of a two-player game that win quickest, or else draw, or else lose slowest, row by
/// row. It is much cheaper than [`analyze`], which also measures the worse moves.
pub fn best_moves(game: &Game, budget: &mut Budget) -> Result<Vec<Cell>> {
    let Some(mut inquiry) = inquire(game, budget)? else {
        let wins: Vec<Cell> = immediate_wins(game, budget).collect::<Result<_>>()?;
        return (!wins.is_empty())
            .then_some(wins)
            .ok_or_else(|| too_large(game));
    };
    let numbering = inquiry.prover.numbering().clone();
    let best = inquiry.best_of(openings(game, &numbering))?;
    let keep_best = |cell, opening| best.contains(&opening).then_some(cell);
    map_moves(game, &numbering, budget, keep_best)
}

/// How all the games that can follow this position end. A finished game counts as one.
pub fn count_games(game: &Game, budget: &mut Budget) -> Result<Tally> {
    match game.players().len() {
        2 => count_with_seats::<2>(game, budget),
        3..=4 => count_with_seats::<4>(game, budget),
        _ => count_with_seats::<{ limits::PLAYERS.max }>(game, budget),
    }
}

fn count_with_seats<const SEATS: usize>(game: &Game, budget: &mut Budget) -> Result<Tally> {
    let mut tally = Tally::new(game.players().len());
    if game.check_ongoing().is_err() {
        tally.record(game.winner(), 1);
    } else if let Some(layout) = Layout::read(game, budget)? {
        tally = Counter::<SEATS>::by_goals(game, &layout, budget)?;
    } else if let Some(numbering) = number_empty_cells(game) {
        tally = Counter::<SEATS>::by_playing(game, &numbering, budget)?;
    } else {
        // A board this large can only be counted if every move ends the game.
        let mut copy = game.clone();
        for cell in game.board().empty_cells() {
            if !wins_at_once(&mut copy, cell, budget)? {
                return Err(too_large(game));
            }
            tally.record(Some(game.current_seat()), 1);
        }
    }
    Ok(tally)
}

/// Chooses the search for `game`; `None` if it is too large for either.
fn inquire<'a, 'b>(game: &Game, budget: &'a mut Budget<'b>) -> Result<Option<Inquiry<'a, 'b>>> {
    let players = game.players().len();
    if players != 2 {
        return Err(Error::Invalid(format!(
            "perfect play is only defined for 2 players, and this game has {players}"
        )));
    }
    game.check_ongoing()?;
    let prover: Box<dyn Prover> = if let Some(layout) = Layout::read(game, budget)? {
        Box::new(DuelProver::new(layout, game.current_seat()))
    } else if let Some(numbering) = number_empty_cells(game) {
        Box::new(PlainProver::new(game, numbering))
    } else {
        return Ok(None);
    };
    let meter = Meter::new(budget);
    Ok(Some(Inquiry { prover, meter }))
}

fn number_empty_cells(game: &Game) -> Option<Numbering> {
    let mut numbering = Numbering::default();
    numbering.add(game.board().empty_cells())?;
    Some(numbering)
}

/// The moves that differ: each numbered cell, and the empty set for all the others.
fn openings(game: &Game, numbering: &Numbering) -> Vec<CellSet> {
    let board = game.board();
    let has_others = board.filled() + numbering.cells().len() < board.size().area();
    let others = has_others.then_some(CellSet::EMPTY);
    numbering.all().singles().chain(others).collect()
}

/// Collects what `map` makes of each legal move and the opening that stands for it.
fn map_moves<T>(
    game: &Game,
    numbering: &Numbering,
    budget: &mut Budget,
    map: impl Fn(Cell, CellSet) -> Option<T>,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for cell in game.board().empty_cells() {
        budget.tick()?;
        let opening = numbering.number(cell).map(CellSet::single);
        results.extend(map(cell, opening.unwrap_or_default()));
    }
    Ok(results)
}

/// The moves that win at once, which can be found on a board of any size.
fn immediate_wins(game: &Game, budget: &mut Budget) -> impl Iterator<Item = Result<Cell>> {
    let mut copy = game.clone();
    game.board().empty_cells().filter_map(move |cell| {
        let wins = wins_at_once(&mut copy, cell, budget);
        wins.map(|wins| wins.then_some(cell)).transpose()
    })
}

fn seat_of(game: &Game, side: Side) -> usize {
    match side {
        Side::Mover => game.current_seat(),
        Side::Opponent => 1 - game.current_seat(),
    }
}

fn too_large(game: &Game) -> Error {
    let board = game.board();
    Error::SearchLimit(format!(
        "the {} board is too large for an exact search: it has {} empty cells, and at most \
         {MAX_CELLS} of them may still matter",
        board.size(),
        board.size().area() - board.filled(),
    ))
}
