//! The specialist for two players under gravity and k in a row, on 128 cells at most.

mod bits;
mod bounds;
mod follow_up;
mod frame;
mod prover;
mod search;
mod stacks;
mod table;
#[cfg(test)]
mod tests;

pub use frame::Frame;
pub use prover::provers;
pub use stacks::Stacks;
pub use table::Table;
