"""The checks on lesson 6's exercises."""

from collections.abc import Callable, Iterator
from typing import Any

from noughts import AiPlayer, Game, Player, analyze, solve
from noughts.lessons.checking import (
    answer_of,
    exercise,
    listed,
    random_positions,
    require,
    require_answer,
    require_own_work,
)
from noughts.testing import check_bot, tournament

_GAMES, _POINTS_NEEDED = 40, 36


@exercise
def check_different_actions(different_actions: Callable[[Game], list[int]]) -> str:
    """Check that your function keeps one of each set of symmetric actions."""
    for start in (Game(3), Game((3, 4), k=3), Game.variant("connect-four")):
        for game in _with_start(start):
            chosen = listed(answer_of(different_actions, game.copy()), "actions")
            leads_to = {action: _key_after(game, action) for action in game.legal_actions()}
            said, board = f"It says {chosen}, ", game.board
            are_legal = all(action in game.legal_actions() for action in chosen)
            require(are_legal, f"{said}and not all of those are in game.legal_actions().", board)
            keys = [leads_to[action] for action in chosen]
            require(len(set(keys)) == len(keys), f"{said}and two of those lead to the same.", board)
            missing = [action for action, key in leads_to.items() if key not in keys]
            require(not missing, f"{said}and none of those is like {missing[:1]}.", board)
    return "One action for each position that is really different."


@exercise
def check_misere(bot: Callable[[Game], Any]) -> str:
    """Check that your bot never loses the misère game."""
    require_answer(bot)
    require_own_work(bot, AiPlayer, solve, analyze)
    is_bot = callable(bot) or isinstance(bot, Player)
    require(is_bot, "Give the learner's method, as in learner.choose_move.")
    report = check_bot(bot, Game.variant("misere"))
    require(report.passed, f"check_bot says:\n\n{report}")
    return "It never loses at misère, and nobody told it how to play."


@exercise
def check_entry(bot: Callable[[Game], Any]) -> str:
    """Check your Connect Four bot in a match against a random mover."""
    require_own_work(bot, AiPlayer, solve, analyze)
    game = Game.variant("connect-four")
    answer_of(bot, game.copy())
    result = tournament(game, {"yours": bot, "random": "random"}, games=_GAMES, seed=0)
    require(not result.forfeits, f"It forfeits:\n\n{result}")
    points = next(row.points for row in result.rows if row.name == "yours")
    require(points >= _POINTS_NEEDED, f"It needs {_POINTS_NEEDED} points:\n\n{result}")
    return f"It takes {points:g} points of {_GAMES}."


def _with_start(start: Game) -> Iterator[Game]:
    yield start
    yield from (game for game in random_positions(start, games=20) if not game.is_over)


def _key_after(game: Game, action: int) -> bytes:
    game = game.copy()
    game.step(action)
    return game.canonical_key
