//! Pickling and deep-copying a `Game`.
//!
//! A rule or player that refers to its own game is only half built when the game is restored.
//! So restoring calls no user code: names, pieces and the verdict travel in the record.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::arguments::Object;
use super::game::PyGame;
use super::package;
use super::setup::Companions;
use crate::{Cell, Game, Piece, Player, Result};

/// The start as text, names and pieces, the moves, and the move that won.
pub type Record = (String, Vec<(String, String)>, Vec<Pair>, Option<Pair>);
type Pair = (usize, usize);

fn record(game: &PyGame) -> Result<Record> {
    let mut game = game.game.read(Game::settled);
    let pair = |made: crate::Move| (made.cell.row, made.cell.col);
    let seat = |player: &Player| (player.name.clone(), player.piece.to_string());
    let seats = game.players().iter().map(seat).collect();
    let moves = game.history().map(pair).collect();
    let winning_move = game.winning_move().map(pair);
    game.reset()?;
    Ok((game.board().to_string(), seats, moves, winning_move))
}

pub fn restore(record: Record, players: Bound<'_, PyTuple>, strategy: &Object) -> PyResult<PyGame> {
    let (start, seats, moves, winning_move) = record;
    let mut companions = Companions::default();
    companions.adopt_players(players);
    let rule = companions.adopt_strategy(strategy)?;
    let player =
        |(name, symbol): (String, String)| Piece::new(&symbol).map(|piece| Player { name, piece });
    let line_up = seats.into_iter().map(player).collect::<Result<_>>()?;
    let cell = |(row, col)| Cell::new(row, col);
    let won_at_start = winning_move.filter(|_| moves.is_empty()).map(cell);
    let mut game = Game::resume(start.parse()?, line_up, rule, won_at_start)?;
    for made in moves {
        game.place(cell(made))?;
        game.conclude(Ok(winning_move == Some(made)))?;
    }
    Ok(PyGame::from_parts(game, companions))
}

pub fn reduce<'py>(game: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, this) = (game.py(), game.get());
    let arguments = (record(this)?, this.players(py)?, this.strategy(py)?);
    (game.getattr("_from_pickle_v1")?, arguments).into_pyobject(py)
}

pub fn deep_copy<'py>(
    game: &Bound<'py, PyGame>,
    memo: &Bound<'py, PyDict>,
) -> PyResult<Object<'py>> {
    let (py, this) = (game.py(), game.get());
    let companions = (this.players(py)?, this.strategy(py)?);
    let (players, strategy) =
        package::call(py, "copy", "deepcopy", (companions, memo))?.extract()?;
    // A rule or player that refers to the game has had it copied already.
    if let Some(copy) = memo.get_item(game.as_ptr() as usize)? {
        return Ok(copy);
    }
    Ok(Bound::new(py, restore(record(this)?, players, &strategy)?)?.into_any())
}
