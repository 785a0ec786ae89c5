//! What a search that knows nothing of a game's placement is told of it.

use rustc_hash::FxHashSet;

use crate::Cell;

/// The default restricts nothing. They guide a choice of move, and prove nothing.
#[derive(Default)]
pub struct Restrictions {
    /// Empty cells that nobody is expected to play.
    pub closed: FxHashSet<Cell>,
    /// The cells that the move must be among, if there are any.
    pub choices: FxHashSet<Cell>,
}

impl Restrictions {
    /// Whether the move may be `cell`, which is empty.
    pub fn allow(&self, cell: Cell) -> bool {
        self.choices.is_empty() || self.choices.contains(&cell)
    }
}
