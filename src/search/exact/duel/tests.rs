//! Each idea of the fast search against plain minimax, on random sets of goals.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Search;
use super::domination::Domination;
use super::memory::Memory;
use super::pairing::find_pairing;
use super::position::{Duel, Verdict};
use crate::search::Budget;
use crate::search::exact::cell_set::CellSet;
use crate::search::exact::goals::Goals;
use crate::search::exact::prover::{FULL_BREADTH, Horizon, Meter, Side};
use crate::search::exact::symmetry::Symmetries;

const NONE: CellSet = CellSet::EMPTY;
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;
/// The number of moves that stands for "no win".
const NEVER: u8 = u8::MAX;

/// Minimax with no pruning: it tries every cell, and checks every goal after each move.
struct Minimax {
    goals: [Vec<CellSet>; 2],
    cells: CellSet,
    seen: FxHashMap<([CellSet; 2], usize), u8>,
}

impl Minimax {
    fn new(duel: &Duel) -> Self {
        Self {
            goals: [&duel.attacker, &duel.defender].map(|goals| goals.missing().collect()),
            cells: duel.live_cells(),
            seen: FxHashMap::default(),
        }
    }

    /// How many more moves the attacker needs, with each side holding its `taken`.
    fn moves(&mut self, taken: [CellSet; 2], turn: usize) -> u8 {
        let has_won = |side: usize| self.goals[side].iter().any(|g| g.is_within(taken[side]));
        if has_won(DEFENDER) {
            return NEVER;
        } else if has_won(ATTACKER) {
            return 0;
        } else if let Some(&moves) = self.seen.get(&(taken, turn)) {
            return moves;
        }
        let free = self.cells - taken[ATTACKER] - taken[DEFENDER];
        let results = free
            .singles()
            .map(|cell| self.moves_after(taken, turn, cell));
        let best = if turn == ATTACKER {
            results.min()
        } else {
            results.max()
        };
        self.seen.insert((taken, turn), best.unwrap_or(NEVER));
        best.unwrap_or(NEVER)
    }

    fn moves_after(&mut self, mut taken: [CellSet; 2], turn: usize, cell: CellSet) -> u8 {
        taken[turn] |= cell;
        self.moves(taken, 1 - turn)
            .saturating_add(u8::from(turn == ATTACKER))
    }
}

/// A duel in which neither side can win at once.
fn random_duel(rng: &mut Rng) -> Duel {
    let cells = rng.usize(6..=10);
    let mut random_goals = |count| {
        let mut goals = Goals::default();
        for _ in 0..rng.usize(count) {
            let size = [2, 3, 3, 3, 3, 3, 4, 4, 4, 5][rng.usize(..10)];
            let numbers = rng.choose_multiple(0..cells, size);
            goals.add(numbers.into_iter().map(CellSet::single).collect());
        }
        goals
    };
    let mut duel = Duel {
        attacker: random_goals(3..14),
        defender: random_goals(1..7),
        horizon: Horizon::Unlimited,
    };
    if rng.bool() {
        duel = duel.one_sided();
    }
    duel
}

/// Runs `check` on random duels. It says whether its idea applied, which must happen often.
fn on_random_duels(count: u64, mut check: impl FnMut(Duel, &mut Minimax) -> bool) {
    let applies = |&seed: &u64| {
        let duel = random_duel(&mut Rng::with_seed(seed));
        let minimax = &mut Minimax::new(&duel);
        check(duel, minimax)
    };
    let applied = (0..count).filter(applies).count();
    assert!(applied >= 50, "the idea applied only {applied} times");
}

fn search(duel: Duel, turn: usize) -> Verdict {
    search_with(duel, turn, FULL_BREADTH, &mut Memory::new())
}

fn search_with(duel: Duel, turn: usize, breadth: u8, memory: &mut Memory) -> Verdict {
    let budget = &mut Budget::unlimited();
    let mut search = Search {
        attacker: Side::Mover,
        breadth,
        symmetries: &Symmetries::default(),
        memory,
        meter: &mut Meter::new(budget),
    };
    search.decide(duel, turn == ATTACKER).unwrap()
}

