//! Looking ahead: exact results, computer players and random games. None of it changes the game.
//!
//! The general searches are written against `Position`, and are right under any rules. A
//! specialist asks the rules whether its assumptions hold, and is tested against the general one.

mod ai;
mod cell_set;
mod deadline;
mod exact;
mod gomoku;
mod gravity;
mod hints;
mod nearby;
mod position;
mod refereed;
mod simulate;
mod tally;
#[cfg(test)]
mod tests;
mod threats;
mod ultimate;

pub use ai::{Level, Memory, choose_move, random_move};
pub use deadline::Deadline;
pub use exact::{Evaluation, Solution, analyze, best_moves, count_games, solve};
pub use simulate::simulate;
pub use tally::Tally;

/// Evaluates `$search` with `$position` bound to the fastest `Position` that is right for `$game`.
/// Under rules that have no specialist, the position is played on `$cells` alone.
macro_rules! with_position {
    ($game:expr, $cells:expr, |$position:ident| $search:expr) => {{
        use $crate::search::{gravity::Stacks, refereed::Refereed, ultimate::SmallBoards};
        if let Some($position) = Stacks::<u64>::new($game) {
            $search
        } else if let Some($position) = Stacks::<u128>::new($game) {
            $search
        } else if let Some($position) = SmallBoards::new($game) {
            $search
        } else if $game.players().len() == 2 {
            let $position = Refereed::<1>::new($game, $cells);
            $search
        } else {
            let $position = Refereed::<4>::new($game, $cells);
            $search
        }
    }};
}
use with_position;
