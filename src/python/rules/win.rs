//! Win strategies on the Rust side.

use std::any::Any;
use std::sync::{Arc, PoisonError, RwLock};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use super::user_rule::UserRule;
use crate::python::Object;
use crate::python::board::{self, read_move};
use crate::python::interop::arguments::{self, flag, shown};
use crate::{AnyWinStrategy, Board, Cell, CubeWinStrategy, Error, LineWinStrategy, Move};
use crate::{PatternWinStrategy, Result, Shapes, Size, UltimateWinStrategy, WinStrategy, limits};

/// The rule of a user's subclass, whose `k` may be assigned while games are using it.
struct Adjustable(RwLock<Arc<dyn WinStrategy>>);

impl Adjustable {
    fn now(&self) -> Arc<dyn WinStrategy> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }
}

impl WinStrategy for Adjustable {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        self.now().check_win(board, last)
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        self.now().winning_cells(board, last)
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        self.now().check_fits(size)
    }

    fn shapes(&self, size: Size) -> Option<Shapes> {
        self.now().shapes(size)
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self, size: Size) -> String {
        self.now().in_words(size)
    }
}

/// The native form of a WinStrategy.
///
/// The garbage collector must hear of each reference to a user's rule exactly once. So this
/// object reports it, and every game that shares the rule holds this object.
#[pyclass(name = "Rule", module = "noughts._core", frozen)]
pub struct PyRule {
    pub rule: Arc<dyn WinStrategy>,
    user_rule: Option<Arc<UserRule>>,
    parts: Vec<Py<Self>>,
    pattern_cells: usize,
}

impl PyRule {
    fn native(rule: impl WinStrategy) -> Self {
        Self {
            rule: Arc::new(rule),
            user_rule: None,
            parts: Vec::new(),
            pattern_cells: 0,
        }
    }
}

fn read_pattern(pattern: Object) -> PyResult<Vec<Cell>> {
    let cells = arguments::iterate(&pattern, "a pattern", "a collection of (row, col) cells")?;
    arguments::collect(cells, limits::PATTERN, |cell| {
        let [row, col] = arguments::unpack(
            &cell,
            "a cell of a pattern",
            "(row, col), as in [[(0, 0), (0, 1)]]",
        )?;
        let on_some_board = |index: &usize| *index < limits::SIDE.max;
        let row = arguments::integer(&row, "row")?.filter(on_some_board);
        let col = arguments::integer(&col, "col")?.filter(on_some_board);
        let off = || {
            let (cell, last) = (shown(&cell), limits::SIDE.max - 1);
            format!(
                "the pattern cell {cell} is off every board: rows and columns go from 0 to {last}"
            )
        };
        let (row, col) = row.zip(col).ok_or_else(|| Error::Invalid(off()))?;
        Ok(Cell::new(row, col))
    })
}

#[pymethods]
impl PyRule {
    #[staticmethod]
    fn line(kind: &str, k: Option<&Object>, exact: &Object, wrap: &Object) -> PyResult<Self> {
        let k = k.map(|k| arguments::within(k, limits::K)).transpose()?;
        let rule = match kind {
            "standard" => LineWinStrategy::standard(k),
            "row" => LineWinStrategy::rows(k),
            "column" => LineWinStrategy::columns(k),
            "rowcol" => LineWinStrategy::rows_and_columns(k),
            "diagonal" => LineWinStrategy::diagonals(k),
            _ => Err(Error::Invalid(format!(
                "there is no line rule called {kind:?}"
            ))),
        };
        Ok(Self::native(
            rule?
                .exact(flag(exact, "exact")?)
                .wrapping(flag(wrap, "wrap")?),
        ))
    }

    /// This built-in rule in a form that `adjust` can change.
    fn adjustable(&self) -> Self {
        Self::native(Adjustable(RwLock::new(Arc::clone(&self.rule))))
    }

    /// Turns an adjustable rule into the built-in `other`.
    fn adjust(&self, other: &Self) {
        if let Some(Adjustable(rule)) = (&*self.rule as &dyn Any).downcast_ref() {
            *rule.write().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&other.rule);
        }
    }

    #[staticmethod]
    fn cube(n: &Object) -> PyResult<Self> {
        let n = arguments::within(n, limits::CUBE)?;
        Ok(Self::native(CubeWinStrategy::new(n)?))
    }

    #[staticmethod]
    fn ultimate() -> Self {
        Self::native(UltimateWinStrategy)
    }

    /// The rule, and its patterns as sorted tuples.
    #[staticmethod]
    fn pattern<'py>(cell_sets: &Object<'py>) -> PyResult<(Self, Vec<Bound<'py, PyTuple>>)> {
        let (py, mut cells) = (cell_sets.py(), 0);
        let patterns = arguments::iterate(cell_sets, "cell_sets", "a collection of patterns")?;
        let patterns = arguments::collect(patterns, limits::ALL_PATTERNS, |pattern| {
            py.check_signals()?;
            let pattern = read_pattern(pattern)?;
            cells = limits::ALL_PATTERNS.check(cells + limits::PATTERN.check(pattern.len())?)?;
            Ok(pattern)
        })?;
        let rule = PatternWinStrategy::new(patterns)?;
        let sorted = (rule.patterns().iter()).map(|cells| arguments::cell_tuple(py, cells));
        let sorted = sorted.collect::<PyResult<_>>()?;
        Ok((
            Self {
                pattern_cells: cells,
                ..Self::native(rule)
            },
            sorted,
        ))
    }

    #[staticmethod]
    fn any_of(parts: Vec<Py<Self>>) -> PyResult<Self> {
        let rules = parts.iter().map(|part| Arc::clone(&part.get().rule));
        let joined = Self::native(AnyWinStrategy::new(rules.collect())?);
        let pattern_cells = parts.iter().map(|part| part.get().pattern_cells).sum();
        limits::ALL_PATTERNS.check(pattern_cells)?;
        Ok(Self {
            parts,
            pattern_cells,
            ..joined
        })
    }

    #[staticmethod]
    fn user(strategy: Object) -> PyResult<Self> {
        let rule = Arc::new(UserRule::new(strategy)?);
        Ok(Self {
            user_rule: Some(Arc::clone(&rule)),
            rule,
            parts: Vec::new(),
            pattern_cells: 0,
        })
    }

    fn check_win(&self, board: &Object, r#move: &Object) -> PyResult<bool> {
        let board = board::read(board)?;
        let last = read_move(&board, r#move, "move")?;
        Ok(board.move_at(last.cell) == Some(last) && self.rule.check_win(&board, last)?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> std::result::Result<(), PyTraverseError> {
        visit.call(self.user_rule.as_ref().map(|rule| &rule.object))?;
        self.parts.iter().try_for_each(|part| visit.call(part))
    }
}
