"""The clickable board that the notebook widgets and the browser game share.

`board.js` and `board.css` draw it, and `game_state` tells them what to draw.
"""

from collections.abc import Iterable
from typing import Any

from noughts._core import Game
from noughts._pictures.scene import Blocks, Cell, Scene
from noughts._pictures.subjects import game_scene
from noughts._text import printable


def game_state(game: Game) -> dict[str, Any]:
    """A game's scene as the view's `render` takes it. A seat is an index into `players`.

    rows, cols     the size of the board
    grid           a string per row: "." for an empty cell, or a seat as one hexadecimal digit.
                   Empty cells at the end of a row are left off, which keeps a huge board small.
    players        [{"name", "symbol"}], by seat
    status         "ongoing", "won" or "draw"
    turn           the seat to move, or None once the game is over
    winner         a seat, or None
    lastMove       [row, col], or None
    winningCells   [[row, col]]
    losingCells    [[row, col]], a line that lost the game for its maker
    legal          [[row, col]], or None if any empty cell is
    drops          whether choosing a column plays its legal cell
    blocks         None, or {"rows", "cols", "kind", "won": [[block row, block col, seat]]}
    hint           None; set it to [row, col] to point at a cell
    readOnly       whether the game is over; set it to True to take no moves for other reasons
    """
    # One copy gives one moment's state, whatever other threads do.
    game = game.copy()
    scene = game_scene(game)
    featured = scene.caption_mark and scene.caption_mark.seat
    return {
        "rows": scene.window.size[0],
        "cols": scene.window.size[1],
        "grid": _grid(scene),
        "players": [{"name": printable(p.name), "symbol": p.piece.symbol} for p in game.players],
        "status": game.status.value,
        "turn": None if game.is_over else featured,
        "winner": featured if game.is_over else None,
        "lastMove": scene.last and list(scene.last),
        "winningCells": _cells(scene.winning),
        "losingCells": _cells(scene.losing),
        "legal": None if scene.legal is None else _cells(scene.legal),
        "drops": scene.drops,
        "blocks": scene.blocks and _blocks(scene.blocks),
        "hint": None,
        "readOnly": game.is_over,
    }


def _grid(scene: Scene) -> list[str]:
    rows = [bytearray() for _ in range(scene.window.size[0])]
    for (row, col), mark in sorted(scene.marks.items()):
        rows[row] += b"." * (col - len(rows[row])) + b"%x" % mark.seat
    return [row.decode() for row in rows]


def _cells(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in sorted(cells)]


def _blocks(blocks: Blocks) -> dict[str, Any]:
    return blocks._asdict() | {"won": [[*block, mark.seat] for block, mark in blocks.won.items()]}
