"""The clickable board that the notebook widgets and the browser game share.

`board.js` and `board.css` draw it, and `game_state` tells them what to draw.
"""

from typing import Any

from noughts._core import Board, Game
from noughts._text import printable


def game_state(game: Game) -> dict[str, Any]:
    """What the view's `render` takes, ready for `json.dumps`. A seat is an index into `players`.

    rows, cols     the size of the board
    grid           a string per row: "." for an empty cell, or a seat as one hexadecimal digit.
                   Empty cells at the end of a row are left off, which keeps a huge board small.
    players        [{"name", "symbol"}], by seat
    status         "ongoing", "won" or "draw"
    turn           the seat to move, or None once the game is over
    winner         a seat, or None
    lastMove       [row, col], or None
    winningCells   [[row, col]]
    hint           None; set it to [row, col] to point at a cell
    readOnly       whether the game is over; set it to True to take no moves for other reasons
    """
    # One copy gives one moment's state, whatever other threads do.
    game = game.copy()
    board, last, winner = game.board, game._last_move, game.winner
    symbols = [player.piece.symbol for player in game.players]
    return {
        "rows": board.rows,
        "cols": board.cols,
        "grid": _grid(board, symbols),
        "players": [{"name": printable(p.name), "symbol": p.piece.symbol} for p in game.players],
        "status": game.status.value,
        "turn": None if game.is_over else symbols.index(game.current_player.piece.symbol),
        "winner": None if winner is None else symbols.index(winner.piece.symbol),
        "lastMove": None if last is None else [last.row, last.col],
        "winningCells": [list(cell) for cell in game.winning_cells],
        "hint": None,
        "readOnly": game.is_over,
    }


def _grid(board: Board, symbols: list[str]) -> list[str]:
    digits = {".": "."} | {symbol: f"{seat:x}" for seat, symbol in enumerate(symbols)}
    # Reading the board's text is far quicker than a million calls to `get_piece`.
    lines = (line.rstrip(". ") for line in str(board).split("\n"))
    return ["".join(digits[mark] for mark in line.split()) for line in lines]
