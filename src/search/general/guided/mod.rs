//! The tree search of AlphaGo Zero and AlphaZero (Silver and others, 2017), for two players.
//!
//! It plays no random games: the caller estimates each new position. In a simulation every tree
//! picks a leaf, one call estimates them all, and every tree backs its value up.

mod estimates;
mod leaves;

use crate::search::base::position::{Position, Spot};
use crate::search::base::{Deadline, prefetch};
use crate::{Error, Game, Result};
use estimates::shares;
pub use estimates::{Estimates, Evaluate};
use leaves::Leaves;

/// How to search.
pub struct Guidance {
    /// How many times each tree is descended.
    pub simulations: usize,
    /// The weight of a move's prior against its results: the paper's c_puct.
    pub exploration: f32,
    /// The share of noise in the priors at the roots, and its weights by game and action.
    pub noise: Option<(f32, Vec<f64>)>,
}

/// What a search found.
#[derive(Default)]
pub struct Visits {
    /// By game and action, its share of the simulations.
    pub shares: Vec<f32>,
    /// By game, the mean value of the simulations for the player to move.
    pub values: Vec<f32>,
}

/// A move, and the position that it leads to.
#[derive(Clone, Copy, Default)]
struct Node {
    prior: f32,
    visits: f32,
    /// The mean value for the player who made the move.
    mean: f32,
    spot: u32,
    /// A node that has been visited and has no children is a finished game.
    first_child: u32,
    children: u32,
}

impl Node {
    #[inline]
    fn children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..(self.first_child + self.children) as usize
    }
}

struct Tree<P> {
    position: P,
    /// The nodes from the root to the leaf that awaits its estimate; empty if none does.
    path: Vec<u32>,
}

/// A tree for each game. The first nodes are their roots.
pub struct Forest<'a, P> {
    guidance: &'a Guidance,
    trees: Vec<Tree<P>>,
    nodes: Vec<Node>,
    leaves: Leaves,
    /// The trees that have yet to reach a leaf, and the node that each is at.
    descending: Vec<(u32, u32)>,
}

impl<'a, P: Position> Forest<'a, P> {
    /// Room for `size` games like `game`.
    pub fn new(game: &Game, size: usize, guidance: &'a Guidance) -> Result<Self> {
        let mut nodes = Vec::new();
        let most = size * (1 + (guidance.simulations + 1) * game.action_count());
        nodes.try_reserve_exact(most).map_err(|_| {
            let bytes = most * size_of::<Node>();
            Error::SearchLimit(format!("there is no memory for trees of {bytes} bytes"))
        })?;
        prefetch::use_huge_pages(&mut nodes);
        Ok(Self {
            guidance,
            trees: Vec::with_capacity(size),
            nodes,
            leaves: Leaves::new(game, size),
            descending: Vec::with_capacity(size),
        })
    }

    /// Adds the tree of `game`, whose root then awaits its estimate.
    pub fn plant(&mut self, game: &Game, mut position: P, deadline: &mut Deadline) -> Result<()> {
        deadline.spend(20 * game.board().size().area() as u64)?;
        let number = self.trees.len();
        self.leaves.add_root(game);
        self.leaves
            .show(number, &mut position, std::iter::empty())?;
        self.nodes.push(Node::default());
        let path = vec![number as u32];
        self.trees.push(Tree { position, path });
        Ok(())
    }

    pub fn search(mut self, evaluate: &mut Evaluate, deadline: &mut Deadline) -> Result<Visits> {
        let estimates = &mut Estimates::new(self.trees.len(), self.leaves.actions);
        self.expand_leaves(evaluate, estimates)?;
        self.add_noise();
        for _ in 0..self.guidance.simulations {
            self.descend();
            let mut needs_estimates = false;
            for number in 0..self.trees.len() {
                let cost = self.trees[number].position.move_cost() + self.leaves.actions as u64;
                deadline.spend(cost)?;
                needs_estimates |= self.visit_leaf(number)?;
            }
            if needs_estimates {
                self.expand_leaves(evaluate, estimates)?;
            }
        }
        Ok(self.visits())
    }

    /// Finds each tree's path to a leaf. They all go down a level at a time, since the processor can
    /// then work on one while it waits for another's nodes.
    fn descend(&mut self) {
        let (nodes, descending) = (&self.nodes[..], &mut self.descending);
        for (number, tree) in (0..).zip(&mut self.trees) {
            tree.path.push(number);
            descending.push((number, number));
        }
        while !descending.is_empty() {
            let mut kept = 0;
            for index in 0..descending.len() {
                let (number, parent) = descending[index];
                let child = select(nodes, parent as usize, self.guidance.exploration);
                self.trees[number as usize].path.push(child as u32);
                descending[kept] = (number, child as u32);
                kept += usize::from(nodes[child].children > 0);
                let first = nodes[child].first_child as usize;
                for ahead in [0, 3, 6] {
                    prefetch::start(&nodes[(first + ahead).min(nodes.len() - 1)]);
                }
            }
            descending.truncate(kept);
        }
    }

