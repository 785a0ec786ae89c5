//! The sets of cells that would win, called windows: on a large board, those near the action.

use rustc_hash::FxHashSet;

use super::nearby;
use crate::search::Budget;
use crate::{Cell, Game, Result, Shapes};

/// The most cells in all windows of one kind. Every window of five fits up to a side of 33.
const MOST_CELLS: usize = 20_000;
/// How far from a piece the action reaches.
const REACH: usize = 4;

pub fn near_the_action(
    game: &Game,
    shapes: &Shapes,
    budget: &mut Budget,
) -> Result<Vec<Vec<Cell>>> {
    let mut windows = runs(game, shapes, budget)?;
    windows.extend(patterns(game, shapes, budget)?);
    Ok(windows)
}

fn runs(game: &Game, shapes: &Shapes, budget: &mut Budget) -> Result<Vec<Vec<Cell>>> {
    let size = game.board().size();
    let (mut windows, mut seen, mut cells) = (Vec::new(), FxHashSet::default(), 0);
    // Every threat passes through a piece, so those windows come before any empty ones.
    let anchors = nearby::near_pieces(game, 0).chain(nearby::near_pieces_first(game, REACH));
    for anchor in anchors.take_while(|_| !shapes.runs.is_empty()) {
        for &(direction, k) in &shapes.runs {
            for first in (0..k as isize).map(|back| anchor.step(direction, -back)) {
                let window = (0..k as isize).map(|steps| first.step(direction, steps));
                let fits =
                    size.contains(first) && size.contains(first.step(direction, k as isize - 1));
                if fits && seen.insert((first, direction)) {
                    windows.push(window.collect());
                    cells += k;
                }
                if cells >= MOST_CELLS {
                    return Ok(windows);
                }
            }
        }
        budget.tick()?;
    }
    Ok(windows)
}

/// The patterns nearest to being filled.
fn patterns(game: &Game, shapes: &Shapes, budget: &mut Budget) -> Result<Vec<Vec<Cell>>> {
    let mut by_need = Vec::new();
    for (index, pattern) in shapes.patterns.iter().enumerate() {
        if index % 64 == 0 {
            budget.tick()?;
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
