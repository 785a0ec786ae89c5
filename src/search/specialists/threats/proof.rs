//! Proof-number search for a win by fours and threes.
//!
//! It grows a tree, always at the leaf that would bring a proof nearest. The attacker's positions
//! in it are those that fours alone do not win, and the defender's moves those that could matter.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::cube::SmallCube;
use super::fours::{self, Fours, MOST_FOURS};
use super::windows::{Spot, Windows};
use crate::search::base::Deadline;
use crate::search::base::prover::Solution;
use crate::{Cube, Game, Result, Shapes};

/// The most cells in all windows: enough for every window of five up to a side of 100.
const MOST_CELLS: usize = 200_000;
/// Keeps the tree to 48 MB.
const MOST_NODES: usize = 1 << 21;
/// First guesses of what it takes to prove a win after each kind of move. They are high, so that
/// the search keeps to a line that is going well.
const THREE: u32 = 10;
const DEFENCE: u32 = 60;
const FOUR: u32 = 200;
const QUIET_MOVE: u32 = 600;
/// In a cube every move could be tried, so only the most promising are.
const MOST_TRIED_IN_A_CUBE: usize = 10;
const MOST_QUIET: u32 = 6;
const NEVER: u32 = u32::MAX / 2;

#[derive(Clone)]
struct Node {
    /// The move that leads here.
    spot: u32,
    /// About how many more leaves it would take to prove the win, and to give it up.
    to_prove: u32,
    to_fail: u32,
    /// Whether the defender may answer anywhere, since the move here threatened nothing.
    is_quiet: bool,
    children: Range<u32>,
}

/// A search for one side's win, which can be paused and taken up again.
pub struct ThreatSearch {
    windows: Windows,
    fours: Fours,
    /// The side that is to win, and its seat.
    attacker: usize,
    seat: usize,
    /// A cube has so many lines that moves which threaten nothing are worth trying too.
    cube: Option<SmallCube>,
    nodes: Vec<Node>,
    /// The attacker's positions that are won, each as the least of its images.
    won: FxHashSet<Vec<u64>>,
}

impl ThreatSearch {
    /// The searches for each player's win that make sense in `game`. `cube` is its board, if that is
    /// a cube of 64 cells at most.
    pub fn for_both(
        game: &Game,
        shapes: &Shapes,
        cube: Option<Cube>,
        deadline: &mut Deadline,
    ) -> Result<Vec<Self>> {
        let mut searches = Vec::new();
        for attacker in 0..2 {
            let windows = Windows::new(game, shapes, MOST_CELLS, deadline)?;
            if windows.has_all_threats {
                searches.push(Self::new(game, windows, cube, attacker));
            }
        }
        Ok(searches)
    }

    fn new(game: &Game, windows: Windows, cube: Option<Cube>, attacker: usize) -> Self {
        Self {
            fours: Fours::new(&windows),
            attacker,
            seat: game.current_seat() ^ attacker,
            cube: cube.map(|cube| SmallCube::new(game, cube, &windows)),
            nodes: vec![Node::new(0, 1, false)],
            won: FxHashSet::default(),
            windows,
        }
    }

    /// How many turns it deserves for each of the other side's: the first player wins a cube.
    pub fn priority(&self) -> u64 {
        if self.cube.is_some() && self.seat == 0 {
            16
        } else {
            1
        }
    }

    /// Searches on until there is a proof, or no more to try.
    pub fn run(&mut self, deadline: &mut Deadline) -> Result<Option<Solution>> {
        let solution = |search: &Self, spot: Spot| Solution {
            winner: Some(search.seat),
            best_move: search.windows.cells[spot],
        };
        if let (Some(win), _) = self.windows.wins(0) {
            return Ok((self.attacker == 0).then(|| solution(self, win)));
        }
        if self.attacker == 0
            && self.nodes.len() == 1
            && let Some(four) = self.fours.shortest(&mut self.windows, 0, deadline)?
        {
            return Ok(Some(solution(self, four)));
        }
        self.nodes[0].is_quiet = self.cube.is_some();
        while self.nodes[0].is_open() && self.nodes.len() < MOST_NODES {
            self.grow(0, self.attacker == 0, deadline)?;
        }
        let moves = &self.nodes[self.nodes[0].children()];
        let proved = moves
            .iter()
            .find(|node| node.to_prove == 0)
            .map(|node| node.spot as Spot);
        // Against a proof every move loses, so the defender may as well block something.
        let any = || {
            (self.windows.wins(1).0)
                .or(self.windows.pairs(1).flatten().next())
                .or(self.windows.free_spots().next())
        };
        let spot = proved.or_else(any).filter(|_| self.nodes[0].to_prove == 0);
        Ok(spot.map(|spot| solution(self, spot)))
    }

