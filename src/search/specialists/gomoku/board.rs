//! A board that knows, at every empty point, what each side would make there.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::patterns::{LinePatterns, Shape, THREATS, Threat};
use super::weights::{FINE, Weights, presence_feature};
use crate::{Cell, Direction, Edges, Lines, Size};

/// The board lies in a square of this side, with a margin so that no line runs off it.
const STRIDE: usize = 32;
const MARGIN: usize = 5;
pub const LONGEST_SIDE: usize = STRIDE - 2 * MARGIN;
pub const POINTS: usize = STRIDE * STRIDE;
/// From a point to the next, by direction.
pub const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];

/// A cell's place in that square.
pub type Point = usize;

pub fn point(cell: Cell) -> Point {
    (cell.row + MARGIN) * STRIDE + cell.col + MARGIN
}

pub fn cell(point: Point) -> Cell {
    Cell::new(point / STRIDE - MARGIN, point % STRIDE - MARGIN)
}

/// Whether two points are on one line, close enough to be in one five.
#[inline]
pub fn can_share_five(a: Point, b: Point) -> bool {
    let (down, across) = (
        (a / STRIDE).abs_diff(b / STRIDE),
        (a % STRIDE).abs_diff(b % STRIDE),
    );
    down.max(across) < 5 && (down == across || down.min(across) == 0)
}

/// Sums over the empty points, by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// If the seat is to move, and if it is not.
    worth: [[i32; 2]; 2],
    threats: [[u16; THREATS]; 2],
    pub hash: u64,
}

pub struct PatternBoard {
    size: Size,
    patterns: &'static LinePatterns,
    pub weights: &'static Weights,
    /// By direction and line, two bits a point: one for each seat, and both off the board.
    lines: [[u64; 2 * STRIDE]; 4],
    /// By seat. A point that is not empty has none.
    pub shapes: [[Shape; 2]; POINTS],
    threats: [[u8; POINTS]; 2],
    pub totals: Totals,
    /// The shapes that moves have replaced.
    replaced: Vec<(u16, [Shape; 2])>,
}

/// Which line of a direction a point is on, and its place along it.
#[inline(always)]
fn locate(point: Point, way: usize) -> (usize, usize) {
    let cell = Cell::new(point / STRIDE % STRIDE, point % STRIDE);
    let line = Lines::new(Size::square(STRIDE), Direction::ALL[way], Edges::Apart).number(cell);
    (line, if way == 0 { cell.col } else { cell.row })
}

impl PatternBoard {
    /// An empty board. Its `closed` cells are like those off it.
    pub fn new(
        size: Size,
        closed: &FxHashSet<Cell>,
        is_exact: bool,
        weights: &'static Weights,
    ) -> Self {
        let mut board = Self {
            size,
            patterns: LinePatterns::get(is_exact),
            weights,
            lines: [[u64::MAX; _]; _],
            shapes: [[0; 2]; _],
            threats: [[0; _]; _],
            totals: Totals::default(),
            replaced: Vec::new(),
        };
        let rules = (size.rows() * STRIDE + size.cols()) * 2 + usize::from(is_exact);
        board.totals.hash = Rng::with_seed(!rules as u64).u64(..);
        for &cell in closed {
            board.totals.hash = board.hash_after(POINTS + point(cell), 0);
        }
        let open = || {
            size.cells()
                .filter(|cell| !closed.contains(cell))
                .map(point)
        };
        open().for_each(|at| board.toggle(at, 3));
        for at in open() {
            let mut shapes = [0; 2];
            for way in 0..4 {
                let (line, place) = locate(at, way);
                let patterns = board.patterns.at(board.lines[way][line], place);
                shapes = [0, 1].map(|seat| shapes[seat] | patterns[seat] << (4 * way));
            }
            board.reshape(at, shapes);
        }
        board
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point, bits: u64) {
        for way in 0..4 {
            let (line, place) = locate(point, way);
            self.lines[way][line] ^= bits << (2 * place);
        }
    }

    #[inline(always)]
    fn reshape(&mut self, point: Point, shapes: [Shape; 2]) {
        let point = point % POINTS;
        let before = std::mem::replace(&mut self.shapes[point], shapes);
        self.replaced.push((point as u16, before));
        for seat in 0..2 {
            let (old, new) = (self.weights.of(before[seat]), self.weights.of(shapes[seat]));
            for waits in 0..2 {
                self.totals.worth[seat][waits] += i32::from(new.worth[waits] - old.worth[waits]);
            }
            let counts = &mut self.totals.threats[seat];
            counts[old.threat as usize] = counts[old.threat as usize].wrapping_sub(1);
            counts[new.threat as usize] = counts[new.threat as usize].wrapping_add(1);
            self.threats[seat][point] = new.threat as u8;
        }
    }

    /// Plays an empty point for good.
    pub fn put(&mut self, point: Point, seat: usize) {
        self.totals.hash = self.hash_after(point, seat);
        self.toggle(point, 1 << seat);
        self.reshape(point, [0; 2]);
        let reach = self.patterns.reach;
        let within_reach = 0x5555_5555_5555_5555 >> (62 - 4 * reach);
        for (way, step) in STEPS.into_iter().enumerate() {
            let (line, middle) = locate(point, way);
            let line = self.lines[way][line];
            let mut empty = !(line | line >> 1) >> (2 * (middle - reach)) & within_reach;
            while empty != 0 {
                let offset = empty.trailing_zeros() as usize / 2;
                empty &= empty - 1;
                let other = (point + offset * step - reach * step) % POINTS;
                let (patterns, before) = (
                    self.patterns.at(line, middle + offset - reach),
                    self.shapes[other],
                );
                let shapes = [0, 1]
                    .map(|seat| before[seat] & !(15 << (4 * way)) | patterns[seat] << (4 * way));
                self.reshape(other, shapes);
            }
        }
    }

