//! Where the action is. On a large board only the cells near pieces are worth a look.

use fastrand::Rng;

use crate::{Cell, Game};

/// The cells at most `radius` from a piece, each once, those round the latest moves first.
/// On an empty board, the cells round the centre.
pub fn near_pieces(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    once_each(game, around_pieces(game, radius))
}

/// Every cell once: `near_pieces`, then the rest.
pub fn near_pieces_first(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    once_each(
        game,
        around_pieces(game, radius).chain(game.board().size().cells()),
    )
}

/// A random empty cell near the last few moves.
pub fn casual_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
    const CHOICES: usize = 16;
    let empty = near_pieces_first(game, 1).filter(|&cell| game.board().get_piece(cell).is_none());
    rng.choice(empty.take(CHOICES).collect::<Vec<_>>())
}

fn around_pieces(game: &Game, radius: usize) -> impl Iterator<Item = Cell> {
    let (board, size) = (game.board(), game.board().size());
    let centre = (board.filled() == 0).then(|| Cell::new(size.rows() / 2, size.cols() / 2));
    let from_start = board.pieces().map(|(cell, _)| cell);
    let has_start = board.filled() > game.moves_made();
    let anchors = (game.history().rev().map(|made| made.cell))
        .chain(has_start.then_some(from_start).into_iter().flatten())
        .chain(centre);
    let span = move |middle: usize, len: usize| {
        middle.saturating_sub(radius)..len.min(middle + radius + 1)
    };
    anchors.flat_map(move |anchor| {
        let square = span(anchor.row, size.rows())
            .flat_map(move |row| span(anchor.col, size.cols()).map(move |col| Cell::new(row, col)));
        std::iter::once(anchor).chain(square)
    })
}

fn once_each(game: &Game, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    let size = game.board().size();
    let mut seen = vec![false; size.area()];
    cells.filter(move |&cell| !std::mem::replace(&mut seen[size.index(cell)], true))
}
