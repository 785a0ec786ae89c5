//! What is known of positions' scores, in bounded memory that threads share.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, fence};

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

/// What is known of one position.
#[derive(Clone, Copy)]
struct Entry {
    range: Range,
    /// The logarithm of what it took to find; 0 in a free slot.
    work: u8,
}

impl Entry {
    #[inline(always)]
    fn load(place: &AtomicU32) -> Self {
        let [least, most, work, _] = place.load(Relaxed).to_le_bytes();
        let (least, most) = (least.cast_signed(), most.cast_signed());
        let range = Range { least, most };
        Self { range, work }
    }

    #[inline(always)]
    fn store(self, place: &AtomicU32) {
        let Range { least, most } = self.range;
        let bytes = [least.cast_unsigned(), most.cast_unsigned(), self.work, 0];
        place.store(u32::from_le_bytes(bytes), Relaxed);
    }
}

const SLOTS: usize = 3;

/// A few entries under a sequence lock: nobody waits, and a reader who met a writer finds nothing.
/// A free slot's words are empty, and no key's are, since they include the empty cells.
#[repr(align(64))]
struct Bucket<B: Bits> {
    words: [[B::Shared; 2]; SLOTS],
    entries: [AtomicU32; SLOTS],
    /// Odd while a thread is writing.
    version: AtomicU32,
}

const _: () = assert!(size_of::<Bucket<u64>>() == 64, "a bucket is one cache line");

impl<B: Bits> Bucket<B> {
    fn new() -> Self {
        Self {
            words: Default::default(),
            entries: Default::default(),
            version: AtomicU32::new(0),
        }
    }

    #[inline(always)]
    fn words(&self, slot: usize) -> [B; 2] {
        self.words[slot].each_ref().map(B::load)
    }

    #[inline(always)]
    fn find(&self, key: &Key<B>) -> Option<usize> {
        (0..SLOTS).find(|&slot| self.words(slot) == key.words)
    }

    /// Adds to what is known of `key`, for a thread that has the bucket to itself. A full bucket
    /// forgets what was cheapest to find.
    #[inline(always)]
    fn narrow(&self, key: &Key<B>, mut new: Entry) {
        let entry = |slot: usize| Entry::load(&self.entries[slot]);
        if let Some(slot) = self.find(key) {
            let old = entry(slot);
            new.range.least = new.range.least.max(old.range.least);
            new.range.most = new.range.most.min(old.range.most);
            new.work = new.work.max(old.work);
            new.store(&self.entries[slot]);
        } else if let Some(slot) = (0..SLOTS).min_by_key(|&slot| entry(slot).work) {
            key.words[0].store(&self.words[slot][0]);
            key.words[1].store(&self.words[slot][1]);
            new.store(&self.entries[slot]);
        }
    }
}

/// A table whose keys are stored whole, so a lookup can miss but never confuses two positions.
pub struct Bounds<B: Bits> {
    buckets: Vec<Bucket<B>>,
}

impl<B: Bits> Bounds<B> {
    pub fn new() -> Self {
        Self {
            buckets: Vec::new(),
        }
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
        for index in 0..count {
            check_now_and_then(index)?;
            larger.buckets.push(Bucket::new());
        }
        for (index, bucket) in self.buckets.iter().enumerate() {
            check_now_and_then(index)?;
            for slot in 0..SLOTS {
                let entry = Entry::load(&bucket.entries[slot]);
                if entry.work > 0 {
                    let key = Key::new(bucket.words(slot));
                    larger.bucket(&key).narrow(&key, entry);
                }
            }
        }
        *self = larger;
        Ok(())
    }

    #[inline(always)]
    fn bucket(&self, key: &Key<B>) -> &Bucket<B> {
        &self.buckets[((u128::from(key.hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts fetching the bucket of `key` from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: &Key<B>) {
        prefetch::start(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<B>) -> Range {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let Some(slot) = bucket.find(key) else {
            return Range::ANY;
        };
        let entry = Entry::load(&bucket.entries[slot]);
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        if is_whole { entry.range } else { Range::ANY }
    }

    /// Adds to what is known of `key`, unless another thread is writing to its bucket.
    #[inline(always)]
    pub fn narrow(&self, key: &Key<B>, range: Range, nodes: u64) {
        let (bucket, work) = (self.bucket(key), 1 + nodes.max(1).ilog2() as u8);
        let even = bucket.version.load(Relaxed) & !1;
        if (bucket
            .version
            .compare_exchange(even, even + 1, Acquire, Relaxed))
        .is_ok()
        {
            fence(Release);
            bucket.narrow(key, Entry { range, work });
            bucket.version.store(even.wrapping_add(2), Release);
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
