//! Exact answers under gravity, from threads that share one table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::bits::Bits;
use super::bounds::Bounds;
use super::frame::Frame;
use super::search::{NODES_PER_REPORT, Node, Search};
use super::table::{Growing, Learned, Table};
use crate::search::base::cell_set::{CellSet, Numbering};
use crate::search::base::prover::{Answer, Horizon, Prover, Provers, Question, Role};
use crate::search::base::{Crew, Deadline};
use crate::{Error, Game, Result, Run, Size};

/// What a visit to one position costs.
const STEP: u64 = 200;
/// Starting threads costs as much as this many positions.
const NODES_BEFORE_THREADS: u64 = 2_000;

/// Provers for a board on which any of `runs` wins. A long search takes the idle cores of `crew`.
pub fn provers(size: Size, runs: &[Run], table: &mut Table, crew: Arc<Crew>) -> Provers {
    match (size.area() <= 64, size.rows(), runs[0].k) {
        (true, 6, 4) => GravityProver::<u64, true>::sharing(table.of(Frame::new(size, runs)), crew),
        (true, ..) => GravityProver::<u64, false>::sharing(table.of(Frame::new(size, runs)), crew),
        (false, ..) => {
            GravityProver::<u128, false>::sharing(table.of(Frame::new(size, runs)), crew)
        }
    }
}

struct GravityProver<B: Bits, const USUAL: bool> {
    root: Node<B>,
    /// The legal moves, and their bits.
    numbering: Numbering,
    moves: Vec<B>,
    learned: Arc<Learned<B, USUAL>>,
    crew: Arc<Crew>,
}

impl<B: Bits, const USUAL: bool> GravityProver<B, USUAL> {
    fn sharing(learned: Arc<Learned<B, USUAL>>, crew: Arc<Crew>) -> Provers {
        Box::new(move |game| Ok(Box::new(Self::new(game, learned.clone(), crew.clone()))))
    }

    fn new(game: &Game, learned: Arc<Learned<B, USUAL>>, crew: Arc<Crew>) -> Self {
        let (frame, mut numbering) = (&learned.frame, Numbering::default());
        let pieces = frame.pieces(game);
        let moves: Vec<_> = frame.landings(pieces[0] | pieces[1]).singles().collect();
        numbering.add(moves.iter().map(|cell| frame.cells[cell.first() as usize]));
        Self {
            root: Node::new(frame, pieces),
            numbering,
            moves,
            learned,
            crew,
        }
    }

    /// The moves that win at once, then the safe ones by their promise, then the rest.
    fn ordered_moves(&self) -> Vec<B> {
        let report = &mut || Ok(());
        let safe = Search::new(&self.learned, &Bounds::new(), report).ordered_moves(&self.root);
        let mut moves = self.moves.clone();
        let rank = |cell: &B| {
            safe.iter()
                .position(|other| other == cell)
                .unwrap_or(usize::MAX)
        };
        moves.sort_by_key(|cell| {
            (
                *cell & self.root.wins(&self.learned.frame) == B::NONE,
                rank(cell),
            )
        });
        moves
    }

    fn as_move(&self, cell: Option<B>) -> CellSet {
        let number = self.moves.iter().position(|&other| Some(other) == cell);
        number.map(CellSet::single).unwrap_or_default()
    }

    /// Whether playing `cell` gives the mover a score of at least `target`.
    fn secures(&self, cell: B, target: i32, deadline: &mut Deadline) -> Result<bool> {
        let next = self.root.after(&self.learned.frame, cell);
        if cell & self.root.wins(&self.learned.frame) != B::NONE {
            return Ok(self.root.empty >= target);
        } else if next.wins(&self.learned.frame) != B::NONE {
            return Ok(-next.empty >= target);
        }
        loop {
            let growing = self.learned.open(deadline)?;
            match self.reaches(&growing, &next, 1 - target, deadline) {
                Err(Error::SearchLimit(_)) if !self.learned.has_room(&growing) => {
                    // The caller's own allowance may have run out as well.
                    deadline.check_steps()?;
                }
                holds => return Ok(!holds?),
            }
        }
    }

    /// Every thread searches the same tree, and the table passes their results to each other.
    fn reaches(
        &self,
        growing: &Growing<B>,
        node: &Node<B>,
        target: i32,
        deadline: &mut Deadline,
    ) -> Result<bool> {
        let (learned, is_over) = (&*self.learned, &AtomicBool::new(false));
        let search = |report: &mut dyn FnMut() -> Result<()>| {
            let mut search = Search::new(learned, &growing.bounds, report);
            let answer = search.reaches(node, target);
            learned.count(search.nodes % NODES_PER_REPORT);
            is_over.store(true, Relaxed);
            answer
        };
        let carry_on = || {
            learned.count(NODES_PER_REPORT);
            match is_over.load(Relaxed) || !learned.has_room(growing) {
                true => Err(Error::SearchLimit(String::new())),
                false => Ok(()),
            }
        };
        let help = move || search(&mut { carry_on }).ok();
        thread::scope(|scope| {
            let (mut helpers, mut nodes) = (Vec::new(), 0);
            let own = search(&mut || {
                nodes += NODES_PER_REPORT;
                deadline.spend_on(NODES_PER_REPORT * (1 + helpers.len() as u64), STEP)?;
                carry_on()?;
                if nodes >= NODES_BEFORE_THREADS {
                    helpers.extend(std::iter::from_fn(|| self.crew.hire(scope, help)));
                }
                Ok(())
            });
            let mut answers = helpers.into_iter().filter_map(|helper| helper.join().ok()?);
            match own {
                Err(stop @ Error::SearchLimit(_)) => answers.next().ok_or(stop),
                own => own,
            }
        })
    }
}

impl<B: Bits, const USUAL: bool> Prover for GravityProver<B, USUAL> {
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
