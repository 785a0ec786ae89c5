//! `Batch.search` and `Batch.solve`. Each works on copies of the games, with the batch unlocked.

use std::time::Duration;

use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::PyBatch;
use super::arrays::read_estimates;
use crate::Error;
use crate::python::Object;
use crate::python::interop::arrays::array;
use crate::python::interop::{arguments, package, shutdown};
use crate::python::search::{duration, interruptible};
use crate::search::{self, Allowance, Estimates, Guidance};

/// Far beyond any use, and small enough that no score overflows.
const MOST_EXPLORATION: f64 = 1e6;

fn read_number(value: &Object, name: &str, most: f64) -> PyResult<f64> {
    let read = package::call(value.py(), "check_number", (name, value, most))?;
    read.extract()
}

fn read_exploration(value: &Object) -> PyResult<f64> {
    read_number(value, "exploration", MOST_EXPLORATION)
}

fn read_noise(value: &Object) -> PyResult<f64> {
    read_number(value, "noise", 1.0)
}

fn read_time_limit(value: &Object) -> PyResult<f64> {
    package::call(value.py(), "check_time_limit", (value,))?.extract()
}

#[pymethods]
impl PyBatch {
    /// Run AlphaZero's tree search from every game of two players, and return (visits, values).
    ///
    /// `evaluate(observations, action_masks)` is your network. It is called once for the roots and
    /// at most once a simulation, always with a row for each game. It returns (priors, values):
    /// weights of 0 or more for the actions, which the search masks and scales, and values from -1
    /// to 1 for the player to move.
    ///
    /// `visits` is float32 (size, action_count), each row summing to 1, and `values` is float32
    /// (size,), for the player to move. `exploration` weighs the priors against the results, and
    /// `noise` is the share of Dirichlet noise in the priors at the roots. No game moves.
    ///
    /// >>> import numpy as np
    /// >>> from noughts import Board, Game
    /// >>> from noughts.env import Batch
    /// >>> def clueless(observations, action_masks):
    /// ...     return action_masks, np.zeros(len(observations))
    /// >>> visits, values = Batch(Game(Board.parse("XX./OO./...")), 1).search(clueless, 50)
    /// >>> int(visits[0].argmax())
    /// 2
    #[pyo3(signature = (evaluate, simulations, *, exploration=1.25, noise=0.0, seed=None))]
    fn search<'py>(
        &self,
        evaluate: &Object<'py>,
        simulations: &Object,
        #[pyo3(from_py_with = read_exploration)] exploration: f64,
        #[pyo3(from_py_with = read_noise)] noise: f64,
        seed: Option<&Object<'py>>,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        let py = evaluate.py();
        if !evaluate.is_callable() {
            let expected = "a function of observations and action masks";
            return Err(arguments::wrong_type("evaluate", expected, evaluate));
        }
        let simulations = arguments::within(simulations, crate::limits::SIMULATIONS)?;
        let seed = package::call(py, "check_seed", (seed,))?;
        self.of_start(|game| search::check_guided_search(game, self.size, simulations))?;
        let (games, masks) = {
            let batch = self.lock(py)?;
            (batch.games()?, batch.action_masks().to_vec())
        };
        let (observed, by_action) = (self.observations_shape(), self.masks_shape());
        let draw_noise = || -> PyResult<_> {
            let weights = package::call(py, "root_noise", (array(py, by_action, &masks)?, seed))?;
            Ok((noise as f32, weights.cast::<PyArray2<f64>>()?.to_vec()?))
        };
        let guidance = Guidance {
            simulations,
            exploration: exploration as f32,
            noise: (noise > 0.0).then(draw_noise).transpose()?,
        };
        let evaluate = evaluate.as_unbound();
        let mut ask = |observations: &[i8], masks: &[i8], estimates: &mut Estimates| {
            let asked = Python::try_attach(|py| {
                let arrays = (
                    array(py, observed, observations)?,
                    array(py, by_action, masks)?,
                );
                let answer = shutdown::call(evaluate.bind(py), &arrays.into_pyobject(py)?)?;
                read_estimates(&answer, estimates)
            });
            Ok(asked.ok_or_else(|| Error::SearchLimit("Python is shutting down".into()))??)
        };
        let found = interruptible(py, self.is_pure, Duration::MAX, None, |deadline| {
            search::guided_search(&games, &guidance, &mut ask, deadline)
        })?;
        Ok((
            array(py, by_action, &found.shares)?,
            array(py, self.size, &found.values)?,
        ))
    }

    /// Find who wins after each action under perfect play, in every game of two players.
    ///
    /// It returns float32 (size, action_count): 1 if the action wins for the player to move, 0 if
    /// it draws, -1 if it loses, and -inf if it is illegal. `time_limit` is in seconds for each
    /// game. One that runs out, or is too large to search, has a row of nan. No game moves.
    ///
    /// >>> from noughts import Board, Game
    /// >>> from noughts.env import Batch
    /// >>> Batch(Game(Board.parse("XX./OO./...")), 1).solve()[0].tolist()
    /// [-inf, -inf, 1.0, -inf, -inf, 0.0, -1.0, -1.0, -1.0]
    #[pyo3(signature = (*, time_limit=60.0))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = read_time_limit)] time_limit: f64,
    ) -> PyResult<Object<'py>> {
        let (games, allowance) = (
            self.lock(py)?.games()?,
            Allowance::Time(duration(time_limit)),
        );
        let labels = interruptible(py, self.is_pure, Duration::MAX, None, |deadline| {
            search::solve_moves(&games, allowance, deadline)
        })?;
        array(py, self.masks_shape(), &labels)
    }
}
