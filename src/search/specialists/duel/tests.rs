//! Each idea of the fast search against plain minimax, on random sets of goals.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Search;
use super::domination::Domination;
use super::goals::Goals;
use super::layout::Layout;
use super::pairing::find_pairing;
use super::position::{Duel, Verdict};
use super::symmetry::Symmetries;
use super::verdicts::{Address, Verdicts};
use crate::search::base::Deadline;
use crate::search::base::cell_set::{CellSet, Numbering};
use crate::search::base::prover::{FULL_BREADTH, Horizon, Role};
use crate::{Cell, Result};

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
    run(FULL_BREADTH, &Verdicts::new(), |search| {
        search.decide(duel, turn == ATTACKER)
    })
}

fn run(
    breadth: u8,
    verdicts: &Verdicts,
    job: impl FnOnce(&mut Search) -> Result<Verdict>,
) -> Verdict {
    let deadline = &mut Deadline::unlimited();
    let mut search = Search {
        attacker: Role::Mover,
        breadth,
        symmetries: &Symmetries::default(),
        verdicts,
        deadline,
    };
    job(&mut search).unwrap()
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
        let verdicts = &Verdicts::new();
        let [none, narrow, full] = [0, 1, FULL_BREADTH].map(|breadth| {
            run(breadth, verdicts, |search| {
                search.decide(duel.clone(), true)
            })
            .wins
        });
        assert!(wins || !(none || narrow));
        assert_eq!(full, wins);
        wins && !none
    });
}

#[test]
fn a_zone_put_together_from_several_defences_holds() {
    // Pairings settle most small duels before any move is tried, so this goes round them.
    on_random_duels(3_000, |duel, minimax| {
        let try_attacks = |search: &mut Search| search.try_attacks(&duel, &Domination::of(&duel));
        let verdict = run(FULL_BREADTH, &Verdicts::new(), try_attacks);
        let outside = duel.live_cells() - verdict.zone;
        let applies = !verdict.wins && !outside.is_empty();
        assert!(
            !applies || minimax.moves([outside, NONE], ATTACKER) == NEVER,
            "{duel:?}"
        );
        applies
    });
}

#[test]
fn a_verdict_is_recalled_in_mirror_image_for_the_mirrored_position() {
    let cells = |numbers: &[usize]| numbers.iter().copied().map(CellSet::single).collect();
    let (mut numbering, mut goals) = (Numbering::default(), Goals::default());
    numbering.add((0..5).map(|col| Cell::new(0, col)));
    goals.add(cells(&[0, 1, 2]));
    goals.add(cells(&[2, 3, 4]));
    let start = Duel {
        attacker: goals.clone(),
        defender: Goals::default(),
        horizon: Horizon::Unlimited,
    };
    let symmetries = Symmetries::of(&Layout {
        numbering,
        goals: vec![goals],
    });
    let address = |end| Address::of(&start.after_attack(cells(&[end])), Role::Mover, &symmetries);
    let verdict = |near| Verdict::won(cells(&[2])).by_playing(cells(&[near]));
    for [(end, near), (other_end, other_near)] in [[(0, 1), (4, 3)], [(4, 3), (0, 1)]] {
        let (verdicts, deadline) = (Verdicts::new(), &mut Deadline::unlimited());
        verdicts
            .store(&address(end), verdict(near), FULL_BREADTH, 1, deadline)
            .unwrap();
        assert_eq!(
            verdicts.recall(&address(other_end), FULL_BREADTH),
            Some(verdict(other_near))
        );
    }
}
