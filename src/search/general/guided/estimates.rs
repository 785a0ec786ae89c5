//! What the caller's network says of a position in each game.

use std::hint::select_unpredictable;

use crate::{Error, Result};

/// A value this far out of range is put down to rounding, and is clamped.
const ROUNDING: f64 = 1e-3;

/// Given [`Game::observation`](crate::Game::observation)s and action masks, one game after another,
/// fills in the estimates for them.
pub type Evaluate<'a> = dyn FnMut(&[i8], &[i8], &mut Estimates) -> Result<()> + 'a;

/// The answer of an [`Evaluate`].
pub struct Estimates {
    /// By game and action, a weight. Those of illegal actions are ignored.
    pub priors: Box<[f64]>,
    /// By game, from −1 to 1 for the player to move.
    pub values: Box<[f64]>,
}

impl Estimates {
    pub(super) fn new(games: usize, actions: usize) -> Self {
        Self {
            priors: vec![0.0; games * actions].into(),
            values: vec![0.0; games].into(),
        }
    }

    /// Refuses what would spoil a search in silence.
    pub(super) fn check(&self, masks: &[i8]) -> Result<()> {
        let is_fault = |(prior, &legal): (&f64, &i8)| {
            prior.is_nan() || legal != 0 && !(0.0..f64::INFINITY).contains(prior)
        };
        // A quick first look, at many at once: the top bit is the sign, or an exponent that overflows.
        let suspicion = |prior: &f64| prior.to_bits() | prior.to_bits().wrapping_add(1 << 52);
        if self
            .priors
            .iter()
            .map(suspicion)
            .fold(0, |any, bits| any | bits)
            >> 63
            == 1
            && let Some(index) = self.priors.iter().zip(masks).position(is_fault)
        {
            let (actions, prior) = (masks.len() / self.values.len(), self.priors[index]);
            return Err(Error::Invalid(format!(
                "evaluate gave {prior} as priors[{}, {}]: a prior is a finite weight of 0 or more, \
                 such as the softmax of a logit",
                index / actions,
                index % actions
            )));
        }
        let is_value = |value: &f64| value.abs() <= 1.0 + ROUNDING;
        match self.values.iter().position(|value| !is_value(value)) {
            Some(index) => Err(Error::Invalid(format!(
                "evaluate gave {} as values[{index}]: a value is from -1 to 1",
                self.values[index]
            ))),
            None => Ok(()),
        }
    }
}

/// Each legal action, with its share of the legal actions' `weights`. If those are all 0, the
/// shares are equal.
#[inline]
pub fn shares<'a>(weights: &'a [f64], mask: &'a [i8]) -> impl Iterator<Item = (usize, f32)> {
    // Scaled down, so that the sum of the largest weights is still finite.
    const SCALE: f64 = 1.0 / (1 << 20) as f64;
    let (mut sum, mut count) = (0.0, 0);
    for (&weight, &legal) in weights.iter().zip(mask) {
        sum += select_unpredictable(legal != 0, weight * SCALE, 0.0);
        count += i32::from(legal);
    }
    let (slope, floor) = match sum >= f64::MIN_POSITIVE {
        true => (SCALE / sum, 0.0),
        false => (0.0, 1.0 / f64::from(count)),
    };
    let legal = (weights.iter().zip(mask).enumerate()).filter(|&(_, (_, &legal))| legal != 0);
    legal.map(move |(action, (weight, _))| (action, (weight * slope + floor) as f32))
}
