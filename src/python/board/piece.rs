//! `noughts.Piece`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyType};

use crate::python::Object;
use crate::python::interop::arguments::{shown, wrong_type};
use crate::{Error, Piece};

/// One visible symbol that a player puts on the board; "x" and "o" mean X and O.
///
/// A piece equals its symbol, and a `str` is accepted wherever a piece is.
///
/// >>> from noughts import Piece
/// >>> Piece("x") == Piece.X == "X"
/// True
#[pyclass(name = "Piece", module = "noughts", frozen)]
pub struct PyPiece(Piece);

impl PyPiece {
    /// Equal pieces are one object, so `is` works on them as on an enum.
    pub fn wrap(py: Python<'_>, piece: Piece) -> PyResult<Py<Self>> {
        // Only a program that makes pieces without end goes past this, and must not leak them.
        const MOST_KEPT: usize = 4096;
        static KEPT: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let kept = KEPT.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        let symbol = PyString::new(py, piece.symbol());
        if let Some(known) = kept.get_item(&symbol)? {
            return Ok(known.cast_into()?.unbind());
        }
        let new = Py::new(py, Self(piece))?;
        if kept.len() < MOST_KEPT {
            kept.set_item(symbol, &new)?;
        }
        Ok(new)
    }

    /// A `Piece` or its symbol.
    pub fn read(value: &Object) -> PyResult<Piece> {
        if let Ok(piece) = value.cast::<Self>() {
            return Ok(piece.get().0);
        }
        let not_text = |_| wrong_type("a piece", "a Piece or a str", value);
        Ok(Piece::new(text(value.cast().map_err(not_text)?)?)?)
    }
}

/// The contents of a `str`, which must be valid Unicode.
pub fn text<'a>(value: &'a Bound<'_, PyString>) -> crate::Result<&'a str> {
    let invalid = |_| Error::Invalid(format!("{} is not valid Unicode text", shown(value)));
    value.to_str().map_err(invalid)
}

#[pymethods]
impl PyPiece {
    #[new]
    fn new(symbol: &Object) -> PyResult<Py<Self>> {
        Self::wrap(symbol.py(), Self::read(symbol)?)
    }

    #[classattr]
    #[pyo3(name = "X")]
    fn x(py: Python<'_>) -> PyResult<Py<Self>> {
        Self::wrap(py, Piece::X)
    }

    #[classattr]
    #[pyo3(name = "O")]
    fn o(py: Python<'_>) -> PyResult<Py<Self>> {
        Self::wrap(py, Piece::O)
    }

    #[classattr]
    #[pyo3(name = "STAR")]
    fn star(py: Python<'_>) -> PyResult<Py<Self>> {
        Self::wrap(py, Piece::STAR)
    }

    #[classattr]
    #[pyo3(name = "HASH")]
    fn hash(py: Python<'_>) -> PyResult<Py<Self>> {
        Self::wrap(py, Piece::HASH)
    }

    /// How the piece is drawn.
    #[getter]
    fn symbol(&self) -> &str {
        self.0.symbol()
    }

    fn __eq__(&self, other: &Object) -> PyResult<Py<PyAny>> {
        let py = other.py();
        if let Ok(piece) = other.cast::<Self>() {
            (self.0 == piece.get().0).into_py_any(py)
        } else if let Ok(symbol) = other.cast::<PyString>() {
            (symbol == self.symbol()).into_py_any(py)
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, self.symbol()).hash()
    }

    fn __str__(&self) -> &str {
        self.symbol()
    }

    fn __format__<'py>(&self, spec: &Object<'py>) -> PyResult<Object<'py>> {
        PyString::new(spec.py(), self.symbol()).call_method1("__format__", (spec,))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "Piece({})",
            PyString::new(py, self.symbol()).repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str,)) {
        (py.get_type::<Self>(), (self.symbol(),))
    }
}
