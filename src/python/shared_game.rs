//! A game that user code and other threads can reach while a move is being made.
//!
//! No Python code ever runs with the lock held, so it cannot deadlock.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::{Cell, Error, Game, Result, Status, WinStrategy};

/// How long one thread waits for another's rule, which may in turn be waiting for it.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct SharedGame(Mutex<State>);

struct State {
    game: Game,
    /// Which thread last asked a Python rule for a verdict, and when.
    judge: Option<(ThreadId, Instant)>,
}

impl SharedGame {
    pub fn new(game: Game) -> Self {
        Self(Mutex::new(State { game, judge: None }))
    }

    /// `query` must not call Python.
    #[inline]
    pub fn read<T>(&self, query: impl FnOnce(&Game) -> T) -> T {
        query(&self.lock().game)
    }

    /// `change` must not call Python.
    #[inline]
    pub fn try_change<T>(&self, change: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        change(&mut self.lock().game)
    }

    /// Like `try_change`, but waits for a rule that another thread is running.
    pub fn change<T>(
        &self,
        py: Python<'_>,
        change: impl Fn(&mut Game) -> Result<T>,
    ) -> PyResult<T> {
        loop {
            match self.try_change(&change) {
                Err(Error::MoveInProgress) => self.wait_for_verdict(py)?,
                outcome => return Ok(outcome?),
            }
        }
    }

    /// Plays under a Python rule: place the move, let go of the game, ask, then keep or roll back.
    pub fn play_in_stages(
        &self,
        py: Python<'_>,
        cell: Cell,
        rule: &dyn WinStrategy,
    ) -> PyResult<Status> {
        let (last, board) =
            self.change(py, |game| Ok((game.place(cell)?, game.board().clone())))?;
        self.lock().judge = Some((thread::current().id(), Instant::now()));
        let verdict = rule.check_win(&board, last);
        // A snapshot that lived on would make a rollback copy the board.
        drop(board);
        Ok(self.try_change(|game| game.conclude(verdict))?)
    }

    #[cold]
    fn wait_for_verdict(&self, py: Python<'_>) -> PyResult<()> {
        let judge = self.lock().judge;
        let is_hopeless = |(judge, since): (ThreadId, Instant)| {
            judge == thread::current().id() || since.elapsed() > PATIENCE
        };
        if judge.is_some_and(is_hopeless) {
            return Err(Error::MoveInProgress.into());
        }
        py.detach(|| thread::sleep(Duration::from_micros(200)));
        py.check_signals()
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
