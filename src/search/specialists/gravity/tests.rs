//! The gravity prover and each of its ideas, against minimax with no pruning.

use std::sync::Arc;

use fastrand::Rng;

use super::bounds::{Bounds, Key, Range};
use super::follow_up::{Follower, follow_up};
use super::frame::Frame;
use super::search::Node;
use crate::search::classify::Class;
use crate::search::solve::{best_moves_with, solve_with};
use crate::search::tests::agreement::check;
use crate::search::tests::minimax::{evaluate_moves, merit};
use crate::search::tests::samples::{
    connect, disguised, game_under, plain, play_quietly, random_line_rule, under,
};
use crate::search::{Deadline, analyze, best_moves, solve};
use crate::{Game, GravityPlacement, Rules, Size};

/// An unfinished game of this specialist's with `empty` cells left, mostly quiet.
fn random_game(rng: &mut Rng, empty: usize) -> Game {
    loop {
        let (rows, cols) = [
            (6, 7),
            (6, 4),
            (4, 6),
            (5, 5),
            (3, 9),
            (7, 4),
            (8, 9),
            (2, 12),
            (16, 8),
        ][rng.usize(..9)];
        let rules = Rules {
            placement: Some(Arc::new(GravityPlacement)),
            ..plain(random_line_rule(rng))
        };
        let game = game_under(Size::new(rows, cols).unwrap(), 2, rules).ok();
        let game = game
            .filter(|game| Class::of(game).gravity().is_some())
            .map(|game| play_quietly(game, empty, rng));
        if let Some(game) = game.filter(|game| game.ending().is_none()) {
            return game;
        }
    }
}

/// The mover's result and how soon, by the reference.
fn value(game: &Game) -> isize {
    let merits = evaluate_moves(game)
        .into_iter()
        .map(|(_, e)| merit(e, game.current_seat()));
    merits.max().unwrap()
}

fn node_of(game: &Game) -> (Frame<u128>, [u128; 2], Node<u128>) {
    let frame = Frame::new(game.board().size(), Class::of(game).stacks().unwrap());
    let pieces = frame.pieces(game);
    let node = Node::new(&frame, pieces);
    (frame, pieces, node)
}

#[test]
fn results_distances_and_moves_agree_with_minimax() {
    let mut results = [0; 3];
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let empty = rng.usize(1..16);
        let game = random_game(rng, empty);
        results[check(&game, &evaluate_moves(&game), seed)
            .winner
            .unwrap_or(2)] += 1;
    }
    assert!(results.iter().all(|&count| count > 20), "{results:?}");
}

#[test]
fn longer_games_agree_with_the_general_search() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let game = play_quietly(
            [connect(6, 7, 4), connect(4, 5, 4), connect(5, 4, 3)][seed as usize % 3].clone(),
            18,
            rng,
        );
        if game.ending().is_none() {
            let general = under(&game, disguised(game.rules().strategy.clone()));
            check(
                &game,
                &analyze(&general, &mut Deadline::unlimited()).unwrap(),
                seed,
            );
        }
    }
}

#[test]
fn following_up_gives_at_least_what_it_claims() {
    let mut claims = [0; 3];
    for seed in 0..3_000 {
        let rng = &mut Rng::with_seed(seed);
        let empty = rng.usize(4..13);
        let game = play_quietly(connect([4, 5, 6][seed as usize % 3], 6, 4), empty, rng);
        if game.ending().is_some() {
            continue;
        }
        let (frame, pieces, _) = node_of(&game);
        let (taken, is_even) = (pieces[0] | pieces[1], empty.is_multiple_of(2));
        let threats = frame.threats(pieces[1]) & !taken;
        let claim = follow_up(&frame, pieces, threats, is_even)
            .filter(|_| threats & frame.landings(taken) == 0);
        match claim {
            Some(Follower::Holds) => assert!(value(&game) <= 0, "{}", game.board()),
            Some(Follower::Wins) => assert!(value(&game) < 0, "{}", game.board()),
            None => continue,
        }
        claims[if claim == Some(Follower::Holds) {
            0
        } else {
            1 + empty % 2
        }] += 1;
    }
    assert!(claims.iter().all(|&count| count > 20), "{claims:?}");
}

#[test]
fn positions_with_one_key_have_one_value() {
    let (mut seen, mut merged) = (rustc_hash::FxHashMap::default(), 0);
    for seed in 0..3_000 {
        let rng = &mut Rng::with_seed(seed);
        let empty = rng.usize(4..12);
        let game = play_quietly(connect(3, 4, 3), empty, rng);
        if game.ending().is_none() {
            let (frame, _, node) = node_of(&game);
            let (board, known) = seen
                .entry(node.key(&frame).words)
                .or_insert_with(|| (game.board().clone(), value(&game)));
            if board != game.board() {
                assert_eq!(*known, value(&game), "{board}\n\n{}", game.board());
                merged += 1;
            }
        }
    }
    assert!(merged > 200, "{merged}");
}

#[test]
fn the_published_results_of_small_boards() {
    let draws = [(4, 5), (5, 5), (5, 6), (6, 5), (5, 7), (4, 7)].map(|size| (size, None));
    let wins = [((4, 6), Some(1)), ((6, 6), Some(1)), ((4, 8), Some(1))];
    for ((rows, cols), winner) in draws.into_iter().chain(wins) {
        let solution = solve(&connect(rows, cols, 4), &mut Deadline::unlimited());
        assert_eq!(solution.unwrap().winner, winner, "{rows}x{cols}");
    }
}

#[test]
fn neither_threads_nor_memory_change_an_answer() {
    let (table, rng) = (&mut super::Table::within(256 << 10), &mut Rng::with_seed(1));
    for game in [
        connect(6, 7, 4),
        connect(6, 7, 4),
        connect(6, 6, 4),
        connect(6, 7, 4),
    ] {
        let (game, deadline) = (play_quietly(game, 29, rng), &mut Deadline::unlimited());
        assert_eq!(
            solve_with(&game, &Class::of(&game), table, deadline).unwrap(),
            solve(&game, deadline).unwrap()
        );
        assert_eq!(
            best_moves_with(&game, &Class::of(&game), table, deadline).unwrap(),
            best_moves(&game, deadline).unwrap()
        );
    }
}

#[test]
fn threads_that_fight_over_one_bucket_never_read_a_mixture() {
    let mut bounds = Bounds::<u64>::new();
    bounds.grow(64, &mut Deadline::unlimited()).unwrap();
    let fight = |seed| {
        let (rng, mut found) = (&mut Rng::with_seed(seed), 0);
        for _ in 0..500_000 {
            // Keys share each of their words with others.
            let (high, low) = (rng.i8(1..4), rng.i8(1..4));
            let key = Key::new([high as u64, low as u64]);
            let (range, known) = (
                Range {
                    least: low,
                    most: 10 * high,
                },
                bounds.get(&key),
            );
            assert!(known == range || known == Range::ANY);
            found += usize::from(known == range);
            bounds.narrow(&key, range, rng.u64(..8));
        }
        assert!(found > 0);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| fight(1));
        fight(2);
    });
}
