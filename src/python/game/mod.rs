//! `noughts.Game`.

mod data;
mod pickle;
mod python_objects;
mod setup;
mod shared;

use std::ffi::CStr;

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use self::python_objects::{PythonObjects, read_entrant};
use self::shared::SharedGame;
use crate::python::Object;
use crate::python::board::PyBoard;
use crate::python::interop::fast_call::{FastMove, OrdinaryEntry};
use crate::python::interop::{arguments, package};
use crate::{Cell, Game, Result, Status};

/// A game on any board, for 2 to 16 players, under any rules.
///
/// `board` is n, `(rows, cols)`, or a `Board` holding the starting position. `players` is a count,
/// or a list of names or `Player`s. `strategy` says what a line is, and `k=4` is short for
/// `strategy=StandardWinStrategy(4)`. `placement` says where a move may go. With `misere`, a line
/// loses.
///
/// >>> from noughts import Game
/// >>> game = Game((3, 4), ["Ada", "Bo"], k=3)
/// >>> game.move(1, 2)
/// <Status.ONGOING: 'ongoing'>
/// >>> print(game)
/// . . . .
/// . . X .
/// . . . .
/// Bo (O) to move
#[pyclass(name = "Game", module = "noughts", frozen, weakref)]
pub struct PyGame {
    pub game: SharedGame,
    pub objects: PythonObjects,
    has_pure_rules: bool,
}

impl PyGame {
    #[inline(always)]
    pub fn from_parts(game: Game, objects: PythonObjects) -> Self {
        Self {
            has_pure_rules: game.rules().is_pure(),
            game: SharedGame::new(game),
            objects,
        }
    }

    /// The `Player` in `seat`.
    pub fn player<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Object<'py>> {
        self.players(py)?.get_item(seat)
    }

    /// A cell for the core to check.
    pub fn read_cell(&self, row: &Object, col: &Object) -> PyResult<Cell> {
        arguments::cell(row, col, || {
            let size = self.game.read(|game| game.board().size());
            (size.rows(), size.cols())
        })
    }

    /// Plays the cell that `choose` picks, unless a `player` is given who is not the one to move.
    fn play_as<'py>(
        &self,
        py: Python<'py>,
        player: Option<&Object>,
        choose: impl FnOnce(&Game) -> Result<Cell>,
    ) -> PyResult<Object<'py>> {
        let mover = player.map(read_entrant).transpose()?;
        let choose_in_turn = |game: &Game| {
            if let Some((name, piece)) = &mover {
                game.check_turn(name, *piece)?;
            }
            choose(game)
        };
        package::status(py, self.game.play(py, choose_in_turn)?)
    }

    /// Plays the cell that `choose` picks, if that needs no Python code and is legal.
    #[inline(always)]
    pub fn try_play<'py>(
        &self,
        py: Python<'py>,
        choose: impl FnOnce(&Game) -> Result<Cell>,
    ) -> Option<Object<'py>> {
        let members = package::loaded_statuses(py).filter(|_| self.has_pure_rules)?;
        let status = (self.game).change_pure(|game| game.make_move(choose(game).ok()?).ok())?;
        Some(members[status as usize].bind(py).clone())
    }
}

impl FastMove<2> for PyGame {
    fn ordinary_entry() -> &'static OrdinaryEntry {
        static ENTRY: OrdinaryEntry = OrdinaryEntry::new();
        &ENTRY
    }

    #[inline]
    fn try_move<'py>(this: Borrowed<'_, 'py, Self>, [row, col]: [usize; 2]) -> Option<Object<'py>> {
        this.get().try_play(this.py(), |_| Ok(Cell::new(row, col)))
    }
}

impl FastMove<1> for PyGame {
    const NAME: &'static CStr = c"drop";

