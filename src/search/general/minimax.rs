//! The general exact search: minimax with a table, right under any rules.

use crate::search::base::Deadline;
use crate::search::base::cell_set::{CellSet, Numbering};
use crate::search::base::position::{Position, Spot};
use crate::search::base::prover::{Answer, Horizon, Prover, Question, Role};
use crate::search::base::transpositions::SharedTable;
use crate::{Game, Result};

/// What is known about the attacker's chances in a position.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    /// The longest horizon known to be too short.
    too_short: Option<Horizon>,
    /// The shortest horizon known to be enough.
    enough: Option<Horizon>,
}

/// What is known of positions, by their keys and the attacker's seat.
pub type Table<K> = SharedTable<(K, u8), Bounds>;

/// Answers questions by playing moves.
pub struct Minimax<P: Position> {
    position: P,
    /// The legal moves at the start, and their spots.
    numbering: Numbering,
    spots: Vec<Spot>,
    /// Who wins when each seat makes a line.
    winners: [usize; 2],
    table: Table<P::Key>,
}

impl<P: Position> Minimax<P> {
    /// A prover for `game`, whose `position` has at most 128 cells.
    pub fn new(game: &Game, mut position: P, table: Table<P::Key>) -> Result<Self> {
        let (spots, mut numbering) = (position.legal_moves()?, Numbering::default());
        numbering.add(spots.iter().map(|&spot| position.cells()[spot]));
        Ok(Self {
            position,
            numbering,
            spots,
            winners: [0, 1].map(|seat| game.rules().winner(seat)),
            table,
        })
    }
}

impl<P: Position> Prover for Minimax<P> {
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn prove(&mut self, question: Question, deadline: &mut Deadline) -> Result<Answer> {
        let position = &mut self.position;
        let attacker = position.turn() ^ usize::from(question.attacker == Role::Opponent);
        let mut search = Search {
            attacker,
            finisher: usize::from(self.winners[1] == attacker),
            table: &self.table,
            deadline,
        };
        let (wins, key_spot) = match question.opening.and_then(|cell| cell.numbers().next()) {
            None => search.choose(position, question.horizon)?,
            Some(number) => {
                let wins = search.wins_after(position, self.spots[number], question.horizon)?;
                (wins, None)
            }
        };
        let number = self.spots.iter().position(|&spot| Some(spot) == key_spot);
        let key_move = number.map(CellSet::single).unwrap_or_default();
        Ok(Answer { wins, key_move })
    }
}

/// The search for one question.
struct Search<'a, 'b, P: Position> {
    attacker: usize,
    /// The seat whose line would give the attacker the game.
    finisher: usize,
    table: &'a Table<P::Key>,
    deadline: &'a mut Deadline<'b>,
}

impl<P: Position> Search<'_, '_, P> {
    /// Whether the attacker wins, and a move that gets the side to move its way, if one does.
    fn choose(&mut self, position: &mut P, horizon: Horizon) -> Result<(bool, Option<Spot>)> {
        let attacking = position.turn() == self.attacker;
        let moves = position.legal_moves()?;
        if moves.is_empty() || horizon == Horizon::Within(0) {
            return Ok((false, None));
        }
        let mut unfinished = Vec::with_capacity(moves.len());
        for spot in moves {
            self.deadline.spend(position.move_cost())?;
            match position.with_move(spot, |next| Ok(next.outcome()))? {
                None => unfinished.push(spot),
                Some(end) if (end.winner == Some(self.attacker)) == attacking => {
                    return Ok((attacking, Some(spot)));
                }
                Some(_) => {}
            }
        }
        let later = horizon.after_move();
        if attacking && later == Horizon::Within(0) {
            return Ok((false, None));
        }
        for spot in unfinished {
            if self.wins_after(position, spot, later)? == attacking {
                return Ok((attacking, Some(spot)));
            }
        }
        Ok((!attacking, None))
    }

    fn wins_after(&mut self, position: &mut P, spot: Spot, horizon: Horizon) -> Result<bool> {
        self.deadline.spend(position.move_cost())?;
        position.with_move(spot, |next| match next.outcome() {
            Some(end) => Ok(end.winner == Some(self.attacker)),
            None => self.wins(next, horizon),
        })
    }

    fn wins(&mut self, position: &mut P, mut horizon: Horizon) -> Result<bool> {
        if let Horizon::Within(plies) = horizon
            && (plies % 2 == 1) != (position.turn() == self.finisher)
        {
            // The last ply is not the finisher's, so nothing can come of it.
            horizon = horizon.after_move();
        }
        if horizon == Horizon::Within(0) {
            return Ok(false);
        }
        let key = (position.key()?, self.attacker as u8);
        let mut bounds = self.table.part(&key).get(&key).unwrap_or_default();
        if bounds.too_short.is_some_and(|known| horizon <= known) {
            return Ok(false);
        } else if bounds.enough.is_some_and(|known| horizon >= known) {
            return Ok(true);
        }
        let started = self.deadline.steps();
        let (wins, _) = self.choose(position, horizon)?;
        if wins {
            bounds.enough = Some(horizon);
        } else {
            bounds.too_short = Some(horizon);
        }
        let work = (self.deadline.steps() - started) / position.move_cost();
        (self.table.part(&key)).insert(key, bounds, work, self.deadline)?;
        Ok(wins)
    }
}
