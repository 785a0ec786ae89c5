//! Monte Carlo tree search, for any number of players under any rule.
//!
//! It plays random games, and steers later ones towards the moves that did well. A cell is about
//! as good whenever it is played, so each game also teaches something of every move in it (RAVE).

use std::ops::Range;

use fastrand::Rng;

use super::effort::Effort;
use super::nearby;
use crate::{Cell, Game, Result, Shapes, Status};

/// Games are played out on at most this many cells, those nearest the action.
const MOST_CELLS: usize = 225;
/// How far from a piece a move is worth considering.
const REACH: usize = 2;
/// Keeps the tree to about 40 MB.
const MOST_NODES: usize = 1 << 20;
const VISITS_TO_EXPAND: f32 = 8.0;
/// After about this many visits a move's own results count as much as the borrowed ones.
const BORROWING: f32 = 200.0;
const EXPLORATION: f32 = 0.3;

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
    /// The move that leads here, as its place in `Tree::cells`.
    spot: u8,
    /// The mover's rewards when it was played here, and when they played it at any later turn.
    own: Average,
    borrowed: Average,
    children: Range<usize>,
}

struct Tree {
    game: Game,
    cells: Vec<Cell>,
    /// How many of `cells` the tree chooses among. The rest are only played at random.
    choices: usize,
    nodes: Vec<Node>,
    /// The cost of a move in steps of `Effort`.
    move_cost: u64,
}

pub fn best_move(
    game: &Game,
    shapes: Option<&Shapes>,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Option<Cell>> {
    let is_empty = |&cell: &Cell| game.board().get_piece(cell).is_none();
    let cells = nearby::near_pieces_first(game, REACH).filter(is_empty);
    let cells: Vec<_> = cells.take(MOST_CELLS).collect();
    // Runs grow from pieces. Under any other rule, every cell may matter.
    let choices = match shapes.is_some_and(Shapes::is_runs_only) {
        true => nearby::near_pieces(game, REACH)
            .filter(is_empty)
            .take(MOST_CELLS)
            .count(),
        false => cells.len(),
    };
    let mut tree = Tree {
        game: game.clone(),
        cells,
        choices,
        nodes: vec![Node::default()],
        move_cost: if shapes.is_some() { 200 } else { 5_000 },
    };
    rng.shuffle(&mut tree.cells[..choices]);
    tree.expand(0, &vec![None; tree.cells.len()]);
    if choices > 1 {
        effort.attempt(1.0, |effort| -> Result<()> {
            loop {
                tree.play_once(rng, effort)?;
            }
        })?;
    }
    let moves = &tree.nodes[tree.nodes[0].children.clone()];
    let best = moves.iter().max_by(|a, b| a.own.sum.total_cmp(&b.own.sum));
    Ok(best.map(|node| tree.cells[usize::from(node.spot)]))
}

impl Tree {
    /// One game: down the tree, on at random, and back up with the result.
    fn play_once(&mut self, rng: &mut Rng, effort: &mut Effort) -> Result<()> {
        let start = self.game.moves_made();
        let mut played_by = vec![None; self.cells.len()];
        let (mut node, mut path) = (0, Vec::new());
        while let Some(child) = self.select(node).filter(|_| self.is_ongoing()) {
            path.push((node, child, self.game.current_seat()));
            effort.spend(20 * self.nodes[node].children.len() as u64)?;
            self.play(self.nodes[child].spot.into(), &mut played_by, effort)?;
            node = child;
        }
        if self.is_ongoing() && self.nodes[node].own.count >= VISITS_TO_EXPAND {
            self.expand(node, &played_by);
        }
        let mut deck: Vec<_> = free_spots(&played_by).collect();
        while self.is_ongoing() && !deck.is_empty() {
            let spot = deck.swap_remove(rng.u32(..deck.len() as u32) as usize);
            self.play(spot, &mut played_by, effort)?;
        }
        self.learn(&path, &played_by);
        (start..self.game.moves_made()).try_for_each(|_| self.game.undo().map(drop))
    }

    fn is_ongoing(&self) -> bool {
        self.game.status() == Status::Ongoing
    }

    fn play(
        &mut self,
        spot: usize,
        played_by: &mut [Option<usize>],
        effort: &mut Effort,
    ) -> Result<()> {
        effort.spend(self.move_cost)?;
        played_by[spot] = Some(self.game.current_seat());
        self.game.play(self.cells[spot]).map(drop)
    }

    fn select(&self, parent: usize) -> Option<usize> {
        let curiosity = EXPLORATION * (self.nodes[parent].own.count + 2.0).ln().sqrt();
        let appeal = |index: usize| {
            let Node { own, borrowed, .. } = self.nodes[index];
            let trust = own.count / (own.count + BORROWING);
            let value = trust * own.mean() + (1.0 - trust) * borrowed.mean();
            (value + curiosity / (own.count + 1.0).sqrt(), index)
        };
        let children = self.nodes[parent].children.clone().map(appeal);
        Some(children.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    fn expand(&mut self, parent: usize, played_by: &[Option<usize>]) {
        let first = self.nodes.len();
        if first + self.cells.len() <= MOST_NODES {
            self.nodes
                .extend(free_spots(&played_by[..self.choices]).map(|spot| Node {
                    spot: spot as u8,
                    ..Node::default()
                }));
            self.nodes[parent].children = first..self.nodes.len();
        }
    }

    fn learn(&mut self, path: &[(usize, usize, usize)], played_by: &[Option<usize>]) {
        self.nodes[0].own.add(0.0);
        for &(parent, child, seat) in path {
            let reward = match self.game.winner() {
                Some(winner) => f32::from(winner == seat),
                None => 1.0 / self.game.players().len() as f32,
            };
            self.nodes[child].own.add(reward);
            let siblings = self.nodes[parent].children.clone();
            for sibling in &mut self.nodes[siblings] {
                if played_by[usize::from(sibling.spot)] == Some(seat) {
                    sibling.borrowed.add(reward);
                }
            }
        }
    }
}

fn free_spots(played_by: &[Option<usize>]) -> impl Iterator<Item = usize> {
    (0..played_by.len()).filter(|&spot| played_by[spot].is_none())
}
