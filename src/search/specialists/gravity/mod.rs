//! The specialist for two players under gravity and k in a row, on 128 cells at most.

mod bits;
mod bounds;
mod follow_up;
mod frame;
mod prover;
mod search;
mod stacks;
#[cfg(test)]
mod tests;

pub use frame::Frame;
pub use prover::{Table, prover};
pub use stacks::Stacks;
