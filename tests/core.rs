//! The core on its own, with no Python, against plain rescans and exact counts.

use fastrand::Rng;
use noughts::search::{Deadline, Tally, best_moves, simulate};
use noughts::{Board, Cell, Direction, Error, Game, LineWinStrategy, Move, Piece, Player};
use noughts::{Result, Rules, Side, Size, Status, TicTacToe, WinStrategy};

fn new_game(rows: usize, cols: usize, players: usize, rule: impl WinStrategy) -> Game {
    let board = Board::new(Size::new(rows, cols).unwrap());
    Game::new(board, Player::defaults(players).unwrap(), Rules::new(rule)).unwrap()
}

fn count_endings(game: &mut Game, tally: &mut Tally) {
    if game.status() != Status::Ongoing {
        tally.record(game.winner(), 1);
    }
    for cell in game.legal_moves().unwrap() {
        game.make_move(cell).unwrap();
        count_endings(game, tally);
        game.undo().unwrap();
    }
}

#[test]
fn three_by_three_has_its_known_number_of_games() {
    let mut tally = Tally::new(2);
    count_endings(
        &mut new_game(3, 3, 2, LineWinStrategy::default()),
        &mut tally,
    );
    assert_eq!((tally.wins, tally.draws), (vec![131_184, 77_904], 46_080));
}

#[test]
fn has_run_agrees_with_trying_every_window() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let size = Size::new(rng.usize(1..12), rng.usize(1..12)).unwrap();
        let (mut board, density) = (Board::new(size), rng.f64());
        for cell in size.cells() {
            let piece = if rng.f64() < density {
                Piece::X
            } else {
                Piece::O
            };
            board.place_piece(cell, piece).unwrap();
            if rng.u8(..10) == 0 {
                board.remove_piece(cell);
            }
        }
        let k = rng.isize(1..12);
        for ((cell, piece), direction) in
            board.pieces().flat_map(|p| Direction::ALL.map(|d| (p, d)))
        {
            let (down, right) = direction.delta();
            let is_held = |steps: isize| {
                let row = cell.row.wrapping_add_signed(down * steps);
                let col = cell.col.wrapping_add_signed(right * steps);
                board.get_piece(Cell::new(row, col)) == Some(piece)
            };
            let expected = (1 - k..=0).any(|first| (first..first + k).all(is_held));
            let found = board.has_run(cell, &[direction], k as usize);
            assert_eq!(
                found, expected,
                "{k} through {cell} along {direction:?} on\n{board}"
            );
        }
    }
}

struct FailsOnTheCentre;

impl WinStrategy for FailsOnTheCentre {
    fn check_win(&self, _board: &Board, last: Move) -> Result<bool> {
        match last.cell {
            Cell { row: 1, col: 1 } => Err(Error::External("no verdict".into())),
            cell => Ok(cell == Cell::new(2, 2)),
        }
    }
}

#[test]
fn a_new_rule_plugs_in_and_its_failure_takes_the_move_back() {
    let mut game = new_game(3, 3, 2, FailsOnTheCentre);
    assert!(matches!(
        game.make_move(Cell::new(1, 1)),
        Err(Error::External(_))
    ));
    assert_eq!((game.board().filled(), game.current_seat()), (0, 0));
    assert_eq!(game.make_move(Cell::new(2, 2)).unwrap(), Status::Won);
    assert_eq!(game.winner(), Some(0));
}

#[test]
fn rewinding_the_counters_forgets_cells_and_winner() {
    for n in [2, 5_000] {
        let mut toe = TicTacToe::new(n).unwrap();
        for _ in 0..2 {
            let results: Vec<_> = (0..n)
                .map(|i| toe.make_move(Cell::new(i, i), Side::Two).unwrap())
                .collect();
            assert_eq!(results.iter().position(Option::is_some), Some(n - 1));
            toe.rewind(0);
            assert_eq!(toe, TicTacToe::new(n).unwrap());
        }
    }
}

/// The same rule with its shapes kept secret, so that searches take their general path.
struct Opaque(LineWinStrategy);

impl WinStrategy for Opaque {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        self.0.check_win(board, last)
    }
}

#[test]
fn a_seed_gives_one_tally_on_any_threads_and_by_any_referee() {
    let mut rng = Rng::with_seed(2);
    for round in 0..60 {
        let sides = [28..=33, 3..=8, 3..=8, 3..=8, 2..=4][round % 5].clone();
        let (rows, cols) = (rng.usize(sides.clone()), rng.usize(sides.clone()));
        let (k, players) = (Some(rng.usize(2..=rows.min(cols).min(9))), rng.usize(2..5));
        let rules = [
            LineWinStrategy::standard,
            LineWinStrategy::rows,
            LineWinStrategy::columns,
            LineWinStrategy::diagonals,
        ];
        let rule = rules[round % rules.len()](k).unwrap();
        let tally = |mut game: Game, threads| {
            game.make_move(Cell::new(1, 1)).unwrap();
            let games = 150_000 / (rows * cols) as u64;
            simulate(
                &game,
                games,
                round as u64,
                threads,
                &mut Deadline::unlimited(),
            )
            .unwrap()
        };
        let plain = tally(new_game(rows, cols, players, Opaque(rule)), 1);
        for threads in [1, 2, 5] {
            assert_eq!(tally(new_game(rows, cols, players, rule), threads), plain);
        }
    }
}

/// Hard picks among `best_moves`, so follow all of those against every possible reply.
fn explore(game: &mut Game, hard: usize, tally: &mut Tally) {
    if game.status() != Status::Ongoing {
        return tally.record(game.winner(), 1);
    }
    let moves = match game.current_seat() == hard {
        true => best_moves(game, &mut Deadline::unlimited()).unwrap(),
        false => game.legal_moves().unwrap(),
    };
    for cell in moves {
        game.make_move(cell).unwrap();
        explore(game, hard, tally);
        game.undo().unwrap();
    }
}

#[test]
fn no_best_move_ever_loses_on_three_by_three() {
    for hard in 0..2 {
        let mut tally = Tally::new(2);
        explore(
            &mut new_game(3, 3, 2, LineWinStrategy::default()),
            hard,
            &mut tally,
        );
        assert_eq!(tally.wins[1 - hard], 0);
        assert!(tally.wins[hard] > 0 && tally.draws > 0);
    }
}
