//! Turns and reflections that leave every player's goals as they were.
//!
//! They are found by trying them on the goals rather than on the board, so the rule counts too:
//! a rows-only rule cannot be turned by a quarter, and a lopsided pattern cannot be mirrored.

use rustc_hash::FxHashSet;

use super::goals::Goals;
use super::layout::Layout;
use crate::Cell;
use crate::search::base::cell_set::{CellSet, Numbering};

/// A renumbering of the cells.
pub struct Symmetry {
    images: Vec<CellSet>,
    sources: Vec<CellSet>,
}

impl Symmetry {
    /// Where `cells` go.
    pub fn apply(&self, cells: CellSet) -> CellSet {
        cells.numbers().map(|number| self.images[number]).collect()
    }

    /// Where `cells` came from.
    pub fn undo(&self, cells: CellSet) -> CellSet {
        cells.numbers().map(|number| self.sources[number]).collect()
    }

    /// `None` unless `image` sends numbered cells to numbered cells.
    fn new(numbering: &Numbering, image: impl Fn(Cell) -> Cell) -> Option<Self> {
        let mut images = Vec::new();
        let mut sources = vec![CellSet::EMPTY; numbering.cells().len()];
        for (from, &cell) in numbering.cells().iter().enumerate() {
            let to = numbering.number(image(cell))?;
            images.push(CellSet::single(to));
            sources[to] = CellSet::single(from);
        }
        Some(Self { images, sources })
    }

    fn preserves(&self, goals: &Goals) -> bool {
        let all: FxHashSet<CellSet> = goals.missing().collect();
        all.iter().all(|&goal| all.contains(&self.apply(goal)))
    }
}

/// The symmetries of the position where a search starts, other than leaving it alone.
#[derive(Default)]
pub struct Symmetries(Vec<Symmetry>);

impl Symmetries {
    /// Tries the turns and reflections of the rectangle around the numbered cells.
    pub fn of(layout: &Layout) -> Self {
        let bounds = |axis: fn(&Cell) -> usize| {
            let places = layout.numbering.cells().iter().map(axis);
            (places.clone().min().unwrap_or(0), places.max().unwrap_or(0))
        };
        let ((top, bottom), (left, right)) = (bounds(|cell| cell.row), bounds(|cell| cell.col));
        let candidates = (1..8).filter_map(|choice| {
            let [flip_rows, flip_cols, transpose] = [1, 2, 4].map(|bit| choice & bit != 0);
            Symmetry::new(&layout.numbering, |Cell { row, col }| {
                let down = if flip_rows { bottom - row } else { row - top };
                let across = if flip_cols { right - col } else { col - left };
                if transpose {
                    Cell::new(top + across, left + down)
                } else {
                    Cell::new(top + down, left + across)
                }
            })
        });
        let holds = |symmetry: &Symmetry| layout.goals.iter().all(|g| symmetry.preserves(g));
        Self(candidates.filter(holds).collect())
    }

    /// The one form that `sets` shares with all its images, and the symmetry that leads there.
    pub fn canonical<const N: usize>(
        &self,
        sets: [CellSet; N],
    ) -> ([CellSet; N], Option<&Symmetry>) {
        let mut least = (sets, None);
        for symmetry in &self.0 {
            // The first set usually decides, which saves mapping the others.
            if symmetry.apply(sets[0]) <= least.0[0] {
                let image = sets.map(|set| symmetry.apply(set));
                if image < least.0 {
                    least = (image, Some(symmetry));
                }
            }
        }
        least
    }
}
