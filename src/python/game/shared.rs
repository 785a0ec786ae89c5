//! A game that user code and other threads can reach while a move is being made.
//!
//! No Python code ever runs with the lock held, so it cannot deadlock. It is taken only by the
//! thread that holds the GIL, so nothing ever waits for it, and the cheapest kind of lock will do.

use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use spin::mutex::{SpinMutex, SpinMutexGuard};

use crate::{Cell, Game, Result, Status, Turn};

/// How long one thread waits for another's rule, which may in turn be waiting for it.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct SharedGame(SpinMutex<State>);

struct State {
    game: Game,
    /// Which thread is asking Python rules about a move, and since when.
    judge: Option<(ThreadId, Instant)>,
    /// That move is on the board, and the turn has passed on, but it may yet be taken back.
    is_awaiting_verdict: bool,
}

impl SharedGame {
    pub fn new(game: Game) -> Self {
        Self(SpinMutex::new(State {
            game,
            judge: None,
            is_awaiting_verdict: false,
        }))
    }

    /// `query` must not call Python.
    #[inline]
    pub fn read<T>(&self, query: impl FnOnce(&Game) -> T) -> T {
        query(&self.lock().game)
    }

    /// Like `read`, for a query that asks the placement, and so may call Python.
    #[inline]
    pub fn ask<T>(&self, query: impl FnOnce(&Game) -> T) -> T {
        let state = self.lock();
        if (state.game.rules().placement.as_ref()).is_none_or(|rule| rule.is_pure()) {
            return query(&state.game);
        }
        drop(state);
        query(&self.settled())
    }

    /// A copy without any move that is still being judged.
    pub fn settled(&self) -> Game {
        let state = self.lock();
        let mut copy = state.game.clone();
        if state.is_awaiting_verdict {
            copy.undo().expect("the move is on the board");
        }
        copy
    }

    /// The seat to move, whose turn lasts until its move has been judged.
    pub fn current_seat(&self) -> usize {
        let state = self.lock();
        let mover = state
            .is_awaiting_verdict
            .then(|| state.game.turn_order().last());
        mover.flatten().unwrap_or(state.game.current_seat())
    }

    /// Changes a game whose rules are pure, so that no move can be awaiting its verdict.
    #[inline]
    pub fn change_pure<T>(&self, change: impl FnOnce(&mut Game) -> T) -> T {
        change(&mut self.lock().game)
    }

    /// Changes the game once no rule is judging a move. `change` must not call Python.
    pub fn change<T>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Game) -> Result<T>,
    ) -> PyResult<T> {
        Ok(change(&mut self.lock_when_settled(py)?.game)?)
    }

    /// Plays the cell that `choose` picks, which must not call Python. It does what `Game::make_move`
    /// does, but lets go of the game while Python rules run.
    pub fn play(
        &self,
        py: Python<'_>,
        choose: impl FnOnce(&Game) -> Result<Cell>,
    ) -> PyResult<Status> {
        let mut state = self.lock_when_settled(py)?;
        let cell = choose(&state.game)?;
        if state.game.rules().is_pure() {
            return Ok(state.game.make_move(cell)?);
        }
        state.game.check_playable(cell)?;
        state.judge = Some((thread::current().id(), Instant::now()));
        let (rules, board) = (state.game.rules().clone(), state.game.board().clone());
        let (piece, last_cell) = (*state.game.turn().piece, state.game.turn().last_cell);
        drop(state);

        let allowed = rules.check_move(
            &Turn {
                board: &board,
                piece: &piece,
                last_cell,
            },
            cell,
        );
        // A snapshot that lived on would make the move copy the board.
        drop(board);
        let ending = allowed.and_then(|()| {
            let mut state = self.lock();
            let made = state.game.record(cell, None)?;
            state.is_awaiting_verdict = true;
            let (board, next_piece) = (state.game.board().clone(), *state.game.turn().piece);
            drop(state);
            rules.judge(&board, made, &next_piece)
        });

        let mut state = self.lock();
        state.judge = None;
        if std::mem::take(&mut state.is_awaiting_verdict) {
            state.game.undo()?;
        }
        state.game.record(cell, ending?)?;
        Ok(state.game.status())
    }

    fn lock_when_settled(&self, py: Python<'_>) -> PyResult<SpinMutexGuard<'_, State>> {
        loop {
            let state = self.lock();
            let Some((judge, since)) = state.judge else {
                return Ok(state);
            };
            drop(state);
            if judge == thread::current().id() || since.elapsed() > PATIENCE {
                return Err(PyRuntimeError::new_err(
                    "the game cannot change while its rule is judging a move: \
                     a rule may read the game, but not move, undo or reset it",
                ));
            }
            py.detach(|| thread::sleep(Duration::from_micros(200)));
            py.check_signals()?;
        }
    }

    #[inline]
    fn lock(&self) -> SpinMutexGuard<'_, State> {
        self.0.lock()
    }
}
