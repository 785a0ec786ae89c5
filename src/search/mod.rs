//! Looking ahead: exact results, computer players and random games. None of it changes the game.

mod budget;
mod tally;

pub use budget::Budget;
pub use tally::Tally;
