//! NumPy, which is optional: nothing imports it until an array is asked for.

use numpy::ndarray::{ArrayView, IntoDimension};
use numpy::{Element, PyArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::package;
use crate::python::Object;

/// The module, or an `ImportError` that names the extra.
pub fn numpy(py: Python<'_>) -> PyResult<&Object<'_>> {
    static MODULE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let import = || package::call(py, "import_for_learning", ("numpy",)).map(Bound::unbind);
    Ok(MODULE.get_or_try_init(py, import)?.bind(py))
}

/// A new array, which shares no memory with anything.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: impl IntoDimension,
    items: &[T],
) -> PyResult<Object<'py>> {
    // The bindings would panic without it.
    numpy(py)?;
    let view = ArrayView::from_shape(shape.into_dimension(), items).expect("the shape fits");
    Ok(PyArray::from_array(py, &view).into_any())
}
