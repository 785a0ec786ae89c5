//! Many games that take a step together, for learning.

mod bitboards;
mod refereed;

use crate::search::classify::Class;
use crate::{Error, Game, Result, limits};
use bitboards::Bitboards;
use refereed::Refereed;

/// What one action did.
#[derive(Clone, Copy)]
struct Played {
    /// The cell's place, counted row by row.
    index: u32,
    is_over: bool,
    winner: Option<u8>,
}

/// The positions of a batch, in whatever form is quickest to play on.
trait Positions: Send {
    /// Plays a legal action in each game for the seat to move, and brings the masks of those that
    /// go on up to date. An error changes nothing.
    fn play(&mut self, actions: &[i64], seats: &[u8], masks: &mut [i8]) -> Result<Vec<Played>>;

    /// Puts one game back to the start.
    fn restart(&mut self, number: usize);

    /// Puts one game at a position that follows from the start.
    fn set(&mut self, number: usize, game: &Game);
}

/// What a step led to.
pub struct Step {
    /// By game, then seat: 1 for a winner, −1 for the others in that game, and otherwise 0.
    pub rewards: Vec<f32>,
    /// By game: whether it ended, and so has started again.
    pub done: Vec<bool>,
}

/// Games under the same rules. Each starts again, alone, as soon as it ends.
pub struct Batch {
    /// One for each game, or one for all.
    starts: Vec<Start>,
    positions: Box<dyn Positions>,
    observations: Vec<i8>,
    masks: Vec<i8>,
    seats: Vec<u8>,
    /// The cells played in each game since its start, by their places.
    histories: Vec<Vec<u32>>,
}

/// Where a game starts again.
struct Start {
    game: Game,
    observation: Vec<i8>,
    mask: Vec<i8>,
    seat: u8,
}

impl Start {
    fn new(game: Game) -> Result<Self> {
        game.check_ongoing()?;
        Ok(Self {
            observation: game.observation(game.current_seat()),
            mask: game.action_mask()?,
            seat: game.current_seat() as u8,
            game,
        })
    }
}

impl Batch {
    /// `size` copies of `start`, which is unfinished.
    pub fn new(start: Game, size: usize) -> Result<Self> {
        Self::repeating(vec![start], size)
    }

    /// A batch of `games`, which are unfinished. The caller sees to it that they have the same board
    /// size, number of players and rules.
    pub fn from_games(games: Vec<Game>) -> Result<Self> {
        limits::BATCH.check(games.len())?;
        Self::repeating(games, 1)
    }

    fn repeating(games: Vec<Game>, times: usize) -> Result<Self> {
        let size = limits::BATCH.check(games.len() * times)?;
        limits::BATCH_CELLS.check(size.saturating_mul(games[0].board().size().area()))?;
        let class = Class::of(&games[0]);
        let starts: Vec<_> = games.into_iter().map(Start::new).collect::<Result<_>>()?;
        let games = || starts.iter().map(|start| &start.game);
        let bitboards =
            (class.bitboards()).and_then(|shapes| Bitboards::new(games(), times, shapes));
        let all = |part: fn(&Start) -> &[i8]| {
            Vec::from_iter(starts.iter().map(part))
                .concat()
                .repeat(times)
        };
        Ok(Self {
            positions: match bitboards {
                Some(bitboards) => Box::new(bitboards),
                None => Box::new(Refereed::new(games().cycle().take(size))),
            },
            observations: all(|start| &start.observation),
            masks: all(|start| &start.mask),
            seats: Vec::from_iter(starts.iter().map(|start| start.seat)).repeat(times),
            histories: vec![Vec::new(); size],
            starts,
        })
    }

    /// One game as it stands. The rules are not asked.
    pub fn game(&self, number: usize) -> Result<Game> {
        let mut game = start_of(&self.starts, number).game.clone();
        for &index in &self.histories[number] {
            game.record(game.board().size().cell(index as usize), None)?;
        }
        Ok(game)
    }

    /// Every game as it stands.
    pub fn games(&self) -> Result<Vec<Game>> {
        (0..self.seats.len())
            .map(|number| self.game(number))
            .collect()
    }

    /// Every game's [`Game::observation`] for the player to move, one after another.
    pub fn observations(&self) -> &[i8] {
        &self.observations
    }

    /// Every game's [`Game::action_mask`], one after another.
    pub fn action_masks(&self) -> &[i8] {
        &self.masks
    }

    /// The seat to move in each game.
    pub fn seats(&self) -> &[u8] {
        &self.seats
    }

