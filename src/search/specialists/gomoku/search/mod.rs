//! Alpha-beta that deepens step by step, looks harder at the likelier moves, and ends each line with
//! a search for fours.

mod fours;
mod ordering;

use super::board::{POINTS, PatternBoard, Point};
use super::findings::{Finding, Findings, NO_MOVE};
use super::patterns::Threat;
use crate::Result;
use crate::search::base::Deadline;

/// What a move costs, in the steps of a `Deadline`.
pub const STEP: u64 = 350;
/// A win scores this, less its plies. An estimate is in 256ths of the logarithm of the odds.
pub const WIN: i32 = 30_000;
pub const DECIDED: i32 = WIN - 1_000;
const MOST_ESTIMATE: i32 = 6_000;
const MOST_PLIES: usize = 100;
/// How far from the last score the next is first looked for.
const FIRST_MARGIN: i32 = 60;
/// Depth is counted in parts of a ply.
const PLY: i32 = 16;

/// A position's place in the search.
#[derive(Clone, Copy)]
struct Node {
    mover: usize,
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
}

impl Node {
    fn win_in(self, plies: i32) -> i32 {
        WIN - self.ply as i32 - plies
    }

    fn child(self, depth: i32, alpha: i32, beta: i32) -> Self {
        Self {
            mover: 1 - self.mover,
            ply: self.ply + 1,
            depth,
            alpha: -beta,
            beta: -alpha,
        }
    }

    /// A stored win counts its plies from its own position, and not from the root.
    fn shift(self, score: i32, sign: i32) -> i32 {
        score + sign * self.ply as i32 * score.signum() * i32::from(score.abs() > DECIDED)
    }
}

pub struct Search<'a> {
    pub board: PatternBoard,
    /// The points that the first move may not be on.
    pub barred: Vec<Point>,
    findings: &'a mut Findings,
    /// Blurs each estimate a little, so that games vary.
    salt: u64,
    /// The moves of every position on the current line, each below its rank.
    moves: Vec<i32>,
    /// By seat, how well each point has done.
    history: [[i16; POINTS]; 2],
    killers: [Point; MOST_PLIES + 1],
    estimates: [i32; MOST_PLIES + 1],
    best: Option<(Point, i32)>,
}

impl<'a> Search<'a> {
    pub fn new(board: PatternBoard, findings: &'a mut Findings, salt: u64) -> Self {
        Self {
            board,
            barred: Vec::new(),
            findings,
            salt,
            moves: Vec::new(),
            history: [[0; _]; _],
            killers: [NO_MOVE; _],
            estimates: [0; _],
            best: None,
        }
    }

