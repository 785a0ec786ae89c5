//! What a piece would make along one line, and along all four.

use std::sync::OnceLock;

/// What a piece would make along one line, from worst to best. Each is one piece short of a later
/// one: an open three can become an open four, and a three only a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

pub const PATTERNS: usize = Pattern::Five as usize + 1;

/// One side's patterns at a point: four bits for each direction.
pub type Shape = u16;

/// What a piece would threaten, all four lines taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    /// A two or a three.
    Start,
    TwoStarts,
    OpenThree,
    OpenThreeAndStart,
    DoubleThree,
    Four,
    FourAndStart,
    FourThree,
    /// Or two fours.
    OpenFour,
    Five,
}

pub const THREATS: usize = Threat::Five as usize + 1;

pub fn patterns_of(shape: Shape) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(shape >> shift & 15))
}

pub fn threat_of(shape: Shape) -> Threat {
    let at_least = |pattern| {
        let patterns = patterns_of(shape).into_iter();
        patterns.filter(|&found| found >= pattern as usize).count()
    };
    let starts = at_least(Pattern::OpenTwo);
    match [
        Pattern::Five,
        Pattern::OpenFour,
        Pattern::Four,
        Pattern::OpenThree,
    ]
    .map(at_least)
    {
        [1..=4, ..] => Threat::Five,
        [_, 1..=4, ..] | [_, _, 2..=4, _] => Threat::OpenFour,
        [_, _, 1, 2..=4] => Threat::FourThree,
        [_, _, 1, _] if starts > 1 => Threat::FourAndStart,
        [_, _, 1, _] => Threat::Four,
        [.., 2..=4] => Threat::DoubleThree,
        [.., 1] if starts > 1 => Threat::OpenThreeAndStart,
        [.., 1] => Threat::OpenThree,
        _ if starts > 1 => Threat::TwoStarts,
        _ if at_least(Pattern::Two) > 0 => Threat::Start,
        _ => Threat::None,
    }
}

/// The patterns of every stretch of line round a point.
pub struct LinePatterns {
    /// How many points to each side matter: a fifth shows whether five would be six.
    pub reach: usize,
    /// The first seat's pattern in the low half of a byte, and the second's in the high half.
    by_neighbours: Vec<u8>,
}

impl LinePatterns {
    pub fn get(is_exact: bool) -> &'static Self {
        static TABLES: [OnceLock<LinePatterns>; 2] = [const { OnceLock::new() }; 2];
        TABLES[usize::from(is_exact)].get_or_init(|| Self::new(4 + usize::from(is_exact)))
    }

    /// `line` has two bits a point, one for each seat and both for a point off the board.
    #[inline(always)]
    pub fn at(&self, line: u64, place: usize) -> [Shape; 2] {
        let (bits, stretch) = (2 * self.reach, line >> (2 * (place - self.reach)));
        let half = (1 << bits) - 1;
        let both = self.by_neighbours[(stretch & half | stretch >> 2 & half << bits) as usize];
        [both & 15, both >> 4].map(Shape::from)
    }

    fn new(reach: usize) -> Self {
        // A stretch is first a number with a digit for each neighbour: empty, own or blocked.
        let digits: Vec<_> = (0..2 * reach as u32)
            .map(|place| 3_usize.pow(place))
            .collect();
        let mut patterns = vec![Pattern::Dead; 3_usize.pow(2 * reach as u32)];
        let mut neighbours = vec![2; 2 * reach];
        for stretch in (0..patterns.len()).rev() {
            let run = |side: &mut dyn Iterator<Item = &u8>| side.take_while(|&&at| at == 1).count();
            let (before, after) = neighbours.split_at(reach);
            let length = 1 + run(&mut before.iter().rev()) + run(&mut after.iter());
            let empty = neighbours.iter().zip(&digits).filter(|&(&at, _)| at == 0);
            patterns[stretch] = match length {
                6.. if reach > 4 => Pattern::Dead,
                5.. => Pattern::Five,
                _ => one_short_of(empty.map(|(_, digit)| patterns[stretch + digit])),
            };
            for at in &mut neighbours {
                *at = (*at + 2) % 3;
                if *at != 2 {
                    break;
                }
            }
        }
        let halves = |seat: usize| -> Vec<usize> {
            let digit = |half: usize, place: usize| match half >> (2 * place) & 3 {
                0 => 0,
                bits => (2 - usize::from(bits == 1 << seat)) * digits[place],
            };
            let number = |half| (0..reach).map(|place| digit(half, place)).sum();
            (0..1 << (2 * reach)).map(number).collect()
        };
        let halves: Vec<_> = halves(0).into_iter().zip(halves(1)).collect();
        let pattern = |low: usize, high: usize| patterns[low + high * digits[reach]] as u8;
        let mut by_neighbours = Vec::with_capacity(halves.len() * halves.len());
        for high in &halves {
            let both = |low: &(usize, usize)| pattern(low.0, high.0) | pattern(low.1, high.1) << 4;
            by_neighbours.extend(halves.iter().map(both));
        }
        Self {
            reach,
            by_neighbours,
        }
    }
}

/// The pattern from which one more piece can make each of `next`.
fn one_short_of(next: impl Iterator<Item = Pattern>) -> Pattern {
    use Pattern::*;
    let mut ways = [0; PATTERNS];
    next.for_each(|pattern| ways[pattern as usize] += 1);
    let to =
        |least: Pattern, most: Pattern| ways[least as usize..=most as usize].iter().sum::<u8>();
    let ladder = [
        (to(Five, Five), &[Four, OpenFour][..]),
        (to(OpenFour, OpenFour), &[OpenThree, WideThree]),
        (to(Four, Four), &[Three]),
        (
            to(OpenThree, WideThree),
            &[OpenTwo, OpenTwo, WideTwo, WidestTwo],
        ),
        (to(Three, Three), &[Two]),
        (to(OpenTwo, WidestTwo), &[OpenOne]),
        (to(Two, Two), &[One]),
    ];
    let rung = ladder.into_iter().find(|&(ways, _)| ways > 0);
    rung.map_or(Dead, |(ways, names)| {
        names[usize::from(ways).min(names.len()) - 1]
    })
}
