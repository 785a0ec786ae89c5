//! A `Game` as keys, actions and arrays.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use super::PyGame;
use crate::python::Object;
use crate::python::board::data::rows_of;
use crate::python::interop::arguments::{self, shown};
use crate::python::interop::arrays::array;
use crate::python::interop::package;
use crate::{Cell, Game, Status};

impl PyGame {
    /// An action for the core to check.
    fn read_action(&self, action: &Object) -> PyResult<usize> {
        arguments::integer(action, "action")?.ok_or_else(|| {
            let action = shown(action);
            self.game.read(|game| game.no_such_action(action)).into()
        })
    }

    fn planes<'py>(&self, py: Python<'py>, seat: Option<usize>) -> PyResult<Object<'py>> {
        let (size, players, planes) = self.game.ask(|game| {
            let players = game.players().len();
            let seat = seat.map_or(game.current_seat(), |seat| seat % players);
            (game.board().size(), players, game.observation(seat))
        });
        array(py, (size.rows(), size.cols(), players), &planes)
    }
}

#[pymethods]
impl PyGame {
    /// Bytes that stand for the position. Under the same rules, two keys are equal exactly when
    /// the board, the player to move and the legal moves are.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.game.ask(Game::key)?))
    }

    /// A key that is also equal for positions that one of the `symmetries` makes alike.
    #[getter]
    fn canonical_key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.game.ask(Game::canonical_key)?))
    }

    /// How many actions there are: one for each cell, or under gravity for each column.
    #[getter]
    fn action_count(&self) -> usize {
        self.game.read(Game::action_count)
    }

    /// The actions that may be played, in rising order; none once the game is over.
    fn legal_actions(&self) -> PyResult<Vec<usize>> {
        Ok(self.game.ask(Game::legal_actions)?)
    }

    /// Play an action for the current player, and return the game's `Status`.
    ///
    /// An action is a column under gravity, and otherwise `row * cols + col`. `player` is checked
    /// as in `move`.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game()
    /// >>> game.step(5), game.history[-1]
    /// (<Status.ONGOING: 'ongoing'>, Move(row=1, col=2, piece=Piece('X')))
    #[pyo3(signature = (action, *, player=None))]
    fn step<'py>(&self, action: &Object<'py>, player: Option<&Object>) -> PyResult<Object<'py>> {
        let (py, action) = (action.py(), self.read_action(action)?);
        self.play_as(py, player, |game| game.target_of(action))
    }

    /// The action that plays a cell.
    fn action_of(&self, row: &Object, col: &Object) -> PyResult<usize> {
        let cell = self.read_cell(row, col)?;
        let action = |game: &Game| (game.board().size().check(cell)).map(|()| game.action_of(cell));
        Ok(self.game.read(action)?)
    }

    /// The (row, col) that an action plays. Under gravity, that is where the piece would land.
    fn cell_of(&self, action: &Object) -> PyResult<(usize, usize)> {
        let action = self.read_action(action)?;
        let cell = self.game.ask(|game| game.cell_of(action))?;
        Ok((cell.row, cell.col))
    }

    /// An int8 array with a 1 for each action that may be played.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mask = self.game.ask(Game::action_mask)?;
        array(py, mask.len(), &mask)
    }

    /// The mask as it would be if no line had ended the game.
    fn _placement_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mask = self.game.ask(Game::placement_mask)?;
        array(py, mask.len(), &mask)
    }

    /// An int8 array `(rows, cols, players)`: the pieces of the player to move, then those of the
    /// others in turn order.
    ///
    /// >>> from noughts import Board, Game
    /// >>> Game(Board.parse("X../.O./...")).observation()[:, :, 0].tolist()
    /// [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.planes(py, None)
    }

    /// The observation with this seat's plane first, whoever is to move.
    fn _observation_for<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Object<'py>> {
        self.planes(py, Some(seat))
    }

    /// An int8 array (rows, cols): 0 is empty, and i is a piece of `players[i - 1]`.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (size, numbers) = self.game.read(|game| {
            let numbers: Vec<_> = game.seat_numbers().map(u8::cast_signed).collect();
            (game.board().size(), numbers)
        });
        array(py, (size.rows(), size.cols()), &numbers)
    }

    /// The turns and reflections that keep the rules, the identity first, as Symmetry(cells,
    /// actions): index lists such that `flat_board[cells]` and `policy[actions]` are the image.
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let game = self.game.settled();
        let all = game.rules().symmetries(game.board().size()).into_iter();
        all.map(|symmetry| package::call(py, "Symmetry", game.index_lists(symmetry)))
            .collect()
    }

    /// The game as plain data for `json.dumps`. Outside `players`, a piece stands for its player.
    ///
    /// >>> from noughts import Game
    /// >>> state = Game(3, ["Ada", "Bo"]).to_dict()
    /// >>> state["status"], state["to_move"], state["players"][0]
    /// ('ongoing', 'X', {'name': 'Ada', 'piece': 'X'})
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (game, dict) = (self.game.settled(), PyDict::new(py));
        let symbol = |seat: usize| game.players()[seat].piece.symbol();
        let pairs = |cells: Vec<Cell>| Vec::from_iter(cells.iter().map(|at| [at.row, at.col]));
        let to_move = (game.status() == Status::Ongoing).then(|| game.current_seat());
        let history = game.history().map(|made| {
            let fields = (made.cell.row, made.cell.col, made.piece.symbol());
            Ok(fields.into_pyobject(py)?.to_list())
        });
        let players = game.players().iter().map(|player| {
            [("name", &*player.name), ("piece", player.piece.symbol())].into_py_dict(py)
        });
        // Unlike `value`, this is an ordinary attribute, which runs no Python code.
        let status = package::status(py, game.status())?.getattr("_value_")?;
        dict.set_item("board", rows_of(py, game.board(), None)?)?;
        dict.set_item("status", status)?;
        dict.set_item("winner", game.winner().map(symbol))?;
        dict.set_item("to_move", to_move.map(symbol))?;
        dict.set_item("legal_moves", pairs(game.legal_moves()?))?;
        dict.set_item("winning_cells", pairs(game.winning_cells()))?;
        dict.set_item("history", history.collect::<PyResult<Vec<_>>>()?)?;
        dict.set_item("players", players.collect::<PyResult<Vec<_>>>()?)?;
        Ok(dict)
    }
}
