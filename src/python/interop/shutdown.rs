//! Calling Python code from a thread that the interpreter may end.
//!
//! Before 3.14, Python ends a daemon thread that wants the GIL at shutdown by unwinding its stack,
//! and unwinding through Rust aborts the process. Such a thread is parked instead, as later
//! Pythons do themselves. So whatever may run Python code, as even `__index__` or `repr` may, goes
//! through `call`, or the helpers in `package`, and not through PyO3's own methods.
#![allow(unsafe_code)]

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::python::Object;

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;
type CallThatMayUnwind =
    unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkIfUnwound;

impl Drop for ParkIfUnwound {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

/// `function(*arguments)`.
pub fn call<'py>(function: &Object<'py>, arguments: &Bound<'py, PyTuple>) -> PyResult<Object<'py>> {
    // SAFETY: the two ABIs differ only in allowing unwinding, both objects are live, and the call
    // returns a new reference or an error.
    unsafe {
        let call = std::mem::transmute::<Call, CallThatMayUnwind>(ffi::PyObject_Call);
        // Hidden from the optimiser, which has been told that this function never unwinds.
        let (call, guard) = (std::hint::black_box(call), ParkIfUnwound);
        let result = call(function.as_ptr(), arguments.as_ptr(), std::ptr::null_mut());
        std::mem::forget(guard);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}
