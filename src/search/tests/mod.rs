//! Tests of the public functions. A specialist's ideas are tested one by one in its own folder.

pub mod agreement;
mod known;
mod limits;
pub mod minimax;
mod parts;
mod positions;
pub mod samples;