    fn ordinary_entry() -> &'static OrdinaryEntry {
        static ENTRY: OrdinaryEntry = OrdinaryEntry::new();
        &ENTRY
    }

    #[inline]
    fn try_move<'py>(this: Borrowed<'_, 'py, Self>, [col]: [usize; 1]) -> Option<Object<'py>> {
        this.get().try_play(this.py(), |game| game.landing(col))
    }
}

#[pymethods]
impl PyGame {
    /// Play the zero-based cell for the current player, and return the game's `Status`.
    ///
    /// With `player`, a `Player` or a name that only one player has, the move is refused unless it
    /// is that player's turn. A refused move raises `IllegalMoveError`, and changes nothing.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game(3, ["Ada", "Bo"])
    /// >>> game.move(1, 1)
    /// <Status.ONGOING: 'ongoing'>
    /// >>> game.move(0, 0, player="Ada")
    /// Traceback (most recent call last):
    /// noughts.IllegalMoveError: it is the turn of Bo (O), not of Ada (X)
    #[pyo3(signature = (row, col, *, player=None))]
    fn r#move<'py>(
        &self,
        row: &Object<'py>,
        col: &Object,
        player: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let cell = self.read_cell(row, col)?;
        self.play_as(row.py(), player, |_| Ok(cell))
    }

    /// Under gravity, drop a piece into the zero-based column, and return the game's `Status`.
    ///
    /// `player` is checked as in `move`.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game.variant("connect-four")
    /// >>> game.drop(3), game.history[-1]
    /// (<Status.ONGOING: 'ongoing'>, Move(row=5, col=3, piece=Piece('X')))
    #[pyo3(signature = (col, *, player=None))]
    fn drop<'py>(&self, col: &Object<'py>, player: Option<&Object>) -> PyResult<Object<'py>> {
        let py = col.py();
        let top = self.read_cell(0_u8.into_pyobject(py)?.as_any(), col)?;
        self.play_as(py, player, |game| game.landing(top.col))
    }

    /// The legal `(row, col)` that a person means by `text`, read as `noughts play` reads it.
    ///
    /// It plays nothing. If `text` is not a legal move, it raises a `ValueError` that is worded for
    /// that person.
    ///
    /// >>> from noughts import Game
    /// >>> [Game().parse_move(text) for text in ("b3", "8", "3 2")]
    /// [(2, 1), (2, 1), (2, 1)]
    /// >>> Game.variant("connect-four").parse_move("4")
    /// (5, 3)
    fn parse_move<'py>(slf: &Bound<'py, Self>, text: &Object<'py>) -> PyResult<Object<'py>> {
        package::call(slf.py(), "parse_move", (slf, text))
    }

    /// Take back the last move, and return it. With none to take back, it raises `IllegalMoveError`.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game()
    /// >>> _ = game.move(0, 2)
    /// >>> game.undo()
    /// Move(row=0, col=2, piece=Piece('X'))
    fn undo<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        package::move_tuple(py, self.game.change(py, Game::undo)?)
    }

    /// Return to the starting position.
    fn reset(&self, py: Python<'_>) -> PyResult<()> {
        self.game.change(py, |game| {
            game.reset();
            Ok(())
        })
    }

    /// An independent game in the same state, with the same `Player` and rule objects.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game()
    /// >>> _ = game.copy().move(0, 0)
    /// >>> game.history
    /// ()
    pub fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let mut objects = self.objects.share_rules(py);
        objects.adopt_players(self.players(py)?.clone());
        Ok(Self::from_parts(self.game.settled(), objects))
    }

    /// Ask each player in turn until the game ends, and return its `Status`.
    ///
    /// `on_move(game, move)` is called after each move.
    ///
    /// >>> from noughts import AiPlayer, Game
    /// >>> Game(3, [AiPlayer("Ada", "X"), AiPlayer("Bo", "O")]).play()
    /// <Status.DRAW: 'draw'>
    #[pyo3(signature = (*, on_move=None))]
    fn play<'py>(slf: &Bound<'py, Self>, on_move: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        package::call(slf.py(), "play", (slf, on_move))
    }

    /// The cells that may be played, as `(row, col)`, row by row; none once the game is over.
    ///
    /// >>> from noughts import Board, Game
    /// >>> Game(Board.parse("XOX/.O./OXX")).legal_moves()
    /// [(1, 0), (1, 2)]
    fn legal_moves(&self) -> PyResult<Vec<(usize, usize)>> {
        let cells = self.game.ask(Game::legal_moves)?;
        Ok(cells.into_iter().map(|cell| (cell.row, cell.col)).collect())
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

    /// The cells of the line that ended the game, sorted; empty under a rule that does not say.
    #[getter]
    fn winning_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        arguments::cell_tuple(py, &self.game.read(Game::winning_cells))
    }

    /// The Players, in the order given.
    #[getter]
    pub fn players<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyTuple>> {
        let line_up = || self.game.read(|game| game.players().to_vec());
        self.objects.players(py, line_up)
    }

    /// The Player whose turn it is.
    #[getter]
    fn current_player<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.player(py, self.game.current_seat())
    }

    /// The turn queue as it stands, the next Player to move first.
    #[getter]
    fn turn_order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let mut queue: Vec<_> = self.players(py)?.iter().collect();
        queue.rotate_left(self.game.current_seat());
        PyTuple::new(py, queue)
    }

    /// A read-only snapshot of the position.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard::snapshot(self.game.read(|game| game.board().clone()))
    }

    /// The WinStrategy that judges each move.
    #[getter]
    pub fn strategy<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        self.objects.strategy(py)
    }

    /// The PlacementStrategy that says where a move may go, or None for any empty cell.
    #[getter]
    fn placement<'py>(&self, py: Python<'py>) -> Option<&Object<'py>> {
        self.objects.placement(py)
    }

    /// Whether making a line loses.
    #[getter]
    fn misere(&self) -> bool {
        self.game.read(|game| game.rules().misere)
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

    /// The game as readable JSON: starting position, rules, players and moves.
    ///
    /// >>> from noughts import Game
    /// >>> game = Game.variant("gomoku", ["Ada", "Bo"])
    /// >>> Game.from_json(game.to_json()) == game
    /// True
    fn to_json<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        package::call(slf.py(), "to_json", (slf,))
    }

    /// Load a game that `to_json` wrote, replaying and checking every move.
    ///
    /// Nothing that the text names is imported or run, so a user-written rule must be passed back
    /// in as `strategy` or `placement`. Text that is not a saved game raises `ValueError`.
    ///
    /// >>> from noughts import Game
    /// >>> Game.from_json(Game(4, ["Ada", "Bo"]).to_json())
    /// <Game 4x4, 0 filled, Ada (X) to move>
    #[classmethod]
    #[pyo3(signature = (text, *, strategy=None, placement=None))]
    fn from_json<'py>(
        class: &Bound<'py, PyType>,
        text: &Object<'py>,
        strategy: Option<&Object<'py>>,
        placement: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        package::call(class.py(), "from_json", (text, strategy, placement))
    }

    fn __eq__(&self, other: &Self, py: Python<'_>) -> PyResult<bool> {
        let (mine, theirs) = (self.game.settled(), other.game.settled());
        let same_rule = |a, b| package::call(py, "same_rule", (a, b))?.is_truthy();
        let same_players = |a, b| package::call(py, "eq", (a, b))?.is_truthy();
        Ok(mine.board() == theirs.board()
            && mine.history().eq(theirs.history())
            && mine.rules().misere == theirs.rules().misere
            && same_players(self.players(py)?, other.players(py)?)?
            && same_rule(Some(self.strategy(py)?), Some(other.strategy(py)?))?
            && same_rule(self.placement(py), other.placement(py))?)
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> std::result::Result<(), PyTraverseError> {
        self.objects.traverse(&visit)
    }
}
