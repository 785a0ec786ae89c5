//! Counting every possible game. Positions that are reached in many ways are counted once.

use super::cell_set::{CellSet, Numbering};
use super::goals::Goals;
use super::layout::Layout;
use super::symmetry::Symmetries;
use super::table::Table;
use crate::search::{Budget, Tally};
use crate::{Error, Game, Result, Status};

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

/// Counts the games of up to `SEATS` players.
pub struct Counter<'a, 'b, const SEATS: usize> {
    /// The key is a set of cells for each seat, and the number of empty cells.
    table: Table<([CellSet; SEATS], usize), Counts<SEATS>>,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b, const SEATS: usize> Counter<'a, 'b, SEATS> {
    /// Counts from the players' goals.
    pub fn by_goals(game: &Game, layout: &Layout, budget: &'a mut Budget<'b>) -> Result<Tally> {
        let table = Table::new();
        let empty = game.board().size().area() - game.board().filled();
        let (seat, symmetries) = (game.current_seat(), Symmetries::of(layout));
        let mut counter = Self { table, budget };
        let counts = counter.count_goals(layout.goals.clone(), seat, empty, &symmetries)?;
        Ok(counts.tally(game.players().len()))
    }

    /// Counts by playing the games, whose empty cells are all in `numbering`.
    pub fn by_playing(game: &Game, cells: &Numbering, budget: &'a mut Budget<'b>) -> Result<Tally> {
        let table = Table::new();
        let taken = [CellSet::EMPTY; SEATS];
        let mut counter = Self { table, budget };
        let counts = counter.count_plays(&mut game.clone(), cells, cells.all(), taken)?;
        Ok(counts.tally(game.players().len()))
    }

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
        self.budget.tick()?;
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
        self.table.insert(key, counts, empty as u64, self.budget)?;
        Ok(counts)
    }

    fn count_plays(
        &mut self,
        game: &mut Game,
        numbering: &Numbering,
        empty: CellSet,
        taken: [CellSet; SEATS],
    ) -> Result<Counts<SEATS>> {
        if game.status() != Status::Ongoing {
            return Ok(Counts::one_game(game.winner()));
        }
        let key = (taken, empty.len());
        if let Some(counts) = self.table.get(&key) {
            return Ok(counts);
        }
        let mut counts = Counts::NONE;
        for number in empty.numbers() {
            self.budget.tick()?;
            let (cell, mut taken) = (CellSet::single(number), taken);
            taken[game.current_seat()] |= cell;
            game.play(numbering.cells()[number])?;
            counts.add(self.count_plays(game, numbering, empty - cell, taken)?, 1)?;
            game.undo()?;
        }
        (self.table).insert(key, counts, empty.len() as u64, self.budget)?;
        Ok(counts)
    }
}
