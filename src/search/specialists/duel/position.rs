//! A position as the fast search sees it, and what the search finds out about one.

use super::goals::Goals;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::Horizon;

/// An attacker who must win within the horizon, against a defender who need only prevent it.
#[derive(Clone, Debug)]
pub struct Duel {
    /// The attacker's ways to win.
    pub attacker: Goals,
    /// The defender's, which matter because their threats must be answered.
    pub defender: Goals,
    /// The moves that the attacker has left.
    pub horizon: Horizon,
}

impl Duel {
    /// The position after the attacker takes `cell`.
    pub fn after_attack(&self, cell: CellSet) -> Self {
        Self {
            attacker: self.attacker.after_taking(cell),
            defender: self.defender.after_losing(cell),
            horizon: self.horizon.after_move(),
        }
    }

    /// The position after the defender takes `cell`.
    pub fn after_defence(&self, cell: CellSet) -> Self {
        Self {
            attacker: self.attacker.after_losing(cell),
            defender: self.defender.after_taking(cell),
            horizon: self.horizon,
        }
    }

    /// The cells that either side needs. Any other move is a pass, and a pass never helps.
    pub fn live_cells(&self) -> CellSet {
        self.attacker.cells() | self.defender.cells()
    }

    /// Whether the defender can only block. This is known as a Maker–Breaker game.
    pub fn is_one_sided(&self) -> bool {
        self.defender.is_empty()
    }

    /// The same position, against a defender who can only block.
    pub fn one_sided(&self) -> Self {
        Self {
            attacker: self.attacker.clone(),
            defender: Goals::default(),
            horizon: self.horizon,
        }
    }
}

/// Who gets their way in a duel, and with which cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Whether the attacker wins.
    pub wins: bool,
    /// The *relevancy zone*: the verdict would stand if the loser were given every empty cell
    /// outside it. For the attacker's wins, that is only promised in one-sided duels.
    pub zone: CellSet,
    /// If the side to move gets its way, a move that does it; empty if any move does.
    pub key_move: CellSet,
}

impl Verdict {
    /// The attacker wins.
    pub fn won(zone: CellSet) -> Self {
        Self {
            wins: true,
            zone,
            key_move: CellSet::EMPTY,
        }
    }

    /// The defender holds.
    pub fn held(zone: CellSet) -> Self {
        Self {
            wins: false,
            ..Self::won(zone)
        }
    }

    /// The same verdict one move earlier, reached by playing `cell`.
    pub fn by_playing(self, cell: CellSet) -> Self {
        Self {
            key_move: cell,
            zone: self.zone | cell,
            ..self
        }
    }

    /// If the defender holds, makes the zone keep the attacker `moves` away from each of `goals`.
    pub fn with_zone_blocking(mut self, goals: &Goals, moves: usize) -> Self {
        if !self.wins {
            self.zone = goals.widen_to_block(self.zone, moves);
        }
        self
    }
}
