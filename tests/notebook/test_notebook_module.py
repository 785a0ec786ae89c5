"""`noughts.notebook` from Python: its names, its refusals, and what it sends to the browser."""

import json
import subprocess
import sys

import pytest
from sample_games import COUNTER_MOVES, DIAGONAL_WIN, played

from noughts import Board, CellOccupiedError, Game, Player, notebook
from noughts._view import game_state
from noughts.notebook import explain, play, replay
from noughts.notebook._explain import trace

WITHOUT_ANYWIDGET = """
import sys
sys.modules["anywidget"] = sys.modules["IPython"] = None
from noughts import Game
from noughts.notebook import explain, play, replay, show_analysis
assert "<img" in show_analysis(Game())._repr_html_()
for widget, arguments in [(play, [Game()]), (replay, [Game()]), (explain, [3, []])]:
    try:
        widget(*arguments)
    except ImportError as error:
        print(error)
"""


def test_public_names():
    public = [name for name in dir(notebook) if not name.startswith("_")]
    assert public == notebook.__all__ == ["explain", "play", "replay", "show_analysis"]


def test_without_anywidget_pictures_work_and_widgets_say_what_to_install():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_ANYWIDGET], text=True)
    assert output.count("pip install anywidget") == 3


@pytest.mark.parametrize("widget", [play, replay])
def test_only_a_game_can_be_played(widget):
    with pytest.raises(TypeError, match=r"game must be a Game, such as Game\(3\), not 3"):
        widget(3)


def test_explain_refuses_an_illegal_move_at_once():
    with pytest.raises(CellOccupiedError, match=r"\(0, 0\)"):
        explain(3, [(0, 0, 1), (0, 0, 2)])


def test_every_widget_carries_a_still_picture():
    game = played(DIAGONAL_WIN)
    for widget in (play(game), replay(game), explain(3, iter(COUNTER_MOVES))):
        data, _ = widget._repr_mimebundle_()
        assert "application/vnd.jupyter.widget-view+json" in data
        assert "Winning cells: (0, 0), (1, 1), (2, 2)" in data["text/html"]
        assert "wins" in data["text/plain"]
        widget.close()
    assert game == played(DIAGONAL_WIN)


def test_a_trace_gives_the_counters_before_and_after():
    step = trace(3, COUNTER_MOVES[:4])
    assert step["call"] == "move(0, 2, 2) returns 0"
    assert step["changes"] == [
        ["rows[0]", 0, -1],
        ["cols[2]", 0, -1],
        ["diagonal", 2, 2],
        ["anti_diagonal", 1, 0],
    ]
    assert trace(3, COUNTER_MOVES)["reason"] == "diagonal reached +3, so player 1 wins."


def test_the_state_of_a_game_from_a_starting_position():
    players = [Player("Cat", "🐈"), Player("Bo", "O")]
    game = played([(2, 1)], Board.parse(["🐈...", "...O", "...."]), players)
    assert json.loads(json.dumps(game_state(game))) == {
        "rows": 3,
        "cols": 4,
        "grid": ["0", "...1", ".0"],
        "players": [{"name": "Cat", "symbol": "🐈"}, {"name": "Bo", "symbol": "O"}],
        "status": "ongoing",
        "turn": 1,
        "winner": None,
        "lastMove": [2, 1],
        "winningCells": [],
        "losingCells": [],
        "legal": None,
        "drops": False,
        "blocks": None,
        "hint": None,
        "readOnly": False,
    }


def test_sixteen_seats_take_one_digit_each():
    game = played([(0, col) for col in range(16)], 16, 16, k=3)
    assert game_state(game)["grid"][0] == "0123456789abcdef"


def test_the_state_of_a_huge_board_is_small():
    assert len(json.dumps(game_state(Game(1000, k=5)))) < 10_000
