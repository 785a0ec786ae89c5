//! Whose turn it is.

/// The seats, the next to move first. They only ever go round, so the front settles their order.
#[derive(Clone, Copy)]
pub(super) struct TurnQueue {
    front: u8,
    seats: u8,
}

impl TurnQueue {
    /// The queue of `seats` players once `moves` have been made.
    pub fn after(moves: usize, seats: usize) -> Self {
        let (front, seats) = ((moves % seats) as u8, seats as u8);
        Self { front, seats }
    }

    pub fn front(self) -> usize {
        self.front.into()
    }

    pub fn back(self) -> usize {
        usize::from(self.front.checked_sub(1).unwrap_or(self.seats - 1))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (self.front..self.seats)
            .chain(0..self.front)
            .map(usize::from)
    }

    pub fn send_front_to_back(&mut self) {
        let next = self.front + 1;
        self.front = if next == self.seats { 0 } else { next };
    }

    pub fn bring_back_to_front(&mut self) {
        self.front = self.back() as u8;
    }
}
