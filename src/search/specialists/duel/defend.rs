//! The defender's turn: one move that holds is enough.

use super::domination::Domination;
use super::ordering::best_first;
use super::position::{Duel, Verdict};
use super::{STEP, Search};
use crate::Result;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::Horizon;

impl Search<'_, '_> {
    /// Decides `duel` with the defender to move, who has no win at once.
    pub(super) fn defend(&mut self, mut duel: Duel) -> Result<Verdict> {
        self.deadline.spend(STEP)?;
        let Horizon::Within(moves) = duel.horizon else {
            return self.answer_threats(&duel);
        };
        let moves = usize::from(moves);
        let too_far = duel.attacker.remove_longer_than(moves);
        duel.defender.remove_longer_than(moves);
        let verdict = self.answer_threats(&duel)?;
        // Cells given away must not bring those goals back within reach.
        Ok(verdict.with_zone_blocking(&too_far, moves + 1))
    }

    fn answer_threats(&mut self, duel: &Duel) -> Result<Verdict> {
        if duel.attacker.is_empty() {
            return Ok(Verdict::held(CellSet::EMPTY));
        }
        let danger = duel.attacker.winning_cells();
        if danger.has_several() {
            return Ok(Verdict::won(danger.first() | danger.rest().first()));
        }
        if !danger.is_empty() {
            return Ok(self.attack(duel.after_defence(danger))?.by_playing(danger));
        }
        let fork = duel.defender.forks().first();
        if !fork.is_empty() {
            let verdict = Verdict::held(duel.defender.fork_zone(fork)).by_playing(fork);
            return Ok(verdict.with_zone_blocking(&duel.attacker, 2));
        }
        self.try_defences(duel)
    }

    fn try_defences(&mut self, duel: &Duel) -> Result<Verdict> {
        let (mut unrefuted, mut zone) = (Domination::of(duel).best_cells(), CellSet::EMPTY);
        // Each fork must be spoilt now, or put off with a threat.
        let counter_threats = duel.defender.threatening_cells();
        for fork in duel.attacker.forks().singles() {
            let fork_zone = duel.attacker.fork_zone(fork);
            if !unrefuted.is_within(fork_zone | counter_threats) {
                unrefuted &= fork_zone | counter_threats;
                zone |= fork_zone;
            }
        }
        for cell in best_first(duel, unrefuted) {
            if !unrefuted.meets(cell) {
                continue;
            }
            let verdict = self.attack(duel.after_defence(cell))?;
            if !verdict.wins {
                return Ok(verdict.by_playing(cell));
            }
            // The same attack beats every move outside its zone, unless that move could help the
            // defender to a threat.
            if duel.is_one_sided() {
                unrefuted &= verdict.zone;
                zone |= verdict.zone;
            }
        }
        Ok(Verdict::won(zone))
    }
}
