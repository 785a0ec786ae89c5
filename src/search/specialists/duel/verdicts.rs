//! Verdicts already reached, shared between positions that differ in nothing that matters.

use super::position::{Duel, Verdict};
use super::symmetry::{Symmetries, Symmetry};
use crate::Result;
use crate::search::base::Deadline;
use crate::search::base::cell_set::CellSet;
use crate::search::base::prover::{Horizon, Role};
use crate::search::base::transpositions::SharedTable;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// Each side's footprint with the live cells added, so that what the two share is empty.
    footprints: [CellSet; 2],
    attacker: Role,
    horizon: Horizon,
    one_sided: bool,
}

/// A verdict as it is stored: turned like its key, and with its move as a number.
#[derive(Clone, Copy)]
struct Record {
    wins: bool,
    breadth: u8,
    zone: CellSet,
    key_move: Option<u8>,
}

/// Where a duel's verdict is kept, and how the duel is turned to get there.
pub struct Address<'a> {
    key: Key,
    turn: Option<&'a Symmetry>,
}

impl<'a> Address<'a> {
    /// The address of `duel` with the attacker to move.
    pub fn of(duel: &Duel, attacker: Role, symmetries: &'a Symmetries) -> Self {
        let live = duel.live_cells();
        let footprints = [&duel.attacker, &duel.defender].map(|goals| goals.footprint() | live);
        let (footprints, turn) = symmetries.canonical(footprints);
        let key = Key {
            footprints,
            attacker,
            horizon: duel.horizon,
            one_sided: duel.is_one_sided(),
        };
        Self { key, turn }
    }
}

/// The verdicts of duels with the attacker to move.
#[derive(Clone)]
pub struct Verdicts(SharedTable<Key, Record>);

impl Verdicts {
    /// Nothing is known yet.
    pub fn new() -> Self {
        Self(SharedTable::new())
    }

    /// The same, for several threads.
    pub fn for_threads() -> Self {
        Self(SharedTable::for_threads())
    }

    /// The verdict at `address`, unless it is unknown or a narrower search failed to win.
    pub fn recall(&self, address: &Address, breadth: u8) -> Option<Verdict> {
        let is_enough = |record: &Record| record.wins || record.breadth >= breadth;
        let key = &address.key;
        let record = self.0.part(key).get(key).filter(is_enough)?;
        let turn_back = |cells| address.turn.map_or(cells, |turn| turn.undo(cells));
        let key_move = record.key_move.map(|number| CellSet::single(number.into()));
        Some(Verdict {
            wins: record.wins,
            zone: turn_back(record.zone),
            key_move: turn_back(key_move.unwrap_or_default()),
        })
    }

    /// Keeps a verdict that took `work` steps to reach.
    pub fn store(
        &self,
        address: &Address,
        verdict: Verdict,
        breadth: u8,
        work: u64,
        deadline: &mut Deadline,
    ) -> Result<()> {
        let turn = |cells| address.turn.map_or(cells, |turn| turn.apply(cells));
        let record = Record {
            wins: verdict.wins,
            breadth,
            zone: turn(verdict.zone),
            key_move: turn(verdict.key_move).numbers().next().map(|n| n as u8),
        };
        (self.0.part(&address.key)).insert(address.key, record, work, deadline)
    }
}
