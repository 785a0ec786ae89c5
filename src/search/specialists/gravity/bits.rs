//! A word with a bit for each cell.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// `u64` or `u128`.
pub trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many cells it holds.
    const WIDTH: u32;
    /// No cells.
    const NONE: Self;
    /// The first cell.
    const ONE: Self;

    /// A place for it that threads share. It may be read while half written.
    type Shared: Default + Send + Sync;

    fn load(place: &Self::Shared) -> Self;

    fn store(self, place: &Self::Shared);

    /// The number of the first cell that is in it.
    fn first(self) -> u32;

    /// All but the first cell.
    fn rest(self) -> Self;

    /// How many cells are in it; quick when they are few.
    #[inline]
    fn count(mut self) -> i32 {
        let mut count = 0;
        while self != Self::NONE {
            (self, count) = (self.rest(), count + 1);
        }
        count
    }

    /// Each cell as a word of its own.
    #[inline]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = self ^ self.rest();
            self = self.rest();
            (first != Self::NONE).then_some(first)
        })
    }
}

macro_rules! bits {
    ($word:ty) => {
        impl Bits for $word {
            const WIDTH: u32 = Self::BITS;
            const NONE: Self = 0;
            const ONE: Self = 1;

            type Shared = [AtomicU64; size_of::<Self>() / 8];

            #[inline(always)]
            fn load(place: &Self::Shared) -> Self {
                let parts = place.iter().map(|part| Self::from(part.load(Relaxed)));
                parts
                    .rev()
                    .fold(0, |high, low| high.unbounded_shl(64) | low)
            }

            #[inline(always)]
            fn store(self, place: &Self::Shared) {
                for (index, part) in place.iter().enumerate() {
                    part.store((self >> (64 * index)) as u64, Relaxed);
                }
            }

            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}
bits!(u64);
bits!(u128);
