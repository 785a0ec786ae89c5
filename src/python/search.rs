//! The searches, each on a private copy of the game and without the GIL.

use fastrand::Rng;
use pyo3::prelude::*;

use super::arguments::{self, Object};
use super::game::PyGame;
use crate::{Cell, Game, search};

type Pair = (usize, usize);

fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

fn cast<'a>(game: &'a Object) -> PyResult<&'a PyGame> {
    let not_a_game = |_| arguments::wrong_type("game", "a Game", game);
    Ok(game.cast::<PyGame>().map_err(not_a_game)?.get())
}

#[pyfunction]
pub fn check_ongoing(game: &Object) -> PyResult<()> {
    Ok(cast(game)?.game.read(Game::check_ongoing)?)
}

#[pyfunction]
pub fn random_move(game: &Object, seed: u64) -> PyResult<Pair> {
    let choose = |game: &Game| search::random_move(game, &mut Rng::with_seed(seed));
    Ok(pair(cast(game)?.game.read(choose)?))
}
