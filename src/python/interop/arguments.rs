//! Reading Python arguments, with errors that name the value.

use std::convert::Infallible;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyIterator, PySet, PyString, PyTuple};

use super::fast_call::plain_index;
use crate::limits::{self, Limit};
use crate::python::Object;
use crate::{Cell, Error, Size};

/// An argument that may be left out. Unlike `Option`, it does not take `None` to mean that.
pub struct Optional<'py>(pub Option<Object<'py>>);

impl<'py> FromPyObject<'_, 'py> for Optional<'py> {
    type Error = Infallible;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// Anything with `__index__`; `None` if it is negative or huge, and so out of every range.
#[inline]
pub fn integer(value: &Object, name: &str) -> PyResult<Option<usize>> {
    if let Some(number) = plain_index(value.as_borrowed()) {
        return Ok(Some(number));
    }
    match value.extract::<isize>() {
        Ok(number) => Ok(usize::try_from(number).ok()),
        Err(error) => explain_non_integer(error, value, name),
    }
}

#[cold]
fn explain_non_integer(error: PyErr, value: &Object, name: &str) -> PyResult<Option<usize>> {
    if error.is_instance_of::<PyOverflowError>(value.py()) {
        Ok(None)
    } else if error.is_instance_of::<PyTypeError>(value.py()) {
        Err(wrong_type(name, "an integer", value))
    } else {
        Err(error)
    }
}

/// True or False. Text such as "false" is true to Python, so other types are refused.
pub fn flag(value: &Object, name: &str) -> PyResult<bool> {
    let number = || {
        value
            .extract::<u8>()
            .ok()
            .filter(|&n| n < 2)
            .map(|n| n == 1)
    };
    (value.extract().ok().or_else(number)).ok_or_else(|| wrong_type(name, "True or False", value))
}

/// An integer within `limit`.
#[inline]
pub fn within(value: &Object, limit: Limit) -> PyResult<usize> {
    let number = integer(value, limit.name)?.ok_or_else(|| limit.refuse(shown(value)))?;
    Ok(limit.check(number)?)
}

/// A cell for the core to check. `extent` gives the board's rows and columns for the message
/// about numbers that the core cannot hold.
#[inline]
pub fn cell(row: &Object, col: &Object, extent: impl FnOnce() -> (usize, usize)) -> PyResult<Cell> {
    if let (Some(row), Some(col)) = (integer(row, "row")?, integer(col, "col")?) {
        return Ok(Cell::new(row, col));
    }
    let (cell, (rows, cols)) = (format!("({}, {})", shown(row), shown(col)), extent());
    Err(Error::OutOfBounds { cell, rows, cols }.into())
}

/// `n` or `(rows, cols)`.
#[inline]
pub fn size(value: &Object, name: &str, expected: &str) -> PyResult<Size> {
    let side = |side: &Object| within(side, limits::SIDE);
    let (rows, cols) = match side(value) {
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            let [rows, cols] = unpack(value, name, expected)?;
            (side(&rows)?, side(&cols)?)
        }
        n => n.map(|n| (n, n))?,
    };
    Ok(Size::new(rows, cols)?)
}

/// The items of an ordered collection. Text, sets and dicts are iterable only by accident here.
pub fn items<'py>(
    value: &Object<'py>,
    name: &str,
    expected: &str,
) -> PyResult<Bound<'py, PyIterator>> {
    let is_unfit = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>()
        || value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>();
    if is_unfit {
        return Err(wrong_type(name, expected, value));
    }
    iterate(value, name, expected)
}

/// The items of any iterable.
pub fn iterate<'py>(
    value: &Object<'py>,
    name: &str,
    expected: &str,
) -> PyResult<Bound<'py, PyIterator>> {
    value.try_iter().map_err(|error| {
        if error.is_instance_of::<PyTypeError>(value.py()) {
            return wrong_type(name, expected, value);
        }
        error
    })
}

/// At most `limit.max` items, each passed through `read`. An endless iterable is refused too.
pub fn collect<'py, T>(
    items: Bound<'py, PyIterator>,
    limit: Limit,
    mut read: impl FnMut(Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    for item in items {
        if all.len() == limit.max {
            return Err(limit.refuse(format!("{} or more", limit.max + 1)).into());
        }
        all.push(read(item?)?);
    }
    Ok(all)
}

/// Exactly `N` items.
pub fn unpack<'py, const N: usize>(
    value: &Object<'py>,
    name: &str,
    expected: &str,
) -> PyResult<[Object<'py>; N]> {
    if let Ok(tuple) = value.cast_exact::<PyTuple>()
        && tuple.len() == N
    {
        let mut items = tuple.iter();
        return Ok(std::array::from_fn(|_| {
            items.next().expect("the length is N")
        }));
    }
    let found = items(value, name, expected)?.take(N + 1);
    let found: Vec<_> = found.collect::<PyResult<_>>()?;
    let wrong_length = || format!("{name} must be {expected}, not {}", shown(value));
    Ok(found
        .try_into()
        .map_err(|_| Error::Invalid(wrong_length()))?)
}

pub fn wrong_type(name: &str, expected: &str, value: &Object) -> PyErr {
    let kind = value.get_type().name().map(|kind| kind.to_string());
    let (value, kind) = (shown(value), kind.unwrap_or_default());
    PyTypeError::new_err(format!("{name} must be {expected}, not {value} ({kind})"))
}

/// A value's `repr`, cut short.
pub fn shown(value: &Object) -> String {
    const LONGEST: usize = 60;
    let Ok(repr) = value.repr() else {
        // Python refuses to write out an integer of many thousand digits.
        return "a value too large to show".into();
    };
    let repr = repr.to_string_lossy();
    match repr.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &repr[..end]),
        None => repr.into_owned(),
    }
}

/// Cells as a tuple of `(row, col)`.
pub fn cell_tuple<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cells.iter().map(|cell| (cell.row, cell.col)))
}
