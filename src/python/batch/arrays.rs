//! Reading the arrays that a `Batch` is given. Any but the usual ones go through `_batch.py`.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::Error;
use crate::python::Object;
use crate::python::interop::arguments::shown;
use crate::python::interop::package;
use crate::search::Estimates;

/// An action for each game. `no_such_action` words the refusal of one that no `i64` can hold.
pub fn read_actions(
    actions: &Object,
    no_such_action: impl FnOnce(String) -> Error,
) -> PyResult<Vec<i64>> {
    // A subclass, such as a masked array, may mean something other than what its memory holds.
    if let Ok(ready) = actions.cast_exact::<PyArray1<i64>>()
        && let Ok(actions) = ready.to_vec()
    {
        return Ok(actions);
    }
    let read = package::call(actions.py(), "as_actions", (actions,))?;
    if let Ok(ready) = read.cast::<PyArray1<i64>>() {
        return Ok(ready.to_vec()?);
    }
    let (index, action): (usize, Object) = read.extract()?;
    Err(Error::InBatch(index, Box::new(no_such_action(shown(&action)))).into())
}

/// Copies what `evaluate` returned into `estimates`.
pub fn read_estimates(answer: &Object, estimates: &mut Estimates) -> PyResult<()> {
    let size = estimates.values.len();
    let actions = estimates.priors.len() / size;
    let mut copy_both = |answer: &Object| {
        let pair = answer
            .cast_exact::<PyTuple>()
            .ok()
            .filter(|pair| pair.len() == 2)?;
        copy_floats(
            &pair.get_item(0).ok()?,
            &[size, actions],
            &mut estimates.priors,
        )?;
        copy_floats(&pair.get_item(1).ok()?, &[size], &mut estimates.values)
    };
    if copy_both(answer).is_none() {
        let read = package::call(answer.py(), "as_estimates", (answer, size, actions))?;
        copy_both(&read).expect("these are new arrays of the right kind");
    }
    Ok(())
}

/// `None` unless `array` is a plain one of this `shape`, laid out row by row.
fn copy_floats(array: &Object, shape: &[usize], to: &mut [f64]) -> Option<()> {
    fn copy<T: Element + Copy + Into<f64>>(
        array: &Object,
        shape: &[usize],
        to: &mut [f64],
    ) -> Option<()> {
        let array = array.cast_exact::<PyArrayDyn<T>>().ok()?;
        let array =
            (array.shape() == shape && array.is_c_contiguous()).then(|| array.try_readonly())?;
        for (to, &from) in to.iter_mut().zip(array.ok()?.as_slice().ok()?) {
            *to = from.into();
        }
        Some(())
    }
    (copy::<f32>(array, shape, to))
        .or_else(|| copy::<f64>(array, shape, to))
        .or_else(|| copy::<i8>(array, shape, to))
}
