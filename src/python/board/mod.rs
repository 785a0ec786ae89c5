//! `noughts.Board`.

pub mod data;
pub mod piece;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use self::piece::{PyPiece, text};
use crate::python::Object;
use crate::python::interop::arguments;
use crate::{Board, Cell, Move, Piece, Size, limits};

/// A grid of cells that knows nothing of players or rules. `size` is n or `(rows, cols)`.
///
/// >>> from noughts import Board
/// >>> board = Board((2, 3))
/// >>> board.place_piece(1, 2, "X")
/// >>> print(board)
/// . . .
/// . . X
/// >>> board[1, 2]
/// Piece('X')
#[pyclass(name = "Board", module = "noughts", mapping, weakref)]
pub struct PyBoard {
    pub board: Board,
    is_snapshot: bool,
}

impl PyBoard {
    /// A game's board, which only `Game.move` may change.
    pub fn snapshot(board: Board) -> Self {
        Self {
            board,
            is_snapshot: true,
        }
    }

    pub fn writable(board: Board) -> Self {
        Self {
            board,
            is_snapshot: false,
        }
    }
}

/// A snapshot of a `Board` argument.
pub fn read(board: &Object) -> PyResult<Board> {
    let not_a_board = |_| arguments::wrong_type("board", "a Board", board);
    Ok(board
        .cast::<PyBoard>()
        .map_err(not_a_board)?
        .try_borrow()?
        .board
        .clone())
}

/// A `Move` argument whose cell is on `board`.
pub fn read_move(board: &Board, value: &Object, name: &str) -> PyResult<Move> {
    let [row, col, piece] = arguments::unpack(value, name, "(row, col, piece)")?;
    let (cell, piece) = (
        cell_within(board.size(), &row, &col)?,
        PyPiece::read(&piece)?,
    );
    Ok(Move { cell, piece })
}

/// The board is not borrowed while the cell is read, as `__index__` may run any code.
fn cell_on(board: &Bound<'_, PyBoard>, row: &Object, col: &Object) -> PyResult<Cell> {
    let size = board.try_borrow()?.board.size();
    cell_within(size, row, col)
}

fn cell_within(size: Size, row: &Object, col: &Object) -> PyResult<Cell> {
    let cell = arguments::cell(row, col, || (size.rows(), size.cols()))?;
    size.check(cell)?;
    Ok(cell)
}

fn read_row(row: Object) -> PyResult<Vec<Option<Piece>>> {
    if let Ok(row) = row.cast::<PyString>() {
        return Ok(Board::parse_row(text(row)?)?);
    }
    let cells = arguments::items(&row, "a row", "a str or a list of cells")?;
    arguments::collect(cells, limits::SIDE, |cell| match cell.cast::<PyString>() {
        Ok(symbol) => Ok(Board::parse_cell(text(symbol)?)?),
        Err(_) if cell.is_none() => Ok(None),
        Err(_) => PyPiece::read(&cell).map(Some),
    })
}

#[pymethods]
impl PyBoard {
    #[new]
    fn new(size: &Object) -> PyResult<Self> {
        let size = arguments::size(size, "size", "an integer or (rows, cols)")?;
        Ok(Self::writable(Board::new(size)))
    }

    /// Read a board from a list of rows, or from one text.
    ///
    /// In a list, each character or item is a cell, and a space, `.`, `-`, `_` or `None` is empty.
    /// In one text, rows end at a newline or `/`, and spaces, commas and `|` only separate; a grid
    /// drawn with `|` may leave cells blank.
    ///
    /// >>> from noughts import Board
    /// >>> Board.parse("X../.O./...") == Board.parse(["X  ", " O ", "   "])
    /// True
    #[classmethod]
    fn parse(_class: &Bound<'_, PyType>, source: &Object) -> PyResult<Self> {
        if let Ok(source) = source.cast::<PyString>() {
            return Ok(Self::writable(text(source)?.parse()?));
        }
        let rows = arguments::items(source, "source", "a str or a list of rows")?;
        let rows = arguments::collect(rows, limits::SIDE, read_row)?;
        Ok(Self::writable(Board::from_rows(&rows)?))
    }

    /// The height.
    #[getter]
    fn rows(&self) -> usize {
        self.board.size().rows()
    }

    /// The width.
    #[getter]
    fn cols(&self) -> usize {
        self.board.size().cols()
    }

    /// Put a piece on an empty cell.
    fn place_piece(
        slf: &Bound<'_, Self>,
        row: &Object,
        col: &Object,
        piece: &Object,
    ) -> PyResult<()> {
        if slf.try_borrow()?.is_snapshot {
            return Err(PyTypeError::new_err(
                "this board is a read-only snapshot of a game: play with Game.move(row, col), \
                 or take board.copy() to change freely",
            ));
        }
        let (cell, piece) = (cell_on(slf, row, col)?, PyPiece::read(piece)?);
        Ok(slf.try_borrow_mut()?.board.place_piece(cell, piece)?)
    }

    /// The piece on a cell, or None if it is empty.
    pub fn get_piece(
        slf: &Bound<'_, Self>,
        row: &Object,
        col: &Object,
    ) -> PyResult<Option<Py<PyPiece>>> {
        let cell = cell_on(slf, row, col)?;
        let piece = slf.try_borrow()?.board.get_piece(cell);
        piece
            .map(|piece| PyPiece::wrap(slf.py(), piece))
            .transpose()
    }

    /// Whether every cell holds a piece.
    fn is_full(&self) -> bool {
        self.board.is_full()
    }

    /// An independent, writable copy.
    fn copy(&self) -> Self {
        Self::writable(self.board.clone())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.board == other.board
    }

    fn __str__(&self) -> String {
        self.board.to_string()
    }

    fn __repr__(&self) -> String {
        let size = self.board.size();
        if size.area() > 100 {
            return format!("<Board {size} with {} filled>", self.board.filled());
        }
        let rows = self.board.to_string().replace(' ', "").replace('\n', "/");
        format!("<Board {size} {rows}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}
