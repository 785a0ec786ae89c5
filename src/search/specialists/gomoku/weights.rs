//! What each shape is worth. `training.rs` makes `weights.txt`, by self-play.

use std::sync::LazyLock;

use super::patterns::{PATTERNS, Shape, THREATS, Threat, patterns_of, threat_of};

/// A shape's worth is the sum of a weight for each pair of its patterns, and one for its threat.
pub const SHAPE_FEATURES: usize = PATTERNS * (PATTERNS + 1) / 2 + THREATS;
/// The weights are in four blocks of those: a shape's worth to the player to move and to the other,
/// and the appeal of a move on an own shape and on the other's. Then comes the worth, to each, of
/// having one point or more, and two or more, of each threat.
pub const FEATURES: usize = 4 * SHAPE_FEATURES + 4 * THREATS;

/// Weights and worths are in parts of a point, as a position adds up hundreds of them.
pub const FINE: i32 = 16;

pub fn features_of(shape: Shape) -> [usize; 7] {
    let [a, b, c, d] = patterns_of(shape);
    let pair = |x: usize, y: usize| x.max(y) * (x.max(y) + 1) / 2 + x.min(y);
    let threat = SHAPE_FEATURES - THREATS + threat_of(shape) as usize;
    [
        pair(a, b),
        pair(a, c),
        pair(a, d),
        pair(b, c),
        pair(b, d),
        pair(c, d),
        threat,
    ]
}

pub const fn presence_feature(waits: usize, threat: usize, more: usize) -> usize {
    4 * SHAPE_FEATURES + (waits * THREATS + threat) * 2 + more
}

/// All that the search reads of one shape. Each pair is for the player to move, then the other.
#[derive(Clone, Copy)]
pub struct Rating {
    pub worth: [i16; 2],
    pub appeal: [i16; 2],
    pub threat: Threat,
}

pub struct Weights {
    pub all: Vec<i32>,
    ratings: Box<[Rating; 1 << Shape::BITS]>,
}

impl Weights {
    pub fn new(all: Vec<i32>) -> Self {
        assert_eq!(all.len(), FEATURES);
        let rate = |shape| {
            let is_used =
                shape != 0 && patterns_of(shape).iter().all(|&pattern| pattern < PATTERNS);
            let features = is_used.then(|| features_of(shape));
            let sum = |block: usize| {
                let weights = features
                    .iter()
                    .flatten()
                    .map(|at| all[block * SHAPE_FEATURES + at]);
                (weights.sum::<i32>() / if block < 2 { 1 } else { FINE }).clamp(-16_000, 16_000)
                    as i16
            };
            Rating {
                worth: [0, 1].map(sum),
                appeal: [2, 3].map(sum),
                threat: threat_of(shape),
            }
        };
        let ratings: Box<[_]> = (0..=Shape::MAX).map(rate).collect();
        let ratings = ratings
            .try_into()
            .ok()
            .expect("there is one for each shape");
        Self { all, ratings }
    }

    #[inline(always)]
    pub fn of(&self, shape: Shape) -> &Rating {
        &self.ratings[usize::from(shape)]
    }
}

pub fn tuned() -> &'static Weights {
    static TUNED: LazyLock<Weights> = LazyLock::new(|| {
        let numbers = include_str!("weights.txt").split_whitespace();
        Weights::new(numbers.filter_map(|number| number.parse().ok()).collect())
    });
    &TUNED
}
