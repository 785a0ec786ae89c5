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

    /// Counts `games` more for the seat that won them, or as draws.
    pub fn record(&mut self, winner: Option<usize>, games: u128) {
        match winner {
            Some(seat) => self.wins[seat] += games,
            None => self.draws += games,
        }
    }
}