    /// Expands the most proving leaf below `index`, and updates the numbers on the way back.
    fn grow(&mut self, index: usize, is_attack: bool, deadline: &mut Deadline) -> Result<()> {
        deadline.spend(200)?;
        let children = self.nodes[index].children();
        let urgency = |&child: &usize| match is_attack {
            true => self.nodes[child].to_prove,
            false => self.nodes[child].to_fail,
        };
        if let Some(child) = children.min_by_key(urgency) {
            let side = self.attacker ^ usize::from(!is_attack);
            let lengths = self.windows.play(self.nodes[child].spot as Spot, side);
            let grown = self.grow(child, !is_attack, deadline);
            self.windows.take_back(lengths);
            grown?;
        } else if is_attack && self.won.contains(&self.key()) {
            (self.nodes[index].to_prove, self.nodes[index].to_fail) = (0, NEVER);
            return Ok(());
        } else {
            let leaves = match is_attack {
                true => self.attacks(deadline)?,
                false => self.defences(self.nodes[index].is_quiet, deadline)?,
            };
            let first = self.nodes.len() as u32;
            self.nodes.extend(leaves);
            self.nodes[index].children = first..self.nodes.len() as u32;
        }
        let children = self.nodes[self.nodes[index].children()].iter();
        let numbers = children.map(|child| match is_attack {
            true => (child.to_prove, child.to_fail),
            false => (child.to_fail, child.to_prove),
        });
        let (least, sum) = numbers.fold((NEVER, 0), |(least, sum), (one, all)| {
            (least.min(one), NEVER.min(sum + all))
        });
        let node = &mut self.nodes[index];
        (node.to_prove, node.to_fail) = if is_attack {
            (least, sum)
        } else {
            (sum, least)
        };
        if is_attack && least == 0 {
            self.won.insert(self.key());
        }
        Ok(())
    }

    /// The attacker's moves, each with a guess of what its proof would take.
    fn attacks(&mut self, deadline: &mut Deadline) -> Result<Vec<Node>> {
        let attacker = self.attacker;
        let mut moves = match self.windows.wins(1 - attacker) {
            (_, Some(_)) => Vec::new(),
            (Some(block), _) => vec![block],
            (None, _) => {
                let is_near = |&window: &u32| {
                    self.windows
                        .short(window, attacker)
                        .is_some_and(|short| short <= 3)
                };
                let may_threaten = |&spot: &Spot| {
                    self.cube.is_some() || self.windows.through[spot].iter().any(is_near)
                };
                self.unlike(self.windows.free_spots().filter(may_threaten).collect())
            }
        };
        let promise = |&spot: &Spot| {
            let worth = |&window: &u32| match [attacker, 1 - attacker]
                .map(|side| self.windows.short(window, side))
            {
                [Some(2), _] => 3,
                [Some(3), _] => 6,
                [Some(_), _] => 2,
                [_, Some(2)] => 4,
                [_, Some(3)] => 1,
                _ => 0,
            };
            std::cmp::Reverse(self.windows.through[spot].iter().map(worth).sum::<u32>())
        };
        moves.sort_by_cached_key(promise);
        let most_tried = self
            .cube
            .as_ref()
            .map_or(usize::MAX, |_| MOST_TRIED_IN_A_CUBE);
        let (mut leaves, mut quiet) = (Vec::new(), 0);
        for (spot, rank) in moves.into_iter().zip(0..).take(most_tried) {
            let lengths = self.windows.play(spot, attacker);
            let (answers, is_four) = (
                self.answers(deadline),
                self.windows.wins(attacker).0.is_some(),
            );
            self.windows.take_back(lengths);
            match answers? {
                Some(_) if is_four => leaves.push(Node::new(spot, FOUR, false)),
                Some(answers) => leaves.push(Node::new(
                    spot,
                    THREE + 3 * answers.len() as u32 + 2 * rank,
                    false,
                )),
                None if self.cube.is_some() && quiet < MOST_QUIET => {
                    leaves.push(Node::new(spot, QUIET_MOVE + 100 * quiet, true));
                    quiet += 1;
                }
                None => {}
            }
        }
        Ok(leaves)
    }

