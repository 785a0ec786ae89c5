//! A position as numbers and as keys. These go by seat, whatever the pieces look like.

use crate::{Game, Piece, Result};

impl Game {
    /// Row by row, 0 for an empty cell, and otherwise one more than its owner's seat.
    pub fn seat_numbers(&self) -> impl Iterator<Item = u8> {
        self.board.coded(|piece| self.seat_of(piece) as u8 + 1)
    }

    /// By row, column and player, 1 where that player has a piece. The players are in turn order,
    /// from `first_seat` on.
    pub fn observation(&self, first_seat: usize) -> Vec<i8> {
        let players = self.players.len();
        let plane = |piece| ((self.seat_of(piece) + players - first_seat) % players) as u8 + 1;
        let mut planes = vec![0; self.board.size().area() * players];
        for (cell, plane) in planes
            .chunks_exact_mut(players)
            .zip(self.board.coded(plane))
        {
            cell[usize::from(plane.saturating_sub(1))] = i8::from(plane != 0);
        }
        planes
    }

    /// Under the same rules, equal exactly when the board, the player to move and the legal moves
    /// are.
    pub fn key(&self) -> Result<Vec<u8>> {
        Ok(self.pack(&self.marks()?))
    }

    /// The key that this position shares with all its images under the rules' symmetries.
    pub fn canonical_key(&self) -> Result<Vec<u8>> {
        let (size, marks) = (self.board.size(), self.marks()?);
        let mut least = marks.clone();
        for symmetry in self.rules.symmetries(size) {
            let image = || (size.cells()).map(|cell| marks[size.index(symmetry.apply(cell))]);
            if image().lt(least.iter().copied()) {
                least.clear();
                least.extend(image());
            }
        }
        Ok(self.pack(&least))
    }

    fn seat_of(&self, piece: Piece) -> usize {
        // A board remembers pieces that have left it, which may be nobody's.
        let seat = self.players.iter().position(|player| player.piece == piece);
        seat.unwrap_or(0)
    }

    /// The seat numbers, with the number after them on each cell that may be played. The player to
    /// move follows from how many pieces there are.
    fn marks(&self) -> Result<Vec<u8>> {
        let legal = self.players.len() as u8 + 1;
        if self.rules.placement.is_none() && self.ending.is_none() {
            let mark = |number| if number == 0 { legal } else { number };
            return Ok(self.seat_numbers().map(mark).collect());
        }
        let mut marks: Vec<_> = self.seat_numbers().collect();
        for cell in self.legal_moves()? {
            marks[self.board.size().index(cell)] = legal;
        }
        Ok(marks)
    }

    /// The board's size and the number of players, then the marks, four to a byte if they fit.
    fn pack(&self, marks: &[u8]) -> Vec<u8> {
        let (size, players) = (self.board.size(), self.players.len());
        let mut key = Vec::with_capacity(4 + marks.len());
        key.extend(((size.rows() << 20 | size.cols() << 8 | players) as u32).to_be_bytes());
        match players {
            2 => key.extend((marks.chunks(4)).map(|four| four.iter().fold(0, |b, m| b << 2 | m))),
            _ => key.extend(marks),
        }
        key
    }
}
