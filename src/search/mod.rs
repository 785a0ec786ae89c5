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
//! | `solve`, `simulate`, `guided` | exact results, random games, and AlphaZero's search |
//! | `player` | the computer |

mod base;
pub(crate) mod classify;
mod general;
mod guided;
mod player;
mod simulate;
mod solve;
mod specialists;
#[cfg(test)]
mod tests;

pub use base::prover::Solution;
pub use base::{Deadline, Tally};
pub use general::guided::{Estimates, Evaluate, Guidance, Visits};
pub use guided::{check_guided_search, guided_search};
pub use player::{Level, Memory, choose_move, random_move};
pub use simulate::simulate;
pub use solve::{Allowance, Evaluation, analyze, best_moves, count_games, solve, solve_moves};
