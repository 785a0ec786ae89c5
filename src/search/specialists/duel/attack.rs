//! The attacker's turn: one winning move is enough.

use super::domination::Domination;
use super::ordering::forcing_first;
use super::pairing::find_pairing;
use super::position::{Duel, Verdict};
use super::verdicts::Address;
use super::{STEP, Search};
use crate::Result;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::Horizon;

impl Search<'_, '_> {
    /// Decides `duel` with the attacker to move. No goal of the attacker's is beyond the horizon.
    pub(super) fn attack(&mut self, mut duel: Duel) -> Result<Verdict> {
        self.deadline.spend(STEP)?;
        let win = duel.attacker.winning_cells().first();
        if !win.is_empty() {
            return Ok(Verdict::won(win).by_playing(win));
        }
        if let Horizon::Within(moves) = duel.horizon {
            // Moving second, the defender has one move fewer.
            (duel.defender).remove_longer_than(usize::from(moves).saturating_sub(1));
        }
        let danger = duel.defender.winning_cells();
        if !danger.is_empty() {
            let verdict = if danger.has_several() {
                Verdict::held(danger)
            } else {
                self.defend(duel.after_attack(danger))?.by_playing(danger)
            };
            // A threat only forces an attacker who has no win of their own.
            return Ok(verdict.with_zone_blocking(&duel.attacker, 2));
        }
        let fork = duel.attacker.forks().first();
        if !fork.is_empty() {
            return Ok(Verdict::won(duel.attacker.fork_zone(fork)).by_playing(fork));
        }
        let (domination, twins) = remove_twins(&mut duel);
        if duel.attacker.is_empty() {
            return Ok(Verdict::held(twins));
        }
        let mut verdict = self.recall_or_search(&duel, &domination)?;
        if !verdict.wins {
            verdict.zone |= twins;
        }
        Ok(verdict)
    }

    fn recall_or_search(&mut self, duel: &Duel, domination: &Domination) -> Result<Verdict> {
        let address = Address::of(duel, self.attacker, self.symmetries);
        if let Some(verdict) = self.verdicts.recall(&address, self.breadth) {
            return Ok(verdict);
        }
        let started = self.deadline.steps();
        let verdict = match self.shortcut(duel, domination)? {
            Some(verdict) => verdict,
            None => self.try_attacks(duel, domination)?,
        };
        let work = (self.deadline.steps() - started) / STEP;
        (self.verdicts).store(&address, verdict, self.breadth, work, self.deadline)?;
        Ok(verdict)
    }

    /// A verdict that does not need the attacker's moves to be tried one by one.
    fn shortcut(&mut self, duel: &Duel, domination: &Domination) -> Result<Option<Verdict>> {
        if !duel.is_one_sided() {
            // A defender who holds by blocking alone holds all the more with threats of their
            // own, and the one-sided game is far smaller.
            let verdict = self.attack(duel.one_sided())?;
            return Ok((!verdict.wins).then_some(verdict));
        }
        if let Some(pairs) = find_pairing(&duel.attacker) {
            return Ok(Some(Verdict::held(pairs)));
        }
        if duel.horizon == Horizon::Unlimited
            && let Some((threat, reply)) = domination.free_threat(duel)
        {
            let after = self.attack(duel.after_attack(threat).after_defence(reply))?;
            return Ok(Some(after.by_playing(reply).by_playing(threat)));
        }
        Ok(None)
    }

    /// Tries the attacker's moves, until one wins or the defences found cover them all.
    pub(super) fn try_attacks(&mut self, duel: &Duel, domination: &Domination) -> Result<Verdict> {
        let best = domination.best_cells();
        let (mut unrefuted, mut zone) = (duel.live_cells(), CellSet::EMPTY);
        for cell in forcing_first(duel, best).take(self.breadth.into()) {
            if !unrefuted.meets(cell) {
                continue;
            }
            let verdict = self.defend(duel.after_attack(cell))?;
            if verdict.wins {
                return Ok(verdict.by_playing(cell));
            }
            // The same defence refutes every move outside its zone.
            unrefuted &= verdict.zone;
            zone |= verdict.zone;
        }
        // What is left was skipped for a better cell. That excuse needs the better cell to stay
        // empty, so the zone must keep it from the attacker.
        for number in unrefuted.numbers() {
            let betters = domination.betters(number) & best;
            if !betters.meets(zone) {
                zone |= betters.first();
            }
        }
        Ok(Verdict::held(zone))
    }
}

/// Removes the goals that twin cells block. Returns how the remaining cells compare, and the twins
/// that the defender relies on.
fn remove_twins(duel: &mut Duel) -> (Domination, CellSet) {
    let mut relied_on = CellSet::EMPTY;
    loop {
        let domination = Domination::of(duel);
        let twins = domination.twins();
        // A threat on twin cells gains the defender nothing but time, so it counts in a race.
        let in_race = duel.horizon != Horizon::Unlimited && !duel.is_one_sided();
        if twins.is_empty() || in_race {
            return (domination, relied_on);
        }
        relied_on |= twins & duel.attacker.cells();
        duel.attacker = duel.attacker.after_losing(twins);
        duel.defender = duel.defender.after_losing(twins);
    }
}
