import copy
import itertools
import pickle
import random

import pytest

from noughts import Board, CellOccupiedError, Game, OutOfBoundsError, Piece

SYMBOLS = ["X", "O", "+", "=", ":", "0", "é", "e\u0301", "猫", "🐈", "❤️", "🇳🇴", "👩🏽‍❤️‍💋‍👨🏿", "<"]


def test_pieces():
    assert [Piece("x"), Piece("o"), Piece("*"), Piece("#")] == [
        Piece.X,
        Piece.O,
        Piece.STAR,
        Piece.HASH,
    ]
    assert Piece("a") != Piece("A")
    assert Board.parse("🐈").get_piece(0, 0) is Piece("🐈")
    assert Piece("👩🏽‍❤️‍💋‍👨🏿") != Piece("👩🏽‍❤️‍💋‍👨🏻")
    assert {Piece("🐈"): 1}["🐈"] == 1
    assert f"{Piece.X:>2} {Piece.O!r}" == " X Piece('O')"
    for symbol in SYMBOLS:
        assert pickle.loads(pickle.dumps(Piece(symbol))).symbol == symbol


@pytest.mark.parametrize(
    "symbol",
    ["", "XO", *" .-_,|/\n\t\0\x1b\u200b\u202e\u0301\u3164\u2800\ufeff\ud800\uffff🏽"],
    ids=ascii,
)
def test_what_cannot_be_a_piece(symbol):
    with pytest.raises(ValueError, match=r"cannot be a piece|not valid Unicode"):
        Piece(symbol)


def test_placing_and_reading():
    board = Board((1, 2))
    board.place_piece(0, 1, "x")
    assert (board.rows, board.cols, board.is_full()) == (1, 2, False)
    assert (board.get_piece(0, 0), board.get_piece(0, 1)) == (None, Piece.X)
    with pytest.raises(CellOccupiedError):
        board.place_piece(0, 1, "O")
    with pytest.raises(TypeError, match="a piece must be"):
        board.place_piece(0, 0, None)
    for cell in [(-1, 0), (1, 0), (0, 2), (0, 10**30)]:
        with pytest.raises(OutOfBoundsError):
            board.get_piece(*cell)
        with pytest.raises(OutOfBoundsError):
            board.place_piece(*cell, "O")
    board.place_piece(0, 0, Piece.O)
    assert (str(board), board.is_full()) == ("O X", True)


@pytest.mark.parametrize("size", [0, -1, 1001, 10**30, (3, 0), (1001, 3), (3,), (3, 3, 3)])
def test_sizes_out_of_range(size):
    with pytest.raises(ValueError, match="must be"):
        Board(size)


@pytest.mark.parametrize("size", [3.0, "33", None, (3, 3.0), {3, 4}])
def test_sizes_of_the_wrong_type(size):
    with pytest.raises(TypeError, match="must be"):
        Board(size)


def test_the_limit_on_different_pieces():
    board = Board((1, 300))
    for col in range(255):
        board.place_piece(0, col, chr(0x4E00 + col))
    with pytest.raises(ValueError, match="different pieces"):
        board.place_piece(0, 299, "X")
    assert (board.get_piece(0, 254), board.get_piece(0, 299)) == (chr(0x4E00 + 254), None)


@pytest.mark.parametrize(
    "source",
    [
        ".X./.O./...",
        "-x-/_o_/---",
        "\ufeff. X .\r\n. O .\r\n\r\n. . .\r\n",
        ".,X,.\r.,O,.\r.,.,.",
        "-|X|-\n-|O|-\n-|-|-",
        " |X| \n-+-+-\n |O| \n-+-+-\n | | ",
        "   | X |   \n---+---+---\n   | O |   \n---+---+---\n   |   |   \n",
        "| X |\n---+---+---\n   | O |\n---+---+---\n   |   |",
        "  | X |\n---------\n  | O |\n---------\n  |   |",
        "+---+---+---+\n|   | X |   |\n+---+---+---+\n|   | O |   |\n+---+---+---+\n|   |   |   |",
        "\n    |   | X |   |\n    |---|---|---|\n    |   | O |   |\n    |   |   |   |\n    ",
        "| |X| |\n| |O| |\n| | | |",
        "┌─┬─┬─┐\n│ │X│ │\n├─┼─┼─┤\n│ │O│ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        [" X ", " O ", "   "],
        [".X.\r\n", "-O_\n", "..."],
        [[None, Piece.X, " "], ("", "o", "."), "___"],
    ],
    ids=ascii,
)
def test_every_way_to_write_a_board(source):
    assert str(Board.parse(source)) == ". X .\n. O .\n. . ."


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "no cells"),
        ([], "no cells"),
        ("XO/X", "row 1 has 1 cells but row 0 has 2"),
        ("X\x1b", "cannot be a piece"),
        ([["XO"]], "cannot be a piece"),
        ("." * 1001, "from 1 to 1000"),
        ("./" * 1001, "from 1 to 1000"),
        (itertools.repeat("X"), "from 1 to 1000"),
        ([itertools.repeat(None)], "from 1 to 1000"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_what_is_no_board(source, message):
    with pytest.raises(ValueError, match=message):
        Board.parse(source)


def test_too_much_text():
    with pytest.raises(ValueError, match="64 MB"):
        Board.parse(" " * 64_000_000 + "X")


def test_any_board_reads_back():
    rng = random.Random(1)
    for _ in range(300):
        cols, cells = rng.randint(1, 5), [None, *rng.sample(SYMBOLS, 2)]
        rows = [rng.choices(cells, k=cols) for _ in range(rng.randint(1, 5))]
        board = Board.parse(str(Board.parse(rows)))
        assert [[board.get_piece(r, c) for c in range(cols)] for r in range(board.rows)] == rows


def test_fuzzed_text_is_a_board_or_a_value_error():
    rng, boards = random.Random(2), 0
    alphabet = [*"XXOO..--_ ||//,\n\r\t+\0\ufeff\u200d\u0301\ud800", "--+--", *SYMBOLS]
    for _ in range(20_000):
        text = "".join(rng.choices(alphabet, k=rng.randint(0, 12)))
        try:
            board = Board.parse(rng.choice([text, text.split("/")]))
        except ValueError:
            continue
        boards += 1
        assert Board.parse(str(board)) == board, ascii(text)
    assert boards > 1000


@pytest.mark.parametrize(
    "clone", [Board.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_snapshot_is_frozen_and_its_copies_are_free(clone):
    game = Game()
    snapshot = game.board
    with pytest.raises(TypeError, match=r"Game\.move"):
        snapshot.place_piece(0, 0, "X")
    game.move(1, 1)
    other = clone(snapshot)
    assert other == snapshot == Board(3)
    other.place_piece(0, 0, "O")
    assert snapshot == Board(3)
    assert game.board == Board.parse(".../.X./...")
