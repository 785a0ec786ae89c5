//! Looking ahead: exact results, computer players and random games. None of it changes the game.

mod budget;
mod exact;
mod random;
mod tally;

pub use budget::Budget;
pub use exact::{Evaluation, Solution, analyze, best_moves, count_games, solve};
pub use random::random_move;
pub use tally::Tally;
