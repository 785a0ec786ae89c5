//! `TicTacToe.move_many`: all of the moves, or none.
//!
//! The moves are read first and played afterwards, because reading runs the caller's code, which
//! may look at the game and must not find it half changed.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::{PyTicTacToe, number, read_move};
use crate::python::Object;
use crate::python::interop::arguments;
use crate::python::interop::fast_call::plain_index;
use crate::{Cell, Side};

/// An iterable is tried out at this many moves and at each doubling, so that
/// an endless one fails at its first bad move instead of filling the memory.
const FIRST_REHEARSAL: usize = 1 << 16;

#[pymethods]
impl PyTicTacToe {
    /// Make every `(row, col, player)` move of an iterable, and return their results.
    ///
    /// If one is refused, none is made, and the error gives its index.
    ///
    /// >>> from noughts import TicTacToe
    /// >>> TicTacToe(2).move_many([(0, 0, 1), (0, 1, 2), (1, 1, 1)])
    /// [0, 0, 1]
    fn move_many<'py>(slf: &Bound<'py, Self>, moves: &Object<'py>) -> PyResult<Bound<'py, PyList>> {
        play_all(slf, moves)
    }

    fn __setstate__(slf: &Bound<'_, Self>, moves: &Object) -> PyResult<()> {
        play_all(slf, moves).map(drop)
    }
}

fn play_all<'py>(
    game: &Bound<'py, PyTicTacToe>,
    moves: &Object<'py>,
) -> PyResult<Bound<'py, PyList>> {
    let count = match play_plain_list(game, moves) {
        Some(count) => count,
        None => read_then_play(game, moves)?,
    };
    let winner = game.try_borrow()?.0.winner();
    // Nothing can follow a win, so every result but the last is 0.
    let results = PyList::new(game.py(), [0])?.as_sequence().repeat(count)?;
    if let Some(last) = count.checked_sub(1) {
        results.set_item(last, number(winner))?;
    }
    Ok(results.cast_into()?)
}

/// A list of tuples of ints runs no code when read, so it can be played as it is read.
/// Anything else, or an illegal move, changes nothing and gives `None`.
fn play_plain_list(game: &Bound<'_, PyTicTacToe>, moves: &Object) -> Option<usize> {
    let moves = moves.cast_exact::<PyList>().ok()?;
    let game = &mut game.try_borrow_mut().ok()?.0;
    let before = game.history().len();
    let outcome = moves.iter().try_for_each(|item| {
        let triple = item.cast_exact::<PyTuple>().ok().filter(|t| t.len() == 3)?;
        let number = |index| plain_index(triple.get_borrowed_item(index).ok()?);
        let (cell, side) = (
            Cell::new(number(0)?, number(1)?),
            Side::new(number(2)?).ok()?,
        );
        game.make_move(cell, side).ok().map(drop)
    });
    if outcome.is_none() {
        game.rewind(before);
    }
    outcome.map(|()| moves.len())
}

fn read_then_play(game: &Bound<'_, PyTicTacToe>, moves: &Object) -> PyResult<usize> {
    let mut batch = Vec::new();
    for item in arguments::iterate(moves, "moves", "an iterable of (row, col, player)")? {
        let triple = arguments::unpack(&item?, "a move", "(row, col, player)");
        match triple.and_then(|[row, col, player]| read_move(game, &row, &col, &player)) {
            Ok(checked) => batch.push(checked),
            Err(error) => {
                // An earlier move may be the first that is wrong.
                rehearse(game, &batch)?;
                return Err(at_index(game.py(), batch.len(), error));
            }
        }
        if batch.len() >= FIRST_REHEARSAL && batch.len().is_power_of_two() {
            rehearse(game, &batch)?;
        }
        game.py().check_signals()?;
    }
    play(game, &batch)?;
    Ok(batch.len())
}

fn play(game: &Bound<'_, PyTicTacToe>, batch: &[(Cell, Side)]) -> PyResult<()> {
    let mut borrowed = game.try_borrow_mut()?;
    let before = borrowed.0.history().len();
    for (index, &(cell, side)) in batch.iter().enumerate() {
        if let Err(error) = borrowed.0.make_move(cell, side) {
            borrowed.0.rewind(before);
            drop(borrowed);
            return Err(at_index(game.py(), index, error.into()));
        }
    }
    Ok(())
}

fn rehearse(game: &Bound<'_, PyTicTacToe>, batch: &[(Cell, Side)]) -> PyResult<()> {
    let before = game.try_borrow()?.0.history().len();
    play(game, batch)?;
    game.try_borrow_mut()?.0.rewind(before);
    Ok(())
}

/// Puts the move's index before the message of a refusal. The caller's own errors pass unchanged.
#[cold]
fn at_index(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    let is_refusal =
        error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyTypeError>(py);
    if !is_refusal || error.traceback(py).is_some() {
        return error;
    }
    let message = format!("the move at index {index}: {}", error.value(py));
    PyErr::from_type(error.get_type(py), message)
}
