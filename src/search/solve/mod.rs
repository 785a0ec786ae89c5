//! Exact search: the result of perfect play, and the number of possible games.
//!
//! A prover answers one yes-or-no question, from which `results` gets winners and distances.
//! `docs/solver.md` has the reasoning.

mod many;
mod results;
mod win_search;

use rustc_hash::FxHashMap;

use super::base::cell_set::{CellSet, MAX_CELLS, Numbering};
use super::base::position::Outcome;
use super::base::prover::{Prover, Role, Solution};
use super::base::{Deadline, Tally};
use super::classify::{Class, with_position};
use super::general::count;
use super::specialists::threats::ThreatSearch;
use super::specialists::{duel, gravity};
use crate::{Cell, Error, Game, Result, limits};
pub use many::{Allowance, solve_moves};
use results::{FIRST_ALLOWANCE, Solver};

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
/// use noughts::search::{Deadline, solve};
/// use noughts::{Board, Game, LineWinStrategy, Player, Rules, Size};
///
/// let rules = Rules::new(LineWinStrategy::standard(Some(3))?);
/// let game = Game::new(Board::new(Size::new(3, 4)?), Player::defaults(2)?, rules)?;
/// assert_eq!(solve(&game, &mut Deadline::unlimited())?.winner, Some(0));
/// # Ok::<(), noughts::Error>(())
/// ```
pub fn solve(game: &Game, deadline: &mut Deadline) -> Result<Solution> {
    solve_with(
        game,
        &Class::of(game),
        &mut gravity::Table::default(),
        deadline,
    )
}

pub(super) fn solve_with(
    game: &Game,
    class: &Class,
    table: &mut gravity::Table,
    deadline: &mut Deadline,
) -> Result<Solution> {
    let mut prover = choose_prover(game, class, table, deadline)?;
    if prover.is_none()
        && let Some(best_move) = immediate_wins(game, deadline)?.next().transpose()?
    {
        let winner = Some(game.current_seat());
        return Ok(Solution { winner, best_move });
    }
    let is_worth_it = |prover: &dyn Prover| class.wants_threats(prover.numbering().cells().len());
    let searches = match prover.as_deref().is_none_or(is_worth_it) {
        true => class.threat_searches(game, deadline)?,
        false => Vec::new(),
    };
    let full = |deadline: &mut Deadline| {
        let prover = prover.as_deref_mut().ok_or_else(|| too_large(game))?;
        solve_fully(game, prover, deadline)
    };
    race(searches, |proof| proof, full, deadline)
}

/// The `searches` for threats and the `full` one take turns, as either may be far the quicker.
fn race<T>(
    mut searches: Vec<ThreatSearch>,
    from_proof: impl Fn(Solution) -> T,
    mut full: impl FnMut(&mut Deadline) -> Result<T>,
    deadline: &mut Deadline,
) -> Result<T> {
    let mut allowance = FIRST_ALLOWANCE;
    while !searches.is_empty() {
        for mut search in std::mem::take(&mut searches) {
            let steps = allowance.saturating_mul(search.priority());
            match deadline.within(steps, |deadline| search.run(deadline))? {
                Some(Some(proof)) => return Ok(from_proof(proof)),
                Some(None) => {}
                None => searches.push(search),
            }
        }
        match deadline.within(allowance / 16, &mut full) {
            Ok(Some(result)) => return Ok(result),
            // If the game is too large for the full search, the threats go on alone.
            Ok(None) | Err(Error::SearchLimit(_)) => deadline.check()?,
            Err(error) => return Err(error),
        }
        deadline.check_steps()?;
        allowance = allowance.saturating_mul(2);
    }
    full(deadline)
}

fn solve_fully(game: &Game, prover: &mut dyn Prover, deadline: &mut Deadline) -> Result<Solution> {
    let mut solver = Solver { prover, deadline };
    let outcome = solver.outcome(None)?;
    let mut chosen = (outcome.key_move.numbers()).chain(solver.prover.natural_move().numbers());
    let chosen = chosen
        .next()
        .map(|number| solver.prover.numbering().cells()[number]);
    let any_numbered = solver.prover.numbering().cells().first().copied();
    Ok(Solution {
        winner: outcome.winner.map(|side| seat_of(game, side)),
        best_move: chosen
            .or(any_numbered)
            .or_else(|| game.board().empty_cells().next())
            .expect("an ongoing game has a move"),
    })
}

/// Where each legal move of a two-player game leads, row by row.
pub fn analyze(game: &Game, deadline: &mut Deadline) -> Result<Vec<(Cell, Evaluation)>> {
    let (class, table) = (&Class::of(game), &mut gravity::Table::default());
    let prover =
        &mut *choose_prover(game, class, table, deadline)?.ok_or_else(|| too_large(game))?;
    let mut solver = Solver { prover, deadline };
    let numbering = solver.prover.numbering().clone();
    let mut evaluations = FxHashMap::default();
    for opening in openings(game, class, &numbering) {
        let winner = solver.outcome(Some(opening))?.winner;
        let evaluation = Evaluation {
            winner: winner.map(|side| seat_of(game, side)),
            plies: winner.map(|side| solver.plies(opening, side)).transpose()?,
        };
        evaluations.insert(opening, evaluation);
    }
    let evaluate = |cell, opening| Some((cell, *evaluations.get(&opening)?));
    map_moves(game, &numbering, deadline, evaluate)
}

