//! Tic-tac-toe and its family: any board, k in a row, many players, any win rule.
//!
//! There are two designs here. [`TicTacToe`] is the interview problem: one counter per line makes
//! a move O(1). [`Game`] is the extensible one: a [`Board`], a queue of [`Player`]s and
//! [`Rules`], which ask a [`WinStrategy`] and a [`PlacementStrategy`].
//!
//! ```
//! use noughts::{Board, Cell, Game, LineWinStrategy, Player, Rules, Size, Status};
//!
//! let board = Board::new(Size::new(3, 3)?);
//! let rules = Rules::new(LineWinStrategy::standard(None)?);
//! let mut game = Game::new(board, Player::defaults(2)?, rules)?;
//! for (row, col) in [(0, 0), (1, 1), (0, 1), (2, 2)] {
//!     game.make_move(Cell::new(row, col))?;
//! }
//! assert_eq!(game.make_move(Cell::new(0, 2))?, Status::Won);
//! # Ok::<(), noughts::Error>(())
//! ```

mod batch;
mod board;
mod error;
mod game;
mod geometry;
pub mod limits;
mod piece;
mod player;
#[cfg(feature = "python")]
mod python;
mod rules;
pub mod search;
mod tictactoe;

pub use batch::{Batch, Step};
pub use board::Board;
pub use error::{Error, Result};
pub use game::{Game, Status};
pub use geometry::{Cell, Cube, Direction, Edges, Lines, Size, Symmetry};
pub use piece::{Move, Piece};
pub use player::Player;
pub use rules::{
    AnyWinStrategy, Blocks, CubeWinStrategy, Ending, GravityPlacement, LineWinStrategy,
    PatternWinStrategy, PlacementStrategy, Rules, Run, Shapes, Start, Turn, UltimatePlacement,
    UltimateWinStrategy, WinStrategy,
};
pub use tictactoe::{Counters, Mark, Side, TicTacToe};
