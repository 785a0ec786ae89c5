//! The searches against plain minimax, on random positions, boards and rules.

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use fastrand::Rng;

use super::minimax::{evaluate_moves, merit, play_every_game};
use super::samples::{Custom, disguised, new_game, random_game, random_variant, ultimate, under};
use crate::search::{
    Allowance, Deadline, Evaluation, analyze, best_moves, count_games, solve, solve_moves,
};
use crate::{Board, Cell, Direction, Edges, Game, Lines, Move};

/// Checks `analyze`, `solve_moves`, `best_moves` and `solve` against `expected`, and returns the best evaluation.
pub fn check(game: &Game, expected: &[(Cell, Evaluation)], seed: u64) -> Evaluation {
    let deadline = &mut Deadline::unlimited();
    let context = format!("seed {seed}\n{}", game.board());
    assert_eq!(analyze(game, deadline).unwrap(), expected, "{context}");

    let mut labels = vec![f32::NEG_INFINITY; game.action_count()];
    for &(cell, evaluation) in expected {
        labels[game.action_of(cell)] = merit(evaluation, game.current_seat()).signum() as f32;
    }
    let found = solve_moves(slice::from_ref(game), Allowance::Steps(u64::MAX), deadline);
    assert_eq!(found.unwrap(), labels, "{context}");

    let evaluations = expected.iter().map(|&(_, evaluation)| evaluation);
    let best = evaluations
        .max_by_key(|&e| merit(e, game.current_seat()))
        .unwrap();
    let moves_where = |keep: &dyn Fn(Evaluation) -> bool| -> Vec<Cell> {
        let kept = expected.iter().filter(|&&(_, evaluation)| keep(evaluation));
        kept.map(|&(cell, _)| cell).collect()
    };
    assert_eq!(
        best_moves(game, deadline).unwrap(),
        moves_where(&|e| e == best),
        "{context}"
    );

    let solution = solve(game, deadline).unwrap();
    assert_eq!(solution.winner, best.winner, "{context}");
    let sound = moves_where(&|e| e.winner == best.winner);
    assert!(sound.contains(&solution.best_move), "{context}");
    best
}

fn check_built_in_rules(seeds: Range<u64>, empty: Range<usize>) {
    let (mut draws, mut long_wins, mut losses) = (0, 0, 0);
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let empty = rng.usize(empty.clone());
        let (game, _) = random_game(rng, 2, empty);
        let best = check(&game, &evaluate_moves(&game), seed);
        draws += usize::from(best.winner.is_none());
        long_wins += usize::from(best.plies >= Some(5));
        losses += usize::from(best.winner == Some(1 - game.current_seat()));
    }
    let fewest = draws.min(long_wins).min(losses);
    assert!(
        fewest * 100 > seeds.count(),
        "the sample is too one-sided: {draws} {long_wins} {losses}"
    );
}

/// The general search reaches further than the reference, and shares no pruning with a specialist.
fn check_against_general_search(seeds: Range<u64>, empty: usize) {
    for seed in seeds {
        let (game, rule) = random_game(&mut Rng::with_seed(seed), 2, empty);
        let general = analyze(&under(&game, disguised(rule)), &mut Deadline::unlimited());
        check(&game, &general.unwrap(), seed);
    }
}

#[test]
fn built_in_rules_agree_with_minimax() {
    check_built_in_rules(0..1_500, 1..12);
}

#[test]
fn built_in_rules_agree_with_the_general_search() {
    check_against_general_search(0..60, 14);
}

#[test]
#[ignore = "takes several minutes"]
fn built_in_rules_agree_at_length() {
    check_built_in_rules(10_000..25_000, 8..13);
    check_against_general_search(10_000..10_400, 17);
}

#[test]
fn placements_and_misere_agree_with_minimax() {
    let mut results = [0; 3];
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let empty = rng.usize(1..11);
        let (game, rule) = random_variant(rng, 2, empty);
        let expected = evaluate_moves(&game);
        check(&under(&game, disguised(rule)), &expected, seed);
        results[check(&game, &expected, seed).winner.unwrap_or(2)] += 1;
    }
    assert!(results.iter().all(|&count| count > 50), "{results:?}");
}

#[test]
fn endings_of_ultimate_agree_with_minimax() {
    for seed in 0..40 {
        let (rng, mut game) = (&mut Rng::with_seed(seed), ultimate(seed % 2 == 0));
        while let Some(cell) = rng.choice(game.legal_moves().unwrap()) {
            game.make_move(cell).unwrap();
        }
        game.undo().unwrap();
        while game.board().filled() > 62 {
            game.undo().unwrap();
        }
        if game.board().unfilled() < 22 {
            check(&game, &evaluate_moves(&game), seed);
        }
    }
}

#[test]
fn user_rules_agree_with_minimax() {
    for seed in 0..200 {
        let (game, rule) = random_game(&mut Rng::with_seed(seed), 2, 9);
        check(&under(&game, disguised(rule)), &evaluate_moves(&game), seed);
    }
}

#[test]
fn a_rule_under_which_an_extra_piece_can_harm_agrees_with_minimax() {
    // Exactly two in a row on one line, and none on the others.
    let lone_pair = |board: &Board, last: Move| {
        let runs = Direction::ALL.map(|way| {
            board
                .run_through(last.cell, Lines::new(board.size(), way, Edges::Apart))
                .count()
        });
        Ok(runs.iter().sum::<usize>() == 5 && last.cell.row != 1)
    };
    let mut winners = Vec::new();
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut game = new_game(3, 4, 2, Arc::new(Custom(lone_pair)));
        for _ in 0..3 {
            game.make_move(rng.choice(game.legal_moves().unwrap()).unwrap())
                .unwrap();
        }
        if game.winner().is_none() {
            winners.push(check(&game, &evaluate_moves(&game), seed).winner);
        }
    }
    assert!(winners.contains(&Some(0)) && winners.contains(&Some(1)));
}

#[test]
fn counts_agree_with_playing_every_game() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let players = [2, 2, 3, 4, 5, 16][rng.usize(..6)];
        let sample = if seed < 120 {
            random_game
        } else {
            random_variant
        };
        let (game, rule) = sample(rng, players, 8);
        let expected = play_every_game(&game);
        for game in [under(&game, disguised(rule)), game] {
            let counted = count_games(&game, &mut Deadline::unlimited());
            assert_eq!(counted.unwrap(), expected, "seed {seed}");
        }
    }
}
