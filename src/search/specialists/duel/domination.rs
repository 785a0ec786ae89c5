//! Cells that are no better than another.
//!
//! Cell `a` *dominates* `b` if every goal that needs `b`, the attacker's or the defender's, needs
//! `a` too. Whatever a player could do by taking `b`, they can do as quickly by taking `a` and
//! then playing as if the two cells had changed places.

use super::position::Duel;
use crate::search::base::cell_set::CellSet;

/// Which cells of a duel dominate which.
pub struct Domination {
    live: CellSet,
    /// For each cell, the cells that all its goals have in common, itself among them.
    common: Vec<CellSet>,
}

impl Domination {
    /// Compares the live cells of `duel`.
    pub fn of(duel: &Duel) -> Self {
        let live = duel.live_cells();
        let mut common = vec![CellSet::ALL; live.span()];
        for goal in duel.attacker.missing().chain(duel.defender.missing()) {
            goal.numbers().for_each(|number| common[number] &= goal);
        }
        Self { live, common }
    }

    /// The other cells that dominate the live cell with this number.
    pub fn betters(&self, number: usize) -> CellSet {
        self.common[number] - CellSet::single(number)
    }

    /// The moves worth trying: one of them dominates each of the rest.
    pub fn best_cells(&self) -> CellSet {
        let mut best = self.live;
        for number in self.live.numbers() {
            // Only a cell still in the running counts, so that one of two equals survives.
            if self.betters(number).meets(best) {
                best -= CellSet::single(number);
            }
        }
        best
    }

    /// Pairs of cells that are in exactly the same goals. Whoever takes one is answered on the
    /// other, so nobody ever completes those goals.
    pub fn twins(&self) -> CellSet {
        let mut twins = CellSet::EMPTY;
        for number in self.live.numbers() {
            let cell = CellSet::single(number);
            let mut betters = (self.betters(number) - twins).numbers();
            if !twins.meets(cell)
                && let Some(twin) = betters.find(|&other| self.betters(other).meets(cell))
            {
                twins |= cell | CellSet::single(twin);
            }
        }
        twins
    }

    /// In a one-sided duel, a threat that costs the attacker nothing but time, and its forced
    /// reply: a cell that is in no other goal.
    pub fn free_threat(&self, duel: &Duel) -> Option<(CellSet, CellSet)> {
        duel.attacker
            .threatening_cells()
            .numbers()
            .find_map(|reply| {
                // The reply is in a goal of two cells, so only the other of those can dominate it.
                let threat = self.betters(reply);
                (!threat.is_empty()).then(|| (threat, CellSet::single(reply)))
            })
    }
}
