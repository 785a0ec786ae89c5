//! Winning by filling a given set of cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Board, Cell, Error, Move, Result, Shapes, Size, WinStrategy, limits};

/// Wins with all the cells of any one pattern: the four corners, say, or a 2×2 square.
#[derive(Clone, Debug)]
pub struct PatternWinStrategy {
    patterns: Arc<[Vec<Cell>]>,
    /// A move is checked only against the patterns that pass through its cell.
    patterns_through: FxHashMap<Cell, Vec<usize>>,
    /// The pattern cells nearest the bottom and the right: if these fit a board, all do.
    outermost: Vec<Cell>,
}

impl PatternWinStrategy {
    /// A rule from at least one pattern, none of them empty.
    pub fn new(mut patterns: Vec<Vec<Cell>>) -> Result<Self> {
        if patterns.is_empty() {
            return Err(Error::Invalid("a rule needs at least one pattern".into()));
        }
        limits::ALL_PATTERNS.check(patterns.iter().map(Vec::len).sum())?;
        let mut patterns_through = FxHashMap::<Cell, Vec<usize>>::default();
        for (index, pattern) in patterns.iter_mut().enumerate() {
            limits::PATTERN.check(pattern.len())?;
            pattern.sort_unstable();
            pattern.dedup();
            for &cell in &*pattern {
                patterns_through.entry(cell).or_default().push(index);
            }
        }
        let cells = patterns.iter().flatten().copied();
        let lowest = cells.clone().max_by_key(|cell| cell.row);
        let rightmost = cells.max_by_key(|cell| cell.col);
        Ok(Self {
            patterns: patterns.into(),
            patterns_through,
            outermost: lowest.into_iter().chain(rightmost).collect(),
        })
    }

    /// The patterns, each sorted.
    pub fn patterns(&self) -> &[Vec<Cell>] {
        &self.patterns
    }

    fn completed_by(&self, board: &Board, last: Move) -> impl Iterator<Item = &Vec<Cell>> {
        let is_mine = move |&cell: &Cell| board.get_piece(cell) == Some(last.piece);
        (self.patterns_through.get(&last.cell).into_iter().flatten())
            .map(|&index| &self.patterns[index])
            .filter(move |pattern| pattern.iter().all(is_mine))
    }
}

impl WinStrategy for PatternWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        Ok(self.completed_by(board, last).next().is_some())
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        self.completed_by(board, last).flatten().copied().collect()
    }

    fn check_fits(&self, size: Size) -> Result<()> {
        let refuse = |off| Error::Invalid(format!("a pattern can never be filled, as its {off}"));
        (self.outermost.iter()).try_for_each(|&cell| size.check(cell).map_err(refuse))
    }

    fn shapes(&self, _size: Size) -> Option<Shapes> {
        Some(Shapes {
            runs: Vec::new(),
            patterns: Arc::clone(&self.patterns),
        })
    }

    fn is_pure(&self) -> bool {
        true
    }

    fn in_words(&self, _size: Size) -> String {
        "fill a pattern".into()
    }
}
