//! Each specialist's `Position` against the one that asks the rules, move for move.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::samples::{game_under, random_line_rule, ultimate};
use crate::search::base::position::Position;
use crate::search::classify::Class;
use crate::search::general::refereed::Refereed;
use crate::search::specialists::gravity::{Frame, Stacks};
use crate::search::specialists::ultimate::SmallBoards;
use crate::{Cell, Game, GravityPlacement, Rules, Size};

fn legal_cells(position: &mut impl Position) -> Vec<Cell> {
    let spots = position.legal_moves().unwrap();
    let mut cells: Vec<_> = spots.iter().map(|&spot| position.cells()[spot]).collect();
    cells.sort_unstable();
    cells
}

fn stacks(game: &Game) -> Option<Stacks<u64>> {
    let size = Some(game.board().size()).filter(|size| size.area() <= 64)?;
    Some(Stacks::new(
        game,
        &Frame::new(size, Class::of(game).stacks()?),
    ))
}

fn wide_stacks(game: &Game) -> Option<Stacks<u128>> {
    let frame = Frame::new(game.board().size(), Class::of(game).stacks()?);
    Some(Stacks::new(game, &frame))
}

/// Plays random games on both from part of the way through `game`. False if `new` declines it.
fn agrees<P: Position>(mut game: Game, new: fn(&Game) -> Option<P>, rng: &mut Rng) -> bool {
    for _ in 0..rng.usize(..game.board().unfilled()) {
        game.make_move(rng.choice(game.legal_moves().unwrap()).unwrap())
            .unwrap();
        if game.ending().is_some() {
            game.undo().unwrap();
        }
    }
    let Some(mut fast) = new(&game) else {
        return false;
    };
    let mut general = Refereed::<1>::new(&game, game.board().empty_cells());
    let (starts, mut keys) = ((fast.now(), general.now()), FxHashMap::default());
    for _ in 0..20 {
        while general.outcome().is_none() {
            assert_eq!((fast.turn(), fast.outcome()), (general.turn(), None));
            assert_eq!(legal_cells(&mut fast), legal_cells(&mut general));
            let key = general.key().unwrap();
            assert!(*keys.entry(fast.key().unwrap()).or_insert(key) == key);
            let choose = [P::random_move, P::sensible_move][rng.usize(..2)];
            let spot = choose(&mut fast, rng).unwrap().unwrap();
            let same_spot = general.cells().binary_search(&fast.cells()[spot]);
            fast.play(spot).unwrap();
            general.play(same_spot.unwrap()).unwrap();
        }
        assert_eq!(fast.outcome(), general.outcome());
        fast.undo(starts.0);
        general.undo(starts.1);
    }
    true
}

#[test]
fn stacks_play_as_the_rules_do() {
    let mut accepted = [0; 2];
    for seed in 0..1_500 {
        let rng = &mut Rng::with_seed(seed);
        let rows = [1, 2, 4, 6, 8, 16, 64, 128][rng.usize(..8)];
        let size = Size::new(rows, rng.usize(1..=128 / rows)).unwrap();
        let rules = Rules {
            placement: Some(Arc::new(GravityPlacement)),
            strategy: random_line_rule(rng),
            misere: rng.bool(),
        };
        if let Ok(game) = game_under(size, 2, rules) {
            accepted[0] += usize::from(agrees(game.clone(), stacks, rng));
            accepted[1] += usize::from(agrees(game, wide_stacks, rng));
        }
    }
    assert!(accepted[0] > 200 && accepted[1] > 400, "{accepted:?}");
}

#[test]
fn small_boards_play_as_the_rules_do() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        assert!(agrees(
            ultimate(rng.bool()),
            |game| Some(SmallBoards::new(game)),
            rng
        ));
    }
}

#[test]
fn a_specialist_picks_each_legal_move_equally_often() {
    fn check(mut position: impl Position) {
        let rng = &mut Rng::with_seed(1);
        while position.outcome().is_none() {
            let (moves, mut counts) = (position.legal_moves().unwrap(), [0; 144]);
            for _ in 0..1_000 * moves.len() {
                counts[position.random_move(rng).unwrap().unwrap()] += 1;
            }
            assert!(
                moves
                    .iter()
                    .all(|&spot| (850..1_150).contains(&counts[spot]))
            );
            position.play(rng.choice(moves).unwrap()).unwrap();
        }
    }
    check(SmallBoards::new(&ultimate(false)));
    check(stacks(&super::samples::connect(4, 7, 7)).unwrap());
}
