//! Uniformly random games, on all cores.
//!
//! The games are cut into batches, each with a generator of its own, so the tally does not depend
//! on which thread plays which batch.

mod line_bits;
mod referee;
mod win_table;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use fastrand::Rng;

use super::{Budget, Tally};
use crate::{Error, Game, Result};
use line_bits::LineBits;
use referee::{ByTheRule, Referee};
use win_table::WinTable;

/// About this many moves make a batch: under a millisecond of work.
const BATCH_MOVES: usize = 1 << 15;

/// Plays `games` random games from this position, on up to `threads` threads.
pub fn simulate(
    game: &Game,
    games: u64,
    seed: u64,
    threads: usize,
    budget: &mut Budget,
) -> Result<Tally> {
    if game.check_ongoing().is_err() {
        let mut tally = Tally::new(game.players().len());
        tally.record(game.winner(), games.into());
        return Ok(tally);
    }
    let empty = game.board().size().area() - game.board().filled();
    let work = Work {
        game,
        games,
        batch_size: (BATCH_MOVES / empty).max(1) as u64,
        seed,
        next_batch: AtomicU64::new(0),
    };
    let Some(shapes) = game.rule().shapes(game.board().size()) else {
        // A user's rule may keep state or hold a lock, so it is only ever asked from this thread.
        return work.share(ByTheRule::new(game), 1, budget);
    };
    if let Some(referee) = WinTable::new(game, games, budget)? {
        return work.share(referee, threads, budget);
    }
    match LineBits::new(game, &shapes) {
        Some(referee) => work.share(referee, threads, budget),
        None => work.share(ByTheRule::new(game), threads, budget),
    }
}

struct Work<'a> {
    game: &'a Game,
    games: u64,
    batch_size: u64,
    seed: u64,
    next_batch: AtomicU64,
}

impl Work<'_> {
    /// The threads live only for this call: a pool would not survive a fork.
    fn share(&self, referee: impl Referee, threads: usize, budget: &mut Budget) -> Result<Tally> {
        let batches = self.games.div_ceil(self.batch_size);
        let stop = &AtomicBool::new(false);
        let obey_stop = move || match stop.load(Relaxed) {
            true => Err(Error::SearchLimit("the simulation was stopped".into())),
            false => Ok(()),
        };
        thread::scope(|scope| {
            let hire = |_| {
                let referee = referee.clone();
                let job = move || self.play_batches(referee, &mut { obey_stop });
                // If the system has no thread to spare, the others do its share.
                thread::Builder::new().spawn_scoped(scope, job).ok()
            };
            let helpers: Vec<_> = (1..batches.min(threads as u64)).filter_map(hire).collect();
            let own = self.play_batches(referee, &mut || budget.tick());
            let mut total = own.inspect_err(|_| stop.store(true, Relaxed))?;
            for helper in helpers {
                total.add(&helper.join().expect("playing a game does not panic")?);
            }
            Ok(total)
        })
    }

    fn play_batches(
        &self,
        mut referee: impl Referee,
        tick: &mut impl FnMut() -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::new(self.game.players().len());
        let cells = referee.empty_cells();
        let mut deck = cells.clone();
        loop {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let left = (self.games).saturating_sub(batch.saturating_mul(self.batch_size));
            if left == 0 {
                return Ok(tally);
            }
            tick()?;
            // Mixed once more, so that neighbouring batches start far apart.
            let mut rng = Rng::with_seed(Rng::with_seed(self.seed ^ batch).u64(..));
            deck.copy_from_slice(&cells);
            for _ in 0..left.min(self.batch_size) {
                tally.record(self.play_one(&mut referee, &mut deck, &mut rng, tick)?, 1);
            }
        }
    }

    /// Deals cells from `deck` with a Fisher-Yates shuffle that stops at the first win.
    #[inline]
    fn play_one<R: Referee>(
        &self,
        referee: &mut R,
        deck: &mut [R::Cell],
        rng: &mut Rng,
        tick: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<usize>> {
        let (mut seat, players) = (self.game.current_seat(), self.game.players().len());
        referee.restart()?;
        for left in (1..=deck.len()).rev() {
            deck.swap(rng.u32(..left as u32) as usize, left - 1);
            if referee.wins(deck[left - 1], seat, tick)? {
                return Ok(Some(seat));
            }
            seat = if seat + 1 == players { 0 } else { seat + 1 };
        }
        Ok(None)
    }
}
