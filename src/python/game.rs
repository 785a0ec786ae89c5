//! `noughts.Game`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use super::arguments::{self, Object, Optional};
use super::board::PyBoard;
use super::fast_call::{FastMove, OrdinaryEntry};
use super::setup::{self, Companions};
use super::shared_game::SharedGame;
use super::{game_pickle, package};
use crate::{Cell, Game, Status};

/// A game on any board, for 2 to 16 players, under any rule.
///
/// `board` is n, (rows, cols), or a Board holding the starting position. `players` is a count,
/// or a list of names or Players. `k=4` is short for `strategy=StandardWinStrategy(4)`.
#[pyclass(name = "Game", module = "noughts", frozen, weakref)]
pub struct PyGame {
    pub game: SharedGame,
    companions: Companions,
}

impl PyGame {
    pub fn from_parts(game: Game, companions: Companions) -> Self {
        let game = SharedGame::new(game);
        Self { game, companions }
    }

    pub fn has_python_rule(&self) -> bool {
        self.companions.python_rule().is_some()
    }

    /// The `Player` in `seat`.
    pub fn player<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Object<'py>> {
        self.players(py)?.get_item(seat)
    }
}

impl FastMove<2> for PyGame {
    fn ordinary_entry() -> &'static OrdinaryEntry {
        static ENTRY: OrdinaryEntry = OrdinaryEntry::new();
        &ENTRY
    }

    #[inline]
    fn try_move<'py>(this: Borrowed<'_, 'py, Self>, [row, col]: [usize; 2]) -> Option<Object<'py>> {
        let members = package::loaded_statuses(this.py())?;
        let Self { game, companions } = this.get();
        if companions.python_rule().is_some() {
            return None;
        }
        let status = game
            .try_change(|game| game.play(Cell::new(row, col)))
            .ok()?;
        Some(members[status as usize].bind(this.py()).clone())
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (board=Optional::Omitted, players=Optional::Omitted, strategy=None, *, k=None),
        text_signature = "(board=3, players=2, strategy=None, *, k=None)"
    )]
    fn new(
        py: Python<'_>,
        board: Optional<'_>,
        players: Optional<'_>,
        strategy: Option<&Object>,
        k: Option<&Object>,
    ) -> PyResult<Self> {
        let (game, companions) = setup::new_game(py, board, players, strategy, k)?;
        Ok(Self::from_parts(game, companions))
    }

    /// Play a cell for the current player, pass the turn on, and return the game's Status.
    fn r#move<'py>(&self, row: &Object<'py>, col: &Object) -> PyResult<Object<'py>> {
        let py = row.py();
        let cell = arguments::cell(row, col, || {
            let size = self.game.read(|game| game.board().size());
            (size.rows(), size.cols())
        })?;
        let status = match self.companions.python_rule() {
            Some(rule) => self.game.play_in_stages(py, cell, rule)?,
            None => self.game.change(py, |game| game.play(cell))?,
        };
        package::status(py, status)
    }

    /// Take back the last move, and return it.
    fn undo<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        package::move_tuple(py, self.game.change(py, Game::undo)?)
    }

    /// Return to the starting position.
    fn reset(&self, py: Python<'_>) -> PyResult<()> {
        self.game.change(py, Game::reset)
    }

    /// An independent game in the same state, with the same Player and WinStrategy objects.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        // The default players must exist before they can be shared.
        self.players(py)?;
        let game = self.game.read(Game::settled);
        Ok(Self::from_parts(game, self.companions.share(py)))
    }

    /// Ask each player in turn until the game ends, and return its Status.
    ///
    /// `on_move(game, move)` is called after each move.
    #[pyo3(signature = (*, on_move=None))]
    fn play<'py>(slf: &Bound<'py, Self>, on_move: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        package::call(slf.py(), "noughts._play", "play", (slf, on_move))
    }

    /// The empty cells as (row, col), row by row; none once the game is over.
    fn legal_moves(&self) -> Vec<(usize, usize)> {
        let cells = self.game.read(Game::legal_moves);
        cells.into_iter().map(|cell| (cell.row, cell.col)).collect()
    }

    /// Whether the game is ongoing, won or drawn.
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        package::status(py, self.game.read(Game::status))
    }

    /// Whether the game is won or drawn.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.read(Game::status) != Status::Ongoing
    }

    /// The Player who won, or None.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let seat = self.game.read(Game::winner);
        seat.map(|seat| self.player(py, seat)).transpose()
    }

    /// The cells that make up the win, sorted; empty under a rule that does not say.
    #[getter]
    fn winning_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        arguments::cell_tuple(py, &self.game.read(Game::winning_cells))
    }

    /// The Players, in the order given.
    #[getter]
    pub fn players<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyTuple>> {
        let line_up = || self.game.read(|game| game.players().to_vec());
        self.companions.players(py, line_up)
    }

    /// The Player whose turn it is.
    #[getter]
    fn current_player<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.player(py, self.game.read(Game::current_seat))
    }

    /// The turn queue as it stands, the next Player to move first.
    #[getter]
    fn turn_order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let seats: Vec<_> = self.game.read(|game| game.turn_order().collect());
        let players = seats.into_iter().map(|seat| self.player(py, seat));
        PyTuple::new(py, players.collect::<PyResult<Vec<_>>>()?)
    }

    /// A read-only snapshot of the position.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard::snapshot(self.game.read(|game| game.board().clone()))
    }

    /// The WinStrategy that judges each move.
    #[getter]
    pub fn strategy<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        self.companions.strategy(py)
    }

    /// The Moves made since the starting position.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves: Vec<_> = self.game.read(|game| game.history().collect());
        let moves = moves.into_iter().map(|made| package::move_tuple(py, made));
        PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)
    }

    /// The last Move of the history, or None, without building the rest.
    #[getter]
    fn _last_move<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let last = self.game.read(|game| game.history().next_back());
        last.map(|last| package::move_tuple(py, last)).transpose()
    }

    /// The game as readable JSON: starting position, rule, players and moves.
    fn to_json<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        package::call(slf.py(), "noughts._saving", "to_json", (slf,))
    }

    /// Load a game that to_json wrote, replaying and checking every move.
    ///
    /// Nothing that the text names is imported or run, so a user-written rule must be passed
    /// back in as `strategy`.
    #[classmethod]
    #[pyo3(signature = (text, *, strategy=None))]
    fn from_json<'py>(
        class: &Bound<'py, PyType>,
        text: &Object<'py>,
        strategy: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        package::call(
            class.py(),
            "noughts._loading",
            "from_json",
            (text, strategy),
        )
    }

    /// A picture of the game, as SVG text.
    fn to_svg<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        package::draw("to_svg", slf)
    }

    fn _repr_html_<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        package::draw("to_html", slf)
    }

    fn _repr_pretty_(slf: &Bound<'_, Self>, printer: &Object, _cycle: bool) -> PyResult<()> {
        package::print_plain(slf, printer)
    }

    fn __repr__(&self) -> String {
        self.game.read(|game| {
            let (size, players) = (game.board().size(), game.players());
            let standing = match (game.status(), game.winner()) {
                (_, Some(seat)) => format!("{} won", players[seat]),
                (Status::Draw, _) => "drawn".into(),
                _ => format!("{} to move", players[game.current_seat()]),
            };
            let standing = standing.replace(char::is_control, "\u{fffd}");
            format!(
                "<Game {size}, {} filled, {standing}>",
                game.board().filled()
            )
        })
    }

    fn __eq__(&self, other: &Self, py: Python<'_>) -> PyResult<bool> {
        let (mine, theirs) = (
            self.game.read(Game::settled),
            other.game.read(Game::settled),
        );
        let strategies = (self.strategy(py)?, other.strategy(py)?);
        Ok(mine.board() == theirs.board()
            && mine.history().eq(theirs.history())
            && self.players(py)?.eq(other.players(py)?)?
            && package::call(py, "noughts._rules", "same_rule", strategies)?.is_truthy()?)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    fn __deepcopy__<'py>(
        slf: &Bound<'py, Self>,
        memo: &Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        game_pickle::deep_copy(slf, memo)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        game_pickle::reduce(slf)
    }

    #[classmethod]
    fn _from_pickle_v1(
        _class: &Bound<'_, PyType>,
        record: game_pickle::Record,
        players: Bound<'_, PyTuple>,
        strategy: &Object,
    ) -> PyResult<Self> {
        game_pickle::restore(record, players, strategy)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.companions.traverse(&visit)
    }
}
