//! The specialist for wins by threats: two players under plain rules, on a board of any size.
//!
//! Borrowing gomoku's words, a *four* is a move that leaves a line one piece short, whatever its
//! length, and a *three* is one after which fours alone would win. What it proves is certain, but
//! failing to find a win proves nothing.

pub mod alpha_beta;
mod cube;
mod fours;
mod gather;
mod proof;
mod prospects;
#[cfg(test)]
mod tests;
mod windows;

pub use proof::ThreatSearch;
pub use prospects::Prospects;
