//! Making a `Game` from its arguments, or from a variant's name.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::PyGame;
use super::python_objects::PythonObjects;
use crate::python::Object;
use crate::python::board::{self, PyBoard};
use crate::python::interop::arguments::{self, Optional, shown};
use crate::python::interop::fast_call::plain_index;
use crate::python::interop::package;
use crate::{Board, Error, Game, Rules, Size};

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (
            board=Optional(None), players=Optional(None), strategy=None,
            *, k=None, placement=None, misere=Optional(None)
        ),
        text_signature = "(board=3, players=2, strategy=None, *, k=None, placement=None, misere=False)"
    )]
    fn new(
        py: Python<'_>,
        board: Optional<'_>,
        players: Optional<'_>,
        strategy: Option<&Object>,
        k: Option<&Object>,
        placement: Option<&Object>,
        misere: Optional<'_>,
    ) -> PyResult<Self> {
        if let (Some(_), Some(k)) = (strategy, k) {
            let k = shown(k);
            let both =
                format!("give a strategy or k, not both: k={k} means StandardWinStrategy({k})");
            return Err(Error::Invalid(both).into());
        }
        let mut objects = PythonObjects::default();
        let rules = Rules {
            strategy: match strategy {
                Some(strategy) => objects.adopt_strategy(strategy)?,
                None => objects.adopt_k(k)?,
            },
            placement: placement
                .map(|rule| objects.adopt_placement(rule))
                .transpose()?,
            misere: (misere.0).map_or(Ok(false), |flag| arguments::flag(&flag, "misere"))?,
        };
        let players = objects.read_players(players.0.as_ref())?;
        let board = match board.0 {
            None => Board::new(Size::square(3)),
            Some(board) => read_board(&board, strategy.is_none() && k.is_none())?,
        };
        let mut game = Game::resume(board, players, rules, None)?;
        game.judge_start(false, || Ok(py.check_signals()?))?;
        Ok(Self::from_parts(game, objects))
    }

    /// Like the constructor, for a starting position that a game has had before.
    #[classmethod]
    fn _from_saved_start(
        class: &Bound<'_, PyType>,
        board: &Object,
        players: &Object,
        strategy: &Object,
        placement: Option<&Object>,
        misere: bool,
    ) -> PyResult<Self> {
        let mut objects = PythonObjects::default();
        let rules = objects.adopt_rules(strategy, placement, misere)?;
        let players = objects.read_players(Some(players))?;
        let mut game = Game::resume(board::read(board)?, players, rules, None)?;
        game.judge_start(true, || Ok(class.py().check_signals()?))?;
        Ok(Self::from_parts(game, objects))
    }

    /// A new game of one of the `VARIANTS`. Letter case, `_` and spaces in `name` do not matter.
    ///
    /// >>> from noughts import Game
    /// >>> Game.variant("connect-four", ["Ada", "Bo"])
    /// <Game 6x7, 0 filled, Ada (X) to move>
    #[classmethod]
    #[pyo3(signature = (name, players=Optional(None)), text_signature = "($cls, name, players=2)")]
    fn variant(_class: &Bound<'_, PyType>, name: &Object, players: Optional<'_>) -> PyResult<Self> {
        let model = package::call(name.py(), "model_of_variant", (name,))?.cast_into::<Self>()?;
        let mut objects = model.get().objects.share_rules(name.py());
        let players = objects.read_players(players.0.as_ref())?;
        let start = |model: &Game| {
            Game::resume(model.board().clone(), players, model.rules().clone(), None)
        };
        Ok(Self::from_parts(model.get().game.read(start)?, objects))
    }
}

#[inline]
fn read_board(board: &Object, has_default_rule: bool) -> PyResult<Board> {
    if let Some(side) = plain_index(board.as_borrowed()) {
        return Ok(Board::new(Size::new(side, side)?));
    }
    let Ok(given) = board.cast::<PyBoard>() else {
        let expected = "an integer, (rows, cols) or a Board, such as Board.parse gives";
        return Ok(Board::new(arguments::size(board, "board", expected)?));
    };
    let given = given.try_borrow()?.board.clone();
    if has_default_rule {
        warn_of_missing_rows(board.py(), &given)?;
    }
    Ok(given)
}

/// One row of nine cells is most likely a 3×3 board whose rows were run together.
fn warn_of_missing_rows(py: Python<'_>, board: &Board) -> PyResult<()> {
    let (size, side) = (board.size(), board.size().area().isqrt());
    if size.rows() > 1 || side < 2 || side * side != size.area() {
        return Ok(());
    }
    let text = board.to_string();
    let cells: Vec<_> = text.split_whitespace().collect();
    let rows: Vec<_> = cells.chunks(side).map(<[_]>::concat).collect();
    let message = format!(
        "this board is {size}, on which any one piece wins: for {side}x{side}, put / between the \
         rows, as in Board.parse({:?})",
        rows.join("/")
    );
    package::call(py, "warn", (message,)).map(drop)
}
