//! Exact answers under gravity, from threads that share one table.

use std::any::Any;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::bits::Bits;
use super::bounds::{Bounds, Claims};
use super::frame::Frame;
use super::search::{NODES_PER_REPORT, Node, Search};
use crate::search::base::Deadline;
use crate::search::base::cell_set::{CellSet, Numbering};
use crate::search::base::prover::{Answer, Horizon, Prover, Question, Role};
use crate::{Error, Game, Result, Run};

/// What a visit to one position costs.
const STEP: u64 = 200;
/// The table's sizes. It moves up once it has seen a position for every few bytes, so that small
/// searches stay cheap.
const TABLE_BYTES: [usize; 5] = [16 << 10, 256 << 10, 4 << 20, 32 << 20, 160 << 20];
const BYTES_PER_NODE: u64 = 16;
/// Starting threads costs as much as this many positions.
const NODES_BEFORE_THREADS: u64 = 2_000;

/// What has been learned of one board, which is true of every game on it.
pub struct Table {
    most_bytes: usize,
    learned: Box<dyn Any + Send>,
}

impl Table {
    pub fn within(most_bytes: usize) -> Self {
        let learned = Box::new(());
        Self {
            most_bytes,
            learned,
        }
    }
}

impl Default for Table {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

struct Learned<B, const USUAL: bool> {
    frame: Frame<B, USUAL>,
    bounds: Bounds<B>,
    /// The steps spent so far, and the sizes that the table has yet to grow to, the next one last.
    spent: u64,
    sizes: Vec<usize>,
}

/// The prover for `game`, in which any of `runs` wins.
pub fn prover<'a>(game: &Game, runs: &[Run], table: &'a mut Table) -> Box<dyn Prover + 'a> {
    let size = game.board().size();
    match (size.area() <= 64, size.rows(), runs[0].k) {
        (true, 6, 4) => Box::new(GravityProver::<u64, true>::new(game, runs, table)),
        (true, ..) => Box::new(GravityProver::<u64, false>::new(game, runs, table)),
        (false, ..) => Box::new(GravityProver::<u128, false>::new(game, runs, table)),
    }
}

struct GravityProver<'a, B, const USUAL: bool> {
    frame: Frame<B, USUAL>,
    root: Node<B>,
    /// The legal moves, and their bits.
    numbering: Numbering,
    moves: Vec<B>,
    claims: Claims,
    learned: &'a mut Learned<B, USUAL>,
}

impl<'a, B: Bits, const USUAL: bool> GravityProver<'a, B, USUAL> {
    fn new(game: &Game, runs: &[Run], table: &'a mut Table) -> Self {
        let frame = Frame::new(game.board().size(), runs);
        let known = table.learned.downcast_ref::<Learned<B, USUAL>>();
        if known.is_none_or(|known| known.frame != frame) {
            let sizes = TABLE_BYTES.into_iter().rev();
            table.learned = Box::new(Learned {
                frame: frame.clone(),
                bounds: Bounds::new(),
                spent: 0,
                sizes: sizes.filter(|&bytes| bytes <= table.most_bytes).collect(),
            });
        }
        let pieces = [0, 1].map(|wait| frame.held_by(game, game.current_seat() ^ wait));
        let moves: Vec<_> = frame.landings(pieces[0] | pieces[1]).singles().collect();
        let (cells, mut numbering): (Vec<_>, _) = (frame.cells().collect(), Numbering::default());
        numbering.add(moves.iter().map(|cell| cells[cell.first() as usize]));
        Self {
            root: Node::new(&frame, pieces),
            frame,
            numbering,
            moves,
            claims: Claims::new(),
            learned: table.learned.downcast_mut().expect("it is of this frame"),
        }
    }

    /// The moves that win at once, then the safe ones by their promise, then the rest.
    fn ordered_moves(&self) -> Vec<B> {
        let report = &mut || Ok(());
        let safe = Search::new(&self.frame, &self.learned.bounds, &self.claims, report)
            .ordered_moves(&self.root);
        let mut moves = self.moves.clone();
        let rank = |cell: &B| {
            safe.iter()
                .position(|other| other == cell)
                .unwrap_or(usize::MAX)
        };
        moves.sort_by_key(|cell| (*cell & self.root.wins(&self.frame) == B::NONE, rank(cell)));
        moves
    }

    fn as_move(&self, cell: Option<B>) -> CellSet {
        let number = self.moves.iter().position(|&other| Some(other) == cell);
        number.map(CellSet::single).unwrap_or_default()
    }

