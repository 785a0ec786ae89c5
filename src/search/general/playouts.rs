//! Playing one random game after another from the same position.

use fastrand::Rng;

use crate::Result;
use crate::search::base::position::Position;

/// A source of random games. A clone carries on just as the original would.
pub trait Playouts: Clone + Send + Sync {
    /// The winner of one more game. One that may be slow calls `check` as it goes.
    fn next(
        &mut self,
        rng: &mut Rng,
        check: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<usize>>;
}

impl<P: Position> Playouts for P {
    #[inline]
    fn next(
        &mut self,
        rng: &mut Rng,
        check: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<usize>> {
        const STEPS_PER_CHECK: u64 = 20_000;
        let (start, cost) = (self.now(), self.move_cost());
        // Short games of slow moves must be checked on too.
        let mut steps = cost.saturating_mul(3);
        let winner = self.play_out(
            |position| position.random_move(rng),
            |_, _| {
                steps += cost;
                if steps < STEPS_PER_CHECK {
                    return Ok(());
                }
                steps = 0;
                check()
            },
        );
        self.undo(start);
        winner
    }
}
