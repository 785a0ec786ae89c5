//! What is known of positions' scores, in bounded memory that threads share.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::bits::Bits;
use crate::Result;
use crate::search::base::{Deadline, prefetch};

/// The least and the most that a score can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i8,
    pub most: i8,
}

impl Range {
    pub const ANY: Self = Self {
        least: i8::MIN,
        most: i8::MAX,
    };
}

/// A position, whole, and where it is kept.
#[derive(Clone, Copy)]
pub struct Key<B> {
    pub words: [B; 2],
    pub hash: u64,
}

impl<B: Bits> Key<B> {
    #[inline(always)]
    pub fn new(words: [B; 2]) -> Self {
        let hash = FxBuildHasher.hash_one((words[0], words[1]));
        let hash = (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self { words, hash }
    }
}

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Entry<B> {
    words: [B; 2],
    range: Range,
    /// The logarithm of what it took to find; 0 in a free slot.
    work: u8,
}

/// For 64-bit words, one cache line.
#[repr(align(64))]
struct Bucket<B> {
    entries: Mutex<[Entry<B>; 3]>,
}

/// A table whose keys are stored whole, so a lookup can miss but never confuses two positions.
pub struct Bounds<B> {
    buckets: Vec<Bucket<B>>,
}

impl<B: Bits> Bounds<B> {
    pub fn new() -> Self {
        Self {
            buckets: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    /// Grows to `bytes`, keeping what is known. Short of memory, it stays as it is.
    pub fn grow(&mut self, bytes: usize, deadline: &mut Deadline) -> Result<()> {
        let (mut larger, count) = (Self::new(), bytes / size_of::<Bucket<B>>());
        if larger.buckets.try_reserve_exact(count).is_err() && !self.buckets.is_empty() {
            return Ok(());
        }
        prefetch::use_huge_pages(&mut larger.buckets);
        let mut check_now_and_then = |index: usize| match index % 512 {
            0 => deadline.check(),
            _ => Ok(()),
        };
        let free = Entry {
            words: [B::NONE; 2],
            range: Range::ANY,
            work: 0,
        };
        for index in 0..count {
            check_now_and_then(index)?;
            let entries = Mutex::new([free; _]);
            larger.buckets.push(Bucket { entries });
        }
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            check_now_and_then(index)?;
            let entries = bucket
                .entries
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner);
            for &Entry { words, range, work } in entries.iter().filter(|entry| entry.work > 0) {
                larger.narrow(&Key::new(words), range, 1 << (work - 1));
            }
        }
        *self = larger;
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, key: &Key<B>) -> &Bucket<B> {
        &self.buckets[((u128::from(key.hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn lock(&self, key: &Key<B>) -> MutexGuard<'_, [Entry<B>; 3]> {
        (self.bucket(key).entries.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts fetching the bucket of `key` from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: &Key<B>) {
        prefetch::start(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<B>) -> Range {
        let entries = self.lock(key);
        let found = entries.iter().find(|entry| { entry.words } == key.words);
        found.map_or(Range::ANY, |entry| entry.range)
    }

    /// Adds to what is known of `key`. A full bucket forgets what was cheapest to find.
    #[inline(always)]
    pub fn narrow(&self, key: &Key<B>, range: Range, nodes: u64) {
        let (mut entries, work) = (self.lock(key), 1 + nodes.max(1).ilog2() as u8);
        if let Some(entry) = entries
            .iter_mut()
            .find(|entry| { entry.words } == key.words)
        {
            entry.range.least = entry.range.least.max(range.least);
            entry.range.most = entry.range.most.min(range.most);
            entry.work = entry.work.max(work);
        } else if let Some(cheapest) = entries.iter_mut().min_by_key(|entry| entry.work) {
            let words = key.words;
            *cheapest = Entry { words, range, work };
        }
    }
}

/// The positions that some thread is searching, roughly, so that the others can try another first.
pub struct Claims(Vec<AtomicBool>);

impl Claims {
    pub fn new() -> Self {
        Self((0..1 << 12).map(|_| AtomicBool::new(false)).collect())
    }

    #[inline(always)]
    pub fn of<B>(&self, key: &Key<B>) -> &AtomicBool {
        &self.0[(key.hash >> 20) as usize % self.0.len()]
    }

    #[inline(always)]
    pub fn has<B>(&self, key: &Key<B>) -> bool {
        self.of(key).load(Relaxed)
    }
}
