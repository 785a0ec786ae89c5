//! The specialist for two players of ultimate: each small board is nine bits a player.

use fastrand::Rng;

use super::position::{Outcome, Position, Spot};
use crate::rules::ultimate::{ALL, Nine, ON_LINES, cell_at, members};
use crate::{Cell, Game, Result, UltimatePlacement, UltimateWinStrategy};

/// A game of ultimate. A spot is nine times a small board, plus a place in it.
#[derive(Clone)]
pub struct SmallBoards {
    cells: Vec<Cell>,
    on_lines: &'static [Nine; 512],
    /// Who wins when each seat makes a line.
    winners: [usize; 2],
    state: State,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// By small board, then by seat.
    held: [[Nine; 2]; 9],
    /// The small boards that each seat has won, that are won or full, and that may be played in.
    won: [Nine; 2],
    closed: Nine,
    playable: Nine,
    turn: usize,
    outcome: Option<Outcome>,
}

impl SmallBoards {
    /// `None` unless `game`, which is unfinished, is one for this specialist.
    pub fn new(game: &Game) -> Option<Self> {
        let rules = game.rules();
        let fits = rules.places_by::<UltimatePlacement>() && rules.wins_by::<UltimateWinStrategy>();
        let mut position = (fits && game.players().len() == 2).then(|| Self {
            cells: (0..81).map(|spot| cell_at(spot / 9, spot % 9)).collect(),
            on_lines: &ON_LINES,
            winners: [0, 1].map(|seat| rules.winner(seat)),
            state: State::default(),
        })?;
        for spot in 0..81 {
            if let Some(seat) = game.seat_on(position.cells[spot]) {
                position.put(spot, seat);
            }
        }
        let (state, sent_to) = (
            &mut position.state,
            UltimatePlacement::sent_to(&game.turn()),
        );
        state.playable = sent_to.map_or(ALL & !state.closed, |small| 1 << small);
        state.turn = game.current_seat();
        Some(position)
    }

    #[inline]
    fn put(&mut self, spot: Spot, seat: usize) {
        let (state, small) = (&mut self.state, spot / 9);
        let held = &mut state.held[small];
        held[seat] |= 1 << (spot % 9);
        let is_won = self.on_lines[usize::from(held[seat])] != 0;
        state.won[seat] |= Nine::from(is_won) << small;
        state.closed |= Nine::from(is_won | (held[0] | held[1] == ALL)) << small;
    }

    #[inline]
    fn free_in(&self, small: usize) -> Nine {
        let [first, second] = self.state.held[small];
        ALL & !(first | second)
    }
}

impl Position for SmallBoards {
    type Key = ([[Nine; 2]; 9], Nine);
    type Moment = State;

    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn legal_moves(&mut self) -> Result<Vec<Spot>> {
        let spots = |small| members(self.free_in(small)).map(move |place| 9 * small + place);
        Ok(members(self.state.playable).flat_map(spots).collect())
    }

    #[inline]
    fn random_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        let playable = self.state.playable;
        if playable.is_power_of_two() {
            let small = playable.trailing_zeros() as usize;
            let (count, places) = &LISTS[usize::from(self.free_in(small))];
            let place = places[rng.u32(..u32::from(*count)) as usize];
            return Ok(Some(9 * small + usize::from(place)));
        }
        let (count, smalls) = &LISTS[usize::from(playable)];
        loop {
            let draw = rng.u32(..9 * u32::from(*count)) as usize;
            let (small, place) = (usize::from(smalls[draw / 9]), draw % 9);
            if self.free_in(small) >> place & 1 == 1 {
                return Ok(Some(9 * small + place));
            }
        }
    }

    #[inline]
    fn play(&mut self, spot: Spot) -> Result<()> {
        let mover = self.state.turn;
        self.put(spot, mover);
        let state = &mut self.state;
        let (open, sent_to) = (ALL & !state.closed, 1 << (spot % 9));
        state.playable = if open & sent_to == 0 { open } else { sent_to };
        state.turn = 1 - mover;
        let has_line = self.on_lines[usize::from(state.won[mover])] != 0;
        let winner = has_line.then(|| self.winners[mover]);
        state.outcome = (has_line || open == 0).then_some(Outcome { winner });
        Ok(())
    }

    fn now(&self) -> State {
        self.state
    }

    fn undo(&mut self, state: State) {
        self.state = state;
    }

    fn turn(&self) -> usize {
        self.state.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    fn key(&mut self) -> Result<Self::Key> {
        Ok((self.state.held, self.state.playable))
    }

    fn move_cost(&self) -> u64 {
        14
    }
}

/// For each set of nine, how many members it has, and which.
static LISTS: [(u8, [u8; 9]); 512] = {
    let mut lists = [(0, [0; 9]); 512];
    let mut entry = 0;
    while entry < 512 * 9 {
        let (set, member) = (entry / 9, entry % 9);
        if set >> member & 1 == 1 {
            let (count, members) = &mut lists[set];
            members[*count as usize] = member as u8;
            *count += 1;
        }
        entry += 1;
    }
    lists
};
