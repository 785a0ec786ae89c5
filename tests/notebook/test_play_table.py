"""What the `play` widget's controls do to the game, without a browser."""

import pytest
from sample_games import DIAGONAL_WIN

from noughts import Board, Game, HumanPlayer, Player, WinStrategy
from noughts.notebook._table import Table


class FirstFree(Player):
    def choose_move(self, game):
        return game.legal_moves()[0]


def press(table, action, **details):
    table.act({"action": action, "revision": table.state()["revision"], **details})
    return table.state()


def click(table, row, col):
    return press(table, "move", row=row, col=col)


def cells(game):
    return [(row, col) for row, col, _ in game.history]


@pytest.fixture
def table():
    return Table(Game(3, ["Ada", FirstFree("Bot", "O")]))


def test_people_play_to_the_end_and_start_again():
    table = Table(Game(3, ["Ada", HumanPlayer("Bo", "O")]))
    assert table.state()["headline"] == "Ada (X) starts"
    for cell in DIAGONAL_WIN:
        state = click(table, *cell)
    assert (state["phase"], state["headline"]) == ("over", "Ada (X) wins")
    assert state["board"]["readOnly"]
    assert press(table, "new")["isNew"]
    assert cells(table.game) == []


def test_nobody_can_move_for_the_computer(table):
    assert click(table, 1, 1)["phase"] == "thinking"
    click(table, 2, 2)
    assert press(table, "advance")["phase"] == "turn"
    press(table, "advance")
    assert cells(table.game) == [(1, 1), (0, 0)]


def test_two_clicks_on_one_position_make_one_move():
    table = Table(Game())
    revision = table.state()["revision"]
    for col in (0, 1):
        table.act({"action": "move", "row": 0, "col": col, "revision": revision})
    assert cells(table.game) == [(0, 0)]


def test_undo_goes_back_to_a_persons_turn():
    table = Table(Game(4, [FirstFree("One", "X"), "Ada", FirstFree("Two", "*")]))
    assert press(table, "advance")["phase"] == "paused"
    press(table, "start")
    assert not press(table, "advance")["canUndo"]
    click(table, 3, 3)
    press(table, "advance")
    assert press(table, "advance")["canUndo"]
    press(table, "undo")
    assert cells(table.game) == [(0, 0)]


def test_computers_alone_can_be_paused_and_stepped_back():
    table = Table(Game(3, [FirstFree("One", "X"), FirstFree("Two", "O")]))
    for action in ["start", "advance", "advance", "pause", "advance"]:
        press(table, action)
    assert cells(table.game) == [(0, 0), (0, 1)]
    assert press(table, "undo")["phase"] == "paused"
    assert cells(table.game) == [(0, 0)]


def test_a_hint_is_a_best_move_and_lasts_one_turn():
    table = Table(Game(Board.parse("XX./OO./X..")))
    assert press(table, "hint")["board"]["hint"] == (1, 2)
    assert cells(table.game) == []
    assert click(table, 2, 2)["board"]["hint"] is None


def test_a_change_from_python_is_followed_and_the_computer_waits(table):
    click(table, 1, 1)
    press(table, "advance")
    assert not table.catch_up()
    table.game.undo()
    assert table.catch_up()
    assert table.state()["phase"] == "paused"


def test_a_move_chosen_while_a_cell_changed_the_game_is_dropped():
    class Interrupted(FirstFree):
        def choose_move(self, copy):
            game.reset()
            return super().choose_move(copy)

    game = Game(3, ["Ada", Interrupted("Bot", "O")])
    table = Table(game)
    click(table, 1, 1)
    press(table, "advance")
    assert cells(game) == []


def test_a_rules_error_is_shown_and_the_move_is_not_made():
    class Fussy(WinStrategy):
        def check_win(self, board, move):
            return 1 / move.row < 0

    table = Table(Game(strategy=Fussy()))
    assert click(table, 0, 0)["error"] == "ZeroDivisionError: division by zero"
    assert click(table, 1, 0)["error"] == ""
    assert cells(table.game) == [(1, 0)]


@pytest.mark.parametrize(("choice", "error"), [((1, 1), "already taken"), (None, "(row, col)")])
def test_a_computers_bad_move_is_shown_and_not_retried(choice, error):
    bot = FirstFree("Bot", "O")
    bot.choose_move = lambda game: choice
    table = Table(Game(3, ["Ada", bot]))
    click(table, 1, 1)
    state = press(table, "advance")
    assert error in state["error"]
    assert state["phase"] == "paused"
