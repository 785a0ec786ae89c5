//! `TicTacToe.move_many`: all of the moves, or none.
//!
//! The moves are read first and played afterwards, because reading runs the caller's code, which
//! may look at the game and must not find it half changed.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arguments::{self, Object};
use super::tictactoe::{PyTicTacToe, number, read_move};
use crate::{Cell, Side};

/// An iterable of unknown length is tried out at this many moves and at each doubling, so that
/// an endless one fails at its first bad move instead of filling the memory.
const FIRST_REHEARSAL: usize = 1 << 16;

pub fn play_all<'py>(
    game: &Bound<'py, PyTicTacToe>,
    moves: &Object<'py>,
) -> PyResult<Bound<'py, PyList>> {
    let py = game.py();
    let known_length = moves.cast_exact::<PyList>().map_or(0, |list| list.len());
    let mut batch = Vec::with_capacity(known_length);
    let mut next_rehearsal = FIRST_REHEARSAL.max(known_length + 1);
    for item in arguments::iterate(moves, "moves", "an iterable of (row, col, player)")? {
        match read_triple(game, &item?) {
            Ok(triple) => batch.push(triple),
            Err(error) => {
                // An earlier move may be the first that is wrong.
                rehearse(game, &batch)?;
                return Err(at_index(py, batch.len(), error));
            }
        }
        if batch.len() == next_rehearsal {
            next_rehearsal *= 2;
            rehearse(game, &batch)?;
            py.check_signals()?;
        }
    }
    let winner = play(game, &batch)?;
    // Nothing can follow a win, so every result but the last is 0.
    let results = PyList::new(py, [0])?.as_sequence().repeat(batch.len())?;
    if let Some(last) = batch.len().checked_sub(1) {
        results.set_item(last, number(winner))?;
    }
    Ok(results.cast_into()?)
}

#[inline]
fn read_triple(game: &Bound<'_, PyTicTacToe>, item: &Object) -> PyResult<(Cell, Side)> {
    if let Ok(tuple) = item.cast_exact::<PyTuple>()
        && tuple.len() == 3
    {
        let item = |index| tuple.get_borrowed_item(index);
        return read_move(game, &*item(0)?, &*item(1)?, &*item(2)?);
    }
    let [row, col, player] = arguments::unpack(item, "a move", "(row, col, player)")?;
    read_move(game, &row, &col, &player)
}

fn play(game: &Bound<'_, PyTicTacToe>, batch: &[(Cell, Side)]) -> PyResult<Option<Side>> {
    let mut borrowed = game.try_borrow_mut()?;
    let before = borrowed.0.history().len();
    for (index, &(cell, side)) in batch.iter().enumerate() {
        if let Err(error) = borrowed.0.play(cell, side) {
            borrowed.0.rewind(before);
            drop(borrowed);
            return Err(at_index(game.py(), index, error.into()));
        }
    }
    Ok(borrowed.0.winner())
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
