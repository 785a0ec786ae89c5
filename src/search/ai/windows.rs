//! The sets of cells that would win, called windows: on a large board, those near the action.

use rustc_hash::FxHashSet;

use super::nearby;
use crate::search::Deadline;
use crate::{Cell, Game, Result, Run, Shapes};

/// The most cells in all windows of one kind. Every window of five fits up to a side of 33.
const MOST_CELLS: usize = 20_000;
/// How far from a piece the action reaches.
const REACH: usize = 4;

pub fn near_the_action(
    game: &Game,
    shapes: &Shapes,
    deadline: &mut Deadline,
) -> Result<Vec<Vec<Cell>>> {
    let mut windows = runs(game, shapes, deadline)?;
    windows.extend(patterns(game, shapes, deadline)?);
    Ok(windows)
}

fn runs(game: &Game, shapes: &Shapes, deadline: &mut Deadline) -> Result<Vec<Vec<Cell>>> {
    let (mut windows, mut seen, mut cells) = (Vec::new(), FxHashSet::default(), 0);
    // Every threat passes through a piece, so those windows come before any empty ones.
    let anchors = nearby::near_pieces(game, 0).chain(nearby::near_pieces_first(game, REACH));
    for anchor in anchors.take_while(|_| !shapes.runs.is_empty()) {
        for (index, &Run { lines, k, .. }) in shapes.runs.iter().enumerate() {
            for first in lines.windows_through(anchor, k) {
                if seen.insert((first, index)) {
                    windows.push(lines.walk(first, 1).take(k).collect());
                    cells += k;
                }
                if cells >= MOST_CELLS {
                    return Ok(windows);
                }
            }
        }
        deadline.check()?;
    }
    Ok(windows)
}

/// The patterns nearest to being filled.
fn patterns(game: &Game, shapes: &Shapes, deadline: &mut Deadline) -> Result<Vec<Vec<Cell>>> {
    let mut by_need = Vec::new();
    for (index, pattern) in shapes.patterns.iter().enumerate() {
        if index % 64 == 0 {
            deadline.check()?;
        }
        let pieces = pattern
            .iter()
            .filter_map(|&cell| game.board().get_piece(cell));
        let first = pieces.clone().next();
        if pieces.clone().all(|piece| Some(piece) == first) {
            by_need.push((pattern.len() - pieces.count(), pattern));
        }
    }
    by_need.sort_by_key(|&(need, _)| need);
    let mut cells = 0;
    let has_room = |pattern: &&Vec<Cell>| {
        cells += pattern.len();
        cells <= MOST_CELLS
    };
    Ok(by_need
        .into_iter()
        .map(|(_, pattern)| pattern)
        .take_while(has_room)
        .cloned()
        .collect())
}
