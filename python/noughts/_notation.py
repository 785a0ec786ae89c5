"""Cells as people type them: `8`, `3 2` or `b3`; and where pieces drop, a column as `4` or `d`."""

import re
import string
import unicodedata
from typing import NamedTuple

from noughts._arguments import wrong_type
from noughts._core import Board, Game, check_ongoing
from noughts._text import shown

_NUMBER = r"([+-]?\d{1,30})"
_GAP = r"(?:\s*[,;]\s*|\s+)"
_CELL_NUMBER = re.compile(_NUMBER)
_TWO_NUMBERS = re.compile(_NUMBER + _GAP + _NUMBER)
_LETTER_AND_NUMBER = re.compile(rf"([a-z]{{1,3}}){_GAP}?{_NUMBER}")
_LETTERS = re.compile("[a-z]{1,3}")
_MOST_LISTED = 9


def tidy(typed: str) -> str:
    """Typed text without its case, its stray spaces and its full-width forms."""
    return unicodedata.normalize("NFKC", typed).replace("\ufeff", "").strip().lower()


def column_letters(col: int) -> str:
    """a to z, then aa, ab and so on, as in a spreadsheet."""
    earlier, last = divmod(col, 26)
    return (column_letters(earlier - 1) if earlier else "") + string.ascii_lowercase[last]


def _column_index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + string.ascii_lowercase.index(letter) + 1
    return number - 1


class Notation(NamedTuple):
    """What numbers start from, and whether a pair gives the column first."""

    first: int = 1
    column_first: bool = False

    def name(self, row: int, col: int) -> str:
        """A cell as a column letter and a row number."""
        return f"{column_letters(col)}{row + self.first}"

    def number(self, board: Board, row: int, col: int) -> int:
        """A cell's number, counted row by row."""
        return row * board.cols + col + self.first

    def forms(self, game: Game) -> str:
        """The ways to type a move, with one legal cell as the example."""
        board = game.board
        if game._drops:
            last = board.cols - 1
            return f"a column, {self.first}-{last + self.first} or a-{column_letters(last)}"
        row, col = min(2, board.rows - 1), min(1, board.cols - 1)
        if (legal := _restricted_to(game)) and (row, col) not in legal:
            row, col = legal[0]
        pair = f"row col like {row + self.first} {col + self.first}"
        if self.column_first:
            pair = f"(col,row) like ({col + self.first},{row + self.first})"
        last = self.number(board, board.rows - 1, board.cols - 1)
        return f"{self.first}-{last}, {pair}, or {self.name(row, col)}"

    def read(self, typed: str, game: Game) -> tuple[int, int]:
        """The legal cell that `typed` names; otherwise a ValueError whose one line says why not."""
        board, text = game.board, tidy(typed)
        if text[:1] + text[-1:] in ("()", "[]"):
            text = text[1:-1].strip()
        if game._drops and (_CELL_NUMBER.fullmatch(text) or _LETTERS.fullmatch(text)):
            return self._landing(text, game)
        if (cell := self._locate(text, board)) is None:
            raise ValueError(f"{shown(typed.strip())} is not a move: type {self.forms(game)}.")
        row, col = cell
        if not (0 <= row < board.rows and 0 <= col < board.cols):
            raise ValueError(
                f"{shown(typed.strip())} is off the board: rows go from {self.first} to "
                f"{board.rows - 1 + self.first}, and columns from {self.first} to "
                f"{board.cols - 1 + self.first} (a to {column_letters(board.cols - 1)})."
            )
        if board.get_piece(row, col):
            raise ValueError(f"{self.name(row, col)} is already taken: choose an empty cell.")
        if (legal := _restricted_to(game)) and cell not in legal:
            names = [self.name(*each) for each in legal[:_MOST_LISTED]]
            more = f" and {len(legal) - len(names)} more" if len(legal) > len(names) else ""
            choices = ", ".join(names) + more
            raise ValueError(f"{self.name(row, col)} may not be played now: choose from {choices}.")
        return cell

    def _landing(self, text: str, game: Game) -> tuple[int, int]:
        col = _column_index(text) if text.isalpha() else int(text) - self.first
        if not 0 <= col < game.board.cols:
            raise ValueError(f"{shown(text)} is off the board: type {self.forms(game)}.")
        for cell in game.legal_moves():
            if cell[1] == col:
                return cell
        raise ValueError(f"Column {column_letters(col)} is full: choose another.")

    def _locate(self, text: str, board: Board) -> tuple[int, int] | None:
        if _CELL_NUMBER.fullmatch(text):
            last = self.number(board, board.rows - 1, board.cols - 1)
            if not self.first <= int(text) <= last:
                cells = f"cells go from {self.first} to {last}"
                raise ValueError(f"Cell {int(text)} is off the board: {cells}.")
            return divmod(int(text) - self.first, board.cols)
        if match := _TWO_NUMBERS.fullmatch(text):
            a, b = (int(number) - self.first for number in match.groups())
            return (b, a) if self.column_first else (a, b)
        if match := _LETTER_AND_NUMBER.fullmatch(text):
            return int(match[2]) - self.first, _column_index(match[1])
        return None


def parse_move(game: Game, text: object) -> tuple[int, int]:
    if not isinstance(text, str):
        raise wrong_type("text", "a str", text)
    # One copy gives one moment's state, whatever other threads do.
    game = game.copy()
    check_ongoing(game)
    return Notation().read(text, game)


def _restricted_to(game: Game) -> list[tuple[int, int]]:
    """The legal cells; none if any empty cell is, which spares listing a huge board."""
    return [] if game.placement is None else game.legal_moves()
