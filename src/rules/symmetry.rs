//! Which symmetries a rule keeps, worked out from its shapes.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::{Board, Cell, Move, Piece, Run, Size, Symmetry, WinStrategy};

/// Those of `candidates` that turn every line of `rule` into a line. A rule that keeps its shapes
/// to itself has only the identity.
pub(super) fn kept_by_shapes(
    rule: &(impl WinStrategy + ?Sized),
    size: Size,
    mut candidates: Vec<Symmetry>,
) -> Vec<Symmetry> {
    let Some(shapes) = rule.shapes(size) else {
        candidates.truncate(1);
        return candidates;
    };
    let patterns: FxHashSet<&[Cell]> = shapes.patterns.iter().map(Vec::as_slice).collect();
    let mut scratch = LazyCell::new(|| Board::new(size));
    // An image may also be a line of another kind, as in rows joined with patterns for columns.
    let mut stays_a_line = |symmetry: Symmetry, cells: &[Cell]| {
        let mut image: Vec<_> = cells.iter().map(|&cell| symmetry.apply(cell)).collect();
        image.sort_unstable();
        patterns.contains(&image[..])
            || shapes.ignores_neighbours() && holds_line(rule, &mut scratch, &image)
    };
    candidates.retain(|&symmetry| {
        let turns_into_a_run = |run: &Run| {
            let mut image = *run;
            symmetry.turn(run.lines.direction).is_some_and(|direction| {
                image.lines.direction = direction;
                shapes.runs.contains(&image)
            })
        };
        let others = shapes.runs.iter().filter(|run| !turns_into_a_run(run));
        let mut stretches = others.flat_map(|run| {
            let lines = run.lines.stretches(run.k);
            lines.map(|line| (run.k, line.collect::<Vec<_>>()))
        });
        let mut stays = |cells: &[Cell]| stays_a_line(symmetry, cells);
        symmetry.is_identity()
            || stretches.all(|(k, line)| line.windows(k).all(&mut stays))
                && shapes.patterns.iter().all(|cells| stays(cells))
    });
    candidates
}

/// Whether whoever has `cells` has a line. `board` is empty, before and after.
fn holds_line(rule: &(impl WinStrategy + ?Sized), board: &mut Board, cells: &[Cell]) -> bool {
    let piece = Piece::X;
    let is_placed = (cells.iter()).all(|&cell| board.place_piece(cell, piece).is_ok());
    let wins = |&cell: &Cell| matches!(rule.check_win(board, Move { cell, piece }), Ok(true));
    let has_line = is_placed && cells.iter().any(wins);
    for &cell in cells {
        board.remove_piece(cell);
    }
    has_line
}
