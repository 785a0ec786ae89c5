//! A two-player position as its open windows, with what each empty cell is worth to each side.
//!
//! Side 0 is the player to move at the root. Borrowing gomoku's word, a *four* is a move that
//! leaves a window one piece short, whatever its length.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::windows;
use crate::search::Deadline;
use crate::{Cell, Game, Result, Shapes};

/// An empty cell, as its place in `WindowPosition::cells`.
pub type Spot = usize;

/// The sum over some windows that are open to one side.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The windows that are one piece short.
    pub wins: i16,
    /// The windows that are two short.
    pub fours: i16,
    pub worth: i32,
}

impl Prospects {
    fn add(&mut self, other: Self, sign: i16) {
        self.wins += other.wins * sign;
        self.fours += other.fours * sign;
        self.worth += other.worth * i32::from(sign);
    }
}

struct Window {
    spots: Vec<Spot>,
    len: i32,
    held: [i32; 2],
}

impl Window {
    fn prospects(&self, side: usize) -> Prospects {
        if self.held[1 - side] > 0 {
            return Prospects::default();
        }
        let short = self.len - self.held[side];
        Prospects {
            wins: (short == 1).into(),
            fours: (short == 2).into(),
            worth: match short {
                0 | 1 => 12_000,
                2 => 3_000,
                3 => 600,
                4 => 110,
                _ => 16 + 90 * self.held[side] / self.len,
            },
        }
    }
}

#[derive(Default)]
pub struct WindowPosition {
    pub cells: Vec<Cell>,
    /// Each side's prospects on the whole board.
    pub total: [Prospects; 2],
    /// Equal for equal positions, however they were reached.
    pub hash: u64,
    at_spot: Vec<[Prospects; 2]>,
    is_taken: Vec<bool>,
    windows: Vec<Window>,
    windows_through: Vec<Vec<usize>>,
}

impl WindowPosition {
    pub fn new(game: &Game, shapes: &Shapes, deadline: &mut Deadline) -> Result<Self> {
        let mine = game.players()[game.current_seat()].piece;
        let (mut position, mut spot_of) = (Self::default(), FxHashMap::default());
        for cells in windows::near_the_action(game, shapes, deadline)? {
            let pieces = cells
                .iter()
                .filter_map(|&cell| game.board().get_piece(cell));
            let own = pieces.clone().filter(|&piece| piece == mine).count() as i32;
            let held = [own, pieces.count() as i32 - own];
            if held.contains(&0) {
                let empty = cells
                    .iter()
                    .filter(|&&cell| game.board().get_piece(cell).is_none());
                let spot = |&cell| {
                    *spot_of
                        .entry(cell)
                        .or_insert_with(|| position.add_spot(cell))
                };
                let (spots, len) = (empty.map(spot).collect(), cells.len() as i32);
                position.add_window(Window { spots, len, held });
            }
        }
        Ok(position)
    }

    fn add_spot(&mut self, cell: Cell) -> Spot {
        self.cells.push(cell);
        self.at_spot.push(Default::default());
        self.is_taken.push(false);
        self.windows_through.push(Vec::new());
        self.cells.len() - 1
    }

    fn add_window(&mut self, window: Window) {
        for side in 0..2 {
            self.total[side].add(window.prospects(side), 1);
            for &spot in &window.spots {
                self.at_spot[spot][side].add(window.prospects(side), 1);
            }
        }
        for &spot in &window.spots {
            self.windows_through[spot].push(self.windows.len());
        }
        self.windows.push(window);
    }

    /// Runs `look` with `spot` played by `side`, and takes it back.
    pub fn with_move<T>(
        &mut self,
        spot: Spot,
        side: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.toggle(spot, side);
        let seen = look(self);
        self.toggle(spot, side);
        seen
    }

    fn toggle(&mut self, spot: Spot, side: usize) {
        self.is_taken[spot] ^= true;
        self.hash ^= Rng::with_seed((2 * spot + side) as u64).u64(..);
        for &index in &self.windows_through[spot] {
            let window = &mut self.windows[index];
            let before = [window.prospects(0), window.prospects(1)];
            window.held[side] += if self.is_taken[spot] { 1 } else { -1 };
            for (owner, before) in before.into_iter().enumerate() {
                let mut change = window.prospects(owner);
                change.add(before, -1);
                if change.worth != 0 {
                    self.total[owner].add(change, 1);
                    for &other in &window.spots {
                        self.at_spot[other][owner].add(change, 1);
                    }
                }
            }
        }
    }

    /// Roughly what it costs to visit a position, in the steps of a `Deadline`.
    pub fn cost(&self) -> u64 {
        let per_move = self.windows_through.first().map_or(0, Vec::len);
        let window_len = self.windows.first().map_or(0, |window| window.spots.len());
        (1_000 + 6 * self.cells.len() + 4 * per_move * window_len) as u64
    }

    fn free_spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.cells.len()).filter(|&spot| !self.is_taken[spot])
    }

    /// Where `side` would win at once.
    pub fn wins(&self, side: usize) -> impl Iterator<Item = Spot> {
        let spots = self
            .free_spots()
            .take_while(move |_| self.total[side].wins > 0);
        spots.filter(move |&spot| self.at_spot[spot][side].wins > 0)
    }

    /// Whether playing `spot` makes a four for `side`.
    pub fn is_four(&self, spot: Spot, side: usize) -> bool {
        self.at_spot[spot][side].fours > 0
    }

    /// Where `side` can make a four, the likeliest double first.
    pub fn fours(&self, side: usize) -> Vec<Spot> {
        let spots = self.free_spots().take_while(|_| self.total[side].fours > 0);
        let mut fours: Vec<_> = spots.filter(|&spot| self.is_four(spot, side)).collect();
        fours.sort_by_key(|&spot| -self.at_spot[spot][side].worth);
        fours
    }

    /// What `spot` builds for `side`, and what it spoils for the other.
    fn promise(&self, spot: Spot, side: usize) -> i32 {
        let worth = |side: usize| self.at_spot[spot][side].worth;
        worth(side) + worth(side) / 4 + worth(1 - side)
    }

    /// Up to `most` spots for `side`, the most promising first.
    pub fn candidates(&self, side: usize, most: usize) -> Vec<Spot> {
        let rank = |spot| (-self.promise(spot, side), spot);
        let mut ranked: Vec<_> = self.free_spots().map(rank).collect();
        if ranked.len() > most {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, spot)| spot).collect()
    }

    /// The most promising cell for the player to move, each misjudged by up to the fraction `blur`.
    pub fn most_promising(&self, blur: f64, rng: &mut Rng) -> Option<Cell> {
        let guess = |spot| {
            (
                f64::from(self.promise(spot, 0)) * (1.0 - blur * rng.f64()),
                spot,
            )
        };
        let (_, spot) = self
            .free_spots()
            .map(guess)
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.cells[spot])
    }
}
