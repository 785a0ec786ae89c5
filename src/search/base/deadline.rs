//! When a search must stop.

use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Often enough for Ctrl-C to feel instant, and seldom enough to cost nothing.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// `spend` reads the clock about this often.
const STEPS_PER_CHECK: u64 = 5_000;

/// A time limit, a way for the caller to interrupt, and a count of the work done.
///
/// Work is counted in *steps* of about a nanosecond. A search that shares out its effort by steps,
/// and not by seconds, chooses alike on every run.
pub struct Deadline<'a> {
    started: Instant,
    limit: Duration,
    next_poll: Duration,
    poll: Box<dyn FnMut(u64) -> Result<()> + 'a>,
    positions: u64,
    steps: u64,
    step_limit: u64,
    next_check: u64,
}

impl<'a> Deadline<'a> {
    /// A deadline `limit` from now.
    pub fn new(limit: Duration) -> Self {
        Self::interruptible(limit, |_| Ok(()))
    }

    /// A deadline that never comes.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX)
    }

    /// Like `new`, but `poll` is told now and then how many positions have been visited, and its
    /// error ends the search.
    pub fn interruptible(limit: Duration, poll: impl FnMut(u64) -> Result<()> + 'a) -> Self {
        Self {
            started: Instant::now(),
            limit,
            next_poll: POLL_INTERVAL,
            poll: Box::new(poll),
            positions: 0,
            steps: 0,
            step_limit: u64::MAX,
            next_check: 0,
        }
    }

    /// Stops the search after this many steps in all, if the clock has not stopped it by then.
    pub fn limit_steps(&mut self, steps: u64) {
        (self.step_limit, self.next_check) = (steps, 0);
    }

    /// The time limit.
    pub fn seconds(&self) -> f64 {
        self.limit.as_secs_f64()
    }

    /// The time that is left.
    pub fn seconds_left(&self) -> f64 {
        (self.limit.saturating_sub(self.started.elapsed())).as_secs_f64()
    }

    /// The steps spent so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that may still be spent.
    pub fn steps_left(&self) -> u64 {
        self.step_limit.saturating_sub(self.steps)
    }

    /// Fails if time is up or the caller interrupts. It reads the clock, which takes about 30 ns.
    pub fn check(&mut self) -> Result<()> {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_poll {
            self.next_poll = elapsed + POLL_INTERVAL;
            (self.poll)(self.positions)?;
        }
        if elapsed >= self.limit {
            return Err(Error::SearchLimit(format!(
                "the search did not finish within its time limit of {} s",
                self.seconds()
            )));
        }
        Ok(())
    }

    /// Counts a position that took some steps, and fails once they or the time have run out.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.spend_on(1, steps)
    }

    /// Fails if the steps have run out, as they may have when a search `within` them gave up.
    pub fn check_steps(&mut self) -> Result<()> {
        self.spend_on(0, 0)
    }

    /// Like `spend`, for several positions.
    #[inline]
    pub fn spend_on(&mut self, positions: u64, steps_each: u64) -> Result<()> {
        self.positions += positions;
        self.steps += positions * steps_each;
        if self.steps < self.next_check {
            return Ok(());
        } else if self.steps > self.step_limit {
            return Err(Error::SearchLimit("the search has used its steps".into()));
        }
        self.next_check = (self.steps + STEPS_PER_CHECK).min(self.step_limit);
        self.check()
    }

    /// Runs `search` for at most `steps`; `None` if that was not enough.
    pub fn within<T>(
        &mut self,
        steps: u64,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let whole = self.step_limit;
        (self.step_limit, self.next_check) = (whole.min(self.steps.saturating_add(steps)), 0);
        let outcome = search(self);
        let is_used_up = self.steps > std::mem::replace(&mut self.step_limit, whole);
        match outcome {
            Err(Error::SearchLimit(_)) if is_used_up => Ok(None),
            other => other.map(Some),
        }
    }

    /// Runs `search` on a `share` of the time and steps left; `None` if it hit any search limit.
    pub fn share<T>(
        &mut self,
        share: f64,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (whole, elapsed) = (self.limit, self.started.elapsed());
        if let Ok(part) = Duration::try_from_secs_f64(self.seconds_left() * share) {
            self.limit = whole.min(elapsed.saturating_add(part));
        }
        let steps = self.steps_left() as f64 * share;
        let outcome = self.within(steps as u64, search);
        self.limit = whole;
        match outcome {
            Err(Error::SearchLimit(_)) => Ok(None),
            other => other,
        }
    }
}
