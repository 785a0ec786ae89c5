//! The binding's one door into the Python half of the package: `noughts/_callbacks.py` lists all
//! that lies behind it.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::shutdown;
use crate::python::Object;
use crate::python::board::piece::PyPiece;
use crate::{Move, Status};

/// One of the names that `_callbacks` lists.
pub fn get<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let import = || py.import("noughts._callbacks").map(Bound::unbind);
    MODULE.get_or_try_init(py, import)?.bind(py).getattr(name)
}

/// Calls one of them.
pub fn call<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Object<'py>> {
    shutdown::call(&get(py, name)?, &arguments.into_pyobject(py)?)
}

static STATUSES: PyOnceLock<[Py<PyAny>; 3]> = PyOnceLock::new();

/// A member of `noughts.Status`, once `status` has looked them up.
#[inline]
pub fn loaded_statuses(py: Python<'_>) -> Option<&'static [Py<PyAny>; 3]> {
    STATUSES.get(py)
}

/// A member of `noughts.Status`.
pub fn status(py: Python<'_>, status: Status) -> PyResult<Object<'_>> {
    let members = STATUSES.get_or_try_init(py, || -> PyResult<_> {
        let class = get(py, "Status")?;
        let member = |name| class.getattr(name).map(Bound::unbind);
        Ok([member("ONGOING")?, member("WON")?, member("DRAW")?])
    })?;
    Ok(members[status as usize].bind(py).clone())
}

/// A `noughts.Move`.
pub fn move_tuple(py: Python<'_>, Move { cell, piece }: Move) -> PyResult<Object<'_>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let class = CLASS.get_or_try_init(py, || get(py, "Move").map(Bound::unbind))?;
    let fields = (cell.row, cell.col, PyPiece::wrap(py, piece)?);
    shutdown::call(class.bind(py), &fields.into_pyobject(py)?)
}
