//! Monte Carlo tree search, for any number of players under any rules.
//!
//! It plays random games, and steers later ones towards the moves that did well. Under plain rules
//! a cell is about as good whenever it is played, so each game also teaches something of every
//! move in it (RAVE).

use std::ops::Range;

use fastrand::Rng;

use crate::search::position::{Position, Spot};
use crate::search::{Deadline, nearby, with_position};
use crate::{Cell, Game, Result};

/// How far from a piece a move is worth considering.
const REACH: usize = 2;
/// Keeps the tree to about 40 MB.
const MOST_NODES: usize = 1 << 20;
const VISITS_TO_EXPAND: f32 = 4.0;

/// How the search weighs what it has seen.
#[derive(Clone, Copy)]
struct Style {
    /// After about this many visits a move's own results count as much as the borrowed ones.
    borrowing: f32,
    exploration: f32,
}

const PLAIN: Style = Style {
    borrowing: 200.0,
    exploration: 0.3,
};
const ORDER_MATTERS: Style = Style {
    borrowing: 0.0,
    exploration: 0.45,
};

#[derive(Clone, Copy, Default)]
struct Average {
    sum: f32,
    count: f32,
}

impl Average {
    fn add(&mut self, reward: f32) {
        self.sum += reward;
        self.count += 1.0;
    }

    /// Starts out hopeful, so that everything is tried.
    fn mean(self) -> f32 {
        (self.sum + 1.0) / (self.count + 1.0)
    }
}

#[derive(Default)]
struct Node {
    /// The move that leads here.
    spot: Spot,
    /// The mover's rewards when it was played here, and when they played it at any later turn.
    own: Average,
    borrowed: Average,
    children: Range<usize>,
}

struct Tree<P> {
    position: P,
    players: usize,
    style: Style,
    /// Whether the tree chooses each spot. The rest are only played at random.
    is_choice: Vec<bool>,
    nodes: Vec<Node>,
}

/// The best of `moves`, or of any if there are none, after `games` games or at the deadline.
pub fn best_move(
    game: &Game,
    moves: &[Cell],
    games: u64,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let is_plain = game.rules().is_plain();
    let near = (is_plain && nearby::lines_grow_from_pieces(game)).then(|| {
        let empty = nearby::near_pieces(game, REACH).filter(|&cell| !game.board().is_taken(cell));
        empty.take(nearby::MOST_CELLS).collect::<Vec<_>>()
    });
    let is_choice = |cell| near.as_ref().is_none_or(|near| near.contains(cell));
    with_position!(game, nearby::field_of_play(game, moves)?, |position| {
        let tree = Tree {
            is_choice: position.cells().iter().map(is_choice).collect(),
            position,
            players: game.players().len(),
            style: if is_plain { PLAIN } else { ORDER_MATTERS },
            nodes: vec![Node::default()],
        };
        tree.search(moves, games, rng, deadline)
    })
}

impl<P: Position> Tree<P> {
    fn search(
        mut self,
        moves: &[Cell],
        games: u64,
        rng: &mut Rng,
        deadline: &mut Deadline,
    ) -> Result<Option<Cell>> {
        let mut spots = if moves.is_empty() {
            self.choices()?
        } else {
            self.position.legal_moves()?
        };
        spots.retain(|&spot| moves.is_empty() || moves.contains(&self.position.cells()[spot]));
        rng.shuffle(&mut spots);
        self.expand(0, &spots);
        if spots.len() > 1 {
            deadline.share(1.0, |deadline| {
                (0..games).try_for_each(|_| self.play_once(rng, deadline))
            })?;
        }
        let moves = &self.nodes[self.nodes[0].children.clone()];
        let best = moves.iter().max_by(|a, b| a.own.sum.total_cmp(&b.own.sum));
        Ok(best.map(|node| self.position.cells()[node.spot]))
    }

    /// One game: down the tree, on at random, and back up with the result.
    fn play_once(&mut self, rng: &mut Rng, deadline: &mut Deadline) -> Result<()> {
        let (start, cost) = (self.position.now(), self.position.move_cost());
        let mut played_by = vec![None; self.is_choice.len()];
        let (mut node, mut path) = (0, Vec::new());
        while let Some(child) = self.select(node) {
            let (seat, spot) = (self.position.turn(), self.nodes[child].spot);
            deadline.spend(cost + 20 * self.nodes[node].children.len() as u64)?;
            path.push((node, child, seat));
            played_by[spot] = Some(seat as u8);
            self.position.play(spot)?;
            node = child;
        }
        if self.position.outcome().is_none() && self.nodes[node].own.count >= VISITS_TO_EXPAND {
            let mut spots = self.choices()?;
            rng.shuffle(&mut spots);
            self.expand(node, &spots);
        }
        let winner = self.position.play_out(
            |position| position.sensible_move(rng),
            |seat, spot| {
                played_by[spot] = Some(seat as u8);
                deadline.spend(cost)
            },
        )?;
        self.position.undo(start);
        self.learn(&path, winner, &played_by);
        Ok(())
    }

    fn choices(&mut self) -> Result<Vec<Spot>> {
        let mut spots = self.position.legal_moves()?;
        spots.retain(|&spot| self.is_choice[spot]);
        Ok(spots)
    }

    fn select(&self, parent: usize) -> Option<usize> {
        let curiosity = self.style.exploration * (self.nodes[parent].own.count + 2.0).ln().sqrt();
        let appeal = |index: usize| {
            let Node { own, borrowed, .. } = self.nodes[index];
            let doubt = self.style.borrowing / (own.count + self.style.borrowing).max(1.0);
            let value = (1.0 - doubt) * own.mean() + doubt * borrowed.mean();
            (value + curiosity / (own.count + 1.0).sqrt(), index)
        };
        let children = self.nodes[parent].children.clone().map(appeal);
        Some(children.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    fn expand(&mut self, parent: usize, spots: &[Spot]) {
        let first = self.nodes.len();
        if first + spots.len() <= MOST_NODES {
            self.nodes.extend(spots.iter().map(|&spot| Node {
                spot,
                ..Node::default()
            }));
            self.nodes[parent].children = first..self.nodes.len();
        }
    }

    fn learn(
        &mut self,
        path: &[(usize, usize, usize)],
        winner: Option<usize>,
        played_by: &[Option<u8>],
    ) {
        self.nodes[0].own.add(0.0);
        for &(parent, child, seat) in path {
            let reward = winner.map_or(1.0 / self.players as f32, |won| f32::from(won == seat));
            self.nodes[child].own.add(reward);
            if self.style.borrowing > 0.0 {
                let siblings = self.nodes[parent].children.clone();
                for sibling in &mut self.nodes[siblings] {
                    if played_by[sibling.spot] == Some(seat as u8) {
                        sibling.borrowed.add(reward);
                    }
                }
            }
        }
    }
}
