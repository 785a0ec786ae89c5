"""What may stand for a bot, and what a bot may return, wherever one is taken."""

import numpy as np
import pytest

from noughts import Game, GravityPlacement, Player, RandomPlayer
from noughts.env import gymnasium_env
from noughts.testing import check_bot, tournament


def falling():
    return Game(3, placement=GravityPlacement())


def test_the_computers_go_by_name():
    report = check_bot("random")
    assert (report.name, report.verdict) == ("random", "wrong")
    env = gymnasium_env(Game(), "hard")
    env.reset()
    planes, *_ = env.step(0)
    assert planes[1, 1, 1] == 1  # Any other reply to a corner loses.
    with pytest.raises(ValueError, match="random, easy, medium, hard, not 'best'"):
        check_bot("best")


@pytest.mark.parametrize("number", [int, np.int64])
def test_under_gravity_a_move_may_be_a_column(number):
    def leftmost(game):
        return number(min(game.legal_actions()))

    [game] = tournament(falling(), {"a": leftmost, "b": leftmost}, games=1, time_limit=30).games
    assert [move[:2] for move in game.history[:4]] == [(2, 0), (1, 0), (0, 0), (2, 1)]


def test_play_takes_a_column_too():
    class Leftmost(Player):
        def choose_move(self, game):
            return min(game.legal_actions())

    game = Game(3, [Leftmost("a", "X"), RandomPlayer("b", "O")], placement=GravityPlacement())
    game.play()
    assert game.history[0][:2] == (2, 0)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (Game(), 4, "must be (row, col), not 4"),
        (falling(), True, "must be (row, col) or a column"),
        (falling(), 0, "illegal move"),
        (falling(), 3, "illegal move"),
        (falling(), -1, "illegal move"),
    ],
)
def test_other_numbers_forfeit(game, move, reason):
    result = tournament(game, dict.fromkeys("ab", lambda _: move), games=1, time_limit=30)
    assert reason in result.forfeits[0].reason
