//! Several rules at once: the Composite pattern.

use std::sync::Arc;

use crate::{Board, Cell, Error, Move, Result, Shapes, Size, WinStrategy, limits};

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
        // Along one direction, the shortest run makes the longer ones needless.
        all.runs.sort_unstable();
        all.runs.dedup_by_key(|(direction, _)| *direction);
        Some(all)
    }
}
