"""Cutting the text of `--moves` into single moves."""

import re

from noughts import Game
from noughts._notation import tidy

_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
_PAIR = re.compile(r"\d+\s+\d+")


def split_moves(text: str, game: Game) -> list[str]:
    """A move may itself hold a space or a comma, as in `3 2`, so the strongest separator counts."""
    text = tidy(text)
    by_commas = _split(text, ",")
    if len(by_commas) > 1 and all(map(_PAIR.fullmatch, by_commas)):
        return by_commas
    splits = (_split(text, separator) for separator in (r"[;\n]", r",\s", r"\s", ","))
    words = next((words for words in splits if len(words) > 1), _split(text, "[;,]"))
    return [move for word in words for move in _run_together(word, game, len(words) == 1)]


def _split(text: str, separator: str) -> list[str]:
    parts = re.split(separator + _OUTSIDE_BRACKETS, text)
    return [part.strip() for part in parts if part.strip()]


def _run_together(word: str, game: Game, is_alone: bool) -> list[str]:
    """Moves of one character need no separator, as in `4453`."""
    count = game.action_count
    if word.isdecimal():
        is_several = count <= 9 or (game._drops and is_alone and len(word) > len(str(count)))
    else:
        is_several = word.isalpha() and game._drops and count <= 26
    return list(word) if is_several else [word]
