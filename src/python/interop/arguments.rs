//! Reading Python arguments, with errors that name the value.

use std::convert::Infallible;

use pyo3::exceptions::{PyStopIteration, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyIterator, PyList, PySet, PyString, PyTuple};

use super::fast_call::plain_index;
use super::package::{self, Callback};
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
    match index(value) {
        Ok(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_type(name, "an integer", value))
        }
        Err(error) => Err(error),
    }
}

fn index(value: &Object) -> PyResult<Option<usize>> {
    static INDEX: Callback = Callback::new("index");
    Ok(plain_index(INDEX.call(value.py(), (value,))?.as_borrowed()))
}

/// True or False. Text such as "false" is true to Python, so other types are refused.
pub fn flag(value: &Object, name: &str) -> PyResult<bool> {
    let number = || Some(index(value).ok()?.filter(|&n| n < 2)? == 1);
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
pub fn items<'py>(value: &Object<'py>, name: &str, expected: &str) -> PyResult<Items<'py>> {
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
pub fn iterate<'py>(value: &Object<'py>, name: &str, expected: &str) -> PyResult<Items<'py>> {
    static ITERATE: Callback = Callback::new("iterate");
    if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>() {
        return Ok(Items::Plain(value.try_iter()?));
    }
    match ITERATE.call(value.py(), (value,)) {
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(wrong_type(name, expected, value))
        }
        iterator => Ok(Items::Other(iterator?)),
    }
}

/// A Python iterator.
pub enum Items<'py> {
    /// Over a list or a tuple, which runs no Python code.
    Plain(Bound<'py, PyIterator>),
    Other(Object<'py>),
}

impl<'py> Iterator for Items<'py> {
    type Item = PyResult<Object<'py>>;

    fn next(&mut self) -> Option<Self::Item> {
        static NEXT: Callback = Callback::new("next");
        match self {
            Self::Plain(items) => items.next(),
            Self::Other(items) => match NEXT.call(items.py(), (&*items,)) {
                Err(error) if error.is_instance_of::<PyStopIteration>(items.py()) => None,
                item => Some(item),
            },
        }
    }
}

/// At most `limit.max` items, each passed through `read`. An endless iterable is refused too.
pub fn collect<'py, T>(
    items: Items<'py>,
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
    let Ok(repr) = package::call(value.py(), "repr", (value,)) else {
        // Python refuses to write out an integer of many thousand digits.
        return "a value too large to show".into();
    };
    let repr = repr.to_string();
    match repr.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &repr[..end]),
        None => repr,
    }
}

/// Cells as a tuple of `(row, col)`.
pub fn cell_tuple<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cells.iter().map(|cell| (cell.row, cell.col)))
}
