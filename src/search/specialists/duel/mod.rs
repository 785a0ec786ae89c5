//! The specialist for two players under rules that have goals.
//!
//! It leans on one fact that other rules do not share: an extra piece never harms its owner. `layout`
//! reduces a position to each player's `goals`, from which the games of any number can be counted too.

mod attack;
pub mod count;
mod defend;
mod domination;
mod goals;
pub mod layout;
mod ordering;
mod pairing;
mod position;
pub mod symmetry;
#[cfg(test)]
mod tests;
mod verdicts;

use std::sync::Arc;

use crate::search::base::Deadline;
use crate::search::base::cell_set::{CellSet, Numbering};
use crate::search::base::prover::{Answer, Horizon, Prover, Provers, Question, Role};
use crate::{Game, Result};
use goals::Goals;
use layout::Layout;
use position::{Duel, Verdict};
use symmetry::Symmetries;
use verdicts::Verdicts;

/// What a visit to one position costs.
const STEP: u64 = 1_000;

/// Answers questions about a two-player position from each side's goals.
pub struct DuelProver {
    numbering: Arc<Numbering>,
    mover: Goals,
    opponent: Goals,
    symmetries: Arc<Symmetries>,
    verdicts: Verdicts,
}

/// The search for one question. Its two halves, `attack` and `defend`, call each other.
struct Search<'a, 'b> {
    attacker: Role,
    breadth: u8,
    symmetries: &'a Symmetries,
    verdicts: &'a Verdicts,
    deadline: &'a mut Deadline<'b>,
}

impl Search<'_, '_> {
    /// Decides any duel, by first seeing to what `attack` and `defend` take for granted.
    fn decide(&mut self, mut duel: Duel, attacker_to_move: bool) -> Result<Verdict> {
        if attacker_to_move {
            if let Horizon::Within(moves) = duel.horizon {
                let too_far = duel.attacker.remove_longer_than(moves.into());
                return Ok(self
                    .attack(duel)?
                    .with_zone_blocking(&too_far, usize::from(moves) + 1));
            }
            return self.attack(duel);
        }
        let win = duel.defender.winning_cells().first();
        if win.is_empty() {
            return self.defend(duel);
        }
        Ok(Verdict::held(win)
            .by_playing(win)
            .with_zone_blocking(&duel.attacker, 1))
    }
}

impl DuelProver {
    /// A prover for `layout` with this seat to move.
    pub fn new(mut layout: Layout, seat: usize) -> Self {
        Self {
            symmetries: Symmetries::of(&layout).into(),
            mover: std::mem::take(&mut layout.goals[seat]),
            opponent: std::mem::take(&mut layout.goals[1 - seat]),
            numbering: layout.numbering.into(),
            verdicts: Verdicts::new(),
        }
    }

    /// Provers for the games on the `empty` board. Each position is reached from there, so that all
    /// number their cells alike and can share their verdicts.
    pub fn for_many(empty: Layout) -> Provers {
        let start = Self {
            verdicts: Verdicts::for_threads(),
            ..Self::new(empty, 0)
        };
        Box::new(move |game| Ok(Box::new(start.at(game))))
    }

    /// From the empty board, where the two sides have the same goals, to the position of `game`.
    fn at(&self, game: &Game) -> Self {
        let held_by = |seat| -> CellSet {
            let cells = self.numbering.cells().iter().enumerate();
            let held = cells.filter(|&(_, &cell)| game.seat_on(cell) == Some(seat));
            held.map(|(number, _)| CellSet::single(number)).collect()
        };
        let goals_of = |seat: usize| {
            let open = self.mover.after_losing(held_by(1 - seat));
            (held_by(seat).singles()).fold(open, |goals, cell| goals.after_taking(cell))
        };
        Self {
            numbering: Arc::clone(&self.numbering),
            mover: goals_of(game.current_seat()),
            opponent: goals_of(1 - game.current_seat()),
            symmetries: Arc::clone(&self.symmetries),
            verdicts: self.verdicts.clone(),
        }
    }

    /// The duel that `question` is about, and the side to move in it.
    fn pose(&self, question: Question) -> (Duel, Role) {
        let opening = question.opening.unwrap_or_default();
        let mover = self.mover.after_taking(opening);
        let opponent = self.opponent.after_losing(opening);
        let (attacker, defender) = match question.attacker {
            Role::Mover => (mover, opponent),
            Role::Opponent => (opponent, mover),
        };
        let to_move = question.opening.map_or(Role::Mover, |_| Role::Opponent);
        let head_start = u8::from(to_move == question.attacker);
        let horizon = match question.horizon {
            Horizon::Within(plies) => Horizon::Within(plies.saturating_add(head_start) / 2),
            Horizon::Unlimited => Horizon::Unlimited,
        };
        let duel = Duel {
            attacker,
            defender,
            horizon,
        };
        (duel, to_move)
    }
}

impl Prover for DuelProver {
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn prove(&mut self, question: Question, deadline: &mut Deadline) -> Result<Answer> {
        let answer = |wins, key_move| Ok(Answer { wins, key_move });
        let opening = question.opening.unwrap_or_default();
        if opening.meets(self.mover.winning_cells()) {
            return answer(question.attacker == Role::Mover, CellSet::EMPTY);
        }
        let (duel, to_move) = self.pose(question);
        let mut search = Search {
            attacker: question.attacker,
            breadth: question.breadth,
            symmetries: &self.symmetries,
            verdicts: &self.verdicts,
            deadline,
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
