//! Wins by threats against the exact searches, which share no code with them.

use std::sync::Arc;

use fastrand::Rng;

use super::fours::{self, Fours, MOST_FOURS};
use super::windows::Windows;
use crate::search::classify::Class;
use crate::search::tests::minimax::evaluate_moves;
use crate::search::tests::samples::{after, in_a_row, new_game, play_quietly, random_game};
use crate::search::{Deadline, Solution, analyze, solve};
use crate::{Cell, Cube, CubeWinStrategy, Game, Size};

fn proofs(game: &Game) -> Vec<Solution> {
    let deadline = &mut Deadline::unlimited();
    let searches = Class::of(game).threat_searches(game, deadline).unwrap();
    searches
        .into_iter()
        .filter_map(|mut search| search.run(deadline).unwrap())
        .collect()
}

/// Checks every proof against `analyze`, and counts them.
fn check_proofs(game: &Game, analysis: &[(Cell, crate::search::Evaluation)]) -> usize {
    let proofs = proofs(game);
    for Solution { winner, best_move } in &proofs {
        let is_mover = *winner == Some(game.current_seat());
        let mut moves = analysis
            .iter()
            .filter(|(cell, _)| !is_mover || cell == best_move)
            .peekable();
        assert!(
            moves.peek().is_some() && moves.all(|(_, e)| e.winner == *winner),
            "{}",
            game.board()
        );
    }
    proofs.len()
}

#[test]
fn every_proof_agrees_with_minimax() {
    let proved = (0..1_000).map(|seed| {
        let (game, _) = random_game(&mut Rng::with_seed(seed), 2, 10);
        check_proofs(&game, &evaluate_moves(&game))
    });
    assert!(proved.sum::<usize>() > 200);
}

#[test]
fn long_proofs_agree_with_the_full_search() {
    let proved = (0..60).map(|seed| {
        let game = match seed % 3 {
            0 => new_game(4, 16, 2, Arc::new(CubeWinStrategy::new(4).unwrap())),
            _ => new_game(6, 6, 2, in_a_row(4)),
        };
        let game = play_quietly(game, 22, &mut Rng::with_seed(seed));
        let analysis = analyze(&game, &mut Deadline::unlimited());
        analysis.map_or(0, |analysis| check_proofs(&game, &analysis))
    });
    assert!(proved.sum::<usize>() > 15);
}

#[test]
fn fours_still_win_after_any_move_outside_their_zone() {
    let (mut outside, deadline) = (0, &mut Deadline::unlimited());
    for seed in 0..1_500 {
        let (game, _) = random_game(&mut Rng::with_seed(seed), 2, 10);
        let shapes = game.rules().strategy.shapes(game.board().size()).unwrap();
        let windows = &mut Windows::new(&game, &shapes, usize::MAX, deadline).unwrap();
        let sequence = Fours::new(windows)
            .find(windows, 1, MOST_FOURS, deadline)
            .unwrap();
        let Some(sequence) = sequence.filter(|_| windows.wins(0).0.is_none()) else {
            continue;
        };
        let zone = fours::zone(windows, 1, &sequence).unwrap();
        let attacker = Some(1 - game.current_seat());
        for (cell, evaluation) in evaluate_moves(&game) {
            if !zone.iter().any(|&spot| windows.cells[spot] == cell) {
                assert_eq!(evaluation.winner, attacker, "{cell} on\n{}", game.board());
                outside += 1;
            }
        }
    }
    assert!(outside > 300, "{outside}");
}

#[test]
fn each_symmetry_of_a_cube_keeps_its_lines() {
    for (n, count) in [(3, 48), (4, 192), (5, 192)] {
        let cube = Cube::new(n).unwrap();
        let sorted = |cells: Vec<Cell>| std::collections::BTreeSet::from_iter(cells);
        let lines: Vec<_> = cube.lines().into_iter().map(sorted).collect();
        let all: rustc_hash::FxHashSet<_> = cube.line_symmetries().collect();
        for (images, line) in all
            .iter()
            .flat_map(|images| lines.iter().map(move |line| (images, line)))
        {
            assert!(
                lines.contains(&sorted(
                    line.iter()
                        .map(|&cell| images[cube.size().index(cell)])
                        .collect()
                ))
            );
        }
        assert_eq!(all.len(), count);
    }
}

#[test]
fn a_win_by_threes_is_proved_on_any_board_and_stays_proved() {
    for side in [15, 1_000] {
        // Two open twos that cross make a double three.
        let moves = [
            (7, 5),
            (0, 0),
            (7, 6),
            (0, 14),
            (5, 7),
            (14, 0),
            (6, 7),
            (14, 14),
        ];
        let mut game = after(new_game(side, side, 2, in_a_row(5)), &moves);
        while game.ending().is_none() {
            let solution = solve(&game, &mut Deadline::unlimited()).unwrap();
            assert_eq!(solution.winner, Some(0));
            game.make_move(solution.best_move).unwrap();
        }
        assert_eq!(game.winner(), Some(0));
    }
}

#[test]
fn nothing_is_proved_when_pieces_lie_outside_the_windows_kept() {
    let mut game = new_game(1_000, 1_000, 2, in_a_row(5));
    for cell in Size::square(60).cells() {
        game.make_move(Cell::new(10 * cell.row, 10 * cell.col))
            .unwrap();
    }
    assert!(
        Class::of(&game)
            .threat_searches(&game, &mut Deadline::unlimited())
            .unwrap()
            .is_empty()
    );
}
