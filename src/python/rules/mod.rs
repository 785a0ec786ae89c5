//! Win and placement strategies, built in or written in Python.

pub mod placement;
mod user_rule;
pub mod win;
