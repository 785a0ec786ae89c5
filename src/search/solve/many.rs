//! Who wins after each move of many games, on all cores and with one table.
//!
//! Each thread takes the next game. When none is left it takes moves from the games in hand, and
//! when none of those is left, its core goes to any prover that can use it.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::results::Solver;
use super::{check_solvable, race, seat_of, solve};
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::{Prover, Provers};
use crate::search::base::{Crew, Deadline};
use crate::search::classify::Class;
use crate::search::specialists::gravity;
use crate::{Cell, Error, Game, Result};

/// The table gets no larger than this for each second of a game's limit, since the game in hand
/// has to wait while it grows.
const TABLE_BYTES_PER_SECOND: f64 = 2e8;
/// How often a thread that is only waiting for the others listens for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(20);

/// What one game may take.
#[derive(Clone, Copy, Debug)]
pub enum Allowance {
    /// This long, on all cores.
    Time(Duration),
    /// This many steps on one core, so that the same games run out on every run and machine.
    Steps(u64),
}

/// For each of `games` and each action: 1 if it wins for the player to move under perfect play, 0
/// if it draws, −1 if it loses, and −∞ if it is illegal. The games are under the same rules.
///
/// A game that runs out of its `allowance`, or is too large to search, has NaN for every action.
pub fn solve_moves(
    games: &[Game],
    allowance: Allowance,
    deadline: &mut Deadline,
) -> Result<Vec<f32>> {
    games.iter().try_for_each(check_solvable)?;
    let Some(first) = games.first() else {
        return Ok(Vec::new());
    };
    let (limit, steps, crew) = match allowance {
        Allowance::Time(limit) => (limit, u64::MAX, Crew::new()),
        Allowance::Steps(steps) => (Duration::MAX, steps, Crew::alone()),
    };
    let (class, crew) = (Class::of(first), Arc::new(crew));
    let table =
        &mut gravity::Table::within((limit.as_secs_f64() * TABLE_BYTES_PER_SECOND) as usize);
    let actions = first.action_count();
    let illegal = |_| AtomicU32::new(f32::NEG_INFINITY.to_bits());
    let work = Work {
        provers: class.provers(first, table, Arc::clone(&crew), deadline)?,
        class,
        limit,
        steps,
        jobs: games.iter().map(Job::new).collect(),
        next_job: AtomicUsize::new(0),
        labels: (0..games.len() * actions).map(illegal).collect(),
    };
    work.share(&crew, deadline)?;
    let rows = work.labels.chunks_exact(actions).zip(&work.jobs);
    let labels = rows.flat_map(|(row, job)| {
        row.iter().map(|label| match job.has_failed.load(Relaxed) {
            true => f32::NAN,
            false => f32::from_bits(label.load(Relaxed)),
        })
    });
    Ok(labels.collect())
}

struct Job<'a> {
    game: &'a Game,
    started: OnceLock<Instant>,
    next_move: AtomicUsize,
    /// Whether every move has been taken by some thread.
    is_dealt: AtomicBool,
    has_failed: AtomicBool,
}

impl<'a> Job<'a> {
    fn new(game: &'a Game) -> Self {
        Self {
            game,
            started: OnceLock::new(),
            next_move: AtomicUsize::new(0),
            is_dealt: AtomicBool::new(false),
            has_failed: AtomicBool::new(false),
        }
    }
}

struct Work<'a> {
    class: Class,
    provers: Option<Provers>,
    limit: Duration,
    steps: u64,
    jobs: Vec<Job<'a>>,
    next_job: AtomicUsize,
    /// The bits of each `f32`.
    labels: Vec<AtomicU32>,
}

