//! Pickling and deep-copying a `Game`.
//!
//! A rule or player that refers to its own game is only half built when the game is restored.
//! So restoring calls no user code: names, pieces and the ending travel in the record.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::PyGame;
use super::python_objects::PythonObjects;
use crate::python::Object;
use crate::python::interop::{package, shutdown};
use crate::{Cell, Ending, Error, Game, Piece, Player, Result, Status};

/// The start as text, names and pieces, the moves, and the move that made a line.
type Record = (String, Vec<(String, String)>, Vec<Pair>, Option<Pair>);
type Pair = (usize, usize);
/// What format 2 adds: the placement, misère, and whether the game is drawn.
type Additions<'py> = (Option<Object<'py>>, bool, bool);

fn record(mut game: Game) -> Record {
    let pair = |cell: Cell| (cell.row, cell.col);
    let seat = |player: &Player| (player.name.clone(), player.piece.to_string());
    let seats = game.players().iter().map(seat).collect();
    let moves = game.history().map(|made| pair(made.cell)).collect();
    let line_through = match game.ending() {
        Some(Ending::Line(cell)) => Some(pair(cell)),
        _ => None,
    };
    game.reset();
    (game.board().to_string(), seats, moves, line_through)
}

#[pymethods]
impl PyGame {
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let (py, this) = (slf.py(), slf.get());
        let (players, strategy) = (this.players(py)?, this.strategy(py)?);
        let game = this.game.settled();
        let is_drawn = game.status() == Status::Draw;
        let additions = (this.objects.placement(py), game.rules().misere, is_drawn);
        let arguments = (record(game), players, strategy, additions).into_pyobject(py)?;
        Ok((slf.getattr("_from_pickle_v2")?, arguments))
    }

    /// Version 1 is no longer written, but users have it on disk.
    #[classmethod]
    fn _from_pickle_v1(
        class: &Bound<'_, PyType>,
        record: Record,
        players: Bound<'_, PyTuple>,
        strategy: &Object,
    ) -> PyResult<Self> {
        Self::_from_pickle_v2(class, record, players, strategy, (None, false, false))
    }

    #[classmethod]
    fn _from_pickle_v2(
        _class: &Bound<'_, PyType>,
        record: Record,
        players: Bound<'_, PyTuple>,
        strategy: &Object,
        additions: Additions<'_>,
    ) -> PyResult<Self> {
        let (start, seats, moves, line_through) = record;
        let (placement, misere, is_drawn) = additions;
        check_players(&players, seats.len())?;
        let mut objects = PythonObjects::default();
        objects.adopt_players(players);
        let rules = objects.adopt_rules(strategy, placement.as_ref(), misere)?;
        let player = |(name, symbol): (String, String)| {
            Piece::new(&symbol).map(|piece| Player { name, piece })
        };
        let line_up = seats.into_iter().map(player).collect::<Result<_>>()?;
        let start: crate::Board = start.parse()?;
        let cell = |(row, col)| Cell::new(row, col);
        let is_drawn = is_drawn || moves.len() == start.unfilled();
        let line = line_through.map(|pair| Ending::Line(cell(pair)));
        let ending = line.or(is_drawn.then_some(Ending::NoMove));
        let ending_after = |made| ending.filter(|_| made == moves.len());
        let mut game = Game::resume(start, line_up, rules, ending_after(0))?;
        for (&pair, made) in moves.iter().zip(1..) {
            game.record(cell(pair), ending_after(made))?;
        }
        Ok(Self::from_parts(game, objects))
    }

    fn __deepcopy__<'py>(
        slf: &Bound<'py, Self>,
        memo: &Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        let (py, (restore, arguments)) = (slf.py(), Self::__reduce__(slf)?);
        // The record is plain data, and may be long.
        let (record, objects) = (
            arguments.get_slice(0, 1),
            arguments.get_slice(1, usize::MAX),
        );
        let objects = package::call(py, "deepcopy", (objects, memo))?;
        // A rule or player that refers to the game has had it copied already.
        match memo.get_item(slf.as_ptr() as usize)? {
            Some(copy) => Ok(copy),
            None => shutdown::call(&restore, record.add(objects)?.cast()?),
        }
    }
}

fn check_players(players: &Bound<'_, PyTuple>, seats: usize) -> PyResult<()> {
    let class = package::get(players.py(), "Player")?;
    let is_player = |object: &Object| object.is_instance(&class).unwrap_or(false);
    let found = players.iter().filter(is_player).count();
    if found != seats || players.len() != seats {
        let damage =
            format!("the pickled game is damaged: it has {seats} seats and {found} players");
        return Err(Error::Invalid(damage).into());
    }
    Ok(())
}
