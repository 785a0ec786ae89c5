//! How much searching a move may take.

use crate::search::Budget;
use crate::{Error, Result};

/// Work is counted in steps, and a search stops when they run out, so that a seeded game repeats.
/// They last about half the time allowed: the clock matters only on a slow or busy machine.
const STEPS_PER_SECOND: f64 = 6e8;
/// Without a time limit, this search still has to end.
const MOST_SECONDS: f64 = 600.0;
/// The clock is read about this often.
const STEPS_PER_TICK: u64 = 5_000;

pub struct Effort<'a, 'b> {
    steps_left: u64,
    next_tick: u64,
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Effort<'a, 'b> {
    pub fn new(seconds: f64, budget: &'a mut Budget<'b>) -> Self {
        let steps_left = (seconds.min(MOST_SECONDS) * STEPS_PER_SECOND) as u64;
        Self {
            steps_left,
            next_tick: steps_left.saturating_sub(STEPS_PER_TICK),
            budget,
        }
    }

    /// Fails with a search limit once the steps or the time have run out.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left > self.next_tick {
            return Ok(());
        }
        self.next_tick = self.steps_left.saturating_sub(STEPS_PER_TICK);
        if self.steps_left == 0 {
            return Err(Error::SearchLimit("the search has used its steps".into()));
        }
        self.budget.tick()
    }

    /// Runs `search` on a `share` of what is left; `None` if that was not enough.
    pub fn attempt<T>(
        &mut self,
        share: f64,
        search: impl FnOnce(&mut Effort) -> Result<T>,
    ) -> Result<Option<T>> {
        let seconds = self.steps_left as f64 * share / STEPS_PER_SECOND;
        let steps_left = &mut self.steps_left;
        self.budget.attempt(share, |budget| {
            let mut part = Effort::new(seconds, budget);
            let granted = part.steps_left;
            let outcome = search(&mut part);
            *steps_left = steps_left.saturating_sub(granted - part.steps_left);
            outcome
        })
    }
}
