//! The tree of moves tried, and what is known of each.

use std::ops::Range;

use crate::search::base::position::{Outcome, Spot};

/// Keeps the tree to 32 MB.
const MOST_NODES: usize = (32 << 20) / size_of::<Node>();

#[derive(Clone, Copy, Default)]
pub struct Average {
    pub sum: f32,
    pub count: f32,
}

impl Average {
    pub fn add(&mut self, reward: f32) {
        self.sum += reward;
        self.count += 1.0;
    }

    /// Starts out hopeful, so that everything is tried.
    pub fn mean(self) -> f32 {
        (self.sum + 1.0) / (self.count + 1.0)
    }
}

#[derive(Clone, Default)]
pub struct Node {
    /// The move that leads here.
    spot: u16,
    /// The mover's rewards when it was played here, and when they played it at any later turn.
    pub own: Average,
    pub borrowed: Average,
    /// How the game ends from here if the best of the tree's moves are played, once that is known.
    settled: Option<Option<u8>>,
    children: Range<u32>,
}

impl Node {
    pub fn spot(&self) -> Spot {
        self.spot.into()
    }

    pub fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    pub fn settled(&self) -> Option<Outcome> {
        let winner = self.settled?.map(usize::from);
        Some(Outcome { winner })
    }

    pub fn settle(&mut self, outcome: Outcome) {
        self.settled = Some(outcome.winner.map(|seat| seat as u8));
    }

    /// For `seat`, 1 if this is a certain win, -1 if a certain loss, and otherwise 0.
    pub fn certainty(&self, seat: usize) -> i8 {
        match self.settled.flatten() {
            Some(winner) if usize::from(winner) == seat => 1,
            Some(_) => -1,
            None => 0,
        }
    }
}

/// Gives `parent` a child for each of `spots`, if there is room.
pub fn expand(nodes: &mut Vec<Node>, parent: usize, spots: &[Spot]) {
    if nodes.len() + spots.len() <= MOST_NODES {
        let first = nodes.len() as u32;
        nodes.extend(spots.iter().map(|&spot| Node {
            spot: spot as u16,
            ..Node::default()
        }));
        nodes[parent].children = first..nodes.len() as u32;
    }
}

/// Settles `parent`, where `seat` is to move, if a child wins or all of them are settled.
pub fn try_to_settle(nodes: &mut [Node], parent: usize, seat: usize) {
    let children = &nodes[nodes[parent].children()];
    let best = (children.iter()).max_by_key(|node| (node.certainty(seat), node.settled.is_none()));
    nodes[parent].settled = best.and_then(|node| node.settled);
}

/// The part of the tree under `root`, with only those of its own moves that are `wanted`.
pub fn subtree(nodes: &[Node], root: usize, wanted: &[Spot]) -> Vec<Node> {
    let mut kept = vec![Node {
        settled: None,
        ..nodes[root].clone()
    }];
    let mut next = 0;
    while let Some(parent) = kept.get(next) {
        let (first, children) = (kept.len() as u32, nodes[parent.children()].iter());
        kept.extend((children.filter(|node| next > 0 || wanted.contains(&node.spot()))).cloned());
        kept[next].children = first..kept.len() as u32;
        next += 1;
    }
    kept
}
