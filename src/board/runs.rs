//! Runs: like pieces side by side along a line.

use crate::{Board, Cell, Direction, Edges, Lines};

/// How many cells to each side `count_adjoining` looks.
const REACH: usize = 4;

impl Board {
    /// False if there is surely no run of `k` anywhere, on a board whose edges are apart.
    #[inline(always)]
    pub fn may_have_run(&self, k: usize) -> bool {
        self.grid.line_counts.may_reach(k)
    }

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
        // A bit for each direction whose line has enough pieces, which is seldom more than one.
        let mut candidates = (0..4).fold(0_u32, |bits, at| bits | u32::from(counts[at] >= k) << at);
        while candidates != 0 {
            let direction = Direction::ALL[candidates.trailing_zeros() as usize];
            if self.has_run_along(cell, direction, k) && directions.contains(&direction) {
                return true;
            }
            candidates &= candidates - 1;
        }
        false
    }

    /// For a line that is known to hold at least `k` pieces like the one on `cell`.
    #[inline(always)]
    fn has_run_along(&self, cell: Cell, direction: Direction, k: usize) -> bool {
        let lines = Lines::new(self.size, direction, Edges::Apart);
        // If the run must be a whole line, the counter has settled it in O(1).
        k >= lines.longest()
            || (self.count_adjoining(cell, direction) >= REACH.min(k.saturating_sub(1))
                && self.run_through(cell, lines).take(k).count() == k)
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
