"""A game's board as lines of terminal text."""

from collections.abc import Callable, Iterable

from rich.cells import cell_len
from rich.text import Text

from noughts import Game, Piece, Player
from noughts._notation import Notation, column_letters
from noughts.cli._terminal import Terminal

_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")
_STAND_INS = "XO*#ABCDEFGHIJKL"
_LARGEST_RULED_SIDE = 6
_MOST_ROWS = 40


class Grid:
    """Draws one game. (X) marks the last move and [X] the winning cells, with or without colour."""

    def __init__(self, game: Game, notation: Notation, terminal: Terminal) -> None:
        self._game, self._notation, self._terminal = game, notation, terminal
        pieces = [player.piece for player in game.players]
        self._symbols = _showable_symbols(pieces, terminal.can_show)
        self._colours = {piece: _COLOURS[n % len(_COLOURS)] for n, piece in enumerate(pieces)}
        self._is_ruled = max(game.board.rows, game.board.cols) <= _LARGEST_RULED_SIDE
        self._width = 2 + max(map(cell_len, self._symbols.values()))
        if self._is_ruled or game.board.cols > 99:
            self._width = max(self._width, 5)

    def title(self, player: Player) -> str:
        return f"{player.name} ({self._symbols[player.piece]})"

    def show(self) -> None:
        board, last = self._game.board, self._game._last_move
        centre = (last.row, last.col) if last else (board.rows // 2, board.cols // 2)
        margin = len(str(board.rows)) + 2
        rows = _window(board.rows, centre[0], _MOST_ROWS)
        room = board.cols if self._is_ruled else (self._terminal.width - margin - 1) // self._width
        cols = _window(board.cols, centre[1], max(room, 1))
        for line in self._lines(rows, cols, margin):
            line.rstrip()
            self._terminal.say(line)
        if (len(rows), len(cols)) != (board.rows, board.cols):
            corners = self._notation.name(rows[0], cols[0]), self._notation.name(rows[-1], cols[-1])
            part = f"Showing {corners[0]} to {corners[1]} of the {board.rows}x{board.cols} board."
            self._terminal.say(part, "dim")

    def _lines(self, rows: range, cols: range, margin: int) -> Iterable[Text]:
        bar, dash, cross = "│─┼" if self._terminal.can_show("│─┼") else "|-+"
        bar = bar if self._is_ruled else ""
        first, winning = self._notation.first, set(self._game.winning_cells)

        def edge(labels: Iterable[str]) -> Text:
            cells = (" " * len(bar)).join(self._centred(label) for label in labels)
            return Text(" " * margin + cells, "dim")

        yield edge(map(column_letters, cols))
        for row in rows:
            if self._is_ruled and row != rows[0]:
                yield Text(" " * margin + cross.join([dash * self._width] * len(cols)), "dim")
            cells = Text.assemble((bar, "dim")).join(self._cell(row, col, winning) for col in cols)
            yield Text.assemble((f"{row + first:>{margin - 1}} ", "dim"), cells)
        yield edge(str(col + first) for col in cols)

    def _cell(self, row: int, col: int, winning: set[tuple[int, int]]) -> Text:
        board, last = self._game.board, self._game._last_move
        piece = board.get_piece(row, col)
        if piece is None:
            has_digit_pieces = any(symbol.isdigit() for symbol in self._symbols.values())
            is_numbered = self._is_ruled and not has_digit_pieces and not self._game.is_over
            label = self._notation.number(board, row, col) if is_numbered else "."
            return Text(self._centred(str(label)), "dim")
        symbol, style = self._symbols[piece], f"bold {self._colours[piece]}"
        if (row, col) in winning:
            return Text(self._centred(f"[{symbol}]"), f"{style} reverse")
        is_last = last is not None and (last.row, last.col) == (row, col)
        return Text(self._centred(f"({symbol})" if is_last else symbol), style)

    def _centred(self, text: str) -> str:
        spare = self._width - cell_len(text)
        return " " * (spare // 2) + text + " " * (spare - spare // 2)


def _window(length: int, centre: int, most: int) -> range:
    start = max(0, min(centre - most // 2, length - most))
    return range(start, min(length, start + most))


def _showable_symbols(pieces: list[Piece], can_show: Callable[[str], bool]) -> dict[Piece, str]:
    """Each piece's symbol, or an unused letter where the terminal's encoding lacks it."""
    spare = (symbol for symbol in _STAND_INS if Piece(symbol) not in pieces)
    return {piece: piece.symbol if can_show(piece.symbol) else next(spare) for piece in pieces}
