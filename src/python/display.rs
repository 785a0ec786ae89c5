//! How a `Game`, a `Board` and a `TicTacToe` show themselves, and what front ends need to know.

use pyo3::prelude::*;

use crate::python::Object;
use crate::python::board::PyBoard;
use crate::python::game::PyGame;
use crate::python::interop::package;
use crate::python::tictactoe::PyTicTacToe;
use crate::{Game, Status};

macro_rules! draws_itself {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            /// A picture, as SVG text.
            fn to_svg<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
                package::call(slf.py(), "draw", ("to_svg", slf))
            }

            fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
                package::call(slf.py(), "draw", ("to_html", slf))
            }

            fn _repr_pretty_(
                slf: &Bound<'_, Self>,
                printer: &Object,
                _cycle: bool,
            ) -> PyResult<()> {
                let text = package::call(slf.py(), "draw", ("to_text", slf))?;
                package::call_method(printer, "text", (text,)).map(drop)
            }
        }
    };
}
draws_itself!(PyGame);
draws_itself!(PyBoard);
draws_itself!(PyTicTacToe);

#[pymethods]
impl PyGame {
    /// The rules in a sentence. It may hold the name of a user's class.
    #[getter]
    fn _rule_words(&self) -> String {
        (self.game).read(|game| game.rules().in_words(game.board().size()))
    }

    /// Whether a move may be given as a column alone.
    #[getter]
    fn _drops(&self) -> bool {
        self.game.read(Game::drops)
    }

    /// The rows, columns and name of the blocks that the board is drawn in, or None.
    #[getter]
    fn _blocks(&self) -> Option<(usize, usize, &'static str)> {
        let blocks = self.game.read(|game| game.rules().blocks(game.board()))?;
        Some((blocks.size.rows(), blocks.size.cols(), blocks.name))
    }

    /// The blocks that have been won, each with the seat that won it.
    #[getter]
    fn _won_blocks(&self) -> Vec<((usize, usize), usize)> {
        self.game.read(|game| {
            let won = game.rules().blocks(game.board()).map(|blocks| blocks.won);
            let seat = |piece| {
                game.players()
                    .iter()
                    .position(|player| player.piece == piece)
            };
            (won.into_iter().flatten())
                .filter_map(|(block, piece)| Some(((block.row, block.col), seat(piece)?)))
                .collect()
        })
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        package::call(py, "draw", ("board_and_standing", self.copy(py)?))
    }

    fn __repr__(&self) -> String {
        let to_move = self.game.current_seat();
        self.game.read(|game| {
            let (board, players) = (game.board(), game.players());
            let standing = match (game.status(), game.winner()) {
                (_, Some(seat)) => format!("{} won", players[seat]),
                (Status::Draw, _) => "drawn".into(),
                _ => format!("{} to move", players[to_move]),
            };
            let standing = standing.replace(char::is_control, "\u{fffd}");
            format!(
                "<Game {}, {} filled, {standing}>",
                board.size(),
                board.filled()
            )
        })
    }
}
