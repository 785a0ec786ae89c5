"""Players, rules and results in words, for captions."""

from noughts._core import Game
from noughts._players import Player
from noughts._rules import KINDS, AnyWinStrategy, LineWinStrategy, WinStrategy
from noughts._text import printable

_LONGEST_NAME = 32
_LINES = {
    "standard": "in a row",
    "row": "across",
    "column": "down",
    "rowcol": "across or down",
    "diagonal": "on a diagonal",
}


def short_name(name: str) -> str:
    """A name that is safe to show and fits a caption."""
    return printable(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")


def describe_player(player: Player) -> str:
    return f"{short_name(player.name)} ({player.piece.symbol})"


def describe_standing(game: Game) -> str:
    if game.winner is not None:
        return f"{describe_player(game.winner)} wins"
    return "Draw" if game.is_over else f"{describe_player(game.current_player)} to move"


def describe_rule(game: Game) -> str:
    return f"To win: {_goal(game.strategy, min(game.board.rows, game.board.cols))}"


def _goal(rule: WinStrategy, shorter_side: int) -> str:
    kind = KINDS.get(type(rule))
    if kind and isinstance(rule, LineWinStrategy):
        return f"{rule.k or shorter_side} {_LINES[kind]}"
    if kind and isinstance(rule, AnyWinStrategy):
        return ", or ".join(dict.fromkeys(_goal(part, shorter_side) for part in rule._parts))
    return "fill a pattern" if kind else short_name(type(rule).__name__)
