//! A two-player position as its open windows, and how many pieces each side is short in each.
//!
//! Side 0 is the player to move at the start.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::gather::{self, Window};
use crate::search::base::Deadline;
use crate::{Cell, Game, Result, Shapes};

/// An empty cell, as its place in `Windows::cells`.
pub type Spot = usize;

/// Added to what a side is short for each piece that spoils the window for it.
const SPOILT: u32 = 1 << 16;

#[derive(Default)]
pub struct Windows {
    pub cells: Vec<Cell>,
    /// Equal for equal positions, however they were reached.
    pub hash: u64,
    /// Whether every open window of the board is here.
    pub is_whole: bool,
    /// Whether each window left out is empty, and three cells long or more.
    pub has_all_threats: bool,
    /// The moves made, in order.
    pub played: Vec<(Spot, usize)>,
    /// By spot.
    pub is_covered: Vec<bool>,
    pub is_taken: Vec<bool>,
    pub through: Vec<Vec<u32>>,
    flanked: Vec<Vec<u32>>,
    /// By window: its cells that were empty at the start, its length, and what each side is short.
    pub spots: Vec<SmallVec<[u32; 6]>>,
    pub lengths: Vec<u32>,
    short: Vec<[u32; 2]>,
    /// By side, the windows that have been one piece short, and two. Some may have changed since.
    nearly: [[Vec<u32>; 2]; 2],
}

impl Windows {
    pub fn new(
        game: &Game,
        shapes: &Shapes,
        most_cells: usize,
        deadline: &mut Deadline,
    ) -> Result<Self> {
        let gathered = gather::near_the_action(game, shapes, most_cells, deadline)?;
        let is_covered = |cell: Cell| {
            gathered
                .covered
                .as_ref()
                .is_none_or(|covered| covered.contains(&cell))
        };
        let side_on = |cell: &Cell| game.seat_on(*cell).map(|seat| seat ^ game.current_seat());
        let (mut windows, mut spot_of, mut flanks) =
            (Self::default(), FxHashMap::default(), Vec::new());
        for Window {
            cells,
            flanks: ends,
        } in &gathered.windows
        {
            let mut short = [cells.len() as u32; 2];
            for side in cells.iter().filter_map(side_on) {
                (short[side], short[1 - side]) = (short[side] - 1, short[1 - side] + SPOILT);
            }
            ends.iter()
                .filter_map(side_on)
                .for_each(|side| short[side] += SPOILT);
            if short[0].min(short[1]) < SPOILT {
                let index = windows.spots.len() as u32;
                flanks.extend(ends.iter().map(|&cell| (cell, index)));
                let empty = cells.iter().filter(|&&cell| !game.board().is_taken(cell));
                let spot = |&cell| {
                    *spot_of
                        .entry(cell)
                        .or_insert_with(|| windows.add_spot(cell, is_covered(cell)))
                };
                let spots = empty.map(spot).collect();
                windows.add_window(spots, cells.len() as u32, short);
            }
        }
        for (cell, window) in flanks {
            if let Some(&spot) = spot_of.get(&cell) {
                windows.flanked[spot as Spot].push(window);
            }
        }
        windows.is_whole = gathered.covered.is_none();
        windows.has_all_threats = windows.is_whole
            || gathered
                .covered
                .as_ref()
                .is_some_and(|covered| covered.len() > game.board().filled())
                && shapes.runs.iter().all(|run| run.k > 2);
        Ok(windows)
    }

    /// Takes `cells` out of play, and with them every window that needs one.
    pub fn close(&mut self, cells: &FxHashSet<Cell>) {
        for spot in (0..self.cells.len()).filter(|&spot| cells.contains(&self.cells[spot])) {
            self.is_taken[spot] = true;
            for &window in &self.through[spot] {
                self.short[window as usize] =
                    self.short[window as usize].map(|short| short + SPOILT);
            }
        }
    }

    fn add_spot(&mut self, cell: Cell, is_covered: bool) -> u32 {
        self.cells.push(cell);
        self.is_covered.push(is_covered);
        self.is_taken.push(false);
        self.through.push(Vec::new());
        self.flanked.push(Vec::new());
        self.cells.len() as u32 - 1
    }

