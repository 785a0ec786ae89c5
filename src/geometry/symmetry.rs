//! Turns and reflections, of a grid or of a cube that is laid flat on one.

use super::{Cell, Cube, Direction, Size};

const LAYER: usize = 0;
const ROW: usize = 1;
const COL: usize = 2;
const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// A way to lay a box of cells back on itself. A grid is a box of one layer.
///
/// ```
/// use noughts::{Cell, Size, Symmetry};
///
/// let all = Symmetry::of_grid(Size::new(2, 3)?);
/// assert_eq!(all.len(), 4);
/// assert_eq!(all[1].apply(Cell::new(0, 0)), Cell::new(0, 2));
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// The numbers of layers, rows and columns.
    sides: [usize; 3],
    /// The axis that each axis takes its place from, and whether it then counts from the far end.
    axes: [usize; 3],
    flips: [bool; 3],
}

impl Symmetry {
    /// Those of a grid, the identity first: eight for a square, and four for an oblong.
    pub fn of_grid(size: Size) -> Vec<Self> {
        Self::of_box([1, size.rows(), size.cols()])
    }

    /// The 48 of a cube, the identity first. They include those of the grid that it lies on.
    pub fn of_cube(cube: Cube) -> Vec<Self> {
        Self::of_box([cube.n(); 3])
    }

    fn of_box(sides: [usize; 3]) -> Vec<Self> {
        let mut all = Vec::with_capacity(8);
        // To flip or exchange axes that are one cell long would repeat another symmetry.
        let is_long = sides.map(|side| side > 1);
        let fits = |to, from| to == from || is_long[to] && sides[to] == sides[from];
        for axes in (ORDERS.into_iter()).filter(|axes| (0..3).all(|to| fits(to, axes[to]))) {
            let choices = (0..8).map(|choice| [4, 2, 1].map(|bit| choice & bit != 0));
            let choices = choices.filter(|flips| (0..3).all(|axis| is_long[axis] || !flips[axis]));
            all.extend(choices.map(|flips| Self { sides, axes, flips }));
        }
        all
    }

    /// Where `cell` goes.
    #[inline]
    pub fn apply(self, Cell { row, col }: Cell) -> Cell {
        let width = self.sides[COL];
        let place = match self.sides[LAYER] {
            1 => [0, row, col],
            _ => [col / width, row, col % width],
        };
        let along = |axis: usize| match self.flips[axis] {
            true => self.sides[axis] - 1 - place[self.axes[axis]],
            false => place[self.axes[axis]],
        };
        Cell::new(along(ROW), along(LAYER) * width + along(COL))
    }

    /// Whether it moves nothing.
    pub fn is_identity(self) -> bool {
        self.axes == ORDERS[0] && self.flips == [false; 3]
    }

    /// Whether every cell stays in its row.
    pub fn keeps_rows(self) -> bool {
        self.axes[ROW] == ROW && !self.flips[ROW]
    }

    /// Where the grid's lines of one direction go; `None` if a cube's symmetry breaks them up.
    pub fn turn(self, direction: Direction) -> Option<Direction> {
        let is_in_order = self.axes == ORDERS[0];
        if self.sides[LAYER] > 1 && !(is_in_order && self.flips[LAYER] == self.flips[COL]) {
            return None;
        }
        let is_mirrored = self.flips[ROW] != self.flips[COL];
        Some(match direction {
            Direction::Row if !is_in_order => Direction::Column,
            Direction::Column if !is_in_order => Direction::Row,
            Direction::Diagonal if is_mirrored => Direction::AntiDiagonal,
            Direction::AntiDiagonal if is_mirrored => Direction::Diagonal,
            same => same,
        })
    }
}

impl Cube {
    /// Every map of the cells that keeps the lines, as the image of each cell: the turns and
    /// reflections, after each way to renumber all three axes alike. It takes n^n steps.
    pub fn line_symmetries(self) -> impl Iterator<Item = Vec<Cell>> {
        let n = self.n();
        let digits = move |choice: usize| {
            (0..n as u32)
                .map(|place| choice / n.pow(place) % n)
                .collect::<Vec<_>>()
        };
        // A diagonal stays one if opposite places stay opposite. Reversing them all is a reflection.
        let keeps_lines = move |to: &Vec<usize>| {
            2 * to[0] < n
                && (0..n).all(|at| to[at] + to[n - 1 - at] == n - 1 && !to[..at].contains(&to[at]))
        };
        let renumberings = (0..n.pow(n as u32)).map(digits).filter(keeps_lines);
        renumberings.flat_map(move |to| {
            let renumber = move |Cell { row, col }| self.cell([to[col / n], to[row], to[col % n]]);
            let images = move |turn: Symmetry| {
                self.size()
                    .cells()
                    .map(|cell| turn.apply(renumber(cell)))
                    .collect()
            };
            Symmetry::of_cube(self).into_iter().map(images)
        })
    }
}
