//! The one place that says which specialist suits a game.
//!
//! A specialist that is given rules which it does not model returns wrong results. So `Class::of`
//! takes `Rules` apart: a new field does not compile until it has been considered here.

use std::sync::Arc;

use super::base::cell_set::MAX_CELLS;
use super::base::prover::{Prover, Provers};
use super::base::transpositions::SharedTable;
use super::base::{Crew, Deadline};
use super::general::minimax::Minimax;
use super::specialists::duel::DuelProver;
use super::specialists::duel::layout::Layout;
use super::specialists::threats::ThreatSearch;
use super::specialists::{gomoku, gravity};
use crate::{
    Board, Cube, CubeWinStrategy, Direction, Edges, Game, GravityPlacement, Result, Rules, Run,
    Shapes, Size, UltimatePlacement, UltimateWinStrategy,
};

/// With fewer cells than this, the search of goals finds a win by threats as soon.
const FEWEST_CELLS_FOR_THREATS: usize = 50;

/// All that the choice of a search depends on. It is the same throughout a game.
#[derive(Clone)]
pub struct Class {
    size: Size,
    players: usize,
    placement: Placement,
    lines: Lines,
    misere: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    Anywhere,
    Gravity,
    Ultimate,
    Unknown,
}

#[derive(Clone)]
enum Lines {
    Flat(Shapes),
    Cube(Shapes),
    Ultimate,
    Unknown,
}

