"""Players, results and whole scenes in words, for captions and screen readers."""

import functools
from collections.abc import Iterable

from noughts._core import Game
from noughts._pictures.scene import Cell, Counters, Scene
from noughts._players import Player
from noughts._text import printable

_LONGEST_NAME = 32
_MOST_LISTED = 25


@functools.lru_cache(maxsize=256)
def short_name(name: str) -> str:
    """A name that is safe to show and fits a caption."""
    return printable(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")


def describe_player(player: Player) -> str:
    return f"{short_name(player.name)} ({player.piece.symbol})"


def describe_standing(game: Game) -> str:
    if game.winner is not None:
        why = f": {game.turn_order[-1].piece} made a line" if game.misere else ""
        return f"{describe_player(game.winner)} wins{why}"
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


def describe_size(game: Game, times: str = "×") -> str:
    """Such as 6×7; a cube's layers, which the board holds side by side, are a third side."""
    sides = [game.board.rows, game.board.cols]
    match game._blocks:
        case rows, cols, "layer":
            sides = [rows, cols, game.board.cols // cols]
    return times.join(map(str, sides))


def describe_rule(game: Game) -> str:
    """The core's own words, which may hold the name of a user's class."""
    return " ".join(map(short_name, game._rule_words.split(" ")))
