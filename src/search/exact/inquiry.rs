//! Results, best moves and distances, from a prover's answers of yes and no.

use super::cell_set::CellSet;
use super::hunt::Hunt;
use super::prover::{FULL_BREADTH, Horizon, Meter, Prover, Question, Side};
use crate::Result;

/// The steps that a hunt gets at its first turn. Every round doubles them.
const FIRST_ALLOWANCE: u64 = 1_000;

/// The result of perfect play.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The side that wins; `None` for a draw.
    pub winner: Option<Side>,
    /// A move that keeps the result, if no opening was given; empty if any move does.
    pub key_move: CellSet,
}

/// A series of questions about one position.
pub struct Inquiry<'a, 'b> {
    /// The search that answers them.
    pub prover: Box<dyn Prover>,
    /// The effort spent on them.
    pub meter: Meter<'a, 'b>,
}

impl Inquiry<'_, '_> {
    /// Who wins, from the start or after `opening`.
    pub fn outcome(&mut self, opening: Option<CellSet>) -> Result<Outcome> {
        if opening.is_none() && self.prover.mover_can_steal() {
            // If the opponent had a winning strategy, the mover could use it first.
            return self.outcome_among(opening, &[Side::Mover]);
        }
        self.outcome_among(opening, &[Side::Mover, Side::Opponent])
    }

    /// How many plies the game lasts after and including `opening`, which `winner` wins.
    pub fn plies(&mut self, opening: CellSet, winner: Side) -> Result<usize> {
        let mut moves = 0;
        while !self.wins_within(opening, winner, moves)? {
            moves += 1;
        }
        Ok(2 * usize::from(moves) + usize::from(winner == Side::Mover))
    }

    /// Those of `openings`, which must be all the moves there are, that win quickest, or else
    /// draw, or else lose slowest.
    pub fn best_of(&mut self, mut openings: Vec<CellSet>) -> Result<Vec<CellSet>> {
        let Some(winner) = self.outcome(None)?.winner else {
            if self.prover.mover_can_steal() {
                // If a move lost, the mover could have won by using the winner's strategy first.
                return Ok(openings);
            }
            return self.drawing(openings);
        };
        let mut moves = 0;
        loop {
            let decided = self.won_within(&openings, winner, moves)?;
            match winner {
                Side::Mover if !decided.is_empty() => return Ok(decided),
                Side::Opponent if decided == openings => return Ok(decided),
                _ => openings.retain(|opening| !decided.contains(opening)),
            }
            moves += 1;
        }
    }

    /// Which of `sides` wins, if any. Their hunts take turns, as it may be far easier to find one
    /// side's win than to prove that the other has none.
    fn outcome_among(&mut self, opening: Option<CellSet>, sides: &[Side]) -> Result<Outcome> {
        let mut hunts: Vec<Hunt> = sides.iter().map(|&side| Hunt::new(opening, side)).collect();
        let mut key_move = CellSet::EMPTY;
        let mut allowance = FIRST_ALLOWANCE;
        while !hunts.is_empty() {
            for mut hunt in std::mem::take(&mut hunts) {
                let turn = hunt.take_turn(&mut *self.prover, &mut self.meter, allowance);
                let Some(answer) = turn? else {
                    hunts.push(hunt);
                    continue;
                };
                if answer.wins == (hunt.attacker() == Side::Mover) {
                    key_move = answer.key_move;
                }
                if answer.wins {
                    let winner = Some(hunt.attacker());
                    return Ok(Outcome { winner, key_move });
                }
            }
            allowance = allowance.saturating_mul(2);
        }
        let winner = None;
        Ok(Outcome { winner, key_move })
    }

    /// Those of `openings` that do not lose.
    fn drawing(&mut self, openings: Vec<CellSet>) -> Result<Vec<CellSet>> {
        let mut safe = Vec::new();
        for opening in openings {
            let outcome = self.outcome_among(Some(opening), &[Side::Opponent])?;
            if outcome.winner.is_none() {
                safe.push(opening);
            }
        }
        Ok(safe)
    }

    /// Those of `openings` after which `attacker` needs at most this many moves.
    fn won_within(
        &mut self,
        openings: &[CellSet],
        attacker: Side,
        moves: u8,
    ) -> Result<Vec<CellSet>> {
        let mut won = Vec::new();
        for &opening in openings {
            if self.wins_within(opening, attacker, moves)? {
                won.push(opening);
            }
        }
        Ok(won)
    }

    fn wins_within(&mut self, opening: CellSet, attacker: Side, moves: u8) -> Result<bool> {
        let question = Question {
            opening: Some(opening),
            attacker,
            horizon: Horizon::Within(moves),
            breadth: FULL_BREADTH,
        };
        let prove = |meter: &mut Meter| self.prover.prove(question, meter);
        Ok(self.meter.finish(prove)?.wins)
    }
}