    /// Runs `look` with `point` played by `seat`, and takes it back.
    #[cfg(test)]
    pub fn with_move<T>(
        &mut self,
        point: Point,
        seat: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let moment = self.now();
        self.put(point, seat);
        let seen = look(self);
        self.take_back(point, seat, moment);
        seen
    }

    #[inline(always)]
    pub fn now(&self) -> (Totals, usize) {
        (self.totals, self.replaced.len())
    }

    /// Takes back the last move, which was made at `moment`.
    #[inline]
    pub fn take_back(&mut self, point: Point, seat: usize, (totals, kept): (Totals, usize)) {
        for &(point, shapes) in &self.replaced[kept..] {
            let point = usize::from(point) % POINTS;
            self.shapes[point] = shapes;
            for (threats, shape) in self.threats.iter_mut().zip(shapes) {
                threats[point] = self.weights.of(shape).threat as u8;
            }
        }
        self.replaced.truncate(kept);
        self.toggle(point, 1 << seat);
        self.totals = totals;
    }

    #[inline(always)]
    pub fn hash_after(&self, point: Point, seat: usize) -> u64 {
        self.totals.hash ^ Rng::with_seed((2 * point + seat) as u64).u64(..)
    }

    /// At how many points `seat` could make exactly `threat`, which is not `None`.
    #[inline(always)]
    pub fn count(&self, seat: usize, threat: Threat) -> u16 {
        self.totals.threats[seat][threat as usize]
    }

    /// Whether `seat` could make `least` or more.
    #[inline(always)]
    pub fn can_make(&self, seat: usize, least: Threat) -> bool {
        self.totals.threats[seat][least as usize..]
            .iter()
            .fold(0, |any, count| any | count)
            != 0
    }

    #[inline(always)]
    pub fn threat(&self, point: Point, seat: usize) -> Threat {
        self.weights.of(self.shapes[point % POINTS][seat]).threat
    }

    /// Calls `visit` with each point where some seat could make its `least` threat or more.
    #[inline(always)]
    pub fn each_point(&self, least: [Option<Threat>; 2], mut visit: impl FnMut(Point)) {
        // Eight points at a time: adding to each byte carries the large enough into its top bit.
        const BYTES: u64 = 0x0101_0101_0101_0101;
        for row in MARGIN..MARGIN + self.size.rows() {
            for first in (0..self.size.cols())
                .step_by(8)
                .map(|col| row * STRIDE + MARGIN + col)
            {
                let matching = |seat: usize| {
                    let bytes = self.threats[seat][first..first + 8]
                        .try_into()
                        .unwrap_or_default();
                    least[seat].map_or(0, |least| {
                        u64::from_le_bytes(bytes) + BYTES * (128 - least as u64)
                    })
                };
                let mut found = (matching(0) | matching(1)) & BYTES << 7;
                while found != 0 {
                    visit(first + found.trailing_zeros() as usize / 8);
                    found &= found - 1;
                }
            }
        }
    }

    /// Like `each_point`, for one seat.
    #[inline(always)]
    pub fn each_of(&self, seat: usize, least: Threat, visit: impl FnMut(Point)) {
        match seat {
            0 => self.each_point([Some(least), None], visit),
            _ => self.each_point([None, Some(least)], visit),
        }
    }

    /// The nine points in the middle of the board.
    pub fn middle(&self) -> impl Iterator<Item = Point> {
        let corner = Cell::new(self.size.rows() / 2 - 1, self.size.cols() / 2 - 1);
        (0..9).map(move |place| point(corner) + place / 3 * STRIDE + place % 3)
    }

    /// A point where `seat` could make `least` or more, if there is one.
    #[inline]
    pub fn find(&self, seat: usize, least: Threat) -> Point {
        let mut found = 0;
        self.each_of(seat, least, |point| found = point);
        found
    }

    /// How promising `point` looks for `mover`.
    #[inline(always)]
    pub fn appeal(&self, point: Point, mover: usize) -> i32 {
        let appeal = |waits: usize| {
            self.weights
                .of(self.shapes[point % POINTS][mover ^ waits])
                .appeal[waits]
        };
        i32::from(appeal(0)) + i32::from(appeal(1))
    }

    /// Calls `visit` with the weight of each threat that a seat has once, or twice.
    #[inline(always)]
    pub fn each_presence(&self, mover: usize, mut visit: impl FnMut(usize, bool)) {
        for waits in 0..2 {
            for threat in Threat::OpenThreeAndStart as usize..Threat::Five as usize {
                let count = self.totals.threats[mover ^ waits][threat];
                visit(presence_feature(waits, threat, 0), count > 0);
                visit(presence_feature(waits, threat, 1), count > 1);
            }
        }
    }

    /// How the position looks for `mover`.
    #[inline]
    pub fn estimate(&self, mover: usize) -> i32 {
        let mut sum = self.totals.worth[mover][0] + self.totals.worth[1 - mover][1];
        self.each_presence(mover, |feature, has| {
            sum += self.weights.all[feature] * i32::from(has)
        });
        sum / FINE
    }
}
