//! Searches and positions that are fast because they assume something of the rules.
//!
//! None of them checks its assumptions: `classify` says which games each may be given.

pub mod dealer;
pub mod duel;
pub mod gomoku;
pub mod gravity;
pub mod threats;
pub mod ultimate;
