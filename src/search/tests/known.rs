//! Published results, and small cases that can be checked by eye.

use super::samples::{after, in_a_row, new_game, patterns};
use crate::search::{Deadline, Tally, analyze, best_moves, count_games, solve};
use crate::{Cell, Game};

fn empty_board(rows: usize, cols: usize, k: usize) -> Game {
    new_game(rows, cols, 2, in_a_row(k))
}

/// Solves `game`, and then again after the move that the solution gives.
fn assert_winner(mut game: Game, winner: Option<usize>) {
    let deadline = &mut Deadline::unlimited();
    let solution = solve(&game, deadline).unwrap();
    assert_eq!(solution.winner, winner, "{}", game.board().size());
    game.make_move(solution.best_move).unwrap();
    assert_eq!(solve(&game, deadline).unwrap().winner, winner);
}

#[test]
fn published_draws() {
    let draws = [
        (3, 3, 3),
        (4, 4, 4),
        (5, 5, 4),
        (5, 5, 5),
        (6, 6, 5),
        (4, 7, 4),
        (7, 7, 5),
    ];
    for (rows, cols, k) in draws {
        assert_winner(empty_board(rows, cols, k), None);
    }
}

#[test]
fn published_wins() {
    for (rows, cols, k) in [(3, 4, 3), (4, 4, 3), (6, 5, 4), (5, 6, 4), (6, 6, 4)] {
        assert_winner(empty_board(rows, cols, k), Some(0));
    }
}

#[test]
fn a_board_of_more_than_64_cells_is_solved() {
    assert_winner(empty_board(8, 16, 3), Some(0));
}

#[test]
fn a_short_win_is_found_where_a_whole_proof_is_out_of_reach() {
    // O has an open three and the move; X has nothing.
    let moves = [(0, 0), (4, 3), (0, 9), (4, 4), (9, 0), (4, 5), (9, 9)];
    let mut game = after(empty_board(10, 10, 5), &moves);
    let deadline = &mut Deadline::unlimited();
    assert_eq!(
        best_moves(&game, deadline).unwrap(),
        [Cell::new(4, 2), Cell::new(4, 6)]
    );
    game.make_move(Cell::new(4, 6)).unwrap();
    assert_eq!(solve(&game, deadline).unwrap().winner, Some(1));
}

#[test]
fn the_best_move_wins_now_and_does_not_block() {
    let game = after(
        empty_board(3, 3, 3),
        &[(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)],
    );
    assert_eq!(
        best_moves(&game, &mut Deadline::unlimited()).unwrap(),
        [Cell::new(1, 2)]
    );
}

#[test]
fn a_lost_game_is_still_defended() {
    let game = after(empty_board(3, 3, 3), &[(0, 0), (0, 1), (1, 1)]);
    let solution = solve(&game, &mut Deadline::unlimited()).unwrap();
    assert_eq!(
        (solution.winner, solution.best_move),
        (Some(0), Cell::new(2, 2))
    );
}

#[test]
fn tic_tac_toe_has_255_168_games() {
    let (wins, draws) = (vec![131_184, 77_904], 46_080);
    let counted = count_games(&empty_board(3, 3, 3), &mut Deadline::unlimited());
    assert_eq!(counted.unwrap(), Tally { wins, draws });
}

#[test]
fn a_count_of_trillions_matches_its_formula() {
    // X wins when both cells fall among its 8 turns, and the game stops at the later of them.
    let game = new_game(
        4,
        4,
        2,
        patterns(vec![vec![Cell::new(0, 0), Cell::new(2, 3)]]),
    );
    let orders = |cells: u128, taken: u128| (cells - taken + 1..=cells).product::<u128>();
    let x_wins: u128 = (2..=8)
        .map(|turn| 2 * (turn - 1) * orders(14, 2 * turn - 3))
        .sum();
    let counted = count_games(&game, &mut Deadline::unlimited()).unwrap();
    assert_eq!(counted.wins[0], x_wins);
    assert_eq!(counted.draws, 2 * 8 * 8 * orders(14, 14));
}

#[test]
fn cells_on_no_pattern_are_analyzed_too() {
    let corner = |row, col| vec![Cell::new(0, 0), Cell::new(row, col)];
    let game = new_game(40, 40, 2, patterns(vec![corner(0, 39), corner(39, 0)]));
    let analysis = analyze(&game, &mut Deadline::unlimited()).unwrap();
    assert!(
        analysis
            .iter()
            .map(|&(cell, _)| cell)
            .eq(game.legal_moves().unwrap())
    );
    let result = |index: usize| (analysis[index].1.winner, analysis[index].1.plies);
    assert_eq!(result(0), (Some(0), Some(3)));
    assert_eq!(result(39), (None, None));
    assert_eq!(result(777), (Some(1), Some(4)));
}
