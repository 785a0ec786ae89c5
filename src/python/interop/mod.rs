//! What every class of the binding needs to talk to Python.

pub mod arguments;
pub mod arrays;
pub mod errors;
pub mod fast_call;
pub mod package;
pub mod shutdown;
pub mod small_ints;
