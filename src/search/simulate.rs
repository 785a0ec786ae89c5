//! Uniformly random games, on all cores.
//!
//! The games are cut into batches, each with a generator of its own, so the tally does not depend
//! on which thread plays which batch.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use fastrand::Rng;

use super::base::{Deadline, Tally};
use super::classify::{Class, with_position};
use super::general::playouts::Playouts;
use super::specialists::dealer::{LineBits, WinTable};
use crate::{Error, Game, Result};

/// About this many moves make a batch: under a millisecond of work.
const BATCH_MOVES: usize = 1 << 15;

/// Plays `games` random games from this position, on up to `threads` threads.
pub fn simulate(
    game: &Game,
    games: u64,
    seed: u64,
    threads: usize,
    deadline: &mut Deadline,
) -> Result<Tally> {
    if game.check_ongoing().is_err() {
        let mut tally = Tally::new(game.players().len());
        tally.record(game.winner(), games.into());
        return Ok(tally);
    }
    let work = Work {
        players: game.players().len(),
        games,
        batch_size: (BATCH_MOVES / game.board().unfilled()).max(1) as u64,
        seed,
        next_batch: AtomicU64::new(0),
    };
    let class = Class::of(game);
    if let Some(goals) = class.goals() {
        if let Some(dealer) = WinTable::dealer(game, games, deadline)? {
            return work.share(&dealer, threads, deadline);
        } else if let Some(dealer) = LineBits::dealer(game, goals) {
            return work.share(&dealer, threads, deadline);
        }
    }
    // A user's rule may keep state or hold a lock, so it is only ever asked from this thread.
    let threads = if game.rules().is_pure() { threads } else { 1 };
    with_position!(class, |position_of| {
        let position = position_of(game, game.board().empty_cells());
        work.share(&position, threads, deadline)
    })
}

struct Work {
    players: usize,
    games: u64,
    batch_size: u64,
    seed: u64,
    next_batch: AtomicU64,
}

impl Work {
    /// The threads live only for this call: a pool would not survive a fork.
    fn share(
        &self,
        start: &impl Playouts,
        threads: usize,
        deadline: &mut Deadline,
    ) -> Result<Tally> {
        let batches = self.games.div_ceil(self.batch_size);
        let stop = &AtomicBool::new(false);
        let obey_stop = move || match stop.load(Relaxed) {
            true => Err(Error::SearchLimit("the simulation was stopped".into())),
            false => Ok(()),
        };
        thread::scope(|scope| {
            let hire = |_| {
                let job = move || self.play_batches(start, &mut { obey_stop });
                // If the system has no thread to spare, the others do its share.
                thread::Builder::new().spawn_scoped(scope, job).ok()
            };
            let helpers: Vec<_> = (1..batches.min(threads as u64)).filter_map(hire).collect();
            let own = self.play_batches(start, &mut || deadline.check());
            let mut total = own.inspect_err(|_| stop.store(true, Relaxed))?;
            for helper in helpers {
                total.add(&helper.join().expect("playing a game does not panic")?);
            }
            Ok(total)
        })
    }

    fn play_batches(
        &self,
        start: &impl Playouts,
        check: &mut impl FnMut() -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::new(self.players);
        loop {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let left = (self.games).saturating_sub(batch.saturating_mul(self.batch_size));
            if left == 0 {
                return Ok(tally);
            }
            check()?;
            // Mixed once more, so that neighbouring batches start far apart.
            let mut rng = Rng::with_seed(Rng::with_seed(self.seed ^ batch).u64(..));
            let mut playouts = start.clone();
            for _ in 0..left.min(self.batch_size) {
                tally.record(playouts.next(&mut rng, check)?, 1);
            }
        }
    }
}
