//! What each empty cell is worth to each of two sides, from the windows through it.

use fastrand::Rng;

use super::windows::{Spot, Windows};
use crate::search::base::{Deadline, Restrictions};
use crate::{Cell, Game, Result, Shapes};

/// The most cells in all windows of one kind. Every window of five fits up to a side of 33.
pub const MOST_CELLS: usize = 20_000;

/// Windows, with their worth to each side added up on the whole board and at each spot.
pub struct Prospects {
    pub windows: Windows,
    pub total: [i32; 2],
    at_spot: Vec<[i32; 2]>,
}

impl Prospects {
    pub fn new(
        game: &Game,
        shapes: &Shapes,
        restrictions: &Restrictions,
        deadline: &mut Deadline,
    ) -> Result<Self> {
        let mut windows = Windows::new(game, shapes, MOST_CELLS, deadline)?;
        windows.close(&restrictions.closed);
        let mut prospects = Self {
            total: [0; 2],
            at_spot: vec![[0; 2]; windows.cells.len()],
            windows,
        };
        (0..prospects.windows.spots.len() as u32).for_each(|window| prospects.count(window, 1));
        Ok(prospects)
    }

    /// Adds a window's worth, or takes it away.
    fn count(&mut self, window: u32, sign: i32) {
        let length = self.windows.lengths[window as usize] as i32;
        for side in 0..2 {
            let worth = match self.windows.short(window, side) {
                None => continue,
                Some(0 | 1) => 12_000,
                Some(2) => 3_000,
                Some(3) => 600,
                Some(4) => 110,
                Some(short) => 16 + 90 * (length - short as i32) / length,
            };
            self.total[side] += sign * worth;
            for &spot in &self.windows.spots[window as usize] {
                self.at_spot[spot as Spot][side] += sign * worth;
            }
        }
    }

    fn recounting<T>(&mut self, spot: Spot, change: impl FnOnce(&mut Windows) -> T) -> T {
        let through = 0..self.windows.through[spot].len();
        through
            .clone()
            .for_each(|index| self.count(self.windows.through[spot][index], -1));
        let outcome = change(&mut self.windows);
        through.for_each(|index| self.count(self.windows.through[spot][index], 1));
        outcome
    }

    /// Runs `look` with `spot` played by `side`, and takes it back.
    pub fn with_move<T>(
        &mut self,
        spot: Spot,
        side: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let lengths = self.recounting(spot, |windows| windows.play(spot, side));
        let seen = look(self);
        self.recounting(spot, |windows| windows.take_back(lengths));
        seen
    }

    /// Roughly what it costs to visit a position, in the steps of a `Deadline`.
    pub fn cost(&self) -> u64 {
        let per_move = self.windows.through.first().map_or(0, Vec::len);
        let window_len = self.windows.spots.first().map_or(0, |spots| spots.len());
        (500 + 4 * self.at_spot.len() + 6 * per_move * window_len) as u64
    }

    /// What `spot` builds for `side`, and what it spoils for the other.
    fn promise(&self, spot: Spot, side: usize) -> i32 {
        let worth = self.at_spot[spot];
        worth[side] + worth[side] / 4 + worth[1 - side]
    }

    /// Up to `most` spots for `side`, the most promising first.
    pub fn candidates(&self, side: usize, most: usize) -> Vec<Spot> {
        let rank = |spot| (-self.promise(spot, side), spot);
        let mut ranked: Vec<_> = self.windows.free_spots().map(rank).collect();
        if ranked.len() > most {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, spot)| spot).collect()
    }

    /// The most promising cell for the player to move, each misjudged by up to the fraction `blur`.
    pub fn most_promising(
        &self,
        blur: f64,
        restrictions: &Restrictions,
        rng: &mut Rng,
    ) -> Option<Cell> {
        let guess = |spot| {
            (
                f64::from(self.promise(spot, 0)) * (1.0 - blur * rng.f64()),
                spot,
            )
        };
        let is_allowed = |&spot: &Spot| restrictions.allow(self.windows.cells[spot]);
        let guesses = self.windows.free_spots().filter(is_allowed).map(guess);
        let (_, spot) = guesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.windows.cells[spot])
    }
}
