//! Which cells are taken. Counters alone would call three marks on one cell a win.

use rustc_hash::FxHashSet;

use crate::Cell;

/// Up to this side, a bit per cell takes at most 2 MB.
const LARGEST_DENSE: usize = 4_000;

#[derive(Clone, Debug)]
pub(super) enum Played {
    Dense { n: usize, bits: Vec<u64> },
    Sparse(FxHashSet<(u32, u32)>),
}

impl Played {
    pub fn new(n: usize) -> Self {
        if n > LARGEST_DENSE {
            return Self::Sparse(FxHashSet::default());
        }
        let bits = vec![0; (n * n).div_ceil(64)];
        Self::Dense { n, bits }
    }

    /// Takes `cell`, and says whether it was free.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) -> bool {
        match self {
            Self::Dense { n, bits } => {
                let (word, bit) = locate(*n, cell);
                let was_free = bits[word] & bit == 0;
                bits[word] |= bit;
                was_free
            }
            Self::Sparse(cells) => insert_sparse(cells, cell),
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        match self {
            Self::Dense { n, bits } => {
                let (word, bit) = locate(*n, cell);
                bits[word] &= !bit;
            }
            Self::Sparse(cells) => {
                cells.remove(&(cell.row as u32, cell.col as u32));
            }
        }
    }
}

/// Kept out of line, so that the hashing does not weigh on a small board's move.
#[inline(never)]
fn insert_sparse(cells: &mut FxHashSet<(u32, u32)>, cell: Cell) -> bool {
    cells.insert((cell.row as u32, cell.col as u32))
}

fn locate(n: usize, cell: Cell) -> (usize, u64) {
    let index = cell.row * n + cell.col;
    (index / 64, 1 << (index % 64))
}
