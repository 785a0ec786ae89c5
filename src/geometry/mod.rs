//! Where the cells and the lines are. It knows nothing of pieces.

mod cell;
mod cube;
mod lines;

pub use cell::{Cell, Size};
pub use cube::Cube;
pub use lines::{Direction, Edges, Lines};
