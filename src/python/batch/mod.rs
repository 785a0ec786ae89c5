//! `noughts.env.Batch`.

mod arrays;
mod search;

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use self::arrays::read_actions;
use crate::python::Object;
use crate::python::game::PyGame;
use crate::python::interop::arguments;
use crate::python::interop::arrays::{array, numpy};
use crate::python::interop::package;
use crate::{Batch, Error, Game, limits};

/// `size` copies of `game`, which take a step together. Each starts again, alone, when it ends.
///
/// Every array that it gives is new, and never changes afterwards. `len(batch)` is its size, and
/// `batch[i]` is a new Game at the position of one of its games.
///
/// >>> from noughts import Game
/// >>> from noughts.env import Batch
/// >>> batch = Batch(Game.variant("connect-four"), 2)
/// >>> rewards, done = batch.step([3, 0])
/// >>> batch.observations.shape, batch[1].board.get_piece(5, 0).symbol
/// ((2, 6, 7, 2), 'X')
#[pyclass(name = "Batch", module = "noughts.env", frozen, sequence)]
pub struct PyBatch {
    batch: Mutex<Batch>,
    /// One for each game, or one for all. They keep the user's rules and players alive, and tell
    /// the garbage collector of them.
    starts: Vec<Py<PyGame>>,
    size: usize,
    is_pure: bool,
}

type Histories = Vec<Vec<u32>>;

impl PyBatch {
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, Batch>> {
        match self.batch.try_lock() {
            Ok(batch) => Ok(batch),
            // A user's rule that waited for its own step would wait for ever.
            Err(TryLockError::WouldBlock) if !self.is_pure => Err(PyRuntimeError::new_err(
                "the batch is in the middle of a step, and is asking its rules",
            )),
            _ => Ok((self.batch.lock_py_attached(py)).unwrap_or_else(PoisonError::into_inner)),
        }
    }

    /// Asks about what all the games have in common.
    fn of_start<T>(&self, query: impl FnOnce(&Game) -> T) -> T {
        self.starts[0].get().game.read(query)
    }

    fn observations_shape(&self) -> (usize, usize, usize, usize) {
        let (board, players) = self.of_start(|game| (game.board().size(), game.players().len()));
        (self.size, board.rows(), board.cols(), players)
    }

    fn masks_shape(&self) -> (usize, usize) {
        (self.size, self.of_start(Game::action_count))
    }

    fn from_parts(batch: Batch, starts: Vec<Py<PyGame>>) -> Self {
        Self {
            size: batch.seats().len(),
            is_pure: starts
                .iter()
                .all(|start| start.get().game.read(|game| game.rules().is_pure())),
            batch: Mutex::new(batch),
            starts,
        }
    }
}

/// A copy of `game` that only the batch can reach.
fn private_copy(game: &Object, name: &str) -> PyResult<Py<PyGame>> {
    let not_a_game = |_| arguments::wrong_type(name, "a Game", game);
    let copy = game
        .cast::<PyGame>()
        .map_err(not_a_game)?
        .get()
        .copy(game.py())?;
    Py::new(game.py(), copy)
}

