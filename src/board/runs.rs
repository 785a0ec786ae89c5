//! Runs: like pieces side by side along a line.

use crate::{Board, Cell, Direction, Edges, Lines};

/// How many cells to each side `count_adjoining` looks.
const REACH: usize = 4;

impl Board {
    /// Whether the piece on `cell` is part of a run of at least `k` in one of `directions`, on a
    /// board whose edges are apart.
    ///
    /// It reads about k cells a direction at most, however large the board is.
    #[inline]
    pub fn has_run(&self, cell: Cell, directions: &[Direction], k: usize) -> bool {
        let Some(kind) = self.kind_at(cell) else {
            return false;
        };
        let counts = self.grid.line_counts.get(kind, cell);
        counts.iter().any(|&count| count >= k) && self.scan_for_run(cell, directions, k, counts)
    }

    #[inline(never)]
    fn scan_for_run(
        &self,
        cell: Cell,
        directions: &[Direction],
        k: usize,
        counts: [usize; 4],
    ) -> bool {
        directions.iter().any(|&direction| {
            let has_enough = counts[direction as usize] >= k;
            let lines = Lines::new(self.size, direction, Edges::Apart);
            if k >= lines.longest() {
                // The run must be a whole line, so the counter settles it in O(1).
                return has_enough;
            }
            let is_plausible = has_enough
                & (self.count_adjoining(cell, direction) >= REACH.min(k.saturating_sub(1)));
            is_plausible && self.run_through(cell, lines).take(k).count() == k
        })
    }

    /// The unbroken run of like pieces through `cell`, found lazily from `cell` outwards.
    pub fn run_through(&self, cell: Cell, lines: Lines) -> impl Iterator<Item = Cell> {
        let kind = self.kind_at(cell);
        let alike = move |other: &Cell| kind.is_some() && self.kind_at(*other) == kind;
        let ahead = lines.walk(cell, 1).take_while(alike);
        let behind = lines.walk(cell, -1).skip(1).take_while(alike);
        // A run that fills a ring would go round for ever.
        ahead.chain(behind).take(lines.longest())
    }

    /// How many like pieces adjoin `cell` within `REACH` each way. It ignores the board's edges,
    /// so it may overcount; in return it has no branch for the processor to guess wrong, and
    /// wrong guesses are most of what a scan costs.
    #[inline]
    fn count_adjoining(&self, cell: Cell, direction: Direction) -> usize {
        let (cells, middle) = (&self.grid.cells[..], self.size.index(cell));
        let (down, right) = direction.delta();
        let stride = down * self.size.cols() as isize + right;
        let (own, mut count) = (cells[middle], 0);
        for stride in [stride, -stride] {
            let (mut index, mut is_unbroken) = (middle, true);
            for _ in 0..REACH {
                index = index.wrapping_add_signed(stride);
                is_unbroken &= cells[index.min(cells.len() - 1)] == own;
                count += usize::from(is_unbroken);
            }
        }
        count
    }
}
