//! Counting games from the goals of any number of players.

use super::goals::Goals;
use super::layout::Layout;
use super::symmetry::Symmetries;
use crate::search::base::cell_set::CellSet;
use crate::search::base::transpositions::Transpositions;
use crate::search::base::{Deadline, Tally};
use crate::search::general::count::{Counts, too_many};
use crate::{Game, Result};

/// Cells that help nobody can be played in any order before the game ends, and 35 of them have
/// more orders than a `u128` holds.
const MAX_IDLE_CELLS: usize = 34;

struct Counter<'a, 'b, const SEATS: usize> {
    /// The key is a set of cells for each seat, and the number of empty cells.
    table: Transpositions<([CellSet; SEATS], usize), Counts<SEATS>>,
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
    let mut counter = Counter::<SEATS> { table, deadline };
    let counts = counter.count_goals(layout.goals.clone(), seat, empty, &Symmetries::of(layout))?;
    Ok(counts.tally(game.players().len()))
}

impl<const SEATS: usize> Counter<'_, '_, SEATS> {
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
