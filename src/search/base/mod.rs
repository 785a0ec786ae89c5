//! What every search is made of.

pub mod cell_set;
mod deadline;
pub mod nearby;
pub mod position;
pub mod prefetch;
pub mod prover;
mod tally;
pub mod transpositions;

pub use deadline::Deadline;
pub use tally::Tally;
