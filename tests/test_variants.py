"""Known values of the variants, and what their rules refuse."""

import itertools
import warnings

import pytest

from games import Falling, Steady, played, state
from noughts import (
    VARIANTS,
    AiPlayer,
    Board,
    CellOccupiedError,
    CubeWinStrategy,
    ForbiddenMoveError,
    Game,
    GameOverError,
    GravityPlacement,
    IllegalMoveError,
    Move,
    OutOfBoundsError,
    PatternWinStrategy,
    Piece,
    RowWinStrategy,
    StandardWinStrategy,
    Status,
    UltimatePlacement,
    UltimateWinStrategy,
    analyze,
    count_games,
    simulate,
    solve,
)
from noughts._variants import build_game
from oracles import cube_lines

GRAVITY = {"placement": GravityPlacement()}


def dropped(columns, game=None):
    game = game or Game.variant("connect-four")
    for column in columns:
        game.drop(int(column) - 1)
    return game


@pytest.mark.parametrize(
    ("game", "winner", "counts"),
    [
        (Game(misere=True), None, (77_904, 131_184, 46_080)),
        (Game(strategy=StandardWinStrategy(wrap=True)), 0, (103_248, 101_088, 0)),
        (Game(**GRAVITY), None, (616, 386, 308)),
        (Game(placement=Falling()), None, (616, 386, 308)),
        (Game((3, 4), **GRAVITY), 0, (68_976, 49_088, 15_592)),
        (Game((3, 4), misere=True, **GRAVITY), 1, (49_088, 68_976, 15_592)),
        (Game((3, 4), 2, StandardWinStrategy(exact=True)), 0, (77_574_528, 59_122_368, 20_217_600)),
        (Game(4, **GRAVITY), None, (8_768_620, 8_543_744, 30_670_176)),
    ],
)
def test_results_and_counts_from_a_separate_brute_force(game, winner, counts):
    assert solve(game).winner is (None if winner is None else game.players[winner])
    assert count_games(game) == (counts[:2], counts[2])


def test_openings_that_lose():
    def losing(game):
        return [cell for cell, (winner, _) in analyze(game).items() if winner is game.players[1]]

    assert losing(Game.variant("misere")) == [c for c in Game().legal_moves() if c != (1, 1)]
    assert losing(Game((3, 4), 2, StandardWinStrategy(exact=True))) == [(1, 0), (1, 3)]


def test_connect_four_has_its_known_numbers_of_positions():
    level, counts = [Game.variant("connect-four")], []
    for _ in range(7):
        after = (played(game.copy(), cell) for game in level for cell in game.legal_moves())
        level = list({str(game.board): game for game in after}.values())
        counts.append(len(level))
    assert counts == [7, 49, 238, 1_120, 4_263, 16_422, 54_859]


def test_ultimate_has_its_known_numbers_of_move_sequences():
    game, counts = Game.variant("ultimate"), [0] * 5

    def walk(depth):
        counts[depth] += len(moves := game.legal_moves())
        for cell in moves if depth < 4 else ():
            game.move(*cell)
            walk(depth + 1)
            game.undo()

    walk(0)
    assert counts == [81, 720, 6_336, 55_080, 473_256]


def test_a_win_on_the_last_cell_of_connect_four_is_no_draw():
    game = dropped("211131416572345677654327654322345677654321")
    assert (game.board.is_full(), game.winner) == (True, game.players[1])


def test_sent_to_a_won_board_a_player_may_go_to_any_open_one():
    game = played(Game.variant("ultimate"), (0, 1), (0, 3), (0, 2), (0, 6), (0, 0))
    assert len(game.legal_moves()) == 72 - 2
    with pytest.raises(ForbiddenMoveError, match="small board is won"):
        game.move(1, 1)
    with pytest.raises(ForbiddenMoveError, match=r"from \(3, 3\) to \(5, 5\)"):
        played(game, (4, 4), (8, 8))


def test_exactly_five():
    game = Game.variant("gomoku-exact")
    for index, col in enumerate((2, 3, 4, 6, 7)):
        played(game, (7, col), (0, 2 * index))
    assert played(game.copy(), (7, 5)).status is Status.ONGOING
    for index, row in enumerate((5, 6, 8, 9)):
        played(game, (row, 5), (14, 2 * index))
    assert game.move(7, 5) is Status.WON
    assert game.winning_cells == tuple((row, 5) for row in range(5, 10))


@pytest.mark.parametrize(("n", "count"), [(2, 28), (3, 49), (4, 76)])
def test_a_cube_has_its_known_number_of_lines(n, count):
    def is_line(cells):
        board = Board((n, n * n))
        for cell in cells:
            board.place_piece(*cell, "X")
        return CubeWinStrategy(n).check_win(board, Move(*min(cells), Piece.X))

    assert sum(map(is_line, cube_lines(n))) == count


def test_the_first_player_wins_the_small_cube():
    game = Game((3, 9), strategy=CubeWinStrategy(3))
    assert solve(game).winner is game.players[0]


def test_a_whole_game_of_connect_four_against_the_hard_computer():
    hard, easy = AiPlayer("Ada", "X", time_limit=0.05), AiPlayer("Bo", "O", level="easy", seed=1)
    game = Game.variant("connect-four", [hard, easy])
    assert game.play() is not Status.ONGOING
    assert Game.from_json(game.to_json()) == game


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda game: game.move(0, 1), ForbiddenMoveError, r"play \(5, 1\)"),
        (lambda game: game.move(5, 0), CellOccupiedError, "taken"),
        (lambda game: game.drop(0), ForbiddenMoveError, "column 0 is full"),
        (lambda game: game.drop(7), OutOfBoundsError, "columns from 0 to 6"),
        (lambda game: game.drop(-1), OutOfBoundsError, "columns from 0 to 6"),
        (lambda game: game.drop("1"), TypeError, "col must be an integer"),
    ],
)
def test_a_refused_move_changes_nothing(action, error, message):
    game = dropped("111111")
    with pytest.raises(error, match=message):
        action(game)
    assert state(game) == state(dropped("111111"))


