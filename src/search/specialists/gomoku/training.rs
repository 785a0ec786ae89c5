//! Makes `weights.txt` by self-play, in about ten minutes:
//!
//! `cargo test --release --lib -- --ignored --nocapture train_gomoku`
//!
//! Each round plays games with the weights so far. Estimates are then fitted to the search's scores
//! and the games' results, and the appeal of moves to the search's choices.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::board::{PatternBoard, point};
use super::findings::Findings;
use super::moves::each_move;
use super::patterns::{PATTERNS, Threat};
use super::search::{DECIDED, STEP, Search};
use super::weights::{FEATURES, FINE, SHAPE_FEATURES, Weights, features_of};
use crate::search::base::Deadline;
use crate::{Cell, Size};

/// The games of each round, and the positions searched for each move.
const ROUNDS: [(u64, u64); 4] = [(500, 1_000), (1_000, 2_000), (2_000, 3_000), (4_000, 5_000)];
/// A score of this much stands for odds of e to 1.
const SCALE: f32 = 256.0;
/// How much the rest of the game counts beside a search's score.
const RESULT_SHARE: f32 = 0.6;

/// How often each weight occurs.
type Features = Vec<(u16, f32)>;

struct Sample {
    /// The estimate's features, unless the position is too sharp for one, and the chance to win.
    position: Option<Features>,
    chance: f32,
    /// The shapes at each move, own and other's; the chosen one first.
    moves: Vec<[u16; 2]>,
}

/// Before any play: longer and more open is better.
fn first_guess() -> Vec<f32> {
    const WORTH: [f32; PATTERNS] = [0., 0., 1., 2., 5., 6., 7., 8., 25., 30., 25., 80., 80.];
    let mut weights = vec![0.0; FEATURES];
    for (block, share) in [1.0, -0.7, 8.0, 6.0].into_iter().enumerate() {
        let pairs = (0..PATTERNS).flat_map(|high| (0..=high).map(move |low| (high, low)));
        for (weight, (high, low)) in weights[block * SHAPE_FEATURES..].iter_mut().zip(pairs) {
            *weight = share
                * ((WORTH[high] + WORTH[low]) / 3.0 + (WORTH[high] * WORTH[low]).sqrt() / 2.0);
        }
    }
    weights
}

fn position_features(board: &PatternBoard, mover: usize) -> Features {
    let mut counts = FxHashMap::<usize, f32>::default();
    for (shapes, waits) in board
        .shapes
        .iter()
        .flat_map(|shapes| [(shapes, 0), (shapes, 1)])
    {
        let shape = Some(shapes[mover ^ waits]).filter(|&shape| shape != 0);
        for feature in shape.into_iter().flat_map(features_of) {
            *counts.entry(waits * SHAPE_FEATURES + feature).or_default() += 1.0;
        }
    }
    board.each_presence(mover, |feature, has| {
        *counts.entry(feature).or_default() += f32::from(has)
    });
    counts
        .into_iter()
        .filter(|&(_, count)| count > 0.0)
        .map(|(at, count)| (at as u16, count))
        .collect()
}

/// A few pieces, close together anywhere on the board.
fn opening(rng: &mut Rng) -> Vec<Cell> {
    let (side, count) = (rng.usize(4..8), rng.usize(2..7));
    let (top, left) = (rng.usize(..=15 - side), rng.usize(..=15 - side));
    let cells = Size::square(side)
        .cells()
        .map(|cell| Cell::new(top + cell.row, left + cell.col));
    let mut cells = rng.choose_multiple(cells, count);
    rng.shuffle(&mut cells);
    cells
}

fn play_game(weights: &'static Weights, positions: u64, rng: &mut Rng) -> Vec<Sample> {
    let (findings, opening) = (&mut Findings::default(), opening(rng));
    let mut search = Search::new(
        PatternBoard::new(Size::square(15), &Default::default(), false, weights),
        findings,
        rng.u64(..),
    );
    let (mut samples, mut last_score) = (Vec::new(), 0);
    for ply in 0..80 {
        let mover = ply % 2;
        if let Some(&cell) = opening.get(ply) {
            search.board.put(point(cell), mover);
            continue;
        }
        let found = Deadline::unlimited()
            .within(positions * STEP, |deadline| search.deepen(mover, deadline));
        let (Some((best, score)), board) = (found.unwrap().flatten(), &mut search.board) else {
            break;
        };
        let mut moves = vec![best];
        each_move(board, mover, |point| {
            moves.extend(Some(point).filter(|&point| point != best))
        });
        // A forced move is not searched.
        last_score = if moves.len() == 1 { -last_score } else { score };
        let is_calm = moves.len() > 1 && board.threat(best, mover) < Threat::FourThree;
        let shapes = |point: &usize| [0, 1].map(|waits| board.shapes[*point][mover ^ waits]);
        samples.push(Sample {
            position: is_calm.then(|| position_features(board, mover)),
            chance: chance(last_score as f32),
            moves: moves
                .iter()
                .map(shapes)
                .take(if last_score < -DECIDED { 1 } else { usize::MAX })
                .collect(),
        });
        if last_score > DECIDED || board.threat(best, mover) >= Threat::OpenFour {
            last_score = DECIDED;
            break;
        }
        board.put(best, mover);
    }
    let mut result = chance(last_score as f32);
    for sample in samples.iter_mut().rev() {
        // What happened soon after says more of a position than what happened long after.
        result += 0.1 * (sample.chance - result);
        sample.chance += RESULT_SHARE * (result - sample.chance);
        result = 1.0 - result;
    }
    samples
}

