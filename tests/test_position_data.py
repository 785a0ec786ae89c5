"""Keys, actions, arrays and symmetries, against the models and against brute force."""

import json
import os
import random
import subprocess
import sys
from itertools import permutations, product

import numpy as np
import pytest

from games import ALL_GAMES, Falling, SetRule, numbered, played, random_rule
from noughts import (
    Board,
    CellOccupiedError,
    ColumnWinStrategy,
    CubeWinStrategy,
    ForbiddenMoveError,
    Game,
    GameOverError,
    GravityPlacement,
    IllegalMoveError,
    OutOfBoundsError,
    PatternWinStrategy,
    Piece,
    PlacementStrategy,
    Player,
    RowWinStrategy,
    StandardWinStrategy,
    Status,
    TicTacToe,
    UltimateWinStrategy,
    WinStrategy,
)
from oracles import COLUMN, windows

every_game = pytest.mark.parametrize("name", ALL_GAMES)


def random_positions(game, rng):
    """The game itself, after each move of a random game, with the moves so far."""
    moves = []
    yield moves
    while not game.is_over:
        moves.append(rng.choice(game.legal_moves()))
        game.move(*moves[-1])
        yield moves


def description(game):
    return str(game.board), game.current_player.piece, tuple(game.legal_moves())


def reachable(game, depth):
    """One game for each position within `depth` moves, and one more for each other way in."""
    level = [game]
    for _ in range(depth + 1):
        yield from level
        distinct = {(description(each), each.history[-1:]): each for each in level}.values()
        level = [played(each.copy(), cell) for each in distinct for cell in each.legal_moves()]


def assert_same_classes(pairs):
    firsts, seconds = zip(*pairs, strict=True)
    assert len(set(firsts)) == len(set(seconds)) == len(set(pairs))


class Beside(PlacementStrategy):
    def allows(self, board, move, last):
        return last is None or max(abs(move.row - last.row), abs(move.col - last.col)) == 1


class CentreThird(WinStrategy):
    """It depends on the order of play, so one board can be both finished and unfinished."""

    def check_win(self, board, move):
        return move[:2] == (1, 1) and sum(row.count(None) for row in board.to_list()) == 6


@every_game
def test_actions_and_arrays_agree_with_the_model(name):
    game, model = ALL_GAMES[name]()
    rows, cols, players = model.rows, model.cols, model.players
    drops = isinstance(game.placement, GravityPlacement)
    assert game.action_count == (cols if drops else rows * cols)
    twin = game.copy()
    for moves in random_positions(game, random.Random(name)):
        if moves:
            assert twin.step(twin.action_of(*moves[-1])) is game.status
            assert twin == game
        legal = {c if drops else r * cols + c: (r, c) for r, c in model.legal(moves)}
        assert game.legal_actions() == sorted(legal)
        assert {action: game.cell_of(action) for action in legal} == legal
        numbers, planes = np.zeros((rows, cols)), np.zeros((rows, cols, players))
        for cell, seat in model.owners(moves).items():
            numbers[cell] = seat + 1
            planes[cell][(seat - len(moves)) % players] = 1
        mask = [action in legal for action in range(game.action_count)]
        got = game.to_array(), game.observation(), game.action_mask()
        for array, expected in zip(got, (numbers, planes, mask), strict=True):
            assert array.dtype == np.int8
            assert np.array_equal(array, expected)
    assert Board.from_array(game.to_array(), [each.piece for each in game.players]) == game.board


def test_arrays_belong_to_whoever_asked():
    game = numbered(1)
    arrays = [game.to_array(), game.observation(), game.action_mask()]
    before = [array.copy() for array in arrays]
    game.step(4)
    game.observation()[:] = 7
    assert all(map(np.array_equal, arrays, before))
    assert game.observation().max() == 1