def test_where_nothing_can_be_dropped():
    with pytest.raises(GameOverError):
        dropped("12121212")
    for game in Game(), Game(placement=Falling()):
        with pytest.raises(IllegalMoveError, match="only a game with GravityPlacement") as caught:
            game.drop(0)
        assert caught.type is IllegalMoveError


def test_under_gravity_exactly_the_positions_that_play_reaches_are_accepted():
    game, reached, accepted = Game(**GRAVITY), {}, {}

    def walk():
        reached[str(game.board)] = game.winner
        for cell in game.legal_moves():
            game.move(*cell)
            walk()
            game.undo()

    walk()
    for cells in itertools.product("XO.", repeat=9):
        board = Board.parse([cells[:3], cells[3:6], cells[6:]])
        try:
            accepted[str(board)] = Game(board, **GRAVITY).winner
        except ValueError:
            continue
    assert accepted == reached


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Game(Board.parse(".../.X./..."), **GRAVITY), ValueError, r"\(1, 1\) is floating"),
        (lambda: Game(Board.parse(".../X../O.."), **GRAVITY), ValueError, "cannot stack"),
        (lambda: Game(Board.parse("XXX/OO./O.."), misere=True), ValueError, "after X had lost"),
        (lambda: Game(4, 3, misere=True), ValueError, "2 players, not 3"),
        (lambda: Game.variant("misere", 3), ValueError, "2 players, not 3"),
        (lambda: Game(misere="no"), TypeError, "misere must be True or False"),
        (lambda: Game(8, placement=UltimatePlacement()), ValueError, "9x9 .* not 8x8"),
        (lambda: Game(8, strategy=UltimateWinStrategy()), ValueError, "9x9 .* not 8x8"),
        (lambda: Game(4, strategy=CubeWinStrategy(4)), ValueError, "4x16"),
        (lambda: CubeWinStrategy(32), ValueError, "from 1 to 31"),
        (lambda: Game.variant("chess"), ValueError, ", ".join(VARIANTS)),
        (lambda: Game.variant([]), TypeError, "a str"),
        (lambda: Game(placement=GravityPlacement), TypeError, r"write GravityPlacement\(\)"),
        (lambda: Game(placement=RowWinStrategy()), TypeError, "PlacementStrategy"),
        (lambda: RowWinStrategy(exact="no"), TypeError, "exact must be True or False"),
        (lambda: Game(3, 2, RowWinStrategy(4, wrap=True)), ValueError, "at most 3"),
        (lambda: build_game(variant="ultimate", gravity=True), ValueError, "with gravity"),
        (lambda: build_game(variant="ultimate", k=4), ValueError, "with k"),
        (lambda: build_game(variant="qubic", wrap=True), ValueError, "with wrap"),
        (lambda: build_game(variant="qubic", board=3, k=4), ValueError, "its side, 3"),
    ],
)
def test_rules_that_make_no_sense(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_small_board_cannot_have_two_winners():
    board = Board.parse(["XXX......", "OOO......", *["........."] * 7])
    with pytest.raises(ValueError, match="both X and O have won the small board"):
        Game(board, strategy=UltimateWinStrategy(), placement=UltimatePlacement())


def test_variants_are_what_their_arguments_make():
    assert (
        Game.variant(" Connect_Four")
        == Game.variant("connect four")
        == Game((6, 7), k=4, **GRAVITY)
    )
    assert (Game.variant("classic"), Game.variant("Misère")) == (Game(), Game(misere=True))
    assert Game.variant("gomoku", ["Ada", "Bo"]) == Game(15, ["Ada", "Bo"], k=5)
    assert dropped("4") != Game.variant("connect-four")
    assert build_game(variant="connect-four", board=5, k=3) == Game(5, k=3, **GRAVITY)
    assert build_game(variant="qubic", k=3) == Game((3, 9), strategy=CubeWinStrategy(3))


def test_rows_that_were_run_together_draw_a_warning():
    with pytest.warns(UserWarning, match=r'1x9.*3x3.*"\.\.\./\.X\./\.\.\."'):
        game = Game(Board.parse("....X...."))
    assert game.winner.piece == "X"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert not Game(Board.parse("....X...."), k=3).is_over


class Same(StandardWinStrategy):
    pass


def test_a_subclass_that_overrides_nothing_is_as_good_as_its_base():
    class Corners(PatternWinStrategy):
        def __init__(self):
            super().__init__([[(0, 0), (2, 2)]])

    class Heavy(GravityPlacement):
        pass

    assert played(Game(strategy=Corners()), (0, 0), (1, 1), (2, 2)).winning_cells == (
        (0, 0),
        (2, 2),
    )
    assert len(dropped("1212121", Game((6, 7), 2, Same(4), placement=Heavy())).winning_cells) == 4
    # The general search could not finish this.
    assert solve(Game(7, strategy=Same(5))).winner is None
    game = played(Game(15, strategy=Same(5)), (7, 6), (8, 8), (7, 7), (6, 5), (7, 8))
    for seed in range(4):
        assert Steady(seconds=0.02, seed=seed).choose_move(game) in [(7, 5), (7, 9)]


def test_a_game_follows_the_k_of_a_subclass():
    game = played(Game(strategy=Same()), (0, 0), (2, 2))
    game.strategy.k = 2
    assert simulate(game, 100, seed=1).draws == 0
    assert game.move(0, 1) is Status.WON