fn chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// Adds the slope of one sample's cross-entropy to `slopes`, and returns the two losses.
fn add_slopes(
    sample: &Sample,
    weights: &[f32],
    features: &[[usize; 7]],
    slopes: &mut [f32],
) -> [f32; 2] {
    let mut losses = [0.0; 2];
    if let Some(position) = &sample.position {
        let guess = chance(
            position
                .iter()
                .map(|&(at, count)| weights[usize::from(at)] * count)
                .sum(),
        );
        position
            .iter()
            .for_each(|&(at, count)| slopes[usize::from(at)] += (guess - sample.chance) * count);
        losses[0] = (guess - sample.chance).powi(2);
    }
    let used = |shapes: [u16; 2]| {
        let of = move |waits: usize| {
            features[usize::from(shapes[waits])].map(|at| (2 + waits) * SHAPE_FEATURES + at)
        };
        (0..2).filter(move |&waits| shapes[waits] != 0).flat_map(of)
    };
    let odds = |&shapes: &[u16; 2]| (used(shapes).map(|at| weights[at]).sum::<f32>() / SCALE).exp();
    let odds: Vec<_> = sample.moves.iter().map(odds).collect();
    let total: f32 = odds.iter().sum();
    for (index, (&shapes, odds)) in sample.moves.iter().zip(&odds).enumerate() {
        used(shapes).for_each(|at| slopes[at] += odds / total - f32::from(index == 0));
    }
    losses[1] = -(odds[0] / total).ln();
    losses
}

/// Gradient descent by small batches, each weight at a pace of its own (Adam). Returns the losses.
fn fit(weights: &mut [f32], samples: &mut [Sample], rng: &mut Rng) -> [f32; 2] {
    const PASSES: usize = 8;
    let features: Vec<_> = (0..=u16::MAX).map(features_of).collect();
    let (mut drift, mut spread) = (vec![0.0; FEATURES], vec![1.0; FEATURES]);
    let mut losses = [0.0; 2];
    for pass in 0..PASSES {
        let pace = 1.5 * 0.6_f32.powi(pass as i32);
        losses = [0.0; 2];
        rng.shuffle(samples);
        for batch in samples.chunks(256) {
            let mut slopes: Vec<_> = weights.iter().map(|weight| weight * 2e-5).collect();
            for sample in batch {
                let loss = add_slopes(sample, weights, &features, &mut slopes);
                losses = [0, 1].map(|kind| losses[kind] + loss[kind] / samples.len() as f32);
            }
            for (at, slope) in slopes.into_iter().enumerate() {
                drift[at] += 0.1 * (slope - drift[at]);
                spread[at] =
                    (spread[at] + 0.01 * (slope * slope - spread[at])).max(slope * slope / 20.0);
                // Each of these is counted hundreds of times a position.
                let care = if at < 2 * SHAPE_FEATURES && spread[at] > 1e3 {
                    0.1
                } else {
                    1.0
                };
                weights[at] -= care * pace * drift[at] / (spread[at].sqrt() + 1e-3);
            }
        }
    }
    losses
}

#[test]
#[ignore = "rewrites weights.txt"]
fn train_gomoku() {
    let (mut weights, rng) = (first_guess(), &mut Rng::with_seed(1));
    let rounded = |weights: &[f32]| {
        weights
            .iter()
            .map(|weight| (weight * FINE as f32).round() as i32)
            .collect::<Vec<_>>()
    };
    let mut samples = Vec::new();
    for (games, positions) in ROUNDS {
        let current = Box::leak(Box::new(Weights::new(rounded(&weights))));
        samples.truncate(samples.len() / 2);
        samples.extend((0..games).flat_map(|_| play_game(current, positions, rng)));
        let losses = fit(&mut weights, &mut samples, rng);
        println!("{} positions, losses {losses:?}", samples.len());
        assert!(losses[0] < 0.05 && losses[1] < 2.5, "the fit has failed");
        let numbers: Vec<_> = rounded(&weights).iter().map(i32::to_string).collect();
        let lines: Vec<_> = numbers
            .chunks(SHAPE_FEATURES / 6)
            .map(|line| line.join(" ") + "\n")
            .collect();
        std::fs::write("src/search/specialists/gomoku/weights.txt", lines.concat()).unwrap();
    }
}
