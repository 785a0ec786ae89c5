//! One move ahead, under any rules: a win to take, or a loss to avoid.

use crate::search::base::{Deadline, nearby};
use crate::search::classify::Class;
use crate::{Cell, Game, Move, Result, Turn};

#[derive(Default)]
pub struct Tactics {
    /// A move that wins at once.
    pub win: Option<Cell>,
    /// If some moves lose at once or let the next player win, others that do not.
    pub safe: Vec<Cell>,
    /// The empty cells on which the next player would win.
    threats: Vec<Cell>,
    /// Those on which the mover would lose.
    blunders: Vec<Cell>,
}

impl Tactics {
    /// What can be found in the time; the cells round the latest moves are tried first.
    pub fn find(game: &Game, class: &Class, deadline: &mut Deadline) -> Result<Self> {
        let mut tactics = Self::default();
        deadline.share(1.0, |deadline| tactics.scan(game, class, deadline))?;
        if class.is_plain() {
            tactics.safe.extend(tactics.threats.first());
        } else if !(tactics.threats.is_empty() && tactics.blunders.is_empty()) {
            deadline.share(1.0, |deadline| tactics.find_safe(game, deadline))?;
        }
        Ok(tactics)
    }

    fn scan(&mut self, game: &Game, class: &Class, deadline: &mut Deadline) -> Result<()> {
        let (rules, players) = (game.rules(), game.players());
        let cells: Box<dyn Iterator<Item = Cell>> = match class.lines_grow_from_pieces() {
            true => Box::new(nearby::near_pieces(game, 1)),
            false => Box::new(nearby::near_pieces_first(game, 1)),
        };
        // Pure rules are quick enough that an ordinary board is searched whatever the clock says.
        let verdicts_per_check = if rules.is_pure() { 1024 } else { 1 };
        let (mut verdicts, mut board) = (0, game.board().clone());
        let mut makes_line = |cell, seat: usize, deadline: &mut Deadline| {
            verdicts += 1;
            if verdicts % verdicts_per_check == 0 {
                deadline.check()?;
            }
            let piece = players[seat].piece;
            board.place_piece(cell, piece)?;
            let verdict = rules.strategy.check_win(&board, Move { cell, piece });
            board.remove_piece(cell);
            verdict
        };
        let (mover, next) = (
            game.current_seat(),
            (game.current_seat() + 1) % players.len(),
        );
        for (cell, seen) in cells.zip(1..) {
            if game.board().is_taken(cell) {
                // A crowded board has long stretches with nothing to ask the rule.
                if seen % 1024 == 0 {
                    deadline.check()?;
                }
                continue;
            }
            if makes_line(cell, mover, deadline)? {
                if rules.winner(mover) != mover {
                    self.blunders.push(cell);
                } else if rules.allows(&game.turn(), cell)? {
                    self.win = Some(cell);
                    break;
                }
            }
            // When any cell may be played, there is time to stop one threat only.
            let is_enough = class.is_plain() && !self.threats.is_empty();
            if !is_enough && rules.winner(next) == next && makes_line(cell, next, deadline)? {
                self.threats.push(cell);
            }
        }
        Ok(())
    }

    fn find_safe(&mut self, game: &Game, deadline: &mut Deadline) -> Result<()> {
        let (rules, turn) = (game.rules(), game.turn());
        let next_piece = &game.players()[(game.current_seat() + 1) % game.players().len()].piece;
        let mut moves = nearby::legal_moves_nearest_first(game)?;
        moves.sort_by_key(|cell| !self.threats.contains(cell));
        self.blunders.sort_unstable();
        let moves = (moves.into_iter()).filter(|cell| self.blunders.binary_search(cell).is_err());
        let mut board = game.board().clone();
        for cell in moves.take(nearby::MOST_CELLS) {
            if !rules.is_pure() {
                deadline.check()?;
            }
            board.place_piece(cell, *turn.piece)?;
            let reply = Turn {
                board: &board,
                piece: next_piece,
                last_cell: Some(cell),
            };
            let mut answers = self.threats.iter().map(|&win| rules.allows(&reply, win));
            if answers
                .find(|answer| !matches!(answer, Ok(false)))
                .transpose()?
                .is_none()
            {
                self.safe.push(cell);
            }
            board.remove_piece(cell);
        }
        Ok(())
    }
}
