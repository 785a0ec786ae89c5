//! The ways to win that one player has left. To the search, they are all there is to a position.

use crate::search::base::cell_set::CellSet;

/// A line or pattern that no other player has blocked.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The cells that the player still needs.
    pub missing: CellSet,
    /// The cells that the player needed when the search began.
    origin: CellSet,
}

impl Goal {
    fn misses_two(&self) -> bool {
        self.missing.has_several() && !self.missing.rest().has_several()
    }
}

/// One player's goals. None is kept that needs all the cells of another, which would win first.
#[derive(Clone, Debug, Default)]
pub struct Goals(Vec<Goal>);

impl Goals {
    /// Adds the goal of taking all of `cells`.
    pub fn add(&mut self, cells: CellSet) {
        if !self.missing().any(|easier| easier.is_within(cells)) {
            self.0.retain(|harder| !cells.is_within(harder.missing));
            let (missing, origin) = (cells, cells);
            self.0.push(Goal { missing, origin });
        }
    }

    /// How many goals there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the player can no longer win.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells that each goal still needs.
    pub fn missing(&self) -> impl Iterator<Item = CellSet> {
        self.0.iter().map(|goal| goal.missing)
    }

    /// The *live* cells: those that some goal needs.
    pub fn cells(&self) -> CellSet {
        self.missing().collect()
    }

    /// The live cells and the player's pieces that still count. Given which cells are empty, this
    /// says exactly what the goals are, and forgets every piece that has ceased to matter.
    pub fn footprint(&self) -> CellSet {
        self.0.iter().map(|goal| goal.origin).collect()
    }

    /// The goals after this player takes `cell`.
    pub fn after_taking(&self, cell: CellSet) -> Self {
        let mut goals = Vec::with_capacity(self.len());
        for &Goal { missing, origin } in self.0.iter().filter(|goal| goal.missing.meets(cell)) {
            let missing = missing - cell;
            goals.push(Goal { missing, origin });
        }
        let advanced = goals.len();
        for goal in self.0.iter().filter(|goal| !goal.missing.meets(cell)) {
            let is_easier = |other: &Goal| other.missing.is_within(goal.missing);
            if !goals[..advanced].iter().any(is_easier) {
                goals.push(*goal);
            }
        }
        Self(goals)
    }

    /// The goals after another player takes `cells`.
    pub fn after_losing(&self, cells: CellSet) -> Self {
        let mut goals = Vec::with_capacity(self.len());
        goals.extend(self.0.iter().filter(|goal| !goal.missing.meets(cells)));
        Self(goals)
    }

    /// Removes the goals that take more than this many moves, and returns them.
    pub fn remove_longer_than(&mut self, moves: usize) -> Self {
        let too_long = self.0.extract_if(.., |goal| goal.missing.len() > moves);
        Self(too_long.collect())
    }

    /// The cells that win at once.
    pub fn winning_cells(&self) -> CellSet {
        self.missing().filter(|set| !set.has_several()).collect()
    }

    /// The cells that threaten to win on the move after.
    pub fn threatening_cells(&self) -> CellSet {
        self.near_wins().collect()
    }

    /// The cells that make two such threats at once.
    pub fn forks(&self) -> CellSet {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for pair in self.near_wins() {
            twice |= once & pair;
            once |= pair;
        }
        twice
    }

    /// A fork's cell, and two cells that it threatens to win on.
    pub fn fork_zone(&self, fork: CellSet) -> CellSet {
        let prongs = self.near_wins().filter(|pair| pair.meets(fork));
        prongs.take(2).collect()
    }

    /// Enlarges `zone` until, with every cell outside it, the player would still be at least
    /// `moves` away from each goal. No goal may be nearer than that already.
    pub fn widen_to_block(&self, mut zone: CellSet, moves: usize) -> CellSet {
        for missing in self.missing() {
            for _ in (missing & zone).len()..moves {
                zone |= (missing - zone).first();
            }
        }
        zone
    }

    fn near_wins(&self) -> impl Iterator<Item = CellSet> {
        let near = self.0.iter().filter(|goal| goal.misses_two());
        near.map(|goal| goal.missing)
    }
}
