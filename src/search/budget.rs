//! When a search must stop.

use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Often enough for Ctrl-C to feel instant, and seldom enough to cost nothing.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A time limit, and a way for the caller to interrupt.
pub struct Budget<'a> {
    started: Instant,
    limit: Duration,
    next_poll: Duration,
    poll: Box<dyn FnMut() -> Result<()> + 'a>,
}

impl<'a> Budget<'a> {
    /// A budget that runs out `limit` from now.
    pub fn new(limit: Duration) -> Self {
        Self::interruptible(limit, || Ok(()))
    }

    /// A budget that never runs out.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX)
    }

    /// Like `new`, but `poll` is called now and then, and its error ends the search.
    pub fn interruptible(limit: Duration, poll: impl FnMut() -> Result<()> + 'a) -> Self {
        Self {
            started: Instant::now(),
            limit,
            next_poll: POLL_INTERVAL,
            poll: Box::new(poll),
        }
    }

    /// The time limit.
    pub fn seconds(&self) -> f64 {
        self.limit.as_secs_f64()
    }

    /// The time that is left.
    pub fn seconds_left(&self) -> f64 {
        self.limit
            .saturating_sub(self.started.elapsed())
            .as_secs_f64()
    }

    /// Fails if time is up or the caller interrupts. It reads the clock, which takes about 30 ns.
    pub fn tick(&mut self) -> Result<()> {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_poll {
            self.next_poll = elapsed + POLL_INTERVAL;
            (self.poll)()?;
        }
        if elapsed >= self.limit {
            return Err(Error::SearchLimit(format!(
                "the search did not finish within its time limit of {} s",
                self.seconds()
            )));
        }
        Ok(())
    }

    /// Runs `search` on a `share` of the time that is left; `None` if it hit a search limit.
    pub fn attempt<T>(
        &mut self,
        share: f64,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (whole, elapsed) = (self.limit, self.started.elapsed());
        if let Ok(part) = Duration::try_from_secs_f64(self.seconds_left() * share) {
            self.limit = whole.min(elapsed.saturating_add(part));
        }
        let outcome = search(self);
        self.limit = whole;
        match outcome {
            Err(Error::SearchLimit(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}
