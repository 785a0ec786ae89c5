"""What the `play` widget's controls do to the game, without a browser."""

import json
import sys
import threading
from types import SimpleNamespace

import pytest
from sample_games import DIAGONAL_WIN

from noughts import (
    AiPlayer,
    Board,
    Game,
    HumanPlayer,
    PlacementStrategy,
    Player,
    StandardWinStrategy,
    WinStrategy,
)
from noughts.notebook._sitting import Sitting, sitting_at


class FirstFree(Player):
    def choose_move(self, game):
        return game.legal_moves()[0]


def press(sitting, action, **details):
    sitting.act({"action": action, "revision": sitting.state["revision"], **details})
    return sitting.state


def click(sitting, row, col):
    return press(sitting, "move", row=row, col=col)


def cells(game):
    return [(row, col) for row, col, _ in game.history]


@pytest.fixture
def sitting():
    return Sitting(Game(3, ["Ada", FirstFree("Bot", "O")]))


def test_people_play_to_the_end_and_start_again():
    sitting = Sitting(Game(3, ["Ada", HumanPlayer("Bo", "O")]))
    assert sitting.state["headline"] == "Ada (X) starts"
    for cell in DIAGONAL_WIN:
        state = click(sitting, *cell)
    assert (state["phase"], state["headline"]) == ("over", "Ada (X) wins")
    assert state["board"]["readOnly"]
    assert press(sitting, "new")["isNew"]
    assert cells(sitting.game) == []


def test_nobody_can_move_for_the_computer(sitting):
    assert click(sitting, 1, 1)["phase"] == "thinking"
    click(sitting, 2, 2)
    assert press(sitting, "advance")["phase"] == "turn"
    press(sitting, "advance")
    assert cells(sitting.game) == [(1, 1), (0, 0)]


def test_two_clicks_on_one_position_make_one_move():
    sitting = Sitting(Game())
    revision = sitting.state["revision"]
    for col in (0, 1):
        sitting.act({"action": "move", "row": 0, "col": col, "revision": revision})
    assert cells(sitting.game) == [(0, 0)]


def test_undo_goes_back_to_a_persons_turn():
    sitting = Sitting(Game(4, [FirstFree("One", "X"), "Ada", FirstFree("Two", "*")]))
    assert press(sitting, "advance")["phase"] == "paused"
    press(sitting, "start")
    assert not press(sitting, "advance")["canUndo"]
    click(sitting, 3, 3)
    press(sitting, "advance")
    assert press(sitting, "advance")["canUndo"]
    press(sitting, "undo")
    assert cells(sitting.game) == [(0, 0)]


def test_computers_alone_can_be_paused_and_stepped_back():
    sitting = Sitting(Game(3, [FirstFree("One", "X"), FirstFree("Two", "O")]))
    for action in ["start", "advance", "advance", "pause", "advance"]:
        press(sitting, action)
    assert cells(sitting.game) == [(0, 0), (0, 1)]
    assert press(sitting, "undo")["phase"] == "paused"
    assert cells(sitting.game) == [(0, 0)]


def test_a_hint_is_a_best_move_and_lasts_one_turn():
    sitting = Sitting(Game(Board.parse("XX./OO./X..")))
    assert press(sitting, "hint")["board"]["hint"] == (1, 2)
    assert cells(sitting.game) == []
    assert click(sitting, 2, 2)["board"]["hint"] is None


def test_a_change_from_python_is_followed_and_the_computer_waits(sitting):
    click(sitting, 1, 1)
    press(sitting, "advance")
    news = []
    sitting.followers.append(news.append)
    sitting.catch_up()
    assert news == []
    sitting.game.undo()
    sitting.catch_up()
    assert [state["phase"] for state in news] == ["paused"]


def test_only_the_very_same_game_shares_a_sitting():
    game = Game()
    sitting = sitting_at(game)
    assert sitting_at(game) is sitting
    assert sitting_at(game.copy()) is not sitting


def test_a_move_chosen_while_a_cell_changed_the_game_is_dropped():
    class Interrupted(FirstFree):
        def choose_move(self, copy):
            game.reset()
            return super().choose_move(copy)

    game = Game(3, ["Ada", Interrupted("Bot", "O")])
    sitting = Sitting(game)
    click(sitting, 1, 1)
    press(sitting, "advance")
    assert cells(game) == []


def test_a_rules_error_is_shown_and_the_move_is_not_made():
    class Fussy(WinStrategy):
        def check_win(self, board, move):
            return 1 / move.row < 0

    sitting = Sitting(Game(strategy=Fussy()))
    assert click(sitting, 0, 0)["error"].splitlines() == [
        "The rule Fussy.check_win raised an error:",
        "ZeroDivisionError: division by zero",
        f"{__file__}, line {Fussy.check_win.__code__.co_firstlineno + 1}, in check_win",
        "    return 1 / move.row < 0",
    ]
    assert click(sitting, 1, 0)["error"] == ""
    assert cells(sitting.game) == [(1, 0)]


