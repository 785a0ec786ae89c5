//! The grid. It knows nothing of players or rules.

mod line_counts;
mod runs;
mod text;

use smallvec::{SmallVec, smallvec};
// Unlike the standard one, it has no weak count, so changing the grid needs no atomic write.
use triomphe::Arc;

use crate::{Cell, Direction, Move, Piece, Result, Size, limits};
use line_counts::LineCounts;

const EMPTY: u8 = 0;
const INLINE_CELLS: usize = 16;

/// A grid of cells, each empty or holding a piece.
///
/// A clone is an O(1) snapshot: the cells are copied only if one side is later changed.
///
/// ```
/// use noughts::{Board, Cell, Piece, Size};
///
/// let mut board = Board::new(Size::new(2, 3)?);
/// board.place_piece(Cell::new(1, 2), Piece::X)?;
/// assert_eq!(board.to_string(), ". . .\n. . X");
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    grid: Arc<Grid>,
}

/// A 3×3 game's cells, pieces and counts fit inline: allocating costs more than a move does.
#[derive(Clone, Debug)]
struct Grid {
    /// Row by row: `EMPTY`, or one more than the piece's place in `kinds`.
    cells: SmallVec<[u8; INLINE_CELLS]>,
    kinds: SmallVec<[Piece; 2]>,
    filled: usize,
    line_counts: LineCounts,
}

impl Board {
    /// An empty board.
    #[inline]
    pub fn new(size: Size) -> Self {
        let cells = match size.area() {
            area @ ..=INLINE_CELLS => SmallVec::from_buf_and_len([EMPTY; INLINE_CELLS], area),
            area => smallvec![EMPTY; area],
        };
        let grid = Arc::new(Grid {
            cells,
            kinds: SmallVec::new(),
            filled: 0,
            line_counts: LineCounts::new(size),
        });
        Self { size, grid }
    }

    /// The height and width.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The piece on `cell`; `None` if it is empty or off the board.
    pub fn get_piece(&self, cell: Cell) -> Option<Piece> {
        self.kind_at(cell).map(|kind| self.grid.kinds[kind])
    }

    /// The move that put a piece on `cell`.
    pub fn move_at(&self, cell: Cell) -> Option<Move> {
        let piece = self.get_piece(cell)?;
        Some(Move { cell, piece })
    }

    /// Whether `cell` holds a piece.
    #[inline]
    pub fn is_taken(&self, cell: Cell) -> bool {
        self.kind_at(cell).is_some()
    }

    /// Refuses a cell that is off the board or taken.
    #[inline(always)]
    pub fn check_empty(&self, cell: Cell) -> Result<()> {
        self.size.check(cell)?;
        if self.is_taken(cell) {
            return Err(cell.occupied());
        }
        Ok(())
    }

    /// Puts `piece` on `cell`, which must be on the board and empty.
    #[inline(always)]
    pub fn place_piece(&mut self, cell: Cell, piece: Piece) -> Result<()> {
        self.place(cell, &piece)
    }

    /// The same without copying the piece, which would slow a move down.
    #[inline(always)]
    pub(crate) fn place(&mut self, cell: Cell, piece: &Piece) -> Result<()> {
        let size = self.size;
        size.check(cell)?;
        let grid = self.grid_mut();
        let slot = &mut grid.cells[size.index(cell)];
        if *slot != EMPTY {
            return Err(cell.occupied());
        }
        let kind = match grid.kinds.iter().position(|known| known == piece) {
            Some(kind) => kind,
            None => {
                let kinds = limits::PIECE_KINDS.check(grid.kinds.len() + 1)?;
                grid.kinds.push(*piece);
                grid.line_counts.make_room(kinds);
                kinds - 1
            }
        };
        *slot = kind as u8 + 1;
        grid.filled += 1;
        grid.line_counts.add(kind, cell, 1);
        Ok(())
    }

    /// Takes the piece off `cell`, if there is one.
    pub fn remove_piece(&mut self, cell: Cell) -> Option<Piece> {
        let kind = self.kind_at(cell)?;
        let grid = Arc::make_mut(&mut self.grid);
        grid.cells[self.size.index(cell)] = EMPTY;
        grid.filled -= 1;
        grid.line_counts.add(kind, cell, -1);
        Some(grid.kinds[kind])
    }

    /// How many cells hold a piece.
    pub fn filled(&self) -> usize {
        self.grid.filled
    }

    /// How many cells do not.
    pub fn unfilled(&self) -> usize {
        self.size.area() - self.filled()
    }

    /// How many cells of a column hold a piece, in O(1).
    #[inline]
    pub fn filled_in_column(&self, col: usize) -> usize {
        let count =
            |kind| (self.grid.line_counts).get(kind, Cell::new(0, col))[Direction::Column as usize];
        (0..self.grid.kinds.len()).map(count).sum()
    }

    /// Whether every cell holds a piece.
    pub fn is_full(&self) -> bool {
        self.unfilled() == 0
    }

    /// The empty cells, row by row.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        (self.size.cells()).filter(|&cell| !self.is_taken(cell))
    }

    /// The pieces and their cells, row by row.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        (self.size.cells()).filter_map(|cell| Some((cell, self.get_piece(cell)?)))
    }

    /// Row by row, 0 for an empty cell, and otherwise the `code` of its piece. That is asked once
    /// for each kind of piece that has ever been on the board.
    #[inline]
    pub fn coded(&self, code: impl Fn(Piece) -> u8) -> impl Iterator<Item = u8> {
        let mut codes = [0; limits::PIECE_KINDS.max + 1];
        for (slot, &piece) in codes[1..].iter_mut().zip(&self.grid.kinds) {
            *slot = code(piece);
        }
        (self.grid.cells.iter()).map(move |&cell| codes[usize::from(cell)])
    }

    #[inline]
    fn kind_at(&self, cell: Cell) -> Option<usize> {
        if !self.size.contains(cell) {
            return None;
        }
        usize::from(self.grid.cells[self.size.index(cell)]).checked_sub(1)
    }

    /// The grid, copied first if a snapshot shares it. `Arc::make_mut` would not be inlined.
    #[inline(always)]
    fn grid_mut(&mut self) -> &mut Grid {
        if !self.grid.is_unique() {
            Arc::make_mut(&mut self.grid);
        }
        Arc::get_mut(&mut self.grid).expect("nothing else holds the grid")
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.pieces().eq(other.pieces())
    }
}

impl Eq for Board {}
