//! The Python objects that go with a core game.

use std::sync::{Arc, LazyLock, OnceLock};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::python::Object;
use crate::python::board::piece::PyPiece;
use crate::python::interop::{arguments, package};
use crate::python::rules::placement::PyPlacement;
use crate::python::rules::win::PyRule;
use crate::{LineWinStrategy, Piece, PlacementStrategy, Player, Rules, WinStrategy, limits};

/// A game's `Player`, `WinStrategy` and `PlacementStrategy` objects. The default ones are made only
/// when asked for, as they would cost more than a whole 3×3 game.
///
/// None is ever replaced, so a reference cycle always passes through some other object's
/// `__dict__`, where the garbage collector can break it.
#[derive(Default)]
pub struct PythonObjects {
    players: OnceLock<Py<PyTuple>>,
    strategy: OnceLock<Py<PyAny>>,
    k: Option<usize>,
    rule: Option<Py<PyRule>>,
    placement: Option<(Py<PyAny>, Py<PyPlacement>)>,
}

/// The name of a `Player` or of a bare name, and the piece if one was chosen.
pub fn read_entrant(entrant: &Object) -> PyResult<(String, Option<Piece>)> {
    let found = package::call(entrant.py(), "name_and_piece", (entrant,))?;
    let (name, piece): (String, Option<Object>) = found.extract()?;
    Ok((name, piece.as_ref().map(PyPiece::read).transpose()?))
}

fn player_object<'py>(py: Python<'py>, player: &Player) -> PyResult<Object<'py>> {
    package::call(py, "Player", (&player.name, player.piece.symbol()))
}

impl PythonObjects {
    /// The standard rule, with this `k` if there is one.
    #[inline]
    pub fn adopt_k(&mut self, k: Option<&Object>) -> PyResult<Arc<dyn WinStrategy>> {
        static DEFAULT: LazyLock<Arc<dyn WinStrategy>> =
            LazyLock::new(|| Arc::new(LineWinStrategy::default()));
        let Some(k) = k else {
            return Ok(DEFAULT.clone());
        };
        self.k = Some(arguments::within(k, limits::K)?);
        Ok(Arc::new(LineWinStrategy::standard(self.k)?))
    }

    pub fn adopt_strategy(&mut self, strategy: &Object) -> PyResult<Arc<dyn WinStrategy>> {
        let native = package::call(strategy.py(), "compile_rule", (strategy,))?;
        let rule = self.rule.insert(native.cast_into()?.unbind());
        self.strategy = strategy.clone().unbind().into();
        Ok(Arc::clone(&rule.get().rule))
    }

    pub fn adopt_placement(&mut self, placement: &Object) -> PyResult<Arc<dyn PlacementStrategy>> {
        let native = package::call(placement.py(), "compile_placement", (placement,))?;
        let both = (placement.clone().unbind(), native.cast_into()?.unbind());
        Ok(Arc::clone(&self.placement.insert(both).1.get().placement))
    }

    pub fn adopt_rules(
        &mut self,
        strategy: &Object,
        placement: Option<&Object>,
        misere: bool,
    ) -> PyResult<Rules> {
        Ok(Rules {
            strategy: self.adopt_strategy(strategy)?,
            placement: placement
                .map(|rule| self.adopt_placement(rule))
                .transpose()?,
            misere,
        })
    }

    pub fn adopt_players(&mut self, players: Bound<'_, PyTuple>) {
        self.players = players.unbind().into();
    }

    /// The players from a count or a list; two if neither is given.
    #[inline(always)]
    pub fn read_players(&mut self, players: Option<&Object>) -> PyResult<Arc<[Player]>> {
        players.map_or_else(
            || Ok(Player::defaults(2)?),
            |given| self.read_given_players(given),
        )
    }

    fn read_given_players(&mut self, players: &Object) -> PyResult<Arc<[Player]>> {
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
        let standard = || package::call(py, "StandardWinStrategy", (self.k,));
        get_or_make(py, &self.strategy, standard)
    }

    pub fn placement<'py>(&self, py: Python<'py>) -> Option<&Object<'py>> {
        Some(self.placement.as_ref()?.0.bind(py))
    }

    /// The same rule objects, for a game with players of its own.
    pub fn share_rules(&self, py: Python<'_>) -> Self {
        let strategy = self.strategy.get().map(|object| object.clone_ref(py));
        Self {
            players: OnceLock::new(),
            strategy: strategy.map_or_else(OnceLock::new, OnceLock::from),
            k: self.k,
            rule: self.rule.as_ref().map(|rule| rule.clone_ref(py)),
            placement: (self.placement.as_ref()).map(|(a, b)| (a.clone_ref(py), b.clone_ref(py))),
        }
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.players.get())?;
        visit.call(self.strategy.get())?;
        visit.call(self.placement.as_ref().map(|(object, _)| object))?;
        visit.call(self.placement.as_ref().map(|(_, native)| native))?;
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
