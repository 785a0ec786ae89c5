//! Counting every possible game. Positions that are reached in many ways are counted once.

use std::hash::Hash;

use super::goals::Goals;
use super::layout::Layout;
use super::symmetry::Symmetries;
use super::transpositions::Transpositions;
use crate::search::cell_set::CellSet;
use crate::search::position::Position;
use crate::search::{Deadline, Tally};
use crate::{Error, Game, Result};

/// Cells that help nobody can be played in any order before the game ends, and 35 of them have
/// more orders than a `u128` holds.
const MAX_IDLE_CELLS: usize = 34;

/// A tally of fixed size, which the table can hold without a pointer. Spare seats stay at zero.
#[derive(Clone, Copy)]
struct Counts<const SEATS: usize> {
    wins: [u128; SEATS],
    total: u128,
}

impl<const SEATS: usize> Counts<SEATS> {
    const NONE: Self = Self {
        wins: [0; SEATS],
        total: 0,
    };

    fn one_game(winner: Option<usize>) -> Self {
        let wins = std::array::from_fn(|seat| u128::from(winner == Some(seat)));
        Self { wins, total: 1 }
    }

    fn add(&mut self, other: Self, times: usize) -> Result<()> {
        let times = times as u128;
        let more = other.total.checked_mul(times);
        self.total = (more.and_then(|more| self.total.checked_add(more))).ok_or_else(too_many)?;
        // No seat's wins exceed the total, so these cannot overflow.
        for (wins, more) in self.wins.iter_mut().zip(other.wins) {
            *wins += more * times;
        }
        Ok(())
    }

    fn tally(self, players: usize) -> Tally {
        Tally {
            wins: self.wins[..players].to_vec(),
            draws: self.total - self.wins.iter().sum::<u128>(),
        }
    }
}

fn too_many() -> Error {
    Error::SearchLimit("there are too many games to count: 2^128 or more".into())
}

/// Counts the games of up to `SEATS` players, remembering them by keys of type `K`.
struct Counter<'a, 'b, K, const SEATS: usize> {
    table: Transpositions<K, Counts<SEATS>>,
    deadline: &'a mut Deadline<'b>,
}

/// Counts from the players' goals.
pub fn by_goals<const SEATS: usize>(
    game: &Game,
    layout: &Layout,
    deadline: &mut Deadline,
) -> Result<Tally> {
    let (seat, empty) = (game.current_seat(), game.board().unfilled());
    let table = Transpositions::new();
    let mut counter = Counter::<_, SEATS> { table, deadline };
    let counts = counter.count_goals(layout.goals.clone(), seat, empty, &Symmetries::of(layout))?;
    Ok(counts.tally(game.players().len()))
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

/// The key is a set of cells for each seat, and the number of empty cells.
impl<const SEATS: usize> Counter<'_, '_, ([CellSet; SEATS], usize), SEATS> {
    fn count_goals(
        &mut self,
        mut goals: Vec<Goals>,
        seat: usize,
        empty: usize,
        symmetries: &Symmetries,
    ) -> Result<Counts<SEATS>> {
        if empty == 0 {
            return Ok(Counts::one_game(None));
        }
        self.deadline.check()?;
        let players = goals.len();
        // Forgetting the goals that there are too few turns left for makes more positions alike.
        for wait in 0..players {
            let turns = empty.saturating_sub(wait).div_ceil(players);
            goals[(seat + wait) % players].remove_longer_than(turns);
        }
        let live: CellSet = goals.iter().map(Goals::cells).collect();
        let idle = empty - live.len();
        if idle > MAX_IDLE_CELLS {
            return Err(too_many());
        }
        let footprint = |seat| {
            goals
                .get(seat)
                .map_or(CellSet::EMPTY, |g: &Goals| g.footprint() | live)
        };
        let key = (
            symmetries.canonical(std::array::from_fn(footprint)).0,
            empty,
        );
        if let Some(counts) = self.table.get(&key) {
            return Ok(counts);
        }
        let mut counts = Counts::NONE;
        let winning = goals[seat].winning_cells();
        counts.add(Counts::one_game(Some(seat)), winning.len())?;
        // The idle cells are all alike, so one move stands for them all.
        let idle_moves = (idle > 0).then_some((CellSet::EMPTY, idle));
        let live_moves = (live - winning).singles().map(|cell| (cell, 1));
        for (cell, times) in live_moves.chain(idle_moves) {
            let update = |(owner, goals): (usize, &Goals)| {
                if owner == seat {
                    goals.after_taking(cell)
                } else {
                    goals.after_losing(cell)
                }
            };
            let after = goals.iter().enumerate().map(update).collect();
            let next = (seat + 1) % players;
            counts.add(self.count_goals(after, next, empty - 1, symmetries)?, times)?;
        }
        self.table
            .insert(key, counts, empty as u64, self.deadline)?;
        Ok(counts)
    }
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
