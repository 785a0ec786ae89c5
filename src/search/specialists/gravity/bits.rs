//! A word with a bit for each cell.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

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
