//! A `Board` as lists and arrays.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use super::PyBoard;
use super::piece::{PyPiece, text};
use crate::python::Object;
use crate::python::interop::arguments::{self, Optional, shown};
use crate::python::interop::{arrays, package};
use crate::{Board, Cell, Error, Piece, limits};

/// Rows of symbols, with `empty` where there is no piece.
pub fn rows_of<'py>(py: Python<'py>, board: &Board, empty: Option<&str>) -> PyResult<Object<'py>> {
    let row = |row| {
        let symbol = |col| match board.get_piece(Cell::new(row, col)) {
            Some(piece) => Some(PyString::new(py, piece.symbol())),
            None => empty.map(|empty| PyString::new(py, empty)),
        };
        PyList::new(py, (0..board.size().cols()).map(symbol))
    };
    let rows = (0..board.size().rows()).map(row);
    Ok(PyList::new(py, rows.collect::<PyResult<Vec<_>>>()?)?.into_any())
}

fn read_pieces(pieces: &Object) -> PyResult<Vec<Piece>> {
    let read = match pieces.cast::<PyString>() {
        Ok(symbols) => Board::parse_row(text(symbols)?)?.into_iter().collect(),
        Err(_) => {
            let items = arguments::items(pieces, "pieces", "a str or a list of pieces")?;
            Some(arguments::collect(items, limits::PIECE_KINDS, |piece| {
                PyPiece::read(&piece)
            })?)
        }
    };
    let are_different = |all: &Vec<Piece>| (1..all.len()).all(|n| !all[..n].contains(&all[n]));
    let refuse = || {
        format!(
            "pieces must be different symbols, such as 'XO', not {}",
            shown(pieces)
        )
    };
    Ok(read
        .filter(are_different)
        .ok_or_else(|| Error::Invalid(refuse()))?)
}

#[pymethods]
impl PyBoard {
    /// A board from rows of integers, in lists or an array: 0 is empty, and i is `pieces[i - 1]`.
    ///
    /// >>> from noughts import Board
    /// >>> Board.from_array([[1, 0], [0, 2]])
    /// <Board 2x2 X./.O>
    #[classmethod]
    #[pyo3(signature = (rows, pieces=Optional(None)), text_signature = "($cls, rows, pieces='XO')")]
    fn from_array(_class: &Bound<'_, PyType>, rows: &Object, pieces: Optional) -> PyResult<Self> {
        let pieces = (pieces.0.as_ref()).map_or(Ok(vec![Piece::X, Piece::O]), read_pieces)?;
        let read_cell = |cell: Object| match arguments::integer(&cell, "a cell")? {
            Some(0) => Ok(None),
            Some(number) if number <= pieces.len() => Ok(Some(pieces[number - 1])),
            _ => Err(PyErr::from(Error::Invalid(format!(
                "a cell must be 0 for empty, or up to {} for one of the pieces, not {}",
                pieces.len(),
                shown(&cell)
            )))),
        };
        let rows = arguments::items(rows, "rows", "a list or an array of rows of integers")?;
        let rows = arguments::collect(rows, limits::SIDE, |row| {
            let cells = arguments::items(&row, "a row", "a list or an array of integers")?;
            arguments::collect(cells, limits::SIDE, read_cell)
        })?;
        Ok(Self::writable(Board::from_rows(&rows)?))
    }

    /// The rows, as lists of symbols, with None for an empty cell.
    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        rows_of(py, &self.board, None)
    }

    fn __getitem__(slf: &Bound<'_, Self>, cell: &Object) -> PyResult<Option<Py<PyPiece>>> {
        let [row, col] =
            arguments::unpack(cell, "a board's index", "a cell, as in board[row, col]")?;
        Self::get_piece(slf, &row, &col)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        slf: &Bound<'py, Self>,
        dtype: Option<&Object<'py>>,
        copy: Option<bool>,
    ) -> PyResult<Object<'py>> {
        if copy == Some(false) {
            return Err(Error::Invalid("a board's array is always a copy".into()).into());
        }
        let symbols = rows_of(slf.py(), &slf.try_borrow()?.board, Some("."))?;
        package::call_method(arrays::numpy(slf.py())?, "array", (symbols, dtype))
    }
}
