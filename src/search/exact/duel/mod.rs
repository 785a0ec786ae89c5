//! The fast search, for built-in rules.
//!
//! It leans on one fact that a user's rule need not share: an extra piece never harms its owner.

mod attack;
mod defend;
mod domination;
mod memory;
mod ordering;
mod pairing;
mod position;
#[cfg(test)]
mod tests;

use super::cell_set::{CellSet, Numbering};
use super::goals::Goals;
use super::layout::Layout;
use super::prover::{Answer, Horizon, Meter, Prover, Question, Side, Step};
use super::symmetry::Symmetries;
use memory::Memory;
use position::{Duel, Verdict};

/// Answers questions about a two-player position from each side's goals.
pub struct DuelProver {
    numbering: Numbering,
    mover: Goals,
    opponent: Goals,
    symmetries: Symmetries,
    memory: Memory,
}

/// The search for one question. Its two halves, `attack` and `defend`, call each other.
struct Search<'a, 'b, 'c> {
    attacker: Side,
    breadth: u8,
    symmetries: &'a Symmetries,
    memory: &'a mut Memory,
    meter: &'a mut Meter<'b, 'c>,
}

impl Search<'_, '_, '_> {
    /// Decides any duel, by first seeing to what `attack` and `defend` take for granted.
    fn decide(&mut self, mut duel: Duel, attacker_to_move: bool) -> Step<Verdict> {
        if attacker_to_move {
            if let Horizon::Within(moves) = duel.horizon {
                let too_far = duel.attacker.remove_longer_than(moves.into());
                return Ok(self
                    .attack(duel)?
                    .keeping_at_bay(&too_far, usize::from(moves) + 1));
            }
            return self.attack(duel);
        }
        let win = duel.defender.winning_cells().first();
        if win.is_empty() {
            return self.defend(duel);
        }
        Ok(Verdict::held(win)
            .by_playing(win)
            .keeping_at_bay(&duel.attacker, 1))
    }
}

impl DuelProver {
    /// A prover for `layout` with this seat to move.
    pub fn new(mut layout: Layout, seat: usize) -> Self {
        Self {
            symmetries: Symmetries::of(&layout),
            mover: std::mem::take(&mut layout.goals[seat]),
            opponent: std::mem::take(&mut layout.goals[1 - seat]),
            numbering: layout.numbering,
            memory: Memory::new(),
        }
    }

    /// The duel that `question` is about, and the side to move in it.
    fn pose(&self, question: Question) -> (Duel, Side) {
        let opening = question.opening.unwrap_or_default();
        let mover = self.mover.after_taking(opening);
        let opponent = self.opponent.after_losing(opening);
        let (attacker, defender) = match question.attacker {
            Side::Mover => (mover, opponent),
            Side::Opponent => (opponent, mover),
        };
        let duel = Duel {
            attacker,
            defender,
            horizon: question.horizon,
        };
        (
            duel,
            question.opening.map_or(Side::Mover, |_| Side::Opponent),
        )
    }
}

impl Prover for DuelProver {
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn prove(&mut self, question: Question, meter: &mut Meter) -> Step<Answer> {
        let answer = |wins, key_move| Ok(Answer { wins, key_move });
        let opening = question.opening.unwrap_or_default();
        if opening.meets(self.mover.winning_cells()) {
            return answer(question.attacker == Side::Mover, CellSet::EMPTY);
        }
        let (duel, to_move) = self.pose(question);
        let mut search = Search {
            attacker: question.attacker,
            breadth: question.breadth,
            symmetries: &self.symmetries,
            memory: &mut self.memory,
            meter,
        };
        let verdict = search.decide(duel, to_move == question.attacker)?;
        answer(verdict.wins, verdict.key_move)
    }

    fn mover_can_steal(&self) -> bool {
        let is_matched = |theirs| self.mover.missing().any(|ours| ours.is_within(theirs));
        self.opponent.missing().all(is_matched)
    }

    fn natural_move(&self) -> CellSet {
        let block = self.opponent.winning_cells();
        let duel = Duel {
            attacker: self.opponent.clone(),
            defender: self.mover.clone(),
            horizon: Horizon::Unlimited,
        };
        let moves = if block.is_empty() {
            duel.live_cells()
        } else {
            block
        };
        ordering::best_first(&duel, moves)
            .next()
            .unwrap_or_default()
    }
}
