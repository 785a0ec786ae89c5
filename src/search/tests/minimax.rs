//! The reference: every move of every position, played through `Game`, with no pruning at all.

use rustc_hash::FxHashMap;

use crate::search::{Evaluation, Tally};
use crate::{Cell, Game, Status};

/// Higher is better for `seat`.
pub fn merit(evaluation: Evaluation, seat: usize) -> isize {
    let haste = 1_000 - evaluation.plies.unwrap_or(0) as isize;
    match evaluation.winner {
        Some(winner) if winner == seat => haste,
        Some(_) => -haste,
        None => 0,
    }
}

/// What `analyze` should return.
pub fn evaluate_moves(game: &Game) -> Vec<(Cell, Evaluation)> {
    let mut minimax = Minimax {
        game: game.clone(),
        cells: game.board().empty_cells().collect(),
        seen: FxHashMap::default(),
    };
    let evaluate = |cell| (cell, minimax.evaluate(cell, [0, 0]));
    game.legal_moves()
        .unwrap()
        .into_iter()
        .map(evaluate)
        .collect()
}

struct Minimax {
    game: Game,
    cells: Vec<Cell>,
    /// The best move's evaluation, by which of `cells` each seat has taken, and the legal moves.
    seen: FxHashMap<([u32; 2], Vec<Cell>), Evaluation>,
}

impl Minimax {
    fn evaluate(&mut self, cell: Cell, mut taken: [u32; 2]) -> Evaluation {
        taken[self.game.current_seat()] |= 1 << self.cells.binary_search(&cell).unwrap();
        let (winner, later) = if self.game.make_move(cell).unwrap() == Status::Ongoing {
            let reply = self.best(taken);
            (reply.winner, reply.plies)
        } else {
            (self.game.winner(), self.game.winner().map(|_| 0))
        };
        self.game.undo().unwrap();
        let plies = later.map(|plies| plies + 1);
        Evaluation { winner, plies }
    }

    fn best(&mut self, taken: [u32; 2]) -> Evaluation {
        let is_legal = |&cell: &Cell| self.game.rules().allows(&self.game.turn(), cell).unwrap();
        let key = (
            taken,
            self.cells
                .iter()
                .copied()
                .filter(is_legal)
                .collect::<Vec<_>>(),
        );
        if let Some(&best) = self.seen.get(&key) {
            return best;
        }
        let seat = self.game.current_seat();
        let evaluations = key.1.iter().map(|&cell| self.evaluate(cell, taken));
        let best = evaluations.max_by_key(|&e| merit(e, seat)).unwrap();
        self.seen.insert(key, best);
        best
    }
}

/// What `count_games` should return.
pub fn play_every_game(game: &Game) -> Tally {
    let mut tally = Tally::new(game.players().len());
    play_on(
        &mut game.clone(),
        &game.board().empty_cells().collect::<Vec<_>>(),
        &mut tally,
    );
    tally
}

fn play_on(game: &mut Game, cells: &[Cell], tally: &mut Tally) {
    if game.status() != Status::Ongoing {
        return tally.record(game.winner(), 1);
    }
    for &cell in cells {
        if game.make_move(cell).is_ok() {
            play_on(game, cells, tally);
            game.undo().unwrap();
        }
    }
}
