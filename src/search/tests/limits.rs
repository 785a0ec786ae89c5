//! Huge boards, refusals, and searches that are stopped.

use std::sync::Arc;
use std::time::Duration;

use super::minimax::{evaluate_moves, play_every_game};
use super::samples::{Custom, after, disguised, in_a_row, new_game, patterns, plain};
use crate::search::classify::Class;
use crate::search::{Deadline, Tally, analyze, best_moves, count_games, solve};
use crate::{Board, Cell, Error, Game, Move, Piece, Player, Size};

/// The errors of `solve`, `analyze` and `best_moves`, then of `count_games` if it has one.
fn errors(game: &Game, deadline: impl Fn() -> Deadline<'static>) -> Vec<Error> {
    let mut errors = vec![
        solve(game, &mut deadline()).unwrap_err(),
        analyze(game, &mut deadline()).unwrap_err(),
        best_moves(game, &mut deadline()).unwrap_err(),
    ];
    errors.extend(count_games(game, &mut deadline()).err());
    errors
}

fn assert_search_limits(errors: &[Error], words: &str) {
    assert_eq!(errors.len(), 4);
    for error in errors {
        assert!(
            matches!(error, Error::SearchLimit(why) if why.contains(words)),
            "{error}"
        );
    }
}

#[test]
fn a_finished_game_is_refused_but_counts_as_one() {
    let game = after(new_game(2, 2, 2, in_a_row(2)), &[(0, 0), (0, 1), (1, 0)]);
    let errors = errors(&game, Deadline::unlimited);
    assert!(matches!(
        errors[..],
        [Error::GameOver(_), Error::GameOver(_), Error::GameOver(_)]
    ));
    let (wins, draws) = (vec![1, 0], 0);
    assert_eq!(
        count_games(&game, &mut Deadline::unlimited()).unwrap(),
        Tally { wins, draws }
    );
}

#[test]
fn three_players_can_only_be_counted() {
    let errors = errors(&new_game(3, 3, 3, in_a_row(3)), Deadline::unlimited);
    assert!(matches!(
        errors[..],
        [Error::Invalid(_), Error::Invalid(_), Error::Invalid(_)]
    ));
}

#[test]
fn a_board_with_too_many_open_cells_is_refused() {
    for rule in [in_a_row(5), disguised(in_a_row(5))] {
        let errors = errors(&new_game(3, 43, 2, rule), Deadline::unlimited);
        assert_search_limits(&errors, "too large");
    }
}

#[test]
fn a_search_out_of_time_says_so() {
    for rule in [in_a_row(5), disguised(in_a_row(5))] {
        let deadline = || Deadline::new(Duration::from_millis(20));
        assert_search_limits(&errors(&new_game(9, 9, 2, rule), deadline), "time limit");
    }
}

#[test]
fn an_interrupt_or_a_failing_rule_is_passed_on() {
    let stop = || Error::External("stop".into());
    let deadline = || Deadline::interruptible(Duration::MAX, move |_| Err(stop()));
    let mut failures = errors(&new_game(9, 9, 2, in_a_row(5)), deadline);
    let fails_late =
        move |board: &Board, _: Move| (board.filled() < 4).then_some(false).ok_or_else(stop);
    let game = new_game(3, 3, 2, Arc::new(Custom(fails_late)));
    failures.extend(errors(&game, Deadline::unlimited));
    assert_eq!(failures.len(), 8);
    assert!(failures.iter().all(|e| matches!(e, Error::External(_))));
}

#[test]
fn an_immediate_win_is_found_on_any_board() {
    let moves = [(900, 1), (0, 0), (900, 2), (5, 5)];
    for rule in [in_a_row(3), disguised(in_a_row(3))] {
        let game = after(new_game(1_000, 1_000, 2, rule), &moves);
        let deadline = &mut Deadline::unlimited();
        let wins = [Cell::new(900, 0), Cell::new(900, 3)];
        assert_eq!(best_moves(&game, deadline).unwrap(), wins);
        let solution = solve(&game, deadline).unwrap();
        assert_eq!((solution.winner, solution.best_move), (Some(0), wins[0]));
    }
}

#[test]
fn a_huge_board_with_few_cells_left_is_searched() {
    // Pairs of X and O, shifted from row to row, make no three in a row.
    let size = Size::new(1_000, 1_000).unwrap();
    let is_gap = |cell: Cell| (500..502).contains(&cell.row) && (300..304).contains(&cell.col);
    let mut board = Board::new(size);
    for cell in size.cells().filter(|&cell| !is_gap(cell)) {
        let piece = [Piece::X, Piece::O][(cell.col / 2 + cell.row) % 2];
        board.place_piece(cell, piece).unwrap();
    }
    let game = Game::new(board, Player::defaults(2).unwrap(), plain(in_a_row(4))).unwrap();
    let deadline = &mut Deadline::unlimited();
    let expected = evaluate_moves(&game);
    assert!(expected.iter().any(|(_, e)| e.winner.is_some()));
    assert_eq!(analyze(&game, deadline).unwrap(), expected);
    assert_eq!(
        count_games(&game, deadline).unwrap(),
        play_every_game(&game)
    );
}

#[test]
fn a_rule_with_thousands_of_patterns_is_searched() {
    // Any 6 of the first 14 cells win, and so does the last cell with either of the two before it.
    let cells = |mask: u32| {
        (0..17)
            .filter(move |col| mask >> col & 1 == 1)
            .map(|col| Cell::new(0, col))
    };
    let sixes = (0..1 << 14).filter(|mask: &u32| mask.count_ones() == 6);
    let masks = sixes.chain([0b101 << 14, 0b110 << 14]);
    let game = new_game(
        1,
        17,
        2,
        patterns(masks.map(|mask| cells(mask).collect()).collect()),
    );
    let deadline = &mut Deadline::unlimited();
    assert!(Class::of(&game).layout(&game, deadline).unwrap().is_none());
    assert_eq!(best_moves(&game, deadline).unwrap(), [Cell::new(0, 16)]);
}

#[test]
fn counts_are_exact_up_to_the_largest_integer_and_refused_beyond() {
    // Nobody gets the turns to fill a whole row, so every order of the cells is a drawn game.
    let count = |cols| {
        count_games(
            &new_game(1, cols, 2, in_a_row(cols)),
            &mut Deadline::unlimited(),
        )
    };
    assert_eq!(count(34).unwrap().draws, (1..=34).product::<u128>());
    assert!(matches!(count(35), Err(Error::SearchLimit(why)) if why.contains("too many")));
    // Here the overflow only shows in the sums.
    let game = new_game(
        1,
        36,
        2,
        patterns(vec![vec![
            Cell::new(0, 0),
            Cell::new(0, 1),
            Cell::new(0, 2),
        ]]),
    );
    let counted = count_games(&game, &mut Deadline::unlimited());
    assert!(matches!(counted, Err(Error::SearchLimit(_))));
}

#[test]
fn a_huge_board_is_counted_if_every_move_wins() {
    let counted = count_games(
        &new_game(300, 300, 3, in_a_row(1)),
        &mut Deadline::unlimited(),
    );
    assert_eq!(counted.unwrap().wins, [90_000, 0, 0]);
}