    /// Plays one tree's path, and says whether its leaf needs an estimate.
    #[inline]
    fn visit_leaf(&mut self, number: usize) -> Result<bool> {
        let (Tree { position, path }, nodes) = (&mut self.trees[number], &mut self.nodes[..]);
        let leaf = path[path.len() - 1] as usize;
        let mut value = nodes[leaf].mean;
        if nodes[leaf].visits == 0.0 {
            let (start, spot_of) = (position.now(), |&node: &u32| {
                nodes[node as usize].spot as Spot
            });
            for spot in path[1..path.len() - 1].iter().map(spot_of) {
                position.replay(spot)?;
            }
            let mover = position.turn();
            position.play(nodes[leaf].spot as Spot)?;
            let outcome = position.outcome();
            if outcome.is_none() {
                (self.leaves).show(number, position, path[1..].iter().map(spot_of))?;
            }
            position.undo(start);
            value = match outcome.map(|outcome| outcome.winner) {
                None => return Ok(true),
                Some(None) => 0.0,
                Some(Some(winner)) if winner == mover => 1.0,
                Some(Some(_)) => -1.0,
            };
        }
        back_up(nodes, path, value);
        Ok(false)
    }

    /// Asks for the estimates, gives each waiting leaf its children, and backs its value up.
    fn expand_leaves(&mut self, evaluate: &mut Evaluate, estimates: &mut Estimates) -> Result<()> {
        evaluate(&self.leaves.observations, &self.leaves.masks, estimates)?;
        estimates.check(&self.leaves.masks)?;
        let (nodes, actions) = (&mut self.nodes, self.leaves.actions);
        for (number, Tree { path, .. }) in self.trees.iter_mut().enumerate() {
            let Some(&leaf) = path.last() else {
                continue;
            };
            let (first, row) = (nodes.len(), number * actions..(number + 1) * actions);
            let spots = &self.leaves.spots[row.clone()];
            for (action, prior) in shares(&estimates.priors[row.clone()], &self.leaves.masks[row]) {
                nodes.push(Node {
                    prior,
                    spot: spots[action],
                    ..Node::default()
                });
            }
            let children = (nodes.len() - first) as u32;
            let leaf = &mut nodes[leaf as usize];
            (leaf.first_child, leaf.children) = (first as u32, children);
            if children == 0 {
                return Err(Error::no_move_left());
            }
            back_up(
                nodes,
                path,
                -estimates.values[number].clamp(-1.0, 1.0) as f32,
            );
        }
        Ok(())
    }

    /// Mixes the noise into the roots' priors. The masks are still those of the roots.
    fn add_noise(&mut self) {
        let Some((share, weights)) = &self.guidance.noise else {
            return;
        };
        let actions = self.leaves.actions;
        let rows = weights
            .chunks(actions)
            .zip(self.leaves.masks.chunks(actions));
        for (root, (weights, mask)) in rows.enumerate() {
            let children = self.nodes[root].children();
            for (child, (_, noise)) in self.nodes[children].iter_mut().zip(shares(weights, mask)) {
                child.prior = (1.0 - share) * child.prior + share * noise;
            }
        }
    }

    fn visits(&self) -> Visits {
        let (actions, simulations) = (self.leaves.actions, self.guidance.simulations as f32);
        let (mut shares, mut values) = (vec![0.0; self.trees.len() * actions], Vec::new());
        for (root, (tree, row)) in self
            .trees
            .iter()
            .zip(shares.chunks_mut(actions))
            .enumerate()
        {
            let mut total = 0.0;
            for child in &self.nodes[self.nodes[root].children()] {
                let action = self
                    .leaves
                    .action_of(tree.position.cells()[child.spot as Spot]);
                row[action] = child.visits / simulations;
                total += f64::from(child.visits) * f64::from(child.mean);
            }
            values.push((total / f64::from(simulations)) as f32);
        }
        Visits { shares, values }
    }
}

/// The child with the greatest Q + U, and of equals the lowest action. The parent's visits include
/// its own estimate, so that the priors decide from the first simulation on.
#[inline]
fn select(nodes: &[Node], parent: usize, exploration: f32) -> usize {
    let (curiosity, children) = (
        exploration * nodes[parent].visits.sqrt(),
        nodes[parent].children(),
    );
    let mut best = (f32::NEG_INFINITY, children.start);
    for (child, index) in nodes[children.clone()].iter().zip(children) {
        let score = child.mean + curiosity * child.prior / (1.0 + child.visits);
        best = std::hint::select_unpredictable(score > best.0, (score, index), best);
    }
    best.1
}

/// Counts one more visit all along `path`, and empties it. `value` is for whoever moved last.
#[inline]
fn back_up(nodes: &mut [Node], path: &mut Vec<u32>, mut value: f32) {
    for &index in path.iter().rev() {
        let node = &mut nodes[index as usize];
        node.visits += 1.0;
        node.mean += (value - node.mean) / node.visits;
        value = -value;
    }
    path.clear();
}