/// What keeps two games out of one batch, if anything does.
fn difference(py: Python<'_>, first: &PyGame, other: &PyGame) -> PyResult<Option<&'static str>> {
    let [ours, theirs] = [first, other].map(|each| {
        each.game.read(|game| {
            // A user's rule may treat one piece unlike another.
            let pieces = game.players().iter().map(|player| player.piece);
            let pieces = (!game.rules().is_pure()).then(|| Vec::from_iter(pieces));
            (
                game.board().size(),
                game.players().len(),
                game.rules().misere,
                pieces,
            )
        })
    });
    let differ = |a: Option<&Object>, b: Option<&Object>| -> PyResult<bool> {
        let is_one = a.map(Bound::as_ptr) == b.map(Bound::as_ptr);
        Ok(!is_one && !package::call(py, "same_rule", (a, b))?.is_truthy()?)
    };
    Ok(if ours.0 != theirs.0 {
        Some("the size of its board")
    } else if ours.1 != theirs.1 {
        Some("its number of players")
    } else if ours.2 != theirs.2 {
        Some("whether a line loses")
    } else if differ(Some(first.strategy(py)?), Some(other.strategy(py)?))? {
        Some("its win strategy")
    } else if differ(first.objects.placement(py), other.objects.placement(py))? {
        Some("its placement")
    } else {
        (ours.3 != theirs.3).then_some("its pieces, which a rule written in Python can see")
    })
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(game: &Object, size: &Object) -> PyResult<Self> {
        numpy(game.py())?;
        let start = private_copy(game, "game")?;
        let size = arguments::within(size, limits::BATCH)?;
        let batch = Batch::new(start.get().game.settled(), size)?;
        Ok(Self::from_parts(batch, vec![start]))
    }

    /// A batch of unfinished games under the same rules. Each starts again from where it stood.
    ///
    /// >>> from noughts import Board, Game
    /// >>> from noughts.env import Batch
    /// >>> Batch.from_games([Game(), Game(Board.parse("X../.../..."))]).to_move.tolist()
    /// [0, 1]
    #[classmethod]
    fn from_games(class: &Bound<'_, PyType>, games: &Object) -> PyResult<Self> {
        let (py, mut cells) = (class.py(), 0);
        numpy(py)?;
        let games = arguments::items(games, "games", "a list of Games")?;
        let starts = arguments::collect(games, limits::BATCH, |game| {
            let start = private_copy(&game, "each of games")?;
            cells += start.get().game.read(|game| game.board().size().area());
            limits::BATCH_CELLS.check(cells)?;
            Ok(start)
        })?;
        for (index, start) in starts.iter().enumerate() {
            if let Some(what) = difference(py, starts[0].get(), start.get())? {
                return Err(Error::Invalid(format!(
                    "the games of a batch must be under the same rules, and the one at index \
                     {index} differs from the first in {what}"
                ))
                .into());
            }
            if let Err(Error::GameOver(how)) = start.get().game.read(Game::check_ongoing) {
                return Err(Error::GameOver(format!("{how}, in the game at index {index}")).into());
            }
        }
        let games = starts.iter().map(|start| start.get().game.settled());
        Ok(Self::from_parts(
            Batch::from_games(games.collect())?,
            starts,
        ))
    }

    /// int8 (size, rows, cols, players): each game's `observation()`.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array(py, self.observations_shape(), self.lock(py)?.observations())
    }

    /// int8 (size, action_count): each game's `action_mask()`.
    #[getter]
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array(py, self.masks_shape(), self.lock(py)?.action_masks())
    }

    /// int8 (size,): the seat to move in each game, from 0.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let seats = Vec::from_iter(self.lock(py)?.seats().iter().map(|seat| seat.cast_signed()));
        array(py, self.size, &seats)
    }

    /// Play one action in each game, and return (rewards, done).
    ///
    /// `rewards` is float32 (size, players), by seat: 1 for a winner and -1 for the others. `done`
    /// is bool (size,), and those games have already started again. One illegal action refuses the
    /// whole step, and the error gives its index.
    fn step<'py>(&self, actions: &Object<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let no_such_action = |action| self.of_start(|game| game.no_such_action(action));
        let (py, actions) = (actions.py(), read_actions(actions, no_such_action)?);
        let step = {
            let batch = &mut *self.lock(py)?;
            match self.is_pure {
                true => py.detach(|| batch.step(&actions)),
                false => batch.step(&actions),
            }
        }?;
        let shape = (self.size, step.rewards.len() / self.size);
        Ok((
            array(py, shape, &step.rewards)?,
            array(py, self.size, &step.done)?,
        ))
    }

    /// Start every game again.
    fn reset(&self, py: Python<'_>) -> PyResult<()> {
        self.lock(py)?.reset();
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.size
    }

    fn __getitem__(&self, index: &Object) -> PyResult<PyGame> {
        let py = index.py();
        let number: usize = package::call(py, "check_index", (index, self.size))?.extract()?;
        let game = self.lock(py)?.game(number)?;
        let start = self.starts.get(number).unwrap_or(&self.starts[0]).get();
        let objects = start.copy(py)?.objects;
        Ok(PyGame::from_parts(game, objects))
    }

    fn __repr__(&self) -> String {
        let board = self.of_start(|game| game.board().size());
        format!("<Batch of {} games on {board}>", self.size)
    }

    fn __reduce__<'py>(
        slf: &Bound<'py, Self>,
    ) -> PyResult<(Object<'py>, Bound<'py, PyTuple>, Histories)> {
        let (py, this, class) = (slf.py(), slf.get(), slf.get_type());
        let starts = this.starts.iter().map(|start| start.get().copy(py));
        let mut starts: Vec<_> = starts.collect::<PyResult<_>>()?;
        let (restore, arguments) = match starts.len() {
            1 => (
                class.into_any(),
                (starts.remove(0), this.size).into_pyobject(py)?,
            ),
            _ => (class.getattr("from_games")?, (starts,).into_pyobject(py)?),
        };
        Ok((restore, arguments, this.lock(py)?.histories().to_vec()))
    }

    fn __setstate__(&self, py: Python<'_>, histories: Histories) -> PyResult<()> {
        let mut batch = self.lock(py)?;
        let mut games = (0..self.size).zip(histories);
        Ok(games.try_for_each(|(number, history)| batch.resume(number, history))?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.starts.iter().try_for_each(|start| visit.call(start))
    }
}
