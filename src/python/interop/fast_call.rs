//! A short cut for `move` and `drop`.
//!
//! PyO3's general entry costs more than an O(1) move does. This one handles the commonest call,
//! a legal move given as positional `int`s, and hands every other call to the ordinary method,
//! which alone defines the behaviour and the errors.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::{PyClass, ffi};

use super::small_ints;
use crate::python::Object;

const CALLING_CONVENTION: i32 = ffi::METH_FASTCALL | ffi::METH_KEYWORDS;

/// Where a class keeps PyO3's entry to the method.
pub type OrdinaryEntry = OnceLock<ffi::PyCFunctionFastWithKeywords>;

/// A class with a method that makes a move from `N` integers.
pub trait FastMove<const N: usize>: PyClass {
    const NAME: &'static CStr = c"move";

    fn ordinary_entry() -> &'static OrdinaryEntry;

    /// Like `plain_index`, and quicker on the usual boards.
    #[inline(always)]
    fn read_index(value: Borrowed<'_, '_, PyAny>) -> Option<usize> {
        small_ints::value_of(value).or_else(|| plain_index(value))
    }

    /// Makes the move, or changes nothing and returns `None`. It must not panic or run Python code.
    fn try_move<'py>(this: Borrowed<'_, 'py, Self>, arguments: [usize; N]) -> Option<Object<'py>>;
}

/// The value of a non-negative `int`, read without running any Python code.
#[inline(always)]
pub fn plain_index(value: Borrowed<'_, '_, PyAny>) -> Option<usize> {
    if !value.is_exact_instance_of::<pyo3::types::PyInt>() {
        return None;
    }
    // Not the plain `long`, which has 32 bits on Windows.
    // SAFETY: `value` is a live int, for which this sets no exception; an overflow gives -1.
    let number = unsafe { ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut 0) };
    usize::try_from(number).ok()
}

/// Puts the short cut in front of the method of `T`, keeping its signature and docs.
pub fn install<T: FastMove<N>, const N: usize>(py: Python<'_>) -> PyResult<()> {
    let (class, name) = (
        py.get_type::<T>(),
        <T as FastMove<N>>::NAME.to_string_lossy(),
    );
    // Only a bound method reveals its entry, so bind one to a 1×1 game.
    let method = class.call1((1,))?.getattr(&*name)?;
    let (signature, doc) = (
        method.getattr("__text_signature__")?,
        method.getattr("__doc__")?,
    );
    let doc = CString::new(format!("{name}{signature}\n--\n\n{doc}"))?;
    // SAFETY: `method` is a live built-in method, and its flags say what type its entry has.
    let ordinary = unsafe {
        match ffi::PyCFunction_GetFunction(method.as_ptr()) {
            Some(entry) if ffi::PyCFunction_GetFlags(method.as_ptr()) == CALLING_CONVENTION => {
                std::mem::transmute::<ffi::PyCFunction, ffi::PyCFunctionFastWithKeywords>(entry)
            }
            _ => return Ok(()),
        }
    };
    if T::ordinary_entry().set(ordinary).is_err() {
        return Ok(());
    }
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: <T as FastMove<N>>::NAME.as_ptr(),
        ml_meth: ffi::PyMethodDefPointer {
            PyCFunctionFastWithKeywords: enter::<T, N>,
        },
        ml_flags: CALLING_CONVENTION,
        ml_doc: doc.into_raw(),
    }));
    // SAFETY: `definition` is never freed, and the call returns a new reference or an error.
    let descriptor = unsafe {
        let descriptor = ffi::PyDescr_NewMethod(class.as_type_ptr(), definition);
        Bound::from_owned_ptr_or_err(py, descriptor)?
    };
    class.setattr(&*name, descriptor)
}

unsafe extern "C" fn enter<T: FastMove<N>, const N: usize>(
    this: *mut ffi::PyObject,
    arguments: *const *mut ffi::PyObject,
    count: ffi::Py_ssize_t,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: Python calls this with the GIL held and `count` live arguments, and the descriptor
    // has checked that `this` is a `T`.
    unsafe {
        let py = Python::assume_attached();
        let short_cut = || {
            let mut numbers = [0; N];
            for (index, number) in numbers.iter_mut().enumerate() {
                *number = T::read_index(Borrowed::from_ptr(py, *arguments.add(index)))?;
            }
            T::try_move(Borrowed::from_ptr(py, this).cast_unchecked(), numbers)
        };
        if count as usize == N
            && keywords.is_null()
            && let Some(result) = short_cut()
        {
            return result.into_ptr();
        }
        T::ordinary_entry().wait()(this, arguments, count, keywords)
    }
}