/// The moves of a two-player game that win quickest, or else draw, or else lose slowest, row by
/// row. It is much cheaper than [`analyze`], which also measures the worse moves.
pub fn best_moves(game: &Game, deadline: &mut Deadline) -> Result<Vec<Cell>> {
    best_moves_with(
        game,
        &Class::of(game),
        &mut gravity::Table::default(),
        deadline,
    )
}

pub(super) fn best_moves_with(
    game: &Game,
    class: &Class,
    table: &mut gravity::Table,
    deadline: &mut Deadline,
) -> Result<Vec<Cell>> {
    let Some(mut prover) = choose_prover(game, class, table, deadline)? else {
        let wins: Vec<Cell> = immediate_wins(game, deadline)?.collect::<Result<_>>()?;
        return (!wins.is_empty())
            .then_some(wins)
            .ok_or_else(|| too_large(game));
    };
    let prover = &mut *prover;
    let mut solver = Solver { prover, deadline };
    let numbering = solver.prover.numbering().clone();
    let best = solver.best_of(openings(game, class, &numbering))?;
    let keep_best = |cell, opening| best.contains(&opening).then_some(cell);
    map_moves(game, &numbering, deadline, keep_best)
}

/// How all the games that can follow this position end. A finished game counts as one.
pub fn count_games(game: &Game, deadline: &mut Deadline) -> Result<Tally> {
    match game.players().len() {
        2 => count_with_seats::<2>(game, deadline),
        3..=4 => count_with_seats::<4>(game, deadline),
        _ => count_with_seats::<{ limits::PLAYERS.max }>(game, deadline),
    }
}

fn count_with_seats<const SEATS: usize>(game: &Game, deadline: &mut Deadline) -> Result<Tally> {
    let (class, mut tally) = (Class::of(game), Tally::new(game.players().len()));
    if game.check_ongoing().is_err() {
        tally.record(game.winner(), 1);
    } else if let Some(layout) = class.layout(game, deadline)? {
        tally = duel::count::by_goals::<SEATS>(game, &layout, deadline)?;
    } else if game.board().unfilled() <= MAX_CELLS {
        tally = with_position!(class, |position_of| {
            let position = position_of(game, game.board().empty_cells());
            count::by_playing::<SEATS>(game, position, deadline)?
        });
    } else {
        // A board this large can only be counted if every move ends the game.
        let mut copy = game.clone();
        for cell in game.legal_moves()? {
            let end = outcome_of(&mut copy, cell, deadline)?.ok_or_else(|| too_large(game))?;
            tally.record(end.winner, 1);
        }
    }
    Ok(tally)
}

/// The quickest search that is right for `game`; `None` if it is too large for any.
fn choose_prover(
    game: &Game,
    class: &Class,
    table: &mut gravity::Table,
    deadline: &mut Deadline,
) -> Result<Option<Box<dyn Prover>>> {
    check_solvable(game)?;
    class.prover(game, table, deadline)
}

fn check_solvable(game: &Game) -> Result<()> {
    match game.players().len() {
        2 => game.check_ongoing(),
        players => Err(Error::Invalid(format!(
            "perfect play is only defined for 2 players, and this game has {players}"
        ))),
    }
}

/// The moves that differ: each numbered cell, and the empty set for all the others.
fn openings(game: &Game, class: &Class, numbering: &Numbering) -> Vec<CellSet> {
    let has_others = class.is_plain() && numbering.cells().len() < game.board().unfilled();
    let others = has_others.then_some(CellSet::EMPTY);
    numbering.all().singles().chain(others).collect()
}

/// Collects what `map` makes of each legal move and the opening that stands for it.
fn map_moves<T>(
    game: &Game,
    numbering: &Numbering,
    deadline: &mut Deadline,
    map: impl Fn(Cell, CellSet) -> Option<T>,
) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for cell in game.legal_moves()? {
        deadline.check()?;
        let opening = numbering.number(cell).map(CellSet::single);
        results.extend(map(cell, opening.unwrap_or_default()));
    }
    Ok(results)
}

/// The moves that win at once, which can be found on a board of any size.
fn immediate_wins(
    game: &Game,
    deadline: &mut Deadline,
) -> Result<impl Iterator<Item = Result<Cell>>> {
    let (mut copy, winner) = (game.clone(), Some(game.current_seat()));
    Ok(game.legal_moves()?.into_iter().filter_map(move |cell| {
        let end = outcome_of(&mut copy, cell, deadline);
        end.map(|end| (end == Some(Outcome { winner })).then_some(cell))
            .transpose()
    }))
}

/// How `cell` ends the game, if it does. The game is left as it was.
fn outcome_of(game: &mut Game, cell: Cell, deadline: &mut Deadline) -> Result<Option<Outcome>> {
    deadline.check()?;
    game.make_move(cell)?;
    let (ending, winner) = (game.ending(), game.winner());
    game.undo()?;
    Ok(ending.map(|_| Outcome { winner }))
}

fn seat_of(game: &Game, side: Role) -> usize {
    match side {
        Role::Mover => game.current_seat(),
        Role::Opponent => 1 - game.current_seat(),
    }
}

fn too_large(game: &Game) -> Error {
    let board = game.board();
    Error::SearchLimit(format!(
        "the {} board is too large for an exact search: it has {} empty cells, and at most \
         {MAX_CELLS} of them may still matter",
        board.size(),
        board.unfilled(),
    ))
}
