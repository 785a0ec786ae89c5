//! The transposition table: results already found, in bounded memory.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::Deadline;
use crate::Result;

/// The most that a table holds. While it doubles to that size, the old half exists as well.
const MAX_BYTES: usize = 160 << 20;
const FIRST_SLOTS: usize = 64;
/// How many neighbouring slots a key may live in.
const BUCKET: usize = 4;
/// How many slots are set up or moved between looks at the clock.
const SLOTS_PER_TICK: usize = 512;

#[derive(Clone, Copy)]
struct Entry<K, V> {
    key: K,
    value: V,
    work: u32,
}

/// A map that starts small, grows as it fills, and at its full size forgets the cheapest results.
///
/// Keys are stored whole, so a lookup can miss but can never return another position's result.
pub struct Transpositions<K, V> {
    slots: Vec<Option<Entry<K, V>>>,
    filled: usize,
    max_slots: usize,
}

impl<K: Copy + Eq + Hash, V: Copy> Transpositions<K, V> {
    /// An empty table.
    pub fn new() -> Self {
        Self::within(MAX_BYTES)
    }

    /// An empty table that will not grow beyond `bytes`.
    pub fn within(bytes: usize) -> Self {
        Self {
            slots: vec![None; FIRST_SLOTS],
            filled: 0,
            max_slots: bytes / size_of::<Option<Entry<K, V>>>(),
        }
    }

    /// The value stored for `key`, unless it has been forgotten.
    pub fn get(&self, key: &K) -> Option<V> {
        let mut entries = self.slots[self.bucket(key)].iter().flatten();
        entries.find(|entry| entry.key == *key).map(|e| e.value)
    }

    /// Stores a value that took `work` steps to find.
    pub fn insert(&mut self, key: K, value: V, work: u64, deadline: &mut Deadline) -> Result<()> {
        if self.filled * 2 > self.slots.len() && self.slots.len() * 2 <= self.max_slots {
            self.grow(deadline)?;
        }
        let work = work.try_into().unwrap_or(u32::MAX);
        self.place(Entry { key, value, work });
        Ok(())
    }

    fn bucket(&self, key: &K) -> std::ops::Range<usize> {
        let buckets = self.slots.len() / BUCKET;
        // The number of buckets is a power of two.
        let start = (FxBuildHasher.hash_one(key) as usize & (buckets - 1)) * BUCKET;
        start..start + BUCKET
    }

    fn place(&mut self, entry: Entry<K, V>) {
        let bucket = self.bucket(&entry.key);
        // Best is the key's own slot, then a free one, then the result cheapest to find again.
        let loss = |slot: &&mut Option<Entry<K, V>>| match slot {
            Some(old) if old.key == entry.key => 0,
            None => 1,
            Some(old) => 2 + u64::from(old.work),
        };
        if let Some(slot) = self.slots[bucket].iter_mut().min_by_key(loss) {
            self.filled += usize::from(slot.replace(entry).is_none());
        }
    }

    fn grow(&mut self, deadline: &mut Deadline) -> Result<()> {
        let (mut slots, doubled) = (Vec::new(), self.slots.len() * 2);
        if slots.try_reserve_exact(doubled).is_err() {
            // Short of memory, the search is only slower.
            self.max_slots = self.slots.len();
            return Ok(());
        }
        while slots.len() < doubled {
            deadline.check()?;
            slots.resize(doubled.min(slots.len() + SLOTS_PER_TICK), None);
        }
        self.filled = 0;
        for old in std::mem::replace(&mut self.slots, slots).chunks(SLOTS_PER_TICK) {
            deadline.check()?;
            old.iter().flatten().for_each(|&entry| self.place(entry));
        }
        Ok(())
    }
}

/// A table that several searches use. A clone is the same table.
#[derive(Clone)]
pub struct SharedTable<K, V>(Arc<[Mutex<Transpositions<K, V>>]>);

impl<K: Copy + Eq + Hash, V: Copy> SharedTable<K, V> {
    /// An empty table for one thread.
    pub fn new() -> Self {
        Self::in_parts(1)
    }

    /// An empty table with enough locks that threads seldom wait for each other.
    pub fn for_threads() -> Self {
        Self::in_parts(64)
    }

    fn in_parts(parts: usize) -> Self {
        let part = |_| Mutex::new(Transpositions::within(MAX_BYTES / parts));
        Self((0..parts).map(part).collect())
    }

    /// Locks the part where `key` belongs.
    pub fn part(&self, key: &K) -> MutexGuard<'_, Transpositions<K, V>> {
        // The lowest bits choose the bucket within the part.
        let index = (FxBuildHasher.hash_one(key) >> 20) as usize & (self.0.len() - 1);
        self.0[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
