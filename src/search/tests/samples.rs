//! Games to test on.

use std::sync::Arc;

use fastrand::Rng;

use crate::{
    AnyWinStrategy, Board, Cell, Game, GravityPlacement, LineWinStrategy, Move, PatternWinStrategy,
    PlacementStrategy, Player, Result, Rules, Size, Status, Turn, UltimatePlacement,
    UltimateWinStrategy, WinStrategy,
};

pub type Rule = Arc<dyn WinStrategy>;

/// A user-written rule.
pub struct Custom<F>(pub F);

impl<F: Fn(&Board, Move) -> Result<bool> + Send + Sync + 'static> WinStrategy for Custom<F> {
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

pub fn game_under(size: Size, players: usize, rules: Rules) -> Result<Game> {
    Game::new(Board::new(size), Player::defaults(players)?, rules)
}

pub fn plain(strategy: Rule) -> Rules {
    let (placement, misere) = (None, false);
    Rules {
        placement,
        strategy,
        misere,
    }
}

pub fn new_game(rows: usize, cols: usize, players: usize, rule: Rule) -> Game {
    game_under(Size::new(rows, cols).unwrap(), players, plain(rule)).unwrap()
}

/// k in a row under gravity.
pub fn connect(rows: usize, cols: usize, k: usize) -> Game {
    let rules = Rules {
        placement: Some(Arc::new(GravityPlacement)),
        ..plain(in_a_row(k))
    };
    game_under(Size::new(rows, cols).unwrap(), 2, rules).unwrap()
}

pub fn ultimate(misere: bool) -> Game {
    let rules = Rules {
        placement: Some(Arc::new(UltimatePlacement)),
        strategy: Arc::new(UltimateWinStrategy),
        misere,
    };
    game_under(Size::square(9), 2, rules).unwrap()
}

/// A user-written placement that looks at the last move, and may leave no move at all.
struct NearTheLast;

impl PlacementStrategy for NearTheLast {
    fn allows(&self, turn: &Turn, cell: Cell) -> Result<bool> {
        Ok(turn.last_cell.is_none_or(|last| last.distance(cell) <= 2))
    }
}

pub fn after(mut game: Game, moves: &[(usize, usize)]) -> Game {
    for &(row, col) in moves {
        game.make_move(Cell::new(row, col)).unwrap();
    }
    game
}

/// k in a row in some directions, now and then exactly or round the edges.
pub fn random_line_rule(rng: &mut Rng) -> Rule {
    let k = Some([2, 3, 3, 3, 4, 4, 4, 5][rng.usize(..8)]);
    let rule = match rng.u8(..8) {
        0 => LineWinStrategy::rows(k),
        1 => LineWinStrategy::columns(k),
        2 => LineWinStrategy::rows_and_columns(k),
        3 => LineWinStrategy::diagonals(k),
        _ => LineWinStrategy::standard(k),
    };
    Arc::new(
        rule.unwrap()
            .exact(rng.u8(..8) == 0)
            .wrapping(rng.u8(..5) == 0),
    )
}

/// Lines, patterns, or a union of those.
pub fn random_rule(rng: &mut Rng, size: Size) -> Rule {
    match rng.u8(..6) {
        0 => {
            let pattern = |_| {
                (0..rng.usize(3..=5))
                    .map(|_| size.cell(rng.usize(..size.area())))
                    .collect()
            };
            patterns((0..size.area()).map(pattern).collect())
        }
        1 => {
            let rules = vec![random_rule(rng, size), random_rule(rng, size)];
            Arc::new(AnyWinStrategy::new(rules).unwrap())
        }
        _ => random_line_rule(rng),
    }
}

/// An unfinished game under plain rules with at most `empty` cells left, and its rule.
pub fn random_game(rng: &mut Rng, players: usize, empty: usize) -> (Game, Rule) {
    random_game_with(rng, players, empty, plain)
}

/// The same, under a placement, misère or both.
pub fn random_variant(rng: &mut Rng, players: usize, empty: usize) -> (Game, Rule) {
    let placement: Option<Arc<dyn PlacementStrategy>> = match rng.u8(..4) {
        0 => None,
        1 => Some(Arc::new(NearTheLast)),
        _ => Some(Arc::new(GravityPlacement)),
    };
    let misere = players == 2 && (placement.is_none() || rng.bool());
    let rules = |strategy| Rules {
        placement: placement.clone(),
        strategy,
        misere,
    };
    random_game_with(rng, players, empty, rules)
}

fn random_game_with(
    rng: &mut Rng,
    players: usize,
    empty: usize,
    rules: impl Fn(Rule) -> Rules,
) -> (Game, Rule) {
    loop {
        let size = Size::new(rng.usize(1..=6), rng.usize(2..=6)).unwrap();
        let rule = random_rule(rng, size);
        let Ok(game) = game_under(size, players, rules(rule.clone())) else {
            continue;
        };
        let game = play_quietly(game, empty, rng);
        if game.status() == Status::Ongoing {
            return (game, rule);
        }
    }
}

/// Plays at random until `empty` cells are left, or the game is over.
pub fn play_quietly(mut game: Game, empty: usize, rng: &mut Rng) -> Game {
    for _ in empty..game.board().unfilled() {
        let mut moves = game.legal_moves().unwrap();
        rng.shuffle(&mut moves);
        // Random positions are mostly won in a move or two; quiet ones test far more.
        let quiet = moves.iter().copied().find(|&cell| is_quiet(&game, cell));
        if let Some(cell) = quiet.or(moves.first().copied()) {
            game.make_move(cell).unwrap();
        }
    }
    game
}

/// Whether the game goes on after `cell`, whatever the next player does.
fn is_quiet(game: &Game, cell: Cell) -> bool {
    let mut game = game.clone();
    let goes_on = |game: &mut Game, cell| game.make_move(cell).unwrap() == Status::Ongoing;
    goes_on(&mut game, cell)
        && (game.legal_moves().unwrap().into_iter()).all(|reply| goes_on(&mut game.clone(), reply))
}

/// The same position under another rule.
pub fn under(game: &Game, rule: Rule) -> Game {
    let size = game.board().size();
    let moves: Vec<_> = game.history().map(|m| (m.cell.row, m.cell.col)).collect();
    let rules = Rules {
        strategy: rule,
        ..game.rules().clone()
    };
    after(
        game_under(size, game.players().len(), rules).unwrap(),
        &moves,
    )
}
