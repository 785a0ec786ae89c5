//! The plain search, for rules that can only be asked about one move at a time.
//!
//! It assumes only that the rule gives the same answer whenever it sees the same board and move.

use super::cell_set::{CellSet, Numbering};
use super::prover::{Answer, Horizon, Meter, Prover, Question, Side, Step};
use super::table::Table;
use crate::search::Budget;
use crate::{Cell, Game, Result, Status};

/// Whether playing `cell` wins. The game is left as it was.
pub fn wins_at_once(game: &mut Game, cell: Cell, budget: &mut Budget) -> Result<bool> {
    budget.tick()?;
    let status = game.play(cell)?;
    game.undo()?;
    Ok(status == Status::Won)
}

/// A position in the search, and who is trying to win it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    empty: CellSet,
    attacker_pieces: CellSet,
    attacker_to_move: bool,
}

impl Node {
    fn after(mut self, cell: CellSet) -> Self {
        self.empty -= cell;
        if self.attacker_to_move {
            self.attacker_pieces |= cell;
        }
        self.attacker_to_move ^= true;
        self
    }
}

/// What is known about the attacker's chances at a node.
#[derive(Clone, Copy, Default)]
struct Bounds {
    /// The longest horizon known to be too short.
    too_short: Option<Horizon>,
    /// The shortest horizon known to be enough.
    enough: Option<Horizon>,
}

/// Answers questions by playing moves on a copy of the game.
pub struct PlainProver {
    game: Game,
    numbering: Numbering,
    table: Table<Node, Bounds>,
}

impl PlainProver {
    /// A prover for `game`, whose empty cells are all in `numbering`.
    pub fn new(game: &Game, numbering: Numbering) -> Self {
        Self {
            game: game.clone(),
            numbering,
            table: Table::new(),
        }
    }

    /// Looks for a move that gets the side to move its way.
    fn choose(&mut self, node: Node, horizon: Horizon, meter: &mut Meter) -> Step<Answer> {
        let attacking = node.attacker_to_move;
        let answer = |wins, key_move| Ok(Answer { wins, key_move });
        if horizon == Horizon::Within(0) {
            return answer(false, CellSet::EMPTY);
        }
        for number in node.empty.numbers() {
            meter.step()?;
            if wins_at_once(&mut self.game, self.numbering.cells()[number], meter.budget)? {
                return answer(attacking, CellSet::single(number));
            }
        }
        let later = if attacking {
            horizon.after_move()
        } else {
            horizon
        };
        if later == Horizon::Within(0) {
            return answer(false, CellSet::EMPTY);
        }
        for number in node.empty.numbers() {
            if self.wins_after(node, number, later, meter)? == attacking {
                return answer(attacking, CellSet::single(number));
            }
        }
        answer(!attacking, CellSet::EMPTY)
    }

    /// Whether the attacker wins once the cell with this number is played.
    fn wins_after(
        &mut self,
        node: Node,
        number: usize,
        horizon: Horizon,
        meter: &mut Meter,
    ) -> Step<bool> {
        meter.step()?;
        let wins = match self.game.play(self.numbering.cells()[number])? {
            Status::Won => Ok(node.attacker_to_move),
            Status::Draw => Ok(false),
            Status::Ongoing => self.wins(node.after(CellSet::single(number)), horizon, meter),
        };
        // A paused search is asked again, so the move is taken back even then.
        self.game.undo()?;
        wins
    }

    fn wins(&mut self, node: Node, horizon: Horizon, meter: &mut Meter) -> Step<bool> {
        let mut bounds = self.table.get(&node).unwrap_or_default();
        if bounds.too_short.is_some_and(|known| horizon <= known) {
            return Ok(false);
        }
        if bounds.enough.is_some_and(|known| horizon >= known) {
            return Ok(true);
        }
        let started = meter.steps();
        let wins = self.choose(node, horizon, meter)?.wins;
        if wins {
            bounds.enough = Some(horizon);
        } else {
            bounds.too_short = Some(horizon);
        }
        let work = meter.steps() - started;
        self.table.insert(node, bounds, work, meter.budget)?;
        Ok(wins)
    }
}

impl Prover for PlainProver {
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn prove(&mut self, question: Question, meter: &mut Meter) -> Step<Answer> {
        let start = Node {
            empty: self.numbering.all(),
            attacker_pieces: CellSet::EMPTY,
            attacker_to_move: question.attacker == Side::Mover,
        };
        match question.opening.and_then(|cell| cell.numbers().next()) {
            None => self.choose(start, question.horizon, meter),
            Some(number) => Ok(Answer {
                wins: self.wins_after(start, number, question.horizon, meter)?,
                key_move: CellSet::EMPTY,
            }),
        }
    }
}
