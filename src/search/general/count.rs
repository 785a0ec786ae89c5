//! Counting every possible game. Positions that are reached in many ways are counted once.

use std::hash::Hash;

use crate::search::base::position::Position;
use crate::search::base::transpositions::Transpositions;
use crate::search::base::{Deadline, Tally};
use crate::{Error, Game, Result};

/// A tally of fixed size, which the table can hold without a pointer. Spare seats stay at zero.
#[derive(Clone, Copy)]
pub struct Counts<const SEATS: usize> {
    wins: [u128; SEATS],
    total: u128,
}

impl<const SEATS: usize> Counts<SEATS> {
    pub const NONE: Self = Self {
        wins: [0; SEATS],
        total: 0,
    };

    pub fn one_game(winner: Option<usize>) -> Self {
        let wins = std::array::from_fn(|seat| u128::from(winner == Some(seat)));
        Self { wins, total: 1 }
    }

    pub fn add(&mut self, other: Self, times: usize) -> Result<()> {
        let times = times as u128;
        let more = other.total.checked_mul(times);
        self.total = (more.and_then(|more| self.total.checked_add(more))).ok_or_else(too_many)?;
        // No seat's wins exceed the total, so these cannot overflow.
        for (wins, more) in self.wins.iter_mut().zip(other.wins) {
            *wins += more * times;
        }
        Ok(())
    }

    pub fn tally(self, players: usize) -> Tally {
        Tally {
            wins: self.wins[..players].to_vec(),
            draws: self.total - self.wins.iter().sum::<u128>(),
        }
    }
}

pub fn too_many() -> Error {
    Error::SearchLimit("there are too many games to count: 2^128 or more".into())
}

/// Counts the games of up to `SEATS` players, remembering them by keys of type `K`.
struct Counter<'a, 'b, K, const SEATS: usize> {
    table: Transpositions<K, Counts<SEATS>>,
    deadline: &'a mut Deadline<'b>,
}

/// Counts by playing the games from the `position` of `game`.
pub fn by_playing<const SEATS: usize>(
    game: &Game,
    mut position: impl Position,
    deadline: &mut Deadline,
) -> Result<Tally> {
    let table = Transpositions::new();
    let mut counter = Counter::<_, SEATS> { table, deadline };
    let counts = counter.count_plays(&mut position, game.board().unfilled())?;
    Ok(counts.tally(game.players().len()))
}

impl<K: Copy + Eq + Hash, const SEATS: usize> Counter<'_, '_, K, SEATS> {
    fn count_plays(
        &mut self,
        position: &mut impl Position<Key = K>,
        empty: usize,
    ) -> Result<Counts<SEATS>> {
        if let Some(outcome) = position.outcome() {
            return Ok(Counts::one_game(outcome.winner));
        }
        let key = position.key()?;
        if let Some(counts) = self.table.get(&key) {
            return Ok(counts);
        }
        let mut counts = Counts::NONE;
        for spot in position.legal_moves()? {
            self.deadline.spend(position.move_cost())?;
            counts.add(
                position.with_move(spot, |next| self.count_plays(next, empty - 1))?,
                1,
            )?;
        }
        (self.table).insert(key, counts, empty as u64, self.deadline)?;
        Ok(counts)
    }
}
