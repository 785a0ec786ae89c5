//! What every search is made of.

pub mod cell_set;
mod crew;
mod deadline;
pub mod nearby;
pub mod position;
pub mod prefetch;
pub mod prover;
mod restrictions;
mod tally;
pub mod transpositions;

pub use crew::Crew;
pub use deadline::Deadline;
pub use restrictions::Restrictions;
pub use tally::Tally;
