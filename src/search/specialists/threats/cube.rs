//! What makes Qubic quick: its 64 cells as the bits of a word, and its 192 symmetries.

use rustc_hash::FxHashMap;

use super::fours::Sequence;
use super::windows::{Spot, Windows};
use crate::search::base::Deadline;
use crate::{Cube, Game, Result};

/// What a four and its reply cost.
const STEP: u64 = 60;
/// 512 kB, which stays in the processor's cache.
const FAILURES: usize = 1 << 16;

pub struct SmallCube {
    /// Renumberings of the spots that keep every window.
    pub symmetries: Vec<Vec<Spot>>,
    /// By side and spot, the gaps at the start of each window through it that is open to the side.
    through: [Vec<Vec<u64>>; 2],
    /// The hashes of dead ends. Confusing two only hides a win.
    failures: Vec<u64>,
    /// The gaps of the windows that are two short, for every position on the current line.
    pairs: Vec<u64>,
}

/// A position in a run of fours, with the attacker to move.
#[derive(Clone, Copy)]
struct Run {
    side: usize,
    own: u64,
    other: u64,
    /// The cells that the next four may be on: all, unless the defender has made one.
    allowed: u64,
    /// The cells of the pairs that the last four made.
    related: u64,
    /// How many more fours may have nothing to do with the one before. Those can come in any order,
    /// and so make most of a search.
    strays: u8,
}

impl SmallCube {
    /// For a game on `cube`, whose `windows` have had no move.
    pub fn new(game: &Game, cube: Cube, windows: &Windows) -> Self {
        let spot_of: FxHashMap<_, _> = windows.cells.iter().zip(0..).collect();
        let keeping_pieces = cube.line_symmetries().filter(|images| {
            let mut cells = cube.size().cells().zip(images);
            cells
                .all(|(cell, &image)| game.board().get_piece(cell) == game.board().get_piece(image))
        });
        let of_spots = |images: Vec<_>| {
            let image = |&cell| spot_of.get(&images[cube.size().index(cell)]).copied();
            windows.cells.iter().map(image).collect()
        };
        let through = [0, 1].map(|side| {
            let gaps = |&window: &u32| {
                windows
                    .short(window, side)
                    .map(|_| set_of(windows.gaps(window)))
            };
            windows
                .through
                .iter()
                .map(|all| all.iter().filter_map(gaps).collect())
                .collect()
        });
        Self {
            symmetries: keeping_pieces.filter_map(of_spots).collect(),
            through,
            failures: vec![0; FAILURES],
            pairs: Vec::new(),
        }
    }

    /// The least of the position's images, as each side's spots.
    pub fn key(&self, windows: &Windows) -> [u64; 2] {
        let images = self
            .symmetries
            .iter()
            .map(|images| held(windows, |spot| images[spot]));
        images.min().unwrap_or_default()
    }

    /// Like `Fours::find`, with at most this many `strays`.
    pub fn find_fours(
        &mut self,
        windows: &Windows,
        side: usize,
        strays: u8,
        deadline: &mut Deadline,
    ) -> Result<Option<Sequence>> {
        let (mut sequence, held) = (Sequence::new(), held(windows, |spot| spot));
        let allowed = match windows.wins(1 - side) {
            _ if windows.wins(side).0.is_some() => return Ok(Some(sequence)),
            (_, Some(_)) => return Ok(None),
            (block, None) => block.map_or(u64::MAX, |block| 1 << block),
        };
        self.pairs.clear();
        self.pairs.extend(windows.pairs(side).map(set_of));
        let (own, other, related) = (held[side], held[1 - side], u64::MAX);
        let run = Run {
            side,
            own,
            other,
            allowed,
            related,
            strays,
        };
        let wins = self.search(run, 0, &mut sequence, deadline)?;
        Ok(wins.then_some(sequence))
    }

    /// Two lines of a cube share one cell at most, so no two pairs are the same.
    fn search(
        &mut self,
        run: Run,
        first: usize,
        sequence: &mut Sequence,
        deadline: &mut Deadline,
    ) -> Result<bool> {
        let Run {
            side,
            own,
            other,
            allowed,
            related,
            strays,
        } = run;
        let (end, mut fours, mut forks) = (self.pairs.len(), 0, 0);
        for pair in &self.pairs[first..] {
            (forks, fours) = (forks | fours & pair, fours | pair);
        }
        if forks & allowed != 0 {
            sequence.push((forks & allowed).trailing_zeros() as Spot);
            return Ok(true);
        }
        let wanted = allowed & if strays == 0 { related } else { u64::MAX };
        let hash = (own.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            ^ other
            ^ u64::from(strays) << 61)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let slot = (hash >> (u64::BITS - FAILURES.ilog2())) as usize;
        if fours & wanted == 0 || self.failures[slot] == hash {
            return Ok(false);
        }
        for index in (first..end).rev() {
            let pair = self.pairs[index];
            let low = pair & pair.wrapping_neg();
            for four in [low, pair ^ low]
                .into_iter()
                .filter(|four| four & wanted != 0)
            {
                deadline.spend(STEP)?;
                let (own, other) = (own | four, other | pair ^ four);
                let mut threats = 0;
                for gaps in &self.through[1 - side][(pair ^ four).trailing_zeros() as usize] {
                    let short = gaps & !other;
                    threats |= if gaps & own == 0 && short & short.wrapping_sub(1) == 0 {
                        short
                    } else {
                        0
                    };
                }
                let mut related = 0;
                self.pairs.truncate(end);
                self.pairs.extend_from_within(first..index);
                self.pairs.extend_from_within(index + 1..end);
                if forks != 0 {
                    let kept: Vec<_> = self
                        .pairs
                        .drain(end..)
                        .filter(|old| old & pair == 0)
                        .collect();
                    self.pairs.extend(kept);
                }
                for gaps in &self.through[side][four.trailing_zeros() as usize] {
                    let short = gaps & !own;
                    if gaps & other == 0 && (short & short.wrapping_sub(1)).is_power_of_two() {
                        self.pairs.push(short);
                        related |= short;
                    }
                }
                let next = Run {
                    own,
                    other,
                    allowed: if threats == 0 { u64::MAX } else { threats },
                    related: related | threats,
                    strays: strays - u8::from(four & run.related == 0),
                    ..run
                };
                if threats & threats.wrapping_sub(1) == 0
                    && self.search(next, end, sequence, deadline)?
                {
                    sequence.push(four.trailing_zeros() as Spot);
                    return Ok(true);
                }
            }
        }
        self.failures[slot] = hash;
        Ok(false)
    }
}

fn set_of(spots: impl IntoIterator<Item = Spot>) -> u64 {
    spots.into_iter().fold(0, |set, spot| set | 1 << spot)
}

fn held(windows: &Windows, image: impl Fn(Spot) -> Spot) -> [u64; 2] {
    let mut held = [0; 2];
    windows
        .played
        .iter()
        .for_each(|&(spot, side)| held[side] |= 1 << image(spot));
    held
}