impl Work<'_> {
    fn share(&self, crew: &Crew, deadline: &mut Deadline) -> Result<()> {
        let stop = &AtomicBool::new(false);
        let obey_stop = move || match stop.load(Relaxed) {
            true => Err(Error::SearchLimit("the search was stopped".into())),
            false => Ok(()),
        };
        thread::scope(|scope| {
            let (sender, endings) = mpsc::channel();
            let hire = || {
                let sender = sender.clone();
                crew.hire(scope, move || {
                    drop(sender.send(self.run(&mut { obey_stop })))
                })
            };
            // A user's rule may keep state or hold a lock, so it is only ever asked from this thread.
            while self.jobs[0].game.rules().is_pure() && hire().is_some() {}
            drop(sender);
            let mut outcome = self.run(&mut || deadline.check());
            crew.leave();
            while outcome.is_ok() {
                outcome = match endings.recv_timeout(PATIENCE) {
                    Ok(ending) => ending,
                    Err(mpsc::RecvTimeoutError::Timeout) => deadline.check(),
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                };
            }
            stop.store(true, Relaxed);
            outcome
        })
    }

    /// One thread's share. An error from `check` ends it.
    fn run(&self, check: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let fresh = std::iter::repeat_with(|| self.next_job.fetch_add(1, Relaxed));
        let fresh = fresh.take_while(|&number| number < self.jobs.len());
        for number in fresh.chain(0..self.jobs.len()) {
            let job = &self.jobs[number];
            if job.is_dealt.load(Relaxed) {
                continue;
            }
            let left = (self.limit).saturating_sub(job.started.get_or_init(Instant::now).elapsed());
            let outcome = {
                let deadline = &mut Deadline::interruptible(left, |_| check());
                deadline.limit_steps(self.steps);
                self.label(number, deadline)
            };
            job.is_dealt.store(true, Relaxed);
            match outcome {
                Err(Error::SearchLimit(_)) => job.has_failed.store(true, Relaxed),
                other => other?,
            }
            check()?;
        }
        Ok(())
    }

    /// Labels those moves of one game that no other thread takes.
    fn label(&self, number: usize, deadline: &mut Deadline) -> Result<()> {
        let job @ &Job { game, .. } = &self.jobs[number];
        let mut prover = match &self.provers {
            Some(provers) => Some(provers(game)?),
            None => (self.class).prover(game, &mut gravity::Table::default(), deadline)?,
        };
        let (moves, row) = (game.legal_moves()?, number * game.action_count());
        while !job.has_failed.load(Relaxed)
            && let Some(&cell) = moves.get(job.next_move.fetch_add(1, Relaxed))
        {
            let winner = match prover.as_deref_mut() {
                Some(prover) => self.winner_after(game, cell, prover, deadline)?,
                None => winner_unaided(game, cell, deadline)?,
            };
            let label: f32 = match winner {
                Some(seat) if seat == game.current_seat() => 1.0,
                Some(_) => -1.0,
                None => 0.0,
            };
            self.labels[row + game.action_of(cell)].store(label.to_bits(), Relaxed);
        }
        Ok(())
    }

    /// Who wins after `cell`, by the `prover` of `game`.
    fn winner_after(
        &self,
        game: &Game,
        cell: Cell,
        prover: &mut dyn Prover,
        deadline: &mut Deadline,
    ) -> Result<Option<usize>> {
        let numbering = prover.numbering();
        let opening = numbering
            .number(cell)
            .map_or(CellSet::EMPTY, CellSet::single);
        let mut searches = Vec::new();
        if (self.class).wants_threats(numbering.cells().len().min(game.board().unfilled())) {
            let next = after(game, cell, deadline)?;
            if next.ending().is_none() {
                searches = self.class.threat_searches(&next, deadline)?;
            }
        }
        let full = |deadline: &mut Deadline| {
            let prover = &mut *prover;
            let outcome = Solver { prover, deadline }.outcome(Some(opening))?;
            Ok(outcome.winner.map(|side| seat_of(game, side)))
        };
        race(searches, |proof| proof.winner, full, deadline)
    }
}

/// Who wins after `cell` in a game that is too large for any prover, as threats may still show.
fn winner_unaided(game: &Game, cell: Cell, deadline: &mut Deadline) -> Result<Option<usize>> {
    let next = after(game, cell, deadline)?;
    match next.ending() {
        Some(_) => Ok(next.winner()),
        None => Ok(solve(&next, deadline)?.winner),
    }
}

fn after(game: &Game, cell: Cell, deadline: &mut Deadline) -> Result<Game> {
    deadline.check()?;
    let mut next = game.clone();
    next.make_move(cell)?;
    Ok(next)
}
