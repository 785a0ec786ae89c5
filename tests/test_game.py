import functools
import itertools
import operator
import random
import signal
from collections import Counter

import numpy as np
import pytest

from games import RULE_KINDS, SetRule, numbered, played, random_rule, state
from noughts import (
    Board,
    CellOccupiedError,
    ColumnWinStrategy,
    DiagonalWinStrategy,
    Game,
    GameOverError,
    IllegalMoveError,
    Move,
    OutOfBoundsError,
    PatternWinStrategy,
    Piece,
    Player,
    RowWinStrategy,
    StandardWinStrategy,
    Status,
)
from oracles import filled_sets, windows


def test_a_win_on_the_last_cell_is_no_draw():
    game = numbered(1, 2, 3, 4, 5, 7, 8, 6, 9)
    assert (game.status, game.winner.piece) == (Status.WON, Piece.X)


@pytest.mark.parametrize("numbers", [(1, 2, 4, 3, 6), (3, 1, 5, 2, 6)])
def test_misprinted_lines_do_not_win(numbers):
    assert numbered(*numbers).status is Status.ONGOING


def test_an_empty_row_is_no_line():
    game = played(Game(), (2, 0), (1, 0), (2, 1), (1, 1))
    assert game.move(2, 2) is Status.WON
    assert game.winning_cells == ((2, 0), (2, 1), (2, 2))


def test_gaps_and_row_ends_break_a_run():
    assert not played(Game((4, 6), k=2), (1, 3), (3, 0), (1, 5)).is_over
    assert not played(Game((4, 6), k=3), (0, 4), (3, 0), (0, 5), (3, 2), (1, 0)).is_over


def test_filling_a_gap_wins_with_the_whole_run():
    game = Game(15, k=5)
    for col in (2, 3, 4, 6, 7):
        played(game, (7, col), (0, 2 * col))
    assert game.move(7, 5) is Status.WON
    assert game.winning_cells == tuple((7, col) for col in range(2, 8))


@pytest.mark.parametrize(
    ("cell", "error"),
    [
        ((3, 5), CellOccupiedError),
        ((5, 3), OutOfBoundsError),
        ((-1, 0), OutOfBoundsError),
        ((0, 10**30), OutOfBoundsError),
        ((1.0, 1), TypeError),
        ((None, 1), TypeError),
    ],
)
def test_a_refused_move_changes_nothing(cell, error):
    game = played(Game((4, 6)), (np.int8(3), np.uint64(5)))
    before = state(game)
    with pytest.raises(error):
        game.move(*cell)
    assert state(game) == before
    assert game.current_player.piece == Piece.O


def test_undo_and_the_end_of_the_game():
    game = Game(3, ["Ada", "Bo"])
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
    played(game, (0, 0), (1, 0), (0, 1), (1, 1), (0, 2))
    assert game.legal_moves() == []
    with pytest.raises(GameOverError, match=r"Ada \(X\) won on move 5"):
        game.move(2, 2)
    assert game.undo() == Move(0, 2, Piece.X)
    assert (game.status, game.current_player.name) == (Status.ONGOING, "Ada")
    with pytest.raises(GameOverError, match="draw on move 9"):
        numbered(1, 2, 3, 5, 4, 6, 8, 7, 9).move(0, 0)


def test_walking_three_by_three_finds_every_game_and_position():
    game, endings, positions = Game(), Counter(), {}

    def walk(position):
        result = game.winner.piece.symbol if game.winner else game.status.value
        positions[position] = result
        endings[result] += 1
        piece = game.current_player.piece.symbol
        for row, col in game.legal_moves():
            game.move(row, col)
            walk(position[: 3 * row + col] + piece + position[3 * row + col + 1 :])
            game.undo()

    walk("." * 9)
    assert (endings["X"], endings["O"], endings["draw"]) == (131_184, 77_904, 46_080)
    assert Counter(positions.values()) == {"X": 626, "O": 316, "draw": 16, "ongoing": 5478 - 958}

    # The positions that play reaches are exactly those accepted as starting positions.
    accepted = {}
    for cells in map("".join, itertools.product("XO.", repeat=9)):
        try:
            start = Game(Board.parse([cells[:3], cells[3:6], cells[6:]]))
        except ValueError:
            continue
        accepted[cells] = start.winner.piece.symbol if start.winner else start.status.value
    assert accepted == positions


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("kind", RULE_KINDS)
def test_random_play_and_undo_agree_with_a_rescan(kind, players):
    rng, wins = random.Random(f"{kind}{players}"), 0
    for _ in range(25):
        rows, cols = rng.randint(1, 7), rng.randint(1, 7)
        rule, winning_sets = random_rule(rng, rows, cols, kind)
        game, owners = Game((rows, cols), players, rule), {}
        twin = Game((rows, cols), players, SetRule(winning_sets))
        for _ in range(80):
            if owners and (game.is_over or rng.random() < 0.2):
                assert game.undo()[:2] == twin.undo()[:2] == owners.popitem()[0]
            else:
                cell = rng.choice(game.legal_moves())
                owners[cell] = game.players[len(owners) % players].piece
                assert game.move(*cell) is twin.move(*cell) is game.status
            filled = filled_sets(owners, winning_sets)
            wins += bool(filled)
            unfinished = Status.DRAW if len(owners) == rows * cols else Status.ONGOING
            assert game.status is (Status.WON if filled else unfinished)
            assert game.winning_cells == tuple(sorted(set().union(*filled)))
            assert game.winner is (game.turn_order[-1] if filled else None)
            assert game.history == tuple((*cell, piece) for cell, piece in owners.items())
            turn = len(owners) % players
            assert game.turn_order == game.players[turn:] + game.players[:turn]
        resumed = Game(game.board, players, rule)
        assert (resumed.status, resumed.turn_order) == (game.status, game.turn_order)
        game.reset()
        assert state(game) == state(Game((rows, cols), players, rule))
    assert wins


