//! One thread's search for whether a position's score reaches a target.
//!
//! A win scores one more than the cells that are empty at the end, a loss the opposite, and a draw
//! 0. So the winner hurries, and the loser delays.

use std::sync::atomic::Ordering::Relaxed;

use super::bits::Bits;
use super::bounds::{Bounds, Claims, Key, Range};
use super::follow_up::{Follower, follow_up};
use super::frame::Frame;
use super::table::Learned;
use crate::Result;

/// With fewer empty cells than this, searching again is quicker than asking the table.
const FEWEST_EMPTY_TO_STORE: i32 = 7;
/// With fewer than this, threads do not take care to keep apart.
const FEWEST_EMPTY_TO_CLAIM: i32 = 16;
/// How many positions are visited between reports.
pub const NODES_PER_REPORT: u64 = 256;

/// A position whose player to move cannot win at once.
#[derive(Clone, Copy)]
pub struct Node<B> {
    /// For the player to move and the other: their pieces, the empty cells that would win, and the
    /// cells of the lines that are still open to them.
    pieces: [B; 2],
    threats: [B; 2],
    lines: [B; 2],
    pub empty: i32,
}

impl<B: Bits> Node<B> {
    pub fn new<const USUAL: bool>(frame: &Frame<B, USUAL>, pieces: [B; 2]) -> Self {
        let empty = frame.all & !(pieces[0] | pieces[1]);
        Self {
            pieces,
            threats: pieces.map(|own| frame.threats(own) & empty),
            lines: pieces.map(|own| frame.lines_within(own | empty)),
            empty: empty.count(),
        }
    }

    #[inline(always)]
    pub fn after<const USUAL: bool>(&self, frame: &Frame<B, USUAL>, cell: B) -> Self {
        let (mover, waiter) = (self.pieces[0] | cell, self.pieces[1]);
        Self {
            pieces: [waiter, mover],
            threats: [self.threats[1] & !cell, frame.threats(mover) & !waiter],
            lines: [frame.lines_within(self.lines[1] & !cell), self.lines[0]],
            empty: self.empty - 1,
        }
    }

    #[inline(always)]
    fn taken(&self) -> B {
        self.pieces[0] | self.pieces[1]
    }

    /// The moves that win at once, which a node that is searched has none of.
    pub fn wins<const USUAL: bool>(&self, frame: &Frame<B, USUAL>) -> B {
        self.threats[0] & frame.landings(self.taken())
    }

    /// The moves that do not let the other player win at once.
    #[inline(always)]
    pub fn safe_moves<const USUAL: bool>(&self, frame: &Frame<B, USUAL>) -> B {
        let landings = frame.landings(self.taken());
        let moves = match landings & self.threats[1] {
            none if none == B::NONE => landings,
            block if block.rest() == B::NONE => block,
            _ => B::NONE,
        };
        moves & !frame.under(self.threats[1])
    }

    /// Pieces that are on no open line are left out, so positions that differ in them are one.
    #[inline(always)]
    pub fn key<const USUAL: bool>(&self, frame: &Frame<B, USUAL>) -> Key<B> {
        let words = self.lines.map(|lines| lines | frame.all & !self.taken());
        // Later in a game, a position's mirror image is too seldom met to be worth making.
        if 3 * self.empty as usize > 2 * frame.size.area() {
            return Key::new(words.min(words.map(|word| frame.mirror(word))));
        }
        Key::new(words)
    }
}

#[derive(Clone, Copy)]
struct Child<B> {
    node: Node<B>,
    key: Key<B>,
    promise: i32,
}

pub struct Search<'a, B: Bits, const USUAL: bool> {
    frame: &'a Frame<B, USUAL>,
    bounds: &'a Bounds<B>,
    claims: &'a Claims,
    centrality: &'a [i32; 128],
    /// Called every `NODES_PER_REPORT` nodes; its error ends the search.
    report: &'a mut dyn FnMut() -> Result<()>,
    pub nodes: u64,
    /// The children of every position on the current line.
    stack: Vec<Child<B>>,
}

impl<'a, B: Bits, const USUAL: bool> Search<'a, B, USUAL> {
    pub fn new(
        learned: &'a Learned<B, USUAL>,
        bounds: &'a Bounds<B>,
        report: &'a mut dyn FnMut() -> Result<()>,
    ) -> Self {
        Self {
            frame: &learned.frame,
            bounds,
            claims: &learned.claims,
            centrality: &learned.centrality,
            report,
            nodes: 0,
            stack: Vec::new(),
        }
    }

    /// The safe moves of `node`, the most promising first.
    pub fn ordered_moves(&self, node: &Node<B>) -> Vec<B> {
        let mut moves: Vec<_> = node.safe_moves(self.frame).singles().collect();
        moves.sort_by_key(|&cell| -self.promise(node, cell, &node.after(self.frame, cell)));
        moves
    }

    /// Whether the score of `node` is at least `target`.
    pub fn reaches(&mut self, node: &Node<B>, target: i32) -> Result<bool> {
        let key = node.key(self.frame);
        match self
            .settle(node, target)
            .or_else(|| self.recall(node, &key, target))
        {
            Some(answer) => Ok(answer),
            None => self.expand(node, &key, target),
        }
    }