def test_planes_go_by_seat_in_a_game_that_starts_from_a_board():
    game = Game(Board.parse("X../.O./..O"), [Player("a", "O"), Player("b", "X")])
    assert game.to_array().tolist() == [[2, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert game.observation()[:, :, 0].tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert game.key == numbered(5, 1, 9).key


@pytest.mark.parametrize(
    ("game", "depth"),
    [
        (Game(), 5),
        (Game((2, 3), 3, k=2), 6),
        (Game((3, 3), placement=GravityPlacement()), 9),
        (Game(3, placement=Beside()), 5),
        (Game(3, strategy=CentreThird()), 4),
    ],
    ids=["classic", "three players", "gravity", "user's placement", "user's rule"],
)
def test_keys_are_equal_exactly_when_positions_are(game, depth):
    games = list(reachable(game, depth))
    assert_same_classes([(each.key, description(each)) for each in games])
    assert len({each.key for each in games}) < len(games)


def test_the_known_numbers_of_classic_positions():
    games, level = {}, [Game()]
    while level:
        games |= {each.key: each for each in level}
        after = (played(each.copy(), cell) for each in level for cell in each.legal_moves())
        level = list({each.key: each for each in after}.values())
    assert len(games) == 5478
    assert len({each.canonical_key for each in games.values()}) == 765


def test_the_key_of_ultimate_holds_the_forced_board():
    # Each move sends the next player to where the next one lies, round a ring.
    ring = [(0, 1), (0, 5), (1, 6), (3, 0)]
    one, other = (played(Game.variant("ultimate"), *ring[n:], *ring[:n]) for n in (0, 2))
    assert one.board == other.board
    assert one.key != other.key
    assert one.canonical_key != other.canonical_key
    assert one.key == played(Game.variant("ultimate"), *ring).key
    assert one.key != Game(one.board, 2, one.strategy, placement=one.placement).key


def test_keys_tell_sizes_apart_and_are_the_same_in_every_process():
    assert len({Game(size, k=2).key for size in [(2, 3), (3, 2), (1, 6), (1, 7)]}) == 4
    code = "import noughts; g = noughts.Game(); g.step(5); print(g.key, g.canonical_key)"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == f"{numbered(6).key} {numbered(6).canonical_key}"


def turns_and_reflections(rows, cols, layers=1):
    """Every one of a box whose layers lie side by side, as the list of cells to read."""
    box = np.arange(rows * cols).reshape(rows, layers, cols // layers)
    flips = [[axis for axis in range(3) if bits[axis]] for bits in product((0, 1), repeat=3)]
    images = (np.flip(box.transpose(axes), f) for axes in permutations(range(3)) for f in flips)
    return {tuple(image.ravel().tolist()) for image in images if image.shape == box.shape}


COUNTS = {"connect-four": 2, "qubic": 48, "qubic on pegs": 8, "gravity in Python": 1}


@every_game
def test_a_game_and_its_images_go_alike(name):
    game, model = ALL_GAMES[name]()
    symmetries, size = game.symmetries(), model.rows * model.cols
    usual = 2 if "gravity" in model.options else 8 if model.rows == model.cols else 4
    assert len({tuple(each.cells) for each in symmetries}) == len(symmetries)
    assert len(symmetries) == COUNTS.get(name, usual)
    assert symmetries[0] == (list(range(size)), list(range(game.action_count)))
    images = [game.copy() for _ in symmetries]
    for moves in random_positions(game, random.Random(name)):
        for image, (cells, actions) in zip(images, symmetries, strict=True):
            if moves:
                image.step(actions.index(game.action_of(*moves[-1])))
            assert np.array_equal(image.to_array().ravel(), game.to_array().ravel()[cells])
            assert np.array_equal(image.action_mask(), game.action_mask()[actions])
            assert (image.status, image.winner) == (game.status, game.winner)
        assert len({image.canonical_key for image in images}) == 1
        assert game.canonical_key in {image.key for image in images}


@pytest.mark.parametrize("seed", range(150))
def test_symmetries_are_all_that_keep_the_winning_sets(seed):
    rng = random.Random(seed)
    rows, cols = rng.choice([(2, 2), (3, 3), (3, 3), (4, 4), (2, 3), (3, 4)])
    rule, sets = random_rule(rng, rows, cols, rng.choice([None, "union"]))
    sets = [{row * cols + col for row, col in cells} for cells in sets]
    expected = {
        cells
        for cells in turns_and_reflections(rows, cols)
        if all(any(line <= {cells[n] for n in each} for line in sets) for each in sets)
    }
    assert {tuple(each.cells) for each in Game((rows, cols), 2, rule).symmetries()} == expected


@pytest.mark.parametrize(
    ("size", "rule", "count"),
    [
        (3, RowWinStrategy(), 4),
        (3, RowWinStrategy() | ColumnWinStrategy(), 8),
        (3, RowWinStrategy() | PatternWinStrategy(windows(3, 3, 3, COLUMN)), 8),
        (4, RowWinStrategy(3) | ColumnWinStrategy(4), 4),
        (4, RowWinStrategy(3, exact=True) | ColumnWinStrategy(3), 4),
        (4, RowWinStrategy(3, exact=True) | ColumnWinStrategy(3, exact=True), 8),
        (4, RowWinStrategy(3, wrap=True) | ColumnWinStrategy(3), 4),
        (3, StandardWinStrategy() | SetRule([]), 1),
        (9, UltimateWinStrategy() | RowWinStrategy(), 4),
        (9, UltimateWinStrategy() | RowWinStrategy() | ColumnWinStrategy(), 8),
        ((3, 9), CubeWinStrategy(3) | ColumnWinStrategy(3), 48),
        ((3, 9), CubeWinStrategy(3) | ColumnWinStrategy(2), 16),
        ((3, 9), CubeWinStrategy(3) | RowWinStrategy(4, exact=True), 4),
        ((1, 5), StandardWinStrategy(3), 2),
        (1, CubeWinStrategy(1), 1),
    ],
)
def test_how_many_symmetries_a_rule_has(size, rule, count):
    assert len(Game(size, 2, rule).symmetries()) == count


def test_a_cube_has_its_turns_and_reflections():
    found = {tuple(each.cells) for each in Game.variant("qubic").symmetries()}
    assert found == turns_and_reflections(4, 16, layers=4)


@pytest.mark.parametrize(
    ("game", "depth", "layers"),
    [
        (Game((3, 4), 3, k=3), 3, 1),
        (Game.variant("ultimate"), 2, 1),
        (Game((3, 9), 2, CubeWinStrategy(3)), 2, 3),
    ],
    ids=["oblong", "ultimate", "cube"],
)
def test_canonical_keys_are_equal_exactly_for_images(game, depth, layers):
    turns = np.array(list(turns_and_reflections(game.board.rows, game.board.cols, layers)))

    def images(each):
        marks = each.to_array().ravel() - each.action_mask()
        return frozenset(image.tobytes() for image in marks[turns])

    assert_same_classes([(each.canonical_key, images(each)) for each in reachable(game, depth)])


def test_under_a_users_placement_the_canonical_key_is_the_key():
    game = played(Game(3, placement=Falling()), (2, 0))
    mirrored = played(Game(3, placement=Falling()), (2, 2))
    assert (game.canonical_key, mirrored.canonical_key) == (game.key, mirrored.key)


def test_a_bad_action_changes_nothing():
    game, column = numbered(1), played(Game((2, 3), placement=GravityPlacement()), (1, 0), (0, 0))
    for action in (9, -1, 10**30):
        for call in (game.step, game.cell_of):
            with pytest.raises(OutOfBoundsError, match=f"no action {action}: .* from 0 to 8"):
                call(action)
    with pytest.raises(TypeError, match="action must be an integer"):
        game.step(1.0)
    with pytest.raises(CellOccupiedError):
        game.step(np.int8(0))
    with pytest.raises(OutOfBoundsError):
        game.action_of(0, 3)
    for call in (column.step, column.cell_of):
        with pytest.raises(ForbiddenMoveError, match="column 0 is full"):
            call(0)
    with pytest.raises(GameOverError):
        numbered(1, 4, 2, 5, 3).step(8)
    assert (game, len(column.history)) == (numbered(1), 2)


def test_a_board_as_lists_and_arrays():
    board = Board.parse("X.🐈/.O.")
    assert (board[0, 0], board[0, 1]) == (Piece.X, None)
    assert board.to_list() == [["X", None, "🐈"], [None, "O", None]]
    assert np.asarray(board).tolist() == [["X", ".", "🐈"], [".", "O", "."]]
    assert Board.parse(board.to_list()) == Board.parse(np.array(board)) == board
    assert Board.from_array([[1, 0, 3], [0, 2, 0]], "XO🐈") == board
    with pytest.raises(OutOfBoundsError):
        board[2, 0]
    with pytest.raises(TypeError, match=r"board\[row, col\]"):
        board[0]
    with pytest.raises(TypeError, match="not iterable"):
        iter(board)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ([[[0, 3]]], ValueError, "up to 2 .* not 3"),
        ([[[0, -1]]], ValueError, "not -1"),
        ([np.zeros((2, 2))], TypeError, "must be an integer"),
        ([[0, 1, 2]], TypeError, "a row must be"),
        ([[[0, 1], [0]]], ValueError, "equally long"),
        ([[]], ValueError, "no cells"),
        ([np.zeros((1, 1001), int)], ValueError, "from 1 to 1000"),
        ([[[1]], "XX"], ValueError, "different symbols"),
        ([[[1]], ".X"], ValueError, "different symbols"),
    ],
)
def test_from_array_names_what_is_wrong(arguments, error, words):
    with pytest.raises(error, match=words):
        Board.from_array(*arguments)


def test_to_dict_is_plain_data():
    game = played(Game((1, 3), ["Ann", "Bo"], k=2), (0, 0), (0, 2))
    assert game.to_dict() == {
        "players": [{"name": "Ann", "piece": "X"}, {"name": "Bo", "piece": "O"}],
        "board": [["X", None, "O"]],
        "status": "ongoing",
        "winner": None,
        "to_move": "X",
        "legal_moves": [[0, 1]],
        "winning_cells": [],
        "history": [[0, 0, "X"], [0, 2, "O"]],
    }
    data = played(game, (0, 1)).to_dict()
    assert json.loads(json.dumps(data)) == data
    assert (data["status"], data["winner"], data["to_move"]) == ("won", "X", None)
    assert (data["legal_moves"], data["winning_cells"]) == ([], [[0, 0], [0, 1]])


def test_a_move_for_a_named_player_needs_their_turn():
    game = Game(3, ["Ann", "Bo"])
    ann, bo = game.players
    for early in (bo, "Bo"):
        with pytest.raises(IllegalMoveError, match=r"turn of Ann \(X\), not of Bo \(O\)"):
            game.move(0, 0, player=early)
    with pytest.raises(IllegalMoveError, match='nobody in this game is called "Cy"'):
        game.move(0, 0, player="Cy")
    with pytest.raises(IllegalMoveError, match="not in this game"):
        game.move(0, 0, player=Player("Ann", "O"))
    with pytest.raises(TypeError, match="a name or a Player"):
        game.move(0, 0, player=0)
    assert game.history == ()
    assert game.move(0, 0, player=ann) is game.move(1, 1, player="Bo") is Status.ONGOING
    with pytest.raises(GameOverError):
        numbered(1, 4, 2, 5, 3).move(2, 2, player="Player 1")


def test_numpy_is_optional():
    code = """if True:
        import sys, noughts
        game = noughts.Game()
        game.step(game.legal_actions()[0])
        game.key, game.canonical_key, game.symmetries(), game.to_dict(), game.board[0, 0]
        noughts.Board.from_array([[1, 2]])
        assert "numpy" not in sys.modules
        sys.modules["numpy"] = None
        for call in game.observation, game.action_mask, game.to_array, game.board.__array__:
            try:
                call()
            except ImportError as error:
                print(error)
    """
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.count("noughts[rl]") == 4


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "kind",
    [
        np.matrix,
        lambda rows: memoryview(np.array(rows)),
        lambda rows: memoryview(np.array(rows, ">i2", order="F")),
        lambda rows: memoryview(bytes(np.array(rows, "u1"))).cast("B", (2, 3)),
        lambda rows: [memoryview(bytes(row)) for row in rows],
    ],
)
def test_every_kind_of_array_is_read_by_its_rows(kind):
    assert Board.from_array(kind([[1, 0, 2], [0, 1, 1]])) == Board.parse("X.O/.XX")
    assert TicTacToe(2).move_many(kind([[0, 0, 1], [0, 1, 1]])) == [0, 1]


@pytest.mark.parametrize(
    ("array", "error"),
    [
        (memoryview(np.zeros((2, 2, 2), int)), TypeError),
        (memoryview(np.zeros((2, 2))), TypeError),
        (memoryview(np.array(1)), TypeError),
        (memoryview(np.zeros((0, 2), int)), ValueError),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), TypeError),
    ],
)
def test_an_array_that_is_no_board_is_refused(array, error):
    with pytest.raises(error):
        Board.from_array(array)
