//! Games to test on.

use std::sync::Arc;

use fastrand::Rng;

use crate::{
    AnyWinStrategy, Board, Cell, Game, LineWinStrategy, Move, PatternWinStrategy, Player, Result,
    Size, Status, WinStrategy,
};

pub type Rule = Arc<dyn WinStrategy>;

/// A user-written rule.
pub struct Custom<F>(pub F);

impl<F: Fn(&Board, Move) -> Result<bool> + Send + Sync> WinStrategy for Custom<F> {
    fn check_win(&self, board: &Board, last: Move) -> Result<bool> {
        self.0(board, last)
    }
}

/// The same rule, but keeping its shapes to itself as a user's does.
pub fn disguised(rule: Rule) -> Rule {
    Arc::new(Custom(move |board: &Board, last| {
        rule.check_win(board, last)
    }))
}

pub fn in_a_row(k: usize) -> Rule {
    Arc::new(LineWinStrategy::standard(Some(k)).unwrap())
}

pub fn patterns(patterns: Vec<Vec<Cell>>) -> Rule {
    Arc::new(PatternWinStrategy::new(patterns).unwrap())
}

pub fn new_game(rows: usize, cols: usize, players: usize, rule: Rule) -> Game {
    let board = Board::new(Size::new(rows, cols).unwrap());
    Game::new(board, Player::defaults(players).unwrap(), rule).unwrap()
}

pub fn after(mut game: Game, moves: &[(usize, usize)]) -> Game {
    for &(row, col) in moves {
        game.play(Cell::new(row, col)).unwrap();
    }
    game
}

/// Lines in some directions, patterns, or a union of those.
pub fn random_rule(rng: &mut Rng, size: Size) -> Rule {
    let k = Some([2, 3, 3, 3, 4, 4, 4, 5][rng.usize(..8)]);
    let line = |rule: Result<LineWinStrategy>| -> Rule { Arc::new(rule.unwrap()) };
    match rng.u8(..12) {
        0 => line(LineWinStrategy::rows(k)),
        1 => line(LineWinStrategy::columns(k)),
        2 => line(LineWinStrategy::rows_and_columns(k)),
        3 => line(LineWinStrategy::diagonals(k)),
        4 | 5 => {
            let pattern = |_| {
                (0..rng.usize(3..=5))
                    .map(|_| size.cell(rng.usize(..size.area())))
                    .collect()
            };
            patterns((0..size.area()).map(pattern).collect())
        }
        6 | 7 => {
            let rules = vec![random_rule(rng, size), random_rule(rng, size)];
            Arc::new(AnyWinStrategy::new(rules).unwrap())
        }
        _ => line(LineWinStrategy::standard(k)),
    }
}

/// An unfinished game with at most `empty` cells left, and its rule.
pub fn random_game(rng: &mut Rng, players: usize, empty: usize) -> (Game, Rule) {
    loop {
        let size = Size::new(rng.usize(1..=6), rng.usize(2..=6)).unwrap();
        let rule = random_rule(rng, size);
        let players = Player::defaults(players).unwrap();
        let Ok(mut game) = Game::new(Board::new(size), players, rule.clone()) else {
            continue;
        };
        for _ in empty..size.area() {
            let mut moves = game.legal_moves();
            rng.shuffle(&mut moves);
            // Random positions are mostly won in a move or two; quiet ones test far more.
            let quiet = moves.iter().copied().find(|&cell| is_quiet(&game, cell));
            if let Some(cell) = quiet.or(moves.first().copied()) {
                game.play(cell).unwrap();
            }
        }
        if game.status() == Status::Ongoing {
            return (game, rule);
        }
    }
}

/// Whether the game goes on after `cell`, whatever the next player does.
fn is_quiet(game: &Game, cell: Cell) -> bool {
    let mut game = game.clone();
    let goes_on = |game: &mut Game, cell| game.play(cell).unwrap() == Status::Ongoing;
    goes_on(&mut game, cell)
        && (game.legal_moves().into_iter()).all(|reply| goes_on(&mut game.clone(), reply))
}

/// The same position under another rule.
pub fn under(game: &Game, rule: Rule) -> Game {
    let size = game.board().size();
    let moves: Vec<_> = game.history().map(|m| (m.cell.row, m.cell.col)).collect();
    after(
        new_game(size.rows(), size.cols(), game.players().len(), rule),
        &moves,
    )
}
