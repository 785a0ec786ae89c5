//! The specialist for two players under gravity and k in a row, on 128 cells at most.

mod bits;
mod frame;
mod stacks;

pub use stacks::Stacks;
