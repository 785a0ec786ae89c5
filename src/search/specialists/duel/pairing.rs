//! Pairing strategies: a defence that needs no search.
//!
//! Suppose that every goal of the attacker holds two cells that are paired with each other, and no
//! cell is in two pairs. The defender answers each move on its partner, and so blocks every goal.

use super::goals::Goals;
use crate::search::base::cell_set::{CellSet, MAX_CELLS};

/// Finding a pairing is itself a hard problem. After this many tries, searching on is cheaper.
const MAX_TRIES: usize = 100;
/// A goal's unpaired cells are counted up to this many.
const MAX_ROOM: usize = 6;
/// How many goals left with less room are worth one goal blocked.
const BLOCK_WORTH: i32 = 4;

/// A set of goals, a bit for each.
type GoalSet = u64;

/// The cells of a pairing that blocks all of `goals`, if one is easily found.
pub fn find_pairing(goals: &Goals) -> Option<CellSet> {
    // With more goals than cells, a pairing is too rare to be worth looking for.
    if goals.len() > goals.cells().len().min(GoalSet::BITS as usize) {
        return None;
    }
    let mut search = PairSearch {
        goals: goals.missing().collect(),
        through: [0; MAX_CELLS],
        tries_left: MAX_TRIES,
    };
    let mut room = Room([0; MAX_ROOM + 1]);
    for (index, goal) in goals.missing().enumerate() {
        for (counted, number) in goal.numbers().enumerate() {
            search.through[number] |= 1 << index;
            if counted < MAX_ROOM {
                room.0[counted] |= 1 << index;
            }
        }
    }
    search.block(room.more_than(0), CellSet::EMPTY, room)
}

/// How many unpaired cells each goal has, arranged so that all goals are updated at once:
/// place `n` holds the goals that have more than `n`.
#[derive(Clone, Copy)]
struct Room([GoalSet; MAX_ROOM + 1]);

impl Room {
    fn more_than(&self, cells: usize) -> GoalSet {
        self.0[cells]
    }

    /// The room left when each of `goals` loses a cell.
    fn shrunk(mut self, goals: GoalSet) -> Self {
        for cells in 0..MAX_ROOM {
            self.0[cells] = (self.0[cells] & !goals) | (self.0[cells + 1] & goals);
        }
        self
    }

    /// The index of one of `goals` with the least room.
    fn tightest(&self, goals: GoalSet) -> usize {
        let mut at_most = self.0.iter().map(|roomier| goals & !roomier);
        let tightest = at_most.find(|&tight| tight != 0).unwrap_or(goals);
        tightest.trailing_zeros() as usize
    }
}

struct PairSearch {
    goals: Vec<CellSet>,
    /// The goals through each cell.
    through: [GoalSet; MAX_CELLS],
    tries_left: usize,
}

impl PairSearch {
    /// Adds pairs to `paired` until the `open` goals are blocked too, backtracking when stuck.
    fn block(&mut self, open: GoalSet, paired: CellSet, room: Room) -> Option<CellSet> {
        if open == 0 {
            return Some(paired);
        }
        self.tries_left = self.tries_left.checked_sub(1)?;
        let (mut cells, mut count) = ([0; MAX_ROOM], 0);
        let unpaired = self.goals[room.tightest(open)] - paired;
        for (slot, number) in cells.iter_mut().zip(unpaired.numbers()) {
            *slot = number as u8;
            count += 1;
        }
        let (mut pairs, mut found) = ([(0, 0, 0); MAX_ROOM * (MAX_ROOM - 1) / 2], 0);
        for (place, &a) in cells[..count].iter().enumerate() {
            for &b in &cells[place + 1..count] {
                if let Some(cost) = self.cost(a.into(), b.into(), open, &room) {
                    pairs[found] = (cost, a, b);
                    found += 1;
                }
            }
        }
        pairs[..found].sort_unstable();
        pairs[..found].iter().find_map(|&(_, a, b)| {
            let (a, b) = (usize::from(a), usize::from(b));
            let (through_a, through_b) = (self.through[a], self.through[b]);
            let paired = paired | CellSet::single(a) | CellSet::single(b);
            let room = room.shrunk(through_a ^ through_b);
            self.block(open & !(through_a & through_b), paired, room)
        })
    }

    /// The harm of pairing two cells, less the good; `None` if a goal would have no pair left.
    fn cost(&self, a: usize, b: usize, open: GoalSet, room: &Room) -> Option<i32> {
        let blocked = self.through[a] & self.through[b] & open;
        let cramped = (self.through[a] ^ self.through[b]) & open;
        let count = |goals: GoalSet| goals.count_ones() as i32;
        (cramped & !room.more_than(2) == 0).then(|| {
            count(cramped) + count(cramped & !room.more_than(3)) - BLOCK_WORTH * count(blocked)
        })
    }
}
