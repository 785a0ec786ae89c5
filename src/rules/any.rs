//! Several rules at once: the Composite pattern.

use std::sync::Arc;

use super::symmetry::kept_by_shapes;
use crate::{Blocks, Board, Cell, Error, Move, Result, Shapes, Size, Symmetry};
use crate::{WinStrategy, limits};

/// Wins when any one of its rules does.
#[derive(Clone)]
pub struct AnyWinStrategy {
    rules: Vec<Arc<dyn WinStrategy>>,
}

impl AnyWinStrategy {
    /// Joins `rules`, which are asked in order.
    pub fn new(rules: Vec<Arc<dyn WinStrategy>>) -> Result<Self> {
        limits::JOINED_RULES.check(rules.len())?;
        Ok(Self { rules })
    }
}

impl WinStrategy for AnyWinStrategy {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        for rule in &self.rules {
            if rule.check_win(board, last)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn winning_cells(&self, board: &Board, last: Move) -> Vec<Cell> {
        (self.rules.iter())
            .flat_map(|rule| rule.winning_cells(board, last))
            .collect()
    }

    /// One winnable rule is enough, but a malformed one is always refused.
    fn check_fits(&self, size: Size) -> Result<()> {
        let mut unwinnable = Vec::new();
        for rule in &self.rules {
            match rule.check_fits(size) {
                Err(error @ Error::Unwinnable(_)) => unwinnable.push(error),
                other => other?,
            }
        }
        if unwinnable.len() == self.rules.len() {
            return Err(unwinnable.swap_remove(0));
        }
        Ok(())
    }

    fn shapes(&self, size: Size) -> Option<Shapes> {
        let (mut all, mut pattern_lists) = (Shapes::default(), Vec::new());
        for rule in &self.rules {
            let shapes = rule.shapes(size)?;
            all.runs.extend(shapes.runs);
            if !shapes.patterns.is_empty() {
                pattern_lists.push(shapes.patterns);
            }
        }
        all.patterns = match &pattern_lists[..] {
            [only] => Arc::clone(only),
            lists => lists.concat().into(),
        };
        // Along the same lines, k or more makes every longer run needless.
        all.runs.sort_unstable_by_key(|run| {
            (run.lines.direction, run.lines.edges, run.k, run.is_exact)
        });
        all.runs.dedup_by(|later, earlier| {
            later == earlier || later.lines == earlier.lines && !earlier.is_exact
        });
        Some(all)
    }

    /// Rules with shapes are judged together: rows and columns may be turned into each other.
    fn symmetries(&self, size: Size) -> Vec<Symmetry> {
        // A cube has more than its grid.
        let offered = self.rules.iter().map(|rule| rule.symmetries(size));
        let offered = offered.chain([Symmetry::of_grid(size)]);
        let candidates = offered.max_by_key(Vec::len).unwrap_or_default();
        let (rules, shapeless): (Vec<_>, Vec<_>) =
            (self.rules.iter().cloned()).partition(|rule| rule.shapes(size).is_some());
        let mut kept = kept_by_shapes(&Self { rules }, size, candidates);
        for own in shapeless.iter().map(|rule| rule.symmetries(size)) {
            kept.retain(|symmetry| symmetry.is_identity() || own.contains(symmetry));
        }
        kept
    }

    fn is_pure(&self) -> bool {
        self.rules.iter().all(|rule| rule.is_pure())
    }

    fn in_words(&self, size: Size) -> String {
        let mut parts = Vec::new();
        for words in self.rules.iter().map(|rule| rule.in_words(size)) {
            if !parts.contains(&words) {
                parts.push(words);
            }
        }
        parts.join(", or ")
    }

    fn blocks(&self, board: &Board) -> Option<Blocks> {
        self.rules.iter().find_map(|rule| rule.blocks(board))
    }
}
