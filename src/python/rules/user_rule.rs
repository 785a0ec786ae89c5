//! The adapter that makes a Python object one more `WinStrategy` or `PlacementStrategy`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::python::Object;
use crate::python::board::PyBoard;
use crate::python::interop::package::{self, Arguments};
use crate::{Board, Cell, Move, PlacementStrategy, Result, Size, Turn, WinStrategy};

pub struct UserRule {
    pub object: Py<PyAny>,
    name: String,
}

impl UserRule {
    pub fn new(object: Object) -> PyResult<Self> {
        const LONGEST: usize = 32;
        let name = object.get_type().name()?;
        let name = name.to_string_lossy().chars().take(LONGEST).collect();
        let object = object.unbind();
        Ok(Self { object, name })
    }

    fn ask<'py>(
        &self,
        method: &Bound<'py, PyString>,
        arguments: impl Arguments<'py>,
    ) -> PyResult<bool> {
        let py = method.py();
        let answer = package::call_method(self.object.bind(py), method, arguments)?;
        if answer.is_instance_of::<PyBool>() || answer.is_none() {
            return answer.is_truthy();
        }
        package::call(py, "read_answer", (&self.object, method, answer))?.extract()
    }
}

impl WinStrategy for UserRule {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        Ok(Python::attach(|py| {
            let board = PyBoard::snapshot(board.clone());
            let arguments = (board, package::move_tuple(py, last)?);
            self.ask(intern!(py, "check_win"), arguments)
        })?)
    }

    fn in_words(&self, _size: Size) -> String {
        self.name.clone()
    }
}

impl PlacementStrategy for UserRule {
    fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
        Ok(Python::attach(|py| {
            let (board, piece) = (PyBoard::snapshot(turn.board.clone()), *turn.piece);
            let next = package::move_tuple(py, Move { cell, piece })?;
            let last = turn.last().map(|last| package::move_tuple(py, last));
            let arguments = (board, next, last.transpose()?);
            self.ask(intern!(py, "allows"), arguments)
        })?)
    }

    fn in_words(&self) -> String {
        format!("{} says which cells may be played", self.name)
    }
}
