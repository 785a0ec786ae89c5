//! The specialist for two players of ultimate: each small board is nine bits a player.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::rules::ultimate::{ALL, Nine, ON_LINES, cell_at, locate, members};
use crate::search::base::position::{Outcome, Position, Spot};
use crate::{Cell, Game, Result, UltimatePlacement};

/// A game of ultimate. A spot is 16 times a small board, plus a place in it, as dividing by 9 is slow.
#[derive(Clone, PartialEq)]
pub struct SmallBoards {
    cells: Vec<Cell>,
    on_lines: &'static [Nine; 512],
    completing: &'static [Nine; 512],
    /// Who wins when each seat makes a line.
    winners: [usize; 2],
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    /// The first seat's places in each small board, and those that nobody has.
    firsts: [Nine; 9],
    free: [Nine; 9],
    /// The small boards that each seat has won, that are won or full, and that may be played in.
    won: [Nine; 2],
    closed: Nine,
    playable: Nine,
    turn: usize,
    outcome: Option<Outcome>,
}

impl SmallBoards {
    /// The position of `game`, which is unfinished.
    pub fn new(game: &Game) -> Self {
        let mut position = Self {
            cells: (0..9 * 16)
                .map(|spot| cell_at(spot / 16, spot % 16 % 9))
                .collect(),
            on_lines: &ON_LINES,
            completing: &COMPLETING,
            winners: [0, 1].map(|seat| game.rules().winner(seat)),
            state: State {
                free: [ALL; 9],
                ..State::default()
            },
        };
        for (cell, _) in game.board().pieces() {
            let (small, place) = locate(cell);
            position.put(small, place, game.seat_on(cell).unwrap_or(0));
        }
        let (state, sent_to) = (
            &mut position.state,
            UltimatePlacement::sent_to(&game.turn()),
        );
        state.playable = sent_to.map_or(ALL & !state.closed, |small| 1 << small);
        state.turn = game.current_seat();
        position
    }

    /// How many cells are empty in the small boards that are still open.
    pub fn open_cells(&self) -> u32 {
        let open = members(ALL & !self.state.closed);
        open.map(|small| self.state.free[small].count_ones()).sum()
    }

    #[inline(always)]
    fn put(&mut self, small: usize, place: usize, seat: usize) {
        let state = &mut self.state;
        let free = state.free[small] & !(1 << place);
        let firsts = state.firsts[small] | Nine::from(seat == 0) << place;
        (state.free[small], state.firsts[small]) = (free, firsts);
        let own = if seat == 0 { firsts } else { !(firsts | free) };
        let is_won = self.on_lines[usize::from(own & ALL)] != 0;
        state.won[seat & 1] |= Nine::from(is_won) << small;
        state.closed |= Nine::from(is_won | (free == 0)) << small;
    }

    /// The places that would win a small board for `seat`.
    #[inline(always)]
    fn captures(&self, small: usize, seat: usize) -> Nine {
        let (firsts, free) = (self.state.firsts[small], self.state.free[small]);
        let own = if seat == 0 { firsts } else { !(firsts | free) };
        self.completing[usize::from(own & ALL)] & free
    }

    /// A playable small board, each as likely as it has free places, and the index of one of those.
    #[inline(always)]
    fn draw(&self, rng: &mut Rng) -> (usize, usize) {
        let count = |small: usize| u32::from(LISTS[usize::from(self.state.free[small] & ALL)].0);
        let playable = self.state.playable;
        if playable.is_power_of_two() {
            let small = playable.trailing_zeros() as usize;
            return (small, rng.u32(..count(small)) as usize);
        }
        // Running totals, searched with no branch for the processor to guess wrong.
        let mut totals = [0; 10];
        for small in 0..9 {
            totals[small + 1] = totals[small] + count(small) * u32::from(playable >> small & 1);
        }
        let draw = rng.u32(..totals[9]);
        let small = totals[1..9].iter().filter(|&&total| total <= draw).count();
        (small, (draw - totals[small]) as usize)
    }
}

impl Position for SmallBoards {
    type Key = ([Nine; 9], [Nine; 9], Nine);
    type Moment = State;

    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn legal_moves(&mut self) -> Result<Vec<Spot>> {
        let spots = |small| members(self.state.free[small]).map(move |place| 16 * small + place);
        Ok(members(self.state.playable).flat_map(spots).collect())
    }

    #[inline(always)]
    fn random_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        let (small, index) = self.draw(rng);
        let (_, places) = &LISTS[usize::from(self.state.free[small] & ALL)];
        Ok(Some(small << 4 | usize::from(places[index] & 15)))
    }

    /// Takes a win, keeps the other player from one, and takes a small board where it can.
    #[inline(always)]
    fn sensible_move(&mut self, rng: &mut Rng) -> Result<Option<Spot>> {
        let State {
            won,
            free,
            closed,
            playable,
            turn,
            ..
        } = self.state;
        if self.winners[turn & 1] != turn {
            return self.random_move(rng);
        }
        let deciding = |seat: usize| self.completing[usize::from(won[seat & 1] & ALL)] & !closed;
        for small in members(deciding(turn) & playable) {
            if let Some(place) = members(self.captures(small, turn)).next() {
                return Ok(Some(16 * small + place));
            }
        }
        let losing =
            members(deciding(1 - turn)).filter(|&small| self.captures(small, 1 - turn) != 0);
        let fatal = losing.fold(0, |fatal, small| fatal | closed | 1 << small);
        let (small, _) = self.draw(rng);
        let choices = [self.captures(small, turn) & !fatal, free[small] & !fatal];
        let choice = choices.into_iter().find(|&places| places != 0);
        let (count, places) = &LISTS[usize::from(choice.unwrap_or(free[small]) & ALL)];
        Ok(Some(
            16 * small + usize::from(places[rng.u32(..u32::from(*count)) as usize]),
        ))
    }

    #[inline(always)]
    fn play(&mut self, spot: Spot) -> Result<()> {
        let mover = self.state.turn;
        self.put(spot / 16, spot % 16, mover);
        let state = &mut self.state;
        let (open, sent_to) = (ALL & !state.closed, 1 << (spot % 16));
        state.playable = if open & sent_to == 0 { open } else { sent_to };
        state.turn = 1 - mover;
        let has_line = self.on_lines[usize::from(state.won[mover & 1] & ALL)] != 0;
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
        Ok((self.state.firsts, self.state.free, self.state.playable))
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn move_cost(&self) -> u64 {
        35
    }
}

/// For each set of nine, the members that would give it a line.
static COMPLETING: LazyLock<[Nine; 512]> = LazyLock::new(|| {
    let with = |set: usize, member: usize| ON_LINES[set | 1 << member] & 1 << member;
    std::array::from_fn(|set| (0..9).map(|member| with(set, member)).sum())
});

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
