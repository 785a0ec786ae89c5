//! From `Game`'s arguments to a core game, and the Python objects that go with it.

use std::sync::{Arc, LazyLock, OnceLock};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use super::arguments::{self, Object, Optional, shown};
use super::board::PyBoard;
use super::package;
use super::piece::PyPiece;
use super::rule::PyRule;
use crate::{Board, Error, Game, LineWinStrategy, Piece, Player, Size, WinStrategy, limits};

static DEFAULT_RULE: LazyLock<Arc<dyn WinStrategy>> =
    LazyLock::new(|| Arc::new(LineWinStrategy::default()));

/// A game's `Player` and `WinStrategy` objects. The default ones are made only when asked for,
/// as they would cost more than a whole 3×3 game.
///
/// None is ever replaced, so a reference cycle always passes through some other object's
/// `__dict__`, where the garbage collector can break it.
#[derive(Default)]
pub struct Companions {
    players: OnceLock<Py<PyTuple>>,
    strategy: OnceLock<Py<PyAny>>,
    k: Option<usize>,
    rule: Option<Py<PyRule>>,
}

#[inline]
pub fn new_game(
    py: Python<'_>,
    board: Optional,
    players: Optional,
    strategy: Option<&Object>,
    k: Option<&Object>,
) -> PyResult<(Game, Companions)> {
    let mut companions = Companions::default();
    let rule = match (strategy, k) {
        (Some(_), Some(k)) => {
            let k = shown(k);
            let both =
                format!("give a strategy or k, not both: k={k} means StandardWinStrategy({k})");
            return Err(Error::Invalid(both).into());
        }
        (Some(strategy), None) => companions.adopt_strategy(strategy)?,
        (None, None) => DEFAULT_RULE.clone(),
        (None, Some(k)) => {
            companions.k = Some(arguments::within(k, limits::K)?);
            Arc::new(LineWinStrategy::standard(companions.k)?)
        }
    };
    let players = match players {
        Optional::Omitted => Player::defaults(2)?,
        Optional::Given(players) => companions.read_players(&players)?,
    };
    let board = match board {
        Optional::Omitted => Board::new(Size::new(3, 3)?),
        Optional::Given(board) => read_board(&board)?,
    };
    Ok((
        Game::new_interruptible(board, players, rule, || Ok(py.check_signals()?))?,
        companions,
    ))
}

#[inline]
fn read_board(board: &Object) -> PyResult<Board> {
    if let Ok(board) = board.cast::<PyBoard>() {
        return Ok(board.try_borrow()?.board.clone());
    }
    let expected = "an integer, (rows, cols) or a Board, such as Board.parse gives";
    Ok(Board::new(arguments::size(board, "board", expected)?))
}

/// The name of a `Player` or of a bare name, and the piece if one was chosen.
fn read_entrant(entrant: &Object) -> PyResult<(String, Option<Piece>)> {
    let found = package::call(
        entrant.py(),
        "noughts._players",
        "name_and_piece",
        (entrant,),
    )?;
    let (name, piece): (String, Option<Object>) = found.extract()?;
    Ok((name, piece.as_ref().map(PyPiece::read).transpose()?))
}

fn player_object<'py>(py: Python<'py>, player: &Player) -> PyResult<Object<'py>> {
    let arguments = (&player.name, player.piece.symbol());
    package::call(py, "noughts._players", "Player", arguments)
}

impl Companions {
    pub fn adopt_strategy(&mut self, strategy: &Object) -> PyResult<Arc<dyn WinStrategy>> {
        let rule = self.rule.insert(PyRule::compile(strategy)?);
        self.strategy = strategy.clone().unbind().into();
        Ok(Arc::clone(&rule.get().rule))
    }

    pub fn adopt_players(&mut self, players: Bound<'_, PyTuple>) {
        self.players = players.unbind().into();
    }

    fn read_players(&mut self, players: &Object) -> PyResult<Arc<[Player]>> {
        let py = players.py();
        match arguments::within(players, limits::PLAYERS) {
            Err(error) if error.is_instance_of::<PyTypeError>(py) => {}
            count => return Ok(Player::defaults(count?)?),
        }
        let given = arguments::items(players, "players", "a count or a list of names or Players")?;
        let given = arguments::collect(given, limits::PLAYERS, Ok)?;
        let entrants: Vec<_> = given.iter().map(read_entrant).collect::<PyResult<_>>()?;
        let line_up = Player::line_up(entrants.clone())?;
        let objects = (0..given.len()).map(|seat| match entrants[seat] {
            (_, Some(_piece)) => Ok(given[seat].clone()),
            (_, None) => player_object(py, &line_up[seat]),
        });
        self.adopt_players(PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)?);
        Ok(line_up)
    }

    pub fn players<'py>(
        &self,
        py: Python<'py>,
        line_up: impl FnOnce() -> Vec<Player>,
    ) -> PyResult<&Bound<'py, PyTuple>> {
        get_or_make(py, &self.players, || {
            let line_up = line_up();
            let objects = line_up.iter().map(|player| player_object(py, player));
            PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)
        })
    }

    pub fn strategy<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        let standard = || package::call(py, "noughts._rules", "StandardWinStrategy", (self.k,));
        get_or_make(py, &self.strategy, standard)
    }

    /// The game's rule, if any part of it is written in Python.
    #[inline]
    pub fn python_rule(&self) -> Option<&dyn WinStrategy> {
        let rule = self.rule.as_ref()?.get();
        rule.calls_python().then_some(&*rule.rule)
    }

    /// The same objects, for a copy of the game.
    pub fn share(&self, py: Python<'_>) -> Self {
        fn share<T>(py: Python<'_>, slot: &OnceLock<Py<T>>) -> OnceLock<Py<T>> {
            (slot.get()).map_or_else(OnceLock::new, |object| object.clone_ref(py).into())
        }
        Self {
            players: share(py, &self.players),
            strategy: share(py, &self.strategy),
            k: self.k,
            rule: self.rule.as_ref().map(|rule| rule.clone_ref(py)),
        }
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.players.get())?;
        visit.call(self.strategy.get())?;
        visit.call(&self.rule)
    }
}

/// `make` runs outside the lock: Python code may switch to a thread that wants the same slot.
fn get_or_make<'a, 'py, T>(
    py: Python<'py>,
    slot: &'a OnceLock<Py<T>>,
    make: impl FnOnce() -> PyResult<Bound<'py, T>>,
) -> PyResult<&'a Bound<'py, T>> {
    if let Some(object) = slot.get() {
        return Ok(object.bind(py));
    }
    let made = make()?.unbind();
    Ok(slot.get_or_init(|| made).bind(py))
}
