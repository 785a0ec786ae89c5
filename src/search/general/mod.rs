//! The searches that are right under any rules, since they play only through `Position`.

pub mod count;
pub mod guided;
pub mod mcts;
pub mod minimax;
pub mod playouts;
pub mod refereed;