/// The forms that a position can be played in.
pub enum Form<'a> {
    Stacks(&'a [Run]),
    WideStacks(&'a [Run]),
    SmallBoards,
    RefereedForTwo,
    Refereed,
}

impl Class {
    pub fn of(game: &Game) -> Self {
        let rules @ Rules {
            placement,
            strategy,
            misere,
        } = game.rules();
        let size = game.board().size();
        Self {
            size,
            players: game.players().len(),
            placement: match placement {
                None => Placement::Anywhere,
                Some(_) if rules.places_by::<GravityPlacement>() => Placement::Gravity,
                Some(_) if rules.places_by::<UltimatePlacement>() => Placement::Ultimate,
                Some(_) => Placement::Unknown,
            },
            lines: match strategy.shapes(size) {
                Some(shapes) if rules.wins_by::<CubeWinStrategy>() => Lines::Cube(shapes),
                Some(shapes) => Lines::Flat(shapes),
                None if rules.wins_by::<UltimateWinStrategy>() => Lines::Ultimate,
                None => Lines::Unknown,
            },
            misere: *misere,
        }
    }

    fn shapes(&self) -> Option<&Shapes> {
        match &self.lines {
            Lines::Flat(shapes) | Lines::Cube(shapes) => Some(shapes),
            Lines::Ultimate | Lines::Unknown => None,
        }
    }

    /// The shapes, if filling one is a line whatever lies beside it.
    fn sure_shapes(&self) -> Option<&Shapes> {
        self.shapes().filter(|shapes| shapes.ignores_neighbours())
    }

    /// Whether there are two players.
    pub fn is_duel(&self) -> bool {
        self.players == 2
    }

    /// Whether every empty cell may be played, and a line wins.
    pub fn is_plain(&self) -> bool {
        self.placement == Placement::Anywhere && !self.misere
    }

    /// For the computer alone, which may guess: the class without a user's placement, in a game for
    /// two that a line wins.
    pub fn without_placement(&self) -> Option<Self> {
        let fits = self.placement == Placement::Unknown && self.is_duel() && !self.misere;
        fits.then(|| Self {
            placement: Placement::Anywhere,
            ..self.clone()
        })
    }

    /// Whether a line is always completed beside a piece. Under other rules any cell may matter.
    pub fn lines_grow_from_pieces(&self) -> bool {
        let is_local = |run: &Run| run.k > 1 && run.lines.edges == Edges::Apart;
        (self.shapes()).is_some_and(|all| all.is_runs_only() && all.runs.iter().all(is_local))
    }

    /// For `duel` and `dealer`: the ways to win, if an extra piece never hurts its owner. That is
    /// false under a placement, misère or exactly k, and is not known of a rule without shapes.
    pub fn goals(&self) -> Option<&Shapes> {
        self.sure_shapes().filter(|_| self.is_plain())
    }

    /// For `threats`: the shapes of a plain game for two.
    pub fn threats(&self) -> Option<&Shapes> {
        self.shapes().filter(|_| self.is_plain() && self.is_duel())
    }

    /// For `gomoku`: whether five in a row must be exactly five.
    pub fn gomoku(&self) -> Option<bool> {
        let fits = self.size.rows().max(self.size.cols()) <= gomoku::LONGEST_SIDE;
        let shapes = (self.threats()).filter(|shapes| fits && shapes.flat_k() == Some(5))?;
        let is_exact = shapes.runs.first()?.is_exact;
        let ways = (shapes.runs.iter()).map(|run| (run.lines.direction, run.is_exact));
        ways.eq(Direction::ALL.map(|way| (way, is_exact)))
            .then_some(is_exact)
    }

    /// For the positions of `gravity`: the runs, all as long, of a game for two on 128 cells at most.
    pub fn stacks(&self) -> Option<&[Run]> {
        let fits = self.placement == Placement::Gravity && self.is_duel();
        let shapes = (self.sure_shapes()).filter(|_| fits && self.size.area() <= MAX_CELLS)?;
        shapes.flat_k().map(|_| &shapes.runs[..])
    }

    /// For its prover: the same, if a line wins.
    pub fn gravity(&self) -> Option<&[Run]> {
        self.stacks().filter(|_| !self.misere)
    }

    /// For `ultimate`.
    pub fn is_ultimate(&self) -> bool {
        let has_small_boards = matches!(self.lines, Lines::Ultimate);
        has_small_boards && self.placement == Placement::Ultimate && self.is_duel()
    }

    /// For a batch's bitboards: the shapes on 64 cells at most, under no placement or gravity.
    pub fn bitboards(&self) -> Option<&Shapes> {
        let is_known = matches!(self.placement, Placement::Anywhere | Placement::Gravity);
        (self.sure_shapes()).filter(|_| is_known && self.size.area() <= 64)
    }

    /// The quickest form of position that is right. `with_position!` makes it.
    pub fn form(&self) -> Form<'_> {
        match self.stacks() {
            Some(runs) if self.size.area() <= 64 => Form::Stacks(runs),
            Some(runs) => Form::WideStacks(runs),
            None if self.is_ultimate() => Form::SmallBoards,
            None if self.is_duel() => Form::RefereedForTwo,
            None => Form::Refereed,
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// `game` as each player's goals; `None` if it has none, or too many.
    pub fn layout(&self, game: &Game, deadline: &mut Deadline) -> Result<Option<Layout>> {
        (self.goals()).map_or(Ok(None), |goals| Layout::read(game, goals, deadline))
    }

    /// Whether a win by threats may be found far sooner than by the full search of this many cells.
    pub fn wants_threats(&self, cells: usize) -> bool {
        // The search of goals follows threats itself, and minimax does not.
        self.threats().is_some() && (self.goals().is_none() || cells >= FEWEST_CELLS_FOR_THREATS)
    }

    /// The searches for each player's win by threats, where those are sound.
    pub fn threat_searches(
        &self,
        game: &Game,
        deadline: &mut Deadline,
    ) -> Result<Vec<ThreatSearch>> {
        let Some(shapes) = self.threats() else {
            return Ok(Vec::new());
        };
        let is_small_cube = matches!(self.lines, Lines::Cube(_)) && self.size.area() <= 64;
        let cube = is_small_cube.then(|| Cube::new(self.size.rows()));
        ThreatSearch::for_both(game, shapes, cube.transpose()?, deadline)
    }

    /// The quickest prover for an unfinished `game` for two; `None` if it is too large for any.
    pub fn prover(
        &self,
        game: &Game,
        table: &mut gravity::Table,
        deadline: &mut Deadline,
    ) -> Result<Option<Box<dyn Prover>>> {
        Ok(if let Some(layout) = self.layout(game, deadline)? {
            Some(Box::new(DuelProver::new(layout, game.current_seat())))
        } else if let Some(runs) = self.gravity() {
            let crew = Arc::new(Crew::new());
            Some(gravity::provers(self.size, runs, table, crew)(game)?)
        } else if game.board().unfilled() <= MAX_CELLS {
            with_position!(self, |position_of| {
                let position = position_of(game, game.board().empty_cells());
                Some(Box::new(Minimax::new(game, position, SharedTable::new())?))
            })
        } else {
            None
        })
    }

    /// The same provers, for any games under the rules of `game`, with one table among them.
    /// `None` if a key cannot hold the whole board, so that each game needs a table of its own.
    pub fn provers(
        &self,
        game: &Game,
        table: &mut gravity::Table,
        crew: Arc<Crew>,
        deadline: &mut Deadline,
    ) -> Result<Option<Provers>> {
        let (size, players) = (self.size, game.players().into());
        if size.area() > MAX_CELLS {
            return Ok(None);
        }
        Ok(if self.goals().is_some() {
            let empty = Game::resume(Board::new(size), players, game.rules().clone(), None)?;
            self.layout(&empty, deadline)?.map(DuelProver::for_many)
        } else if let Some(runs) = self.gravity() {
            Some(gravity::provers(size, runs, table, crew))
        } else {
            with_position!(self, |position_of| {
                let table = SharedTable::for_threads();
                Some(Box::new(move |game: &Game| {
                    let position = position_of(game, size.cells());
                    Ok(Box::new(Minimax::new(game, position, table.clone())?) as _)
                }))
            })
        })
    }
}

/// Evaluates `$search` with `$position_of` bound to a function that gives the fastest `Position` of
/// a game of this `$class`. Where no specialist suits, that is played on the given cells alone.
macro_rules! with_position {
    ($class:expr, |$position_of:ident| $search:expr) => {{
        use $crate::Game;
        use $crate::search::classify::Form;
        use $crate::search::general::refereed::Refereed;
        use $crate::search::specialists::gravity::{Frame, Stacks};
        use $crate::search::specialists::ultimate::SmallBoards;
        match $class.form() {
            Form::Stacks(runs) => {
                let frame = Frame::<u64>::new($class.size(), runs);
                let $position_of = move |game: &Game, _| Stacks::new(game, &frame);
                $search
            }
            Form::WideStacks(runs) => {
                let frame = Frame::<u128>::new($class.size(), runs);
                let $position_of = move |game: &Game, _| Stacks::new(game, &frame);
                $search
            }
            Form::SmallBoards => {
                let $position_of = |game: &Game, _| SmallBoards::new(game);
                $search
            }
            Form::RefereedForTwo => {
                let $position_of = |game: &Game, cells| Refereed::<1>::new(game, cells);
                $search
            }
            Form::Refereed => {
                let $position_of = |game: &Game, cells| Refereed::<4>::new(game, cells);
                $search
            }
        }
    }};
}
pub(super) use with_position;
