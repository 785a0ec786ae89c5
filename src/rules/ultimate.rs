//! Ultimate tic-tac-toe: 9×9 as nine small boards, which make up a large one.
//!
//! Small boards, and the places within each, are numbered from 0 to 8, row by row.

use std::sync::LazyLock;

use crate::{Blocks, Board, Cell, Direction, Edges, Error, Lines, Move, Piece};
use crate::{PlacementStrategy, Result, Size, Start, Symmetry, Turn, WinStrategy};

/// Some of nine places or small boards, a bit for each.
pub type Nine = u16;
/// All nine.
pub const ALL: Nine = 0b111_111_111;

const SMALL: Size = Size::square(3);
const LARGE: Size = Size::square(9);

/// For each set of nine, those of its members that are on a whole line.
pub static ON_LINES: LazyLock<[Nine; 512]> = LazyLock::new(|| {
    let lines = Direction::ALL.map(|way| Lines::new(SMALL, way, Edges::Apart).stretches(3));
    let bits = |line| Iterator::map(line, |cell| 1 << SMALL.index(cell)).sum::<Nine>();
    let lines = lines.into_iter().flatten().map(bits);
    let lines: Vec<_> = lines.filter(|line| line.count_ones() == 3).collect();
    std::array::from_fn(|set| {
        let whole = lines.iter().filter(|&&line| set as Nine & line == line);
        whole.fold(0, |all, line| all | line)
    })
});

/// The cell at `place` in the small board `small`.
pub const fn cell_at(small: usize, place: usize) -> Cell {
    Cell::new(small / 3 * 3 + place / 3, small % 3 * 3 + place % 3)
}

/// The small board of `cell`, and its place there.
pub const fn locate(Cell { row, col }: Cell) -> (usize, usize) {
    (row / 3 * 3 + col / 3, row % 3 * 3 + col % 3)
}

/// The numbers in `set`.
pub fn members(mut set: Nine) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

fn set_where(holds: impl Fn(usize) -> bool) -> Nine {
    (0..9)
        .map(|member| Nine::from(holds(member)) << member)
        .sum()
}

/// The places of a small board on which `piece` has a line.
fn small_lines(board: &Board, small: usize, piece: Piece) -> Nine {
    let held = set_where(|place| board.get_piece(cell_at(small, place)) == Some(piece));
    ON_LINES[usize::from(held)]
}

/// The pieces that have a line in a small board, some more than once.
fn owners(board: &Board, small: usize) -> impl Iterator<Item = Piece> {
    // Every line passes through the diagonal.
    let on_diagonal = [0, 4, 8].map(|place| board.get_piece(cell_at(small, place)));
    (on_diagonal.into_iter().flatten()).filter(move |&piece| small_lines(board, small, piece) != 0)
}

fn is_open(board: &Board, small: usize) -> bool {
    (0..9).any(|place| !board.is_taken(cell_at(small, place)))
        && owners(board, small).next().is_none()
}

fn check_size(size: Size) -> Result<()> {
    if size != LARGE {
        return Err(Error::Invalid(format!(
            "ultimate needs a {LARGE} board, as nine small ones, not {size}"
        )));
    }
    Ok(())
}

/// A move sends the next player to the matching small board, or to any open one if that is won or
/// full.
#[derive(Clone, Copy, Debug)]
pub struct UltimatePlacement;

impl UltimatePlacement {
    /// The small board that `turn` must be taken in, if it is not free to choose.
    pub(crate) fn sent_to(turn: &Turn) -> Option<usize> {
        let (_, place) = locate(turn.last_cell?);
        is_open(turn.board, place).then_some(place)
    }
}

impl PlacementStrategy for UltimatePlacement {
    fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
        check_size(turn.board.size())?;
        let (small, _) = locate(cell);
        Ok(Self::sent_to(turn).map_or_else(|| is_open(turn.board, small), |to| to == small))
    }

    fn allowed_cells(&self, turn: &Turn) -> Result<Vec<Cell>> {
        let any_open = || set_where(|small| is_open(turn.board, small));
        let open = Self::sent_to(turn).map_or_else(any_open, |small| 1 << small);
        let is_allowed = |&cell: &Cell| open >> locate(cell).0 & 1 == 1;
        Ok(turn.board.empty_cells().filter(is_allowed).collect())
    }

    fn allows_any(&self, turn: &Turn) -> Result<bool> {
        Ok((0..9).any(|small| is_open(turn.board, small)))
    }

    fn advice(&self, turn: &Turn, _cell: Cell) -> String {
        let Some(small) = Self::sent_to(turn) else {
            return "its small board is won, so play in one that is still open".into();
        };
        let (first, last) = (cell_at(small, 0), cell_at(small, 8));
        format!("the last move sends you to the small board from {first} to {last}")
    }

    fn check_start(&self, &Start { board, .. }: &Start) -> Result<()> {
        check_size(board.size())?;
        for small in 0..9 {
            let mut owners = owners(board, small);
            if let Some(one) = owners.next()
                && let Some(other) = owners.find(|&other| other != one)
            {
                return Err(Error::unreachable(format!(
                    "both {one} and {other} have won the small board at {}",
                    cell_at(small, 0)
                )));
            }
        }
        Ok(())
    }

    fn keeps(&self, _symmetry: Symmetry) -> bool {
        true
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self) -> String {
        "a move sends the next player to the matching small board".into()
    }

    fn blocks(&self, board: &Board) -> Option<Blocks> {
        Some(small_boards(board))
    }
}

/// Three small boards in a row, each won by a line. A drawn one counts for nobody.
#[derive(Clone, Copy, Debug)]
pub struct UltimateWinStrategy;

impl UltimateWinStrategy {
    /// The small boards on the lines that `last` makes.
    fn large_lines(board: &Board, last: Move) -> Nine {
        let (small, place) = locate(last.cell);
        if small_lines(board, small, last.piece) >> place & 1 == 0 {
            return 0;
        }
        let won = set_where(|small| small_lines(board, small, last.piece) != 0);
        let lines = ON_LINES[usize::from(won)];
        if lines >> small & 1 == 1 { lines } else { 0 }
    }
}

impl WinStrategy for UltimateWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        check_size(board.size())?;
        Ok(Self::large_lines(board, last) != 0)
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        let cells = |small| {
            members(small_lines(board, small, last.piece)).map(move |place| cell_at(small, place))
        };
        (members(Self::large_lines(board, last)).flat_map(cells)).collect()
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        check_size(size)
    }

    fn symmetries(&self, size: Size) -> Vec<Symmetry> {
        Symmetry::of_grid(size)
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self, _size: Size) -> String {
        "3 small boards in a row".into()
    }

    fn blocks(&self, board: &Board) -> Option<Blocks> {
        Some(small_boards(board))
    }
}

fn small_boards(board: &Board) -> Blocks {
    let won = |small| Some((SMALL.cell(small), owners(board, small).next()?));
    Blocks {
        name: "board",
        size: SMALL,
        won: (0..9).filter_map(won).collect(),
    }
}
