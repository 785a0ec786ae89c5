//! Whether a legal game can reach a starting position.

use crate::{Board, Cell, Ending, Error, Game, Move, Player, Result, Start};

/// Refuses a board whose pieces cannot have come from the players taking turns.
pub(super) fn check_piece_counts(board: &Board, players: &[Player]) -> Result<()> {
    if board.filled() == 0 {
        return Ok(());
    }
    let mut counts = vec![0; players.len()];
    for (cell, piece) in board.pieces() {
        let owner = players.iter().position(|player| player.piece == piece);
        let stranger =
            || Error::unreachable(format!("the piece {piece} on {cell} belongs to no player"));
        counts[owner.ok_or_else(stranger)?] += 1;
    }
    let due = |seat| (board.filled() + players.len() - 1 - seat) / players.len();
    if (0..players.len()).all(|seat| counts[seat] == due(seat)) {
        return Ok(());
    }
    let found: Vec<String> = (players.iter().zip(counts))
        .map(|(player, count)| format!("{} has {count}", player.piece))
        .collect();
    Err(Error::unreachable(format!(
        "the numbers of pieces ({}) do not fit turns that began with {}",
        found.join(", "),
        players[0].piece
    )))
}

impl Game {
    /// Asks the rules how the starting position stands. A huge one can take seconds, so an error
    /// from `poll` ends that. See [`Start`] for `is_saved`.
    #[inline]
    pub(crate) fn judge_start(
        &mut self,
        is_saved: bool,
        poll: impl Fn() -> Result<()>,
    ) -> Result<()> {
        if self.board.filled() == 0 && self.rules.placement.is_none() {
            return Ok(());
        }
        self.judge_position(is_saved, poll)
    }

    #[inline(never)]
    fn judge_position(&mut self, is_saved: bool, poll: impl Fn() -> Result<()>) -> Result<()> {
        self.check_placed(None, is_saved)?;
        let is_line = |board: &Board, last| {
            poll()?;
            self.rules.strategy.check_win(board, last)
        };
        let lines = self.pieces_on_lines(is_line)?;
        self.ending = match lines[..] {
            [] => self.rules.stalemate(&self.turn())?,
            _ => Some(Ending::Line(
                self.find_last_move(&lines, is_line, is_saved)?,
            )),
        };
        Ok(())
    }

    #[inline]
    fn check_placed(&self, last_cell: Option<Cell>, is_saved: bool) -> Result<()> {
        let Some(placement) = &self.rules.placement else {
            return Ok(());
        };
        let pieces: Vec<_> = self.players.iter().map(|player| player.piece).collect();
        placement.check_start(&Start {
            board: &self.board,
            pieces: &pieces,
            last_cell,
            is_saved,
        })
    }

    /// The rule is asked about each piece as if it had just been played. Only the last player to
    /// move may have a line.
    #[inline]
    fn pieces_on_lines(&self, is_line: impl Fn(&Board, Move) -> Result<bool>) -> Result<Vec<Move>> {
        let mut lines: Vec<Move> = Vec::new();
        for (cell, piece) in self.board.pieces() {
            if is_line(&self.board, Move { cell, piece })? {
                if let Some(other) = lines.first().filter(|line| line.piece != piece) {
                    return Err(Error::unreachable(format!(
                        "it has two winners, as the rule gives a win to {} on {} and to {piece} on {cell}",
                        other.piece, other.cell
                    )));
                }
                lines.push(Move { cell, piece });
            }
        }
        let last_mover = self.players[self.turn_queue.back()].piece;
        if let Some(Move { piece, .. }) = lines.first().filter(|line| line.piece != last_mover) {
            let late = format!("{last_mover} moved after {piece} had {}", self.finished());
            return Err(Error::unreachable(late));
        }
        Ok(lines)
    }

    /// A cell that can have been played last, and without which none of `lines` is a line.
    fn find_last_move(
        &self,
        lines: &[Move],
        is_line: impl Fn(&Board, Move) -> Result<bool>,
        is_saved: bool,
    ) -> Result<Cell> {
        let (maker, finished) = (lines[0].piece, self.finished());
        let mut refusal = Error::unreachable(format!(
            "{maker} had already {finished} before the last move"
        ));
        let (mut board, mut standing) = (self.board.clone(), 0);
        for candidate in lines {
            board.remove_piece(candidate.cell);
            let mut survivor = None;
            // The line that outlived the last candidate will most likely outlive this one too.
            for index in (standing..lines.len()).chain(0..standing) {
                if lines[index] != *candidate && is_line(&board, lines[index])? {
                    survivor = Some(index);
                    break;
                }
            }
            match survivor {
                Some(index) => standing = index,
                None => match self.check_placed(Some(candidate.cell), is_saved) {
                    Ok(()) => return Ok(candidate.cell),
                    Err(error) => refusal = error,
                },
            }
            board.place_piece(candidate.cell, candidate.piece)?;
        }
        Err(refusal)
    }

    fn finished(&self) -> &'static str {
        if self.rules.misere { "lost" } else { "won" }
    }
}