def test_a_starting_position_is_copied_and_is_where_reset_returns():
    board = Board.parse("X../.../...")
    game = played(Game(board), (1, 1))
    board.place_piece(2, 2, "O")
    assert game.history == (Move(1, 1, Piece.O),)
    game.reset()
    assert game.board == Board.parse("X../.../...")
    with pytest.raises(IllegalMoveError):
        game.undo()


def test_one_move_may_make_two_lines():
    game = Game(Board.parse("XXX/OOX/OOX"))
    assert game.winning_cells == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2))


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("OOO/.../XXX", "two winners"),
        ("O../.../...", "X has 0, O has 1"),
        ("XX./.../...", "X has 2, O has 0"),
        ("XXX/OO./O..", "O moved after X had won"),
        ("X#./.../...", r"# on \(0, 1\) belongs to no player"),
        ("XXXXXX/....../OO.OO./O.....", "already won before the last move"),
    ],
)
@pytest.mark.parametrize("is_user_written", [False, True])
def test_unreachable_positions_say_why(position, why, is_user_written):
    board = Board.parse(position)
    rule = (
        SetRule(windows(board.rows, board.cols, 3)) if is_user_written else StandardWinStrategy(3)
    )
    with pytest.raises(ValueError, match=why):
        Game(board, strategy=rule)


def test_default_pieces_avoid_the_chosen_ones():
    def pieces(players):
        return "".join(player.piece.symbol for player in Game(20, players).players)

    assert pieces(16) == "XO*#ABCDEFGHIJKL"
    assert pieces(["Ada", Player("Bo", "X"), "Cy"]) == "OX*"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"players": 1}, ValueError, "from 2 to 16, not 1"),
        ({"players": -1}, ValueError, "not -1"),
        ({"players": ["A"] * 17}, ValueError, "from 2 to 16"),
        ({"players": itertools.repeat("A")}, ValueError, "from 2 to 16"),
        ({"players": [Player("A", "x"), Player("B", "X")]}, ValueError, "both have the piece X"),
        ({"players": "AB"}, TypeError, "players must be"),
        ({"players": None}, TypeError, "players must be"),
        ({"players": [1, 2]}, TypeError, "a name or a Player"),
        ({"board": None}, TypeError, "board must be"),
        ({"board": "X../.../..."}, TypeError, r"Board\.parse"),
        ({"board": 10**30}, ValueError, "from 1 to 1000"),
        ({"k": 0}, ValueError, "k must be"),
        ({"k": 4}, ValueError, "at most 3"),
        ({"k": 3.0}, TypeError, "k must be an integer"),
        ({"k": 3, "strategy": RowWinStrategy()}, ValueError, "not both"),
        ({"strategy": RowWinStrategy}, TypeError, r"write RowWinStrategy\(\)"),
        ({"strategy": len}, TypeError, "WinStrategy"),
        ({"board": (3, 6), "strategy": ColumnWinStrategy(4)}, ValueError, "at most 3"),
        ({"board": (3, 6), "strategy": DiagonalWinStrategy(4)}, ValueError, "at most 3"),
        ({"strategy": RowWinStrategy(4) | ColumnWinStrategy(5)}, ValueError, "at most 3"),
        ({"strategy": RowWinStrategy() | PatternWinStrategy([[(0, 3)]])}, ValueError, r"\(0, 3\)"),
    ],
)
def test_games_that_make_no_sense(arguments, error, message):
    with pytest.raises(error, match=message):
        Game(**arguments)


def test_one_winnable_part_makes_a_union_winnable():
    game = Game((1, 3), strategy=ColumnWinStrategy(2) | RowWinStrategy(2))
    assert played(game, (0, 0), (0, 2), (0, 1)).status is Status.WON


@pytest.mark.parametrize(
    "cell_sets", [[], [[]], [[(-1, 0)]], [[(0, 10**30)]], [[(1, 2, 3)]], [itertools.repeat((0, 0))]]
)
def test_patterns_that_make_no_sense(cell_sets):
    with pytest.raises(ValueError, match="pattern"):
        PatternWinStrategy(cell_sets)


def test_a_whole_side_wins_on_the_largest_board():
    game = Game(1000)
    for i in range(999):
        played(game, (i, 999 - i), (i, 0))
    assert game.move(999, 0) is Status.WON
    assert len(game.winning_cells) == 1000


def test_the_limit_on_patterns_holds_across_joined_rules():
    rule = PatternWinStrategy([[(row, col) for row in range(4) for col in range(1000)]] * 2)
    with pytest.raises(ValueError, match="cells in all patterns"):
        functools.reduce(operator.or_, [rule] * 501)


@pytest.mark.unix("SIGALRM")
def test_ctrl_c_stops_the_check_of_a_laborious_position():
    block = [(row, col) for row in range(39) for col in range(100)]
    rule = PatternWinStrategy([*block, (90, index % 100)] for index in range(1000))
    board = Board.parse(["X" * 100] * 39 + ["O" * 100] * 39 + ["." * 100] * 22)
    handled = []

    def stop_on_the_second(signal_number, frame):
        # Signals that wait for a call to end are merged, so a second shows that it was listening.
        handled.append(signal_number)
        if len(handled) == 2:
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, stop_on_the_second)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            Game(board, strategy=rule)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
