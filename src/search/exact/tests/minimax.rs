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
        cells: game.legal_moves(),
        seen: FxHashMap::default(),
    };
    let evaluate = |(index, cell)| (cell, minimax.evaluate(index, [0, 0]));
    game.legal_moves()
        .into_iter()
        .enumerate()
        .map(evaluate)
        .collect()
}

struct Minimax {
    game: Game,
    cells: Vec<Cell>,
    /// The best move's evaluation, by which of `cells` each seat has taken.
    seen: FxHashMap<[u32; 2], Evaluation>,
}

impl Minimax {
    fn evaluate(&mut self, index: usize, mut taken: [u32; 2]) -> Evaluation {
        taken[self.game.current_seat()] |= 1 << index;
        let (winner, later) = if self.game.play(self.cells[index]).unwrap() == Status::Ongoing {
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
        if let Some(&best) = self.seen.get(&taken) {
            return best;
        }
        let seat = self.game.current_seat();
        let free = (0..self.cells.len()).filter(|index| (taken[0] | taken[1]) >> index & 1 == 0);
        let evaluations = free.map(|index| self.evaluate(index, taken));
        let best = evaluations.max_by_key(|&e| merit(e, seat)).unwrap();
        self.seen.insert(taken, best);
        best
    }
}

/// What `count_games` should return.
pub fn play_every_game(game: &Game) -> Tally {
    let mut tally = Tally::new(game.players().len());
    play_on(&mut game.clone(), &game.legal_moves(), &mut tally);
    tally
}

fn play_on(game: &mut Game, cells: &[Cell], tally: &mut Tally) {
    if game.status() != Status::Ongoing {
        return tally.record(game.winner(), 1);
    }
    for &cell in cells {
        if game.board().get_piece(cell).is_none() {
            game.play(cell).unwrap();
            play_on(game, cells, tally);
            game.undo().unwrap();
        }
    }
}