    /// The answer, if it needs no search.
    #[inline(always)]
    fn settle(&self, node: &Node<B>, target: i32) -> Option<bool> {
        if node.empty == 0 {
            return Some(target <= 0);
        } else if node.safe_moves(self.frame) == B::NONE {
            return Some(target <= 1 - node.empty);
        }
        // Nobody wins within two plies, nor at all without an open line.
        let best_for = |side: usize| match node.lines[side] == B::NONE {
            true => 0,
            false => (node.empty - 2 - side as i32).max(0),
        };
        if target > best_for(0) {
            return Some(false);
        } else if target <= -best_for(1) {
            return Some(true);
        }
        let can_follow =
            target >= 0 && node.threats[1] & self.frame.landings(node.taken()) == B::NONE;
        let is_even = node.empty % 2 == 0;
        match can_follow.then(|| follow_up(self.frame, node.pieces, node.threats[1], is_even))? {
            Some(Follower::Wins) => Some(false),
            Some(Follower::Holds) if target > 0 => Some(false),
            _ => None,
        }
    }

    #[inline(always)]
    fn recall(&self, node: &Node<B>, key: &Key<B>, target: i32) -> Option<bool> {
        let known = (node.empty >= FEWEST_EMPTY_TO_STORE).then(|| self.bounds.get(key))?;
        let (is_sure, is_possible) = (target <= known.least.into(), target <= known.most.into());
        (is_sure == is_possible).then_some(is_sure)
    }

    fn expand(&mut self, node: &Node<B>, key: &Key<B>, target: i32) -> Result<bool> {
        let (started, first) = (self.nodes, self.stack.len());
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_REPORT) {
            (self.report)()?;
        }
        let answer = match self.push_children(node, target) {
            true => Ok(true),
            false => self.try_children(node, key, first, target),
        };
        self.stack.truncate(first);
        let answer = answer?;
        if node.empty >= FEWEST_EMPTY_TO_STORE {
            let mut range = Range::ANY;
            match answer {
                true => range.least = target as i8,
                false => range.most = (target - 1) as i8,
            }
            self.bounds.narrow(key, range, self.nodes - started);
        }
        Ok(answer)
    }

    /// New threats count, more so on the mover's own rows or if they force. Unveiling an old threat
    /// only gets it blocked.
    #[inline(always)]
    fn promise(&self, node: &Node<B>, cell: B, child: &Node<B>) -> i32 {
        // Whoever moves when an odd number of cells is left tends to get the top row.
        let own_rows = match node.empty % 2 {
            0 => !self.frame.even_from_top,
            _ => self.frame.even_from_top,
        };
        let made = child.threats[1] & !node.threats[0] & !(node.threats[1] << 1);
        let landings = self.frame.landings(child.taken());
        self.centrality[cell.first() as usize % 128]
            + 100 * made.count()
            + 50 * i32::from(made & own_rows & !landings != B::NONE)
            + 70 * i32::from(made & landings != B::NONE)
            - 100 * i32::from(node.threats[0] & landings != B::NONE)
    }

    /// Pushes the children that need a search, in order; true if one reaches `target` without.
    #[inline(always)]
    fn push_children(&mut self, node: &Node<B>, target: i32) -> bool {
        let first = self.stack.len();
        for cell in node.safe_moves(self.frame).singles() {
            let next = node.after(self.frame, cell);
            match self.settle(&next, 1 - target) {
                Some(false) => return true,
                Some(true) => continue,
                None => {}
            }
            let child = Child {
                node: next,
                key: next.key(self.frame),
                promise: self.promise(node, cell, &next),
            };
            if next.empty >= FEWEST_EMPTY_TO_STORE {
                self.bounds.prefetch(&child.key);
            }
            let mut place = self.stack.len();
            self.stack.push(child);
            while place > first && self.stack[place - 1].promise < child.promise {
                (self.stack[place], place) = (self.stack[place - 1], place - 1);
            }
            self.stack[place] = child;
        }
        false
    }

    #[inline(always)]
    fn try_children(
        &mut self,
        node: &Node<B>,
        key: &Key<B>,
        first: usize,
        target: i32,
    ) -> Result<bool> {
        let reply = 1 - target;
        let mut waiting = u128::MAX.unbounded_shr((128 + first - self.stack.len()) as u32);
        // One child may be known to do, so all are looked up before any is searched.
        for bit in waiting.singles() {
            let child = &self.stack[first + bit.first() as usize];
            match self.recall(&child.node, &child.key, reply) {
                Some(false) => return Ok(true),
                Some(true) => waiting ^= bit,
                None => {}
            }
        }
        let is_shared = node.empty >= FEWEST_EMPTY_TO_CLAIM;
        let mut is_first = true;
        while waiting != 0 {
            let is_free = |bit: &u128| {
                !self
                    .claims
                    .has(&self.stack[first + bit.first() as usize].key)
            };
            let free = (is_shared && !is_first).then(|| waiting.singles().find(is_free));
            let index = free.flatten().unwrap_or(waiting).first();
            let child = self.stack[first + index as usize];
            waiting ^= 1 << index;
            let known = (!is_first).then(|| self.recall(&child.node, &child.key, reply));
            let holds = match known.flatten() {
                Some(known) => known,
                None if is_shared => {
                    self.claims.of(&child.key).store(true, Relaxed);
                    let holds = self.expand(&child.node, &child.key, reply);
                    self.claims.of(&child.key).store(false, Relaxed);
                    holds?
                }
                None => self.expand(&child.node, &child.key, reply)?,
            };
            if !holds {
                return Ok(true);
            }
            is_first = false;
            // Another thread may have finished this position meanwhile.
            if is_shared && let Some(answer) = self.recall(node, key, target) {
                return Ok(answer);
            }
        }
        Ok(false)
    }
}
