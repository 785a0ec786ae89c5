//! The values of small `int`s, found by their addresses.
//!
//! Python shares one object for each small number, so a table can stand in for a call to its API.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyInt;

const COUNT: usize = 256;

/// Each entry keeps its object alive, so nothing else can have that address.
static TABLE: OnceLock<[(Py<PyInt>, usize); COUNT]> = OnceLock::new();

/// CPython's small ints lie 32 bytes apart. Any that share a place are merely not found.
fn place(object: *mut pyo3::ffi::PyObject) -> usize {
    object.addr() / 32 % COUNT
}

pub fn load(py: Python<'_>) {
    let entry = |number: usize| (PyInt::new(py, number).unbind(), number);
    let mut table = std::array::from_fn(|_| entry(0));
    for (object, number) in (0..COUNT).map(entry) {
        let at = place(object.as_ptr());
        table[at] = (object, number);
    }
    TABLE.get_or_init(|| table);
}

#[inline(always)]
pub fn value_of(object: Borrowed<'_, '_, PyAny>) -> Option<usize> {
    let (known, number) = &TABLE.get()?[place(object.as_ptr())];
    (known.as_ptr() == object.as_ptr()).then_some(*number)
}