    /// The cells played in each game since it started, by their places counted row by row.
    pub fn histories(&self) -> &[Vec<u32>] {
        &self.histories
    }

    /// Plays one action in each game. One illegal action refuses them all.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step> {
        self.check_actions(actions)?;
        let played = (self.positions).play(actions, &self.seats, &mut self.masks)?;
        let (players, width) = (
            self.starts[0].game.players().len(),
            self.starts[0].observation.len(),
        );
        pass_the_turn(&mut self.observations, players);
        let mut rewards = vec![0.0; actions.len() * players];
        for (number, made) in played.iter().enumerate() {
            if made.is_over {
                if let Some(winner) = made.winner {
                    rewards[number * players..][..players].fill(-1.0);
                    rewards[number * players + usize::from(winner)] = 1.0;
                }
                self.restart(number);
                continue;
            }
            self.observations[number * width + (made.index as usize + 1) * players - 1] = 1;
            let next = self.seats[number] + 1;
            self.seats[number] = if usize::from(next) == players {
                0
            } else {
                next
            };
            self.histories[number].push(made.index);
        }
        let done = played.iter().map(|made| made.is_over).collect();
        Ok(Step { rewards, done })
    }

    /// Starts every game again.
    pub fn reset(&mut self) {
        (0..self.seats.len()).for_each(|number| self.restart(number));
    }

    /// Puts one game where `history`, as [`histories`](Self::histories) gives it, leads.
    pub fn resume(&mut self, number: usize, history: Vec<u32>) -> Result<()> {
        let mut game = start_of(&self.starts, number).game.clone();
        for &index in &history {
            game.make_move(game.board().size().cell(index as usize))?;
        }
        game.check_ongoing()?;
        let (seat, mask) = (game.current_seat(), game.action_mask()?);
        overwrite(&mut self.observations, number, &game.observation(seat));
        overwrite(&mut self.masks, number, &mask);
        self.positions.set(number, &game);
        (self.seats[number], self.histories[number]) = (seat as u8, history);
        Ok(())
    }

    #[inline]
    fn restart(&mut self, number: usize) {
        let start = start_of(&self.starts, number);
        overwrite(&mut self.observations, number, &start.observation);
        overwrite(&mut self.masks, number, &start.mask);
        self.positions.restart(number);
        self.seats[number] = start.seat;
        self.histories[number].clear();
    }

    fn check_actions(&self, actions: &[i64]) -> Result<()> {
        let (size, given) = (self.seats.len(), actions.len());
        if given != size {
            return Err(Error::Invalid(format!(
                "a batch of {size} needs {size} actions, one for each game, not {given}"
            )));
        }
        let mut pairs = self
            .masks
            .chunks_exact(self.starts[0].mask.len())
            .zip(actions);
        let is_legal = |mask: &[i8], action| mask.get(usize::try_from(action).ok()?).copied();
        match pairs.position(|(mask, &action)| is_legal(mask, action) != Some(1)) {
            Some(number) => Err(self.refusal(number, actions[number])),
            None => Ok(()),
        }
    }

    /// Asks the game itself, so that a batch refuses an action in the same words.
    #[cold]
    fn refusal(&self, number: usize, action: i64) -> Error {
        let tried = self.game(number).and_then(|mut game| {
            let action = usize::try_from(action).map_err(|_| game.no_such_action(action))?;
            game.make_move(game.target_of(action)?)
        });
        let changed_its_mind = || Error::Forbidden(format!("action {action} is not in its mask"));
        Error::InBatch(
            number,
            Box::new(tried.err().unwrap_or_else(changed_its_mind)),
        )
    }
}

#[inline]
fn start_of(starts: &[Start], number: usize) -> &Start {
    &starts[number.min(starts.len() - 1)]
}

/// Replaces one game's share of `all`.
#[inline]
fn overwrite<T: Copy>(all: &mut [T], number: usize, share: &[T]) {
    all[number * share.len()..][..share.len()].copy_from_slice(share);
}

/// Moves the first plane of every cell to the back, as the turn queue does its first player.
fn pass_the_turn(observations: &mut [i8], players: usize) {
    if players == 2 {
        // As one word, so that the compiler turns many cells at once.
        for pair in observations.as_chunks_mut::<2>().0 {
            let word = u16::from_ne_bytes(pair.map(i8::cast_unsigned));
            *pair = word.swap_bytes().to_ne_bytes().map(u8::cast_signed);
        }
    } else {
        (observations.chunks_exact_mut(players)).for_each(|cell| cell.rotate_left(1));
    }
}
