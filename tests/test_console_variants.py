"""The variants in `noughts play` and `noughts solve`, and for a `HumanPlayer`."""

import io
from pathlib import Path

import pytest

from noughts import VARIANTS, Game, GravityPlacement, HumanPlayer, PlacementStrategy, RowWinStrategy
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
