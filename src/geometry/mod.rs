//! Where the cells, the lines and the symmetries are. It knows nothing of pieces.

mod cell;
mod cube;
mod lines;
mod symmetry;

pub use cell::{Cell, Size};
pub use cube::Cube;
pub use lines::{Direction, Edges, Lines};
pub use symmetry::Symmetry;
