//! AlphaZero's tree search, from many games at once.

use super::base::Deadline;
use super::classify::{Class, with_position};
use super::general::guided::{Evaluate, Forest, Guidance, Visits};
use crate::{Error, Game, Result, limits};

/// Searches from each of `games`, which are unfinished, for two, and under the same rules.
///
/// `evaluate` is called once for the roots and at most once a simulation, with a row for each game.
pub fn guided_search(
    games: &[Game],
    guidance: &Guidance,
    evaluate: &mut Evaluate,
    deadline: &mut Deadline,
) -> Result<Visits> {
    let Some(first) = games.first() else {
        return Ok(Visits::default());
    };
    check_guided_search(first, games.len(), guidance.simulations)?;
    games.iter().try_for_each(Game::check_ongoing)?;
    let class = Class::of(first);
    with_position!(class, |position_of| {
        let mut forest = Forest::new(first, games.len(), guidance)?;
        for game in games {
            forest.plant(
                game,
                position_of(game, game.board().empty_cells()),
                deadline,
            )?;
        }
        forest.search(evaluate, deadline)
    })
}

/// Refuses a search of `size` games like `game` before any memory is taken for it.
pub fn check_guided_search(game: &Game, size: usize, simulations: usize) -> Result<()> {
    let players = game.players().len();
    if players != 2 {
        return Err(Error::Invalid(format!(
            "the search is for 2 players, and this game has {players}"
        )));
    }
    let nodes = size.saturating_mul(limits::SIMULATIONS.check(simulations)? + 1);
    limits::TREE_MOVES.check(nodes.saturating_mul(game.action_count()))?;
    Ok(())
}
