//! The searches, each on a private copy of the game and without the GIL.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;
use std::{slice, thread};

use fastrand::Rng;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::limits::Limit;
use crate::python::Object;
use crate::python::game::PyGame;
use crate::python::interop::{arguments, package, shutdown};
use crate::search::{self, Allowance, Deadline, Level, Memory, Tally};
use crate::{Cell, Game, Result};

const GAMES: Limit = Limit::new("games", 0, isize::MAX as usize);

type Pair = (usize, usize);

fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

fn cast<'a>(game: &'a Object) -> PyResult<&'a PyGame> {
    let not_a_game = |_| arguments::wrong_type("game", "a Game", game);
    Ok(game.cast::<PyGame>().map_err(not_a_game)?.get())
}

/// Runs `search` on a copy of `game`, letting other threads run and Ctrl-C stop it.
fn detached<T: Send>(
    game: &Object,
    seconds: f64,
    on_progress: Option<Py<PyAny>>,
    search: impl FnOnce(&Game, &mut Deadline) -> Result<T> + Send,
) -> PyResult<T> {
    let copy = cast(game)?.game.settled();
    let (is_pure, limit) = (copy.rules().is_pure(), duration(seconds));
    interruptible(game.py(), is_pure, limit, on_progress, |deadline| {
        search(&copy, deadline)
    })
}

pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// Runs `search` so that Ctrl-C stops it, and without the GIL if the rules are pure.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    is_pure: bool,
    limit: Duration,
    on_progress: Option<Py<PyAny>>,
    search: impl FnOnce(&mut Deadline) -> Result<T> + Send,
) -> PyResult<T> {
    let report = |py: Python<'_>, positions: u64| -> Result<()> {
        if let Some(on_progress) = &on_progress {
            shutdown::call(on_progress.bind(py), &PyTuple::new(py, [positions])?)?;
        }
        Ok(py.check_signals()?)
    };
    if !is_pure {
        // Taking the GIL back for every verdict would mean queueing behind other threads each
        // time. They get their turns while the rule runs, and at each poll.
        let poll = |positions| {
            py.detach(|| ());
            report(py, positions)
        };
        return Ok(search(&mut Deadline::interruptible(limit, poll))?);
    }
    // Only the main thread hears Ctrl-C. Another that came back to ask might find Python gone.
    let hears_signals =
        shutdown::call(&package::get(py, "is_main_thread")?, &PyTuple::empty(py))?.is_truthy()?;
    let poll = |positions| match hears_signals {
        true => Python::attach(|py| report(py, positions)),
        false => Ok(()),
    };
    Ok(py.detach(|| search(&mut Deadline::interruptible(limit, poll)))?)
}

fn counts(tally: Tally) -> (Vec<u128>, u128) {
    (tally.wins, tally.draws)
}

#[pyfunction]
pub fn check_ongoing(game: &Object) -> PyResult<()> {
    Ok(cast(game)?.game.read(Game::check_ongoing)?)
}

#[pyfunction]
pub fn random_move(game: &Object, seed: u64) -> PyResult<Pair> {
    let choose = |game: &Game| search::random_move(game, &mut Rng::with_seed(seed));
    Ok(pair(cast(game)?.game.ask(choose)?))
}

/// What a computer player has learned, and keeps from one move to the next.
#[pyclass(name = "Memory", module = "noughts._core", frozen)]
pub struct PyMemory(Mutex<Memory>);

#[pymethods]
impl PyMemory {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }
}

/// With `steps`, it stops after that much work, which is about as many nanoseconds.
#[pyfunction]
#[pyo3(signature = (game, level, time_limit, seed, is_repeatable, memory, steps=None))]
pub fn ai_move(
    game: &Object,
    level: &str,
    time_limit: f64,
    seed: u64,
    is_repeatable: bool,
    memory: &PyMemory,
    steps: Option<u64>,
) -> PyResult<Pair> {
    let level = match level {
        "easy" => Level::Easy,
        "medium" => Level::Medium,
        _ => Level::Hard,
    };
    detached(game, time_limit, None, |game, deadline| {
        // Another thread may be using the player's memory, and this one must not wait for it.
        let (mut kept, mut blank) = (memory.0.try_lock(), Memory::default());
        let memory = kept.as_deref_mut().unwrap_or(&mut blank);
        let rng = &mut Rng::with_seed(seed);
        deadline.limit_steps(steps.unwrap_or(u64::MAX));
        search::choose_move(game, level, is_repeatable, memory, rng, deadline).map(pair)
    })
}

#[pyfunction]
pub fn solve(
    game: &Object,
    time_limit: f64,
    on_progress: Option<Py<PyAny>>,
) -> PyResult<(Option<usize>, Pair)> {
    let solution = detached(game, time_limit, on_progress, search::solve)?;
    Ok((solution.winner, pair(solution.best_move)))
}

/// A move, the seat that then wins, and in how many plies.
type Outcome = (Pair, Option<usize>, Option<usize>);

#[pyfunction]
pub fn analyze(game: &Object, time_limit: f64) -> PyResult<Vec<Outcome>> {
    let moves = detached(game, time_limit, None, search::analyze)?.into_iter();
    Ok(moves
        .map(|(cell, value)| (pair(cell), value.winner, value.plies))
        .collect())
}

/// One row of `Batch.solve`, with no need of NumPy. It gives up after a fixed amount of work.
#[pyfunction]
pub fn solve_actions(game: &Object, steps: u64) -> PyResult<Vec<f32>> {
    detached(game, f64::INFINITY, None, |game, deadline| {
        search::solve_moves(slice::from_ref(game), Allowance::Steps(steps), deadline)
    })
}

#[pyfunction]
pub fn simulate(game: &Object, games: &Object, seed: u64) -> PyResult<(Vec<u128>, u128)> {
    let games = arguments::within(games, GAMES)? as u64;
    detached(game, f64::INFINITY, None, |game, deadline| {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        search::simulate(game, games, seed, threads, deadline).map(counts)
    })
}

#[pyfunction]
pub fn count_games(game: &Object, time_limit: f64) -> PyResult<(Vec<u128>, u128)> {
    detached(game, time_limit, None, search::count_games).map(counts)
}