    /// The best move and its score, by the deadline or once the game is decided.
    pub fn deepen(
        &mut self,
        mover: usize,
        deadline: &mut Deadline,
    ) -> Result<Option<(Point, i32)>> {
        self.findings
            .prepare((deadline.steps_left() / STEP / 2) as usize);
        self.moves.clear();
        let count = self.push_moves(mover, NO_MOVE, 0);
        self.best = (count > 0).then(|| (self.pick(0), 0));
        let mut rounds_decided = 0;
        deadline.share(1.0, |deadline| {
            for depth in (1..MOST_PLIES as i32 / 2).take_while(|_| count > 1) {
                let score = self.search_root(mover, depth * PLY, deadline)?;
                rounds_decided = if score.abs() > DECIDED {
                    rounds_decided + 1
                } else {
                    0
                };
                if rounds_decided > 4 {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(self.best)
    }

    /// Tries a narrow window round the last score first.
    fn search_root(&mut self, mover: usize, depth: i32, deadline: &mut Deadline) -> Result<i32> {
        let (mut guess, mut margin) = (self.best.map_or(0, |(_, score)| score), FIRST_MARGIN);
        loop {
            let is_narrow = depth > 4 * PLY && guess.abs() < DECIDED && margin < MOST_ESTIMATE;
            let (alpha, beta) = if is_narrow {
                (guess - margin, guess + margin)
            } else {
                (-WIN, WIN)
            };
            let root = Node {
                mover,
                ply: 0,
                depth,
                alpha,
                beta,
            };
            guess = self.score(root, deadline)?;
            if !is_narrow || (alpha < guess && guess < beta) {
                return Ok(guess);
            }
            margin *= 2;
        }
    }

    #[inline(always)]
    fn after<T>(
        &mut self,
        point: Point,
        seat: usize,
        deadline: &mut Deadline,
        look: impl FnOnce(&mut Self, &mut Deadline) -> Result<T>,
    ) -> Result<T> {
        deadline.spend(STEP)?;
        self.findings.prefetch(self.board.hash_after(point, seat));
        let moment = self.board.now();
        self.board.put(point, seat);
        let seen = look(self, deadline);
        self.board.take_back(point, seat, moment);
        seen
    }

    fn score(&mut self, mut node: Node, deadline: &mut Deadline) -> Result<i32> {
        let Node {
            mover,
            ply,
            alpha,
            beta,
            ..
        } = node;
        let (waiter, is_principal) = (1 - mover, beta - alpha > 1);
        if ply >= MOST_PLIES {
            return Ok(0);
        } else if ply > 0 {
            match self.board.count(waiter, Threat::Five) {
                _ if self.board.count(mover, Threat::Five) > 0 => return Ok(node.win_in(1)),
                0 => {}
                1 => {
                    self.estimates[ply] = -self.estimates[ply - 1];
                    let (block, next) = (
                        self.board.find(waiter, Threat::Five),
                        node.child(node.depth, alpha, beta),
                    );
                    return Ok(-self.after(block, mover, deadline, |s, d| s.score(next, d))?);
                }
                _ => return Ok(-node.win_in(2)),
            }
            if let Some(win) = self.plain_win(node) {
                return Ok(win);
            } else if alpha >= node.win_in(5) {
                return Ok(alpha);
            }
        }
        let hash = self.board.totals.hash;
        let known = self.findings.recall(hash);
        let mut estimate = self
            .board
            .estimate(mover)
            .clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
            + ((hash ^ self.salt) % 8) as i32;
        self.estimates[ply] = estimate;
        if ply > 0 {
            // A move flatters its maker, so the estimate before it counts too.
            estimate = (3 * estimate - self.estimates[ply - 1]) / 4;
        }
        if let Some(known) = known {
            let score = node.shift(known.score.into(), -1);
            let points_to = |is_above| {
                if is_above {
                    known.is_lower_bound
                } else {
                    known.is_upper_bound
                }
            };
            let is_deep_enough = i32::from(known.depth) >= node.depth
                || score.abs() > DECIDED && points_to(score > 0);
            if !is_principal && is_deep_enough && points_to(score >= beta) {
                return Ok(score);
            } else if score.abs() < DECIDED && points_to(score > estimate) {
                estimate = score;
            }
        }
        let is_pressed = self.board.count(waiter, Threat::OpenFour) > 0;
        let is_hopeless = !is_principal
            && !is_pressed
            && estimate + 200 + 60 * node.depth * node.depth / (PLY * PLY) < alpha
            && alpha < DECIDED;
        if node.depth <= -PLY * i32::from(is_pressed) || is_hopeless {
            // A position that is remembered has been searched for fours already.
            let fours = (estimate < beta && known.is_none())
                .then(|| self.win_by_fours(node, None, deadline));
            let win = fours.transpose()?.flatten();
            if known.is_none() && estimate < beta {
                self.remember(
                    node,
                    -PLY * PLY,
                    win.unwrap_or(-WIN + 1),
                    NO_MOVE,
                    (true, false),
                );
            }
            return Ok(win.unwrap_or(estimate));
        }
        let margin = 130 * node.depth.max(0) / PLY + 200 * i32::from(is_pressed);
        if !is_principal && beta > -DECIDED && estimate - margin >= beta {
            return Ok(estimate);
        }
        let first_choice = known.map_or(NO_MOVE, |known| known.best.into());
        if first_choice == NO_MOVE && node.depth > 3 * PLY {
            node.depth -= PLY;
        }
        let first = self.moves.len();
        self.push_moves(mover, first_choice, ply);
        let found = self.try_moves(node, first, is_pressed, deadline);
        self.moves.truncate(first);
        let (score, best) = found?;
        self.remember(node, node.depth, score, best, (score > alpha, score < beta));
        Ok(score)
    }

    #[inline(always)]
    fn remember(&mut self, node: Node, depth: i32, score: i32, best: Point, bounds: (bool, bool)) {
        let finding = Finding {
            best: best as u16,
            depth: depth as i16,
            score: node.shift(score, 1) as i16,
            is_lower_bound: bounds.0,
            is_upper_bound: bounds.1,
        };
        self.findings.store(self.board.totals.hash, finding);
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: Node,
        first: usize,
        is_pressed: bool,
        deadline: &mut Deadline,
    ) -> Result<(i32, Point)> {
        let Node {
            mover,
            ply,
            depth,
            mut alpha,
            beta,
        } = node;
        let (is_principal, count) = (beta - alpha > 1, self.moves.len() - first);
        let (mut best_score, mut best) = (if count == 0 { 0 } else { -WIN }, NO_MOVE);
        let plies = depth.max(0) / PLY;
        let worth_trying = (3 + plies * 3 / 2 + plies * plies / 8) as usize;
        let mut top_appeal = i32::MIN;
        for index in 0..count {
            let point = self.pick(first + index);
            let (own, spoilt) = (
                self.board.threat(point, mover),
                self.board.threat(point, 1 - mover),
            );
            let appeal = self.board.appeal(point, mover);
            top_appeal = top_appeal.max(appeal);
            if ply > 0 && index > 0 {
                let is_lost = best_score < -DECIDED;
                if !is_lost && !is_pressed && index >= worth_trying {
                    break;
                } else if is_lost
                    && !is_pressed
                    && index >= 8 + 3 * worth_trying
                    && own < Threat::OpenThree
                    && spoilt < Threat::OpenThree
                {
                    // Not every move was tried, so this is no proof.
                    best_score = alpha.clamp(-DECIDED, -MOST_ESTIMATE);
                    continue;
                } else if !is_lost
                    && is_pressed
                    && spoilt < Threat::Four
                    && own == Threat::Four
                    && plies < 6
                {
                    continue;
                }
            }
            let cost = if is_pressed && spoilt >= Threat::Four {
                PLY / 2
            } else {
                PLY
            };
            let doubt = LOGARITHMS[index.min(63) + 1] * LOGARITHMS[plies.min(63) as usize + 1] * 3
                / 256
                + (top_appeal - appeal) / 64
                - i32::from(self.history[mover][point]) / 64
                - PLY * i32::from(is_principal);
            let score = -self.after(point, mover, deadline, |search, deadline| {
                let full = depth - cost;
                if index > 0 {
                    let reduced = if doubt > 0 && full > 0 {
                        (full - doubt).max(1)
                    } else {
                        full
                    };
                    let mut score =
                        search.score(node.child(reduced, alpha, alpha + 1), deadline)?;
                    if -score > alpha && reduced < full {
                        score = search.score(node.child(full, alpha, alpha + 1), deadline)?;
                    }
                    if -score <= alpha || !is_principal {
                        return Ok(score);
                    }
                }
                search.score(node.child(full, alpha, beta), deadline)
            })?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, point);
                if ply == 0 {
                    self.best = Some((point, score));
                }
                if score >= beta {
                    self.credit(node, first, index);
                    break;
                }
            }
        }
        Ok((best_score, best))
    }
}

/// 16 times the logarithm to base 2 of each number, roughly.
const LOGARITHMS: [i32; 65] = {
    let (mut table, mut number) = ([0; 65], 1_usize);
    while number < table.len() {
        let whole = number.ilog2();
        table[number] = 16 * whole as i32 + ((16 * number) >> whole) as i32 - 16;
        number += 1;
    }
    table
};
