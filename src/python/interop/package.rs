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

/// What can be passed as a call's arguments.
pub trait Arguments<'py>: IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr> {}
impl<'py, T: IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>> Arguments<'py> for T {}

/// Calls one of them.
pub fn call<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl Arguments<'py>,
) -> PyResult<Object<'py>> {
    shutdown::call(&get(py, name)?, &arguments.into_pyobject(py)?)
}

/// One of them that is called often, and so is looked up only once.
pub struct Callback(&'static str, PyOnceLock<Py<PyAny>>);

impl Callback {
    pub const fn new(name: &'static str) -> Self {
        Self(name, PyOnceLock::new())
    }

    pub fn call<'py>(
        &self,
        py: Python<'py>,
        arguments: impl Arguments<'py>,
    ) -> PyResult<Object<'py>> {
        let function = self
            .1
            .get_or_try_init(py, || get(py, self.0).map(Bound::unbind))?;
        shutdown::call(function.bind(py), &arguments.into_pyobject(py)?)
    }
}

/// `object.name(*arguments)`.
pub fn call_method<'py>(
    object: &Object<'py>,
    name: impl IntoPyObject<'py>,
    arguments: impl Arguments<'py>,
) -> PyResult<Object<'py>> {
    static GETATTR: Callback = Callback::new("getattr");
    let method = GETATTR.call(object.py(), (object, name))?;
    shutdown::call(&method, &arguments.into_pyobject(object.py())?)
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
    static MOVE: Callback = Callback::new("Move");
    MOVE.call(py, (cell.row, cell.col, PyPiece::wrap(py, piece)?))
}
