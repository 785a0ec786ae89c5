//! What has been learned of one board, which is true of every game on it.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::bits::Bits;
use super::bounds::{Bounds, Claims};
use super::frame::Frame;
use crate::Result;
use crate::search::base::Deadline;

/// The table's sizes, each with how many positions it serves before it gives way to the next. One
/// that fits the processor's cache is so much quicker that it is kept long after it is full.
const SIZES: [(usize, u64); 5] = [
    (16 << 10, 1 << 10),
    (256 << 10, 16 << 10),
    (4 << 20, 2 << 20),
    (32 << 20, 16 << 20),
    (160 << 20, u64::MAX),
];

/// The table of the board that was last searched.
pub struct Table {
    most_bytes: usize,
    learned: Option<Arc<dyn Any + Send + Sync>>,
}

impl Table {
    /// An empty table that grows to `most_bytes` at most.
    pub fn within(most_bytes: usize) -> Self {
        Self {
            most_bytes: most_bytes.max(SIZES[0].0),
            learned: None,
        }
    }

    /// What is known of `frame`. Whatever was known of another is forgotten.
    pub(super) fn of<B: Bits, const USUAL: bool>(
        &mut self,
        frame: Frame<B, USUAL>,
    ) -> Arc<Learned<B, USUAL>> {
        let known = self.learned.take().and_then(|any| any.downcast().ok());
        let known = known.filter(|known: &Arc<Learned<B, USUAL>>| known.frame == frame);
        let learned = known.unwrap_or_else(|| Arc::new(Learned::new(frame, self.most_bytes)));
        self.learned = Some(learned.clone());
        learned
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

pub struct Learned<B: Bits, const USUAL: bool> {
    pub frame: Frame<B, USUAL>,
    pub claims: Claims,
    /// By cell, how near the middle it is.
    pub centrality: [i32; 128],
    growing: RwLock<Growing<B>>,
    /// The positions visited so far.
    nodes: AtomicU64,
}

pub struct Growing<B: Bits> {
    pub bounds: Bounds<B>,
    /// The sizes that are still to come, the next one last, and after how many positions it does.
    sizes: Vec<(usize, u64)>,
    due: u64,
}

impl<B: Bits, const USUAL: bool> Learned<B, USUAL> {
    fn new(frame: Frame<B, USUAL>, most_bytes: usize) -> Self {
        let mut centrality = [0; 128];
        for (bit, cell) in frame.cells.iter().enumerate() {
            let inset = |at: usize, side: usize| at.min(side - 1 - at) as i32;
            centrality[bit] =
                10 * inset(cell.col, frame.size.cols()) + 4 * inset(cell.row, frame.size.rows());
        }
        let sizes = SIZES
            .into_iter()
            .rev()
            .filter(|&(bytes, _)| bytes <= most_bytes);
        Self {
            frame,
            claims: Claims::new(),
            centrality,
            growing: RwLock::new(Growing {
                bounds: Bounds::new(),
                sizes: sizes.collect(),
                due: 0,
            }),
            nodes: AtomicU64::new(0),
        }
    }

    /// The bounds, grown first if they are due to be.
    pub fn open(&self, deadline: &mut Deadline) -> Result<RwLockReadGuard<'_, Growing<B>>> {
        loop {
            let growing = self.growing.read().unwrap_or_else(PoisonError::into_inner);
            if self.has_room(&growing) {
                return Ok(growing);
            }
            drop(growing);
            let mut growing = self.growing.write().unwrap_or_else(PoisonError::into_inner);
            // Another thread may have got here first.
            if let Some(&(bytes, due)) = growing.sizes.last().filter(|_| !self.has_room(&growing)) {
                growing.bounds.grow(bytes, deadline)?;
                growing.sizes.pop();
                growing.due = due;
            }
        }
    }

    /// Counts positions visited.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Whether a search may go on. If not, it must let go of the bounds, so that they can grow.
    pub fn has_room(&self, growing: &Growing<B>) -> bool {
        growing.sizes.is_empty() || self.nodes.load(Relaxed) < growing.due
    }
}
