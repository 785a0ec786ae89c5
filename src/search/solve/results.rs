//! Results, best moves and distances, from a prover's answers of yes and no.

use super::win_search::WinSearch;
use crate::search::base::Deadline;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::{FULL_BREADTH, Horizon, Prover, Question, Role};
use crate::{Error, Result};

/// The steps that each search for a win gets at its first turn. Every round doubles them.
pub const FIRST_ALLOWANCE: u64 = 1_000_000;

/// The result of perfect play.
#[derive(Clone, Copy, Debug)]
pub struct PerfectPlay {
    /// The side that wins; `None` for a draw.
    pub winner: Option<Role>,
    /// A move that keeps the result, if no opening was given; empty if any move does.
    pub key_move: CellSet,
}

/// Works out results for one position, by a series of questions.
pub struct Solver<'a, 'b> {
    /// The search that answers them.
    pub prover: &'a mut dyn Prover,
    /// When to give up.
    pub deadline: &'a mut Deadline<'b>,
}

impl Solver<'_, '_> {
    /// Who wins, from the start or after `opening`.
    pub fn outcome(&mut self, opening: Option<CellSet>) -> Result<PerfectPlay> {
        if opening.is_none() && self.prover.mover_can_steal() {
            // If the opponent had a winning strategy, the mover could use it first.
            return self.outcome_among(opening, &[Role::Mover]);
        }
        self.outcome_among(opening, &[Role::Mover, Role::Opponent])
    }

    /// How many plies the game lasts after and including `opening`, which `winner` wins.
    pub fn plies(&mut self, opening: CellSet, winner: Role) -> Result<usize> {
        let mut later = 0;
        while !self.wins_within(opening, winner, later)? {
            later = one_more(later)?;
        }
        Ok(1 + usize::from(later))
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
        let mut plies = 0;
        loop {
            let decided = self.won_within(&openings, winner, plies)?;
            match winner {
                Role::Mover if !decided.is_empty() => return Ok(decided),
                Role::Opponent if decided == openings => return Ok(decided),
                _ => openings.retain(|opening| !decided.contains(opening)),
            }
            plies = one_more(plies)?;
        }
    }

    /// Which of `sides` wins, if any. Their searches take turns, as it may be far easier to find one
    /// side's win than to prove that the other has none.
    fn outcome_among(&mut self, opening: Option<CellSet>, sides: &[Role]) -> Result<PerfectPlay> {
        let mut searches: Vec<WinSearch> = sides
            .iter()
            .map(|&side| WinSearch::new(opening, side))
            .collect();
        let mut key_move = CellSet::EMPTY;
        let mut allowance = FIRST_ALLOWANCE;
        while !searches.is_empty() {
            for mut search in std::mem::take(&mut searches) {
                let turn = search.take_turn(&mut *self.prover, self.deadline, allowance);
                let Some(answer) = turn? else {
                    searches.push(search);
                    continue;
                };
                if answer.wins == (search.attacker() == Role::Mover) {
                    key_move = answer.key_move;
                }
                if answer.wins {
                    let winner = Some(search.attacker());
                    return Ok(PerfectPlay { winner, key_move });
                }
            }
            // The caller's own allowance may be what ran out.
            self.deadline.check_steps()?;
            allowance = allowance.saturating_mul(2);
        }
        let winner = None;
        Ok(PerfectPlay { winner, key_move })
    }

    /// Those of `openings` that do not lose.
    fn drawing(&mut self, openings: Vec<CellSet>) -> Result<Vec<CellSet>> {
        let mut safe = Vec::new();
        for opening in openings {
            let outcome = self.outcome_among(Some(opening), &[Role::Opponent])?;
            if outcome.winner.is_none() {
                safe.push(opening);
            }
        }
        Ok(safe)
    }

    /// Those of `openings` after which `attacker` wins within this many plies.
    fn won_within(
        &mut self,
        openings: &[CellSet],
        attacker: Role,
        plies: u8,
    ) -> Result<Vec<CellSet>> {
        let mut won = Vec::new();
        for &opening in openings {
            if self.wins_within(opening, attacker, plies)? {
                won.push(opening);
            }
        }
        Ok(won)
    }

    fn wins_within(&mut self, opening: CellSet, attacker: Role, plies: u8) -> Result<bool> {
        let question = Question {
            opening: Some(opening),
            attacker,
            horizon: Horizon::Within(plies),
            breadth: FULL_BREADTH,
        };
        Ok(self.prover.prove(question, self.deadline)?.wins)
    }
}

/// A win that was proved has a length, unless a user's rule has since changed its answers.
fn one_more(plies: u8) -> Result<u8> {
    let fickle = || Error::Invalid("the rules gave two answers about the same position".into());
    plies.checked_add(1).ok_or_else(fickle)
}