    /// Whether playing `cell` gives the mover a score of at least `target`.
    fn secures(&mut self, cell: B, target: i32, deadline: &mut Deadline) -> Result<bool> {
        let next = self.root.after(&self.frame, cell);
        if cell & self.root.wins(&self.frame) != B::NONE {
            return Ok(self.root.empty >= target);
        } else if next.wins(&self.frame) != B::NONE {
            return Ok(-next.empty >= target);
        }
        loop {
            let mut steps_to_grow = self.learned.bounds.bytes() as u64 / BYTES_PER_NODE * STEP;
            match self.learned.sizes.last() {
                Some(&bytes) if self.learned.spent >= steps_to_grow => {
                    self.learned.bounds.grow(bytes, deadline)?;
                    self.learned.sizes.pop();
                    continue;
                }
                Some(_) => steps_to_grow -= self.learned.spent,
                None => steps_to_grow = u64::MAX,
            }
            let started = deadline.steps();
            let search = |deadline: &mut Deadline| self.reaches(&next, 1 - target, deadline);
            let answer = deadline.within(steps_to_grow, search);
            self.learned.spent += deadline.steps() - started;
            match answer? {
                Some(holds) => return Ok(!holds),
                // The caller's own allowance may be what ran out.
                None => deadline.check_steps()?,
            }
        }
    }

    /// Every thread searches the same tree, and the table passes their results to each other.
    fn reaches(&self, node: &Node<B>, target: i32, deadline: &mut Deadline) -> Result<bool> {
        let search = |report: &mut dyn FnMut() -> Result<()>| {
            Search::new(&self.frame, &self.learned.bounds, &self.claims, report)
                .reaches(node, target)
        };
        let is_over = &AtomicBool::new(false);
        let obey = || match is_over.load(Relaxed) {
            true => Err(Error::SearchLimit(String::new())),
            false => Ok(()),
        };
        let help = move || {
            let answer = search(&mut { obey }).ok();
            is_over.store(true, Relaxed);
            answer
        };
        thread::scope(|scope| {
            let (mut helpers, mut nodes) = (Vec::new(), 0);
            let own = search(&mut || {
                nodes += NODES_PER_REPORT;
                if nodes == NODES_BEFORE_THREADS.next_multiple_of(NODES_PER_REPORT) {
                    let cores = thread::available_parallelism().map_or(1, NonZero::get);
                    let hire = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
                    helpers.extend((1..cores).filter_map(hire));
                }
                deadline.spend_on(NODES_PER_REPORT * (1 + helpers.len() as u64), STEP)?;
                obey()
            });
            is_over.store(true, Relaxed);
            let mut answers = helpers.into_iter().filter_map(|helper| helper.join().ok()?);
            match own {
                Err(stop @ Error::SearchLimit(_)) => answers.next().ok_or(stop),
                own => own,
            }
        })
    }
}

impl<B: Bits, const USUAL: bool> Prover for GravityProver<'_, B, USUAL> {
    fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn prove(&mut self, question: Question, deadline: &mut Deadline) -> Result<Answer> {
        let opening = question.opening.and_then(|cell| cell.numbers().next());
        let slowest_win = match question.horizon {
            Horizon::Within(plies) => {
                self.root.empty + i32::from(opening.is_none()) - i32::from(plies)
            }
            Horizon::Unlimited => 1,
        };
        let is_attacking = question.attacker == Role::Mover;
        // A side wins only on its own turns, so horizons come in pairs that mean the same. Each
        // pair is one target, or the table could not answer the second from the first.
        let is_own_turn = ((slowest_win + self.root.empty) % 2 == 0) == is_attacking;
        let slowest_win = (slowest_win - i32::from(is_own_turn)).max(1);
        let target = if is_attacking {
            slowest_win
        } else {
            1 - slowest_win
        };
        // Tried one by one, so that the move found does not depend on how the threads race.
        let moves = opening.map_or_else(|| self.ordered_moves(), |number| vec![self.moves[number]]);
        let mut found = None;
        for cell in moves {
            if self.secures(cell, target, deadline)? {
                found = Some(cell);
                break;
            }
        }
        Ok(Answer {
            wins: found.is_some() == is_attacking,
            key_move: self.as_move(found),
        })
    }

    fn can_get_lost(&self) -> bool {
        false
    }

    fn natural_move(&self) -> CellSet {
        self.as_move(self.ordered_moves().first().copied())
    }
}
