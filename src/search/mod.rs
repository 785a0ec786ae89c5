//! Looking ahead: exact results, computer players and random games. None of it changes the game.
//!
//! Each of these uses only those above it:
//!
//! | module | holds |
//! |---|---|
//! | `base` | what every search is made of |
//! | `general` | searches that are right under any rules |
//! | `specialists` | faster ones for some rules, each tested against the general ones |
//! | `classify` | the one place that says which specialist suits a game |
//! | `solve`, `simulate` | exact results, and random games |
//! | `player` | the computer |

mod base;
pub(crate) mod classify;
mod general;
mod player;
mod simulate;
mod solve;
mod specialists;
#[cfg(test)]
mod tests;

pub use base::prover::Solution;
pub use base::{Deadline, Tally};
pub use player::{Level, Memory, choose_move, random_move};
pub use simulate::simulate;
pub use solve::{Evaluation, analyze, best_moves, count_games, solve};
