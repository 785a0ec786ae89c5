//! How many threads are at work on one call, so that idle cores can be put to use.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};

/// The threads of one call. They live no longer than it does: a pool would not survive a fork.
pub struct Crew {
    /// Asking the system takes longer than a small search.
    cores: OnceLock<usize>,
    working: AtomicUsize,
}

impl Crew {
    /// The calling thread, and no others yet.
    pub fn new() -> Self {
        Self {
            cores: OnceLock::new(),
            working: AtomicUsize::new(1),
        }
    }

    /// The calling thread, which never gets help, so that its work is the same on every run.
    pub fn alone() -> Self {
        let cores = OnceLock::from(1);
        Self {
            cores,
            ..Self::new()
        }
    }

    /// Starts `job` on an idle core; `None` if there is none, or the system has no thread to spare.
    pub fn hire<'scope, T: Send + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        job: impl FnOnce() -> T + Send + 'scope,
    ) -> Option<ScopedJoinHandle<'scope, T>> {
        let cores =
            *(self.cores).get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get));
        let one_more = |working| (working < cores).then_some(working + 1);
        self.working.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        let shift = move || {
            let outcome = job();
            self.leave();
            outcome
        };
        let hired = thread::Builder::new().spawn_scoped(scope, shift);
        hired.inspect_err(|_| self.leave()).ok()
    }

    /// Frees the core of a thread that has no more to do.
    pub fn leave(&self) {
        self.working.fetch_sub(1, Relaxed);
    }
}
