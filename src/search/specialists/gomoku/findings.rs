//! What the search has learned, which it keeps from one move to the next.

use super::board::Point;
use crate::search::base::prefetch;

/// 16 MB.
const MOST_BUCKETS: usize = 1 << 19;
const FEWEST_BUCKETS: usize = 1 << 10;

/// What a search to some depth found: a move, and the bounds of the score.
#[derive(Clone, Copy, Default)]
pub struct Finding {
    pub best: u16,
    pub depth: i16,
    pub score: i16,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    age: u16,
    finding: Finding,
}

/// Findings by a position's hash. Two positions may be confused, which costs a poor move at worst.
#[derive(Default)]
pub struct Findings {
    buckets: Vec<[Entry; 2]>,
    age: u16,
}

impl Findings {
    /// Gets ready for a search of about this many positions.
    pub fn prepare(&mut self, positions: usize) {
        let buckets = positions
            .clamp(FEWEST_BUCKETS, MOST_BUCKETS)
            .next_power_of_two();
        if buckets > 2 * self.buckets.len() {
            self.buckets = Vec::with_capacity(buckets);
            prefetch::use_huge_pages(&mut self.buckets);
            self.buckets.resize(buckets, Default::default());
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u32) {
        (
            hash as usize & (self.buckets.len() - 1),
            (hash >> 32) as u32 | 1,
        )
    }

    /// Starts fetching what is known of `hash` from memory.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch::start(&self.buckets[self.place(hash).0]);
    }

    #[inline(always)]
    pub fn recall(&self, hash: u64) -> Option<Finding> {
        let (index, check) = self.place(hash);
        let entry = self.buckets[index]
            .iter()
            .find(|entry| entry.check == check);
        entry.map(|entry| entry.finding)
    }

    /// Takes the position's own place, or else that of the oldest and shallowest finding.
    #[inline(always)]
    pub fn store(&mut self, hash: u64, mut finding: Finding) {
        let ((index, check), age) = (self.place(hash), self.age);
        let value = |entry: &Entry| (entry.check != check, entry.age == age, entry.finding.depth);
        let bucket = &mut self.buckets[index];
        let entry = &mut bucket[usize::from(value(&bucket[1]) < value(&bucket[0]))];
        if entry.check == check && finding.best == NO_MOVE as u16 {
            finding.best = entry.finding.best;
        }
        *entry = Entry {
            check,
            age,
            finding,
        };
    }
}

/// A point in the margin.
pub const NO_MOVE: Point = 0;
