//! `noughts.env.Batch`.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::{PyTraverseError, PyVisit};

use crate::python::Object;
use crate::python::game::PyGame;
use crate::python::interop::arguments;
use crate::python::interop::arrays::{array, numpy};
use crate::{Batch, Error, Game, limits};

/// `size` copies of `game`, which take a step together. Each starts again, alone, when it ends.
///
/// Every array that it gives is new, and never changes afterwards.
#[pyclass(name = "Batch", module = "noughts.env", frozen)]
pub struct PyBatch {
    batch: Mutex<Batch>,
    /// It keeps the user's rules alive, and tells the garbage collector of them.
    start: Py<PyGame>,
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

    fn of_start<T>(&self, query: impl FnOnce(&Game) -> T) -> T {
        self.start.get().game.read(query)
    }
}

fn read_actions(actions: &Object) -> PyResult<Vec<i64>> {
    let numpy = numpy(actions.py())?;
    if let Ok(ready) = actions.cast::<PyArray1<i64>>()
        && let Ok(actions) = ready.to_vec()
    {
        return Ok(actions);
    }
    let given: Bound<PyUntypedArray> = numpy.call_method1("asarray", (actions,))?.cast_into()?;
    if !matches!(given.dtype().kind(), b'i' | b'u') && !given.is_empty() {
        let kind = given.dtype();
        return Err(PyTypeError::new_err(format!(
            "actions must be integers, not {kind}"
        )));
    }
    if given.ndim() != 1 {
        let shape = given.getattr("shape")?;
        let wrong =
            format!("actions must be a flat list with one for each game, not of shape {shape}");
        return Err(Error::Invalid(wrong).into());
    }
    let converted = given.call_method1("astype", ("int64",))?;
    Ok(converted.cast::<PyArray1<i64>>()?.to_vec()?)
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(game: &Object, size: &Object) -> PyResult<Self> {
        let py = game.py();
        numpy(py)?;
        let not_a_game = |_| arguments::wrong_type("game", "a Game", game);
        let start = game.cast::<PyGame>().map_err(not_a_game)?.get().copy(py)?;
        let (size, game) = (
            arguments::within(size, limits::BATCH)?,
            start.game.settled(),
        );
        Ok(Self {
            is_pure: game.rules().is_pure(),
            batch: Mutex::new(Batch::new(game, size)?),
            start: Py::new(py, start)?,
            size,
        })
    }

    /// int8 (size, rows, cols, players): each game's `observation()`.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (board, players) = self.of_start(|game| (game.board().size(), game.players().len()));
        let shape = (self.size, board.rows(), board.cols(), players);
        array(py, shape, self.lock(py)?.observations())
    }

    /// int8 (size, action_count): each game's `action_mask()`.
    #[getter]
    fn action_masks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let shape = (self.size, self.of_start(Game::action_count));
        array(py, shape, self.lock(py)?.action_masks())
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
        let (py, actions) = (actions.py(), read_actions(actions)?);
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

    fn __repr__(&self) -> String {
        let board = self.of_start(|game| game.board().size());
        format!("<Batch of {} games on {board}>", self.size)
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(PyGame, usize)> {
        Ok((self.start.get().copy(py)?, self.size))
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<Histories> {
        Ok(self.lock(py)?.histories().to_vec())
    }

    fn __setstate__(&self, py: Python<'_>, histories: Histories) -> PyResult<()> {
        let mut batch = self.lock(py)?;
        let mut games = (0..self.size).zip(histories);
        Ok(games.try_for_each(|(number, history)| batch.resume(number, history))?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.start)
    }
}
