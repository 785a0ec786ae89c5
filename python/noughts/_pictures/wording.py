"""Players, results and whole scenes in words, for captions and screen readers."""

from collections.abc import Iterable

from noughts._core import Game
from noughts._pictures.scene import Cell, Counters, Scene
from noughts._players import Player
from noughts._rules import KINDS, AnyWinStrategy, LineWinStrategy, WinStrategy
from noughts._text import printable

_LONGEST_NAME = 32
_MOST_LISTED = 25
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


def describe(scene: Scene) -> str:
    """The alt text of a picture."""
    rows, cols = scene.window.size
    sentences = [f"A board of {rows} by {cols}", scene.caption]
    holdings: dict[str, list[Cell]] = {}
    for cell in scene.window.cells():
        if mark := scene.marks.get(cell):
            holdings.setdefault(f"{mark.symbol} on", []).append(cell)
    for block, mark in scene.blocks.won.items() if scene.blocks else ():
        holdings.setdefault(f"Small boards won by {mark.symbol}:", []).append(block)
    holdings["Last move:"] = [scene.last] if scene.last else []
    holdings["Winning cells:"] = list(scene.winning)
    holdings["Losing cells:"] = list(scene.losing)
    holdings["Open to play:"] = list(scene.legal or ())
    for cell, outcome in scene.outcomes.items():
        holdings.setdefault(f"{str(outcome).capitalize()}:", []).append(cell)
    sentences += [f"{title} {_listed(cells)}" for title, cells in holdings.items() if cells]
    if counters := scene.counters:
        sentences.append(
            f"Counters: rows {' '.join(map(str, counters.rows))}, "
            f"cols {' '.join(map(str, counters.cols))}, {describe_diagonals(counters)}"
        )
    return " ".join(f"{each.removesuffix('.')}." for each in sentences + scene.footnotes())


def describe_diagonals(counters: Counters) -> str:
    return f"diagonal {counters.diagonal}, anti_diagonal {counters.anti_diagonal}"


def _listed(cells: Iterable[Cell]) -> str:
    names = [str(cell) for cell in sorted(cells)]
    rest = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + rest


def describe_rule(game: Game) -> str:
    return f"To win: {_goal(game.strategy, min(game.board.rows, game.board.cols))}"


def _goal(rule: WinStrategy, shorter_side: int) -> str:
    kind = KINDS.get(type(rule))
    if kind and isinstance(rule, LineWinStrategy):
        return f"{rule.k or shorter_side} {_LINES[kind]}"
    if kind and isinstance(rule, AnyWinStrategy):
        return ", or ".join(dict.fromkeys(_goal(part, shorter_side) for part in rule._parts))
    return "fill a pattern" if kind else short_name(type(rule).__name__)
