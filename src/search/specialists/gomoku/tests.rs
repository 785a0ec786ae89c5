//! The board's patterns against the rules, and its running totals against a fresh count.

use fastrand::Rng;

use super::board::{PatternBoard, point};
use super::moves::each_move;
use super::patterns::Threat;
use super::weights::tuned;
use crate::{Board, Cell, LineWinStrategy, Move, Piece, Size, WinStrategy};

const PIECES: [Piece; 2] = [Piece::X, Piece::O];

/// The empty cells on which `seat` would make five.
fn wins(board: &mut Board, rule: LineWinStrategy, seat: usize) -> Vec<Cell> {
    let mut cells: Vec<_> = board.empty_cells().collect();
    cells.retain(|&cell| {
        with_piece(board, cell, seat, |board| {
            rule.check_win(
                board,
                Move {
                    cell,
                    piece: PIECES[seat],
                },
            )
            .unwrap()
        })
    });
    cells
}

fn with_piece<T>(
    board: &mut Board,
    cell: Cell,
    seat: usize,
    look: impl FnOnce(&mut Board) -> T,
) -> T {
    board.place_piece(cell, PIECES[seat]).unwrap();
    let seen = look(board);
    board.remove_piece(cell);
    seen
}

/// Calls `check` with crowded boards on which nobody has five, and their rule.
fn on_random_boards(mut check: impl FnMut(&mut Board, &mut PatternBoard, LineWinStrategy)) {
    for seed in 0..300 {
        let (rng, is_exact) = (&mut Rng::with_seed(seed), seed % 2 == 0);
        let size = [(9, 9), (6, 22), (22, 7)][rng.usize(..3)];
        let (size, rule) = (
            Size::new(size.0, size.1).unwrap(),
            LineWinStrategy::standard(Some(5)).unwrap().exact(is_exact),
        );
        let (mut board, mut patterns) = (
            Board::new(size),
            PatternBoard::new(size, &Default::default(), is_exact, tuned()),
        );
        let count = rng.usize(10..size.area() / 2);
        for cell in rng.choose_multiple(size.cells(), count) {
            let seat = rng.usize(..2);
            if patterns.threat(point(cell), seat) != Threat::Five {
                let before = (patterns.totals, patterns.shapes);
                patterns.with_move(point(cell), 1 - seat, |_| ());
                assert!((patterns.totals, patterns.shapes) == before);
                patterns.put(point(cell), seat);
                board.place_piece(cell, PIECES[seat]).unwrap();
            }
        }
        check(&mut board, &mut patterns, rule);
    }
}

#[test]
fn fives_and_fours_are_where_the_rules_say() {
    let mut seen = [0; 3];
    on_random_boards(|board, patterns, rule| {
        for seat in 0..2 {
            let fives = wins(board, rule, seat);
            assert_eq!(usize::from(patterns.count(seat, Threat::Five)), fives.len());
            assert!(
                fives
                    .iter()
                    .all(|&cell| patterns.threat(point(cell), seat) == Threat::Five)
            );
            for cell in board
                .empty_cells()
                .filter(|_| fives.is_empty())
                .collect::<Vec<_>>()
            {
                let made = with_piece(board, cell, seat, |board| {
                    wins(board, rule, seat).len().min(2)
                });
                let threat = patterns.threat(point(cell), seat);
                assert_eq!(
                    made,
                    usize::from(threat >= Threat::Four) + usize::from(threat == Threat::OpenFour)
                );
                seen[made] += 1;
            }
        }
    });
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn every_answer_to_an_open_three_is_looked_at() {
    let mut answers = 0;
    on_random_boards(|board, patterns, _| {
        if patterns.can_make(0, Threat::OpenFour)
            || patterns.count(1, Threat::Five) > 0
            || !patterns.can_make(1, Threat::OpenFour)
        {
            return;
        }
        let mut moves = Vec::new();
        each_move(patterns, 0, |point| moves.push(point));
        for at in board.empty_cells().map(point) {
            if patterns.with_move(at, 0, |next| {
                !next.can_make(1, Threat::OpenFour) || next.can_make(0, Threat::Five)
            }) {
                assert!(moves.contains(&at), "{board}");
                answers += 1;
            }
        }
    });
    assert!(answers > 100, "{answers}");
}
