//! Looking ahead: exact results, computer players and random games. None of it changes the game.

mod budget;
mod random;
mod tally;

pub use budget::Budget;
pub use random::random_move;
pub use tally::Tally;
