//! Placement strategies on the Rust side.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::user_rule::UserRule;
use crate::python::Object;
use crate::python::board::{self, read_move};
use crate::{GravityPlacement, PlacementStrategy, Turn, UltimatePlacement};

/// The native form of a PlacementStrategy. Like a `Rule`, it alone reports a user's object to the
/// garbage collector.
#[pyclass(name = "Placement", module = "noughts._core", frozen)]
pub struct PyPlacement {
    pub placement: Arc<dyn PlacementStrategy>,
    user_rule: Option<Arc<UserRule>>,
}

impl PyPlacement {
    fn native(placement: impl PlacementStrategy) -> Self {
        Self {
            placement: Arc::new(placement),
            user_rule: None,
        }
    }
}

#[pymethods]
impl PyPlacement {
    #[staticmethod]
    fn gravity() -> Self {
        Self::native(GravityPlacement)
    }

    #[staticmethod]
    fn ultimate() -> Self {
        Self::native(UltimatePlacement)
    }

    #[staticmethod]
    fn user(placement: Object) -> PyResult<Self> {
        let placement = Arc::new(UserRule::new(placement)?);
        Ok(Self {
            user_rule: Some(Arc::clone(&placement)),
            placement,
        })
    }

    fn allows(&self, board: &Object, r#move: &Object, last: Option<&Object>) -> PyResult<bool> {
        let board = &board::read(board)?;
        let next = read_move(board, r#move, "move")?;
        let last = last
            .map(|last| read_move(board, last, "last"))
            .transpose()?;
        let turn = Turn {
            board,
            piece: &next.piece,
            last_cell: last.map(|last| last.cell),
        };
        Ok(!board.is_taken(next.cell) && self.placement.allows(&turn, next.cell)?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.user_rule.as_ref().map(|rule| &rule.object))
    }
}
