//! The Python binding: the only part of the crate that knows about Python.

mod arguments;
mod board;
mod errors;
mod fast_call;
mod game;
mod game_pickle;
mod move_many;
mod package;
mod piece;
mod rule;
mod search;
mod setup;
mod shared_game;
mod tictactoe;

use pyo3::prelude::*;

/// The native half of noughts. Import its names from `noughts` itself.
#[pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::errors::{
        CellOccupiedError, GameOverError, IllegalMoveError, OutOfBoundsError, SearchLimitError,
    };
    #[pymodule_export]
    use super::{
        board::PyBoard, game::PyGame, piece::PyPiece, rule::PyRule, tictactoe::PyTicTacToe,
    };

    #[pymodule_export]
    use super::search::{
        ai_move, analyze, check_ongoing, count_games, random_move, simulate, solve,
    };

    #[pymodule_export]
    const MOST_JOINED_RULES: usize = crate::limits::JOINED_RULES.max;
    #[pymodule_export]
    const MOST_PLAYERS: usize = crate::limits::PLAYERS.max;
    #[pymodule_export]
    const TEXT_BYTES: usize = crate::limits::TEXT_BYTES;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::fast_call::install::<PyTicTacToe, _>(module.py())?;
        super::fast_call::install::<PyGame, _>(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
