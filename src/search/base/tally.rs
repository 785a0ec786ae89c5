//! How a number of games ended.

/// Wins by seat, and draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The games won by each seat.
    pub wins: Vec<u128>,
    /// The games that nobody won.
    pub draws: u128,
}

impl Tally {
    /// No games yet.
    pub fn new(players: usize) -> Self {
        Self {
            wins: vec![0; players],
            draws: 0,
        }
    }

    /// Adds the games of `other`.
    pub fn add(&mut self, other: &Self) {
        for (seat, &games) in other.wins.iter().enumerate() {
            self.record(Some(seat), games);
        }
        self.record(None, other.draws);
    }

    /// Counts `games` more for the seat that won them, or as draws.
    pub fn record(&mut self, winner: Option<usize>, games: u128) {
        match winner {
            Some(seat) => self.wins[seat] += games,
            None => self.draws += games,
        }
    }
}
