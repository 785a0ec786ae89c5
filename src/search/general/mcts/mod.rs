//! Monte Carlo tree search, for any number of players under any rules.
//!
//! It plays random games, and steers later ones towards the moves that did well. Under plain rules
//! a cell is about as good whenever it is played, so each game also teaches something of every
//! move in it (RAVE). Results that have become certain are passed up the tree as in minimax.

mod nodes;
#[cfg(test)]
mod tests;

use std::any::Any;

use fastrand::Rng;

use crate::search::base::Deadline;
use crate::search::base::position::{Position, Spot};
use crate::{Cell, Game, Result};
use nodes::Node;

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

/// The last search's tree, part of which may serve the next.
#[derive(Default)]
pub struct LastTree(Option<Box<dyn Any + Send>>);

struct Tree<P> {
    position: P,
    players: usize,
    style: Style,
    /// Whether the tree chooses each spot. The rest are only played at random.
    is_choice: Vec<bool>,
    nodes: Vec<Node>,
}

/// What to search, and for how long.
pub struct Task<'a> {
    /// The moves to choose among; any, if there are none.
    pub moves: &'a [Cell],
    /// The cells that are worth a place in the tree, if not all are.
    pub worthwhile: Option<Vec<Cell>>,
    /// Whether a cell is about as good whenever it is played.
    pub is_plain: bool,
    /// The most games to play.
    pub games: u64,
}

/// The best move from the `position` of `game`, once the task is done or at the deadline.
pub fn best_move(
    game: &Game,
    position: impl Position,
    task: &Task,
    last: &mut LastTree,
    rng: &mut Rng,
    deadline: &mut Deadline,
) -> Result<Option<Cell>> {
    let is_choice = |cell| (task.worthwhile.as_ref()).is_none_or(|cells| cells.contains(cell));
    let mut tree = Tree {
        is_choice: position.cells().iter().map(is_choice).collect(),
        position,
        players: game.players().len(),
        style: if task.is_plain { PLAIN } else { ORDER_MATTERS },
        nodes: vec![Node::default()],
    };
    tree.plant(game, task.moves, last, rng)?;
    let best = tree.search(task.games, rng, deadline)?;
    // A rule written in Python must not be kept alive out of its garbage collector's sight.
    last.0 = game.rules().is_pure().then(|| Box::new(tree) as _);
    Ok(best)
}

impl<P: Position> Tree<P> {
    /// Gives the root its moves, with what the last search learned of them if it led here.
    fn plant(
        &mut self,
        game: &Game,
        moves: &[Cell],
        last: &mut LastTree,
        rng: &mut Rng,
    ) -> Result<()> {
        let mut spots = if moves.is_empty() {
            self.choices()?
        } else {
            self.position.legal_moves()?
        };
        spots.retain(|&spot| moves.is_empty() || moves.contains(&self.position.cells()[spot]));
        rng.shuffle(&mut spots);
        if let Some(Ok(mut last)) = last.0.take().map(|last| last.downcast::<Self>())
            && let Some(root) = last.follow_last_round(game)
            && last.position.is_same(&self.position)
        {
            self.nodes = nodes::subtree(&last.nodes, root, &spots);
        }
        if self.nodes[0].children().is_empty() {
            nodes::expand(&mut self.nodes, 0, &spots);
        }
        nodes::try_to_settle(&mut self.nodes, 0, self.position.turn());
        Ok(())
    }

    /// Plays each player's latest move, and returns the node that they lead to.
    fn follow_last_round(&mut self, game: &Game) -> Option<usize> {
        let round: Vec<_> = game.history().rev().take(self.players).collect();
        round.iter().rev().try_fold(0, |node, made| {
            let cell_of = |child: usize| self.position.cells()[self.nodes[child].spot()];
            let child = (self.nodes[node].children()).find(|&child| cell_of(child) == made.cell)?;
            self.position.play(self.nodes[child].spot()).ok()?;
            Some(child)
        })
    }

    fn search(
        &mut self,
        games: u64,
        rng: &mut Rng,
        deadline: &mut Deadline,
    ) -> Result<Option<Cell>> {
        let (seat, start) = (self.position.turn(), self.position.now());
        if self.nodes[0].children().len() > 1 {
            deadline.share(1.0, |deadline| {
                for _ in 0..games {
                    if self.nodes[0].settled().is_some() {
                        break;
                    }
                    self.play_once(rng, deadline)?;
                }
                Ok(())
            })?;
            // The deadline falls in the middle of a game.
            self.position.undo(start);
        }
        let rank = |node: &&Node| (node.certainty(seat), (16.0 * node.own.sum) as u64);
        let best = self.nodes[self.nodes[0].children()].iter().max_by_key(rank);
        Ok(best.map(|node| self.position.cells()[node.spot()]))
    }

    /// One game: down the tree, on at random, and back up with the result.
    fn play_once(&mut self, rng: &mut Rng, deadline: &mut Deadline) -> Result<()> {
        let (start, cost) = (self.position.now(), self.position.move_cost());
        let mut played_by = vec![None; self.is_choice.len()];
        let (mut node, mut path) = (0, Vec::new());
        while let Some(child) = self.select(node) {
            let (seat, spot) = (self.position.turn(), self.nodes[child].spot());
            deadline.spend(cost + 20 * self.nodes[node].children().len() as u64)?;
            path.push((node, child, seat));
            played_by[spot] = Some(seat as u8);
            self.position.play(spot)?;
            node = child;
        }
        if let Some(outcome) = self.position.outcome() {
            self.nodes[node].settle(outcome);
        }
        let winner = if let Some(outcome) = self.nodes[node].settled() {
            for &(parent, _, seat) in path.iter().rev() {
                nodes::try_to_settle(&mut self.nodes, parent, seat);
            }
            outcome.winner
        } else {
            if self.nodes[node].own.count >= VISITS_TO_EXPAND {
                let mut spots = self.choices()?;
                rng.shuffle(&mut spots);
                nodes::expand(&mut self.nodes, node, &spots);
            }
            self.position.play_out(
                |position| position.sensible_move(rng),
                |seat, spot| {
                    played_by[spot] = Some(seat as u8);
                    deadline.spend(cost)
                },
            )?
        };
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
        if self.nodes[parent].settled().is_some() {
            return None;
        }
        let curiosity = self.style.exploration * (self.nodes[parent].own.count + 2.0).ln().sqrt();
        let appeal = |index: usize| {
            let Node { own, borrowed, .. } = self.nodes[index];
            let doubt = self.style.borrowing / (own.count + self.style.borrowing).max(1.0);
            let value = (1.0 - doubt) * own.mean() + doubt * borrowed.mean();
            (value + curiosity / (own.count + 1.0).sqrt(), index)
        };
        let is_open = |&child: &usize| self.nodes[child].certainty(self.position.turn()) == 0;
        let children = self.nodes[parent].children().filter(is_open).map(appeal);
        Some(children.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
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
                let siblings = self.nodes[parent].children();
                for sibling in &mut self.nodes[siblings] {
                    if played_by[sibling.spot()] == Some(seat as u8) {
                        sibling.borrowed.add(reward);
                    }
                }
            }
        }
    }
}
