//! The sets of cells that would make a line, called windows: on a large board, those near the action.

use rustc_hash::FxHashSet;

use crate::search::base::{Deadline, nearby};
use crate::{Cell, Game, Result, Run, Shapes};

/// How far from a piece the action reaches.
const REACH: usize = 4;

pub struct Window {
    pub cells: Vec<Cell>,
    /// Under exactly k, the cells at its ends, which its owner must not hold.
    pub flanks: Vec<Cell>,
}

#[derive(Default)]
pub struct Gathered {
    pub windows: Vec<Window>,
    /// If some windows were left out, the cells that are in none of those.
    pub covered: Option<FxHashSet<Cell>>,
}

/// Windows of each kind, with about `most_cells` in them at most.
pub fn near_the_action(
    game: &Game,
    shapes: &Shapes,
    most_cells: usize,
    deadline: &mut Deadline,
) -> Result<Gathered> {
    let mut gathered = Gathered::default();
    gathered.add_runs(game, &shapes.runs, most_cells, deadline)?;
    gathered.add_patterns(game, &shapes.patterns, most_cells, deadline)?;
    Ok(gathered)
}

impl Gathered {
    fn add_runs(
        &mut self,
        game: &Game,
        runs: &[Run],
        most_cells: usize,
        deadline: &mut Deadline,
    ) -> Result<()> {
        let (mut seen, mut covered, mut cells) = (FxHashSet::default(), FxHashSet::default(), 0);
        // Every threat passes through a piece, so those windows come before any empty ones.
        let anchors = nearby::near_pieces(game, 0).chain(nearby::near_pieces_first(game, REACH));
        for anchor in anchors.take_while(|_| !runs.is_empty()) {
            for (index, &Run { lines, k, is_exact }) in runs.iter().enumerate() {
                for first in lines.windows_through(anchor, k) {
                    if cells >= most_cells {
                        self.covered = Some(covered);
                        return Ok(());
                    } else if seen.insert((first, index)) {
                        let ends = [-1, k as isize].into_iter().filter(|_| is_exact);
                        self.windows.push(Window {
                            cells: lines.walk(first, 1).take(k).collect(),
                            flanks: ends.filter_map(|steps| lines.step(first, steps)).collect(),
                        });
                        cells += k;
                    }
                }
            }
            covered.insert(anchor);
            deadline.check()?;
        }
        Ok(())
    }

    /// Those nearest to being filled come first.
    fn add_patterns(
        &mut self,
        game: &Game,
        patterns: &[Vec<Cell>],
        most_cells: usize,
        deadline: &mut Deadline,
    ) -> Result<()> {
        let mut by_need = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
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
        for (_, pattern) in by_need {
            cells += pattern.len();
            if cells > most_cells {
                self.covered = Some(FxHashSet::default());
                break;
            }
            let (cells, flanks) = (pattern.clone(), Vec::new());
            self.windows.push(Window { cells, flanks });
        }
        Ok(())
    }
}
