//! Tests of the public functions. The fast search's ideas are tested one by one in `duel`.

mod agreement;
mod known;
mod limits;
mod minimax;
mod parts;
mod samples;