@pytest.mark.parametrize(("choice", "error"), [((1, 1), "already taken"), (None, "(row, col)")])
def test_a_computers_bad_move_is_shown_and_not_retried(choice, error):
    bot = FirstFree("Bot", "O")
    bot.choose_move = lambda game: choice
    sitting = Sitting(Game(3, ["Ada", bot]))
    click(sitting, 1, 1)
    state = press(sitting, "advance")
    assert error in state["error"]
    assert state["error"].startswith("The code of Bot (O), FirstFree.choose_move, chose a move")
    assert state["phase"] == "paused"


class Tries(Player):
    def choose_move(self, game):
        game.move(2, 2)
        return 2, 2


@pytest.mark.parametrize("player", [AiPlayer("Computer", "O"), Tries("Bot", "O")])
def test_a_player_is_not_blamed_for_the_rule_that_it_ran_into(player):
    class Forgetful(WinStrategy):
        def check_win(self, board, move):
            return {0: False, 1: False}[move.row]

    sitting = Sitting(Game(3, ["Ada", player], Forgetful()))
    click(sitting, 0, 0)
    whose, error, *_ = press(sitting, "advance")["error"].splitlines()
    assert (whose.split()[:3], error) == (["The", "rule", "Forgetful.check_win"], "KeyError: 2")


def test_an_error_inside_a_library_quotes_the_users_own_line():
    class Reader(Player):
        def choose_move(self, game):
            return json.loads("{")

    sitting = Sitting(Game(3, [Reader("Bot", "X"), "Ada"]))
    press(sitting, "start")
    assert press(sitting, "advance")["error"].endswith('return json.loads("{")')


def test_prints_are_kept_short_and_another_threads_are_left_alone(capsys):
    class Chatty(WinStrategy):
        def check_win(self, board, move):
            cell = threading.Thread(target=print, args=["from a cell"])
            cell.start()
            cell.join()
            print(*range(10_000), "\x1b", sep="\n")
            return False

    printed = click(Sitting(Game(strategy=Chatty())), 0, 0)["printed"]
    assert (printed[0], printed[-9:], len(printed) < 2100) == ("…", "9999\n\\x1b", True)
    assert capsys.readouterr().out == "from a cell\n"


def test_a_placement_that_fails_on_a_cell_nobody_tried_is_reported():
    class Faulty(PlacementStrategy):
        def allows(self, board, move, last):
            return last is None or {0: True}[move.row]

    state = click(Sitting(Game(placement=Faulty())), 1, 1)
    assert state["error"].startswith("The placement Faulty.allows raised an error:\nKeyError: 1")
    assert state["board"]["lastMove"] == [1, 1]


def test_an_error_is_explained_under_an_ipython_that_cannot_name_cells(monkeypatch):
    shell = SimpleNamespace(compile=object())
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    cell = {"Player": Player}
    source = "class Bot(Player):\n    def choose_move(self, game):\n        1 / 0"
    exec(compile(source, "/tmp/ipykernel_7/123.py", "exec"), cell)
    sitting = Sitting(Game(3, [cell["Bot"]("Bot", "X"), "Ada"]))
    press(sitting, "start")
    state = press(sitting, "advance")
    assert state["phase"] == "paused"
    assert "by zero\nA cell of this notebook, line 3, in choose_move" in state["error"]


class Misspelled(Player):
    def choosemove(self, game):
        return 0, 0


class Selfless(Player):
    def choose_move(game):
        return 0, 0


class Unwritten(WinStrategy):
    def check_win(self, board, move):
        return ...


class SelflessRule(WinStrategy):
    def check_win(board, move):
        return False


@pytest.mark.parametrize(
    ("game", "function", "whose", "slip"),
    [
        (
            Game(3, ["Ada", Misspelled("Bot", "O")]),
            Misspelled.choosemove,
            "The code of Bot (O), Misspelled.choosemove, is never called:",
            "must be called choose_move",
        ),
        (
            Game(3, ["Ada", Selfless("Bot", "O")]),
            Selfless.choose_move,
            "The code of Bot (O), Selfless.choose_move, has the wrong parameters:",
            "Is self missing? It should begin `def choose_move(self, game):`",
        ),
        (
            Game(3, strategy=StandardWinStrategy() | Unwritten()),
            Unwritten.check_win,
            "The rule Unwritten.check_win returned Ellipsis:",
            "Replace the ...",
        ),
        (
            Game(3, strategy=SelflessRule()),
            SelflessRule.check_win,
            "The rule SelflessRule.check_win has the wrong parameters:",
            "Is self missing?",
        ),
    ],
)
def test_a_slip_is_named_with_its_owner_and_its_line(game, function, whose, slip):
    sitting = Sitting(game)
    error = click(sitting, 1, 1)["error"] or press(sitting, "advance")["error"]
    first, hint, where = error.splitlines()
    assert (first, slip in hint) == (whose, True)
    assert f"line {function.__code__.co_firstlineno}, in {function.__name__}" in where