    fn add_window(&mut self, spots: SmallVec<[u32; 6]>, length: u32, short: [u32; 2]) {
        let index = self.spots.len() as u32;
        spots
            .iter()
            .for_each(|&spot| self.through[spot as Spot].push(index));
        for side in (0..2).filter(|&side| matches!(short[side], 1 | 2)) {
            self.nearly[side][short[side] as usize - 1].push(index);
        }
        self.spots.push(spots);
        self.lengths.push(length);
        self.short.push(short);
    }

    /// How many pieces `side` is short in a window; `None` if it is spoilt.
    #[inline]
    pub fn short(&self, window: u32, side: usize) -> Option<u32> {
        Some(self.short[window as usize][side]).filter(|&short| short < SPOILT)
    }

    /// Plays `spot`, and returns what `take_back` needs.
    #[inline(always)]
    pub fn play(&mut self, spot: Spot, side: usize) -> [usize; 2] {
        let side = side & 1;
        let nearly = &mut self.nearly[side];
        let lengths = [nearly[0].len(), nearly[1].len()];
        self.is_taken[spot] = true;
        self.hash ^= Rng::with_seed((2 * spot + side) as u64).u64(..);
        self.played.push((spot, side));
        for &window in &self.through[spot] {
            let short = &mut self.short[window as usize];
            (short[side], short[1 - side]) = (short[side] - 1, short[1 - side] + SPOILT);
            if matches!(short[side], 1 | 2) {
                nearly[short[side] as usize - 1].push(window);
            }
        }
        for &window in &self.flanked[spot] {
            self.short[window as usize][side] += SPOILT;
        }
        lengths
    }

    #[inline(always)]
    pub fn take_back(&mut self, lengths: [usize; 2]) {
        let Some((spot, side)) = self.played.pop() else {
            return;
        };
        let side = side & 1;
        self.is_taken[spot] = false;
        self.hash ^= Rng::with_seed((2 * spot + side) as u64).u64(..);
        for &window in &self.through[spot] {
            let short = &mut self.short[window as usize];
            (short[side], short[1 - side]) = (short[side] + 1, short[1 - side] - SPOILT);
        }
        for &window in &self.flanked[spot] {
            self.short[window as usize][side] -= SPOILT;
        }
        for (windows, length) in self.nearly[side].iter_mut().zip(lengths) {
            windows.truncate(length);
        }
    }

    /// Runs `look` with `spot` played by `side`, and takes it back.
    #[inline(always)]
    pub fn with_move<T>(
        &mut self,
        spot: Spot,
        side: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let lengths = self.play(spot, side);
        let seen = look(self);
        self.take_back(lengths);
        seen
    }

    pub fn free_spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.cells.len()).filter(|&spot| !self.is_taken[spot])
    }

    #[inline(always)]
    pub fn gaps(&self, window: u32) -> impl Iterator<Item = Spot> {
        let spots = self.spots[window as usize].iter().map(|&spot| spot as Spot);
        spots.filter(|&spot| !self.is_taken[spot])
    }

    #[inline(always)]
    fn short_by(&self, pieces: u32, side: usize) -> impl Iterator<Item = u32> {
        let windows = self.nearly[side & 1][pieces as usize - 1]
            .iter()
            .rev()
            .copied();
        windows.filter(move |&window| self.short[window as usize][side & 1] == pieces)
    }

    /// A spot where `side` would win at once, and a second.
    #[inline(always)]
    pub fn wins(&self, side: usize) -> (Option<Spot>, Option<Spot>) {
        let mut spots = self
            .short_by(1, side)
            .filter_map(|window| self.gaps(window).next());
        let first = spots.next();
        (first, spots.find(|&spot| Some(spot) != first))
    }

    /// The two gaps of each window in which `side` can make a four, the newest first.
    #[inline(always)]
    pub fn pairs(&self, side: usize) -> impl Iterator<Item = [Spot; 2]> {
        self.short_by(2, side).filter_map(|window| {
            let mut gaps = self.gaps(window);
            Some([gaps.next()?, gaps.next()?])
        })
    }

    /// Roughly what a move costs, in the steps of a `Deadline`.
    pub fn move_cost(&self) -> u64 {
        50 + 8 * self
            .through
            .iter()
            .take(16)
            .map(Vec::len)
            .max()
            .unwrap_or(0) as u64
    }
}
