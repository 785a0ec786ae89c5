//! The binding's calls into the Python half of the package, for the jobs that are naturally Python.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::arguments::Object;
use super::piece::PyPiece;
use crate::{Move, Status};

/// Calls `function` of `module`, which is imported on first use.
pub fn call<'py>(
    py: Python<'py>,
    module: &str,
    function: &str,
    arguments: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import(module)?.call_method1(function, arguments)
}

/// Calls `function` of the module that draws pictures.
pub fn draw<'py>(function: &str, subject: &Object<'py>) -> PyResult<Object<'py>> {
    call(subject.py(), "noughts._pictures", function, (subject,))
}

static STATUSES: PyOnceLock<[Py<PyAny>; 3]> = PyOnceLock::new();

/// The members of `noughts.Status` in the order of the core's, once `status` has looked them up.
#[inline]
pub fn loaded_statuses(py: Python<'_>) -> Option<&'static [Py<PyAny>; 3]> {
    STATUSES.get(py)
}

/// A member of `noughts.Status`.
pub fn status(py: Python<'_>, status: Status) -> PyResult<Object<'_>> {
    let members = STATUSES.get_or_try_init(py, || -> PyResult<_> {
        let class = py.import("noughts._values")?.getattr("Status")?;
        let member = |name| class.getattr(name).map(Bound::unbind);
        Ok([member("ONGOING")?, member("WON")?, member("DRAW")?])
    })?;
    Ok(members[status as usize].bind(py).clone())
}

/// A `noughts.Move`.
pub fn move_tuple(py: Python<'_>, Move { cell, piece }: Move) -> PyResult<Object<'_>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let class = CLASS.import(py, "noughts._values", "Move")?;
    class.call1((cell.row, cell.col, PyPiece::wrap(py, piece)?))
}

/// Gives IPython's printer the plain-text form of a picture.
pub fn print_plain(subject: &Object, printer: &Object) -> PyResult<()> {
    printer.call_method1("text", (draw("to_text", subject)?,))?;
    Ok(())
}
