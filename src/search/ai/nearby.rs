//! Where the action is. On a large board only the cells near pieces are worth a look.

use fastrand::Rng;

use crate::{Cell, Game, Size};

/// The cells at most `radius` from a piece, each once, those round the latest moves first.
/// On an empty board, the cells round the centre.
pub fn near_pieces(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    once_each(game, around_pieces(game, radius))
}

/// Every cell once: `near_pieces`, then the rest in rings round the latest move.
pub fn near_pieces_first(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    let size = game.board().size();
    let rings = anchors(game).take(1).flat_map(move |latest| {
        (0..size.rows().max(size.cols())).flat_map(move |radius| ring(size, latest, radius))
    });
    once_each(game, around_pieces(game, radius).chain(rings))
}

/// A random empty cell beside one of the last few moves.
pub fn casual_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
    const CHOICES: usize = 16;
    let empty = near_pieces(game, 1).filter(|&cell| game.board().get_piece(cell).is_none());
    rng.choice(empty.take(CHOICES).collect::<Vec<_>>())
}

/// The moves, latest first, then the starting pieces; or the centre of an empty board.
fn anchors(game: &Game) -> impl Iterator<Item = Cell> {
    let (board, size) = (game.board(), game.board().size());
    let centre = (board.filled() == 0).then(|| Cell::new(size.rows() / 2, size.cols() / 2));
    let from_start = board.pieces().map(|(cell, _)| cell);
    let has_start = board.filled() > game.moves_made();
    (game.history().rev().map(|made| made.cell))
        .chain(has_start.then_some(from_start).into_iter().flatten())
        .chain(centre)
}

fn around_pieces(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    let size = game.board().size();
    anchors(game).flat_map(move |anchor| (0..=radius).flat_map(move |r| ring(size, anchor, r)))
}

/// The cells of the board that are exactly `radius` king's moves from `middle`.
fn ring(size: Size, middle: Cell, radius: usize) -> impl Iterator<Item = Cell> {
    let span = move |at: usize, len: usize| at.saturating_sub(radius)..len.min(at + radius + 1);
    span(middle.row, size.rows()).flat_map(move |row| {
        let is_edge = row.abs_diff(middle.row) == radius;
        let whole = is_edge.then(|| span(middle.col, size.cols()));
        let ends = (!is_edge).then(|| [middle.col.wrapping_sub(radius), middle.col + radius]);
        let cols = whole
            .into_iter()
            .flatten()
            .chain(ends.into_iter().flatten());
        cols.map(move |col| Cell::new(row, col))
            .filter(move |&cell| size.contains(cell))
    })
}

fn once_each(game: &Game, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    let size = game.board().size();
    let mut seen = vec![false; size.area()];
    cells.filter(move |&cell| !std::mem::replace(&mut seen[size.index(cell)], true))
}
