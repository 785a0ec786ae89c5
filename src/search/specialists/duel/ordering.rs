//! Which move to try first. A poor guess costs time, but never changes a result.

use super::goals::Goals;
use super::position::Duel;
use crate::search::base::cell_set::{CellSet, MAX_CELLS};

/// A goal's weight by the number of cells that it misses: each one makes it 1.8 times lighter.
const WEIGHTS: [f32; MAX_CELLS + 1] = {
    let mut weights = [0.8; MAX_CELLS + 1];
    let mut missing = 1;
    while missing <= MAX_CELLS {
        // The floor keeps products clear of the tiny floats that processors are slow with.
        weights[missing] = (weights[missing - 1] / 1.8_f32).max(1e-12);
        missing += 1;
    }
    weights
};
/// How much a goal gains from the goals that cross it, since forks are made where goals cross.
const CROSSING_BONUS: f32 = 4.0;
/// How much the defender's goals count beside the attacker's: most proofs are of a defence, and its
/// threats are what cut them short.
const DEFENDER_SHARE: f32 = 3.0;
/// A direct threat has one reply, but often only gives the defender a piece, so it counts as more.
const REPLIES_TO_A_THREAT: usize = 2;
/// An attack that leaves this many replies is no more forcing than any other.
const MANY_REPLIES: usize = 20;

/// The attacker's `moves`: first those that leave the fewest replies, as their proofs are smallest.
pub fn forcing_first(duel: &Duel, moves: CellSet) -> impl Iterator<Item = CellSet> + use<> {
    let threats = duel.attacker.threatening_cells();
    let may_prepare_fork: CellSet = (duel.attacker.missing())
        .filter(|goal| goal.len() == 3)
        .collect();
    let replies = |&cell: &CellSet| {
        if cell.meets(threats) {
            return REPLIES_TO_A_THREAT;
        } else if !cell.meets(may_prepare_fork) {
            return MANY_REPLIES;
        }
        let attacker = duel.attacker.after_taking(cell);
        let zones = attacker
            .forks()
            .singles()
            .map(|fork| attacker.fork_zone(fork));
        zones.reduce(|a, b| a & b).map_or(MANY_REPLIES, |spoilers| {
            let counter_threats = duel.defender.after_losing(cell).threatening_cells();
            (spoilers | counter_threats).len().min(MANY_REPLIES)
        })
    };
    let mut cells: Vec<CellSet> = best_first(duel, moves).collect();
    cells.sort_by_cached_key(replies);
    cells.into_iter()
}

/// The cells of `moves`, the most promising first. What is good for one side is worth denying it,
/// so both sides use the same order.
pub fn best_first(duel: &Duel, moves: CellSet) -> impl Iterator<Item = CellSet> + use<> {
    let mut scores = [0.0; MAX_CELLS];
    if moves.has_several() {
        add_scores(&mut scores, &duel.attacker, moves, 1.0);
        add_scores(&mut scores, &duel.defender, moves, DEFENDER_SHARE);
    }
    let mut numbers: Vec<usize> = moves.numbers().collect();
    numbers.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    numbers.into_iter().map(CellSet::single)
}

fn add_scores(scores: &mut [f32; MAX_CELLS], goals: &Goals, moves: CellSet, share: f32) {
    let mut traffic = [0.0; MAX_CELLS];
    for goal in goals.missing() {
        let weight = WEIGHTS[goal.len()];
        goal.numbers().for_each(|number| traffic[number] += weight);
    }
    for goal in goals.missing().filter(|goal| goal.meets(moves)) {
        let weight = WEIGHTS[goal.len()];
        let crossing_at = |number: usize| traffic[number] - weight;
        let crossing: f32 = goal.numbers().map(crossing_at).sum();
        for number in (goal & moves).numbers() {
            let elsewhere = crossing - crossing_at(number);
            scores[number] += share * weight * (1.0 + CROSSING_BONUS * elsewhere);
        }
    }
}