    /// With the defender to move, the only spots that can stop a win by fours, if there is one.
    fn answers(&mut self, deadline: &mut Deadline) -> Result<Option<Vec<Spot>>> {
        if let (_, Some(_)) = self.windows.wins(self.attacker) {
            return Ok(Some(Vec::new()));
        }
        Ok(self
            .win_by_fours(deadline)?
            .and_then(|sequence| self.zone(&sequence)))
    }

    fn win_by_fours(&mut self, deadline: &mut Deadline) -> Result<Option<fours::Sequence>> {
        // A short sequence has a small zone, and spares the search for a long one.
        let (windows, side) = (&mut self.windows, self.attacker);
        for (most, strays) in [(1, 0), (4, 1), (MOST_FOURS, 7)] {
            let found = match &mut self.cube {
                Some(cube) => cube.find_fours(windows, side, strays, deadline)?,
                None => self.fours.find(windows, side, most, deadline)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn zone(&mut self, sequence: &[Spot]) -> Option<Vec<Spot>> {
        let mut zone = fours::zone(&mut self.windows, self.attacker, sequence)?;
        zone.sort_unstable();
        zone.dedup();
        Some(zone)
    }

    /// The defender's moves after which fours alone do not win.
    fn defences(&mut self, is_quiet: bool, deadline: &mut Deadline) -> Result<Vec<Node>> {
        let mut zone = match self.answers(deadline)? {
            Some(zone) => zone,
            None if is_quiet && self.windows.free_spots().next().is_some() => {
                self.windows.free_spots().collect()
            }
            None => return Ok(vec![Node::ESCAPE]),
        };
        let mut survivors = Vec::new();
        for spot in self.unlike(zone.clone()) {
            if !zone.contains(&spot) {
                continue;
            } else if !self.windows.is_covered[spot] {
                return Ok(vec![Node::ESCAPE]);
            }
            let lengths = self.windows.play(spot, 1 - self.attacker);
            let sequence = self.win_by_fours(deadline);
            self.windows.take_back(lengths);
            match sequence? {
                None => survivors.push(spot),
                // The same fours beat every move outside their own zone.
                Some(sequence) => {
                    let smaller = self.zone(&sequence);
                    zone.retain(|spot| {
                        smaller
                            .as_ref()
                            .is_none_or(|smaller| smaller.contains(spot))
                    });
                }
            }
        }
        survivors.retain(|spot| zone.contains(spot));
        Ok(survivors
            .into_iter()
            .map(|spot| Node::new(spot, DEFENCE, false))
            .collect())
    }

    /// `spots`, less each that a symmetry of the position maps to an earlier one of them.
    fn unlike(&self, mut spots: Vec<Spot>) -> Vec<Spot> {
        let played = &self.windows.played;
        for images in self.cube.iter().flat_map(|cube| &cube.symmetries) {
            if played
                .iter()
                .all(|&(spot, side)| played.contains(&(images[spot], side)))
            {
                let before = spots.clone();
                spots.retain(|&spot| images[spot] >= spot || !before.contains(&images[spot]));
            }
        }
        spots
    }

    fn key(&self) -> Vec<u64> {
        if let Some(cube) = &self.cube {
            return cube.key(&self.windows).to_vec();
        }
        let mut moves: Vec<_> = self
            .windows
            .played
            .iter()
            .map(|&(spot, side)| (2 * spot + side) as u64)
            .collect();
        moves.sort_unstable();
        moves
    }
}

impl Node {
    /// A defence that holds, or that cannot be judged.
    const ESCAPE: Self = Self {
        spot: 0,
        to_prove: NEVER,
        to_fail: 0,
        is_quiet: false,
        children: 0..0,
    };

    fn new(spot: Spot, to_prove: u32, is_quiet: bool) -> Self {
        Self {
            spot: spot as u32,
            to_prove,
            to_fail: 1,
            is_quiet,
            children: 0..0,
        }
    }

    fn is_open(&self) -> bool {
        self.to_prove != 0 && self.to_fail != 0
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}
