//! Results, best moves and distances, from a prover's answers of yes and no.

use super::cell_set::CellSet;
use super::prover::{Answer, Horizon, Meter, Prover, Question, Side};
use crate::Result;

/// The steps that each search gets at its first turn. Every round doubles them.
const FIRST_ALLOWANCE: u64 = 2_000;
/// The search for a short win gets one step for this many of the unlimited search's.
const SHORT_WIN_RATIO: u64 = 4;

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
    ///
    /// An unlimited search can sink into a hard line while one side has a short win elsewhere. So
    /// the searches for either side's win, short or long, take turns. Little is lost by pausing
    /// one, since the prover remembers what it has finished.
    pub fn outcome(&mut self, opening: Option<CellSet>) -> Result<Outcome> {
        // Each side that may yet win, and the length of the short win to look for next.
        let mut hopefuls = vec![(Side::Mover, 1), (Side::Opponent, 1)];
        if opening.is_none() && self.prover.mover_can_steal() {
            hopefuls.pop();
        }
        let mut drawing_move = CellSet::EMPTY;
        let mut allowance = FIRST_ALLOWANCE;
        while !hopefuls.is_empty() {
            for (side, mut moves) in std::mem::take(&mut hopefuls) {
                match self.take_turn(opening, side, &mut moves, allowance)? {
                    None => hopefuls.push((side, moves)),
                    Some(Answer { wins, key_move }) if wins => {
                        let winner = Some(side);
                        let key_move = if side == Side::Mover {
                            key_move
                        } else {
                            CellSet::EMPTY
                        };
                        return Ok(Outcome { winner, key_move });
                    }
                    Some(held) if side == Side::Opponent => drawing_move = held.key_move,
                    Some(_) => {}
                }
            }
            allowance = allowance.saturating_mul(2);
        }
        let (winner, key_move) = (None, drawing_move);
        Ok(Outcome { winner, key_move })
    }

    /// How many plies the game lasts after and including `opening`, which `winner` wins.
    pub fn plies(&mut self, opening: CellSet, winner: Side) -> Result<usize> {
        let mut moves = 0;
        while !self.wins(opening, winner, Horizon::Within(moves))? {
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
            let losing = self.won_by(Side::Opponent, &openings, Horizon::Unlimited)?;
            openings.retain(|opening| !losing.contains(opening));
            return Ok(openings);
        };
        let mut moves = 0;
        loop {
            let decided = self.won_by(winner, &openings, Horizon::Within(moves))?;
            match winner {
                Side::Mover if !decided.is_empty() => return Ok(decided),
                Side::Opponent if decided == openings => return Ok(decided),
                _ => openings.retain(|opening| !decided.contains(opening)),
            }
            moves += 1;
        }
    }

    /// Searches for a win by `attacker` for a while. `moves` keeps the short search's progress.
    fn take_turn(
        &mut self,
        opening: Option<CellSet>,
        attacker: Side,
        moves: &mut u8,
        allowance: u64,
    ) -> Result<Option<Answer>> {
        let longest = self.prover.numbering().cells().len().div_ceil(2);
        let mut prove = |horizon, meter: &mut Meter| {
            let question = Question {
                opening,
                attacker,
                horizon,
            };
            self.prover.prove(question, meter)
        };
        let short_win = self.meter.allow(allowance / SHORT_WIN_RATIO, |meter| {
            while usize::from(*moves) < longest {
                let answer = prove(Horizon::Within(*moves), meter)?;
                if answer.wins {
                    return Ok(Some(answer));
                }
                *moves += 1;
            }
            Ok(None)
        })?;
        match short_win.flatten() {
            None => (self.meter).allow(allowance, |meter| prove(Horizon::Unlimited, meter)),
            found => Ok(found),
        }
    }

    /// The openings after which `attacker` wins within `horizon`.
    fn won_by(
        &mut self,
        attacker: Side,
        openings: &[CellSet],
        horizon: Horizon,
    ) -> Result<Vec<CellSet>> {
        let mut won = Vec::new();
        for &opening in openings {
            if self.wins(opening, attacker, horizon)? {
                won.push(opening);
            }
        }
        Ok(won)
    }

    fn wins(&mut self, opening: CellSet, attacker: Side, horizon: Horizon) -> Result<bool> {
        let opening = Some(opening);
        let question = Question {
            opening,
            attacker,
            horizon,
        };
        let prove = |meter: &mut Meter| self.prover.prove(question, meter);
        Ok(self.meter.finish(prove)?.wins)
    }
}
