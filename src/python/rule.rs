//! Win strategies on the Rust side: the built-in ones, and an adapter for those written in Python.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};
use pyo3::{PyTraverseError, PyVisit, intern};

use super::arguments::{self, Object, shown};
use super::board::{PyBoard, cell_on};
use super::package;
use super::piece::PyPiece;
use crate::{AnyWinStrategy, Board, Cell, Error, LineWinStrategy, Move, PatternWinStrategy};
use crate::{Result, WinStrategy, limits};

/// Makes a Python object with a `check_win` method one more `WinStrategy`.
struct UserRule(Py<PyAny>);

impl WinStrategy for UserRule {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        Ok(Python::attach(|py| {
            let arguments = (
                PyBoard::snapshot(board.clone()),
                package::move_tuple(py, last)?,
            );
            let rule = self.0.bind(py);
            read_verdict(&rule.call_method1(intern!(py, "check_win"), arguments)?)
        })?)
    }
}

/// Truth as Python sees it, except that what is true whatever it holds, such as a generator with
/// its `all` forgotten, is refused: it would win every game on the first move.
fn read_verdict(verdict: &Object) -> PyResult<bool> {
    let py = verdict.py();
    let is_meaningful = verdict.is_instance_of::<PyBool>()
        || verdict.is_none()
        || verdict.is_instance_of::<PyPiece>()
        || verdict.hasattr(intern!(py, "__bool__"))?
        || verdict.hasattr(intern!(py, "__len__"))? && !verdict.is_instance_of::<PyTuple>();
    if !is_meaningful {
        return Err(arguments::wrong_type(
            "what check_win returns",
            "True or False",
            verdict,
        ));
    }
    verdict.is_truthy()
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
    /// The native form of a `noughts.WinStrategy`.
    pub fn compile(strategy: &Object) -> PyResult<Py<Self>> {
        let rule = package::call(strategy.py(), "noughts._rules", "compile_rule", (strategy,))?;
        Ok(rule.cast_into::<Self>()?.unbind())
    }

    pub fn calls_python(&self) -> bool {
        self.user_rule.is_some() || self.parts.iter().any(|part| part.get().calls_python())
    }

    fn native(rule: impl WinStrategy + 'static) -> Self {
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
    fn line(kind: &str, k: Option<&Object>) -> PyResult<Self> {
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
        Ok(Self::native(rule?))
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
    fn user(strategy: Py<PyAny>) -> Self {
        let rule = Arc::new(UserRule(strategy));
        Self {
            user_rule: Some(Arc::clone(&rule)),
            rule,
            parts: Vec::new(),
            pattern_cells: 0,
        }
    }

    fn check_win(&self, board: &Object, r#move: &Object) -> PyResult<bool> {
        let not_a_board = |_| arguments::wrong_type("board", "a Board", board);
        let board = board.cast::<PyBoard>().map_err(not_a_board)?;
        let [row, col, piece] = arguments::unpack(r#move, "move", "(row, col, piece)")?;
        let (cell, piece) = (cell_on(board, &row, &col)?, PyPiece::read(&piece)?);
        let board = board.try_borrow()?.board.clone();
        if board.get_piece(cell) != Some(piece) {
            return Ok(false);
        }
        Ok(self.rule.check_win(&board, Move { cell, piece })?)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> std::result::Result<(), PyTraverseError> {
        visit.call(self.user_rule.as_ref().map(|rule| &rule.0))?;
        self.parts.iter().try_for_each(|part| visit.call(part))
    }
}
