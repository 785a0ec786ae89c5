//! Whether players who take turns can have stacked some columns of pieces.
//!
//! A column says in which order its own pieces came, and the question is whether those orders can
//! be merged into one that follows the turns. No quick method is known, so this is a beam search.

/// How many moves the wider searches may consider in all: about a second's work.
const BUDGET: usize = 30_000_000;

/// Each column is the seats that own its pieces, from the bottom up. `None` means that the search
/// neither found an order nor ruled them all out.
pub(super) fn can_be_stacked(columns: &[Vec<usize>], players: usize) -> Option<bool> {
    let pieces: usize = columns.iter().map(Vec::len).sum();
    // Taking the pieces off again is the same problem, and meets a dead end near the top at once.
    let seat_in_reverse = |seat: &usize| (pieces + players - 1 - seat) % players;
    let upwards = columns.iter().map(|seats| Column::new(seats.clone()));
    let downwards = (columns.iter())
        .map(|seats| Column::new(seats.iter().rev().map(seat_in_reverse).collect()));
    let directions: [Vec<_>; 2] = [upwards.collect(), downwards.collect()];
    let widest = (BUDGET * players / (3 * pieces * columns.len()).max(1)).max(1);
    let wider = |&width: &usize| (width < widest).then(|| (width * 4).min(widest));
    std::iter::successors(Some(1), wider).find_map(|width| {
        (directions.iter())
            .find_map(|columns| search(columns, (0..players).cycle().take(pieces), width))
    })
}

struct Column {
    seats: Vec<usize>,
    /// By height, a hash of the pieces still to come.
    hashes: Vec<u64>,
}

impl Column {
    fn new(seats: Vec<usize>) -> Self {
        let mut hashes = vec![0; seats.len() + 1];
        for (height, &seat) in seats.iter().enumerate().rev() {
            hashes[height] = fastrand::Rng::with_seed(hashes[height + 1] ^ seat as u64).u64(..);
        }
        Self { seats, hashes }
    }
}

/// Columns with the same pieces still to come can change places, so the hash is a sum.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Lowest when the columns with the most to come have been built first, which leaves a choice
    /// of columns until the end.
    cost: isize,
    hash: u64,
}

/// Plays `turns` in every way, keeping only the best `width` positions after each.
fn search(columns: &[Column], turns: impl Iterator<Item = usize>, width: usize) -> Option<bool> {
    let mut positions = vec![(Rank::default(), vec![0_u16; columns.len()])];
    let (mut moves, mut is_exhaustive) = (Vec::new(), true);
    for seat in turns {
        moves.clear();
        for (parent, (rank, heights)) in positions.iter().enumerate() {
            for (col, (column, &height)) in columns.iter().zip(heights).enumerate() {
                let height = usize::from(height);
                if column.seats.get(height) == Some(&seat) {
                    let change = column.hashes[height + 1].wrapping_sub(column.hashes[height]);
                    let rank = Rank {
                        cost: rank.cost - (column.seats.len() - height) as isize,
                        hash: rank.hash.wrapping_add(change),
                    };
                    moves.push((rank, parent, col));
                }
            }
        }
        if moves.is_empty() {
            return is_exhaustive.then_some(false);
        }
        // Sorting them all would be most of the work on a wide board.
        if moves.len() > 8 * width {
            moves.select_nth_unstable(8 * width);
            moves.truncate(8 * width);
            is_exhaustive = false;
        }
        moves.sort_unstable();
        moves.dedup_by_key(|(rank, ..)| *rank);
        is_exhaustive &= moves.len() <= width;
        let after = |&(rank, parent, col): &(Rank, usize, usize)| {
            let mut heights = positions[parent].1.clone();
            heights[col] += 1;
            (rank, heights)
        };
        positions = moves.iter().take(width).map(after).collect();
    }
    Some(true)
}
