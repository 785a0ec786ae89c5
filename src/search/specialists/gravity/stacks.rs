//! A position under gravity, as two words.

use fastrand::Rng;

use super::bits::Bits;
use super::frame::Frame;
use crate::search::base::position::{Outcome, Position, Spot};
use crate::{Cell, Game, Result};

/// The columns of pieces. A spot is a cell's bit.
#[derive(Clone, PartialEq)]
pub struct Stacks<B> {
    frame: Frame<B>,
    /// Who wins when each seat makes a line.
    winners: [usize; 2],
    state: State<B>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct State<B> {
    /// The pieces of the player to move.
    own: B,
    taken: B,
    turn: usize,
    outcome: Option<Outcome>,
}

impl<B: Bits> Stacks<B> {
    /// The position of `game`, which is unfinished.
    pub fn new(game: &Game, frame: &Frame<B>) -> Self {
        let [own, other] = frame.pieces(game);
        let state = State {
            own,
            taken: own | other,
            turn: game.current_seat(),
            outcome: None,
        };
        Self {
            frame: frame.clone(),
            winners: [0, 1].map(|seat| game.rules().winner(seat)),
            state,
        }
    }

    #[inline]
    fn landing(&self, col: u32) -> Option<Spot> {
        let cell = self.frame.landings(self.state.taken) & self.frame.column(col);
        (cell != B::NONE).then(|| cell.first() as Spot)
    }
}

impl<B: Bits> Position for Stacks<B> {
    type Key = (B, B);
    type Moment = State<B>;

    fn cells(&self) -> &[Cell] {
        &self.frame.cells
    }

    fn legal_moves(&mut self) -> Result<Vec<Spot>> {
        let cols = self.frame.size.cols() as u32;
        let from_the_middle = (0..cols).map(|n| match n % 2 {
            0 => cols / 2 + n / 2,
            _ => cols / 2 - n.div_ceil(2),
        });
        Ok(from_the_middle
            .filter_map(|col| self.landing(col))
            .collect())
    }

    #[inline]
    fn each_move(&mut self, mut visit: impl FnMut(Spot, Cell)) -> Result<()> {
        for cell in self.frame.landings(self.state.taken).singles() {
            let spot = cell.first() as Spot;
            visit(spot, self.frame.cells[spot]);
        }
        Ok(())
    }

    #[inline]
    fn random_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        let cols = self.frame.size.cols() as u32;
        Ok(std::iter::repeat_with(|| rng.u32(..cols)).find_map(|col| self.landing(col)))
    }

    /// Takes a win, blocks a loss, and does not play under a threat, least of all the other player's.
    #[inline]
    fn sensible_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        let State {
            own, taken, turn, ..
        } = self.state;
        let landings = self.frame.landings(taken);
        let (lines, threats) = (
            self.frame.threats(own),
            self.frame.threats(taken ^ own) & !taken,
        );
        let (safe, spoiling) = (!self.frame.under(threats), self.frame.under(lines & !taken));
        let choices = match self.winners[turn] == turn {
            true => [lines, threats, safe & !spoiling, safe],
            false => [!lines; 4],
        };
        let mut choices = choices.into_iter().map(|cells| cells & landings);
        let cells = choices.find(|&cells| cells != B::NONE).unwrap_or(landings);
        let cell = cells
            .singles()
            .nth(rng.u32(..cells.count() as u32) as usize);
        Ok(cell.map(|cell| cell.first() as Spot))
    }

    #[inline]
    fn play(&mut self, spot: Spot) -> Result<()> {
        let State {
            own, taken, turn, ..
        } = self.state;
        let (own, taken) = (own | B::ONE << spot as u32, taken | B::ONE << spot as u32);
        let winner = self.frame.has_line(own).then(|| self.winners[turn]);
        let is_over = winner.is_some() || self.frame.landings(taken) == B::NONE;
        self.state = State {
            own: taken ^ own,
            taken,
            turn: 1 - turn,
            outcome: is_over.then_some(Outcome { winner }),
        };
        Ok(())
    }

    #[inline]
    fn replay(&mut self, spot: Spot) -> Result<()> {
        let state = &mut self.state;
        state.own = state.taken ^ state.own;
        state.taken = state.taken | B::ONE << spot as u32;
        state.turn = 1 - state.turn;
        Ok(())
    }

    fn now(&self) -> State<B> {
        self.state
    }

    fn undo(&mut self, state: State<B>) {
        self.state = state;
    }

    fn turn(&self) -> usize {
        self.state.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    fn key(&mut self) -> Result<(B, B)> {
        Ok((self.state.own, self.state.taken))
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn move_cost(&self) -> u64 {
        u64::from(B::WIDTH) * 3 / 4
    }
}
