//! The Python binding: the only part of the crate that knows about Python.
//!
//! The doc comments of classes and methods are their Python docstrings, and their `>>>` examples
//! run as tests. `python tests/test_docstrings.py` copies them into `_core.pyi`, for editors.

// Clippy takes those examples for block quotes.
#![allow(clippy::doc_lazy_continuation)]

mod batch;
mod board;
mod display;
mod game;
mod interop;
mod rules;
mod search;
mod tictactoe;

use pyo3::prelude::*;

/// Any Python object.
type Object<'py> = Bound<'py, PyAny>;

/// The native half of noughts. Import its names from `noughts` itself.
#[pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::interop::errors::{
        CellOccupiedError, ForbiddenMoveError, GameOverError, IllegalMoveError, OutOfBoundsError,
        SearchLimitError,
    };
    #[pymodule_export]
    use super::{
        batch::PyBatch, board::PyBoard, board::piece::PyPiece, game::PyGame,
        rules::placement::PyPlacement, rules::win::PyRule, tictactoe::PyTicTacToe,
    };

    #[pymodule_export]
    use super::search::{
        PyMemory, ai_move, analyze, check_ongoing, count_games, random_move, simulate, solve,
        solve_actions,
    };

    #[pymodule_export]
    const MOST_JOINED_RULES: usize = crate::limits::JOINED_RULES.max;
    #[pymodule_export]
    const MOST_PLAYERS: usize = crate::limits::PLAYERS.max;
    #[pymodule_export]
    const TEXT_BYTES: usize = crate::limits::TEXT_BYTES;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::interop::small_ints::load(module.py());
        super::interop::fast_call::install::<PyTicTacToe, 3>(module.py())?;
        super::interop::fast_call::install::<PyGame, 2>(module.py())?;
        super::interop::fast_call::install::<PyGame, 1>(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
