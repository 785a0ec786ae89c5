//! `noughts.TicTacToe`.

mod move_many;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyClassGuardMut};

use crate::python::Object;
use crate::python::interop::arguments::{self, shown};
use crate::python::interop::fast_call::{FastMove, OrdinaryEntry, plain_index};
use crate::{Cell, Error, Side, TicTacToe, limits};

/// The interview problem (LeetCode 348): an n-by-n board, players 1 and 2, and a move in O(1).
///
/// >>> from noughts import TicTacToe
/// >>> toe = TicTacToe(2)
/// >>> toe.move(0, 0, 1), toe.move(0, 1, 2), toe.move(1, 1, 1)
/// (0, 0, 1)
#[pyclass(name = "TicTacToe", module = "noughts", weakref)]
pub struct PyTicTacToe(pub TicTacToe);

/// A move's arguments. The game is not borrowed meanwhile, as `__index__` may run any code.
#[inline]
pub fn read_move(
    game: &Bound<'_, PyTicTacToe>,
    row: &Object,
    col: &Object,
    player: &Object,
) -> PyResult<(Cell, Side)> {
    let number = arguments::integer(player, "player")?;
    let cell = arguments::cell(row, col, || {
        let n = game.borrow().0.n();
        (n, n)
    })?;
    let side = Side::new(number.ok_or_else(|| Error::NoSuchPlayer(shown(player)))?)?;
    Ok((cell, side))
}

/// The winner as the problem numbers them: 0, 1 or 2.
#[inline]
pub fn number(winner: Option<Side>) -> i32 {
    winner.map_or(0, |side| side as i32)
}

impl FastMove<3> for PyTicTacToe {
    fn ordinary_entry() -> &'static OrdinaryEntry {
        static ENTRY: OrdinaryEntry = OrdinaryEntry::new();
        &ENTRY
    }

    /// Its boards are often large, where a mixture of small and other numbers would cost more.
    #[inline(always)]
    fn read_index(value: Borrowed<'_, '_, PyAny>) -> Option<usize> {
        plain_index(value)
    }

    #[inline]
    fn try_move<'py>(
        this: Borrowed<'_, 'py, Self>,
        [row, col, player]: [usize; 3],
    ) -> Option<Object<'py>> {
        let mut game = PyClassGuardMut::try_from(&*this).ok()?;
        let winner = game
            .0
            .make_move(Cell::new(row, col), Side::new(player).ok()?)
            .ok()?;
        number(winner).into_bound_py_any(this.py()).ok()
    }
}

type Triple = (usize, usize, i32);

#[pymethods]
impl PyTicTacToe {
    #[new]
    fn new(n: &Object) -> PyResult<Self> {
        Ok(Self(TicTacToe::new(arguments::within(n, limits::N)?)?))
    }

    /// Mark the zero-based cell for player 1 or 2. Return the player if that fills a row, column or
    /// diagonal, and 0 otherwise.
    ///
    /// Either player may start, or move twice running. A cell that is taken or off the board, or a
    /// move after a win, raises `IllegalMoveError` and changes nothing.
    ///
    /// >>> from noughts import TicTacToe
    /// >>> toe = TicTacToe(3)
    /// >>> [toe.move(1, col, 2) for col in range(3)]
    /// [0, 0, 2]
    fn r#move(slf: &Bound<'_, Self>, row: &Object, col: &Object, player: &Object) -> PyResult<i32> {
        let (cell, side) = read_move(slf, row, col, player)?;
        Ok(number(slf.try_borrow_mut()?.0.make_move(cell, side)?))
    }

    /// The length of a side.
    #[getter]
    fn n(&self) -> usize {
        self.0.n()
    }

    /// The player who has won, or 0.
    #[getter]
    fn winner(&self) -> i32 {
        number(self.0.winner())
    }

    /// Each row's counter: +1 for every mark of player 1, and -1 for every mark of player 2.
    #[getter]
    fn rows<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let rows = slf.try_borrow()?.0.counters().rows.clone();
        PyTuple::new(slf.py(), rows)
    }

    /// Each column's counter.
    #[getter]
    fn cols<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let cols = slf.try_borrow()?.0.counters().cols.clone();
        PyTuple::new(slf.py(), cols)
    }

    /// The counter of the line from top left to bottom right.
    #[getter]
    fn diagonal(&self) -> i32 {
        self.0.counters().diagonal
    }

    /// The counter of the line from top right to bottom left.
    #[getter]
    fn anti_diagonal(&self) -> i32 {
        self.0.counters().anti_diagonal
    }

    /// The moves made, as (row, col, player).
    fn _moves(&self) -> Vec<Triple> {
        let triple = |mark: &crate::Mark| (mark.cell().row, mark.cell().col, mark.side as i32);
        self.0.history().iter().map(triple).collect()
    }

    fn __repr__(&self) -> String {
        let (n, moves, winner) = (self.n(), self.0.history().len(), self.winner());
        format!("<TicTacToe n={n} moves={moves} winner={winner}>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (usize,), Vec<Triple>) {
        (py.get_type::<Self>(), (self.n(),), self._moves())
    }
}
