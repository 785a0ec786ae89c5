//! The position for any rules: it plays on a copy of the game, and assumes only that the rules give
//! the same answer whenever they are asked the same question.

use std::sync::Arc;

use fastrand::Rng;

use crate::search::base::cell_set::CellSet;
use crate::search::base::position::{Outcome, Position, Spot};
use crate::{Cell, Game, Result};

/// A game whose seats' numbers have `SEAT_BITS` bits.
#[derive(Clone)]
pub struct Refereed<const SEAT_BITS: usize> {
    game: Game,
    cells: Arc<[Cell]>,
    /// The spots, shuffled as they are played: the first `free` of them are still empty.
    deck: Vec<u32>,
    place_in_deck: Vec<u32>,
    free: usize,
    /// By spot, who has it, if it is taken.
    seats: Vec<u8>,
    /// What the placement has said of this turn, as asking it may be slow.
    allowed: Option<Vec<Spot>>,
}

impl<const SEAT_BITS: usize> Refereed<SEAT_BITS> {
    /// The position of `game`, to be played on the empty ones of `cells`, given row by row.
    /// Positions on the same `cells` have keys that can be compared.
    pub fn new(game: &Game, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells: Arc<[Cell]> = cells.into_iter().collect();
        let is_free = |&spot: &u32| !game.board().is_taken(cells[spot as Spot]);
        let (mut deck, taken): (Vec<_>, Vec<_>) = (0..cells.len() as u32).partition(is_free);
        let free = deck.len();
        deck.extend(taken);
        let mut place_in_deck = vec![0; deck.len()];
        for (place, &spot) in deck.iter().enumerate() {
            place_in_deck[spot as Spot] = place as u32;
        }
        let seat_on = |&cell| game.seat_on(cell).unwrap_or(0) as u8;
        Self {
            game: game.clone(),
            seats: cells.iter().map(seat_on).collect(),
            cells,
            deck,
            place_in_deck,
            free,
            allowed: None,
        }
    }

    /// Notes that `seat` has played `spot`.
    #[inline]
    fn take(&mut self, spot: Spot, seat: usize) {
        self.free -= 1;
        let displaced = self.deck[self.free] as Spot;
        (self.deck).swap(self.place_in_deck[spot] as usize, self.free);
        self.place_in_deck.swap(spot, displaced);
        self.seats[spot] = seat as u8;
        self.allowed = None;
    }

    /// The legal moves, unless those are simply the empty cells.
    fn allowed(&mut self) -> Result<Option<&[Spot]>> {
        if self.allowed.is_none() && self.game.rules().placement.is_some() {
            let spot = |cell| self.cells.binary_search(cell).ok();
            self.allowed = Some(self.game.legal_moves()?.iter().filter_map(spot).collect());
        }
        Ok(self.allowed.as_deref())
    }
}

impl<const SEAT_BITS: usize> Position for Refereed<SEAT_BITS> {
    /// The cells played, the bits of the seats that played them, and those of them that the
    /// placement allows next, through which alone it can remember the last move.
    type Key = (CellSet, [CellSet; SEAT_BITS], CellSet);
    type Moment = usize;

    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn legal_moves(&mut self) -> Result<Vec<Spot>> {
        if let Some(allowed) = self.allowed()? {
            return Ok(allowed.to_vec());
        }
        let is_free = |&spot: &Spot| (self.place_in_deck[spot] as usize) < self.free;
        Ok((0..self.cells.len()).filter(is_free).collect())
    }

    #[inline]
    fn random_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        if let Some(allowed) = self.allowed()? {
            return Ok(rng.choice(allowed).copied());
        }
        Ok((self.free > 0).then(|| self.deck[rng.u32(..self.free as u32) as usize] as Spot))
    }

    #[inline]
    fn play(&mut self, spot: Spot) -> Result<()> {
        let seat = self.turn();
        self.game.make_move(self.cells[spot])?;
        self.take(spot, seat);
        Ok(())
    }

    #[inline]
    fn replay(&mut self, spot: Spot) -> Result<()> {
        let seat = self.turn();
        self.game.record(self.cells[spot], None)?;
        self.take(spot, seat);
        Ok(())
    }

    fn now(&self) -> usize {
        self.free
    }

    fn undo(&mut self, free: usize) {
        while self.free < free && self.game.undo().is_ok() {
            self.free += 1;
            self.allowed = None;
        }
    }

    fn turn(&self) -> usize {
        self.game.current_seat()
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = self.game.ending().map(|_| self.game.winner())?;
        Some(Outcome { winner })
    }

    fn key(&mut self) -> Result<Self::Key> {
        let (mut played, mut seats) = (CellSet::EMPTY, [CellSet::EMPTY; SEAT_BITS]);
        for &spot in &self.deck[self.free..] {
            let (cell, seat) = (CellSet::single(spot as Spot), self.seats[spot as Spot]);
            played |= cell;
            for bit in (0..SEAT_BITS).filter(|bit| seat >> bit & 1 == 1) {
                seats[bit] |= cell;
            }
        }
        let allowed = self.allowed()?.into_iter().flatten().copied();
        Ok((played, seats, allowed.map(CellSet::single).collect()))
    }

    fn move_cost(&self) -> u64 {
        let rules = self.game.rules();
        let verdict = if rules.is_pure() { 200 } else { 5_000 };
        let cells_asked_about = rules.placement.as_ref().map_or(0, |_| self.cells.len());
        verdict * (1 + cells_asked_about as u64 / 8)
    }
}