/// Checks a verdict, its move and its zone. Returns whether the zone left any cell out.
fn check_search(duel: &Duel, turn: usize, minimax: &mut Minimax) -> bool {
    let verdict = search(duel.clone(), turn);
    let wins = |moves: u8| moves < NEVER && Horizon::Within(moves) <= duel.horizon;
    assert_eq!(
        verdict.wins,
        wins(minimax.moves([NONE; 2], turn)),
        "{duel:?}"
    );
    if verdict.wins == (turn == ATTACKER) {
        let moves = minimax.moves_after([NONE; 2], turn, verdict.key_move);
        assert_eq!(verdict.wins, wins(moves), "{duel:?}");
    }
    if verdict.wins && !duel.is_one_sided() {
        return false;
    }
    let outside = duel.live_cells() - verdict.zone;
    let gift = if verdict.wins {
        [NONE, outside]
    } else {
        [outside, NONE]
    };
    assert_eq!(verdict.wins, wins(minimax.moves(gift, turn)), "{duel:?}");
    !outside.is_empty()
}

#[test]
fn verdicts_stand_when_the_loser_is_given_every_cell_outside_the_zone() {
    for turn in [ATTACKER, DEFENDER] {
        on_random_duels(1_500, |duel, minimax| check_search(&duel, turn, minimax));
    }
}

#[test]
fn horizons_are_exact() {
    on_random_duels(1_500, |mut duel, minimax| {
        for moves in 0..=5 {
            duel.horizon = Horizon::Within(moves);
            check_search(&duel, ATTACKER, minimax);
            check_search(&duel, DEFENDER, minimax);
        }
        (4..NEVER).contains(&minimax.moves([NONE; 2], ATTACKER))
    });
}

#[test]
fn skipping_dominated_cells_keeps_the_distance() {
    on_random_duels(300, |duel, minimax| {
        let best = Domination::of(&duel).best_cells();
        for turn in [ATTACKER, DEFENDER] {
            let target = minimax.moves([NONE; 2], turn);
            assert!(
                best.singles()
                    .any(|cell| minimax.moves_after([NONE; 2], turn, cell) == target)
            );
        }
        best != duel.live_cells()
    });
}

#[test]
fn sharing_out_twins_keeps_the_result() {
    on_random_duels(1_000, |duel, minimax| {
        let twins = Domination::of(&duel).twins();
        if twins.is_empty() {
            return false;
        }
        let reduced = Duel {
            attacker: duel.attacker.after_losing(twins),
            defender: duel.defender.after_losing(twins),
            ..duel
        };
        let wins = |minimax: &mut Minimax| minimax.moves([NONE; 2], ATTACKER) < NEVER;
        assert_eq!(wins(minimax), wins(&mut Minimax::new(&reduced)));
        true
    });
}

#[test]
fn a_free_threat_keeps_the_result() {
    on_random_duels(1_000, |duel, minimax| {
        let threat = Domination::of(&duel).free_threat(&duel);
        let Some((threat, reply)) = threat.filter(|_| duel.is_one_sided()) else {
            return false;
        };
        let mut wins = |taken| minimax.moves(taken, ATTACKER) < NEVER;
        assert_eq!(wins([NONE; 2]), wins([threat, reply]));
        true
    });
}

#[test]
fn a_pairing_holds_with_no_other_cell() {
    on_random_duels(500, |duel, minimax| {
        let Some(pairs) = find_pairing(&duel.attacker) else {
            return false;
        };
        assert_eq!(
            minimax.moves([duel.live_cells() - pairs, NONE], ATTACKER),
            NEVER
        );
        true
    });
}

#[test]
fn a_defender_who_cannot_hold_by_blocking_may_hold_by_threats() {
    on_random_duels(5_000, |duel, minimax| {
        let is_saved_by_threats =
            search(duel.one_sided(), ATTACKER).wins && minimax.moves([NONE; 2], ATTACKER) == NEVER;
        if is_saved_by_threats {
            check_search(&duel, ATTACKER, minimax);
        }
        is_saved_by_threats
    });
}

#[test]
fn a_narrow_search_finds_only_real_wins_and_its_failures_mislead_no_full_one() {
    on_random_duels(2_000, |duel, minimax| {
        let wins = minimax.moves([NONE; 2], ATTACKER) < NEVER;
        let memory = &mut Memory::new();
        let [none, narrow, full] = [0, 1, FULL_BREADTH]
            .map(|breadth| search_with(duel.clone(), ATTACKER, breadth, memory).wins);
        assert!(wins || !(none || narrow));
        assert_eq!(full, wins);
        wins && !none
    });
}
