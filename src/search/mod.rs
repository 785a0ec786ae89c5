//! Looking ahead: exact results, computer players and random games. None of it changes the game.

mod ai;
mod budget;
mod exact;
mod random;
mod simulate;
mod tally;

pub use ai::{Level, choose_move};
pub use budget::Budget;
pub use exact::{Evaluation, Solution, analyze, best_moves, count_games, solve};
pub use random::random_move;
pub use simulate::simulate;
pub use tally::Tally;
