//! The positions for any rules: whole games.

use super::{Played, Positions, overwrite};
use crate::{Game, Result};

pub struct Refereed {
    games: Vec<Game>,
    moves_at_start: Vec<usize>,
}

impl Refereed {
    pub fn new<'a>(games: impl Iterator<Item = &'a Game>) -> Self {
        let games: Vec<_> = games.cloned().collect();
        Self {
            moves_at_start: games.iter().map(Game::moves_made).collect(),
            games,
        }
    }

    /// A user's rule may fail at any point, so this counts in `played` the moves to take back.
    fn try_play(
        &mut self,
        actions: &[i64],
        played: &mut Vec<Played>,
        masks: &mut [i8],
    ) -> Result<()> {
        for (number, (game, &action)) in self.games.iter_mut().zip(actions).enumerate() {
            let cell = game.cell_of(action as usize)?;
            game.make_move(cell)?;
            played.push(Played {
                index: game.board().size().index(cell) as u32,
                is_over: game.ending().is_some(),
                winner: game.winner().map(|seat| seat as u8),
            });
            overwrite(masks, number, &game.action_mask()?);
        }
        Ok(())
    }
}

impl Positions for Refereed {
    fn play(&mut self, actions: &[i64], _seats: &[u8], masks: &mut [i8]) -> Result<Vec<Played>> {
        let (mut played, mut new_masks) = (Vec::with_capacity(actions.len()), vec![0; masks.len()]);
        if let Err(error) = self.try_play(actions, &mut played, &mut new_masks) {
            for game in &mut self.games[..played.len()] {
                game.undo()?;
            }
            return Err(error);
        }
        masks.copy_from_slice(&new_masks);
        Ok(played)
    }

    fn restart(&mut self, number: usize) {
        let game = &mut self.games[number];
        while game.moves_made() > self.moves_at_start[number] && game.undo().is_ok() {}
    }

    fn set(&mut self, number: usize, game: &Game) {
        self.games[number] = game.clone();
    }
}
