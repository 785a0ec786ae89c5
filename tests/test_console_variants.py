"""The variants in `noughts play` and `noughts solve`, and for a `HumanPlayer`."""

import io
from pathlib import Path

import pytest

from noughts import (
    VARIANTS,
    Board,
    Game,
    GravityPlacement,
    HumanPlayer,
    PlacementStrategy,
    RowWinStrategy,
)
from noughts._notation import Notation
from noughts.cli import main
from variant_games import SAMPLES, winner

TWO_PEOPLE = "--players human,human --names Ada,Bo"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(command, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{x}\n" for x in typed.split())))
        assert main(command.split()) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    return run


def saved():
    return Game.from_json(Path("game.json").read_bytes())


def last_board(output):
    return output.rpartition(") played ")[2].split("\n\n")[1].splitlines()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_played_to_its_end_through_a_save(run, name):
    *moves, last = SAMPLES[name].moves.split()
    run(f"play --variant {name} {TWO_PEOPLE} --save game.json", " ".join(moves))
    output = run("play --load game.json", last)
    assert SAMPLES[name].rule_says in output.splitlines()[2]
    assert f"Game over: {winner(name)} (" in output
    in_line = "!X!" if name == "misere" else "(X)"
    assert "".join(last_board(output)).count(in_line) == len(SAMPLES[name].line.split()) - 1
    assert ("Ada (X) made a line, and loses." in output) == (name == "misere")


def test_a_column_alone_drops_a_piece(run):
    output = run(f"play --size 2x4 --k 3 --gravity {TWO_PEOPLE}", "4 D d 5 e a1 （１） hint")
    assert last_board(output) == [
        "     a     b     c     d",
        " 1   _  │  .  │  .  │  O",
        "   ─────┼─────┼─────┼─────",
        " 2  [X] │  _  │  _  │  X",
        "     1     2     3     4",
        "[ ] the last move; _ open to play",
    ]
    for line in [
        "Column d is full: choose another.",
        "'5' is off the board: type a column, 1-4 or a-d.",
        "'e' is off the board",
        "a1 may not be played now: choose from a2, b2, c2.",
        "(column ",
    ]:
        assert line in output


@pytest.mark.parametrize("command", ["play", "solve"])
def test_a_cube_is_introduced_by_its_three_sides(run, command):
    assert "3x3x3 board. To win: 3 in a row" in run(f"{command} --variant qubic --k 3")


def test_zero_based_columns():
    assert Notation(first=0).read("0", Game.variant("connect-four")) == (5, 0)


def test_ultimate_shows_its_small_boards_and_where_to_play(run):
    output = run(f"play --variant ultimate {TWO_PEOPLE}", "a1 c1 g1 b1 d1 b2 e4 d3 a7 a3 i9")
    assert last_board(output)[:-2] == [
        "    a  b  c   d  e  f   g  h  i    boards won",
        " 1  X  O  O │ X  .  . │ X  .  .",
        " 2  .  O  . │ .  .  . │ .  .  .     O  .  .",
        " 3 [O] .  . │ O  .  . │ .  .  .",
        "   ─────────┼─────────┼─────────",
        " 4  .  .  . │ .  X  . │ .  .  .",
        " 5  .  .  . │ .  .  . │ .  .  .     .  .  .",
        " 6  .  .  . │ .  .  . │ .  .  .",
        "   ─────────┼─────────┼─────────",
        " 7  X  _  _ │ .  .  . │ .  .  .",
        " 8  _  _  _ │ .  .  . │ .  .  .     .  .  .",
        " 9  _  _  _ │ .  .  . │ .  .  .",
    ]
    assert "i9 may not be played now: choose from b7, c7, a8, b8, c8, a9, b9, c9." in output


def test_a_cube_is_drawn_as_its_layers(run):
    assert last_board(run(f"play --variant qubic --size 3 {TWO_PEOPLE}", "e2"))[:4] == [
        "    layer 1   layer 2   layer 3",
        "    a  b  c   d  e  f   g  h  i",
        " 1  .  .  . │ .  .  . │ .  .  .",
        " 2  .  .  . │ . [X] . │ .  .  .",
    ]


def test_flags_change_a_variant(run):
    flags = "--variant Connect_Four --size 5x6 --k 3 --rule row --misere --exact --wrap"
    run(f"play {flags} {TWO_PEOPLE} --save game.json", "a")
    game = saved()
    assert game.strategy == RowWinStrategy(3, exact=True, wrap=True)
    assert (game.placement, game.misere, game.board.cols) == (GravityPlacement(), True, 6)
    assert game.history[0][:2] == (4, 0)


@pytest.mark.parametrize(
    ("flags", "answer"),
    [
        ("--variant misere", "a draw.\nA best move for X: b2"),
        ("--wrap", "X wins."),
        ("--gravity", "a draw."),
        ("3x4 --k 3 --gravity", "X wins."),
        ("3x4 --k 3 --gravity --misere", "O wins."),
        ("XX.XX../OO.O..O --k 4 --exact --rule row", "a draw."),
        ("XX.XX../OO.O..O --k 4 --rule row", "X wins."),
    ],
)
def test_solve(run, flags, answer):
    assert f"With perfect play: {answer}" in run(f"solve {flags}")


def test_a_human_player_is_held_to_a_users_placement(monkeypatch, capsys):
    class TopRow(PlacementStrategy):
        def allows(self, board, move, last):
            return move.row == 0

    answers = iter(["5", "2"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert HumanPlayer("Ada", "X").choose_move(Game(placement=TopRow())) == (0, 1)
    lines = capsys.readouterr().out.splitlines()
    assert (lines[1], lines[3]) == (" 1   1  |  2  |  3", " 2   .  |  .  |  .")
    assert lines[-1] == "b2 may not be played now: choose from a1, b1, c1."


@pytest.mark.parametrize(
    ("flags", "moves", "board"),
    [
        *[
            ("", moves, "O../.X./..X")
            for moves in ["b2 a1 c3", "5,1,9", "519", " B2, 1 1, ９ ", "2,2 1,1 3,3", "2 2,1 1,3 3"]
        ],
        ("", "(2, 2) [1 1] c3", "O../.X./..X"),
        ("", "2, 2; 1, 1; 3, 3;", "O../.X./..X"),
        ("", "(1,2)", ".X./.../..."),
        ("X../.../...", "b2", "X../.O./..."),
        ("--size 4 --k 3", "11", "..../..../..X./...."),
        *[
            ("--size 3x5 --k 4 --gravity", m, "...../...O./..OXX")
            for m in ["4453", "dd ec", "4,4,5,3"]
        ],
        ("--size 2x12 --k 3 --gravity", "11 12", "............/..........XO"),
    ],
)
def test_solve_after_moves(flags, moves, board, monkeypatch):
    solved = []
    monkeypatch.setattr("noughts.cli._solving.solve_and_show", lambda game, _: solved.append(game))
    assert main(["solve", *flags.split(), "--moves", moves]) == 0
    assert solved[0].board == Board.parse(board)


def test_solve_a_game_of_connect_four(run):
    answer = run("solve --variant connect-four --moves 4455")
    assert "X wins.\nA best move for X: c6" in answer or "X wins.\nA best move for X: f6" in answer
    assert "already over: X has won" in run("solve --variant connect-four --moves 1212121")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--variant connect-four 4453", "write --moves 4453"),
        ("--variant connect-four 44", "write --moves 44"),
        ("--gravity --size 5 443", "write --moves 443"),
        ("--variant connect-four ddec", "--moves"),
        ("--variant connect-four --moves 4483", "move 3 of --moves, '8': '8' is off the board"),
        ("--variant connect-four --moves 1111111", "move 7 of --moves, '1': Column a is full"),
        ("--variant connect-four --moves 12121212", "move 8 of --moves, '2': the game is"),
        ("--moves b2,b2", "move 2 of --moves, 'b2': b2 is already taken"),
    ],
)
def test_moves_that_solve_refuses(flags, words, capsys):
    assert main(["solve", *flags.split()]) == 2
    assert words in " ".join(capsys.readouterr().err.split())
